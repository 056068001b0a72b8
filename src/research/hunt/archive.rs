//! The tendrils that a hunt knows, and whose turn it is to breed.
//!
//! Most changes to a list leave its tendril much as it was, and such copies would crowd out all else.
//! So tendrils of one depth whose tips have the same values share a niche, which holds the latest.
//! A niche gets turns in proportion to the square of its depth.

use super::chain::Chain;
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;

/// With fewer niches, every tendril is welcome and none breeds.
const LEAST_NICHES: usize = 30;
/// The unit of a priority, as a fraction of a level.
const STEPS_A_LEVEL: f64 = 256.0;
/// Twice the proofs from a niche set it back by so many levels, in the line for the next.
const LEVELS_A_DOUBLING: u32 = 2;

#[derive(Clone, Copy)]
pub struct Tendril {
    pub tip: Chain,
    pub depth: u32,
}

struct Niche {
    tendril: Tendril,
    turns: u32,
    proofs: u32,
    /// Whether the prover has yet to see this tip.
    is_new: bool,
}

#[derive(Default)]
pub struct Archive {
    niches: Vec<Niche>,
    /// By the depth, and the unused values as a mask.
    places: FxHashMap<(u32, u32), usize>,
    line: BinaryHeap<(u32, usize)>,
}

impl Niche {
    fn priority(&self) -> u32 {
        let fatigue = (1.0 + f64::from(self.turns) / 2.0).sqrt();
        (STEPS_A_LEVEL * f64::from(self.tendril.depth) / fatigue) as u32
    }
}

impl Archive {
    /// The depth below which a new tendril would get no turn.
    pub fn bar(&self) -> u32 {
        let next = self.line.peek().filter(|_| self.niches.len() >= LEAST_NICHES);
        next.map_or(0, |(priority, _)| priority.div_ceil(STEPS_A_LEVEL as u32))
    }

    pub fn offer(&mut self, tendril: Tendril) {
        let place =
            *self.places.entry((tendril.depth, tendril.tip.free)).or_insert(self.niches.len());
        if let Some(niche) = self.niches.get_mut(place) {
            (niche.tendril, niche.is_new) = (tendril, true);
        } else {
            self.niches.push(Niche { tendril, turns: 0, proofs: 0, is_new: true });
            self.line.push((self.niches[place].priority(), place));
        }
    }

    pub fn next_to_breed(&mut self) -> Option<Tendril> {
        let mut next = self.line.peek_mut().filter(|_| self.niches.len() >= LEAST_NICHES)?;
        let niche = &mut self.niches[next.1];
        niche.turns += 1;
        next.0 = niche.priority();
        Some(niche.tendril)
    }

    /// The most promising new tip, if it is at least `depth` deep.
    pub fn next_to_prove(&mut self, depth: u32) -> Option<Tendril> {
        let niches = self.niches.iter_mut().filter(|it| it.is_new && it.tendril.depth >= depth);
        let setback = |niche: &Niche| LEVELS_A_DOUBLING * (1 + niche.proofs).ilog2();
        let niche = niches.max_by_key(|it| it.tendril.depth.saturating_sub(setback(it)))?;
        (niche.is_new, niche.proofs) = (false, niche.proofs + 1);
        Some(niche.tendril)
    }
}

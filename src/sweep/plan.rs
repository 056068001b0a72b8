//! Which lists a sweep stores, when it crosses the others, and the memory that this takes.
//!
//! Nearly all lists of a large class have n − 2 or n − 1 elements, and are mere passages between
//! shorter ones. A stepping sweep stores none of them. Its longest stored lists, of n − 3 elements,
//! are the **gates**, and a **crossing** leads from gates through the longer lists to other gates.
//!
//! A plan is plain data. The estimates read the same one that the sweep runs.

use super::Hops;
use super::set::Set;
use crate::kernel::{MAX_SIDE, Shape};
use crate::puzzle::{Graph, Length, factorial, triangular};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Below this row the longest lists are so short that a few moves among them can reverse one.
const FIRST_STEPPING_ROW: u32 = 6;
/// Memory for one stored block: its place, its state, its index entry, and its edges in two groups.
const BLOCK_BYTES: u64 = 300;
/// A block costs a level as much as this many pairs, whatever its size.
const PAIRS_A_BLOCK: u64 = 2000;
/// A worker's scratch holds about this many of the largest blocks.
const SCRATCH_BLOCKS: u64 = 6;

/// Which lists of a class have a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    /// All of them.
    Full,
    /// Those of up to n − 3 elements.
    Stepping,
}

/// What a flood is for. That decides how long its crossings may wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// Its levels bound moves, so they should be near the true distances.
    Depths,
    /// Only what it reaches matters.
    Reach,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The legal lists.
    pub graph: Graph,
    /// The length of the gates, if any longer lists are legal and not stored.
    pub gate: Option<Length>,
}

/// The unstored sets that are crossed together, and the gate sets that they write.
pub struct Phase {
    pub sets: Vec<Set>,
    /// The gate sets whose new bits are held aside from this phase on.
    pub opens: Vec<Set>,
    /// The gate sets that no later phase reads, so that their new bits may go in.
    pub closes: Vec<Set>,
}

impl Plan {
    /// A class with nothing to step across gets the full store either way.
    pub fn new(graph: Graph, storage: Storage) -> Self {
        let (class, gate) = (graph.class, Length(graph.class.n.saturating_sub(3)));
        let has = |length: Length| graph.lengths().any(|k| k == length);
        let steps = storage == Storage::Stepping
            && class.n >= FIRST_STEPPING_ROW
            && !class.pins_n()
            && has(gate)
            && has(gate.longer());
        Self { graph, gate: steps.then_some(gate) }
    }

    /// The graph of the stored lists alone.
    pub fn stored(&self) -> Graph {
        Graph { cap: self.gate.unwrap_or(self.graph.cap), ..self.graph }
    }

    #[inline(always)]
    pub fn stores(&self, length: Length) -> bool {
        self.gate.is_none_or(|gate| length <= gate)
    }

    /// The length of the starts that are not stored. Longer lists lack n.
    pub fn unstored_starts(&self) -> Option<Length> {
        self.gate.map(Length::longer)
    }

    /// Whether lists of n − 1 elements are legal and not stored. They exist only where the unused sum is n.
    pub fn has_hops(&self) -> bool {
        self.unstored_starts().is_some_and(|length| self.graph.lengths().any(|k| k > length))
    }

    /// No unstored start is farther than this from a gate, if it is connected to any.
    ///
    /// Without hops, all its neighbours are gates. With them, some merge of two values d and e leads
    /// out. Split n, turn round the pairs that hold d and e, merge a pair to n, and merge d and e.
    pub fn farthest_start(&self) -> u32 {
        if self.has_hops() { 1 + 2 * 2 + 1 + 1 } else { 1 }
    }

    /// The levels from one crossing to the next. Two keeps depths exact, hops aside. Most ways through
    /// long lists have a twin through short ones, so a flood that needs no depths can wait for those.
    /// With hops it cannot, since n moves only by a hop.
    pub fn levels_between_crossings(&self, pace: Pace) -> u32 {
        if pace == Pace::Reach && !self.has_hops() { 6 } else { 2 }
    }

    /// The hops of a crossing in a wide level. Each is charged to every list that comes after it,
    /// and one is enough for nearly all. Those that need more catch up once the levels narrow.
    pub fn hops(&self, is_narrowing: bool) -> Hops {
        if self.has_hops() { Hops::AtMost(1 + u32::from(is_narrowing)) } else { Hops::All }
    }

    /// The order of a crossing that holds the fewest gate sets aside at once.
    pub fn phases(&self) -> Vec<Phase> {
        let Some(length) = self.unstored_starts() else { return Vec::new() };
        let (class, sets) = (self.graph.class, Set::all_of(self.graph.class, length));
        // A hop joins any two sets, so they go together.
        let units: Vec<Vec<Set>> = if self.has_hops() {
            vec![sets]
        } else {
            sets.into_iter().map(|set| vec![set]).collect()
        };
        let mut gates: Vec<(Set, usize)> = Vec::new();
        for (index, sets) in units.iter().enumerate() {
            for gate in sets.iter().flat_map(|set| set.merges(class.n)).collect::<BTreeSet<_>>() {
                match gates.iter_mut().find(|(known, _)| *known == gate) {
                    Some((_, users)) => *users |= 1 << index,
                    None => gates.push((gate, 1 << index)),
                }
            }
        }
        let (mut done, mut phases) = (0, Vec::new());
        for index in leanest_order(units.len(), &gates) {
            let used = || gates.iter().filter(|(_, users)| users >> index & 1 == 1);
            let opens = used().filter(|(_, users)| users & done == 0).map(|gate| gate.0).collect();
            done |= 1 << index;
            let closes =
                used().filter(|(_, users)| users & !done == 0).map(|gate| gate.0).collect();
            phases.push(Phase { sets: units[index].clone(), opens, closes });
        }
        phases
    }

    /// The stored mirror pairs. Where n is pinned, only about one list in 4n has it at the centre.
    pub fn stored_pairs(&self) -> u64 {
        self.stored().pairs() / self.thinning()
    }

    pub fn unstored_pairs(&self) -> u64 {
        self.graph.pairs() - self.stored().pairs()
    }

    /// What two dense levels cost, in pairs. A crossed pair costs about as much as a stored one.
    pub fn cost_in_pairs(&self) -> u64 {
        self.stored_pairs() + self.unstored_pairs() + PAIRS_A_BLOCK * self.blocks()
    }

    fn thinning(&self) -> u64 {
        if self.graph.class.pins_n() { 4 * u64::from(self.graph.class.n) } else { 1 }
    }

    /// A set of k values has about 2^k / 4 · √k blocks, counting one of each mirror pair.
    pub fn blocks(&self) -> u64 {
        let of_length = |Length(k): Length| {
            let sets = (self.graph.class.lists(k) / factorial(k)) as f64;
            sets * f64::from(1u32 << k) / 4.0 * f64::from(k).sqrt()
        };
        self.graph.lengths().map(of_length).sum::<f64>() as u64 / self.thinning()
    }

    /// The most memory that a crossing holds aside.
    pub fn held_bytes(&self) -> u64 {
        let Some(gate) = self.gate else { return 0 };
        let (mut held, mut most) = (0, 0);
        for phase in self.phases() {
            most = most.max(held + phase.opens.len());
            held = held + phase.opens.len() - phase.closes.len();
        }
        bytes_of_bits(gate, factorial(gate.0) as u64 / 2 * most as u64)
    }

    /// The memory without which the sweep cannot run: its bits, its blocks, what a crossing holds
    /// aside, and the scratch of one worker.
    pub fn bytes(&self) -> u64 {
        let of_length = |k: Length| {
            bytes_of_bits(k, (self.graph.class.lists(k.0) / 2) as u64 / self.thinning())
        };
        self.stored().lengths().map(of_length).sum::<u64>()
            + self.blocks() * BLOCK_BYTES
            + self.held_bytes()
            + self.scratch_bytes()
    }

    /// About the scratch of one worker.
    pub fn scratch_bytes(&self) -> u64 {
        let sides = self.graph.lengths().next_back().map_or(0, |k| k.0 as usize - 1);
        let fits = |&left: &usize| 2 * triangular(left as u32) < self.graph.class.sum;
        let left = (0..=sides.min(MAX_SIDE)).rfind(fits).unwrap_or(0);
        SCRATCH_BLOCKS * 4 * Shape { left, right: (sides - left).min(left) }.words() as u64
    }
}

/// The most memory for the bits of so many pairs of one length. The longer side gives the columns,
/// and rows are padded to whole words.
fn bytes_of_bits(length: Length, pairs: u64) -> u64 {
    let padded = |right: usize| {
        let row = Shape { left: 0, right };
        (pairs * 4).div_ceil(row.bits() as u64) * row.words() as u64
    };
    (length.0.saturating_sub(2).div_ceil(2) as usize..=MAX_SIDE).map(padded).max().unwrap_or(0)
}

/// The order of `count` units in which the fewest gates are open at once. Each gate comes with the
/// mask of the units that use it, and is open from the first of them to the last.
fn leanest_order(count: usize, gates: &[(Set, usize)]) -> Vec<usize> {
    // For each set of finished units: the least peak, and the last unit of an order that has it.
    let mut best = vec![(0, 0); 1 << count];
    for done in 1..best.len() {
        let ending_with = |last: usize| {
            let before = done ^ 1 << last;
            let open = gates.iter().filter(|(_, users)| users & done != 0 && users & !before != 0);
            (open.count().max(best[before].0), last)
        };
        let lasts = (0..count).filter(|last| done >> last & 1 == 1);
        best[done] = lasts.map(ending_with).min().expect("a unit is finished");
    }
    let (mut done, mut order) = (best.len() - 1, Vec::new());
    while done != 0 {
        order.insert(0, best[done].1);
        done ^= 1 << best[done].1;
    }
    order
}

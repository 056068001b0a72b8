//! The moves that each set of a class allows, whatever the order of its values.

use super::ladder::{Ladder, Rung};
use crate::engine::sweep::Set;
use crate::puzzle::Length;

/// Two values give way to their sum, or the other way round.
#[derive(Clone, Copy)]
pub struct Move {
    pub parts: [u8; 2],
    /// What it leads to.
    pub set: Set,
    pub rung: Rung,
}

pub struct OfSet {
    /// Each needs its parts to be neighbours.
    pub merges: Vec<Move>,
    /// In both orders of their parts.
    pub splits: Vec<Move>,
}

pub struct MovesBySet {
    /// By set.
    numbers: Vec<u16>,
    moves: Vec<OfSet>,
}

impl MovesBySet {
    pub fn new(ladder: &Ladder) -> Self {
        let class = ladder.class;
        let sets = Vec::from_iter(class.lengths().flat_map(|k| Set::all_of(class, Length(k))));
        let mut numbers = vec![0; 1 << class.n];
        sets.iter().zip(0..).for_each(|(set, number)| numbers[set.0 as usize] = number);
        Self { numbers, moves: sets.iter().map(|&set| OfSet::new(ladder, set)).collect() }
    }

    #[inline(always)]
    pub fn of(&self, set: Set) -> &OfSet {
        &self.moves[usize::from(self.numbers[set.0 as usize])]
    }
}

impl OfSet {
    fn new(ladder: &Ladder, set: Set) -> Self {
        let (n, mut merges, mut splits) = (ladder.class.n, Vec::new(), Vec::new());
        for (a, b) in (1..n).flat_map(|a| (1..=n - a).map(move |b| (a, b))) {
            let changed = set.toggled(a).toggled(b).toggled(a + b);
            let step = Move { parts: [a as u8, b as u8], set: changed, rung: ladder.rung(changed) };
            match [a, b, a + b].map(|value| set.has(value)) {
                [true, true, false] if a < b => merges.push(step),
                [false, false, true] if a != b => splits.push(step),
                _ => {}
            }
        }
        Self { merges, splits }
    }
}

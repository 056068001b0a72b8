//! What a question asks of each start: a limit on its moves, and what follows if it exceeds that.

use crate::Result;
use crate::puzzle::{Length, List, MAX_N, Moves};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

const LENGTHS: usize = MAX_N as usize + 1;

/// For each length, the highest value that some start is known to attain.
pub struct Floors([AtomicU32; LENGTHS]);

impl Floors {
    pub fn new(floor: impl Fn(Length) -> u32) -> Self {
        Self(std::array::from_fn(|k| floor(Length(k as u32)).into()))
    }

    pub fn get(&self, k: Length) -> u32 {
        self.0[k.0 as usize].load(Relaxed)
    }

    pub fn raise(&self, k: Length, value: u32) {
        self.0[k.0 as usize].fetch_max(value, Relaxed);
    }
}

pub trait Goal: Sync {
    /// The moves that a start of length `k` may need without being of interest, while any is.
    /// It never falls.
    fn limit(&self, k: Length) -> Option<Moves>;

    /// Hears of a start that exceeded its limit, with the value of its witness.
    fn note(&self, _k: Length, _value: u32) {}

    fn transcript(&self) -> Option<&dyn Transcript> {
        None
    }
}

/// Hears of every solution on which the bounds of a sweep rest.
pub trait Transcript: Sync {
    /// `toggles` are the cuts that the moves add or remove.
    fn add(&self, start: &List, toggles: &[u32]) -> Result<()>;
}

/// The hardest start of each cell.
pub struct CellMaxima<'a> {
    /// Of the saved witnesses, from all classes.
    saved: &'a Floors,
    /// Of this search's own, or assumed by it. They stay private, so that no other class leans on one that may be lost.
    own: Floors,
}

impl<'a> CellMaxima<'a> {
    pub fn above(saved: &'a Floors) -> Self {
        Self::above_both(saved, Floors::new(|_| 0))
    }

    /// It looks for none within the `assumed` floors either, so its bounds may stay above those that are attained.
    pub fn above_both(saved: &'a Floors, assumed: Floors) -> Self {
        Self { saved, own: assumed }
    }
}

impl Goal for CellMaxima<'_> {
    fn limit(&self, k: Length) -> Option<Moves> {
        Some(Moves(self.saved.get(k).max(self.own.get(k))))
    }

    fn note(&self, k: Length, moves: u32) {
        self.own.raise(k, moves);
    }
}

/// The hardest start of the class, whatever its length.
pub struct ClassMaximum(AtomicU32);

impl ClassMaximum {
    pub fn above(floor: Moves) -> Self {
        Self(floor.0.into())
    }
}

impl Goal for ClassMaximum {
    fn limit(&self, _: Length) -> Option<Moves> {
        Some(Moves(self.0.load(Relaxed)))
    }

    fn note(&self, _: Length, moves: u32) {
        self.0.fetch_max(moves, Relaxed);
    }
}

/// Every start above the limit of its length.
pub struct Fixed<F>(pub F);

impl<F: Fn(Length) -> Moves + Sync> Goal for Fixed<F> {
    fn limit(&self, k: Length) -> Option<Moves> {
        Some(self.0(k))
    }
}

/// One start of each length that exceeds its limit.
pub struct FirstFailure<F> {
    limit: F,
    has_failed: [AtomicBool; LENGTHS],
}

impl<F> FirstFailure<F> {
    pub fn new(limit: F) -> Self {
        Self { limit, has_failed: std::array::from_fn(|_| false.into()) }
    }
}

impl<F: Fn(Length) -> Moves + Sync> Goal for FirstFailure<F> {
    fn limit(&self, k: Length) -> Option<Moves> {
        (!self.has_failed[k.0 as usize].load(Relaxed)).then(|| (self.limit)(k))
    }

    fn note(&self, k: Length, _: u32) {
        self.has_failed[k.0 as usize].store(true, Relaxed);
    }
}

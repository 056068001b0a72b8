//! The three small numbers of a search, as types that cannot be mistaken for each other.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

quantity! {
    /// The moves of a solution, or a limit on them.
    Moves
}

quantity! {
    /// A step of a sweep. A list that is reached at level h needs at most 2h moves.
    Level
}

quantity! {
    /// The elements of a list, or a cap on them.
    Length
}

impl Moves {
    /// The limit that every solution meets.
    pub const ANY: Moves = Moves(u32::MAX - 1);

    /// The bound of a list that lies `distance` moves from one with this bound: walk there, reverse
    /// it, and walk back in the mirror.
    pub fn via(self, distance: u32) -> Moves {
        Moves(self.0 + 2 * distance)
    }

    /// The highest bound that keeps every list within `distance` moves inside this limit.
    pub fn short_of(self, distance: u32) -> Moves {
        Moves(self.0.saturating_sub(2 * distance))
    }

    /// The first level at which a sweep may let in a list with this bound.
    pub fn level(self) -> Level {
        Level(self.0.div_ceil(2))
    }
}

impl Level {
    /// The moves that no list of this level exceeds.
    pub fn bound(self) -> Moves {
        Moves(2 * self.0)
    }

    pub fn after(self, levels: u32) -> Level {
        Level(self.0 + levels)
    }
}

impl Length {
    /// The cap that forbids nothing.
    pub const ANY: Length = Length(u32::MAX);

    #[inline(always)]
    pub fn parity(self) -> Parity {
        if self.0.is_multiple_of(2) { Parity::Even } else { Parity::Odd }
    }

    pub fn longer(self) -> Length {
        Length(self.0 + 1)
    }
}

/// That of a length. Every move flips it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    #[inline(always)]
    pub fn flipped(self) -> Parity {
        if self == Parity::Even { Parity::Odd } else { Parity::Even }
    }
}

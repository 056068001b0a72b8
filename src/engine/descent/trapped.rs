//! Counts the starts of the components that a search has exhausted, and remembers the large ones.
//!
//! A component is found once from each of its lists on its lowest rung, and they may belong to different
//! patterns. So each of those lists is credited with an equal share of its starts.

use super::ranks::Pairs;
use crate::engine::sweep::ByLength;
use crate::puzzle::Length;
use crate::system::{Control, Lease};
use crate::{Error, Result};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::Wrapping;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a whole component holds, as seen from one of its lists.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub starts: ByLength<u32>,
    /// Its lists on the same rung as that one.
    pub peers: u32,
    /// Whether it has a list on a lower rung, and is counted from there.
    pub goes_lower: bool,
}

/// Unsolvable starts.
#[derive(Default, Serialize, Deserialize)]
pub struct Trapped {
    /// By the number of lists that share them, the starts of each length times that number.
    shares: BTreeMap<u32, ByLength<u128>>,
    /// It comes to 0 if each branch that any piece has dealt out was seen by all, and taken by one.
    balance: Wrapping<u64>,
}

impl Trapped {
    /// Credits so many lists, each of which lies in an unsolvable component with this census.
    pub fn add(&mut self, census: &Census, lists: u64) {
        let shares = self.shares.entry(census.peers).or_default();
        shares
            .iter_mut()
            .for_each(|(k, all)| *all += u128::from(census.starts[k]) * u128::from(lists));
    }

    /// Every piece of a set takes the hash of a branch off, and its owner adds it for all its `pieces`.
    pub fn note_dealt(&mut self, hash: u64, pieces: usize) {
        self.balance += hash.wrapping_mul(pieces as u64).wrapping_sub(hash);
    }

    pub fn extend(&mut self, other: Trapped) {
        self.balance += other.balance;
        for (peers, more) in other.shares {
            self.shares.entry(peers).or_default().iter_mut().for_each(|(k, all)| *all += more[k]);
        }
    }

    /// Fails unless the shares add up to whole starts, as they do once every list has been credited.
    pub fn starts(&self, length: Length) -> Result<u64> {
        if self.balance.0 != 0 {
            return Err(Error::Contradiction(
                "the pieces of a descent have not shared out the lists of a set alike".into(),
            ));
        }
        let whole = |(&peers, shares): (&u32, &ByLength<u128>)| match shares[length]
            % u128::from(peers)
        {
            0 => Ok((shares[length] / u128::from(peers)) as u64),
            _ => Err(Error::Contradiction(format!(
                "a descent has counted only a part of a component with starts of length {length}"
            ))),
        };
        self.shares.iter().map(whole).sum()
    }
}

/// The runs of a pattern, whatever their order and directions.
pub type Shape = u128;

/// What the search from a pattern finds if it goes on to its end.
#[derive(Clone, Copy)]
pub struct Exhausted {
    /// The pairs of ends that could merge in any of its states.
    pub joins: Pairs,
    pub census: Census,
}

/// The patterns that a large search has come to. Forgetting one costs only time.
pub struct Remembered<'a> {
    patterns: DashMap<Shape, Exhausted, FxBuildHasher>,
    /// How many are kept before all are forgotten.
    room: u64,
    count: AtomicU64,
    lease: Lease<'a>,
}

impl<'a> Remembered<'a> {
    /// A table entry, with room for the table to double.
    const BYTES: u64 = 3 * size_of::<(Shape, Exhausted)>() as u64;

    pub fn within(bytes: u64, control: &'a Control) -> Result<Self> {
        let (room, lease) = (bytes / Self::BYTES, control.lease(0)?);
        Ok(Self { patterns: DashMap::default(), room, count: 0.into(), lease })
    }

    pub fn get(&self, shape: Shape) -> Option<Exhausted> {
        self.patterns.get(&shape).map(|it| *it)
    }

    pub fn insert(&self, shape: Shape, exhausted: Exhausted) {
        if self.room > 0 && self.lease.grow(Self::BYTES).is_ok() {
            self.patterns.insert(shape, exhausted);
            if self.count.fetch_add(1, Relaxed) == self.room {
                let count = self.count.swap(0, Relaxed);
                self.patterns.clear();
                self.patterns.shrink_to_fit();
                self.lease.shrink(count * Self::BYTES);
            }
        }
    }
}

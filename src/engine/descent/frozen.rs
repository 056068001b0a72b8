//! Frozen lists: those in which two or more values can never move.
//!
//! With n = 10 and the unused sum 11, the 10 can split only while 1 is absent. In a list that begins
//! `1 10`, the 1 can never merge, so neither value ever moves. The rest of such a list may move freely,
//! and its component can be far too large to search. So frozen lists are counted by arrangements alone.
//!
//! In general, take some values, and the absent sets that hold none of them. Suppose that none of the
//! values can split under any such set, and that none can merge with its neighbour. A neighbour that is
//! not among the values may change, so it counts as any value at all. Then no move is the first to touch
//! one of them. They keep their places, two cannot both be at the centre, and the list is unsolvable.
//! All lists of its component are frozen by the same values.

use super::arrangements::Arrangements;
use super::pattern::Pattern;
use super::ranks::Pairs;
use crate::engine::sweep::Set;
use crate::puzzle::{Class, Length};
use crate::tuning::descent::{FREE_VALUES, LEAST_FROZEN};

/// Some values that cannot split while all are present.
struct Clamp {
    values: Set,
    /// For each of them in turn, the neighbours with which it might merge.
    loosening: Vec<Set>,
}

/// The clamps of a class that leave so many values free that their components may be large.
pub struct Clamps(Vec<Clamp>);

impl Clamps {
    pub fn of(class: Class) -> Self {
        let all = Set::up_to(class.n);
        let sets = class.lengths().flat_map(|k| Set::all_of(class, Length(k)));
        let absent = Vec::from_iter(sets.map(|set| Set(all.0 ^ set.0)));
        let most = class.n.saturating_sub(FREE_VALUES).max(LEAST_FROZEN) as usize;
        let candidates = all.subsets().filter(|values| (2..=most).contains(&values.size()));
        let mut clamps =
            Vec::from_iter(candidates.filter_map(|values| Clamp::new(all, values, &absent)));
        clamps.sort_by_key(|clamp| clamp.values.size());
        Self(clamps)
    }

    /// What freezes the lists of one set.
    pub fn within(&self, set: Set) -> Frozen {
        let (all_orders, mut kept) = (Pattern::of(set), Vec::<Pairs>::new());
        for clamp in self.0.iter().filter(|clamp| clamp.values.0 & !set.0 == 0) {
            let mut apart = Pairs::default();
            for (value, others) in clamp.values.values().zip(&clamp.loosening) {
                let others = others.values().filter(|&other| set.has(other));
                others.for_each(|other| apart.add([set.rank(value), set.rank(other)]));
            }
            let is_implied = kept.iter().any(|earlier| apart.with(earlier) == apart);
            if !is_implied && Arrangements::of(&all_orders, &apart).may_be_found() {
                kept.push(apart);
            }
        }
        Frozen(kept)
    }
}

impl Clamp {
    fn new(all: Set, values: Set, absent: &[Set]) -> Option<Self> {
        let possible = || absent.iter().filter(|absent| absent.0 & values.0 == 0);
        let has_parts = |absent: &Set, value: u32| {
            absent.values().any(|part| 2 * part < value && absent.has(value - part))
        };
        if possible().any(|absent| values.values().any(|value| has_parts(absent, value))) {
            return None;
        }
        let loosening = |value: u32| {
            let sums_absent = |absent: &Set| absent.0 >> value & !absent.0;
            let partners = possible().fold(0, |partners, absent| partners | sums_absent(absent));
            let (partners, others) = (partners & all.toggled(value).0, all.0 ^ values.0);
            Set(if partners & others == 0 { partners } else { partners | others })
        };
        Some(Self { values, loosening: values.values().map(loosening).collect() })
    }
}

/// A list of one set is frozen if it keeps all the pairs of any one of these apart.
pub struct Frozen(Vec<Pairs>);

impl Frozen {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn holds(&self, order: &[u8]) -> bool {
        !self.is_empty() && {
            let neighbours = Pairs::of_order(order);
            self.0.iter().any(|apart| !neighbours.meets(apart))
        }
    }

    /// The arrangements that are not frozen.
    pub fn thawed(&self, pattern: &Pattern, apart: &Pairs) -> u64 {
        thawed(&self.0, pattern, apart)
    }
}

/// Takes each frozen list away once, under the first of the `clamps` that holds it.
fn thawed(clamps: &[Pairs], pattern: &Pattern, apart: &Pairs) -> u64 {
    let mut count = Arrangements::of(pattern, apart).count();
    for (index, clamp) in clamps.iter().enumerate() {
        if count > 0 && !pattern.glues_any(clamp) {
            count -= thawed(&clamps[..index], pattern, &apart.with(clamp));
        }
    }
    count
}

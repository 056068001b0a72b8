//! Takes down every list of one set above the core.
//!
//! The search from a pattern goes on for a while. Then each of its joins in turn gets a branch of its own,
//! and is kept apart in the later ones. So every list belongs to just one branch, and ends in one of three
//! ways: it comes to a lower set in time, it is far, or it is trapped in the states of its branch.

use super::arrangements::has_paired_sums;
use super::search::{Branch, Descent, Doubts, Search};
use super::trapped::{Census, Trapped};
use crate::Result;
use crate::engine::sweep::Set;
use crate::puzzle::factorial;
use crate::tuning::descent::{
    FIRST_STATES, LISTS_A_PIECE, MOST_PIECES, PROBED_STATES, THAWED_STATES,
};
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

/// The branches with so many glues are dealt out among the pieces of a set.
const DEALT_GLUES: usize = 3;

/// A share of the lists of one set.
#[derive(Clone, Copy)]
pub struct Piece {
    pub set: Set,
    index: usize,
    count: usize,
}

impl Piece {
    pub(super) fn of(set: Set, count: usize) -> impl Iterator<Item = Piece> {
        (0..count).map(move |index| Piece { set, index, count })
    }

    /// The low sets come first, and in more pieces, since they take longest.
    pub fn all(descent: &Descent) -> Vec<Piece> {
        let of_set = |(place, &set): (usize, &Set)| {
            let lists = factorial(set.size() as u32) as usize;
            Piece::of(set, (lists / LISTS_A_PIECE).min(MOST_PIECES) / (place + 1) + 1)
        };
        descent.ladder.sets.iter().enumerate().flat_map(of_set).collect()
    }
}

pub struct Longer<'a> {
    search: Search<'a>,
    piece: Piece,
    /// The branches that have been dealt out so far.
    dealt: usize,
    doubts: &'a mut dyn Doubts,
    trapped: Trapped,
}

impl<'a> Longer<'a> {
    /// The shares of the unsolvable starts that fall to the lists of a piece.
    pub fn take_down(
        descent: &'a Descent,
        piece: Piece,
        doubts: &'a mut dyn Doubts,
    ) -> Result<Trapped> {
        let (search, root) = Search::new(descent, piece.set)?;
        let mut longer = Self { search, piece, dealt: 0, doubts, trapped: Trapped::default() };
        longer.explore(root)?;
        Ok(longer.trapped)
    }

    fn explore(&mut self, mut branch: Branch) -> Result<()> {
        // All pieces go through the first branches alike, so nothing that is remembered may change those.
        let is_own = branch.pattern.glues().len() >= DEALT_GLUES || self.piece.count == 1;
        let mut states = FIRST_STATES;
        let census = loop {
            if !branch.lists().may_be_found() || self.search.grow(&mut branch, states, 0)?.is_err()
            {
                return Ok(());
            }
            let census = self.search.census(&mut branch, is_own);
            for join in self.probed_joins(&mut branch)? {
                self.follow(&branch, join)?;
                branch.apart.add(join);
            }
            if census.is_some() || branch.is_exhausted() {
                break census;
            }
            states = states.max(self.search.states.len());
            if states >= THAWED_STATES
                && self.search.frozen.thawed(&branch.pattern, &branch.apart) == 0
            {
                return Ok(());
            }
        };
        match census {
            _ if !is_own && !self.deal(&branch.lists(), 0) => Ok(()),
            Some(census) => self.count_trapped(&branch, &census),
            None => self.report_far(&branch),
        }
    }

    /// The joins that are left once those have been kept apart whose lists soon go down. Those that
    /// come nearest to that are first.
    fn probed_joins(&mut self, branch: &mut Branch) -> Result<Vec<[usize; 2]>> {
        let (inherited, mut left) = (self.search.states.len(), Vec::new());
        for join in branch.pattern.gluable(&branch.joins, &branch.apart) {
            if let Ok(mut glued) = self.search.glue(branch, join)
                && self.search.grow(&mut glued, PROBED_STATES, inherited)?.is_ok()
            {
                left.push((Reverse((glued.apart.count(), self.search.states.len())), join));
            } else {
                branch.apart.add(join);
            }
            self.search.truncate(inherited);
        }
        left.sort_unstable();
        Ok(left.into_iter().map(|(_, join)| join).collect())
    }

    fn follow(&mut self, branch: &Branch, join: [usize; 2]) -> Result<()> {
        if branch.pattern.glues().len() + 1 == DEALT_GLUES {
            self.dealt += 1;
            if !self.deal(&(branch.lists(), join), self.dealt % self.piece.count) {
                return Ok(());
            }
        }
        let inherited = self.search.states.len();
        if let Ok(glued) = self.search.glue(branch, join) {
            self.explore(glued)?;
        }
        self.search.truncate(inherited);
        Ok(())
    }

    /// Whether some lists fall to this piece. All pieces of the set must deal them alike.
    fn deal(&mut self, lists: &impl Hash, owner: usize) -> bool {
        let (is_ours, hash) = (owner == self.piece.index, FxBuildHasher.hash_one(lists));
        self.trapped.note_dealt(hash, if is_ours { self.piece.count } else { 0 });
        is_ours
    }

    /// The cuts between the runs are the only ones that never change. A component that holds a list
    /// and its reverse is its own mirror image, so there those cuts are symmetric.
    fn count_trapped(&mut self, branch: &Branch, census: &Census) -> Result<()> {
        let (frozen, radius, mut solvable) = (&self.search.frozen, self.search.radius(), 0);
        if has_paired_sums(&branch.pattern) {
            branch.lists().for_each(true, &mut |order| {
                let list = branch.pattern.list(order);
                solvable += u64::from(!frozen.holds(order) && self.doubts.decide(list, radius)?);
                Ok(())
            })?;
        }
        if !census.goes_lower {
            self.trapped.add(census, frozen.thawed(&branch.pattern, &branch.apart) - solvable);
        }
        Ok(())
    }

    /// One list of each mirror pair. Its component is counted from the core.
    fn report_far(&mut self, branch: &Branch) -> Result<()> {
        let (frozen, radius, pattern) =
            (&self.search.frozen, self.search.radius(), &branch.pattern);
        let late = branch.late.expect("an exhausted branch without a census is far");
        let change = pattern.change_to(late.set, &late.middles);
        branch.lists().for_each(false, &mut |order| {
            if order.first() < order.last() && !frozen.holds(order) {
                let end = pattern.changed(&pattern.placed(order), &change);
                self.doubts.decide_far(pattern.list(order), radius, end, late.depth.into())?;
            }
            Ok(())
        })
    }
}

//! Decides the lists of the core that its flood has not reached, many at a time.
//!
//! They share the search from the pattern of their set. At each join, those in which it are neighbours go
//! on in a branch of their own. A list is solvable as soon as a state takes it to a reached one. If its
//! branch is exhausted first, it is trapped.

use super::arrangements::has_paired_sums;
use super::pattern::{Change, Pattern, Placed};
use super::ranks::MOST_VALUES;
use super::search::{Branch, Descent, Doubts, Search, State};
use super::trapped::Trapped;
use crate::Result;
use crate::engine::sweep::Set;
use crate::puzzle::Wide;
use crate::system::{Isa, Lease};
use crate::tuning::descent::{
    FIRST_MISSED_STATES, LOOKUPS_A_HIT, MISSED_A_BATCH, PROBED_STATES, SINGLY_STATES,
};
use crate::tuning::tasks::QUEUE_CHUNK;
use std::cmp::Reverse;

/// Tells for each of some lists of the core whether the flood has reached it.
pub type Lookup<'a> = &'a dyn Fn(&[Wide]) -> Vec<bool>;

/// The missed lists of one set.
pub struct Missed<'a> {
    search: Search<'a>,
    root: Branch,
    are_reached: Lookup<'a>,
    doubts: &'a mut dyn Doubts,
    trapped: Trapped,
    batch: Vec<Placed>,
    lease: Lease<'a>,
}

impl<'a> Missed<'a> {
    pub fn new(
        descent: &'a Descent,
        set: Set,
        are_reached: Lookup<'a>,
        doubts: &'a mut dyn Doubts,
    ) -> Result<Self> {
        let ((search, root), lease) = (Search::new(descent, set)?, descent.control.lease(0)?);
        Ok(Self {
            search,
            root,
            are_reached,
            doubts,
            trapped: Trapped::default(),
            batch: Vec::new(),
            lease,
        })
    }

    /// Takes one list of a mirror pair.
    #[inline(always)]
    pub fn add(&mut self, list: Wide) -> Result<()> {
        let (pattern, frozen) = (&self.root.pattern, &self.search.frozen);
        let placed = Isa::best().run(
            #[inline(always)]
            || {
                let (mut order, mut length) = ([0; MOST_VALUES], 0);
                list.for_each_element(|_, value| {
                    (order[length], length) = (pattern.set.rank(value) as u8, length + 1)
                });
                (!frozen.holds(&order[..length])).then(|| pattern.placed(&order[..length]))
            },
        );
        if self.batch.len() == self.batch.capacity() {
            self.lease.resize(3 * size_of_val(&self.batch[..]) as u64)?;
        }
        self.batch.extend(placed);
        if self.batch.len() == MISSED_A_BATCH { self.decide_batch() } else { Ok(()) }
    }

    /// The shares of the unsolvable starts that fall to its lists.
    pub fn finish(mut self) -> Result<Trapped> {
        self.decide_batch()?;
        Ok(self.trapped)
    }

    fn decide_batch(&mut self) -> Result<()> {
        let mut batch = std::mem::take(&mut self.batch);
        self.explore(self.root.clone(), &mut batch, 1)?;
        self.search.truncate(1);
        batch.clear();
        self.batch = batch;
        Ok(())
    }

    /// The states from `untried` on have not been tried on these lists.
    fn explore(
        &mut self,
        mut branch: Branch,
        mut lists: &mut [Placed],
        mut untried: usize,
    ) -> Result<()> {
        let mut states = FIRST_MISSED_STATES;
        while !lists.is_empty() {
            self.grow(&mut branch, states, 0)?;
            let census = self.search.census(&mut branch, true);
            lists = self.drop_solvable(&branch.pattern, untried, lists)?;
            untried = self.search.states.len();

            let mut joins = branch.pattern.gluable(&branch.joins, &branch.apart);
            lists = self.probe(&branch, &mut joins, lists)?;
            for join in joins {
                let with_join;
                (lists, with_join) = split_by_join(&branch.pattern, join, lists);
                if !with_join.is_empty() {
                    let glued = self.glue(&branch, join);
                    self.explore(glued, with_join, untried)?;
                    self.search.truncate(untried);
                }
                branch.apart.add(join);
            }
            if let Some(census) = census {
                if has_paired_sums(&branch.pattern) {
                    lists = self.decide_each(&branch.pattern, lists, Pattern::is_symmetric)?;
                }
                self.trapped.add(&census, 2 * lists.len() as u64);
                return Ok(());
            }
            states = states.max(untried);
            if states >= SINGLY_STATES {
                lists = self.decide_each(&branch.pattern, lists, |_, _| true)?;
            }
        }
        Ok(())
    }

    fn grow(&mut self, branch: &mut Branch, states: usize, inherited: usize) -> Result<()> {
        let growth = self.search.grow(branch, states, inherited)?;
        assert!(growth.is_ok(), "no set is lower than the core");
        Ok(())
    }

    /// For a join that some list of the branch has.
    fn glue(&mut self, branch: &Branch, join: [usize; 2]) -> Branch {
        self.search.glue(branch, join).ok().expect("that list is left")
    }

    /// Tries each join briefly on all lists that have it, and returns those that are left. The joins that
    /// have solved the largest share are put first, so that few lists are spread over branches that lead nowhere.
    fn probe<'l>(
        &mut self,
        branch: &Branch,
        joins: &mut Vec<[usize; 2]>,
        mut lists: &'l mut [Placed],
    ) -> Result<&'l mut [Placed]> {
        let (inherited, mut ranked) = (self.search.states.len(), Vec::new());
        for &join in joins.iter() {
            let (without, with_join) = split_by_join(&branch.pattern, join, lists);
            let (others, tried) = (without.len(), with_join.len());
            if !with_join.is_empty() {
                let mut glued = self.glue(branch, join);
                self.grow(&mut glued, PROBED_STATES, inherited)?;
                let left = self.drop_solvable(&glued.pattern, inherited, with_join)?.len();
                ranked.push(((100 * left / tried, Reverse(self.search.states.len())), join));
                self.search.truncate(inherited);
                lists = &mut lists[..others + left];
            }
        }
        ranked.sort_unstable();
        *joins = ranked.into_iter().map(|(_, join)| join).collect();
        Ok(lists)
    }

    /// Returns the lists that the states from `untried` on were not seen to take to a reached list.
    fn drop_solvable<'l>(
        &mut self,
        pattern: &Pattern,
        untried: usize,
        mut lists: &'l mut [Placed],
    ) -> Result<&'l mut [Placed]> {
        for index in untried..self.search.states.len() {
            let state = self.search.states[index];
            if !lists.is_empty() && self.search.descent.ladder.rung(state.set).place == 0 {
                lists = self.try_state(pattern, &state, lists)?;
            }
        }
        Ok(lists)
    }

    /// It gives up on a state that solves few of the lists, as most do that the flood had a shortcut to. No
    /// lookup is needed for the count: a list that is left is solved by a later state, or by the end of its branch.
    fn try_state<'l>(
        &mut self,
        pattern: &Pattern,
        state: &State,
        lists: &'l mut [Placed],
    ) -> Result<&'l mut [Placed]> {
        let change = pattern.change_to(state.set, &state.middles);
        // The lists are tried from the last, and the last that is left takes the place of a solved one.
        let (all, mut untried, mut left) = (lists.len(), lists.len(), lists.len());
        while untried > 0 && (all - left) * LOOKUPS_A_HIT >= all - untried {
            let chunk = untried.saturating_sub(QUEUE_CHUNK)..untried;
            untried = chunk.start;
            let changed = Isa::best().run(
                #[inline(always)]
                || {
                    let mut changed = Vec::with_capacity(chunk.len());
                    for placed in &lists[chunk.clone()] {
                        changed.push(pattern.changed(placed, &change));
                    }
                    changed
                },
            );
            for (index, is_reached) in chunk.zip((self.are_reached)(&changed)).rev() {
                if is_reached {
                    let list = pattern.changed(&lists[index], &Change::default());
                    self.doubts.is_near(list, state.depth.into())?;
                    left -= 1;
                    lists[index] = lists[left];
                }
            }
        }
        Ok(&mut lists[..left])
    }

    /// Gives a search of its own to each list that `may_be_solvable`, and returns all that are not solvable.
    fn decide_each<'l>(
        &mut self,
        pattern: &Pattern,
        lists: &'l mut [Placed],
        may_be_solvable: fn(&Pattern, &[u8]) -> bool,
    ) -> Result<&'l mut [Placed]> {
        let mut left = 0;
        for index in 0..lists.len() {
            let order = pattern.order(&lists[index]);
            if !(may_be_solvable(pattern, &order)
                && self.doubts.decide(pattern.list(&order), self.search.radius())?)
            {
                (lists[left], left) = (lists[index], left + 1);
            }
        }
        Ok(&mut lists[..left])
    }
}

/// Those in which a join are not neighbours, and those in which they are.
fn split_by_join<'l>(
    pattern: &Pattern,
    join: [usize; 2],
    lists: &'l mut [Placed],
) -> (&'l mut [Placed], &'l mut [Placed]) {
    let (mut without, are_neighbours) = (0, pattern.neighbour_test(join));
    for index in 0..lists.len() {
        let is_apart = !are_neighbours(&lists[index]);
        lists.swap(index, without);
        without += usize::from(is_apart);
    }
    lists.split_at_mut(without)
}

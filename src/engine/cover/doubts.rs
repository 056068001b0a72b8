//! Bounds the single lists that a descent leaves in doubt, and the longer lists that rely on them.
//!
//! Such a list answers for all starts within some **radius** of it, by ways that stay above the core. A search for the nearest
//! reached list gives its bound. If that is within the limit less twice the radius, they are all within the
//! limit. If not, the list itself may be open, and each neighbour above the core answers for a radius of one less.

use super::judge::Judge;
use super::tally::{Bound, Tally, Wave};
use crate::Result;
use crate::engine::descent::Doubts;
use crate::engine::sweep::ByLength;
use crate::puzzle::{Length, Moves, Wide};
use crate::search::Near;
use crate::system::Lease;
use crate::tuning::descent::TENDRIL_LISTS;
use crate::tuning::settling::NEARBY_LISTS;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

/// Canonical lists, each with the widest radius that it has answered for.
type Answered = FxHashMap<Wide, u32>;
/// For one of those, and for an open start, with room to double.
const LIST_BYTES: u64 = 3 * (size_of::<(Wide, u32)>() + size_of::<Wide>()) as u64;

/// What the tasks of one descent share.
pub struct Bounds<'a> {
    pub judge: &'a Judge<'a>,
    /// For the starts above the core.
    limit: Moves,
    /// Holds for every list that the flood has reached.
    of_reached: Moves,
    /// That of the lists of the core.
    radius: u32,
    /// By finished tasks.
    answered: Mutex<Answered>,
    lease: Lease<'a>,
}

impl<'a> Bounds<'a> {
    pub fn new(judge: &'a Judge<'a>, limit: Moves, of_reached: Moves, radius: u32) -> Result<Self> {
        let lease = judge.question.control.lease(0)?;
        Ok(Self { judge, limit, of_reached, radius, answered: Mutex::default(), lease })
    }
}

/// What some tasks have shown of single starts.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// They count nothing in it.
    pub tally: Tally,
    /// Those of the core that are solvable.
    pub solvable: ByLength<u64>,
    /// The pairs of those of the core that the flood has missed.
    pub missed: ByLength<u64>,
}

impl Findings {
    pub fn add(&mut self, other: Findings) {
        self.tally = std::mem::take(&mut self.tally).plus(other.tally);
        self.solvable.iter_mut().for_each(|(k, starts)| *starts += other.solvable[k]);
        self.missed.iter_mut().for_each(|(k, pairs)| *pairs += other.missed[k]);
    }
}

/// The doubts of one task.
pub struct Decider<'a> {
    bounds: &'a Bounds<'a>,
    pub findings: Findings,
    open: BTreeMap<(Length, Moves), Vec<Wide>>,
    answered: Answered,
    /// Whether the flood has reached a list.
    is_reached: &'a dyn Fn(Wide) -> bool,
    lease: Lease<'a>,
}

impl<'a> Decider<'a> {
    pub fn new(bounds: &'a Bounds<'a>, is_reached: &'a dyn Fn(Wide) -> bool) -> Result<Self> {
        let (findings, lease) = (Findings::default(), bounds.judge.question.control.lease(0)?);
        Ok(Self {
            bounds,
            findings,
            open: BTreeMap::new(),
            answered: Answered::default(),
            is_reached,
            lease,
        })
    }

    pub fn finish(mut self) -> Findings {
        if self.bounds.lease.grow(self.answered.len() as u64 * LIST_BYTES).is_ok() {
            self.bounds.answered.lock().unwrap().extend(self.answered);
        }
        for ((length, moves), starts) in self.open {
            self.findings.tally.keep(Wave {
                length,
                bound: Bound { moves, cap: Length::ANY },
                starts,
            });
        }
        self.findings
    }

    /// Takes in the bound of a start. It is kept if it is open, unless the bound is within `bet`.
    fn note(&mut self, start: Wide, moves: Moves, bet: Moves) -> Result<()> {
        let (length, bound) = (start.length(), Bound { moves, cap: Length::ANY });
        if moves > bet && self.bounds.judge.is_worth_keeping(length, bound) {
            self.lease.grow(LIST_BYTES)?;
            self.open.entry((length, moves)).or_default().push(start);
        } else {
            self.findings.tally.close(length, bound);
        }
        Ok(())
    }

    /// Counts a solvable list of the core with its reverse, and takes in its bound, if it is a start.
    fn note_missed(&mut self, list: Wide, moves: Moves, bet: Moves) -> Result<()> {
        if !self.bounds.judge.question.graph.is_start(list) {
            return Ok(());
        }
        self.findings.solvable[list.length()] += 2;
        self.note(list, moves, bet)
    }

    /// Notes that a list answers for a radius, unless it has done so before.
    fn is_new(&mut self, list: Wide, radius: u32) -> Result<bool> {
        let list = self.bounds.judge.question.graph.canonical(list);
        let covers =
            |answered: &Answered| answered.get(&list).is_some_and(|&known| known >= radius);
        if covers(&self.answered) || covers(&self.bounds.answered.lock().unwrap()) {
            return Ok(false);
        }
        self.lease.grow(LIST_BYTES)?;
        self.answered.insert(list, radius);
        Ok(true)
    }

    /// The reached lists, as a list sees them that answers for a radius.
    fn near(&self, radius: u32, allowance: u64) -> Near<'a> {
        let Bounds { limit, of_reached: bound, .. } = *self.bounds;
        Near { is_known: self.is_reached, bound, enough: limit.short_of(radius), allowance }
    }

    /// `None` if the list is unsolvable.
    fn bound(&self, list: Wide, radius: u32, allowance: u64) -> Result<Option<Moves>> {
        self.bounds.judge.searcher.bound_via(list, self.near(radius, allowance))
    }

    fn is_enough(&self, moves: Moves, radius: u32) -> bool {
        moves.via(radius) <= self.bounds.limit
    }

    /// Answers for the radius of a list whose bound is not enough for that. The starts that it comes to
    /// are kept whatever the bet, since it is they that raise the floors.
    fn spread(&mut self, list: Wide, moves: Moves, radius: u32) -> Result<()> {
        let (judge, mut queue) = (self.bounds.judge, VecDeque::new());
        let graph = judge.question.graph;
        queue.extend(self.is_new(list, radius)?.then_some((list, moves, radius)));
        while let Some((list, moves, radius)) = queue.pop_front() {
            if graph.is_start(list) && !judge.plan.stores(list.length()) {
                self.note(list, moves, Moves(0))?;
            }
            let (Some(radius), mut cuts) = (radius.checked_sub(1), graph.moves(list)) else {
                continue;
            };
            while cuts != Wide::EMPTY {
                let next = list.toggled(cuts.take_first());
                if !judge.plan.stores(next.length()) && self.is_new(next, radius)? {
                    // Only a start that would be open repays a long search.
                    let is_closed = self.is_enough(moves, 1) || !graph.is_start(next);
                    let allowance = if is_closed { TENDRIL_LISTS } else { u64::MAX };
                    let own = self.bound(next, radius, allowance)?;
                    let moves = own.expect("its neighbour is solvable").min(moves.via(1));
                    queue.extend((!self.is_enough(moves, radius)).then_some((next, moves, radius)));
                }
            }
        }
        Ok(())
    }
}

impl Doubts for Decider<'_> {
    fn decide(&mut self, list: Wide, radius: u32) -> Result<bool> {
        let Some(moves) = self.bound(list, radius, u64::MAX)? else { return Ok(false) };
        let (judge, is_enough) = (self.bounds.judge, self.is_enough(moves, radius));
        if !is_enough {
            self.spread(list, moves, radius)?;
        }
        if judge.plan.stores(list.length()) {
            self.note_missed(
                list,
                moves,
                if is_enough { judge.bet(list.length()) } else { Moves(0) },
            )?;
        }
        Ok(true)
    }

    /// A search from the list would take far longer to find the way that its pattern knows.
    fn decide_far(&mut self, list: Wide, radius: u32, end: Wide, distance: u32) -> Result<()> {
        let near = self.near(distance + radius, NEARBY_LISTS);
        let is_bounded = self.bounds.judge.searcher.is_near(end, near)?;
        if is_bounded { Ok(()) } else { self.decide(list, radius).map(drop) }
    }

    fn is_near(&mut self, list: Wide, distance: u32) -> Result<()> {
        let Bounds { judge, of_reached, radius, .. } = *self.bounds;
        match of_reached.via(distance) {
            moves if self.is_enough(moves, radius) => {
                self.note_missed(list, moves, judge.bet(list.length()))
            }
            // The way that its pattern has found need not be the shortest.
            _ => self.decide(list, radius).map(drop),
        }
    }
}

//! The open starts: those that a flood reaches too late for its bound to settle them.

use super::journal::Alarm;
use super::judge::Judge;
use crate::Result;
use crate::puzzle::{Length, Level, Moves, Narrow};
use crate::runtime::Stopwatch;
use crate::sweep::{ByLength, Gain, Plan, Pockets, Watcher};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each length holds one quota of finished levels and one in progress, with room to double.
pub const START_BYTES: u64 = 4 * size_of::<Narrow>() as u64;
const PAIRS_AN_OPEN_START: u64 = 4000;
const LEAST_QUOTA: u64 = 50_000;
/// A level is not decoded if the last one of its length was this many times the quota.
const HOPELESS_QUOTAS: u64 = 64;
/// The first starts of each level are always settled. They raise the floor, and show what the rest cost.
const SAMPLE: usize = 8;
/// A search spends on one list what a flood spends on this many pairs.
const PAIRS_A_SEARCHED_LIST: u64 = 80;
/// What the dives from one start cost, in searched lists.
const LISTS_A_START: u64 = 40;

/// How many open starts of one length are worth keeping.
pub fn wanted(plan: &Plan) -> u64 {
    plan.graph.pairs() / PAIRS_AN_OPEN_START + LEAST_QUOTA
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Leave a level open where settling it costs more than a second flood would. Another class
    /// often raises the floor past it.
    Thrifty,
    /// Settle everything.
    Thorough,
}

impl Effort {
    /// The lists that may be searched for the rest of one level.
    fn allowance(self, plan: &Plan) -> u64 {
        if self == Effort::Thrifty {
            plan.cost_in_pairs() / PAIRS_A_SEARCHED_LIST
        } else {
            u64::MAX
        }
    }
}

/// Settles stored starts, and with each gate the unstored starts behind it.
#[derive(Clone, Copy)]
pub struct Settler<'a> {
    pub judge: &'a Judge<'a, 2>,
    pub plan: Plan,
}

impl Settler<'_> {
    /// The bound above which a stored start is open. A gate is also open if an unstored start near
    /// it may be, whether or not its own length is in question.
    pub fn limit(self, k: Length) -> Option<Moves> {
        let findings = self.judge.findings;
        let behind = self.plan.unstored_starts().filter(|_| Some(k) == self.plan.gate);
        let for_unstored =
            behind.and_then(|k| Some(findings.limit(k)?.short_of(self.plan.farthest_start())));
        findings.limit(k).into_iter().chain(for_unstored).min()
    }

    fn settle(self, start: Narrow, bound: Moves) -> Result<()> {
        self.judge.settle(start, bound)?;
        if Some(start.length()) != self.plan.gate {
            return Ok(());
        }
        // Each unstored start is left to the gates nearest to it.
        let (graph, mut behind) = (self.plan.graph, Vec::new());
        Pockets::default().explore(graph, start, |list, distance, exits| {
            let may_be_nearest =
                distance == 1 || (exits == Narrow::EMPTY && distance <= self.plan.farthest_start());
            behind.extend((may_be_nearest && graph.is_start(list)).then_some((list, distance)));
        });
        behind
            .into_iter()
            .try_for_each(|(list, distance)| self.judge.settle(list, bound.via(distance)))
    }
}

/// Floors rise fastest if the deepest starts are settled first, so they wait here until the flood
/// ends. When there are too many, the shallowest are dropped: the risen floor usually covers them.
#[derive(Default, Serialize, Deserialize)]
pub struct OpenStarts {
    lengths: ByLength<Mutex<Kept>>,
    /// The starts that are settled of the deepest level that is left, and the lists searched for them.
    settled: usize,
    spent: u64,
}

/// The open starts of one length.
#[derive(Default, Serialize, Deserialize)]
struct Kept {
    /// What the level in progress has offered, and what was taken of that.
    offered: u64,
    current: Vec<Narrow>,
    /// The deepest last.
    levels: VecDeque<(Level, Vec<Narrow>)>,
    /// The last gain, which foretells the next.
    recent: u64,
    /// The highest bound of any start that will not be settled.
    dropped: Moves,
}

impl OpenStarts {
    /// Watches one level, and keeps up to `quota` open starts of each length.
    pub fn keeper<'a>(&'a self, settler: Settler<'a>, quota: u64) -> impl Watcher {
        Keeper { open: self, settler, quota }
    }

    pub fn end_level(&mut self, level: Level, gain: &Gain, quota: u64) {
        for (k, kept) in self.lengths.iter_mut().filter(|(k, _)| gain.starts[*k] > 0) {
            let kept = kept.get_mut().unwrap();
            let starts = std::mem::take(&mut kept.current);
            (kept.offered, kept.recent) = (0, gain.starts[k]);
            if (starts.len() as u64) < gain.starts[k] {
                (kept.dropped, kept.levels) = (level.bound(), VecDeque::new());
                continue;
            }
            kept.levels.push_back((level, starts));
            while kept.levels.iter().map(|(_, starts)| starts.len() as u64).sum::<u64>() > quota {
                kept.dropped =
                    kept.levels.pop_front().map_or(kept.dropped, |(level, _)| level.bound());
            }
        }
    }

    /// Settles some of the deepest starts. Once none is left, it returns for each length the highest
    /// bound of any that was dropped.
    pub fn settle_some(
        &mut self,
        settler: Settler,
        effort: Effort,
        alarm: Alarm,
        watch: &Stopwatch,
    ) -> Result<Option<ByLength<Moves>>> {
        let lengths = self.lengths.iter_mut().map(|(k, kept)| (k, kept.get_mut().unwrap()));
        let deepest = lengths.max_by_key(|(_, kept)| kept.levels.back().map(|&(level, _)| level));
        let (k, kept) = deepest.expect("there are lengths");
        let Some((level, starts)) = kept.levels.back() else {
            let mut dropped = ByLength::default();
            self.lengths.iter().for_each(|(k, kept)| dropped[k] = kept.lock().unwrap().dropped);
            return Ok(Some(dropped));
        };
        let (bound, searcher) = (level.bound(), &settler.judge.searcher);
        let is_moot = || settler.limit(k).is_none_or(|limit| bound <= limit);
        if is_moot() || self.settled == starts.len() {
            kept.levels.pop_back();
            (self.settled, self.spent) = (0, 0);
            return Ok(None);
        }
        // Neighbouring starts cost alike and others do not, so thrift looks again each time that the
        // settled part has doubled, and stops in between if the allowance is gone.
        let allowance = effort.allowance(&settler.plan);
        let left = (starts.len() - self.settled) as u64;
        if self.settled > 0 && self.spent / self.settled as u64 * left > allowance {
            (kept.dropped, kept.levels) = (bound, VecDeque::new());
            (self.settled, self.spent) = (0, 0);
            return Ok(None);
        }
        let (first, before) = (self.settled, searcher.work());
        let end = if effort == Effort::Thrifty { SAMPLE.max(2 * first) } else { usize::MAX };
        let pause = || is_moot() || alarm.rings() || searcher.work() - before > allowance;
        let settle = |index: usize| settler.settle(starts[index], bound);
        self.settled = settler.judge.each(first..end.min(starts.len()), pause, settle)?;
        self.spent += searcher.work() - before + LISTS_A_START * (self.settled - first) as u64;
        let (settled, count) = (self.settled, starts.len());
        watch.level(format_args!(
            "level {level}: {settled} of {count} open starts of length {k} settled, {} lists",
            self.spent
        ));
        Ok(None)
    }
}

struct Keeper<'a> {
    open: &'a OpenStarts,
    settler: Settler<'a>,
    quota: u64,
}

impl Watcher for Keeper<'_> {
    fn wants(&self, level: Level, length: Length, pairs: u64) -> bool {
        if self.settler.limit(length).is_none_or(|limit| level.bound() <= limit) {
            return false;
        }
        let mut kept = self.open.lengths[length].lock().unwrap();
        kept.offered += pairs;
        kept.offered <= self.quota && kept.recent <= HOPELESS_QUOTAS * self.quota
    }

    fn take(&self, _: Level, starts: &[Narrow]) -> Result<()> {
        self.open.lengths[starts[0].length()].lock().unwrap().current.extend_from_slice(starts);
        Ok(())
    }
}

/// Settles each open start as it is reached, so that nothing waits and nothing is dropped.
pub struct AtOnce<'a> {
    settler: Settler<'a>,
    alarm: Alarm,
    /// Raised only after some start is settled, so that a paused level always moves on.
    wants_pause: AtomicBool,
}

impl<'a> AtOnce<'a> {
    pub fn new(settler: Settler<'a>, alarm: Alarm) -> Self {
        Self { settler, alarm, wants_pause: false.into() }
    }
}

impl Watcher for AtOnce<'_> {
    fn wants(&self, level: Level, length: Length, _: u64) -> bool {
        self.settler.limit(length).is_some_and(|limit| level.bound() > limit)
    }

    fn take(&self, level: Level, starts: &[Narrow]) -> Result<()> {
        starts.iter().try_for_each(|&start| self.settler.settle(start, level.bound()))?;
        self.wants_pause.fetch_or(self.alarm.rings(), Relaxed);
        Ok(())
    }

    fn asks_for_pause(&self) -> bool {
        self.wants_pause.load(Relaxed)
    }
}

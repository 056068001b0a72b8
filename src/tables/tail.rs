//! Keeps the starts that a sweep reaches too late for its bound to settle them.

use super::judge::Judge;
use crate::runtime::{Control, Lease};
use crate::solve::Narrow;
use crate::sweep::{ByLength, Gain, MAX_SWEEP_N, Watcher};
use crate::{Error, Result};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A number of moves for each list length that a sweep can hold.
pub type Bounds = [u32; MAX_SWEEP_N as usize + 1];

/// The open starts of each length, deepest last.
///
/// Floors rise fastest if the deepest starts are settled first, so they wait here until the sweep
/// ends. When there are too many, the shallowest are dropped: the risen floor usually covers them.
pub struct Tail<'a> {
    judge: &'a Judge<'a, 2>,
    /// What the level in progress proves of its lists.
    bound: u32,
    /// If set, nothing waits and nothing is dropped.
    settle_at_once: bool,
    quota: u64,
    lanes: Vec<Mutex<Lane>>,
    /// The last level's gain, which foretells that of the next level of the same parity.
    recent: ByLength,
    _lease: Lease<'a>,
}

#[derive(Default)]
struct Lane {
    claimed: u64,
    current: Vec<Narrow>,
    levels: VecDeque<(u32, Vec<Narrow>)>,
    /// The highest bound of any dropped start.
    dropped: u32,
}

impl<'a> Tail<'a> {
    pub fn new(
        judge: &'a Judge<'a, 2>,
        settle_at_once: bool,
        control: &'a Control,
    ) -> Result<Self> {
        // Each length holds one quota of finished levels and one in progress, with room to double.
        let bytes_each = 4 * size_of::<Narrow>() as u64 * judge.lengths().count().max(1) as u64;
        let wanted = if settle_at_once { 0 } else { judge.graph().pairs() / 4000 + 50_000 };
        let quota = wanted.min(control.spare() / 4 / bytes_each);
        let lanes = ByLength::default().iter().map(|_| Mutex::default()).collect();
        Ok(Self {
            judge,
            bound: 0,
            settle_at_once,
            quota,
            lanes,
            recent: ByLength::default(),
            _lease: control.lease(quota * bytes_each)?,
        })
    }

    pub fn begin_level(&mut self, bound: u32) {
        self.bound = bound;
    }

    pub fn end_level(&mut self, gain: &Gain) {
        for (k, lane) in self.lanes.iter_mut().enumerate() {
            let lane = lane.get_mut().unwrap();
            let (starts, gained) = (std::mem::take(&mut lane.current), gain.starts[k]);
            lane.claimed = 0;
            if gained == 0 || self.settle_at_once {
                continue;
            }
            self.recent[k] = gained;
            if (starts.len() as u64) < gained {
                (lane.dropped, lane.levels) = (self.bound, VecDeque::new());
                continue;
            }
            lane.levels.push_back((self.bound, starts));
            while lane.levels.iter().map(|(_, starts)| starts.len() as u64).sum::<u64>()
                > self.quota
            {
                lane.dropped = lane.levels.pop_front().map_or(lane.dropped, |(bound, _)| bound);
            }
        }
    }

    /// Settles what was kept, deepest first. Returns for each length the highest bound of any start
    /// left open: those dropped, and those whose level would take longer than `patience`.
    pub fn settle(self, patience: Duration) -> Result<Bounds> {
        let lanes: Vec<Lane> =
            self.lanes.into_iter().map(|lane| lane.into_inner().unwrap()).collect();
        let mut open: Bounds = std::array::from_fn(|k| lanes[k].dropped);
        let mut levels: Vec<&(u32, Vec<Narrow>)> =
            lanes.iter().flat_map(|lane| &lane.levels).collect();
        levels.sort_by_key(|(bound, _)| std::cmp::Reverse(*bound));
        for &(bound, ref starts) in levels {
            let k = starts[0].count() as usize;
            if open[k] >= bound {
                continue;
            }
            // A first few are always settled, since the deepest starts raise the floor, and are timed.
            let (first, rest) = starts.split_at(starts.len().min(4 * rayon::current_num_threads()));
            let started = Instant::now();
            settle_all(first, |&start| self.judge.settle(start, bound))?;
            if started.elapsed().mul_f64(rest.len() as f64 / first.len() as f64) > patience {
                open[k] = bound;
            } else {
                settle_all(rest, |&start| self.judge.settle(start, bound))?;
            }
        }
        Ok(open)
    }
}

impl Watcher for Tail<'_> {
    fn wants(&self, length: u32, pairs: u64) -> bool {
        if self.judge.floor(length).is_none_or(|floor| self.bound <= floor) {
            return false;
        } else if self.settle_at_once {
            return true;
        }
        let mut lane = self.lanes[length as usize].lock().unwrap();
        lane.claimed += pairs;
        lane.claimed <= self.quota && self.recent[length as usize] <= 64 * self.quota
    }

    fn take(&self, length: u32, starts: &[Narrow]) -> Result<()> {
        if self.settle_at_once {
            return starts.iter().try_for_each(|&start| self.judge.settle(start, self.bound));
        }
        self.lanes[length as usize].lock().unwrap().current.extend_from_slice(starts);
        Ok(())
    }
}

/// Runs `search` on all items in parallel. Those that run out of memory among the others get a
/// second chance alone.
pub fn settle_all<T: Sync>(items: &[T], search: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
    let crowded_out = |item| match search(item) {
        Ok(()) => None,
        Err(Error::OutOfMemory) => Some(Ok(item)),
        Err(error) => Some(Err(error)),
    };
    let longest_run = items.len() / (16 * rayon::current_num_threads()) + 1;
    let retries: Vec<&T> = items
        .par_iter()
        .with_max_len(longest_run)
        .filter_map(crowded_out)
        .collect::<Result<_>>()?;
    retries.into_iter().try_for_each(&search)
}

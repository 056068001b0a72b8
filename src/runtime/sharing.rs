//! Shares items of work among the threads. This is the one place that recovers from a lack of memory.

use super::Control;
use crate::{Error, Result};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A thread claims items in runs, about this many times, so that all threads end together.
const CLAIMS_A_THREAD: usize = 64;
const LONGEST_RUN: usize = 16;
/// Each lean attempt has this many times fewer threads than the one before.
const THREAD_DIVISOR: usize = 8;

/// How an item is being attempted. One that runs out of memory moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    /// Beside other items.
    Shared,
    /// With the memory to itself.
    Alone,
    /// Alone, on fewer threads, and in the way that needs least.
    Lean,
}

/// How far [`share_out`] came.
pub struct Done {
    /// The first item that was not attempted.
    pub next: usize,
    /// The items that ran out of memory in every [`Room`].
    pub unfit: Vec<usize>,
}

impl Done {
    /// The first item that was not attempted, where an unfit one is an error.
    pub fn all_fit(self) -> Result<usize> {
        if self.unfit.is_empty() { Ok(self.next) } else { Err(Error::OutOfMemory) }
    }
}

/// Runs `work` on `items` in parallel and in order, until they end or `pause` holds. It does at
/// least one. An item may be attempted more than once, so a failed attempt must leave no trace.
pub fn share_out(
    items: Range<usize>,
    control: &Control,
    pause: impl Fn() -> bool + Sync,
    work: impl Fn(usize, Room) -> Result<()> + Sync,
) -> Result<Done> {
    let threads = rayon::current_num_threads().min(items.len());
    let run = (items.len() / (CLAIMS_A_THREAD * threads.max(1))).clamp(1, LONGEST_RUN);
    let next = AtomicUsize::new(items.start);
    let claim_runs = |_| {
        let mut crowded_out = Vec::new();
        loop {
            let first = next.fetch_add(run, Relaxed).min(items.end);
            for item in first..items.end.min(first + run) {
                match work(item, Room::Shared) {
                    Err(Error::OutOfMemory) => crowded_out.push(item),
                    Err(error) => {
                        next.fetch_max(items.end, Relaxed);
                        return Err(error);
                    }
                    Ok(()) => {}
                }
            }
            if first + run >= items.end || pause() {
                return Ok(crowded_out);
            }
        }
    };
    let (retries, next) = if items.len() == 1 {
        (vec![vec![items.start]], items.end)
    } else {
        let workers = (0..threads).into_par_iter().with_max_len(1);
        (workers.map(claim_runs).collect::<Result<_>>()?, next.into_inner().min(items.end))
    };
    let mut unfit = Vec::new();
    for item in retries.concat() {
        match alone(control, |room| work(item, room)) {
            Err(Error::OutOfMemory) => unfit.push(item),
            outcome => outcome?,
        }
    }
    Ok(Done { next, unfit })
}

fn alone(control: &Control, work: impl Fn(Room) -> Result<()> + Sync) -> Result<()> {
    let (mut threads, mut outcome) = (rayon::current_num_threads(), work(Room::Alone));
    while matches!(outcome, Err(Error::OutOfMemory)) && threads > 0 {
        threads = threads.div_ceil(THREAD_DIVISOR);
        outcome = control.on_threads(threads, || work(Room::Lean));
        threads -= usize::from(threads == 1);
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[test]
    fn an_item_that_lacks_memory_gets_ever_more_room() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(16).build().unwrap();
        let attempts = Mutex::new(vec![Vec::new(); 4]);
        let work = |item: usize, room: Room| {
            let threads = rayon::current_num_threads();
            attempts.lock().unwrap()[item].push((room, threads));
            let fits = [true, room >= Room::Alone, threads == 1, false][item];
            if fits { Ok(()) } else { Err(Error::OutOfMemory) }
        };
        let done = pool.install(|| share_out(0..4, &Control::default(), || false, work)).unwrap();
        assert_eq!((done.next, done.unfit), (4, vec![3]));
        let ladder = [(Room::Shared, 16), (Room::Alone, 16), (Room::Lean, 2), (Room::Lean, 1)];
        assert_eq!(*attempts.lock().unwrap(), [1, 2, 4, 4].map(|tries| &ladder[..tries]));
    }

    #[test]
    fn a_pause_skips_nothing_and_repeats_nothing() {
        let (done, mut next, mut rounds) = (Mutex::new(Vec::new()), 0, 0);
        while next < 5000 {
            let work = |item: usize, _| {
                done.lock().unwrap().push(item);
                Ok(())
            };
            next = share_out(next..5000, &Control::default(), || true, work).unwrap().next;
            rounds += 1;
        }
        let mut done = done.into_inner().unwrap();
        done.sort();
        assert!(rounds > 1 && done.into_iter().eq(0..5000));
    }
}

//! Settles the open starts by searches from them, the deepest first.

use super::flood::{self, Aim, TO_THE_END};
use super::judge::Judge;
use super::pivots::Pivots;
use super::question::Effort;
use super::state::Cover;
use super::steps::{Alarm, Steps};
use super::tally::{Bound, Tally, Wave, bounds_by_length};
use crate::Result;
use crate::puzzle::{Length, Moves, Wide};
use crate::search::{Fitted, search_some};
use crate::tuning::search::DEEP_MOVES_AN_ELEMENT;
use crate::tuning::settling::{
    FIRST_STARTS, GROWTH, LEAST_SAMPLED, MOST_SAMPLED, PAIRS_A_SAMPLED_LIST, SAMPLE,
    SIDE_BY_SIDE_LISTS,
};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Settles the open starts of a tally, all of which a flood from `pivots` must reach.
pub fn open_starts(
    cover: &mut Cover,
    pivots: &Pivots,
    tally: Tally,
    effort: Effort,
) -> Result<Tally> {
    let judge = cover.judge;
    let mut tally = waves(judge, &mut cover.steps, tally, effort)?;
    let has_dropped_any = || Ok(judge.limits().any(|(k, limit)| tally.rest[k].moves > limit));
    if effort == Effort::Thorough && cover.decide(has_dropped_any)? {
        flood::run(cover, pivots, Aim::Settle, TO_THE_END)?;
        for (k, limit) in judge.limits() {
            let is_unflooded = judge.plan.is_core && !judge.plan.stores(k);
            assert!(!is_unflooded || tally.rest[k].moves <= limit, "a descent drops no open start");
            let (moves, cap) = (tally.rest[k].moves.min(limit), judge.question.graph.cap);
            tally.rest[k] = Bound { moves, cap };
        }
    }
    Ok(tally)
}

/// Settles as many waves as `effort` asks. That takes no sweep, so its checkpoints hold no bits.
pub fn waves(judge: &Judge, steps: &mut Steps, tally: Tally, effort: Effort) -> Result<Tally> {
    steps.resumable(&mut (), tally, |tally, (), alarm| {
        let is_done = judge.question.watch.time("searches", || match effort {
            Effort::Sampled => sample(judge, tally).map(|()| true),
            Effort::Thorough => some(judge, tally, alarm),
        })?;
        Ok(is_done.then(|| std::mem::take(tally)))
    })
}

/// Tries the few deepest starts of each length, while that costs far less than the flood did.
fn sample(judge: &Judge, tally: &mut Tally) -> Result<()> {
    let allowance = LEAST_SAMPLED + judge.plan.cost_in_pairs() / PAIRS_A_SAMPLED_LIST;
    for length in judge.question.graph.lengths() {
        let spent = judge.searcher.work();
        for _ in 0..SAMPLE {
            let spent = judge.searcher.work() - spent;
            let is_next = |wave: &Wave| wave.length == length && judge.is_open(length, wave.bound);
            match (
                tally.waves.iter().rposition(is_next),
                allowance.min(MOST_SAMPLED).checked_sub(spent),
            ) {
                (Some(index), Some(left)) => settle_wave(judge, tally, index, |wave, settle| {
                    alone(judge, wave.starts[0], settle, left).map(usize::from)
                })?,
                _ => break,
            }
        }
    }
    Ok(())
}

/// Settles some of the deepest open starts. Returns whether none was left.
pub fn some(judge: &Judge, tally: &mut Tally, alarm: Alarm) -> Result<bool> {
    let deepest = tally.waves.iter().rposition(|wave| judge.is_open(wave.length, wave.bound));
    if let Some(index) = deepest {
        settle_wave(judge, tally, index, |wave, settle| in_turn(judge, wave, settle, alarm))?;
    }
    Ok(deepest.is_none())
}

/// Settles a start, unless that takes more than about so many lists.
type Settle<'a> = &'a (dyn Fn(Wide, u64) -> Result<bool> + Sync);

/// Gives one start all threads, and all memory if it needs that.
fn alone(judge: &Judge, start: Wide, settle: Settle, allowance: u64) -> Result<bool> {
    let is_settled = AtomicBool::new(false);
    let search = |_| settle(start, allowance).map(|it| is_settled.store(it, Relaxed));
    search_some(judge, 0..1, &|| false, &search)?;
    Ok(is_settled.into_inner())
}

/// Settles the first starts of a wave until the alarm rings or the floor passes the wave. Returns how many.
fn in_turn(judge: &Judge, wave: &Wave, settle: Settle, alarm: Alarm) -> Result<usize> {
    let pause = || alarm.rings() || !judge.is_open(wave.length, wave.bound);
    // Threads that set out together would each find the same way out of a tendril.
    let is_tendril = wave.bound.moves.0 >= DEEP_MOVES_AN_ELEMENT * wave.length.0;
    let (end, mut taken) = (wave.starts.len(), 0);
    while taken < end && (taken == 0 || !pause()) {
        let few = FIRST_STARTS + GROWTH * taken;
        let last = if is_tendril && few < rayon::current_num_threads() { few } else { end };
        let large = Mutex::new(Vec::new());
        let briefly = |index: usize| {
            let is_settled = settle(wave.starts[index], SIDE_BY_SIDE_LISTS)?;
            large.lock().unwrap().extend((!is_settled).then_some(wave.starts[index]));
            Ok(())
        };
        // A large search takes all threads and much memory, and what it finds mostly spares the next.
        let stop = || pause() || !large.lock().unwrap().is_empty();
        taken = search_some(judge, taken..last.min(end), &stop, &briefly)?;
        for start in large.into_inner().unwrap() {
            judge.question.watch.level(format_args!("{} needs a large search", start.to_list()));
            assert!(alone(judge, start, settle, u64::MAX)?, "the search has no allowance");
        }
    }
    Ok(taken)
}

/// Takes out of a wave its first starts, as many as `take` says that it has settled.
fn settle_wave(
    judge: &Judge,
    tally: &mut Tally,
    index: usize,
    take: impl FnOnce(&Wave, Settle) -> Result<usize>,
) -> Result<()> {
    let mut wave = tally.waves.remove(index);
    let Wave { length, bound, .. } = wave;
    let limit = |length: Length| judge.limit(length).unwrap_or(Moves::ANY);
    let capped = judge.searcher_for_l(length)?;
    // Those that are settled, but have no solution for L yet.
    let uncapped = Mutex::new(Vec::new());
    let settle = |start: Wide, allowance: u64| {
        if let Some(capped) = &capped
            && capped.soon_finds(start, limit(length), allowance)?
        {
            return Ok(true);
        }
        let is_settled = judge.settle(start, bound, allowance)?;
        uncapped.lock().unwrap().extend((is_settled && capped.is_some()).then_some(start));
        Ok(is_settled)
    };
    let work = || capped.iter().chain([&judge.searcher]).map(Fitted::work).sum::<u64>();
    let before = work();
    let taken = take(&wave, &settle)?;
    judge.question.watch.level(format_args!(
        "{taken} of {} starts of length {length} with bound {} searched: {} lists",
        wave.starts.len(),
        bound.moves,
        work() - before
    ));

    let cap = judge.question.graph.cap;
    match &capped {
        Some(capped) => {
            tally.close(length, Bound { moves: limit(length), cap: capped.graph().cap })
        }
        None => bounds_by_length(&judge.plan, length, bound).for_each(|(length, bound)| {
            tally.close(length, Bound { moves: bound.moves.min(limit(length)), cap })
        }),
    }
    let settled = Bound { moves: bound.moves.min(limit(length)), cap };
    tally.keep(Wave { length, bound: settled, starts: uncapped.into_inner().unwrap() });
    wave.starts.drain(..taken);
    tally.keep(wave);
    Ok(())
}

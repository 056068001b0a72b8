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
                (Some(index), Some(left)) => settle_wave(judge, tally, index, 1, left, || false)?,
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
        settle_wave(judge, tally, index, usize::MAX, u64::MAX, || alarm.rings())?;
    }
    Ok(deepest.is_none())
}

/// Takes up to `count` starts out of a wave, until `pause` holds or the floor passes the wave.
fn settle_wave(
    judge: &Judge,
    tally: &mut Tally,
    index: usize,
    count: usize,
    allowance: u64,
    pause: impl Fn() -> bool + Sync,
) -> Result<()> {
    let Wave { length, bound, mut starts } = tally.waves.remove(index);
    let limit = |length: Length| judge.limit(length).unwrap_or(Moves::ANY);
    let capped = judge.searcher_for_l(length)?;
    // Those that were given up, and those that are settled but have no solution for L yet.
    let (unsettled, uncapped) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let settle = |start: Wide, allowance: u64| {
        if let Some(capped) = &capped
            && capped.soon_finds(start, limit(length), allowance)?
        {
            return Ok(());
        } else if !judge.settle(start, bound, allowance)? {
            unsettled.lock().unwrap().push(start);
        } else if capped.is_some() {
            uncapped.lock().unwrap().push(start);
        }
        Ok(())
    };
    let work = || capped.iter().chain([&judge.searcher]).map(Fitted::work).sum::<u64>();
    let (before, total) = (work(), starts.len());
    let pause = || pause() || !judge.is_open(length, bound);
    let (end, mut taken) = (count.min(total), 0);
    // Threads that set out together would each find the same way out of a tendril.
    let is_tendril = bound.moves.0 >= DEEP_MOVES_AN_ELEMENT * length.0;
    while taken < end && (taken == 0 || !pause()) {
        let few = FIRST_STARTS + GROWTH * taken;
        let last = if is_tendril && few < rayon::current_num_threads() { few } else { end };
        // A large search takes all threads and much memory, and what it finds mostly spares the next.
        let first_try = if allowance == u64::MAX { SIDE_BY_SIDE_LISTS } else { allowance };
        let has_large = || first_try < allowance && !unsettled.lock().unwrap().is_empty();
        let (settle_briefly, stop) =
            (|index: usize| settle(starts[index], first_try), || pause() || has_large());
        taken = search_some(judge, taken..last.min(end), &stop, &settle_briefly)?;
        while has_large() {
            let start = unsettled.lock().unwrap().pop().expect("there is one");
            judge.question.watch.level(format_args!("{} needs a large search", start.to_list()));
            search_some(judge, 0..1, &|| false, &|_| settle(start, allowance))?;
        }
    }
    judge.question.watch.level(format_args!(
        "{taken} of {total} starts of length {length} with bound {} searched: {} lists",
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
    starts.splice(..taken, unsettled.into_inner().unwrap());
    tally.keep(Wave { length, bound, starts });
    Ok(())
}

//! Decides all that a flood of the core has left, by descent: the lists that it missed, and the longer ones.
//!
//! **The count.** A start is unsolvable if it is frozen, or trapped in a component that patterns have
//! exhausted. All others are solvable.
//!
//! **The bound.** Every solvable list above the core comes down to it within the height of the ladder, or
//! to a far list. So it is within its limit if each solvable list of the core is within that limit less
//! twice the height. The flood is ended in time for that, and leaves some moves for the lists that it
//! missed. Those that need more, and the far lists, are looked at one by one: see `doubts`.

use super::doubts::{Bounds, Decider, Findings};
use super::flood::{State, Steering};
use super::guess::bet;
use super::judge::Judge;
use super::pivots::Pivots;
use super::question::{Effort, Question};
use super::searches::BySearches;
use super::settle;
use super::state::Cover;
use super::steps::Alarm;
use super::tally::{Bound, Tally};
use super::unreached::{Unreached, Visit, check_total, parts_of};
use crate::engine::descent::{Descent, Ladder, Longer, Missed, Piece, Trapped};
use crate::engine::sweep::{Crossing, Reached, Set, Sweep};
use crate::puzzle::{Length, Moves, Wide, factorial};
use crate::search::search_some;
use crate::system::par_map;
use crate::tuning::descent::{
    FLOOD_SHARE, GATES_A_MISSED_LIST, LADDER_SHARE, LOGGED_TASKS, MOST_TASKS, PAIRS_A_TASK,
    SEARCHED_FLOOD_SHARE, SOLE_FLOOD_SHARE, STALLED_SHARE,
};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Mutex;

/// The way for a sweep that stores only a core of the shorter lists. Of short starts below its gates few are
/// missed, and fewer are trapped, so they would share no patterns. They get single searches, as in a capped sweep.
pub fn unreached_of_core(question: &Question) -> &'static dyn Unreached {
    let plan = question.plan();
    let is_short = |&k: &Length| k < plan.stored().cap && bet(&plan, k).is_none();
    if question.lengths.iter().all(is_short) { &SINGLY } else { &ByDescent }
}

const SINGLY: BySearches = BySearches(|judge, state| steer(judge, state, SEARCHED_FLOOD_SHARE));

struct ByDescent;

impl Unreached for ByDescent {
    fn steering(&self) -> Steering {
        |judge, state| {
            steer(
                judge,
                state,
                if judge.asks_above_core() { FLOOD_SHARE } else { SOLE_FLOOD_SHARE },
            )
        }
    }

    fn decide(
        &self,
        cover: &mut Cover,
        _: &mut Pivots,
        reached: Reached,
        tally: Tally,
    ) -> Result<Tally> {
        let (judge, of_reached) = (cover.judge, tally.reached.moves);
        let (class, control) = (judge.plan.graph.class, judge.question.control);
        // A floor may have risen since the flood was steered, but it has not fallen.
        let limit = cover.decide(|| Ok(judge.limit_of_descent()))?;
        let height = if judge.asks_above_core() { ladder_height(of_reached, limit) } else { 0 };
        let ladder = Ladder::new(class, judge.plan.stored().cap, height);
        judge.question.watch.level(format_args!(
            "descent within {limit} moves, from a height of {}",
            ladder.height
        ));
        let bounds = &Bounds::new(judge, limit, of_reached, ladder.height.into())?;
        let descent = &Descent::new(ladder, cover.budget.shared_bound_bytes(), control)?;

        let tasks = missed_tasks(judge, &*cover.sweep);
        let decide_missed = |task: usize, sweep: &dyn Sweep, decider: &mut Decider| {
            let ((set, parts), are_reached) =
                (&tasks[task], |lists: &[Wide]| sweep.have_reached(&reached, lists));
            let (mut missed, mut pairs) = (Missed::new(descent, *set, &are_reached, decider)?, 0);
            for &part in parts {
                sweep.find_unreached(&reached, part, &mut |list| {
                    pairs += 1;
                    missed.add(list).map(|()| false)
                })?;
            }
            let trapped = missed.finish()?;
            decider.findings.missed[Length(set.size() as u32)] +=
                if set.has(class.n) { pairs } else { 0 };
            Ok(trapped)
        };
        let findings = Findings { tally, ..Findings::default() };
        let descended = Descended { findings, ..Descended::default() };
        let descended =
            descended.step(cover, (bounds, &reached), ("missed", tasks.len()), &decide_missed)?;

        let pieces = if judge.asks_above_core() { Piece::all(descent) } else { Vec::new() };
        let take_down = |task: usize, _: &dyn Sweep, decider: &mut Decider| {
            Longer::take_down(descent, pieces[task], decider)
        };
        let descended =
            descended.step(cover, (bounds, &reached), ("patterns", pieces.len()), &take_down)?;
        count(judge, descent, descended, limit)
    }

    fn each_unsolvable(
        &self,
        _: &mut Cover,
        _: Pivots,
        _: Reached,
        _: Tally,
        _: Visit,
    ) -> Result<()> {
        unreachable!("a descent only counts them, so no listing chooses it")
    }
}

/// Takes long shortcuts once the others have stalled. Ends the flood when a crossing costs more than the
/// missed lists that it spares, or when the next would take it past its `share` of the moves.
fn steer(judge: &Judge, State { flood, pairs, .. }: &mut State, share: f64) -> Option<Reached> {
    let (plan, gain) = (&judge.plan, flood.crossing_gain());
    let left = plan.stored_pairs().saturating_sub(*pairs);
    let is_spent =
        gain.is_some_and(|gain| gain < plan.stored_pairs() / GATES_A_MISSED_LIST && left < *pairs);
    let is_stalled =
        gain.is_some_and(|gain| (gain as f64) < STALLED_SHARE * left.min(*pairs) as f64);
    if flood.goes_far(plan) && is_spent {
        return Some(flood.stop());
    } else if !flood.goes_far(plan) && is_stalled {
        flood.go_far();
    }
    let crossing = flood.next_far_crossing(plan).unwrap_or(Crossing::SHORT);
    let next = flood.level().after(plan.shortcuts(crossing).1 - 2).bound();
    (f64::from(next.0) > share * f64::from(judge.limit_of_descent().0)).then(|| flood.stop())
}

/// Its share of the moves that the flood has left.
fn ladder_height(of_reached: Moves, limit: Moves) -> u16 {
    let left = f64::from(limit.0.saturating_sub(of_reached.0) / 2);
    Ladder::ANY_HEIGHT.min((LADDER_SHARE * left) as u16)
}

/// A descent in progress.
#[derive(Default, Serialize, Deserialize)]
struct Descended {
    /// With the tally of the flood.
    findings: Findings,
    trapped: Trapped,
    /// The next task of the present step.
    next: usize,
}

/// It may be tried more than once, so nothing of it counts before it has ended.
type Task<'a> = &'a (dyn Fn(usize, &dyn Sweep, &mut Decider) -> Result<Trapped> + Sync);

impl Descended {
    /// Runs so many tasks of a phase.
    fn step(
        self,
        cover: &mut Cover,
        (bounds, reached): (&Bounds, &Reached),
        (phase, tasks): (&'static str, usize),
        task: Task,
    ) -> Result<Descended> {
        let (room, Cover { judge, sweep, steps, waves, .. }) = (cover.budget.wave_bytes(), cover);
        steps.resumable(&mut **sweep, self, |descended, sweep, alarm| {
            let (sweep, first, all) = (&*sweep, descended.next, Mutex::new(&mut *descended));
            let run = |number: usize| {
                if number.is_multiple_of(tasks.div_ceil(LOGGED_TASKS)) {
                    judge.question.watch.level(format_args!("{phase}: {number} of {tasks} tasks"));
                }
                let is_reached = |list: Wide| sweep.has_reached(reached, list);
                let mut decider = Decider::new(bounds, &is_reached)?;
                let trapped = task(number, sweep, &mut decider)?;
                let (findings, mut all) = (decider.finish(), all.lock().unwrap());
                all.findings.add(findings);
                all.trapped.extend(trapped);
                Ok(())
            };
            let pause = || alarm.rings() || all.lock().unwrap().findings.tally.bytes() > room;
            descended.next = judge
                .question
                .watch
                .time(phase, || search_some(*judge, first..tasks, &pause, &run))?;
            keep_within(judge, &mut descended.findings.tally, room)?;
            waves.resize(descended.findings.tally.bytes())?;
            Ok((descended.next == tasks)
                .then(|| Descended { next: 0, ..std::mem::take(descended) }))
        })
    }
}

/// Drops the shallowest waves that have no room. No second flood would find their starts again, so where
/// all must be settled, they are settled first.
fn keep_within(judge: &Judge, tally: &mut Tally, room: u64) -> Result<()> {
    while judge.effort == Effort::Thorough
        && tally.bytes() > room
        && !settle::some(judge, tally, Alarm::NEVER)?
    {}
    let mut bytes = tally.bytes();
    tally.close_waves(&judge.plan, |wave| {
        let is_too_much = bytes > room;
        bytes -= wave.bytes();
        is_too_much
    });
    Ok(())
}

/// Some parts of the sweep that hold the lists of one set. Only longer starts rely on those that are not in question.
fn missed_tasks(judge: &Judge, sweep: &dyn Sweep) -> Vec<(Set, Vec<usize>)> {
    let parts = match judge.asks_above_core() {
        true => Vec::from_iter(0..sweep.parts()),
        false => judge.question.lengths.iter().flat_map(|&k| parts_of(k, sweep)).collect(),
    };
    let mut by_set = BTreeMap::<Set, Vec<usize>>::new();
    parts.into_iter().for_each(|part| by_set.entry(sweep.set_of(part)).or_default().push(part));
    let of_set = |(set, parts): (&Set, &Vec<usize>)| {
        let tasks =
            (factorial(set.size() as u32) as usize / 2).div_ceil(PAIRS_A_TASK).min(MOST_TASKS);
        Vec::from_iter(
            parts.chunks(parts.len().div_ceil(tasks)).map(|parts| (*set, parts.to_vec())),
        )
    };
    by_set.iter().flat_map(of_set).collect()
}

/// The starts of the core have been counted one by one. Where all its missed lists were decided, they are also all
/// less the frozen and the trapped ones, and the two counts must agree.
fn count(judge: &Judge, descent: &Descent, descended: Descended, limit: Moves) -> Result<Tally> {
    let (class, Descended { findings, trapped, .. }) = (judge.plan.graph.class, descended);
    let Findings { mut tally, solvable, missed } = findings;
    let subtracted = |k: Length| -> Result<u64> {
        let sets = Set::all_of(class, k).into_iter().filter(|set| set.has(class.n));
        let frozen: u64 = par_map(sets, |set| descent.frozen_lists(set)).into_iter().sum();
        Ok(class.starts(k.0) as u64 - frozen - trapped.starts(k)?)
    };
    for (k, _) in judge.limits() {
        if !judge.plan.stores(k) {
            tally.close(k, Bound { moves: limit, cap: Length::ANY });
            tally.starts[k] = subtracted(k)?;
            continue;
        }
        check_total(class, k, &tally, missed[k])?;
        tally.starts[k] += solvable[k];
        if judge.asks_above_core() && tally.starts[k] != subtracted(k)? {
            return Err(Error::Contradiction(format!(
                "the solvable and the unsolvable starts of length {k} in class {class} do not add up to all"
            )));
        }
    }
    Ok(tally)
}

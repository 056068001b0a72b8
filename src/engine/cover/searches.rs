//! Decides the unreached starts by a search from each, which lets the flood leave out what it likes.
//!
//! Such a start may well be solvable: by longer lists than the sweep held, or at a level that it did
//! not wait for. So each is searched in the graph of the question, whatever the sweep's cap.

use super::budget::START_BYTES;
use super::flood::{State, Steering};
use super::guess::is_deep;
use super::judge::Judge;
use super::pivots::Pivots;
use super::state::Cover;
use super::tally::{Bound, Tally, Wave};
use super::unreached::{self, Unreached, Visit, check_total, fewer_than_recorded, parts_of};
use crate::Result;
use crate::engine::sweep::{Crossing, Reached};
use crate::puzzle::{Length, Moves, Wide};
use crate::search::{Fitted, Near, search_some};
use crate::tuning::cost::{DEEP_SEARCH, PAIRS_A_SEARCH};
use crate::tuning::flood::STALLED;
use crate::tuning::settling::{LEAST_SPARE, NEARBY_LISTS};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// For a sweep that stores every start in question, with the steering of its flood.
pub struct BySearches(pub Steering);

impl BySearches {
    pub const UNDER_A_CAP: Self = Self(|judge, state| {
        taper(judge, state);
        go_far_if_it_pays(judge, state);
        is_spent(judge, state).then(|| state.flood.stop())
    });
}

impl Unreached for BySearches {
    fn steering(&self) -> Steering {
        self.0
    }

    fn decide(
        &self,
        cover: &mut Cover,
        _: &mut Pivots,
        reached: Reached,
        mut tally: Tally,
    ) -> Result<Tally> {
        let (question, known) = (cover.judge.question, cover.known);
        for &k in question.lengths {
            decide_length(cover, &reached, k, &mut tally)?;
            cover.waves.resize(tally.bytes())?;
        }
        match cover.short_lengths(&tally)?.into_iter().find(|&k| known(k).is_some()) {
            Some(k) => Err(fewer_than_recorded(question.graph.class, k)),
            None => Ok(tally),
        }
    }

    fn each_unsolvable(
        &self,
        cover: &mut Cover,
        _: Pivots,
        reached: Reached,
        tally: Tally,
        visit: Visit,
    ) -> Result<()> {
        unreached::each(cover, &reached, &tally, &mut |start| match cover.judge.examine(start)? {
            true => Ok(ControlFlow::Continue(())),
            false => visit(start),
        })
    }
}

/// For each length, the bound past which the flood is likely to be of no use to it.
fn useful_limits(judge: &Judge) -> impl Iterator<Item = (Length, Moves)> {
    judge.limits().map(|(k, limit)| match is_deep(judge.question.graph.class, k) {
        true => (k, Moves::ANY),
        false => (k, judge.question.likely_limit(k, limit)),
    })
}

/// Leaves out of the next level the lists that are too long to lead to a start in time.
fn taper(judge: &Judge, State { flood, .. }: &mut State) {
    let longest = |(k, limit): (Length, Moves)| {
        Length(k.0.saturating_add((limit.0 / 2).saturating_sub(flood.level().0)))
    };
    flood.keep_to(useful_limits(judge).map(longest).max().unwrap_or(Length::ANY));
}

/// The pairs of starts of one length that are reached, and those that are not.
fn census(judge: &Judge, tally: &Tally, k: Length) -> [u64; 2] {
    let (all, reached) = (judge.question.graph.class.starts(k.0) as u64 / 2, tally.starts[k] / 2);
    [reached, all.saturating_sub(reached)]
}

/// Whether searches from so many pairs of each length cost more than two levels.
fn outweigh_two_levels(judge: &Judge, searches: impl Iterator<Item = (Length, u64)>) -> bool {
    let weight = |k: Length| if is_deep(judge.question.graph.class, k) { DEEP_SEARCH } else { 1 };
    let searches: u64 = searches.map(|(k, pairs)| pairs * weight(k)).sum();
    searches > judge.plan.cost_in_pairs() / PAIRS_A_SEARCH
}

/// Takes long shortcuts once the others leave many starts behind whose limit has the moves for them.
fn go_far_if_it_pays(judge: &Judge, State { flood, tally, gains, .. }: &mut State) {
    let (_, moves) = judge.plan.shortcuts(Crossing::LongShortcuts);
    let left_behind = |(k, limit): (Length, Moves)| {
        let [reached, left] = census(judge, tally, k);
        let has_time = flood.next_level_of(k).after(moves).bound() <= limit;
        (has_time && gains[k] < left / STALLED && left < reached).then_some((k, left))
    };
    if judge.plan.shortcut_cap.is_some()
        && !flood.goes_far(&judge.plan)
        && outweigh_two_levels(judge, judge.limits().filter_map(left_behind))
    {
        flood.go_far();
        // The last levels say nothing of what the next will gain.
        gains.iter_mut().for_each(|(_, pairs)| *pairs = u64::MAX);
    }
}

/// Whether the next levels would cost more than the searches that they spare. They spare none where
/// they come too late for the limit. Any moment is right to stop, since all that is not reached is searched.
fn is_spent(judge: &Judge, State { flood, tally, gains, .. }: &State) -> bool {
    let spared = |(k, limit): (Length, Moves)| match census(judge, tally, k) {
        _ if flood.next_level_of(k).bound() > limit => (k, 0),
        [reached, left] if left < reached => (k, left.min(gains[k])),
        [_, left] => (k, left),
    };
    !outweigh_two_levels(judge, useful_limits(judge).map(spared))
}

/// What the searches from the unreached starts of one length have shown so far.
#[derive(Default, Serialize, Deserialize)]
struct Decided {
    pairs: u64,
    solvable: u64,
    /// The solvable ones with no solution under the cap for L yet, as far as there is room for them.
    uncapped: Vec<Wide>,
    /// The others have a solution under this cap. A run that goes on from a checkpoint may want a lower one.
    cap: Length,
}

impl Decided {
    /// Keeps at most `quota` starts. All have a solution under `graph_cap`.
    fn add(&mut self, other: Decided, quota: u64, graph_cap: Length) {
        self.pairs += other.pairs;
        self.solvable += other.solvable;
        self.uncapped.extend(other.uncapped);
        self.cap = self.cap.max(other.cap);
        if self.cap == graph_cap || self.uncapped.len() as u64 > quota {
            (self.uncapped, self.cap) = (Vec::new(), graph_cap);
        }
    }
}

/// Adds to `tally` the starts of length `k` that the flood behind it has left.
fn decide_length(cover: &mut Cover, reached: &Reached, k: Length, tally: &mut Tally) -> Result<()> {
    let (quota, Cover { judge, sweep, steps, .. }) = (cover.quota(), cover);
    let (question, of_reached) = (judge.question, tally.reached);
    let _room = question.control.lease(quota * START_BYTES)?;
    let (parts, for_l) = (parts_of(k, &**sweep), judge.searcher_for_l(k)?);
    let begun = (0, Decided::default());
    let decided = steps.resumable(&mut **sweep, begun, |(next, decided), sweep, alarm| {
        let (all, sweep) = (Mutex::new(&mut *decided), &*sweep);
        let scan = |index: usize| {
            let mut part = Decided::default();
            let is_reached = |list| sweep.has_reached(reached, list);
            let mut decide = |start| {
                decide_start(judge, start, (of_reached, &is_reached), for_l.as_ref(), &mut part)
            };
            sweep.find_unreached(reached, parts[index], &mut decide)?;
            all.lock().unwrap().add(part, quota, question.graph.cap);
            Ok(())
        };
        let pause = || judge.limit(k).is_none() || alarm.rings();
        let search = || search_some(*judge, *next..parts.len(), &pause, &scan);
        *next = question.watch.time("searches", search)?;
        Ok((*next == parts.len() || judge.limit(k).is_none()).then(|| std::mem::take(decided)))
    })?;

    let Some(moves) = judge.limit(k) else { return Ok(()) };
    let Decided { pairs, solvable, uncapped, cap } = decided;
    let left = uncapped.len();
    question
        .watch
        .level(format_args!("{pairs} unreached starts of length {k} searched, {left} left for L"));
    check_total(question.graph.class, k, tally, pairs)?;
    tally.starts[k] += 2 * solvable;
    let bound = Bound { moves, cap: question.graph.cap };
    tally.close(k, Bound { moves: if solvable > 0 { moves } else { Moves(0) }, cap });
    tally.keep(Wave { length: k, bound, starts: uncapped });
    Ok(())
}

/// Returns whether the length of `start` is no longer in question.
fn decide_start(
    judge: &Judge,
    start: Wide,
    (of_reached, is_reached): (Bound, &dyn Fn(Wide) -> bool),
    for_l: Option<&Fitted>,
    decided: &mut Decided,
) -> Result<bool> {
    let Some(limit) = judge.limit(start.length()) else { return Ok(true) };
    // A start is bounded by any reached list near it, as far as the limit leaves moves to spare.
    let searcher = for_l.unwrap_or(&judge.searcher);
    let (bound, allowance) = (of_reached.moves, NEARBY_LISTS);
    let is_near = bound.via(LEAST_SPARE) <= limit
        && of_reached.cap <= searcher.graph().cap
        && searcher
            .is_near(start, Near { is_known: is_reached, bound, enough: limit, allowance })?;
    (decided.pairs, decided.cap) = (decided.pairs + 1, searcher.graph().cap);
    if is_near || (for_l.is_some() && searcher.soon_finds(start, limit, u64::MAX)?) {
        decided.solvable += 1;
    } else if judge.examine(start)? {
        decided.solvable += 1;
        decided.uncapped.extend(for_l.map(|_| start));
    }
    Ok(false)
}

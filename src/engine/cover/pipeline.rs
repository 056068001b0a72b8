//! The one way in which a question about a class is answered, and the questions that take it.
//!
//! Write f(x) for the moves that x needs. For any pivot p, f(x) ≤ f(p) + 2·d(p,x). A flood lets each
//! pivot in at level f(p)/2 or later, so a list that it reaches at level h is solvable, with f ≤ 2h.
//! That leaves two kinds of start: those that it does not reach, and those with 2h above their limit.

use super::budget::Budget;
use super::components::ByComponents;
use super::descent::unreached_of_core;
use super::flood::{self, Aim};
use super::goal::{FirstFailure, Fixed, Goal};
use super::judge::Judge;
use super::question::{Effort, Known, Question};
use super::searches::BySearches;
use super::state::Cover;
use super::steps::Steps;
use super::tally::{Backlog, Proved, Tally};
use super::unreached::{self, Unreached};
use super::{pivots, settle};
use crate::Result;
use crate::engine::sweep::Plan;
use crate::puzzle::{Length, Moves, Starts, Wide};
use crate::results::{Method, Storage, Witness};
use crate::search::search_every;
use std::ops::ControlFlow;

/// Counts and bounds every solvable start in question, in the five steps of docs/algorithm.md.
pub(super) fn sweep(cover: &mut Cover, unreached: &dyn Unreached, effort: Effort) -> Result<Tally> {
    let mut pivots = pivots::choose(cover)?;
    let flooded = flood::run(cover, &pivots, Aim::of(cover), unreached.steering())?;
    let (reached, tally) = flood::count(cover, flooded)?;
    let tally = unreached::decide(cover, unreached, &mut pivots, reached, tally)?;
    settle::open_starts(cover, &pivots, tally, effort)
}

/// How the starts that a flood has not reached are decided.
pub(super) fn unreached_by(question: &Question) -> &'static dyn Unreached {
    match question.approach.cap() {
        None if question.approach.method() == Method::Descent => unreached_of_core(question),
        None => &ByComponents,
        Some(cap) => {
            assert!(question.lengths.iter().all(|&k| k < cap), "every start must be stored");
            &BySearches::UNDER_A_CAP
        }
    }
}

/// The method without a sweep. Returns what it proves of each length that is still in question.
fn search_from_each(judge: &Judge, mut steps: Steps) -> Result<Vec<Proved>> {
    let mut proved = Vec::new();
    for &length in judge.question.lengths {
        let starts = Starts::new(judge.question.graph.class, length.0);
        let limit = || judge.limit(length);
        let solvable = steps.resumable(&mut (), (0, 0), |(next, solvable), (), alarm| {
            let count = |pairs: Vec<()>| {
                *solvable += 2 * pairs.len() as u64;
                Ok(limit().is_none() || alarm.rings())
            };
            let examine = |start| Ok(judge.examine(start)?.then_some(()));
            search_every(judge, &starts, next, examine, count)?;
            Ok((*next == starts.runs() || limit().is_none()).then_some(*solvable))
        })?;
        proved.extend(limit().map(|moves| Proved { length, solvable, moves }));
    }
    Ok(proved)
}

pub struct Answer {
    /// For each length that is still in question, in increasing order.
    pub proved: Vec<Proved>,
    /// The starts that exceeded their limit.
    pub witnesses: Vec<Witness>,
    /// Present after a sweep, if the graph in question has no cap.
    pub backlog: Option<Backlog>,
}

impl Answer {
    fn of(judge: &Judge, backlog: Backlog) -> Self {
        let proved = judge.limits().map(|(k, _)| backlog.tally.proved(&judge.plan, k)).collect();
        let backlog = (!judge.question.graph.is_capped()).then_some(backlog);
        Self { proved, witnesses: judge.witnesses(), backlog }
    }
}

/// Answers by the question's own approach. `purpose` tells its checkpoints from those of others.
fn answer(
    question: &Question,
    purpose: &str,
    goal: &dyn Goal,
    known: Known,
    effort: Effort,
) -> Result<Answer> {
    let budget = Budget::for_question(question);
    let mut judge = Judge::new(question, question.plan(), goal, budget)?;
    judge.effort = effort;
    let judge = &judge;
    let steps = Steps::open(purpose, judge)?;
    if !question.approach.sweeps() {
        let proved = question.watch.time("searches", || search_from_each(judge, steps))?;
        return Ok(Answer { proved, witnesses: judge.witnesses(), backlog: None });
    }
    let cover = &mut Cover::new(judge, known, budget, steps)?;
    let mut tally = sweep(cover, unreached_by(question), effort)?;
    tally.close_waves(&judge.plan, |wave| !judge.is_worth_keeping(wave.length, wave.bound));
    let (approach, lengths) = (question.approach, question.lengths.to_vec());
    Ok(Answer::of(judge, Backlog { approach, lengths, tally }))
}

/// Answers by the last step alone, from the backlog of a sweep that stored the lists of `plan`.
fn answer_from(
    mut backlog: Backlog,
    plan: Plan,
    question: &Question,
    goal: &dyn Goal,
) -> Result<Answer> {
    let _lease = question.control.lease(backlog.bytes())?;
    let judge = &Judge::new(question, plan, goal, Budget::new(question.control.spare()))?;
    let steps = &mut Steps::open("settle the backlog", judge)?;
    backlog.tally = settle::waves(judge, steps, backlog.tally, Effort::Thorough)?;
    Ok(Answer::of(judge, backlog))
}

/// The solvable starts of each length.
pub fn count(question: &Question) -> Result<Vec<u64>> {
    let (question, goal) = (Question { serves_l: false, ..*question }, Fixed(|_| Moves::ANY));
    let answer = answer(&question, "count", &goal, &|_| None, Effort::Thorough)?;
    Ok(answer.proved.iter().map(|proved| proved.solvable).collect())
}

/// The solvable starts of each length, a bound on their moves, and those that exceed the goal's limit.
pub fn maximise(
    question: &Question,
    goal: &dyn Goal,
    known: Known,
    effort: Effort,
) -> Result<Answer> {
    answer(question, &format!("maximise, {effort:?}"), goal, known, effort)
}

/// As a thorough [`maximise`], as far as the waves of a backlog go. It takes no sweep.
pub fn tighten(question: &Question, goal: &dyn Goal, backlog: Backlog) -> Result<Answer> {
    let plan = backlog.plan(question.graph.class);
    answer_from(backlog, plan, question, goal)
}

/// Solvable starts with no solution within their `limit` under the graph's cap: at least one of each
/// length that has any.
pub fn test_cap(
    question: &Question,
    limit: impl Fn(Length) -> Moves + Sync,
    known: Known,
) -> Result<Vec<Witness>> {
    let goal = FirstFailure::new(limit);
    Ok(answer(question, "test the cap", &goal, known, Effort::Thorough)?.witnesses)
}

/// As [`test_cap`] with no sweep, for lengths that the backlog [can test](Backlog::can_test).
pub fn test_cap_by(
    question: &Question,
    limit: impl Fn(Length) -> Moves + Sync,
    backlog: Backlog,
) -> Result<Vec<Witness>> {
    // No such length is that of the gates, so what the sweep stored does not matter.
    let plan = Plan::new(question.graph, Storage::Full);
    Ok(answer_from(backlog, plan, question, &FirstFailure::new(limit))?.witnesses)
}

/// Shows `visit` one of each mirror pair of unsolvable starts. The approach must sweep all starts of the class.
pub fn each_unsolvable(
    question: &Question,
    known: Known,
    mut visit: impl FnMut(Wide) -> Result<ControlFlow<()>>,
) -> Result<()> {
    assert!(question.approach.sweeps() && !question.graph.class.pins_n());
    let (budget, goal) = (Budget::for_question(question), Fixed(|_| Moves::ANY));
    let judge = &Judge::new(question, question.plan(), &goal, budget)?;
    let cover = &mut Cover::new(judge, known, budget, Steps::open("list the unsolvable", judge)?)?;
    let (unreached, pivots) = (unreached_by(question), pivots::choose(cover)?);
    let flooded = flood::run(cover, &pivots, Aim::Reach, unreached.steering())?;
    let (reached, tally) = flood::count(cover, flooded)?;
    unreached.each_unsolvable(cover, pivots, reached, tally, &mut visit)
}

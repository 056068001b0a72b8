//! The questions against exact searches from every start.

mod caps;
mod descents;

use super::budget::Budget;
use super::goal::FirstFailure;
use super::judge::Judge;
use super::state::Cover;
use super::steps::Steps;
use super::tally::Wave;
use super::unreached::Unreached;
use super::*;
use crate::Error;
use crate::engine::sweep::Plan;
use crate::puzzle::{Class, Graph, Length, List, Moves, Wide, reference};
use crate::results::directory::Directory;
use crate::results::{Storage, Witness};
use crate::search::{Outcome, solve};
use crate::system::{Control, Progress, Silent, Stopwatch};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

const STEPPING: Approach = Approach::Matrix(Storage::Stepping, Length::ANY);
const SWEEPS: [Approach; 3] =
    [STEPPING, Approach::Matrix(Storage::Full, Length::ANY), Approach::Scalar(Length::ANY)];

static CONTROL: LazyLock<Control> = LazyLock::new(|| Control::with_memory(1 << 32));

/// The moves of one of each mirror pair of solvable starts of rows 7 to 9. It has a pool of its own,
/// since a thread of the shared pool that waited for it could be the one that it needs.
static EXACT: LazyLock<BTreeMap<Class, BTreeMap<List, u32>>> = LazyLock::new(|| {
    let starts = (7..=9).flat_map(|n| (2..n as usize).flat_map(move |k| reference::starts(n, k)));
    let starts: Vec<List> = starts.map(List).filter(|list| *list < list.reversed()).collect();
    let needs = |list: List| match solve(&list, None, &CONTROL).unwrap() {
        Outcome::Solved(solution) => Some((list, solution.moves().len() as u32)),
        _ => None,
    };
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    let solved: Vec<_> = pool.install(|| starts.into_par_iter().filter_map(needs).collect());
    let mut by_class = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (list, moves) in solved {
        by_class
            .entry(Class { n: list.largest(), sum: list.sum() })
            .or_default()
            .insert(list, moves);
    }
    by_class
});

fn exact(class: Class, lengths: &[Length]) -> impl Iterator<Item = (&'static List, u32)> {
    let of_class = EXACT.get(&class).into_iter().flatten().map(|(list, &moves)| (list, moves));
    of_class.filter(move |(list, _)| lengths.contains(&Length(list.length())))
}

fn solvable(class: Class, k: Length) -> u64 {
    2 * exact(class, &[k]).count() as u64
}

fn classes() -> impl Iterator<Item = Class> {
    (7..=9).flat_map(Class::of_row).filter(|class| class.needs_search())
}

fn all_lengths(class: Class) -> Vec<Length> {
    class.start_lengths().map(Length).collect()
}

/// The classes with unstored starts, and the length of those.
fn stepping_classes() -> impl Iterator<Item = (Class, Length)> {
    let unstored = |class| Plan::new(Graph::uncapped(class), Storage::Stepping).unstored_starts();
    let all = classes().flat_map(move |class| unstored(class).map(move |k| (class, k)));
    all.filter(|(class, k)| class.starts(k.0) > 0)
}

fn question<'a>(
    graph: Graph,
    lengths: &'a [Length],
    approach: Approach,
    watch: &'a Stopwatch,
) -> Question<'a> {
    Question {
        graph,
        lengths,
        approach,
        serves_l: false,
        variant: 0,
        control: &CONTROL,
        watch,
        checkpoint: None,
    }
}

fn silent() -> Stopwatch<'static> {
    Stopwatch::new(&Silent, String::new())
}

/// With a fixed floor, the starts that a search reports must be exactly those that exceed it. So
/// every start that a pivot bound or a shared bound closed really is within the floor.
fn reports_all_above(question: &Question, floor: u32) -> usize {
    let answer = maximise(question, &Fixed(|_| Moves(floor)), &|_| None, Effort::Thorough).unwrap();
    assert_all_above(question, floor, &answer.witnesses)
}

fn assert_all_above(question: &Question, floor: u32, witnesses: &[Witness]) -> usize {
    let reported: BTreeSet<_> =
        witnesses.iter().map(|witness| (&witness.list, witness.value)).collect();
    let exceeding =
        exact(question.graph.class, question.lengths).filter(|&(_, moves)| moves > floor);
    assert!(
        reported == exceeding.collect(),
        "{:?} by {}, floor {floor}",
        question.graph,
        question.approach
    );
    reported.len()
}

#[test]
fn closed_starts_are_within_their_floor() {
    for (approach, floor) in SWEEPS.into_iter().zip([34, 30, 40]) {
        let reported = classes().map(|class| {
            reports_all_above(
                &question(Graph::uncapped(class), &all_lengths(class), approach, &silent()),
                floor,
            )
        });
        assert!(reported.sum::<usize>() > 100);
    }
}

/// Cancels at the first level that repeats the one before, which was therefore paused.
struct CancelAfterPause<'a>(&'a Control, Mutex<String>);

impl Progress for CancelAfterPause<'_> {
    fn level(&self, line: std::fmt::Arguments) {
        let level = line.to_string().split(" by ").next().unwrap().to_string();
        if std::mem::replace(&mut *self.1.lock().unwrap(), level.clone()) == level {
            self.0.cancel();
        }
    }
}

/// Only the second flood pauses its levels, and here it goes on from a checkpoint after each pause.
#[test]
fn open_starts_that_do_not_fit_are_settled_inside_a_second_flood() {
    const FLOOR: u32 = 20;
    let dir = tempfile::tempdir().unwrap();
    let store = Directory::at(dir.path(), &Control::default()).unwrap();
    let [capped, flat] =
        [Storage::Stepping, Storage::Flat].map(|it| Approach::Matrix(it, Length(6)));
    for (n, sum, approach) in
        [(8, 26, STEPPING), (8, 28, STEPPING), (8, 28, SWEEPS[1]), (9, 33, capped), (9, 33, flat)]
    {
        let class = Class { n, sum };
        let (graph, mut lengths) = (Graph::uncapped(class), all_lengths(class));
        lengths.retain(|&k| approach.cap().is_none_or(|cap| k < cap));
        let checkpoint =
            Some(&store.checkpoints(class, &approach.to_string(), Duration::ZERO, &Silent));
        let attempt = || {
            let control: &'static Control = Box::leak(Box::new(Control::with_memory(1 << 30)));
            let progress = CancelAfterPause(control, Mutex::default());
            let watch = Stopwatch::new(&progress, String::new());
            let question =
                Question { control, checkpoint, ..question(graph, &lengths, approach, &watch) };
            let goal = Fixed(|_| Moves(FLOOR));
            let judge =
                &Judge::new(&question, question.plan(), &goal, Budget::new(1 << 28)).unwrap();
            let swept = || {
                // No room for a queue, and for hardly an open start.
                let cover =
                    &mut Cover::new(judge, &|_| None, Budget::new(0), Steps::open("", judge)?)?;
                cover.budget = Budget::new(4 << 10);
                pipeline::sweep(cover, pipeline::unreached_by(&question), Effort::Thorough)
            };
            match swept() {
                Err(Error::Cancelled) => None,
                tally => tally
                    .map(|_| assert_all_above(&question, FLOOR, &judge.witnesses()))
                    .map(Some)
                    .unwrap(),
            }
        };
        let interrupts = std::iter::repeat_with(attempt).position(|done| done.is_some());
        assert!(interrupts > Some(0) || approach.cap().is_some(), "{class} by {approach}");
    }
}

/// Only the unstored length is asked for, and the floors pass through the depths of its hardest starts.
#[test]
fn unstored_starts_above_the_floor_are_found_however_deep_in_a_pocket() {
    let mut reported = 0;
    for (class, k) in stepping_classes() {
        let hardest = exact(class, &[k]).map(|(_, moves)| moves).max().unwrap_or(0);
        for floor in (hardest.saturating_sub(16)..=hardest).step_by(2) {
            reported += reports_all_above(
                &question(Graph::uncapped(class), &[k], STEPPING, &silent()),
                floor,
            );
        }
    }
    assert!(reported > 100);
}

/// No start is settled here, so each bound is the flood's own.
#[test]
fn the_bound_of_an_unstored_length_covers_its_hardest_start() {
    for (class, k) in stepping_classes() {
        let (lengths, watch) = ([k], silent());
        let question = question(Graph::uncapped(class), &lengths, STEPPING, &watch);
        let proved = maximise(&question, &Fixed(|_| Moves::ANY), &|_| None, Effort::Sampled)
            .unwrap()
            .proved[0];
        assert!(exact(class, &[k]).all(|(_, moves)| Moves(moves) <= proved.moves), "{class}");
    }
}

/// Sampling leaves gates open, and the starts behind them with them.
#[test]
fn a_bound_that_sampling_leaves_open_is_still_a_bound() {
    let mut left_open = 0;
    for (class, k) in stepping_classes() {
        let (lengths, watch) = ([k], silent());
        let question = question(Graph::uncapped(class), &lengths, STEPPING, &watch);
        let answer =
            maximise(&question, &Fixed(|_| Moves(20)), &|_| None, Effort::Sampled).unwrap();
        let is_reported =
            |list: &List| answer.witnesses.iter().any(|witness| witness.list == *list);
        let unreported = exact(class, &lengths).filter(|(list, _)| !is_reported(list));
        let hardest = unreported.map(|(_, moves)| moves).max().unwrap_or(0);
        assert!(Moves(hardest) <= answer.proved[0].moves, "{class}");
        left_open += usize::from(hardest > 20);
    }
    assert!(left_open > 0);
}

#[test]
fn every_start_is_counted_once() {
    let sweeps = classes().flat_map(|class| SWEEPS.map(|approach| (class, approach)));
    for (class, approach) in sweeps.chain(descents::descents()) {
        let lengths = all_lengths(class);
        let counts =
            count(&question(Graph::uncapped(class), &lengths, approach, &silent())).unwrap();
        assert!(
            counts.into_iter().eq(lengths.iter().map(|&k| solvable(class, k))),
            "{class} by {approach}"
        );
    }
}

/// The last checkpoint of a failed cap holds its witness, and steps that are then never reached.
#[test]
fn a_question_that_was_answered_but_not_saved_is_answered_alike() {
    let (class, lengths, watch) = (Class { n: 8, sum: 28 }, [Length(6)], silent());
    let dir = tempfile::tempdir().unwrap();
    let store = Directory::at(dir.path(), &Control::default()).unwrap();
    for approach in [STEPPING, Approach::Scalar(Length::ANY), Approach::Single] {
        let checkpoint =
            Some(&store.checkpoints(class, &approach.to_string(), Duration::ZERO, &Silent));
        let question = Question {
            checkpoint,
            ..question(Graph { class, cap: lengths[0] }, &lengths, approach, &watch)
        };
        for _ in 0..2 {
            let failures =
                test_cap(&question, |_| Moves::ANY, &|k| Some(solvable(class, k))).unwrap();
            assert_eq!(failures[0].value, 7, "{approach}");
        }
    }
}

#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Progress for Notes {
    fn note(&self, text: &str) {
        self.0.lock().unwrap().push(text.to_string());
    }
}

/// The second count finds the checkpoint from before the last few tasks of the first.
#[test]
fn a_search_from_each_start_goes_on_from_its_checkpoint() {
    let (class, watch, notes) = (Class { n: 8, sum: 26 }, silent(), Notes::default());
    let (dir, lengths) = (tempfile::tempdir().unwrap(), all_lengths(class));
    let store = Directory::at(dir.path(), &Control::default()).unwrap();
    let checkpoint = Some(&store.checkpoints(class, "C", Duration::ZERO, &notes));
    let question = Question {
        checkpoint,
        ..question(Graph::uncapped(class), &lengths, Approach::Single, &watch)
    };
    for resumes in 0..2 {
        assert!(
            count(&question).unwrap().into_iter().eq(lengths.iter().map(|&k| solvable(class, k)))
        );
        assert_eq!(notes.0.lock().unwrap().len(), resumes);
    }
}

/// An attempt that is thrown away must not leave a floor without a witness.
#[test]
fn a_search_does_not_raise_the_shared_floors() {
    let (class, lengths, saved) = (Class { n: 8, sum: 28 }, [Length(6)], Floors::new(|_| 0));
    let (goal, watch) = (CellMaxima::above(&saved), silent());
    let question = question(Graph::uncapped(class), &lengths, STEPPING, &watch);
    maximise(&question, &goal, &|_| None, Effort::Thorough).unwrap();
    let hardest = exact(class, &lengths).map(|(_, moves)| Moves(moves)).max();
    assert_eq!((goal.limit(lengths[0]), saved.get(lengths[0])), (hardest, 0));
}

/// A survey that only samples leaves most open starts to the backlog.
#[test]
fn a_backlog_holds_every_start_above_the_floor_that_the_survey_did_not_report() {
    const FLOOR: u32 = 30;
    let mut from_backlogs = 0;
    for (class, approach) in
        classes().filter(|class| class.sum < 34).zip(SWEEPS.into_iter().cycle())
    {
        let (lengths, watch, goal) = (all_lengths(class), silent(), Fixed(|_| Moves(FLOOR)));
        let question = question(Graph::uncapped(class), &lengths, approach, &watch);
        let survey = maximise(&question, &goal, &|_| None, Effort::Sampled).unwrap();
        let mut answer = tighten(&question, &goal, survey.backlog.unwrap()).unwrap();
        from_backlogs += answer.witnesses.len();
        answer.witnesses.extend(survey.witnesses);
        assert_all_above(&question, FLOOR, &answer.witnesses);
        assert!(answer.proved.iter().all(|proved| proved.moves <= Moves(FLOOR)), "{class}");
    }
    assert!(from_backlogs > 100);
}

//! The bounds of a descent.

use super::*;
use crate::engine::cover::tally::{Bound, Tally};
use crate::tuning::cost::PAIRS_A_SEARCH;

/// Each class with each core that it can have.
pub(super) fn descents() -> impl Iterator<Item = (Class, Approach)> {
    classes().filter(|class| !class.pins_n()).flat_map(|class| {
        let gates = (*class.lengths().start()).max(2)..(class.n - 2).min(*class.lengths().end());
        gates
            .filter(move |gate| gate + 4 >= class.n)
            .map(move |gate| (class, Approach::Descent(Length(gate))))
    })
}

/// The floors lie just below the hardest start, which is then far, or behind a late or a missed list of the core.
#[test]
fn a_descent_finds_every_start_above_the_floor() {
    let mut reported = 0;
    for (class, approach) in descents().filter(|(class, _)| class.unused() <= class.n + 5) {
        let lengths = all_lengths(class);
        let hardest = exact(class, &lengths).map(|(_, moves)| moves).max().unwrap_or(0);
        for floor in [2, 12].map(|less| hardest.saturating_sub(less)) {
            reported += reports_all_above(
                &question(Graph::uncapped(class), &lengths, approach, &silent()),
                floor,
            );
        }
    }
    assert!(reported > 100);
}

/// Its floors are 0, and it bets on more. The backlog then brings each bound down to the bet or to the hardest start.
#[test]
fn the_bounds_of_a_survey_by_descent_hold_whether_it_wins_its_bet_or_not() {
    let mut lost = 0;
    for (class, approach) in descents().filter(|(class, _)| class.n == 9 && class.unused() <= 14) {
        let (lengths, watch, floors) = (all_lengths(class), silent(), Floors::new(|_| 0));
        let (question, goal) = (
            question(Graph::uncapped(class), &lengths, approach, &watch),
            CellMaxima::above(&floors),
        );
        let survey = maximise(&question, &goal, &|_| None, Effort::Sampled).unwrap();
        let tightened = tighten(&question, &goal, survey.backlog.unwrap()).unwrap();
        for (first, second) in survey.proved.iter().zip(tightened.proved) {
            let hardest =
                Moves(exact(class, &[first.length]).map(|(_, moves)| moves).max().unwrap_or(0));
            assert!(
                hardest <= second.moves && second.moves <= first.moves,
                "{class} by {approach}"
            );
            lost += usize::from(second.moves > hardest);
        }
    }
    assert!(lost > 0);
}

/// Only the missed lists of the length in question are decided then, and no second count checks theirs.
/// In the class with more unused, the shortest starts are searched singly.
#[test]
fn a_core_serves_each_of_its_own_lengths_alone() {
    let mut reported = [0; 2];
    for (class, approach) in
        descents().filter(|(class, _)| [0, 7].contains(&(class.unused() - class.n)))
    {
        let (graph, watch) = (Graph::uncapped(class), silent());
        let plan = approach.plan(graph).unwrap();
        for k in all_lengths(class).into_iter().filter(|&k| plan.stores(k)) {
            let lengths = [k];
            let question = question(graph, &lengths, approach, &watch);
            assert_eq!(count(&question).unwrap(), [solvable(class, k)], "{class} by {approach}");
            let hardest = exact(class, &lengths).map(|(_, moves)| moves).max().unwrap_or(0);
            let is_searched_singly = k.0 + 4 < class.n && k < plan.stored().cap;
            reported[usize::from(is_searched_singly)] +=
                reports_all_above(&question, hardest.saturating_sub(10));
        }
    }
    assert!(reported.iter().all(|&starts| starts > 0), "{reported:?}");
}

/// Settling a backlog takes a search for each open start, and cannot bound those that it has dropped.
#[test]
fn a_core_is_flooded_again_for_short_starts_unless_its_backlog_has_all_that_are_open_and_few() {
    let (class, approach) = (Class { n: 16, sum: 110 }, Approach::Descent(Length(11)));
    let few = approach.plan(Graph::uncapped(class)).unwrap().stored_pairs() / PAIRS_A_SEARCH;
    let can_tighten = |length: Length, open: u64, of_the_rest: u32| {
        let (mut tally, bound) =
            (Tally::default(), |moves| Bound { moves: Moves(moves), cap: Length::ANY });
        tally.starts[length] = 2 * open + 2;
        tally.close(length, bound(of_the_rest));
        tally.keep(Wave { length, bound: bound(150), starts: vec![Wide::EMPTY; open as usize] });
        Backlog { approach, lengths: vec![length], tally }.can_tighten(class, length, Moves(100))
    };
    assert!(can_tighten(Length(11), few, 100));
    assert!(!can_tighten(Length(11), few + 1, 100) && !can_tighten(Length(11), few, 102));
    assert!(can_tighten(Length(12), few + 1, 102));
}

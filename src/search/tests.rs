use super::searcher::{Near, Searcher};
use super::{Game, Limit, Outcome, Reason, solve};
use crate::puzzle::{Class, Cuts, Graph, Length, List, Moves, Narrow, Solution, Wide, reference};
use crate::system::{Control, seeded};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

static CONTROL: LazyLock<Control> = LazyLock::new(Control::default);

fn moves(list: &List, cap: Option<u32>) -> Option<u32> {
    match solve(list, cap, &CONTROL).unwrap() {
        Outcome::Solved(solution) => {
            assert!(
                solution
                    .lists()
                    .iter()
                    .all(|step| step.values().len() as u32 <= cap.unwrap_or(u32::MAX))
            );
            Some(solution.moves().len() as u32)
        }
        Outcome::Unsolvable(_) => None,
        gave_up => panic!("{gave_up:?}"),
    }
}

pub fn lists(largest: u32, longest: usize) -> impl Strategy<Value = List> {
    proptest::sample::subsequence((1..=largest).collect::<Vec<_>>(), 1..=longest)
        .prop_shuffle()
        .prop_map(|values| List::new(values).unwrap())
}

fn assert_same_moves<const W: usize>(list: &List, n: u32, cap: u32) {
    let (graph, cuts) = (
        Graph { class: Class { n, sum: list.values().iter().sum() }, cap: Length(cap) },
        Cuts::<W>::from_list(list),
    );
    let mut fast = BTreeSet::new();
    graph.moves(cuts).for_each_position(|cut| {
        assert!(fast.insert(cuts.toggled(cut).to_list().values().to_vec()))
    });
    assert_eq!(
        fast,
        reference::neighbours(list.values(), n)
            .into_iter()
            .filter(|next| next.len() as u32 <= cap)
            .collect()
    );
    assert_eq!(graph.mirror(cuts).to_list(), list.reversed());
}

#[test]
fn every_list_through_7_needs_what_the_reference_says() {
    for start in (1..=7).flat_map(|n| (1..=n).flat_map(move |k| reference::starts(n, k as usize))) {
        let list = List::new(start.clone()).unwrap();
        assert_same_moves::<2>(&list, 7, 7);
        assert_eq!(moves(&list, None), reference::distance(&start, usize::MAX), "{list}");
        for cap in [start.len(), start.len() + 1] {
            assert_eq!(moves(&list, Some(cap as u32)), reference::distance(&start, cap), "{list}");
        }
    }
}

#[test]
fn a_cap_can_pin_the_largest_value_in_a_huge_component() {
    let list: List = "11 10 8 7 6 12 9 13 14 15".parse().unwrap();
    let pinned = Outcome::Unsolvable(Reason::SplitTooLong { stuck: 15 });
    assert_eq!(solve(&list, Some(13), &CONTROL).unwrap(), pinned);
    assert_eq!(moves(&list, Some(14)), Some(24));
}

#[test]
fn deep_and_wide_lists() {
    let known = [
        ("1 6 3", Some(14)),
        ("5 4 1 2 7", Some(26)),
        ("1 3 5 8 7 4", Some(74)),
        ("1 6 4", None),
        ("2 5 1 3", None),
        ("98 100 99", Some(8)),
        ("1000", Some(0)),
    ];
    for (list, expected) in known {
        assert_eq!(moves(&list.parse().unwrap(), None), expected, "{list}");
    }
    assert!(moves(&"900 17 1000 803 655 421 760".parse().unwrap(), None).is_some());
}

#[test]
fn an_exhausted_component_has_the_size_that_is_reported() {
    let mut exhausted = 0;
    for start in reference::starts(7, 4) {
        let Outcome::Unsolvable(Reason::Exhausted(size)) =
            solve(&List::new(start.clone()).unwrap(), None, &CONTROL).unwrap()
        else {
            continue;
        };
        let (mut seen, mut waiting) = (BTreeSet::from([start.clone()]), vec![start]);
        while let Some(list) = waiting.pop() {
            waiting.extend(
                reference::neighbours(&list, 7)
                    .into_iter()
                    .filter(|next| seen.insert(next.clone())),
            );
        }
        assert_eq!(size, seen.len() as u64);
        exhausted += 1;
    }
    assert!(exhausted > 0);
}

#[test]
fn limits_give_bounds_and_no_answer() {
    let list: List = "13 12 11 10 9 8 7 6".parse().unwrap();
    let fewest = moves(&list, None).unwrap();
    for (control, expected) in [
        (CONTROL.with_timeout(std::time::Duration::ZERO), Limit::Time),
        (Control::with_memory(0), Limit::Memory),
    ] {
        let Outcome::GaveUp { limit, at_least, at_most } = solve(&list, None, &control).unwrap()
        else {
            panic!("no limit was reached")
        };
        assert!(limit == expected && at_least <= fewest && fewest <= at_most.unwrap_or(u32::MAX));
    }
}

#[test]
fn each_broken_rule_is_named() {
    let broken: [(&[&[u32]], usize, &str); 6] = [
        (&[&[7, 5, 3], &[7, 1, 4, 3], &[8, 4, 3]], 2, "exceed"),
        (&[&[7, 5, 3], &[7, 2, 3, 3]], 1, "distinct"),
        (&[&[7, 5, 3], &[7, 5, 0, 3]], 1, "positive"),
        (&[&[7, 5, 3], &[3, 5, 7]], 1, "one split or one merge"),
        (&[&[7, 5, 3], &[7, 5, u32::MAX, 4]], 1, "sum changes"),
        (&[&[7, 5, 3], &[7, 1, 4, 3]], 1, "not at the goal 3 5 7"),
    ];
    for (steps, step, rule) in broken {
        let flaw = Solution::check(&steps.iter().map(|list| list.to_vec()).collect::<Vec<_>>())
            .unwrap_err();
        assert!(flaw.step == step && flaw.rule.contains(rule), "{flaw}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_fast_moves_are_the_plain_moves(small in lists(16, 10), middle in lists(31, 8), large in lists(64, 3), wide in lists(1000, 12), room in 0..2u32) {
        let cap = |list: &List| list.values().len() as u32 + room;
        assert_same_moves::<2>(&small, 16, cap(&small));
        assert_same_moves::<4>(&middle, 31, cap(&middle));
        assert_same_moves::<4>(&large, 64, cap(&large));
        assert_same_moves::<256>(&wide, 1000, cap(&wide));
    }

    #[test]
    fn random_lists_need_what_the_reference_says(deep in lists(9, 7), wide in lists(14, 3)) {
        prop_assert_eq!(moves(&deep, None), reference::distance(deep.values(), usize::MAX));
        prop_assert_eq!(moves(&wide, None), reference::distance(wide.values(), usize::MAX));
    }

    #[test]
    fn large_values_under_a_cap_need_what_the_reference_says(list in lists(90, 2)) {
        prop_assert_eq!(moves(&list, Some(3)), reference::distance(list.values(), 3));
    }
}

/// With sums from below n, where one element is a list, to where values are stuck.
#[test]
fn every_pair_of_lists_of_a_small_class_is_as_far_apart_as_the_reference_says() {
    let mut reasons = BTreeSet::new();
    for (n, sum, cap) in [
        (7, 6, 7),
        (7, 7, 7),
        (6, 12, 6),
        (7, 15, 7),
        (7, 16, 4),
        (6, 16, 6),
        (8, 22, 4),
        (70, 9, 3),
    ] {
        let class = Class { n, sum };
        let orders = |set: Vec<u32>| {
            reference::starts(set.len() as u32, set.len())
                .into_iter()
                .map(move |order| List(order.iter().map(|&rank| set[rank as usize - 1]).collect()))
        };
        let lists = Vec::from_iter((1..=cap).flat_map(|k| class.sets(k)).flat_map(orders));
        for start in lists.iter().step_by(lists.len() / 100 + 1) {
            let (mut distances, mut level) =
                (BTreeMap::from([(start.0.clone(), 0)]), vec![start.0.clone()]);
            for distance in 1..100 {
                level = level.iter().flat_map(|list| reference::neighbours(list, n)).collect();
                level.retain(|it| {
                    it.len() as u32 <= cap
                        && !distances.contains_key(it)
                        && distances.insert(it.clone(), distance).is_none()
                });
            }
            for goal in &lists {
                let game = Game { to: Some(goal.clone()), max: Some(n), max_length: Some(cap) };
                let moves = match game.solve(start, &CONTROL).unwrap() {
                    Outcome::Solved(way) => Some(way.moves().len()),
                    Outcome::Unsolvable(reason) => {
                        (reasons.insert(format!("{reason:?}")[..6].to_string()), None).1
                    }
                    gave_up => panic!("{gave_up:?}"),
                };
                assert_eq!(moves, distances.get(&goal.0).copied(), "{start} to {goal} in {class}");
            }
        }
    }
    assert!(reasons.len() >= 5, "{reasons:?}");
}

/// One move more or less than the true distance tells whether it keeps to its reach.
#[test]
fn a_known_list_bounds_only_those_that_are_within_reach() {
    let graph = Graph::uncapped(Class { n: 9, sum: 25 });
    let searcher = Searcher::<2>::new(graph, 0, &CONTROL).unwrap();
    let (start, mut found) = (vec![2, 9, 8, 6], 0);
    let (mut seen, mut level) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
    for distance in 0..=4 {
        for list in &level {
            let is_known = &|it: Wide| it.to_list().0 == *list;
            let is_within = |enough| {
                let near =
                    Near { is_known, bound: Moves(40), enough: Moves(enough), allowance: 10_000 };
                searcher.is_near(Narrow::from_values(start.iter().copied()), near).unwrap()
            };
            assert!(is_within(40 + 2 * distance) && !is_within(38 + 2 * distance), "{list:?}");
            found += 1;
        }
        level = level.iter().flat_map(|list| reference::neighbours(list, 9)).collect();
        level.retain(|list| seen.insert(list.clone()));
    }
    assert!(found > 10);
}

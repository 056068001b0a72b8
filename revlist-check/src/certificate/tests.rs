use super::list::{List, Rules, bit, members};
use super::marks::{ORDERS, order, rank};
use super::read::Cell;
use super::refute::refute_others;
use super::sweep::{Class, Sweep};
use super::witness::solve;
use std::collections::{BTreeSet, HashMap, VecDeque};

fn lists(rules: Rules, sum: u32) -> Vec<List> {
    let orders = rules.sets(sum).flat_map(|set| {
        let first = rules.list(members(set)).unwrap();
        (0..ORDERS[first.length()]).map(move |place| (place, order(first, place)))
    });
    orders.inspect(|&(place, list)| assert_eq!(rank(list), place)).map(|it| it.1).collect()
}

fn plain_neighbours(list: List, rules: Rules) -> BTreeSet<Vec<u8>> {
    let values: Vec<u8> = list.values().collect();
    let mut found = BTreeSet::new();
    for (index, &value) in values.iter().enumerate() {
        let (before, after) = (&values[..index], &values[index + 1..]);
        found.extend((1..value).map(|part| [before, &[part, value - part], after].concat()));
        found.extend(after.first().map(|next| [before, &[value + next], &after[1..]].concat()));
    }
    found.retain(|list| {
        list.len() <= rules.cap
            && list.iter().all(|&value| value <= rules.n)
            && BTreeSet::from_iter(list).len() == list.len()
    });
    found
}

#[test]
fn every_list_has_its_number_and_the_neighbours_of_the_plain_rules() {
    let every: Vec<List> = (8..=28).flat_map(|sum| lists(Rules::uncapped(7), sum)).collect();
    // All arrangements of 1..7 and its subsets, less the 38 with a sum of at most 7.
    let distinct: BTreeSet<Vec<u8>> = every.iter().map(|list| list.values().collect()).collect();
    assert_eq!((every.len(), distinct.len()), (13_700 - 38, every.len()));

    let longest = [[15, 16, 1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14].as_slice(), &[16, 8, 7, 1]];
    let wide = Rules::uncapped(16);
    let cases = every.iter().flat_map(|&list| [4, 7].map(|cap| (list, Rules { n: 7, cap })));
    for (list, rules) in
        cases.chain(longest.map(|it| (wide.list(it.iter().copied()).unwrap(), wide)))
    {
        if list.length() <= rules.cap {
            let mut found = BTreeSet::new();
            assert!(list.reversed().values().eq((0..list.length()).rev().map(|at| list.at(at))));
            rules.neighbours(list, |next, cut| {
                assert_eq!(list.cuts() ^ next.cuts(), 1 << cut);
                assert_eq!(next.set, next.values().map(bit).sum());
                assert!(found.insert(next.values().collect()));
            });
            assert_eq!(found, plain_neighbours(list, rules), "{list}");
        }
    }
}

#[test]
fn half_a_search_agrees_with_a_whole_one() {
    for (sum, cap) in [(12, 7), (15, 4), (17, 7), (19, 7), (20, 5), (21, 5), (21, 7), (22, 7)] {
        let rules = Rules { n: 7, cap };
        for start in lists(rules, sum) {
            let (mut depths, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
            while let Some(list) = queue.pop_front() {
                for next in
                    plain_neighbours(list, rules).into_iter().filter_map(|it| rules.list(it))
                {
                    if !depths.contains_key(&next) {
                        depths.insert(next, depths[&list] + 1);
                        queue.push_back(next);
                    }
                }
            }
            let needs = solve(start, rules, u16::MAX).ok().unwrap();
            assert_eq!(needs, depths.get(&start.reversed()).copied());
            if let Some(moves) = needs {
                let within = |limit: u16| solve(start, rules, limit).ok().unwrap();
                assert_eq!([moves - 1, moves, moves + 2].map(within), [None, needs, needs]);
                assert!(rules.centre_test(sum)(start));
            }
        }
    }
}

#[test]
fn a_cap_can_hold_a_value_in_place() {
    // The one set with sum 91 that lacks 14 has 13 values.
    let passes = |cap: usize, values: [u8; 10]| {
        let rules = Rules { n: 14, cap };
        rules.centre_test(91)(rules.list(values).unwrap())
    };
    let start = [10, 9, 8, 7, 3, 11, 4, 12, 13, 14];
    assert!(passes(13, start) && !passes(12, start));
}

/// The last classes have sets of several windows, and runs that are longer than one.
#[test]
fn each_level_marks_just_the_neighbours_of_the_last() {
    let small = (9..=28).map(|sum| (8, sum, 8, 40));
    for (n, sum, cap, levels) in small.chain([(9, 36, 9, 30), (10, 43, 7, 9), (13, 78, 13, 6)]) {
        let rules = Rules { n, cap };
        let mut sweep = Sweep::new(rules, sum);
        let scattered = rules.sets(sum).filter(|set| set.count_ones() % 2 == 1).flat_map(|set| {
            let first = rules.list(members(set)).unwrap();
            (1..40).map(move |turn| order(first, turn * 2_654_435_761 % ORDERS[first.length()]))
        });
        let mut seen = BTreeSet::from_iter(scattered);
        let mut last = seen.clone();
        for &list in &last {
            let [side, index, rank] = sweep.place(list);
            sweep.0[side][index].mark(rank, 1);
        }
        for level in 2..levels {
            sweep.step(n, usize::from(level % 2), level);
            let next = last.iter().flat_map(|&list| plain_neighbours(list, rules));
            last = next.filter_map(|it| rules.list(it)).filter(|&it| seen.insert(it)).collect();
            assert!(last.iter().all(|&list| sweep.has(list)), "n={n} sum={sum} level {level}");
        }
        let bytes = sweep.0.iter().flatten().flat_map(|marks| &*marks.bytes);
        assert_eq!(bytes.map(|byte| byte.count_ones() as usize).sum::<usize>(), seen.len());
    }
}

/// With nothing marked, every solvable start is one that the sweep has missed.
#[test]
fn walks_and_floods_refute_a_class_just_if_no_start_is_solvable() {
    let mut outcomes = BTreeSet::new();
    for (n, sum) in (5..=7).flat_map(|n| (u32::from(n) + 1..=24).map(move |sum| (n, sum))) {
        let rules = Rules::uncapped(n);
        let solvable = lists(rules, sum)
            .into_iter()
            .filter(|&list| solve(list, rules, u16::MAX).ok().unwrap().is_some())
            .collect::<Vec<_>>();
        for (k, walked) in (2..=n.into()).flat_map(|k| [0, 3, usize::MAX].map(|it| (k, it))) {
            let cell = Cell { n, k, c: 0, m: None, l: None, hardest: vec![], forcing: vec![] };
            let class = Class { rules, sum, solutions: &[], cells: &[&cell] };
            let mut has_flooded = false;
            let tell = &mut |_| has_flooded = true;
            let passes = refute_others(Sweep::new(rules, sum), class, walked, tell).is_ok();
            let is_missed = solvable.iter().any(|list| cell.has_start(list.set));
            assert_eq!(passes, !is_missed, "n={n} sum={sum} k={k} walked={walked}");
            outcomes.insert((has_flooded, passes));
        }
    }
    assert_eq!(outcomes.len(), 4);
}

//! Both games against a naive search of the game tree.

use proptest::prelude::*;
use revlist::{Control, PebbleGame, Period, SubstringTable};
use std::collections::{BTreeSet, HashMap};

fn substrings(n: u64) -> BTreeSet<u64> {
    let digits = n.to_string();
    let pieces =
        (0..digits.len()).flat_map(|first| (first + 1..=digits.len()).map(move |end| first..end));
    pieces.map(|piece| digits[piece].parse().unwrap()).filter(|&m| 0 < m && m < n).collect()
}

#[test]
fn the_substring_sieve_matches_the_textbook() {
    let (table, mut wins) =
        (SubstringTable::new(120_000, &Control::default()).unwrap(), Vec::<bool>::new());
    for n in 0..=120_000 {
        let winning: Vec<u64> =
            substrings(n).into_iter().filter(|m| !wins[(n - m) as usize]).collect();
        wins.push(!winning.is_empty());
        assert_eq!(
            (table.wins(n), table.answer(n)),
            (Some(!winning.is_empty()), winning.first().map_or(-1, |&m| m as i64)),
            "{n}"
        );
        assert_eq!(table.winning_moves(n), Some(winning));
    }
    assert_eq!(
        (table.wins(120_001), SubstringTable::legal_moves(2309)),
        (None, vec![2, 3, 9, 23, 30, 230, 309])
    );
}

/// Whether the player to move wins, the length of the game, and the Grundy value.
fn tree(
    heap: u64,
    takes: &BTreeSet<u64>,
    misere: bool,
    known: &mut HashMap<u64, (bool, u32, u32)>,
) -> (bool, u32, u32) {
    if let Some(&value) = known.get(&heap) {
        return value;
    }
    let children: Vec<_> =
        takes.range(..=heap).map(|take| tree(heap - take, takes, misere, known)).collect();
    let grundy = (0..).find(|value| children.iter().all(|child| child.2 != *value)).unwrap();
    let value = match (
        children.iter().filter(|child| !child.0).map(|child| child.1).min(),
        children.iter().map(|child| child.1).max(),
    ) {
        (Some(quickest), _) => (true, quickest + 1, grundy),
        (None, Some(slowest)) => (false, slowest + 1, grundy),
        (None, None) => (misere, 0, grundy),
    };
    known.insert(heap, value);
    value
}

fn least_period<T: PartialEq>(values: &[T]) -> Period {
    let repeats_from = |start: usize, period: usize| {
        values[start..].iter().zip(&values[start + period..]).all(|(a, b)| a == b)
    };
    let period = (1..).find(|&period| repeats_from(values.len() / 2, period)).unwrap();
    Period {
        preperiod: (0..).find(|&start| repeats_from(start, period)).unwrap() as u64,
        period: period as u64,
    }
}

#[test]
fn strategies_are_stated_as_rules() {
    let strategy = |takes: &[u64], misere| {
        PebbleGame::new(takes.iter().copied(), misere, &Control::default())
            .unwrap()
            .strategy()
            .unwrap()
    };
    assert_eq!(strategy(&[3, 1, 2], false), "leave a multiple of 4");
    assert_eq!(strategy(&[1, 2], true), "leave 1 more than a multiple of 3");
    assert_eq!(strategy(&[2, 3], false), "leave 0 or 1 more than a multiple of 5");
    assert_eq!(strategy(&[5], false), "leave 0..4, plus any multiple of 10");
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn pebbles_match_the_game_tree(takes in proptest::collection::btree_set(1..14u64, 1..5), misere: bool) {
        let control = Control::with_memory(1 << 30);
        let (game, mut known) = (PebbleGame::new(takes.iter().rev().copied(), misere, &control).unwrap(), HashMap::new());
        let heaps: Vec<u64> = (0..2000).collect();
        let truth: Vec<_> = heaps.iter().map(|&heap| tree(heap, &takes, misere, &mut known)).collect();
        for ((&heap, &(wins, length, grundy)), found) in heaps.iter().zip(&truth).zip(game.lengths(&heaps, &control).unwrap()) {
            let winning: Vec<u64> = takes.range(..=heap).copied().filter(|take| !truth[(heap - take) as usize].0).collect();
            prop_assert_eq!((game.wins(heap), found, game.grundy(heap), game.winning_moves(heap)), (Some(wins), Some(length), (!misere).then_some(grundy), Some(winning)));
        }
        prop_assert_eq!(game.outcome_period(), Some(least_period(&truth.iter().map(|value| value.0).collect::<Vec<_>>())));
        prop_assert_eq!(game.grundy_period(), (!misere).then(|| least_period(&truth.iter().map(|value| value.2).collect::<Vec<_>>())));
    }

    #[test]
    fn a_substring_table_does_not_depend_on_its_limit(limit in 0..3000u64) {
        let control = Control::with_memory(1 << 30);
        let (short, long) = (SubstringTable::new(limit, &control).unwrap(), SubstringTable::new(10_000, &control).unwrap());
        prop_assert!(short.losing().eq(long.losing().take_while(|&n| n <= limit)));
    }
}

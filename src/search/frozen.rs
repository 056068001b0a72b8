//! Values of one list that can never move, since they hold each other in place.
//!
//! In `… 16 2` with n = 17 and the unused sum 18, the 16 can split only while 2 is absent, and the 2 can never
//! merge. The rest may move among billions of lists, so no search would end.
//!
//! Suppose that some values have not been touched yet. Then they are present, and those that were neighbours
//! still are. The absent values are among the others, and add up to the unused sum. If no such absent values
//! allow a move that touches one of them, then no move is ever the first to do so.
//!
//! A descent counts such lists by other code, so an audit that uses this still checks that count.

use crate::puzzle::{Class, Cuts, List};
use crate::tuning::search::FROZEN_LISTS;

/// A value that keeps two lists apart, once a search between them has visited so many `lists`.
/// A smaller search is left to end by itself: that is a plainer reason, and easy lists pay nothing.
pub fn frozen_value<const W: usize>(class: Class, ends: [Cuts<W>; 2], lists: u64) -> Option<u32> {
    if lists <= FROZEN_LISTS {
        return None;
    }
    let [start, goal] = ends.map(|end| end.to_list());
    misplaced(class, &start, &goal).or_else(|| misplaced(class, &goal, &start))
}

/// The largest value of `list` that can never move, and is not in the same place in `other`.
fn misplaced(class: Class, list: &List, other: &List) -> Option<u32> {
    let is_misplaced = |&value: &u32| place(list, value) != place(other, value);
    still_values(class, list).into_iter().filter(is_misplaced).max()
}

/// The sum of the elements before `value`. If that is absent, it is the whole sum, which is the place of no element.
fn place(list: &List, value: u32) -> u32 {
    list.0.iter().take_while(|&&it| it != value).sum()
}

fn still_values(class: Class, list: &List) -> Vec<u32> {
    let (n, unused, values) = (class.n, class.unused(), &list.0);
    if n.max(unused) >= u128::BITS {
        return Vec::new();
    }
    let set = |values: &[u32]| values.iter().fold(0_u128, |set, value| set | 1 << value);
    let may_be_absent = |absent: &[u32], present: u128| {
        let others = (1..=n).filter(|value| (present | set(absent)) >> value & 1 == 0);
        let sums = others.fold(1_u128, |sums, value| sums | sums << value);
        let rest = unused.checked_sub(absent.iter().sum());
        set(absent) & present == 0 && rest.is_some_and(|rest| sums >> rest & 1 == 1)
    };
    let may_move = |index: usize, still: u128| {
        let (value, is_still) = (values[index], |value: u32| still >> value & 1 == 1);
        let may_merge =
            |other: u32| value + other <= n && may_be_absent(&[value + other], still | 1 << other);
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| values.get(at));
        (1..value.div_ceil(2)).any(|part| may_be_absent(&[part, value - part], still))
            || beside.any(|&other| match is_still(other) {
                true => may_merge(other),
                false => (1..=n).any(|other| !is_still(other) && may_merge(other)),
            })
    };
    let mut still = Vec::from_iter(0..values.len());
    loop {
        let (before, present) =
            (still.len(), still.iter().fold(0, |set, &at| set | 1 << values[at]));
        still.retain(|&index| !may_move(index, present));
        if still.len() == before {
            return still.into_iter().map(|at| values[at]).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::reference::{neighbours, starts};
    use crate::puzzle::{Graph, Moves, Wide};
    use crate::search::{Game, Outcome, Reason, Searcher};
    use crate::system::Control;
    use std::collections::BTreeSet;

    #[test]
    fn a_frozen_value_has_one_place_in_its_whole_component() {
        let mut found = 0;
        for (n, start) in [(7, 4), (7, 5), (8, 5), (8, 6), (9, 6)]
            .into_iter()
            .flat_map(|(n, k)| starts(n, k).into_iter().map(move |start| (n, List(start))))
        {
            let class = Class { n, sum: start.sum() };
            let Some(value) = misplaced(class, &start, &start.reversed()) else { continue };
            let (mut seen, mut left) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
            while let Some(list) = left.pop() {
                assert_eq!(place(&list, value), place(&start, value), "{value} in {start}");
                assert_eq!(misplaced(class, &start, &list), None, "{start} reaches {list}");
                let next = neighbours(&list.0, n).into_iter().map(List);
                left.extend(next.filter(|it| seen.insert(it.clone())));
            }
            assert!(!seen.contains(&start.reversed()));
            found += usize::from(value <= class.unused() && seen.len() > 1);
        }
        assert!(found > 1000, "{found}");
    }

    /// No search could visit its component within that memory.
    #[test]
    fn every_kind_of_search_refutes_a_frozen_list() {
        let frozen: List = "12 8 15 11 9 14 6 5 17 10 7 3 16 2".parse().unwrap();
        let free: List = "12 8 15 11 9 14 6 5 17 10 7 16 2 3".parse().unwrap();
        let control = Control::with_memory(1 << 28);
        for (start, to) in [(&frozen, None), (&frozen, Some(&free)), (&free, Some(&frozen))] {
            let outcome = Game { to: to.cloned(), ..Game::default() }.solve(start, &control);
            assert_eq!(outcome.unwrap(), Outcome::Unsolvable(Reason::Frozen { stuck: 16 }));
        }
        let graph = Graph::uncapped(Class { n: 17, sum: frozen.sum() });
        let searcher = Searcher::forgetful(graph, &control).unwrap();
        assert!(!searcher.within(Wide::from_list(&frozen), Moves::ANY).unwrap());
    }
}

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

use crate::puzzle::{Class, List};

/// The largest value that can never move, and is not at the centre.
pub fn frozen_value(class: Class, list: &List) -> Option<u32> {
    let (n, unused, values) = (class.n, class.unused(), &list.0);
    if n.max(unused) >= u128::BITS {
        return None;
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
            break;
        }
    }
    let is_off_centre =
        |&at: &usize| 2 * values[..at].iter().sum::<u32>() + values[at] != class.sum;
    still.into_iter().filter(is_off_centre).map(|at| values[at]).max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::reference::{neighbours, starts};
    use crate::search::{Outcome, Reason, solve};
    use crate::system::Control;
    use std::collections::BTreeSet;

    #[test]
    fn a_frozen_value_has_one_place_in_its_whole_component() {
        let mut found = 0;
        for (n, start) in [(7, 4), (7, 5), (8, 5), (8, 6), (9, 6)]
            .into_iter()
            .flat_map(|(n, k)| starts(n, k).into_iter().map(move |start| (n, start)))
        {
            let class = Class { n, sum: start.iter().sum() };
            let Some(value) = frozen_value(class, &List(start.clone())) else { continue };
            let place = |list: &[u32]| list.iter().take_while(|&&it| it != value).sum::<u32>();
            assert_ne!(2 * place(&start) + value, class.sum);
            let (mut seen, mut left) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
            while let Some(list) = left.pop() {
                assert_eq!(place(&list), place(&start), "{value} in {start:?}");
                left.extend(neighbours(&list, n).into_iter().filter(|it| seen.insert(it.clone())));
            }
            found += usize::from(value <= class.unused() && seen.len() > 1);
        }
        assert!(found > 1000, "{found}");
    }

    #[test]
    fn a_frozen_list_is_refuted_though_its_component_is_too_large_to_search() {
        let list = "12 8 15 11 9 14 6 5 17 10 7 3 16 2".parse().unwrap();
        let outcome = solve(&list, None, &Control::with_memory(1 << 28)).unwrap();
        assert_eq!(outcome, Outcome::Unsolvable(Reason::Frozen { stuck: 16 }));
    }
}

//! Two constructions that help the scaffold. docs/theorems.md proves their bounds.

use super::scaffold::{scaffold, threshold};
use crate::puzzle::{cuts_of, toggled};
use std::collections::BTreeSet;

/// From this n on, every start of `k` elements is solved by [`coarsened`].
pub fn linear_threshold(k: u32) -> u64 {
    56 * u64::from(k) + 33
}

/// From this n on, [`by_bands`] solves every start whose scaffold needs `k` cuts.
pub fn band_threshold(k: u32) -> u64 {
    2 * u64::from(k) * threshold(k)
}

type Lists = Vec<Vec<u32>>;

/// Makes two elements of three for as long as it can, reverses that by the scaffold, and returns in the mirror.
pub fn coarsened(start: &[u32]) -> Option<Lists> {
    let (n, margin) = (*start.iter().max()?, 6 * start.len() as u64 + 10);
    let mut way = vec![start.to_vec()];
    loop {
        let list = &way[way.len() - 1];
        let mut joins = (0..list.len().saturating_sub(2)).map(|first| join(list, first, n, margin));
        let Some(steps) = joins.find_map(|steps| steps) else { break };
        way.extend(steps);
    }
    let middle = scaffold(&way.pop()?, n)?;
    let back = way.iter().rev().map(|list| list.iter().rev().copied().collect());
    Some(way.iter().cloned().chain(middle).chain(back).collect())
}

/// The three moves that make two of the three elements from `first` on, if their sum keeps the margin.
fn join(list: &[u32], first: usize, n: u32, margin: u64) -> Option<Lists> {
    let (cuts, n) = (cuts_of(list), u64::from(n));
    let [begin, second, third, end] = [0, 1, 2, 3].map(|place| cuts[first + place]);
    if end - begin < margin || end - begin + margin > 2 * n {
        return None;
    }
    let mut candidates = (begin + 1).max(end.saturating_sub(n))..end.min(begin + n + 1);
    candidates.find_map(|cut| {
        // Each cut that goes must be next to the new one.
        let order = if cut > third { [cut, third, second] } else { [cut, second, third] };
        let steps = toggled(&cuts, order);
        let is_legal = |step: &Vec<u32>| BTreeSet::from_iter(step).len() == step.len();
        (cut != second && cut != third && steps.iter().all(is_legal)).then_some(steps)
    })
}

/// For a start whose elements lack less than 17k² of n, all together.
pub fn by_bands(start: &[u32]) -> Lists {
    let (k, n) = (start.len() as u64, start.iter().copied().max().map_or(0, u64::from));
    let (cuts, width) = (cuts_of(start), threshold(k as u32));
    let helpers = (1..k).map(|index| (index - 1) * n + index * width);
    let of_reverse = cuts.iter().rev().map(|cut| cuts[start.len()] - cut);
    let swaps =
        of_reverse.zip(&cuts).filter(|(new, old)| new != *old).flat_map(|(new, &old)| [new, old]);
    let steps = toggled(&cuts, helpers.clone().chain(swaps).chain(helpers));
    [start.to_vec()].into_iter().chain(steps).collect()
}

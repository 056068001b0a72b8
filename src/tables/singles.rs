//! The method without a sweep: a search from each start.

use super::judge::Judge;
use super::tail::settle_all;
use crate::Result;
use crate::solve::Cuts;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Shows `judge` one start of each mirror pair of length `k`. Returns how many starts are
/// solvable, unless the judge loses interest on the way.
pub fn examine_each<const W: usize>(judge: &Judge<W>, k: u32) -> Result<u64> {
    let class = judge.graph().class;
    let sets: Vec<Vec<u32>> =
        class.sets(k).into_iter().filter(|set| set.contains(&class.n)).collect();
    let ends =
        |set| (0..k as usize).flat_map(move |last| (0..last).map(move |first| (set, first, last)));
    let tasks: Vec<(&Vec<u32>, usize, usize)> = sets.iter().flat_map(ends).collect();
    let solvable = AtomicU64::new(0);
    settle_all(&tasks, |&(set, first, last)| {
        let mut inner: Vec<u32> = set
            .iter()
            .copied()
            .filter(|&value| value != set[first] && value != set[last])
            .collect();
        let mut pairs = 0;
        while judge.floor(k).is_some() {
            let values = [set[first]].into_iter().chain(inner.iter().copied()).chain([set[last]]);
            pairs += u64::from(judge.examine(Cuts::from_values(values))?);
            if !next_permutation(&mut inner) {
                break;
            }
        }
        solvable.fetch_add(2 * pairs, Relaxed);
        Ok(())
    })?;
    Ok(solvable.into_inner())
}

/// Steps to the next order in dictionary order. False after the last.
pub fn next_permutation(values: &mut [u32]) -> bool {
    let Some(rise) = values.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger =
        values.iter().rposition(|&value| value > values[rise]).expect("the next value is larger");
    values.swap(rise, larger);
    values[rise + 1..].reverse();
    true
}

//! Finds the solvable components that a sweep has not reached, by walking all that is left.

use super::{Blind, Sweep};
use crate::Result;
use crate::runtime::Control;
use crate::solve::Narrow;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// One list of each solvable component that is still unvisited. Afterwards every pair is visited.
pub fn solvable_remainder(sweep: &mut dyn Sweep) -> Result<Vec<Narrow>> {
    let finished: Vec<AtomicBool> = (0..sweep.parts()).map(|_| false.into()).collect();
    let mut solvable = Vec::new();
    loop {
        let scan = |(part, finished): (usize, &AtomicBool)| {
            let found = sweep.find_unvisited(part, &mut |list| sweep.walk(list)).transpose();
            finished.store(found.is_none(), Relaxed);
            found
        };
        let unfinished =
            finished.par_iter().enumerate().filter(|(_, finished)| !finished.load(Relaxed));
        let Some(list) = unfinished.find_map_any(scan).transpose()? else { return Ok(solvable) };
        solvable.push(list);
        // A solvable component may be huge, so the sweep marks it, not the walk.
        let mut gain = sweep.advance(&[list], &Blind)?;
        while gain.pairs > 0 {
            gain = sweep.advance(&[], &Blind)?;
        }
    }
}

/// All lists of the component of `start`, or `None` as soon as it shows a list and its reverse.
#[inline(always)]
pub fn unsolvable_component<T: Copy + Eq + Hash>(
    start: T,
    control: &Control,
    mirror: impl Fn(T) -> T,
    neighbours: impl Fn(T, &mut Vec<T>),
) -> Result<Option<Vec<T>>> {
    let mut lease = control.lease(0)?;
    let (mut queue, mut next) = (vec![start], Vec::new());
    let mut seen = FxHashSet::with_capacity_and_hasher(28, Default::default());
    seen.insert(start);
    let mut index = 0;
    while let Some(&list) = queue.get(index) {
        index += 1;
        if index % 256 == 0 {
            control.check()?;
            // The queue and the set, each with room to double.
            lease.resize(8 * size_of_val(&queue[..]) as u64)?;
        }
        neighbours(list, &mut next);
        for neighbour in next.drain(..) {
            if seen.insert(neighbour) {
                if seen.contains(&mirror(neighbour)) {
                    return Ok(None);
                }
                queue.push(neighbour);
            }
        }
    }
    Ok(Some(queue))
}

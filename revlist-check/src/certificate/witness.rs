//! M and L from below, by breadth-first searches from their witnesses.

use super::list::{List, MOST_LISTS, Rules, sum_of};
use super::read::Cell;
use crate::{error, input::Result, unproved};
use rustc_hash::FxHashSet;

/// Shows that M and L are no lower than claimed.
pub fn check(cell: &Cell) -> Result<()> {
    let (rules, k) = (Rules::uncapped(cell.n), cell.k);
    let Some((m, l)) = cell.m.zip(cell.l).filter(|_| k > 1) else { return Ok(()) };
    // The test spares the largest searches, and any with a sum too high for `cuts`.
    let needs = |start: List, rules: Rules| {
        if rules.centre_test(sum_of(start.set))(start) { solve(start, rules, m) } else { Ok(None) }
    };
    let solvable = |values: &[u8], table: &str| {
        let start = rules.list(values.iter().copied()).filter(|start| cell.has_start(start.set));
        let Some(start) = start else {
            unproved!("the witness of {table} is missing, or is no start of this cell")
        };
        let Some(moves) = needs(start, rules)? else {
            unproved!("the witness of {table}, {start}, has no solution within M = {m} moves");
        };
        Ok((start, moves))
    };
    let (hardest, moves) = solvable(&cell.hardest, "M")?;
    if moves < m {
        unproved!("the witness {hardest} needs fewer than M = {m} moves");
    }
    // No cap can be below the length of the start.
    if l > k {
        let (forcing, _) = solvable(&cell.forcing, "L")?;
        if needs(forcing, Rules { cap: l - 1, ..rules })?.is_some() {
            unproved!("the witness {forcing} has a solution of M moves under a cap below L = {l}");
        }
    }
    Ok(())
}

/// The moves that `start` needs, if they are at most `limit`.
///
/// - Half way is enough. If a list and its reverse are both r moves away, then the way to the one and
///   the mirror image of the way back from the other solve the start in 2r. The middle of a shortest
///   solution is such a list.
/// - Two levels are enough. A move changes the length by one, so the neighbours of a level lie in the
///   one before it and the one after it.
/// - A move changes one cut, so a list is on no solution within the limit if it differs from the goal
///   in more cuts than there are moves left.
pub fn solve(start: List, rules: Rules, limit: u16) -> Result<Option<u16>> {
    let goal = start.reversed().cuts();
    let (mut before, mut level) = (FxHashSet::default(), FxHashSet::from_iter([start]));
    for depth in 1..=limit / 2 {
        let (left, mut after) = (limit - depth, FxHashSet::default());
        for &list in &level {
            rules.neighbours(list, |next, _| {
                let is_near = (next.cuts() ^ goal).count_ones() <= left.into();
                if is_near && !before.contains(&next) {
                    after.insert(next);
                }
            });
            if after.len() > MOST_LISTS {
                error!("the search from {start} is past the limit of {MOST_LISTS} lists a level");
            }
        }
        if after.iter().any(|list| after.contains(&list.reversed())) {
            return Ok(Some(2 * depth));
        } else if after.is_empty() {
            break;
        }
        (before, level) = (level, after);
    }
    Ok(None)
}

//! Breadth-first search from one list.

use super::list::{List, Rules};
use crate::error;
use crate::input::Result;
use rustc_hash::FxHashSet;

const WIDEST_LEVEL: usize = 100_000_000;

/// The moves that `start` needs, if they are at most `limit`. `visit` sees the lists that are searched,
/// which are the whole component if there is no solution and the limit is never reached.
///
/// - Half way is enough. If a list and its reverse are both r moves away, then the way to the one and
///   the mirror image of the way back from the other solve the start in 2r. The middle of a shortest
///   solution is such a list.
/// - Two levels are enough. A move changes the length by one, so the neighbours of a level lie in the
///   one before it and the one after it.
/// - A move changes one cut, so a list is on no solution within the limit if it differs from the goal
///   in more cuts than there are moves left.
pub fn solve(
    start: List,
    rules: Rules,
    limit: u32,
    mut visit: impl FnMut(List),
) -> Result<Option<u32>> {
    let goal = start.reversed().cuts();
    let (mut before, mut level) = (FxHashSet::default(), FxHashSet::from_iter([start]));
    for depth in 1..=limit / 2 {
        let (left, mut after) = (limit - depth, FxHashSet::default());
        for &list in &level {
            visit(list);
            rules.neighbours(list, |next| {
                let is_near = left >= u128::BITS || (next.cuts() ^ goal).count_ones() <= left;
                if is_near && !before.contains(&next) {
                    after.insert(next);
                }
            });
            if after.len() > WIDEST_LEVEL {
                error!("the search from {start} is past the limit of {WIDEST_LEVEL} lists a level");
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

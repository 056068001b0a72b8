//! Breadth-first search from one list.

use super::list::{List, Rules};
use crate::error;
use crate::input::Result;
use rustc_hash::FxHashSet;

const MOST_LISTS: usize = 100_000_000;

/// `None` if `start` has a solution of at most `limit` moves. Else the lists that were searched,
/// which are its whole component if the limit is never reached.
///
/// Half way is enough. If a list and its reverse are both within r moves, then the way to the one and
/// the mirror image of the way back from the other solve the start in at most 2r. The middle of a
/// solution is such a list. And since a move changes one cut, a list is on no solution within the
/// limit if it differs from the goal in more cuts than there are moves left.
pub fn refute(start: List, rules: Rules, limit: u32) -> Result<Option<FxHashSet<List>>> {
    let goal = start.reversed().cuts();
    let (mut seen, mut level) = (FxHashSet::from_iter([start]), vec![start]);
    for depth in 1..=limit / 2 {
        let (left, mut is_solved) = (limit - depth, false);
        for list in std::mem::take(&mut level) {
            rules.neighbours(list, |next, _| {
                let is_near = left >= u128::BITS || (next.cuts() ^ goal).count_ones() <= left;
                if is_near && seen.insert(next) {
                    is_solved |= seen.contains(&next.reversed());
                    level.push(next);
                }
            });
            if is_solved {
                return Ok(None);
            } else if seen.len() > MOST_LISTS {
                error!("the search from {start} is past the limit of {MOST_LISTS} lists");
            }
        }
        if level.is_empty() {
            break;
        }
    }
    Ok(Some(seen))
}

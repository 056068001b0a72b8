//! A shortest way between any two lists of a class, by breadth-first searches from both.
//!
//! A shortest way of d moves has a list in the last level of both searches whenever their depths add up
//! to d, and at no smaller sum do those levels meet. So the narrower side may always go next.

use super::frozen::frozen_value;
use super::halfway::{Halfway, Stride};
use super::searcher::Searcher;
use crate::Result;
use crate::puzzle::{Cuts, Moves};
use rustc_hash::FxHashSet;

pub enum Connection<const W: usize> {
    Path(Vec<Cuts<W>>),
    /// There is none. Whether it was the goal's search that ended, and its lists.
    Apart {
        is_goals: bool,
        lists: u64,
    },
}

/// `report` hears of each better lower bound, and of the moves of a way that is known.
pub fn connect<const W: usize>(
    searcher: &Searcher<W>,
    [start, goal]: [Cuts<W>; 2],
    mut report: impl FnMut(u32, Option<u32>),
) -> Result<Connection<W>> {
    let Searcher { graph, control, .. } = *searcher;
    let best = searcher.greedy([start, goal])?;
    let moves = best.as_ref().map(|path| path.len() as u32 - 1);
    let limit = moves.map_or(Moves::ANY, |moves| Moves(moves.saturating_sub(2)));
    let side = |from, to| Halfway::towards(graph, from, to, limit, control);
    let mut sides = [side(start, goal)?, side(goal, start)?];
    loop {
        // Each move changes one cut, so the length of any way has the parity of those that differ.
        let (hamming, depths) = (start.hamming(goal), sides[0].depth() + sides[1].depth());
        let at_least = hamming + (depths + 1).saturating_sub(hamming).next_multiple_of(2);
        report(at_least.min(moves.unwrap_or(u32::MAX)), moves);
        let next = usize::from(sides[1].frontier().len() < sides[0].frontier().len());
        let is_frozen =
            frozen_value(graph.class, [start, goal], sides[next].visited_count()).is_some();
        if at_least > limit.0 || is_frozen || sides[next].advance()? == Stride::Ended {
            let lists = sides[next].visited_count();
            return Ok(
                best.map_or(Connection::Apart { is_goals: next == 1, lists }, Connection::Path)
            );
        }
        let (narrow, wide) = (sides[1 - next].frontier(), &mut sides[next].frontier());
        let _lease = control.lease(3 * (narrow.len() * size_of::<Cuts<W>>()) as u64)?;
        let narrow = FxHashSet::from_iter(narrow);
        if let Some(middle) = wide.find(|list| narrow.contains(list)) {
            let [mut path, back] = sides.each_ref().map(|side| side.trace(middle, &[]));
            path.extend(back.iter().rev().skip(1));
            return Ok(Connection::Path(path));
        }
    }
}

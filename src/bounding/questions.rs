//! The three questions about a class.
//!
//! The pivots nearly always lie in the one large solvable component. Unless the count shows that
//! there is no other, the others are looked for, and covered together from pivots of their own.

use super::goal::{FirstFailure, Fixed};
use super::search::Answer;
use super::{Effort, Goal, Search};
use crate::model::Witness;
use crate::puzzle::{Length, Moves};
use crate::{List, Result};

/// The solvable starts of each length without a cap, where they are known.
pub type Known<'a> = &'a (dyn Fn(Length) -> Option<u64> + Sync);

/// The solvable starts of each length.
pub fn count(search: &Search) -> Result<Vec<u64>> {
    let answer = search.run("count", &Fixed(|_| Moves::ANY), &[], |cover| {
        let pivots = cover.choose_pivots()?;
        let (reached, tally) = cover.count(&pivots)?;
        Ok(match cover.other_components(reached, &tally, &|_| None)? {
            Some(others) => tally.plus(cover.count(&others)?.1),
            None => tally,
        })
    })?;
    Ok(answer.proved.iter().map(|proved| proved.solvable).collect())
}

/// The solvable starts of each length, a bound on their moves, and those that exceed the goal's limit.
pub fn maximise(search: &Search, goal: &dyn Goal, known: Known, effort: Effort) -> Result<Answer> {
    search.run(&format!("maximise, {effort:?}"), goal, &[], |cover| {
        let pivots = cover.choose_pivots()?;
        let (reached, tally) = cover.bound(&pivots, effort)?;
        Ok(match cover.other_components(reached, &tally, known)? {
            Some(others) => tally.plus(cover.bound(&others, effort)?.1),
            None => tally,
        })
    })
}

/// Solvable starts with no solution within their `limit` under the graph's cap: at least one of each
/// length that has any. `suspects` are solvable starts that are worth trying first.
pub fn test_cap(
    search: &Search,
    limit: impl Fn(Length) -> Moves + Sync,
    known: Known,
    suspects: &[List],
) -> Result<Vec<Witness>> {
    let answer = search.run("test the cap", &FirstFailure::new(limit), suspects, |cover| {
        let mut pivots = cover.choose_pivots()?;
        let (reached, mut tally) = cover.bound(&pivots, Effort::Thorough)?;
        cover.probe_unreached(&reached, &tally, known)?;
        if let Some(others) = cover.other_components(reached, &tally, known)? {
            tally = tally.plus(cover.bound(&others, Effort::Thorough)?.1);
            pivots.extend(others);
        }
        cover.find_cut_off(&pivots, &tally, known)?;
        Ok(tally)
    })?;
    Ok(answer.witnesses)
}

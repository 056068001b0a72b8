//! The lists behind the numbers: every hardest start, and an unsolvable one.

use super::judge::{Aim, Floors};
use super::search::Question;
use super::singles::next_permutation;
use super::{Ledger, Measure, Run, live_classes};
use crate::puzzle::Class;
use crate::runtime::{Control, Stopwatch};
use crate::solve::{ANY, Attempt, Cuts, Graph, Searcher};
use crate::{Error, List, Result};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// A start that needs M(n,k) moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hardest {
    pub n: u32,
    pub k: u32,
    pub moves: u32,
    pub list: List,
}

/// One of each mirror pair of hardest starts, for the cells of a run whose M is in `ledger`.
pub fn all_hardest(run: &Run, ledger: &Ledger) -> Result<BTreeSet<Hardest>> {
    let (selection, mut hardest) = (&run.request.selection, BTreeSet::new());
    for &n in &selection.rows {
        hardest.extend(selection.lengths_of(n).filter(|&k| k == 1).map(|k| Hardest {
            n,
            k,
            moves: 0,
            list: List(vec![n]),
        }));
        let maximum = |k: u32| ledger.floor(n, k, Measure::Moves);
        let floors =
            Floors::new(|k| if (2..=n).contains(&k) { maximum(k).saturating_sub(2) } else { ANY });
        for (class, mut lengths) in selection.searches_of(n) {
            lengths.retain(|&k| {
                ledger.bound(class, k, Measure::Moves).is_some_and(|bound| bound > floors.get(k))
            });
            if lengths.is_empty() {
                continue;
            }
            let solvable = |k: u32| ledger.solvable(class, k).unwrap_or(0);
            let question = Question {
                graph: Graph::uncapped(class),
                lengths: &lengths,
                aim: Aim::Every,
                floors: &floors,
                may_defer: false,
                solvable: Some(&solvable),
                suspects: &[],
                is_alone: true,
            };
            let watch = Stopwatch::new(run.progress, format!("{class} hardest"));
            for witness in question.answer(run.request, run.control, &watch)?.found {
                let (k, moves, list) = (witness.list.length(), witness.value, witness.list);
                if moves > maximum(k) {
                    return Err(Error::Contradiction(format!(
                        "{list} needs {moves} moves, but M({n},{k}) is on record as {}",
                        maximum(k)
                    )));
                }
                hardest.insert(Hardest { n, k, moves, list });
            }
            run.progress.finished(&watch.summary());
        }
    }
    Ok(hardest)
}

/// An unsolvable start of cell (n,k), if a brief look finds one.
pub fn unsolvable(n: u32, k: u32, ledger: &Ledger, control: &Control) -> Result<Option<List>> {
    /// The most moves that a start may have to be tried first.
    const MOVES: u32 = 3;
    let starts_of = |class: Class| class.sets(k).into_iter().filter(move |set| set.contains(&n));
    if let Some(class) = Class::of_cell(n, k).find(|class| !class.needs_search()) {
        return Ok(starts_of(class).next().map(List));
    }
    let unsolved_share = |class: &Class| {
        ledger
            .solvable(*class, k)
            .map_or(0.0, |solvable| 1.0 - solvable as f64 / class.starts(k) as f64)
    };
    let Some(class) =
        live_classes(n, k).max_by(|a, b| unsolved_share(a).total_cmp(&unsolved_share(b)))
    else {
        return Ok(None);
    };
    let searcher = Searcher::<4>::new(Graph::uncapped(class), control)?;
    let is_trapped = |start: Cuts<4>| {
        Ok(searcher.graph.moves(start).count() <= MOVES
            && matches!(searcher.attempt(start, ANY, 8, false, |_| ())?, Attempt::Refuted(_)))
    };
    let is_unsolvable = |start: Cuts<4>| Ok(!searcher.within(start, ANY)?);
    let sets: Vec<Vec<u32>> = starts_of(class).collect();
    // Most unsolvable starts have hardly a move, and those are much the quickest to find.
    match first_order(&sets, is_trapped)? {
        None => first_order(&sets, is_unsolvable),
        found => Ok(found),
    }
}

/// The first list that passes `test`, among the first `ORDERS` orders of each of `sets`.
fn first_order(
    sets: &[Vec<u32>],
    test: impl Fn(Cuts<4>) -> Result<bool> + Sync,
) -> Result<Option<List>> {
    const ORDERS: usize = 1 << 20;
    let in_set = |mut values: Vec<u32>| {
        for _ in 0..ORDERS {
            if test(Cuts::from_values(values.iter().copied()))? {
                return Ok(Some(List(values)));
            } else if !next_permutation(&mut values) {
                break;
            }
        }
        Ok(None)
    };
    sets.par_iter().find_map_first(|set| in_set(set.clone()).transpose()).transpose()
}

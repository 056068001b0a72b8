//! The lists behind the numbers: every hardest start, and an unsolvable one.

use super::Run;
use crate::bounding::{Budget, Effort, Fixed, Search, maximise, next_permutation};
use crate::model::{Ledger, Measure, live_classes};
use crate::puzzle::{Class, Cuts, Graph, Length, Moves};
use crate::runtime::{Control, Room, Stopwatch, share_out};
use crate::solve::Searcher;
use crate::{Error, List, Result};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::OnceLock;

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
        let maxima: Vec<Moves> = (0..=n)
            .map(|k| Moves(if k < 2 { 0 } else { ledger.floor(n, k, Measure::Moves) }))
            .collect();
        let goal = Fixed(|k: Length| maxima[k.0 as usize].short_of(1));
        for (class, mut lengths) in selection.searches_of(n) {
            lengths.retain(|&k| ledger.bound(class, k, Measure::Moves) > Some(goal.0(Length(k)).0));
            let lengths: Vec<Length> = lengths.into_iter().map(Length).collect();
            if lengths.is_empty() {
                continue;
            }
            let (watch, found) =
                (Stopwatch::new(run.progress, format!("{class} hardest")), OnceLock::new());
            let attempt = |_, room: Room| {
                let graph = Graph::uncapped(class);
                let approach = run.approach(graph, &lengths, room)?;
                let search = Search {
                    serves_l: false,
                    ..run.search(graph, &lengths, approach, &watch, None)
                };
                let answer =
                    maximise(&search, &goal, &|k| ledger.solvable(class, k.0), Effort::Thorough)?;
                found.get_or_init(|| answer.witnesses);
                Ok(())
            };
            share_out(0..1, run.control, || false, attempt)?.all_fit()?;
            for witness in found.into_inner().into_iter().flatten() {
                let (k, moves, list) = (witness.list.length(), witness.value, witness.list);
                let maximum = maxima[k as usize];
                if moves > maximum.0 {
                    return Err(Error::Contradiction(format!(
                        "{list} needs {moves} moves, but M({n},{k}) is on record as {maximum}"
                    )));
                }
                hardest.insert(Hardest { n, k, moves, list });
            }
            watch.finish("");
        }
    }
    Ok(hardest)
}

/// An unsolvable start of cell (n,k), if a brief look finds one.
pub fn unsolvable(n: u32, k: u32, ledger: &Ledger, control: &Control) -> Result<Option<List>> {
    /// The most moves that a start may have to be tried first.
    const MOVES: u32 = 3;
    const TRAP_LISTS: u64 = 64;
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
    let searcher = Searcher::<4>::new(
        Graph::uncapped(class),
        Budget::new(control.spare()).shared_bound_bytes(),
        control,
    )?;
    let is_trapped = |start: Cuts<4>| {
        Ok(searcher.graph.moves(start).count() <= MOVES
            && searcher.is_trapped(start, Moves::ANY, TRAP_LISTS)?)
    };
    let is_unsolvable = |start: Cuts<4>| Ok(!searcher.within(start, Moves::ANY)?);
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

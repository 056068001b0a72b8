//! Spot checks of finished cells, by searches that use no pivot, no floor and no shared bound.
//!
//! A witness shows only that M is at least its value. These checks could show that M is too low,
//! or that C is far off, even if the bounding logic that all methods share were wrong.

use super::Cell;
use crate::puzzle::reference::neighbours;
use crate::runtime::Control;
use crate::{Error, List, Outcome, Result, solve};
use fastrand::Rng;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// A sample that chance explains less often than this does not fit C.
const IMPLAUSIBLE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Audit {
    /// The moves that the hardest list needs, by a search from it alone.
    pub hardest_moves: Option<u32>,
    pub uniform: u32,
    /// How many of the uniform starts are solvable, and how many C predicts.
    pub solvable: u32,
    pub expected: f64,
    /// Starts of the same cell close to the hardest list.
    pub near: u32,
    /// The most moves that any sampled start needs.
    pub most_moves: Option<u32>,
    pub faults: Vec<String>,
}

/// Solves the hardest list of a cell whose C and M are known, `samples` uniform starts, and up to
/// a quarter as many starts near the hardest.
pub fn audit(cell: &Cell, samples: u32, seed: u64, control: &Control) -> Result<Audit> {
    let mut rng = Rng::with_seed(seed.rotate_left(16) ^ u64::from(cell.n << 8 | cell.column));
    let uniform: Vec<List> =
        (0..samples).map(|_| random_start(cell.n, cell.column, &mut rng)).collect();
    let near = cell
        .hardest
        .as_ref()
        .map_or(Vec::new(), |hardest| starts_near(hardest, samples.div_ceil(4) as usize, &mut rng));
    let solve_each = |lists: &[List]| {
        lists
            .par_iter()
            .with_max_len(1)
            .map(|list| moves_needed(list, control))
            .collect::<Result<Vec<_>>>()
    };
    let (uniform_moves, near_moves) = (solve_each(&uniform)?, solve_each(&near)?);
    let hardest_moves = solve_each(cell.hardest.as_slice())?.pop().flatten();

    let (maximum, mut faults) = (cell.m.exact().map(|moves| moves as u32), Vec::new());
    if hardest_moves != maximum {
        faults.push("the hardest list does not need M moves".to_string());
    }
    for (list, moves) in uniform.iter().zip(&uniform_moves).chain(near.iter().zip(&near_moves)) {
        faults.extend(
            moves
                .filter(|_| *moves > maximum)
                .map(|moves| format!("{list} needs {moves} moves, more than M")),
        );
    }
    if near_moves.contains(&None) {
        faults.push("a neighbour of the hardest list is unsolvable".to_string());
    }
    let solvable = uniform_moves.iter().flatten().count() as u32;
    let share = cell.c.exact().unwrap_or(0) as f64 / cell.total as f64;
    if tail_probability(solvable, samples, share) < IMPLAUSIBLE {
        faults.push(format!("{solvable} solvable starts of {samples} do not fit C"));
    }
    let most_moves = uniform_moves.iter().chain(&near_moves).copied().max().flatten();
    Ok(Audit {
        hardest_moves,
        uniform: samples,
        solvable,
        expected: share * f64::from(samples),
        near: near.len() as u32,
        most_moves,
        faults,
    })
}

fn moves_needed(list: &List, control: &Control) -> Result<Option<u32>> {
    match solve(list, None, control)? {
        Outcome::Solved(solution) => Ok(Some(solution.moves().len() as u32)),
        Outcome::Unsolvable(_) => Ok(None),
        Outcome::GaveUp { .. } => control.check().and(Err(Error::OutOfMemory)),
    }
}

fn random_start(n: u32, k: u32, rng: &mut Rng) -> List {
    let mut values: Vec<u32> = (1..n).collect();
    rng.shuffle(&mut values);
    values.truncate(k as usize - 1);
    values.insert(rng.usize(..k as usize), n);
    List(values)
}

/// Up to `count` other starts of the same cell, the closest to `hardest` first.
fn starts_near(hardest: &List, count: usize, rng: &mut Rng) -> Vec<List> {
    let (n, mut near) = (hardest.largest(), Vec::new());
    let (mut seen, mut level) = (BTreeSet::from([hardest.0.clone()]), vec![hardest.0.clone()]);
    while near.len() < count && !level.is_empty() && seen.len() < 100_000 {
        level = level
            .iter()
            .flat_map(|list| neighbours(list, n))
            .filter(|list| seen.insert(list.clone()))
            .collect();
        rng.shuffle(&mut level);
        near.extend(
            level
                .iter()
                .filter(|list| list.len() == hardest.0.len() && list.contains(&n))
                .cloned()
                .map(List),
        );
    }
    near.truncate(count);
    near
}

/// Chernoff's bound on the chance of a count as far from the mean as `hits` of `trials`.
fn tail_probability(hits: u32, trials: u32, share: f64) -> f64 {
    let term = |count: u32, chance: f64| {
        if count == 0 {
            0.0
        } else {
            f64::from(count) * (f64::from(count) / (f64::from(trials) * chance)).ln()
        }
    };
    (-term(hits, share) - term(trials - hits, 1.0 - share)).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Value, table};

    #[test]
    fn an_audit_passes_a_true_cell_and_fails_false_ones() {
        let control = Control::default();
        let cell = table(8, [5], &control).unwrap().remove(0);
        let faults = |cell: &Cell| audit(cell, 400, 1, &control).unwrap().faults.join("; ");
        assert_eq!(faults(&cell), "");
        assert!(
            faults(&Cell { c: Value::Exact(cell.c.exact().unwrap() / 2), ..cell.clone() })
                .contains("do not fit C")
        );
        assert!(
            faults(&Cell { m: Value::Exact(cell.m.exact().unwrap() - 8), ..cell.clone() })
                .contains("more than M")
        );
        assert!(
            faults(&Cell { m: Value::Exact(cell.m.exact().unwrap() + 2), ..cell })
                .contains("does not need M")
        );
    }
}

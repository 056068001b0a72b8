//! Spot checks of finished cells, by searches that use no pivot, no floor and no shared bound.
//!
//! A witness shows only that M is at least its value. These checks could show that M or L is too
//! low, or that C is far off, even if the bounding logic that all methods share were wrong.

use crate::model::Cell;
use crate::puzzle::{random_start, reference::neighbours};
use crate::runtime::Control;
use crate::{Error, List, Outcome, Result, Solution, solve};
use fastrand::Rng;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Mutex;

/// A sample that chance explains less often than this does not fit C.
const IMPLAUSIBLE: f64 = 1e-6;
const STARTS_A_BATCH: usize = 4096;
const MOST_NAMED: usize = 100;
/// The lists around the hardest that are looked through for starts, and the memory of each.
const MOST_NEIGHBOURS: usize = 100_000;
const NEIGHBOUR_BYTES: u64 = 256;

#[derive(Clone, Debug)]
pub struct Audit {
    /// The moves that the hardest list needs, by a search from it alone.
    pub hardest_moves: Option<u32>,
    /// Whether the list that forces L fails under a cap of L − 1, by a search from it alone.
    pub forces_l: Option<bool>,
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
/// a quarter as many starts near the hardest. `forcing` is the start on record as forcing L.
pub fn audit(
    cell: &Cell,
    forcing: Option<&List>,
    samples: u32,
    seed: u64,
    control: &Control,
) -> Result<Audit> {
    let mut rng = Rng::with_seed(seed.rotate_left(16) ^ u64::from(cell.n << 8 | cell.column));
    let [maximum, cap] = [cell.m, cell.l].map(|value| value.exact().map(|value| value as u32));
    let fits = |list: &List, cap: u32| -> Result<bool> {
        let solution = shortest(list, Some(cap), control)?;
        Ok(solution.is_some_and(|solution| Some(moves_of(&solution)) <= maximum))
    };
    let faults = Mutex::new(Vec::new());
    let examine = |list: &List| {
        let Some(solution) = shortest(list, None, control)? else { return Ok(None) };
        if let Some(cap) = cap
            && solution.lists().iter().any(|step| step.length() > cap)
            && !fits(list, cap)?
        {
            faults.lock().unwrap().push(format!("{list} needs a cap above L"));
        }
        Ok(Some(moves_of(&solution)))
    };
    // Returns how many are solvable, and the most moves that one needs.
    let solve_each = |lists: &[List]| -> Result<(u32, Option<u32>)> {
        let all = lists.par_iter().with_max_len(1).map(examine).collect::<Result<Vec<_>>>()?;
        let too_hard = lists.iter().zip(&all).filter(|(_, moves)| **moves > maximum);
        let named = too_hard.filter_map(|(list, moves)| {
            Some(format!("{list} needs {} moves, more than M", (*moves)?))
        });
        let mut faults = faults.lock().unwrap();
        faults.extend(named);
        faults.truncate(MOST_NAMED);
        Ok((all.iter().flatten().count() as u32, all.into_iter().max().flatten()))
    };
    let (mut solvable, mut most_moves) = (0, None);
    for first in (0..samples).step_by(STARTS_A_BATCH) {
        let draw = |_| random_start(cell.n, cell.column, &mut rng);
        let (count, most) =
            solve_each(&Vec::from_iter((first..samples).take(STARTS_A_BATCH).map(draw)))?;
        (solvable, most_moves) = (solvable + count, most_moves.max(most));
    }
    let most_seen = MOST_NEIGHBOURS.min((control.spare() / 2 / NEIGHBOUR_BYTES) as usize);
    let _lease = control.lease(most_seen as u64 * NEIGHBOUR_BYTES)?;
    let near = cell.hardest.as_ref().map_or(Vec::new(), |hardest| {
        starts_near(hardest, samples.div_ceil(4) as usize, most_seen, &mut rng)
    });
    let (solvable_near, most_near) = solve_each(&near)?;
    let hardest_moves = solve_each(cell.hardest.as_slice())?.1;
    let forces = |(list, cap): (&List, u32)| -> Result<bool> {
        Ok(!fits(list, cap - 1)? && fits(list, cap)?)
    };
    let forces_l = forcing.zip(cap).map(forces).transpose()?;

    let mut faults = faults.into_inner().unwrap();
    if forces_l == Some(false) {
        faults.push("the list on record does not force L".to_string());
    }
    if hardest_moves != maximum {
        faults.push("the hardest list does not need M moves".to_string());
    }
    if solvable_near as usize != near.len() {
        faults.push("a neighbour of the hardest list is unsolvable".to_string());
    }
    let share = cell.c.exact().unwrap_or(0) as f64 / cell.total as f64;
    if tail_probability(solvable, samples, share) < IMPLAUSIBLE {
        faults.push(format!("{solvable} solvable starts of {samples} do not fit C"));
    }
    Ok(Audit {
        hardest_moves,
        forces_l,
        uniform: samples,
        solvable,
        expected: share * f64::from(samples),
        near: near.len() as u32,
        most_moves: most_moves.max(most_near),
        faults,
    })
}

fn moves_of(solution: &Solution) -> u32 {
    solution.moves().len() as u32
}

fn shortest(list: &List, cap: Option<u32>, control: &Control) -> Result<Option<Solution>> {
    match solve(list, cap, control)? {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::Unsolvable(_) => Ok(None),
        Outcome::GaveUp { .. } => control.check().and(Err(Error::OutOfMemory)),
    }
}

/// Up to `count` other starts of the same cell, the closest to `hardest` first.
fn starts_near(hardest: &List, count: usize, most_seen: usize, rng: &mut Rng) -> Vec<List> {
    let (n, mut near) = (hardest.largest(), Vec::new());
    let (mut seen, mut level) = (BTreeSet::from([hardest.0.clone()]), vec![hardest.0.clone()]);
    while near.len() < count && !level.is_empty() && seen.len() < most_seen {
        let room = most_seen - seen.len();
        level = level
            .iter()
            .flat_map(|list| neighbours(list, n))
            .filter(|list| seen.insert(list.clone()))
            .take(room)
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
        let faults = |cell: &Cell| audit(cell, None, 400, 1, &control).unwrap().faults.join("; ");
        assert_eq!(faults(&cell), "");
        let with_cap = |cap: u64| Cell { l: Value::Exact(cap), ..cell.clone() };
        assert!(faults(&with_cap(6)).contains("a cap above L"));
        let forces = |cap| audit(&with_cap(cap), cell.hardest.as_ref(), 1, 1, &control).unwrap();
        assert!(forces(8).faults.join("").contains("does not force L"));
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

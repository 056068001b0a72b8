//! Spot checks of finished cells, by searches that use no pivot, no floor and no shared bound.
//!
//! A witness shows only that M is at least its value. These checks could show that M or L is too
//! low, or that C is far off, even if the bounding logic that all methods share were wrong.

use super::near::{by_way_of, starts_near};
use crate::puzzle::{List, Moves, Solution, random_start};
use crate::results::cell::{Cell, Value};
use crate::results::ledger::live_classes;
use crate::search::{Game, Outcome, solve};
use crate::system::{Control, Silent, share_map};
use crate::{Error, Result};
use fastrand::Rng;
use std::cmp::Reverse;

/// A sample that chance explains less often than this does not fit C.
const IMPLAUSIBLE: f64 = 1e-6;
const STARTS_A_BATCH: usize = 4096;
const MOST_NAMED: usize = 100;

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

impl Audit {
    /// Whether C and M of the cell are known, and took a search.
    pub fn applies_to(cell: &Cell) -> bool {
        let (n, k) = (cell.n, cell.column);
        cell.m != Value::Unknown && k > 1 && live_classes(n, k).next().is_some()
    }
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
    let claim = Promise { maximum, cap, known: None, control };
    let (near, known) = match &cell.hardest {
        Some(hardest) => (
            starts_near(hardest, samples.div_ceil(4) as usize, &mut rng.clone(), control)?,
            claim.shortest(hardest)?,
        ),
        None => (Vec::new(), None),
    };
    let (nearby, hardest_moves) =
        (Promise { known: known.as_ref(), ..claim }, known.as_ref().map(moves_of));

    // The near starts go first: they need the most moves, which spares the others an exact search.
    let (mut most_moves, mut faults) = (None, Vec::new());
    let solvable_near = nearby.test(&near, &mut most_moves, &mut faults)?;
    let mut solvable = 0;
    for first in (0..samples).step_by(STARTS_A_BATCH) {
        let draw = |_| random_start(cell.n, cell.column, &mut rng);
        let batch = Vec::from_iter((first..samples).take(STARTS_A_BATCH).map(draw));
        solvable += claim.test(&batch, &mut most_moves, &mut faults)?;
    }
    if let Some(hardest) = &cell.hardest {
        faults.extend(nearby.examine(hardest)?.1);
    }
    let forces = |(list, cap): (&List, u32)| -> Result<bool> {
        Ok(claim.fits(list, Some(cap - 1))?.is_none() && claim.fits(list, Some(cap))?.is_some())
    };
    let forces_l = forcing.zip(cap).map(forces).transpose()?;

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
        most_moves,
        faults,
    })
}

/// That every solvable start has a solution of at most M moves under cap L.
#[derive(Clone, Copy)]
struct Promise<'a> {
    maximum: Option<u32>,
    cap: Option<u32>,
    /// A solution that the lists in question are likely to share in part.
    known: Option<&'a Solution>,
    control: &'a Control,
}

impl Promise<'_> {
    /// Returns how many of `lists` are solvable, and raises `most` to the most moves that one needs.
    ///
    /// Any solution within M moves and cap L bears the claim out. A shortest one can take gigabytes
    /// to find in row 16, so it is sought only where it would raise `most`, and one at a time.
    fn test(
        &self,
        lists: &[List],
        most: &mut Option<u32>,
        faults: &mut Vec<String>,
    ) -> Result<u32> {
        let (examined, mut solved) =
            (share_map(lists, self.control, |list, _| self.examine(list))?, Vec::new());
        for (list, found) in lists.iter().zip(examined) {
            let (moves, fault) = found?;
            solved.extend(moves.map(|moves| (moves, list)));
            faults.extend(fault);
        }
        faults.truncate(MOST_NAMED);
        solved.sort_by_key(|&(moves, _)| Reverse(moves));
        for &(moves, list) in &solved {
            if Some(moves) > *most && self.within(list, *most, None)?.is_none() {
                *most = self.shortest(list)?.as_ref().map(moves_of);
            }
        }
        Ok(solved.len() as u32)
    }

    /// The moves of some solution, if there is one, and how the list breaks the claim, if it does.
    fn examine(&self, list: &List) -> Result<(Option<u32>, Option<String>)> {
        if let Some(moves) = self.fits(list, self.cap)? {
            return Ok((Some(moves), None));
        }
        let moves = self.shortest(list)?.as_ref().map(moves_of);
        let fault = moves.map(|moves| match Some(moves) > self.maximum {
            true => format!("{list} needs {moves} moves, more than M"),
            false => format!("{list} needs a cap above L"),
        });
        Ok((moves, fault))
    }

    fn fits(&self, list: &List, cap: Option<u32>) -> Result<Option<u32>> {
        self.within(list, self.maximum, cap)
    }

    /// The moves of a solution that keeps to both bounds. None is within an undefined limit.
    fn within(&self, list: &List, limit: Option<u32>, cap: Option<u32>) -> Result<Option<u32>> {
        let Some(limit) = limit else { return Ok(None) };
        let keeps_to_bounds = |solution: &Solution| {
            let fits_cap = |step: &List| cap.is_none_or(|cap| step.length() <= cap);
            moves_of(solution) <= limit && solution.lists().iter().all(fits_cap)
        };
        if let Some(known) = self.known
            && let Some(joined) = by_way_of(known, list, self.control)?.filter(keeps_to_bounds)
        {
            return Ok(Some(moves_of(&joined)));
        }
        let game = Game { max_length: cap, ..Game::default() };
        let solution =
            self.solution(game.ask(list, Some(Moves(limit)), self.control, &Silent)?)?;
        Ok(solution.filter(keeps_to_bounds).as_ref().map(moves_of))
    }

    fn shortest(&self, list: &List) -> Result<Option<Solution>> {
        self.solution(solve(list, None, self.control)?)
    }

    fn solution(&self, outcome: Outcome) -> Result<Option<Solution>> {
        match outcome {
            Outcome::Solved(solution) => Ok(Some(solution)),
            Outcome::Unsolvable(_) => Ok(None),
            Outcome::GaveUp { .. } => self.control.check().and(Err(Error::OutOfMemory)),
        }
    }
}

fn moves_of(solution: &Solution) -> u32 {
    solution.moves().len() as u32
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
    use crate::engine::run::table;
    use crate::puzzle::distance;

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

    #[test]
    fn the_count_and_the_most_moves_are_those_of_the_plain_search() {
        let control = Control::default();
        for cell in table(8, [3, 4, 5, 6], &control).unwrap() {
            let [maximum, cap] = [cell.m, cell.l].map(|value| value.exact().map(|it| it as u32));
            let claim = Promise { maximum, cap, known: None, control: &control };
            let mut rng = Rng::with_seed(cell.column.into());
            let (mut most, mut plain_most, mut faults) = (None, None, Vec::new());
            for _ in 0..10 {
                let lists = Vec::from_iter((0..6).map(|_| random_start(8, cell.column, &mut rng)));
                let plain = Vec::from_iter(lists.iter().filter_map(|it| distance(&it.0, 8)));
                plain_most = plain_most.max(plain.iter().copied().max());
                let solvable = claim.test(&lists, &mut most, &mut faults).unwrap();
                assert_eq!((solvable as usize, most), (plain.len(), plain_most));
            }
            assert!(most.is_some() && faults.is_empty());
        }
    }
}

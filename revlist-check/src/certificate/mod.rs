//! Proves C, M and L of some cells from a list of solutions. docs/certificates.md has the argument.
//!
//! A class is all lists with values up to n and one sum. No move leaves it.

mod index;
mod list;
mod read;
mod search;
mod sweep;

use crate::input::{Lines, Result};
use crate::unproved;
use list::{List, Rules, sum_of};
use rayon::prelude::*;
use read::{Cell, Certificate};
use search::solve;
use std::collections::{BTreeMap, BTreeSet};
use sweep::Sweep;

/// For each n, sum and cap that needs a sweep, the cells that need it.
type Sweeps<'a> = BTreeMap<(u8, u32, usize), Vec<&'a Cell>>;

pub fn check(lines: &mut Lines, report: impl Fn(String)) -> Result<String> {
    let Certificate { cells, classes } = read::read(lines)?;
    let sweeps = sweeps(&cells);
    if let Some(((n, sum, cap), cells)) = sweeps.iter().find(|(key, _)| !classes.contains_key(key))
    {
        unproved!("{}: the certificate lacks class {n} {sum} {cap}", cells[0]);
    }
    let failure =
        cells.par_iter().find_map_first(|cell| lower_bounds(cell).err().map(|it| it.within(cell)));
    failure.map_or(Ok(()), Err)?;

    // By cell and cap, the starts with a solution within M moves.
    let mut counts = BTreeMap::<(u8, usize, usize), u64>::new();
    for (done, (&(n, sum, cap), cells)) in sweeps.iter().enumerate() {
        report(format!("sweep {} of {}: n={n} sum={sum} cap={cap}", done + 1, sweeps.len()));
        let sweep = Sweep::new(Rules { n, cap }, sum)?;
        for (cell, count) in cells.iter().zip(sweep.count(&classes[&(n, sum, cap)], cells)?) {
            let is_uncapped = cap == usize::from(n);
            if is_uncapped {
                sweep.refute_others(cell)?;
            }
            let l = cell.l.filter(|&l| l < n.into() && binding(n, sum, l) == cap);
            for cap in l.into_iter().chain(is_uncapped.then_some(cap)) {
                *counts.entry((n, cell.k, cap)).or_default() += count;
            }
        }
    }
    for cell in cells.iter().filter(|cell| cell.k > 1) {
        let count = |cap: usize| counts.get(&(cell.n, cell.k, cap)).copied().unwrap_or(0);
        let solvable = count(cell.n.into());
        if solvable != cell.c {
            unproved!("{cell}: C is {solvable}, not {}", cell.c);
        } else if let Some(l) = cell.l.filter(|&l| count(l) != solvable) {
            unproved!(
                "{cell}: only {} starts are shown to have a solution within M moves under L = {l}",
                count(l)
            );
        }
    }
    Ok(cells.iter().map(verdict).collect::<Vec<_>>().join("\n"))
}

fn verdict(cell: &Cell) -> String {
    let values = cell.m.zip(cell.l).map_or("M=- L=-".to_string(), |(m, l)| format!("M={m} L={l}"));
    format!("proved: n={} k={} C={} {values}", cell.n, cell.k, cell.c)
}

/// A value above the unused sum is in every list of the class. If n and n − 1 both are, then a solvable
/// start would have both at the centre, by `Rules::centre_test`.
fn may_be_solvable(n: u8, sum: u32) -> bool {
    let unused = (1..=u32::from(n)).sum::<u32>() - sum;
    unused + 1 >= n.into()
}

/// `cap`, or n if no list of the class is longer than `cap`.
fn binding(n: u8, sum: u32, cap: usize) -> usize {
    if cap < n.into() && (1..=cap as u32 + 1).sum::<u32>() <= sum { cap } else { n.into() }
}

fn sweeps(cells: &[Cell]) -> Sweeps<'_> {
    let mut sweeps = Sweeps::new();
    for cell in cells.iter().filter(|cell| cell.k > 1) {
        let sets = (0..=u16::MAX).filter(|&set| cell.has_start(set));
        let sums: BTreeSet<u32> = sets.map(sum_of).collect();
        for sum in sums.into_iter().filter(|&sum| may_be_solvable(cell.n, sum)) {
            let caps = cell.l.map(|l| binding(cell.n, sum, l)).into_iter().chain([cell.n.into()]);
            for cap in caps.collect::<BTreeSet<_>>() {
                sweeps.entry((cell.n, sum, cap)).or_default().push(cell);
            }
        }
    }
    sweeps
}

/// Shows that M and L are no lower than claimed, and that they are defined exactly if C is not 0.
fn lower_bounds(cell: &Cell) -> Result<()> {
    let (rules, k) = (Rules::uncapped(cell.n), cell.k);
    let (m, l) = match (k, cell.c, cell.m, cell.l) {
        (1, 1, Some(0), Some(1)) | (2.., 0, None, None) if cell.hardest.is_empty() => return Ok(()),
        (1, ..) => unproved!("the one start is its own reverse, so the line must end in 1 0 1"),
        (_, 1.., Some(m @ 1..), Some(l)) if (k..=rules.cap).contains(&l) => (m, l),
        _ => unproved!(
            "C = 0 goes with - - and no witness, and any other C with M > 0 and L from k to n"
        ),
    };
    // The test spares the largest searches, and any with a sum too high for `cuts`.
    let needs = |start: List, rules: Rules| {
        if rules.centre_test(sum_of(start.set))(start) {
            solve(start, rules, m, drop)
        } else {
            Ok(None)
        }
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
            unproved!(
                "the witness {forcing} has a solution within M moves under a cap below L = {l}"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;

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
use list::{List, Rules, members};
use rayon::prelude::*;
use read::{Cell, Certificate};
use search::refute;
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
                sweep.refute_others(cell, |start| {
                    unused(n, sum) >= n.into() || is_centred(start, n)
                })?;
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

/// The sum of the values that a list of the class lacks.
fn unused(n: u8, sum: u32) -> u32 {
    (1..=u32::from(n)).sum::<u32>() - sum
}

/// A value above the unused sum is in every list of the class. So it is never split or merged, the sum
/// before it never changes, and a solvable start has it at the centre. Two values cannot both stand there.
fn may_be_solvable(n: u8, sum: u32) -> bool {
    unused(n, sum) + 1 >= n.into()
}

fn is_centred(list: List, value: u8) -> bool {
    let before =
        |list: List| list.values().take_while(|&other| other != value).map(u32::from).sum::<u32>();
    before(list) == before(list.reversed())
}

/// `cap`, or n if no list of the class is longer than `cap`.
fn binding(n: u8, sum: u32, cap: usize) -> usize {
    if cap < n.into() && (1..=cap as u32 + 1).sum::<u32>() <= sum { cap } else { n.into() }
}

fn sweeps(cells: &[Cell]) -> Sweeps<'_> {
    let mut sweeps = Sweeps::new();
    for cell in cells.iter().filter(|cell| cell.k > 1) {
        let sets = (0..=u16::MAX).filter(|&set| cell.has_start(set));
        let sums: BTreeSet<u32> = sets.map(|set| members(set).map(u32::from).sum()).collect();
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
    let solvable = |values: &[u8], table: &str| {
        let start = rules.list(values.iter().copied()).filter(|start| cell.has_start(start.set()));
        let Some(start) = start else {
            unproved!("the witness of {table} is missing, or is no start of this cell")
        };
        if !may_be_solvable(cell.n, start.sum()) || refute(start, rules, m)?.is_some() {
            unproved!("the witness of {table}, {start}, has no solution within M = {m} moves");
        }
        Ok(start)
    };
    let hardest = solvable(&cell.hardest, "M")?;
    if refute(hardest, rules, m - 1)?.is_none() {
        unproved!("the witness {hardest} needs fewer than M = {m} moves");
    }
    // No cap can be below the length of the start.
    if l > k {
        let forcing = solvable(&cell.forcing, "L")?;
        if refute(forcing, Rules { cap: l - 1, ..rules }, m)?.is_none() {
            unproved!(
                "the witness {forcing} has a solution within M moves under a cap below L = {l}"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;

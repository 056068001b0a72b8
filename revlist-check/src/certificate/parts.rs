//! The parts that some claims need, and the verdict on each.

use super::list::{Rules, sum_of};
use super::marks::Marks;
use super::read::{Cell, Classes, Solution};
use crate::{input::Result, unproved};
use std::collections::{BTreeMap, BTreeSet};

pub struct Part<'a> {
    pub name: String,
    pub cells: Vec<&'a Cell>,
    /// The rules, the sum and the solutions of a sweep. None for the witnesses of a cell.
    pub class: Option<(Rules, u32, &'a [Solution])>,
    pub bytes: usize,
}

/// The smallest first. Only the claims decide which there are.
pub fn all<'a>(cells: &'a [Cell], classes: &'a Classes) -> Result<Vec<Part<'a>>> {
    let (mut parts, mut sweeps) = (Vec::new(), BTreeMap::<_, Vec<&Cell>>::new());
    for cell @ &Cell { n, k, l, .. } in cells {
        let name = format!("n{n}-k{k}-witnesses");
        parts.push(Part { name, cells: vec![cell], class: None, bytes: 0 });
        let sums = BTreeSet::from_iter((0..=u16::MAX).filter(|&it| cell.has_start(it)).map(sum_of));
        for sum in sums.into_iter().filter(|&sum| k > 1 && may_be_solvable(n, sum)) {
            // A cap that no list of the class exceeds is none.
            let cap = l.filter(|&l| l < n.into() && (1..=l as u32 + 1).sum::<u32>() <= sum);
            sweeps.entry((n, sum, cap.unwrap_or(n.into()))).or_default().push(cell);
        }
    }
    for ((n, sum, cap), cells) in sweeps {
        let Some(solutions) = classes.get(&(n, sum, cap)) else {
            unproved!("{}: the certificate lacks class {n} {sum} {cap}", cells[0]);
        };
        let (name, rules) = (format!("n{n}-sum{sum}-cap{cap}"), Rules { n, cap });
        let bytes = rules.sets(sum).map(Marks::bytes_for).sum();
        parts.push(Part { name, cells, class: Some((rules, sum, solutions)), bytes });
    }
    parts.sort_by_key(|part| part.bytes);
    Ok(parts)
}

/// A value above the unused sum is in every list of the class, so a solvable start has it at the centre,
/// by `Rules::centre_test`. Only one value can be there, and only if the others have an even sum.
fn may_be_solvable(n: u8, sum: u32) -> bool {
    let (n, unused) = (u32::from(n), (1..=u32::from(n)).sum::<u32>() - sum);
    unused >= n || (unused == n - 1 && (sum - n).is_multiple_of(2))
}

impl Part<'_> {
    /// What it has proved, and of which claims.
    pub fn verdict(&self, counts: &[u64]) -> String {
        let line = |(index, cell): (usize, &&Cell)| {
            let count = counts.get(index).map_or(String::new(), |it| format!(" solvable={it}"));
            format!("{} k={} {}{count}\n", self.name, cell.k, cell.bounds())
        };
        self.cells.iter().enumerate().map(line).collect()
    }

    /// A text counts only if it is just the verdict that this part would give for its counts.
    pub fn counts_in(&self, text: &str) -> Option<Vec<u64>> {
        let count = |word: &str| word.strip_prefix("solvable=")?.parse().ok();
        let mut counts = Vec::from_iter(text.split_whitespace().filter_map(count));
        counts.resize(self.class.map_or(0, |_| self.cells.len()), 0);
        (self.verdict(&counts) == text).then_some(counts)
    }
}

//! Which cells are wanted, and whether they can be computed at all.

use super::ledger::live_classes;
use super::{Cell, Ledger, Method, Part, Refusal, Table, Value};
use crate::puzzle::{Class, MAX_N, cell_total, triangular};
use crate::sweep::{MAX_SWEEP_N, Storage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The largest sum, and the most starts in a cell, for a search from each start.
const MAX_SINGLE_SUM: u32 = 255;
const MAX_SINGLE_STARTS: u128 = 2_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub rows: BTreeSet<u32>,
    /// `None` is every length.
    pub lengths: Option<BTreeSet<u32>>,
    /// `None` is every sum. By length, this selects classes to work on, and cells may stay open.
    pub sums: Option<BTreeSet<u32>>,
    pub by_sum: bool,
    pub tables: BTreeSet<Table>,
}

/// A selection, and how to work on it. None of the rest changes any value.
#[derive(Clone, Debug)]
pub struct Request {
    pub selection: Selection,
    /// `None` picks the cheapest method for each class.
    pub method: Option<Method>,
    /// For the matrix method. `None` picks the cheapest that fits for each class.
    pub storage: Option<Storage>,
    /// This share, counted from 1, of so many.
    pub shard: Option<(u32, u32)>,
    /// Other values than 0 choose other pivots, signs and an other order of classes.
    pub variant: u64,
}

impl From<Selection> for Request {
    fn from(selection: Selection) -> Self {
        Self { selection, method: None, storage: None, shard: None, variant: 0 }
    }
}

impl Selection {
    /// C, M and L of whole rows.
    pub fn rows(rows: impl IntoIterator<Item = u32>) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            lengths: None,
            sums: None,
            by_sum: false,
            tables: [Table::C, Table::M, Table::L].into(),
        }
    }

    pub fn with_lengths(self, lengths: impl IntoIterator<Item = u32>) -> Self {
        Self { lengths: Some(lengths.into_iter().collect()), ..self }
    }

    pub fn with_tables(self, tables: impl IntoIterator<Item = Table>) -> Self {
        Self { tables: tables.into_iter().collect(), ..self }
    }

    /// C and M by sum.
    pub fn by_sum(self) -> Self {
        Self { by_sum: true, ..self.with_tables([Table::C, Table::M]) }
    }

    pub fn lengths_of(&self, n: u32) -> impl Iterator<Item = u32> {
        (1..=n).filter(|k| self.lengths.as_ref().is_none_or(|lengths| lengths.contains(k)))
    }

    fn classes_of(&self, n: u32) -> impl Iterator<Item = Class> {
        Class::of_row(n)
            .filter(|class| self.sums.as_ref().is_none_or(|sums| sums.contains(&class.sum)))
    }

    /// The classes of row `n` that need a search, each with the selected lengths that it holds.
    pub fn searches_of(&self, n: u32) -> Vec<(Class, Vec<u32>)> {
        let wanted: Vec<u32> = self.lengths_of(n).filter(|&k| k >= 2).collect();
        let lengths = |class: Class| {
            wanted.iter().copied().filter(|&k| class.starts(k) > 0).collect::<Vec<_>>()
        };
        let searched = self.classes_of(n).filter(|class| class.needs_search());
        searched
            .map(|class| (class, lengths(class)))
            .filter(|(_, lengths)| !lengths.is_empty())
            .collect()
    }

    /// The selected cells, as far as `ledger` proves them.
    pub fn cells(&self, ledger: &Ledger) -> Vec<Cell> {
        let row = |&n: &u32| -> Vec<Cell> {
            if self.by_sum {
                self.classes_of(n).map(|class| ledger.cell_by_sum(class)).collect()
            } else {
                self.lengths_of(n).map(|k| ledger.cell(n, k)).collect()
            }
        };
        self.rows.iter().flat_map(row).collect()
    }

    /// Refuses ranges that select nothing, and choices that exclude each other.
    pub fn validate(&self) -> Result<(), Refusal> {
        let (Some(&first), Some(&last)) = (self.rows.first(), self.rows.last()) else {
            return Err(Refusal::NoRow);
        };
        Err(if first == 0 || last > MAX_N {
            Refusal::Row(if first == 0 { 0 } else { last })
        } else if self.lengths.as_ref().is_some_and(|lengths| lengths.contains(&0))
            || self.lengths_of(last).next().is_none()
        {
            Refusal::Lengths { last_row: last }
        } else if self.sums.is_some()
            && self.rows.iter().all(|&n| self.classes_of(n).next().is_none())
        {
            Refusal::Sums { lowest: first + 1, highest: triangular(last) }
        } else if self.by_sum && self.lengths.is_some() {
            Refusal::LengthsBySum
        } else if self.by_sum && self.tables.iter().any(|&table| table > Table::M) {
            Refusal::CapsBySum
        } else {
            return Ok(());
        })
    }

    /// Whether every selected value of a cell is proved.
    pub fn is_complete(&self, cell: &Cell) -> bool {
        self.tables.iter().all(|table| table.of(cell) != Value::Unknown)
    }
}

/// Whether a search from each start can do cell (n,k).
pub fn single_can_do(n: u32, k: u32) -> bool {
    k == 1
        || live_classes(n, k)
            .last()
            .is_none_or(|top| top.sum <= MAX_SINGLE_SUM && cell_total(n, k) <= MAX_SINGLE_STARTS)
}

impl Request {
    /// Refuses what cannot be computed, and says what would work.
    pub fn validate(&self) -> Result<(), Refusal> {
        let selection = &self.selection;
        selection.validate()?;
        for &n in &selection.rows {
            if selection.by_sum { self.validate_sums(n)? } else { self.validate_lengths(n)? }
        }
        Ok(())
    }

    fn sweeps_row(&self, n: u32) -> bool {
        n <= MAX_SWEEP_N && self.method != Some(Method::Single)
    }

    fn validate_lengths(&self, n: u32) -> Result<(), Refusal> {
        for k in self.selection.lengths_of(n).filter(|&k| k >= 2 && !self.sweeps_row(n)) {
            if cell_total(n, k) == u128::MAX || !single_can_do(n, k) {
                let longest = (1..n).take_while(|&k| single_can_do(n, k)).count();
                return Err(Refusal::out_of_reach(Part::Cell { n, k }, longest as u32));
            } else if live_classes(n, k).next().is_some() {
                self.refuse_forced_sweep(Part::Cell { n, k })?;
            }
        }
        Ok(())
    }

    fn validate_sums(&self, n: u32) -> Result<(), Refusal> {
        let feasible = |class: &Class| {
            class.start_lengths().map(|k| class.starts(k)).fold(0, u128::saturating_add)
                <= MAX_SINGLE_STARTS
        };
        for class in self
            .selection
            .classes_of(n)
            .filter(|class| !self.sweeps_row(n) && (class.needs_search() || n > MAX_SWEEP_N))
        {
            if !feasible(&class) {
                let highest = n + Class::of_row(n).take_while(feasible).count() as u32;
                return Err(Refusal::out_of_reach(Part::Class(class), highest));
            }
            self.refuse_forced_sweep(Part::Class(class))?;
        }
        Ok(())
    }

    fn refuse_forced_sweep(&self, what: Part) -> Result<(), Refusal> {
        match self.method {
            Some(method @ (Method::Matrix | Method::Scalar)) => Err(Refusal::NoSweep(what, method)),
            _ => Ok(()),
        }
    }
}

//! `revlist status`

use super::args::Format;
use super::plan::Work;
use super::{Status, console, session};
use revlist::internal::report::{ranges, sheet};
use revlist::internal::store::{Log, Store};
use revlist::internal::tables::{Ledger, Request, Schedule, Selection, Table};
use revlist::{Result, row};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The results directory. A run may be going in it
    #[arg(long)]
    dir: PathBuf,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let ledger = session::load(&self.dir)?;
        let mut rows = Vec::new();
        for ((n, by_sum), selection) in goals(&Log::selections(&Store::open(&self.dir)?)?, &ledger)
        {
            let (cells, classes) = (selection.cells(&ledger), selection.searches_of(n).len());
            let columns = |complete: bool| {
                ranges(
                    cells
                        .iter()
                        .filter(|cell| selection.is_complete(cell) == complete)
                        .map(|cell| cell.column),
                )
            };
            let tables: Vec<String> = selection.tables.iter().map(Table::to_string).collect();
            let request = Request::from(selection.clone());
            let left = Work::left(&request, &Schedule::new(&request), n, &ledger);
            let saved = ledger.classes().filter(|class| class.n == n).count();
            let time = if self.format == Format::Text {
                console::duration(left.seconds).into()
            } else {
                left.seconds.into()
            };
            let by = if by_sum { "sum" } else { "length" };
            rows.push(
                [
                    row![
                        n,
                        by,
                        tables.join(","),
                        columns(true),
                        columns(false),
                        saved,
                        classes - left.classes,
                        left.classes
                    ],
                    vec![time],
                ]
                .concat(),
            );
        }
        let time = if self.format == Format::Text { "time_left" } else { "seconds_left" };
        let columns = [
            "n",
            "by",
            "tables",
            "cells_done",
            "cells_left",
            "classes_saved",
            "classes_done",
            "classes_left",
            time,
        ];
        console::print(|out| sheet::write(out, self.format.style(), &columns, rows))?;
        Ok(Status::Done)
    }
}

/// For each row and kind of table, all that runs here have asked for. Git ignores the log and
/// `merge` leaves it behind, so a row that it does not mention is judged by its records.
fn goals(logged: &[Selection], ledger: &Ledger) -> BTreeMap<(u32, bool), Selection> {
    let mut goals: BTreeMap<(u32, bool), Selection> = BTreeMap::new();
    for (selection, &n) in
        logged.iter().flat_map(|selection| selection.rows.iter().map(move |n| (selection, n)))
    {
        let goal = goals
            .entry((n, selection.by_sum))
            .or_insert_with(|| Selection { rows: [n].into(), ..selection.clone() });
        let either =
            |a: &Option<BTreeSet<u32>>, b: &Option<BTreeSet<u32>>| Some(a.as_ref()? | b.as_ref()?);
        (goal.lengths, goal.sums) =
            (either(&goal.lengths, &selection.lengths), either(&goal.sums, &selection.sums));
        goal.tables.extend(&selection.tables);
    }
    let touched = ledger.touched_cells();
    for n in touched
        .iter()
        .map(|&(n, _)| n)
        .filter(|n| logged.iter().all(|selection| !selection.rows.contains(n)))
    {
        let is_begun =
            |&k: &u32| touched.contains(&(n, k)) || ledger.cell(n, k).c.exact().is_some();
        goals
            .entry((n, false))
            .or_insert_with(|| Selection::rows([n]).with_lengths((1..=n).filter(is_begun)));
    }
    goals
}

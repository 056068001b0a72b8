//! `revlist status`

use super::args::Format;
use super::session::{self, Session};
use super::{Status, console};
use revlist::internal::model::Table;
use revlist::internal::report::{ranges, sheet};
use revlist::internal::running::{Standing, standings};
use revlist::internal::store::Store;
use revlist::{Result, row};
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
    pub fn run(self, session: &Session) -> Result<Status> {
        let (ledger, requests) = (session::load(&self.dir)?, Store::open(&self.dir)?.requests()?);
        let row = |Standing { selection, done, open, classes_saved, classes_done, left }| {
            let tables: Vec<String> = selection.tables.iter().map(Table::to_string).collect();
            let by = if selection.by_sum { "sum" } else { "length" };
            let mut row = row![
                left.n,
                by,
                tables.join(","),
                ranges(done),
                ranges(open),
                classes_saved,
                classes_done,
                left.classes
            ];
            row.push(if self.format == Format::Text {
                console::duration(left.seconds).into()
            } else {
                left.seconds.into()
            });
            row
        };
        let rows = standings(&requests, &ledger, &session.control).into_iter().map(row);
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

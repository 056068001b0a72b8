//! `revlist status`

use super::args::Format;
use super::session::{self, Session};
use super::{Status, console};
use revlist::internal::running::{Standing, standings};
use revlist::internal::store::Store;
use revlist::internal::text::ranges;
use revlist::{Result, columns};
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
        let mut columns = columns![row: Standing;
            "n" => row.left.n,
            "by" => if row.selection.by_sum { "sum" } else { "length" },
            "tables" => row.selection.tables.iter().map(|table| table.name()).collect::<Vec<_>>().join(","),
            "cells_done" => ranges(row.done.clone()),
            "cells_left" => ranges(row.open.clone()),
            "classes_saved" => row.classes_saved,
            "classes_done" => row.classes_done,
            "classes_left" => row.left.classes,
        ];
        columns.extend(match self.format {
            Format::Text => {
                columns![row: Standing; "time_left" => console::duration(row.left.seconds)]
            }
            _ => columns![row: Standing; "seconds_left" => row.left.seconds],
        });
        console::print_rows(
            self.format.style(),
            &columns,
            standings(&requests, &ledger, &session.control),
        )?;
        Ok(Status::Done)
    }
}

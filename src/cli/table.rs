//! `revlist table`

use super::args::{Format, RequestArgs};
use super::console;
use super::console::Status;
use super::session::Session;
use crate::Result;
use crate::formats::write::export::{Figure, triangle};
use crate::formats::write::sheet::cell_columns;
use crate::results::{Cell, Selection, Table};
use std::path::PathBuf;

const SHARD_IS_DONE: &str = "note: this shard has done all that it can for now. A value is ? until the other shards have done their part. \
    Gather their work with revlist merge, and revlist status will show whether another round is needed";

#[derive(clap::Args)]
pub struct TableArgs {
    #[command(flatten)]
    request: RequestArgs,
    /// Save the work in this results directory. If the run is stopped, the same command resumes it
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The form of the output. In text, - marks a value that does not exist, and ? one that is not known yet
    #[arg(long, default_value = "text")]
    format: Format,
}

impl TableArgs {
    pub fn run(self, session: &Session) -> Result<Status> {
        let request = self.request.request()?;
        if request.shard.is_some() && self.dir.is_none() {
            console::warn("warning: without --dir, the work of this shard is not kept");
        }
        session.compute(
            &request,
            self.dir.as_deref(),
            self.request.checkpoint_every,
            0.0,
            |ledger, all_fit, reporter| {
                drop(reporter);
                let (selection, cells) = (&request.selection, request.selection.cells(ledger));
                self.print(selection, &cells)?;
                let is_partial =
                    request.shard.is_some() || (selection.sums.is_some() && !selection.by_sum);
                let is_complete = cells.iter().all(|cell| selection.is_complete(cell));
                if request.shard.is_some() && self.dir.is_some() && all_fit && !is_complete {
                    session.note(SHARD_IS_DONE);
                }
                Ok(if is_complete || all_fit && is_partial { Status::Done } else { Status::Open })
            },
        )
    }

    fn print(&self, Selection { tables, by_sum, .. }: &Selection, cells: &[Cell]) -> Result<()> {
        if self.format != Format::Text {
            return console::print_rows(self.format.style(), &cell_columns(tables, *by_sum), cells);
        }
        let laid_out = |&table: &Table| {
            triangle(&Vec::from_iter(
                cells.iter().map(|cell| Figure::of(table, cell.clone(), *by_sum)),
            ))
        };
        console::print_text(&Vec::from_iter(tables.iter().map(laid_out)).join("\n"))
    }
}

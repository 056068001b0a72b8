//! `revlist hardest`

use super::args::{Cells, Format, StoreArgs, advised};
use super::session::Session;
use super::{Status, console};
use revlist::internal::model::{Request, Table};
use revlist::internal::report::sheet;
use revlist::internal::running::{Run, all_hardest};
use revlist::{Error, Result, row};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cells: Cells,
    #[command(flatten)]
    store: StoreArgs,
    /// Take M from this results directory, and save it there if it is missing
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let selection = self.cells.selection().with_tables([Table::M]);
        let request = Request { storage: self.store.storage(), ..selection.into() };
        request.validate().map_err(advised)?;
        let computed = session.compute(&request, self.dir.as_deref(), Run::CHECKPOINT_INTERVAL)?;
        if !computed.all_fit {
            return Err(Error::OutOfMemory);
        }
        let hardest = all_hardest(
            &Run::new(&request, &session.control, &session.reporter()),
            &computed.ledger,
        )?;
        if hardest.is_empty() {
            session.note("note: no start of these cells is solvable");
        }
        let rows = hardest.iter().map(|start| row![start.n, start.k, start.moves, &start.list]);
        console::print(|out| {
            sheet::write(out, self.format.style(), &["n", "k", "moves", "list"], rows)
        })?;
        Ok(Status::Done)
    }
}

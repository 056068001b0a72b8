//! `revlist plan`

use super::args::{Format, RequestArgs};
use super::session::{self, Session};
use super::{Status, console};
use revlist::internal::model::Ledger;
use revlist::internal::report::sheet::{self, Style};
use revlist::internal::running::Work;
use revlist::internal::runtime::format_size;
use revlist::{Result, row};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    /// Count only the work that this directory has not done
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let request = self.request.request()?;
        // The directory of a run that has not begun is missing or empty.
        let begun =
            self.dir.filter(|dir| dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()));
        let ledger = begun.map_or(Ok(Ledger::default()), |dir| session::load(&dir))?;
        let rows = Work::left(&request, &ledger, &session.control);
        let threads = rayon::current_num_threads();
        if self.format != Format::Text {
            let columns = [
                "n",
                "classes",
                "lists",
                "memory_bytes",
                "seconds",
                "longest_class_seconds",
                "threads",
            ];
            let rows = rows.iter().map(|work| {
                row![
                    work.n,
                    work.classes,
                    work.lists,
                    work.bytes,
                    work.seconds,
                    work.longest,
                    threads
                ]
            });
            return console::print(|out| sheet::write(out, self.format.style(), &columns, rows))
                .map(|()| Status::Done);
        }
        let peak = rows.iter().map(|work| work.bytes).max().unwrap_or(0);
        let seconds = rows.iter().map(|work| work.seconds).sum();
        console::print(|out| {
            let lines = rows.iter().map(|work| {
                row![
                    work.n,
                    work.classes,
                    work.lists,
                    format_size(work.bytes),
                    console::duration(work.seconds)
                ]
            });
            sheet::write(
                out,
                Style::Text,
                &["n", "classes", "lists to search", "peak memory", "time"],
                lines,
            )?;
            writeln!(
                out,
                "\nEstimated: peak memory {}, time {} with {threads} threads.",
                format_size(peak),
                console::duration(seconds)
            )?;
            if peak > session.control.limit() {
                writeln!(
                    out,
                    "That is above the memory limit here, {}: the largest classes would be left undone.",
                    format_size(session.control.limit())
                )?;
            }
            Ok(())
        })?;
        Ok(Status::Done)
    }
}

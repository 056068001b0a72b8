//! `revlist plan`

use super::args::{Format, RequestArgs};
use super::session::{self, Session};
use super::{Status, console};
use revlist::internal::report::sheet::{self, Style};
use revlist::internal::runtime::machine::format_size;
use revlist::internal::tables::{Ledger, Request, Schedule};
use revlist::{Result, row};
use std::collections::BTreeSet;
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

/// The estimated work that is left in one row.
#[derive(Default)]
pub struct Work {
    pub classes: usize,
    pub lists: u128,
    pub bytes: u64,
    pub seconds: f64,
    /// The time of the longest unit, which no number of shards divides.
    pub longest: f64,
}

impl Work {
    pub fn left(request: &Request, schedule: &Schedule, n: u32, ledger: &Ledger) -> Self {
        let (mut work, mut classes) = (Work::default(), BTreeSet::new());
        for unit in schedule.left(n, ledger) {
            let estimate = unit.estimate(request);
            if classes.insert(unit.class) {
                work.lists += estimate.lists;
            }
            work.bytes = work.bytes.max(estimate.process_bytes());
            work.seconds += estimate.wall_seconds();
            work.longest = work.longest.max(estimate.wall_seconds());
        }
        Work { classes: classes.len(), ..work }
    }
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let request = self.request.request()?;
        // The directory of a run that has not begun is missing or empty.
        let begun =
            self.dir.filter(|dir| dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()));
        let ledger = begun.map_or(Ok(Ledger::default()), |dir| session::load(&dir))?;
        let schedule = Schedule::new(&request);
        let rows: Vec<(u32, Work)> = request
            .selection
            .rows
            .iter()
            .map(|&n| (n, Work::left(&request, &schedule, n, &ledger)))
            .collect();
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
            let rows = rows.iter().map(|(n, work)| {
                row![*n, work.classes, work.lists, work.bytes, work.seconds, work.longest, threads]
            });
            return console::print(|out| sheet::write(out, self.format.style(), &columns, rows))
                .map(|()| Status::Done);
        }
        let peak = rows.iter().map(|(_, work)| work.bytes).max().unwrap_or(0);
        let seconds = rows.iter().map(|(_, work)| work.seconds).sum();
        console::print(|out| {
            let lines = rows.iter().map(|(n, work)| {
                row![
                    *n,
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
            if peak > session.memory {
                writeln!(
                    out,
                    "That is above the memory limit here, {}: the largest classes would be left undone.",
                    format_size(session.memory)
                )?;
            }
            Ok(())
        })?;
        Ok(Status::Done)
    }
}

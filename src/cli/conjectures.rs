//! `revlist conjectures`

use super::args::Format;
use super::session::{self, Session};
use super::{Status, console};
use revlist::internal::audit::{Evidence, test_all};
use revlist::internal::report::sheet;
use revlist::{Result, row};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The results directory
    #[arg(long)]
    dir: PathBuf,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let evidence = test_all(&session::load(&self.dir)?, &session.control)?;
        console::print(|out| {
            if self.format != Format::Text {
                let rows = evidence.into_iter().map(|item| {
                    row![item.statement, item.status, item.rows, item.details.join("; ")]
                });
                return sheet::write(
                    out,
                    self.format.style(),
                    &["statement", "status", "rows", "details"],
                    rows,
                );
            }
            writeln!(out, "Evidence from the computed rows. None of it is a proof for larger n.")?;
            for Evidence { statement, status, rows, details } in &evidence {
                let verdict = match *status {
                    "holds" => format!("holds for n = {rows}"),
                    "fails" if rows.is_empty() => "counterexamples:".to_string(),
                    "fails" => format!("holds for n = {rows}; counterexamples:"),
                    "pattern" => format!("seen for n = {rows}:"),
                    _ => "untested: the directory has no such cell".to_string(),
                };
                writeln!(out, "\n{statement}\n  {verdict}")?;
                details.iter().try_for_each(|detail| writeln!(out, "    {detail}"))?;
            }
            Ok(())
        })?;
        Ok(Status::Done)
    }
}

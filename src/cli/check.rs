//! `revlist check`

use super::args::{Format, parse_seconds};
use super::session::Session;
use super::{Status, console};
use revlist::internal::puzzle::{Limits, read_solutions};
use revlist::internal::report::sheet::{self, Field};
use revlist::internal::solve::solve_reporting;
use revlist::{Error, Outcome, Result, Solution, row};
use std::path::PathBuf;
use std::time::Duration;

const STOPPED: &str = "cannot tell whether it is a shortest one: \
                       the search for the fewest moves stopped at its limit (--timeout, --memory)";
const TOO_LARGE: &str = "cannot tell whether it is a shortest one: the list is too large to search";

#[derive(clap::Args)]
pub struct Args {
    /// One or more solutions: a list a line, or lists joined by arrows, or JSON. - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Stop looking for a shorter solution after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let reading = console::read(&self.file, read_solutions)?;
        reading.notes.iter().for_each(|note| session.note(&format!("note: {note}")));
        let (mut rows, mut status) = (Vec::new(), Status::Done);
        for steps in &reading.items {
            let start = Limits::REPLAY.list(steps[0].clone())?;
            let (text, row) = match Solution::check_within(Limits::REPLAY, steps) {
                Ok(solution) => {
                    let (moves, fewest) =
                        (solution.moves().len(), self.fewest_moves(&solution, session)?);
                    let verdict = match fewest {
                        Some(fewest) if fewest == moves => "it is a shortest one".to_string(),
                        Some(fewest) => format!("a shorter one exists, of {fewest} moves"),
                        None if Limits::SEARCH.admits(&start) => STOPPED.to_string(),
                        None => TOO_LARGE.to_string(),
                    };
                    let shortest = Field::if_known(fewest.map(|fewest| fewest == moves));
                    (
                        format!("legal solution of {moves} moves; {verdict}"),
                        row![
                            &start,
                            true,
                            moves,
                            shortest,
                            Field::if_known(fewest),
                            Field::Absent,
                            Field::Absent
                        ],
                    )
                }
                Err(flaw) => {
                    status = Status::No;
                    (
                        format!("illegal at {flaw}"),
                        row![
                            &start,
                            false,
                            Field::Absent,
                            Field::Absent,
                            Field::Absent,
                            flaw.step,
                            flaw.rule
                        ],
                    )
                }
            };
            if self.format == Format::Text {
                console::print_text(&format!("{start}: {text}\n"))?;
            }
            rows.push(row);
        }
        if self.format != Format::Text {
            console::print(|out| {
                sheet::write(
                    out,
                    self.format.line_style(),
                    &["list", "legal", "moves", "shortest", "fewest_moves", "step", "rule"],
                    rows,
                )
            })?;
        }
        Ok(status)
    }

    fn fewest_moves(&self, solution: &Solution, session: &Session) -> Result<Option<usize>> {
        let start = &solution.lists()[0];
        if solution.moves().len() == start.least_moves() {
            return Ok(Some(start.least_moves()));
        } else if !Limits::SEARCH.admits(start) {
            return Ok(None);
        }
        match solve_reporting(
            start,
            None,
            &session.control.with_timeout(self.timeout),
            &session.reporter(),
        )? {
            Outcome::Solved(shortest) => Ok(Some(shortest.moves().len())),
            Outcome::GaveUp { at_least, .. } => {
                Ok(Some(solution.moves().len()).filter(|&moves| moves == at_least as usize))
            }
            Outcome::Unsolvable(_) => Err(Error::Contradiction(format!(
                "the search calls {start} unsolvable, yet this solution is legal"
            ))),
        }
    }
}

//! `revlist solve`

use super::Status;
use super::args::parse_seconds;
use super::console::{self, Reporter};
use super::session::Session;
use clap::ValueEnum;
use rayon::prelude::*;
use revlist::internal::puzzle::{VERDICTS, read_lists};
use revlist::internal::report::sheet::{self, Field, Style};
use revlist::internal::report::{solution_text, svg};
use revlist::internal::runtime::Progress;
use revlist::internal::solve::solve_reporting;
use revlist::{Error, Limit, List, Outcome, Result, refuse, row};
use std::path::PathBuf;
use std::time::Duration;

const COLUMNS: [&str; 8] =
    ["list", "status", "moves", "path", "reason", "at_least", "at_most", "line"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Svg,
}

#[derive(clap::Args)]
pub struct Args {
    /// The list, such as 7 5 3 or "[7, 5, 3]"
    #[arg(
        allow_negative_numbers = true,
        required_unless_present = "file",
        conflicts_with = "file"
    )]
    list: Vec<String>,
    /// Solve each line of this file, in parallel. - is standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// Allow no list of more than L elements on the way
    #[arg(long, value_name = "L")]
    max_length: Option<u32>,
    /// Give up on a list after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The form of the output. svg draws the solution as coloured rods
    #[arg(long, default_value = "text")]
    format: Format,
}

/// A list, or why its line is none, with the number of that line in a file.
type Question = (Option<usize>, Result<List>);

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let questions = self.questions(session)?;
        if self.format == Format::Svg && questions.len() > 1 {
            refuse!("--format svg draws one list, and there are {}", questions.len());
        } else if self.format == Format::Csv {
            console::print(|out| sheet::write(out, Style::Csv, &COLUMNS, []))?;
        }
        let (reporter, mut status) = (session.reporter(), Status::Done);
        if questions.len() > 1 {
            reporter.expect(questions.len() as u64);
        }
        // Answers are printed a batch at a time, which keeps their order and loses little to an interruption.
        for batch in questions.chunks(64 * rayon::current_num_threads()) {
            let outcomes: Vec<Result<Outcome>> = batch
                .par_iter()
                .with_max_len(1)
                .map(|question| self.answer(question, session, &reporter))
                .collect();
            for (question, mut outcome) in batch.iter().zip(outcomes) {
                if batch.len() > 1
                    && matches!(outcome, Ok(Outcome::GaveUp { limit: Limit::Memory, .. }))
                {
                    outcome = self.answer(question, session, &reporter);
                }
                status = status.max(reporter.suspended(|| self.print(question, outcome))?);
            }
        }
        Ok(status)
    }

    fn questions(&self, session: &Session) -> Result<Vec<Question>> {
        if let Some(file) = &self.file {
            let reading = console::read(file, read_lists)?;
            reading.notes.iter().for_each(|note| session.note(&format!("note: {note}")));
            return Ok(reading.items.into_iter().map(|(line, list)| (Some(line), list)).collect());
        }
        // The words make one list, unless each is a whole list of its own.
        let separate: Option<Vec<List>> = self
            .list
            .iter()
            .map(|word| word.parse().ok().filter(|list: &List| list.values().len() > 1))
            .collect();
        let lists =
            separate.map_or_else(|| self.list.join(" ").parse().map(|list| vec![list]), Ok)?;
        Ok(lists.into_iter().map(|list| (None, Ok(list))).collect())
    }

    fn answer(
        &self,
        (line, list): &Question,
        session: &Session,
        reporter: &Reporter,
    ) -> Result<Outcome> {
        let list = list.as_ref().map_err(|error| Error::Input(error.to_string()))?;
        let control = self
            .timeout
            .map_or(session.control.clone(), |timeout| session.control.with_timeout(timeout));
        let outcome = solve_reporting(list, self.max_length, &control, reporter);
        reporter.advance(1);
        match (outcome, line) {
            (Err(Error::Input(cause)), Some(line)) => refuse!("line {line}: {cause}"),
            (outcome, _) => outcome,
        }
    }

    fn print(&self, (line, list): &Question, outcome: Result<Outcome>) -> Result<Status> {
        let absent = || Field::Absent;
        let named = list.as_ref().map_or(String::new(), List::to_string);
        let (status, text, fields) = match &outcome {
            Ok(Outcome::Solved(solution)) => {
                let text = if self.format == Format::Svg {
                    svg::rods(solution)
                } else {
                    solution_text(solution)
                };
                (
                    Status::Done,
                    text,
                    row![
                        "solved",
                        solution.moves().len(),
                        Field::Path(solution.lists().to_vec()),
                        absent(),
                        absent(),
                        absent()
                    ],
                )
            }
            Ok(Outcome::Unsolvable(reason)) => {
                let within =
                    self.max_length.map_or(String::new(), |cap| format!(" within length {cap}"));
                (
                    Status::No,
                    format!("{named}{}{within}: {reason}\n", VERDICTS[1]),
                    row!["unsolvable", absent(), absent(), reason.to_string(), absent(), absent()],
                )
            }
            &Ok(Outcome::GaveUp { limit, at_least, at_most }) => {
                let reason = if limit == Limit::Time {
                    "the time limit (--timeout)"
                } else {
                    "the memory limit (--memory)"
                };
                let bounds =
                    at_most.map_or(format!("any solution has at least {at_least} moves"), |most| {
                        format!("it is solvable, in at least {at_least} and at most {most} moves")
                    });
                (
                    Status::Open,
                    format!("{named}{} at {reason}: {bounds}\n", VERDICTS[2]),
                    row![
                        "gave_up",
                        absent(),
                        absent(),
                        reason,
                        at_least,
                        at_most.map_or(absent(), Field::from)
                    ],
                )
            }
            Err(Error::Input(cause)) if line.is_some() => {
                console::warn(&format!("error: {cause}"));
                (
                    Status::BadInput,
                    String::new(),
                    row!["invalid", absent(), absent(), cause.as_str(), absent(), absent()],
                )
            }
            Err(_) => return outcome.map(|_| Status::BadInput),
        };
        let row = [
            vec![list.as_ref().map_or(absent(), Field::from)],
            fields,
            vec![line.map_or(absent(), Field::from)],
        ]
        .concat();
        match self.format {
            Format::Svg if status != Status::Done => console::warn(text.trim_end()),
            Format::Text | Format::Svg => console::print_text(&text)?,
            Format::Csv => console::print(|out| sheet::write_csv(out, [row]))?,
            Format::Json => {
                console::print(|out| sheet::write(out, Style::JsonLines, &COLUMNS, [row]))?
            }
        }
        Ok(status)
    }
}

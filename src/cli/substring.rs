//! `revlist substring`

use super::args::{Format, Ranges, parse_count};
use super::session::Session;
use super::verify::print_findings;
use super::{Status, console};
use revlist::internal::audit::{Finding, SUBSTRING_RANGE, check_substring};
use revlist::internal::games::inconsistent;
use revlist::internal::report::read_answers;
use revlist::internal::report::sheet::{self, Field};
use revlist::internal::text::{on_line, uncommented};
use revlist::{Result, SubstringTable, refuse, row};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").args(["n", "table", "verify", "losing", "counts"]))]
pub struct Args {
    /// Positions, each answered by its smallest winning move or -1 [default: read standard input]
    #[arg(value_parser = parse_position, allow_negative_numbers = true)]
    n: Vec<u64>,
    /// In text, also show all legal and all winning moves
    #[arg(long, alias = "all")]
    moves: bool,
    /// Print n, wins and move for a range of positions
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    table: Option<Ranges>,
    /// Print the losing positions up to LIMIT
    #[arg(long, value_name = "LIMIT", value_parser = parse_position)]
    losing: Option<u64>,
    /// Count the losing positions from 0 to each power of ten up to LIMIT
    #[arg(long, value_name = "LIMIT", value_parser = parse_position)]
    counts: Option<u64>,
    /// Check the table up to LIMIT against the rules and the published examples
    #[arg(long, value_name = "LIMIT", value_parser = parse_position, allow_negative_numbers = true)]
    verify: Option<u64>,
    /// With --verify, also check this table of n and answer
    #[arg(long, value_name = "FILE", requires = "verify")]
    against: Option<PathBuf>,
    /// The form of the output [default: text, but csv for --table]
    #[arg(long)]
    format: Option<Format>,
}

fn parse_position(text: &str) -> Result<u64> {
    parse_count(text, "a position", SubstringTable::MAX)
}

fn read_positions(text: &str) -> Result<Vec<u64>> {
    let words = (1..).zip(text.lines()).flat_map(|(line, text)| {
        uncommented(text).split_whitespace().map(move |word| (line, word))
    });
    let positions: Vec<u64> = words
        .map(|(line, word)| parse_position(word).map_err(on_line(line)))
        .collect::<Result<_>>()?;
    if positions.is_empty() {
        refuse!("there is no position to answer");
    }
    Ok(positions)
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let solved =
            |limit: u64| SubstringTable::reporting(limit, &session.control, &session.reporter());
        let format =
            self.format.unwrap_or(if self.table.is_some() { Format::Csv } else { Format::Text });
        let write = |columns: &[&str], rows: &mut dyn Iterator<Item = Vec<Field>>| {
            console::print(|out| sheet::write(out, format.style(), columns, rows))
        };
        if let Some(limit) = self.verify {
            let answers = self
                .against
                .as_deref()
                .map(|file| console::read(file, read_answers))
                .transpose()?;
            // Their rows are compared only with positions that have been verified.
            let limit = answers.iter().flatten().map(|answer| answer.n).fold(limit, u64::max);
            let table = solved(limit.max(SUBSTRING_RANGE))?;
            let mut findings = check_substring(
                limit,
                &table,
                inconsistent(&table, limit, &session.control, &session.reporter())?,
            )
            .to_vec();
            findings.extend(answers.map(|answers| {
                Finding::new(
                    "rows of the file",
                    answers.len(),
                    answers.iter().filter_map(|answer| answer.fault(&table)).collect(),
                )
            }));
            return print_findings(&findings, format);
        } else if let Some(range) = &self.table {
            let table = solved(range.highest())?;
            write(
                &["n", "wins", "move"],
                &mut range.values().map(|n| row![n, table.wins(n), table.answer(n)]),
            )?;
        } else if let Some(limit) = self.losing {
            write(&["n"], &mut solved(limit)?.losing().map(|n| row![n]))?;
        } else if let Some(limit) = self.counts {
            let table = solved(limit)?;
            let powers = std::iter::successors(Some(10u64), |power| Some(power * 10))
                .take_while(|&power| power <= limit);
            write(
                &["limit", "losing"],
                &mut powers
                    .map(|power| row![power, table.losing().take_while(|&n| n <= power).count()]),
            )?;
        } else {
            let positions = if self.n.is_empty() {
                console::read(Path::new("-"), read_positions)?
            } else {
                self.n.clone()
            };
            self.answer(
                &positions,
                &solved(positions.iter().copied().max().unwrap_or(0))?,
                format,
            )?;
        }
        Ok(Status::Done)
    }

    fn answer(&self, positions: &[u64], table: &SubstringTable, format: Format) -> Result<()> {
        console::print(|out| {
            if format == Format::Text && !self.moves {
                return positions.iter().try_for_each(|&n| writeln!(out, "{}", table.answer(n)));
            }
            let rows = positions.iter().map(|&n| {
                row![
                    n,
                    table.wins(n),
                    table.answer(n),
                    SubstringTable::legal_moves(n),
                    table.winning_moves(n)
                ]
            });
            sheet::write(
                out,
                format.line_style(),
                &["n", "wins", "move", "legal_moves", "winning_moves"],
                rows,
            )
        })
    }
}

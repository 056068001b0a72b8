//! What `solve` and `strategy` share: the lists that they are asked about, and the form of an answer.

use super::session::Session;
use super::{Status, console};
use clap::ValueEnum;
use revlist::internal::puzzle::{Limits, VERDICTS, read_list, read_lists};
use revlist::internal::report::sheet::{Column, Style};
use revlist::internal::report::{rods, solution_text};
use revlist::{Error, List, Result, Solution, columns, refuse};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Svg,
}

#[derive(clap::Args)]
pub struct Lists {
    /// The list, such as 7 5 3 or "[7, 5, 3]"
    #[arg(
        allow_negative_numbers = true,
        required_unless_present = "file",
        conflicts_with = "file"
    )]
    list: Vec<String>,
    /// Answer each line of this file. - is standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// The form of the output. svg draws the solution as coloured rods
    #[arg(long, default_value = "text")]
    format: Format,
}

/// A list, or why its line is none.
pub struct Question {
    /// Its place in a file.
    line: Option<usize>,
    list: Result<List>,
}

pub enum Answer {
    Solved(Solution),
    /// `text` follows the verdict in the text form, and `reason` stands in the others.
    Unsolvable {
        text: String,
        reason: String,
    },
    GaveUp {
        text: String,
        reason: &'static str,
        at_least: Option<u32>,
        at_most: Option<u32>,
    },
}

impl Question {
    /// Puts the list to `answer`. A refusal names the line.
    pub fn ask<T>(&self, answer: impl FnOnce(&List) -> Result<T>) -> Result<T> {
        let list = self.list.as_ref().map_err(|error| Error::Input(error.to_string()))?;
        match (answer(list), self.line) {
            (Err(Error::Input(cause)), Some(line)) => refuse!("line {line}: {cause}"),
            (outcome, _) => outcome,
        }
    }
}

impl Lists {
    /// Reads the lists, and prints what goes before their answers.
    pub fn begin(&self, limits: Limits, session: &Session) -> Result<Vec<Question>> {
        let questions = self.read(limits, session)?;
        if self.format == Format::Svg && questions.len() > 1 {
            refuse!("--format svg draws one list, and there are {}", questions.len());
        } else if self.format == Format::Csv {
            console::print_rows(Style::Csv, &Row::columns(), Vec::<Row>::new())?;
        }
        Ok(questions)
    }

    fn read(&self, limits: Limits, session: &Session) -> Result<Vec<Question>> {
        if let Some(file) = &self.file {
            let reading =
                console::read_items(file, &session.control, |text| read_lists(text, limits))?;
            let question = |(line, list)| Question { line: Some(line), list };
            return Ok(reading.items.into_iter().map(question).collect());
        }
        // The words make one list, unless each is a whole list of its own.
        let whole =
            |word: &String| read_list(word, limits).ok().filter(|list| list.values().len() > 1);
        let lists = match self.list.iter().map(whole).collect() {
            Some(lists) => lists,
            None => vec![read_list(&self.list.join(" "), limits)?],
        };
        Ok(lists.into_iter().map(|list| Question { line: None, list: Ok(list) }).collect())
    }

    pub fn print(&self, question: &Question, answer: Result<Answer>) -> Result<Status> {
        let list = question.list.as_ref().ok().cloned();
        let named = list.as_ref().map_or(String::new(), List::to_string);
        let mut row = Row { list, line: question.line, ..Row::default() };
        let (status, text) = match answer {
            Ok(Answer::Solved(solution)) => {
                let show = if self.format == Format::Svg { rods } else { solution_text };
                (Status::Done, show(row.solution.insert(solution)))
            }
            Ok(Answer::Unsolvable { text, reason }) => {
                row.reason = Some(reason);
                (Status::No, format!("{named}{}{text}\n", VERDICTS[1]))
            }
            Ok(Answer::GaveUp { text, reason, at_least, at_most }) => {
                row = Row { reason: Some(reason.to_string()), at_least, at_most, ..row };
                (Status::Open, format!("{named}{}{text}\n", VERDICTS[2]))
            }
            Err(Error::Input(cause)) if row.line.is_some() => {
                console::warn(&format!("error: {cause}"));
                row.reason = Some(cause);
                (Status::BadInput, String::new())
            }
            Err(error) => return Err(error),
        };
        row.status = ["solved", "unsolvable", "invalid", "gave_up"][status as usize];
        match self.format {
            Format::Svg if status != Status::Done => console::warn(text.trim_end()),
            Format::Text | Format::Svg => console::print_text(&text)?,
            Format::Csv => console::print_rows(Style::CsvBody, &Row::columns(), [row])?,
            Format::Json => console::print_rows(Style::JsonLines, &Row::columns(), [row])?,
        }
        Ok(status)
    }
}

/// An answer in CSV and JSON.
#[derive(Default)]
struct Row {
    list: Option<List>,
    status: &'static str,
    solution: Option<Solution>,
    reason: Option<String>,
    at_least: Option<u32>,
    at_most: Option<u32>,
    line: Option<usize>,
}

impl Row {
    fn columns() -> Vec<Column<'static, Row>> {
        columns![row: Row;
            "list" => Field::if_present(row.list.as_ref()),
            "status" => row.status,
            "moves" => Field::if_present(row.solution.as_ref().map(|it| it.moves().len())),
            "path" => Field::if_present(row.solution.as_ref().map(|it| Field::Path(it.lists().to_vec()))),
            "reason" => Field::if_present(row.reason.as_deref()),
            "at_least" => Field::if_present(row.at_least),
            "at_most" => Field::if_present(row.at_most),
            "line" => Field::if_present(row.line),
        ]
    }
}

//! What `solve` and `strategy` share: the lists that they are asked about, and the form of an answer.

use super::session::Session;
use super::{Status, console};
use clap::ValueEnum;
use revlist::internal::puzzle::{Limits, VERDICTS, read_list, read_lists};
use revlist::internal::report::sheet::{self, Field, Style};
use revlist::internal::report::{solution_text, svg};
use revlist::{Error, List, Result, Solution, refuse, row};
use std::path::PathBuf;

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
            console::print(|out| sheet::write(out, Style::Csv, &COLUMNS, []))?;
        }
        Ok(questions)
    }

    fn read(&self, limits: Limits, session: &Session) -> Result<Vec<Question>> {
        if let Some(file) = &self.file {
            let reading = console::read(file, |text| read_lists(text, limits))?;
            reading.notes.iter().for_each(|note| session.note(&format!("note: {note}")));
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

    pub fn print(
        &self,
        Question { line, list }: &Question,
        answer: Result<Answer>,
    ) -> Result<Status> {
        use Field::Absent;
        let named = list.as_ref().map_or(String::new(), List::to_string);
        let (status, text, fields) = match answer {
            Ok(Answer::Solved(solution)) => {
                let show = if self.format == Format::Svg { svg::rods } else { solution_text };
                let (moves, path) =
                    (solution.moves().len(), Field::Path(solution.lists().to_vec()));
                (Status::Done, show(&solution), row!["solved", moves, path, Absent, Absent, Absent])
            }
            Ok(Answer::Unsolvable { text, reason }) => {
                let fields = row!["unsolvable", Absent, Absent, reason, Absent, Absent];
                (Status::No, format!("{named}{}{text}\n", VERDICTS[1]), fields)
            }
            Ok(Answer::GaveUp { text, reason, at_least, at_most }) => {
                let [least, most] = [at_least, at_most].map(|it| it.map_or(Absent, Field::from));
                let fields = row!["gave_up", Absent, Absent, reason, least, most];
                (Status::Open, format!("{named}{}{text}\n", VERDICTS[2]), fields)
            }
            Err(Error::Input(cause)) if line.is_some() => {
                console::warn(&format!("error: {cause}"));
                (
                    Status::BadInput,
                    String::new(),
                    row!["invalid", Absent, Absent, cause, Absent, Absent],
                )
            }
            Err(error) => return Err(error),
        };
        let (list, line) =
            (list.as_ref().map_or(Absent, Field::from), line.map_or(Absent, Field::from));
        let row = [vec![list], fields, vec![line]].concat();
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

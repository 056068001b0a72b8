//! Reads someone else's table of the substring game.

use super::delimited;
use crate::text::{bounded_number, on_line, quoted, uncommented, whole_number};
use crate::{Result, SubstringTable, refuse};

const POSITION: &[&str] = &["n", "position", "number", "input"];
const ANSWER: &[&str] =
    &["move", "answer", "output", "result", "value", "winning move", "winning_move", "a(n)"];
const WINS: &[&str] = &["wins", "win", "winning"];

/// One row: what it says of position `n`.
#[derive(Debug, PartialEq, Eq)]
pub struct Answer {
    pub line: usize,
    pub n: u64,
    /// The smallest winning move, or -1.
    pub answer: Option<i128>,
    pub wins: Option<bool>,
}

impl Answer {
    /// What is wrong with this row, if anything. The table must reach `n`.
    pub fn fault(&self, table: &SubstringTable) -> Option<String> {
        let (Answer { line, n, .. }, right) = (self, table.answer(self.n));
        let said = match (self.answer, self.wins) {
            (Some(answer), _) if answer != right.into() => answer.to_string(),
            (_, Some(wins)) if wins != (right > 0) => {
                if wins { "a win" } else { "a loss" }.to_string()
            }
            _ => return None,
        };
        Some(format!("line {line}: n = {n} is given as {said}, but the answer is {right}"))
    }
}

/// Rows under a header that names the columns, or bare lines of n and answer.
pub fn read_answers(text: &str) -> Result<Vec<Answer>> {
    let has = |header: &[String], names: &[&str]| {
        header.iter().any(|name| names.contains(&name.as_str()))
    };
    let mut answers = Vec::new();
    if let Some(table) = delimited::find(text, |header| {
        has(header, POSITION) && (has(header, ANSWER) || has(header, WINS)) && header.len() < 9
    })? {
        let (position, answer, wins) =
            (table.column(POSITION)?.unwrap_or(0), table.column(ANSWER)?, table.column(WINS)?);
        for (line, fields) in &table.rows {
            let field = |column: Option<usize>| column.map(|column| fields[column].as_str());
            answers.push(
                row(*line, &fields[position], field(answer), field(wins))
                    .map_err(on_line(*line))?,
            );
        }
    } else {
        for (line, text) in (1..).zip(text.lines().map(uncommented)) {
            let text = text.replace("->", " ");
            let fields: Vec<&str> = text
                .split([' ', '\t', ',', ';', ':', '→', '"'])
                .filter(|field| !field.is_empty())
                .collect();
            match fields[..] {
                [] => {}
                _ if answers.is_empty() && text.chars().any(char::is_alphabetic) => {}
                [n, answer] => {
                    answers.push(row(line, n, Some(answer), None).map_err(on_line(line))?)
                }
                _ => refuse!(
                    "line {line}: {} is not a position and an answer. For other columns, add a header such as n,move",
                    quoted(&text)
                ),
            }
        }
    }
    if answers.is_empty() {
        refuse!("the file holds no row of n and answer");
    }
    Ok(answers)
}

fn row(line: usize, n: &str, answer: Option<&str>, wins: Option<&str>) -> Result<Answer> {
    let flag = |text: &str| match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "w" | "win" => Ok(true),
        "false" | "no" | "n" | "0" | "l" | "lose" => Ok(false),
        _ => refuse!("{} is neither true nor false", quoted(text)),
    };
    let number = |text: &str| if matches!(text, "" | "-") { Ok(-1) } else { whole_number(text) };
    Ok(Answer {
        line,
        n: bounded_number(n, "a position", SubstringTable::MAX)?,
        answer: answer.map(number).transpose()?,
        wins: wins.map(flag).transpose()?,
    })
}

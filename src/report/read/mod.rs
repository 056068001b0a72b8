//! Reads other people's tables, in the forms in which they really have them.

pub mod answers;
mod columns;
mod delimited;
mod lines;

use super::compare::{Entry, Position};
use crate::model::Table;
use crate::puzzle::triangular;
use crate::text::{on_line, quoted, whole_number};
use crate::{Result, Value, refuse};

/// What a file gives values of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Table(Table),
    RowMaxima,
}

impl Subject {
    /// From a name such as `M`, `c(n,k)` or `a(n)`.
    pub fn named(name: &str) -> Option<Subject> {
        match name.split('(').next()?.trim().to_lowercase().replace([' ', '-'], "_").as_str() {
            "a" | "a372008" => Some(Subject::RowMaxima),
            "lany" => Some(Subject::Table(Table::LAny)),
            name => Table::named(name).map(Subject::Table),
        }
    }
}

/// Where a value stands in a file, before it is known which table that is.
#[derive(Clone, Copy, Debug)]
enum Place {
    Length(u32, u32),
    Sum(u32, u32),
    Row(u32),
    /// A term of a sequence, from 1: a row maximum, or a cell of a triangle read by rows.
    Term(u32),
}

#[derive(Clone, Copy, Debug)]
struct Item {
    line: usize,
    subject: Option<Subject>,
    place: Place,
    value: Value,
    unconfirmed: bool,
}

/// The values in `text`. Values whose table the file does not name are of `subject`, or failing
/// that of the one table that they fit. If the file names its tables, `subject` picks among them.
pub fn read_table(text: &str, subject: Option<Subject>) -> Result<Vec<Entry>> {
    let items = match columns::read(text)? {
        Some(items) => items,
        None => lines::read(text)?,
    };
    let unnamed: Vec<&Item> = items.iter().filter(|item| item.subject.is_none()).collect();
    let default =
        if subject.is_some() || unnamed.is_empty() { subject } else { Some(infer(&unnamed)?) };
    let mut entries = Vec::new();
    for item in &items {
        if let Some(own) =
            item.subject.or(default).filter(|&own| subject.is_none_or(|wanted| wanted == own))
        {
            entries.push(Entry {
                position: position(own, item.place).map_err(on_line(item.line))?,
                value: item.value,
                unconfirmed: item.unconfirmed,
            });
        }
    }
    if entries.iter().all(|entry| entry.value == Value::Unknown) {
        refuse!(
            "the file holds no value{} to compare. It can be a triangle, a b-file, an OEIS data line, CSV or JSON",
            if items.is_empty() { "" } else { " of that table" }
        );
    }
    Ok(entries)
}

fn position(subject: Subject, place: Place) -> Result<Position> {
    Ok(match (subject, place) {
        (_, Place::Length(0, _) | Place::Sum(0, _) | Place::Row(0) | Place::Term(0)) => {
            refuse!("rows and indices begin at 1, not 0")
        }
        (Subject::RowMaxima, Place::Row(n) | Place::Term(n) | Place::Length(n, 1)) => {
            Position::RowMaximum { n }
        }
        (Subject::RowMaxima, _) => refuse!("a(n) has one value a row, but this is a table"),
        (Subject::Table(table), Place::Term(index)) => {
            let n = ((8 * index - 7).isqrt() + 1) >> 1;
            Position::ByLength { table, n, k: index - triangular(n - 1) }
        }
        (Subject::Table(table), Place::Length(n, k)) if (1..=n).contains(&k) => {
            Position::ByLength { table, n, k }
        }
        (Subject::Table(table @ (Table::C | Table::M)), Place::Sum(n, sum))
            if (n + 1..=triangular(n)).contains(&sum) =>
        {
            Position::BySum { table, n, sum }
        }
        (Subject::Table(table), Place::Length(n, k)) => {
            refuse!("there is no cell {table}({n},{k}): k runs from 1 to n")
        }
        (Subject::Table(table), Place::Sum(n, sum)) => {
            refuse!("there is no {table} for n = {n} and sum {sum}")
        }
        (Subject::Table(table), Place::Row(_)) => refuse!("{table} needs a column named k or sum"),
    })
}

/// The refusal that naming the subject cures.
pub const UNNAMED_TABLE: &str =
    "the file does not say which table it is, and its values fit more than one";

/// The one table whose definition the values contradict least. Only definitions are consulted,
/// never results, so that a wrong file cannot pick the table that flatters it.
fn infer(items: &[&Item]) -> Result<Subject> {
    let misfits = |subject: Subject| {
        items
            .iter()
            .filter(|item| {
                !position(subject, item.place).is_ok_and(|position| could_be(position, item.value))
            })
            .count()
    };
    let mut candidates = [
        Subject::Table(Table::C),
        Subject::Table(Table::M),
        Subject::Table(Table::L),
        Subject::RowMaxima,
    ]
    .map(|subject| (misfits(subject), subject));
    candidates.sort_by_key(|&(misfits, _)| misfits);
    if candidates[0].0 == candidates[1].0 {
        refuse!("{UNNAMED_TABLE}");
    }
    Ok(candidates[0].1)
}

fn could_be(position: Position, value: Value) -> bool {
    match (position, value) {
        (_, Value::Unknown) => true,
        (Position::RowMaximum { .. }, value) => value.exact().is_some_and(|moves| moves % 2 == 0),
        (Position::ByLength { table, k: 1, .. }, value) => {
            value == Value::Exact((table != Table::M).into())
        }
        (Position::ByLength { table, n, k }, value) if k == n => {
            value == if table == Table::C { Value::Exact(0) } else { Value::Undefined }
        }
        (Position::ByLength { table, .. } | Position::BySum { table, .. }, Value::Undefined) => {
            table != Table::C
        }
        (Position::ByLength { table: Table::L | Table::LAny, n, k }, Value::Exact(cap)) => {
            (k.into()..=n.into()).contains(&cap)
        }
        (Position::ByLength { table, .. } | Position::BySum { table, .. }, Value::Exact(value)) => {
            value % 2 == 0 && (value > 0 || table == Table::C)
        }
    }
}

/// A value, and whether it carries the question mark of an unconfirmed one.
fn value(token: &str) -> Result<(Value, bool)> {
    let number = token.trim().trim_end_matches('?');
    let value = match number.to_lowercase().as_str() {
        "" | "unknown" => Value::Unknown,
        "-" | "--" | "'-" | "null" | "none" | "undefined" | "na" | "n/a" | "#n/a" | "nan" => {
            Value::Undefined
        }
        _ => match whole_number(number)? {
            -1 => Value::Undefined,
            number => Value::Exact(u64::try_from(number).or_else(|_| {
                refuse!(
                    "{} is out of range: only -1, for undefined, may be negative",
                    quoted(token)
                )
            })?),
        },
    };
    Ok((value, token.trim().ends_with('?')))
}

/// A row number, a length, a sum or an index.
fn coordinate(token: &str) -> Result<u32> {
    let number = token.trim().trim_end_matches(':').rsplit('=').next().unwrap_or_default();
    Ok(crate::text::bounded_number(number, "a row, column or index", 60_000)? as u32)
}

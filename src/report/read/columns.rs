//! Tables with a header: long (a line for each cell) or wide (a line for each row).

use super::delimited::{self, Rows};
use super::lines::subject_in_title;
use super::{Item, Place, Subject, coordinate, value};
use crate::model::Table;
use crate::text::{on_line, quoted, whole_number};
use crate::{Result, Value, refuse};

const ROW: &[&str] = &["n", "n\\k", "n/k", "n \\ k", "n / k", "n\\sum", "n/sum"];
const LENGTH: &[&str] = &["k", "length"];
const SUM: &[&str] = &["sum", "s"];
const VALUE: &[&str] = &["value", "values", "t(n,k)"];

/// `None` if the text has no header.
pub fn read(text: &str) -> Result<Option<Vec<Item>>> {
    let is_header = |names: &[String]| {
        let has_values = names.iter().any(|name| {
            Subject::named(name).is_some()
                || VALUE.contains(&name.as_str())
                || numbered(name).is_some()
        });
        // A wide table often leaves its corner empty.
        let is_bare = names.len() > 3
            && names[0].is_empty()
            && (1..)
                .zip(&names[1..4])
                .all(|(k, name)| numbered(name) == Some(k) && !name.starts_with(['k', 's']));
        is_bare
            || (has_values
                && names.iter().any(|name| ROW.contains(&name.as_str()))
                && names.iter().all(|name| name.len() < 40 && !name.ends_with(':'))
                && !is_prose(names))
    };
    let Some(table) = delimited::find(text, is_header)? else { return Ok(None) };
    let row_column = table.column(ROW)?.unwrap_or(0);
    let named = table.titles.iter().rev().find_map(|title| subject_in_title(title));
    let is_wide =
        table.column(LENGTH)?.is_none() && table.header.iter().any(|name| numbered(name).is_some());
    let mut items = Vec::new();
    for (line, fields) in &table.rows {
        // A line whose only field is no number is a footnote.
        let filled: Vec<&String> = fields.iter().filter(|field| !field.is_empty()).collect();
        if matches!(filled[..], [only] if whole_number(only).is_err()) {
            continue;
        }
        let n = coordinate(&fields[row_column]).map_err(on_line(*line))?;
        let found = if is_wide {
            wide_row(&table, fields, n, named)
        } else {
            long_row(&table, fields, n, named)
        };
        for (subject, place, token) in found.map_err(on_line(*line))? {
            let (value, unconfirmed) = value(token).map_err(on_line(*line))?;
            items.push(Item { line: *line, subject, place, value, unconfirmed });
        }
    }
    Ok(Some(items))
}

/// A sentence split at its spaces can hold both `n` and a number.
fn is_prose(names: &[String]) -> bool {
    names.iter().any(|name| ["of", "for", "the", "to", "with", "="].contains(&name.as_str()))
}

/// The column that a heading such as `3`, `k=3`, `k3` or `sum=12` stands for.
fn numbered(name: &str) -> Option<u32> {
    name.trim_start_matches("sum")
        .trim_start_matches(['k', '=', ' ', '_'])
        .parse()
        .ok()
        .filter(|&column| column <= 60_000)
}

type Found<'a> = Vec<(Option<Subject>, Place, &'a str)>;

/// A blank says nothing here, since it also fills the half of the sheet that is outside the triangle.
fn wide_row<'a>(
    table: &Rows,
    fields: &'a [String],
    n: u32,
    subject: Option<Subject>,
) -> Result<Found<'a>> {
    let by_sum = table.header.iter().any(|name| name.contains("sum"));
    let cell = |(name, field): (&String, &'a String)| {
        let column = numbered(name).filter(|_| !field.is_empty())?;
        let is_filler = !by_sum
            && column > n
            && value(field).is_ok_and(|(value, _)| value.exact().unwrap_or(0) == 0);
        (!is_filler).then_some((
            subject,
            if by_sum { Place::Sum(n, column) } else { Place::Length(n, column) },
            field.as_str(),
        ))
    };
    Ok(table.header.iter().zip(fields).filter_map(cell).collect())
}

fn long_row<'a>(
    table: &Rows,
    fields: &'a [String],
    n: u32,
    named: Option<Subject>,
) -> Result<Found<'a>> {
    let given = |names: &[&str]| {
        Ok::<_, crate::Error>(
            table
                .column(names)?
                .map(|column| fields[column].as_str())
                .filter(|field| !matches!(*field, "" | "?")),
        )
    };
    let place = match (given(LENGTH)?, given(SUM)?) {
        (Some(k), _) => Place::Length(n, coordinate(k)?),
        (None, Some(sum)) => Place::Sum(n, coordinate(sum)?),
        (None, None) => Place::Row(n),
    };
    let mut found: Found = table
        .header
        .iter()
        .zip(fields)
        .filter_map(|(name, field)| Some((Some(Subject::named(name)?), place, field.as_str())))
        .collect();
    if let Some(column) = table.column(VALUE)? {
        let subject = match given(&["table"])? {
            Some(name) => Some(
                Subject::named(name)
                    .map_or_else(|| refuse!("there is no table {}", quoted(name)), Ok)?,
            ),
            None => named,
        };
        found.push((subject, place, &fields[column]));
    }
    // A blank is the published dash, unless the row itself shows that the value exists.
    let count = Some(Subject::Table(Table::C));
    let some_are_solvable = found.iter().any(|&(subject, _, token)| {
        subject == count && value(token).is_ok_and(|(value, _)| matches!(value, Value::Exact(1..)))
    });
    for (subject, _, token) in &mut found {
        if token.is_empty()
            && !some_are_solvable
            && *subject != count
            && !matches!(place, Place::Row(_))
        {
            *token = "-";
        }
    }
    Ok(found)
}

//! Rows of named fields, written as aligned text, CSV or JSON.

use crate::model::{Cell, Table};
use crate::{List, Period, Value};
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::{Result, Write};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Field {
    Count(u128),
    Signed(i64),
    Real(f64),
    Flag(bool),
    Text(String),
    Numbers(Vec<u64>),
    Path(Vec<List>),
    Period(Period),
    /// Known not to exist: empty in CSV, `null` in JSON.
    Undefined,
    /// Not proved: `?` in CSV, absent in JSON.
    Unknown,
    /// Does not apply to this row: empty in CSV, absent in JSON.
    Absent,
}

macro_rules! field_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Field {
            fn from(value: $source) -> Field {
                $convert(value)
            }
        })*
    };
}

field_from! {
    u32 => |count: u32| Field::Count(count.into()),
    u64 => |count: u64| Field::Count(count.into()),
    usize => |count: usize| Field::Count(count as u128),
    u128 => Field::Count,
    i64 => Field::Signed,
    f64 => |real: f64| Field::Real((real * 1000.0).round() / 1000.0),
    bool => Field::Flag,
    String => Field::Text,
    &str => |text: &str| Field::Text(text.to_string()),
    Vec<u64> => Field::Numbers,
    &List => |list: &List| Field::Numbers(list.values().iter().map(|&value| value.into()).collect()),
    Value => |value: Value| value.exact().map_or(if value == Value::Unknown { Field::Unknown } else { Field::Undefined }, Field::from),
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Field {
        value.map_or(Field::Undefined, Into::into)
    }
}

/// Builds a row from values of different types.
#[doc(hidden)]
#[macro_export]
macro_rules! row {
    ($($field:expr),* $(,)?) => {
        vec![$($crate::internal::report::sheet::Field::from($field)),*]
    };
}

impl Field {
    /// `value`, or [`Field::Unknown`].
    pub fn if_known(value: Option<impl Into<Field>>) -> Field {
        value.map_or(Field::Unknown, Into::into)
    }

    pub fn plain(&self) -> String {
        match self {
            Field::Count(count) => count.to_string(),
            Field::Signed(number) => number.to_string(),
            Field::Real(real) => real.to_string(),
            Field::Flag(flag) => flag.to_string(),
            Field::Text(text) => text.clone(),
            Field::Numbers(numbers) => {
                numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            }
            Field::Path(lists) => {
                lists.iter().map(List::to_string).collect::<Vec<_>>().join(" -> ")
            }
            Field::Period(Period { preperiod, period }) => format!("{preperiod} {period}"),
            Field::Undefined | Field::Absent => String::new(),
            Field::Unknown => "?".to_string(),
        }
    }

    /// A spreadsheet would run text that begins like a formula.
    fn for_csv(&self) -> String {
        match self {
            Field::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                format!("'{text}")
            }
            _ => self.plain(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Text,
    Csv,
    JsonArray,
    /// One object a line, with no brackets around them.
    JsonLines,
}

/// Rows are buffered this many at a time. In text, that is how far ahead the widths are known.
const PAGE: usize = 4096;

/// Writes any number of rows in constant memory.
pub fn write(
    out: &mut dyn Write,
    style: Style,
    columns: &[&str],
    rows: impl IntoIterator<Item = Vec<Field>>,
) -> Result<()> {
    match style {
        Style::Text => write_text(out, columns, rows.into_iter()),
        Style::Csv => write_csv(
            out,
            std::iter::once(columns.iter().map(|&name| name.into()).collect()).chain(rows),
        ),
        Style::JsonLines => {
            rows.into_iter().try_for_each(|row| writeln!(out, "{}", json_object(columns, &row)))
        }
        Style::JsonArray => {
            write!(out, "[")?;
            for (index, row) in rows.into_iter().enumerate() {
                write!(
                    out,
                    "{}\n{}",
                    if index == 0 { "" } else { "," },
                    json_object(columns, &row)
                )?;
            }
            writeln!(out, "\n]")
        }
    }
}

/// CSV lines with no header.
pub fn write_csv(out: &mut dyn Write, rows: impl IntoIterator<Item = Vec<Field>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        // Keeps the kind of an I/O error, so that a closed pipe is still recognised.
        writer.write_record(row.iter().map(Field::for_csv)).map_err(|error| {
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => std::io::Error::other(format!("{other:?}")),
            }
        })?;
    }
    writer.flush()
}

fn json_object(columns: &[&str], row: &[Field]) -> String {
    let present = columns
        .iter()
        .zip(row)
        .filter(|(_, field)| !matches!(field, Field::Unknown | Field::Absent));
    let members: Vec<String> = present
        .map(|(name, field)| {
            format!("\"{name}\":{}", serde_json::to_string(field).expect("fields are plain data"))
        })
        .collect();
    format!("{{{}}}", members.join(","))
}

fn write_text(
    out: &mut dyn Write,
    columns: &[&str],
    mut rows: impl Iterator<Item = Vec<Field>>,
) -> Result<()> {
    let mut widths = vec![0; columns.len()];
    let mut is_numeric = vec![false; columns.len()];
    let mut page: Vec<Vec<Field>> = vec![columns.iter().map(|&name| name.into()).collect()];
    loop {
        page.extend(rows.by_ref().take(PAGE));
        if page.is_empty() {
            return Ok(());
        }
        let shown = |field: &Field| {
            Some(field.plain())
                .filter(|text| !text.is_empty() || *field == Field::Absent)
                .unwrap_or("-".to_string())
        };
        for (index, field) in page.iter().flat_map(|row| row.iter().enumerate()) {
            widths[index] = widths[index].max(shown(field).chars().count());
            is_numeric[index] |=
                matches!(field, Field::Count(_) | Field::Signed(_) | Field::Real(_));
        }
        for row in page.drain(..) {
            let pad = |(index, field): (usize, &Field)| {
                if is_numeric[index] {
                    format!("{:>1$}", shown(field), widths[index])
                } else {
                    format!("{:<1$}", shown(field), widths[index])
                }
            };
            writeln!(
                out,
                "{}",
                row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end()
            )?;
        }
    }
}

/// One row a cell, with a column for each of `tables`.
pub fn write_cells(
    out: &mut dyn Write,
    style: Style,
    cells: &[Cell],
    tables: &BTreeSet<Table>,
    by_sum: bool,
) -> Result<()> {
    let names: Vec<String> = tables.iter().map(Table::to_string).collect();
    let with_hardest = tables.contains(&Table::M);
    let mut columns = vec!["n", if by_sum { "sum" } else { "k" }, "total"];
    columns.extend(names.iter().map(String::as_str).chain(with_hardest.then_some("hardest")));
    let row = |cell: &Cell| {
        // A total that does not fit in 128 bits has saturated.
        let mut row = crate::row![
            cell.n,
            cell.column,
            Field::if_known(Some(cell.total).filter(|&total| total < u128::MAX))
        ];
        row.extend(tables.iter().map(|table| table.of(cell).into()));
        row.extend(with_hardest.then(|| cell.hardest.as_ref().map_or(cell.m.into(), Field::from)));
        row
    };
    write(out, style, &columns, cells.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_like_a_formula_stays_text() {
        let mut out = Vec::new();
        write(&mut out, Style::Csv, &["a", "b", "c"], [crate::row!["=1+1", -1i64, "x,\"y\""]])
            .unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "a,b,c\n'=1+1,-1,\"x,\"\"y\"\"\"\n");
    }
}

//! Rows of one type under named columns, written as aligned text, CSV or JSON.

mod aligned;
mod csv;
mod field;
mod json;

pub use field::Field;

use crate::model::{Cell, Table};
use std::collections::BTreeSet;
use std::io::{Result, Write};

/// A name, and how to get its field from a row.
pub type Column<'a, Row> = (&'a str, Box<dyn Fn(&Row) -> Field + 'a>);

/// `columns![cell: Cell; "n" => cell.n, "k" => cell.column]`
#[doc(hidden)]
#[macro_export]
macro_rules! columns {
    ($row:ident: $type:ty; $($name:expr => $field:expr),+ $(,)?) => {{
        use $crate::internal::report::sheet::{Column, Field};
        let columns: Vec<Column<$type>> =
            vec![$(($name, Box::new(move |#[allow(unused_variables)] $row: &$type| Field::from($field)))),+];
        columns
    }};
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Text,
    Csv,
    /// More lines under a header that has been written.
    CsvBody,
    JsonArray,
    /// One object a line, with no brackets around them.
    JsonLines,
    /// An array in which a number past 2^53 is a string, since many readers cannot hold it.
    PortableJson,
}

/// What each format takes.
type Rows<'a> = &'a mut dyn Iterator<Item = Vec<Field>>;

/// Writes any number of rows in constant memory.
pub fn write<Row>(
    out: &mut dyn Write,
    style: Style,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = impl std::borrow::Borrow<Row>>,
) -> Result<()> {
    let names: Vec<&str> = columns.iter().map(|column| column.0).collect();
    let rows: Rows = &mut rows
        .into_iter()
        .map(|row| columns.iter().map(|column| column.1(row.borrow())).collect());
    let header = std::iter::once(names.iter().map(|&name| name.into()).collect());
    match style {
        Style::Text => aligned::write(out, names.len(), &mut header.chain(rows)),
        Style::Csv => csv::write(out, &mut header.chain(rows)),
        Style::CsvBody => csv::write(out, rows),
        Style::JsonLines => json::write_lines(out, &names, rows),
        Style::JsonArray => json::write_array(out, &names, rows),
        Style::PortableJson => json::write_array(out, &names, &mut rows.map(json::portable)),
    }
}

/// Those of a cell, with one for each of `tables`.
pub fn cell_columns(tables: &BTreeSet<Table>, by_sum: bool) -> Vec<Column<'static, Cell>> {
    let mut columns = columns![cell: Cell;
        "n" => cell.n,
        if by_sum { "sum" } else { "k" } => cell.column,
        // A total that does not fit in 128 bits has saturated.
        "total" => Field::if_known(Some(cell.total).filter(|&total| total < u128::MAX)),
    ];
    for &table in tables {
        columns.extend(columns![cell: Cell; table.name() => table.of(cell)]);
    }
    if tables.contains(&Table::M) {
        columns.extend(columns![cell: Cell; "hardest" => cell.hardest.as_ref().map_or(cell.m.into(), Field::from)]);
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_like_a_formula_stays_text() {
        let (mut out, columns) =
            (Vec::new(), columns![row: (); "a" => "=1+1", "b" => -1i64, "c" => "x,\"y\""]);
        write(&mut out, Style::Csv, &columns, [()]).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "a,b,c\n'=1+1,-1,\"x,\"\"y\"\"\"\n");
    }
}

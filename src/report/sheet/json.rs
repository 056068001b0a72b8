//! One object a row, each on a line of its own.

use super::{Field, Rows};
use serde::Serializer;
use std::io::{Result, Write};

/// RFC 8259 calls whole numbers interoperable up to here.
const LARGEST_PORTABLE: u128 = (1 << 53) - 1;

pub fn write_lines(out: &mut dyn Write, names: &[&str], rows: Rows) -> Result<()> {
    for row in rows {
        write_object(out, names, &row)?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn write_array(out: &mut dyn Write, names: &[&str], rows: Rows) -> Result<()> {
    write!(out, "[")?;
    for (index, row) in rows.enumerate() {
        writeln!(out, "{}", if index == 0 { "" } else { "," })?;
        write_object(out, names, &row)?;
    }
    writeln!(out, "\n]")
}

pub fn portable(row: Vec<Field>) -> Vec<Field> {
    let portable = |field| match field {
        Field::Count(count) if count > LARGEST_PORTABLE => Field::Text(count.to_string()),
        field => field,
    };
    row.into_iter().map(portable).collect()
}

fn write_object(out: &mut dyn Write, names: &[&str], row: &[Field]) -> Result<()> {
    let present =
        names.iter().zip(row).filter(|(_, field)| !matches!(field, Field::Unknown | Field::Absent));
    Ok(serde_json::Serializer::new(out).collect_map(present)?)
}

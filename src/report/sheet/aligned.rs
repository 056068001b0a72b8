//! Text in aligned columns.

use super::{Field, Rows};
use std::io::{Result, Write};

/// Rows are buffered this many at a time, which is how far ahead the widths are known.
const PAGE: usize = 4096;

pub fn write(out: &mut dyn Write, columns: usize, rows: Rows) -> Result<()> {
    let (mut widths, mut is_numeric, mut page) =
        (vec![0; columns], vec![false; columns], Vec::new());
    loop {
        page.extend(rows.take(PAGE));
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

//! One table laid out in rows and columns: O'Dwyer's triangle, Markdown and LaTeX.

use crate::Value;
use crate::model::{Cell, Table};
use std::collections::{BTreeMap, BTreeSet};

pub struct Grid {
    pub name: String,
    /// `k` or `sum`. A sequence has no second axis, and one column.
    axis: Option<&'static str>,
    columns: Vec<u32>,
    /// Each row has a value, or none where the cell does not exist, for each column.
    rows: Vec<(u32, Vec<Option<Value>>)>,
}

pub fn symbol(value: Value) -> String {
    match value {
        Value::Exact(value) => value.to_string(),
        Value::Undefined => "-".to_string(),
        Value::Unknown => "?".to_string(),
    }
}

impl Grid {
    pub fn new(cells: &[Cell], table: Table, by_sum: bool) -> Self {
        let values: BTreeMap<(u32, u32), Value> =
            cells.iter().map(|cell| ((cell.n, cell.column), table.of(cell))).collect();
        let columns: Vec<u32> =
            cells.iter().map(|cell| cell.column).collect::<BTreeSet<_>>().into_iter().collect();
        let row =
            |n: u32| (n, columns.iter().map(|&column| values.get(&(n, column)).copied()).collect());
        let rows =
            cells.iter().map(|cell| cell.n).collect::<BTreeSet<_>>().into_iter().map(row).collect();
        let axis = if by_sum { "sum" } else { "k" };
        Self { name: format!("{table}(n,{axis})"), axis: Some(axis), columns, rows }
    }

    pub fn sequence(terms: &[(u32, u64)]) -> Self {
        let rows = terms.iter().map(|&(n, term)| (n, vec![Some(Value::Exact(term))])).collect();
        Self { name: "a(n)".to_string(), axis: None, columns: vec![1], rows }
    }

    fn headings(&self) -> Vec<String> {
        self.columns
            .iter()
            .map(|column| self.axis.map_or(self.name.clone(), |axis| format!("{axis}={column}")))
            .collect()
    }

    /// The title, then a line for each row. Columns get headings only if they are not k = 1, 2, 3...
    /// Before a row's first cell, a dot fills each column.
    pub fn triangle(&self) -> String {
        let is_plain = self.axis != Some("sum")
            && self.columns.iter().copied().eq(1..=self.columns.len() as u32);
        let mut lines: Vec<(String, Vec<String>)> =
            if is_plain { Vec::new() } else { vec![(String::new(), self.headings())] };
        for (n, values) in &self.rows {
            let length = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            lines.push((
                format!("n={n}:"),
                values[..length]
                    .iter()
                    .map(|value| value.map_or(".".to_string(), symbol))
                    .collect(),
            ));
        }
        let label_width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let width = |column: usize| {
            lines
                .iter()
                .filter_map(|(_, entries)| entries.get(column))
                .map(String::len)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.columns.len()).map(width).collect();
        let line = |(label, entries): &(String, Vec<String>)| {
            let padded: String = entries
                .iter()
                .zip(&widths)
                .map(|(entry, width)| format!(" {entry:>width$}"))
                .collect();
            format!("{label:<label_width$}{padded}\n")
        };
        format!("{}\n{}", self.name, lines.iter().map(line).collect::<String>())
    }

    fn body(&self, show: impl Fn(Value) -> String, line: impl Fn(Vec<String>) -> String) -> String {
        let entries = |(n, values): &(u32, Vec<Option<Value>>)| {
            std::iter::once(n.to_string())
                .chain(values.iter().map(|value| value.map_or(String::new(), &show)))
                .collect()
        };
        self.rows.iter().map(entries).map(line).collect()
    }

    pub fn markdown(&self) -> String {
        let line = |entries: Vec<String>| format!("| {} |\n", entries.join(" | "));
        let header = line([vec!["n".to_string()], self.headings()].concat());
        format!("{header}|{}\n{}", "--:|".repeat(self.columns.len() + 1), self.body(symbol, line))
    }

    pub fn latex(&self) -> String {
        let line = |entries: Vec<String>| format!("{} \\\\\n", entries.join(" & "));
        let header = line(
            std::iter::once("n".to_string())
                .chain(self.headings())
                .map(|heading| format!("${heading}$"))
                .collect(),
        );
        let body = self.body(|value| symbol(value).replace('-', "--"), line);
        format!(
            "% {}\n\\begin{{tabular}}{{r|{}}}\n{header}\\hline\n{body}\\end{{tabular}}\n",
            self.name,
            "r".repeat(self.columns.len())
        )
    }
}

//! Finds the header and the rows of a table that a spreadsheet or a program saved.

use crate::text::{json_items, quoted};
use crate::{Result, refuse};

/// The header must be among this many first lines that hold anything.
const TITLE_LINES: usize = 30;

pub struct Rows {
    /// The lines above the header.
    pub titles: Vec<String>,
    /// In lower case.
    pub header: Vec<String>,
    /// Each with its line number, and as many fields as the header. Empty rows are left out.
    pub rows: Vec<(usize, Vec<String>)>,
}

impl Rows {
    /// The column with one of `names`. Two such columns are an error.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let mut found =
            (0..self.header.len()).filter(|&index| names.contains(&self.header[index].as_str()));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => refuse!(
                "the columns {} and {} mean the same: keep one",
                quoted(&self.header[first]),
                quoted(&self.header[second])
            ),
            (first, _) => Ok(first),
        }
    }
}

/// The table under the first line that `is_header` accepts, with any usual delimiter, or from JSON.
pub fn find(text: &str, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Rows>> {
    if let Some(rows) = json_items(text)?.and_then(from_json).filter(|rows| is_header(&rows.header))
    {
        return Ok(Some(rows));
    }
    let spaced: String = text
        .lines()
        .flat_map(|line| [line.split_whitespace().collect::<Vec<_>>().join(" "), "\n".to_string()])
        .collect();
    for (text, delimiter) in
        [(text, b','), (text, b';'), (text, b'\t'), (text, b'|'), (&spaced, b' ')]
    {
        let mut records = records(text, delimiter);
        let mut titles = Vec::new();
        while let Some((_, fields)) = records.next().filter(|_| titles.len() < TITLE_LINES) {
            let header: Vec<String> = fields
                .iter()
                .map(|name| name.trim_start_matches(['#', ' ']).to_lowercase())
                .collect();
            if is_header(&header) {
                let is_data = |(_, row): &(usize, Vec<String>)| {
                    *row != fields
                        && !is_comment(&row[0])
                        && row.iter().any(|field| !field.starts_with("--") || field.len() < 3)
                };
                let rows = records
                    .filter(is_data)
                    .map(|row| fitted(row, header.len()))
                    .collect::<Result<_>>()?;
                return Ok(Some(Rows { titles, header, rows }));
            }
            titles.push(fields.join(" "));
        }
    }
    Ok(None)
}

/// A spreadsheet's error, such as `#N/A` or `#REF!`, is no comment: its row must not vanish.
fn is_comment(field: &str) -> bool {
    let is_error = field == "#N/A" || (field.ends_with(['!', '?']) && !field.contains(' '));
    field.starts_with('#') && !is_error
}

/// The records that hold anything, with their line numbers.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let numbered = move |record: csv::StringRecord| {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record
            .position()
            .map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let blank_lines = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let unwrapped = |field: &str| {
            field
                .trim()
                .trim_start_matches(['=', '\''])
                .trim_matches('"')
                .trim_end_matches('\'')
                .to_string()
        };
        (line + blank_lines, record.iter().map(unwrapped).collect::<Vec<_>>())
    };
    // Flexible reading of valid UTF-8 from memory has no way to fail.
    reader
        .into_records()
        .map_while(csv::Result::ok)
        .map(numbered)
        .filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()))
}

fn fitted((line, mut fields): (usize, Vec<String>), width: usize) -> Result<(usize, Vec<String>)> {
    if fields.iter().skip(width).any(|field| !field.is_empty()) {
        refuse!(
            "line {line} has more fields than the header: if a number has a thousands separator, put it in quotes"
        );
    }
    fields.resize(width, String::new());
    Ok((line, fields))
}

/// A row for each object. `null` becomes a dash, and an absent field a question mark.
fn from_json(items: Vec<serde_json::Value>) -> Option<Rows> {
    type Object = serde_json::Map<String, serde_json::Value>;
    let objects: Vec<Object> = serde_json::from_value(items.into()).ok()?;
    let names: std::collections::BTreeSet<&String> =
        objects.iter().flat_map(Object::keys).collect();
    let field = |object: &Object, name: &String| match object.get(name) {
        None => "?".to_string(),
        Some(serde_json::Value::Null) => "-".to_string(),
        Some(serde_json::Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    };
    let rows = (1..)
        .zip(objects.iter().map(|object| names.iter().map(|name| field(object, name)).collect()))
        .collect();
    Some(Rows {
        titles: Vec::new(),
        header: names.iter().map(|name| name.to_lowercase()).collect(),
        rows,
    })
}

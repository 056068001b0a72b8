//! The OEIS's forms of a sequence, after <https://oeis.org/wiki/B-files>. All offsets here are 1.

use crate::Value;

/// The cells (n,k) of a triangle read by rows.
pub fn by_rows() -> impl Iterator<Item = (u32, u32)> {
    (1..).flat_map(|n| (1..=n).map(move |k| (n, k)))
}

/// The terms before the first unknown value. An undefined one is -1, since 0 is a real value.
pub fn terms(values: impl IntoIterator<Item = Value>) -> Vec<i64> {
    values
        .into_iter()
        .take_while(|&value| value != Value::Unknown)
        .map(|value| value.exact().map_or(-1, |term| term as i64))
        .collect()
}

pub fn b_file(terms: &[i64]) -> String {
    (1..).zip(terms).map(|(index, term)| format!("{index} {term}\n")).collect()
}

/// The data line, then the offset: the first index, and the place of the first term beyond ±1.
pub fn data_line(terms: &[i64]) -> String {
    let first_large = terms.iter().position(|term| term.abs() > 1).map_or(1, |index| index + 1);
    format!(
        "{}\nOFFSET 1,{first_large}\n",
        terms.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
    )
}

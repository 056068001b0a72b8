//! Text as people really save it: encodings, line endings, and the ways of writing a number.

use crate::{Result, refuse};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The most bytes that any input may have.
pub const MAX_INPUT_BYTES: u64 = 64 << 20;

/// Decodes UTF-8, UTF-16 or Windows-1252, and puts plain characters in place of typographic ones.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() as u64 > MAX_INPUT_BYTES {
        refuse!("the input is past the limit of {} MiB", MAX_INPUT_BYTES >> 20);
    }
    let guess: &Encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrides the guess.
    let text = guess.decode(bytes).0;
    if text.trim_end_matches('\0').contains('\0') {
        refuse!("the input is not text: save a spreadsheet as CSV, and unpack an archive first");
    }
    // A Markdown code fence comes along when text is copied from a web page.
    Ok(without_lines(&normalise(&text), |line| line.starts_with("```")))
}

/// Empties the lines that are `unwanted`, so that the others keep their numbers.
fn without_lines(text: &str, unwanted: impl Fn(&str) -> bool) -> String {
    let kept = |line| if unwanted(str::trim_start(line)) { "" } else { line };
    text.split('\n').map(kept).collect::<Vec<_>>().join("\n")
}

/// The items of a JSON array of objects, or of a stream of values. `None` for text of another kind.
pub fn json_items(text: &str) -> Result<Option<Vec<serde_json::Value>>> {
    let text = without_lines(text, |line| line.starts_with('#') || line.starts_with("//"));
    let items = |value: serde_json::Value| match value {
        serde_json::Value::Array(items) if items.iter().all(|item| item.is_object()) => items,
        value => vec![value],
    };
    let opening: String = text.chars().filter(|first| !first.is_whitespace()).take(2).collect();
    match serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<serde_json::Result<Vec<_>>>()
    {
        Ok(values) => Ok(Some(values.into_iter().flat_map(items).collect())),
        Err(error) if ["{\"", "[{"].contains(&opening.as_str()) && text.contains("\":") => {
            refuse!("the JSON is broken: {error}")
        }
        Err(_) => Ok(None),
    }
}

pub fn normalise(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\x1A' | '\0' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201C}' | '\u{201D}' => Some('"'),
        // Full-width forms of ASCII.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFEE0),
        '\t' | '\n' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// A line without its `#` or `//` comment.
pub fn uncommented(line: &str) -> &str {
    let end = [line.find('#'), line.find("//")].into_iter().flatten().min();
    line[..end.unwrap_or(line.len())].trim()
}

/// A piece of the user's text as a message shows it: quoted, short, and with no control characters.
pub fn quoted(text: &str) -> String {
    let shown: String = text
        .chars()
        .take(40)
        .map(|character| if character.is_control() { ' ' } else { character })
        .collect();
    format!("'{shown}{}'", if text.chars().nth(40).is_some() { "..." } else { "" })
}

/// A whole number, perhaps with thousands separators or a zero fraction, as spreadsheets write it.
pub fn whole_number(text: &str) -> Result<i128> {
    let text = text.trim();
    let (sign, unsigned) =
        text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |rest| (-1, rest));
    if let Some(digits) = exact_scientific(unsigned) {
        return Ok(sign * whole_number(&digits)?);
    }
    let is_mark = |character: char| ",. '_".contains(character);
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|fraction| unsigned.strip_suffix(fraction))
        .unwrap_or(unsigned);
    let groups: Vec<&str> = whole.split(is_mark).collect();
    if groups
        .iter()
        .any(|group| group.is_empty() || !group.bytes().all(|byte| byte.is_ascii_digit()))
    {
        let rounded = text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
            && text.contains(['e', 'E']);
        refuse!(
            "{} is not a whole number{}",
            quoted(text),
            if rounded { ": write all its digits" } else { "" }
        );
    } else if groups.len() > 1
        && (groups[0].len() > 3
            || groups[0].starts_with('0')
            || groups[1..].iter().any(|group| group.len() != 3))
    {
        refuse!("{} is not a whole number", quoted(text));
    } else if groups.len() == 2 && whole.ends_with(".000") {
        refuse!("{} is ambiguous: write {} or {}000", quoted(text), groups[0], groups[0]);
    }
    match groups.concat().parse::<i128>() {
        Ok(value) => Ok(sign * value),
        Err(_) => refuse!("{} is too large", quoted(text)),
    }
}

/// The digits of a number such as `1.234E+03`, if it shows them all. A shorter one may be rounded.
fn exact_scientific(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (first, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (shown, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let digits = [first, shown].concat();
    (digits.bytes().all(|byte| byte.is_ascii_digit()) && rest.bytes().all(|byte| byte == b'0'))
        .then_some(digits)
}

/// A whole number from 0 to `limit`. `what` names it in messages.
pub fn bounded_number(text: &str, what: &str, limit: u64) -> Result<u64> {
    match whole_number(text)? {
        ..0 => refuse!("{} is negative, and {what} cannot be", quoted(text.trim())),
        value if value > limit.into() => refuse!("{value} is past the limit of {limit} for {what}"),
        value => Ok(value as u64),
    }
}

/// For `map_err`: says on which line an input error is.
pub fn on_line(line: usize) -> impl Fn(crate::Error) -> crate::Error {
    move |error| crate::Error::Input(format!("line {line}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_spreadsheets_write_them() {
        for text in [
            "1039174",
            "1,039,174",
            "1.039.174",
            "1 039 174",
            "1'039'174",
            "1,039,174.00",
            " +1039174.0",
            "1.03917400E+06",
        ] {
            assert_eq!(whole_number(text).unwrap(), 1_039_174, "{text}");
        }
        for text in ["", "1.5", "12,34", "1.04E+06", "14.000", "0.125", "x", "--1", "1e400"] {
            assert!(whole_number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn encodings_and_line_endings_vanish() {
        let utf16: Vec<u8> =
            "\u{FEFF}7\u{A0}5\r\n3".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16, &utf16[2..], b"\xEF\xBB\xBF7 5\r3", b"7\xA05\n3"] {
            assert_eq!(decode(bytes).unwrap(), "7 5\n3");
        }
        assert!(decode(b"PK\x03\x04\0\0\0x").is_err());
    }
}

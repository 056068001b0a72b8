//! Reads lists and solutions in the notations that people use.

use super::{Limits, List};
use crate::text::{json_items, normalise, on_line, quoted, uncommented};
use crate::{Error, Result, refuse};
use serde_json::Value as Json;
use std::str::FromStr;

/// What follows the list in the first line of each answer that `solve` prints.
pub const VERDICTS: [&str; 3] = [": solved in ", ": unsolvable", ": gave up"];

const SEPARATORS: &str = ",;|[](){}\"'`";

/// What a file holds, and a note on each line that was skipped before it.
pub struct Reading<T> {
    pub items: Vec<T>,
    pub notes: Vec<String>,
}

impl FromStr for List {
    type Err = Error;

    /// Reads `7 5 3`, `[7, 5, 3]`, `(7 5 3)`, `7;5;3`, `7-5-3` and the like.
    fn from_str(text: &str) -> Result<Self> {
        read_list(text, Limits::SEARCH)
    }
}

pub fn read_list(text: &str, limits: Limits) -> Result<List> {
    limits.list(values(split_label(uncommented(&normalise(text))).1, limits)?)
}

/// The words and numbers of a line. A hyphen separates only where it has a digit on each side.
fn tokens(line: &str) -> Vec<&str> {
    let digit_at = |index: usize| line.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let separates = |&(index, character): &(usize, char)| {
        character.is_whitespace()
            || SEPARATORS.contains(character)
            || (character == '-' && index > 0 && digit_at(index - 1) && digit_at(index + 1))
    };
    let (mut tokens, mut begin) = (Vec::new(), 0);
    for (index, character) in line.char_indices().filter(separates).chain([(line.len(), ' ')]) {
        tokens.extend(Some(&line[begin..index]).filter(|token| !matches!(*token, "" | ".")));
        begin = index + character.len_utf8();
    }
    tokens
}

fn value(token: &str, limits: Limits) -> Result<u32> {
    let whole = [".", ".0", ".00"].iter().find_map(|end| token.strip_suffix(end)).unwrap_or(token);
    let digits = whole.strip_prefix('+').unwrap_or(whole);
    let is_numeric = token.bytes().any(|byte| byte.is_ascii_digit())
        && token.bytes().all(|byte| b"0123456789./+-".contains(&byte));
    match digits.parse() {
        Ok(value) => Ok(value),
        Err(_) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            refuse!("{} is past the limit of {} for a value", quoted(token), limits.value)
        }
        Err(_) if token == "-" => {
            refuse!("'-' is a minus sign here: a hyphen separates only with a digit on each side")
        }
        Err(_) if is_numeric && token.starts_with('-') => {
            refuse!("{} is negative: values are positive", quoted(token))
        }
        Err(_) if is_numeric => refuse!("{} is not a whole number", quoted(token)),
        Err(_) => refuse!("{} is not a number", quoted(token)),
    }
}

fn values(text: &str, limits: Limits) -> Result<Vec<u32>> {
    tokens(text).into_iter().map(|token| value(token, limits)).collect()
}

/// Splits off a step number such as `3:`, `3.`, `3)` or `Step 3:`.
fn split_label(line: &str) -> (Option<u32>, &str) {
    let numbered = ["Step", "step", "Move", "move"]
        .iter()
        .find_map(|word| line.strip_prefix(word))
        .unwrap_or(line)
        .trim_start();
    let (number, rest) = numbered.split_at(numbered.bytes().take_while(u8::is_ascii_digit).count());
    let after = [":", ")", ". ", ".\t"].iter().find_map(|mark| rest.strip_prefix(mark));
    match (number.parse(), after) {
        (Ok(label), Some(after)) => (Some(label), after),
        _ => (None, line),
    }
}

/// Whether a line is prose, rather than a list with a mistake in it.
fn is_title(line: &str) -> bool {
    let tokens = tokens(split_label(line).1);
    let is_word = |token: &&&str| {
        token.chars().any(char::is_alphabetic)
            || !token.chars().any(|character| character.is_ascii_digit())
    };
    let is_word = |token: &&&str| is_word(token) && !matches!(**token, "-" | "->" | "=>" | "→");
    tokens.first().is_some_and(|first| is_word(&first))
        || 2 * tokens.iter().filter(is_word).count() > tokens.len()
}

/// The numbered lines that hold anything, from the first that is not a title.
fn content<'a>(lines: impl Iterator<Item = &'a str>) -> Reading<(usize, &'a str)> {
    let mut reading = Reading { items: Vec::new(), notes: Vec::new() };
    for (number, line) in
        (1..).zip(lines.map(uncommented)).filter(|(_, line)| !tokens(line).is_empty())
    {
        if reading.items.is_empty() && is_title(line) {
            reading
                .notes
                .push(format!("line {number}: skipped {}, which is not a list", quoted(line)));
        } else {
            reading.items.push((number, line));
        }
    }
    reading
}

fn nothing_found<T>(what: &str, notes: &[String]) -> Result<T> {
    refuse!(
        "the input holds no {what}{}",
        notes.first().map_or(String::new(), |note| format!(" ({note})"))
    )
}

/// One list a line, each with its line number. A bad line spoils only its own item.
pub fn read_lists(text: &str, limits: Limits) -> Result<Reading<(usize, Result<List>)>> {
    let Reading { items, notes } = content(text.lines());
    if items.is_empty() {
        return nothing_found("list", &notes);
    }
    Ok(Reading {
        items: items
            .into_iter()
            .map(|(number, line)| (number, read_list(line, limits).map_err(on_line(number))))
            .collect(),
        notes,
    })
}

/// The steps of each solution in `text`. Only the starts are checked: the rest is for the rules.
///
/// A new solution begins with a step numbered 0, or with a new JSON object.
pub fn read_solutions(text: &str) -> Result<Reading<Vec<Vec<u32>>>> {
    if let Some(items) = read_json(text)? {
        items.iter().try_for_each(|steps| Limits::REPLAY.list(steps[0].clone()).map(drop))?;
        return Ok(Reading { items, notes: Vec::new() });
    }
    let without_verdict =
        |line| if VERDICTS.iter().any(|verdict| str::contains(line, verdict)) { "" } else { line };
    let Reading { items: lines, notes } = content(text.lines().map(without_verdict));
    let mut items: Vec<Vec<Vec<u32>>> = Vec::new();
    for (number, line) in lines {
        let (label, line) = split_label(line);
        let mut is_start = items.is_empty() || label == Some(0);
        let arrows = ["-->", "->", "=>"]
            .iter()
            .fold(line.to_string(), |line, arrow| line.replace(arrow, "→"));
        for piece in arrows.split(['→', '⇒', '⟶', '↦', '>', ']', ')', '}']) {
            let step = values(piece, Limits::REPLAY).map_err(on_line(number))?;
            if step.is_empty() {
                continue;
            } else if std::mem::take(&mut is_start) {
                Limits::REPLAY.list(step.clone()).map_err(on_line(number))?;
                items.push(Vec::new());
            }
            items.last_mut().expect("the first step begins a solution").push(step);
        }
    }
    if items.is_empty() { nothing_found("solution", &notes) } else { Ok(Reading { items, notes }) }
}

/// The paths in a stream of JSON values, if `text` is one and has any.
fn read_json(text: &str) -> Result<Option<Vec<Vec<Vec<u32>>>>> {
    let number = |item: &Json| value(item.to_string().trim_matches('"'), Limits::REPLAY);
    let mut paths = Vec::new();
    for item in json_items(text)?.unwrap_or_default() {
        let path = if item.is_object() { &item["path"] } else { &item };
        // An answer without a path says that there is no solution.
        if path.is_null() {
            continue;
        }
        let steps = path.as_array().and_then(|steps| steps.iter().map(Json::as_array).collect());
        let Some::<Vec<_>>(steps) = steps else { return Ok(None) };
        let step = |items: &&Vec<Json>| items.iter().map(number).collect();
        paths.push(steps.iter().map(step).collect::<Result<Vec<_>>>()?);
    }
    paths.retain(|path| !path.is_empty());
    Ok((!paths.is_empty()).then_some(paths))
}

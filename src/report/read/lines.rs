//! Tables without a header: triangles, b-files and OEIS data lines.

use super::{Item, Place, Subject, coordinate, value};
use crate::text::{on_line, quoted, uncommented};
use crate::{Result, refuse};

/// The table that a title names: `M(n,k)` or `a(n)` anywhere in it, or a bare `C` or `Table C`.
pub fn subject_in_title(title: &str) -> Option<Subject> {
    let words: Vec<&str> = title
        .split([' ', '\t', '#', ':', '"', ';'])
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty())
        .collect();
    let is_bare = words.len() == 1 || (words.len() == 2 && words[0].eq_ignore_ascii_case("table"));
    // A b-file calls any sequence a(n), so that name counts only on a line of its own.
    let named = |word: &&str| {
        Subject::named(word)
            .filter(|&subject| is_bare || (word.contains("(n") && subject != Subject::RowMaxima))
    };
    words.iter().find_map(named)
}

pub fn read(text: &str) -> Result<Vec<Item>> {
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.lines().map(|line| line.trim_matches([' ', '\t', '"']))).collect();
    if lines.iter().any(|(_, line)| row_label(uncommented(line)).is_some()) {
        labelled_triangles(&lines)
    } else {
        bare_numbers(&lines)
    }
}

/// Splits `n=6: 1 8 26` into its row and its values.
fn row_label(line: &str) -> Option<(u32, &str)> {
    let after_name = line
        .strip_prefix(['n', 'N'])
        .and_then(|rest| rest.trim_start().strip_prefix('='))
        .map(str::trim_start);
    let rest = after_name.unwrap_or(line);
    let (number, values) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let values = values.trim_start().strip_prefix(':').or(after_name
        .and(Some(values))
        .filter(|values| values.starts_with([' ', '\t', ',', ';'])))?;
    let is_prose = after_name.is_none()
        && values.starts_with(|first: char| first.is_ascii_digit())
        && values.contains(':');
    Some((coordinate(number).ok()?, values)).filter(|_| !is_prose)
}

/// The values of a line. Commas separate them, unless spaces or semicolons already do.
fn split(values: &str) -> Vec<&str> {
    let by = |marks: &[char]| {
        values
            .split(marks)
            .map(|token| token.trim_matches([',', '"']))
            .filter(|token| !token.is_empty())
            .collect::<Vec<_>>()
    };
    let spaced = by(&[' ', '\t', ';', '|']);
    if spaced.len() > 1 && spaced.iter().all(|token| !token.contains(',') || value(token).is_ok()) {
        spaced
    } else {
        by(&[' ', '\t', ';', '|', ','])
    }
}

fn item(line: usize, subject: Option<Subject>, place: Place, token: &str) -> Result<Item> {
    let (value, unconfirmed) = value(token).map_err(on_line(line))?;
    Ok(Item { line, subject, place, value, unconfirmed })
}

/// Triangles whose rows begin with `n=6:`, each perhaps under a title and a line of headings.
fn labelled_triangles(lines: &[(usize, &str)]) -> Result<Vec<Item>> {
    let (mut items, mut subject) = (Vec::new(), None);
    let (mut columns, mut by_sum): (Option<Vec<u32>>, bool) = (None, false);
    for &(line, text) in lines {
        if let Some((n, values)) = row_label(uncommented(text)) {
            for (index, token) in split(values)
                .into_iter()
                .enumerate()
                .filter(|&(_, token)| token != "." && token != "...")
            {
                let Some(column) = columns
                    .as_ref()
                    .map_or(Some(index as u32 + 1), |columns| columns.get(index).copied())
                else {
                    refuse!("line {line} has more values than there are headings")
                };
                items.push(item(
                    line,
                    subject,
                    if by_sum { Place::Sum(n, column) } else { Place::Length(n, column) },
                    token,
                )?);
            }
        } else if text.starts_with("k=") || text.starts_with("sum=") {
            by_sum = text.starts_with("sum=");
            let headings =
                split(uncommented(text)).into_iter().filter(|heading| !heading.ends_with('='));
            columns = Some(headings.map(coordinate).collect::<Result<_>>().map_err(on_line(line))?);
        } else if let Some(named) = subject_in_title(text) {
            (subject, columns, by_sum) = (Some(named), None, false);
        } else if !items.is_empty()
            && uncommented(text).starts_with(|first: char| first.is_ascii_digit())
        {
            refuse!(
                "line {line}: {} has no row label such as 'n=6:'. If a row was wrapped, join it again",
                quoted(text)
            );
        }
    }
    Ok(items)
}

/// A b-file, a triangle without labels, or a data line that may be wrapped.
fn bare_numbers(lines: &[(usize, &str)]) -> Result<Vec<Item>> {
    let (mut data, mut subject): (Vec<(usize, &str)>, _) = (Vec::new(), None);
    let (mut offset, mut expects_offset) = (1, false);
    for &(line, text) in lines {
        // The OEIS's own listings put a field tag and the sequence's number in front.
        let tagged = ["%S", "%T", "%U", "DATA"]
            .iter()
            .find_map(|tag| text.strip_prefix(tag))
            .unwrap_or(text)
            .trim_start();
        let content = uncommented(without_a_number(tagged))
            .trim_start_matches([',', ';', ' ', '\t', '['])
            .trim_end_matches([']', '.', ' ']);
        let stated = ["OFFSET", "Offset", "offset", "%O"]
            .iter()
            .find_map(|tag| text.strip_prefix(tag))
            .or(Some(text).filter(|_| expects_offset));
        if let Some(stated) = stated {
            let first = split(without_a_number(stated.trim_start_matches([':', ' ', '\t'])))
                .first()
                .copied();
            expects_offset = first.is_none();
            offset = first.map_or(Ok(offset), coordinate).map_err(on_line(line))?;
        } else if content.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            && content.chars().any(|character| character.is_ascii_digit())
            && !(data.is_empty() && content.matches(char::is_alphabetic).count() > 3)
        {
            data.push((line, content));
        } else if data.is_empty() {
            subject = subject_in_title(text).or(subject);
        }
    }
    let rows: Vec<(usize, Vec<&str>)> =
        data.iter().map(|&(line, content)| (line, split(content))).collect();
    let is_wrapped = data
        .iter()
        .rev()
        .skip(1)
        .all(|(_, content)| content.ends_with(',') && content.matches(',').count() > 3);
    let mut items = Vec::new();
    if rows.iter().all(|(_, tokens)| tokens.len() == 2)
        && !matches!(data[..], [(_, only)] if only.contains(','))
    {
        for (line, tokens) in &rows {
            items.push(item(
                *line,
                subject,
                Place::Term(coordinate(tokens[0]).map_err(on_line(*line))?),
                tokens[1],
            )?);
        }
    } else if is_wrapped {
        for (index, (line, token)) in (offset..=60_000).zip(
            rows.iter().flat_map(|(line, tokens)| tokens.iter().map(move |token| (*line, token))),
        ) {
            items.push(item(line, subject, Place::Term(index), token)?);
        }
    } else if (1..).zip(&rows).all(|(n, (_, tokens))| tokens.len() <= n) && rows[1].1.len() == 2 {
        for (n, (line, tokens)) in (1..=60_000).zip(&rows) {
            (1..).zip(tokens).try_for_each(|(k, token)| {
                item(*line, subject, Place::Length(n, k), token).map(|item| items.push(item))
            })?;
        }
    } else {
        let (line, _) = rows.iter().find(|(_, tokens)| tokens.len() != 2).unwrap_or(&rows[0]);
        refuse!(
            "line {line}: these numbers are not a b-file, a triangle or a data line. If they are columns, add a header such as n,k,C"
        );
    }
    Ok(items)
}

fn without_a_number(text: &str) -> &str {
    text.strip_prefix('A')
        .filter(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 6)
        .map_or(text, |rest| &rest[6..])
}

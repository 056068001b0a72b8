//! The published figures, for comparison only. data/published/README.md credits them.

use super::compare::{Entry, Position};
use super::stored::Finding;
use crate::games::substring_check::inconsistent;
use crate::runtime::{Control, Silent};
use crate::tables::Table;
use crate::{PebbleGame, Period, Result, SubstringTable, Value};
use serde::Deserialize;
use serde::de::DeserializeOwned;

macro_rules! data {
    ($file:literal) => {
        include_str!(concat!("../../data/published/", $file))
    };
}

fn rows<T: DeserializeOwned>(text: &str) -> Vec<T> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .collect::<csv::Result<_>>()
        .expect("the bundled data is well formed")
}

#[derive(Deserialize)]
struct Figure {
    table: Option<String>,
    n: u32,
    k: Option<u32>,
    sum: Option<u32>,
    value: Option<u64>,
    source: String,
}

fn entries(text: &str) -> Vec<Entry> {
    let entry = |Figure { table, n, k, sum, value, source }| {
        let position = match (table.as_deref().and_then(Table::named), k, sum) {
            (Some(table), Some(k), _) => Position::ByLength { table, n, k },
            (Some(table), _, Some(sum)) => Position::BySum { table, n, sum },
            _ => Position::RowMaximum { n },
        };
        Entry {
            position,
            value: value.map_or(Value::Undefined, Value::Exact),
            unconfirmed: k.is_some() && source == "Rokicki",
        }
    };
    rows(text).into_iter().map(entry).collect()
}

/// Every published value of the list puzzle.
pub fn tables() -> Vec<Entry> {
    [data!("by_length.csv"), data!("a372008.csv"), data!("by_sum.csv")]
        .into_iter()
        .flat_map(entries)
        .collect()
}

/// The true values of the cells that are misprinted.
pub fn errata() -> Vec<Entry> {
    entries(data!("errata.csv"))
}

/// Checks a substring table against the definition up to `limit`, and against the published examples.
pub fn check_substring(limit: u64, table: &SubstringTable, faults: Vec<u64>) -> [Finding; 2] {
    let examples: Vec<(u64, i64)> = rows(data!("substring.csv"));
    let wrong = examples
        .iter()
        .filter(|&&(n, answer)| table.answer(n) != answer)
        .map(|(n, answer)| format!("{n} is published as {answer}, not {}", table.answer(*n)));
    [
        Finding::new("substring examples", examples.len(), wrong.collect()),
        Finding::new(
            "substring positions",
            limit as usize + 1,
            faults.iter().map(|n| format!("{n} does not follow from its moves")).collect(),
        ),
    ]
}

/// The contest's range, which holds every published example.
pub const SUBSTRING_RANGE: u64 = 1_000_000;

/// Checks both small games.
pub fn check_games(control: &Control) -> Result<Vec<Finding>> {
    let table = SubstringTable::new(SUBSTRING_RANGE, control)?;
    let mut findings = check_substring(
        SUBSTRING_RANGE,
        &table,
        inconsistent(&table, SUBSTRING_RANGE, control, &Silent)?,
    )
    .to_vec();
    let examples: Vec<(String, String, Option<u64>, String)> = rows(data!("pebbles.csv"));
    let numbers = |text: &str| {
        text.split(' ')
            .map(|number| number.parse().expect("the bundled data is well formed"))
            .collect::<Vec<u64>>()
    };
    let mut wrong = Vec::new();
    for (takes, question, heap, answer) in &examples {
        let (game, heap) = (PebbleGame::new(numbers(takes), false, control)?, heap.unwrap_or(0));
        let pair = |Period { preperiod, period }| vec![preperiod, period];
        let ours = match question.as_str() {
            "losing below" => {
                Some((0..heap).filter(|&heap| game.wins(heap) == Some(false)).collect())
            }
            "winning moves" => game.winning_moves(heap),
            "grundy below" => (0..heap).map(|heap| game.grundy(heap).map(u64::from)).collect(),
            "outcome period" => game.outcome_period().map(pair),
            "grundy period" => game.grundy_period().map(pair),
            _ => None,
        };
        wrong.extend(
            (ours != Some(numbers(answer))).then(|| {
                format!("moves {takes}, {question}: published {answer}, computed {ours:?}")
            }),
        );
    }
    findings.push(Finding::new("pebble examples", examples.len(), wrong));
    Ok(findings)
}

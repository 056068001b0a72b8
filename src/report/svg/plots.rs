//! Heat maps of the tables, and the chart of a(n). New values stand apart from published ones.

use super::{INK, label, page, paint, rectangle};
use crate::Value;
use crate::model::{Cell, Table};
use crate::report::compare::Position;
use crate::report::{grid::symbol, published};
use std::collections::BTreeSet;
use svg::Document;
use svg::node::element::{Circle, Line};

const NEW: &str = "#e8590c";
const OLD: &str = "#2166ac";
const GREY: &str = "#eeeeee";

fn published_positions() -> BTreeSet<Position> {
    published::tables().into_iter().map(|entry| entry.position).collect()
}

/// From pale at 0 to dark blue at 1.
fn shade(level: f64) -> (String, &'static str) {
    let (pale, dark) = ([232.0, 241.0, 250.0], [12.0, 60.0, 130.0]);
    paint([0, 1, 2].map(|index| (pale[index] + level * (dark[index] - pale[index])) as u8))
}

/// The share in per cent. Rounding never makes a partial share look like none or all.
fn percentage(count: u64, total: u128) -> String {
    match 100.0 * count as f64 / total as f64 {
        _ if count == 0 => "0".to_string(),
        _ if u128::from(count) == total => "100".to_string(),
        ..0.1 => "<0.1".to_string(),
        99.9.. => ">99.9".to_string(),
        share => format!("{share:.1}"),
    }
}

/// One table by length. C is drawn as the solvable share C/Total.
pub fn heat_map(cells: &[Cell], table: Table) -> String {
    let (left, top, width, height) =
        (58.0, 104.0, if table == Table::C { 48.0 } else { 40.0 }, 22.0);
    let (rows, columns) = cells
        .iter()
        .fold((0, 0), |(rows, columns), cell| (cell.n.max(rows), cell.column.max(columns)));
    let level = |cell: &Cell| {
        table
            .of(cell)
            .exact()
            .map(|value| value as f64 / if table == Table::C { cell.total as f64 } else { 1.0 })
    };
    let highest = cells.iter().filter_map(level).fold(1.0, f64::max);
    let title = [
        "Solvable share C(n,k) / Total(n,k), in %",
        "M(n,k): the most moves needed",
        "L(n,k): the length needed within M moves",
        "L_any(n,k): the length needed",
    ][table as usize];
    let mut picture = page(
        (left + width * f64::from(columns) + 20.0).max(520.0),
        top + height * f64::from(rows) + 16.0,
        title,
    );
    picture = legend(picture, if table == Table::C { 100.0 } else { highest });
    for k in 1..=columns {
        picture = picture.add(label(
            left + width * (f64::from(k) - 0.5),
            top - 12.0,
            "middle",
            &format!("k={k}"),
        ));
    }
    for n in 1..=rows {
        picture = picture.add(label(
            left - 8.0,
            top + height * (f64::from(n) - 0.5),
            "end",
            &format!("n={n}"),
        ));
    }
    let published = published_positions();
    for cell in cells {
        let (x, y, value) = (
            left + width * f64::from(cell.column - 1),
            top + height * f64::from(cell.n - 1),
            table.of(cell),
        );
        let (fill, ink) = level(cell).map_or(
            (if value == Value::Unknown { "white" } else { GREY }.to_string(), "#777777"),
            |level| shade(level / highest),
        );
        let mut tile = rectangle(x + 1.5, y + 1.5, width - 3.0, height - 3.0, &fill);
        if value != Value::Unknown
            && !published.contains(&Position::ByLength { table, n: cell.n, k: cell.column })
        {
            tile = tile.set("stroke", NEW).set("stroke-width", 2);
        }
        let text = value
            .exact()
            .filter(|_| table == Table::C)
            .map_or(symbol(value), |count| percentage(count, cell.total));
        picture = picture.add(tile).add(
            label(x + width / 2.0, y + height / 2.0, "middle", &text)
                .set("fill", ink)
                .set("font-size", 11),
        );
    }
    format!("{picture}\n")
}

fn legend(mut picture: Document, highest: f64) -> Document {
    for step in 0..10 {
        picture = picture.add(rectangle(
            30.0 + 9.0 * f64::from(step),
            42.0,
            9.0,
            14.0,
            &shade(f64::from(step) / 9.0).0,
        ));
    }
    picture = picture.add(label(16.0, 49.0, "start", "0")).add(label(
        126.0,
        49.0,
        "start",
        &highest.to_string(),
    ));
    picture = picture
        .add(rectangle(176.0, 42.0, 22.0, 14.0, "white").set("stroke", NEW).set("stroke-width", 2));
    picture.add(label(206.0, 49.0, "start", "new; cells without a frame are published")).add(label(
        16.0,
        69.0,
        "start",
        "- no start is solvable,  ? not computed",
    ))
}

/// The terms (n, a(n)).
pub fn sequence_chart(terms: &[(u32, u64)]) -> String {
    let (left, top, step, height) = (64.0, 76.0, 40.0, 280.0);
    let (last, tick) = (terms.last().map_or(1, |&(n, _)| n), 50);
    let ceiling = (terms.iter().map(|&(_, term)| term).max().unwrap_or(0) / tick + 1) * tick;
    let place = |n: u32, term: u64| {
        (left + step * (f64::from(n) - 0.5), top + height * (1.0 - term as f64 / ceiling as f64))
    };
    let line = |(x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str| {
        Line::new()
            .set("x1", x1)
            .set("y1", super::rounded(y1))
            .set("x2", x2)
            .set("y2", super::rounded(y2))
            .set("stroke", colour)
    };
    let dot = |(x, y): (f64, f64), is_new: bool| {
        Circle::new()
            .set("cx", x)
            .set("cy", super::rounded(y))
            .set("r", if is_new { 6 } else { 4 })
            .set("fill", if is_new { NEW } else { OLD })
    };
    let right = left + step * f64::from(last);
    let mut picture = page(
        right + 24.0,
        top + height + 52.0,
        "a(n): the most moves needed in row n (OEIS A372008)",
    );
    picture = picture
        .add(dot((22.0, 49.0), false))
        .add(label(34.0, 49.0, "start", "published"))
        .add(dot((122.0, 49.0), true))
        .add(label(134.0, 49.0, "start", "new"));
    for moves in (0..=ceiling).step_by(tick as usize) {
        let y = place(1, moves).1;
        picture = picture
            .add(line((left, y), (right, y), if moves == 0 { INK } else { "#dddddd" }))
            .add(label(left - 8.0, y, "end", &moves.to_string()));
    }
    for pair in terms.windows(2).filter(|pair| pair[0].0 + 1 == pair[1].0) {
        picture =
            picture.add(line(place(pair[0].0, pair[0].1), place(pair[1].0, pair[1].1), "#999999"));
    }
    let published = published_positions();
    for &(n, term) in terms {
        let (x, y) = place(n, term);
        picture = picture
            .add(dot((x, y), !published.contains(&Position::RowMaximum { n })))
            .add(label(x - 4.0, y - 16.0, "middle", &term.to_string()));
        picture = picture.add(label(x, top + height + 16.0, "middle", &n.to_string()));
    }
    let axis = label(0.0, 0.0, "middle", "moves")
        .set("transform", format!("translate(18 {}) rotate(-90)", top + height / 2.0));
    format!(
        "{}\n",
        picture.add(label((left + right) / 2.0, top + height + 36.0, "middle", "n")).add(axis)
    )
}

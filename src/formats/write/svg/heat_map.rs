//! One table by length. C is drawn as the solvable share C/Total.

use super::key::Key;
use super::marks::{Marks, outlined};
use super::{COLUMN, DIGIT, INK, LINE, MARGIN, Point, SMALL_FONT, Titling};
use super::{label, page, paint, rectangle};
use crate::formats::write::export::{Figure, Grid};
use crate::results::{Table, Value};
use svg::Node;
use svg::node::element::{Group, Rectangle};

const TITLES: [&str; 4] = [
    "C(n,k) / Total(n,k): the solvable share, in %",
    "M(n,k): the most moves needed",
    "L(n,k): the length needed within M moves",
    "L_any(n,k): the length needed",
];
const GREY: &str = "#eeeeee";
const LEFT: f64 = 25.0;
const TOP: f64 = MARGIN + LINE;
/// Of a cell: its height, the least room beside its digits, and the most width that it is given.
const HEIGHT: f64 = 16.0;
const PADDING: f64 = 3.6;
const MOST_WIDTH: f64 = 44.0;
/// The white between two tiles.
const JOINT: f64 = 2.2;

pub fn draw(figures: &[Figure], table: Table, marks: &Marks, titling: Titling) -> String {
    let (grid, is_share) = (Grid::new(figures), table == Table::C);
    let text = |figure: &Figure| match figure.value {
        Value::Exact(count) if is_share => percentage(count, figure.cell.total),
        Value::Undefined => "–".to_string(),
        value => value.symbol(),
    };
    let level = |figure: &Figure| {
        let scale = if is_share { 100.0 / figure.cell.total as f64 } else { 1.0 };
        Some(figure.value.exact()? as f64 * scale)
    };
    let highest =
        if is_share { 100.0 } else { figures.iter().filter_map(level).fold(1.0, f64::max) };
    let digits = |column: usize| {
        let figures = grid.rows.iter().filter_map(|(_, figures)| figures[column]);
        figures.map(|figure| text(figure).chars().count()).fold(2, usize::max)
    };
    let widths = widths(&Vec::from_iter((0..grid.columns.len()).map(digits)));
    let left = |column: usize| LEFT + widths[..column].iter().sum::<f64>();
    let middle = |row: usize, column: usize| {
        (left(column) + widths[column] / 2.0, TOP + HEIGHT * (row as f64 + 0.5))
    };

    let (mut drawing, headings) = (Group::new().set("font-size", SMALL_FONT), TOP - LINE / 2.0);
    drawing.append(label(LEFT - 4.0, headings, "end", "n\\k").set("font-style", "italic"));
    for (column, k) in grid.columns.iter().enumerate() {
        drawing.append(label(middle(0, column).0, headings, "middle", &k.to_string()));
    }
    for (row, (n, figures)) in grid.rows.iter().enumerate() {
        drawing.append(label(LEFT - 4.0, middle(row, 0).1, "end", &n.to_string()));
        for (column, figure) in figures.iter().enumerate() {
            let Some(figure) = figure.filter(|it| it.value != Value::Unknown) else { continue };
            let (fill, ink) =
                level(figure).map_or((GREY.to_string(), INK), |level| shade(level / highest));
            let (x, y) = middle(row, column);
            drawing.append(outlined(tile((x, y), widths[column], &fill), marks.level(figure)));
            drawing.append(label(x, y, "middle", &text(figure)).set("fill", ink));
        }
    }

    let right = left(widths.len()) + MARGIN;
    let mut key = Key::below(TOP + HEIGHT * grid.rows.len() as f64 + MARGIN, right.max(COLUMN));
    marks.explain(&mut key, |place| tile(place, HEIGHT + JOINT, "white"));
    for (applies, remark) in [
        (is_share, "percentages are rounded down"),
        (figures.iter().any(|it| it.value == Value::Undefined), "dash: no start is solvable"),
        (figures.iter().any(|it| it.value == Value::Unknown), "blank: not computed"),
    ] {
        if applies {
            key.remark(remark);
        }
    }
    let (drawing, size) = key.finish(drawing);
    page(drawing, size, TITLES[table as usize], titling)
}

/// For columns of so many digits. Those that need more than an even share of the page take it from the others.
fn widths(digits: &[usize]) -> Vec<f64> {
    let needs = digits.iter().map(|&digits| DIGIT * SMALL_FONT * digits as f64 + PADDING);
    let room = COLUMN - LEFT - MARGIN;
    let wide = Vec::from_iter(needs.clone().filter(|&need| need > room / digits.len() as f64));
    let share = (room - wide.iter().sum::<f64>()) / (digits.len() - wide.len()).max(1) as f64;
    // Whole hundredths add up to no more than the room.
    needs.map(|need| need.max((100.0 * share.min(MOST_WIDTH)).floor() / 100.0)).collect()
}

fn tile((x, y): Point, width: f64, fill: &str) -> Rectangle {
    let (width, height) = (width - JOINT, HEIGHT - JOINT - 1.0);
    rectangle(x - width / 2.0, y - height / 2.0, width, height, fill)
}

/// From pale at 0 to dark blue at 1.
fn shade(level: f64) -> (String, &'static str) {
    let (pale, dark) = ([232.0, 241.0, 250.0], [12.0, 60.0, 130.0]);
    paint([0, 1, 2].map(|index| (pale[index] + level * (dark[index] - pale[index])) as u8))
}

/// It is rounded down, so that only all starts make 100, and only none make 0.
fn percentage(count: u64, total: u128) -> String {
    match 100 * u128::from(count) / total {
        0 if count > 0 => "<1".to_string(),
        share => share.to_string(),
    }
}

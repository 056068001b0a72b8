//! The terms of a(n).

use super::{INK, NEW, label, page, rounded};
use crate::report::export::Figure;
use svg::Document;
use svg::node::element::{Circle, Line};

const OLD: &str = "#2166ac";
const LEFT: f64 = 64.0;
const TOP: f64 = 76.0;
const STEP: f64 = 40.0;
const HEIGHT: f64 = 280.0;
const TICK: u64 = 50;

type Point = (f64, f64);

pub fn draw(terms: &[Figure], marks_new: bool) -> Document {
    let moves = |term: &Figure| term.value.exact().unwrap_or(0);
    let [first, last] =
        [terms.first(), terms.last()].map(|term| term.map_or(1, |term| term.cell.n));
    let ceiling = (terms.iter().map(moves).max().unwrap_or(0) / TICK + 1) * TICK;
    let height_of = |moves: u64| TOP + HEIGHT * (1.0 - moves as f64 / ceiling as f64);
    let place = |term: &Figure| {
        (LEFT + STEP * (f64::from(term.cell.n - first) + 0.5), height_of(moves(term)))
    };
    let right = LEFT + STEP * f64::from(last - first + 1);
    let mut picture = page(
        right + 24.0,
        TOP + HEIGHT + 52.0,
        "a(n): the most moves needed in row n (OEIS A372008)",
    );
    for (x, name, is_new) in
        [(22.0, "published", false), (122.0, "new", true)].into_iter().filter(|_| marks_new)
    {
        picture = picture.add(dot((x, 49.0), is_new)).add(label(x + 12.0, 49.0, "start", name));
    }
    for (moves, y) in (0..=ceiling).step_by(TICK as usize).map(|moves| (moves, height_of(moves))) {
        picture = picture
            .add(line((LEFT, y), (right, y), if moves == 0 { INK } else { "#dddddd" }))
            .add(label(LEFT - 8.0, y, "end", &moves.to_string()));
    }
    for pair in terms.windows(2).filter(|pair| pair[0].cell.n + 1 == pair[1].cell.n) {
        picture = picture.add(line(place(&pair[0]), place(&pair[1]), "#999999"));
    }
    for term in terms {
        let (x, y) = place(term);
        picture = picture
            .add(dot((x, y), marks_new && term.is_new()))
            .add(label(x - 4.0, y - 16.0, "middle", &moves(term).to_string()))
            .add(label(x, TOP + HEIGHT + 16.0, "middle", &term.cell.n.to_string()));
    }
    let turned = format!("translate(18 {}) rotate(-90)", TOP + HEIGHT / 2.0);
    picture
        .add(label((LEFT + right) / 2.0, TOP + HEIGHT + 36.0, "middle", "n"))
        .add(label(0.0, 0.0, "middle", "moves").set("transform", turned))
}

fn line((x1, y1): Point, (x2, y2): Point, colour: &str) -> Line {
    Line::new()
        .set("x1", x1)
        .set("y1", rounded(y1))
        .set("x2", x2)
        .set("y2", rounded(y2))
        .set("stroke", colour)
}

fn dot((x, y): Point, is_new: bool) -> Circle {
    let (radius, colour) = if is_new { (6, NEW) } else { (4, OLD) };
    Circle::new().set("cx", x).set("cy", rounded(y)).set("r", radius).set("fill", colour)
}

//! Pictures. They hold only numbers and fixed words, never a user's text.

mod plots;
mod rods;

pub use plots::{heat_map, sequence_chart};
pub use rods::rods;

use svg::Document;
use svg::node::element::{Rectangle, Text};

const INK: &str = "#1f2328";

/// A white page with a title.
fn page(width: f64, height: f64, title: &str) -> Document {
    let width = width.max(32.0 + 9.5 * title.chars().count() as f64).ceil();
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height);
    document
        .set("font-family", "DejaVu Sans, Verdana, sans-serif")
        .set("font-size", 12)
        .add(rectangle(0.0, 0.0, width, height, "white"))
        .add(label(16.0, 22.0, "start", title).set("font-size", 15).set("font-weight", "bold"))
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", rounded(x))
        .set("y", rounded(y))
        .set("width", rounded(width))
        .set("height", rounded(height))
        .set("fill", fill)
}

/// Text whose middle is at height `y`.
fn label(x: f64, y: f64, anchor: &str, text: &str) -> Text {
    Text::new(text)
        .set("x", rounded(x))
        .set("y", rounded(y + 4.0))
        .set("text-anchor", anchor)
        .set("fill", INK)
}

fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// A colour as `#rrggbb`, and the ink that can be read on it.
fn paint(rgb: [u8; 3]) -> (String, &'static str) {
    let [red, green, blue] = rgb.map(f64::from);
    (
        format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]),
        if 0.3 * red + 0.59 * green + 0.11 * blue < 135.0 { "white" } else { INK },
    )
}

//! A solution as rows of coloured rods, one row a move.

use super::{INK, label, page, paint, rectangle};
use crate::{Move, Solution};

/// The first ten are the colours of Cuisenaire rods.
const COLOURS: [u32; 16] = [
    0xE9E4D8, 0xE0483E, 0x9BD36A, 0xB565C4, 0xF7D842, 0x2E8B57, 0x6B7078, 0x9C6B3F, 0x3B7DD8,
    0xF5933A, 0x7FD6D0, 0xF4A9C4, 0x6A58B8, 0xB5B23A, 0xA9C8F5, 0xA33256,
];
const ROW: f64 = 26.0;
const LEFT: f64 = 52.0;
const TOP: f64 = 44.0;

pub fn rods(solution: &Solution) -> String {
    let (lists, moves) = (solution.lists(), solution.moves());
    let sum: f64 = lists[0].values().iter().copied().map(f64::from).sum();
    let unit = (1200.0 / sum).min((480.0 / sum).clamp(14.0, 32.0));
    let right = LEFT + sum * unit;
    let mut picture = page(
        right + 220.0,
        TOP + ROW * lists.len() as f64 + 34.0,
        &format!("{} reversed in {} moves", lists[0], moves.len()),
    );
    for (step, list) in lists.iter().enumerate() {
        let (mut x, y) = (LEFT, TOP + ROW * step as f64);
        let made_by = step.checked_sub(1).map(|index| moves[index]);
        let changed = match made_by {
            Some(Move::Split { index, .. }) => index..index + 2,
            Some(Move::Merge { index, .. }) => index..index + 1,
            None => 0..0,
        };
        let mut outlines = Vec::new();
        for (index, &value) in list.values().iter().enumerate() {
            let [_, rgb @ ..] = COLOURS[(value as usize - 1) % COLOURS.len()].to_be_bytes();
            let ((fill, ink), width, name) =
                (paint(rgb), f64::from(value) * unit, value.to_string());
            picture = picture
                .add(rectangle(x, y, width, ROW - 6.0, &fill).set("rx", 3).set("stroke", "white"));
            if width >= 8.0 * name.len() as f64 {
                picture =
                    picture.add(label(x + width / 2.0, y + 10.0, "middle", &name).set("fill", ink));
            }
            if changed.contains(&index) {
                outlines.push(
                    rectangle(x, y, width, ROW - 6.0, "none")
                        .set("rx", 3)
                        .set("stroke", INK)
                        .set("stroke-width", 2.5),
                );
            }
            x += width;
        }
        picture = outlines.into_iter().fold(picture, |picture, outline| picture.add(outline));
        picture = picture.add(label(LEFT - 12.0, y + 10.0, "end", &step.to_string()));
        picture = picture.add(label(
            right + 14.0,
            y + 10.0,
            "start",
            &made_by.map_or("start".to_string(), |made_by| made_by.to_string()),
        ));
    }
    format!(
        "{}\n",
        picture.add(label(
            LEFT,
            TOP + ROW * lists.len() as f64 + 12.0,
            "start",
            "Outlined rods are those that the move made."
        ))
    )
}

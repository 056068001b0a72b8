//! The ways in which a hunt makes a new list of an old one.

use fastrand::Rng;

/// Moves the values of middling size to the end, in an order that seldom lets them merge. The small
/// and the large ones are then an active window beside an inert rest, as in most long tendrils.
pub fn with_window(values: Vec<u32>, n: u32, rng: &mut Rng) -> Vec<u32> {
    let (small, large) = (rng.u32(n / 4..=n / 2), n - rng.u32(n / 8..=n / 3));
    let is_active = |value: u32| value <= small || (large..=n).contains(&value);
    let (mut list, mut rest): (Vec<u32>, Vec<u32>) = values.iter().partition(|&&it| is_active(it));
    while !rest.is_empty() {
        let last = list.last().copied().unwrap_or(0);
        let next = rest.iter().position(|&value| !is_active(last + value));
        list.push(rest.swap_remove(next.unwrap_or(0)));
    }
    list
}

/// The starts of the next row that raise all values from some size on by one, and put that size anywhere.
/// A tendril seldom moves the values of middling size, so it often outlives this.
pub fn grown(values: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    let n = values.iter().copied().max().unwrap_or(0);
    (1..=n).flat_map(move |new| {
        (0..=values.len()).map(move |place| {
            let mut grown: Vec<u32> = values.iter().map(|&it| it + u32::from(it >= new)).collect();
            grown.insert(place, new);
            grown
        })
    })
}

/// A tendril depends on which values are neighbours. So the changes that part the fewest are the
/// likeliest: turning an end round parts one pair, and turning or moving a run two or three.
pub fn mutate(values: &mut Vec<u32>, n: u32, rng: &mut Rng) {
    let [one, another] = [(); 2].map(|()| rng.usize(..values.len()));
    let (first, last) = (one.min(another), one.max(another));
    let unused: Vec<u32> = (1..=n).filter(|value| !values.contains(value)).collect();
    match (rng.u32(..14), rng.choice(unused)) {
        (0 | 1, _) => values[one..].reverse(),
        (2 | 3, _) => values[..=one].reverse(),
        (4 | 5, _) => values.rotate_left(one),
        (6 | 7, _) => values[first..=last].reverse(),
        (8, _) => values[first..=last].rotate_left(1),
        (9, _) => values[first..=last].rotate_left(rng.usize(..=last - first)),
        (10, Some(value)) => values[one] = value,
        (11, Some(value)) => values.insert(one, value),
        (12, _) if values.len() > 2 => drop(values.remove(one)),
        _ => values.swap(first, last),
    }
}

//! What is likely to be true of a class before it is searched. It steers the work, and affects no value.

use crate::engine::sweep::Plan;
use crate::puzzle::{Class, Length, Moves, triangular};
use crate::tuning::descent::{FLOOR_A_VALUE, LIKELY_FLOORS, TENDRIL_GAP};
use crate::tuning::misses::{DEEP_FALL, DEEP_LOWERING, SHALLOW_FALL, SHORTCUT_STEPS, STEEPENING};
use crate::tuning::stages::USUAL_GROWTH;

/// The cap that L is likely to end at, if that forbids any list and leaves n free to move.
pub fn usual_cap(class: Class, length: Length) -> Option<Length> {
    let cap = length.0 + USUAL_GROWTH;
    (cap < *class.lengths().end() && class.unused() > class.n).then_some(Length(cap))
}

/// What a descent bets that M is at least, for the long starts, whose hardest lie in the same few tendrils.
pub fn likely_floor(n: u32) -> Moves {
    let of_row = LIKELY_FLOORS.iter().rfind(|&&(row, _)| row <= n);
    Moves(of_row.map_or(FLOOR_A_VALUE * n, |&(_, moves)| moves))
}

/// The same for one length: for those above the core of a descent, and for other long ones.
pub fn bet(plan: &Plan, k: Length) -> Option<Moves> {
    let n = plan.graph.class.n;
    (!plan.stores(k) || k.0 + TENDRIL_GAP >= n).then(|| likely_floor(n))
}

/// The pairs of starts that a capped flood leaves to single searches.
#[derive(Clone, Copy, Default)]
pub struct Misses {
    /// Those with a limit of about four moves an element, which the flood has no time to reach.
    pub shallow: f64,
    /// Those with a limit that leaves time to spare, and that the cap cuts off.
    pub deep: f64,
}

impl Misses {
    /// Under `cap`. Where the starts have moves to spare, long shortcuts do about as much as one more element
    /// would. Near the highest sum they do not, since there are hardly any shorter lists for them to lead to.
    pub fn of(class: Class, lengths: &[Length], cap: Length, has_shortcuts: bool) -> Self {
        let mut misses = Self::default();
        for &k in lengths {
            let goes_far = has_shortcuts
                && is_deep(class, Length(k.0 - 1))
                && below_highest(class, k) >= SHORTCUT_STEPS;
            let kind = if is_deep(class, k) { &mut misses.deep } else { &mut misses.shallow };
            *kind += share(class, k, if goes_far { cap.longer() } else { cap })
                * class.starts(k.0) as f64
                / 2.0;
        }
        misses
    }
}

/// Whether the hardest starts of this length are seen to need far more than four moves an element.
pub fn is_deep(class: Class, k: Length) -> bool {
    2 * k.0 > class.n + 1
}

/// The steps from the highest sum of a cell that has solvable starts.
fn below_highest(class: Class, k: Length) -> u32 {
    class.unused().saturating_sub(triangular(class.n - k.0).max(class.n))
}

/// It falls by a factor for each step down from the highest sum of the cell, where the values are too
/// large to merge. Each further element under the cap makes it fall faster, and lowers it for a deep
/// length. The fewer values a start leaves unused, the more starts are unsolvable besides.
fn share(class: Class, k: Length, cap: Length) -> f64 {
    let power = |factor: f64, count: u32| (0..count).fold(1.0, |product, _| product * factor);
    let (unused_values, growth) = (class.n - k.0, cap.0 - k.0 - 1);
    let (fall, lowering) =
        if is_deep(class, k) { (DEEP_FALL, DEEP_LOWERING) } else { (SHALLOW_FALL, 1.0) };
    let factor = 1.0 / (1.0 + fall * power(STEEPENING, growth) / f64::from(unused_values));
    let missed = power(factor, below_highest(class, k)) * power(lowering, growth);
    f64::min(missed + power(0.1, unused_values.saturating_sub(2)), 1.0)
}

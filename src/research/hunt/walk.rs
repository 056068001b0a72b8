//! Tells most unsolvable components from the bulk of a class, however large they are.
//!
//! In such a component some values never move. In the bulk, a random walk soon moves those that the tendril
//! has not. A walk that fails proves nothing, and only keeps a tendril out of the archive.

use super::chain::Chain;
use crate::system::Isa;
use fastrand::Rng;

const MOST_STEPS: u32 = 4000;

/// `moved` has a bit for each value that is known to move.
pub fn moves_every_value(n: u32, mut list: Chain, mut moved: u32, rng: &mut Rng) -> bool {
    let (mut back, mut onward) = (list, Vec::new());
    Isa::best().run(
        #[inline(always)]
        || {
            for _ in 0..MOST_STEPS {
                moved |= list.free;
                if moved.count_ones() == n {
                    return true;
                }
                onward.clear();
                list.for_each_step(
                    n,
                    #[inline(always)]
                    |step, key| onward.extend((key != back.key).then_some((step, key))),
                );
                std::mem::swap(&mut list, &mut back);
                if let Some(&(step, key)) = rng.choice(&onward) {
                    list = back;
                    list.make(step, key);
                }
            }
            false
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_unsolvable_component_fails_and_the_bulk_passes() {
        let passes = |values: [u32; 13]| {
            moves_every_value(15, Chain::new(15, &values), 0, &mut Rng::with_seed(1))
        };
        assert!(!passes([2, 15, 8, 10, 9, 13, 7, 4, 1, 12, 5, 14, 3]));
        assert!(passes([3, 15, 11, 9, 5, 2, 8, 12, 1, 6, 10, 13, 7]));
    }
}

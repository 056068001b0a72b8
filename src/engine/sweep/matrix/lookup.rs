//! Finds the bits of many lists at once.

use super::block::Block;
use super::layout::Address;
use super::visited::Blocks;
use crate::puzzle::{Cuts, Wide, by_width};

/// A pair that a step comes upon, and the levels that it must wait.
pub type Candidate = (Address, u32);

/// Those of some stored lists.
pub fn addresses(blocks: &Blocks, lists: &[Wide]) -> impl Iterator<Item = Address> + use<> {
    let graph = blocks.plan.graph;
    let found = by_width!(graph.class.sum, [2, 4], W => blocks.isa.run(
        #[inline(always)]
        || {
            // `collect` would not be inlined here, and so would lack the vector instructions.
            let mut pairs = Vec::with_capacity(lists.len());
            for list in lists.iter().map(|it| it.resized::<W>()) {
                pairs.push((list, graph.mirror(list), 0));
            }
            located(blocks, &pairs)
        },
    ));
    found.into_iter().map(|(address, _)| address)
}

/// Each list comes with its reverse, and the levels that it must wait.
#[inline(always)]
pub fn located<const W: usize>(
    blocks: &Blocks,
    lists: &[(Cuts<W>, Cuts<W>, u32)],
) -> Vec<Candidate> {
    // A loop of lookups alone lets their cache misses overlap.
    let mut places = Vec::with_capacity(lists.len());
    for &(list, mirror, wait) in lists {
        places.push((Block::locate(list, mirror, blocks.plan.graph.class.sum), wait));
    }
    places.into_iter().map(|(place, wait)| (blocks.layout.address(place), wait)).collect()
}

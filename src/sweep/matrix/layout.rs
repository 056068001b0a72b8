//! The stored blocks of a class, and the moves that join them.

use super::block::Block;
use crate::Result;
use crate::kernel::{BitStore, RowMove};
use crate::puzzle::{Graph, Parity};
use crate::runtime::{Control, Lease};
use crate::sweep::set::Set;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ops::Range;

/// Memory for one stored block in the index, the list of blocks, the per-block state and the store.
const BLOCK_BYTES: u64 = 56 + BitStore::BLOCK_BYTES;

/// The blocks that share a right set. Moves at or left of the centre stay within a group, and only
/// combine rows. Each stored block is in two groups: once as it is, and once transposed.
pub struct Group {
    pub members: Vec<Member>,
    edges: Vec<Edge>,
}

pub struct Member {
    pub block: Block,
    /// That of the block's length. Every level asks for it.
    pub parity: Parity,
    /// The number of the stored block that holds these lists, or their reverses.
    pub stored: u32,
    edges: Range<u32>,
}

/// A way into a member, from the member at index `source`.
pub struct Edge {
    pub source: u32,
    pub rows: RowMove,
}

pub struct Layout<'a> {
    /// A level reads one parity of length and writes the other, so the even ones come first.
    pub stored: Vec<Block>,
    first_odd: usize,
    /// Costliest first, so that no thread is left alone with a large one.
    pub groups: Vec<Group>,
    index: FxHashMap<u64, u32>,
    _lease: Lease<'a>,
}

impl<'a> Layout<'a> {
    /// Lays out every list of `graph`.
    pub fn new(graph: Graph, control: &'a Control) -> Result<Self> {
        let lease = control.lease(0)?;
        let sets: Vec<Set> = graph.lengths().flat_map(|k| Set::all_of(graph.class, k)).collect();
        let blocks_of = |&set: &Set| {
            control.check()?;
            let blocks = Block::all_of(set, graph.class);
            lease.grow(blocks.len() as u64 * BLOCK_BYTES / 2)?;
            Ok(blocks)
        };
        let mut blocks = sets.par_iter().map(blocks_of).collect::<Result<Vec<_>>>()?.concat();
        blocks.par_sort_unstable_by_key(|block| (block.right, block.left, block.middle));
        let build = |blocks: &[Block]| {
            control.check()?;
            let group = Group::new(graph.class.n, blocks);
            lease.grow((size_of_val(&group.members[..]) + size_of_val(&group.edges[..])) as u64)?;
            Ok(group)
        };
        let mut groups: Vec<Group> =
            blocks.par_chunk_by(|a, b| a.right == b.right).map(build).collect::<Result<_>>()?;
        drop(blocks);
        groups.par_sort_by_cached_key(|group| {
            Reverse(group.members.iter().map(|member| member.block.words()).sum::<usize>())
        });

        let of_parity = |parity: Parity| {
            let members = groups.par_iter().flat_map_iter(|group| &group.members);
            members
                .filter(move |member| member.block.is_stored() && member.parity == parity)
                .map(|member| member.block)
        };
        let stored: Vec<Block> = of_parity(Parity::Even).chain(of_parity(Parity::Odd)).collect();
        let first_odd = stored.partition_point(|block| block.length().parity() == Parity::Even);
        let index: FxHashMap<u64, u32> =
            stored.iter().zip(0..).map(|(block, number)| (block.key(), number)).collect();
        groups
            .par_iter_mut()
            .flat_map_iter(|group| &mut group.members)
            .for_each(|member| member.stored = index[&member.block.as_stored().key()]);
        Ok(Self { stored, first_odd, groups, index, _lease: lease })
    }

    /// The number of a stored block.
    #[inline(always)]
    pub fn find(&self, block: Block) -> usize {
        self.index[&block.key()] as usize
    }

    /// The numbers of the stored blocks whose lengths have one parity.
    pub fn of_parity(&self, parity: Parity) -> Range<usize> {
        if parity == Parity::Even { 0..self.first_odd } else { self.first_odd..self.stored.len() }
    }
}

impl Group {
    fn new(n: u32, blocks: &[Block]) -> Self {
        let position: FxHashMap<u64, u32> =
            blocks.iter().zip(0..).map(|(block, index)| (block.key(), index)).collect();
        let mut incoming: Vec<(u32, Edge)> = Vec::new();
        for (block, long) in blocks.iter().zip(0..) {
            block.for_each_merge(n, |merged, merge| {
                let short = position[&merged.key()];
                incoming.push((short, Edge { source: long, rows: merge }));
                incoming.push((long, Edge { source: short, rows: merge.undone() }));
            });
        }
        incoming.sort_unstable_by_key(|&(target, _)| target);
        let first_edge =
            |target: u32| incoming.partition_point(|&(other, _)| other < target) as u32;
        let members = blocks
            .iter()
            .zip(0..)
            .map(|(&block, index)| Member {
                block,
                stored: 0,
                parity: block.length().parity(),
                edges: first_edge(index)..first_edge(index + 1),
            })
            .collect();
        let mut edges: Vec<Edge> = incoming.into_iter().map(|(_, edge)| edge).collect();
        edges.shrink_to_fit();
        Self { members, edges }
    }

    #[inline(always)]
    pub fn edges_into(&self, member: &Member) -> &[Edge] {
        &self.edges[member.edges.start as usize..member.edges.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Isa, ORDERS, WIDTH, column_of};
    use crate::puzzle::{Class, Narrow, reference::neighbours};
    use std::collections::BTreeSet;

    /// The largest class of row 16 is too large to sweep in a test, but each of its shapes is not.
    #[test]
    fn row_16_is_addressable_and_each_row_move_is_a_legal_move() {
        let (control, mut rng) = (Control::with_memory(u64::MAX), fastrand::Rng::with_seed(16));
        let graph = Graph::uncapped(Class { n: 16, sum: 120 });
        let layout = Layout::new(graph, &control).unwrap();
        let pairs = layout.stored.iter().map(|block| u64::from(block.lists()));
        assert_eq!(pairs.sum::<u64>(), graph.pairs());
        let mut shapes = BTreeSet::new();
        for group in &layout.groups {
            for (target, edge) in group.members.iter().flat_map(|member| {
                group.edges_into(member).iter().map(move |edge| (member.block, edge))
            }) {
                let (source, right) =
                    (group.members[edge.source as usize].block, target.right.size());
                if !shapes.insert((
                    source.left.size(),
                    target.left.size(),
                    right,
                    matches!(edge.rows, RowMove::Merge(_) | RowMove::Split(_)),
                )) {
                    continue;
                }
                let (mut from, mut to, mut expected) =
                    (vec![0; source.words()], vec![0; target.words()], BTreeSet::new());
                for _ in 0..40 {
                    let (word, bit) = column_of(rng.usize(..ORDERS[right]), right);
                    let word = word + WIDTH[right] * rng.usize(..ORDERS[source.left.size()]);
                    from[word] |= 1 << bit;
                    for next in neighbours(source.list_at(word, bit, 120).to_list().values(), 16) {
                        let cuts = Narrow::from_values(next.iter().copied());
                        let (block, word, bit) = Block::locate(cuts, graph.mirror(cuts), 120);
                        let stored = block.list_at(word, bit, 120);
                        assert_eq!(graph.canonical(stored), graph.canonical(cuts));
                        expected.extend(
                            (target == if stored == cuts { block } else { block.mirrored() })
                                .then_some(next),
                        );
                    }
                }
                Isa::best().move_rows(edge.rows, &from, &mut to, target.shape());
                let bits = to.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(
                    |(index, word)| {
                        (0..32).filter(move |bit| word >> bit & 1 == 1).map(move |bit| (index, bit))
                    },
                );
                assert_eq!(
                    bits.map(|(word, bit)| target.list_at(word, bit, 120).to_list().0)
                        .collect::<BTreeSet<_>>(),
                    expected
                );
            }
        }
        // Ten values on the right leave no move on the left.
        let widest = shapes.iter().fold((0, 0), |(a, b), shape| (shape.0.max(a), shape.2.max(b)));
        assert_eq!(widest, (10, 9));
    }
}

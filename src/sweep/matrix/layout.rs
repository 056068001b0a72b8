//! Where each block of a class is stored, and which moves join the blocks.

use super::block::{Block, Set};
use super::rows::{Gaps, RowMove};
use crate::Result;
use crate::runtime::{Control, Lease};
use crate::solve::Graph;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Memory for one stored block in the index, the list of blocks and the per-block state.
const BLOCK_BYTES: u64 = 88;

/// A stored block and its first word.
#[derive(Clone, Copy)]
pub struct Stored {
    pub block: Block,
    pub offset: usize,
}

impl Stored {
    #[inline(always)]
    pub fn range(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.block.words()
    }
}

/// The blocks that share a right set. Moves at or left of the centre stay within a group, and only
/// combine rows. Each stored block is in two groups: once as it is, and once transposed.
pub struct Group {
    pub members: Vec<Member>,
    edges: Vec<Edge>,
}

pub struct Member {
    pub block: Block,
    /// The stored block that holds these lists, or their reverses.
    pub stored: u32,
    /// That of the block's length. Every level asks for it.
    pub parity: u32,
    edges: std::ops::Range<u32>,
}

/// A way into a member, from the member at index `source`.
pub struct Edge {
    pub source: u32,
    pub rows: RowMove,
}

pub struct Layout<'a> {
    pub graph: Graph,
    pub stored: Vec<Stored>,
    /// Costliest first, so that no thread is left alone with a large one.
    pub groups: Vec<Group>,
    pub words: usize,
    pub pairs: u64,
    index: FxHashMap<u64, u32>,
    _lease: Lease<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(graph: Graph, control: &'a Control) -> Result<Self> {
        let lease = control.lease(0)?;
        let sums: Vec<u8> =
            (0..1u32 << graph.class.n).map(|set| Set(set as u16).sum() as u8).collect();
        let build = |right: usize| {
            control.check()?;
            let group = Group::new(graph, blocks_with_right(graph, Set(right as u16), &sums));
            let blocks = group.members.len() as u64;
            lease.grow(
                (size_of_val(&group.members[..]) + size_of_val(&group.edges[..])) as u64
                    + blocks * BLOCK_BYTES / 2,
            )?;
            Ok(group)
        };
        let sides = (0..sums.len())
            .into_par_iter()
            .filter(|&right| 2 * u32::from(sums[right]) < graph.class.sum);
        let mut groups: Vec<Group> = sides.map(build).collect::<Result<_>>()?;
        groups.retain(|group| !group.members.is_empty());
        groups.par_sort_by_cached_key(|group| {
            std::cmp::Reverse(
                group.members.iter().map(|member| member.block.words()).sum::<usize>(),
            )
        });

        // A level reads one parity and writes the other, so each parity lies together.
        let of_parity = |parity: u32| {
            let blocks = groups
                .par_iter()
                .flat_map_iter(|group| group.members.iter().map(|member| member.block));
            blocks.filter(move |block| block.is_stored() && block.length() % 2 == parity)
        };
        let mut stored: Vec<Stored> =
            of_parity(0).chain(of_parity(1)).map(|block| Stored { block, offset: 0 }).collect();
        let (mut words, mut pairs) = (0usize, 0);
        for entry in &mut stored {
            entry.offset = words.next_multiple_of(entry.block.words().next_power_of_two().min(8));
            words = entry.range().end;
            pairs += u64::from(entry.block.lists());
        }
        let index: FxHashMap<u64, u32> =
            stored.iter().zip(0..).map(|(entry, id)| (entry.block.key(), id)).collect();
        groups.par_iter_mut().flat_map_iter(|group| &mut group.members).for_each(|member| {
            let block =
                if member.block.is_stored() { member.block } else { member.block.mirrored() };
            member.stored = index[&block.key()];
        });
        Ok(Self { graph, stored, groups, words, pairs, index, _lease: lease })
    }

    /// The number of a stored block.
    #[inline(always)]
    pub fn find(&self, block: Block) -> usize {
        self.index[&block.key()] as usize
    }
}

fn blocks_with_right(graph: Graph, right: Set, sums: &[u8]) -> Vec<Block> {
    let (n, sum) = (graph.class.n, graph.class.sum);
    let others = (sums.len() - 1) as u16 & !right.0;
    let right_sum = u32::from(sums[usize::from(right.0)]);
    let mut blocks = Vec::new();
    for left in std::iter::successors(Some(others), |&set| (set != 0).then(|| (set - 1) & others)) {
        let left_sum = u32::from(sums[usize::from(left)]);
        if 2 * left_sum >= sum || sum - left_sum - right_sum > 2 * n {
            continue;
        }
        let (free, covered) = (Set(others & !left), sum - left_sum - right_sum);
        let (first, second) = (sum / 2 - left_sum, sum / 2 - right_sum);
        let block = |middle: [u32; 2]| Block {
            left: Set(left),
            right,
            middle: middle.map(|value| value as u8),
        };
        // A pinned n never moves, so only the lists with n at the centre can be solvable.
        if graph.class.pins_n() {
            blocks.extend(
                (covered == n && free.has(n) && left_sum == right_sum).then(|| block([n, 0])),
            );
            continue;
        }
        blocks.extend(free.has(covered).then(|| block([covered, 0])));
        let meet_at_centre = sum % 2 == 0 && first != second && free.has(first) && free.has(second);
        blocks.extend(meet_at_centre.then(|| block([first, second])));
    }
    blocks.retain(|block| block.length() <= graph.cap);
    blocks
}

impl Group {
    fn new(graph: Graph, blocks: Vec<Block>) -> Self {
        let position: FxHashMap<u64, u32> =
            blocks.iter().zip(0..).map(|(block, index)| (block.key(), index)).collect();
        let mut incoming: Vec<(u32, Edge)> = Vec::new();
        for (&block, long) in blocks.iter().zip(0..) {
            for_each_merge(block, graph.class.n, |merged, merge, split| {
                let short = position[&merged.key()];
                incoming.push((short, Edge { source: long, rows: merge }));
                incoming.push((long, Edge { source: short, rows: split }));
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
                parity: block.length() % 2,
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

/// Calls `visit` with each block that a merge at or left of the centre leads to, the merge's row
/// move, and that of the split which undoes it.
fn for_each_merge(block: Block, n: u32, mut visit: impl FnMut(Block, RowMove, RowMove)) {
    let elements = block.elements();
    let is_free = |value: u32| value <= n && !elements.has(value);
    let [first, second] = block.middle.map(u32::from);
    for a in block.left.values() {
        let without_a = block.left.toggled(a);
        for b in without_a.values().filter(|&b| a < b && is_free(a + b)) {
            let rest = without_a.toggled(b);
            let gaps = Gaps([a, b, a + b].map(|value| rest.rank(value) as u8));
            visit(
                Block { left: rest.toggled(a + b), ..block },
                RowMove::Merge(gaps),
                RowMove::Split(gaps),
            );
        }
        if is_free(a + first) {
            let rank = block.left.rank(a) as u8;
            let merged =
                Block { left: without_a, middle: [(a + first) as u8, second as u8], ..block };
            visit(merged, RowMove::FromRun(rank), RowMove::IntoRun(rank));
        }
    }
    // The centre cut belongs to both groups of a block. The one that needs no transposition takes it.
    if second != 0 && block.is_stored() && is_free(first + second) {
        visit(
            Block { middle: [(first + second) as u8, 0], ..block },
            RowMove::IntoRun(0),
            RowMove::IntoRun(0),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::block::{ORDERS, WIDTH, column_of};
    use super::super::rows::Pending;
    use super::*;
    use crate::puzzle::{Class, reference::neighbours};
    use crate::solve::Narrow;
    use std::collections::BTreeSet;

    /// The largest class of row 16 is too large to sweep in a test, but each of its shapes is not.
    #[test]
    fn row_16_is_addressable_and_each_row_move_is_a_legal_move() {
        let (control, mut rng) = (Control::with_memory(u64::MAX), fastrand::Rng::with_seed(16));
        let graph = Graph::uncapped(Class { n: 16, sum: 120 });
        let layout = Layout::new(graph, &control).unwrap();
        assert_eq!(layout.pairs, graph.pairs());
        assert!(
            layout.words as u64 > u32::MAX.into()
                && layout.stored.iter().all(|entry| entry.range().end <= layout.words)
        );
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
                edge.rows.apply(&from, &mut to, target.left.size(), right, &mut Pending::default());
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

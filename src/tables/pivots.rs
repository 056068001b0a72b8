//! Finds many lists with short solutions, for a sweep to start from.
//!
//! Lists that share many cuts with their reverse have the shortest solutions. The mirror pairs of cuts
//! that such a solution never touches divide the list into segments: pairs of equal sum, and perhaps one at the
//! centre. Whether a move is legal depends on the values in use, not on where they stand. So the
//! pairs can be reordered, swapped left for right and turned round, and the same moves still reverse
//! the list. One solution thus gives hundreds, spread all over the class.

use crate::Result;
use crate::runtime::{Control, Lease};
use crate::solve::{Graph, Narrow, Searcher};
use fastrand::Rng;
use rayon::prelude::*;

/// A list, and the moves of some solution of it.
#[derive(Clone, Copy)]
pub struct Pivot {
    pub list: Narrow,
    pub moves: u32,
}

/// Lists that one task tries, and tasks in one round.
const BATCH: u64 = 32;
const ROUND: u64 = 256;
/// The moves that a try may spend beyond the cuts that must change, and its greedy attempts.
const SLACK: u32 = 10;
const ATTEMPTS: u32 = 6;

/// How many pivots a sweep of `pairs` pairs takes at most.
pub fn room(pairs: u64) -> u64 {
    (pairs / 1000 + 8 * pairs.isqrt() + 100).min(1 << 22)
}

/// Memory for one pivot: the list of them, with room to double, and the solutions behind them.
pub const PIVOT_BYTES: u64 = 3 * size_of::<Pivot>() as u64;

/// Pivots for the searcher's graph. Only the speed of a run depends on the choice.
/// Half the moves of each, plus its length, has the given `parity`.
pub fn choose<'a>(
    searcher: &Searcher<2>,
    parity: u32,
    seed: u64,
    control: &'a Control,
) -> Result<(Vec<Pivot>, Lease<'a>)> {
    let graph = searcher.graph;
    let room = room(graph.pairs()).min(control.spare() / 8 / PIVOT_BYTES);
    let mut lease = control.lease(room * PIVOT_BYTES)?;
    let families = best_families(searcher, room, seed, control)?;
    let members = |family| Family::members(family, room, parity);
    let pivots: Vec<Pivot> = families.par_iter().flat_map_iter(members).collect();
    lease.resize(size_of_val(&pivots[..]) as u64)?;
    Ok((pivots, lease))
}

/// The shortest solutions among a number of tries, as many as yield `room` pivots.
fn best_families(
    searcher: &Searcher<2>,
    room: u64,
    seed: u64,
    control: &Control,
) -> Result<Vec<Family>> {
    let graph = searcher.graph;
    // Short lists leave the most values free, so they have the most moves.
    let lengths = graph.class.lengths().filter(|&k| k <= graph.cap).take(2);
    let sets: Vec<Vec<u32>> = lengths.flat_map(|k| graph.class.sets(k)).collect();
    if sets.is_empty() || graph.class.pins_n() {
        return Ok(Vec::new());
    }
    let batch = |index: u64| {
        control.check()?;
        let mut rng = Rng::with_seed(seed.rotate_left(32) ^ index);
        let solve = |_| {
            let start = nearly_symmetric(&sets[rng.usize(..sets.len())], &mut rng);
            searcher.dive(start, start.hamming(graph.mirror(start)) + SLACK, ATTEMPTS)
        };
        Ok((0..BATCH).filter_map(solve).map(|path| Family::new(graph, path)).collect::<Vec<_>>())
    };
    // The tries cost a fraction of the sweep that follows.
    let batches = (graph.pairs() / 32_000 + graph.pairs().isqrt()) / BATCH + 2;
    let mut families = Vec::new();
    for first in (0..batches).step_by(ROUND as usize) {
        let found: Vec<Vec<Family>> = (first..batches.min(first + ROUND))
            .into_par_iter()
            .map(batch)
            .collect::<Result<_>>()?;
        families.extend(found.into_iter().flatten());
        families.sort_by_key(Family::moves);
        let mut total = 0;
        families.retain(|family| {
            let fits = total < room;
            total += family.size(room) * u64::from(family.moves() / 2);
            fits
        });
    }
    Ok(families)
}

/// An order of `set`, built from both ends inwards, that lines the two sides up whenever it can.
fn nearly_symmetric(set: &[u32], rng: &mut Rng) -> Narrow {
    let sum: u32 = set.iter().sum();
    let mut left = [0; 16];
    left[..set.len()].copy_from_slice(set);
    let (mut list, mut filled) = (Narrow::EMPTY.toggled(sum), [0u32, 0]);
    for count in (2..=set.len()).rev() {
        let gap = filled[0].abs_diff(filled[1]);
        let index = left[..count]
            .iter()
            .position(|&value| value == gap)
            .unwrap_or_else(|| rng.usize(..count));
        let side = usize::from(filled[1] < filled[0]);
        filled[side] += left[index];
        list = list.toggled(if side == 0 { filled[0] } else { sum - filled[1] });
        left[index] = left[count - 1];
    }
    list
}

/// A solution, standing for all that differ from it only in the arrangement of its segments.
struct Family {
    sum: u32,
    path: Vec<Narrow>,
    untouched: Narrow,
    /// Where each left segment begins and ends, from the outside inwards.
    segments: Vec<(u32, u32)>,
}

impl Family {
    fn new(graph: Graph, path: Vec<Narrow>) -> Self {
        let mut segments = Vec::new();
        let always = path.iter().fold(path[0], |cuts, &list| cuts.and(list));
        let untouched = always.and(graph.mirror(always));
        untouched.for_each_element(|begin, width| {
            segments
                .extend((2 * (begin + width) <= graph.class.sum).then_some((begin, begin + width)))
        });
        Self { sum: graph.class.sum, path, untouched, segments }
    }

    fn moves(&self) -> u32 {
        self.path.len() as u32 - 1
    }

    fn members(&self, room: u64, parity: u32) -> impl Iterator<Item = Pivot> {
        (0..self.size(room)).flat_map(move |member| self.pivots(member, parity))
    }

    /// The number of arrangements to use, so that they fill at most a quarter of `room`.
    /// With no central segment, half of all arrangements mirror the other half.
    fn size(&self, room: u64) -> u64 {
        let has_centre = self.segments.last().is_none_or(|&(_, end)| 2 * end < self.sum);
        let all = (1..=self.segments.len() as u64).map(|pairs| 4 * pairs).product::<u64>()
            / if has_centre { 1 } else { 2 };
        all.min(room / 2 / u64::from(self.moves()) + 1)
    }

    /// The lists of one arrangement that a sweep of this `parity` can let in at half their moves.
    ///
    /// A solution and its mirror image form a cycle, on which each list lies opposite its reverse.
    fn pivots(&self, member: u64, parity: u32) -> impl Iterator<Item = Pivot> {
        let (arrange, moves) = (self.arrangement(member), self.moves());
        assert_eq!(
            arrange(self.path[0]).mirrored(self.sum),
            arrange(self.path[moves as usize]),
            "an arrangement is a solution"
        );
        self.path[1..]
            .iter()
            .filter(move |list| (list.count() + moves / 2) % 2 == parity)
            .map(move |&list| Pivot { list: arrange(list), moves })
    }

    /// Maps the lists of the solution to those of one arrangement.
    fn arrangement(&self, mut member: u64) -> impl Fn(Narrow) -> Narrow {
        let sum = self.sum;
        // Where each position inside a segment goes, and the new ends of the segments.
        let mut image: [u8; 128] = std::array::from_fn(|position| position as u8);
        let mut ends = Narrow::EMPTY.toggled(sum);
        let (mut waiting, mut filled) = (self.segments.clone(), 0);
        while !waiting.is_empty() {
            let choices = 4 * waiting.len() as u64;
            let choice = member % choices;
            member /= choices;
            let (begin, end) = waiting.swap_remove(choice as usize / 4);
            for offset in 1..end - begin {
                let inner = filled + if choice & 1 == 0 { offset } else { end - begin - offset };
                let (near, far) =
                    if choice & 2 == 0 { (inner, sum - inner) } else { (sum - inner, inner) };
                (image[(begin + offset) as usize], image[(sum - begin - offset) as usize]) =
                    (near as u8, far as u8);
            }
            filled += end - begin;
            ends.insert(1, filled);
            ends.insert(1, sum - filled);
        }
        move |original| {
            let mut list = ends;
            original
                .xor(self.untouched)
                .for_each_position(|position| list.insert(1, image[position as usize].into()));
            list
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, reference};
    use crate::solve::Graph;

    /// A false pivot would count an unsolvable component, or hide a hard list.
    #[test]
    fn every_arrangement_is_a_legal_solution() {
        let (control, mut rng) = (Control::default(), Rng::with_seed(7));
        let (mut without_centre, mut three_pairs) = (0, 0);
        for class in [9, 12, 16].into_iter().flat_map(Class::of_row) {
            if !class.needs_search() || class.sum < 2 * class.n {
                continue;
            }
            let searcher = Searcher::new(Graph::uncapped(class), &control).unwrap();
            let sets: Vec<_> = class.lengths().take(3).flat_map(|k| class.sets(k)).collect();
            for _ in 0..40 {
                let start = nearly_symmetric(&sets[rng.usize(..sets.len())], &mut rng);
                let Some(path) = searcher.dive(start, 40, 20) else { continue };
                let family = Family::new(searcher.graph, path);
                without_centre +=
                    usize::from(class.sum % 2 == 0 && family.untouched.has(class.sum / 2));
                three_pairs += usize::from(family.segments.len() >= 3);
                (0..family.size(u64::MAX)).for_each(|member| assert_legal(&family, member, class));
            }
        }
        assert!(without_centre > 0 && three_pairs > 0, "{without_centre} {three_pairs}");
    }

    fn assert_legal(family: &Family, member: u64, class: Class) {
        let arrange = family.arrangement(member);
        let path: Vec<_> = family.path.iter().map(|&list| arrange(list).to_list()).collect();
        assert_eq!(path[0].reversed(), path[path.len() - 1]);
        for step in path.windows(2) {
            let neighbours = reference::neighbours(step[0].values(), class.n);
            assert!(neighbours.contains(&step[1].0), "{path:?}");
        }
    }
}

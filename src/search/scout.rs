//! A guided search for any solution within a limit. Failure proves nothing.
//!
//! Each depth has a pool of lists that wait to be expanded, and each round takes the most promising
//! few of every pool. So the search is a beam that widens for as long as it is given time, and never
//! repeats itself. It is done when it holds a list and its reverse at depths that add up to at most
//! the limit: the way to one, and the mirrored way back from the other, is a solution.

use crate::Result;
use crate::puzzle::{Cuts, Graph, Moves};
use crate::system::{Control, Isa, Lease};
use crate::tuning::search::{
    DEEP_MOVES_AN_ELEMENT, DEEPEST_BESIDES, MOVES_A_LIST, SHALLOW_MOVES_AN_ELEMENT,
};
use std::hint::select_unpredictable;

/// How a scout chooses. The figures were fitted to the work for random starts of rows 11 to 19.
struct Manner {
    /// What a value adds to a score: where the goal lacks it, in its place, and in another. Each is a
    /// polynomial in its share of n, of degree 4 at most.
    lacking: [f32; 5],
    there: [f32; 5],
    elsewhere: [f32; 5],
    /// What each move of a list adds to the ranks of them all.
    crowding: i32,
    /// The lists that the first round takes from each pool. Later ones add one part in so many.
    first_width: usize,
    widening: usize,
}

/// Where moves are many, a small value is better kept free than put in its place early.
const SHALLOW: Manner = Manner {
    lacking: [4.0, 0.0, 16.0, 0.0, 0.0],
    there: [14.0, -12.0, 0.0, 0.0, 0.0],
    elsewhere: [2.0, 14.0, 0.0, 0.0, 22.0],
    crowding: 0,
    first_width: 2,
    widening: 8,
};

/// Where they are few, a small value that the goal lacks blocks many, and a large one is the hardest to place.
const DEEP: Manner = Manner {
    lacking: [17.0, -10.0, -12.0, 0.0, 0.0],
    there: [6.0, 11.0, 0.0, 0.0, 0.0],
    elsewhere: [6.0, 5.0, 0.0, 0.0, 26.0],
    crowding: 2,
    first_width: 8,
    widening: 3,
};
/// Moves are ranked by their score in steps of this, and all above the worst rank alike.
const SCORE_A_RANK: usize = 8;
const WORST: usize = 127;
/// What each cut adds to a score in which a list differs from the goal.
const CUT_SCORE: i32 = 16;
const SLOTS_A_LIST: usize = 3;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    list: Cuts<W>,
    mirror: Cuts<W>,
    parent: u32,
    depth: u32,
    score: i32,
}

/// A move that has not been made yet, in a stack of those with the same depth and score.
#[derive(Clone, Copy)]
struct Waiting {
    parent: u32,
    cut: u16,
    /// What it adds to the score.
    change: i16,
    below: u32,
}

struct Pool {
    /// Bit s is set while the stack of score s is not empty.
    occupied: u128,
    tops: [u32; WORST + 1],
}

/// Where the goal has a value, and what it adds to a score there and anywhere else.
#[derive(Clone, Copy)]
struct Spot {
    begin: u32,
    there: i32,
    elsewhere: i32,
}

impl Spot {
    #[inline(always)]
    fn score_at(self, begin: u32) -> i32 {
        select_unpredictable(self.begin == begin, self.there, self.elsewhere)
    }
}

pub struct Scout<'a, const W: usize> {
    graph: Graph,
    goal: Cuts<W>,
    limit: u32,
    manner: &'static Manner,
    /// By value.
    places: Vec<Spot>,
    nodes: Vec<Node<W>>,
    /// Finds the nodes of a mirror pair, by open addressing.
    slots: Vec<u32>,
    waiting: Vec<Waiting>,
    /// By the depth of the moves' parents.
    pools: Vec<Pool>,
    deepest: u32,
    lease: Lease<'a>,
}

/// The state of the search after a round.
pub enum Round<const W: usize> {
    Going,
    Solved(Vec<Cuts<W>>),
    Exhausted,
}

impl<'a, const W: usize> Scout<'a, W> {
    /// `start` has two or more elements.
    pub fn new(graph: Graph, start: Cuts<W>, limit: Moves, control: &'a Control) -> Result<Self> {
        let (n, goal) = (graph.class.n, graph.mirror(start));
        let manner =
            if limit.0 <= SHALLOW_MOVES_AN_ELEMENT * start.count() { &SHALLOW } else { &DEEP };
        let weight = |terms: [f32; 5], value: u32| {
            terms.iter().rfold(0.0, |sum, term| sum * (value as f32 / n as f32) + term) as i32
        };
        let lacking =
            |value| Spot { begin: NONE, there: 0, elsewhere: weight(manner.lacking, value) };
        let mut places: Vec<Spot> = (0..=n).map(lacking).collect();
        goal.for_each_element(|begin, value| {
            let [there, elsewhere] =
                [manner.there, manner.elsewhere].map(|terms| weight(terms, value));
            places[value as usize] = Spot { begin, there, elsewhere };
        });
        let mut score = CUT_SCORE * start.hamming(goal) as i32;
        start.for_each_element(|begin, value| score += places[value as usize].score_at(begin));
        let deepest = DEEP_MOVES_AN_ELEMENT * start.count() + DEEPEST_BESIDES;
        let mut scout = Self {
            graph,
            goal,
            limit: limit.0,
            manner,
            places,
            nodes: vec![Node { list: start, mirror: goal, parent: 0, depth: 0, score }],
            slots: Vec::new(),
            waiting: Vec::new(),
            pools: Vec::new(),
            deepest: limit.0.min(deepest),
            lease: control.lease(0)?,
        };
        scout.expand(scout.nodes[0], Cuts::EMPTY);
        Ok(scout)
    }

    /// The work so far, in lists.
    pub fn work(&self) -> u64 {
        (self.nodes.len() + self.waiting.len() / MOVES_A_LIST) as u64
    }

    /// Looks only for shorter solutions from now on.
    pub fn tighten(&mut self, limit: Moves) {
        self.limit = limit.0;
        self.deepest = self.deepest.min(limit.0);
        self.pools.truncate(self.deepest as usize);
    }

    /// Goes at most so many moves from its start, and at least one. It must not have advanced yet.
    pub fn keep_within(&mut self, moves: u32) {
        self.deepest = self.deepest.min(moves);
    }

    /// Those that it has come to, in that order.
    pub fn lists(&self) -> impl ExactSizeIterator<Item = Cuts<W>> {
        self.nodes.iter().map(|node| node.list)
    }

    pub fn advance(&mut self) -> Result<Round<W>> {
        let (before, depths) = (self.nodes.len(), self.deepest.max(1) as usize);
        let width = self.manner.first_width + before / depths / self.manner.widening;
        self.make_room(before + width * depths)?;
        Isa::best().run(
            #[inline(always)]
            || {
                let mut depth = 0;
                while depth < self.pools.len() {
                    let enough = self.nodes.len() + width;
                    while self.nodes.len() < enough
                        && let Some(waiting) = self.take(depth)
                    {
                        if let Some(path) = self.make(waiting) {
                            return Ok(Round::Solved(path));
                        }
                    }
                    depth += 1;
                }
                Ok(if self.nodes.len() == before { Round::Exhausted } else { Round::Going })
            },
        )
    }

    /// Leases memory for so many nodes, and for the buffers to double.
    fn make_room(&mut self, nodes: usize) -> Result<()> {
        let slots = (SLOTS_A_LIST * nodes).next_power_of_two().max(self.slots.len());
        let waiting = self.waiting.len() * nodes / self.nodes.len();
        let bytes = 2 * (nodes * size_of::<Node<W>>() + waiting * size_of::<Waiting>()) + 4 * slots;
        self.lease.resize(bytes as u64)?;
        if slots > self.slots.len() {
            self.slots = vec![NONE; slots];
            for (node, index) in self.nodes.iter().zip(0..) {
                let mut slot = self.first_slot(node);
                while self.slots[slot] != NONE {
                    slot = (slot + 1) & (slots - 1);
                }
                self.slots[slot] = index;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn first_slot(&self, node: &Node<W>) -> usize {
        let hash = node.list.fingerprint().wrapping_add(node.mirror.fingerprint());
        (hash >> (64 - self.slots.len().ilog2())) as usize
    }

    /// The best move of a pool.
    #[inline(always)]
    fn take(&mut self, depth: usize) -> Option<Waiting> {
        let pool = &mut self.pools[depth];
        let top = pool.tops.get_mut(pool.occupied.trailing_zeros() as usize)?;
        let waiting = self.waiting[*top as usize];
        *top = waiting.below;
        pool.occupied &= pool.occupied - u128::from(waiting.below == NONE);
        Some(waiting)
    }

    /// Makes a move, unless its list is known at that depth or less. Returns a solution if this shows one.
    #[inline(always)]
    fn make(&mut self, Waiting { parent, cut, change, .. }: Waiting) -> Option<Vec<Cuts<W>>> {
        let (from, cut) = (self.nodes[parent as usize], u32::from(cut));
        let (list, mirror) =
            (from.list.toggled(cut), from.mirror.toggled(self.graph.class.sum - cut));
        let (depth, score) = (from.depth + 1, from.score + i32::from(change));
        let node = Node { list, mirror, parent, depth, score };
        let mut slot = self.first_slot(&node);
        while let Some(other) = self.nodes.get(self.slots[slot] as usize) {
            if other.list == list && other.depth <= node.depth {
                return None;
            } else if other.list == mirror && other.depth + node.depth <= self.limit {
                let mut path: Vec<Cuts<W>> = self.way_back(node).map(|node| node.list).collect();
                path.reverse();
                path.extend(self.way_back(*other).skip(1).map(|node| node.mirror));
                return Some(path);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = self.nodes.len() as u32;
        self.nodes.push(node);
        self.expand(node, list.xor(from.list));
        None
    }

    fn way_back(&self, node: Node<W>) -> impl Iterator<Item = Node<W>> {
        std::iter::successors(Some(node), |node| {
            (node.depth > 0).then(|| self.nodes[node.parent as usize])
        })
    }

    /// Puts the moves of the last node into their pool, but for the way `back`.
    #[inline(always)]
    fn expand(&mut self, Node { list, mirror, depth, score, .. }: Node<W>, back: Cuts<W>) {
        if depth >= self.deepest {
            return;
        } else if depth as usize == self.pools.len() {
            self.pools.push(Pool { occupied: 0, tops: [NONE; WORST + 1] });
        }
        let (pool, places) = (&mut self.pools[depth as usize], &self.places[..]);
        let (differing, mut moves) = (list.xor(self.goal), self.graph.moves(list).without(back));
        if depth + differing.count() + 2 > self.limit {
            moves = moves.and(differing);
        }
        let (sum, parent) = (self.graph.class.sum, self.nodes.len() as u32 - 1);
        let element = |begin: u32, value: u32| places[value as usize].score_at(begin);
        let (first, mut rest) = (self.waiting.len(), moves);
        let blank = Waiting { parent, cut: 0, change: 0, below: NONE };
        self.waiting.resize(first + moves.count() as usize, blank);
        for waiting in &mut self.waiting[first..] {
            let cut = rest.take_first();
            let (left, right) = (mirror.gap_after(sum - cut), list.gap_after(cut));
            let split =
                element(cut - left, left) + element(cut, right) - element(cut - left, left + right);
            let sign = |is_set: bool| 1 - 2 * i32::from(is_set);
            let change = sign(list.has(cut)) * split + sign(differing.has(cut)) * CUT_SCORE;
            (waiting.cut, waiting.change) = (cut as u16, change as i16);
        }
        // In the same loop, each move would wait for the rank of the one before.
        let (mut occupied, score) =
            (pool.occupied, score + self.manner.crowding * moves.count() as i32);
        for (waiting, index) in self.waiting[first..].iter_mut().zip(first as u32..) {
            let rank =
                ((score + i32::from(waiting.change)).max(0) as usize / SCORE_A_RANK).min(WORST);
            waiting.below = std::mem::replace(&mut pool.tops[rank], index);
            occupied |= 1 << rank;
        }
        pool.occupied = occupied;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, Length, Moves, Narrow, reference};

    #[test]
    fn what_it_finds_is_a_solution_within_the_limit_and_the_cap() {
        let (control, mut found) = (Control::with_memory(1 << 30), 0);
        for (values, cap) in
            (2..=5).flat_map(|k| reference::starts(7, k)).zip([5, 7].into_iter().cycle())
        {
            let graph = Graph { class: Class { n: 7, sum: values.iter().sum() }, cap: Length(cap) };
            let (start, fewest) = (
                Narrow::from_values(values.iter().copied()),
                reference::distance(&values, cap as usize),
            );
            for limit in [fewest.unwrap_or(30), fewest.unwrap_or(12) - 2] {
                let mut scout = Scout::new(graph, start, Moves(limit), &control).unwrap();
                let mut rounds = std::iter::repeat_with(|| scout.advance().unwrap());
                if let Some(Round::Solved(path)) =
                    rounds.find(|round| !matches!(round, Round::Going))
                {
                    let lists: Vec<Vec<u32>> = path.iter().map(|list| list.to_list().0).collect();
                    assert!(crate::Solution::check(&lists).is_ok() && lists[0] == values);
                    assert!(
                        lists.len() as u32 <= limit + 1
                            && path.iter().all(|list| list.length().0 <= cap)
                    );
                    found += 1;
                }
            }
        }
        assert!(found > 300);
    }
}

//! Measures a tendril: a breadth-first search that stops where its levels grow wide.
//!
//! Levels of long lists are several times as wide as those between them, so the narrower of two
//! levels counts. The limit rises with the depth: most lists are then dropped after a few levels,
//! and a long tendril is not lost to a bulge.

use super::chain::Chain;
use crate::system::Isa;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// One level may be so many times as wide as the limit.
const BULGE: usize = 6;
const UNSEEN: u32 = u32::MAX;
/// Clearing a larger table would cost a short search more than all else.
const KEPT_PLACES: usize = 3000;

/// What ends a search: a width that rises by one a level, from `first` to `most`, or the level that passes `lists`.
#[derive(Clone, Copy)]
pub struct Width {
    pub first: usize,
    pub most: usize,
    pub lists: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// It grows wide after so many levels.
    Opens(u32),
    /// The reversed list is so many moves away.
    Reverses(u32),
    /// The component is small and unsolvable.
    Closed,
}

/// Holds the lists of its last search.
#[derive(Default)]
pub struct Gauge {
    n: u32,
    /// By key.
    places: FxHashMap<u64, u32>,
    lists: Vec<Chain>,
    /// Where each level ends in `lists`.
    level_ends: Vec<usize>,
    /// The neighbours of each list but those of the last level, and where they end.
    neighbours: Vec<u32>,
    neighbour_ends: Vec<usize>,
    /// The lists that all its searches have expanded.
    pub work: u64,
}

impl Gauge {
    pub fn new(n: u32) -> Self {
        Self { n, ..Self::default() }
    }

    /// More than the longest tendrils of row `n` that are known have. No search goes on past this.
    fn most_lists(n: u32) -> usize {
        24 * n.pow(3) as usize
    }

    /// Each list with its key and its neighbours, and room to double.
    pub fn bytes(n: u32) -> u64 {
        (2 * Self::most_lists(n) * (size_of::<Chain>() + 48)) as u64
    }

    pub fn measure(&mut self, start: Chain, width: Width) -> Growth {
        self.places.clear();
        self.places.shrink_to(KEPT_PLACES);
        self.places.insert(start.key, 0);
        self.neighbours.clear();
        self.neighbour_ends.clear();
        self.lists.splice(.., [start]);
        self.level_ends.splice(.., [1]);
        let is_open = Isa::best().run(
            #[inline(always)]
            || loop {
                let last = self.level(self.depth());
                self.expand(last.clone());
                let (wide, limit) =
                    (self.lists.len() - last.end, width.most.min(width.first + self.depth()));
                if wide.min(last.len()) > limit
                    || wide > BULGE * limit
                    || self.lists.len() > width.lists.min(Self::most_lists(self.n))
                    || wide == 0
                {
                    break wide > 0;
                }
            },
        );
        match self.places.get(&start.reversed().key) {
            Some(&place) => Growth::Reverses(self.depth_of(place as usize) as u32),
            None if is_open => Growth::Opens(self.depth() as u32),
            None => Growth::Closed,
        }
    }

    #[inline(always)]
    fn expand(&mut self, level: Range<usize>) {
        self.work += level.len() as u64;
        for place in level {
            let list = self.lists[place];
            list.for_each_step(
                self.n,
                #[inline(always)]
                |step, key| {
                    let free = self.lists.len();
                    let place = *self.places.entry(key).or_insert(free as u32);
                    self.neighbours.push(place);
                    if place as usize == free {
                        self.lists.push(list);
                        self.lists[free].make(step, key);
                    }
                },
            );
            self.neighbour_ends.push(self.neighbours.len());
        }
        self.level_ends.push(self.lists.len());
    }

    /// The same for two searches that made the same moves, wherever in their lists, and for few others.
    pub fn outline(&self) -> u64 {
        let change = |list: &Chain| u64::from(list.free ^ self.lists[0].free);
        self.lists.iter().map(|list| 1 + change(list).pow(2)).sum()
    }

    /// The values that some list of the search lacks, as a mask.
    pub fn moved(&self) -> u32 {
        self.lists.iter().fold(0, |moved, list| moved | list.free)
    }

    pub fn depth(&self) -> usize {
        self.level_ends.len() - 1
    }

    fn depth_of(&self, place: usize) -> usize {
        self.level_ends.partition_point(|&end| end <= place)
    }

    fn level(&self, depth: usize) -> Range<usize> {
        span(&self.level_ends, depth)
    }

    /// The lists of a level and of the next.
    pub fn around(&self, depth: usize) -> &[Chain] {
        &self.lists[self.level(depth).start..self.level(depth + 1).end]
    }

    /// A list of the level at which the search opened.
    pub fn outermost(&self) -> Chain {
        self.lists[self.lists.len() - 1]
    }

    fn neighbours_of(&self, place: usize) -> impl Iterator<Item = usize> {
        self.neighbours[span(&self.neighbour_ends, place)].iter().map(|&place| place as usize)
    }

    /// The start that is farthest from where the search opened, and that distance.
    pub fn tip(&self) -> Option<(Chain, u32)> {
        let mut distances = vec![UNSEEN; self.neighbour_ends.len()];
        let mut queue: Vec<usize> = self.level(self.depth() - 1).collect();
        queue.iter().for_each(|&place| distances[place] = 1);
        let mut next = 0;
        while let Some(&place) = queue.get(next) {
            next += 1;
            for neighbour in self.neighbours_of(place) {
                if distances.get(neighbour) == Some(&UNSEEN) {
                    distances[neighbour] = distances[place] + 1;
                    queue.push(neighbour);
                }
            }
        }
        let tip = queue.into_iter().rfind(|&place| self.lists[place].has(self.n))?;
        Some((self.lists[tip], distances[tip]))
    }

    /// A shortest way from the start to a list with the most moves, where the search opened.
    pub fn way_out(&self) -> Vec<Chain> {
        let exit = self.level(self.depth() - 1).max_by_key(|&it| self.neighbours_of(it).count());
        let back = |&place: &usize| self.neighbours_of(place).min().filter(|_| place > 0);
        let mut way: Vec<_> = std::iter::successors(exit, back).map(|it| self.lists[it]).collect();
        way.reverse();
        way
    }
}

fn span(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::reference;

    #[test]
    fn with_no_limit_on_width_it_agrees_with_the_plain_search() {
        let (mut gauge, width) =
            (Gauge::new(7), Width { first: 10_000, most: 10_000, lists: usize::MAX });
        for values in (2..=6).flat_map(|k| reference::starts(7, k)).step_by(7) {
            let shape = gauge.measure(Chain::new(7, &values), width);
            let distance = reference::distance(&values, usize::MAX);
            assert_eq!(shape, distance.map_or(Growth::Closed, Growth::Reverses));
        }
    }

    #[test]
    fn from_inside_a_tendril_it_finds_the_tip_and_a_legal_way_out() {
        let hardest = Chain::new(14, &[1, 9, 2, 6, 12, 4, 13, 5, 11, 8, 14, 3]);
        let (mut gauge, width) = (Gauge::new(14), Width { first: 100, most: 100, lists: 40_000 });
        let Growth::Opens(depth) = gauge.measure(hardest, width) else { panic!() };
        let way = gauge.way_out();
        assert!(depth > 80 && way.len() == depth as usize && way[0].key == hardest.key);
        for step in way.windows(2).map(|step| [step[0].values(), step[1].values()]) {
            assert!(reference::neighbours(&step[0], 14).contains(&step[1]));
        }
        gauge.measure(way[30], width);
        assert!(gauge.tip().unwrap().1 >= depth - 2);
    }
}

//! Patterns: runs of values, whose order and directions are unknown.
//!
//! ```text
//! 4 9 | 2 | 7     stands for 4 9 2 7, 9 4 2 7, 7 4 9 2 and nine more
//! ```
//!
//! A pattern begins as the single values of one set, and grows by gluing two runs together. Its values
//! go by their ranks in the set.

use super::layout::{Layout, Middles, Positions};
use super::ranks::{MOST_VALUES, Pairs, members};
use crate::engine::sweep::Set;
use crate::puzzle::Wide;
use smallvec::SmallVec;

/// One side of a value: twice its rank, or one more. Its inner cuts are counted from the first.
pub type Side = usize;
pub const SIDES: usize = 2 * MOST_VALUES;
const LOOSE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Run {
    /// Its two loose sides.
    pub sides: [u8; 2],
    pub sum: u8,
}

impl Run {
    /// The values at its two ends, which are one if it has no other.
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        self.sides.map(|side| usize::from(side) / 2)
    }
}

type Below = [u8; MOST_VALUES + 1];
type Glues = SmallVec<[[u8; 2]; MOST_VALUES]>;

#[derive(Clone)]
pub struct Pattern {
    pub set: Set,
    /// By rank, the sum of the values below it.
    below: Below,
    /// The pairs of sides that are glued, in the order in which that was done.
    glues: Glues,
    /// By side, the index of its glue.
    glue_of: [u8; SIDES],
    pub runs: SmallVec<[Run; MOST_VALUES]>,
    /// The pairs of ends that belong to one run.
    pub within_runs: Pairs,
    /// A value's names follow the sum of the values below it, and the last of them goes to the glue of the same number.
    pub layout: Layout,
    /// Its values before any move, and where they end.
    pub root: Middles,
    root_ends: Positions,
}

impl Pattern {
    /// All orders of a set.
    pub fn of(set: Set) -> Self {
        let mut below = [0; MOST_VALUES + 1];
        set.values().zip(1..).for_each(|(value, rank)| below[rank] = below[rank - 1] + value as u8);
        Self::laid_out(set, below, SmallVec::new(), [LOOSE; SIDES])
    }

    /// Its lists in which two values are neighbours. They must be at the ends of different runs.
    pub fn glued(&self, pair: [usize; 2]) -> Self {
        let (mut glues, mut glue_of) = (self.glues.clone(), self.glue_of);
        // A single value looks alike from both sides, so either will do.
        let sides = pair.map(|x| 2 * x + usize::from(glue_of[2 * x + 1] == LOOSE));
        sides.iter().for_each(|&side| glue_of[side] = glues.len() as u8);
        glues.push(sides.map(|side| side as u8));
        Self::laid_out(self.set, self.below, glues, glue_of)
    }

    fn laid_out(set: Set, below: Below, glues: Glues, glue_of: [u8; SIDES]) -> Self {
        let mut pattern = Self {
            set,
            below,
            glues,
            glue_of,
            runs: SmallVec::new(),
            within_runs: Pairs::default(),
            layout: Layout::EMPTY,
            root: Middles::default(),
            root_ends: Positions::EMPTY,
        };
        let (mut position, mut far_sides) = (0, 0u32);
        for first in (0..2 * set.size()).filter(|&side| glue_of[side] == LOOSE) {
            if far_sides >> first & 1 == 0 {
                let run = pattern.lay_run(first, position);
                (position, far_sides) = (position + run.sum + 1, far_sides | 1 << run.sides[1]);
                pattern.within_runs.add(run.ends());
                pattern.runs.push(run);
            }
        }
        pattern
    }

    /// Sets down the run with the loose side `first`.
    fn lay_run(&mut self, first: Side, begin: u8) -> Run {
        let (mut position, mut last) = (begin, first);
        self.layout.place_loose_side(first / 2, begin);
        for side in self.entered_sides(first) {
            let (below, value) = (self.below[side / 2], self.value(side / 2));
            self.layout.place_value(position..position + value, below, side % 2 == 1);
            self.root = self.layout.toggled(self.root, value, position);
            (position, last) = (position + value, side ^ 1);
            self.root_ends = self.root_ends.toggled(position.into());
            match self.glue_of[last] {
                LOOSE => self.layout.place_loose_side(last / 2, position),
                glue => self.layout.place_glue(self.below[usize::from(glue) + 1], position),
            }
        }
        Run { sides: [first as u8, last as u8], sum: position - begin }
    }

    /// For each value of the run that has the loose side `first`, the side that faces that end.
    pub fn entered_sides(&self, first: Side) -> SmallVec<[Side; MOST_VALUES]> {
        let next = |&side: &Side| {
            let [a, b] = *self.glues.get(usize::from(self.glue_of[side ^ 1]))?;
            Some(usize::from(a ^ b) ^ side ^ 1)
        };
        std::iter::successors(Some(first), next).collect()
    }

    #[inline(always)]
    pub fn value(&self, rank: usize) -> u8 {
        self.below[rank + 1] - self.below[rank]
    }

    pub fn glues(&self) -> &[[u8; 2]] {
        &self.glues
    }

    /// The position of the cut that was glued last.
    pub fn last_glue(&self) -> u8 {
        self.layout.position_of_cut(self.below[self.glues.len()])
    }

    /// Whether it has glued any of these pairs.
    pub fn glues_any(&self, pairs: &Pairs) -> bool {
        self.glues.iter().any(|sides| pairs.has(sides.map(|side| usize::from(side) / 2)))
    }

    /// Those of `pairs` that could be glued, less those that are kept `apart`.
    pub fn gluable(&self, pairs: &Pairs, apart: &Pairs) -> Vec<[usize; 2]> {
        let (mut earlier, mut found) = (0, Vec::new());
        for run in &self.runs {
            let ends = run.ends().iter().fold(0u32, |ends, x| ends | 1 << x);
            for x in members(ends) {
                let partners = pairs.partners(x) & !apart.partners(x) & earlier;
                found.extend(members(partners).map(|y| [x, y]));
            }
            earlier |= ends;
        }
        found
    }

    /// Where the values of a state end.
    #[inline(always)]
    pub fn ends(&self, set: Set, middles: &Middles) -> Positions {
        let ends = set.values().map(|value| self.layout.span(middles, value as u8).end);
        ends.fold(Positions::EMPTY, |ends, end| ends.toggled(end.into()))
    }

    /// One of its lists, given as an order of ranks.
    #[inline(always)]
    pub fn list(&self, order: &[u8]) -> Wide {
        Wide::from_values(order.iter().map(|&rank| self.value(rank.into()).into()))
    }

    /// Whether the cuts between its runs are symmetric in one of its lists.
    pub fn is_symmetric(&self, order: &[u8]) -> bool {
        let (mut cuts, mut position) = (Wide::EMPTY, 0);
        for (index, &rank) in order.iter().enumerate() {
            position += u32::from(self.value(rank.into()));
            let is_glued = |next: &u8| {
                self.glues
                    .iter()
                    .any(|sides| [[rank, *next], [*next, rank]].contains(&sides.map(|it| it / 2)))
            };
            if !order.get(index + 1).is_some_and(is_glued) {
                cuts = cuts.toggled(position);
            }
        }
        cuts == cuts.mirrored(position)
    }

    /// The moves that lead to a state, for use on its lists.
    #[inline(always)]
    pub fn change_to(&self, set: Set, middles: &Middles) -> Change {
        let mut change = Change::default();
        self.ends(set, middles).xor(self.root_ends).for_each_position(|position| {
            let name = self.layout.name_of_cut(position);
            let rank = self.below[1..=self.set.size()].partition_point(|&end| end < name);
            let (offset, value) = (name - self.below[rank], self.value(rank));
            change.0.push(match offset == value {
                true => {
                    let [x, y] = self.glues[rank].map(|side| side / 2);
                    Toggle { rank: x, faces: y, offsets: [self.value(x.into()), 0] }
                }
                // A value is glued by its second side first. A single one may face either way.
                false => {
                    let glue = self.glues.get(usize::from(self.glue_of[2 * rank + 1]));
                    let faces = glue.map_or(rank as u8, |[a, b]| (a / 2) ^ (b / 2) ^ rank as u8);
                    Toggle { rank: rank as u8, faces, offsets: [offset, value - offset] }
                }
            });
        });
        change
    }

    #[inline(always)]
    pub fn placed(&self, order: &[u8]) -> Placed {
        let (mut begins, mut position) = ([0; MOST_VALUES], 0);
        for &rank in order {
            begins[usize::from(rank)] = position;
            position += self.value(rank.into());
        }
        Placed(begins)
    }

    pub fn order(&self, Placed(begins): &Placed) -> SmallVec<[u8; MOST_VALUES]> {
        let mut order = SmallVec::from_iter(0..self.set.size() as u8);
        order.sort_unstable_by_key(|&rank| begins[usize::from(rank)]);
        order
    }

    #[inline(always)]
    pub fn neighbour_test(&self, pair: [usize; 2]) -> impl Fn(&Placed) -> bool {
        let ([x, y], [of_x, of_y]) = (pair, pair.map(|rank| self.value(rank)));
        move |Placed(begins)| (begins[x] + of_x == begins[y]) | (begins[y] + of_y == begins[x])
    }

    /// What one of its lists becomes by a change.
    #[inline(always)]
    pub fn changed(&self, Placed(begins): &Placed, change: &Change) -> Wide {
        let mut list = Wide::one_cut(self.below[self.set.size()]);
        for &begin in begins {
            list = list.xor(Wide::one_cut(begin));
        }
        for &Toggle { rank, faces, offsets } in &change.0 {
            // The remainder changes no rank. It spares a check of the bounds.
            let [begin, faced] = [rank, faces].map(|it| begins[usize::from(it) % MOST_VALUES]);
            list = list.xor(Wide::one_cut(begin + offsets[usize::from(faced < begin)]));
        }
        list
    }
}

/// A list of a pattern, by the position at which each value begins.
#[derive(Clone, Copy)]
pub struct Placed([u8; MOST_VALUES]);

/// Some cuts that are added or removed.
#[derive(Default)]
pub struct Change(SmallVec<[Toggle; 8]>);

/// A cut in a value or at its end.
#[derive(Clone, Copy)]
struct Toggle {
    rank: u8,
    /// The neighbour that tells its direction.
    faces: u8,
    /// From the beginning of the value, if that neighbour comes after it, and if it comes before.
    offsets: [u8; 2],
}

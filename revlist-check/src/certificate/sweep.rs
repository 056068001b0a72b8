//! One breadth-first search of a class, from the lists of many solutions.
//!
//! A solution of m moves, followed by its mirror image, is a closed walk on which every list lies
//! opposite its reverse. So each list on it needs at most m moves, and enters at level m/2. A
//! neighbour of a list that needs at most 2h needs at most 2h + 2: step there, solve it, and step back
//! in the mirror. So a list that is reached at level h has a solution of at most 2h moves.

use super::index::{Block, Index};
use super::list::{List, Rules, bit};
use super::read::{Cell, Solution};
use super::search::solve;
use crate::input::Result;
use crate::{error, unproved};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The marks of 64 numbers.
#[derive(Default)]
struct Word {
    /// Reached, or shown to be unsolvable.
    done: AtomicU64,
    /// Due at the next even level, and at the next odd one.
    due: [AtomicU64; 2],
}

pub struct Sweep {
    rules: Rules,
    sum: u32,
    index: Index,
    words: Vec<Word>,
}

impl Sweep {
    pub fn new(rules: Rules, sum: u32) -> Result<Self> {
        let (index, mut words) = (Index::new(rules, sum), Vec::new());
        let count = index.blocks.last().map_or(0, |block| block.words().end);
        if words.try_reserve_exact(count).is_err() {
            error!("the sweep needs {} MiB of memory", (count * size_of::<Word>()) >> 20);
        }
        words.par_extend((0..count).into_par_iter().map(|_| Word::default()));
        Ok(Self { rules, sum, index, words })
    }

    /// For each cell, the starts that `solutions` show to have a solution within its M.
    pub fn count(&self, solutions: &[Solution], cells: &[&Cell]) -> Result<Vec<u64>> {
        let mut counts = vec![0; cells.len()];
        for level in 0..=cells.iter().map(|cell| cell.moves() / 2).max().unwrap_or(0) {
            let entering = solutions.par_iter().filter(|it| it.toggles.len() == 2 * level as usize);
            entering.flat_map_iter(|it| it.lists(self.rules)).for_each(|list| {
                self.make_due(self.index.number(list), level);
            });
            let expand = |block: &Block| self.expand(block, level);
            let gains: Vec<Option<(List, u64)>> =
                self.index.blocks.par_iter().map(expand).collect();
            for (list, pairs) in gains.into_iter().flatten() {
                let Some(place) = cells.iter().position(|cell| cell.has_start(list.set)) else {
                    continue;
                };
                if 2 * level > cells[place].moves() {
                    unproved!(
                        "{}: {list} is solvable, and is not shown to be so within M moves",
                        cells[place]
                    );
                }
                counts[place] += 2 * pairs;
            }
        }
        Ok(counts)
    }

    #[inline]
    fn make_due(&self, number: u64, level: u32) {
        let (word, mask) = (&self.words[number as usize / 64], 1 << (number % 64));
        let due = &word.due[level as usize % 2];
        if (word.done.load(Relaxed) | due.load(Relaxed)) & mask == 0 {
            due.fetch_or(mask, Relaxed);
        }
    }

    /// Takes the lists of a block that are new at this level. Returns one, and the number of pairs.
    fn expand(&self, block: &Block, level: u32) -> Option<(List, u64)> {
        let expand_word = |found: &mut Vec<u64>, place: usize| {
            let Word { done, due } = &self.words[place];
            let arrived = due[level as usize % 2].swap(0, Relaxed);
            let (new, mut last) = (arrived & !done.fetch_or(arrived, Relaxed), None);
            for number in numbers(place, new) {
                let list = *last.insert(block.list(number));
                self.rules.neighbours(list, |next| found.push(self.index.number(next)));
            }
            // Marking them together lets the waits for memory overlap.
            found.drain(..).for_each(|number| self.make_due(number, level + 1));
            last.map(|list| (list, u64::from(new.count_ones())))
        };
        let is_due = |&place: &usize| self.words[place].due[level as usize % 2].load(Relaxed) != 0;
        let places = block.words().into_par_iter().with_min_len(256).filter(is_due);
        places.map_init(Vec::new, expand_word).flatten().reduce_with(|a, b| (a.0, a.1 + b.1))
    }

    /// Shows that every start of `cell` which was not reached is unsolvable.
    pub fn refute_others(&self, cell: &Cell) -> Result<()> {
        let may_be_solvable = self.rules.centre_test(self.sum);
        // A mark may come before the end of its search, since a solvable component fails the whole check.
        let mark = |list: List| {
            if list.set & bit(cell.n) != 0 {
                let number = self.index.number(list);
                self.words[number as usize / 64].done.fetch_or(1 << (number % 64), Relaxed);
            }
        };
        let refute_word = |block: &Block, place: usize| {
            let done = || self.words[place].done.load(Relaxed);
            for number in numbers(place, !done()).filter(|number| block.numbers.contains(number)) {
                let is_left = done() >> (number % 64) & 1 == 0;
                let start = is_left.then(|| block.list(number)).filter(|&it| may_be_solvable(it));
                let Some(start) = start else { continue };
                if solve(start, self.rules, u32::MAX, mark)?.is_some() {
                    unproved!(
                        "{cell}: {start} is solvable, and is not shown to be so within M moves"
                    );
                }
            }
            Ok(())
        };
        let blocks = self.index.blocks.par_iter().filter(|block| cell.has_start(block.set));
        blocks.try_for_each(|block| {
            block.words().into_par_iter().try_for_each(|place| refute_word(block, place))
        })
    }
}

/// Those of the set bits of a word.
fn numbers(place: usize, mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * place as u64 + u64::from(bits.trailing_zeros()));
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

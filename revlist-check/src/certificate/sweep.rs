//! A breadth-first search of a class, from the lists of many solutions.
//!
//! A solution of m moves, followed by its mirror image, is a closed walk on which every list lies
//! opposite its reverse. So each list on it needs at most m moves, and enters at level m/2. A
//! neighbour of a list that needs at most 2h needs at most 2h + 2: step there, solve it, and step back
//! in the mirror. So a list that is marked at level h has a solution of at most 2h moves.
//!
//! A move changes the length by one. So a level reads the lengths of one parity and marks the others,
//! and no list takes two steps in it. That delays some lists by a level, which the other phase does not.

use super::list::{List, MOST_LISTS, Rules, bit};
use super::marks::{Marks, rank};
use super::moves::{self, Move};
use super::read::{Cell, Solution};
use super::refute::refute_others;
use crate::{Tell, error, input::Result};
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub rules: Rules,
    pub sum: u32,
    pub solutions: &'a [Solution],
    pub cells: &'a [&'a Cell],
}

/// The solvable starts of each cell, if each is shown to have a solution within its M and the cap.
pub fn count(class @ Class { rules, sum, cells, .. }: Class, tell: Tell) -> Result<Vec<u64>> {
    let tightest = cells.iter().min_by_key(|cell| cell.m.unwrap_or(u16::MAX));
    let phase = tightest.map_or(0, |cell| cell.k + usize::from(cell.level()));
    let mut sweep = Sweep::new(rules, sum);
    let (first, all) = (sweep.run(class, phase, tell)?, sweep.starts(cells));
    tell("refuting the other starts".to_string());
    refute_others(sweep, class, MOST_LISTS / 25, tell)?;
    let mut run_again = || Sweep::new(rules, sum).run(class, phase + 1, tell);
    let second = if first == all { first.clone() } else { run_again()? };
    let late = (0..cells.len()).find(|&at| first[at] != all[at] && second[at] != all[at]);
    late.map_or(Ok(all), |late| cells[late].misses(format!("a start with sum {sum}")))
}

/// The marks of each set, in increasing order: those of even length, and those of odd length.
pub struct Sweep(pub [Vec<Marks>; 2]);

impl Sweep {
    pub fn new(rules: Rules, sum: u32) -> Self {
        let sets = |parity: u32| rules.sets(sum).filter(move |set| set.count_ones() % 2 == parity);
        Self([0, 1].map(|parity| sets(parity).map(Marks::new).collect()))
    }

    /// Gives for each cell the starts that are marked by level M/2. Under a cap it ends one level after
    /// the last of those. Without one it goes on until the marked lists are whole components.
    pub fn run(&mut self, class: Class, phase: usize, tell: Tell) -> Result<Vec<u64>> {
        let Class { rules, solutions, cells, .. } = class;
        let (mut in_time, last) = (vec![0; cells.len()], cells.iter().map(|it| it.level()).max());
        // No list of such a class has a solution of two moves.
        for level in 2..u16::MAX {
            tell(format!("level {level}"));
            let parity = (usize::from(level) + phase) % 2;
            self.step(rules.n, parity, level);
            let entering = solutions.par_iter().filter(|it| it.toggles.len() == 2 * level as usize);
            let lists =
                entering.flat_map_iter(|it| it.lists(rules).flat_map(|it| [it, it.reversed()]));
            for [side, index, rank] in lists.map(|list| self.place(list)).collect::<Vec<_>>() {
                // A list of the other parity waits for the level that marks those.
                self.0[side][index].mark(rank, level + u16::from(side != parity));
            }
            for (cell, count) in cells.iter().zip(&mut in_time).filter(|it| it.0.level() == level) {
                *count = self.starts(&[cell])[0];
            }
            let has_gained = || self.0[parity].iter().any(|marks| marks.stamps.contains(&level));
            if Some(level) > last && (rules.is_capped() || !has_gained()) {
                return Ok(in_time);
            }
        }
        error!("the sweep is past the limit of {} levels", u16::MAX)
    }

    /// Marks the neighbours of the last level, whose lengths have this parity.
    pub fn step(&mut self, n: u8, parity: usize, level: u16) {
        let [even, odd] = &mut self.0;
        let (targets, sources) = if parity == 0 { (even, &*odd) } else { (odd, &*even) };
        targets.par_iter_mut().for_each(|target| {
            let pairs = (1..n).flat_map(|a| (a + 1..=n - a).map(move |b| [a, b]));
            let moves = pairs.filter_map(|[a, b]| {
                // The sums of the two sets agree only if one has a and b, and the other a + b.
                let set = target.set ^ bit(a) ^ bit(b) ^ bit(a + b);
                let source = &sources[sources.binary_search_by_key(&set, |it| it.set).ok()?];
                Some((Move::between(set, target.set, [a, b]), source))
            });
            moves::make(&moves.collect::<Vec<_>>(), target, level);
        });
    }

    /// The parity of a list, the index of its marks, and its rank.
    pub fn place(&self, list: List) -> [usize; 3] {
        let index = self.0[list.length() % 2].binary_search_by_key(&list.set, |marks| marks.set);
        [list.length() % 2, index.expect("the list is in the class"), rank(list)]
    }

    pub fn has(&self, list: List) -> bool {
        let [side, index, rank] = self.place(list);
        self.0[side][index].has(rank)
    }

    /// The marked starts of each cell.
    pub fn starts(&self, cells: &[&Cell]) -> Vec<u64> {
        Vec::from_iter(cells.iter().map(|cell| {
            let sets = self.0[cell.k % 2].par_iter().filter(|marks| cell.has_start(marks.set));
            sets.flat_map_iter(|marks| &*marks.bytes)
                .map(|byte| u64::from(byte.count_ones()))
                .sum::<u64>()
        }))
    }
}

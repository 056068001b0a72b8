//! The lists that a pattern stands for: its runs in every order and direction, except that some pairs
//! of values are kept apart.

use super::pattern::Pattern;
use super::ranks::{MOST_VALUES, Pairs, members};
use crate::Result;
use crate::tuning::descent::STEPS_TO_FIT;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy)]
pub struct Arrangements<'a> {
    pattern: &'a Pattern,
    apart: &'a Pairs,
}

impl Hash for Arrangements<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.pattern.set, self.pattern.glues(), self.apart).hash(hasher)
    }
}

impl<'a> Arrangements<'a> {
    #[inline(always)]
    pub fn of(pattern: &'a Pattern, apart: &'a Pairs) -> Self {
        Self { pattern, apart }
    }

    /// The values at the ends of the runs, and for each of them the one at the other end.
    #[inline(always)]
    fn ends(self) -> (u32, [usize; MOST_VALUES]) {
        let (mut ends, mut opposite) = (0, [0; MOST_VALUES]);
        for [first, last] in self.pattern.runs.iter().map(|run| run.ends()) {
            (opposite[first], opposite[last]) = (last, first);
            ends |= 1 << first | 1 << last;
        }
        (ends, opposite)
    }

    /// False only if there are none: a run that cannot have two neighbours must stand at an end of the list.
    #[inline(always)]
    pub fn may_exist(self) -> bool {
        let (runs, (ends, _)) = (&self.pattern.runs, self.ends());
        let ends_needed = runs.iter().map(|run| {
            let others = run.ends().iter().fold(ends, |others, x| others & !(1 << x));
            match run.ends().map(|x| others & !self.apart.partners(x)) {
                [0, 0] => 3,
                [left, right] => {
                    u32::from(left == 0 || right == 0 || (left | right).count_ones() == 1)
                }
            }
        });
        runs.len() == 1 || ends_needed.sum::<u32>() <= 2
    }

    /// As [`Arrangements::may_exist`], by a short search for one.
    pub fn may_be_found(self) -> bool {
        let ((ends, opposite), mut steps) = (self.ends(), STEPS_TO_FIT);
        self.may_exist() && self.goes_on(ends, ends, &opposite, &mut steps)
    }

    /// Whether the runs with the ends `left` can follow, beginning with one of `next`, or the steps run out.
    fn goes_on(self, next: u32, left: u32, opposite: &[usize], steps: &mut u32) -> bool {
        *steps = steps.saturating_sub(1);
        left == 0
            || *steps == 0
            || members(next).any(|first| {
                let left = left & !(1 << first | 1 << opposite[first]);
                self.goes_on(left & !self.apart.partners(opposite[first]), left, opposite, steps)
            })
    }

    /// Adds up the ways to begin a list, by the runs that are placed and the value that comes last.
    pub fn count(self) -> u64 {
        if !self.may_be_found() {
            return 0;
        }
        let (runs, (ends, opposite)) = (&self.pattern.runs, self.ends());
        let (mut run_of, mut ends_of) = ([0; MOST_VALUES], [0u32; MOST_VALUES]);
        for (index, run) in runs.iter().enumerate() {
            run.ends()
                .iter()
                .for_each(|&x| (run_of[x], ends_of[index]) = (index, ends_of[index] | 1 << x));
        }
        let mut ways = vec![[0u64; MOST_VALUES]; 1 << runs.len()];
        members(ends).for_each(|last| ways[1 << run_of[last]][last] = 1);
        for placed in 1..ways.len() {
            let placed_ends = members(placed as u32).fold(0u32, |ends, run| ends | ends_of[run]);
            for last in members(placed_ends) {
                let count @ 1.. = ways[placed][last] else { continue };
                for first in members(ends & !placed_ends & !self.apart.partners(last)) {
                    ways[placed | 1 << run_of[first]][opposite[first]] += count;
                }
            }
        }
        ways[ways.len() - 1].iter().sum()
    }

    /// Shows `visit` each of them as an order of ranks, or only those in which the runs' sums are `symmetric`.
    pub fn for_each(
        self,
        symmetric: bool,
        visit: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        self.extend(&mut Vec::new(), &mut Vec::new(), symmetric, visit)
    }

    fn extend(
        self,
        order: &mut Vec<u8>,
        placed: &mut Vec<usize>,
        symmetric: bool,
        visit: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (runs, length) = (&self.pattern.runs, order.len());
        if placed.len() == runs.len() {
            return visit(order);
        }
        let facing = placed.get(runs.len() - 1 - placed.len()).filter(|_| symmetric);
        let sum = facing.map(|&index| runs[index].sum);
        for (index, run) in runs.iter().enumerate() {
            if placed.contains(&index) || sum.is_some_and(|sum| sum != run.sum) {
                continue;
            }
            let [first, last] = run.ends();
            for &side in &run.sides[..if first == last { 1 } else { 2 }] {
                let before = order.last().map(|&rank| usize::from(rank));
                if before.is_some_and(|before| self.apart.has([before, usize::from(side) / 2])) {
                    continue;
                }
                order.extend(
                    self.pattern.entered_sides(side.into()).iter().map(|side| *side as u8 / 2),
                );
                placed.push(index);
                self.extend(order, placed, symmetric, visit)?;
                placed.pop();
                order.truncate(length);
            }
        }
        Ok(())
    }
}

/// Whether the sums of its runs pair up, all but one at most. Only then can they stand symmetrically.
pub fn has_paired_sums(pattern: &Pattern) -> bool {
    let unpaired = pattern
        .runs
        .iter()
        .filter(|run| pattern.runs.iter().filter(|other| other.sum == run.sum).count() % 2 == 1);
    let mut sums = unpaired.map(|run| run.sum);
    sums.next().is_none_or(|first| sums.all(|sum| sum == first))
}

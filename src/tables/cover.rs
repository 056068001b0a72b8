//! Counts the solvable starts of one class and shows each within its floor, by pivot bounds.
//!
//! Write f(x) for the moves that x needs. For any pivot p, f(x) ≤ f(p) + 2·d(p,x). The sweep lets
//! each pivot in at level f(p)/2 or later, so a list that it reaches at level h has f ≤ 2h. Only
//! the starts with 2h above their floor go to the judge.

use super::judge::Judge;
use super::pivots::{self, Pivot};
use super::tail::{Bounds, Tail, settle_all};
use crate::runtime::{Control, Stopwatch};
use crate::solve::{Narrow, bounds_along};
use crate::sweep::{ByLength, Sweep, solvable_remainder};
use crate::{Error, Result};
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// How many unreached starts are tried as failures before every component is looked for.
const SUSPECTS: usize = 64;

/// What the sweeps of a class reached, by length.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Solvable starts, counting a list and its reverse as two.
    pub starts: ByLength,
    /// The weakest bound that a pivot gave to any of them.
    swept: Bounds,
    /// The weakest bound of any start that the judge did not settle.
    open: Bounds,
}

impl Reach {
    /// The moves that no start of length `k` exceeds, given the floor that the judge ended with.
    pub fn bound(&self, k: u32, floor: u32) -> u32 {
        self.swept[k as usize].min(floor.max(self.open[k as usize]))
    }
}

pub struct Cover<'a> {
    pub judge: &'a Judge<'a, 2>,
    pub control: &'a Control,
    pub watch: &'a Stopwatch<'a>,
    pub variant: u64,
    /// Whether starts may be left open where settling them costs more than a second sweep would.
    /// Another class often raises the floor past them.
    pub may_defer: bool,
    /// The solvable starts of each length without a cap, if they are known.
    pub solvable: Option<&'a (dyn Fn(u32) -> u64 + Sync)>,
}

impl Cover<'_> {
    pub fn run(&self, sweep: &mut dyn Sweep) -> Result<Reach> {
        let (mut pivots, _lease) = self.watch.time("pivots", || {
            pivots::choose(&self.judge.searcher, self.parity(), self.variant, self.control)
        })?;
        let mut reach = self.bound_from(sweep, &mut pivots, Reach::default())?;
        let capped = self.judge.graph().cap < u32::MAX;
        if capped {
            self.watch.time("suspects", || self.try_suspects(sweep, &reach))?;
        }
        if self.short_lengths(&reach).is_empty() {
            return Ok(reach);
        }

        self.watch.time("sieve", || sweep.discard_unsolvable(self.variant))?;
        let others = self.watch.time("walk", || solvable_remainder(sweep))?;
        if !others.is_empty() {
            let mut more = self.watch.time("pivots", || self.solve_exactly(&others))?;
            sweep.clear();
            reach = self.bound_from(sweep, &mut more, reach)?;
            pivots.extend(more);
        }
        if capped && !self.short_lengths(&reach).is_empty() {
            sweep.clear();
            self.spread(
                sweep,
                &mut pivots,
                &mut Tail::new(self.judge, false, self.control)?,
                reach,
            )?;
            self.watch.time("suspects", || self.find_cut_off(sweep, &reach))?;
        }
        Ok(reach)
    }

    /// Each length is reached only at every other level, so its bounds come in steps of four moves.
    /// This parity of level plus length puts a step exactly on the floor of the length that is likely
    /// to have the most open starts: the longest whose floor is not lifted by a rare deep list.
    fn parity(&self) -> u32 {
        let floors = self.judge.lengths().filter_map(|k| Some((k, self.judge.floor(k)?)));
        floors
            .min_by_key(|&(k, floor)| if floor <= 4 * k { -(k as i32) } else { k as i32 })
            .map_or(0, |(k, floor)| (floor / 2 + k) % 2)
    }

    /// The lengths in question of which more starts may be solvable than were reached.
    fn short_lengths(&self, reach: &Reach) -> Vec<u32> {
        let most = |k: u32| {
            self.solvable.map_or(self.judge.graph().class.starts(k), |solvable| solvable(k).into())
        };
        self.judge.lengths().filter(|&k| u128::from(reach.starts[k as usize]) < most(k)).collect()
    }

    /// Sweeps the components of `pivots` and settles their starts. The sweep must be clear.
    fn bound_from(
        &self,
        sweep: &mut dyn Sweep,
        pivots: &mut [Pivot],
        before: Reach,
    ) -> Result<Reach> {
        let mut tail = Tail::new(self.judge, false, self.control)?;
        let started = Instant::now();
        let mut reach = self.spread(sweep, pivots, &mut tail, before)?;
        let patience = if self.may_defer { started.elapsed() } else { Duration::MAX };
        let open = self.watch.time("searches", || tail.settle(patience))?;
        reach.open = std::array::from_fn(|k| open[k].max(before.open[k]));
        if self.may_defer
            || self
                .judge
                .lengths()
                .all(|k| self.judge.floor(k).is_none_or(|floor| open[k as usize] <= floor))
        {
            return Ok(reach);
        }
        sweep.clear();
        self.spread(sweep, pivots, &mut Tail::new(self.judge, true, self.control)?, before)
    }

    fn spread(
        &self,
        sweep: &mut dyn Sweep,
        pivots: &mut [Pivot],
        tail: &mut Tail,
        mut reach: Reach,
    ) -> Result<Reach> {
        let Some(best) = pivots.iter().min_by_key(|pivot| pivot.moves).copied() else {
            return Ok(reach);
        };
        // A level holds one parity of length, so some pivots must wait one level.
        let entry_level = |pivot: &Pivot| {
            pivot.moves / 2
                + (pivot.moves / 2 + pivot.list.count() + best.moves / 2 + best.list.count()) % 2
        };
        pivots.par_sort_unstable_by_key(entry_level);
        let mut waiting: &[Pivot] = pivots;
        self.watch.time("sweep", || {
            for level in best.moves / 2.. {
                let due = waiting
                    .split_off(..waiting.partition_point(|pivot| entry_level(pivot) == level))
                    .unwrap_or_default();
                let sources: Vec<Narrow> = due.iter().map(|pivot| pivot.list).collect();
                tail.begin_level(2 * level);
                let gain = sweep.advance(&sources, tail)?;
                tail.end_level(&gain);
                for (k, &pairs) in gain.starts.iter().enumerate().filter(|(_, pairs)| **pairs > 0) {
                    reach.starts[k] += 2 * pairs;
                    reach.swept[k] = reach.swept[k].max(2 * level);
                }
                if gain.pairs == 0 && waiting.is_empty() {
                    break;
                }
            }
            Ok(reach)
        })
    }

    fn solve_exactly(&self, lists: &[Narrow]) -> Result<Vec<Pivot>> {
        let mut pivots = Vec::new();
        for &list in lists {
            let path = self
                .judge
                .searcher
                .shortest(list, |_, _| ())?
                .expect("the walk met a mirror image");
            pivots.extend(
                bounds_along(&self.judge.graph(), &path).map(|(list, moves)| Pivot { list, moves }),
            );
        }
        Ok(pivots)
    }

    /// Looks among a few unreached starts for one that the cap cuts off from its solution.
    fn try_suspects(&self, sweep: &dyn Sweep, reach: &Reach) -> Result<()> {
        for k in self.short_lengths(reach) {
            let parts: Vec<usize> = (0..sweep.parts())
                .into_par_iter()
                .filter(|&part| sweep.start_length(part) == Some(k))
                .collect();
            let first_of =
                |&part: &usize| sweep.find_unvisited(part, &mut |_| Ok(true)).transpose();
            let suspects: Vec<Narrow> = parts
                .par_iter()
                .step_by(parts.len() / SUSPECTS + 1)
                .filter_map(first_of)
                .collect::<Result<_>>()?;
            settle_all(&suspects, |&start| self.judge.probe(start, false))?;
        }
        Ok(())
    }

    /// With every component that is solvable under the cap visited, a shortfall in the count shows
    /// that some unvisited start is solvable without the cap. This finds one.
    fn find_cut_off(&self, sweep: &dyn Sweep, reach: &Reach) -> Result<()> {
        for k in self.short_lengths(reach) {
            let scan = |part: usize| {
                sweep
                    .find_unvisited(part, &mut |start| self.judge.examine_cut_off(start))
                    .transpose()
            };
            let parts = (0..sweep.parts())
                .into_par_iter()
                .filter(|&part| sweep.start_length(part) == Some(k));
            if parts.find_map_any(scan).transpose()?.is_none() {
                let class = self.judge.graph().class;
                return Err(Error::Contradiction(format!(
                    "class {class} has fewer solvable starts of length {k} than its record says"
                )));
            }
        }
        Ok(())
    }
}

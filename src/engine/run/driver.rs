//! Works through a request: row by row, stage by stage, and within a stage on all threads.

use super::backlogs::Backlogs;
use super::context::Run;
use super::cost::{Chooser, Estimate, Fit};
use super::request::Request;
use super::resume::remove_needless_checkpoints;
use super::schedule::{Schedule, batches};
use super::stage::{Stage, Unit};
use super::unit::Pass;
use crate::results::{Cell, Ledger, Selection};
use crate::system::{Control, Need, Silent, format_size, par_map, ranges, side_by_side};
use crate::tuning::memory::ROOM_TO_PEAK;
use crate::tuning::tasks::SECONDS_A_THREAD;
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

impl Run<'_> {
    /// Adds to `ledger` all that the request needs. Returns whether every unit fitted in memory.
    /// Those that cannot are named, before any search if their plan shows it.
    pub fn complete(&self, ledger: &mut Ledger) -> Result<bool> {
        self.request.validate()?;
        let (schedule, rows) = (Schedule::new(self.request), &self.request.selection.rows);
        let left = par_map(rows, |&n| schedule.left(n, ledger)).concat();
        let (mut named, mut waiting) = (BTreeSet::new(), BTreeMap::<_, u64>::new());
        for (unit, estimate) in left.iter().zip(self.estimates(&left)) {
            if unit.stage.is_first() && estimate.fit == Fit::No {
                named.insert((unit.class, unit.stage));
                self.name_unfit(unit, &estimate);
            }
            *waiting.entry((unit.class.n, unit.stage)).or_default() += estimate.weight();
        }
        for n in BTreeSet::from_iter(named.iter().map(|(class, _)| class.n)) {
            let fits = |unit: &&Unit| {
                unit.class.n == n
                    && unit.stage.is_first()
                    && !named.contains(&(unit.class, unit.stage))
            };
            let sums = BTreeSet::from_iter(left.iter().filter(fits).map(|unit| unit.class.sum));
            if !sums.is_empty() {
                let sums = ranges(sums);
                self.progress
                    .warn(&format!("note: in row {n}, the sums {sums} are expected to fit"));
            }
        }
        let mut all_fit = true;
        for &n in rows {
            let backlogs = Backlogs::new(self)?;
            let unfit = while_it_helps(|| {
                let mut unfit = Vec::new();
                for stage in schedule.stages() {
                    waiting.remove(&(n, stage));
                    let later = waiting.values().copied().fold(self.later, u64::saturating_add);
                    let mut run = || self.stage(&schedule, &backlogs, (n, stage), later, ledger);
                    let mut left = run()?;
                    // The first round may have gone only as far as the interim floors.
                    if stage == Stage::Tighten && left.is_empty() {
                        left = run()?;
                    }
                    unfit.extend(left);
                }
                Ok((unfit.iter().filter(|it| it.1.fit != Fit::No).count(), unfit))
            })?;
            all_fit &= unfit.is_empty();
            for (unit, estimate) in unfit.iter().filter(|it| named.insert((it.0.class, it.0.stage)))
            {
                self.name_unfit(unit, estimate);
            }
            if let Some(store) = self.store.filter(|store| store.holds_checkpoints()) {
                // Of runs that share the directory, the last to end must see that the others are done.
                store.scan(ledger)?;
                remove_needless_checkpoints(store, self.request, n, ledger);
            }
        }
        Ok(all_fit)
    }

    /// Does the units that are due, before work of `later` microseconds. Returns those that did not fit.
    fn stage(
        &self,
        schedule: &Schedule,
        backlogs: &Backlogs,
        (n, stage): (u32, Stage),
        later: u64,
        ledger: &mut Ledger,
    ) -> Result<Vec<(Unit, Estimate)>> {
        if let Some(store) = self.store.filter(|_| self.request.shard.is_some()) {
            store.scan(ledger)?;
        }
        let units = schedule.due(n, stage, ledger);
        let estimates = self.estimates(&units);
        let weights: Vec<u64> = estimates.iter().map(Estimate::weight).collect();
        self.progress.expect(weights.iter().copied().fold(later, u64::saturating_add));
        let pass = Pass::new(self, backlogs, n, stage, ledger);

        let mut unfit = Vec::new();
        for batch in batches(&units) {
            let finish = |at: usize, room| pass.finish(&units[batch[at]], weights[batch[at]], room);
            let needs: Vec<Need> = batch.iter().map(|&index| need(&estimates[index])).collect();
            unfit.extend(
                side_by_side(&needs, self.control, &finish)?.into_iter().map(|at| batch[at]),
            );
        }
        self.control.release_kept();
        Ok(unfit.into_iter().map(|index| (units[index].clone(), estimates[index])).collect())
    }

    /// As [`Run::complete`], where a unit that does not fit is an error.
    pub fn complete_all(&self, ledger: &mut Ledger) -> Result<()> {
        if self.complete(ledger)? { Ok(()) } else { Err(Error::OutOfMemory) }
    }

    fn estimates(&self, units: &[Unit]) -> Vec<Estimate> {
        let chooser = Chooser::new(self.request, self.control);
        par_map(units, |unit| unit.estimate(chooser))
    }

    fn name_unfit(&self, unit: &Unit, estimate: &Estimate) {
        let [needed, limit] = [estimate.process_bytes(), self.control.limit()].map(format_size);
        let unit = format!("{} (stage {})", unit.class, unit.stage.name());
        // If the plan fitted and the unit did not, its single searches were unusually large.
        self.progress.warn(&match estimate.fit {
            Fit::No => {
                format!("not done: {unit} needs about {needed} of memory, and the limit is {limit}")
            }
            _ => format!("not done: {unit} was expected to fit, but outgrew the limit of {limit}"),
        });
    }
}

/// No unit claims more than half the threads, so that one's serial parts overlap another's work.
fn need(estimate: &Estimate) -> Need {
    let threads = (estimate.seconds / SECONDS_A_THREAD) as usize;
    let threads = threads.min(rayon::current_num_threads() / 2).max(1);
    let is_ample = estimate.fit == Fit::Ample;
    Need { threads, bytes: if is_ample { estimate.bytes * ROOM_TO_PEAK } else { u64::MAX } }
}

/// The floors that later units raise make a unit cheaper, so one that did not fit may then. Repeats
/// `pass` while fewer units surprise it by their lack of memory, and returns its last outcome.
fn while_it_helps<T>(mut pass: impl FnMut() -> Result<(usize, T)>) -> Result<T> {
    let mut before = usize::MAX;
    loop {
        let (surprises, outcome) = pass()?;
        if surprises == 0 || surprises >= std::mem::replace(&mut before, surprises) {
            return Ok(outcome);
        }
    }
}

/// Computes C, M and L of row `n` for the given lengths, in increasing order of length.
///
/// ```
/// use revlist::{Control, Value, table};
///
/// let cells = table(6, 3..=5, &Control::default())?;
/// assert_eq!((cells[0].c, cells[0].m), (Value::Exact(26), Value::Exact(14)));
/// assert_eq!(cells[2].m, Value::Undefined);
/// # Ok::<(), revlist::Error>(())
/// ```
pub fn table(
    n: u32,
    lengths: impl IntoIterator<Item = u32>,
    control: &Control,
) -> Result<Vec<Cell>> {
    let request =
        Request::from(Selection::rows([n]).with_lengths(lengths.into_iter().take(1 << 10)));
    let mut ledger = Ledger::default();
    Run::new(&request, control, &Silent).complete_all(&mut ledger)?;
    Ok(request.selection.cells(&ledger))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_tried_again_only_while_fewer_units_lack_memory() {
        for (surprises, passes) in [([0, 9, 9], 1), ([3, 0, 9], 2), ([3, 3, 0], 2), ([3, 2, 4], 3)]
        {
            let mut outcomes = surprises.into_iter().zip(1..);
            assert_eq!(while_it_helps(|| Ok(outcomes.next().unwrap())).unwrap(), passes);
        }
    }
}

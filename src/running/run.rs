//! Works through a request: row by row, stage by stage, and within a stage on all threads.

use super::cost::{Chooser, Estimate, Fit};
use super::schedule::{Schedule, Stage, Unit};
use super::unit::Pass;
use crate::bounding::Search;
use crate::model::{Ledger, Request};
use crate::puzzle::{Graph, Length};
use crate::runtime::machine::format_size;
use crate::runtime::{Control, Progress, Room, Stopwatch, share_out};
use crate::store::{Checkpoint, Store};
use crate::{Error, Result};
use std::collections::BTreeSet;
use std::time::Duration;

/// Units estimated below this many seconds for each thread run side by side, not one after another.
const SMALL_SECONDS: f64 = 0.25;

pub struct Run<'a> {
    pub request: &'a Request,
    pub control: &'a Control,
    pub progress: &'a dyn Progress,
    /// Where records and checkpoints are kept.
    pub store: Option<&'a Store>,
    /// The work between two checkpoints of a unit.
    pub checkpoint_interval: Duration,
}

impl<'a> Run<'a> {
    /// With the step in flight and the writing, a kill then costs about a quarter of an hour at most.
    pub const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(600);

    /// A run that keeps nothing on disk.
    pub fn new(request: &'a Request, control: &'a Control, progress: &'a dyn Progress) -> Self {
        Self {
            request,
            control,
            progress,
            store: None,
            checkpoint_interval: Self::CHECKPOINT_INTERVAL,
        }
    }

    /// Adds to `ledger` all that the request needs. Returns whether every unit fitted in memory.
    /// Those that cannot are named, before any search if their plan shows it.
    pub fn complete(&self, ledger: &mut Ledger) -> Result<bool> {
        self.request.validate()?;
        let (schedule, rows) = (Schedule::new(self.request), &self.request.selection.rows);
        let (mut named, mut all_fit) = (BTreeSet::new(), true);
        let mut name_unfit = |unit: &Unit| {
            if named.insert((unit.class, unit.stage)) {
                self.name_unfit(unit);
            }
        };
        let left: Vec<Unit> = rows.iter().flat_map(|&n| schedule.left(n, ledger)).collect();
        let cannot_fit =
            |unit: &&Unit| !unit.stage.tests_caps() && self.estimate(unit).fit == Fit::No;
        left.iter().filter(cannot_fit).for_each(&mut name_unfit);
        self.progress
            .expect(left.iter().map(|unit| self.weight(unit)).fold(0, u64::saturating_add));
        for &n in rows {
            for stage in schedule.stages() {
                if let Some(store) = self.store.filter(|_| self.request.shard.is_some()) {
                    store.refresh(ledger)?;
                }
                let units = schedule.due(n, stage, ledger);
                let pass = Pass::new(self, n, stage, ledger);
                for batch in self.batches(&units) {
                    let finish = |index: usize, room: Room| pass.finish(&batch[index], room);
                    let done = share_out(0..batch.len(), self.control, || false, finish)?;
                    all_fit &= done.unfit.is_empty();
                    done.unfit.iter().for_each(|&index| name_unfit(&batch[index]));
                }
            }
        }
        Ok(all_fit)
    }

    /// As [`Run::complete`], where a unit that does not fit is an error.
    pub fn complete_all(&self, ledger: &mut Ledger) -> Result<()> {
        if self.complete(ledger)? { Ok(()) } else { Err(Error::OutOfMemory) }
    }

    /// Large units go one at a time, and small ones side by side. The first goes alone, so that
    /// the others start from its floors.
    fn batches<'u>(&self, units: &'u [Unit]) -> Vec<&'u [Unit]> {
        let threads = rayon::current_num_threads();
        let is_small = |unit: &Unit| {
            let Estimate { seconds, bytes, .. } = self.estimate(unit);
            seconds < SMALL_SECONDS * threads as f64
                && bytes <= self.control.spare() / threads as u64
        };
        let (first, rest) = units.split_at(units.len().min(1));
        first.chunks(1).chain(rest.chunk_by(|a, b| is_small(a) && is_small(b))).collect()
    }

    fn estimate(&self, unit: &Unit) -> Estimate {
        unit.estimate(Chooser::new(self.request, self.control))
    }

    /// A unit's share of the progress bar. Tightening is not known in advance, so it has none.
    pub(super) fn weight(&self, unit: &Unit) -> u64 {
        if unit.stage == Stage::Tighten { 0 } else { self.estimate(unit).microseconds() }
    }

    fn name_unfit(&self, unit: &Unit) {
        let (estimate, limit) = (self.estimate(unit), self.control.limit());
        // If the plan fitted and the unit did not, its single searches were unusually large: try half as much again.
        let guess = if estimate.fit == Fit::No { 0 } else { limit + limit / 2 };
        let [needed, limit] = [estimate.process_bytes().max(guess), limit].map(format_size);
        self.progress
            .warn(&format!("not done: {unit} needs about {needed}, and the limit is {limit}"));
    }

    /// The search of some starts, by the approach that suits `room`.
    pub(super) fn search<'s>(
        &'s self,
        graph: Graph,
        lengths: &'s [Length],
        room: Room,
        watch: &'s Stopwatch,
        checkpoint: Option<&'s Checkpoint>,
    ) -> Result<Search<'s>> {
        let chooser = Chooser::new(self.request, self.control);
        let choose = if room == Room::Lean { Chooser::leanest } else { Chooser::cheapest };
        let Estimate { approach, fit, .. } = choose(chooser, graph, lengths);
        if fit == Fit::No {
            return Err(Error::OutOfMemory);
        }
        let (variant, control) = (self.request.variant, self.control);
        Ok(Search { graph, lengths, approach, variant, control, watch, checkpoint })
    }
}

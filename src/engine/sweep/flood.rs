//! The driver: the one loop over levels.
//!
//! A queue costs the same for each list of the frontier, and a dense level the same for each word of
//! the class. So a flood begins on the queue, goes dense when the queue overflows, and returns to it
//! when a level fits. Between dense levels it crosses the unstored lists, as often as
//! its pace says.
//!
//! "This level gained nothing" does not end a flood, since a crossing may be due. Only an empty
//! queue does. The queue is entered only where nothing else is outstanding, and it crosses exactly.

use super::interface::{Frontier, Reached, Step, Sweep};
use super::plan::{Crossing, Hops, Pace, Plan};
use super::sources::Sources;
use super::watcher::{Gain, Watcher};
use crate::Result;
use crate::puzzle::{Length, Level, Parity};
use crate::system::Stopwatch;
use crate::tuning::descent::{CROSSINGS_A_ROUND, MEDIUM_ROUNDS};
use crate::tuning::flood::GROWING;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;
use std::time::Instant;

/// The caps on length under which a flood begins, each with the last level at which it holds.
///
/// The shortest starts of a class have short solutions, which need none of its longest lists. So a
/// flood may leave those out until the shortest starts are reached. Its first levels are then far
/// cheaper, and they bound L as well as M: a list that is reached at level h while the cap is c has a
/// solution of 2h moves under cap c, provided that the pivots do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ramp(VecDeque<(Length, Level)>);

impl Ramp {
    /// `caps` must increase.
    pub fn new(caps: impl IntoIterator<Item = (Length, Level)>) -> Self {
        Self(caps.into_iter().collect())
    }

    fn cap(&self) -> Length {
        self.0.front().map_or(Length::ANY, |&(cap, _)| cap)
    }

    /// Lifts the caps that `level` is past, and at least one if the flood `is_stuck`. Returns whether it lifted any.
    fn release(&mut self, level: Level, is_stuck: bool) -> bool {
        let over = self.0.iter().take_while(|&&(_, until)| level > until).count();
        self.0.drain(..over.max(usize::from(is_stuck)).min(self.0.len())).len() > 0
    }
}

/// A flood in progress.
#[derive(Serialize, Deserialize)]
pub struct Flood {
    pace: Pace,
    ramp: Ramp,
    /// Longer lists may be left out of the next level for good.
    longest: Length,
    /// The next level, and the parity of its lengths.
    level: Level,
    parity: Parity,
    /// By parity, the level below which all sources have entered.
    admitted: [Level; 2],
    /// The pairs that the last three levels gained, the latest first.
    gains: [u64; 3],
    /// The pairs that the last two levels with a crossing gained, since the queue was left.
    crossing_gains: [Option<u64>; 2],
    /// The crossings that it has made since it began to take long shortcuts, if it has.
    far_crossings: Option<u32>,
    /// Whether the next level was begun and paused.
    is_paused: bool,
}

/// What one call of [`Flood::advance`] did.
pub struct Advance {
    pub level: Level,
    /// That of the lengths that it gained.
    pub parity: Parity,
    pub gain: Gain,
    /// Present when the flood is over.
    pub reached: Option<Reached>,
}

impl Flood {
    /// A flood from `sources`. The sweep must have no frontier.
    pub fn new(sources: &Sources, pace: Pace) -> Self {
        let (level, parity) = sources.first().unwrap_or((Level(0), Parity::Even));
        Self { level, ..Self::onward(parity, pace) }
    }

    /// A flood from the sweep's own frontier, whose neighbours have the given parity.
    pub(super) fn onward(parity: Parity, pace: Pace) -> Self {
        Self {
            pace,
            ramp: Ramp::default(),
            longest: Length::ANY,
            level: Level(0),
            parity,
            admitted: [Level(0); 2],
            gains: [u64::MAX; 3],
            crossing_gains: [None; 2],
            far_crossings: None,
            is_paused: false,
        }
    }

    /// The same flood under the caps of `ramp`, if `sweep` can keep to them. No source may exceed the first.
    pub fn on(self, ramp: Ramp, sweep: &mut dyn Sweep) -> Self {
        if sweep.restrictable().is_some() { Self { ramp, ..self } } else { self }
    }

    /// No way that the next level takes leads through a longer list.
    pub fn cap(&self, plan: &Plan) -> Length {
        plan.shortcut_cap
            .filter(|_| self.goes_far(plan))
            .unwrap_or(plan.graph.cap.min(self.ramp.cap()))
    }

    /// Whether it takes long shortcuts by now. A ramp forbids them.
    pub fn goes_far(&self, plan: &Plan) -> bool {
        self.far_crossings.is_some()
            && plan.shortcut_cap.is_some()
            && self.ramp.cap() == Length::ANY
    }

    /// Its very next crossing, if that does. A core goes in rounds, which begin with such a one.
    pub fn next_far_crossing(&self, plan: &Plan) -> Option<Crossing> {
        let made = self.far_crossings.filter(|_| self.goes_far(plan))?;
        let is_due = !plan.is_core || made.is_multiple_of(CROSSINGS_A_ROUND);
        let is_early = plan.is_hopping_core() && made < MEDIUM_ROUNDS * CROSSINGS_A_ROUND;
        let crossing = if is_early { Crossing::MediumShortcuts } else { Crossing::LongShortcuts };
        is_due.then_some(crossing)
    }

    /// Lets it take long shortcuts from now on. By itself it does so once a crossing has gained nothing,
    /// since each such crossing costs it as many levels as the longest shortcut has moves.
    pub fn go_far(&mut self) {
        self.far_crossings.get_or_insert(0);
        self.crossing_gains = [None; 2];
    }

    /// The pairs that its last level with a crossing gained, unless it has changed its ways since. Short
    /// crossings between long ones do not count.
    pub fn crossing_gain(&self) -> Option<u64> {
        self.crossing_gains[0]
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Lets the sweep leave out longer lists for good. The flood then may not reach whole components.
    pub fn keep_to(&mut self, longest: Length) {
        self.longest = longest;
    }

    /// The first level that can still reach a list of this length.
    pub fn next_level_of(&self, length: Length) -> Level {
        self.level.after((length.parity() != self.parity).into())
    }

    /// Ends the flood where it stands. What it has reached is then not whole components.
    pub fn stop(&self) -> Reached {
        Reached { is_whole: false }
    }

    /// Visits one level.
    pub fn advance(
        &mut self,
        sweep: &mut dyn Sweep,
        sources: &Sources,
        watcher: &dyn Watcher,
        watch: &Stopwatch,
    ) -> Result<Advance> {
        let (started, cap, step) = (Instant::now(), self.ramp.cap(), self.choose(sweep));
        if let Some(sweep) = sweep.restrictable() {
            sweep.restrict(cap, self.longest.min(cap));
        }
        let stepped = sweep.step(step, self.level, self.parity, watcher)?;
        let (level, parity, mut gain) = (stepped.level, self.parity, stepped.gain);
        let admitted = &mut self.admitted[self.parity as usize];
        for due in sources.due(self.parity, *admitted, level) {
            gain = gain.plus(sweep.admit(&due?, level, watcher)?);
        }
        *admitted = level.after(1);
        let seconds = started.elapsed().as_secs_f64();
        let under = if cap == Length::ANY { String::new() } else { format!(" under cap {cap}") };
        let pairs = gain.pairs;
        watch.level(format_args!("level {level} by {step}{under}: {pairs} pairs, {seconds:.3} s"));

        self.gains = [gain.pairs, self.gains[0], self.gains[1]];
        match step {
            Step::Queue => self.crossing_gains = [None; 2],
            Step::Dense { crossing: Some(crossing), .. } => {
                let goes_far = self.goes_far(sweep.plan());
                self.far_crossings = self.far_crossings.map(|made| made + u32::from(goes_far));
                if crossing.passes_cap() || !goes_far {
                    self.crossing_gains = [Some(gain.pairs), self.crossing_gains[0]];
                }
                if gain.pairs == 0 && !self.awaits(sources) {
                    self.far_crossings.get_or_insert(0);
                }
            }
            Step::Dense { crossing: None, .. } => {}
        }
        (self.level, self.is_paused) = (level, !stepped.is_whole);
        if stepped.is_whole {
            (self.level, self.parity) = (level.after(1), self.parity.flipped());
        }
        let is_stuck = sweep.frontier() == Frontier::Empty && !self.awaits(sources);

        // The lists just above the cap must be next, since the queue would not know to visit them.
        if stepped.is_whole
            && cap.parity() != self.parity
            && self.ramp.release(self.level, is_stuck)
        {
            sweep.restrictable().expect("only such a sweep has a ramp").lose_frontier();
            self.gains = [u64::MAX; 3];
        }
        let is_over = is_stuck && cap == Length::ANY;
        Ok(Advance {
            level,
            parity,
            gain,
            reached: is_over.then_some(Reached { is_whole: self.longest == Length::ANY }),
        })
    }

    fn awaits(&self, sources: &Sources) -> bool {
        [Parity::Even, Parity::Odd]
            .into_iter()
            .any(|parity| sources.any_from(parity, self.admitted[parity as usize]))
    }

    fn choose(&self, sweep: &dyn Sweep) -> Step {
        let Frontier::Unlisted { queue_limit } = sweep.frontier() else { return Step::Queue };
        let plan = sweep.plan();
        let is_due =
            plan.gate.is_some_and(|gate| gate < self.ramp.cap() && gate.parity() == self.parity);
        let far = self.next_far_crossing(plan);
        let crossing = match is_due && !self.is_paused {
            false => None,
            true if far.is_some() => far,
            true if self.expected_crossing_gain() <= queue_limit => {
                Some(Crossing::Pockets(if self.pace == Pace::Exact {
                    Hops::Counted
                } else {
                    Hops::All
                }))
            }
            true if self.pace == Pace::Quick && !plan.is_core && self.is_growing() => None,
            // Each hop is charged to every list that comes after it, and one is enough for nearly all.
            true => Some(Crossing::Pockets(if plan.has_hops() { Hops::One } else { Hops::All })),
        };
        // The rest of a paused level is not the whole frontier.
        Step::Dense { crossing, to_queue: !self.is_paused }
    }

    fn is_growing(&self) -> bool {
        self.gains[0] / GROWING > self.gains[2] / 100
    }

    /// The next crossing is likely to change by the same ratio as the last one did.
    fn expected_crossing_gain(&self) -> u64 {
        match self.crossing_gains {
            [Some(last), Some(before)] => (last as f64 * last as f64 / before.max(1) as f64) as u64,
            _ => u64::MAX,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Queue => write!(out, "queue"),
            Step::Dense { crossing: None, .. } => write!(out, "rows"),
            Step::Dense { crossing: Some(crossing), .. } if crossing.passes_cap() => {
                write!(out, "rows and long shortcuts")
            }
            Step::Dense { crossing: Some(Crossing::Pockets(Hops::One)), .. } => {
                write!(out, "rows and a 1-hop crossing")
            }
            Step::Dense { .. } => write!(out, "rows and a crossing"),
        }
    }
}

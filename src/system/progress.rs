//! How the silent library tells its caller what it is doing.

use std::fmt::Arguments;
use std::sync::Mutex;
use std::time::Instant;

/// Receives news of a running computation, from any thread.
pub trait Progress: Sync {
    /// So much work has yet to begin, in the units of [`Progress::advance`].
    fn expect(&self, _amount: u64) {}
    /// `amount` of it begins as one item, which may take long.
    fn begin(&self, _amount: u64) {}
    /// `amount` of the expected work is done.
    fn advance(&self, _amount: u64) {}
    /// How much of its amount a running item gets done in so many seconds. It is 0 if there is no telling.
    fn amount_in(&self, _seconds: f64) -> u64 {
        0
    }
    /// An earlier run has done `amount` of an item that has begun.
    fn resume(&self, _amount: u64) {}
    /// What is happening now, such as a row, a sum class and a phase.
    fn status(&self, _text: &str) {}
    /// The same for a phase, which may run beside others until it ends.
    fn phase_begins(&self, text: &str) {
        self.status(text)
    }
    fn phase_ends(&self, _text: &str) {}
    /// A unit of work is finished, and saved if there is somewhere to save it.
    fn finished(&self, _summary: &str, _details: &str) {}
    /// Something that the user may like to know.
    fn note(&self, _text: &str) {}
    /// Something that the user must hear of, though the run goes on.
    fn warn(&self, _text: &str) {}
    /// A phase of a unit has ended.
    fn timed(&self, _phase: &str, _seconds: f64) {}
    /// A sweep has finished a level.
    fn level(&self, _line: Arguments) {}
}

/// Reports nothing.
pub struct Silent;

impl Progress for Silent {}

/// A phase, as docs/algorithm.md calls it, for someone who has not read that.
fn in_plain_words(phase: &str) -> &str {
    match phase {
        "layout" => "setting up",
        "pivots" => "solving a sample",
        "sweep" => "sweeping the class",
        "searches" => "solving starts one by one",
        "count" => "counting",
        "sieve" => "sorting out the lists that are left",
        "walk" => "searching the other components",
        "missed" => "deciding the short lists that are left",
        "patterns" => "taking the long lists down to short ones",
        "suspects" => "looking for starts that need longer lists",
        "save" => "saving",
        other => other,
    }
}

/// Names the phases of one unit of work as they begin, and adds up the time of each.
pub struct Stopwatch<'a> {
    progress: &'a dyn Progress,
    unit: String,
    started: Instant,
    phases: Mutex<Vec<(&'static str, f64)>>,
}

impl<'a> Stopwatch<'a> {
    pub fn new(progress: &'a dyn Progress, unit: String) -> Self {
        Self { progress, unit, started: Instant::now(), phases: Mutex::default() }
    }

    pub fn time<T>(&self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let text = format!("{}: {}", self.unit, in_plain_words(phase));
        self.progress.phase_begins(&text);
        let started = Instant::now();
        let result = work();
        self.progress.phase_ends(&text);
        let seconds = started.elapsed().as_secs_f64();
        self.progress.timed(phase, seconds);
        let mut phases = self.phases.lock().unwrap();
        match phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, total)) => *total += seconds,
            None => phases.push((phase, seconds)),
        }
        result
    }

    pub fn level(&self, line: Arguments) {
        self.progress.level(format_args!("{}: {line}", self.unit));
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Reports the unit's name, its time, the words of `way`, and the time of each phase.
    pub fn finish(&self, way: &str) {
        let phases = self.phases.lock().unwrap();
        let times: Vec<String> =
            phases.iter().map(|(name, seconds)| format!("{name} {seconds:.3}")).collect();
        let summary = format!("{}: {:.3} s{way}", self.unit, self.seconds());
        self.progress.finished(&summary, &format!(" ({})", times.join(", ")));
    }
}

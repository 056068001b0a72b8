//! Progress: a bar on a terminal and plain lines elsewhere, and the log and presence of a directory.

use super::console::{duration, warn};
use crate::results::directory::{Log, Presence};
use crate::system::{Forecast, Meter, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Arc, Mutex, Once, OnceLock, Weak};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(250);
const TICKS_A_HEARTBEAT: u64 = 8;
/// Without a bar, a line comes only after so much silence. Later that is one part in so many of the run.
const LEAST_SILENCE: Duration = Duration::from_secs(5);
const RUN_TO_SILENCE: u32 = 100;
const BAR_STEPS: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Warnings alone.
    Quiet,
    Units,
    Levels,
}

pub struct Reporter {
    shared: Arc<Display>,
    ticker: Once,
}

struct Display {
    verbosity: Verbosity,
    /// Made at the first tick, so that quick commands draw nothing.
    bar: Option<OnceLock<ProgressBar>>,
    log: Option<Log>,
    presence: Mutex<Option<Presence>>,
    began: Instant,
    state: Mutex<Latest>,
}

struct Latest {
    meter: Meter,
    activity: String,
    /// Those that are running, the latest last.
    phases: Vec<String>,
    last_line: Instant,
}

pub fn in_words(forecast: Forecast) -> String {
    format!(
        "{}% done, {} left",
        (100.0 * forecast.share_done) as u32,
        duration(forecast.seconds_left)
    )
}

impl Reporter {
    pub fn new(verbosity: Verbosity, meter: Meter, files: Option<(Log, Presence)>) -> Self {
        let can_redraw = std::env::var_os("TERM").is_some_and(|kind| kind != "dumb");
        let has_bar = verbosity > Verbosity::Quiet && can_redraw && std::io::stderr().is_terminal();
        let ((log, presence), began) = (files.unzip(), Instant::now());
        let state = Mutex::new(Latest {
            meter,
            activity: String::new(),
            phases: Vec::new(),
            last_line: began,
        });
        let (bar, presence) = (has_bar.then(OnceLock::new), Mutex::new(presence));
        Self {
            shared: Arc::new(Display { verbosity, bar, log, presence, began, state }),
            ticker: Once::new(),
        }
    }

    /// A full disk will show when the next record is saved, so a lost log line stops nothing.
    pub fn log(&self, line: &str) {
        let _ = self.shared.log.as_ref().map(|log| log.write(line));
    }

    /// Runs `work`, which may print, without disturbing the bar.
    pub fn suspended<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.shared.bar.as_ref().and_then(OnceLock::get) {
            Some(bar) => bar.suspend(work),
            None => work(),
        }
    }

    /// If the thread cannot start, progress shows only when a unit ends.
    fn keep_ticking(&self) {
        let tick = |shared: Weak<Display>| {
            for count in 0.. {
                std::thread::sleep(TICK);
                let Some(shared) = shared.upgrade() else { return };
                shared.tick(count);
            }
        };
        self.ticker.call_once(|| {
            let shared = Arc::downgrade(&self.shared);
            drop(std::thread::Builder::new().spawn(move || tick(shared)));
        });
    }
}

impl Display {
    fn with_meter<T>(&self, work: impl FnOnce(&mut Meter) -> T) -> T {
        work(self.state.lock().unwrap().meter.at(self.began.elapsed().as_secs_f64()))
    }

    fn tick(&self, count: u64) {
        let forecast = self.with_meter(Meter::forecast);
        let activity = self.state.lock().unwrap().activity.clone();
        if let Some(presence) = self
            .presence
            .lock()
            .unwrap()
            .as_ref()
            .filter(|_| count.is_multiple_of(TICKS_A_HEARTBEAT))
        {
            presence.write(forecast, &activity);
        }
        if let Some(bar) = &self.bar {
            draw(bar.get_or_init(new_bar), forecast, activity);
        } else if !(forecast.is_none() && activity.is_empty()) && self.is_line_due() {
            self.line(if activity.is_empty() { "working" } else { &activity });
        }
    }

    /// Whether it has been silent for long enough. The caller must then give a line.
    fn is_line_due(&self) -> bool {
        let last_line = &mut self.state.lock().unwrap().last_line;
        let is_due =
            last_line.elapsed() >= LEAST_SILENCE.max(self.began.elapsed() / RUN_TO_SILENCE);
        *last_line = if is_due { Instant::now() } else { *last_line };
        is_due
    }

    /// Says `text` and the forecast, unless there is a bar.
    fn line(&self, text: &str) {
        if self.verbosity > Verbosity::Quiet && self.bar.is_none() {
            let forecast = self.with_meter(Meter::forecast).map(|it| format!("; {}", in_words(it)));
            warn(&format!("{text}{}", forecast.unwrap_or_default()));
        }
    }
}

fn new_bar() -> ProgressBar {
    ProgressBar::with_draw_target(Some(BAR_STEPS as u64), ProgressDrawTarget::stderr())
}

/// No colours are used, so there is nothing for `NO_COLOR` to turn off.
fn draw(bar: &ProgressBar, forecast: Option<Forecast>, activity: String) {
    let template = if forecast.is_some() {
        "[{bar:20}] {prefix}  {wide_msg}"
    } else {
        "{spinner} {elapsed} {wide_msg}"
    };
    bar.set_style(
        ProgressStyle::with_template(template).expect("it is valid").progress_chars("=> "),
    );
    if let Some(forecast) = forecast {
        bar.set_position((forecast.share_done * BAR_STEPS) as u64);
        bar.set_prefix(in_words(forecast));
    }
    bar.set_message(activity);
    bar.tick();
}

impl Progress for Reporter {
    fn expect(&self, amount: u64) {
        self.keep_ticking();
        self.shared.with_meter(|meter| meter.waiting = amount as f64);
    }

    fn begin(&self, amount: u64) {
        self.shared.with_meter(|meter| meter.begin(amount as f64));
    }

    fn advance(&self, amount: u64) {
        self.shared.with_meter(|meter| meter.finish(amount as f64));
    }

    fn amount_in(&self, seconds: f64) -> u64 {
        self.shared.with_meter(|meter| meter.amount_in(seconds)).unwrap_or(0.0) as u64
    }

    fn resume(&self, amount: u64) {
        self.shared.with_meter(|meter| meter.resume(amount as f64));
    }

    fn status(&self, text: &str) {
        self.keep_ticking();
        text.clone_into(&mut self.shared.state.lock().unwrap().activity);
    }

    fn phase_begins(&self, text: &str) {
        self.status(text);
        self.shared.state.lock().unwrap().phases.push(text.to_string());
    }

    fn phase_ends(&self, text: &str) {
        let Latest { activity, phases, .. } = &mut *self.shared.state.lock().unwrap();
        phases.retain(|phase| phase != text);
        phases.last().inspect(|phase| activity.clone_from(phase));
    }

    fn finished(&self, summary: &str, details: &str) {
        let whole = format!("{summary}{details}");
        self.log(&whole);
        if self.shared.verbosity == Verbosity::Levels {
            self.shared.line(&whole);
        } else if self.shared.is_line_due() {
            self.shared.line(summary);
        }
    }

    fn note(&self, text: &str) {
        self.log(text);
        if self.shared.verbosity > Verbosity::Quiet {
            self.suspended(|| warn(text));
        }
    }

    fn warn(&self, text: &str) {
        self.log(text);
        self.suspended(|| warn(text));
    }

    fn level(&self, line: std::fmt::Arguments) {
        if self.shared.verbosity == Verbosity::Levels {
            self.note(&line.to_string());
        }
    }
}

impl Drop for Reporter {
    /// The ticker may outlive this, so it is left nothing to write to.
    fn drop(&mut self) {
        self.shared.presence.lock().unwrap().take();
        let bar = self.shared.bar.as_ref().map(|bar| bar.get_or_init(ProgressBar::hidden));
        bar.inspect(|bar| bar.finish_and_clear());
        bar.inspect(|bar| bar.set_draw_target(ProgressDrawTarget::hidden()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_phase_is_shown_again_once_a_later_one_has_ended() {
        let reporter = Reporter::new(Verbosity::Quiet, Meter::default(), None);
        reporter.phase_begins("sweeping");
        reporter.phase_begins("saving");
        reporter.phase_ends("saving");
        assert_eq!(reporter.shared.state.lock().unwrap().activity, "sweeping");
    }
}

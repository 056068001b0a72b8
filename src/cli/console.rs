//! Standard input, output and error: data, warnings and progress.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use revlist::internal::report::sheet::{self, Column, Style};
use revlist::internal::runtime::Progress;
use revlist::internal::store::Log;
use revlist::internal::text::{self, Reading};
use revlist::{Error, Result};
use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// Writes data to standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Error::at(Path::new("standard output")))
}

pub fn print_rows<Row>(
    style: Style,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = impl std::borrow::Borrow<Row>>,
) -> Result<()> {
    print(|out| sheet::write(out, style, columns, rows))
}

pub fn print_text(text: &str) -> Result<()> {
    print(|out| out.write_all(text.as_bytes()))
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn warn(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Parses the text of a file, or of standard input for `-`. Errors name the file.
fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    match path.to_str() {
        Some("-") => text::read_from(std::io::stdin(), Path::new("standard input"), parse),
        _ => text::read_file(path, parse),
    }
}

/// As [`read`], by a reader that names what it skipped. Nothing silences that.
pub fn read_items<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<Reading<T>>,
) -> Result<Reading<T>> {
    read(path, parse)
        .inspect(|reading| reading.skipped.iter().for_each(|what| warn(&format!("note: {what}"))))
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..10.0 => format!("{seconds:.1} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Warnings alone.
    Quiet,
    Units,
    Levels,
}

/// Progress as a bar on a terminal and as plain lines elsewhere, and into the log if there is one.
pub struct Reporter {
    verbosity: Verbosity,
    /// Made at the first news, so that quick commands draw nothing.
    bar: Option<OnceLock<ProgressBar>>,
    log: Option<Log>,
}

impl Reporter {
    pub fn new(verbosity: Verbosity, log: Option<Log>) -> Self {
        let has_bar = verbosity > Verbosity::Quiet && std::io::stderr().is_terminal();
        Self { verbosity, bar: has_bar.then(OnceLock::new), log }
    }

    fn bar(&self) -> Option<&ProgressBar> {
        Some(self.bar.as_ref()?.get_or_init(|| {
            let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(8))
                .with_style(style("{spinner} {elapsed} {wide_msg}"));
            bar.enable_steady_tick(Duration::from_millis(250));
            bar
        }))
    }

    /// A full disk will show when the next record is saved, so a lost log line stops nothing.
    pub fn log(&self, line: &str) {
        let _ = self.log.as_ref().map(|log| log.write(line));
    }

    /// A line on standard error that does not disturb the bar.
    pub fn above_bar(&self, line: &str) {
        self.suspended(|| warn(line));
    }

    pub fn suspended<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.bar.as_ref().and_then(OnceLock::get) {
            Some(bar) => bar.suspend(work),
            None => work(),
        }
    }
}

/// No colours are used, so there is nothing for `NO_COLOR` to turn off.
fn style(template: &str) -> ProgressStyle {
    // Units differ too much in size for a recent rate to mean anything, so this uses the whole run's.
    let left = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let done = f64::from(state.fraction());
        let _ = out.write_str(&if done > 0.0 {
            duration(state.elapsed().as_secs_f64() * (1.0 - done) / done)
        } else {
            "?".to_string()
        });
    };
    ProgressStyle::with_template(template)
        .expect("the template is valid")
        .with_key("left", left)
        .progress_chars("=> ")
}

impl Progress for Reporter {
    fn expect(&self, amount: u64) {
        if let Some(bar) = self.bar() {
            bar.set_style(style("[{bar:20}] {percent:>3}%, {left} left  {wide_msg}"));
            bar.set_length(bar.length().unwrap_or(0).saturating_add(amount));
        }
    }

    fn advance(&self, amount: u64) {
        self.bar().inspect(|bar| bar.inc(amount));
    }

    fn status(&self, text: &str) {
        self.bar().inspect(|bar| bar.set_message(text.to_string()));
    }

    fn finished(&self, summary: &str) {
        self.log(summary);
        if self.verbosity > Verbosity::Quiet && self.bar.is_none() {
            warn(summary);
        }
    }

    fn note(&self, text: &str) {
        self.log(text);
        if self.verbosity > Verbosity::Quiet {
            self.above_bar(text);
        }
    }

    fn warn(&self, text: &str) {
        self.log(text);
        self.above_bar(text);
    }

    fn level(&self, line: std::fmt::Arguments) {
        if self.verbosity == Verbosity::Levels {
            self.note(&line.to_string());
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.as_ref().and_then(OnceLock::get).inspect(|bar| bar.finish_and_clear());
    }
}

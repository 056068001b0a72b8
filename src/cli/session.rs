//! What every command runs under: the thread pool, the memory limit and the signal handler.

use super::args::parse_size;
use super::console::{self, Reporter, Verbosity};
use revlist::internal::model::{Ledger, Request};
use revlist::internal::running::{Opened, Run, Work, open_for};
use revlist::internal::runtime::{self as machine, Progress};
use revlist::internal::store::{Log, Store};
use revlist::{Control, Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use std::path::Path;
use std::time::Duration;

/// How long a signal leaves for a record that is being written. Saving is atomic in any case.
const GRACE: Duration = Duration::from_millis(200);
/// A longer run without a directory is told how to keep its work.
const WORTH_SAVING_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Threads to use, memory allowing [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// The most memory for the whole process, such as 512M or 16G [default: a safe share of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Print no progress
    #[arg(long, short, global = true)]
    quiet: bool,
    /// Report the step, the gain and the time of each level of each sweep
    #[arg(long, global = true, conflicts_with = "quiet")]
    log_levels: bool,
}

impl Resources {
    /// The threads that were asked for, or fewer if they would crowd out the search, and the limit.
    fn threads_and_memory(&self) -> (usize, u64) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut threads = self.threads.map_or(cores, |threads| threads as usize);
        loop {
            let memory = match self.memory {
                Some(bytes) => bytes.min(machine::enforced_limit(threads)),
                None => machine::default_memory(threads),
            };
            let affordable = Control::affordable_threads(memory);
            if threads <= affordable {
                return (threads, memory);
            }
            // Under `ulimit -v`, fewer threads also raise the limit.
            threads = affordable.max(threads / 2);
        }
    }
}

pub struct Session {
    pub control: Control,
    verbosity: Verbosity,
}

/// What a search for table cells leaves behind.
pub struct Computed {
    pub ledger: Ledger,
    /// False if some unit was left out for lack of memory.
    pub all_fit: bool,
}

impl Session {
    pub fn start(resources: &Resources) -> Result<Self> {
        // Catching SIGXFSZ turns a write past `ulimit -f` into an ordinary I/O error.
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])
            .map_err(Error::at(Path::new("signal handler")))?;
        let (threads, memory) = resources.threads_and_memory();
        machine::fit_allocator(threads, memory);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|error| {
            Error::Input(format!("cannot start the threads ({error}): lower --threads"))
        })?;
        let control = Control::with_memory(memory);
        let handle = control.clone();
        let watch = move || {
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                handle.cancel();
                std::thread::sleep(GRACE);
                console::warn(
                    "\nstopped. With --dir, finished work is saved, and the same command resumes.",
                );
                std::process::exit(128 + signal);
            }
        };
        std::thread::Builder::new().spawn(watch).map_err(Error::at(Path::new("signal handler")))?;
        let verbosity = match (resources.quiet, resources.log_levels) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Levels,
            _ => Verbosity::Units,
        };
        Ok(Self { control, verbosity })
    }

    pub fn reporter(&self) -> Reporter {
        Reporter::new(self.verbosity, None)
    }

    /// Progress and notes are silenced by `--quiet`. Warnings are not.
    pub fn note(&self, text: &str) {
        self.reporter().note(text);
    }

    /// Does the work that `request` needs, resuming from and saving to `dir` if there is one.
    pub fn compute(
        &self,
        request: &Request,
        dir: Option<&Path>,
        checkpoint_interval: Duration,
    ) -> Result<Computed> {
        let (mut ledger, mut store, mut log) = (Ledger::default(), None, None);
        if let Some(dir) = dir {
            Opened { ledger, store } = open_for(request, dir, &self.control, &self.reporter())?;
            let Some(store) = &store else { return Ok(Computed { ledger, all_fit: true }) };
            let command: Vec<String> =
                std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
            log = Some(Log::begin(store, &format!("{command:?}"), self.control.limit())?);
        } else {
            let seconds =
                Work::left(request, &ledger, &self.control).iter().map(|work| work.seconds).sum();
            if seconds > WORTH_SAVING_SECONDS {
                self.note(&format!(
                    "note: this takes about {}. Add --dir DIR to save the work and make it resumable.",
                    console::duration(seconds)
                ));
            }
        }
        let reporter = Reporter::new(self.verbosity, log);
        let run = Run {
            store: store.as_ref(),
            checkpoint_interval,
            ..Run::new(request, &self.control, &reporter)
        };
        let all_fit = run
            .complete(&mut ledger)
            .inspect_err(|error| reporter.log(&format!("stopped: {error}")))?;
        Ok(Computed { ledger, all_fit })
    }
}

/// The records of an existing results directory, which is only read.
pub fn load(dir: &Path) -> Result<Ledger> {
    Store::read(dir, &Reporter::new(Verbosity::Quiet, None))
}

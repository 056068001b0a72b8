//! What every command runs under: the thread pool, the memory limit and the signal handler.

use super::args::parse_size;
use super::console::{self, Reporter};
use revlist::internal::runtime::machine::{self, format_size};
use revlist::internal::store::{Contents, Log, Store};
use revlist::internal::tables::{Archive, Ledger, Request, Run, Schedule, Unit};
use revlist::{Control, Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use std::path::Path;
use std::time::Duration;

/// How long a signal leaves for a record that is being written. Saving is atomic in any case.
const GRACE: Duration = Duration::from_millis(200);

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
    pub memory: u64,
    quiet: bool,
}

/// What a search for table cells leaves behind.
pub struct Computed {
    pub ledger: Ledger,
    pub too_large: Vec<Unit>,
}

impl Session {
    pub fn start(resources: &Resources) -> Result<Self> {
        machine::share_arenas_if_limited();
        // Catching SIGXFSZ turns a write past `ulimit -f` into an ordinary I/O error.
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])
            .map_err(Error::at(Path::new("signal handler")))?;
        let (threads, memory) = resources.threads_and_memory();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|error| {
            Error::Input(format!("cannot start the threads ({error}): lower --threads"))
        })?;
        machine::fit_allocator(memory);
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
        Ok(Self { control, memory, quiet: resources.quiet })
    }

    pub fn reporter(&self) -> Reporter {
        Reporter::new(self.quiet, None)
    }

    /// Progress and notes are silenced by `--quiet`. Warnings are not.
    pub fn note(&self, text: &str) {
        if !self.quiet {
            console::warn(text);
        }
    }

    /// Does the work that `request` needs, resuming from and saving to `dir` if there is one.
    pub fn compute(&self, request: &Request, dir: Option<&Path>) -> Result<Computed> {
        request.validate()?;
        let (mut store, mut log, mut ledger) = (None, None, Ledger::default());
        if let Some(dir) = dir {
            // A finished request needs no writing, so it also works on a read-only copy.
            let finished =
                Store::open(dir).and_then(|store| store.load()).ok().filter(|contents| {
                    contents.damaged.is_empty() && seconds_left(request, &contents.ledger).is_none()
                });
            if let Some(contents) = finished {
                return Ok(Computed { ledger: contents.ledger, too_large: Vec::new() });
            }
            let (created, contents) = Store::create(dir, request.selection.rows.iter().copied())?;
            ledger = trusted(contents, "it is set aside, and will be recomputed when needed");
            let command: Vec<String> =
                std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
            log = Some(Log::begin(
                &created,
                &format!("{command:?}"),
                &request.selection,
                self.memory,
            )?);
            store = Some(created);
        } else if let Some(seconds) =
            seconds_left(request, &ledger).filter(|&seconds| seconds > 60.0)
        {
            self.note(&format!(
                "note: this takes about {}. Add --dir DIR to save the work and make it resumable.",
                console::duration(seconds)
            ));
        }
        let reporter = Reporter::new(self.quiet, log);
        let run = Run {
            request,
            archive: store.as_ref().map(|store| store as &dyn Archive),
            control: &self.control,
            progress: &reporter,
        };
        let too_large = run
            .complete(&mut ledger)
            .inspect_err(|error| reporter.log(&format!("stopped: {error}")))?;
        for unit in &too_large {
            // If the estimate fitted and the unit did not, its single searches were unusually large.
            let needed = unit.estimate(request).process_bytes().max(self.memory / 2 * 3);
            let line = format!(
                "not done: {} {} needs about {}, and the limit is {}",
                unit.class,
                unit.stage.name(),
                format_size(needed),
                format_size(self.memory)
            );
            reporter.log(&line);
            reporter.above_bar(&line);
        }
        Ok(Computed { ledger, too_large })
    }
}

/// The estimated time on this machine of the work that is left, if any is.
fn seconds_left(request: &Request, ledger: &Ledger) -> Option<f64> {
    let schedule = Schedule::new(request);
    request
        .selection
        .rows
        .iter()
        .flat_map(|&n| schedule.left(n, ledger))
        .map(|unit| unit.estimate(request).wall_seconds())
        .reduce(|a, b| a + b)
}

/// The records of a directory, after naming the damaged ones and what becomes of them.
pub fn trusted(contents: Contents, fate: &str) -> Ledger {
    for (path, reason) in &contents.damaged {
        console::warn(&format!("warning: {} is damaged ({reason}); {fate}", path.display()));
    }
    contents.ledger
}

/// The records of an existing results directory, which is only read.
pub fn load(dir: &Path) -> Result<Ledger> {
    Ok(trusted(Store::open(dir)?.load()?, "it is ignored"))
}

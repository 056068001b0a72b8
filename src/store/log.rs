//! The log of a results directory: a whole bug report, and the source of what `status` calls left.

use super::{Store, read_text};
use crate::runtime::{Isa, machine};
use crate::tables::{Request, Selection};
use crate::{Error, Result};
use std::fs::File;
use std::io::Write;
use std::time::SystemTime;

const FILE: &str = "revlist.log";
const SELECTION: &str = " selection: ";

pub struct Log(File);

impl Log {
    /// Opens the log for appending, and describes this run in it.
    pub fn begin(store: &Store, command: &str, selection: &Selection, memory: u64) -> Result<Self> {
        let path = store.root().join(FILE);
        let log =
            Self(File::options().create(true).append(true).open(&path).map_err(Error::at(&path))?);
        let lines = [
            format!("revlist {}", env!("CARGO_PKG_VERSION")),
            format!("command: {command}"),
            format!(
                "cpu: {}; threads: {}; kernel: {}; memory: {}",
                machine::cpu_name(),
                rayon::current_num_threads(),
                Isa::best().name(),
                machine::format_size(memory)
            ),
            format!(
                "{}{}",
                SELECTION.trim_start(),
                serde_json::to_string(selection).expect("a selection is plain data")
            ),
        ];
        lines.iter().try_for_each(|line| log.write(line)).map_err(Error::at(&path))?;
        Ok(log)
    }

    /// Appends one line with one write, so that the lines of several processes do not mix.
    pub fn write(&self, line: &str) -> std::io::Result<()> {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        (&self.0).write_all(
            format!("{time} [{}] {}\n", std::process::id(), line.replace('\n', " ")).as_bytes(),
        )
    }

    /// The different selections that runs in this directory were started with.
    pub fn selections(store: &Store) -> Result<Vec<Selection>> {
        let mut selections: Vec<Selection> = Vec::new();
        for line in read_text(&store.root().join(FILE))?.unwrap_or_default().lines() {
            let parsed = line
                .split_once(SELECTION)
                .and_then(|(_, json)| serde_json::from_str::<Selection>(json).ok());
            selections.extend(parsed.filter(|selection| {
                !selections.contains(selection)
                    && Request::from(selection.clone()).validate().is_ok()
            }));
        }
        Ok(selections)
    }
}

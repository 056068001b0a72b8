//! The log of a results directory: a whole bug report.

use super::Store;
use crate::kernel::Isa;
use crate::runtime::{BUILD, machine};
use crate::{Error, Result};
use std::fs::File;
use std::io::Write;
use std::time::SystemTime;

pub struct Log(File);

impl Log {
    /// Opens the log for appending, and describes this run in it.
    pub fn begin(store: &Store, command: &str, memory: u64) -> Result<Self> {
        let path = store.log_path();
        let log =
            Self(File::options().create(true).append(true).open(&path).map_err(Error::at(&path))?);
        let lines = [
            format!("revlist {BUILD}"),
            format!("command: {command}"),
            format!(
                "cpu: {}; threads: {}; kernel: {}; memory: {}",
                machine::cpu_name(),
                rayon::current_num_threads(),
                Isa::best().name(),
                machine::format_size(memory)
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
}

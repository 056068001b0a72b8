//! The results directory.
//!
//! A record is a file of its own, named after its content, and appears by an atomic rename. No record
//! is ever changed, so processes need no locks, even on a network file system.

mod checkpoint;
mod files;
pub mod format;
mod log;
mod requests;

pub use checkpoint::Checkpoint;
pub use log::Log;

use crate::model::{Ledger, Record};
use crate::puzzle::Class;
use crate::runtime::Progress;
use crate::{Error, Result, refuse};
use files::{entries, read_text, synced_temporary, tolerate_absence, write_atomically};
use format::{Defect, VERSION};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MARKER_FILE: &str = "FORMAT";
const MARKER: &str = "revlist results format";
const RECORDS: &str = "records";
const CHECKPOINTS: &str = "checkpoints";
const IGNORED: &str = "*.log\n*.damaged\n.tmp*\n";

pub struct Store {
    root: PathBuf,
}

/// What a directory holds.
#[derive(Default)]
pub struct Contents {
    pub ledger: Ledger,
    /// The files that are not to be trusted, each with the reason.
    pub damaged: Vec<(PathBuf, &'static str)>,
}

impl Contents {
    /// The sound records, after naming the damaged ones and what becomes of them.
    pub fn trusted(self, fate: &str, progress: &dyn Progress) -> Ledger {
        for (path, reason) in &self.damaged {
            progress.warn(&format!("warning: {} is damaged ({reason}); {fate}", path.display()));
        }
        self.ledger
    }
}

impl Store {
    /// The sound records of an existing results directory, which is only read.
    pub fn read(root: &Path, progress: &dyn Progress) -> Result<Ledger> {
        Ok(Self::open(root)?.load()?.trusted("it is ignored", progress))
    }

    /// An existing results directory. Nothing is written.
    pub fn open(root: &Path) -> Result<Self> {
        fs::read_dir(root).map_err(Error::at(root))?;
        let store = Self { root: root.to_path_buf() };
        if !store.has_marker()? && !root.join(RECORDS).is_dir() {
            refuse!(
                "{} is not a results directory: it has no {MARKER_FILE} file and no {RECORDS} folder",
                root.display()
            );
        }
        Ok(store)
    }

    /// A results directory, made if need be, with its contents. It is shown to be writable for
    /// `rows`, and damaged records are set aside. A directory of a newer format is left untouched.
    pub fn create(root: &Path, rows: impl IntoIterator<Item = u32>) -> Result<(Self, Contents)> {
        let store = Self { root: root.to_path_buf() };
        let has_marker = store.has_marker()?;
        let contents = store.load()?;
        for folder in rows.into_iter().map(|n| store.row_folder(n)).chain([root.join(RECORDS)]) {
            fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
            rustix::fs::access(&folder, rustix::fs::Access::WRITE_OK)
                .map_err(|errno| Error::at(&folder)(errno.into()))?;
        }
        // Shows that the disk has room, and makes the new folders durable.
        synced_temporary(&root.join(RECORDS), &[0; 4096])
            .and_then(|_| File::open(root.join(RECORDS))?.sync_all())
            .map_err(Error::at(root))?;
        if !has_marker {
            write_atomically(&root.join(MARKER_FILE), &format!("{MARKER} {VERSION}\n"))?;
        }
        if !root.join(".gitignore").exists() {
            write_atomically(&root.join(".gitignore"), IGNORED)?;
        }
        for (path, _) in &contents.damaged {
            // Another process may have been quicker.
            tolerate_absence(fs::rename(path, path.with_extension("damaged")))
                .map_err(Error::at(path))?;
        }
        Ok((store, contents))
    }

    /// What a directory holds, if it exists. Nothing is written.
    pub fn peek(root: &Path) -> Result<Contents> {
        let store = Self { root: root.to_path_buf() };
        store.has_marker().and_then(|_| store.load())
    }

    fn log_path(&self) -> PathBuf {
        self.root.join("revlist.log")
    }

    fn row_folder(&self, n: u32) -> PathBuf {
        self.root.join(RECORDS).join(format!("n{n:02}"))
    }

    /// Whether the marker names this format. A newer one is an error.
    fn has_marker(&self) -> Result<bool> {
        let path = self.root.join(MARKER_FILE);
        let text = read_text(&path)?.unwrap_or_default();
        match text
            .trim()
            .strip_prefix(MARKER)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        {
            Some(version) if version > VERSION => Err(newer(&path, version)),
            version => Ok(version == Some(VERSION)),
        }
    }

    pub fn load(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        contents.damaged = self.load_new(&mut contents.ledger)?;
        Ok(contents)
    }

    /// Adds the records that `ledger` lacks. Returns the damaged ones.
    fn load_new(&self, ledger: &mut Ledger) -> Result<Vec<(PathBuf, &'static str)>> {
        let known: BTreeSet<&Path> =
            ledger.records().map(|(source, _)| Path::new(source)).collect();
        let mut paths = Vec::new();
        for folder in entries(&self.root.join(RECORDS))?.into_iter().filter(|path| path.is_dir()) {
            let is_record = |path: &PathBuf| {
                path.extension().is_some_and(|extension| extension == "txt")
                    && path.file_name().is_none_or(|name| name.as_encoded_bytes()[0] != b'.')
            };
            paths.extend(
                entries(&folder)?
                    .into_iter()
                    .filter(|path| is_record(path) && !known.contains(path.as_path())),
            );
        }
        let read = |path: &PathBuf| Ok(read_text(path)?.map(|text| format::decode(&text)));
        let decoded: Vec<_> = paths.par_iter().map(read).collect::<Result<_>>()?;
        let mut damaged = Vec::new();
        for (path, decoded) in paths.into_iter().zip(decoded) {
            match decoded {
                Some(Ok(record)) => ledger.add(path.display().to_string(), record)?,
                Some(Err(Defect::Newer(version))) => return Err(newer(&path, version)),
                Some(Err(Defect::Damaged(reason))) => damaged.push((path, reason)),
                None => {}
            }
        }
        Ok(damaged)
    }

    fn path_of(&self, record: &Record, checksum: u32) -> PathBuf {
        self.row_folder(record.class.n).join(format!("s{:03}-{checksum:08x}.txt", record.class.sum))
    }

    /// Stores a record unless it is here already. Returns whether it was new.
    pub fn import(&self, record: &Record) -> Result<bool> {
        let is_new = !self.path_of(record, format::encode(record).1).exists();
        if is_new {
            self.save(record)?;
        }
        Ok(is_new)
    }

    /// Stores a record durably, and returns the name to cite it by.
    pub fn save(&self, record: &Record) -> Result<String> {
        let (text, checksum) = format::encode(record);
        let path = self.path_of(record, checksum);
        write_atomically(&path, &text)?;
        Ok(path.display().to_string())
    }

    /// Adds what other processes have stored meanwhile.
    pub fn refresh(&self, ledger: &mut Ledger) -> Result<()> {
        self.load_new(ledger).map(drop)
    }

    pub fn holds_checkpoints(&self) -> bool {
        let paths = entries(&self.root.join(CHECKPOINTS)).unwrap_or_default();
        paths.iter().any(|path| path.extension().is_some())
    }

    /// The checkpoint of the unit of one class that `stage` names.
    pub fn checkpoint<'a>(
        &self,
        class: Class,
        stage: &str,
        interval: Duration,
        progress: &'a dyn Progress,
    ) -> Checkpoint<'a> {
        let name =
            format!("n{:02}-s{:03}-{}.checkpoint", class.n, class.sum, stage.replace(' ', "-"));
        Checkpoint { path: self.root.join(CHECKPOINTS).join(name), interval, progress }
    }
}

fn newer(path: &Path, version: u32) -> Error {
    Error::Input(format!(
        "{} has format {version}, and this revlist reads only up to {VERSION}: use a newer revlist",
        path.display()
    ))
}

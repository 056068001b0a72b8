//! Resuming a run from a results directory, and gathering several into one.

use super::Work;
use crate::Result;
use crate::model::{Ledger, Request};
use crate::runtime::{Control, Progress};
use crate::store::Store;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A results directory, as a request finds it.
pub struct Opened {
    pub ledger: Ledger,
    /// Absent if nothing is left to do. Nothing has then been written, so a read-only copy serves.
    pub store: Option<Store>,
}

pub fn open_for(
    request: &Request,
    dir: &Path,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Opened> {
    request.validate()?;
    if let Ok(contents) = Store::open(dir).and_then(|store| store.load())
        && contents.damaged.is_empty()
        && Work::left(request, &contents.ledger, control).iter().all(|work| work.classes == 0)
    {
        return Ok(Opened { ledger: contents.ledger, store: None });
    }
    let (store, contents) = Store::create(dir, request.selection.rows.iter().copied())?;
    store.note_request(&request.selection)?;
    let ledger = contents.trusted("it is set aside, and will be recomputed when needed", progress);
    Ok(Opened { ledger, store: Some(store) })
}

/// Copies the records of `others` into `dir`. Returns how many were new, and how many were not.
pub fn merge(
    dir: &Path,
    others: &[PathBuf],
    control: &Control,
    progress: &dyn Progress,
) -> Result<[usize; 2]> {
    // Everything is checked against everything else before anything is written.
    let mut all = Ledger::default();
    for other in others {
        all.absorb(Store::read(other, progress)?)?;
    }
    let records: Vec<_> = all.records().map(|(_, record)| record.clone()).collect();
    all.absorb(Store::peek(dir)?.ledger)?;

    let rows: BTreeSet<u32> = records.iter().map(|record| record.class.n).collect();
    let (store, contents) = Store::create(dir, rows)?;
    contents.trusted("it is set aside", progress);
    let mut added = 0;
    for record in &records {
        control.check()?;
        added += usize::from(store.import(record)?);
    }
    Ok([added, records.len() - added])
}

//! Resuming a run from a results directory, and gathering several into one.

use super::Work;
use super::schedule::Schedule;
use super::shelf::BACKLOG;
use crate::Result;
use crate::model::{Ledger, Request, Selection};
use crate::runtime::{Control, Progress, Silent};
use crate::store::Store;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A results directory, as a request finds it.
pub struct Opened {
    pub ledger: Ledger,
    /// Absent if nothing is left to do. A read-only copy then serves.
    pub store: Option<Store>,
}

pub fn open_for(
    request: &Request,
    dir: &Path,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Opened> {
    request.validate()?;
    if let Ok(store) = Store::open(dir)
        && let Ok(contents) = store.load()
        && contents.damaged.is_empty()
        && Work::left(request, &contents.ledger, control).iter().all(|work| work.classes == 0)
    {
        for &n in &request.selection.rows {
            remove_needless_checkpoints(&store, request, n, &contents.ledger);
        }
        return Ok(Opened { ledger: contents.ledger, store: None });
    }
    let (store, contents) = Store::create(dir, request.selection.rows.iter().copied())?;
    store.note_request(&request.selection)?;
    let ledger = contents.trusted("it is set aside, and will be recomputed when needed", progress);
    Ok(Opened { ledger, store: Some(store) })
}

/// An interrupted unit may since have been settled by another unit or another process. All lengths
/// are looked at, so that a narrow request spares the checkpoints of a wider one.
pub(super) fn remove_needless_checkpoints(
    store: &Store,
    request: &Request,
    n: u32,
    ledger: &Ledger,
) {
    if !store.holds_checkpoints() {
        return;
    }
    let widened = Request::from(Selection { lengths: None, ..request.selection.clone() });
    let schedule = Schedule::new(&widened);
    let left = schedule.left(n, ledger);
    for (class, _) in widened.selection.searches_of(n) {
        let stages_left: Vec<_> =
            left.iter().filter(|unit| unit.class == class).map(|unit| unit.stage).collect();
        let done = schedule.stages().into_iter().filter(|stage| !stages_left.contains(stage));
        for name in done.map(|stage| stage.name()).chain(stages_left.is_empty().then_some(BACKLOG))
        {
            store.checkpoint(class, name, Duration::MAX, &Silent).remove();
        }
    }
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

//! Resuming a run from a results directory, and gathering several into one.

use super::backlogs::BACKLOG;
use super::request::Request;
use super::schedule::Schedule;
use super::stage::{Stage, Unit};
use super::work::Work;
use crate::Result;
use crate::puzzle::Class;
use crate::results::directory::{Damage, Directory, format};
use crate::results::{Ledger, Record, Selection};
use crate::system::{Control, Progress, Silent};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use strum::VariantArray;

/// A results directory, as a request finds it.
#[derive(Default)]
pub struct Opened {
    pub ledger: Ledger,
    /// Absent if nothing is left to do. A read-only copy then serves.
    pub store: Option<Directory>,
    /// What was set aside, for the run to name once it has a log.
    pub damaged: Vec<Damage>,
}

pub fn open_for(
    request: &Request,
    dir: &Path,
    control: &Control,
    progress: &dyn Progress,
) -> Result<Opened> {
    request.validate()?;
    let store = Directory::at(dir, control)?;
    let contents = store.load()?;
    if Directory::open(dir, control).is_ok()
        && !contents.damaged.iter().any(|damage| damage.is_ours)
        && Work::in_all(request, &contents.ledger, control).classes == 0
    {
        for &n in &request.selection.rows {
            remove_needless_checkpoints(&store, request, n, &contents.ledger);
        }
        return Ok(Opened { ledger: contents.trusted(progress), ..Opened::default() });
    }
    store.prepare(request.selection.rows.iter().copied(), &contents.damaged)?;
    store.note_request(&request.selection)?;
    Ok(Opened { ledger: contents.ledger, store: Some(store), damaged: contents.damaged })
}

/// An interrupted unit may since have been settled by another unit or another process. A checkpoint
/// stays for as long as any request that was made here has its unit left, or would with the other sums of its cells.
pub(super) fn remove_needless_checkpoints(
    store: &Directory,
    request: &Request,
    n: u32,
    ledger: &Ledger,
) {
    let Some(mut selections) = store.holds_checkpoints().then(|| store.requests().ok()).flatten()
    else {
        return;
    };
    selections.push(request.selection.clone());
    selections.retain(|selection| selection.rows.contains(&n));
    let left =
        |selection| Schedule::new(&Selection { sums: None, ..selection }.into()).left(n, ledger);
    let left = Vec::from_iter(selections.into_iter().flat_map(left));
    for class in Class::of_row(n) {
        for stage in Stage::VARIANTS.iter().copied().map(Some).chain([None]) {
            let is_left =
                |unit: &Unit| unit.class == class && stage.is_none_or(|it| it == unit.stage);
            if !left.iter().any(is_left) {
                let name = stage.map_or(BACKLOG, Stage::name);
                store.checkpoints(class, name, Duration::MAX, &Silent).remove(|_| true);
            }
        }
    }
}

/// Copies the records and finds of `others` into `dir`. Returns how many records were new, and how many were not.
pub fn merge(
    dir: &Path,
    others: &[PathBuf],
    control: &Control,
    progress: &dyn Progress,
) -> Result<[usize; 2]> {
    // Everything is checked against everything else before anything is written.
    let store = Directory::at(dir, control)?;
    let mut here = store.load_with_finds()?;
    let named = |record: &Record| (record.class.n, format::name(record));
    let mut names: BTreeSet<_> = here.ledger.records().map(|(_, record)| named(record)).collect();
    let (mut new, mut offered, mut finds) = (BTreeSet::new(), 0, Vec::new());
    for other in others {
        let mut contents = Directory::open(other, control)?.load_with_finds()?;
        finds.push(std::mem::take(&mut contents.finds));
        let ledger = contents.trusted(progress);
        let unseen = ledger.records().filter(|(_, record)| names.insert(named(record)));
        new.extend(unseen.map(|(source, _)| source.clone()));
        offered += ledger.records().count();
        here.ledger.absorb(ledger)?;
    }
    let records = || here.ledger.records().filter(|it| new.contains(&it.0)).map(|it| &it.1);
    let rows: BTreeSet<u32> = records().map(|record| record.class.n).collect();
    store.prepare(rows, &here.damaged)?;
    records().try_for_each(|record| control.check().and_then(|()| store.save(record)).map(drop))?;
    finds.iter().try_for_each(|finds| store.keep_finds(finds))?;
    here.damaged.iter().for_each(|damage| damage.name_set_aside(progress));
    Ok([new.len(), offered - new.len()])
}

/// Where a long run saves that was given no directory. Each selection, shard and variant has its
/// own. The method, the store and the cap may change from one run to the next.
pub fn state_directory(request: &Request) -> Option<PathBuf> {
    let chosen =
        std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let home = chosen.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    let work = Request { method: None, storage: None, cap: None, ..request.clone() };
    let key = crc32fast::hash(format!("{work:?}").as_bytes());
    Some(home.join(format!("revlist/n{}-{key:08x}", request.selection.rows.last()?)))
}

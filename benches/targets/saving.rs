//! What saving adds to row 12. Two runs differ by more than that, so the saves are timed.

use crate::measure::{report, timed};
use crate::tables::STORED;
use revlist::internal::runtime::Silent;
use revlist::internal::store::Store;
use revlist::internal::tables::{Archive, Ledger, Record, Run, Selection};
use revlist::{Control, Result};
use std::sync::Mutex;

struct Timed {
    store: Store,
    /// The seconds of each save, and the share of the threads that waited for it.
    saves: Mutex<Vec<(f64, f64)>>,
}

impl Archive for Timed {
    fn save(&self, record: &Record) -> Result<String> {
        let (name, seconds) = timed(|| self.store.save(record));
        // A worker saves while the others go on. The main thread saves while they all wait.
        let threads = rayon::current_num_threads() as f64;
        let waiting = rayon::current_thread_index().map_or(1.0, |_| 1.0 / threads);
        self.saves.lock().unwrap().push((seconds, waiting));
        name
    }

    fn refresh(&self, ledger: &mut Ledger) -> Result<()> {
        self.store.refresh(ledger)
    }
}

pub fn run() {
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let ((store, _), opening) = timed(|| Store::create(dir.path(), [12]).unwrap());
    let (archive, selection) = (Timed { store, saves: Mutex::default() }, Selection::rows([12]));
    let (request, control) = (selection.clone().into(), Control::default());
    let run =
        Run { request: &request, archive: Some(&archive), control: &control, progress: &Silent };
    let ((), seconds) = timed(|| run.complete_all(&mut Ledger::default()).unwrap());

    let values = |ledger: &Ledger| -> Vec<_> {
        selection.cells(ledger).iter().map(|cell| [cell.c, cell.m, cell.l]).collect()
    };
    assert_eq!(values(&archive.store.load().unwrap().ledger), values(&STORED));
    let saves = archive.saves.into_inner().unwrap();
    let each = saves.iter().map(|(seconds, _)| seconds).sum::<f64>() / saves.len() as f64;
    let lost = opening + saves.iter().map(|(seconds, waiting)| seconds * waiting).sum::<f64>();
    let share = 100.0 * lost / seconds;
    report(
        &format!("{} saves of row 12", saves.len()),
        format!("{:.2} ms each, {share:.2}% of the time", 1e3 * each),
    );
}

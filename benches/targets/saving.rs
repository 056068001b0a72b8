//! What saving adds to row 12. Two runs differ by more than that, so the saves are timed.

use crate::measure::{report, timed};
use crate::tables::STORED;
use revlist::Control;
use revlist::internal::model::{Ledger, Selection};
use revlist::internal::running::Run;
use revlist::internal::runtime::Progress;
use revlist::internal::store::Store;
use std::sync::Mutex;

/// The seconds of each save, and the share of the threads that waited for it.
#[derive(Default)]
struct Saves(Mutex<Vec<(f64, f64)>>);

impl Progress for Saves {
    fn timed(&self, phase: &str, seconds: f64) {
        // A worker saves while the others go on. The main thread saves while they all wait.
        let threads = rayon::current_num_threads() as f64;
        let waiting = rayon::current_thread_index().map_or(1.0, |_| 1.0 / threads);
        self.0.lock().unwrap().extend((phase == "save").then_some((seconds, waiting)));
    }
}

pub fn run() {
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let store = Store::at(dir.path(), &Control::default()).unwrap();
    let ((), opening) = timed(|| store.prepare([12], &[]).unwrap());
    let (saves, selection) = (Saves::default(), Selection::rows([12]));
    let (request, control) = (selection.clone().into(), Control::default());
    let run = Run { store: Some(&store), ..Run::new(&request, &control, &saves) };
    let ((), seconds) = timed(|| run.complete_all(&mut Ledger::default()).unwrap());

    let values = |ledger: &Ledger| -> Vec<_> {
        selection.cells(ledger).iter().map(|cell| [cell.c, cell.m, cell.l]).collect()
    };
    assert_eq!(values(&store.load().unwrap().ledger), values(&STORED));
    let saves = saves.0.into_inner().unwrap();
    let each = saves.iter().map(|(seconds, _)| seconds).sum::<f64>() / saves.len() as f64;
    let lost = opening + saves.iter().map(|(seconds, waiting)| seconds * waiting).sum::<f64>();
    let share = 100.0 * lost / seconds;
    report(
        &format!("{} saves of row 12", saves.len()),
        format!("{:.2} ms each, {share:.2}% of the time", 1e3 * each),
    );
}

//! Whole tables by the real binary, from nothing. Each must agree with `results/`.

use crate::measure::{Usage, report, revlist};
use revlist::internal::store::Store;
use revlist::internal::tables::Ledger;
use std::path::Path;
use std::sync::LazyLock;

pub static STORED: LazyLock<Ledger> = LazyLock::new(|| {
    let results = Path::new(env!("CARGO_MANIFEST_DIR")).join("results");
    Store::open(&results).and_then(|store| store.load()).unwrap().ledger
});

fn json(text: &str) -> Vec<serde_json::Value> {
    serde_json::from_str(text).unwrap()
}

fn table(flags: &str) -> Usage {
    let usage = revlist(["table", "--format", "json"].into_iter().chain(flags.split(' ')));
    let cells = json(&usage.out);
    assert!(!cells.is_empty());
    for cell in cells {
        let [n, k] = ["n", "k"].map(|name| cell[name].as_u64().unwrap() as u32);
        let stored = STORED.cell(n, k);
        let expected = [stored.c, stored.m, stored.l].map(|value| value.exact());
        assert_eq!(["C", "M", "L"].map(|name| cell[name].as_u64()), expected, "({n},{k})");
    }
    report(&format!("table {flags}"), &usage);
    usage
}

/// Runs one row on two threads, and sets the plan beside it.
fn planned_row(n: u32) -> Usage {
    let flags = format!("-n {n} --threads 2");
    let usage = table(&flags);
    let plan = revlist(["plan", "--format", "json"].into_iter().chain(flags.split(' ')));
    let [seconds, bytes] =
        ["seconds", "memory_bytes"].map(|name| json(&plan.out)[0][name].as_f64().unwrap());
    let (time, memory) = (seconds / usage.seconds, bytes / usage.peak_bytes as f64);
    report("  plan over run", format!("time {time:.2}, memory {memory:.2}"));
    usage
}

pub fn published() {
    table("-n 1..12");
    table("-n 13..20 -k 1..4");
    planned_row(12);
}

pub fn row_13() {
    let (two, one) = (planned_row(13), table("-n 13 --threads 1"));
    report("two threads against one", format!("{:.2}x", one.seconds / two.seconds));
    assert!(table("-n 13 --threads 64 --memory 128M").peak_bytes <= 128 << 20);
}

pub fn row_14() {
    let usage = planned_row(14);
    // While one of two threads works alone, the other one idles.
    let alone = 2.0 * usage.seconds - usage.cpu_seconds;
    report("serial share of the CPU time", format!("{:.2}%", 100.0 * alone / usage.cpu_seconds));
    assert!(table("-n 14 --threads 64 --memory 3G").peak_bytes <= 3 << 30);
}

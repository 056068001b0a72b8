//! Whole tables by the real binary, from nothing. Each must agree with `results/`.

use crate::measure::{Usage, report, revlist};
use revlist::internal::model::{Claim, Ledger, Measure, Record};
use revlist::internal::puzzle::Class;
use revlist::internal::store::Store;
use revlist::{Control, List, Outcome, solve};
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
    table_with(flags, [])
}

/// Keeps the records and the log in the target folder, and compares every class.
fn kept_table(flags: &str, name: &str) -> Usage {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if dir.exists() {
        std::fs::remove_dir_all(&dir).unwrap();
    }
    let usage = table_with(flags, ["--dir", dir.to_str().unwrap()]);
    STORED.clone().absorb(Store::open(&dir).unwrap().load().unwrap().ledger).unwrap();
    usage
}

fn table_with<const N: usize>(flags: &str, more: [&str; N]) -> Usage {
    let usage =
        revlist(["table", "--format", "json"].into_iter().chain(flags.split(' ')).chain(more));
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
    kept_table("-n 11..13 --store stepping", "rows11-13-stepping");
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
    assert!(
        kept_table("-n 14 --store stepping --threads 64 --memory 3G", "row14-stepping").peak_bytes
            <= 3 << 30
    );
    assert!(kept_table("-n 14 --memory 256M", "row14-lean").peak_bytes <= 256 << 20);
}

pub fn row_15() {
    let lean = kept_table("-n 15 --memory 3G", "row15-lean");
    let full = kept_table("-n 15 --store full --memory 20G", "row15-full");
    assert!(lean.peak_bytes <= 3 << 30);
    report(
        "within 3G against the full store",
        format!("{:.2}x the time", lean.seconds / full.seconds),
    );
}

pub fn row_15_by_sum() {
    let flags = "table -n 15 --by sum --sum 104..105 --only C --memory 2G --format json";
    let usage = revlist(flags.split(' '));
    let counts: Vec<_> = json(&usage.out).iter().map(|cell| cell["C"].as_u64()).collect();
    assert_eq!(counts, [104, 105].map(|sum| STORED.cell_by_sum(Class { n: 15, sum }).c.exact()));
    assert!(usage.peak_bytes <= 2 << 30);
    report(flags, usage);
}

/// Every stage of one of the largest classes. L waits for all the others, so in a scratch directory
/// they stand as having no solvable start. The values are then those of this class alone.
pub fn row_16() {
    const CLASS: Class = Class { n: 16, sum: 116 };
    let plan = revlist("plan -n 16 --memory 20G --format json".split(' '));
    let planned = json(&plan.out)[0]["memory_bytes"].as_u64().unwrap();
    report("plan -n 16 --memory 20G", format!("{} MiB", planned >> 20));

    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (store, _) = Store::create(dir.path(), [16]).unwrap();
    for class in Class::of_row(16).filter(|&class| class != CLASS) {
        let none =
            |k| Claim { k, measure: Measure::Moves, solvable: Some(0), bound: None, witness: None };
        let (claims, program) = (class.start_lengths().map(none).collect(), "stand-in".to_string());
        store
            .save(&Record { class, claims, methods: Vec::new(), variant: 0, program, seconds: 0.0 })
            .unwrap();
    }
    let flags = "table -n 16 -k 12..14 --only C,M,L,L_any --memory 20G --format json --dir";
    let usage = revlist(flags.split(' ').chain(dir.path().to_str()));
    for cell in json(&usage.out) {
        let hardest: List = serde_json::from_value(cell["hardest"].clone()).unwrap();
        let Ok(Outcome::Solved(solution)) = solve(&hardest, None, &Control::default()) else {
            panic!("{cell}")
        };
        assert_eq!(cell["M"], solution.moves().len());
        report(&format!("  k = {}", cell["k"]), cell);
    }
    usage.err.lines().for_each(|unit| println!("    {unit}"));
    assert!(usage.peak_bytes <= 20 << 30);
    report(&format!("class {CLASS}, all stages"), usage);
}

//! Whole tables by the real binary, from nothing. Each must agree with `results/`.

use crate::baseline::BASELINE;
use crate::measure::{RESULTS, Usage, json, ours, report, revlist, run};
use crate::stored::{assert_no_contradiction, logged, stored};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// From an empty directory, which stays in the target folder with its log. Every class is compared.
fn table_by(binary: &Path, flags: &str, name: &str) -> Usage {
    let dir = kept(name);
    if dir.exists() {
        std::fs::remove_dir_all(&dir).unwrap();
    }
    let arguments = ["table", "--format", "json", "--dir", dir.to_str().unwrap()];
    let usage = run(binary, arguments.into_iter().chain(flags.split(' ')));
    assert_no_contradiction(&dir);
    assert_agrees(&usage);
    usage
}

fn assert_agrees(usage: &Usage) {
    let mut compared = 0;
    for cell in json(&usage.out) {
        let [n, k] = ["n", "k"].map(|name| cell[name].as_u64().unwrap() as u32);
        for table in ["C", "M", "L", "L_any"] {
            if let Some(found) = cell.get(table)
                && let Some(stored) = stored(table, n, k)
            {
                assert_eq!(*found, stored, "{table}({n},{k})");
                compared += 1;
            }
        }
    }
    assert!(compared > 0);
}

fn table(flags: &str, name: &str) -> Usage {
    let usage = table_by(ours(), flags, name);
    report(&format!("table {flags}"), &usage);
    usage
}

/// Runs in turn with the baseline if there is one, and takes the median time of each.
fn raced_table(flags: &str, name: &str, rounds: usize) -> Usage {
    let old = BASELINE.as_ref().map(|old| (old.binary(), format!("{name}-{}", old.commit)));
    let (mut new, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        theirs.extend(old.iter().map(|(binary, name)| table_by(binary, flags, name)));
        new.push(table_by(ours(), flags, name));
    }
    let usage = median(new);
    report(&format!("table {flags}"), &usage);
    BASELINE.as_ref().inspect(|old| old.report(&median(theirs), &usage));
    usage
}

fn median(mut runs: Vec<Usage>) -> Usage {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

/// The seconds and the bytes of a plan for one row.
fn planned(flags: &str) -> [f64; 2] {
    let plan = revlist(["plan", "--format", "json"].into_iter().chain(flags.split(' ')));
    ["seconds", "memory_bytes"].map(|name| json(&plan.out)[0][name].as_f64().unwrap())
}

fn report_plan(flags: &str, usage: &Usage) {
    let [seconds, bytes] = planned(flags);
    let (time, memory) = (seconds / usage.seconds, bytes / usage.peak_bytes as f64);
    report("  plan over run", format!("time {time:.2}, memory {memory:.2}"));
}

fn planned_row(n: u32, rounds: usize) {
    let flags = format!("-n {n}");
    report_plan(&flags, &raced_table(&flags, &format!("row{n}"), rounds));
}

fn planned_table(flags: &str, name: &str) {
    report_plan(flags, &table(flags, name));
}

pub fn published() {
    raced_table("-n 1..12", "rows1-12", 5);
    raced_table("-n 13..40 -k 2..4 --only L,L_any", "short-lists", 1);
}

/// On one, two and 64 threads in turn, with the median of each ratio.
fn threads(flags: &str, rounds: usize) {
    let run = |threads: u32| table(&format!("{flags} --threads {threads}"), "threads");
    let rounds = Vec::from_iter((0..rounds).map(|_| [1, 2, 64].map(run)));
    let median_of = |ratio: fn(&[Usage; 3]) -> f64| {
        let mut ratios = Vec::from_iter(rounds.iter().map(ratio));
        ratios.sort_by(f64::total_cmp);
        format!("{:.2}x", ratios[ratios.len() / 2])
    };
    report("speed of two threads over one", median_of(|[one, two, _]| one.seconds / two.seconds));
    report(
        "CPU time of 64 threads over one",
        median_of(|[one, _, many]| many.cpu_seconds / one.cpu_seconds),
    );
}

pub fn row_13() {
    planned_row(13, 3);
    threads("-n 13", 3);
    assert!(table("-n 13 --threads 64 --memory 128M", "row13-lean").peak_bytes <= 128 << 20);
}

pub fn row_14() {
    planned_row(14, 1);
    threads("-n 14", 1);
    // While one of two threads works alone, the other one idles. So would both while they wait for a disk.
    let usage = revlist("table -n 14 --threads 2 --format json".split(' '));
    assert_agrees(&usage);
    let alone = 2.0 * usage.seconds - usage.cpu_seconds;
    report("serial share of the CPU time", format!("{:.2}%", 100.0 * alone / usage.cpu_seconds));
    assert!(table("-n 14 --memory 256M", "row14-lean").peak_bytes <= 256 << 20);
}

pub fn row_15() {
    planned_row(15, 1);
}

pub fn row_15_by_store() {
    let lean = table("-n 15 --memory 3G", "row15-lean");
    let full = table("-n 15 --store full --memory 20G", "row15-full");
    assert!(lean.peak_bytes <= 3 << 30);
    report(
        "within 3G against the full store",
        format!("{:.2}x the time", lean.seconds / full.seconds),
    );
}

/// Sets each class's time under another variant beside its time in the run of group `row15`.
pub fn row_15_by_variant() {
    const LEAST_SECONDS: f64 = 5.0;
    if !kept("row15").exists() {
        table("-n 15", "row15");
    }
    table("-n 15 --variant 1", "row15-variant");
    let [usual, varied] = ["row15", "row15-variant"].map(|name| seconds_by_class(&kept(name)));
    let ratio = |class: &String| varied[class].max(LEAST_SECONDS) / usual[class].max(LEAST_SECONDS);
    let worst = usual.keys().max_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap();
    let (usual, varied) = (usual[worst], varied[worst]);
    report("the class that it slows most", format!("{worst}: {varied:.1} s against {usual:.1} s"));
}

fn seconds_by_class(dir: &Path) -> BTreeMap<String, f64> {
    let unit = regex_lite::Regex::new(r"^(n=\d+ sum=\d+) [^:]*: ([\d.]+) s").unwrap();
    let mut seconds = BTreeMap::new();
    for found in logged(dir).iter().filter_map(|line| unit.captures(line)) {
        *seconds.entry(found[1].to_string()).or_default() += found[2].parse::<f64>().unwrap();
    }
    seconds
}

pub fn row_15_by_sum() {
    let flags = "table -n 15 --by sum --sum 104..105 --only C --memory 2G --format json";
    let usage = revlist(flags.split(' '));
    assert_eq!(usage.out, revlist(flags.split(' ').chain(["--dir", RESULTS])).out);
    assert!(usage.peak_bytes <= 2 << 30);
    report(flags, usage);
}

/// Cells for which the cost model picks capped sweeps.
pub fn capped() {
    for flags in ["-n 16 -k 9", "-n 17 -k 8"] {
        report_plan(flags, &raced_table(flags, "capped", 1));
    }
}

/// One cell by its usual store and by the matrix, and a row. `REVLIST_KERNEL` chooses the instructions.
pub fn stores() {
    raced_table("-n 15 -k 9", "stores", 1);
    table("-n 15 -k 9 --store stepping", "stores");
    raced_table("-n 14", "stores", 1);
}

pub fn capped_rows() {
    (14..=16).for_each(|n| planned_table(&format!("-n {n} -k 2..10"), "capped"));
}

/// Every stage of one class of row 16, beside the stored records of all the others.
fn class_of_row_16(binary: &Path, sum: u32, memory: &str) -> Usage {
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = dir.path().to_str().unwrap();
    revlist(["merge", "--dir", path, RESULTS]);
    let files = dir.path().join("records/n16").read_dir().unwrap().map(Result::unwrap);
    let prefix = format!("s{sum}-");
    for file in files.filter(|file| file.file_name().to_string_lossy().starts_with(&prefix)) {
        std::fs::remove_file(file.path()).unwrap();
    }
    let usage =
        run(binary, ["table", "-n", "16", "--format", "json", "--memory", memory, "--dir", path]);
    assert_agrees(&usage);
    assert_no_contradiction(dir.path());
    usage
}

/// The baseline gets more memory, since it may need that.
pub fn classes_of_row_16(sums: &[u32]) {
    for &sum in sums {
        let usage = class_of_row_16(ours(), sum, "4G");
        assert!(usage.peak_bytes <= 4 << 30);
        report(&format!("class n=16 sum={sum}, all stages"), &usage);
        BASELINE
            .as_ref()
            .inspect(|old| old.report(&class_of_row_16(&old.binary(), sum, "20G"), &usage));
    }
}

/// The baseline gets more memory here too.
pub fn row_16() {
    let flags = "-n 16 --memory 4G";
    let usage = table(flags, "row16");
    assert!(usage.peak_bytes <= 4 << 30);
    report_plan(flags, &usage);
    if let Some(old) = BASELINE.as_ref() {
        let name = format!("row16-{}", old.commit);
        old.report(&table_by(&old.binary(), "-n 16 --memory 20G", &name), &usage);
    }
}

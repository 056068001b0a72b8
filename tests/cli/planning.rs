//! What is left to compute, and how long it takes: `plan --within`, `status` and `hardest`.

use crate::{RESULTS, Sandbox};
use serde_json::{Value, json};

fn prospects(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    sandbox.ok(&format!("plan {flags} --format json")).json().as_array().unwrap().clone()
}

fn cells(prospects: &[Value]) -> Vec<[u64; 2]> {
    prospects.iter().map(|it| ["n", "k"].map(|name| it[name].as_u64().unwrap())).collect()
}

#[test]
fn plan_lists_the_unknown_cells_that_fit_the_quickest_first() {
    let (sandbox, machine) = (Sandbox::new(), format!("--dir {RESULTS} --threads 4"));
    let tonight = prospects(&sandbox, &format!("{machine} --within 12h --memory 2G"));
    assert!(tonight.is_sorted_by_key(|it| it["seconds"].as_f64()) && tonight.len() > 10);
    let stored = revlist::stored_cells(RESULTS, &revlist::Control::default()).unwrap();
    for (cell, [n, k]) in tonight.iter().zip(cells(&tonight)) {
        assert!(cell["seconds"].as_f64() <= Some(12.0 * 3600.0));
        assert!(cell["memory_bytes"].as_u64() <= Some(2 << 30));
        assert!(stored.iter().all(|it| [it.n, it.column].map(u64::from) != [n, k]));
        assert!(k > 5, "a theorem gives ({n},{k})");
    }

    let long_cells = "--threads 4 -n 17 -k 11..16";
    let row_17 = |limits: &str| cells(&prospects(&sandbox, &format!("{long_cells} {limits}")));
    assert_eq!(row_17("--within 9999d --memory 99T").len(), 6);
    assert!(!row_17("--within 9999d --memory 100M").contains(&[17, 12]));
    for (limits, lack) in [
        ("1s --memory 99T", "time"),
        ("9999d --memory 1G", "memory"),
        ("1s --memory 1G", "time and memory"),
    ] {
        let plan = sandbox.ok(&format!("plan {long_cells} --within {limits}"));
        plan.says(&format!("with more {lack} you could do n=17"));
    }
}

#[test]
fn a_planned_cell_is_computed_merged_checked_and_exported() {
    let sandbox = Sandbox::new();
    sandbox.ok("table -n 1..8 --dir all");
    sandbox.shell("mkdir all/exports").exits(0);
    let planned = || cells(&prospects(&sandbox, "--dir all --within 1h -n 1..11"));
    // The others are stored or published.
    assert!(planned().contains(&[11, 7]) && planned().iter().all(|&[n, k]| n > 9 && k > 4));
    sandbox.ok("table -n 11 -k 7 --dir tonight");
    sandbox.ok("merge --dir all tonight").says("all/exports lacks the new records");
    assert!(!planned().contains(&[11, 7]));
    sandbox.ok("table -n 11 -k 7 --variant 1 --dir all/second-runs/tonight");
    sandbox.ok("export checks -n 11 -k 7 --dir all").says("two runs");

    let status = sandbox.ok("status --dir all --format json").json();
    let row = status.as_array().unwrap().iter().find(|row| row["n"] == 11).unwrap();
    assert_eq!((&row["cells_done"], &row["rest_of_row"]), (&json!("7"), &json!("2..6,8..9")));
}

#[test]
fn plan_names_what_is_wrong_with_its_flags() {
    for (flags, cause) in [
        ("", "-n <RANGE>"),
        ("", "--within <TIME>"),
        (" --within 12", "such as 90min"),
        (" --within 1h --sum 30", "cannot be used with"),
        (" --within 1h -n 65", "row 65 is outside"),
        (" --within 1h --method single --cap 9", "drop --cap"),
    ] {
        Sandbox::new().run(&format!("plan{flags}")).exits(2).says(cause);
    }
    Sandbox::new().ok("plan --within 1h -n 9 --dir reslts").says("reslts holds no results");
    Sandbox::new().ok("plan -n 9 --dir reslts").says("reslts does not exist");
}

#[test]
fn status_says_why_it_has_no_row() {
    let sandbox = Sandbox::new();
    sandbox.run("status --dir d").exits(2).says("d: there is no such directory");
    sandbox.shell("mkdir -p d/records").exits(0);
    assert_eq!(sandbox.ok("status --dir d").err, "note: no table has been begun in d\n");
    sandbox.shell(&format!("cp -r {RESULTS}/hunts d")).exits(0);
    sandbox.ok("status --dir d").says("export finds --dir d");
}

#[test]
fn status_does_not_call_an_incomplete_row_done() {
    let sandbox = Sandbox::new();
    sandbox.ok("table -n 8..9 -k 1..4 --dir d");
    sandbox.ok("table -n 40 -k 2 --dir d");
    sandbox.shell("rm -r d/requests").exits(0);
    let status = sandbox.ok("status --dir d --format json").json();
    assert_eq!(status[1]["cells_left"], "5..8");
    assert!(status[1]["share_done"].as_f64() < Some(0.9));
    assert!(status[1]["seconds_left"].as_f64() > Some(0.0));
    assert_eq!([&status[2]["cells_left"], &status[2]["rest_of_row"]], ["3..6", "7..38"]);
}

#[test]
fn hardest_refuses_hours_of_work_before_it_writes_anything() {
    let sandbox = Sandbox::new();
    sandbox.run("hardest -n 19 --dir d").exits(2).says("With -n 19 -k 1..").says("--force");
    assert!(!sandbox.path("d").exists());
    sandbox.run("hardest -n 19 --sum 150 --threads 1").exits(2).says("--force");
    sandbox.run("hardest -n 7 -k 3 --sum 15").exits(2).says("drop -k or --sum");
    sandbox.run("hardest -n 21 -k 3 --cap 5").exits(2).says("drop --cap and --store");
    sandbox.ok("hardest -n 6 -k 3 --force").says("1 6 3");
}

#[test]
fn hardest_has_one_share_done_for_finding_m_and_listing_its_starts() {
    let sandbox = Sandbox::new();
    let shares = |log: &str, purpose: &str| -> Vec<u32> {
        let share = |line: &str| line.rsplit_once("; ")?.1.split_once('%')?.0.parse().ok();
        log.lines().filter(|line| line.contains(purpose)).filter_map(share).collect()
    };
    let run = || sandbox.ok("hardest -n 9 --dir d --log-levels").err;
    let (fresh, again) = (run(), run());
    let (finding, listing) = (shares(&fresh, "C and M: "), shares(&fresh, "hardest: "));
    assert!(!finding.is_empty() && finding.last() <= listing.first(), "{fresh}");
    assert!(listing.is_sorted() && listing.first() < listing.last(), "{fresh}");
    assert!(shares(&again, "C and M: ").is_empty() && shares(&again, "hardest: ").len() > 1);
}

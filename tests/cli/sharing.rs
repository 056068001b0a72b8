//! Several processes in one directory, and the directory of a run that was given none.

use crate::{Outcome, RESULTS, Sandbox};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;

const LONG_RUN: &str = "table -n 13 --sum 78 --method scalar --threads 1 --dir d";

#[test]
fn twenty_shards_start_at_once() {
    let sandbox = Sandbox::new();
    let spawn = |shard| {
        sandbox
            .command(&format!(
                "table -n 6..9 --only C,M --shard {shard}/20 --dir d -q --checkpoint-every 0"
            ))
            .spawn()
            .unwrap()
    };
    for child in Vec::from_iter((1..=20).map(spawn)) {
        assert_eq!(Outcome::of(child.wait_with_output().unwrap()).exits(0).err, "");
    }
    assert_eq!(sandbox.ok("table -n 6..9 --only C,M --dir d --log-levels").err, "");
    sandbox.ok("verify --dir d");
}

#[test]
fn the_last_run_to_end_leaves_no_backlog() {
    let sandbox = Sandbox::new();
    let spawn = |lengths: &str| {
        let flags = "--dir d --checkpoint-every 0.01 --method matrix -q";
        sandbox.command(&format!("table -n 10 -k {lengths} {flags}")).spawn().unwrap()
    };
    for child in ["2..5", "6..10"].map(spawn) {
        Outcome::of(child.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(sandbox.shell("ls d/checkpoints").exits(0).out, "");
}

#[test]
fn a_backlog_stays_while_its_class_waits_for_the_floors_of_other_sums_or_shards() {
    for part in ["--by length --sum 26", "--shard 2/2"] {
        let sandbox = Sandbox::new();
        let row = "table -n 8 --only C,M --method descent --cap 5 --dir d --checkpoint-every 0 -q";
        sandbox.ok(&format!("{row} {part}"));
        sandbox.shell("ls d/checkpoints").says("-backlog-");
        sandbox.ok(row);
        assert_eq!(sandbox.shell("ls d/checkpoints").exits(0).out, "");
    }
}

#[test]
fn only_what_is_surely_abandoned_is_removed() {
    let sandbox = Sandbox::new();
    let live = sandbox.command(LONG_RUN).spawn().unwrap();
    let marked = "until ls d/requests/running-* 2>/dev/null; do sleep 0.01; done";
    let mark = sandbox.shell(marked).out.split("running-").nth(1).unwrap().replace(".json\n", "");
    let files =
        [mark.as_str(), "far-0-1@", "far-0-2@"].map(|it| format!("d/records/.tmp-revlist-{it}"));
    sandbox
        .shell(&format!("touch {}; touch -t 202001010000 {}", files.join(" "), files[2]))
        .exits(0);
    let left_by = |rows: &str| {
        sandbox.ok(&format!("table -n {rows} --dir d"));
        files.each_ref().map(|file| sandbox.path(file).exists())
    };
    assert_eq!(left_by("6"), [true, true, false]);

    let mut second = sandbox.command(&format!("{LONG_RUN} -q")).spawn().unwrap();
    let said = BufReader::new(second.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.contains(&format!("process {} on", live.id())) && said.contains("the same work"));
    for mut child in [live, second] {
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    assert_eq!(left_by("7"), [false, true, false]);
}

#[test]
fn a_long_run_without_a_directory_is_saved_resumed_and_cleared() {
    let (sandbox, command) =
        (Sandbox::new(), "table -n 14 --method scalar --threads 1 --memory 8G -q");
    let mut child = sandbox.command(command).spawn().unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let dir = said.split("saved in ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(dir.starts_with(sandbox.path("state/revlist").to_str().unwrap()), "{said}");
    while sandbox.records(dir).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    sandbox.shell(&format!("cp {RESULTS}/records/n14-* {dir}/records")).exits(0);
    // An unfinished run of any release is found under this name, and by any method.
    assert!(dir.ends_with("/n14-eb11306c"), "{dir}");
    for folder in ["state", "state/revlist", dir] {
        assert_eq!(sandbox.path(folder).metadata().unwrap().mode() & 0o777, 0o700);
    }
    let resumed = sandbox.ok("table -n 14 --method matrix --store full -q");
    assert_eq!(resumed.out, sandbox.ok(&format!("table -n 14 --dir {RESULTS}")).out);
    assert!(!sandbox.path(dir).exists());
}

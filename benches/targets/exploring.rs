//! `starts`, `stats` and `hunt`. Each must agree with `results/`.

use crate::measure::{follow, json, report, revlist};
use crate::stored::{row_maximum, stored};
use std::ops::ControlFlow;

fn rows(flags: &str) -> Vec<serde_json::Value> {
    let usage = revlist(flags.split(' ').chain(["--format", "json"]));
    let rows = json(&usage.out);
    report(flags, format!("{usage}: {} lines", rows.len()));
    rows
}

pub fn run() {
    let unsolvable = stored("total", 15, 7).unwrap() - stored("C", 15, 7).unwrap();
    assert_eq!(rows("starts -n 15 -k 7 --unsolvable").len() as u64, unsolvable);
    let hard = rows("starts -n 12 --moves 120..");
    let most = hard.iter().filter_map(|start| start["moves"].as_u64()).max();
    assert_eq!(most, Some(row_maximum(12)));
    for n in [9, 10] {
        let bars = rows(&format!("stats -n {n}"));
        for k in 1..=n {
            let solved = || bars.iter().filter(|bar| bar["k"] == k && !bar["moves"].is_null());
            let count = solved().filter_map(|bar| bar["starts"].as_u64()).sum();
            let most = solved().filter_map(|bar| bar["moves"].as_u64()).max();
            assert_eq!((Some(count), most), (stored("C", n, k), stored("M", n, k)));
        }
    }
    let lists = rows("stats -n 10 --components");
    assert_eq!(lists.last().unwrap()["components"], (1..=10).product::<u64>());
}

/// The time to a(n) from nothing, for five seeds. Each row comes with its limit in seconds.
pub fn hunts(rows: &[(u32, u32)]) {
    for &(n, timeout) in rows {
        let wanted = row_maximum(n);
        let time = |seed: u32| {
            let mut time = "never".to_string();
            follow(
                &format!("hunt -n {n} --timeout {timeout} --seed {seed} --log-levels"),
                |seconds, line| {
                    let bound = line.split(">= ").nth(1).and_then(|rest| rest.split(' ').next());
                    let bound: u64 = bound.map_or(0, |bound| bound.parse().unwrap());
                    assert!(bound <= wanted);
                    if bound < wanted {
                        return ControlFlow::Continue(());
                    }
                    time = format!("{seconds:.1} s");
                    ControlFlow::Break(())
                },
            );
            time
        };
        report(&format!("a({n}) >= {wanted}"), Vec::from_iter((1..=5).map(time)).join(", "));
    }
}

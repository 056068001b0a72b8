//! What `plan` and a run's own progress promise, beside the time that it takes.

use crate::measure::{follow, json, report, revlist};
use std::ops::ControlFlow;

const REQUESTS: [&str; 9] = [
    "-n 12",
    "-n 13",
    "-n 14",
    "-n 12 --by sum",
    "-n 11 --method scalar",
    "-n 10 --method single",
    "-n 40 -k 4 --only L,L_any",
    "-n 64 -k 4",
    "-n 16 -k 6 --only C",
];

/// From a line that ends as in "; 40% done, 2.5 s left".
fn seconds_left(line: &str) -> Option<f64> {
    let (number, unit) = line.strip_suffix(" left")?.rsplit_once(", ")?.1.split_once(' ')?;
    Some(number.parse::<f64>().unwrap() * if unit == "min" { 60.0 } else { 1.0 })
}

pub fn run() {
    for flags in REQUESTS {
        let plan = revlist(["plan", "--format", "json"].into_iter().chain(flags.split(' ')));
        let (planned, mut promises) = (json(&plan.out)[0]["seconds"].as_f64().unwrap(), Vec::new());
        let total = follow(&format!("table {flags} --log-levels"), |seconds, line| {
            promises.extend(seconds_left(line).map(|left| (seconds, left)));
            ControlFlow::Continue(())
        });
        report(flags, format!("plan {planned:.1} s, run {total:.1} s: {:.2}x", planned / total));
        if ["-n 13", "-n 14"].contains(&flags) {
            let (middle, end): (Vec<_>, Vec<_>) = promises
                .into_iter()
                .filter(|it| it.0 >= 0.1 * total)
                .partition(|it| it.0 <= 0.9 * total);
            assert!(!middle.is_empty() && !end.is_empty(), "the run gave no time left");
            let ratios = || middle.iter().map(|(seconds, left)| left / (total - seconds));
            let (least, most) = (ratios().fold(f64::MAX, f64::min), ratios().fold(0.0, f64::max));
            report("  time left over the true one, 10% to 90%", format!("{least:.2} to {most:.2}"));
            let errors = end.iter().map(|(seconds, left)| (left - (total - seconds)).abs());
            report(
                "  its largest error after that",
                format!("{:.1} s", errors.fold(0.0, f64::max)),
            );
        }
    }
}

//! The substring sieve against the textbook method.

use crate::measure::{report, revlist, timed};
use revlist::{Control, SubstringTable};

const CONTEST_LIMIT: usize = 1_000_000;
const REPEATS: usize = 9;

pub fn run() {
    let control = Control::default();
    let (expected, slow) = fastest(|| textbook(CONTEST_LIMIT));
    let (table, fast) = fastest(|| SubstringTable::new(CONTEST_LIMIT as u64, &control).unwrap());
    assert!((0..).zip(expected).all(|(n, wins)| table.wins(n) == Some(wins)));
    report("textbook to 10^6", format!("{:.1} ms", 1e3 * slow));
    report("sieve to 10^6", format!("{:.1} ms, {:.0}x", 1e3 * fast, slow / fast));

    let usage = revlist("substring --counts 1e9 --format csv".split(' '));
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/results/substring/counts.csv");
    assert_eq!(usage.out, std::fs::read_to_string(stored).unwrap());
    report("substring --counts 1e9", usage);
}

fn fastest<T>(work: impl Fn() -> T) -> (T, f64) {
    (0..REPEATS).map(|_| timed(&work)).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

/// Tries every substring of every number, as finding the smallest winning move takes.
fn textbook(limit: usize) -> Vec<bool> {
    let mut wins = vec![false; limit + 1];
    for n in 10..=limit {
        let mut prefix = n;
        while prefix > 0 {
            let (mut rest, mut m, mut place) = (prefix, 0, 1);
            while rest > 0 {
                (m, rest, place) = (m + rest % 10 * place, rest / 10, 10 * place);
                wins[n] |= 0 < m && m < n && !wins[n - m];
            }
            prefix /= 10;
        }
    }
    wins
}

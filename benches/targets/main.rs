//! The speed and memory figures of docs/benchmarks.md. Each benchmark asserts its answer.
//!
//! `cargo bench` runs the short groups, in about 20 minutes on two cores. `cargo bench -- kernel solve`
//! runs the groups that it names. No figure fails a run, since machines differ.

mod kernel;
mod measure;
mod saving;
mod solve;
mod substring;
mod tables;

use revlist::internal::kernel::Isa;
use revlist::internal::runtime::cpu_name;
use std::process::Command;

const GROUPS: [(&str, fn()); 7] = [
    ("kernel", kernel::run),
    ("published", tables::published),
    ("saving", saving::run),
    ("row13", tables::row_13),
    ("row14", tables::row_14),
    ("solve", solve::run),
    ("substring", substring::run),
];
/// These take up to an hour each, and run only when they are named.
const LONG_GROUPS: [(&str, fn()); 3] =
    [("row15", tables::row_15), ("row15-sums", tables::row_15_by_sum), ("row16", tables::row_16)];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this binary too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let groups = || GROUPS.into_iter().chain(LONG_GROUPS);
    let names: Vec<&str> = groups().map(|(name, _)| name).collect();
    let chosen: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        eprintln!("error: there is no group '{unknown}': choose among {}", names.join(", "));
        std::process::exit(2);
    }
    if let Some((name, run)) = groups().find(|&(name, _)| chosen == [name]) {
        let (cpu, threads) = (cpu_name(), rayon::current_num_threads());
        println!("\n{name}: {cpu}, {threads} threads, kernel {}", Isa::best().name());
        return run();
    }
    // A child's peak memory starts from its parent's, so each group gets a fresh process.
    for name in if chosen.is_empty() { GROUPS.map(|(name, _)| name).to_vec() } else { chosen } {
        let status =
            Command::new(std::env::current_exe().unwrap()).args(["--bench", name]).status();
        assert!(status.unwrap().success(), "{name} failed");
    }
}

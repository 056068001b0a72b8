//! The speed and memory figures of docs/benchmarks.md. Each benchmark asserts its answer.
//!
//! `cargo bench` runs all groups, in about ten minutes on two cores. `cargo bench -- kernel solve`
//! runs the groups that it names. No figure fails a run, since machines differ.

mod kernel;
mod measure;
mod saving;
mod solve;
mod substring;
mod tables;

use revlist::internal::runtime::{Isa, machine};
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

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this binary too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let names = GROUPS.map(|(name, _)| name);
    let chosen: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        eprintln!("error: there is no group '{unknown}': choose among {}", names.join(", "));
        std::process::exit(2);
    }
    if let Some((name, run)) = GROUPS.into_iter().find(|&(name, _)| chosen == [name]) {
        let (cpu, threads) = (machine::cpu_name(), rayon::current_num_threads());
        println!("\n{name}: {cpu}, {threads} threads, kernel {}", Isa::best().name());
        return run();
    }
    // A child's peak memory starts from its parent's, so each group gets a fresh process.
    for name in names.into_iter().filter(|name| chosen.is_empty() || chosen.contains(name)) {
        let status =
            Command::new(std::env::current_exe().unwrap()).args(["--bench", name]).status();
        assert!(status.unwrap().success(), "{name} failed");
    }
}

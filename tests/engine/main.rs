//! The library against the slow, obvious definitions and the published values.

mod games;
mod interrupts;
mod kernel;
mod parsers;
mod readers;
mod solving;
mod tables;

/// Seeded, so that a failure can be repeated.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(372_008);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

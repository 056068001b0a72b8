//! Lets the breeders and the prover take turns.

use super::archive::Archive;
use super::breeder::Breeder;
use super::changes::grown;
use super::prover::Prover;
use super::request::Hunt;
use crate::puzzle::{Cuts, by_width, triangular};
use crate::system::try_par_map;
use crate::{Error, Result};
use fastrand::Rng;
use std::sync::Mutex;

/// The rest of the time is for the bounds of the last finds.
const BREEDING_SHARE: f64 = 0.9;
/// Between two rounds of proofs, each breeder measures one part in so many of its lists so far, within these limits.
const PARTS_A_ROUND: u64 = 8;
const LEAST_ROUND: u64 = 20_000;
const MOST_ROUND: u64 = 10_000_000;

impl Hunt<'_> {
    /// Goes on until the time is up.
    pub fn run(&self) -> Result<()> {
        Self::check_row(self.n)?;
        by_width!(triangular(self.n) - self.n, [2, 4, 5], W => self.in_rounds::<W>())
    }

    fn in_rounds<const W: usize>(&self) -> Result<()> {
        let breeding = &self.control.with_timeout(self.timeout.mul_f64(BREEDING_SHARE));
        let proving = &self.control.with_timeout(self.timeout);
        let archive = &Mutex::new(Archive::default());
        let mut prover = Prover::<W>::new(self, archive, proving);
        // With the same seed, a hunt that goes on from other finds takes another course.
        let starts = self.earlier.iter().map(|find| Cuts::<W>::from_list(find.list()));
        let mut rng = Rng::with_seed(starts.fold(self.seed, |seed, it| seed ^ it.fingerprint()));
        let mut breeders = Breeder::as_many_as_fit(self.n, &mut rng, archive, breeding)?;
        let Some(first) = breeders.first_mut() else { return Ok(()) };
        let grown = self.smaller.iter().flat_map(|find| grown(find.list().values()));
        let mut seeds = self.earlier.iter().map(|find| find.list().0.clone()).chain(grown);
        until_time_is_up(seeds.try_for_each(|values| first.adopt(&values)))?;
        let mut lists = 0;
        while breeding.check().is_ok() {
            let round = (lists / PARTS_A_ROUND).clamp(LEAST_ROUND, MOST_ROUND);
            until_time_is_up(try_par_map(&mut breeders, |breeder| breeder.breed(round)).map(drop))?;
            lists += round;
            until_time_is_up(prover.keep_up_with(lists * breeders.len() as u64))?;
        }
        drop(breeders);
        self.control.check()?;
        until_time_is_up(prover.finish())?;
        if prover.is_starved() { Err(Error::OutOfMemory) } else { Ok(()) }
    }
}

fn until_time_is_up(outcome: Result<()>) -> Result<()> {
    if matches!(outcome, Err(Error::OutOfTime)) { Ok(()) } else { outcome }
}

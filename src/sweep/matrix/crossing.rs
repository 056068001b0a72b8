//! One crossing: from the visited gates, through the unstored lists in scratch, to other gates.
//!
//! It reads and writes the same length, so it cannot run in place: a gate that it reached and then
//! read would cross twice for the price of once. New bits are held aside, set by set, until every
//! cluster that reads the set is done.

use super::Matrix;
use super::clusters::{Cluster, Gate, GateSet, Link};
use super::intake::Intake;
use super::sieve::Sign;
use super::views::Views;
use super::visited::Blocks;
use crate::Result;
use crate::kernel::{BitStore, Words};
use crate::puzzle::Narrow;
use crate::runtime::Lease;
use crate::sweep::{Gain, Hops};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The new bits of one set of gates.
struct Held<'a> {
    bits: BitStore,
    _lease: Lease<'a>,
}

impl<'a> Held<'a> {
    fn new(set: &GateSet, blocks: &Blocks<'a>) -> Result<Self> {
        let sizes = || set.blocks.iter().map(|&block| blocks.layout.stored[block as usize].words());
        let lease = blocks.control.lease(4 * sizes().sum::<usize>() as u64)?;
        Ok(Self { bits: BitStore::zeroed(sizes())?, _lease: lease })
    }
}

impl Matrix<'_> {
    /// Adds the gates that lie one pocket away from a visited gate, and moves the intake's level on
    /// by two for each hop that they may have taken.
    ///
    /// With a `sign`, it goes only from the gates of one sign to those of the other, and what it
    /// finds replaces the gates that it read.
    pub(super) fn cross(
        &mut self,
        hops: Hops,
        sign: Option<&Sign>,
        intake: &mut Intake,
    ) -> Result<Gain> {
        let before = self.blocks.next_tick();
        let Matrix { blocks, bits, clusters, workers, .. } = self;
        // A late crossing reads all that changed since the last one that went as far.
        let since = if hops == Hops::All { self.crossed_fully } else { self.crossed };
        let has_sign = |link: &Link<Gate>, wanted: bool| {
            sign.is_none_or(|sign| sign.of(link.side.of(link.short.block)) == wanted)
        };
        let is_source = |link: &Link<Gate>| {
            blocks.gained_after(link.short.stored as usize, since) && has_sign(link, true)
        };
        let is_target = |link: &Link<Gate>| {
            has_sign(link, false)
                && (sign.is_some() || !blocks.is_full(link.short.stored as usize, link.short.block))
        };
        let mut held: Vec<Option<Held>> = clusters.gate_sets.iter().map(|_| None).collect();
        let is_written: Vec<AtomicBool> =
            blocks.layout.stored.iter().map(|_| false.into()).collect();
        let mut gain = Gain::default();
        for stretch in &clusters.stretches {
            for &set in &stretch.opens {
                held[set] = Some(Held::new(&clusters.gate_sets[set], blocks)?);
            }
            let shared: Vec<_> = held
                .iter_mut()
                .map(|held| Some(held.as_mut()?.bits.share(0..usize::MAX)))
                .collect();
            let cross = |cluster: &Cluster, scratch: &mut [u32], most_hops: &mut u32| {
                if cluster.gates.iter().any(is_source) && cluster.gates.iter().any(is_target) {
                    let mut views = Views::gather(cluster, scratch, bits, blocks.isa, is_source);
                    *most_hops = views.hop(hops).max(*most_hops);
                    views.scatter(&shared, is_target);
                    for link in cluster.gates.iter().filter(|link| is_target(link)) {
                        is_written[link.short.stored as usize].store(true, Relaxed);
                    }
                }
                Ok(())
            };
            let (hops_taken, _) =
                workers.fold(&clusters.all[stretch.clusters.clone()], || false, cross)?;
            // A plan with hops has one stretch, so this is known before any list goes in.
            intake.level = intake.level.after(2 * hops_taken.into_iter().max().unwrap_or(0));

            let (intake, bits) = (&*intake, bits.share(0..usize::MAX));
            let add = |mut gain: Gain, (set, place): (usize, usize)| -> Result<Gain> {
                blocks.control.check()?;
                let number = clusters.gate_sets[set].blocks[place] as usize;
                if sign.is_some() {
                    bits.write(number, |words| blocks.clear_block(number, words));
                }
                if is_written[number].load(Relaxed) {
                    let held = shared[set].as_ref().expect("the set is open");
                    held.write(place, |found| intake.add(blocks, &bits, number, found, &mut gain))?;
                }
                Ok(gain)
            };
            let places = |&set: &usize| {
                (0..clusters.gate_sets[set].blocks.len())
                    .into_par_iter()
                    .map(move |place| (set, place))
            };
            let gains = stretch.closes.par_iter().flat_map(places).try_fold(Gain::default, add);
            gain = gain.plus(gains.try_reduce(Gain::default, |a, b| Ok(a.plus(b)))?);
            drop(shared);
            stretch.closes.iter().for_each(|&set| held[set] = None);
        }
        self.crossed = before;
        if hops == Hops::All {
            self.crossed_fully = before;
        }
        Ok(gain)
    }

    /// The unstored starts that are connected to a visited gate.
    pub(super) fn count_behind_gates(&mut self) -> Result<u64> {
        let Matrix { blocks, bits, clusters, workers, .. } = self;
        let count = |cluster: &Cluster, scratch: &mut [u32], pairs: &mut u64| {
            if blocks.holds_starts(cluster.blocks[0]) {
                *pairs += behind_gates(cluster, scratch, bits, blocks).count();
            }
            Ok(())
        };
        Ok(workers.fold(&clusters.all, || false, count)?.0.into_iter().sum())
    }

    /// The first list of n − 2 elements in a cluster that is connected to no visited gate, and for
    /// which `test` holds.
    pub(super) fn find_unreached_behind_gates(
        &self,
        cluster: &Cluster,
        test: &mut dyn FnMut(Narrow) -> Result<bool>,
    ) -> Result<Option<Narrow>> {
        let _lease = self.blocks.control.lease(4 * cluster.scratch_words() as u64)?;
        let mut scratch = Words::zeroed(cluster.scratch_words())?;
        let mut views = behind_gates(cluster, &mut scratch, &self.bits, &self.blocks);
        for (index, block) in cluster.blocks[..cluster.shorter].iter().enumerate() {
            let (words, sum) = (views.block(index), self.blocks.plan.graph.class.sum);
            if let Some(list) = block.find_clear(sum, |word| words[word], &mut *test)? {
                return Ok(Some(list));
            }
        }
        Ok(None)
    }
}

/// Every list of a cluster that is connected to a visited gate.
fn behind_gates<'a>(
    cluster: &'a Cluster,
    scratch: &'a mut [u32],
    bits: &BitStore,
    blocks: &Blocks,
) -> Views<'a> {
    let is_visited = |link: &Link<Gate>| blocks.gained_after(link.short.stored as usize, 0);
    let mut views = Views::gather(cluster, scratch, bits, blocks.isa, is_visited);
    views.hop(Hops::All);
    views
}

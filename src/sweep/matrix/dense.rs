//! One level by whole rows.
//!
//! A level writes the blocks of one parity of length and reads those of the other, so it runs in
//! place. It reads every visited list as a source, not only the last level's: the neighbours of
//! older ones are visited already, so the depths stay exact.

use super::Matrix;
use super::intake::Intake;
use super::layout::{Group, Layout, Member};
use super::scratch::{carve, padded};
use super::sieve::Sign;
use super::visited::{Blocks, Tick};
use crate::Result;
use crate::kernel::SharedBits;
use crate::puzzle::Parity;
use crate::sweep::Gain;
use rayon::prelude::*;

/// The beginning of a block that is fetched ahead of its use.
const PREFETCH_WORDS: usize = 1024;

/// The scratch of the largest group: transposed copies of its sources, and a target both ways round.
pub fn scratch_words(layout: &Layout) -> usize {
    let of_group = |group: &Group| {
        let (mut copies, mut target) = ([0; 2], 0);
        for &Member { block, parity, .. } in &group.members {
            target = target.max(padded(block.words()) + padded(block.as_stored().words()));
            copies[parity as usize] += if block.is_stored() { 0 } else { padded(block.words()) };
        }
        copies[0].max(copies[1]) + target
    };
    layout.groups.par_iter().map(of_group).max().unwrap_or(0)
}

impl Matrix<'_> {
    /// Visits the neighbours of the given parity, through the moves that change `sign` if there is
    /// one. Returns the gain, and whether the level was finished.
    pub(super) fn dense_level(
        &mut self,
        parity: Parity,
        sign: Option<&Sign>,
        intake: &Intake,
    ) -> Result<(Gain, bool)> {
        let (before, blocks) = (self.blocks.next_tick(), &self.blocks);
        let expanded = &mut self.expanded[parity.flipped() as usize];
        let bits = self.bits.share(blocks.layout.of_parity(parity));
        let level = Dense { blocks, bits, parity, expanded: *expanded, sign, intake };
        let (tallies, is_whole) = self.workers.fold(
            &blocks.layout.groups,
            || intake.watcher.asks_for_pause(),
            |group, scratch, tally| level.visit(group, scratch, tally),
        )?;
        if is_whole {
            *expanded = before;
        }
        let gains = tallies.into_iter().map(|tally| tally.gain);
        Ok((gains.fold(Gain::default(), Gain::plus), is_whole))
    }
}

/// One dense level in progress.
struct Dense<'a> {
    blocks: &'a Blocks<'a>,
    bits: SharedBits<'a>,
    parity: Parity,
    /// A block that gained nothing after this tick is no source.
    expanded: Tick,
    sign: Option<&'a Sign>,
    intake: &'a Intake<'a>,
}

#[derive(Default)]
struct Tally {
    gain: Gain,
    /// For each member of the current group.
    sources: Vec<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    No,
    /// Its stored block has the orientation of the group.
    InPlace,
    /// It is transposed when it is first needed.
    ToCopy,
    /// Where its copy begins in the scratch.
    Copied(u32),
}

impl Dense<'_> {
    fn visit(&self, group: &Group, scratch: &mut [u32], tally: &mut Tally) -> Result<()> {
        self.blocks.isa.run(
            #[inline(always)]
            || {
                tally.sources.clear();
                for member in &group.members {
                    tally.sources.push(self.source(member));
                }
                if tally.sources.iter().all(|&source| source == Source::No) {
                    return Ok(());
                }
                let mut copied = 0;
                for target in group.members.iter().filter(|member| member.parity == self.parity) {
                    if !self.blocks.is_full(target.stored as usize, target.block) {
                        self.fill(group, target, scratch, &mut copied, tally)?;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn source(&self, member: &Member) -> Source {
        if member.parity == self.parity
            || !self.blocks.gained_after(member.stored as usize, self.expanded)
        {
            Source::No
        } else if member.block.is_stored() {
            Source::InPlace
        } else {
            Source::ToCopy
        }
    }

    /// Gathers what `target` reaches from the sources, and adds it to the stored block. The first
    /// `copied` words of the scratch hold copies of sources.
    #[inline(always)]
    fn fill(
        &self,
        group: &Group,
        target: &Member,
        scratch: &mut [u32],
        copied: &mut usize,
        Tally { gain, sources }: &mut Tally,
    ) -> Result<()> {
        let (isa, block) = (self.blocks.isa, target.block);
        let is_used = |source: Source, member: &Member| {
            source != Source::No
                && self.sign.is_none_or(|sign| sign.of(member.block) != sign.of(block))
        };
        let mut any = false;
        // Mirrored members lie scattered, and most are too short for the hardware to foresee.
        for edge in group.edges_into(target) {
            let (source, member) =
                (sources[edge.source as usize], &group.members[edge.source as usize]);
            any |= is_used(source, member);
            if source == Source::ToCopy {
                self.bits.prefetch(member.stored as usize, PREFETCH_WORDS);
            }
        }
        if !any {
            return Ok(());
        }
        if !block.is_stored() {
            self.bits.prefetch(target.stored as usize, PREFETCH_WORDS);
        }
        let turned_words = block.as_stored().words();
        let (copies, mut rest) =
            scratch.split_at_mut(scratch.len() - padded(block.words()) - padded(turned_words));
        let (gathered, turned) = (carve(&mut rest, block.words()), carve(&mut rest, turned_words));
        gathered.fill(0);
        for edge in group.edges_into(target) {
            let (source, member) =
                (&mut sources[edge.source as usize], &group.members[edge.source as usize]);
            if !is_used(*source, member) {
                continue;
            }
            let (stored, words) = (self.bits.read(member.stored as usize), member.block.words());
            if *source == Source::ToCopy {
                isa.transpose(
                    stored,
                    member.block.mirrored().shape(),
                    &mut copies[*copied..][..words],
                );
                *source = Source::Copied(*copied as u32);
                *copied += padded(words);
            }
            let rows = if let Source::Copied(at) = *source {
                &copies[at as usize..][..words]
            } else {
                stored
            };
            isa.move_rows(edge.rows, rows, gathered, block.shape());
        }
        if !block.is_stored() {
            isa.transpose(gathered, block.shape(), turned);
        }
        let found = if block.is_stored() { gathered } else { turned };
        self.intake.add(self.blocks, &self.bits, target.stored as usize, found, gain)
    }
}

//! A matrix sweep: its bits, all that is kept beside them, and which step does what a flood asks.

use super::arrivals::{Arrivals, Queue};
use super::block::Block;
use super::lookup::addresses;
use super::marker::Marker;
use super::shortcuts::Crosser;
use super::stretches::Clusters;
use super::visited::{Blocks, Tick};
use crate::Result;
use crate::engine::kernel::{BitStore, Kernel};
use crate::engine::sweep::interface::{
    Discarded, Frontier, Reached, Restrictable, Siftable, Sign, Snapshot, Step, Stepped, Sweep,
    Walker,
};
use crate::engine::sweep::plan::{Crossing, Hops, Plan};
use crate::engine::sweep::set::Set;
use crate::engine::sweep::watcher::{Blind, Gain, Watcher};
use crate::engine::sweep::workers::{Tuning, Workers};
use crate::puzzle::{Length, Level, Parity, Wide};
use crate::system::{Control, Lease, prefetch};
use crate::tuning::descent::CROSSINGS_A_ROUND;
use std::io::{self, Read, Write};

/// After so many crossings of a core, each of its shortcuts has been taken.
const BOTH_WAYS: u32 = 2;
const _: () = assert!(CROSSINGS_A_ROUND % 2 == 1, "long crossings must alternate their ways");

pub struct Matrix<'a> {
    pub(super) blocks: Blocks<'a>,
    pub(super) bits: BitStore,
    pub(super) clusters: Clusters<'a>,
    /// The gates that a crossing has reached, by slot. All are clear between crossings.
    pub(super) held: Option<BitStore>,
    /// Takes the place of the clusters in a core.
    crosser: Option<Crosser<'a>>,
    /// Its crossings by long shortcuts since anything was last gained.
    idle_crossings: u32,
    pub(super) workers: Workers<'a>,
    /// The frontier, while it is small enough to list.
    pub(super) queue: Option<Queue>,
    /// Its limit under the present cap, and under none.
    pub(super) queue_limit: u64,
    most_queued: u64,
    /// By parity: the neighbours of the stored lists gained up to this tick are visited.
    pub(super) expanded: [Tick; 2],
    /// The gates gained up to this tick have been through a crossing, and through one with all hops.
    pub(super) crossed: Tick,
    pub(super) crossed_fully: Tick,
    /// For the queue.
    _lease: Lease<'a>,
}

impl<'a> Matrix<'a> {
    pub fn new(plan: Plan, tuning: Tuning, control: &'a Control) -> Result<Self> {
        let blocks = Blocks::new(plan, tuning.isa, control)?;
        let sizes = || blocks.layout.stored.iter().map(|block| block.words());
        let lease = control.lease(tuning.queue_limit * Tuning::QUEUE_BYTES)?;
        let clusters = Clusters::new(&blocks)?;
        let crosser = plan.is_core.then(|| Crosser::new(&blocks)).transpose()?;
        let of_crossing = crosser.as_ref().map_or(clusters.scratch_words(), |it| it.scratch_words);
        let scratch = blocks.layout.scratch_words().max(of_crossing);
        let bits = BitStore::zeroed(sizes(), control)?;
        // The plan sets aside a little too much for the bits, which in row 17 is the scratch of twenty
        // workers. They get half of that, and the single searches the rest.
        let surplus = plan.bytes_by_part()[0].saturating_sub(bits.bytes().len() as u64);
        let worker_bytes = tuning.worker_bytes.saturating_add(surplus / 2);
        Ok(Self {
            bits,
            workers: Workers::new(tuning.isa, scratch, plan.workers(), worker_bytes, control)?,
            held: None,
            crosser,
            idle_crossings: BOTH_WAYS,
            blocks,
            clusters,
            queue: Some(Queue::default()),
            queue_limit: tuning.queue_limit,
            most_queued: tuning.queue_limit,
            expanded: [0; 2],
            crossed: 0,
            crossed_fully: 0,
            _lease: lease,
        })
    }

    fn dense_step(
        &mut self,
        crossing: Option<Crossing>,
        to_queue: bool,
        level: Level,
        parity: Parity,
        watcher: &dyn Watcher,
    ) -> Result<Stepped> {
        // The queue must hold the whole frontier, and an unfinished crossing is part of that.
        let is_full = matches!(crossing, Some(Crossing::Pockets(hops)) if hops.leaves_nothing());
        let leaves_nothing = !self.blocks.crosses() || (is_full && self.crosser.is_none());
        let room = (to_queue && leaves_nothing).then_some(self.queue_limit);
        let mut arrivals = Arrivals::new(level, watcher, room);
        // A crossing reads gates that are two levels old, so it comes before this level adds any.
        let crossed = match (crossing, &mut self.crosser) {
            (None, _) => Gain::default(),
            (Some(crossing), Some(crosser)) => {
                self.blocks.next_tick();
                crosser.cross(
                    crossing,
                    (&self.blocks, &mut self.bits, &mut self.workers),
                    &mut arrivals,
                )?
            }
            (Some(Crossing::Pockets(hops)), None) => self.cross(hops, None, &mut arrivals)?,
            (Some(_), None) => unreachable!("only a core has longer shortcuts"),
        };
        let (gain, is_whole) = self.dense_level(parity, None, &arrivals)?;
        let (level, gain) = (arrivals.level, gain.plus(crossed));
        let is_long = crossing == Some(Crossing::LongShortcuts);
        self.idle_crossings =
            if gain.pairs > 0 { 0 } else { self.idle_crossings + u32::from(is_long) };
        self.queue = arrivals.into_queue(gain.pairs).filter(|_| is_whole);
        if is_long && self.idle_crossings >= BOTH_WAYS {
            self.queue = Some(Queue::default());
        }
        Ok(Stepped { level, gain, is_whole })
    }
}

impl Sweep for Matrix<'_> {
    fn plan(&self) -> &Plan {
        &self.blocks.plan
    }

    fn clear(&mut self) {
        self.blocks.clear_where(&mut self.bits, |_| true);
        (self.queue, self.idle_crossings) = (Some(Queue::default()), BOTH_WAYS);
    }

    fn frontier(&self) -> Frontier {
        // The queue takes no long shortcuts. So a core is done only when those gain nothing either way round.
        let may_gain =
            self.crosser.is_some() && self.blocks.crosses() && self.idle_crossings < BOTH_WAYS;
        match &self.queue {
            Some(queue) if queue.is_empty() && may_gain => Frontier::Unlisted { queue_limit: 0 },
            Some(queue) if queue.is_empty() => Frontier::Empty,
            Some(_) => Frontier::Listed,
            None => Frontier::Unlisted { queue_limit: self.queue_limit },
        }
    }

    fn restrictable(&mut self) -> Option<&mut dyn Restrictable> {
        Some(self)
    }

    fn step(
        &mut self,
        step: Step,
        level: Level,
        parity: Parity,
        watcher: &dyn Watcher,
    ) -> Result<Stepped> {
        match step {
            Step::Queue => {
                let gain = self.queue_level(level, parity, watcher)?;
                if self.frontier() == Frontier::Empty {
                    self.held = None;
                }
                Ok(Stepped { level, gain, is_whole: true })
            }
            Step::Dense { crossing, to_queue } => {
                self.dense_step(crossing, to_queue, level, parity, watcher)
            }
        }
    }

    fn admit(&mut self, sources: &[Wide], level: Level, watcher: &dyn Watcher) -> Result<Gain> {
        self.idle_crossings = 0;
        self.visit_lists(sources, level, watcher)
    }

    fn has_reached(&self, _: &Reached, list: Wide) -> bool {
        let Blocks { plan: plan @ Plan { graph, .. }, layout, .. } = &self.blocks;
        // A pinned class holds only some of its lists.
        plan.stores(list.length()) && !graph.class.pins_n() && {
            let (block, bit) = Block::locate(list, graph.mirror(list), graph.class.sum);
            self.bits.block(layout.find(block))[bit / 32] >> (bit % 32) & 1 == 1
        }
    }

    /// Each loop lets its cache misses overlap.
    fn have_reached(&self, _: &Reached, lists: &[Wide]) -> Vec<bool> {
        let places =
            Vec::from_iter(addresses(&self.blocks, lists).map(|it| self.blocks.layout.split(it)));
        places.iter().for_each(|&(block, _)| self.bits.prefetch_place(block));
        let words =
            Vec::from_iter(places.iter().map(|&(block, bit)| &self.bits.block(block)[bit / 32]));
        words.iter().for_each(|&word| prefetch(word));
        words.iter().zip(places).map(|(word, (_, bit))| **word >> (bit % 32) & 1 == 1).collect()
    }

    fn parts(&self) -> usize {
        self.blocks.layout.stored.len() + self.clusters.all.len()
    }

    fn set_of(&self, part: usize) -> Set {
        let stored = &self.blocks.layout.stored;
        let block =
            stored.get(part).unwrap_or_else(|| &self.clusters.all[part - stored.len()].blocks[0]);
        block.elements()
    }

    fn find_unreached(
        &self,
        _: &Reached,
        part: usize,
        test: &mut dyn FnMut(Wide) -> Result<bool>,
    ) -> Result<Option<Wide>> {
        self.blocks.control.check()?;
        let stored = &self.blocks.layout.stored;
        match stored.get(part) {
            None => self.find_unreached_behind_gates(&self.clusters.all[part - stored.len()], test),
            Some(&block) if self.blocks.is_full(part, block) => Ok(None),
            Some(block) => {
                let words = self.bits.block(part);
                block.find_clear(self.blocks.plan.graph.class.sum, |word| words[word], test)
            }
        }
    }

    fn count_unstored(&mut self, _: &Reached, length: Length) -> Result<u64> {
        self.count_behind_gates(length)
    }

    fn siftable(&mut self) -> Option<&mut dyn Siftable> {
        Some(self)
    }

    fn walker(&mut self, _: &Discarded) -> Option<Box<dyn Walker + '_>> {
        Some(Box::new(Marker::new(&self.blocks, &mut self.bits)))
    }
}

impl Restrictable for Matrix<'_> {
    fn restrict(&mut self, cap: Length, longest: Length) {
        if cap != self.blocks.cap {
            // Dense levels are cheaper under a cap, and take over sooner.
            let [now, most] =
                [cap, Length::ANY].map(|cap| self.blocks.plan.under(cap).cost_in_pairs());
            self.queue_limit = (self.most_queued as f64 * (now as f64 / most as f64)) as u64;
        }
        (self.blocks.cap, self.blocks.longest) = (cap, longest);
    }

    fn lose_frontier(&mut self) {
        (self.expanded, self.crossed, self.crossed_fully) = ([0; 2], 0, 0);
        (self.queue, self.idle_crossings) = (None, 0);
    }
}

impl Siftable for Matrix<'_> {
    fn census(&self) -> [u64; 2] {
        self.blocks.census()
    }

    fn invert(&mut self) {
        self.blocks.invert(&mut self.bits);
    }

    fn keep_only_changes(&mut self, sign: &Sign) -> Result<Parity> {
        // Every move has one end of each parity, so one parity finds them all. That of the gates
        // also finds the ways through pockets.
        let gate = self.blocks.plan.gate;
        let read = gate.map_or(Parity::Even, Length::parity);
        self.blocks.clear_where(&mut self.bits, |block| block.length().parity() != read);
        self.lose_frontier();
        let mut arrivals =
            Arrivals::new(Level(0), &Blind, gate.is_none().then_some(self.queue_limit));
        let (gain, _) = self.dense_level(read.flipped(), Some(sign), &arrivals)?;
        self.cross(Hops::All, Some(sign), &mut arrivals)?;
        // The crossing has replaced the gates.
        self.blocks.clear_where(&mut self.bits, |block| {
            block.length().parity() == read && Some(block.length()) != gate
        });
        self.lose_frontier();
        // A flood goes on from one parity, so the gates that were found take their first step here.
        let (more, _) = self.dense_level(read.flipped(), None, &arrivals)?;
        self.queue = arrivals.into_queue(gain.pairs + more.pairs);
        Ok(read)
    }
}

/// The bits are all that a checkpoint holds. The rest follows from them, or is found again.
impl Snapshot for Matrix<'_> {
    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[u8::from(self.frontier() == Frontier::Empty)])?;
        out.write_all(self.bits.bytes())
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let mut is_closed = [0];
        input.read_exact(&mut is_closed)?;
        input.read_exact(self.bits.bytes_mut())?;
        let kernel = Kernel::new(self.blocks.isa);
        self.blocks.rewrite(&mut self.bits, |_, words, _| kernel.count_ones(words));
        self.lose_frontier();
        self.queue = (is_closed == [1]).then(Queue::default);
        Ok(())
    }
}

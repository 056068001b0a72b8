//! The matrix as a sweep: which of its three steps does what a flood asks.

use super::arrivals::Arrivals;
use super::block::Block;
use super::frontier::Queue;
use super::marker::Marker;
use super::state::Matrix;
use super::visited::Blocks;
use crate::Result;
use crate::engine::kernel::Kernel;
use crate::engine::sweep::flood::{Advance, Flood};
use crate::engine::sweep::gain::Gain;
use crate::engine::sweep::interface::{
    Discarded, Frontier, Reached, Snapshot, Step, Stepped, Sweep, Walker, Watcher,
};
use crate::engine::sweep::plan::{Hops, Plan};
use crate::engine::sweep::sources::Sources;
use crate::puzzle::{Length, Level, Parity, Wide};
use crate::system::Stopwatch;
use std::io::{self, Read, Write};

impl Matrix<'_> {
    /// Takes a flood one level on, under the caps of its ramp. No other way keeps to those.
    pub fn advance(
        &mut self,
        flood: &mut Flood,
        sources: &Sources,
        watcher: &dyn Watcher,
        watch: &Stopwatch,
    ) -> Result<Advance> {
        (self.blocks.cap, self.blocks.longest) = (flood.cap(), flood.longest());
        let advance = flood.advance(self, sources, watcher, watch)?;
        if flood.cap() != self.blocks.cap {
            self.lose_frontier();
        }
        Ok(advance)
    }

    fn dense_step(
        &mut self,
        crossing: Option<Hops>,
        to_queue: bool,
        level: Level,
        parity: Parity,
        watcher: &dyn Watcher,
    ) -> Result<Stepped> {
        // The queue must hold the whole frontier, and an unfinished crossing is part of that.
        let leaves_nothing = !self.blocks.crosses() || crossing.is_some_and(Hops::leaves_nothing);
        let room = (to_queue && leaves_nothing).then_some(self.queue_limit);
        let mut arrivals = Arrivals::new(level, watcher, room);
        // A crossing reads gates that are two levels old, so it comes before this level adds any.
        let crossed = crossing.map(|hops| self.cross(hops, None, &mut arrivals)).transpose()?;
        let (gain, is_whole) = self.dense_level(parity, None, &arrivals)?;
        let (level, gain) = (arrivals.level, gain.plus(crossed.unwrap_or_default()));
        self.queue = arrivals.into_queue(gain.pairs).filter(|_| is_whole);
        Ok(Stepped { level, gain, is_whole })
    }
}

impl Sweep for Matrix<'_> {
    fn plan(&self) -> &Plan {
        &self.blocks.plan
    }

    fn clear(&mut self) {
        self.blocks.clear_where(&mut self.bits, |_| true);
        self.queue = Some(Queue::default());
    }

    fn frontier(&self) -> Frontier {
        match &self.queue {
            Some(queue) if queue.is_empty() => Frontier::Empty,
            Some(_) => Frontier::Listed,
            None => Frontier::Unlisted { queue_limit: self.queue_limit },
        }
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

    fn parts(&self) -> usize {
        self.blocks.layout.stored.len() + self.clusters.all.len()
    }

    fn start_length(&self, part: usize) -> Option<Length> {
        let stored = &self.blocks.layout.stored;
        let block =
            stored.get(part).unwrap_or_else(|| &self.clusters.all[part - stored.len()].blocks[0]);
        self.blocks.holds_starts(*block).then(|| block.length())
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

    fn walker(&mut self, _: &Discarded) -> Box<dyn Walker + '_> {
        Box::new(Marker::new(&self.blocks, &mut self.bits))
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

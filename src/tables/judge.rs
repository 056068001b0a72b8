//! Decides the starts that no pivot bound settles, and keeps the floors.

use super::Witness;
use crate::Result;
use crate::puzzle::MAX_N;
use crate::runtime::{Control, Lease};
use crate::solve::{ANY, Attempt, Cuts, Graph, Searcher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The lists that a probe keeps at each level.
const PROBE_WIDTH: usize = 1024;

/// For each length, the moves that a start may need without being of interest.
pub struct Floors([AtomicU32; MAX_N as usize + 1]);

impl Floors {
    pub fn new(floor: impl Fn(u32) -> u32) -> Self {
        Self(std::array::from_fn(|k| floor(k as u32).into()))
    }

    pub fn get(&self, k: u32) -> u32 {
        self.0[k as usize].load(Relaxed)
    }

    pub fn raise(&self, k: u32, moves: u32) {
        self.0[k as usize].fetch_max(moves, Relaxed);
    }
}

/// What to do with a solvable start that needs more moves than its floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Solve it exactly, and raise the floor of its length.
    Maximum,
    /// Solve it exactly, and raise the floor of every length.
    ClassMaximum,
    /// Keep it, and ask no more about its length.
    FirstFailure,
    /// Solve it exactly, and keep it.
    Every,
}

pub struct Judge<'a, const W: usize> {
    pub searcher: Searcher<'a, W>,
    uncapped: Searcher<'a, W>,
    aim: Aim,
    floors: &'a Floors,
    /// The lengths in question, with bit k for length k.
    asked: u128,
    failed: [AtomicBool; MAX_N as usize + 1],
    found: Mutex<Vec<Witness>>,
    lease: Lease<'a>,
}

impl<'a, const W: usize> Judge<'a, W> {
    pub fn new(
        graph: Graph,
        lengths: &[u32],
        aim: Aim,
        floors: &'a Floors,
        control: &'a Control,
    ) -> Result<Self> {
        Ok(Self {
            searcher: Searcher::new(graph, control)?,
            uncapped: Searcher::new(Graph::uncapped(graph.class), control)?,
            aim,
            floors,
            asked: lengths.iter().fold(0, |asked, k| asked | 1 << k),
            failed: std::array::from_fn(|_| false.into()),
            found: Mutex::default(),
            lease: control.lease(0)?,
        })
    }

    pub fn graph(&self) -> Graph {
        self.searcher.graph
    }

    /// The floor for starts of length `k`, while they are in question.
    pub fn floor(&self, k: u32) -> Option<u32> {
        (self.asked >> k & 1 == 1 && !self.failed[k as usize].load(Relaxed))
            .then(|| self.floors.get(k))
    }

    /// The lengths that are still in question.
    pub fn lengths(&self) -> impl Iterator<Item = u32> {
        (0..=MAX_N).filter(|&k| self.floor(k).is_some())
    }

    /// Settles a start that is known to be solvable, in at most `bound` moves.
    pub fn settle(&self, start: Cuts<W>, bound: u32) -> Result<()> {
        match self.floor(start.count()) {
            Some(floor) if bound > floor && !self.searcher.within(start, floor)? => {
                self.exceeds(start)
            }
            _ => Ok(()),
        }
    }

    /// Settles a start of which nothing is known. Returns whether it is solvable without a cap.
    pub fn examine(&self, start: Cuts<W>) -> Result<bool> {
        let Some(floor) = self.floor(start.count()) else { return Ok(false) };
        if self.searcher.within(start, floor)? {
            return Ok(true);
        }
        let searcher = if self.graph().cap == u32::MAX { &self.searcher } else { &self.uncapped };
        let solvable = searcher.within(start, ANY)?;
        if solvable {
            self.exceeds(start)?;
        }
        Ok(solvable)
    }

    /// Spends a little on showing that `start` fails, which is quick if the cap traps it.
    pub fn probe(&self, start: Cuts<W>, known_solvable: bool) -> Result<()> {
        let Some(floor) = self.floor(start.count()) else { return Ok(()) };
        let attempt = |searcher: &Searcher<W>, limit: u32| {
            searcher.attempt(start, limit, PROBE_WIDTH, true, |_| ())
        };
        let trapped = matches!(attempt(&self.searcher, floor)?, Attempt::Refuted(_));
        if trapped
            && (known_solvable
                || matches!(attempt(&self.uncapped, ANY)?, Attempt::Path(..) | Attempt::Bounded))
        {
            self.exceeds(start)?;
        }
        Ok(())
    }

    /// Settles a start that is known to have no solution under the cap. Returns whether its length has now failed.
    pub fn examine_cut_off(&self, start: Cuts<W>) -> Result<bool> {
        if self.floor(start.count()).is_some() && self.uncapped.within(start, ANY)? {
            self.exceeds(start)?;
        }
        Ok(self.floor(start.count()).is_none())
    }

    fn exceeds(&self, start: Cuts<W>) -> Result<()> {
        let k = start.count();
        let list = start.to_list().canonical();
        let witness = if self.aim == Aim::FirstFailure {
            Witness { value: self.graph().cap + 1, list, toggles: Vec::new() }
        } else {
            let path = self
                .searcher
                .shortest(Cuts::from_list(&list), |_, _| ())?
                .expect("the start is solvable");
            let toggles: Vec<u32> =
                path.windows(2).map(|step| step[0].xor(step[1]).select(0)).collect();
            Witness { value: toggles.len() as u32, list, toggles }
        };
        let value = witness.value;
        self.lease.grow(2 * size_of::<Witness>() as u64 + 4 * u64::from(2 * k + value))?;
        self.found.lock().unwrap().push(witness);
        match self.aim {
            Aim::Maximum => self.floors.raise(k, value),
            Aim::ClassMaximum => (0..=MAX_N).for_each(|k| self.floors.raise(k, value)),
            Aim::FirstFailure => self.failed[k as usize].store(true, Relaxed),
            Aim::Every => {}
        }
        Ok(())
    }

    /// The starts that exceeded their floor: with their moves, or with the cap that they need at least.
    pub fn into_found(self) -> Vec<Witness> {
        self.found.into_inner().unwrap()
    }
}

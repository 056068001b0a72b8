//! Turns the deepest tendrils into finds, and then narrows the bounds of the best.
//!
//! The upper bound is a solution: out along the tendril, through the bulk by the scout, and back in the
//! mirror. It is replayed by the plain rules. The lower bound is that of the half-way search from the tip.

use super::archive::{Archive, Tendril};
use super::chain::Chain;
use super::gauge::{Gauge, Growth, Width};
use super::request::Hunt;
use crate::puzzle::{Class, Cuts, Graph, List, Moves, Solution};
use crate::results::{Find, Finds};
use crate::search::{Searcher, Verdict, replayed};
use crate::system::{Control, share_map};
use crate::{Error, Result};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::sync::Mutex;

/// First proofs get one list for so many of the breeders', or more for a new leader. Narrowing has its own share.
const BRED_A_LEADER: u64 = 3;
const BRED_A_PROVED: u64 = 12;
const BRED_A_NARROWED: u64 = 8;
/// Beyond this width a search is surely in the bulk. The scout starts so many levels before.
const BULK: Width = Width { first: 600, most: 600, lists: usize::MAX };
const LEVELS_BEFORE_THE_BULK: usize = 14;
/// The lists of a scout, and of the first half-way search. Each further one gets so many times more.
const SCOUTED: u64 = 1 << 20;
const FIRST_ALLOWANCE: u64 = 100_000;
const GROWTH: u64 = 4;
/// A tendril that is so many levels short of the deepest may still be the harder.
const DOUBT: u32 = 10;
const MOST_CONTENDERS: usize = 2 * Finds::KEPT_A_ROW;

struct Contender<const W: usize> {
    graph: Graph,
    /// From the tip to where the scout starts.
    stem: Vec<Cuts<W>>,
    find: Find,
    /// The lower bound from the first allowance, by which contenders can be compared.
    first_bound: u32,
    /// For the next half-way search. `None` if that has no more to show, or no memory.
    allowance: Option<u64>,
    /// The lists that its searches have visited.
    work: u64,
}

pub struct Prover<'a, const W: usize> {
    n: u32,
    report: &'a dyn Fn(&Finds) -> Result<()>,
    archive: &'a Mutex<Archive>,
    control: &'a Control,
    /// Those that may still beat the best find, the most promising first.
    contenders: Vec<Contender<W>>,
    /// The keys of the tips that were tried, and the greatest depth of one that was solved.
    tried: FxHashSet<u64>,
    deepest: u32,
    finds: Finds,
    /// The lists spent on first proofs, and on narrowing.
    proved: u64,
    narrowed: u64,
    lacked_memory: bool,
}

impl<'a, const W: usize> Prover<'a, W> {
    pub fn new(hunt: &'a Hunt, archive: &'a Mutex<Archive>, control: &'a Control) -> Self {
        let mut finds = Finds::default();
        finds.extend(hunt.earlier.iter().cloned());
        Self {
            n: hunt.n,
            report: hunt.report,
            archive,
            control,
            contenders: Vec::new(),
            tried: FxHashSet::default(),
            deepest: 0,
            finds,
            proved: 0,
            narrowed: 0,
            lacked_memory: false,
        }
    }

    /// Does its share of work, now that the breeders have measured so many lists.
    pub fn keep_up_with(&mut self, bred: u64) -> Result<()> {
        while self.proved * BRED_A_LEADER < bred && self.prove_some(self.deepest + 1)? {}
        while self.proved * BRED_A_PROVED < bred && self.prove_some(self.depth_to_contend())? {}
        while self.narrow_one((bred / BRED_A_NARROWED).saturating_sub(self.narrowed))? {}
        Ok(())
    }

    /// Spends whatever time is left.
    pub fn finish(&mut self) -> Result<()> {
        while self.prove_some(self.deepest + 1)? {}
        self.prove_some(self.depth_to_contend())?;
        while self.narrow_one(u64::MAX)? {}
        Ok(())
    }

    /// Whether it has found nothing, and more memory might have helped.
    pub fn is_starved(&self) -> bool {
        self.lacked_memory && self.finds.all().is_empty()
    }

    fn depth_to_contend(&self) -> u32 {
        if self.finds.all().len() < Finds::KEPT_A_ROW {
            0
        } else {
            self.deepest.saturating_sub(DOUBT)
        }
    }

    /// Tries a tendril of at least this depth on each thread. Returns whether there was any.
    fn prove_some(&mut self, depth: u32) -> Result<bool> {
        let next = || self.archive.lock().unwrap().next_to_prove(depth);
        let is_new = |it: &Tendril| self.tried.insert(it.tip.key.min(it.tip.reversed().key));
        let tendrils: Vec<_> =
            std::iter::from_fn(next).filter(is_new).take(rayon::current_num_threads()).collect();
        let (n, control) = (self.n, self.control);
        let outcomes =
            share_map(&tendrils, control, |tendril, _| Contender::proved(n, tendril.tip, control))?;
        self.lacked_memory |= outcomes.iter().any(Result::is_err);
        for (tendril, outcome) in tendrils.iter().zip(outcomes) {
            let Ok((contender, work)) = outcome else { continue };
            self.proved += work;
            let is_new =
                |it: &Contender<W>| self.contenders.iter().all(|old| old.stem[0] != it.stem[0]);
            if let Some(contender) = contender.filter(is_new) {
                let find = contender.find.clone();
                self.deepest = self.deepest.max(tendril.depth);
                self.contenders.push(contender);
                self.publish(find)?;
            }
        }
        Ok(!tendrils.is_empty())
    }

    /// Gives each contender lists in inverse proportion to the square of its rank. Returns whether
    /// the next in turn could be afforded.
    fn narrow_one(&mut self, affordable: u64) -> Result<bool> {
        let best = self.best();
        let ranked = (1u64..).zip(&mut self.contenders);
        let open = ranked.filter_map(|(rank, it)| Some((it.allowance?, rank, it)));
        let next = open.min_by_key(|(allowance, rank, _)| allowance.saturating_mul(rank * rank));
        let Some((allowance, _, contender)) = next.filter(|it| it.0 <= affordable) else {
            return Ok(false);
        };
        let before = contender.work;
        // A solution that is no longer than the best find spares the far dearer search for a bound.
        let mut outcome = contender.shorten(allowance, self.control);
        if outcome.is_ok() && contender.find.at_most() > best {
            outcome = contender.raise_bound(allowance, self.control);
        }
        self.narrowed += (contender.work - before).max(FIRST_ALLOWANCE);
        if outcome.is_err() {
            contender.allowance = None;
        }
        let find = contender.find.clone();
        self.publish(find)?;
        if matches!(outcome, Err(Error::OutOfMemory)) { Ok(true) } else { outcome.map(|()| true) }
    }

    fn best(&self) -> u32 {
        self.finds.all().first().map_or(0, |find| find.at_least)
    }

    fn publish(&mut self, find: Find) -> Result<()> {
        let before = self.finds.clone();
        self.finds.add(find);
        let best = self.best();
        self.contenders.retain(|it| it.find.at_most() > best);
        self.contenders.sort_by_key(|it| Reverse((it.first_bound, it.find.at_most())));
        self.contenders.truncate(MOST_CONTENDERS);
        if self.finds == before { Ok(()) } else { (self.report)(&self.finds) }
    }
}

impl<const W: usize> Contender<W> {
    /// `None` if no solution turns up. Also returns the lists that this took.
    fn proved(n: u32, mut tip: Chain, control: &Control) -> Result<(Option<Self>, u64)> {
        let (_lease, mut gauge) = (control.lease(Gauge::bytes(n))?, Gauge::new(n));
        // The narrow gauge may have taken a bulge for the exit, and so the wrong end for the tip.
        if let Growth::Opens(depth) = gauge.measure(tip, BULK) {
            tip = gauge.tip().filter(|it| it.1 > depth).map_or(tip, |(farther, _)| farther);
        }
        let start = List(tip.values()).canonical();
        let graph = Graph::uncapped(Class { n, sum: start.sum() });
        let tip = Chain::new(n, start.values());
        let stem = match gauge.measure(tip, BULK) {
            Growth::Closed => return Ok((None, gauge.work)),
            Growth::Reverses(_) => vec![tip],
            Growth::Opens(_) => gauge.way_out(),
        };
        let mut stem = Vec::from_iter(stem.iter().map(|list| Cuts::from_values(list.values())));
        stem.truncate(stem.len().saturating_sub(LEVELS_BEFORE_THE_BULK).max(1));
        let searcher = Searcher::new(graph, 0, control)?;
        let middle = searcher.decide(stem[stem.len() - 1], Moves::ANY, SCOUTED)?.into_path();
        let work = gauge.work + searcher.work();
        let Some(middle) = middle else { return Ok((None, work)) };
        let find = Find { at_least: 0, solution: reversal(graph, &graph.around(&stem, middle))? };
        let mut contender = Self { graph, stem, find, first_bound: 0, allowance: None, work };
        contender.raise_bound(FIRST_ALLOWANCE, control)?;
        contender.first_bound = contender.find.at_least;
        let work = contender.work;
        Ok((Some(contender), work))
    }

    /// What the search has shown stands, even if a limit stops it.
    fn raise_bound(&mut self, allowance: u64, control: &Control) -> Result<()> {
        let (searcher, find) = (Searcher::forgetful(self.graph, control)?, &mut self.find);
        let raise = |at_least: u32, _| find.at_least = find.at_least.max(at_least);
        match searcher.shortest(self.stem[0], allowance, raise)? {
            Verdict::Path(path) => {
                *find =
                    Find { at_least: path.len() as u32 - 1, solution: reversal(self.graph, &path)? }
            }
            Verdict::Unknown if find.at_least <= find.at_most() => {}
            _ => {
                return Err(Error::Contradiction(format!(
                    "{} has a solution of {} moves, which an exhaustive search missed",
                    find.list(),
                    find.at_most()
                )));
            }
        }
        self.work += searcher.work();
        self.allowance = (find.at_least < find.at_most()).then(|| allowance.saturating_mul(GROWTH));
        Ok(())
    }

    /// Asks the scout for ever shorter ways through the bulk.
    fn shorten(&mut self, allowance: u64, control: &Control) -> Result<()> {
        let (searcher, stem) = (Searcher::new(self.graph, 0, control)?, self.stem.len() as u32 - 1);
        while self.find.at_least < self.find.at_most() {
            let limit = Moves(self.find.at_most()).short_of(stem + 1);
            let verdict =
                searcher.decide(self.stem[stem as usize], limit, allowance.min(SCOUTED))?;
            let Some(middle) = verdict.into_path() else { break };
            self.find.solution = reversal(self.graph, &self.graph.around(&self.stem, middle))?;
        }
        self.work += searcher.work();
        Ok(())
    }
}

/// The solution of a start, replayed.
fn reversal<const W: usize>(graph: Graph, path: &[Cuts<W>]) -> Result<Solution> {
    replayed(path, path[0].to_list().largest(), graph.mirror(path[0]))
}

//! Questions about single lists of one graph.
//!
//! Three searches share the work. A `dive` solves an easy list at once, and the `scout` most others.
//! Any path that they find is proof. Only the `halfway` search is exhaustive, so it alone can answer
//! no, or show that a solution is shortest.

use super::bounds::{SharedBounds, UNSOLVABLE, bounds_along};
use super::dive;
use super::frozen::frozen_value;
use super::halfway::{Halfway, Stride};
use super::scout::{Round, Scout};
use crate::puzzle::{Cuts, Graph, Moves, Wide};
use crate::system::{Control, Isa};
use crate::tuning::search::{
    DEEP_DIVES, DEEP_MOVES_AN_ELEMENT, DIVE_MOVES_A_CUT, DIVE_SLACK, DIVES_A_ROUND,
    EXHAUSTIVE_A_SCOUTED, EXIT_LISTS, EXIT_STEP, HEAD_START_A_ROOT, LEAST_HEAD_START,
    LEVELS_PAST_THE_EXIT, MOST_ROUNDS, MOST_SCOUTED, REMEMBERED_COMPONENT, SHALLOW_DIVES,
    TENDRIL_WIDTH, VALUES_A_ROUND, WIDENING_A_SCOUT,
};
use crate::{Error, Result};
use crossbeam_utils::CachePadded;
use fastrand::Rng;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Searcher<'a, const W: usize> {
    pub graph: Graph,
    pub control: &'a Control,
    bounds: SharedBounds<'a, W>,
    head_start: u64,
    /// The lists that its searches have visited.
    work: CachePadded<AtomicU64>,
}

/// What a search found.
pub enum Verdict<const W: usize> {
    /// A solution within the limit.
    Path(Vec<Cuts<W>>),
    /// A shared bound shows that there is one.
    Bounded,
    /// There is none. The number of lists visited.
    Refuted(u64),
    /// The search used up its allowance.
    Unknown,
}

impl<const W: usize> Verdict<W> {
    pub fn map<const V: usize>(self, change: fn(Vec<Cuts<W>>) -> Vec<Cuts<V>>) -> Verdict<V> {
        match self {
            Verdict::Path(path) => Verdict::Path(change(path)),
            Verdict::Bounded => Verdict::Bounded,
            Verdict::Refuted(lists) => Verdict::Refuted(lists),
            Verdict::Unknown => Verdict::Unknown,
        }
    }

    pub fn into_path(self) -> Option<Vec<Cuts<W>>> {
        if let Verdict::Path(path) = self { Some(path) } else { None }
    }
}

/// The lists from which another may get its bound.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    /// It sees one list of each mirror pair.
    pub is_known: &'a dyn Fn(Wide) -> bool,
    /// Holds for all of those.
    pub bound: Moves,
    /// No better bound is sought than this.
    pub enough: Moves,
    /// The search gives up after about so many lists.
    pub allowance: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    /// Any solution within the limit, or a shared bound.
    Any,
    /// A shortest one. No shared bound is used.
    Shortest,
}

/// The searches from one list.
struct Pursuit<'a, const W: usize> {
    exhaustive: Halfway<'a, W>,
    /// With the way to the list that it starts from.
    scout: Option<(Vec<Cuts<W>>, Scout<'a, W>)>,
    /// The lists of all its scouts, and of those that have retired.
    scouted: u64,
    retired: u64,
    /// The next scout sets out once a level is so wide.
    next_width: usize,
}

impl<'a, const W: usize> Searcher<'a, W> {
    /// A searcher whose shared bounds take at most `bytes`.
    pub fn new(graph: Graph, bytes: u64, control: &'a Control) -> Result<Self> {
        let head_start =
            (HEAD_START_A_ROOT * graph.pairs().isqrt()).clamp(LEAST_HEAD_START, MOST_SCOUTED);
        let bounds = SharedBounds::within(bytes, control)?;
        Ok(Self { graph, control, bounds, head_start, work: Default::default() })
    }

    /// A searcher that shares nothing between its searches, for a class of any size.
    pub fn forgetful(graph: Graph, control: &'a Control) -> Result<Self> {
        let bounds = SharedBounds::within(0, control)?;
        Ok(Self { graph, control, bounds, head_start: LEAST_HEAD_START, work: Default::default() })
    }

    /// The lists that its searches have visited so far, dives aside.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Drops the shared bounds, and gives their memory back.
    pub fn forget(&self) {
        self.bounds.forget();
    }

    /// Whether `start` has a solution of at most `limit` moves. Exact either way.
    pub fn within(&self, start: Cuts<W>, limit: Moves) -> Result<bool> {
        Ok(!matches!(self.decide(start, limit, u64::MAX)?, Verdict::Refuted(_)))
    }

    /// As [`Searcher::within`], but it gives up after about `allowance` lists.
    pub fn decide(&self, start: Cuts<W>, limit: Moves, allowance: u64) -> Result<Verdict<W>> {
        let hamming = start.hamming(self.graph.mirror(start));
        let tries = if is_deep(start, limit) { DEEP_DIVES } else { SHALLOW_DIVES };
        let reach = limit.min(Moves(DIVE_MOVES_A_CUT * hamming + DIVE_SLACK));
        match self.dive(start, reach, tries) {
            Some(path) => Ok(Verdict::Path(path)),
            None => self.pursue(start, limit, Want::Any, allowance, None, |_, _| ()),
        }
    }

    /// Whether the scout finds a solution within `limit` in its head start, and within `allowance`.
    pub fn soon_finds(&self, start: Cuts<W>, limit: Moves, allowance: u64) -> Result<bool> {
        let verdict = self.decide(start, limit, allowance.min(self.head_start))?;
        Ok(matches!(verdict, Verdict::Path(_) | Verdict::Bounded))
    }

    /// The bound that `start` gets from the nearest list that `near` knows, from a shared bound close by, or from
    /// its own solution if the middle of that is nearer. `None` if it is unsolvable, and any number of moves if
    /// the search gives up.
    pub fn bound_via(&self, start: Cuts<W>, near: Near) -> Result<Option<Moves>> {
        let mut search = Halfway::new(self.graph, start, Moves::ANY, self.control)?;
        while search.visited_count() <= near.allowance {
            let depth = search.depth();
            if let Some(way) = search.way_to(|list| (near.is_known)(list.resized())) {
                let is_enough = near.bound.via(depth) <= near.enough;
                let bound = if is_enough { near.bound } else { self.leave_by(&way, near.bound)? };
                return Ok(Some(bound.via(depth)));
            } else if let Some(shared) = self.shared_bound(&search) {
                return Ok((shared != UNSOLVABLE).then(|| shared.via(depth)));
            }
            match search.advance()? {
                Stride::Going => {}
                Stride::Met => return Ok(Some(Moves(2 * search.depth()))),
                Stride::Ended => {
                    self.remember_unsolvable(&search);
                    return Ok(None);
                }
            }
        }
        Ok(Some(Moves::ANY))
    }

    /// Lowers the `bound` of the last list of a way out of a tendril by solving it, and shares the bounds of the way.
    fn leave_by(&self, way: &[Cuts<W>], mut bound: Moves) -> Result<Moves> {
        loop {
            let limit = bound.short_of(EXIT_STEP);
            bound = match self.decide(way[way.len() - 1], limit, EXIT_LISTS)? {
                Verdict::Path(path) => Moves(path.len() as u32 - 1),
                Verdict::Bounded => limit,
                Verdict::Refuted(_) | Verdict::Unknown => break,
            };
        }
        for (&list, distance) in way.iter().rev().zip(0..) {
            self.bounds.remember(self.graph.canonical(list), bound.via(distance));
        }
        Ok(bound)
    }

    /// For a search without a limit that has ended.
    fn remember_unsolvable(&self, search: &Halfway<W>) {
        if search.visited_count() >= REMEMBERED_COMPONENT {
            search.visited().for_each(|list| self.bounds.remember(list, UNSOLVABLE));
        }
    }

    /// The least one in the last level, if that is narrow enough to be worth a look.
    fn shared_bound(&self, search: &Halfway<W>) -> Option<Moves> {
        let narrow = Some(search.frontier()).filter(|level| level.len() <= TENDRIL_WIDTH)?;
        narrow.filter_map(|list| self.bounds.get(list)).min()
    }

    /// Whether a search of at most about `lists` lists shows that `start` has no solution within `limit`.
    pub fn is_trapped(&self, start: Cuts<W>, limit: Moves, lists: u64) -> Result<bool> {
        if self.graph.stuck_value(start).is_some() {
            return Ok(true);
        }
        let mut search = Halfway::new(self.graph, start, limit, self.control)?;
        while search.visited_count() <= lists {
            match search.advance()? {
                Stride::Going => {}
                step => return Ok(step == Stride::Ended),
            }
        }
        Ok(false)
    }

    /// Whether a scout shows that `start` is within the bound that is enough for `near`, by a known list or the middle
    /// of a solution close by. It heads for the reverse, and so for the lists that a flood reaches first.
    pub fn is_near(&self, start: Cuts<W>, near: Near) -> Result<bool> {
        let is_known = |list: Cuts<W>| (near.is_known)(list.resized());
        let Some(moves) = near.enough.0.checked_sub(near.bound.0).map(|spare| spare / 2) else {
            return Ok(false);
        };
        if is_known(start) {
            return Ok(true);
        }
        let (mut scout, mut seen) = (Scout::new(self.graph, start, Moves::ANY, self.control)?, 1);
        scout.keep_within(moves);
        while moves > 0 && (seen as u64) < near.allowance {
            match scout.advance()? {
                Round::Going if !scout.lists().skip(seen).any(is_known) => {}
                round => return Ok(!matches!(round, Round::Exhausted)),
            }
            seen = scout.lists().len();
        }
        Ok(false)
    }

    /// A shortest solution, unless that takes more than about `allowance` lists. `report` hears of
    /// each better lower bound, and of the best solution's length so far.
    pub fn shortest(
        &self,
        start: Cuts<W>,
        allowance: u64,
        report: impl FnMut(u32, Option<u32>),
    ) -> Result<Verdict<W>> {
        let best = self.greedy([start, self.graph.mirror(start)])?;
        self.pursue(start, Moves::ANY, Want::Shortest, allowance, best, report)
    }

    /// As [`Searcher::shortest`], for a list that is known to have a solution.
    pub fn solve(&self, start: Cuts<W>, allowance: u64) -> Result<Option<Vec<Cuts<W>>>> {
        match self.shortest(start, allowance, |_, _| ())? {
            Verdict::Path(path) => Ok(Some(path)),
            Verdict::Unknown => Ok(None),
            _ => Err(Error::Contradiction(format!(
                "{} was found solvable, but a search from it finds no solution",
                start.to_list()
            ))),
        }
    }

    /// The shortest way that dives find. Where values are large an exact search is dear, and
    /// each pair of moves saved here divides its cost by about the sum of the list.
    pub(super) fn greedy(&self, [start, goal]: [Cuts<W>; 2]) -> Result<Option<Vec<Cuts<W>>>> {
        let (hamming, rounds) =
            (start.hamming(goal), (self.graph.class.n / VALUES_A_ROUND).min(MOST_ROUNDS) + 1);
        let mut rng = Rng::with_seed(start.fingerprint());
        for limit in (0..=start.count() + 2).map(|detours| hamming + 2 * detours) {
            for _ in 0..rounds {
                self.control.check()?;
                if let Some(path) = self.dive_with([start, goal], limit, DIVES_A_ROUND, &mut rng) {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    pub fn dive(&self, start: Cuts<W>, limit: Moves, tries: u32) -> Option<Vec<Cuts<W>>> {
        let ends = [start, self.graph.mirror(start)];
        self.dive_with(ends, limit.0, tries, &mut Rng::with_seed(start.fingerprint()))
    }

    fn dive_with(
        &self,
        ends: [Cuts<W>; 2],
        limit: u32,
        tries: u32,
        rng: &mut Rng,
    ) -> Option<Vec<Cuts<W>>> {
        Isa::best().run(
            #[inline(always)]
            || dive::dive(&self.graph, ends, limit, tries, rng),
        )
    }

    /// Lets the scout and the half-way search take turns. `best` is a solution that is known already.
    fn pursue(
        &self,
        start: Cuts<W>,
        mut limit: Moves,
        want: Want,
        allowance: u64,
        mut best: Option<Vec<Cuts<W>>>,
        mut report: impl FnMut(u32, Option<u32>),
    ) -> Result<Verdict<W>> {
        let exhaustive = Halfway::new(self.graph, start, limit, self.control)?;
        let mut pursuit =
            Pursuit { exhaustive, scout: None, scouted: 0, retired: 0, next_width: 0 };
        let head_start = if want == Want::Any { self.head_start } else { LEAST_HEAD_START };
        let reverse = self.graph.mirror(start);
        let hamming = start.hamming(reverse);
        // The scout would lose itself in a tendril, so a deep list is first searched in full.
        let mut in_tendril = best.is_none() && is_deep(start, limit);
        let verdict = loop {
            let (depth, visited) = (pursuit.exhaustive.depth(), pursuit.exhaustive.visited_count());
            let at_least = hamming.max(2 * depth + 2);
            let moves = best.as_ref().map(|path| path.len() as u32 - 1);
            report(moves.map_or(at_least, |moves| moves.min(at_least)), moves);
            if let Some(path) = best.take_if(|_| want == Want::Any || moves <= Some(at_least)) {
                break Verdict::Path(path);
            } else if frozen_value(self.graph.class, [start, reverse], visited).is_some() {
                break Verdict::Refuted(visited);
            } else if visited + pursuit.scouted > allowance {
                break Verdict::Unknown;
            } else if let Some(moves) = moves {
                limit = Moves(moves - 2);
                pursuit.tighten(limit);
            }
            in_tendril &= pursuit.exhaustive.frontier().len() <= TENDRIL_WIDTH;
            if want == Want::Any {
                match self.shared_bound(&pursuit.exhaustive) {
                    Some(UNSOLVABLE) => break Verdict::Refuted(0),
                    Some(bound) if bound.via(depth) <= limit => break Verdict::Bounded,
                    _ => {}
                }
            }
            let turn = (head_start + visited / EXHAUSTIVE_A_SCOUTED).min(allowance - visited);
            if !in_tendril && let Some(path) = self.scout(&mut pursuit, limit, turn)? {
                best = Some(path);
                continue;
            }
            match pursuit.exhaustive.advance()? {
                Stride::Going => {}
                Stride::Met => break Verdict::Path(pursuit.exhaustive.path()),
                Stride::Ended => {
                    break best.map_or(
                        Verdict::Refuted(pursuit.exhaustive.visited_count()),
                        Verdict::Path,
                    );
                }
            }
        };
        self.work.fetch_add(pursuit.exhaustive.visited_count() + pursuit.scouted, Relaxed);
        match &verdict {
            Verdict::Path(path) if is_deep(start, limit) => bounds_along(&self.graph, path)
                .for_each(|(list, bound)| self.bounds.remember(self.graph.canonical(list), bound)),
            Verdict::Refuted(1..) if limit == Moves::ANY && want == Want::Any => {
                self.remember_unsolvable(&pursuit.exhaustive)
            }
            _ => {}
        }
        Ok(verdict)
    }

    /// Runs the scout until it has visited `lists` in all. It retires when it has nothing left to try, or no
    /// memory to try it in. A tendril may go on past a wide place, so another then sets out from further on.
    fn scout(
        &self,
        pursuit: &mut Pursuit<'a, W>,
        limit: Moves,
        lists: u64,
    ) -> Result<Option<Vec<Cuts<W>>>> {
        let width = pursuit.exhaustive.frontier().len();
        if pursuit.scout.is_none() && width >= pursuit.next_width {
            pursuit.retired = pursuit.scouted;
            pursuit.next_width = width.max(TENDRIL_WIDTH) * WIDENING_A_SCOUT;
            let mut stem = pursuit.exhaustive.way_out();
            stem.truncate(stem.len().saturating_sub(LEVELS_PAST_THE_EXIT).max(1));
            let (exit, limit) = (stem[stem.len() - 1], limit.short_of(stem.len() as u32 - 1));
            pursuit.scout = Some((stem, Scout::new(self.graph, exit, limit, self.control)?));
        }
        while let Some((stem, scout)) = &mut pursuit.scout
            && pursuit.scouted - pursuit.retired < lists
        {
            self.control.check()?;
            let round = scout.advance();
            pursuit.scouted = pursuit.retired + scout.work();
            match round {
                Ok(Round::Going) if scout.work() < MOST_SCOUTED => {}
                Ok(Round::Solved(middle)) => return Ok(Some(self.graph.around(stem, middle))),
                _ => pursuit.scout = None,
            }
        }
        Ok(None)
    }
}

impl<const W: usize> Pursuit<'_, W> {
    fn tighten(&mut self, limit: Moves) {
        self.exhaustive.tighten(limit);
        if let Some((stem, scout)) = &mut self.scout {
            scout.tighten(limit.short_of(stem.len() as u32 - 1));
        }
    }
}

fn is_deep<const W: usize>(start: Cuts<W>, limit: Moves) -> bool {
    limit.0 >= DEEP_MOVES_AN_ELEMENT * start.count()
}

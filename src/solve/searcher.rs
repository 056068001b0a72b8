//! Questions about single lists of one graph, answered by ever more thorough searches.
//!
//! Write f(x) for the moves that x needs. Walking from x to y, reversing y and walking back in the
//! mirror shows f(x) ≤ f(y) + 2·d(x,y). Hard lists sit in long tendrils with a common exit, so the
//! bounds learnt from one solution settle its whole tendril. All threads share them.

use super::halfway::{Halfway, Step};
use super::{Cuts, Graph, dive};
use crate::Result;
use crate::runtime::{Control, Isa, Lease};
use dashmap::DashMap;
use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A limit that allows any number of moves.
pub const ANY: u32 = u32::MAX - 1;
/// Stored in place of a bound for a list with no solution.
const UNSOLVABLE: u32 = u32::MAX;

/// The lists that the first beam keeps at each level, and the factor from one beam to the next.
const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
/// Levels larger than this have left the tendril, and are not looked up among the bounds.
const LOOKUP_WIDTH: usize = 256;
/// Smaller unsolvable components are cheaper to search again than to remember.
const REMEMBERED_COMPONENT: u64 = 64;

pub struct Searcher<'a, const W: usize> {
    pub graph: Graph,
    control: &'a Control,
    /// Upper bounds on f, by canonical list. Forgetting one costs only time.
    bounds: DashMap<Cuts<W>, u32, FxBuildHasher>,
    room: AtomicU64,
    lease: Lease<'a>,
}

/// What one search of limited width found.
pub enum Attempt<const W: usize> {
    /// A solution, and whether it is known to be a shortest one.
    Path(Vec<Cuts<W>>, bool),
    /// A shared bound shows that a solution within the limit exists.
    Bounded,
    /// There is no solution within the limit. The number of lists visited.
    Refuted(u64),
    Unknown,
}

impl<'a, const W: usize> Searcher<'a, W> {
    /// A table entry, with room for the table to double.
    const BOUND_BYTES: u64 = 3 * size_of::<(Cuts<W>, u32)>() as u64;

    pub fn new(graph: Graph, control: &'a Control) -> Result<Self> {
        let room = control.spare() / 8 / Self::BOUND_BYTES;
        Ok(Self {
            graph,
            control,
            bounds: DashMap::default(),
            room: room.into(),
            lease: control.lease(0)?,
        })
    }

    /// Whether `start` has a solution of at most `limit` moves. Exact either way.
    pub fn within(&self, start: Cuts<W>, limit: u32) -> Result<bool> {
        let hamming = start.hamming(self.graph.mirror(start));
        // A limit far above the number of cuts to toggle is for a deep list, where greed fails.
        let tries = if limit < 6 * start.count() { 12 } else { 2 };
        if self.dive(start, limit.min(3 * hamming + 16), tries).is_some() {
            return Ok(true);
        }
        let mut width = FIRST_WIDTH;
        loop {
            match self.attempt(start, limit, width, true, |_| ())? {
                Attempt::Path(path, _) => {
                    self.learn(&path);
                    return Ok(true);
                }
                Attempt::Bounded => return Ok(true),
                Attempt::Refuted(_) => return Ok(false),
                Attempt::Unknown => width = width.saturating_mul(WIDENING),
            }
        }
    }

    /// A shortest solution, or the size of the component if there is none. No shared bound is used.
    /// `report` hears of each better lower bound, and of the best solution's length so far.
    pub fn shortest(
        &self,
        start: Cuts<W>,
        mut report: impl FnMut(u32, Option<u32>),
    ) -> Result<std::result::Result<Vec<Cuts<W>>, u64>> {
        let mut at_least = start.hamming(self.graph.mirror(start));
        let mut best = self.greedy(start)?;
        let mut width = FIRST_WIDTH;
        loop {
            let moves = best.as_ref().map(|path| path.len() as u32 - 1);
            report(at_least, moves);
            if moves == Some(at_least) {
                break;
            }
            let limit = moves.map_or(ANY, |moves| moves - 2);
            let proved = |depth: u32| {
                at_least = at_least.max(2 * depth + 2);
                report(at_least, moves);
            };
            match self.attempt(start, limit, width, false, proved)? {
                Attempt::Path(path, exact) => {
                    best = Some(path);
                    if exact {
                        break;
                    }
                }
                Attempt::Refuted(visited) if best.is_none() => return Ok(Err(visited)),
                Attempt::Refuted(_) => break,
                // Past this width a beam costs about as much as the proof that must follow it.
                Attempt::Unknown if best.is_some() && width > 1000 => width = usize::MAX,
                Attempt::Unknown | Attempt::Bounded => width = width.saturating_mul(WIDENING),
            }
        }
        let path = best.expect("every exit from the loop has a solution");
        self.learn(&path);
        Ok(Ok(path))
    }

    /// The shortest solution that dives find. Where values are large an exact search is dear, and
    /// each pair of moves saved here divides its cost by about the sum of the list.
    fn greedy(&self, start: Cuts<W>) -> Result<Option<Vec<Cuts<W>>>> {
        let (hamming, rounds) =
            (start.hamming(self.graph.mirror(start)), self.graph.class.n.min(256) / 8 + 1);
        let mut rng = Rng::with_seed(start.fingerprint());
        for limit in (0..=start.count() + 2).map(|detours| hamming + 2 * detours) {
            for _ in 0..rounds {
                self.control.check()?;
                if let Some(path) = self.dive_with(start, limit, 16, &mut rng) {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    pub fn dive(&self, start: Cuts<W>, limit: u32, tries: u32) -> Option<Vec<Cuts<W>>> {
        self.dive_with(start, limit, tries, &mut Rng::with_seed(start.fingerprint()))
    }

    fn dive_with(
        &self,
        start: Cuts<W>,
        limit: u32,
        tries: u32,
        rng: &mut Rng,
    ) -> Option<Vec<Cuts<W>>> {
        Isa::best().run(
            #[inline(always)]
            || dive::dive(&self.graph, start, limit, tries, rng),
        )
    }

    /// One half-way search that keeps `width` lists a level. `proved` hears of each depth that was
    /// searched in full without a meeting.
    pub fn attempt(
        &self,
        start: Cuts<W>,
        limit: u32,
        width: usize,
        use_bounds: bool,
        mut proved: impl FnMut(u32),
    ) -> Result<Attempt<W>> {
        let mut search = Halfway::new(self.graph, start, limit, self.control)?;
        // A trimmed search can wander for ever, or circle a cycle that is too narrow to be trimmed.
        let (patience, mut exact_depth) = (2 * start.count() + 16, 0);
        while search.trimmed_levels() < patience && search.depth() < exact_depth + 4 * patience {
            if use_bounds && search.trimmed_levels() == 0 && search.frontier().len() <= LOOKUP_WIDTH
            {
                let known = search
                    .frontier()
                    .filter_map(|list| self.bounds.get(&list).map(|bound| *bound))
                    .min();
                match known {
                    Some(UNSOLVABLE) => return Ok(Attempt::Refuted(0)),
                    Some(bound) if bound + 2 * search.depth() <= limit => {
                        return Ok(Attempt::Bounded);
                    }
                    _ => {}
                }
            }
            search.trim(width);
            let exact = search.trimmed_levels() == 0;
            match search.advance()? {
                Step::Going if exact => {
                    exact_depth = search.depth();
                    proved(exact_depth);
                }
                Step::Going => {}
                Step::Met => return Ok(Attempt::Path(search.path(), exact)),
                Step::Ended if exact => {
                    if use_bounds && limit == ANY && search.visited_count() >= REMEMBERED_COMPONENT
                    {
                        search.visited().for_each(|list| self.remember(list, UNSOLVABLE));
                    }
                    return Ok(Attempt::Refuted(search.visited_count()));
                }
                Step::Ended => break,
            }
        }
        Ok(Attempt::Unknown)
    }

    fn learn(&self, path: &[Cuts<W>]) {
        for (list, bound) in bounds_along(&self.graph, path) {
            self.remember(self.graph.canonical(list), bound);
        }
    }

    fn remember(&self, canonical: Cuts<W>, bound: u32) {
        if let Some(mut known) = self.bounds.get_mut(&canonical) {
            *known = bound.min(*known);
        } else if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1)).is_ok()
            && self.lease.grow(Self::BOUND_BYTES).is_ok()
        {
            self.bounds.insert(canonical, bound);
        }
    }
}

/// An upper bound on f for the lists of a solution.
///
/// Strip the stem along which the solution ends as it began, in the mirror. What is left reverses
/// its first list in c moves, and with its own mirror image it forms a cycle on which every list is
/// c moves from its reverse. A list s moves up the stem needs at most c + 2s.
pub fn bounds_along<const W: usize>(
    graph: &Graph,
    path: &[Cuts<W>],
) -> impl Iterator<Item = (Cuts<W>, u32)> {
    let moves = path.len() - 1;
    let stem = (0..=moves / 2)
        .rfind(|&index| graph.mirror(path[index]) == path[moves - index])
        .unwrap_or(0);
    path[..moves - stem]
        .iter()
        .enumerate()
        .map(move |(index, &list)| (list, (moves - 2 * index.min(stem)) as u32))
}

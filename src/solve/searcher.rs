//! Questions about single lists of one graph, answered by ever more thorough searches.
//!
//! Write f(x) for the moves that x needs. Walking from x to y, reversing y and walking back in the
//! mirror shows f(x) ≤ f(y) + 2·d(x,y). Hard lists sit in long tendrils with a common exit, so the
//! bounds learnt from one solution settle its whole tendril. All threads share them.

use super::dive;
use super::halfway::{Halfway, Step};
use crate::Result;
use crate::kernel::Isa;
use crate::puzzle::{Cuts, Graph, Moves};
use crate::runtime::{Control, Lease};
use dashmap::DashMap;
use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Stored in place of a bound for a list with no solution.
const UNSOLVABLE: Moves = Moves(u32::MAX);

/// The lists that the first beam keeps at each level, and the factor from one beam to the next.
const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
/// Levels larger than this have left the tendril, and are not looked up among the bounds.
const LOOKUP_WIDTH: usize = 256;
/// Smaller unsolvable components are cheaper to search again than to remember.
const REMEMBERED_COMPONENT: u64 = 64;
/// Past this width a beam costs about as much as the proof that must follow it.
const WIDEST_USEFUL_BEAM: usize = 1000;
/// A limit of this many moves for each element is for a deep list, where greed fails.
const DEEP_MOVES_AN_ELEMENT: u32 = 6;
/// The dives that are tried before any search, for a shallow list and for a deep one.
const SHALLOW_DIVES: u32 = 12;
const DEEP_DIVES: u32 = 2;
/// The dives between two looks at the clock, while a shortest solution is sought.
const DIVES_A_ROUND: u32 = 16;
/// Large values have more splits to choose from, and get more rounds.
const VALUES_A_ROUND: u32 = 8;
const MOST_ROUNDS: u32 = 32;
/// A dive gives up after so many moves for each cut that must change, and so many more.
const DIVE_MOVES_A_CUT: u32 = 3;
const DIVE_SLACK: u32 = 16;
/// A beam gives up after so many trimmed levels, or so many times as many levels of any kind.
const TRIMS_AN_ELEMENT: u32 = 2;
const SPARE_TRIMS: u32 = 16;
const LEVELS_A_TRIM: u32 = 4;

pub struct Searcher<'a, const W: usize> {
    pub graph: Graph,
    control: &'a Control,
    /// Upper bounds on f, by canonical list. Forgetting one costs only time.
    bounds: DashMap<Cuts<W>, Moves, FxBuildHasher>,
    /// How many of them are kept before all are forgotten.
    room: u64,
    remembered: AtomicU64,
    /// The lists that its half-way searches have visited.
    work: AtomicU64,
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

    /// A searcher whose shared bounds take at most `bytes`.
    pub fn new(graph: Graph, bytes: u64, control: &'a Control) -> Result<Self> {
        Ok(Self {
            graph,
            control,
            bounds: DashMap::default(),
            room: bytes / Self::BOUND_BYTES,
            remembered: 0.into(),
            work: 0.into(),
            lease: control.lease(0)?,
        })
    }

    /// A searcher that shares nothing between its searches.
    pub fn forgetful(graph: Graph, control: &'a Control) -> Result<Self> {
        Self::new(graph, 0, control)
    }

    /// The lists that its searches have visited so far, the smallest searches aside.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Drops the shared bounds, and gives their memory back.
    pub fn forget(&self) {
        let remembered = self.remembered.swap(0, Relaxed);
        self.bounds.clear();
        self.bounds.shrink_to_fit();
        self.lease.shrink(remembered * Self::BOUND_BYTES);
    }

    /// Whether `start` has a solution of at most `limit` moves. Exact either way.
    pub fn within(&self, start: Cuts<W>, limit: Moves) -> Result<bool> {
        let hamming = start.hamming(self.graph.mirror(start));
        let is_deep = limit.0 >= DEEP_MOVES_AN_ELEMENT * start.count();
        let tries = if is_deep { DEEP_DIVES } else { SHALLOW_DIVES };
        if self
            .dive(start, limit.min(Moves(DIVE_MOVES_A_CUT * hamming + DIVE_SLACK)), tries)
            .is_some()
        {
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
            let limit = moves.map_or(Moves::ANY, |moves| Moves(moves - 2));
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
                Attempt::Unknown if best.is_some() && width > WIDEST_USEFUL_BEAM => {
                    width = usize::MAX
                }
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
        let (hamming, rounds) = (
            start.hamming(self.graph.mirror(start)),
            (self.graph.class.n / VALUES_A_ROUND).min(MOST_ROUNDS) + 1,
        );
        let mut rng = Rng::with_seed(start.fingerprint());
        for limit in (0..=start.count() + 2).map(|detours| hamming + 2 * detours) {
            for _ in 0..rounds {
                self.control.check()?;
                if let Some(path) = self.dive_with(start, limit, DIVES_A_ROUND, &mut rng) {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    pub fn dive(&self, start: Cuts<W>, limit: Moves, tries: u32) -> Option<Vec<Cuts<W>>> {
        self.dive_with(start, limit.0, tries, &mut Rng::with_seed(start.fingerprint()))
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
        limit: Moves,
        width: usize,
        use_bounds: bool,
        proved: impl FnMut(u32),
    ) -> Result<Attempt<W>> {
        let mut search = Halfway::new(self.graph, start, limit.0, self.control)?;
        let attempt = self.pursue(&mut search, start, limit, width, use_bounds, proved);
        if search.visited_count() >= REMEMBERED_COMPONENT {
            self.work.fetch_add(search.visited_count(), Relaxed);
        }
        attempt
    }

    fn pursue(
        &self,
        search: &mut Halfway<W>,
        start: Cuts<W>,
        limit: Moves,
        width: usize,
        use_bounds: bool,
        mut proved: impl FnMut(u32),
    ) -> Result<Attempt<W>> {
        // A trimmed search can wander for ever, or circle a cycle that is too narrow to be trimmed.
        let (most_trims, mut exact_depth) = (TRIMS_AN_ELEMENT * start.count() + SPARE_TRIMS, 0);
        while search.trimmed_levels() < most_trims
            && search.depth() < exact_depth + LEVELS_A_TRIM * most_trims
        {
            if use_bounds && search.trimmed_levels() == 0 && search.frontier().len() <= LOOKUP_WIDTH
            {
                let known = search
                    .frontier()
                    .filter_map(|list| self.bounds.get(&list).map(|bound| *bound))
                    .min();
                match known {
                    Some(UNSOLVABLE) => return Ok(Attempt::Refuted(0)),
                    Some(bound) if bound.via(search.depth()) <= limit => {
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
                    if use_bounds
                        && limit == Moves::ANY
                        && search.visited_count() >= REMEMBERED_COMPONENT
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

    fn remember(&self, canonical: Cuts<W>, bound: Moves) {
        if let Some(mut known) = self.bounds.get_mut(&canonical) {
            *known = bound.min(*known);
            return;
        }
        if self.room > 0 && self.lease.grow(Self::BOUND_BYTES).is_ok() {
            self.bounds.insert(canonical, bound);
            // Starts are settled by depth and by block, so the recent bounds are the useful ones.
            if self.remembered.fetch_add(1, Relaxed) == self.room {
                self.forget();
            }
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
) -> impl Iterator<Item = (Cuts<W>, Moves)> {
    let moves = path.len() - 1;
    let stem = (0..=moves / 2)
        .rfind(|&index| graph.mirror(path[index]) == path[moves - index])
        .unwrap_or(0);
    path[..moves - stem]
        .iter()
        .enumerate()
        .map(move |(index, &list)| (list, Moves((moves - 2 * index.min(stem)) as u32)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, Narrow};

    #[test]
    fn shared_bounds_stay_within_their_share_and_can_be_given_back() {
        let (control, share) = (Control::with_memory(1 << 30), 400 << 10);
        let graph = Graph::uncapped(Class { n: 16, sum: 100 });
        let searcher = Searcher::<2>::new(graph, share, &control).unwrap();
        let mut most = 0;
        for key in 0..50_000 {
            let mut list = Narrow::EMPTY;
            list.insert(key, 1);
            searcher.remember(list, Moves(10));
            most = most.max(control.capacity() - control.spare());
        }
        assert!((share / 2..=share).contains(&most) && !searcher.bounds.is_empty());
        searcher.forget();
        assert_eq!(control.spare(), control.capacity());
    }
}

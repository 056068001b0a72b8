//! The search from a pattern: all splits, and the merges inside its runs.
//!
//! Each of its **states** is what every list of the pattern becomes by the same moves. Where the ends of
//! two runs could merge if they met, their values are a **join**. A list in which no join are neighbours
//! has no other moves than the search makes. For the others, the two runs are glued, and the search goes
//! on from the states that it has.

use super::arrangements::Arrangements;
use super::frozen::{Clamps, Frozen};
use super::ladder::{Ladder, Rung};
use super::layout::Middles;
use super::moves::MovesBySet;
use super::pattern::Pattern;
use super::ranks::{MOST_VALUES, Pairs, members};
use super::trapped::{Census, Exhausted, Remembered, Shape};
use crate::Result;
use crate::engine::sweep::Set;
use crate::puzzle::{Length, Wide};
use crate::system::{Control, Isa, Lease};
use crate::tuning::descent::{LEAST_RECALLED, LEAST_REMEMBERED};
use smallvec::SmallVec;
use std::ops::Range;

/// What all searches in one class share.
pub struct Descent<'a> {
    pub ladder: Ladder,
    pub(super) control: &'a Control,
    moves: MovesBySet,
    clamps: Clamps,
    remembered: Remembered<'a>,
}

/// Decides the single lists that patterns leave in doubt.
pub trait Doubts {
    /// Whether a list is solvable. If it is, it answers for the moves of all lists above the core that
    /// come to it within `radius` moves and by no other list of the core, since they may have stopped at it.
    fn decide(&mut self, list: Wide, radius: u32) -> Result<bool>;

    /// As [`Doubts::decide`], for a far list that leads to the list `end` of the core in at most `distance` moves.
    fn decide_far(&mut self, list: Wide, radius: u32, end: Wide, distance: u32) -> Result<()>;

    /// Hears of a missed list of the core that is so many moves from a reached one.
    fn is_near(&mut self, list: Wide, distance: u32) -> Result<()>;
}

impl<'a> Descent<'a> {
    /// It may take `bytes` to remember large searches.
    pub fn new(ladder: Ladder, bytes: u64, control: &'a Control) -> Result<Self> {
        let (moves, clamps) = (MovesBySet::new(&ladder), Clamps::of(ladder.class));
        Ok(Self { ladder, control, moves, clamps, remembered: Remembered::within(bytes, control)? })
    }

    /// The frozen lists of a set.
    pub fn frozen_lists(&self, set: Set) -> u64 {
        let (pattern, none) = (Pattern::of(set), Pairs::default());
        let frozen = self.clamps.within(set);
        if frozen.is_empty() {
            0
        } else {
            Arrangements::of(&pattern, &none).count() - frozen.thawed(&pattern, &none)
        }
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub middles: Middles,
    pub set: Set,
    /// The moves of some way from the pattern.
    pub depth: u16,
    /// The ranks that are in any of its joins. It is set when the state is expanded.
    joining: u16,
    /// The state before it in its bucket.
    next: u32,
}

/// A pattern, and how far its search has come. Its states are the first of the [`Search`].
#[derive(Clone)]
pub struct Branch {
    pub pattern: Pattern,
    pub joins: Pairs,
    /// The lists in which any of these are neighbours have been dealt with.
    pub apart: Pairs,
    /// If it has come to the core too late to stop there, the first state that did. It is then far.
    pub late: Option<State>,
    /// The states that are still to expand, the next last.
    pending: SmallVec<[Range<u32>; 8]>,
}

impl Branch {
    #[inline(always)]
    pub fn lists(&self) -> Arrangements<'_> {
        Arrangements::of(&self.pattern, &self.apart)
    }

    pub fn is_exhausted(&self) -> bool {
        self.pending.is_empty()
    }
}

/// Says that no list of a branch is left: each comes to a lower set in time, or has been dealt with.
pub struct Emptied;
pub type Growth = std::result::Result<(), Emptied>;

const NONE: u32 = u32::MAX;
const LEAST_BUCKETS: usize = 1 << 10;

/// The states of a branch, followed by those that each further glue has added.
pub struct Search<'a> {
    pub descent: &'a Descent<'a>,
    pub frozen: Frozen,
    /// That of the pattern's own set.
    pub rung: Rung,
    pub states: Vec<State>,
    /// The last state of each.
    buckets: Vec<u32>,
    isa: Isa,
    lease: Lease<'a>,
}

impl<'a> Search<'a> {
    /// A search from all orders of a set.
    pub fn new(descent: &'a Descent, set: Set) -> Result<(Self, Branch)> {
        let mut search = Self {
            descent,
            frozen: descent.clamps.within(set),
            rung: descent.ladder.rung(set),
            states: Vec::new(),
            buckets: vec![NONE; LEAST_BUCKETS],
            isa: Isa::best(),
            lease: descent.control.lease(0)?,
        };
        let (pattern, none) = (Pattern::of(set), Pairs::default());
        search.insert(pattern.root, set, 0);
        let pending = std::iter::once(0..1).collect();
        Ok((search, Branch { pattern, joins: none, apart: none, late: None, pending }))
    }

    /// From how far away other lists may have stopped at those of its set.
    pub fn radius(&self) -> u32 {
        (self.descent.ladder.height - self.rung.height).into()
    }

    #[inline(always)]
    fn bucket(&self, middles: Middles) -> usize {
        (middles.hash() >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    #[inline(always)]
    fn insert(&mut self, middles: Middles, set: Set, depth: u16) {
        let bucket = self.bucket(middles);
        let mut index = self.buckets[bucket];
        while let Some(state) = self.states.get(index as usize) {
            if state.middles == middles {
                return;
            }
            index = state.next;
        }
        let next = std::mem::replace(&mut self.buckets[bucket], self.states.len() as u32);
        self.states.push(State { middles, set, depth, joining: 0, next });
    }

    /// Goes back to the first so many states.
    pub fn truncate(&mut self, count: usize) {
        for index in (count..self.states.len()).rev() {
            let bucket = self.bucket(self.states[index].middles);
            self.buckets[bucket] = self.states[index].next;
        }
        self.states.truncate(count);
    }

    /// Sizes the buckets and the lease for so many more expansions.
    fn make_room(&mut self, expansions: usize) -> Result<()> {
        self.descent.control.check()?;
        let wanted = (2 * (self.states.len() + expansions)).next_power_of_two().max(LEAST_BUCKETS);
        if (wanted..=16 * wanted).contains(&self.buckets.len()) {
            return Ok(());
        }
        self.lease.resize((wanted * (size_of::<u32>() + size_of::<State>())) as u64)?;
        self.states.shrink_to(wanted);
        self.buckets = vec![NONE; wanted];
        for index in 0..self.states.len() {
            let bucket = self.bucket(self.states[index].middles);
            self.states[index].next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
        Ok(())
    }

    /// Whether a list may stop at this rung after so many moves.
    #[inline(always)]
    fn may_stop(&self, rung: Rung, depth: u16) -> bool {
        depth + rung.height <= self.rung.height
    }

    /// Takes in a state that one more move leads to.
    #[inline(always)]
    fn offer(
        &mut self,
        late: &mut Option<State>,
        middles: Middles,
        (set, rung): (Set, Rung),
        depth: u16,
    ) -> Growth {
        if self.may_stop(rung, depth) {
            return Err(Emptied);
        } else if self.rung.place > 0 && rung.place == 0 {
            late.get_or_insert(State { middles, set, depth, joining: 0, next: NONE });
        } else if late.is_none() || depth < self.rung.height {
            // A far pattern is not trapped, so all that is left to find is a way down in time.
            self.insert(middles, set, depth);
        }
        Ok(())
    }

    /// The lists of a branch in which a join are neighbours, with the states that their merge adds.
    /// Those come before the other pending states.
    pub fn glue(
        &mut self,
        parent: &Branch,
        join: [usize; 2],
    ) -> std::result::Result<Branch, Emptied> {
        let pattern = parent.pattern.glued(join);
        let mut branch = Branch { pattern, pending: parent.pending.clone(), ..*parent };
        if !branch.lists().may_exist() {
            return Err(Emptied);
        }
        let count = self.states.len();
        // A pending state finds the merge when it is expanded.
        let (mut pending, mut first) = (parent.pending.clone(), 0);
        pending.sort_unstable_by_key(|range| range.start);
        pending.push(count as u32..count as u32);
        let expanded =
            pending.iter().map(|range| std::mem::replace(&mut first, range.end)..range.start);
        self.merge_at_glue(&mut branch, join, expanded)?;
        branch
            .pending
            .extend(Some(count as u32..self.states.len() as u32).filter(|it| !it.is_empty()));
        Ok(branch)
    }

    /// Makes the merge that the last glue allows, in those of some expanded states in which its sum is free.
    fn merge_at_glue(
        &mut self,
        branch: &mut Branch,
        [x, y]: [usize; 2],
        states: impl Iterator<Item = Range<u32>>,
    ) -> Growth {
        let (ladder, Branch { pattern, late, .. }) = (&self.descent.ladder, branch);
        let (layout, cut, both) = (&pattern.layout, pattern.last_glue(), 1 << x | 1 << y);
        self.isa.run(
            #[inline(always)]
            || {
                let around = layout.around(cut);
                for index in states.flatten() {
                    let State { middles, set, depth, joining, .. } = self.states[index as usize];
                    if joining & both != both {
                        continue;
                    }
                    let [a, b] = around.map(|side| middles.shared_value(side));
                    if a + b <= ladder.class.n && !set.has(a + b) {
                        let merged = layout.moved(middles, [a as u8, b as u8], cut - a as u8);
                        let set = set.toggled(a).toggled(b).toggled(a + b);
                        self.offer(late, merged, (set, ladder.rung(set)), depth + 1)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Expands up to so many states, none of them among the first `inherited`.
    pub fn grow(&mut self, branch: &mut Branch, most: usize, inherited: usize) -> Result<Growth> {
        self.make_room(most)?;
        let mut next = self.states.len();
        let growth = self.isa.run(
            #[inline(always)]
            || {
                for _ in 0..most {
                    let index =
                        match branch.pending.last_mut().filter(|it| it.start as usize >= inherited)
                        {
                            Some(range) => (range.start as usize, range.start += 1).0,
                            None if next < self.states.len() => (next, next += 1).0,
                            None => break,
                        };
                    if branch.pending.last().is_some_and(Range::is_empty) {
                        branch.pending.pop();
                    }
                    self.expand(branch, index)?;
                }
                Ok(())
            },
        );
        let new = next as u32..self.states.len() as u32;
        match branch.pending.last_mut() {
            _ if new.is_empty() => {}
            Some(last) if last.end == new.start => last.end = new.end,
            _ => branch.pending.push(new),
        }
        Ok(growth)
    }

    #[inline(always)]
    fn expand(&mut self, branch: &mut Branch, index: usize) -> Growth {
        let State { middles, set, depth, .. } = self.states[index];
        let Branch { pattern, late, .. } = branch;
        let (layout, moves, depth) = (&pattern.layout, self.descent.moves.of(set), depth + 1);
        let (mut inside_runs, mut joins, mut exits) = (0, Pairs::default(), Pairs::default());
        // No branch could be predicted here.
        for (number, merge) in moves.merges.iter().enumerate() {
            let [a, b] = merge.parts.map(|value| layout.span(&middles, value));
            inside_runs |= u64::from((a.end == b.start) | (b.end == a.start)) << number;
            let ends = Pairs::between(layout.loose_ends(&a), layout.loose_ends(&b));
            joins = joins.with(&ends);
            exits = exits.with(&ends.only_if(self.may_stop(merge.rung, depth)));
        }
        self.states[index].joining = joins.ranks();
        for merge in members(inside_runs).map(|number| moves.merges[number]) {
            let [a, b] = merge.parts.map(|value| (layout.span(&middles, value).start, value));
            let (first, second) = std::hint::select_unpredictable(a.0 < b.0, (a, b), (b, a));
            let merged = layout.moved(middles, [first.1, second.1], first.0);
            self.offer(late, merged, (merge.set, merge.rung), depth)?;
        }
        for split in &moves.splits {
            let begin = layout.span(&middles, split.parts[0] + split.parts[1]).start;
            self.offer(
                late,
                layout.moved(middles, split.parts, begin),
                (split.set, split.rung),
                depth,
            )?;
        }

        branch.joins = branch.joins.with(&joins.without(&pattern.within_runs));
        let new_exits = exits.without(&pattern.within_runs).without(&branch.apart);
        if new_exits == Pairs::default() {
            return Ok(());
        }
        branch.apart = branch.apart.with(&new_exits);
        if branch.lists().may_exist() { Ok(()) } else { Err(Emptied) }
    }

    /// The census of a branch that is not far, if it is exhausted, or if a search like it was. That one
    /// also tells it all its joins.
    pub fn census(&self, branch: &mut Branch, may_recall: bool) -> Option<Census> {
        let (pattern, remembered) = (&branch.pattern, &self.descent.remembered);
        if branch.late.is_some() {
            return None;
        } else if !branch.is_exhausted() {
            let is_large = may_recall && self.states.len() >= LEAST_RECALLED;
            let known =
                is_large.then(|| remembered.get(shape(pattern, &self.states[0]))).flatten()?;
            branch.joins = branch.joins.with(&known.joins);
            return Some(known.census);
        }
        let (ladder, mut census) = (&self.descent.ladder, Census::default());
        for &State { set, .. } in &self.states {
            let place = ladder.rung(set).place;
            census.starts[Length(set.size() as u32)] += u32::from(set.has(ladder.class.n));
            census.peers += u32::from(place == self.rung.place);
            census.goes_lower |= place < self.rung.place;
        }
        if self.states.len() >= LEAST_REMEMBERED
            && remembered.get(shape(pattern, &self.states[0])).is_none()
        {
            for state in
                self.states.iter().filter(|it| ladder.rung(it.set).place == self.rung.place)
            {
                let joins = joins_of(branch, state);
                remembered.insert(shape(pattern, state), Exhausted { joins, census });
            }
        }
        Some(census)
    }
}

/// The joins of an exhausted branch, for a search that begins from one of its states.
fn joins_of(branch: &Branch, state: &State) -> Pairs {
    let (layout, mut joins) = (&branch.pattern.layout, Pairs::default());
    let loose_ends = |value: u32| layout.loose_ends(&layout.span(&state.middles, value as u8));
    let ends = SmallVec::<[u16; MOST_VALUES]>::from_iter(state.set.values().map(loose_ends));
    for (x, y) in (0..ends.len()).flat_map(|x| (0..x).map(move |y| (x, y))) {
        if Pairs::between(ends[x], ends[y]).meets(&branch.joins) {
            joins.add([x, y]);
        }
    }
    joins
}

/// Six bits for each value, of which one marks the end of a run. The runs are sorted, each in its lower direction.
fn shape(pattern: &Pattern, state: &State) -> Shape {
    let (mut cuts, mut begin) = (pattern.ends(state.set, &state.middles), 0);
    let mut runs = SmallVec::<[(Shape, u32); MOST_VALUES]>::new();
    for run in &pattern.runs {
        let (end_of_run, mut directions, mut bits) = (begin + u32::from(run.sum), [0; 2], 0);
        while begin < end_of_run {
            let end = cuts.take_first();
            let value = Shape::from(end - begin) << 1;
            directions = [directions[0] << 6 | value, directions[1] | value << bits];
            (begin, bits) = (end, bits + 6);
        }
        runs.push((directions[0].min(directions[1]) | 1, bits));
        begin += 1;
    }
    runs.sort_unstable();
    runs.iter().fold(0, |shape, &(run, bits)| shape << bits | run)
}

//! Breadth-first search from one list, stopped half way.
//!
//! Reversal maps moves to moves. So if some m and its reverse are both r moves from the start, the
//! way to m followed by the mirrored way back from its reverse is a solution of 2r moves, and the
//! middle of a shortest solution is such an m. The graph is bipartite, so a new level is the
//! neighbours of the last one less the level before it.
//!
//! A level holds *entries*: the canonical list of a mirror pair, with bit 0 set where the other one
//! is meant. A list and its reverse then hash alike, and removing duplicates also finds the meeting.

use super::buckets::{Buckets, Share};
use super::entries::{Entries, Packing, unflagged};
use crate::puzzle::{Cuts, Graph, Moves};
use crate::system::{Control, Isa, Lease, Leased, try_par_map};
use crate::tuning::tasks::{
    HALFWAY_CHUNK, LEAST_PACKED, MAX_BUCKETS, MIN_BUCKETS, MOST_PASSES, PARENTS_A_BUCKET,
};
use crate::{Error, Result};

/// About the moves of one list.
const CHILDREN: usize = 4;
const SLOTS_AN_ENTRY: usize = 3;

/// The state of the search after a level.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stride {
    Going,
    /// A solution is ready in [`Halfway::path`].
    Met,
    /// No list is left, or the next level would pass the limit.
    Ended,
}

pub struct Halfway<'a, const W: usize> {
    graph: Graph,
    control: &'a Control,
    /// The goal as an entry's canonical list sees it, by the entry's bit 0.
    goals: [Cuts<W>; 2],
    /// False in a search towards any other goal, whose entries are plain lists.
    is_reversal: bool,
    limit: u32,
    /// The last one lacks some entries or all, if it has a meeting or if no other can follow it.
    levels: Vec<Entries<W>>,
    visited: u64,
    /// An entry of the last level whose reverse is there too.
    meeting: Option<Cuts<W>>,
    lease: Lease<'a>,
}

/// The new entries of a level or of one hash bucket, and a meeting if they hold one.
type Sifted<const W: usize> = (Entries<W>, Option<Cuts<W>>);

/// Gives new entries the form in which they are kept, if they are.
type Keep<'a, const W: usize> = &'a (dyn Fn(&[Cuts<W>]) -> Entries<W> + Sync);

impl<'a, const W: usize> Halfway<'a, W> {
    const ENTRY_BYTES: u64 = size_of::<Cuts<W>>() as u64;

    /// A search for a solution of at most `limit` moves. `start` has two or more elements.
    pub fn new(graph: Graph, start: Cuts<W>, limit: Moves, control: &'a Control) -> Result<Self> {
        let goal = graph.mirror(start);
        let mut search = Self::towards(graph, start, goal, limit, control)?;
        search.is_reversal = true;
        search.levels[0] = Entries::Plain(vec![entry(start, goal, false)]);
        Ok(search)
    }

    /// A search that never meets. It keeps the lists that may lie on a way to `goal` within `limit`.
    pub fn towards(
        graph: Graph,
        start: Cuts<W>,
        goal: Cuts<W>,
        limit: Moves,
        control: &'a Control,
    ) -> Result<Self> {
        Ok(Self {
            graph,
            control,
            goals: [goal, start],
            is_reversal: false,
            limit: limit.0,
            levels: vec![Entries::Plain(vec![start])],
            visited: 1,
            meeting: None,
            lease: control.lease(0)?,
        })
    }

    pub fn depth(&self) -> u32 {
        self.levels.len() as u32 - 1
    }

    /// Looks only for shorter solutions from now on.
    pub fn tighten(&mut self, limit: Moves) {
        self.limit = limit.0;
    }

    /// The canonical lists of the last level.
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = Cuts<W>> {
        self.last().iter().map(unflagged)
    }

    /// The canonical lists of all levels.
    pub fn visited(&self) -> impl Iterator<Item = Cuts<W>> {
        self.levels.iter().flat_map(Entries::iter).map(unflagged)
    }

    fn last(&self) -> &Entries<W> {
        &self.levels[self.levels.len() - 1]
    }

    pub fn visited_count(&self) -> u64 {
        self.visited
    }

    pub fn advance(&mut self) -> Result<Stride> {
        self.control.check()?;
        let depth = self.levels.len();
        if self.is_reversal && 2 * depth as u64 > self.limit.into() {
            return Ok(Stride::Ended);
        }
        let older = if depth >= 2 { &self.levels[depth - 2] } else { &Entries::NONE };
        let (next, meeting) = match self.last().len() {
            few @ ..=HALFWAY_CHUNK => {
                let children = self.children(&self.last().slice(0..few))?;
                let plain = |entries: &[Cuts<W>]| Entries::new(entries, None);
                self.sift(&[&older.slice(0..usize::MAX)], &[&children], 0, &plain)?
            }
            _ => self.large_level(older)?,
        };
        let step = match meeting {
            Some(_) => Stride::Met,
            None if next.len() == 0 => Stride::Ended,
            None => Stride::Going,
        };
        self.meeting = meeting;
        self.visited += next.len() as u64;
        self.levels.push(next);
        Ok(step)
    }

    /// Where memory is short, it is made in several passes, each of which takes some of its buckets. It need not
    /// fit if it has a meeting, or if it is the last within the limit.
    fn large_level(&self, older: &Entries<W>) -> Result<Sifted<W>> {
        let parents = self.last().len();
        let buckets = (parents / HALFWAY_CHUNK).next_power_of_two().clamp(MIN_BUCKETS, MAX_BUCKETS);
        let bucket_bytes = (2 * CHILDREN * parents + older.len()) / buckets * size_of::<Cuts<W>>();
        let fitting = || (self.control.spare() / 3 * 2) as usize / bucket_bytes;
        let (least, is_final) = (
            buckets.div_ceil(MOST_PASSES),
            self.is_reversal && 2 * (self.depth() + 2) > self.limit,
        );
        let packing = Packing::of::<W>(self.graph).filter(|_| parents >= LEAST_PACKED);
        let (mut next, mut first) = ((!is_final).then(|| Entries::new(&[], packing)), 0);
        while first < buckets {
            if let Some(dropped) = next.take_if(|_| self.is_reversal && fitting() < least) {
                self.lease.shrink(dropped.bytes());
            }
            let end = buckets.min(first + fitting().max(least));
            let share = Share { bits: buckets.ilog2(), buckets: first..end };
            let keep = |entries: &[Cuts<W>]| match next {
                Some(_) => Entries::new(entries, packing),
                None => Entries::NONE,
            };
            let (parts, meetings): (Vec<_>, Vec<_>) =
                self.sift_share(older, &share, &keep)?.into_iter().unzip();
            if let Some(next) = &mut next {
                let _copy = self.control.lease(parts.iter().map(Entries::bytes).sum())?;
                next.append(parts);
            }
            if let Some(meeting) = meetings.into_iter().flatten().next() {
                return Ok((next.unwrap_or(Entries::NONE), Some(meeting)));
            }
            first = end;
        }
        Ok((next.or(is_final.then_some(Entries::NONE)).ok_or(Error::OutOfMemory)?, None))
    }

    fn sift_share(
        &self,
        older: &Entries<W>,
        share: &Share,
        keep: Keep<W>,
    ) -> Result<Vec<Sifted<W>>> {
        let chunk = HALFWAY_CHUNK.max(PARENTS_A_BUCKET << share.bits);
        let lease = self.control.lease(0)?;
        let sort = |entries: &[Cuts<W>]| Buckets::new(entries, share, &lease);
        let old = try_par_map((0..older.len()).step_by(CHILDREN * chunk), |first| {
            sort(&older.slice(first..first + CHILDREN * chunk))
        })?;
        let new = try_par_map((0..self.last().len()).step_by(chunk), |first| {
            sort(&self.children(&self.last().slice(first..first + chunk))?)
        })?;
        try_par_map(0..share.buckets.len(), |bucket| {
            self.control.check()?;
            let [old, new] = [&old, &new].map(|parts| Buckets::column(parts, bucket));
            self.sift(&old, &new, share.bits, keep)
        })
    }

    /// The entries one move from `parents` that can still lie on a solution within the limit.
    ///
    /// A list g moves from the start that differs from the goal in h cuts lies on no solution
    /// shorter than g + h. Both halves that meet begin a whole solution, so neither is lost.
    fn children(&self, parents: &[Cuts<W>]) -> Result<Leased<'a, Vec<Cuts<W>>>> {
        self.control.check()?;
        let lease = self.control.lease(0)?;
        let (graph, moves_left) = (self.graph, self.limit - self.depth());
        let children = Isa::best().run(
            #[inline(always)]
            || {
                let mut children = Vec::new();
                for &parent in parents {
                    let (list, flipped) = (unflagged(parent), parent.has(0));
                    let differing = list.xor(self.goals[usize::from(flipped)]);
                    let mut moves = graph.moves(list);
                    if differing.count() + 2 > moves_left {
                        moves = moves.and(differing);
                    }
                    if children.capacity() - children.len() < moves.count() as usize {
                        let more = (CHILDREN * parents.len()).max(children.len() / 2)
                            + moves.count() as usize;
                        lease.grow(more as u64 * Self::ENTRY_BYTES)?;
                        children.reserve_exact(more);
                    }
                    if !self.is_reversal {
                        moves.for_each_position(|cut| children.push(list.toggled(cut)));
                        continue;
                    }
                    let mirror = graph.mirror(list);
                    moves.for_each_position(
                        #[inline(always)]
                        |cut| {
                            children.push(entry(
                                list.toggled(cut),
                                mirror.toggled(graph.class.sum - cut),
                                flipped,
                            ))
                        },
                    );
                }
                Ok(children)
            },
        );
        children.map(|children| lease.holding(children))
    }

    /// The entries of `new` that are not in `old`, once each. All share their top `shared_bits` of hash.
    fn sift(
        &self,
        old: &[&[Cuts<W>]],
        new: &[&[Cuts<W>]],
        shared_bits: u32,
        keep: Keep<W>,
    ) -> Result<Sifted<W>> {
        let count = |parts: &[&[Cuts<W>]]| parts.iter().map(|part| part.len()).sum::<usize>();
        let (old_count, total) = (count(old), count(old) + count(new));
        let slot_bits = (SLOTS_AN_ENTRY * total + 2).next_power_of_two().ilog2();
        let mut slots = self.control.filled(u32::MAX, 1 << slot_bits)?;
        let mut kept = self
            .control
            .lease(total as u64 * Self::ENTRY_BYTES)?
            .holding(Vec::with_capacity(total));
        let mut meeting = None;
        for &entry in old.iter().chain(new).copied().flatten() {
            let mut slot = (entry.fingerprint() << shared_bits >> (64 - slot_bits)) as usize;
            loop {
                let Some(&other) = kept.get(slots[slot] as usize) else {
                    slots[slot] = kept.len() as u32;
                    kept.push(entry);
                    break;
                };
                if unflagged(other) == unflagged(entry) {
                    if other != entry {
                        meeting = Some(entry);
                    }
                    break;
                }
                slot = (slot + 1) & (slots.len() - 1);
            }
        }
        let entries = keep(&kept[old_count..]);
        self.lease.grow(entries.bytes())?;
        Ok((entries, meeting))
    }

    /// The solution found by the step that returned [`Stride::Met`], from the start to its reverse.
    pub fn path(&self) -> Vec<Cuts<W>> {
        let middle = self.list_of(self.meeting.expect("the search has met"));
        let mut path = self.trace(middle, &[]);
        let back = self.trace(self.graph.mirror(middle), &path);
        path.extend(back.iter().rev().skip(1).map(|&list| self.graph.mirror(list)));
        path
    }

    /// A way from the start to a list of the last level with the most moves.
    pub fn way_out(&self) -> Vec<Cuts<W>> {
        let last = self.last().iter().map(|entry| self.list_of(entry));
        let freest = last.max_by_key(|&list| self.graph.moves(list).count());
        self.trace(freest.expect("the search is going"), &[])
    }

    /// A way from the start to a list of the last level that `is_wanted`, which sees one list of each mirror pair.
    pub fn way_to(&self, is_wanted: impl Fn(Cuts<W>) -> bool) -> Option<Vec<Cuts<W>>> {
        let entry = self.last().iter().find(|&entry| is_wanted(unflagged(entry)))?;
        Some(self.trace(self.list_of(entry), &[]))
    }

    fn list_of(&self, entry: Cuts<W>) -> Cuts<W> {
        if entry.has(0) { self.graph.mirror(unflagged(entry)) } else { entry }
    }

    /// A way from the start to `end`, in the last level. It joins `other` as soon as it can, since a shared stem
    /// shows that the lists along it have short solutions too.
    pub fn trace(&self, end: Cuts<W>, other: &[Cuts<W>]) -> Vec<Cuts<W>> {
        let mut way = vec![end; self.levels.len()];
        Isa::best().run(
            #[inline(always)]
            || {
                for depth in (0..way.len() - 1).rev() {
                    let list = way[depth + 1];
                    // Two legal lists that differ in one cut are one move apart.
                    if other.get(depth).is_some_and(|shared| shared.hamming(list) == 1) {
                        way[depth] = other[depth];
                        continue;
                    }
                    let views = [list, self.graph.mirror(list)];
                    for entry in self.levels[depth].iter() {
                        let (parent, flipped) = (unflagged(entry), entry.has(0));
                        if parent.hamming(views[usize::from(flipped)]) == 1 {
                            way[depth] = if flipped { self.graph.mirror(parent) } else { parent };
                            break;
                        }
                    }
                }
            },
        );
        way
    }
}

/// The entry for `list`, or for its reverse `mirror` if `flipped`.
#[inline(always)]
fn entry<const W: usize>(list: Cuts<W>, mirror: Cuts<W>, flipped: bool) -> Cuts<W> {
    let swap = mirror.precedes(&list);
    let mut entry = std::hint::select_unpredictable(swap, mirror, list);
    entry.insert((swap != flipped).into(), 0);
    entry
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, Narrow};

    /// The size of each level, the bytes of the largest, and how the search ends.
    fn levels(limit: u32, control: &Control) -> Result<(Vec<usize>, u64, Option<usize>)> {
        let start = Narrow::from_values([3, 12, 11, 1, 2, 7, 6, 13, 9, 10, 4]);
        let graph = Graph::uncapped(Class { n: 13, sum: 78 });
        let mut search = Halfway::new(graph, start, Moves(limit), control)?;
        while search.advance()? == Stride::Going {}
        let moves = search.meeting.map(|_| {
            let lists = Vec::from_iter(search.path().iter().map(|list| list.to_list().0));
            crate::Solution::check(&lists).unwrap().moves().len()
        });
        let whole = &search.levels[..search.levels.len() - 1];
        Ok((
            whole.iter().map(Entries::len).collect(),
            whole.iter().map(Entries::bytes).sum(),
            moves,
        ))
    }

    /// With the least memory, the level that has the meeting does not fit, and then one that has none.
    #[test]
    fn a_search_with_less_memory_makes_the_same_levels_or_says_that_it_cannot() {
        let (sizes, bytes, moves) = levels(Moves::ANY.0, &Control::default()).unwrap();
        assert_eq!((sizes.len(), moves), (68, Some(136)));
        assert!(sizes[66] > LEAST_PACKED && bytes < 12 * sizes.iter().sum::<usize>() as u64);
        let mut fitted = 0;
        for tenths in [40, 20, 16, 13, 10, 7] {
            let lean = Control::with_memory(Control::overhead() + bytes * tenths / 10);
            match levels(Moves::ANY.0, &lean) {
                Err(Error::OutOfMemory) => continue,
                outcome => assert_eq!(outcome.unwrap(), (sizes.clone(), bytes, moves)),
            }
            assert_eq!(levels(134, &lean).unwrap().2, None);
            fitted += 1;
        }
        assert!((2..=4).contains(&fitted), "{fitted}");
    }
}

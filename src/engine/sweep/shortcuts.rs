//! Shortcuts: ways from gate to gate that remove one cut and add another.
//!
//! ```text
//! 9 [4 8] 10      the pair changes in place        9 [7 5] 10
//! [2 5] 10 [7]    it trades places with its sum    [7] 10 [1 6]
//! ```
//!
//! A split needs no neighbour. So other elements, wherever they stand, can split to free a value and
//! merge again afterwards, and the shortcuts of two neighbours depend only on the set of values in use.
//! They are found by a search from one list of that set, in which no other two elements may merge.

use super::plan::{Crossing, Plan};
use super::set::Set;
use crate::Result;
use crate::puzzle::{Graph, Length, Wide};
use crate::system::{Control, Lease, try_par_map};
use rustc_hash::FxHashMap;

/// A way on from two neighbours, of which the smaller stands first. Its mirror image is one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// What takes their place, in this order. In a trade their sum does, and the element that had that
    /// value splits into these, in either order.
    pub parts: [u32; 2],
    pub is_trade: bool,
    /// What it stands for, by the plain rules.
    pub moves: u32,
}

/// Two neighbours, the smaller first, with their shortcuts.
type OfPair = ([u32; 2], Vec<Shortcut>);

/// The shortcuts between the lists of one length. Each can be undone by another.
pub struct Shortcuts<'a> {
    by_set: FxHashMap<Set, Vec<OfPair>>,
    /// Those of the longest one, and at least 2.
    pub moves: u32,
    _lease: Lease<'a>,
}

impl<'a> Shortcuts<'a> {
    /// Those of at most so many `moves` in `graph`.
    pub fn new(graph: Graph, gate: Length, moves: u32, control: &'a Control) -> Result<Self> {
        let lease = control.lease(0)?;
        let search = |set: Set| {
            control.check()?;
            let of_set = search_set(graph, set, moves);
            let bytes =
                |(_, ways): &OfPair| size_of::<OfPair>() + ways.capacity() * size_of::<Shortcut>();
            lease.grow(2 * of_set.iter().map(bytes).sum::<usize>() as u64).map(|()| (set, of_set))
        };
        let by_set = FxHashMap::from_iter(try_par_map(Set::all_of(graph.class, gate), search)?);
        let all = by_set.values().flatten().flat_map(|(_, ways)| ways);
        let moves = all.map(|shortcut| shortcut.moves).fold(2, u32::max);
        Ok(Self { by_set, moves, _lease: lease })
    }

    /// Those of a crossing. They are searched unless those of the `last` one are the same.
    pub fn for_crossing<'l>(
        last: &'l mut Option<(Crossing, Self)>,
        plan: &Plan,
        crossing: Crossing,
        control: &'a Control,
    ) -> Result<&'l Self> {
        let crossing = if crossing.passes_cap() { crossing } else { Crossing::SHORT };
        let (graph, moves) = plan.shortcuts(crossing);
        let shortcuts = match last.take().filter(|last| last.0 == crossing) {
            Some((_, shortcuts)) => shortcuts,
            None => Self::new(graph, plan.stored().cap, moves, control)?,
        };
        Ok(&last.insert((crossing, shortcuts)).1)
    }

    /// The neighbours that have any in the lists of one set, the smaller first.
    pub fn of(&self, set: Set) -> impl Iterator<Item = ([u32; 2], &[Shortcut])> {
        self.by_set[&set].iter().map(|(pair, ways)| (*pair, &ways[..]))
    }
}

fn search_set(graph: Graph, set: Set, moves: u32) -> Vec<OfPair> {
    let pairs =
        set.values().flat_map(|a| set.values().filter(move |&b| a < b).map(move |b| [a, b]));
    // If their sum is free, they can simply merge, and stored lists do all that a shortcut could.
    let blocked = pairs.filter(|[a, b]| a + b > graph.class.n || set.has(a + b));
    let found = blocked.map(|pair| (pair, search_pair(graph, set, pair, moves)));
    found.filter(|(_, ways)| !ways.is_empty()).collect()
}

/// A shortcut that takes no fewer moves than several others in a row is left out.
fn search_pair(graph: Graph, set: Set, [small, large]: [u32; 2], most_moves: u32) -> Vec<Shortcut> {
    let others = set.toggled(small).toggled(large).values();
    let root = Wide::from_values([small, large].into_iter().chain(others));
    let (fixed_cuts, gate) = (root.toggled(small), root.length());
    // Each list of a level comes with whether some shortest way to it passes another gate.
    let (mut older, mut last) = (FxHashMap::default(), FxHashMap::from_iter([(root, false)]));
    let mut found = Vec::new();
    for moves in 1..=most_moves {
        // A longer list could not come back in time.
        let graph = graph.under(Length(gate.0 + most_moves - moves).max(gate));
        let mut next = FxHashMap::<Wide, bool>::default();
        for (&list, &has_passed) in &last {
            let passes = has_passed || (list != root && list.length() == gate);
            graph.moves(list).without(fixed_cuts).for_each_position(|cut| {
                if !older.contains_key(&list.toggled(cut)) {
                    *next.entry(list.toggled(cut)).or_default() |= passes;
                }
            });
        }
        let direct = next.iter().filter(|(list, passes)| list.length() == gate && !**passes);
        for cut in direct.map(|(list, _)| list.xor(fixed_cuts).select(0)) {
            // The new cut lies in the pair's place, or in that of the element that equals their sum.
            let (second, is_trade) = (fixed_cuts.gap_after(cut), cut > small + large);
            let parts = [small + large - second, second];
            if !is_trade || parts[0] < parts[1] {
                found.push(Shortcut { parts, is_trade, moves });
            }
        }
        older = std::mem::replace(&mut last, next);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, neighbours};
    use std::collections::BTreeSet;

    /// Classes with the length of their gates, and the most moves. The first has hops.
    const TABLES: [(u32, u32, u32, u32); 4] =
        [(10, 45, 7, 8), (10, 38, 6, 6), (11, 46, 7, 4), (14, 60, 7, 2)];

    fn for_each_table(mut check: impl FnMut(Graph, Vec<Set>, &Shortcuts)) {
        for (n, sum, gate, moves) in TABLES {
            let (graph, control) = (
                Graph { class: Class { n, sum }, cap: Length(gate + moves.min(6) / 2) },
                Control::default(),
            );
            let table = Shortcuts::new(graph, Length(gate), moves, &control).unwrap();
            assert!((moves.min(6)..=moves).contains(&table.moves), "{graph}");
            check(graph, Set::all_of(graph.class, Length(gate)), &table);
        }
    }

    /// Where a shortcut leads from a list whose pair begins at `at`.
    fn taken(
        list: &[u32],
        at: usize,
        Shortcut { parts: [a, b], is_trade, .. }: Shortcut,
    ) -> Vec<Vec<u32>> {
        let replaced = |list: &[u32], at: usize, old: usize, new: &[u32]| {
            [&list[..at], new, &list[at + old..]].concat()
        };
        if !is_trade {
            return vec![replaced(
                list,
                at,
                2,
                &if list[at] < list[at + 1] { [a, b] } else { [b, a] },
            )];
        }
        let merged = replaced(list, at, 2, &[a + b]);
        let other = (0..merged.len()).find(|&other| other != at && merged[other] == a + b).unwrap();
        [[a, b], [b, a]].map(|parts| replaced(&merged, other, 1, &parts)).into()
    }

    /// Whether the plain rules lead from `list` to `goal` in so many moves.
    fn leads(graph: Graph, list: &[u32], goal: &[u32], moves: u32) -> bool {
        let [here, there] = [list, goal].map(|list| Wide::from_values(list.iter().copied()));
        let goes_on = |next: &Vec<u32>| {
            next.len() as u32 <= graph.cap.0 && leads(graph, next, goal, moves - 1)
        };
        list == goal
            || (here.hamming(there) <= moves && neighbours(list, graph.class.n).iter().any(goes_on))
    }

    #[test]
    fn every_entry_is_replayed_by_the_plain_rules_wherever_the_other_values_stand() {
        let mut rng = fastrand::Rng::with_seed(9);
        for_each_table(|graph, sets, table| {
            for (set, (pair, ways)) in
                sets.iter().flat_map(|&set| table.of(set).map(move |it| (set, it)))
            {
                for &way in ways.iter().flat_map(|way| [way; 3]) {
                    let mut list =
                        Vec::from_iter(set.values().filter(|value| !pair.contains(value)));
                    rng.shuffle(&mut list);
                    let at = rng.usize(..=list.len());
                    list.splice(at..at, if rng.bool() { pair } else { [pair[1], pair[0]] });
                    for goal in taken(&list, at, way) {
                        assert!(
                            way.moves <= table.moves && leads(graph, &list, &goal, way.moves),
                            "{list:?} by {way:?}"
                        );
                    }
                }
            }
        });
    }

    #[test]
    fn every_way_through_one_longer_list_is_a_shortcut_or_has_a_twin_through_a_shorter_one() {
        let mut rng = fastrand::Rng::with_seed(10);
        for_each_table(|graph, sets, table| {
            for &set in sets.iter().flat_map(|set| [set; 8]) {
                let mut list = Vec::from_iter(set.values());
                rng.shuffle(&mut list);
                let two_moves_through = |length: usize| {
                    let between = neighbours(&list, graph.class.n)
                        .into_iter()
                        .filter(|it| it.len() == length);
                    let beyond = between.flat_map(|it| neighbours(&it, graph.class.n));
                    BTreeSet::from_iter(beyond.filter(|it| it.len() == list.len() && *it != list))
                };
                let mut found = two_moves_through(list.len() - 1);
                for (at, two) in list.windows(2).enumerate() {
                    let ways =
                        table.of(set).filter(|(pair, _)| pair.iter().all(|it| two.contains(it)));
                    let ways = ways.flat_map(|(_, ways)| ways).filter(|way| way.moves == 2);
                    found.extend(ways.flat_map(|&way| taken(&list, at, way)));
                }
                assert!(two_moves_through(list.len() + 1).is_subset(&found), "{list:?}");
            }
        });
    }
}

//! Patterns against the components of whole classes, which the plain rules give.

use super::arrangements::Arrangements;
use super::frozen::Clamps;
use super::pattern::Pattern;
use super::ranks::Pairs;
use super::search::Search;
use super::*;
use crate::Result;
use crate::engine::sweep::Set;
use crate::puzzle::{Class, Length, Wide, neighbours, next_permutation};
use crate::system::Control;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::LazyLock;

type Values = Vec<u32>;

fn values(list: Wide) -> Values {
    list.to_list().values().to_vec()
}

fn reversed(list: &[u32]) -> Values {
    list.iter().rev().copied().collect()
}

fn set_of(list: &[u32]) -> Set {
    list.iter().copied().fold(Set::default(), Set::toggled)
}

fn orders(mut set: Values) -> Vec<Values> {
    let mut all = vec![set.clone()];
    while next_permutation(&mut set) {
        all.push(set.clone());
    }
    all
}

fn ranks(list: &[u32]) -> Vec<u8> {
    list.iter().map(|&value| set_of(list).rank(value) as u8).collect()
}

/// A class by the plain rules. Its lists go by number.
struct Plain {
    class: Class,
    lists: Vec<Values>,
    numbers: HashMap<Values, usize>,
    moves: Vec<Vec<usize>>,
    /// The first list of each one's component.
    component: Vec<usize>,
    is_frozen: Vec<bool>,
}

/// Classes with hops, with dead ends, and with neither, each with the gates of its cores. In row 7 one
/// core is empty, so that its solvable components are trapped too.
static CLASSES: LazyLock<Vec<(Plain, Vec<u32>)>> = LazyLock::new(|| {
    let classes = [
        (7, 7),
        (7, 9),
        (8, 8),
        (8, 9),
        (8, 10),
        (8, 11),
        (9, 9),
        (9, 10),
        (9, 11),
        (9, 13),
        (9, 16),
    ];
    let with_gates = |(n, unused): (u32, u32)| {
        let class = Class { n, sum: n * (n + 1) / 2 - unused };
        (Plain::new(class), (class.lengths().start() - u32::from(n == 7)..=n - 3).collect())
    };
    classes.map(with_gates).into()
});

impl Plain {
    fn new(class: Class) -> Self {
        let lists = Vec::from_iter(class.lengths().flat_map(|k| class.sets(k)).flat_map(orders));
        let numbers: HashMap<Values, usize> = lists.iter().cloned().zip(0..).collect();
        let moves =
            |list: &Values| neighbours(list, class.n).iter().map(|it| numbers[it]).collect();
        let moves: Vec<Vec<usize>> = lists.iter().map(moves).collect();
        let mut component = vec![usize::MAX; lists.len()];
        for first in 0..lists.len() {
            let mut stack = vec![first];
            while let Some(list) = stack.pop() {
                if component[list] == usize::MAX {
                    component[list] = first;
                    stack.extend(&moves[list]);
                }
            }
        }
        let (clamps, mut by_set) = (Clamps::of(class), HashMap::new());
        let is_frozen = |list: &Values| {
            by_set
                .entry(set_of(list))
                .or_insert_with(|| clamps.within(set_of(list)))
                .holds(&ranks(list))
        };
        let is_frozen = lists.iter().map(is_frozen).collect();
        Self { class, lists, numbers, moves, component, is_frozen }
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.lists.len()
    }

    fn is_solvable(&self, list: usize) -> bool {
        self.component[list] == self.component[self.numbers[&reversed(&self.lists[list])]]
    }

    /// For each list, the most moves that are left when it is reached from any of some lists with so many.
    fn reach(&self, from: impl IntoIterator<Item = (usize, u32)>) -> Vec<Option<u32>> {
        let (mut left, mut queue) = (vec![None; self.lists.len()], VecDeque::from_iter(from));
        while let Some((list, moves)) = queue.pop_front() {
            if left[list] < Some(moves) {
                left[list] = Some(moves);
                queue.extend(
                    self.moves[list].iter().filter(|_| moves > 0).map(|&next| (next, moves - 1)),
                );
            }
        }
        left
    }

    /// The unsolvable starts of one length that are not frozen, in the components that reach the core or in the others.
    fn trapped(&self, length: u32, gate: u32, with_core: bool) -> u64 {
        let core = self.all().filter(|&list| self.lists[list].len() as u32 <= gate);
        let has_core = BTreeSet::from_iter(core.map(|list| self.component[list]));
        let counts = |&list: &usize| {
            self.lists[list].len() as u32 == length
                && self.lists[list].contains(&self.class.n)
                && !self.is_frozen[list]
                && !self.is_solvable(list)
                && has_core.contains(&self.component[list]) == with_core
        };
        self.all().filter(counts).count() as u64
    }
}

/// Answers from the plain class, and notes what it is asked.
struct Oracle<'a> {
    plain: &'a Plain,
    decided: Vec<(usize, u32)>,
    near: Vec<(usize, u32)>,
    /// From far lists to the core.
    ways: Vec<(usize, usize, u32)>,
}

impl<'a> Oracle<'a> {
    fn new(plain: &'a Plain) -> Self {
        Self { plain, decided: Vec::new(), near: Vec::new(), ways: Vec::new() }
    }
}

impl Doubts for Oracle<'_> {
    fn decide(&mut self, list: Wide, radius: u32) -> Result<bool> {
        let list = self.plain.numbers[&values(list)];
        self.decided.push((list, radius));
        Ok(self.plain.is_solvable(list))
    }

    fn decide_far(&mut self, list: Wide, radius: u32, end: Wide, distance: u32) -> Result<()> {
        let [from, to] = [list, end].map(|it| self.plain.numbers[&values(it)]);
        self.ways.push((from, to, distance));
        self.decide(list, radius).map(drop)
    }

    fn is_near(&mut self, list: Wide, distance: u32) -> Result<()> {
        self.near.push((self.plain.numbers[&values(list)], distance));
        Ok(())
    }
}

fn take_all_down<'a>(
    plain: &'a Plain,
    gate: u32,
    height: u16,
    bytes: u64,
) -> (Trapped, Oracle<'a>) {
    let (control, mut oracle, mut trapped) =
        (Control::default(), Oracle::new(plain), Trapped::default());
    let descent =
        Descent::new(Ladder::new(plain.class, Length(gate), height), bytes, &control).unwrap();
    for piece in descent.ladder.sets.iter().flat_map(|&set| Piece::of(set, 2)) {
        trapped.extend(Longer::take_down(&descent, piece, &mut oracle).unwrap());
    }
    (trapped, oracle)
}

fn cores() -> impl Iterator<Item = (&'static Plain, u32)> {
    CLASSES.iter().flat_map(|(plain, gates)| gates.iter().map(move |&gate| (plain, gate)))
}

/// A random pattern of a set, with some pairs that are kept apart.
fn random_pattern(set: Set, rng: &mut fastrand::Rng) -> (Pattern, Pairs) {
    let (mut pattern, mut all, mut apart) = (Pattern::of(set), Pairs::default(), Pairs::default());
    for pair in (0..set.size()).flat_map(|x| (0..x).map(move |y| [x, y])) {
        all.add(pair);
    }
    for _ in 0..rng.usize(..set.size()) {
        pattern = pattern.glued(rng.choice(pattern.gluable(&all, &apart)).unwrap());
    }
    pattern
        .gluable(&all, &apart)
        .into_iter()
        .filter(|_| rng.usize(..3) == 0)
        .for_each(|pair| apart.add(pair));
    (pattern, apart)
}

fn arranged(pattern: &Pattern, apart: &Pairs, symmetric: bool) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let mut keep = |order: &[u8]| {
        found.push(order.to_vec());
        Ok(())
    };
    Arrangements::of(pattern, apart).for_each(symmetric, &mut keep).unwrap();
    found.sort();
    found
}

#[test]
fn arrangements_are_counted_and_listed_as_they_are_defined() {
    let (mut rng, mut symmetric, mut empty) = (fastrand::Rng::with_seed(1), 0, 0);
    let all = Vec::from_iter(orders((1..=6).collect()).iter().map(|list| ranks(list)));
    for _ in 0..400 {
        let (pattern, apart) = random_pattern(Set::up_to(6), &mut rng);
        let run = |run: &super::pattern::Run| {
            Vec::from_iter(
                pattern.entered_sides(run.sides[0].into()).iter().map(|&side| side as u8 / 2),
            )
        };
        let glued = pattern
            .runs
            .iter()
            .fold(Pairs::default(), |all, it| all.with(&Pairs::of_order(&run(it))));
        let fits = |order: &&Vec<u8>| {
            let neighbours = Pairs::of_order(order);
            neighbours.with(&glued) == neighbours && !neighbours.meets(&apart)
        };
        let (expected, lists) =
            (Vec::from_iter(all.iter().filter(fits).cloned()), Arrangements::of(&pattern, &apart));
        assert_eq!(arranged(&pattern, &apart, false), expected);
        assert_eq!(lists.count(), expected.len() as u64);
        assert!(lists.may_be_found() || expected.is_empty());
        let mirrored =
            Vec::from_iter(expected.iter().filter(|order| pattern.is_symmetric(order)).cloned());
        assert_eq!(arranged(&pattern, &apart, true), mirrored);
        assert!(arrangements::has_paired_sums(&pattern) || mirrored.is_empty());
        symmetric += usize::from(!mirrored.is_empty() && pattern.runs.len() > 1);
        empty += usize::from(expected.is_empty());
    }
    assert!(symmetric > 0 && empty > 3, "{symmetric} {empty}");
}

/// The searches are glued at random moments, and then go on to their end.
#[test]
fn the_states_of_a_pattern_are_the_component_of_each_list_without_a_join() {
    let (mut rng, control, mut compared) = (fastrand::Rng::with_seed(2), Control::default(), 0);
    for (plain, _) in CLASSES.iter() {
        let class = plain.class;
        let descent =
            Descent::new(Ladder::new(class, Length(class.n - 2), 0), 0, &control).unwrap();
        for _ in 0..60 {
            let set = rng.choice(Set::all_of(class, Length(class.n - 3))).unwrap();
            let (mut search, mut branch) = Search::new(&descent, set).unwrap();
            for _ in 0..rng.usize(..4) {
                assert!(search.grow(&mut branch, rng.usize(1..12), 0).unwrap().is_ok());
                if let Some(join) = rng.choice(branch.pattern.gluable(&branch.joins, &branch.apart))
                {
                    branch = search.glue(&branch, join).ok().unwrap();
                }
            }
            while !branch.is_exhausted() {
                assert!(search.grow(&mut branch, 100, 0).unwrap().is_ok());
            }
            let Some(order) = rng.choice(arranged(&branch.pattern, &branch.joins, false)) else {
                continue;
            };
            let list = plain.numbers[&values(branch.pattern.list(&order))];
            let left = plain.reach([(list, 1000)]);
            let mut states = Vec::from_iter(search.states.iter().map(|state| {
                let changed = branch.pattern.changed(
                    &branch.pattern.placed(&order),
                    &branch.pattern.change_to(state.set, &state.middles),
                );
                let changed = plain.numbers[&values(changed)];
                assert!(
                    set_of(&plain.lists[changed]) == state.set
                        && 1000 - left[changed].unwrap() <= state.depth.into()
                );
                changed
            }));
            states.sort();
            assert!(states.into_iter().eq(plain.all().filter(|&it| left[it].is_some())));
            compared += usize::from(branch.pattern.glues().len() > 1);
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn a_frozen_list_is_unsolvable_and_so_is_its_whole_component() {
    let control = Control::default();
    for (plain, _) in CLASSES.iter() {
        for list in plain.all() {
            assert_eq!(plain.is_frozen[list], plain.is_frozen[plain.component[list]]);
            assert!(!plain.is_frozen[list] || !plain.is_solvable(list));
        }
        let descent = Descent::new(Ladder::new(plain.class, Length(2), 0), 0, &control).unwrap();
        for set in plain.class.lengths().flat_map(|k| Set::all_of(plain.class, Length(k))) {
            let frozen = plain
                .all()
                .filter(|&list| plain.is_frozen[list] && set_of(&plain.lists[list]) == set);
            assert_eq!(descent.frozen_lists(set), frozen.count() as u64);
        }
    }
}

/// Their components have billions of lists.
#[test]
fn dead_ends_are_frozen_and_their_likes_are_not() {
    let is_frozen = |list: &[u32]| {
        let class = Class { n: 17, sum: list.iter().sum() };
        Clamps::of(class).within(set_of(list)).holds(&ranks(list))
    };
    assert!(is_frozen(&[1, 17, 2, 3, 4, 8, 9, 10, 11, 12, 13, 14, 15, 16]));
    assert!(!is_frozen(&[17, 1, 2, 3, 4, 8, 9, 10, 11, 12, 13, 14, 15, 16]));
    assert!(is_frozen(&[1, 15, 12, 8, 14, 17, 7, 10, 11, 4, 13, 6, 16, 2]));
    assert!(!is_frozen(&[1, 16, 12, 8, 14, 17, 7, 10, 11, 4, 13, 6, 15, 2]));
}

/// A low ladder stops few searches, and a high one many. Some searches are remembered, and some are not.
#[test]
fn each_component_above_the_core_is_counted_once_unless_it_holds_its_reverse() {
    let mut solvable = 0;
    for (plain, gate) in cores() {
        for (height, bytes) in [(Ladder::ANY_HEIGHT, 1 << 20), (12, 1 << 20), (12, 0)] {
            let (trapped, oracle) = take_all_down(plain, gate, height, bytes);
            for k in gate + 1..plain.class.n - 1 {
                assert_eq!(
                    trapped.starts(Length(k)).unwrap(),
                    plain.trapped(k, gate, false),
                    "{} above {gate}",
                    plain.class
                );
            }
            let is_trapped_and_solvable =
                |it: &&(usize, u32)| height > 12 && plain.is_solvable(it.0);
            solvable += oracle.decided.iter().filter(is_trapped_and_solvable).count();
        }
    }
    assert!(solvable > 0);
}

/// In this class a branch ends while it has pending states that only one piece has expanded.
#[test]
fn the_pieces_of_a_set_deal_out_its_branches_alike() {
    struct Unsolvable;
    impl Doubts for Unsolvable {
        fn decide(&mut self, _: Wide, _: u32) -> Result<bool> {
            Ok(false)
        }
        fn decide_far(&mut self, _: Wide, _: u32, _: Wide, _: u32) -> Result<()> {
            Ok(())
        }
        fn is_near(&mut self, _: Wide, _: u32) -> Result<()> {
            unreachable!()
        }
    }
    let (control, mut trapped) = (Control::default(), Trapped::default());
    let ladder = Ladder::new(Class { n: 10, sum: 38 }, Length(5), 50);
    let descent = Descent::new(ladder, 0, &control).unwrap();
    let mut take = |piece| {
        trapped.extend(Longer::take_down(&descent, piece, &mut Unsolvable).unwrap());
        trapped.starts(Length(1)).is_ok()
    };
    let pieces = descent.ladder.sets.iter().flat_map(|&set| Piece::of(set, 3));
    let is_balanced = Vec::from_iter(pieces.map(&mut take));
    assert!(is_balanced.contains(&false) && is_balanced.ends_with(&[true]));
}

#[test]
fn a_part_of_a_component_is_no_count() {
    let (mut trapped, mut census) =
        (Trapped::default(), trapped::Census { peers: 4, ..Default::default() });
    census.starts[Length(5)] = 6;
    trapped.add(&census, 3);
    assert!(trapped.starts(Length(5)).is_err());
    trapped.add(&census, 1);
    assert_eq!(trapped.starts(Length(5)).unwrap(), 6);
}

/// Some lists rely on each of the three: the core, a far list itself, and the radius of one.
#[test]
fn each_solvable_start_is_within_the_height_of_the_core_or_the_radius_of_a_far_list() {
    let (mut far, mut behind_far) = (0, 0);
    for ((plain, gate), height) in
        cores().flat_map(|core| [0, 5, 10, 24].map(|height| (core, height)))
    {
        let (_, oracle) = take_all_down(plain, gate, height, 1 << 20);
        let core = plain.all().filter(|&list| plain.lists[list].len() as u32 <= gate);
        let of_core = plain.reach(core.map(|list| (list, height.into())));
        let mirrors = oracle
            .decided
            .iter()
            .map(|&(list, radius)| (plain.numbers[&reversed(&plain.lists[list])], radius));
        let decided = Vec::from_iter(mirrors.chain(oracle.decided.iter().copied()));
        let (of_far, itself) =
            (plain.reach(decided.clone()), plain.reach(decided.iter().map(|it| (it.0, 0))));
        for list in plain.all().filter(|&list| plain.lists[list].contains(&plain.class.n)) {
            if plain.is_solvable(list) && of_core[list].is_none() {
                assert!(
                    of_far[list].is_some(),
                    "{:?} from a height of {height}",
                    plain.lists[list]
                );
                *(if itself[list].is_some() { &mut far } else { &mut behind_far }) += 1;
            }
        }
    }
    assert!(far > 0 && behind_far > 0, "{far} {behind_far}");
}

#[test]
fn each_far_list_comes_with_a_way_to_the_core() {
    let mut longest = 0;
    for ((plain, gate), height) in cores().flat_map(|core| [0, 10].map(|height| (core, height))) {
        let ways = take_all_down(plain, gate, height, 1 << 20).1.ways;
        for &(from, to, distance) in ways.iter().step_by(ways.len() / 100 + 1) {
            assert!(plain.lists[to].len() as u32 <= gate);
            assert!(plain.reach([(from, distance)])[to].is_some(), "{:?}", plain.lists[from]);
            longest = longest.max(distance);
        }
    }
    assert!(longest > 10);
}

/// The flood is taken to have reached most solvable lists, or none.
#[test]
fn each_missed_list_is_trapped_or_is_reported_once() {
    let (control, mut near, mut decided) = (Control::default(), 0, 0);
    for ((plain, gate), one_in) in cores().flat_map(|core| [(core, 10), (core, 1)]) {
        let class = plain.class;
        if one_in == 1 && class.n > 7 {
            continue;
        }
        let first_of_pair = |list: usize| list.min(plain.numbers[&reversed(&plain.lists[list])]);
        let is_reached = |list: usize| plain.is_solvable(list) && first_of_pair(list) % one_in != 0;
        let are_reached = |lists: &[Wide]| {
            lists.iter().map(|&it| is_reached(plain.numbers[&values(it)])).collect()
        };
        let descent = Descent::new(Ladder::new(class, Length(gate), 7), 1 << 20, &control).unwrap();
        let (mut oracle, mut trapped, mut solvable) =
            (Oracle::new(plain), Trapped::default(), Vec::new());
        for set in (1..=gate).flat_map(|k| Set::all_of(class, Length(k))) {
            let mut missed = Missed::new(&descent, set, &are_reached, &mut oracle).unwrap();
            for list in plain.all().filter(|&it| {
                set_of(&plain.lists[it]) == set && it == first_of_pair(it) && !is_reached(it)
            }) {
                missed.add(Wide::from_values(plain.lists[list].iter().copied())).unwrap();
                solvable.extend(plain.is_solvable(list).then_some(list));
            }
            trapped.extend(missed.finish().unwrap());
        }
        for k in 2..class.n - 1 {
            assert_eq!(
                trapped.starts(Length(k)).unwrap(),
                plain.trapped(k, gate, true),
                "{class} to {gate}"
            );
        }
        let core =
            plain.all().filter(|&list| plain.lists[list].len() as u32 <= gate && is_reached(list));
        let left = plain.reach(core.map(|list| (list, 1000)));
        assert!(oracle.near.iter().all(|&(list, distance)| 1000 - left[list].unwrap() <= distance));
        assert!(oracle.decided.iter().all(|&(_, radius)| radius == 7));
        oracle.decided.retain(|&(list, _)| plain.is_solvable(list));
        let mut reported = Vec::from_iter(oracle.near.iter().chain(&oracle.decided).map(|it| it.0));
        reported.sort();
        solvable.sort();
        assert_eq!(reported, solvable);
        (near, decided) = (near + oracle.near.len(), decided + oracle.decided.len());
    }
    assert!(near > 100 && decided > 10, "{near} {decided}");
}

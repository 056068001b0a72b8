//! The sweeps against the plain move generator, level by level.

use revlist::internal::puzzle::{Class, reference::neighbours};
use revlist::internal::runtime::Isa;
use revlist::internal::solve::{Graph, Narrow};
use revlist::internal::sweep::{Sweep, Watcher, matrix::Matrix, scalar::Scalar};
use revlist::{Control, Result};
use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;

type Level = BTreeSet<Vec<u32>>;

fn canonical(list: Vec<u32>) -> Vec<u32> {
    list.iter().rev().copied().collect::<Vec<_>>().min(list)
}

fn plain_levels(graph: Graph, sources: &Level, depth: usize) -> Vec<Level> {
    let mut seen: HashSet<Vec<u32>> = sources.iter().cloned().collect();
    let mut levels = vec![sources.clone()];
    while levels.len() <= depth && !levels[levels.len() - 1].is_empty() {
        let next = levels[levels.len() - 1].iter().flat_map(|list| neighbours(list, graph.class.n));
        levels.push(
            next.filter(|list| list.len() as u32 <= graph.cap)
                .map(canonical)
                .filter(|list| seen.insert(list.clone()))
                .collect(),
        );
    }
    levels
}

#[derive(Default)]
struct Collector(Mutex<Vec<Vec<u32>>>);

impl Watcher for Collector {
    fn wants(&self, _: u32, _: u64) -> bool {
        true
    }

    fn take(&self, length: u32, starts: &[Narrow]) -> Result<()> {
        assert!(starts.iter().all(|start| start.count() == length));
        self.0
            .lock()
            .unwrap()
            .extend(starts.iter().map(|start| canonical(start.to_list().values().to_vec())));
        Ok(())
    }
}

fn assert_follows(sweep: &mut dyn Sweep, graph: Graph, levels: &[Level]) {
    let mut sources: Vec<Narrow> =
        levels[0].iter().map(|list| Narrow::from_values(list.iter().copied())).collect();
    for (depth, level) in levels.iter().enumerate() {
        let collector = Collector::default();
        let gain = sweep.advance(&std::mem::take(&mut sources), &collector).unwrap();
        let mut shown = collector.0.into_inner().unwrap();
        shown.sort();
        assert_eq!(gain.pairs, level.len() as u64, "{graph:?} at depth {depth}");
        assert_eq!(gain.starts.iter().sum::<u64>(), shown.len() as u64);
        assert!(
            shown.iter().eq(level.iter().filter(|list| list.contains(&graph.class.n))),
            "{graph:?} at depth {depth}"
        );
    }
}

/// Runs `check` on the scalar sweep, and on each kernel's dense, sparse and switching paths.
fn for_each_sweep(graph: Graph, check: impl Fn(&mut dyn Sweep)) {
    let control = Control::with_memory(u64::MAX);
    check(&mut Scalar::new(graph, &control).unwrap());
    for isa in Isa::available() {
        for queue_limit in [0, 40, 1 << 24] {
            check(&mut Matrix::tuned(graph, &control, isa, Some(queue_limit)).unwrap());
        }
    }
}

fn random_lists(class: Class, length: u32, count: usize) -> Level {
    let (sets, mut rng) = (class.sets(length), fastrand::Rng::with_seed(class.sum.into()));
    let mut draw = |_| {
        let mut list = sets[rng.usize(..sets.len())].clone();
        rng.shuffle(&mut list);
        canonical(list)
    };
    (0..count).map(&mut draw).collect()
}

#[test]
fn whole_classes_with_odd_and_even_sums() {
    for class in
        (6..=9).flat_map(Class::of_row).filter(|class| class.needs_search() && !class.pins_n())
    {
        let shortest = *class.lengths().start();
        for graph in [Graph::uncapped(class), Graph { class, cap: shortest + 1 }] {
            let levels = plain_levels(graph, &random_lists(class, shortest, 5), usize::MAX - 1);
            for_each_sweep(graph, |sweep| {
                assert_follows(sweep, graph, &levels);
                let mut unvisited = Level::new();
                for part in 0..sweep.parts() {
                    let mut collect = |list: Narrow| {
                        Ok(!unvisited.insert(canonical(list.to_list().values().to_vec())))
                    };
                    assert_eq!(sweep.find_unvisited(part, &mut collect).unwrap(), None);
                }
                assert!(levels.iter().all(|level| level.is_disjoint(&unvisited)));
                assert_eq!(
                    (unvisited.len() + levels.iter().map(Level::len).sum::<usize>()) as u64,
                    graph.pairs()
                );
            });
        }
    }
}

/// Lists with the smallest values on one side reach the widest rows that a class has.
#[test]
fn first_levels_at_every_row_width() {
    for (n, sum, side) in
        [(11, 52, 6), (11, 55, 6), (12, 63, 7), (13, 75, 8), (13, 78, 8), (14, 91, 9)]
    {
        let (class, mut rng) = (Class { n, sum }, fastrand::Rng::with_seed(1));
        let length = *class.lengths().end() - u32::from(n < 14);
        let mut sources = random_lists(class, length, 20);
        for mut list in random_lists(class, length, 20) {
            list.sort();
            rng.shuffle(&mut list[..side]);
            sources.insert(canonical(list));
        }
        let levels = plain_levels(Graph::uncapped(class), &sources, 4);
        for_each_sweep(Graph::uncapped(class), |sweep| {
            assert_follows(sweep, Graph::uncapped(class), &levels)
        });
    }
}

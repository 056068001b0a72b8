//! The definitions of the tables, computed as slowly and plainly as they are stated.
//!
//! This is the oracle of the tests. It shares no move generator, encoding or pruning rule with the
//! fast code.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A list as plain values.
pub type Values = Vec<u32>;

/// Every list that is one legal move from `list`, with no value above `n`.
pub fn neighbours(list: &[u32], n: u32) -> Vec<Values> {
    let mut results = Vec::new();
    for (index, &value) in list.iter().enumerate() {
        // The rule below would drop these too, but only after they were built.
        for part in (1..value).filter(|part| !list.contains(part)) {
            results.push([&list[..index], &[part, value - part], &list[index + 1..]].concat());
        }
        if let Some(next) = list.get(index + 1) {
            results.push([&list[..index], &[value + next], &list[index + 2..]].concat());
        }
    }
    results.retain(|list| {
        list.iter().enumerate().all(|(index, value)| *value <= n && !list[..index].contains(value))
    });
    results
}

/// The fewest moves that reverse `start` through lists of at most `cap` elements.
pub fn distance(start: &[u32], cap: usize) -> Option<u32> {
    let n = *start.iter().max()?;
    let goal: Values = start.iter().rev().copied().collect();
    let mut moves = FxHashMap::from_iter([(start.to_vec(), 0)]);
    let mut queue = VecDeque::from([start.to_vec()]);
    while let Some(list) = queue.pop_front() {
        let so_far = moves[&list];
        if list == goal {
            return Some(so_far);
        }
        for next in neighbours(&list, n) {
            if next.len() <= cap && !moves.contains_key(&next) {
                moves.insert(next.clone(), so_far + 1);
                queue.push_back(next);
            }
        }
    }
    None
}

/// Every list of length `k` whose largest element is `n`.
pub fn starts(n: u32, k: usize) -> Vec<Values> {
    let mut lists = vec![Values::new()];
    for _ in 0..k {
        let extend = |list: Values| {
            (1..=n)
                .filter(|value| !list.contains(value))
                .map(|value| [&list[..], &[value]].concat())
                .collect::<Vec<_>>()
        };
        lists = lists.into_iter().flat_map(extend).collect();
    }
    lists.retain(|list| list.contains(&n));
    lists
}

/// One cell of every table.
#[cfg(test)]
#[derive(Debug)]
pub struct ReferenceCell {
    /// Each solvable start with the moves that it needs. C is their number.
    pub solvable: Vec<(Values, u32)>,
    pub m: Option<u32>,
    pub l: Option<u32>,
    pub l_any: Option<u32>,
}

#[cfg(test)]
pub fn cell(n: u32, k: usize) -> ReferenceCell {
    let solve = |start: Values| distance(&start, usize::MAX).map(|moves| (start, moves));
    let solvable: Vec<(Values, u32)> = starts(n, k).into_iter().filter_map(solve).collect();
    let m = solvable.iter().map(|&(_, moves)| moves).max();
    let least_cap = |allowed: u32| {
        let works = |cap: usize| {
            solvable
                .iter()
                .all(|(start, _)| distance(start, cap).is_some_and(|moves| moves <= allowed))
        };
        (k..=n as usize).find(|&cap| works(cap)).map(|cap| cap as u32)
    };
    ReferenceCell {
        m,
        l: m.and_then(least_cap),
        l_any: m.and_then(|_| least_cap(u32::MAX)),
        solvable,
    }
}

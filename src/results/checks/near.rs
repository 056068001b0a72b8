//! The starts close to the hardest list of a cell, and their solutions by way of its own. All by the plain rules.

use crate::Result;
use crate::puzzle::{List, Solution, neighbours};
use crate::system::Control;
use crate::tuning::search::TENDRIL_WIDTH;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

/// The lists around the hardest that are looked through for starts, and the memory of each.
const MOST_NEIGHBOURS: usize = 100_000;
const NEIGHBOUR_BYTES: u64 = 256;

/// Up to `count` other starts of the same cell, the closest to `hardest` first.
pub fn starts_near(
    hardest: &List,
    count: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<List>> {
    let most_seen = MOST_NEIGHBOURS.min((control.spare() / 2 / NEIGHBOUR_BYTES) as usize);
    let _lease = control.lease(most_seen as u64 * NEIGHBOUR_BYTES)?;
    let (n, mut near) = (hardest.largest(), Vec::new());
    let (mut seen, mut level) = (BTreeSet::from([hardest.0.clone()]), vec![hardest.0.clone()]);
    while near.len() < count && !level.is_empty() && seen.len() < most_seen {
        let room = most_seen - seen.len();
        level = level
            .iter()
            .flat_map(|list| neighbours(list, n))
            .filter(|list| seen.insert(list.clone()))
            .take(room)
            .collect();
        rng.shuffle(&mut level);
        near.extend(
            level
                .iter()
                .filter(|list| list.len() == hardest.0.len() && list.contains(&n))
                .cloned()
                .map(List),
        );
    }
    near.truncate(count);
    Ok(near)
}

/// A solution of `start` that walks to the stem of a `known` one, follows that, and walks back in the mirror. It is
/// no longer than the known one. Starts in one tendril share its exit, which is the only dear part of their search.
pub fn by_way_of(known: &Solution, start: &List, control: &Control) -> Result<Option<Solution>> {
    let lists = known.lists();
    let stem =
        lists.iter().zip(lists.iter().rev()).take_while(|(out, back)| out.reversed() == **back);
    let places = BTreeMap::from_iter(stem.map(|(list, _)| list.0.clone()).zip(0..));
    let (mut parents, lease) = (BTreeMap::from([(start.0.clone(), None)]), control.lease(0)?);
    let (mut level, mut joins) = (vec![start.0.clone()], Vec::new());
    for distance in 0..places.len() {
        let met = level.iter().filter_map(|list| places.get(list).copied());
        joins.extend(met.filter_map(|place: usize| Some((place.checked_sub(distance)?, place))));
        if level.len() > TENDRIL_WIDTH || distance + 1 == places.len() {
            break;
        }
        for list in std::mem::take(&mut level) {
            for next in neighbours(&list, known.n) {
                if !parents.contains_key(&next) {
                    lease.grow(NEIGHBOUR_BYTES)?;
                    parents.insert(next.clone(), Some(list.clone()));
                    level.push(next);
                }
            }
        }
    }
    let Some((_, place)) = joins.into_iter().max() else { return Ok(None) };
    let home =
        std::iter::successors(parents[&lists[place].0].clone(), |list| parents[list].clone());
    let home = Vec::from_iter(home.map(List));
    let steps = (home.iter().rev().cloned())
        .chain(lists[place..lists.len() - place].iter().cloned())
        .chain(home.iter().map(List::reversed));
    Ok(Solution::check(&Vec::from_iter(steps.map(|list| list.0))).ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::distance;
    use crate::search::{Outcome, solve};

    /// That is the hardest start of row 10.
    #[test]
    fn the_starts_of_a_tendril_get_their_shortest_solutions_from_its_end() {
        let (control, hardest) = (Control::default(), "5 7 10 6 4 1 2 9".parse::<List>().unwrap());
        let Outcome::Solved(known) = solve(&hardest, None, &control).unwrap() else { panic!() };
        let moves = |start: &List| {
            let found = by_way_of(&known, start, &control).unwrap()?;
            assert_eq!(found.lists()[0], *start);
            Some(found.moves().len() as u32)
        };
        let near = starts_near(&hardest, 6, &mut Rng::with_seed(1), &control).unwrap();
        assert_eq!(near.len(), 6);
        for start in near.iter().chain([&hardest]) {
            assert_eq!(moves(start), distance(&start.0, 10), "{start}");
        }
        assert_eq!(moves(&"10 9 1".parse().unwrap()), None);
    }
}

//! The starts close to the hardest list of a cell, and their solutions by way of its own. All by the plain rules.

use crate::puzzle::{List, Solution, neighbours};
use crate::system::{Control, Lease};
use crate::tuning::search::TENDRIL_WIDTH;
use crate::{Error, Result};
use fastrand::Rng;
use std::collections::BTreeMap;

/// The lists around a start that are looked through, and the memory of each.
const MOST_NEIGHBOURS: usize = 100_000;
const NEIGHBOUR_BYTES: u64 = 256;

/// The lists around a start, level by level.
struct Walk<'a> {
    n: u32,
    parents: BTreeMap<List, Option<List>>,
    /// It is empty once the component, or the room, is used up.
    level: Vec<List>,
    room: usize,
    lease: Lease<'a>,
}

impl<'a> Walk<'a> {
    fn new(start: &List, control: &'a Control) -> Result<Self> {
        let room = MOST_NEIGHBOURS.min((control.spare() / 2 / NEIGHBOUR_BYTES) as usize);
        let (parents, level) = (BTreeMap::from([(start.clone(), None)]), vec![start.clone()]);
        Ok(Self { n: start.largest(), parents, level, room, lease: control.lease(0)? })
    }

    fn advance(&mut self) -> Result<()> {
        for list in std::mem::take(&mut self.level) {
            for next in neighbours(&list.0, self.n).into_iter().map(List) {
                if self.parents.len() < self.room && !self.parents.contains_key(&next) {
                    self.lease.grow(NEIGHBOUR_BYTES)?;
                    self.parents.insert(next.clone(), Some(list.clone()));
                    self.level.push(next);
                }
            }
        }
        Ok(())
    }

    /// From the parent of `list` to the start.
    fn way_home(&self, list: &List) -> Vec<List> {
        std::iter::successors(self.parents[list].clone(), |it| self.parents[it].clone()).collect()
    }
}

/// Up to `count` other starts of the same cell, the closest to `hardest` first.
pub fn starts_near(
    hardest: &List,
    count: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<List>> {
    let (mut walk, mut near) = (Walk::new(hardest, control)?, Vec::new());
    let is_of_the_cell =
        |list: &&List| (list.length(), list.largest()) == (hardest.length(), hardest.largest());
    while near.len() < count && !walk.level.is_empty() {
        walk.advance()?;
        rng.shuffle(&mut walk.level);
        near.extend(walk.level.iter().filter(is_of_the_cell).cloned());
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
    let places = BTreeMap::from_iter(stem.map(|(list, _)| list).zip(0..));
    let (mut walk, mut joins) = (Walk::new(start, control)?, Vec::new());
    for distance in 0..places.len() {
        let met = walk.level.iter().filter_map(|list| places.get(list).copied());
        joins.extend(met.filter_map(|place: usize| Some((place.checked_sub(distance)?, place))));
        if walk.level.len() > TENDRIL_WIDTH {
            break;
        }
        walk.advance()?;
    }
    let Some((_, place)) = joins.into_iter().max() else { return Ok(None) };
    let home = walk.way_home(&lists[place]);
    let steps = (home.iter().rev().cloned())
        .chain(lists[place..lists.len() - place].iter().cloned())
        .chain(home.iter().map(List::reversed));
    Solution::check(&Vec::from_iter(steps.map(|list| list.0))).map(Some).map_err(|flaw| {
        Error::Contradiction(format!("the audit put together an illegal solution: {flaw}"))
    })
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

//! Shows that the starts which a sweep has not marked are unsolvable, without any cap.
//!
//! It walks the components of some unmarked *seeds*. After a sweep under a cap, those are the starts.
//!
//! After one without a cap no unmarked list has a marked neighbour, and far fewer seeds will do.
//! Reversal changes whether a list's first element is below its last, so some move of a solution does.
//! A solvable component is its own mirror image, so it has such a move at the front. That merges the
//! first two elements of a list a, b, …, z with a < z < a + b. Those lists are the seeds.

use super::list::{List, MOST_LISTS, Rules, bit, members};
use super::marks::{ORDERS, order};
use super::sweep::{Class, Sweep};
use crate::{Tell, error, input::Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// A task scans the orders of so many last elements.
const TASK: usize = 8;

/// Without a cap, a component of over `walked` lists is flooded on the sweep's own bits.
pub fn refute_others(mut sweep: Sweep, class: Class, walked: usize, tell: Tell) -> Result<()> {
    let (rules, is_capped) = (Rules::uncapped(class.rules.n), class.rules.is_capped());
    let may_be_solvable = rules.centre_test(class.sum);
    let cell_of = |set: u16| class.cells.iter().find(|cell| cell.has_start(set));
    let may_begin_seed = |list: List| match (is_capped, list.at(0) + list.at(1)) {
        (true, _) => cell_of(list.set).is_some(),
        (false, merged) => merged <= rules.n && list.set & bit(merged) == 0,
    };
    let is_seed = |&list: &List| {
        let (a, b, z) = (list.at(0), list.at(1), list.at(list.length() - 1));
        may_begin_seed(list) && (is_capped || (a < z && z < a + b)) && may_be_solvable(list)
    };
    // The least unmarked seed of a component walks it or leaves it to a flood, so any other may give up.
    let walk = |seed: List| {
        let mut seen = FxHashSet::with_capacity_and_hasher(28, Default::default());
        let (mut lists, mut index, mut is_solvable, mut start) = (vec![], 0, false, None);
        lists.extend(seen.insert(seed).then_some(seed));
        while let Some(&list) = lists.get(index) {
            if list < seed && is_seed(&list) && !sweep.has(list) {
                break;
            }
            is_solvable |= seen.contains(&list.reversed());
            start = start.or_else(|| Some((cell_of(list.set)?, list)));
            if let Some((cell, start)) = start.filter(|_| is_solvable) {
                return cell.misses(start);
            } else if index == walked && !is_capped {
                return Ok(Some(seed));
            } else if index == MOST_LISTS {
                error!("the component of {seed} is past the limit of {MOST_LISTS} lists");
            }
            rules.neighbours(list, |next, _| lists.extend(seen.insert(next).then_some(next)));
            index += 1;
        }
        Ok(None)
    };
    let seeds = sweep.0.par_iter().flatten().flat_map(|marks| {
        let first = rules.list(members(marks.set)).expect("the set is legal");
        let run = ORDERS[TASK.min(first.length() - 2)];
        let runs = (0..ORDERS[first.length()]).into_par_iter().step_by(run);
        runs.filter(move |&rank| may_begin_seed(order(first, rank))).flat_map_iter(move |begin| {
            let unmarked = (begin..begin + run).filter(|&rank| !marks.has(rank));
            unmarked.map(move |rank| order(first, rank)).filter(is_seed)
        })
    });
    let large = seeds.filter_map(|seed| walk(seed).transpose()).collect::<Result<Vec<_>>>()?;
    large.into_iter().try_for_each(|seed| flood(&mut sweep, class, seed, tell))
}

/// The marked lists are whole components, before and after. So if the seed or its reverse is marked,
/// either an earlier flood has judged the seed, or the two lie in different components.
fn flood(sweep: &mut Sweep, class: Class, seed: List, tell: Tell) -> Result<()> {
    if sweep.has(seed) || sweep.has(seed.reversed()) {
        return Ok(());
    }
    let (before, [side, index, rank]) = (sweep.starts(class.cells), sweep.place(seed));
    sweep.0.iter_mut().flatten().for_each(|marks| marks.stamps.fill(0));
    sweep.0[side][index].mark(rank, 1);
    let tell = &mut |level: String| tell(format!("the component of {seed}, {level}"));
    sweep.run(Class { solutions: &[], cells: &[], ..class }, side + 1, tell)?;
    let after = sweep.starts(class.cells);
    let missed = (0..after.len()).find(|&at| after[at] > before[at] && sweep.has(seed.reversed()));
    missed.map_or(Ok(()), |at| class.cells[at].misses(format!("a start that {seed} reaches")))
}

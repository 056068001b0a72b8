//! Which units of work a request still needs, and in which order.

use super::cost::Chooser;
use super::request::Request;
use super::stage::{Stage, Unit};
use crate::engine::cover::likely_floor;
use crate::puzzle::Class;
use crate::results::{Ledger, Measure, Method, Table, live_classes};
use crate::tuning::descent::{FIRST_CHOSEN_ROW, TENDRIL_GAP};
use crate::tuning::stages::{HARDEST_EXCESS, LARGEST_TO_SMALL, USUAL_GROWTH};
use std::cmp::Reverse;
use std::collections::BTreeSet;

pub struct Schedule<'a> {
    request: &'a Request,
    /// The classes of this shard, if the request names one.
    share: Option<BTreeSet<Class>>,
}

impl<'a> Schedule<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, share: request.shard.map(|(index, count)| share(request, index, count)) }
    }

    pub fn stages(&self) -> Vec<Stage> {
        let selection = &self.request.selection;
        let wants = |table: Table| selection.tables.contains(&table);
        let mut stages = match (wants(Table::M) || wants(Table::L), selection.by_sum) {
            (false, _) => vec![Stage::Count],
            (true, true) => vec![Stage::BySum],
            (true, false) => vec![Stage::Survey, Stage::Tighten],
        };
        stages.extend(wants(Table::L).then_some(Stage::L));
        stages.extend(wants(Table::LAny).then_some(Stage::LAny));
        stages
    }

    /// The classes of row `n` that are this run's to search, each with its selected lengths.
    fn classes(&self, n: u32) -> impl Iterator<Item = (Class, Vec<u32>)> {
        let searches = self.request.selection.searches_of(n).into_iter();
        searches.filter(|(class, _)| self.share.as_ref().is_none_or(|share| share.contains(class)))
    }

    /// The units of one stage of row `n` that can be done now, and are not done yet.
    pub fn due(&self, n: u32, stage: Stage, ledger: &Ledger) -> Vec<Unit> {
        self.units(n, stage, ledger, false)
    }

    /// Every unit of row `n` that is left, including those that wait for an earlier stage.
    pub fn left(&self, n: u32, ledger: &Ledger) -> Vec<Unit> {
        self.stages().into_iter().flat_map(|stage| self.units(n, stage, ledger, true)).collect()
    }

    fn units(&self, n: u32, stage: Stage, ledger: &Ledger, with_waiting: bool) -> Vec<Unit> {
        let goals: Vec<Option<(Measure, u32)>> =
            (0..=n).map(|k| goal(n, k, stage, ledger)).collect();
        // A cell of which some class is neither selected nor done stays open, so what waits for it is never due.
        let sums = self.request.selection.sums.as_ref();
        let is_within_reach = |k: u32| {
            let floor =
                if stage == Stage::L { ledger.floor(n, k, Measure::Moves) } else { u32::MAX };
            let is_done =
                |class| ledger.bound(class, k, Measure::Moves).is_some_and(|it| it <= floor);
            sums.is_none_or(|sums| {
                live_classes(n, k).all(|it| sums.contains(&it.sum) || is_done(it))
            })
        };
        let is_open = |class: Class, k: u32| match (stage, goals[k as usize]) {
            (Stage::Count, _) => ledger.solvable(class, k).is_none(),
            (Stage::Survey, _) => ledger.bound(class, k, Measure::Moves).is_none(),
            (Stage::BySum, _) => {
                let hardest = ledger.hardest_of_class(class).map_or(0, |witness| witness.value);
                ledger.bound(class, k, Measure::Moves).is_none_or(|bound| bound > hardest)
            }
            (Stage::Tighten, Some((measure, floor))) if !(with_waiting && is_within_reach(k)) => {
                let aim = floor.max(interim_floor(class, k, ledger));
                ledger.bound(class, k, measure).map_or(with_waiting, |bound| bound > aim)
            }
            (_, Some((measure, floor))) => {
                ledger.bound(class, k, measure).map_or(with_waiting, |bound| bound > floor)
            }
            (_, None) => with_waiting && ledger.solvable(class, k) != Some(0) && is_within_reach(k),
        };
        let mut units = Vec::new();
        for (class, mut lengths) in self.classes(n) {
            lengths.retain(|&k| is_open(class, k));
            units.extend((!lengths.is_empty()).then_some(Unit { class, stage, lengths }));
        }
        self.order(&mut units);
        units
    }

    /// Puts first the classes that are likely to raise a floor.
    fn order(&self, units: &mut [Unit]) {
        let sizes = |unit: &Unit| {
            let starts = unit.lengths.iter().map(|&k| unit.class.starts(k));
            let longest = unit.lengths.last().map_or(0, |k| k + USUAL_GROWTH);
            [starts.fold(0, u128::saturating_add), unit.class.size(longest)]
        };
        let most = units.iter().map(sizes).fold([0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        let is_small = |unit: &Unit| {
            sizes(unit).iter().zip(most).any(|(&size, most)| size <= most / LARGEST_TO_SMALL)
        };
        units.sort_by_cached_key(|unit| {
            let class = unit.class;
            // Small units are cheap and give the short lengths their floors. The hardest long lists
            // come next, since their floors spare all other classes.
            let (n, unused) = (class.n, class.unused());
            let is_hard = (n..=n + HARDEST_EXCESS).contains(&unused);
            let urgency = 2 * u32::from(is_small(unit)) + u32::from(is_hard);
            let urgency = if unit.stage == Stage::Survey { urgency } else { 0 };
            // A variant mixes the order within runs of four sums, which keeps the floors as good.
            let variant = self.request.variant;
            let sum =
                class.sum ^ if variant == 0 { 0 } else { 3 - (variant as u32).wrapping_sub(1) % 3 };
            // The class with hops gains most from each move that another adds to a floor.
            let waits = unit.stage == Stage::Tighten && unused == n;
            // Large values leave a short list the fewest moves. And where the order raises no floor,
            // the largest units should not be the last.
            (waits, Reverse(urgency), if urgency > 0 { sum } else { u32::MAX - sum })
        });
    }
}

/// The indices of the units that go first, and of those that wait for them. A cap that is
/// too low mostly fails in the highest class of its length, and all others would be swept under it in vain.
pub fn batches(units: &[Unit]) -> [Vec<usize>; 2] {
    let mut seen = BTreeSet::new();
    let leads = |&index: &usize| {
        let (Unit { stage, lengths, .. }, before) = (&units[index], seen.len());
        seen.extend(lengths.iter().copied());
        stage.tests_caps() && seen.len() > before
    };
    <[_; 2]>::from((0..units.len()).partition(leads))
}

/// The floor that tightening takes for granted while some class may still raise the true one, or else 0. It is
/// what a descent bets on. A lower bound would take long, and the exact searches for it are likely to be needless.
pub fn interim_floor(class: Class, k: u32, ledger: &Ledger) -> u32 {
    let (n, bet) = (class.n, likely_floor(class.n).0);
    let is_dear = (n >= FIRST_CHOSEN_ROW && k + TENDRIL_GAP >= n)
        || ledger.records_of(class).any(|record| record.methods.contains(&Method::Descent));
    let highest = bet.max(ledger.floor(n, k, Measure::Moves));
    let may_raise = |it: Class| ledger.bound(it, k, Measure::Moves).is_none_or(|it| it > highest);
    if is_dear && live_classes(n, k).any(may_raise) { bet } else { 0 }
}

/// What a stage bounds in cell (n,k), and the floor so far. `None` while it waits for another.
pub fn goal(n: u32, k: u32, stage: Stage, ledger: &Ledger) -> Option<(Measure, u32)> {
    let measure = match stage {
        _ if k < 2 => return None,
        Stage::L => ledger.l_measure(n, k)?,
        Stage::LAny => ledger.cell(n, k).c.exact().map(|_| Measure::Cap)?,
        _ => Measure::Moves,
    };
    Some((measure, ledger.floor(n, k, measure)))
}

/// Deals the classes to `count` shards, the largest first and each to the lightest shard so far.
/// The weights follow from the selection alone, so every machine deals alike.
fn share(request: &Request, index: u32, count: u32) -> BTreeSet<Class> {
    let weight = |(class, lengths): (Class, Vec<u32>)| {
        let unit = Unit { class, stage: Stage::Survey, lengths };
        (Reverse(unit.estimate(Chooser::NEUTRAL).microseconds()), class)
    };
    let mut classes: Vec<_> = request
        .selection
        .rows
        .iter()
        .flat_map(|&n| request.selection.searches_of(n))
        .map(weight)
        .collect();
    classes.sort();
    let mut loads: BTreeSet<(u64, u32)> =
        (1..=count.min(classes.len() as u32)).map(|shard| (0, shard)).collect();
    let mut share = BTreeSet::new();
    for (Reverse(weight), class) in classes {
        let (load, shard) = loads.pop_first().expect("there is a shard for the first class");
        loads.insert((load.saturating_add(weight), shard));
        share.extend((shard == index).then_some(class));
    }
    share
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{Claim, Record, Selection};

    #[test]
    fn the_first_unit_of_each_length_leads_only_where_caps_are_tested() {
        let units = |stage| {
            [(40, vec![6, 7]), (39, vec![6]), (38, vec![5, 6]), (37, vec![5, 7])]
                .map(|(sum, lengths)| Unit { class: Class { n: 10, sum }, stage, lengths })
        };
        assert_eq!(batches(&units(Stage::L)), [vec![0, 2], vec![1, 3]]);
        assert_eq!(batches(&units(Stage::Survey)), [vec![], vec![0, 1, 2, 3]]);
    }

    /// As if a descent had bounded cell (16,12) by its bet, in the classes of these sums, and one of them by more.
    fn surveyed(sums: impl Iterator<Item = u32>, above_the_bet: u32) -> Ledger {
        let mut ledger = Ledger::default();
        for sum in sums {
            let excess = if sum == above_the_bet { 2 } else { 0 };
            let (measure, bound) = (Measure::Moves, Some(likely_floor(16).0 + excess));
            let record = Record {
                class: Class { n: 16, sum },
                claims: vec![Claim { k: 12, measure, solvable: Some(2), bound, witness: None }],
                methods: vec![Method::Descent],
                storage: None,
                cap: Some(11),
                variant: 0,
                program: String::new(),
                seconds: 0.0,
            };
            ledger.add(sum.to_string(), record).unwrap();
        }
        ledger
    }

    #[test]
    fn a_bet_waits_for_the_other_classes_and_the_class_with_hops_is_tightened_last() {
        let request = Request::from(Selection::rows([16]).with_lengths([12]));
        let (schedule, all) = (Schedule::new(&request), || live_classes(16, 12).map(|it| it.sum));
        let tightened = |units: Vec<Unit>| {
            let units = units.into_iter().filter(|unit| unit.stage == Stage::Tighten);
            Vec::from_iter(units.map(|unit| unit.class.sum))
        };
        let but_one = surveyed(all().filter(|&sum| sum != 118), 0);
        assert_eq!(tightened(schedule.due(16, Stage::Tighten, &but_one)), [0; 0]);
        assert!(tightened(schedule.left(16, &but_one)).contains(&119));

        assert_eq!(tightened(schedule.due(16, Stage::Tighten, &surveyed(all(), 117))), [117]);

        let order = tightened(schedule.due(16, Stage::Tighten, &surveyed(all(), 0)));
        assert_eq!((order.len(), order.last()), (all().count(), Some(&120)));
    }
}

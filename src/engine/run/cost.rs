//! The one cost model. It chooses approaches, deals shards, refuses what is too large and informs the
//! user, and affects no value.
//!
//! Its seconds are those of a reference machine, and `speed.rs` turns them into local ones. Only exactly rounded arithmetic is
//! used, so that every machine deals shards alike.

use super::refusal::last_row;
use super::request::{Request, single_can_do};
use super::stage::{Stage, Unit};
use crate::engine::cover::{Approach, Misses, least_spare, wanted_bytes};
use crate::engine::descent::MAX_DESCENT_N;
use crate::engine::kernel::MAX_SHEET;
use crate::engine::sweep::Plan;
use crate::puzzle::{Class, Graph, Length, triangular};
use crate::results::{Method, Storage, Table};
use crate::system::Control;
use crate::tuning::descent::{FIRST_CHOSEN_ROW, GAPS, LEAST_EXCESS};
use crate::tuning::memory::{ADVISED_SPARE_BYTES, SCALAR_FRONTIER_BYTES_A_PAIR};
use crate::tuning::model::{
    ANY_SOLUTION, BLOCK_SECONDS, CAPPED_FLOOD, CORE_PAIR_SECONDS, CROSSED_PAIR_SECONDS, CROWDING,
    DEEP_MISS_SECONDS, DOUBLING_EXCESS, EASY_PERCENT, EASY_START_SECONDS, FACTOR_A_PERCENT,
    FALLBACK_SECONDS, FALLBACK_SLOWDOWN, FLAT_PAIR_SECONDS, HOPPED_PAIR_SECONDS, HOPS_SECONDS,
    LEAST_MISSED_SHARE, LEVEL_SECONDS, LONGEST_SHEETS, MISSED_FALL, MISSED_PAIR_SECONDS,
    MISSED_SHARE, MOST_TIGHTENED, MOVING_SECONDS, NUMBERING_SECONDS, PATTERN_FACTORS,
    PATTERN_SECONDS, QUICK_SECONDS, SCALAR_PAIR_SECONDS, SELDOM_NEEDED, SERIAL_SHARE,
    SHALLOW_MISS_SECONDS, SHARING_START_SECONDS, SHEET_SECONDS, STILL_SECONDS, STORED_PAIR_SECONDS,
    SWEPT_AGAIN, TIGHTENED, TIGHTENED_DESCENT, TIGHTENED_LONGEST, UNIT_SECONDS,
};
use crate::tuning::stages::USUAL_GROWTH;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub approach: Approach,
    /// On one core of the reference machine.
    pub seconds: f64,
    /// The peak, within the limit if it fits at all.
    pub bytes: u64,
    pub fit: Fit,
    /// The lists that are searched.
    pub lists: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Every buffer can have the size that is fastest.
    Ample,
    Tight,
    No,
}

/// With the threads in use, each on a core of its own.
pub fn wall_seconds(core_seconds: f64) -> f64 {
    core_seconds * (SERIAL_SHARE + (1.0 - SERIAL_SHARE) / rayon::current_num_threads() as f64)
}

impl Estimate {
    pub fn microseconds(&self) -> u64 {
        microseconds(self.seconds)
    }

    /// Its share of a run's progress. What does not fit is not waited for.
    pub fn weight(&self) -> u64 {
        if self.fit == Fit::No { 0 } else { self.microseconds() }
    }

    /// The peak memory of the whole process.
    pub fn process_bytes(&self) -> u64 {
        self.bytes.saturating_add(Control::overhead())
    }
}

/// What a listing of starts asks of a class, where a table asks only for their number and a bound.
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// In all, by a search from each start.
    pub singly_seconds: f64,
    /// What follows a sweep, and the memory for the starts that it finds. `None` if no sweep can serve.
    pub after_a_sweep: Option<(f64, u64)>,
}

/// Picks among the approaches that a request allows.
#[derive(Clone, Copy)]
pub struct Chooser {
    method: Option<Method>,
    storage: Option<Storage>,
    cap: Option<Length>,
    /// The memory for one unit.
    bytes: u64,
    load: Option<Load>,
    /// A descent lists no starts, and needs the high floors of a whole cell.
    may_descend: bool,
}

impl Chooser {
    /// The same on every machine.
    pub const NEUTRAL: Chooser = Chooser {
        method: None,
        storage: None,
        cap: None,
        bytes: u64::MAX,
        load: None,
        may_descend: true,
    };

    pub fn new(request: &Request, control: &Control) -> Self {
        let Request { storage, cap, .. } = *request;
        Self {
            method: request.forced_method(),
            storage,
            cap,
            bytes: control.capacity(),
            load: None,
            may_descend: !request.selection.by_sum || !request.selection.tables.contains(&Table::M),
        }
    }

    /// Takes any approach that fits, for a table or else for a listing.
    pub fn any(control: &Control, load: Option<Load>) -> Self {
        Self { bytes: control.capacity(), load, may_descend: false, ..Self::NEUTRAL }
    }

    /// The fastest way to settle the starts of `lengths` among those that fit best.
    pub fn cheapest(self, graph: Graph, lengths: &[Length]) -> Estimate {
        let rank = |way: &Estimate| {
            (way.fit, if way.fit == Fit::No { way.bytes } else { way.microseconds() })
        };
        let best_sweep = self.sweeps(graph, lengths).into_iter().min_by_key(rank);
        self.or_single(graph, lengths, best_sweep, |sweep| sweep.fit == Fit::No)
    }

    pub fn leanest(self, graph: Graph, lengths: &[Length]) -> Estimate {
        let sweeps = self.sweeps(graph, lengths).into_iter();
        let leanest = sweeps.min_by_key(|way| way.approach.least_bytes(graph));
        // Otherwise it is a single search that lacks memory, and one from each start would meet it too.
        let is_in_the_way = |sweep: &Estimate| sweep.approach.least_bytes(graph) > self.bytes / 2;
        self.or_single(graph, lengths, leanest, is_in_the_way)
    }

    /// A search from each start takes the place of `sweep` if it is faster, or if the sweep is too
    /// large and the search is not too slow.
    fn or_single(
        self,
        graph: Graph,
        lengths: &[Length],
        sweep: Option<Estimate>,
        is_too_large: impl Fn(&Estimate) -> bool,
    ) -> Estimate {
        let single = self.estimate(graph, lengths, Approach::Single);
        let is_affordable = |sweep: &Estimate| {
            single.seconds
                < (FALLBACK_SLOWDOWN * sweep.seconds).clamp(QUICK_SECONDS, FALLBACK_SECONDS)
                && lengths.iter().all(|k| single_can_do(graph.class.n, k.0))
        };
        let gives_way = |sweep: &Estimate| {
            single.seconds <= sweep.seconds || (is_too_large(sweep) && is_affordable(sweep))
        };
        sweep.filter(|sweep| self.method.is_some() || !gives_way(sweep)).unwrap_or(single)
    }

    fn sweeps(self, graph: Graph, lengths: &[Length]) -> Vec<Estimate> {
        let descents =
            self.descents(graph, lengths).into_iter().map(|it| self.estimate(graph, lengths, it));
        let mut sweeps = Vec::from_iter(descents);
        // Where a forced descent cannot serve, the matrix may.
        if sweeps.is_empty() || self.method.is_none() {
            sweeps.extend(self.whole_sweeps(graph, lengths));
        }
        sweeps
    }

    /// Those that store every start, or step across it.
    fn whole_sweeps(self, graph: Graph, lengths: &[Length]) -> Vec<Estimate> {
        let method = self.method.filter(|&it| it != Method::Descent).unwrap_or(Method::Matrix);
        if graph.class.n > last_row(method)
            || self.load.is_some_and(|it| it.after_a_sweep.is_none())
        {
            return Vec::new();
        }
        let under = |cap: Length| match method {
            Method::Scalar => vec![Approach::Scalar(cap)],
            _ => Self::stores(graph, cap).into_iter().map(|it| Approach::Matrix(it, cap)).collect(),
        };
        let mut sweeps = Vec::from_iter(self.caps(graph, lengths).into_iter().flat_map(under));
        let is_forced = |sweep: &Approach| sweep.storage() == self.storage;
        // Where the forced store cannot serve, any other may.
        if sweeps.iter().any(is_forced) {
            sweeps.retain(is_forced);
        }
        let estimates = sweeps.into_iter().map(|sweep| self.estimate(graph, lengths, sweep));
        // A listing by single searches gives its first lines at once, so it is better than none.
        estimates.filter(|sweep| self.load.is_none() || sweep.fit != Fit::No).collect()
    }

    /// The cores that a descent may have. A forced cap is the length of their gates.
    fn descents(self, graph: Graph, lengths: &[Length]) -> Vec<Approach> {
        let class = graph.class;
        let is_wanted = match self.method {
            None => self.storage.is_none() && class.n >= FIRST_CHOSEN_ROW,
            Some(method) => method == Method::Descent,
        };
        if !(is_wanted && self.may_descend)
            || graph.is_capped()
            || class.n > MAX_DESCENT_N
            || class.pins_n()
        {
            return Vec::new();
        }
        let is_connected = |gap: &u32| class.unused() >= triangular(*gap) + LEAST_EXCESS;
        let gates = match self.cap {
            Some(Length(gate)) => vec![gate],
            None => GAPS.filter(is_connected).map(|gap| class.n.saturating_sub(gap)).collect(),
        };
        let can_serve = |gate: &u32| {
            let (shortest, longest) = class.lengths().into_inner();
            // Shorter starts than any gates that it would choose are better served by a capped sweep.
            let pays = lengths.last().is_some_and(|k| k.0 > *gate || k.0 + GAPS.end() >= class.n);
            (shortest.max(2)..longest.min(class.n - 2)).contains(gate) && pays
        };
        gates.into_iter().filter(can_serve).map(|gate| Approach::Descent(Length(gate))).collect()
    }

    /// The stores that a sweep under `cap` may have.
    fn stores(graph: Graph, cap: Length) -> Vec<Storage> {
        let can_serve = |store: &Storage| match store {
            Storage::Flat => cap != Length::ANY && Plan::can_be_flat(graph.under(cap)),
            // The others gain nothing by a cap that forbids no list.
            _ if cap != Length::ANY && cap.0 >= *graph.class.lengths().end() => false,
            Storage::Stepping => Plan::new(graph.under(cap), Storage::Stepping).gate.is_some(),
            Storage::Full => true,
        };
        [Storage::Full, Storage::Stepping, Storage::Flat].into_iter().filter(can_serve).collect()
    }

    /// The caps that a sweep may have.
    fn caps(self, graph: Graph, lengths: &[Length]) -> Vec<Length> {
        let (longest, of_class) =
            (lengths.last().map_or(u32::MAX, |k| k.0), *graph.class.lengths().end());
        let is_cap = |cap: &Length| longest < cap.0 && *cap <= graph.cap;
        match self.cap.filter(|_| self.method != Some(Method::Descent)) {
            Some(forced) => vec![
                Some(forced).filter(|cap| is_cap(cap) && cap.0 < of_class).unwrap_or(Length::ANY),
            ],
            // A second method should hold every list, and a cap can leave n unable to move.
            None if self.method == Some(Method::Scalar)
                || graph.class.unused() <= graph.class.n =>
            {
                vec![Length::ANY]
            }
            None => {
                let caps = (1..=USUAL_GROWTH).map(|growth| Length(longest.saturating_add(growth)));
                caps.filter(|cap| is_cap(cap) && cap.0 <= of_class + 1)
                    .chain([Length::ANY])
                    .collect()
            }
        }
    }

    pub fn estimate(self, graph: Graph, lengths: &[Length], approach: Approach) -> Estimate {
        let (class, plan) = (graph.class, approach.plan(graph));
        let (lists, seconds, frontier) = match plan {
            None => {
                let starts =
                    lengths.iter().map(|k| class.starts(k.0)).fold(0, u128::saturating_add);
                (starts, starts as f64 / 2.0 * start_seconds(class, starts, self.bytes), 0)
            }
            Some(plan) if approach.method() == Method::Scalar => {
                let pairs = plan.graph.pairs();
                (
                    2 * u128::from(pairs),
                    pairs as f64 * SCALAR_PAIR_SECONDS,
                    pairs * SCALAR_FRONTIER_BYTES_A_PAIR,
                )
            }
            Some(plan) if plan.is_core => {
                let has_patterns = lengths.iter().any(|&k| !plan.stores(k));
                let patterns = if has_patterns { pattern_seconds(&plan) } else { 0.0 };
                let seconds = (core_seconds(&plan, lengths) + patterns) * sparseness(&plan);
                (2 * u128::from(plan.stored_pairs()), seconds, 0)
            }
            Some(plan) => (
                2 * u128::from(plan.stored_pairs() + plan.unstored_pairs()),
                matrix_seconds(&plan),
                0,
            ),
        };
        let misses = approach.misses(class, lengths);
        let seconds = misses.map_or(seconds, |Misses { shallow, deep }| {
            CAPPED_FLOOD * seconds
                + shallow * (SHALLOW_MISS_SECONDS + lone_start_seconds(class))
                + deep * DEEP_MISS_SECONDS
        });
        let (seconds, held) = match self.load {
            None => (seconds, 0),
            Some(Load { after_a_sweep: Some((more, held)), .. }) if approach.sweeps() => {
                (seconds + more, held)
            }
            Some(load) => (load.singly_seconds, 0),
        };
        let least = approach.least_bytes(graph).saturating_add(held);
        let with_spare = |spare: u64| {
            least.saturating_add(frontier + wanted_bytes(plan.as_ref(), misses, spare))
        };
        let enough = plan.map_or(0, |_| least_spare(graph));
        let (fit, bytes) = match self.bytes.checked_sub(least).filter(|&spare| spare >= enough) {
            None => (Fit::No, with_spare(ADVISED_SPARE_BYTES)),
            Some(spare) if with_spare(spare) < with_spare(u64::MAX) => {
                (Fit::Tight, with_spare(spare))
            }
            Some(spare) => (Fit::Ample, with_spare(spare)),
        };
        Estimate { approach, seconds: UNIT_SECONDS + seconds, bytes, fit, lists }
    }
}

impl Unit {
    /// For the stages of L this is a guess, since their caps are not known in advance.
    pub fn estimate(&self, chooser: Chooser) -> Estimate {
        let Unit { class, stage, lengths } = self;
        let mut lengths: Vec<Length> = lengths.iter().copied().map(Length).collect();
        let mut graph = Graph::uncapped(*class);
        if stage.tests_caps() {
            // The longest cells end with a cap that forbids nothing, and need no sweep.
            // So do those with a stuck start, which the class with hops has for every length.
            let (shortest, longest) = (lengths[0], (class.n - 2).min(*class.lengths().end()));
            lengths.retain(|k| k.0 + USUAL_GROWTH < longest);
            graph.cap = lengths.last().map_or(shortest, |k| Length(k.0 + USUAL_GROWTH));
        }
        let estimate = chooser.cheapest(graph, &lengths);
        let slack = f64::from(class.unused()) / f64::from(class.n);
        let has_backlog = || {
            let survey = Unit { stage: Stage::Survey, ..self.clone() };
            survey.estimate(chooser).approach != Approach::Single
        };
        let share = match (stage, estimate.approach == Approach::Single) {
            (Stage::Count, true) => ANY_SOLUTION,
            (Stage::Tighten, true) | (Stage::L, false) => SELDOM_NEEDED,
            (Stage::Tighten, false) if estimate.approach.cap().is_some() => SELDOM_NEEDED,
            (Stage::Tighten, false) if estimate.approach.method() == Method::Descent => {
                TIGHTENED_DESCENT
            }
            (Stage::Tighten, false) if lengths.contains(&Length(class.n - 1)) => TIGHTENED_LONGEST,
            (Stage::Tighten, false) => MOST_TIGHTENED.min(TIGHTENED * slack * slack),
            (Stage::L, true) if has_backlog() => SWEPT_AGAIN,
            (Stage::LAny, false) => SWEPT_AGAIN,
            _ => 1.0,
        };
        Estimate { seconds: estimate.seconds * share, ..estimate }
    }
}

fn matrix_seconds(plan: &Plan) -> f64 {
    let class = plan.graph.class;
    if plan.storage == Storage::Flat {
        let slowness =
            if plan.stored().longest().0 as usize == MAX_SHEET { LONGEST_SHEETS } else { 1.0 };
        return slowness * FLAT_PAIR_SECONDS * plan.stored_pairs() as f64
            + SHEET_SECONDS * plan.sheets() as f64;
    }
    let tightness = f64::from(class.n) / f64::from(class.unused().max(class.n));
    let (unstored, fixed, crowding) = match plan.has_hops() {
        true => (HOPPED_PAIR_SECONDS, HOPS_SECONDS, 0.0),
        false => (CROSSED_PAIR_SECONDS, 0.0, CROWDING * tightness * tightness * tightness),
    };
    let levels = plan.stored_pairs() as f64 * STORED_PAIR_SECONDS
        + plan.unstored_pairs() as f64 * unstored
        + plan.blocks() as f64 * BLOCK_SECONDS;
    fixed + (1.0 + crowding) * levels
}

/// The values that the gates of a core lack.
fn gap(plan: &Plan) -> u32 {
    plan.graph.class.n - plan.stored().cap.0
}

/// How much a core suffers from being near the bottom of its class, where its lists have few ways to one another.
fn sparseness(plan: &Plan) -> f64 {
    let excess = plan.graph.class.unused().saturating_sub(triangular(gap(plan))).max(1);
    let nearness = if gap(plan) < 5 { 0.0 } else { DOUBLING_EXCESS / f64::from(excess) };
    1.0 + (0..8).fold(1.0, |power, _| power * nearness)
}

/// Its flood, and the gates that it misses, if any starts in question rely on those.
fn core_seconds(plan: &Plan, lengths: &[Length]) -> f64 {
    let needs_gates = lengths.last().is_some_and(|&k| k >= plan.stored().cap);
    let class = plan.graph.class;
    let share = (class.n..class.unused()).fold(MISSED_SHARE, |share, _| share * MISSED_FALL);
    let missed = if needs_gates { share.max(LEAST_MISSED_SHARE) } else { 0.0 };
    plan.stored_pairs() as f64 * (CORE_PAIR_SECONDS + missed * MISSED_PAIR_SECONDS)
        + plan.blocks() as f64 * BLOCK_SECONDS
}

fn pattern_seconds(plan: &Plan) -> f64 {
    let (class, gate, [for_gap, for_hops]) =
        (plan.graph.class, plan.stored().cap.0, PATTERN_FACTORS);
    let (above, gates) = (class.lists(gate + 1) as f64, class.lists(gate) as f64);
    let size = (above * above.sqrt()).sqrt() * (above / gates) * (above / gates) * (above / gates);
    let seconds =
        (3..gap(plan)).fold(size * PATTERN_SECONDS / for_gap, |seconds, _| seconds * for_gap);
    seconds * if class.unused() == class.n { for_hops } else { 1.0 }
}

/// One start's search. The more of all values a list uses, the fewer moves it has and the harder it
/// is: beyond 35% of their sum, by a factor for each further percent.
fn lone_start_seconds(class: Class) -> f64 {
    let percent = 100 * class.sum / triangular(class.n);
    (EASY_PERCENT..percent).fold(EASY_START_SECONDS, |seconds, _| seconds * FACTOR_A_PERCENT)
}

/// Many starts share their bounds, which helps the more, the more of the class they are, if `bytes` can hold those.
fn start_seconds(class: Class, starts: u128, bytes: u64) -> f64 {
    const BOUND_BYTES: u128 = 64;
    let alone = lone_start_seconds(class);
    if alone <= SHARING_START_SECONDS || starts.saturating_mul(BOUND_BYTES) > bytes.into() {
        return alone;
    }
    let lists: f64 = class.lengths().map(|k| class.lists(k) as f64).sum();
    alone.min(SHARING_START_SECONDS * (lists / starts.max(1) as f64).sqrt().sqrt())
}

/// A rough estimate of a request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// On one core of the cost model's reference machine.
    pub core_seconds: f64,
    pub lines: f64,
}

/// The unit in which work is reported.
pub fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6) as u64
}

/// A move takes two unused values, or one of at least 3.
pub fn component_seconds(class: Class) -> f64 {
    class.size(class.n) as f64 * if class.unused() < 3 { STILL_SECONDS } else { MOVING_SECONDS }
}

/// For so many batches of searches at once, of which the longest need about `moves`.
pub fn lockstep_seconds(class: Class, batches: f64, moves: u32) -> f64 {
    let levels = batches * f64::from(moves / 2 + 4);
    Graph::uncapped(class).pairs() as f64 * (NUMBERING_SECONDS + levels * LEVEL_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flat store under a cap of one more element would take minutes in the sums 108 and 110, and not seconds.
    #[test]
    fn near_the_highest_sum_long_shortcuts_do_not_stand_in_for_an_element() {
        let chosen = |sum: u32, k: u32| {
            let graph = Graph::uncapped(Class { n: 16, sum });
            Chooser::NEUTRAL.cheapest(graph, &[Length(k)]).approach.to_string()
        };
        assert_eq!([chosen(108, 10), chosen(110, 10)], ["matrix, flat, cap 12"; 2]);
        assert_eq!(chosen(100, 10), "matrix, flat, cap 11");
        assert_eq!(chosen(113, 11), "descent, cap 11");
    }
}

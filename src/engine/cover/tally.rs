//! What the floods of a class have proved, and the starts that they bound too weakly.

use super::guess::{bet, usual_cap};
use super::question::Approach;
use crate::engine::sweep::{ByLength, Plan};
use crate::puzzle::{Class, Graph, Length, Moves, Wide};
use crate::tuning::cost::PAIRS_A_SEARCH;
use serde::{Deserialize, Serialize};

/// What is proved of the starts of one length.
#[derive(Clone, Copy, Debug)]
pub struct Proved {
    pub length: Length,
    pub solvable: u64,
    /// No solvable start needs more.
    pub moves: Moves,
}

/// Says of some starts that each has a solution of at most so many moves under this cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    pub moves: Moves,
    pub cap: Length,
}

impl Bound {
    /// The bound that holds for the starts of both.
    fn with(self, other: Bound) -> Bound {
        Bound { moves: self.moves.max(other.moves), cap: self.cap.max(other.cap) }
    }
}

/// Stored starts of one length with one bound. A gate stands for the unstored starts behind it too.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wave {
    pub length: Length,
    pub bound: Bound,
    pub starts: Vec<Wide>,
}

impl Wave {
    pub fn bytes(&self) -> u64 {
        (size_of::<Wide>() * self.starts.capacity()) as u64
    }
}

/// Each reached start is either in a wave or within the `rest` of its length.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Reached starts, counting a list and its reverse as two.
    pub starts: ByLength<u64>,
    pub rest: ByLength<Bound>,
    /// Holds for every stored list that the first flood reached, whether it is a start or not.
    pub reached: Bound,
    /// The weakest bound last.
    pub waves: Vec<Wave>,
}

impl Tally {
    pub fn proved(&self, plan: &Plan, length: Length) -> Proved {
        let of_wave = |wave: &Wave| {
            bounds_by_length(plan, wave.length, wave.bound).find(|&(k, _)| k == length)
        };
        let bounds = self.waves.iter().filter_map(of_wave).map(|(_, bound)| bound);
        let solvable = self.starts[length];
        let moves = bounds.fold(self.rest[length], Bound::with).moves;
        Proved { length, solvable, moves: if solvable > 0 { moves } else { Moves(0) } }
    }

    /// Takes in starts that are in no wave.
    pub fn close(&mut self, length: Length, bound: Bound) {
        self.rest[length] = self.rest[length].with(bound);
    }

    /// As [`Tally::close`], for stored starts together with the unstored ones behind them.
    pub fn close_stored(&mut self, plan: &Plan, length: Length, bound: Bound) {
        bounds_by_length(plan, length, bound).for_each(|(length, bound)| self.close(length, bound));
    }

    /// Forgets the starts of the chosen waves, and keeps their bounds.
    pub fn close_waves(&mut self, plan: &Plan, mut is_chosen: impl FnMut(&Wave) -> bool) {
        let closed: Vec<Wave> = self.waves.extract_if(.., |wave| is_chosen(wave)).collect();
        closed.iter().for_each(|wave| self.close_stored(plan, wave.length, wave.bound));
    }

    pub fn keep(&mut self, wave: Wave) {
        let place = self.waves.partition_point(|other| other.bound.moves <= wave.bound.moves);
        if let Some(alike) =
            self.waves.iter_mut().find(|it| (it.length, it.bound) == (wave.length, wave.bound))
        {
            alike.starts.extend(wave.starts);
        } else if !wave.starts.is_empty() {
            self.waves.insert(place, wave);
        }
    }

    /// Joins the tally of other starts.
    pub fn plus(mut self, other: Tally) -> Tally {
        for (k, starts) in other.starts.iter() {
            self.starts[k] += starts;
            self.close(k, other.rest[k]);
        }
        other.waves.into_iter().for_each(|wave| self.keep(wave));
        self
    }

    pub fn bytes(&self) -> u64 {
        self.waves.iter().map(Wave::bytes).sum()
    }
}

/// An unstored start is within a known distance of a gate, so the gates' bound gives its own.
pub fn bounds_by_length(
    plan: &Plan,
    length: Length,
    bound: Bound,
) -> impl Iterator<Item = (Length, Bound)> + use<> {
    let (cap, distance) = (bound.cap.max(plan.graph.cap), plan.farthest_start());
    let behind =
        plan.unstored_starts().take(if Some(length) == plan.gate { usize::MAX } else { 0 });
    let of_unstored = move |length| (length, Bound { moves: bound.moves.via(distance), cap });
    [(length, bound)].into_iter().chain(behind.map(of_unstored))
}

/// What a sweep of an uncapped class leaves for later, so that it need not be swept again. Its bounds lean on no floor, so it never goes stale.
#[derive(Clone, Serialize, Deserialize)]
pub struct Backlog {
    pub approach: Approach,
    /// Those whose solvable starts it holds in full.
    pub lengths: Vec<Length>,
    pub(super) tally: Tally,
}

impl Backlog {
    pub fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + self.tally.bytes()
    }

    pub(super) fn plan(&self, class: Class) -> Plan {
        self.approach.plan(Graph::uncapped(class)).expect("only a sweep leaves a backlog")
    }

    /// Whether settling its waves can lower the bound on the moves of this length, and is likely to pay. A descent
    /// bounds its short starts so loosely that another flood, which aims at their floor, is mostly cheaper.
    pub fn can_tighten(&self, class: Class, length: Length, floor: Moves) -> bool {
        let (plan, rest) = (self.plan(class), self.tally.rest[length].moves);
        let is_open = |wave: &&Wave| wave.length == length && wave.bound.moves > floor;
        let open: usize = self.tally.waves.iter().filter(is_open).map(|it| it.starts.len()).sum();
        let spares_a_flood = rest <= floor && open as u64 <= plan.stored_pairs() / PAIRS_A_SEARCH;
        self.lengths.contains(&length)
            && self.tally.proved(&plan, length).moves > floor.max(rest)
            && (!plan.is_core || spares_a_flood || bet(&plan, length).is_some())
    }

    /// Whether its waves hold every start of this length that may fail `limit` in a capped graph.
    pub fn can_test(&self, graph: Graph, length: Length, limit: Moves) -> bool {
        let is_ramped = self.lengths.contains(&length) && usual_cap(graph.class, length).is_some();
        is_ramped && {
            let rest = self.tally.rest[length];
            rest.moves <= limit && rest.cap <= graph.cap
        }
    }
}

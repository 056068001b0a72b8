//! Says which starts are open, decides single ones by searching from them, and keeps those that exceed their limit.

use super::budget::Budget;
use super::goal::Goal;
use super::guess::{bet, usual_cap};
use super::question::{Effort, Question};
use super::tally::{Bound, bounds_by_length};
use crate::Result;
use crate::engine::sweep::{Plan, Pockets};
use crate::puzzle::{Graph, Length, Moves, Wide};
use crate::results::Witness;
use crate::search::{Fitted, Searchers, Verdict, stem};
use crate::system::{Control, Lease};
use crate::tuning::settling::PROBE_LISTS;
use std::sync::Mutex;

pub struct Judge<'a> {
    pub question: &'a Question<'a>,
    /// Tells which starts stand for unstored ones too.
    pub plan: Plan,
    pub effort: Effort,
    goal: &'a dyn Goal,
    /// Bit k is for length k.
    asked: u128,
    pub searcher: Fitted<'a>,
    /// Where the graph has a cap, this tells whether a start is solvable at all.
    uncapped: Option<Fitted<'a>>,
    witnesses: Mutex<Vec<Witness>>,
    lease: Lease<'a>,
}

impl Searchers for Judge<'_> {
    fn control(&self) -> &Control {
        self.question.control
    }

    fn forget(&self) {
        self.searcher.forget();
        self.uncapped().forget();
    }
}

impl<'a> Judge<'a> {
    pub fn new(
        question: &'a Question,
        plan: Plan,
        goal: &'a dyn Goal,
        budget: Budget,
    ) -> Result<Self> {
        let Question { graph, lengths, control, .. } = *question;
        // A transcript wants a solution of each settled start, and a shared bound gives none.
        let bytes = if goal.transcript().is_some() { 0 } else { budget.shared_bound_bytes() };
        let each = bytes / if graph.is_capped() { 2 } else { 1 };
        let uncapped = || Fitted::new(Graph::uncapped(graph.class), each, control);
        Ok(Self {
            question,
            plan,
            effort: Effort::Thorough,
            goal,
            asked: lengths.iter().fold(0, |asked, k| asked | 1 << k.0),
            searcher: Fitted::new(graph, each, control)?,
            uncapped: graph.is_capped().then(uncapped).transpose()?,
            witnesses: Mutex::default(),
            lease: control.lease(0)?,
        })
    }

    /// The limit for starts of length `k`, while they are in question.
    pub fn limit(&self, k: Length) -> Option<Moves> {
        (self.asked >> k.0 & 1 == 1).then(|| self.goal.limit(k)).flatten()
    }

    /// The lengths that are still in question, with their limits.
    pub fn limits(&self) -> impl Iterator<Item = (Length, Moves)> {
        (0..u128::BITS).map(Length).filter_map(|k| Some((k, self.limit(k)?)))
    }

    /// The floor that the survey by a descent expects in the end.
    pub fn bet(&self, k: Length) -> Moves {
        bet(&self.plan, k).filter(|_| self.effort == Effort::Sampled).unwrap_or_default()
    }

    /// Whether any starts in question lie above the core of a descent.
    pub fn asks_above_core(&self) -> bool {
        self.question.lengths.iter().any(|&k| !self.plan.stores(k))
    }

    /// The bound that a descent is to prove for all starts above its core. Without those it aims at the limit
    /// of its longest starts, unless that is a floor which may be far from risen.
    pub fn limit_of_descent(&self) -> Moves {
        let aim = |(k, limit): (Length, Moves)| match self.effort {
            Effort::Sampled => bet(&self.plan, k).map_or(Moves::ANY, |bet| bet.max(limit)),
            Effort::Thorough => limit,
        };
        let longest = self.question.lengths.last();
        let aims = self.limits().filter(|(k, _)| !self.plan.stores(*k) || Some(k) == longest);
        aims.map(aim).min().unwrap_or(Moves::ANY)
    }

    pub fn add(&self, witness: Witness) -> Result<()> {
        let (k, value) = (witness.list.length(), witness.value);
        self.lease.grow(2 * size_of::<Witness>() as u64 + 4 * u64::from(2 * k + value))?;
        self.witnesses.lock().unwrap().push(witness);
        self.goal.note(Length(k), value);
        Ok(())
    }

    /// The starts that exceeded their limit: with their moves, or with the cap that they need at least.
    pub fn witnesses(&self) -> Vec<Witness> {
        self.witnesses.lock().unwrap().clone()
    }

    pub fn has_witness(&self, k: Length) -> bool {
        self.witnesses.lock().unwrap().iter().any(|witness| witness.list.length() == k.0)
    }

    pub fn keeps_transcript(&self) -> bool {
        self.goal.transcript().is_some()
    }

    /// Whether stored starts with this bound may exceed their limit. A gate is also open if an
    /// unstored start behind it may, whether or not its own length is in question.
    pub fn is_open(&self, length: Length, bound: Bound) -> bool {
        bounds_by_length(&self.plan, length, bound).any(|(length, bound)| {
            self.limit(length).is_some_and(|limit| !self.meets(bound, limit))
        })
    }

    fn meets(&self, bound: Bound, limit: Moves) -> bool {
        bound.moves <= limit && bound.cap <= self.question.graph.cap
    }

    /// Whether they are open now, or will be for L.
    pub fn is_worth_keeping(&self, length: Length, bound: Bound) -> bool {
        self.is_open(length, bound) || self.cap_for_l(length).is_some_and(|cap| bound.cap > cap)
    }

    /// The cap under which a solution of this length is likely to serve L too.
    fn cap_for_l(&self, length: Length) -> Option<Length> {
        let is_wanted = self.question.serves_l && self.limit(length).is_some();
        usual_cap(self.plan.graph.class, length).filter(|_| is_wanted && self.question.has_ramp())
    }

    pub fn searcher_for_l(&self, length: Length) -> Result<Option<Fitted<'a>>> {
        let capped = |cap| Fitted::new(self.question.graph.under(cap), 0, self.question.control);
        self.cap_for_l(length).map(capped).transpose()
    }

    /// Settles a stored start and those behind it, unless one takes more than about `allowance` lists.
    pub fn settle(&self, start: Wide, bound: Bound, allowance: u64) -> Result<bool> {
        let settle = |start: Wide, bound: Bound| match self.limit(start.length()) {
            Some(limit) if !self.meets(bound, limit) => self.settle_one(start, limit, allowance),
            _ => Ok(true),
        };
        let (graph, mut starts) = (self.plan.graph, vec![(start, bound)]);
        if Some(start.length().longer()) == self.plan.behind_gates() {
            // Each unstored start is left to the gates nearest to it.
            Pockets::default().explore(graph, start, |list, distance, exits| {
                let may_be_nearest = distance == 1
                    || (exits == Wide::EMPTY && distance <= self.plan.farthest_start());
                let bound =
                    Bound { moves: bound.moves.via(distance), cap: bound.cap.max(graph.cap) };
                starts.extend((may_be_nearest && graph.is_start(list)).then_some((list, bound)));
            });
        }
        for (start, bound) in starts {
            if !settle(start, bound)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn uncapped(&self) -> &Fitted<'a> {
        self.uncapped.as_ref().unwrap_or(&self.searcher)
    }

    /// Adds a solution to the transcript, if one is kept. Without its stem it bounds the lists on it best.
    pub fn transcribe(&self, path: &[Wide]) -> Result<()> {
        let Some(transcript) = self.goal.transcript() else { return Ok(()) };
        let add = |path: &[Wide]| transcript.add(&path[0].to_list(), &toggles(path));
        match stem(&self.searcher.graph(), path) {
            0 => add(path),
            stem => add(path).and(add(&path[stem..path.len() - stem])),
        }
    }

    /// Settles a start that is known to be solvable, unless that takes more than about `allowance` lists.
    fn settle_one(&self, start: Wide, limit: Moves, allowance: u64) -> Result<bool> {
        match self.searcher.decide(start, limit, allowance)? {
            Verdict::Path(path) => self.transcribe(&path).map(|()| true),
            Verdict::Bounded => Ok(true),
            Verdict::Refuted(_) => self.exceeds(start, allowance),
            Verdict::Unknown => Ok(false),
        }
    }

    /// Settles a start of which nothing is known. Returns whether it is solvable without a cap.
    pub fn examine(&self, start: Wide) -> Result<bool> {
        let Some(limit) = self.limit(start.length()) else { return Ok(false) };
        if self.searcher.within(start, limit)? {
            return Ok(true);
        }
        let solvable = self.uncapped().within(start, Moves::ANY)?;
        if solvable {
            self.exceeds(start, u64::MAX)?;
        }
        Ok(solvable)
    }

    /// Spends a little on showing that `start` fails, which is quick if the cap traps it.
    pub fn probe(&self, start: Wide) -> Result<()> {
        if let Some(limit) = self.limit(start.length())
            && self.searcher.is_trapped(start, limit, PROBE_LISTS)?
            && self.uncapped().soon_finds(start, Moves::ANY, u64::MAX)?
        {
            self.exceeds(start, u64::MAX)?;
        }
        Ok(())
    }

    /// Settles a start that is known to have no solution under the cap. Returns whether its length now has a witness.
    pub fn examine_cut_off(&self, start: Wide) -> Result<bool> {
        if !self.has_witness(start.length()) && self.uncapped().within(start, Moves::ANY)? {
            self.exceeds(start, u64::MAX)?;
        }
        Ok(self.has_witness(start.length()))
    }

    /// Under a cap the witness shows that the cap is too low. Without one it is solved exactly, if
    /// `allowance` is enough for that.
    fn exceeds(&self, start: Wide, allowance: u64) -> Result<bool> {
        let (graph, list) = (self.searcher.graph(), start.to_list().canonical());
        let witness = if graph.is_capped() {
            Witness { value: graph.cap.longer().0, list, toggles: Vec::new() }
        } else if let Some(path) = self.searcher.solve(Wide::from_list(&list), allowance)? {
            Witness { value: path.len() as u32 - 1, list, toggles: toggles(&path) }
        } else {
            return Ok(false);
        };
        self.question.watch.level(format_args!("{} attains {}", witness.list, witness.value));
        self.add(witness).map(|()| true)
    }
}

fn toggles(path: &[Wide]) -> Vec<u32> {
    path.windows(2).map(|step| step[0].xor(step[1]).select(0)).collect()
}

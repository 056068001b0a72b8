//! Sets up what every question needs, for whichever approach was chosen.

use super::budget::Budget;
use super::cover::Cover;
use super::journal::Journal;
use super::judge::{Findings, Judge};
use super::tally::Tally;
use super::{Goal, singles};
use crate::model::{Method, Witness};
use crate::puzzle::{Cuts, Graph, Length, Moves};
use crate::runtime::{Control, Stopwatch};
use crate::store::Checkpoint;
use crate::sweep::{Matrix, Plan, Scalar, Storage, Sweep};
use crate::{List, Result};
use std::fmt;

/// How a class is searched. All approaches give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Approach {
    Matrix(Storage),
    Scalar,
    Single,
}

impl Approach {
    pub fn method(self) -> Method {
        match self {
            Approach::Matrix(_) => Method::Matrix,
            Approach::Scalar => Method::Scalar,
            Approach::Single => Method::Single,
        }
    }

    /// The plan of its sweep, if it has one.
    pub fn plan(self, graph: Graph) -> Option<Plan> {
        match self {
            Approach::Matrix(storage) => Some(Plan::new(graph, storage)),
            Approach::Scalar => Some(Plan::new(graph, Storage::Full)),
            Approach::Single => None,
        }
    }

    /// The memory without which it cannot run.
    pub fn least_bytes(self, graph: Graph) -> u64 {
        match self {
            Approach::Matrix(storage) => Plan::new(graph, storage).bytes(),
            Approach::Scalar => Scalar::least_bytes(graph),
            Approach::Single => 0,
        }
    }
}

impl fmt::Display for Approach {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stepping = if *self == Approach::Matrix(Storage::Stepping) { ", stepping" } else { "" };
        write!(out, "{}{stepping}", self.method())
    }
}

/// The starts that a question is about, and the means to answer it.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub graph: Graph,
    /// In increasing order.
    pub lengths: &'a [Length],
    pub approach: Approach,
    pub variant: u64,
    pub control: &'a Control,
    pub watch: &'a Stopwatch<'a>,
    pub checkpoint: Option<&'a Checkpoint<'a>>,
}

/// What is proved of the starts of one length.
#[derive(Clone, Copy, Debug)]
pub struct Proved {
    pub solvable: u64,
    /// No solvable start needs more.
    pub moves: Moves,
}

pub struct Answer {
    /// For each length that is still in question, in increasing order.
    pub proved: Vec<Proved>,
    /// The starts that exceeded their limit.
    pub witnesses: Vec<Witness>,
}

impl Search<'_> {
    /// Probes the `suspects`, which are solvable starts. Then it searches from every start, or lets
    /// `by_sweep` take a cover through its steps.
    pub(super) fn run(
        &self,
        question: &str,
        goal: &dyn Goal,
        suspects: &[List],
        by_sweep: impl FnOnce(&mut Cover) -> Result<Tally>,
    ) -> Result<Answer> {
        let Search { graph, lengths, approach, variant, control, watch, checkpoint } = *self;
        let findings = Findings::new(goal, lengths, control)?;
        let question = format!("{question}: {graph:?}, {lengths:?}, {approach}, variant {variant}");
        let journal = Journal::open(checkpoint, question, &findings)?;
        let budget = Budget::new(control.spare().saturating_sub(approach.least_bytes(graph)));
        let proved = if graph.class.sum >= u128::BITS {
            singles::examine_all(self, &self.judge::<4>(&findings, budget, suspects)?, journal)?
        } else {
            let judge = &self.judge::<2>(&findings, budget, suspects)?;
            match approach.plan(graph) {
                None => singles::examine_all(self, judge, journal)?,
                Some(_) if findings.limits().next().is_none() => Vec::new(),
                Some(plan) => {
                    let sweep = watch.time("layout", || self.sweep(plan, budget))?;
                    let tally =
                        by_sweep(&mut Cover { search: self, judge, budget, sweep, journal })?;
                    findings.limits().map(|(k, limit)| tally.proved(k, limit)).collect()
                }
            }
        };
        Ok(Answer { proved, witnesses: findings.witnesses() })
    }

    fn judge<'b, const W: usize>(
        &'b self,
        findings: &'b Findings,
        budget: Budget,
        suspects: &[List],
    ) -> Result<Judge<'b, W>> {
        let judge = Judge::new(self.graph, findings, budget.shared_bound_bytes(), self.control)?;
        suspects.iter().try_for_each(|list| judge.probe(Cuts::from_list(list), true))?;
        Ok(judge)
    }

    fn sweep(&self, plan: Plan, budget: Budget) -> Result<Box<dyn Sweep + '_>> {
        Ok(match self.approach {
            Approach::Scalar => Box::new(Scalar::new(plan.graph, self.control)?),
            _ => Box::new(Matrix::new(plan, budget.tuning(&plan), self.control)?),
        })
    }
}

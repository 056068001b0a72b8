//! Puts one question to one class, by whichever method is asked for or fits.

use super::cost::{self, Estimate};
use super::cover::Cover;
use super::judge::{Aim, Floors, Judge};
use super::request::single_can_do;
use super::singles::examine_each;
use super::{Method, Request, Witness};
use crate::runtime::{Control, Stopwatch};
use crate::solve::{ANY, Cuts, Graph};
use crate::sweep::{Sweep, matrix::Matrix, scalar::Scalar};
use crate::{Error, List, Result};

/// The longest that a search from each start may take in place of a sweep that does not fit.
const FALLBACK_SECONDS: f64 = 600.0;

/// Which solvable starts of some lengths need more moves than their floor?
pub struct Question<'a> {
    pub graph: Graph,
    pub lengths: &'a [u32],
    pub aim: Aim,
    pub floors: &'a Floors,
    /// See [`Cover::may_defer`].
    pub may_defer: bool,
    /// The solvable starts of each length without a cap, if they are known.
    pub solvable: Option<&'a (dyn Fn(u32) -> u64 + Sync)>,
    /// Starts of this class that are worth trying before any sweep.
    pub suspects: &'a [List],
    /// Whether no other unit holds memory. If one does, waiting for it beats a slower method.
    pub is_alone: bool,
}

pub struct Answer {
    pub method: Method,
    /// For each length asked: its solvable starts, and moves that none exceeds, if any are known.
    pub lengths: Vec<(u64, Option<u32>)>,
    pub found: Vec<Witness>,
}

impl Question<'_> {
    pub fn answer(
        &self,
        request: &Request,
        control: &Control,
        watch: &Stopwatch,
    ) -> Result<Answer> {
        let Estimate { method, .. } = cost::cheapest(self.graph, self.lengths, request.method);
        let by = |method: Method| match self.graph.class.sum {
            ..128 => self.by_narrow(method, request.variant, control, watch),
            _ => self.by_singles(self.judge::<4>(control)?, watch),
        };
        match by(method) {
            Err(Error::OutOfMemory)
                if request.method.is_none()
                    && self.is_alone
                    && method != Method::Single
                    && self.singles_are_affordable() =>
            {
                by(Method::Single)
            }
            answer => answer,
        }
    }

    fn singles_are_affordable(&self) -> bool {
        self.lengths.iter().all(|&k| single_can_do(self.graph.class.n, k))
            && cost::estimate(self.graph, self.lengths, Method::Single).seconds < FALLBACK_SECONDS
    }

    fn judge<'a, const W: usize>(&'a self, control: &'a Control) -> Result<Judge<'a, W>> {
        let judge = Judge::new(self.graph, self.lengths, self.aim, self.floors, control)?;
        self.suspects.iter().try_for_each(|list| judge.probe(Cuts::from_list(list), true))?;
        Ok(judge)
    }

    fn by_narrow(
        &self,
        method: Method,
        variant: u64,
        control: &Control,
        watch: &Stopwatch,
    ) -> Result<Answer> {
        let judge = self.judge::<2>(control)?;
        if method == Method::Single || judge.lengths().next().is_none() {
            return Ok(Answer { method, ..self.by_singles(judge, watch)? });
        }
        let mut sweep: Box<dyn Sweep> = watch.time("layout", || -> Result<Box<dyn Sweep>> {
            Ok(if method == Method::Matrix {
                Box::new(Matrix::new(self.graph, control)?)
            } else {
                Box::new(Scalar::new(self.graph, control)?)
            })
        })?;
        let reach = Cover {
            judge: &judge,
            control,
            watch,
            variant,
            may_defer: self.may_defer,
            solvable: self.solvable,
        }
        .run(&mut *sweep)?;
        let lengths = self
            .lengths
            .iter()
            .map(|&k| (reach.starts[k as usize], Some(reach.bound(k, self.floors.get(k)))))
            .collect();
        Ok(Answer { method, lengths, found: judge.into_found() })
    }

    fn by_singles<const W: usize>(&self, judge: Judge<W>, watch: &Stopwatch) -> Result<Answer> {
        let examine = |&k: &u32| {
            Ok((examine_each(&judge, k)?, Some(self.floors.get(k)).filter(|&floor| floor != ANY)))
        };
        let lengths =
            watch.time("searches", || self.lengths.iter().map(examine).collect::<Result<_>>())?;
        Ok(Answer { method: Method::Single, lengths, found: judge.into_found() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, reference};
    use crate::runtime::Progress;
    use crate::tables::Selection;
    use crate::{Outcome, solve};
    use rayon::prelude::*;
    use std::collections::{BTreeMap, BTreeSet};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[derive(Default)]
    struct Sweeps(AtomicUsize);

    impl Progress for Sweeps {
        fn status(&self, text: &str) {
            self.0.fetch_add(usize::from(text.ends_with("sweep")), Relaxed);
        }
    }

    /// With a fixed floor, the starts that a sweep reports must be exactly those that exceed it. So
    /// every start that a pivot bound or a shared bound closed really is within the floor.
    #[test]
    fn closed_starts_are_within_their_floor_at_n_9() {
        let control = Control::default();
        let starts: Vec<List> = (2..=8)
            .flat_map(|k| reference::starts(9, k))
            .map(List)
            .filter(|list| *list < list.reversed())
            .collect();
        let needs = |list: List| match solve(&list, None, &control).unwrap() {
            Outcome::Solved(solution) => Some((list, solution.moves().len() as u32)),
            _ => None,
        };
        let exact: BTreeMap<List, u32> = starts.into_par_iter().filter_map(needs).collect();
        let tight = Control::with_memory(Control::overhead() + (3 << 20));
        let count_sweeps = |floor: u32, method: Method, control: &Control| {
            let sweeps = Sweeps::default();
            let request = Request { method: Some(method), ..Selection::rows([9]).into() };
            let mut reported = BTreeSet::new();
            for class in Class::of_row(9).filter(|class| class.needs_search()) {
                let (lengths, floors): (Vec<u32>, _) =
                    (class.start_lengths().collect(), Floors::new(|_| floor));
                let question = Question {
                    graph: Graph::uncapped(class),
                    lengths: &lengths,
                    aim: Aim::Every,
                    floors: &floors,
                    may_defer: false,
                    solvable: None,
                    suspects: &[],
                    is_alone: true,
                };
                let answer = question
                    .answer(&request, control, &Stopwatch::new(&sweeps, String::new()))
                    .unwrap();
                reported
                    .extend(answer.found.into_iter().map(|witness| (witness.list, witness.value)));
            }
            let exceeding: BTreeSet<(List, u32)> =
                exact.clone().into_iter().filter(|&(_, moves)| moves > floor).collect();
            assert!(!exceeding.is_empty() && reported == exceeding, "floor {floor}");
            sweeps.0.into_inner()
        };
        // On one thread, what fits does not depend on timing.
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (crowded, roomy) = rayon::join(
            || one_thread.install(|| count_sweeps(24, Method::Matrix, &tight)),
            || {
                count_sweeps(30, Method::Matrix, &control).max(count_sweeps(
                    40,
                    Method::Scalar,
                    &control,
                ))
            },
        );
        assert!(crowded > roomy, "under the tight limit, tails overflow and sweeps repeat");
    }
}

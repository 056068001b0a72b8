//! Works through a request: row by row, stage by stage, class by class.

use super::judge::{Aim, Floors};
use super::schedule::{Schedule, Stage, Unit, goal};
use super::search::Question;
use super::{Claim, Ledger, Measure, Method, Record, Request};
use crate::runtime::{Control, Progress, Stopwatch};
use crate::solve::{ANY, Graph};
use crate::{Error, List, Result};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::RwLock;

/// Units estimated below this many seconds for each thread run side by side, not one after another.
const SMALL_SECONDS: f64 = 0.25;

/// Where finished units are kept.
pub trait Archive: Sync {
    /// Stores a record durably, and returns the name to cite it by.
    fn save(&self, record: &Record) -> Result<String>;
    /// Adds what other processes have stored meanwhile.
    fn refresh(&self, ledger: &mut Ledger) -> Result<()>;
}

pub struct Run<'a> {
    pub request: &'a Request,
    pub archive: Option<&'a dyn Archive>,
    pub control: &'a Control,
    pub progress: &'a dyn Progress,
}

/// One stage of one row in progress.
#[derive(Clone, Copy)]
struct Pass<'a> {
    run: &'a Run<'a>,
    ledger: &'a RwLock<&'a mut Ledger>,
    /// What is bounded for each length, where that is settled.
    measures: &'a [Option<Measure>],
    /// Shared by the classes: moves, or caps in the stages of L.
    floors: &'a Floors,
    /// See [`Question::is_alone`].
    is_alone: bool,
}

impl Run<'_> {
    /// Adds to `ledger` all that the request needs. Returns the units that did not fit in memory.
    pub fn complete(&self, ledger: &mut Ledger) -> Result<Vec<Unit>> {
        self.request.validate()?;
        let schedule = Schedule::new(self.request);
        let rows = &self.request.selection.rows;
        self.progress.expect(
            rows.iter()
                .flat_map(|&n| schedule.left(n, ledger))
                .map(|unit| self.weight(&unit))
                .sum(),
        );
        let mut too_large = Vec::new();
        for (&n, stage) in
            rows.iter().flat_map(|n| schedule.stages().into_iter().map(move |stage| (n, stage)))
        {
            if let Some(archive) = self.archive.filter(|_| self.request.shard.is_some()) {
                archive.refresh(ledger)?;
            }
            let units = schedule.due(n, stage, ledger);
            let goals: Vec<Option<(Measure, u32)>> =
                (0..=n).map(|k| goal(n, k, stage, ledger)).collect();
            let floors = Floors::new(|k| {
                goals.get(k as usize).copied().flatten().map_or(0, |(_, floor)| floor)
            });
            let measures: Vec<_> =
                goals.iter().map(|goal| goal.map(|(measure, _)| measure)).collect();
            too_large.extend(
                Pass {
                    run: self,
                    ledger: &RwLock::new(ledger),
                    measures: &measures,
                    floors: &floors,
                    is_alone: true,
                }
                .work_through(&units)?,
            );
        }
        Ok(too_large)
    }

    /// As [`Run::complete`], where a unit that does not fit is an error.
    pub fn complete_all(&self, ledger: &mut Ledger) -> Result<()> {
        if self.complete(ledger)?.is_empty() { Ok(()) } else { Err(Error::OutOfMemory) }
    }

    /// A unit's share of the progress bar. Tightening is not known in advance, so it has none.
    fn weight(&self, unit: &Unit) -> u64 {
        if unit.stage == Stage::Tighten {
            0
        } else {
            (unit.estimate(self.request).seconds * 1e6) as u64
        }
    }
}

impl Pass<'_> {
    fn work_through(&self, units: &[Unit]) -> Result<Vec<Unit>> {
        let threads = rayon::current_num_threads();
        let share = self.run.control.spare() / threads as u64;
        let is_small = |unit: &Unit| {
            let estimate = unit.estimate(self.run.request);
            estimate.seconds < SMALL_SECONDS * threads as f64 && estimate.bytes <= share
        };
        let mut too_large = Vec::new();
        // The first unit goes alone, so that the others start from its floors.
        let (first, rest) = units.split_at(units.len().min(1));
        for batch in std::iter::once(first).chain(rest.chunk_by(|a, b| is_small(a) && is_small(b)))
        {
            let left = if batch.len() > 1 { self.side_by_side(batch)? } else { batch.to_vec() };
            for unit in left {
                match self.alone(&unit) {
                    Err(Error::OutOfMemory) => too_large.push(unit),
                    outcome => outcome?,
                }
            }
        }
        Ok(too_large)
    }

    /// Returns the units that ran out of memory among the others.
    fn side_by_side(&self, batch: &[Unit]) -> Result<Vec<Unit>> {
        let shared = Pass { is_alone: false, ..*self };
        let crowded_out = |unit: &Unit| match shared.finish(unit) {
            Ok(()) => None,
            Err(Error::OutOfMemory) => Some(Ok(unit.clone())),
            Err(error) => Some(Err(error)),
        };
        batch.par_iter().with_max_len(1).filter_map(crowded_out).collect()
    }

    /// Finishes a unit on all threads, or on fewer if that is the only way for it to fit.
    fn alone(&self, unit: &Unit) -> Result<()> {
        let (mut threads, mut outcome) = (rayon::current_num_threads(), self.finish(unit));
        while threads > 1 && matches!(outcome, Err(Error::OutOfMemory)) {
            threads = threads.div_ceil(8);
            outcome = self.run.control.on_threads(threads, || self.finish(unit));
        }
        outcome
    }

    fn finish(&self, unit: &Unit) -> Result<()> {
        let Run { request, archive, progress, .. } = self.run;
        let watch = Stopwatch::new(*progress, format!("{} {}", unit.class, unit.stage.name()));
        let mut methods = BTreeSet::new();
        let claims = match unit.stage {
            Stage::L | Stage::LAny => self.caps(unit, &watch, &mut methods)?,
            _ => self.moves(unit, &watch, &mut methods)?,
        };
        if !claims.is_empty() {
            let names: Vec<String> = methods.iter().map(Method::to_string).collect();
            let program = env!("CARGO_PKG_VERSION").to_string();
            let record = Record {
                class: unit.class,
                claims,
                methods: methods.into_iter().collect(),
                variant: request.variant,
                program,
                seconds: watch.seconds(),
            };
            let source = match archive {
                Some(archive) => watch.time("save", || archive.save(&record))?,
                None => {
                    format!("the result of stage {} for k in {:?}", unit.stage.name(), unit.lengths)
                }
            };
            self.ledger.write().unwrap().add(source, record)?;
            progress.finished(&format!("{} by {}", watch.summary(), names.join(" and ")));
        }
        progress.advance(self.run.weight(unit));
        Ok(())
    }

    /// The lengths of a unit whose bound is still above the floor, which other classes may have raised.
    fn still_open(&self, unit: &Unit) -> Vec<u32> {
        let ledger = self.ledger.read().unwrap();
        let is_open = |&k: &u32| {
            self.measures[k as usize]
                .and_then(|measure| ledger.bound(unit.class, k, measure))
                .is_none_or(|bound| bound > self.floors.get(k))
        };
        unit.lengths.iter().copied().filter(is_open).collect()
    }

    /// The solvable starts of the unit's class by length, as far as they are known.
    fn counts(&self, unit: &Unit) -> Vec<Option<u64>> {
        let ledger = self.ledger.read().unwrap();
        (0..=unit.class.n).map(|k| ledger.solvable(unit.class, k)).collect()
    }

    fn moves(
        &self,
        unit: &Unit,
        watch: &Stopwatch,
        methods: &mut BTreeSet<Method>,
    ) -> Result<Vec<Claim>> {
        let hardest = self
            .ledger
            .read()
            .unwrap()
            .hardest_of_class(unit.class)
            .map_or(0, |witness| witness.value);
        let own_floors = Floors::new(|_| if unit.stage == Stage::Count { ANY } else { hardest });
        let (aim, floors, lengths) = match unit.stage {
            Stage::Survey | Stage::Tighten => (Aim::Maximum, self.floors, self.still_open(unit)),
            _ => (Aim::ClassMaximum, &own_floors, unit.lengths.clone()),
        };
        if lengths.is_empty() {
            return Ok(Vec::new());
        }
        let counts = self.counts(unit);
        let count = |k: u32| counts[k as usize].unwrap_or(0);
        let solvable = lengths.iter().all(|&k| counts[k as usize].is_some()).then_some(&count as _);
        let question = Question {
            graph: Graph::uncapped(unit.class),
            lengths: &lengths,
            aim,
            floors,
            may_defer: unit.stage == Stage::Survey,
            solvable,
            suspects: &[],
            is_alone: self.is_alone,
        };
        let answer = question.answer(self.run.request, self.run.control, watch)?;
        methods.insert(answer.method);
        let claim = |(&k, &(solvable, bound)): (&u32, &(u64, Option<u32>))| {
            let witness = answer
                .found
                .iter()
                .filter(|witness| witness.list.length() == k)
                .max_by_key(|witness| witness.value)
                .cloned();
            Claim { k, measure: Measure::Moves, solvable: Some(solvable), bound, witness }
        };
        Ok(lengths.iter().zip(&answer.lengths).map(claim).collect())
    }

    /// Raises the cap of each length, from its floor, until no start of the class fails under it.
    fn caps(
        &self,
        unit: &Unit,
        watch: &Stopwatch,
        methods: &mut BTreeSet<Method>,
    ) -> Result<Vec<Claim>> {
        let (class, counts) = (unit.class, self.counts(unit));
        let count = |k: u32| counts[k as usize].expect("the caps wait for the counts");
        let measure = |k: u32| self.measures[k as usize].expect("the unit is due");
        let limits = Floors::new(|k| {
            if let Some(Some(Measure::CapWithin(moves))) = self.measures.get(k as usize) {
                *moves
            } else {
                ANY
            }
        });
        let mut open: Vec<Claim> = self
            .still_open(unit)
            .into_iter()
            .map(|k| Claim { k, measure: measure(k), solvable: None, bound: None, witness: None })
            .collect();
        let mut suspects: Vec<List> = {
            let ledger = self.ledger.read().unwrap();
            open.iter()
                .filter_map(|claim| ledger.class_witness(class, claim.k, Measure::Moves))
                .map(|witness| witness.list.clone())
                .collect()
        };
        for cap in 2..=*class.lengths().end() {
            let lengths: Vec<u32> = open
                .iter()
                .filter(|claim| claim.bound.is_none() && self.floors.get(claim.k) <= cap)
                .map(|claim| claim.k)
                .collect();
            let mut failures = Vec::new();
            if !lengths.is_empty() && cap < *class.lengths().end() {
                let question = Question {
                    graph: Graph { class, cap },
                    lengths: &lengths,
                    aim: Aim::FirstFailure,
                    floors: &limits,
                    may_defer: false,
                    solvable: Some(&count),
                    suspects: &suspects,
                    is_alone: self.is_alone,
                };
                let answer = question.answer(self.run.request, self.run.control, watch)?;
                methods.insert(answer.method);
                failures = answer.found;
            }
            for claim in open.iter_mut().filter(|claim| lengths.contains(&claim.k)) {
                match failures.iter().find(|failure| failure.list.length() == claim.k) {
                    Some(failure) => {
                        self.floors.raise(claim.k, failure.value);
                        suspects.insert(0, failure.list.clone());
                        claim.witness = Some(failure.clone());
                    }
                    None => claim.bound = Some(cap),
                }
            }
        }
        Ok(if methods.is_empty() { Vec::new() } else { open })
    }
}

//! Finishes one unit: puts its questions to its class, and saves each answer as a record.

use super::Run;
use super::schedule::{Stage, Unit, goal};
use crate::Result;
use crate::bounding::{self, Approach, CellMaxima, ClassMaximum, Effort, Floors, Goal, Search};
use crate::model::{Claim, Ledger, Measure, Record, Witness};
use crate::puzzle::{Graph, Length, Moves};
use crate::runtime::{BUILD, Room, Stopwatch};
use crate::store::Checkpoint;
use std::collections::BTreeSet;
use std::sync::RwLock;

/// One stage of one row in progress.
pub struct Pass<'a> {
    run: &'a Run<'a>,
    ledger: RwLock<&'a mut Ledger>,
    /// What is bounded for each length, where that is settled.
    measures: Vec<Option<Measure>>,
    /// The floors of the ledger, for quick reading. They rise only when a witness is saved.
    hardest: Floors<Moves>,
    caps: Floors<Length>,
}

/// One attempt at a unit.
struct Attempt<'a, 'p> {
    pass: &'a Pass<'p>,
    unit: &'a Unit,
    room: Room,
    watch: &'a Stopwatch<'a>,
    checkpoint: Option<&'a Checkpoint<'a>>,
    approaches: BTreeSet<Approach>,
    /// The time that earlier records of this unit account for.
    saved_seconds: f64,
}

impl<'a> Pass<'a> {
    pub fn new(run: &'a Run<'a>, n: u32, stage: Stage, ledger: &'a mut Ledger) -> Self {
        let goals: Vec<_> = (0..=n).map(|k| goal(n, k, stage, ledger)).collect();
        let floor =
            |k: Length| goals.get(k.0 as usize).copied().flatten().map_or(0, |(_, floor)| floor);
        Self {
            run,
            hardest: Floors::new(|k| Moves(if stage.tests_caps() { 0 } else { floor(k) })),
            caps: Floors::new(|k| Length(if stage.tests_caps() { floor(k) } else { 0 })),
            measures: goals.iter().map(|goal| goal.map(|(measure, _)| measure)).collect(),
            ledger: RwLock::new(ledger),
        }
    }

    pub fn finish(&self, unit: &Unit, room: Room) -> Result<()> {
        let Run { progress, store, checkpoint_interval, .. } = *self.run;
        let watch = &Stopwatch::new(progress, unit.to_string());
        let checkpoint = store.map(|store| {
            store.checkpoint(unit.class, unit.stage.name(), checkpoint_interval, progress)
        });
        let (checkpoint, approaches) = (checkpoint.as_ref(), BTreeSet::new());
        let mut attempt =
            Attempt { pass: self, unit, room, watch, checkpoint, approaches, saved_seconds: 0.0 };
        match unit.stage {
            Stage::Count => attempt.count()?,
            Stage::Survey => attempt.cell_maxima(Effort::Thrifty)?,
            Stage::Tighten => attempt.cell_maxima(Effort::Thorough)?,
            Stage::BySum => attempt.class_maximum()?,
            Stage::L | Stage::LAny => attempt.caps()?,
        }
        if attempt.approaches.is_empty() {
            checkpoint.map(Checkpoint::remove);
        } else {
            let names: Vec<String> = attempt.approaches.iter().map(Approach::to_string).collect();
            progress.finished(&format!("{} by {}", watch.summary(), names.join(" and ")));
        }
        progress.advance(self.run.weight(unit));
        Ok(())
    }

    fn measure(&self, k: Length) -> Measure {
        self.measures[k.0 as usize].expect("the unit is due")
    }

    fn floor(&self, k: Length) -> u32 {
        if self.measure(k) == Measure::Moves { self.hardest.get(k).0 } else { self.caps.get(k).0 }
    }
}

impl<'a> Attempt<'a, '_> {
    fn lengths(&self) -> Vec<Length> {
        self.unit.lengths.iter().copied().map(Length).collect()
    }

    /// The lengths whose bound is still above the floor, which other classes may have raised.
    fn open_lengths(&self) -> Vec<Length> {
        let (pass, ledger) = (self.pass, self.pass.ledger.read().unwrap());
        let mut lengths = self.lengths();
        lengths.retain(|&k| {
            ledger
                .bound(self.unit.class, k.0, pass.measure(k))
                .is_none_or(|bound| bound > pass.floor(k))
        });
        lengths
    }

    /// The solvable starts of the class by length, as far as they are known.
    fn known(&self) -> impl Fn(Length) -> Option<u64> + Sync + use<> {
        let (class, ledger) = (self.unit.class, self.pass.ledger.read().unwrap());
        let counts: Vec<Option<u64>> = (0..=class.n).map(|k| ledger.solvable(class, k)).collect();
        move |k| counts[k.0 as usize]
    }

    fn search<'s>(&self, cap: Length, lengths: &'s [Length]) -> Result<Search<'s>>
    where
        'a: 's,
    {
        let graph = Graph { class: self.unit.class, cap };
        self.pass.run.search(graph, lengths, self.room, self.watch, self.checkpoint)
    }

    fn count(&mut self) -> Result<()> {
        let lengths = self.lengths();
        let search = self.search(Length::ANY, &lengths)?;
        let claim = |(k, solvable): (&Length, u64)| Claim {
            k: k.0,
            measure: Measure::Moves,
            solvable: Some(solvable),
            bound: None,
            witness: None,
        };
        self.save(
            search.approach,
            lengths.iter().zip(bounding::count(&search)?).map(claim).collect(),
        )
    }

    fn cell_maxima(&mut self, effort: Effort) -> Result<()> {
        self.maximise(&self.open_lengths(), &CellMaxima::above(&self.pass.hardest), effort)
    }

    fn class_maximum(&mut self) -> Result<()> {
        let hardest = self
            .pass
            .ledger
            .read()
            .unwrap()
            .hardest_of_class(self.unit.class)
            .map(|witness| witness.value);
        self.maximise(
            &self.lengths(),
            &ClassMaximum::above(Moves(hardest.unwrap_or(0))),
            Effort::Thorough,
        )
    }

    fn maximise(&mut self, lengths: &[Length], goal: &dyn Goal, effort: Effort) -> Result<()> {
        if lengths.is_empty() {
            return Ok(());
        }
        let search = self.search(Length::ANY, lengths)?;
        let answer = bounding::maximise(&search, goal, &self.known(), effort)?;
        let claims = lengths.iter().zip(&answer.proved).map(|(&k, proved)| Claim {
            k: k.0,
            measure: Measure::Moves,
            solvable: Some(proved.solvable),
            bound: Some(proved.moves.0),
            witness: best_of(&answer.witnesses, k),
        });
        self.save(search.approach, claims.collect())
    }

    /// Raises the cap of each length, from its floor, until no start of the class fails under it.
    fn caps(&mut self) -> Result<()> {
        let (pass, class) = (self.pass, self.unit.class);
        let limit = |k: Length| match pass.measure(k) {
            Measure::CapWithin(moves) => Moves(moves),
            _ => Moves::ANY,
        };
        loop {
            // A cap as long as the longest list of the class forbids nothing, and needs no test.
            let mut open: Vec<_> =
                self.open_lengths().into_iter().map(|k| (pass.caps.get(k), k)).collect();
            open.retain(|(cap, _)| cap.0 < *class.lengths().end());
            let Some(&(cap, _)) = open.iter().min() else { return Ok(()) };
            let lengths: Vec<Length> =
                open.iter().filter(|open| open.0 == cap).map(|open| open.1).collect();
            let search = self.search(cap, &lengths)?;
            let failures =
                bounding::test_cap(&search, limit, &self.known(), &self.suspects(&lengths))?;
            let claim = |&k: &Length| {
                let witness = best_of(&failures, k);
                let bound = witness.is_none().then_some(cap.0);
                Claim { k: k.0, measure: pass.measure(k), solvable: None, bound, witness }
            };
            self.save(search.approach, lengths.iter().map(claim).collect())?;
        }
    }

    /// The starts that failed under the last cap, and the hardest ones, are likely to fail again.
    fn suspects(&self, lengths: &[Length]) -> Vec<crate::List> {
        let ledger = self.pass.ledger.read().unwrap();
        let of_length = |&k: &Length| {
            [self.pass.measure(k), Measure::Moves]
                .map(|measure| ledger.class_witness(self.unit.class, k.0, measure))
        };
        lengths.iter().flat_map(of_length).flatten().map(|witness| witness.list.clone()).collect()
    }

    /// Stores the answer to one question, and only then lets other units lean on its witnesses.
    fn save(&mut self, approach: Approach, claims: Vec<Claim>) -> Result<()> {
        let (Pass { run, ledger, hardest, caps, .. }, unit) = (self.pass, self.unit);
        let before = std::mem::replace(&mut self.saved_seconds, self.watch.seconds());
        let record = Record {
            class: unit.class,
            claims,
            methods: vec![approach.method()],
            variant: run.request.variant,
            program: BUILD.to_string(),
            seconds: self.saved_seconds - before,
        };
        let remove_checkpoint = || self.checkpoint.is_some_and(Checkpoint::remove);
        let source = match run.store {
            // If the disk is full, the checkpoint makes room.
            Some(store) => self.watch.time("save", || {
                store.save(&record).or_else(|error| {
                    if remove_checkpoint() { store.save(&record) } else { Err(error) }
                })
            })?,
            None => format!("the result {:08x} of {unit}", crate::store::format::encode(&record).1),
        };
        remove_checkpoint();
        ledger.write().unwrap().add(source, record.clone())?;
        for Claim { k, measure, witness, .. } in record.claims {
            match (measure, witness) {
                (Measure::Moves, Some(witness)) => hardest.raise(Length(k), Moves(witness.value)),
                (_, Some(witness)) => caps.raise(Length(k), Length(witness.value)),
                (_, None) => {}
            }
        }
        self.approaches.insert(approach);
        Ok(())
    }
}

fn best_of(witnesses: &[Witness], k: Length) -> Option<Witness> {
    let of_length = witnesses.iter().filter(|witness| witness.list.length() == k.0);
    of_length.max_by_key(|witness| witness.value).cloned()
}

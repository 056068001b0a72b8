//! Finishes one unit: puts its questions to its class, and saves each answer as a record.

use super::backlogs::Backlogs;
use super::context::Run;
use super::schedule::{goal, interim_floor};
use super::stage::{Stage, Unit};
use crate::Result;
use crate::engine::cover::{
    Answer, Approach, Backlog, CellMaxima, ClassMaximum, Effort, Floors, Goal, Question, count,
    maximise, stuck_start, test_cap, test_cap_by, tighten,
};
use crate::puzzle::{Graph, Length, Moves};
use crate::results::directory::{Checkpoints, format};
use crate::results::{Claim, Ledger, Measure, Method, Record, Witness};
use crate::system::{BUILD, Room, Stopwatch};
use std::collections::BTreeSet;
use std::sync::RwLock;

/// One stage of one row in progress.
pub struct Pass<'a> {
    run: &'a Run<'a>,
    backlogs: &'a Backlogs<'a>,
    ledger: RwLock<&'a mut Ledger>,
    /// What is bounded for each length, where that is settled.
    measures: Vec<Option<Measure>>,
    /// Those of the ledger, for quick reading. They rise only when a witness is saved.
    floors: Floors,
}

/// One attempt at a unit.
struct Attempt<'a, 'p> {
    pass: &'a Pass<'p>,
    unit: &'a Unit,
    room: Room,
    watch: &'a Stopwatch<'a>,
    checkpoint: Option<&'a Checkpoints<'a>>,
    approaches: BTreeSet<Approach>,
    /// The time that earlier records of this unit account for.
    saved_seconds: f64,
}

impl<'a> Pass<'a> {
    pub fn new(
        run: &'a Run,
        backlogs: &'a Backlogs<'a>,
        n: u32,
        stage: Stage,
        ledger: &'a mut Ledger,
    ) -> Self {
        let goals: Vec<_> = (0..=n).map(|k| goal(n, k, stage, ledger)).collect();
        let floor =
            |k: Length| goals.get(k.0 as usize).copied().flatten().map_or(0, |(_, floor)| floor);
        Self {
            run,
            backlogs,
            floors: Floors::new(floor),
            measures: goals.iter().map(|goal| goal.map(|(measure, _)| measure)).collect(),
            ledger: RwLock::new(ledger),
        }
    }

    /// `weight` is the unit's share of the expected work.
    pub fn finish(&self, unit: &Unit, weight: u64, room: Room) -> Result<()> {
        let Run { progress, store, checkpoint_interval, .. } = *self.run;
        let watch = &Stopwatch::new(progress, unit.to_string());
        let checkpoint = store.map(|store| {
            store.checkpoints(unit.class, unit.stage.name(), checkpoint_interval, progress)
        });
        let checkpoint = checkpoint.as_ref();
        if room > Room::Shared {
            self.backlogs.make_room();
        }
        let (approaches, saved_seconds) = (BTreeSet::new(), 0.0);
        let mut attempt =
            Attempt { pass: self, unit, room, watch, checkpoint, approaches, saved_seconds };
        watch.level(format_args!("the cost model expects {:.4} s", weight as f64 / 1e6));
        progress.begin(weight);
        let outcome = match unit.stage {
            Stage::Count => attempt.count(),
            Stage::Survey => attempt.maximise(
                &attempt.lengths(),
                &CellMaxima::above(&self.floors),
                Effort::Sampled,
            ),
            Stage::Tighten => attempt.tighten(),
            Stage::BySum => attempt.class_maximum(),
            Stage::L | Stage::LAny => attempt.caps(),
        };
        progress.advance(weight);
        outcome.map(|()| attempt.report())
    }

    fn measure(&self, k: Length) -> Measure {
        self.measures[k.0 as usize].expect("the unit is due")
    }

    /// The moves within which a cap must leave a solution.
    fn limit(&self, k: Length) -> Moves {
        match self.measure(k) {
            Measure::CapWithin(moves) => Moves(moves),
            _ => Moves::ANY,
        }
    }
}

impl<'a> Attempt<'a, '_> {
    /// Says what it did, if it saved anything.
    fn report(&self) {
        let names: Vec<String> = self.approaches.iter().map(Approach::to_string).collect();
        if !names.is_empty() {
            self.watch.finish(&format!(" by {}", names.join(" and ")));
        }
    }

    /// A narrower request may have done some lengths since a first sweep was begun. It goes on with them all.
    fn lengths(&self) -> Vec<Length> {
        let (unit, selection) = (self.unit, &self.pass.run.request.selection);
        let open = Vec::from_iter(unit.lengths.iter().copied().map(Length));
        let is_resumable = |begun: &Vec<Length>| {
            open.iter().all(|k| begun.contains(k))
                && begun.iter().all(|k| selection.lengths_of(unit.class.n).any(|it| it == k.0))
        };
        let saved = self.checkpoint.filter(|_| unit.stage.is_first()).map(Checkpoints::saved);
        saved.into_iter().flatten().map(|(begun, _)| begun).rfind(is_resumable).unwrap_or(open)
    }

    /// The lengths whose bound is still above a floor, which other classes may have raised.
    fn lengths_above(&self, floor: impl Fn(Length) -> u32) -> Vec<Length> {
        let (pass, ledger) = (self.pass, self.pass.ledger.read().unwrap());
        let mut lengths = self.lengths();
        lengths.retain(|&k| {
            ledger.bound(self.unit.class, k.0, pass.measure(k)).is_none_or(|bound| bound > floor(k))
        });
        lengths
    }

    /// The solvable starts of the class by length, as far as they are known.
    fn known(&self) -> impl Fn(Length) -> Option<u64> + Sync + use<> {
        let (class, ledger) = (self.unit.class, self.pass.ledger.read().unwrap());
        let counts: Vec<Option<u64>> = (0..=class.n).map(|k| ledger.solvable(class, k)).collect();
        move |k| counts[k.0 as usize]
    }

    fn question<'s>(&self, cap: Length, lengths: &'s [Length]) -> Result<Question<'s>>
    where
        'a: 's,
    {
        let graph = Graph { class: self.unit.class, cap };
        let approach = self.pass.run.approach(graph, lengths, self.room)?;
        Ok(self.pass.run.question(graph, lengths, approach, self.watch, self.checkpoint))
    }

    fn question_of<'s>(&self, backlog: &Backlog, cap: Length, lengths: &'s [Length]) -> Question<'s>
    where
        'a: 's,
    {
        let graph = Graph { class: self.unit.class, cap };
        self.pass.run.question(graph, lengths, backlog.approach, self.watch, self.checkpoint)
    }

    fn count(&mut self) -> Result<()> {
        let lengths = self.lengths();
        let question = self.question(Length::ANY, &lengths)?;
        let claim = |(k, solvable): (&Length, u64)| Claim {
            k: k.0,
            measure: Measure::Moves,
            solvable: Some(solvable),
            bound: None,
            witness: None,
        };
        self.save(question.approach, lengths.iter().zip(count(&question)?).map(claim).collect())
    }

    /// Settles the backlog if there is one, and sweeps again for whatever that leaves open.
    fn tighten(&mut self) -> Result<()> {
        let (pass, class) = (self.pass, self.unit.class);
        let interim = Floors::new(|k| match self.unit.lengths.contains(&k.0) {
            true => interim_floor(class, k.0, &pass.ledger.read().unwrap()),
            false => 0,
        });
        let goal = &CellMaxima::above_both(&pass.floors, interim);
        let limit = |k: Length| goal.limit(k).expect("every length stays in question");
        let mut lengths = self.lengths_above(|k| limit(k).0);
        if let Some(backlog) = (!lengths.is_empty()).then(|| pass.backlogs.get(class)).flatten() {
            lengths.retain(|&k| backlog.can_tighten(class, k, limit(k)));
            if !lengths.is_empty() {
                let question = self.question_of(&backlog, Length::ANY, &lengths);
                self.save_maxima(question.approach, tighten(&question, goal, backlog)?)?;
            }
        }
        self.maximise(&self.lengths_above(|k| limit(k).0), goal, Effort::Thorough)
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
        let question = self.question(Length::ANY, lengths)?;
        let answer = maximise(&question, goal, &self.known(), effort)?;
        self.save_maxima(question.approach, answer)
    }

    fn save_maxima(&mut self, approach: Approach, answer: Answer) -> Result<()> {
        let claims = answer.proved.iter().map(|proved| Claim {
            k: proved.length.0,
            measure: Measure::Moves,
            solvable: Some(proved.solvable),
            bound: Some(proved.moves.0),
            witness: best_of(&answer.witnesses, proved.length),
        });
        self.save(approach, claims.collect())?;
        if let Some(backlog) = answer.backlog.filter(|_| self.unit.stage != Stage::BySum) {
            self.pass.backlogs.put(self.unit.class, backlog, self.watch.seconds());
        }
        Ok(())
    }

    /// The open lengths, each with the cap that is its floor. A cap as long as the longest list of
    /// the class forbids nothing, and needs no test.
    fn open_caps(&self) -> Vec<(Length, Length)> {
        let (floors, longest) = (&self.pass.floors, *self.unit.class.lengths().end());
        let open =
            self.lengths_above(|k| floors.get(k)).into_iter().map(|k| (Length(floors.get(k)), k));
        open.filter(|(cap, _)| cap.0 < longest).collect()
    }

    /// Raises the cap of each length, from its floor, until no start of the class fails under it.
    fn caps(&mut self) -> Result<()> {
        let (pass, class) = (self.pass, self.unit.class);
        loop {
            let open = self.open_caps();
            let Some(&(cap, _)) = open.iter().min() else { return Ok(()) };
            let mut lengths: Vec<Length> =
                open.iter().filter(|open| open.0 == cap).map(|open| open.1).collect();
            let limit = |k: Length| pass.limit(k);
            let can_test =
                |backlog: &Backlog, k| backlog.can_test(Graph { class, cap }, k, limit(k));
            let backlog = pass
                .backlogs
                .get(class)
                .filter(|backlog| lengths.iter().any(|&k| can_test(backlog, k)));
            let stuck = self.stuck_starts(Graph { class, cap }, &lengths)?;
            let (approach, failures) = match backlog {
                _ if !stuck.is_empty() => {
                    lengths.retain(|&k| best_of(&stuck, k).is_some());
                    (Approach::Single, stuck)
                }
                Some(backlog) => {
                    lengths.retain(|&k| can_test(&backlog, k));
                    let question = self.question_of(&backlog, cap, &lengths);
                    (question.approach, test_cap_by(&question, limit, backlog)?)
                }
                None => {
                    let question = self.question(cap, &lengths)?;
                    (question.approach, test_cap(&question, limit, &self.known())?)
                }
            };
            let claim = |&k: &Length| {
                let witness = best_of(&failures, k);
                let bound = witness.is_none().then_some(cap.0);
                Claim { k: k.0, measure: pass.measure(k), solvable: None, bound, witness }
            };
            self.save(approach, lengths.iter().map(claim).collect())?;
        }
    }

    /// The starts that are seen to fail a cap without a sweep. A run that is to check a sweep takes none.
    fn stuck_starts(&self, graph: Graph, lengths: &[Length]) -> Result<Vec<Witness>> {
        let Run { request, control, .. } = *self.pass.run;
        if request.forced_method().is_some_and(|it| it != Method::Descent) {
            return Ok(Vec::new());
        }
        lengths.iter().filter_map(|&k| stuck_start(graph, k, control).transpose()).collect()
    }

    /// Stores the answer to one question, and only then lets other units lean on its witnesses.
    fn save(&mut self, approach: Approach, claims: Vec<Claim>) -> Result<()> {
        let (Pass { run, ledger, floors, .. }, unit) = (self.pass, self.unit);
        let before = std::mem::replace(&mut self.saved_seconds, self.watch.seconds());
        let record = Record {
            class: unit.class,
            claims,
            methods: vec![approach.method()],
            storage: approach.storage(),
            cap: approach.given_cap().map(|cap| cap.0),
            variant: run.request.variant,
            program: BUILD.to_string(),
            seconds: self.saved_seconds - before,
        };
        let is_answered = |k: Length| record.claims.iter().any(|claim| claim.k == k.0);
        let remove_checkpoint = || self.checkpoint.is_some_and(|all| all.remove(is_answered));
        let source = match run.store {
            // If the disk is full, the checkpoint makes room.
            Some(store) => self.watch.time("save", || {
                store.save(&record).or_else(|error| {
                    if remove_checkpoint() { store.save(&record) } else { Err(error) }
                })
            })?,
            None => format!("the result {:08x} of {unit}", format::encode(&record).1),
        };
        remove_checkpoint();
        ledger.write().unwrap().add(source, record.clone())?;
        for Claim { k, witness, .. } in record.claims {
            witness.inspect(|witness| floors.raise(Length(k), witness.value));
        }
        self.approaches.insert(approach);
        Ok(())
    }
}

fn best_of(witnesses: &[Witness], k: Length) -> Option<Witness> {
    let of_length = witnesses.iter().filter(|witness| witness.list.length() == k.0);
    of_length.max_by_key(|witness| witness.value).cloned()
}

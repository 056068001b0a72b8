//! Questions about a cap, and sweeps under one.

use super::*;

#[test]
fn a_start_with_a_stuck_value_needs_the_cap_that_frees_it() {
    for class in [Class { n: 8, sum: 28 }, Class { n: 9, sum: 36 }, Class { n: 10, sum: 46 }] {
        let (k, graph) = (Length(class.n - 3), Graph { class, cap: Length(class.n - 3) });
        let witness = stuck_start(graph, k, &CONTROL).unwrap().unwrap();
        let solves = |cap: u32| reference::distance(witness.list.values(), cap as usize).is_some();
        assert!(
            witness.list.length() == k.0 && solves(witness.value) && !solves(witness.value - 1)
        );
        assert!(
            stuck_start(Graph { cap: Length(class.n - 1), ..graph }, k, &CONTROL)
                .unwrap()
                .is_none()
        );
    }
}

/// Under a cap of n − 2 the class that leaves out n may not hop, so n stays where it is.
#[test]
fn a_cap_of_n_minus_2_forbids_hops_and_the_scan_finds_an_unstored_witness() {
    for class in [Class { n: 8, sum: 28 }, Class { n: 9, sum: 36 }] {
        let (lengths, watch) = ([Length(class.n - 2)], silent());
        let question = question(Graph { class, cap: lengths[0] }, &lengths, STEPPING, &watch);
        let known = &|k| Some(solvable(class, k));
        let (goal, budget) = (FirstFailure::new(|_| Moves::ANY), Budget::for_question(&question));
        let judge = &Judge::new(&question, question.plan(), &goal, budget).unwrap();
        let cover = &mut Cover::new(judge, known, budget, Steps::open("", judge).unwrap()).unwrap();
        // The steps of the pipeline, without the probes that usually spare it the scan.
        let mut pivots = pivots::choose(cover).unwrap();
        let flooded = flood::run(cover, &pivots, flood::Aim::Reach, flood::TO_THE_END).unwrap();
        let (reached, tally) = flood::count(cover, flooded).unwrap();
        components::ByComponents.decide(cover, &mut pivots, reached, tally).unwrap();
        let witness = judge.witnesses().remove(0);
        assert_eq!((witness.value, witness.list.length()), (class.n - 1, class.n - 2));
        let solves = |cap: u32| reference::distance(witness.list.values(), cap as usize).is_some();
        assert!(solves(class.n - 1) && !solves(class.n - 2));
    }
}

#[test]
fn a_capped_count_that_differs_from_the_record_without_cause_is_a_contradiction() {
    let (class, lengths, watch) = (Class { n: 9, sum: 30 }, [Length(5)], silent());
    let question = question(Graph { class, cap: Length(7) }, &lengths, SWEEPS[1], &watch);
    let test = |error: i64| {
        test_cap(&question, |_| Moves::ANY, &|k| {
            Some(solvable(class, k).saturating_add_signed(error))
        })
    };
    assert!(test(0).unwrap().is_empty());
    assert!(matches!(test(-2), Err(Error::Contradiction(_))));
    assert!(matches!(test(2), Err(Error::Contradiction(_))));
}

fn moves_under(list: &List, cap: Length) -> Option<Moves> {
    match solve(list, Some(cap.0.min(list.largest())), &CONTROL).unwrap() {
        Outcome::Solved(solution) => Some(Moves(solution.moves().len() as u32)),
        _ => None,
    }
}

/// Classes whose floods begin under a cap, each with the solvable starts of its capped length.
fn ramped_classes() -> impl ParallelIterator<Item = (Class, Length, Vec<List>)> {
    [(11, 38, 4), (11, 45, 5), (12, 46, 5), (12, 56, 6)].into_par_iter().map(|(n, sum, k)| {
        let starts = reference::starts(n, k as usize).into_iter().map(List);
        let is_chosen = |list: &List| {
            list.sum() == sum && *list < list.reversed() && moves_under(list, Length::ANY).is_some()
        };
        (Class { n, sum }, Length(k), starts.filter(is_chosen).collect())
    })
}

#[test]
fn a_tally_is_true_of_each_start_in_moves_and_in_cap_and_decides_the_cap_without_a_sweep() {
    let outcomes = ramped_classes().flat_map_iter(|(class, k, starts)| {
        let (graph, lengths, mut outcomes) = (Graph::uncapped(class), [k], Vec::new());
        let cap = Length(k.0 + 3);
        let hardest =
            starts.iter().filter_map(|list| moves_under(list, Length::ANY)).max().unwrap();
        let capped = [(Storage::Stepping, 1), (Storage::Flat, 2)];
        let capped =
            capped.map(|(storage, growth)| Approach::Matrix(storage, Length(k.0 + growth)));
        for approach in SWEEPS[..2].iter().chain(&capped) {
            for limit in [hardest.short_of(1), hardest] {
                let watch = silent();
                let question =
                    Question { serves_l: true, ..question(graph, &lengths, *approach, &watch) };
                let answer =
                    maximise(&question, &Fixed(|_| limit), &|_| None, Effort::Thorough).unwrap();
                let backlog = answer.backlog.unwrap();
                for list in &starts {
                    let cuts = graph.canonical(Wide::from_list(list));
                    let holds = |wave: &&Wave| {
                        wave.starts.iter().any(|&start| graph.canonical(start) == cuts)
                    };
                    let bound = backlog
                        .tally
                        .waves
                        .iter()
                        .find(holds)
                        .map_or(backlog.tally.rest[k], |wave| wave.bound);
                    let is_reported = answer.witnesses.iter().any(|witness| witness.list == *list);
                    let meets =
                        moves_under(list, bound.cap).is_some_and(|moves| moves <= bound.moves);
                    assert!(meets || is_reported, "{list} and {bound:?}");
                }
                if limit == hardest && backlog.can_test(graph.under(cap), k, limit) {
                    let capped = Question { graph: graph.under(cap), ..question };
                    let failures = test_cap_by(&capped, |_| hardest, backlog).unwrap();
                    let fails =
                        |list: &List| moves_under(list, cap).is_none_or(|moves| moves > hardest);
                    assert!(failures.iter().all(|witness| fails(&witness.list)));
                    assert_eq!(!failures.is_empty(), starts.iter().any(fails), "{class}");
                    outcomes.push(failures.is_empty());
                }
            }
        }
        outcomes
    });
    assert_eq!(outcomes.collect::<BTreeSet<_>>().len(), 2, "some caps pass, and some fail");
}

/// Each length of each class, under each cap that forbids any list, by the flat store and by the other sweeps in turn.
fn capped_sweeps() -> Vec<(Class, Length, Approach)> {
    let lengths =
        classes().flat_map(|class| all_lengths(class).into_iter().map(move |k| (class, k)));
    let caps = lengths.flat_map(|(class, k)| {
        (k.0 + 1..*class.lengths().end()).map(move |cap| (class, k, Length(cap)))
    });
    let sweeps = |cap| {
        [
            Approach::Matrix(Storage::Stepping, cap),
            Approach::Matrix(Storage::Full, cap),
            Approach::Scalar(cap),
        ]
    };
    let with_flat = |(turn, (class, k, cap)): (usize, (Class, Length, Length))| {
        let flat =
            Plan::can_be_flat(Graph { class, cap }).then_some(Approach::Matrix(Storage::Flat, cap));
        flat.into_iter().chain([sweeps(cap)[turn % 3]]).map(move |approach| (class, k, approach))
    };
    caps.enumerate().flat_map(with_flat).collect()
}

#[test]
fn a_capped_sweep_counts_the_starts_that_only_longer_lists_solve_and_no_unsolvable_one() {
    let (mut cut_off, mut unsolvable) = (0, 0);
    for (class, k, approach) in capped_sweeps() {
        let (lengths, watch, mut listed) = ([k], silent(), 0);
        let question = question(Graph::uncapped(class), &lengths, approach, &watch);
        assert_eq!(count(&question).unwrap(), [solvable(class, k)], "{class}, {k} by {approach}");
        if class.pins_n() {
            continue;
        }
        each_unsolvable(&question, &|_| None, |start| {
            listed += 2;
            let list = start.to_list().canonical();
            assert!(EXACT.get(&class).is_none_or(|solvable| !solvable.contains_key(&list)));
            Ok(std::ops::ControlFlow::Continue(()))
        })
        .unwrap();
        assert_eq!(u128::from(listed + solvable(class, k)), class.starts(k.0));
        let cap = approach.cap().unwrap();
        cut_off +=
            exact(class, &lengths).filter(|(list, _)| moves_under(list, cap).is_none()).count();
        unsolvable += listed;
    }
    assert!(cut_off > 100 && unsolvable > 100, "{cut_off} {unsolvable}");
}

/// The floors make the flood stop at different levels, and the cap lengthens some solutions.
#[test]
fn a_capped_sweep_reports_just_the_starts_above_the_floor_with_their_moves_without_a_cap() {
    let reported = capped_sweeps().into_iter().flat_map(|(class, k, approach)| {
        let question = move |floor| {
            reports_all_above(&question(Graph::uncapped(class), &[k], approach, &silent()), floor)
        };
        [4 * k.0 - 4, 4 * k.0 + 2, 60].map(question)
    });
    assert!(reported.sum::<usize>() > 1000);
}

#[test]
fn a_sweep_under_a_lower_cap_does_not_fail_the_cap_in_question() {
    let mut outcomes = BTreeSet::new();
    for (class, k, approach) in capped_sweeps() {
        let (lengths, watch, cap) = ([k], silent(), approach.cap().unwrap().longer());
        let limit = Moves(exact(class, &lengths).map(|(_, moves)| moves).max().unwrap_or(0));
        let question = question(Graph { class, cap }, &lengths, approach, &watch);
        let failures = test_cap(&question, |_| limit, &|k| Some(solvable(class, k))).unwrap();
        let fails = |list: &List| moves_under(list, cap).is_none_or(|moves| moves > limit);
        assert!(failures.iter().all(|witness| fails(&witness.list)));
        assert_eq!(!failures.is_empty(), exact(class, &lengths).any(|(list, _)| fails(list)));
        outcomes.insert(failures.is_empty());
    }
    assert_eq!(outcomes.len(), 2, "some caps pass, and some fail");
}

/// Counts the crossings by long shortcuts.
#[derive(Default)]
struct LongCrossings(Mutex<usize>);

impl Progress for LongCrossings {
    fn level(&self, line: std::fmt::Arguments) {
        *self.0.lock().unwrap() += usize::from(line.to_string().contains("long shortcuts"));
    }
}

/// A second flood settles the open starts that a first has dropped, so it must reach them all, even
/// if the first was told to take long shortcuts. And their bounds hold only under the cap of those.
#[test]
fn a_flood_to_the_end_takes_the_long_shortcuts_and_its_bounds_keep_to_their_cap() {
    let (class, lengths, goal) = (Class { n: 9, sum: 36 }, [Length(6)], Fixed(|_| Moves(0)));
    let crossings = LongCrossings::default();
    let watch = Stopwatch::new(&crossings, String::new());
    let question = question(
        Graph::uncapped(class),
        &lengths,
        Approach::Matrix(Storage::Flat, Length(7)),
        &watch,
    );
    let budget = Budget::for_question(&question);
    let judge = &Judge::new(&question, question.plan(), &goal, budget).unwrap();
    let cover = &mut Cover::new(judge, &|_| None, budget, Steps::open("", judge).unwrap()).unwrap();
    let pivots = pivots::choose(cover).unwrap();
    let far_at_once: flood::Steering = |_, state| {
        state.flood.go_far();
        None
    };
    let [first, second] = [far_at_once, flood::TO_THE_END].map(|steer| {
        let (_, tally) = flood::run(cover, &pivots, flood::Aim::Keep, steer).unwrap();
        assert!(std::mem::take(&mut *crossings.0.lock().unwrap()) > 0);
        tally
    });
    assert_eq!(first.starts, second.starts);
    let mut past_the_sweep = 0;
    for (wave, start) in
        second.waves.iter().flat_map(|wave| wave.starts.iter().map(move |it| (wave, it.to_list())))
    {
        assert!(moves_under(&start, wave.bound.cap).is_some_and(|moves| moves <= wave.bound.moves));
        past_the_sweep += usize::from(moves_under(&start, Length(7)).is_none());
    }
    assert!(past_the_sweep > 0);
}

/// The second run finds the last checkpoint of the first, whose searches kept to no cap.
#[test]
fn a_run_for_l_claims_no_cap_for_the_searches_that_an_earlier_run_made_without_one() {
    let (class, lengths, watch) = (Class { n: 11, sum: 45 }, [Length(5)], silent());
    let (graph, limit) = (Graph::uncapped(class), Moves(40));
    let dir = tempfile::tempdir().unwrap();
    let store = Directory::at(dir.path(), &Control::default()).unwrap();
    let checkpoints = store.checkpoints(class, "C and M", Duration::ZERO, &Silent);
    let can_test = |serves_l, checkpoint| {
        let approach = Approach::Matrix(Storage::Flat, Length(6));
        let question =
            Question { serves_l, checkpoint, ..question(graph, &lengths, approach, &watch) };
        let answer = maximise(&question, &Fixed(|_| limit), &|_| None, Effort::Sampled).unwrap();
        answer.backlog.unwrap().can_test(graph.under(Length(8)), lengths[0], limit)
    };
    assert!(can_test(true, None));
    assert!(!can_test(false, Some(&checkpoints)) && !can_test(true, Some(&checkpoints)));
}

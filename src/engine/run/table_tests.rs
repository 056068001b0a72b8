use super::context::Run;
use super::request::Request;
use crate::puzzle::{Class, Length, List, reference};
use crate::research::explore::all_hardest;
use crate::results::{
    Agreement, Claim, Ledger, Measure, Method, Position, Record, Selection, Storage, Table, Value,
    all_agree, compare, published,
};
use crate::system::{Control, Silent};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// Every cell through n = 8, by the reference search. It has a pool of its own, since a thread of
/// the shared pool that waited for it could be the one that it needs.
static TRUTH: LazyLock<BTreeMap<(u32, u32), reference::ReferenceCell>> = LazyLock::new(|| {
    let cells: Vec<(u32, u32)> = (1..=8).flat_map(|n| (1..=n).map(move |k| (n, k))).collect();
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    pool.install(|| {
        cells
            .into_par_iter()
            .with_max_len(1)
            .map(|(n, k)| ((n, k), reference::cell(n, k as usize)))
            .collect()
    })
});

fn run<'a>(request: &'a Request, control: &'a Control) -> Run<'a> {
    Run::new(request, control, &Silent)
}

fn computed(request: &Request) -> Ledger {
    let mut ledger = Ledger::default();
    run(request, &Control::default()).complete_all(&mut ledger).unwrap();
    ledger
}

/// A method, and the store of the matrix.
type Way = (Option<Method>, Option<Storage>);

const FULL: Way = (Some(Method::Matrix), Some(Storage::Full));
const STEPPING: Way = (Some(Method::Matrix), Some(Storage::Stepping));
const FLAT: Way = (Some(Method::Matrix), Some(Storage::Flat));
const SCALAR: Way = (Some(Method::Scalar), None);
const SINGLE: Way = (Some(Method::Single), None);

fn by((method, storage): Way, selection: Selection) -> Request {
    Request { method, storage, ..selection.into() }
}

fn every_method() -> impl Iterator<Item = Way> {
    [FULL, STEPPING, SCALAR, SINGLE, (None, None), FLAT].into_iter()
}

fn value(number: Option<u32>) -> Value {
    number.map_or(Value::Undefined, |number| Value::Exact(number.into()))
}

/// The moves that each solvable start of a class needs.
fn truth_of(class: Class) -> Vec<u32> {
    let starts = (2..=class.n).flat_map(|k| &TRUTH[&(class.n, k)].solvable);
    starts
        .filter(|(start, _)| start.iter().sum::<u32>() == class.sum)
        .map(|&(_, moves)| moves)
        .collect()
}

#[test]
fn every_method_matches_the_reference_by_length() {
    for (method, variant) in
        every_method().zip([0, 5, 0, 5, 0, 0]).chain([(STEPPING, 0), (FULL, 5)])
    {
        let ledger = computed(&Request {
            variant,
            ..by(method, Selection::rows(1..=8).with_tables(Table::ALL))
        });
        for (&(n, k), truth) in TRUTH.iter() {
            let cell = ledger.cell(n, k);
            let expected = [
                Value::Exact(truth.solvable.len() as u64),
                value(truth.m),
                value(truth.l),
                value(truth.l_any),
            ];
            assert_eq!([cell.c, cell.m, cell.l, cell.l_any], expected, "({n},{k}) by {method:?}");
            assert_eq!(cell.total, reference::starts(n, k as usize).len() as u128);
            assert_eq!(
                cell.hardest.and_then(|list| reference::distance(list.values(), usize::MAX)),
                truth.m
            );
            if let Some(forcing) = ledger
                .l_measure(n, k)
                .filter(|_| k > 1)
                .and_then(|measure| ledger.witness(n, k, measure))
            {
                let under = |cap: u32| {
                    reference::distance(forcing.list.values(), cap as usize)
                        .filter(|&moves| Some(moves) <= truth.m)
                };
                assert!(under(forcing.value - 1).is_none() && under(forcing.value).is_some());
            }
        }
    }
}

#[test]
fn every_method_matches_the_reference_by_sum() {
    for method in every_method() {
        let ledger = computed(&by(method, Selection::rows(2..=8).by_sum()));
        for class in (2..=8).flat_map(Class::of_row) {
            let (cell, moves) = (ledger.cell_by_sum(class), truth_of(class));
            assert_eq!(
                (cell.c, cell.m),
                (Value::Exact(moves.len() as u64), value(moves.iter().copied().max())),
                "{class} by {method:?}"
            );
        }
    }
}

#[test]
fn the_matrix_method_finds_both_solvable_components_of_class_7_19() {
    let request =
        by(STEPPING, Selection { sums: Some([19].into()), ..Selection::rows([7]).by_sum() });
    assert_eq!(computed(&request).cell_by_sum(Class { n: 7, sum: 19 }).c, Value::Exact(120 + 28));
}

#[test]
fn the_reference_confirms_exactly_the_six_misprints() {
    let truth = |position| match position {
        Position::BySum { table: Table::C, n: n @ ..=8, sum } => {
            Some(Value::Exact(truth_of(Class { n, sum }).len() as u64))
        }
        Position::BySum { n: n @ ..=8, sum, .. } => {
            Some(value(truth_of(Class { n, sum }).into_iter().max()))
        }
        _ => None,
    };
    let misprints = published::tables().into_iter().filter_map(|entry| {
        Some((entry.position, truth(entry.position).filter(|&truth| truth != entry.value)?))
    });
    let errata: Vec<_> =
        published::errata().into_iter().map(|entry| (entry.position, entry.value)).collect();
    assert_eq!(misprints.collect::<Vec<_>>(), errata);
    assert_eq!(errata.len(), 2 * 6);
}

/// By length through row `last`, and by sum through the row before.
fn assert_matches_published(method: Way, last: u32) {
    let mut ledger = computed(&by(method, Selection::rows(1..=last)));
    run(&by(method, Selection::rows(6..last).by_sum()), &Control::default())
        .complete_all(&mut ledger)
        .unwrap();
    let mut entries = published::tables();
    entries.retain(|entry| entry.position.n() + u32::from(entry.position.sum().is_some()) <= last);
    let comparisons = compare(&entries, &published::errata(), &ledger);
    let wrong: Vec<_> = comparisons
        .iter()
        .filter(|comparison| {
            matches!(comparison.verdict, Agreement::Disagrees | Agreement::Unchecked)
        })
        .collect();
    assert!(wrong.is_empty() && comparisons.len() > 300, "{wrong:?}");
}

#[test]
fn matrix_matches_the_published_values_through_11() {
    assert_matches_published(FULL, 11);
}

#[test]
fn stepping_matches_the_published_values_through_11() {
    assert_matches_published(STEPPING, 11);
}

#[test]
fn scalar_matches_the_published_values_through_11() {
    assert_matches_published(SCALAR, 11);
}

#[test]
fn single_matches_the_published_values_through_10() {
    assert_matches_published(SINGLE, 10);
}

#[test]
fn any_disagreement_but_a_known_misprint_fails() {
    let ledger = computed(&Selection::rows(6..=8).by_sum().into());
    let (entries, errata) = (published::tables(), published::errata());
    assert!(all_agree(&compare(&entries, &errata, &ledger)));
    assert!(!all_agree(&compare(&entries, &errata[1..], &ledger)));
    let mut altered = entries;
    altered
        .iter_mut()
        .find(|entry| entry.position == Position::BySum { table: Table::M, n: 7, sum: 19 })
        .unwrap()
        .value = Value::Exact(24);
    assert!(!all_agree(&compare(&altered, &errata, &ledger)));
}

#[test]
fn methods_agree_on_l_any_and_on_the_widest_rows_that_sweeps_address() {
    for selection in [Selection::rows([9]), Selection::rows(15..=16).with_lengths(1..=3)] {
        let values = |method| values(&by(method, selection.clone().with_tables(Table::ALL)));
        let expected = values(SINGLE);
        assert!(!expected.concat().contains(&Value::Unknown));
        for method in [FULL, STEPPING, SCALAR] {
            assert_eq!(values(method), expected, "{method:?}");
        }
    }
    let cell =
        computed(&Selection::rows([9]).with_lengths([4]).with_tables(Table::ALL).into()).cell(9, 4);
    assert_eq!((cell.l, cell.l_any), (Value::Exact(7), Value::Exact(6)));
}

#[test]
fn short_lists_work_with_large_values() {
    for (n, k) in [(64, 3), (33, 4)] {
        let cell = crate::table(n, [k], &Control::default()).unwrap().remove(0);
        assert_eq!(u128::from(cell.c.exact().unwrap()), cell.total);
        assert!(cell.m.exact().unwrap() >= 2 * u64::from(k) && cell.l.exact().unwrap() > k.into());
    }
}

#[test]
fn hardest_finds_every_hardest_start() {
    for method in every_method() {
        let request = by(method, Selection::rows(1..=8).with_tables([Table::M]));
        let found: BTreeSet<List> =
            all_hardest(&run(&request, &Control::default()), &computed(&request))
                .unwrap()
                .into_iter()
                .map(|start| start.list)
                .collect();
        let hardest = TRUTH
            .values()
            .flat_map(|cell| cell.solvable.iter().filter(|&&(_, moves)| Some(moves) == cell.m));
        let expected: BTreeSet<List> = hardest
            .map(|(start, _)| List::new(start.clone()).unwrap())
            .filter(|list| *list <= list.reversed())
            .collect();
        assert_eq!(found, expected, "{method:?}");
    }
}

#[test]
fn a_bound_or_a_missing_class_is_never_shown_as_exact() {
    let whole = computed(&Selection::rows([8]).into());
    let rebuilt = |change: &dyn Fn(Record) -> Option<Record>| {
        let mut ledger = Ledger::default();
        whole
            .records()
            .filter_map(|(source, record)| Some((source, change(record.clone())?)))
            .for_each(|(source, record)| ledger.add(source.clone(), record).unwrap());
        let cell = ledger.cell(8, 5);
        [cell.c, cell.m, cell.l, ledger.row_maximum(8)].map(|value| value != Value::Unknown)
    };
    let each_claim = |change: &dyn Fn(Claim) -> Claim| {
        rebuilt(&|record| {
            Some(Record { claims: record.claims.iter().cloned().map(change).collect(), ..record })
        })
    };
    assert_eq!(rebuilt(&Some), [true; 4]);
    assert_eq!(rebuilt(&|record| Some(record).filter(|record| record.class.sum != 21)), [false; 4]);
    assert_eq!(each_claim(&|claim| Claim { witness: None, ..claim }), [true, false, false, false]);
    assert_eq!(
        each_claim(&|claim| Claim { bound: claim.bound.map(|bound| bound + 2), ..claim }),
        [true, false, false, false]
    );
    assert_eq!(
        each_claim(&|claim| Claim {
            witness: claim.witness.filter(|_| claim.measure == Measure::Moves),
            ..claim
        }),
        [true, true, false, true]
    );
}

/// A solution within M moves is a solution, but not the other way round.
#[test]
fn a_bound_for_l_serves_l_any_and_one_for_l_any_does_not_serve_l() {
    let class = Class { n: 9, sum: 25 };
    let bounds_after = |measure: Measure| {
        let mut ledger =
            computed(&Selection::rows([9]).with_lengths([4]).with_tables([Table::M]).into());
        let claims = vec![Claim { k: 4, measure, solvable: None, bound: Some(5), witness: None }];
        let record = Record { claims, ..ledger.records_of(class).next().unwrap().clone() };
        ledger.add("forged".to_string(), record).unwrap();
        [Measure::CapWithin(14), Measure::CapWithin(12), Measure::Cap]
            .map(|measure| ledger.bound(class, 4, measure) == Some(5))
    };
    assert_eq!(bounds_after(Measure::CapWithin(14)), [true, false, true]);
    assert_eq!(bounds_after(Measure::Cap), [false, false, true]);
}

#[test]
fn a_cancelled_run_stops() {
    let control = Control::default();
    control.cancel();
    assert!(matches!(crate::table(12, 1..=12, &control), Err(crate::Error::Cancelled)));
}

fn values(request: &Request) -> Vec<[Value; 4]> {
    let cells = request.selection.cells(&computed(request)).into_iter();
    cells.map(|cell| Table::ALL.map(|table| table.of(&cell))).collect()
}

#[test]
fn every_cap_gives_the_same_values() {
    for (n, k) in (6..=10).flat_map(|n| (2..=n - 3).map(move |k| (n, k))).chain([(11, 4), (11, 6)])
    {
        let selection = Selection::rows([n]).with_lengths(1..=k).with_tables(Table::ALL);
        let with =
            |cap, method| values(&Request { cap: Some(cap), ..by(method, selection.clone()) });
        let expected = with(Length::ANY, FULL);
        assert!(!expected.concat().contains(&Value::Unknown));
        // One more element is allowed too, and leaves most long starts to single searches.
        let least = k + if k <= 6 { 1 } else { 2 };
        let methods = [FLAT, STEPPING, FLAT, FULL, FLAT, SCALAR]
            .into_iter()
            .cycle()
            .skip((n + k) as usize % 6);
        for (cap, method) in (least..n - 1).zip(methods) {
            assert_eq!(with(Length(cap), method), expected, "({n},{k}) under {cap}");
        }
    }
}

#[test]
fn whole_and_capped_sweeps_and_single_searches_agree_in_rows_17_to_20() {
    for (n, k, sum, caps) in
        [(17, 5, 52, [7, 99]), (18, 6, 45, [7, 99]), (20, 4, 47, [5, 99]), (20, 5, 88, [6, 7])]
    {
        let selection =
            Selection { sums: Some([sum].into()), ..Selection::rows([n]).with_lengths([k]) };
        let found = |request: &Request| {
            let (ledger, class) = (computed(request), Class { n, sum });
            (ledger.solvable(class, k).unwrap(), ledger.hardest_of_class(class).unwrap().value)
        };
        for cap in caps.map(Length).map(Some) {
            let swept = found(&Request { cap, ..selection.clone().into() });
            assert_eq!(swept, found(&by(SINGLE, selection.clone())), "row {n}, sum {sum}");
        }
    }
}

//! Checks of stored results that need no search.

use super::Finding;
use crate::Solution;
use crate::model::{Cell, Ledger, Measure};
use crate::report::compare::{Verdict, compare};
use crate::report::{published, symbol};
use crate::store::{Contents, format::EXCEEDS_TOTAL};

pub fn check(contents: &Contents) -> Vec<Finding> {
    let ledger = &contents.ledger;
    let claims = || {
        ledger.records().flat_map(|(source, record)| {
            record.claims.iter().map(move |claim| (source, record.class, claim))
        })
    };
    let counts = || {
        claims()
            .filter_map(|(source, class, claim)| Some((source, class, claim.k, claim.solvable?)))
    };
    let paths = || {
        claims()
            .filter(|(_, _, claim)| claim.measure == Measure::Moves)
            .filter_map(|(source, _, claim)| Some((source, claim.witness.as_ref()?)))
    };
    let cells: Vec<Cell> =
        ledger.touched_cells().into_iter().map(|(n, k)| ledger.cell(n, k)).collect();
    // A record whose count is too high is refused as it is read, so that no table can use it.
    let damage = |exceeds_total: bool| -> Vec<String> {
        let files = contents
            .damaged
            .iter()
            .filter(|(_, reason)| (*reason == EXCEEDS_TOTAL) == exceeds_total);
        files.map(|(path, reason)| format!("{}: {reason}", path.display())).collect()
    };
    let comparisons = compare(&published::tables(), &published::errata(), ledger)
        .into_iter()
        .filter(|comparison| comparison.verdict != Verdict::Unchecked);
    vec![
        Finding::new("checksums", ledger.records().count() + contents.damaged.len(), damage(false)),
        Finding::of("witness paths", paths(), |(source, witness)| {
            match Solution::from_toggles(&witness.list, &witness.toggles) {
                Ok(solution) if solution.moves().len() == witness.value as usize => None,
                Ok(_) => Some(format!(
                    "{source}: the path of {} does not have {} moves",
                    witness.list, witness.value
                )),
                Err(flaw) => Some(format!("{source}: the path of {}: {flaw}", witness.list)),
            }
        }),
        Finding::new("C <= Total", counts().count() + damage(true).len(), damage(true)),
        Finding::of("C is even", counts(), |(source, _, k, count)| {
            (count % 2 == 1).then(|| format!("{source}: k={k} has {count} solvable starts"))
        }),
        Finding::of("M is even", paths(), |(source, witness)| {
            (witness.value % 2 == 1)
                .then(|| format!("{source}: {} has {} moves", witness.list, witness.value))
        }),
        Finding::of("known zeros", counts(), |(source, class, k, count)| {
            let must_be_zero = !class.needs_search()
                || k == class.n
                || (k + 1 == class.n && matches!(class.n % 4, 0 | 3));
            (must_be_zero && count > 0).then(|| {
                format!("{source}: no start of length {k} in class {class} can be solvable")
            })
        }),
        Finding::of(
            "k <= L_any <= L",
            cells.iter().filter_map(|cell| Some((cell, cell.l.exact()?))),
            |(cell, cap)| {
                let ordered =
                    (cell.column.into()..=cap).contains(&cell.l_any.exact().unwrap_or(cap));
                (!ordered).then(|| {
                    format!("the caps of cell ({},{}) are out of order", cell.n, cell.column)
                })
            },
        ),
        Finding::of("published values", comparisons, |comparison| {
            (comparison.verdict == Verdict::Disagrees).then(|| {
                format!(
                    "{}: published {}, stored {}",
                    comparison.position,
                    symbol(comparison.theirs),
                    symbol(comparison.ours)
                )
            })
        }),
    ]
}

/// Two runs agree on a class when their counts are equal, and no value attained in one exceeds a
/// bound proved in the other. Classes on which only one has a claim are not counted.
pub fn agreement(ours: &Ledger, theirs: &Ledger) -> Finding {
    let mut finding = Finding::new("classes in both runs", 0, Vec::new());
    for class in ours.classes() {
        let claims = |ledger: &'_ Ledger| {
            ledger.records_of(class).flat_map(|record| record.claims.clone()).collect::<Vec<_>>()
        };
        let (own, other) = (claims(ours), claims(theirs));
        let pairs: Vec<_> = own
            .iter()
            .flat_map(|a| other.iter().map(move |b| (a, b)))
            .filter(|(a, b)| {
                a.k == b.k && (a.measure.bounds(b.measure) || b.measure.bounds(a.measure))
            })
            .collect();
        finding.checked += usize::from(!pairs.is_empty());
        finding.faults.extend(
            pairs
                .iter()
                .find_map(|(a, b)| a.conflict(b))
                .map(|reason| format!("class {class}: {reason}")),
        );
    }
    finding
}

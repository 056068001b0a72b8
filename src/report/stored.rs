//! Checks of stored results that need no search.

use super::compare::{Verdict, compare};
use super::grid::symbol;
use super::published;
use crate::store::Contents;
use crate::tables::{Cell, Ledger, Measure};
use crate::{Solution, Value};

/// One kind of check: how often it was made, and where it failed.
#[derive(Clone, Debug)]
pub struct Finding {
    pub check: String,
    pub checked: usize,
    pub faults: Vec<String>,
}

impl Finding {
    pub fn new(check: &str, checked: usize, faults: Vec<String>) -> Self {
        Self { check: check.to_string(), checked, faults }
    }

    /// Applies `fault` to each item.
    fn of<T>(
        check: &str,
        items: impl IntoIterator<Item = T>,
        fault: impl Fn(T) -> Option<String>,
    ) -> Self {
        let outcomes: Vec<Option<String>> = items.into_iter().map(fault).collect();
        Self::new(check, outcomes.len(), outcomes.into_iter().flatten().collect())
    }
}

/// What [`check`] proves, for the user.
pub const SCOPE: &str = "\
These checks show that the records are intact, consistent with each other, and in line with what is
published, and that each hardest list has a legal solution of M moves. They cannot show that this
solution is a shortest one, that no start is harder, or that a new C or L is right. Only a
recomputation can: see `revlist audit`, and `revlist table --variant` into a second directory.";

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
    let damage =
        contents.damaged.iter().map(|(path, reason)| format!("{}: {reason}", path.display()));
    let comparisons = compare(&published::tables(), &published::errata(), ledger)
        .into_iter()
        .filter(|comparison| comparison.verdict != Verdict::Unchecked);
    vec![
        Finding::new(
            "checksums",
            ledger.records().count() + contents.damaged.len(),
            damage.collect(),
        ),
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
        Finding::of(
            "C <= Total",
            cells.iter().filter_map(|cell| Some((cell, cell.c.exact()?))),
            |(cell, count)| {
                (u128::from(count) > cell.total)
                    .then(|| format!("C({},{}) exceeds {}", cell.n, cell.column, cell.total))
            },
        ),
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
            .filter(|(a, b)| (a.k, a.measure) == (b.k, b.measure))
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

/// The cells about which `ledger` proves anything, in the rows that it has records of. The first
/// rows need no record, and are counted in once the first row that does is there.
pub fn proved_cells(ledger: &Ledger) -> Vec<Cell> {
    const FIRST_SEARCHED_ROW: u32 = 4;
    let mut rows: std::collections::BTreeSet<u32> = ledger.classes().map(|class| class.n).collect();
    if rows.contains(&FIRST_SEARCHED_ROW) {
        rows.extend(1..FIRST_SEARCHED_ROW);
    }
    rows.into_iter()
        .flat_map(|n| (1..=n).map(move |k| ledger.cell(n, k)))
        .filter(|cell| cell.c != Value::Unknown)
        .collect()
}

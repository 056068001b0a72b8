"""Writes docs/records.md and the README's headline from what results/ holds."""

import csv
import re
from collections.abc import Iterable

from revlist_cli import RevlistError, export

Row = dict[str, str]
Cells = dict[tuple[int, int], Row]
Checks = dict[tuple[str, int, int], Row]

LAST_LENGTH_OF_A_THEOREM = 5

PAGE = """\
<!-- Written by scripts/regenerate.py. -->
# Records

The values in [results/](../results) that are in no [published table](../data/published).
[results/exports](../results/exports) has the whole tables, and a shortest solution of each
hardest list.

{headline}
![a(n)](../results/exports/a.svg)

![M(n,k)](../results/exports/M.svg)

The same maps: [L](../results/exports/L.svg) and [the solvable share](../results/exports/C.svg).

## Lower bounds

These are the hardest starts that [`revlist hunt`](exploring.md#how-large-is-a17) has found in the
rows beyond. **They are not terms**: a(n) may be far larger. Each list has a replayed solution of at
most the moves shown, which `revlist export finds --dir results --format csv` prints.

{bounds}
## New values

Values in bold are in no published table. Those with k ≤ 5 are left to the [theorems](theorems.md).
[`revlist export checks`](publishing.md#what-each-check-shows) has the evidence for each value,
and [witnesses.txt](../results/exports/witnesses.txt) its hardest list and the one that forces L.

| Checks | Mean |
| --- | --- |
{legend}
{cells}
[L_any](../results/exports/L_any.txt) is known in rows 1 to 16, and for short lists beyond.
[C and M by sum](../results/exports/cells-by-sum.csv) are known to row 15, since row 16 would take
over an hour. Past row 12 these have a second run, and no certificate.
"""


def rows(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines()))


def by_cell(text: str) -> Cells:
    return {(int(row["n"]), int(row["k"])): row for row in rows(text)}


def stored_cells() -> Cells:
    return by_cell(export("cells", "--format", "csv"))


def markdown(header: list[str], body: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *body]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def all_checks() -> Checks:
    listed = rows(export("checks", "--format", "csv"))
    return {(row["table"], int(row["n"]), int(row["k"])): row for row in listed}


def decisive(check: Row) -> str:
    """A certificate is the first check, and leaves the others nothing to add."""
    checks = [it for it in check["evidence"].split("; ") if not it.startswith("repeated")]
    return "; ".join(checks[:1] if check["certified"] == "true" else checks)


def headline() -> str:
    """The new terms of A372008, each with a list that attains it and the evidence for it."""
    cells, checks = stored_cells(), all_checks()
    body = [
        [f"**a({n}) = {check['value']}**", f"`{cells[n, k]['hardest']}`", decisive(check)]
        for (table, n, k), check in checks.items()
        if table == "a" and check["new"] == "true"
    ]
    header = ["New term", "A list that needs that many moves", "Evidence"]
    return f"{markdown(header, body)}\n{certified(checks)}"


def lower_bounds() -> str:
    terms = {row["n"] for row in rows(export("a", "--format", "csv"))}
    best = {find["n"]: find for find in reversed(rows(export("finds", "--format", "csv")))}
    body = [
        [f"a({n}) ≥ {find['at_least']}", f"`{find['list']}`", find["at_most"]]
        for n, find in reversed(best.items())
        if n not in terms
    ]
    return markdown(["Bound", "A list that needs at least that many moves", "And at most"], body)


def certified(checks: Checks) -> str:
    """Column 1 and the cells that the unused-sum rule empties need no certificate."""
    lacking = [
        (n, k)
        for (table, n, k), check in checks.items()
        if table in ("C", "M", "L")
        and check["certified"] == "false"
        and check["needs_search"] == "true"
    ]
    # In reverse, the least k of each row is the one that stays.
    first_lacking = dict(sorted(lacking, reverse=True))
    begun = (f", and row {n} up to k = {k - 1}" for n, k in sorted(first_lacking.items()) if k > 2)
    return f"Rows 1 to {min(first_lacking) - 1} are certified in C, M and L{''.join(begun)}.\n"


def kinds_of(evidence: str) -> list[str]:
    """The checks of one value, without the lists, runs and sums that differ from cell to cell."""
    general = re.sub(r" \([^)]*\)", "", evidence)
    checks = general.split("; ")
    return [check for check in checks if not check.startswith(("at least", "repeated"))]


def new_cells(checks: Checks, letters: dict[str, str]) -> Iterable[list[str]]:
    for (n, k), cell in stored_cells().items():
        found = (checks.get((table, n, k)) for table in "CML")
        new = {check["table"]: check for check in found if check and check["new"] == "true"}
        if not new or k <= LAST_LENGTH_OF_A_THEOREM:
            continue
        if any(check["audited"] == "false" for check in new.values()):
            raise RevlistError(f"cell ({n},{k}) lacks its audit: run compute-results.sh audit")
        # The last new value rests on the others.
        kinds = kinds_of([*new.values()][-1]["evidence"])
        for kind in kinds:
            letters.setdefault(kind, chr(ord("a") + len(letters)))
        values = (f"**{cell[table]}**" if table in new else cell[table] for table in "CML")
        yield [
            str(n),
            str(k),
            *values,
            "".join(sorted({letters[kind] for kind in kinds})),
        ]


def records_page() -> str:
    letters: dict[str, str] = {}
    cells = markdown(["n", "k", "C", "M", "L", "Checks"], new_cells(all_checks(), letters))
    legend = "".join(f"| {letter} | {kind} |\n" for kind, letter in letters.items())
    return PAGE.format(headline=headline(), bounds=lower_bounds(), legend=legend, cells=cells)

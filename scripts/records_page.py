"""Writes docs/records.md and the README's headline from what results/ holds."""

import csv
from collections.abc import Iterable

from revlist_cli import RESULTS, ROOT, RevlistError, export

Row = dict[str, str]
Cells = dict[tuple[int, int], Row]
Checks = dict[tuple[str, int, int], Row]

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
## How each value was checked

- **Every cell** passes `revlist verify --dir results`, which replays its hardest list's solution by
  the plain rules.
- **Certified** cells are proved by `revlist-check` from a [certificate](certificates.md), with no
  trust in the engine. That is all of rows {certified_rows}, the published cells too.
- **Second run** names a directory in [results/second-runs](../results/second-runs) that proves the
  same values from nothing, and agrees on every class. A `variant` run has other pivots, other signs
  and another order of classes. A `scalar` run has those, another sweep and no sieve. A `stepping`
  run stores no list of more than n − 3 elements, where the first run stored all.
  `row16-variant` stores all lists in [the classes where they fit](long-runs.md#row-16).
  A cell that names none was computed once.
- **Audit** is from [results/audit.csv](../results/audit.csv). A search from the hardest list alone
  needs M moves, and the list that forces L fails under a cap of L − 1. Of the seeded starts that
  were then solved with no pivot and no floor, none exceeds M or L. The column gives the solvable
  uniform starts over all that were tried, with the number that C predicts, and then the starts near
  the hardest list.

## New values

New values are in bold. Values that are published in words, hold by definition or follow from the
unused-sum rule do not count as new.

{cells}
## L_any

{l_any_check}

```text
{l_any}```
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


def headline() -> str:
    """The terms of A372008 beyond the published ones, each with a list that attains it."""
    published = (ROOT / "data/published/a372008.csv").read_text(encoding="utf-8")
    known = {row["n"] for row in rows(published)}
    cells = stored_cells().values()
    hardest = {(cell["n"], cell["M"]): cell["hardest"] for cell in cells}
    body = [
        [f"**a({term['n']}) = {term['a']}**", f"`{hardest[term['n'], term['a']]}`"]
        for term in rows(export("a", "--format", "csv"))
        if term["n"] not in known
    ]
    return markdown(["New term", "A list that needs that many moves"], body)


def lower_bounds() -> str:
    terms = {row["n"] for row in rows(export("a", "--format", "csv"))}
    best = {find["n"]: find for find in reversed(rows(export("finds", "--format", "csv")))}
    body = [
        [f"a({n}) ≥ {find['at_least']}", f"`{find['list']}`", find["at_most"]]
        for n, find in reversed(best.items())
        if n not in terms
    ]
    return markdown(["Bound", "A list that needs at least that many moves", "And at most"], body)


def last_certified_row(checks: Checks) -> int:
    """Column 1 and the cells that the unused-sum rule empties need no certificate."""
    lacking = [
        n
        for (table, n, _), check in checks.items()
        if table != "L_any" and check["certified"] == "false" and check["needs_search"] == "true"
    ]
    return min(lacking) - 1


def audit_summary(cell: Row, audit: Row | None) -> str:
    if audit is None or audit["verdict"] != "ok" or any(audit[t] != cell[t] for t in "CML"):
        raise RevlistError(
            f"cell ({cell['n']},{cell['k']}) has no passed audit of its values: "
            "run scripts/compute-results.sh audit"
        )
    sample = f"{audit['solvable']}/{audit['uniform']} ({float(audit['expected']):.1f})"
    return f"{sample}, {audit['near_hardest']}"


def new_cells(checks: Checks) -> Iterable[list[str]]:
    witnesses = by_cell(export("witnesses", "--format", "csv"))
    audits = by_cell((RESULTS / "audit.csv").read_text(encoding="utf-8"))
    for (n, k), cell in stored_cells().items():
        found = (checks.get((table, n, k)) for table in "CML")
        new = {check["table"]: check for check in found if check and check["new"] == "true"}
        if not new:
            continue
        runs = set.intersection(*(set(check["second_runs"].split()) for check in new.values()))
        witness = witnesses.get((n, k), {})
        yield [
            str(n),
            str(k),
            *(f"**{cell[table]}**" if table in new else cell[table] for table in "CML"),
            witness.get("hardest", ""),
            witness.get("forces_L", ""),
            "yes" if all(check["certified"] == "true" for check in new.values()) else "",
            ", ".join(sorted(runs)),
            audit_summary(cell, audits.get((n, k))),
        ]


def records_page() -> str:
    listed = rows(export("checks", "--format", "csv"))
    checks = {(row["table"], int(row["n"]), int(row["k"])): row for row in listed}
    searched = [
        row for row in listed if row["table"] == "L_any" and row["value"] not in ("", row["k"])
    ]
    repeated = [row["second_runs"].split() for row in searched]
    names = ", ".join(sorted({name for names in repeated for name in names}))
    header = ["n", "k", "C", "M", "L", "Hardest", "Forces L", "Certified", "Second run", "Audit"]
    return PAGE.format(
        headline=headline(),
        bounds=lower_bounds(),
        certified_rows=f"1 to {last_certified_row(checks)}",
        cells=markdown(header, new_cells(checks)),
        l_any_check=f"{sum(map(bool, repeated))} of the {len(searched)} values above k are also "
        f"proved by {names}. L_any = k wherever L = k.",
        l_any=export("L_any"),
    )

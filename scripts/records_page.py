"""Writes docs/records.md and the README's headline from what results/ holds."""

import csv
from collections.abc import Iterable
from pathlib import Path

from revlist_cli import RESULTS, ROOT, RevlistError, export, second_runs

Row = dict[str, str]
Cells = dict[tuple[int, int], Row]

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

## How each value was checked

- **Every cell** passes `revlist verify --dir results`, which replays its hardest list's solution by
  the plain rules.
- **Second run** names a directory in [results/second-runs](../results/second-runs) that proves the
  same values from nothing, and agrees on every class. A `variant` run has other pivots, other signs
  and another order of classes. A `scalar` run has those, another sweep and no sieve. A `stepping`
  run stores no list of more than n − 3 elements, where the first run stored all.
  A cell that names none was computed once.
- **Audit** is from [results/audit.csv](../results/audit.csv). A search from the hardest list alone
  needs M moves, and the list that forces L fails under a cap of L − 1. Of the seeded starts that
  were then solved with no pivot and no floor, none exceeds M or L. The column gives the solvable
  uniform starts over all that were tried, with the number that C predicts, and then the starts near
  the hardest list.

## New values

New values are in bold. Left out are k = 1, which holds by definition, and the zeros of C that
follow from the unused-sum rule.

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


def stored_cells(directory: Path) -> Cells:
    return by_cell(export("cells", "--format", "csv", directory=directory))


def published(name: str) -> list[Row]:
    return rows((ROOT / "data/published" / name).read_text(encoding="utf-8"))


def markdown(header: list[str], body: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *body]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def headline() -> str:
    """The terms of A372008 beyond the published ones, each with a list that attains it."""
    known = {row["n"] for row in published("a372008.csv")}
    cells = stored_cells(RESULTS).values()
    hardest = {(cell["n"], cell["M"]): cell["hardest"] for cell in cells}
    body = [
        [f"**a({term['n']}) = {term['a']}**", f"`{hardest[term['n'], term['a']]}`"]
        for term in rows(export("a", "--format", "csv"))
        if term["n"] not in known
    ]
    return markdown(["New term", "A list that needs that many moves"], body)


def confirming_runs(runs: dict[str, Cells], cell: Row, tables: list[str]) -> list[str]:
    place = int(cell["n"]), int(cell["k"])
    return [
        name
        for name, cells in runs.items()
        if all(cells.get(place, {}).get(table) == cell[table] for table in tables)
    ]


def audit_summary(cell: Row, audit: Row | None) -> str:
    if audit is None or audit["verdict"] != "ok" or any(audit[t] != cell[t] for t in "CML"):
        raise RevlistError(
            f"cell ({cell['n']},{cell['k']}) has no passed audit of its values: "
            "run scripts/compute-results.sh audit"
        )
    sample = f"{audit['solvable']}/{audit['uniform']} ({float(audit['expected']):.1f})"
    return f"{sample}, {audit['near_hardest']}"


def new_cells(cells: Cells, runs: dict[str, Cells]) -> Iterable[list[str]]:
    known = {(row["table"], int(row["n"]), int(row["k"])) for row in published("by_length.csv")}
    witnesses = by_cell(export("witnesses", "--format", "csv"))
    audits = by_cell((RESULTS / "audit.csv").read_text(encoding="utf-8"))
    for (n, k), cell in cells.items():
        new = [table for table in "CML" if cell[table] != "?" and (table, n, k) not in known]
        # The first column holds by definition, and the unused-sum rule gives the zeros.
        if not new or k == 1 or cell["C"] == "0":
            continue
        values = [f"**{cell[table]}**" if table in new else cell[table] for table in "CML"]
        witness = witnesses.get((n, k), {})
        yield [
            str(n),
            str(k),
            *values,
            witness.get("hardest", ""),
            witness.get("forces_L", ""),
            ", ".join(confirming_runs(runs, cell, new)),
            audit_summary(cell, audits.get((n, k))),
        ]


def records_page() -> str:
    cells = stored_cells(RESULTS)
    runs = {run.name: stored_cells(run) for run in second_runs()}
    searched = [cell for cell in cells.values() if cell["L_any"] not in ("", "?", cell["k"])]
    repeated = [confirming_runs(runs, cell, ["L_any"]) for cell in searched]
    names = ", ".join(sorted({name for names in repeated for name in names}))
    header = ["n", "k", "C", "M", "L", "Hardest", "Forces L", "Second run", "Audit"]
    return PAGE.format(
        headline=headline(),
        cells=markdown(header, new_cells(cells, runs)),
        l_any_check=f"{sum(map(bool, repeated))} of the {len(searched)} values above k are also "
        f"proved by {names}. L_any = k wherever L = k.",
        l_any=export("L_any"),
    )

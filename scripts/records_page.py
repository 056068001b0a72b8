"""Writes docs/records.md and the README's headline from what results/ holds."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from revlist_cli import RESULTS, ROOT, RevlistError, export, second_runs

Row = dict[str, str]
Cells = dict[tuple[int, int], Row]

VERDICT = re.compile(r"proved: n=(\d+) k=(\d+) C=(\d+) M=(\d+|-) L=(\d+|-)")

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
- **Certified** cells are proved by `revlist-check` from a [certificate](certificates.md), with no
  trust in the engine. That is all of rows {certified_rows}, the published cells too.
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


def certified_cells(cells: Cells) -> set[tuple[int, int]]:
    """The cells with a verdict in results/certified. Each must be about the stored values."""
    places = set()
    for file in sorted(RESULTS.glob("certified/*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            verdict = VERDICT.fullmatch(line)
            if verdict is None:
                raise RevlistError(f"{file}: {line!r} is not a verdict")
            n, k, *values = verdict.groups()
            stored = cells.get((int(n), int(k)), {})
            if values != [stored.get(table, "?") or "-" for table in "CML"]:
                raise RevlistError(f"{file}: {line!r} is not about the stored values")
            places.add((int(n), int(k)))
    return places


def last_certified_row(certified: set[tuple[int, int]]) -> int:
    n = 0
    while all((n + 1, k) in certified for k in range(1, n + 2)):
        n += 1
    return n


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
    certified = certified_cells(cells)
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
            "yes" if (n, k) in certified else "",
            ", ".join(confirming_runs(runs, cell, new)),
            audit_summary(cell, audits.get((n, k))),
        ]


def records_page() -> str:
    cells = stored_cells(RESULTS)
    runs = {run.name: stored_cells(run) for run in second_runs()}
    searched = [cell for cell in cells.values() if cell["L_any"] not in ("", "?", cell["k"])]
    repeated = [confirming_runs(runs, cell, ["L_any"]) for cell in searched]
    names = ", ".join(sorted({name for names in repeated for name in names}))
    header = ["n", "k", "C", "M", "L", "Hardest", "Forces L", "Certified", "Second run", "Audit"]
    return PAGE.format(
        headline=headline(),
        certified_rows=f"1 to {last_certified_row(certified_cells(cells))}",
        cells=markdown(header, new_cells(cells, runs)),
        l_any_check=f"{sum(map(bool, repeated))} of the {len(searched)} values above k are also "
        f"proved by {names}. L_any = k wherever L = k.",
        l_any=export("L_any"),
    )

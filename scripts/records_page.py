"""Writes docs/records.md and the README's headline from what results/ holds."""

import csv
from collections.abc import Iterable
from itertools import groupby

from revlist_cli import RevlistError, export, has_modified_build, second_runs

Row = dict[str, str]
Cells = dict[tuple[int, int], Row]
Checks = dict[tuple[str, int, int], Row]

PAGE = """\
<!-- Written by scripts/regenerate.py. -->
# Records

This page lists what `revlist` has found that is in no [published table](../data/published), and
says how well each value is checked. [results/exports](../results/exports) has the full tables.

## The sequence

a(n) is the most moves that any solvable list with largest value n needs. It is
[A372008](https://oeis.org/A372008) in the OEIS. From n = 1 on, with the new terms in bold, it is

> {sequence}

{headline}
{uncertified}![a(n)](../results/exports/a.svg)

## Lower bounds

For larger n we have not searched every list. These are the hardest that
[`revlist hunt`](exploring.md#hunt-for-hard-starts) has found by trial. **They are not terms**:
a(n) may be far larger. So a bound may well be below the one before it.

Even the moves of these lists are not known exactly. A search has shown that each has no solution
shorter than the first number, which gives the bound. A solution of the second number of moves is
known, and `revlist export finds --dir results --format csv` prints it.

{bounds}
## New values

A **start** of **cell** (n,k) is a list of k elements whose largest is n. The cells of one n make up
a **row**. Each cell has three values, which [Definitions](definitions.md) gives in full:

- **C**: how many of its starts can be reversed.
- **M**: the most moves that one of those needs. a(n) is the largest M of row n.
- **L**: how many elements the lists on the way must be allowed, for M moves to be enough for every
  solvable start.

![M(n,k)](../results/exports/M.svg)

There are such pictures of [L](../results/exports/L.svg) too, and of
[the share of the starts that can be reversed](../results/exports/C.svg).

In the table, the new values are bold, and the last column gives the
[evidence](publishing.md#evidence) for them. It leaves out the cells of up to five elements whose
new values all follow from a [theorem](theorems.md#the-answers).

{cells}
Each of these cells has also passed an [audit](publishing.md#audit), which solves some of its starts
one by one and looks for a contradiction. [witnesses.txt](../results/exports/witnesses.txt) has two
starts for each cell: one that needs M moves, with its solution, and one that needs L elements.

## What is certified

{certified}
## Two more tables

[L_any](../results/exports/L_any.txt) is like L, but allows any number of moves. It is known in rows
1 to 16, and for short lists beyond.

[C and M by sum](../results/exports/cells-by-sum.csv) group the starts by the sum of their elements,
and not by their length. They have been computed up to row 15.

Certificates cover neither table. Past row 12, both rest on two runs of `revlist`.
{modified}"""

VERDICTS = """\
A row with "all" is covered whole: only the cells that need no search are left aside, such as k = 1.

[results/certified](../results/certified) holds what the checker printed, with its version and the
date. So you have our word that we ran it. To do without that word,
[run it yourself](certificates.md#check-some-cells-yourself).
"""

UNCERTIFIED = """\
### What a({n}) rests on

One search shows that a({n}) is at least {value}: `revlist solve` finds a shortest solution of the
list above. That no list needs more is not certified, since the checker
[needs too much memory](certificates.md#check-some-cells-yourself).

{runs}{source}

[Long runs](long-runs.md#rows-16-and-17) says how the row was computed, how its method was tested,
and how to compute it again.

"""

# By the level of evidence.
RUNS = {
    "one run": """\
It rests on one run of `revlist`, and on an [audit](publishing.md#audit) of each cell. An audit
solves only about a hundred starts. So a fault of the machine or of the program that lost a rare
start would not have shown.""",
    "two runs": """\
It rests on two runs of `revlist`. They
[share most of their code](publishing.md#what-each-check-shows), though they reach the lists in
different ways. So their agreement guards against a fault of the machine, and against an error that
depends on the way. It does not guard against an error that both make alike.""",
    "two methods": """\
It rests on runs of `revlist` by two methods, for each cell of the row that is not certified. Their
agreement guards against a fault of the machine, and against an error in code that only one method
uses. It does not guard against an error in
[the code that they share](algorithm.md#what-checks-what), such as the search from one list.""",
}

LOST_SOURCE = """

The second run was made, at least in part, by a working copy of the program whose exact source was
not kept. You can repeat that run, but you cannot inspect the code that made it."""


def rows(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines()))


def stored_cells() -> Cells:
    return {(int(row["n"]), int(row["k"])): row for row in rows(export("cells", "--format", "csv"))}


def markdown(header: list[str], body: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *body]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def all_checks() -> Checks:
    listed = rows(export("checks", "--format", "csv"))
    return {(row["table"], int(row["n"]), int(row["k"])): row for row in listed}


def legend(checks: Iterable[Row]) -> str:
    """Defines each word for evidence that occurs, as `revlist` does."""
    meanings = {check["evidence_level"]: check["level_meaning"] for check in checks}
    return "".join(f"- **{word}**: {meaning}.\n" for word, meaning in meanings.items())


def headline(cells: Cells, checks: Checks) -> str:
    """The new terms of A372008, each with a list that attains it and the evidence for it."""
    terms = {key: it for key, it in checks.items() if it["table"] == "a" and it["new"] == "true"}
    body = [
        [f"**a({n}) = {term['value']}**", f"`{cells[n, k]['hardest']}`", term["evidence_level"]]
        for (_, n, k), term in terms.items()
    ]
    header = ["New term", "A list that needs that many moves", "Evidence"]
    return f"{markdown(header, body)}\n{legend(terms.values())}"


def sequence(checks: Checks) -> str:
    terms = (check for check in checks.values() if check["table"] == "a")
    return ", ".join(f"**{it['value']}**" if it["new"] == "true" else it["value"] for it in terms)


def uncertified(checks: Checks) -> str:
    """What stands behind each new term that the checker has not proved."""
    modified = {run.name for run in second_runs() if has_modified_build(run)}
    text = ""
    for term in checks.values():
        if (term["table"], term["new"], term["certified"]) == ("a", "true", "false"):
            runs = set(term["second_runs"].split())
            text += UNCERTIFIED.format(
                n=term["n"],
                value=term["value"],
                runs=RUNS[term["evidence_level"]],
                source=LOST_SOURCE if runs and runs <= modified else "",
            )
    return text


def lower_bounds() -> str:
    def moves(find: Row) -> str:
        return f"{find['at_least']} to {find['at_most']}"

    terms = {row["n"] for row in rows(export("a", "--format", "csv"))}
    best = {find["n"]: find for find in reversed(rows(export("finds", "--format", "csv")))}
    body = [
        [f"a({n}) ≥ {find['at_least']}", f"`{find['list']}`", moves(find)]
        for n, find in reversed(best.items())
        if n not in terms
    ]
    return markdown(["Bound", "The list", "The moves that this list needs"], body)


def ranges(numbers: Iterable[int]) -> str:
    """Increasing numbers, as in `1 to 4, 7`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def certified_cells(checks: Checks) -> str:
    """A table of the cells whose C, M and L are all certified, or nothing if there are none."""

    def passes(n: int, k: int, column: str, value: str) -> bool:
        return all(checks.get((table, n, k), {}).get(column) == value for table in "CML")

    rows_with: dict[str, list[int]] = {}
    for n in sorted({n for _, n, _ in checks}):
        row = range(1, n + 1)
        searched = [k for k in row if not passes(n, k, "needs_search", "false")]
        if lengths := [k for k in row if passes(n, k, "certified", "true")]:
            name = "all" if lengths == searched else ranges(lengths)
            rows_with.setdefault(name, []).append(n)
    body = [[ranges(numbers), lengths] for lengths, numbers in rows_with.items()]
    return markdown(["Rows n", "Lengths k"], body) if body else ""


def certified(checks: Checks) -> str:
    sealed = certified_cells(checks)
    if not sealed:
        return "The independent checker `revlist-check` has proved no cell yet.\n"
    lead = "The independent checker `revlist-check` has proved C, M and L of these cells:"
    return f"{lead}\n\n{sealed}\n{VERDICTS}"


def new_values(cells: Cells, checks: Checks) -> dict[tuple[int, int], list[Row]]:
    """The checks of the new values in each cell, unless a theorem gives them all."""
    chosen = {}
    for n, k in cells:
        found = (checks.get((table, n, k)) for table in "CML")
        new = [check for check in found if check and check["new"] == "true"]
        if any(check["evidence_level"] != "theorem" for check in new):
            if any(check["audited"] == "false" for check in new):
                raise RevlistError(f"cell ({n},{k}) lacks its audit: run compute-results.sh audit")
            chosen[n, k] = new
    return chosen


def table_line(cell: Row, new: list[Row]) -> list[str]:
    """It has one word, unless the new values of the cell differ in their evidence."""
    tables_with: dict[str, list[str]] = {}
    for check in new:
        tables_with.setdefault(check["evidence_level"], []).append(check["table"])
    evidence = "; ".join(
        word if len(tables_with) == 1 else f"{', '.join(tables)}: {word}"
        for word, tables in tables_with.items()
    )
    bold = {check["table"] for check in new}
    values = (f"**{cell[table]}**" if table in bold else cell[table] for table in "CML")
    return [cell["n"], cell["k"], *values, evidence]


def modified_runs() -> str:
    names = [f"`{run.name}`" for run in second_runs() if has_modified_build(run)]
    return (
        "\n## Second runs whose source was not kept\n\n"
        "Parts of these [second runs](../results/second-runs) were made by working copies of the\n"
        "program, so the code that made them cannot be inspected. They are:\n"
        f"\n{', '.join(names)}\n"
        if names
        else ""
    )


def records_page(cells: Cells, checks: Checks) -> str:
    new = new_values(cells, checks)
    lines = (table_line(cells[place], found) for place, found in new.items())
    return PAGE.format(
        sequence=sequence(checks),
        headline=headline(cells, checks),
        uncertified=uncertified(checks),
        certified=certified(checks),
        bounds=lower_bounds(),
        cells=markdown(["n", "k", "C", "M", "L", "Evidence"], lines),
        modified=modified_runs(),
    )

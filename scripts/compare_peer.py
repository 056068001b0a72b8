#!/usr/bin/env python3
"""Times revlist on one thread against O'Dwyer's nksolver, and checks that their values agree."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from revlist_cli import RevlistError, revlist

PEER_LINE = re.compile(r"N=(\d+), K=(\d+): count (\d+)(?:, max (\d+), length (\d+))? -- in ")
REPEATS = 9


def timed(run: Callable[[], str]) -> tuple[float, str]:
    started = time.perf_counter()
    output = run()
    return time.perf_counter() - started, output


def compare(peer: Path) -> bool:
    peer_seconds, output = timed(lambda: subprocess.check_output([peer.resolve()], text=True))
    lines = PEER_LINE.findall(output)
    if not lines:
        raise ValueError(f"{peer} printed no line like 'N=9, K=5: count ..., max ..., length ...'")
    n, k = lines[-1][:2]
    theirs: list[str] = list(lines[-1][2:])
    command = ("table", "-n", n, "-k", k, "--threads", "1", "--format", "json")
    runs = [timed(lambda: revlist(*command)) for _ in range(REPEATS)]
    seconds = statistics.median(seconds for seconds, _ in runs)
    cell = json.loads(runs[0][1])[0]
    ours = ["" if cell[table] is None else str(cell[table]) for table in "CML"]
    verdict = "agree" if ours == theirs else f"DISAGREE with the peer's {', '.join(theirs)}"
    print(
        f"({n},{k}): peer {peer_seconds:.1f} s, revlist {seconds:.4f} s, "
        f"{peer_seconds / seconds:.0f} times as fast; C, M, L = {', '.join(ours)} {verdict}"
    )
    return ours == theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="+", type=Path, help="an nksolver binary, built for one cell")
    try:
        agreements = [compare(peer) for peer in parser.parse_args().peer]
    except (OSError, ValueError, RevlistError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())

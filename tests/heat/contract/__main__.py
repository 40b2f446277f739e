"""Runs the heat program on seeded problems with exact answers, and counts its misses.

Each miss is a line on stderr, and the totals are one JSON object on stdout. Only the values of
runs that exit with 0 are counted. The status is 0 however many missed: the caller sets the bar.
"""

import argparse
import collections
import concurrent.futures
import csv
import functools
import json
import pathlib
import subprocess
import sys
import tempfile
import time

from .judge import judge, scale
from .kinds import KINDS, generate, kind_of

COUNTS = ("runs", "gave_up", "refused", "timed_out", "values", "history_values")
COUNTS += ("over_uncertainty", "over_accuracy", "over_twice_accuracy")


def seeds(text):
    """As in 1-500, or 3,17,40-45."""
    spans = [part.split("-") for part in text.split(",")]
    return [seed for span in spans for seed in range(int(span[0]), int(span[-1]) + 1)]


def annotated(seed, case):
    """The problem file, with its exact values as comments."""
    lines = [f"; Seed {seed}, {kind_of(seed)}. The exact values, and their scales:"]
    for key, exact in case.exact.items():
        lines.append(f"; {key:24} {exact:18.10g} {scale(case, key, exact):12.4g}")
    for name, text in case.tables.items():
        lines += [f"; {name}: {line}" for line in text.splitlines()]
    return case.text() + "\n" + "\n".join(lines) + "\n"


def run(program, timeout, root, seed):
    """The counts, the lines to print, and the program's seconds."""
    case, folder = generate(seed), root / str(seed)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (case.tables | {"problem.ini": annotated(seed, case)}).items():
        (folder / name).write_text(text, newline="")
    history = folder / "history.csv"
    command = [program, folder / "problem.ini", "--json"]
    command += ["--history", history] if case.history else []
    start = time.monotonic()
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return {"timed_out": 1}, [f"still running after {timeout} s"], timeout
    seconds = time.monotonic() - start
    if done.returncode:
        said = " ".join((done.stderr or done.stdout[-300:]).split())
        outcome = "gave_up" if done.returncode == 1 else "refused"
        return {outcome: 1}, [f"exit {done.returncode}: {said}"], seconds
    rows = csv.DictReader(history.read_text().splitlines()) if case.history else []
    return *judge(case, json.loads(done.stdout), rows), seconds


def summary(results):
    counts = collections.Counter(runs=len(results))
    for own, _ in results:
        counts.update(own)
    times = [seconds for _, seconds in results]
    return {name: counts[name] for name in COUNTS} | {
        "seconds": round(sum(times), 2),
        "slowest_seconds": round(max(times, default=0), 2),
    }


def main():
    parser = argparse.ArgumentParser(prog="python3 -m tests.heat.contract", description=__doc__)
    parser.add_argument("--program", default="chapter23/run")
    parser.add_argument("--seeds", type=seeds, default=f"1-{len(KINDS)}", help=seeds.__doc__)
    parser.add_argument("--kind", choices=KINDS, help="run only those of the seeds that are of it")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=600, help="seconds for each run")
    parser.add_argument(
        "--keep", type=pathlib.Path, metavar="DIR", help="keep the files in DIR/SEED"
    )
    parser.add_argument("--show", type=int, metavar="SEED", help="print a file and its answers")
    flags = parser.parse_args()
    if flags.show is not None:
        print(annotated(flags.show, generate(flags.show)), end="")
        return

    chosen = [seed for seed in flags.seeds if flags.kind in (None, kind_of(seed))]
    by_kind = collections.defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as scratch,
        concurrent.futures.ProcessPoolExecutor(flags.jobs) as pool,
    ):
        job = functools.partial(
            run, flags.program, flags.timeout, flags.keep or pathlib.Path(scratch)
        )
        for seed, (counts, lines, seconds) in zip(chosen, pool.map(job, chosen), strict=True):
            by_kind[kind_of(seed)].append((counts, seconds))
            for line in lines:
                print(f"seed {seed} {kind_of(seed)} {line}", file=sys.stderr)
    total = summary([result for results in by_kind.values() for result in results])
    print(json.dumps(total | {"kinds": {kind: summary(own) for kind, own in by_kind.items()}}))


if __name__ == "__main__":
    main()

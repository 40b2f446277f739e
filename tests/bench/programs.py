"""Running the built chapters and reading their JSON."""

import json
import os
import statistics
import subprocess
import sys
import time
from typing import Any

Report = dict[str, Any]
START = time.monotonic()


def announce(step: str) -> None:
    print(f"[{time.monotonic() - START:3.0f} s] {step}", file=sys.stderr)


def run(command: str, settings: dict[str, str] | None = None) -> Report:
    """Runs, say, "chapter05/run --size 64". Any failure ends the benchmark."""
    done = subprocess.run(
        ["./" + word if n == 0 else word for n, word in enumerate(command.split())] + ["--json"],
        env=os.environ | (settings or {}),
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        sys.exit(f"error: ./{command} exited with {done.returncode}\n{done.stderr}")
    report: Report = json.loads(done.stdout)
    return report


def timed_solve(command: str) -> Report:
    """A checked solve, with its time by the wall clock. One that is over in a moment is run twice
    more without the check, and its `seconds` are the median of the three."""
    start = time.monotonic()
    report = run(command)
    report["wall_seconds"] = time.monotonic() - start
    if report["seconds"] < 0.02:
        others = [run(f"{command} --no-check")["seconds"] for _ in range(2)]
        report["seconds"] = statistics.median([report["seconds"], *others])
    return report


def run_module(name: str) -> Any:
    """One of ours that prints JSON, and needs a process of its own to use the card."""
    return json.loads(subprocess.check_output([sys.executable, "-m", f"tests.bench.{name}"]))

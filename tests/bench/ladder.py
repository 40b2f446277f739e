"""make ladder: every chapter's default variant on one problem, `borders`, in double."""

import math
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.bench.programs import Report, announce, run
from tests.bench.tables import figure, table

GOAL = 1e-3  # the largest distance from the converged solution
SIZES = {"cuda": (257, 4097), "cpu": (33, 129)}
PATIENCE = 10  # seconds for a solve at the larger size
LONGEST_TIMED = 2  # seconds for a solve whose count of iterations is known already
MANY_ITERATIONS, SAMPLED_SHARE = 20000, 20


@dataclass
class Rung:
    chapter: str
    small: Report
    large: Report | None
    rate: float


def time_iterations(command: str, size: int, iterations: int) -> Report:
    with tempfile.TemporaryDirectory() as folder:  # --history makes it pay for its tests
        return run(f"{command} --size {size} --iterations {iterations} --history {folder}/h.csv")


class Ladder:
    """Starts from the last chapter, so that the quick ones find the tolerances for the slow."""

    def __init__(self) -> None:
        self.tolerances: dict[tuple[str, int], float] = {}
        self.growth: dict[str, float] = {}  # of a method's iterations, when the side doubles
        self.too_slow: set[str] = set()
        self.iterations: dict[str, int] = {}  # that a method takes at the smaller size

    def reach_goal(self, command: str, method: str, size: int) -> Report:
        """Solves with the chapter's own stopping test, at a --tol that just reaches the goal."""
        known = (method, size) in self.tolerances
        tolerance = self.tolerances.get((method, size), 1e-7)
        best: Report | None = None
        for attempt in range(12):
            report = run(f"{command} --size {size} --tol {tolerance:.3g}")
            if report["error"] <= GOAL:
                if best and report["iterations"] >= best["iterations"]:
                    break
                best = report
                self.tolerances[method, size] = tolerance
            if best and (known or best["error"] > 0.8 * GOAL or attempt >= 3):
                break
            tolerance = report["residual"] * 0.95 * GOAL / report["error"]
        if not best:
            sys.exit(f"error: {command} does not come within {GOAL} at size {size}")
        return best

    def is_quick(self, command: str, small: Report, size: int) -> bool:
        method, side = small["method"], small["size"][0]
        if method in self.too_slow:
            return False
        if method not in self.growth:
            smaller = self.reach_goal(command, method, side // 2 + 1)
            self.growth[method] = small["iterations"] / smaller["iterations"]
        iterations = small["iterations"] * self.growth[method] ** math.log2(size / side)
        probe = time_iterations(f"{command} --no-check", size, 32)
        if iterations * probe["seconds"] / probe["iterations"] > PATIENCE:
            self.too_slow.add(method)
        return method not in self.too_slow

    def solve_small(self, command: str, method: str, size: int) -> Report:
        """Every iteration costs the same, so a long solve is timed on a share of them."""
        iterations = self.iterations.get(method, 0)
        if iterations > MANY_ITERATIONS:
            sample = time_iterations(command, size, iterations // SAMPLED_SHARE)
            seconds = sample["seconds"] * iterations / sample["iterations"]
            if seconds > LONGEST_TIMED:
                return sample | {"iterations": iterations, "seconds": seconds, "scaled": True}
        report = self.reach_goal(command, method, size)
        self.iterations[method] = report["iterations"]
        return report

    def climb(self, chapter: str) -> Rung:
        announce(f"{chapter} on the ladder")
        command = f"{chapter}/run --problem borders"
        first = run(f"{command} --size 9 --iterations 1")
        method, (small_size, large_size) = first["method"], SIZES[first["backend"]]
        small = self.solve_small(command, method, small_size)
        quick = self.is_quick(command, small, large_size)
        large = self.reach_goal(command, method, large_size) if quick else None
        bench = run(f"{command} --bench --no-check --variant {first['variant']}")
        return Rung(chapter, small, large, bench["variants"][0]["cell_updates_per_second"])


def solves_borders(chapter: str) -> bool:
    return "\n  borders " in subprocess.check_output([f"./{chapter}/run", "--help"], text=True)


def ladder_section(chapters: list[str]) -> str:
    ladder = Ladder()
    rungs = [ladder.climb(chapter) for chapter in reversed(chapters) if solves_borders(chapter)]
    backend = rungs[0].small["backend"]
    small, large = SIZES[backend]
    rows = [
        [
            rung.chapter.removeprefix("chapter"),
            rung.small["variant"],
            rung.small["method"],
            figure(rung.rate / 1e9),
            str(rung.small["iterations"]),
            figure(rung.small["seconds"] * 1e3),
            figure(rung.large["seconds"] * 1e3) if rung.large else "-",
        ]
        for rung in reversed(rungs)
    ]
    heading = [
        "chapter",
        "variant",
        "method",
        "G cells/s",
        f"iterations at {small}",
        f"ms at {small}",
        f"ms at {large}",
    ]
    scaled = [rung.chapter.removeprefix("chapter") for rung in rungs if "scaled" in rung.small]
    scaling = (
        f"The times of {', '.join(reversed(scaled))} are scaled up from "
        f"1/{SAMPLED_SHARE} of their iterations.\n"
    )
    return (
        f"## Ladder\n\n{table(heading, rows, 3)}\n"
        f"`borders` in double on the {rungs[0].small['device']}"
        f"{'' if backend == 'cuda' else ' (these are not GPU figures)'}. "
        "The rate is from `--bench`, on a large grid.\n"
        f"The times are to come within {GOAL} of the converged solution, stopping tests included.\n"
        f"A dash marks a solve that would take over {PATIENCE} s.\n"
        f"{scaling if scaled else ''}"
    )


def main() -> None:
    section = ladder_section(sys.argv[1:])
    print(section)
    Path("build/ladder.md").write_text(section)
    if not shutil.which("gnuplot"):
        sys.exit(
            "error: the table is in build/ladder.md, but its plot needs gnuplot; run make setup"
        )
    setup = "results = 'build/ladder.md'; set output 'build/ladder.svg'"
    subprocess.run(
        ["gnuplot", "docs/book/plots/style.gp", "-e", setup, "docs/book/plots/ladder.gp"],
        check=True,
    )
    print("wrote build/ladder.md and build/ladder.svg")


if __name__ == "__main__":
    main()

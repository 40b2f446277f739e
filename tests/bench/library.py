"""The sections and the targets of the library, which chapters 22 and 26 measure."""

import importlib.util
import math
from pathlib import Path

from tests.bench import without_gpu
from tests.bench.programs import Report, announce, run, run_module
from tests.bench.sections import size_text, target_row
from tests.bench.tables import figure, table

KINDS = ("uniform", "lognormal", "islands", "noise", "salt", "pores")
LARGEST = ("4096", "400x400x400")
MOST_ITERATIONS, MOST_DOUBLES = 30, 14
# In ms, for the set-up and the solve together.
GOALS = {
    ("islands", "2048"): 30,
    ("islands", "256x256x256"): 100,
    ("pores", "256x256x256"): 42,
}
PYTHON_GOALS = {"update, 256³": 15, "a batch of 1000 × 64²": 80, "tortuosity, 500³": 200}
PERMEABILITY_GOALS = {256: 400, 512: 3000}  # by the side
MOST_BYTES_A_PORE = 600

Runs = dict[tuple[str, str], Report]  # by kind and size


def run_levels() -> Runs:
    cases = [*GOALS, *((kind, size) for size in LARGEST for kind in KINDS)]
    return {
        (kind, size): run(f"chapter22/run --levels --kind {kind} --size {size}")
        for kind, size in cases
    }


def whole_seconds(report: Report) -> float:
    return float(report["set_up_seconds"] + report["solve_seconds"])


def materials(runs: Runs) -> str:
    rows = [
        [
            kind,
            size_text(report["size"]),
            str(len(report["nodes"])),
            str(report["iterations"]),
            figure(1e3 * report["set_up_seconds"]),
            figure(1e3 * report["solve_seconds"]),
            figure(1e9 * whole_seconds(report) / math.prod(report["size"])),
            figure(report["doubles_a_cell"]),
        ]
        for (kind, _), report in sorted(
            runs.items(), key=lambda item: (len(item[1]["size"]), item[1]["size"])
        )
    ]
    heading = [
        "kind",
        "size",
        "levels",
        "iterations",
        "set-up, ms",
        "solve, ms",
        "ns a cell",
        "doubles a cell",
    ]
    return "## Materials\n\n" + table(heading, rows, 2)


def sparse_products(rivals: Path) -> str:
    rows = [
        [number, name, figure(1e6 * seconds)]
        for number, times in zip("01", run(str(rivals / "sparse_product")).values(), strict=True)
        for name, seconds in times.items()
    ]
    return "## Sparse products\n\n" + table(["level", "`islands` at 256³", "µs"], rows, 2)


def library_steps(rivals: Path) -> str:
    rows = [
        [
            name,
            figure(1e3 * step["building"]),
            figure(step["links"]),
            str(step["iterations"]),
            figure(1e3 * step["finest"]),
            figure(1e3 * (step["iteration"] - step["finest"])),
            figure(1e3 * (step["building"] + step["iterations"] * step["iteration"])),
        ]
        for name, step in run(str(rivals / "library_steps")).items()
    ]
    heading = [
        "`islands` at 256³",
        "building the levels, ms",
        "links a row on level 1",
        "iterations",
        "level 0, ms each",
        "other levels, ms each",
        "in all, ms",
    ]
    return "## Tuning the library\n\n" + table(heading, rows, 1)


def from_python(calls: Report) -> str:
    rows = [[work, figure(1e3 * seconds)] for work, seconds in calls.items()]
    return "## From Python\n\n" + table(["call", "ms"], rows, 1)


def growth(solves: list[Report]) -> str:
    rows = [
        [
            f"{solve['side']}³",
            f"{solve['side'] ** 3:.0e}",
            str(solve["iterations"]),
            figure(1e3 * solve["seconds"]),
            figure(1e9 * solve["seconds"] / solve["side"] ** 3),
            figure(1e-6 * solve["bytes"]),
            figure(solve["bytes"] / solve["side"] ** 3),
        ]
        for solve in solves
    ]
    heading = ["`pores`", "cells", "iterations", "ms", "ns a cell", "MB", "bytes a cell"]
    return "## Growth of the library\n\n" + table(heading, rows, 1)


def targets(runs: Runs, calls: Report, speed: float) -> list[list[str]]:
    found = [
        (
            f"`{case[0]}`, {size_text(runs[case]['size'])}",
            "ms",
            goal,
            1e3 * whole_seconds(runs[case]),
        )
        for case, goal in GOALS.items()
    ]
    found += [
        (f"{work}, from Python", "ms", goal, 1e3 * calls[work])
        for work, goal in PYTHON_GOALS.items()
        if work in calls
    ]
    iterations = max(one["iterations"] for one in runs.values())
    doubles = max(runs[kind, size]["doubles_a_cell"] for kind in KINDS for size in LARGEST)
    found += [
        ("the slowest kind", "iterations", MOST_ITERATIONS, iterations),
        ("device memory, the worst kind", "doubles a cell", MOST_DOUBLES, doubles),
    ]
    return [
        target_row("22", "algebraic", work, unit, goal, value, speed)
        for work, unit, goal, value in found
    ]


def measure(rivals: Path, cpu_package: Path, speed: float) -> tuple[list[str], list[list[str]]]:
    """The sections, and the rows for the table of targets."""
    announce("the library")
    runs = run_levels()
    parts = [materials(runs), sparse_products(rivals), library_steps(rivals)]
    if not importlib.util.find_spec("scipy"):
        return parts, targets(runs, {}, speed)
    python = run_module("from_python")
    on_cores, cpu_targets = without_gpu.measure(cpu_package)
    parts += [from_python(python["calls"]), growth(python["growth"]), on_cores]
    return parts, targets(runs, python["calls"], speed) + cpu_targets


def permeability(speed: float) -> tuple[list[str], list[list[str]]]:
    """The section, and the rows for the table of targets, of chapter 26."""
    if not importlib.util.find_spec("scipy"):
        return [], []
    announce("the permeability")
    solves = {solve["side"]: solve for solve in run_module("through_spheres")}
    rows = [
        [
            f"{side}³",
            figure(solve["permeability"]),
            str(solve["iterations"]),
            figure(1e3 * solve["seconds"]),
            figure(1e9 * solve["seconds"] / side**3),
            figure(solve["bytes_a_pore"]),
        ]
        for side, solve in solves.items()
    ]
    heading = ["spheres", "k, voxels²", "iterations", "ms", "ns a voxel", "bytes a pore"]
    found = [
        (f"spheres, {side}³, from Python", "ms", goal, 1e3 * solves[side]["seconds"])
        for side, goal in PERMEABILITY_GOALS.items()
        if side in solves
    ]
    memory = solves[max(solves)]["bytes_a_pore"]
    found.append((f"device memory, {max(solves)}³", "bytes a pore", MOST_BYTES_A_PORE, memory))
    section = "## Permeability\n\n" + table(heading, rows, 1)
    return [section], [target_row("26", "blocks", *target, speed) for target in found]

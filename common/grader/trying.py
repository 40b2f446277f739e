"""make tryNN: one answer on one case, with nothing hidden and nothing thrown away."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.grader import criteria
from common.grader.assignments import Assignment, Case, UsageError, draw_case
from common.grader.faults import GUIDE, GraderError, TrialError
from common.grader.feedback import describe
from common.grader.programs import (
    BUILDS,
    build_judge,
    build_kits,
    compile_answer,
    copy_sources,
    hand_over,
)
from common.grader.settings import class_seed, is_on, number, setting
from common.grader.submissions import Submission
from common.grader.trials import read_notes, words_of

MOST_CELLS, MOST_STEPS, MOST_THREADS = 2**26, 10**4, 1024


def named_case(assignment: Assignment, name: str, seed: int) -> Case:
    """A part's name gives the example with that part, and a line's name that line's first case."""
    example = {"seed": seed} | assignment.example_case()
    cases = {
        item.name: draw_case(item.cases[0], seed, item.name, 0) for item in assignment.rubric
    } | {part: example | {"part": n} for n, part in enumerate(assignment.parts)}
    matches = [case for key, case in cases.items() if key.lower() == name.lower()]
    if name and not matches:
        raise UsageError(f"there is no CASE={name}; there are {', '.join(map(repr, cases))}")
    return cases.get(name) or [*matches, example][0]


def sides_from(name: str, keys: list[str]) -> list[int]:
    sides = re.split("[x×,]", setting(name).lower())
    if not keys:
        raise UsageError(f"this assignment has no {name} to choose")
    if len(sides) > len(keys) or not all(re.fullmatch("[0-9]{1,9}", side) for side in sides):
        shape = "x".join(key.upper() for key in keys)
        raise UsageError(f"{name}={setting(name)} should be whole numbers, as {shape}")
    return [int(side) for side in sides]


def chosen_case(assignment: Assignment) -> Case:
    case = named_case(assignment, setting("CASE"), number("INPUTS", 1))
    example = assignment.example_case()
    if setting("SIZE"):
        keys: list[str] = [key for key in ("nx", "ny", "nz") if key in example]
        sides = sides_from("SIZE", keys)
        if 1 < len(sides) < len(keys):
            raise UsageError(f"SIZE={setting('SIZE')} should have one side, or {len(keys)}")
        case |= dict(zip(keys, sides * len(keys), strict=False))
    if setting("STEPS"):
        (case["steps"],) = sides_from("STEPS", ["steps"] if "steps" in example else [])
    if setting("BLOCK"):
        keys = ["block_x", "block_y"] if "block_x" in example else []
        case |= dict(zip(keys, [*sides_from("BLOCK", keys), 1], strict=False))
    if not 1 <= case.get("block_x", 1) * case.get("block_y", 1) <= MOST_THREADS:
        raise UsageError(f"a block has from 1 to {MOST_THREADS} threads")
    if criteria.cells_of(case) > MOST_CELLS or case.get("steps", 1) > MOST_STEPS:
        raise UsageError(f"a case may have {MOST_CELLS} cells and {MOST_STEPS} steps at most")
    assignment.require_valid(case)
    return case


def chosen_way(with_gpu: bool) -> tuple[str, str]:
    """The driver's way of running, and the build that it needs."""
    ways = {"CHECK": "sanitized", "TRACE": "tabled", "REVERSE": "reversed"}
    asked = [name for name in ways if is_on(name)]
    if len(asked) > 1:
        raise UsageError(f"{asked[0]} and {asked[1]} need a run each; leave one out")
    if setting("PICTURE") and not setting("PICTURE").lower().endswith(".png"):
        raise UsageError(f"PICTURE={setting('PICTURE')} should be a file name that ends in .png")
    if asked:
        return ways[asked[0]], "sanitized" if asked == ["CHECK"] else "traced"
    return "forward", "gpu" if with_gpu else "traced"


def build_programs(assignment: Assignment, submission: Submission, build: str, work: Path) -> None:
    """`run` is compiled as the grader would, so that it fails alike, and `debug` for a debugger."""
    if not submission.uploads():
        raise UsageError(f"there is nothing to run, because {submission.why_no_answer()}")
    answer = submission.uploads()[0]

    def build_one(name: str, settings: list[str]) -> None:
        folder = hand_over(work / f"{name}-build")
        copy_sources(answer, submission.headers_for(answer), folder, in_place=True)
        shutil.copy(compile_answer(assignment, folder, settings, in_place=True), work / name)

    with ThreadPoolExecutor() as pool:
        list(pool.map(build_one, ["run", "debug"], [BUILDS[build], [*BUILDS[build], "DEBUG=1"]]))


def print_trace(case: Case, notes: criteria.Notes) -> None:
    print(
        f"\nlaunches        {notes.get('launches', 0):.0f}\n"
        f"sectors used    {criteria.share_used(notes):.0%}\n"
        f"words           {criteria.words_moved(case, notes):.2f} a cell a step\n"
        f"longest thread  {criteria.longest_thread(case, notes):.0f} accesses a step\n"
        f"blocks          {criteria.blocks_at_a_time(notes):.1f} at a time\n"
        f"atomics         {notes.get('atomics', 0):.0f} requests to device memory\n"
        f"shared words    {criteria.shared_words(case, notes):.2f} a cell a step\n"
        f"wavefronts      {criteria.wavefront_ratio(notes):.2f}x"
    )


def try_answer(assignment: Assignment, submission: Submission, with_gpu: bool) -> bool:
    """Whether the answer was right, with nothing found by the checker."""
    case, (way, build) = chosen_case(assignment), chosen_way(with_gpu)
    build_kits(list(dict.fromkeys(["traced", build])))
    work = Path(f"build/try{assignment.number}")
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    judge = str(build_judge(assignment, class_seed(), work))
    try:
        build_programs(assignment, submission, build, work)
    except TrialError as error:
        print(f"Nothing could be run, because {error}")
        return False

    where = "the GPU" if build == "gpu" else "the cpu backend"
    print(f"Assignment {assignment.number}, with SEED={class_seed()}, on {where}")
    print(f"The case is {describe(assignment, case)}\n", flush=True)
    if subprocess.run([judge, "make", work / "inputs", *words_of(case)]).returncode != 0:
        raise GraderError("the judge could not make the inputs")
    launcher = shlex.split(setting("LAUNCHER")) if build == "gpu" else []
    command = [*launcher, "./run", way, *words_of(case)]
    status = subprocess.run(command, cwd=work, env=os.environ | {"RELAX_THREADS": "1"}).returncode
    if status < 0:
        print(f"It crashed ({signal.strsignal(-status)}).")
    if way == "tabled" and status == 0:
        print_trace(case, read_notes(work / "notes"))

    is_right = False
    if status == 0 or (work / "outputs").exists():
        print(end="", flush=True)
        shown = subprocess.run([judge, "show", work / "outputs", *words_of(case)])
        is_right = status == shown.returncode == 0
    debugger = "cuda-gdb" if build == "gpu" else "RELAX_THREADS=1 gdb"
    arguments = " ".join([way.replace("tabled", "forward"), *words_of(case)])
    print("\nThis case is right." if is_right else f"\nThis case fails. {GUIDE} may help.")
    print(f"To step through it: cd {work} && {debugger} --args ./debug {arguments}")
    return is_right

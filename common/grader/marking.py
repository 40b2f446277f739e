"""A submission's marks, line by line of its rubric."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from common.grader.assignments import Assignment, Item, draw_case, load_folder
from common.grader.limits import Limits
from common.grader.programs import GraderError, TrialError, build_judge, build_kits, find_answer
from common.grader.trials import CPU_LIMITS, Case, Notes, Trials

CANARY = Path("common/grader/canary")
SMALLEST_TO_SHOW_WORK = 500  # cells
WAYS = {
    "reversed": ", with the threads in reverse order",
    "sanitized": ", under the checker",
    "timed": ", on the GPU",
}


@dataclass
class Mark:
    name: str
    score: float
    points: int
    feedback: str


@dataclass
class Marks:
    class_seed: int
    input_seed: int
    lines: list[Mark]
    remark: str = ""  # on the submission as a whole

    def score(self) -> float:
        return round(sum(line.score for line in self.lines), 1)

    def points(self) -> int:
        return sum(line.points for line in self.lines)


def cells_of(case: Case) -> int:
    return case.get("nx", 1) * case.get("ny", 1) * case.get("nz", 1)


def check_traffic(item: Item, case: Case, notes: Notes) -> None:
    """A grid that is too large to trace leaves no notes, and is only judged right or wrong."""
    cells = cells_of(case)
    if (
        notes
        and cells >= SMALLEST_TO_SHOW_WORK
        and (not notes.get("stores") or notes.get("to_host", 0) > cells)
    ):
        raise TrialError(
            "the result is right, but the host did the work; it must be done by kernels"
        )
    wanted = {side: case.get(side, 1) for side in ("block_x", "block_y")}
    if item.uses_block and any(notes.get(side) != count for side, count in wanted.items()):
        raise TrialError("its first launch does not use the block that it was given")
    moved = notes.get("moved", 0)
    used = notes.get("used", 0) / moved if moved else 0
    words = moved / 8 / cells / case.get("steps", 1)
    if used < item.least_used:
        raise TrialError(
            f"its warps use {used:.0%} of the sectors that they touch, "
            f"and must use {item.least_used:.0%}"
        )
    if item.most_words and not 0 < words <= item.most_words:
        raise TrialError(
            f"it asks for {words:.2f} words a cell a step, and may ask for {item.most_words}"
        )
    if item.most_launches and not 0 < notes.get("launches", 0) <= item.most_launches:
        raise TrialError(
            f"it makes {notes.get('launches', 0):.0f} launches, and may make {item.most_launches}"
        )


def speed_mark(item: Item, case: Case, notes: Notes) -> Mark:
    seconds, copy_rate = notes.get("seconds", 0), notes.get("copy_rate", 0)
    share = (
        8 * item.words * cells_of(case) * case.get("steps", 1) / seconds / copy_rate
        if seconds and copy_rate
        else 0
    )
    score = round(item.points * min(share / item.goal, 1), 1)
    return Mark(
        item.name,
        score,
        item.points,
        f"{share:.0%} of copy bandwidth; {item.goal:.0%} earns full marks",
    )


def describe(case: Case, parts: list[str]) -> str:
    sizes = [f"{key} = {value}" for key, value in case.items() if key not in ("seed", "part")]
    return ", ".join(sizes) + (f" ({parts[case.get('part', 0)]})" if parts else "")


def suspect_seed(assignment: Assignment, answer: Path, seed: int) -> str:
    text = answer.read_text(errors="replace")
    missing = [
        value
        for value in assignment.particulars(seed).values()
        if "." in value and value.rstrip("0.") not in text
    ]
    return (
        f"It never mentions {missing[0]}, a particular of SEED={seed}. Is it another class's?"
        if missing
        else ""
    )


def mark_item(item: Item, trials: Trials, input_seed: int) -> Mark:
    mark = Mark(item.name, item.points, item.points, "")
    for number, text in enumerate(item.cases):
        case = draw_case(text, input_seed, item.name, number)
        for way in item.runs:
            try:
                notes = trials.run(way, case)
                if way == "timed":
                    mark = speed_mark(item, case, notes)
                elif way != "sanitized":
                    check_traffic(item, case, notes)
            except TrialError as error:
                is_wrong = way == "forward" and "reference" in str(error)
                race = trials.suspect_race(case, error) if is_wrong else ""
                where = describe(case, trials.assignment.parts) + WAYS.get(way, "")
                return Mark(
                    item.name, 0, item.points, f"With {where}: {error}{race}\nRead {item.read}"
                )
    return mark


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="relax-", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


def mark(
    assignment: Assignment,
    submission: Path,
    seeds: tuple[int, int],
    with_gpu: bool,
    limits: Limits = CPU_LIMITS,
) -> Marks:
    """`seeds` are the class's and the inputs'."""
    rubric = [item for item in assignment.rubric if with_gpu or "timed" not in item.runs]
    lines: dict[str, Mark] = {}
    with scratch_folder() as work:
        judge = build_judge(assignment, seeds[0], work)
        try:
            trials = Trials(assignment, judge, find_answer(submission), work, limits)
            trials.program("traced")
        except TrialError as error:
            feedback = [f"Nothing could be run, because {error}", *["Not run."] * len(rubric)]
            return Marks(
                *seeds,
                [
                    Mark(item.name, 0, item.points, text)
                    for item, text in zip(rubric, feedback, strict=False)
                ],
                f"Not run: {str(error).partition(':')[0]}.",
            )
        for item in rubric:
            unmet = [name for name in item.needs if lines[name].score < lines[name].points]
            waiting = Mark(
                item.name,
                0,
                item.points,
                f"This counts only once '{unmet[0]}' passes." if unmet else "",
            )
            lines[item.name] = waiting if unmet else mark_item(item, trials, seeds[1])
    marks = Marks(*seeds, list(lines.values()))
    marks.remark = "" if marks.score() else suspect_seed(assignment, trials.answer, seeds[0])
    return marks


def prove_machine(with_gpu: bool) -> None:
    """Marks an answer that is known to be good, so that a broken machine gives nobody a zero."""
    build_kits(with_gpu)
    for line in mark(load_folder("00", CANARY), CANARY, (0, 0), with_gpu).lines:
        if line.score < line.points:
            raise GraderError(f"an answer that is known to be good fails here. {line.feedback}")

"""What make's coursework targets run. Their variables arrive in the environment."""

import os
import re
import secrets
import shutil
import sys
import tempfile
from pathlib import Path

from common.grader import packing, reports
from common.grader.assignments import SEED_FILE, Assignment, UsageError, load_all, pick, stored_seed
from common.grader.marking import Marks, mark, prove_machine
from common.grader.programs import GraderError, TrialError, find_answer
from common.grader.starters import starter

NOT_SUBMISSIONS = r"\..*|__MACOSX|marks\d\d\.(csv|tmp)|feedback\d\d|.*\.cuh"


def setting(name: str) -> str:
    return os.path.expanduser(os.environ.get(name, ""))


def number(name: str, fallback: int) -> int:
    if setting(name) and not re.fullmatch("[0-9]{1,15}", setting(name)):
        raise UsageError(f"{name}={setting(name)} is not a whole number of up to 15 digits")
    return int(setting(name) or fallback)


def class_seed() -> int:
    return number("SEED", stored_seed())


def existing(name: str) -> Path:
    if not Path(setting(name)).exists():
        raise UsageError(f"{name}={setting(name)} does not exist")
    return Path(setting(name))


def mark_alone(
    assignment: Assignment, entry: Path, seeds: tuple[int, int], with_gpu: bool
) -> Marks:
    """A loose file must not pick up the headers of others that lie beside it."""
    with tempfile.TemporaryDirectory() as folder:
        if entry.is_file() and not entry.is_symlink() and os.access(entry, os.R_OK):
            entry = Path(shutil.copy(entry, folder))
        return mark(assignment, entry, seeds, with_gpu)


def grade_class(assignment: Assignment, seeds: tuple[int, int], with_gpu: bool) -> None:
    folder = existing("CLASS")
    entries = [
        path for path in sorted(folder.glob("*")) if not re.fullmatch(NOT_SUBMISSIONS, path.name)
    ]
    if not entries:
        raise UsageError(
            f"CLASS={folder} holds no submissions; give each a folder or a .cu file in it"
        )
    table = folder / f"marks{assignment.number}.csv"
    if reports.class_seed_in(table) not in ("", str(seeds[0])):
        raise UsageError(
            f"{table} is for SEED={reports.class_seed_in(table)}; give that, or remove the file"
        )
    print(f"Assignment {assignment.number}, with SEED={seeds[0]} INPUTS={seeds[1]}")
    feedback = folder / f"feedback{assignment.number}"
    feedback.mkdir(exist_ok=True)
    prove_machine(with_gpu)
    everyone = {}
    for entry in entries:
        marks = everyone[entry.name] = mark_alone(assignment, entry, seeds, with_gpu)
        (feedback / f"{entry.name}.txt").write_text(reports.as_text(marks) + "\n", encoding="utf-8")
        print(f"{marks.score():5g}  {entry.name!r}  {marks.remark}", flush=True)
    reports.write_class(table, everyone)
    print(f"wrote {table.name} and {feedback.name}/ in {folder}")


def grade(chapter: str, backend: str) -> None:
    assignment, with_gpu = load_all()[chapter], backend == "cuda"
    seeds = (class_seed(), number("INPUTS", secrets.randbelow(10**9)))
    if setting("CLASS") and setting("SUBMISSION"):
        raise UsageError("CLASS and SUBMISSION contradict each other; leave one out")
    if setting("CLASS"):
        return grade_class(assignment, seeds, with_gpu)
    submission = (
        existing("SUBMISSION") if setting("SUBMISSION") else assignment.folder / "answer.cu"
    )
    prove_machine(with_gpu)
    print(f"Assignment {chapter}, with SEED={seeds[0]}: {submission}\n")
    print(reports.as_text(mark(assignment, submission, seeds, with_gpu)))
    return None


def gradescope() -> None:
    """A fault of the grader's leaves no results.json, and so no score."""
    top = Path(setting("AUTOGRADER"))
    (assignment,) = load_all().values()
    prove_machine(with_gpu=False)
    try:
        with find_answer(top / "submission").open("rb") as file:
            source = file.read(2**20)
    except TrialError:  # mark() will say so
        source = b""
    seeds = (stored_seed(), pick(range(10**9), Path("salt").read_text(), source))
    marks = mark(assignment, top / "submission", seeds, with_gpu=False)
    (top / "results/results.json").write_text(reports.as_gradescope(marks), encoding="utf-8")


def starters() -> None:
    texts = {
        a.folder / "answer.cu": starter(a, class_seed(), setting("SOLUTIONS"))
        for a in load_all().values()
    }
    for path, text in [*texts.items(), (SEED_FILE, f"{class_seed()}\n")]:
        path.write_text(text, encoding="utf-8")
        print(f"wrote {path}")


def handout() -> None:
    folder = packing.write_handout(class_seed(), number("UPTO", 99), setting("SOLUTIONS"))
    print(f"wrote {folder}/ and {folder}.tar.gz, for SEED={class_seed()}")


def autograder() -> None:
    for assignment in load_all().values():
        print(f"wrote {packing.write_autograder(assignment, class_seed())}")


def flags() -> None:
    """For the linter. Assignments that share a name give it values of the same kind."""
    values = {name: value for a in load_all().values() for name, value in a.particulars(0).items()}
    print(*(f"-D{name}={value}" for name, value in values.items()))


def main(command: str, *arguments: str) -> int:
    try:
        if command == "grade":
            grade(*arguments)
        elif command == "prove":
            prove_machine(with_gpu=False)
        else:
            {
                "gradescope": gradescope,
                "starters": starters,
                "handout": handout,
                "autograder": autograder,
                "flags": flags,
            }[command]()
    except UsageError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except (GraderError, OSError) as error:
        print(f"error: a grader fault, so no mark is given: {error}", file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

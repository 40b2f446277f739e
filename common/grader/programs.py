"""Building the judge and the student's programs, in a scratch folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from common.grader.assignments import Assignment
from common.grader.limits import NOBODY, Limits, run_limited

BUILDS = {
    "traced": ["BACKEND=cpu", "FLAVOUR=trace"],
    "sanitized": ["BACKEND=cpu", "FLAVOUR=sanitize"],
    "gpu": ["BACKEND=cuda"],
}
COMPILER_LIMITS = Limits(seconds=120, resident_mb=550, file_mb=256)
LARGEST_SOURCE, MOST_HEADERS = 2**20, 32


class GraderError(Exception):
    """The machine or the grader is at fault, and no mark can be given."""


class TrialError(Exception):
    """What a submission did wrong, in words for its author."""


def build_kits(with_gpu: bool) -> None:
    for name, settings in BUILDS.items():
        if name != "gpu" or with_gpu:
            done = subprocess.run(
                ["make", "-s", "INNER=1", *settings, "kit"],
                capture_output=True,
                text=True,
                env=os.environ | {"MAKELEVEL": "0"},
            )
            if done.returncode != 0:
                raise GraderError(f"the {name} library does not build:\n{done.stderr[-2000:]}")


def find_answer(submission: Path) -> Path:
    """Upload sites rename files and add folders, so the only .cu file will do."""
    found = [submission] if submission.is_file() else sorted(submission.rglob("*"))
    sources = [
        path
        for path in found
        if path.suffix.lower() == ".cu"
        and path.is_file()
        and not path.is_symlink()
        and not path.name.startswith(".")
    ]
    named = [path for path in sources if path.name.lower() == "answer.cu"]
    choices = [path for path in named if path.parent == submission] or named or sources
    if len(choices) > 1:
        raise TrialError("it has several .cu files; hand in one named answer.cu")
    if not choices:
        raise TrialError("it has no .cu file; hand in one named answer.cu, and not in a zip")
    return choices[0]


def hand_over(folder: Path) -> Path:
    """Makes a folder in which the student's code may write."""
    folder.mkdir()
    if os.getuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
    return folder


def make_command(target: Path, assignment: Assignment, build: str) -> list[str]:
    return [
        "make",
        "-s",
        "-f",
        "common/grader/kit/answer.mk",
        *BUILDS[build],
        f"WORK={target.parent}",
        f"TASK={assignment.folder}",
        str(target),
    ]


def build_judge(assignment: Assignment, seed: int, work: Path) -> Path:
    flags = " ".join(f"-D{name}={value}" for name, value in assignment.particulars(seed).items())
    command = [*make_command(work / "judge", assignment, "traced"), f"CLASS_FLAGS={flags}"]
    ending = run_limited(command, Path(), COMPILER_LIMITS, trusted=True)
    if ending.status != 0:
        raise GraderError(f"the reference does not build:\n{ending.output}")
    return work / "judge"


def build_answer(assignment: Assignment, answer: Path, build: str, work: Path) -> Path:
    """Takes the headers beside the answer too, but never the assignment's own."""
    folder = hand_over(work / build)
    headers = [
        path
        for path in sorted(answer.parent.glob("*.cuh"))
        if path.is_file() and not path.is_symlink()
    ]
    for source, name in [
        (answer, "answer.cu"),
        *((path, path.name) for path in headers[:MOST_HEADERS]),
    ]:
        if not os.access(source, os.R_OK):
            raise TrialError(f"{name} cannot be read")
        if source.stat().st_size > LARGEST_SOURCE:
            raise TrialError(f"{name} is larger than {LARGEST_SOURCE >> 20} MB")
        shutil.copyfile(source, folder / name)
    (folder / "whole.cu").write_text(
        '#include "answer.cu"\n#include "common/grader/kit/driver.cu"\n'
    )
    for path in folder.iterdir():
        path.chmod(0o644)

    ending = run_limited(
        make_command(folder / "answer", assignment, build), Path(), COMPILER_LIMITS
    )
    included = (
        (folder / "whole.d").read_text(errors="replace") if (folder / "whole.d").exists() else ""
    )
    if any(
        word.endswith((".c", "answer.cu")) and not word.startswith(str(folder))
        for word in included.split()
    ):
        raise TrialError("it includes a solution or a reference; the work must be its own")
    if ending.status != 0:
        output = ending.output.replace(f"{folder}/", "")
        if build != "gpu" and re.search(r"'(__|cuda|atomic)\w+' (was not|does not)", output):
            output += "\nThe cpu backend has only part of CUDA: see docs/manual/cpu-backend.md."
        raise TrialError(f"it does not compile: {ending.exceeded}\n{output}")
    return folder / "answer"

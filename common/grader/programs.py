"""Building the judge and the student's programs, in a scratch folder."""

import codecs
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from common.grader.assignments import Assignment
from common.grader.faults import GraderError, Symptom, TrialError
from common.grader.limits import NOBODY, Limits, excerpt, run_limited
from common.grader.submissions import File

BUILDS = {
    "traced": ["BACKEND=cpu", "FLAVOUR=trace"],
    "sanitized": ["BACKEND=cpu", "FLAVOUR=sanitize"],
    "gpu": ["BACKEND=cuda"],
}
KIT_FOLDERS = {"traced": "cpu-trace", "sanitized": "cpu-sanitize", "gpu": "cuda-*"}
COMPILER_LIMITS = Limits(seconds=120, resident_mb=550, file_mb=256)
LARGEST_SOURCE, MOST_HEADERS = 2**20, 32
INCLUDE = re.compile(rb'^\s*#\s*include\s*"([\w .()-]+)"', re.MULTILINE)


def build_kits(builds: list[str]) -> None:
    if not all(any(Path("build").glob(f"{KIT_FOLDERS[name]}/kit/answer")) for name in builds):
        print("Building the grader first. That takes a minute or two, once.", file=sys.stderr)
    for name in builds:
        done = subprocess.run(
            ["make", "-s", "INNER=1", *BUILDS[name], "kit"],
            capture_output=True,
            text=True,
            env=os.environ | {"MAKELEVEL": "0"},
        )
        if done.returncode != 0:
            raise GraderError(f"the {name} library does not build:\n{done.stderr[-2000:]}")


def hand_over(folder: Path) -> Path:
    """Makes a folder in which the student's code may write."""
    folder.mkdir()
    if os.getuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
    return folder


def make_command(target: Path, assignment: Assignment, settings: list[str]) -> list[str]:
    folders = [f"WORK={target.parent}", f"TASK={assignment.folder}"]
    return ["make", "-s", "-f", "common/grader/kit/answer.mk", *settings, *folders, str(target)]


def build_judge(assignment: Assignment, seed: int, work: Path) -> Path:
    flags = " ".join(f"-D{name}={value}" for name, value in assignment.particulars(seed).items())
    command = make_command(work / "judge", assignment, [*BUILDS["traced"], f"CLASS_FLAGS={flags}"])
    ending = run_limited(command, Path(), COMPILER_LIMITS, trusted=True)
    if ending.status != 0:
        raise GraderError(f"the reference does not build:\n{excerpt(ending.output)}")
    return work / "judge"


def read_source(file: File) -> bytes:
    """Visual Studio saves in UTF-16, which no compiler here reads."""
    if not os.access(file.path, os.R_OK):
        raise TrialError(Symptom.NOT_BUILT, f"{file.name} cannot be read")
    if file.path.stat().st_size > LARGEST_SOURCE:
        raise TrialError(Symptom.NOT_BUILT, f"{file.name} is larger than {LARGEST_SOURCE >> 20} MB")
    content = file.path.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def files_by_name(answer: File, headers: list[File]) -> dict[str, File]:
    """Each header under the name that it is included by, whatever an upload has made of it."""
    named = {"answer.cu": answer}
    waiting = [answer]
    while waiting and len(named) <= MOST_HEADERS:
        for name in map(bytes.decode, INCLUDE.findall(read_source(waiting.pop()))):
            matches = [h for h in headers if name.lower() in (h.original, h.name.name.lower())]
            if matches and name not in named:
                named[name] = matches[0]
                waiting.append(matches[0])
    return named


def copy_sources(answer: File, headers: list[File], folder: Path, in_place: bool) -> None:
    """With `in_place`, messages and debuggers name the student's own files, and not the copies."""
    for name, file in files_by_name(answer, headers).items():
        origin = f"#line 1 {json.dumps(str(file.path.resolve()), ensure_ascii=False)}\n"
        source = read_source(file).replace(b"relaxcc: accept race", b"")  # no answer may have one
        (folder / name).write_bytes((os.fsencode(origin) if in_place else b"") + source)
    (folder / "whole.cu").write_text(
        '#include "answer.cu"\n#include "common/grader/kit/driver.cu"\n'
    )
    for path in folder.iterdir():
        path.chmod(0o644)


def hints_for(output: str, is_for_gpu: bool) -> list[str]:
    hints = []
    if re.search(r"error.*\bCLASS_\w+", output):
        hints.append(
            "Only reference.c is given the CLASS_ names. Write your class's values, "
            "which stand at the top of your starting file."
        )
    if not is_for_gpu and re.search(r"'(__|cuda|atomic)\w+' (was not|does not)", output):
        hints.append("The cpu backend has only part of CUDA: see docs/manual/cpu-backend.md.")
    return hints


def borrows_work(folder: Path) -> bool:
    listing = folder / "whole.d"
    included = listing.read_text(errors="replace").split() if listing.exists() else []
    return any(re.search(r"\.c$|/(assignment|solution|canary)/.*\.cu$", name) for name in included)


def compile_answer(
    assignment: Assignment, folder: Path, settings: list[str], in_place: bool
) -> Path:
    """With `in_place`, which earns no marks, nvcc lists the student's own file as included."""
    command = make_command(folder / "answer", assignment, settings)
    ending = run_limited(command, Path(), COMPILER_LIMITS)
    if not in_place and borrows_work(folder):
        raise TrialError(
            Symptom.NOT_BUILT, "it includes a solution or a reference; the work must be its own"
        )
    if ending.status != 0:
        output = excerpt(ending.output.replace(f"{folder}/", ""))
        lines = [f"it does not compile: {ending.exceeded}".strip(), output]
        lines += hints_for(output, is_for_gpu="BACKEND=cuda" in settings)
        raise TrialError(Symptom.NOT_BUILT, "\n".join(lines))
    return folder / "answer"

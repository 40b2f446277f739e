"""One case of a rubric, run on a submission and judged outside its process."""

import os
import re
import shlex
import shutil
import signal
import time
from dataclasses import dataclass, field
from pathlib import Path

from common.grader.assignments import Assignment
from common.grader.limits import Ending, Limits, run_limited
from common.grader.programs import GraderError, TrialError, build_answer, hand_over

Case = dict[str, int]
Notes = dict[str, float]

BUILD_FOR = {"forward": "traced", "reversed": "traced", "sanitized": "sanitized", "timed": "gpu"}
CPU_LIMITS = Limits(seconds=20, resident_mb=400, file_mb=64)
GPU_LIMITS = Limits(seconds=300, resident_mb=8000, file_mb=2048)  # with time to wait in a queue
JUDGE_LIMITS = Limits(seconds=300, resident_mb=8000, file_mb=2048)

# After either of these nothing more is run, so that marking always ends within ten minutes.
MOST_EXCESSES = 2
MOST_TIME_LIMITS = 10  # all the cases together may take this many times the limit for one


def explain(ending: Ending) -> str:
    if ending.exceeded:
        return f"it was stopped, because {ending.exceeded}"
    if ending.status < 0:
        return f"it crashed ({signal.strsignal(-ending.status)})\n{ending.output}"
    return f"it stopped with an error\n{ending.output}"


def read_notes(path: Path) -> Notes:
    if path.is_symlink() or not path.is_file():
        return {}
    with path.open(errors="replace") as file:
        return {
            name: float(value)
            for name, value in re.findall(r"(\w+) (\d+(?:\.\d+)?(?:e[-+]\d\d)?)\n", file.read(4096))
        }


@dataclass
class Trials:
    assignment: Assignment
    judge: Path
    answer: Path
    work: Path
    limits: Limits
    programs: dict[str, Path | TrialError] = field(default_factory=dict)
    excesses: int = 0
    seconds: float = 0

    def program(self, build: str) -> Path:
        if build not in self.programs:
            try:
                self.programs[build] = build_answer(self.assignment, self.answer, build, self.work)
            except TrialError as error:
                self.programs[build] = error
        built = self.programs[build]
        if isinstance(built, TrialError):
            raise built
        return built

    def ask_judge(self, verb: str, path: Path, words: list[str]) -> Ending:
        ending = run_limited(
            [str(self.judge), verb, str(path), *words], self.work, JUDGE_LIMITS, trusted=True
        )
        if ending.status not in ((0,) if verb == "make" else (0, 1)):
            raise GraderError(f"the judge failed: {explain(ending)}")
        return ending

    def suspect_race(self, case: Case, error: TrialError) -> str:
        """A wrong answer that changes with the order of the threads has a race in it."""
        try:
            self.run("reversed", case)
        except TrialError as other:
            if str(other) == str(error) or "reference" not in str(other):
                return ""
        return "\nThe result changes when the threads run in reverse order. That is a race."

    def run(self, way: str, case: Case) -> Notes:
        """Raises TrialError unless the answer is right."""
        if self.excesses >= MOST_EXCESSES:
            raise TrialError("it was not run, since it has already gone over the limits twice")
        if self.seconds > MOST_TIME_LIMITS * self.limits.seconds:
            raise TrialError("it was not run, since the earlier cases took all the time")
        words = [f"{key}={value}" for key, value in case.items()]
        timed = way == "timed"
        launcher = shlex.split(os.environ.get("LAUNCHER", "")) if timed else []
        command = [*launcher, str(self.program(BUILD_FOR[way])), way, *words]
        folder = hand_over(self.work / "run")
        try:
            self.ask_judge("make", folder / "inputs", words)
            (folder / "inputs").chmod(0o644)
            start = time.monotonic()
            ending = run_limited(command, folder, GPU_LIMITS if timed else self.limits)
            self.seconds += 0 if timed else time.monotonic() - start  # a queue is nobody's fault
            self.excesses += bool(ending.exceeded)
            if ending.status != 0 or ending.exceeded:
                raise TrialError(re.sub(re.escape(str(self.work)) + r"/\w+/", "", explain(ending)))
            outputs = folder / "outputs"
            is_plain = outputs.is_file() and not outputs.is_symlink()
            verdict = self.ask_judge("compare", outputs if is_plain else Path(os.devnull), words)
            if verdict.status != 0:
                raise TrialError(
                    verdict.output.removeprefix("error: ").removeprefix("check failed: ")
                )
            return read_notes(folder / "notes")
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            if folder.exists():  # the student's code has locked it
                folder.rename(self.work / f"left-{len(list(self.work.iterdir()))}")

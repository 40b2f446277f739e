"""One case of a rubric, run on a submission and judged outside its process."""

import os
import re
import shlex
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from common.grader.assignments import Assignment, Case
from common.grader.criteria import Notes
from common.grader.faults import (
    WRONG_RESULTS,
    Finding,
    GraderError,
    Symptom,
    TrialError,
    findings_in,
)
from common.grader.limits import Ending, Limits, excerpt, run_limited
from common.grader.programs import BUILDS, compile_answer, copy_sources, hand_over
from common.grader.submissions import File, is_plain

BUILD_FOR = {"sanitized": "sanitized", "timed": "gpu"}  # and "traced" for the other ways
CPU_LIMITS = Limits(seconds=20, resident_mb=400, file_mb=64)
GPU_LIMITS = Limits(seconds=60, resident_mb=8000, file_mb=2048)
JUDGE_LIMITS = Limits(seconds=300, resident_mb=8000, file_mb=2048)
SHOWN_FINDINGS = 3
# The grader's own place in a report, and advice that is meant for a chapter.
NOT_THEIRS = re.compile(
    r"^ .*/(task\.h|driver\.cu):\d+: called from here\n|; make sanitizeNN.*", re.MULTILINE
)
JUDGES_PREAMBLE = re.compile(r"^error: (check failed: .*? random field, )?")

# After either of these nothing more is run, so that marking always ends.
MOST_EXCESSES = 2
MOST_TIME_LIMITS = 10  # all the cases together may take this many times the limit for one


def error_of(ending: Ending) -> TrialError:
    output = excerpt(ending.output)
    if ending.exceeded:
        return TrialError(Symptom.LIMIT, f"it was stopped, because {ending.exceeded}", output)
    if ending.status < 0:
        return TrialError(Symptom.CRASH, f"it crashed ({signal.strsignal(-ending.status)})", output)
    return TrialError(Symptom.CRASH, f"it stopped with an error\n{output}")


def error_from(findings: list[Finding]) -> TrialError:
    reports = [finding.text for finding in findings[:SHOWN_FINDINGS]]
    return TrialError(findings[0].symptom, excerpt("\n".join(reports)))


def words_of(case: Case) -> list[str]:
    return [f"{key}={value}" for key, value in case.items()]


def read_notes(path: Path) -> Notes:
    if not is_plain(path):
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
    answer: File
    headers: list[File]
    work: Path
    limits: Limits
    programs: dict[str, Path | TrialError] = field(default_factory=dict)
    checked: dict[str, Ending] = field(default_factory=dict)  # the checker's runs, by their case
    traces: list[tuple[Case, Notes]] = field(default_factory=list)
    excesses: int = 0
    seconds: float = 0

    def program(self, build: str) -> Path:
        if build not in self.programs:
            try:
                folder = hand_over(self.work / build)
                copy_sources(self.answer, self.headers, folder, in_place=False)
                self.programs[build] = compile_answer(
                    self.assignment, folder, BUILDS[build], in_place=False
                )
            except TrialError as error:
                self.programs[build] = error
        built = self.programs[build]
        if isinstance(built, TrialError):
            raise built
        return built

    def ask_judge(self, verb: str, path: Path, case: Case) -> Ending:
        command = [str(self.judge), verb, str(path), *words_of(case)]
        ending = run_limited(command, self.work, JUDGE_LIMITS, trusted=True)
        if ending.status not in ((0,) if verb == "make" else (0, 1)):
            raise GraderError(f"the judge failed: {error_of(ending)}")
        return ending

    @contextmanager
    def launched(self, way: str, case: Case) -> Iterator[tuple[Ending, Path]]:
        """Gives how the program ended, and the folder with its files."""
        if self.excesses >= MOST_EXCESSES:
            reason = "it has already gone over the limits twice"
            raise TrialError(Symptom.LIMIT, f"it was not run, since {reason}")
        if self.seconds > MOST_TIME_LIMITS * self.limits.seconds:
            reason = "the earlier cases took all the time"
            raise TrialError(Symptom.LIMIT, f"it was not run, since {reason}")
        timed = way == "timed"
        launcher = shlex.split(os.environ.get("LAUNCHER", "")) if timed else []
        program = self.program(BUILD_FOR.get(way, "traced"))
        command = [*launcher, str(program), way, *words_of(case)]
        folder = hand_over(self.work / "run")
        try:
            self.ask_judge("make", folder / "inputs", case)
            (folder / "inputs").chmod(0o644)
            ending = run_limited(command, folder, GPU_LIMITS if timed else self.limits)
            self.seconds += 0 if timed else ending.seconds
            self.excesses += bool(ending.exceeded)
            ending.output = NOT_THEIRS.sub("", ending.output.replace(f"{program.parent}/", ""))
            yield ending, folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            if folder.exists():  # the student's code has locked it
                folder.rename(self.work / f"left-{len(list(self.work.iterdir()))}")

    def run(self, way: str, case: Case) -> Notes:
        """Raises TrialError unless the answer is right, and the checker (if it is on) content."""
        with self.launched(way, case) as (ending, folder):
            if ending.status != 0 or ending.exceeded:
                findings = findings_in(ending.output)
                raise error_from(findings) if findings else error_of(ending)
            outputs = folder / "outputs" if is_plain(folder / "outputs") else Path(os.devnull)
            verdict = self.ask_judge("compare", outputs, case)
            if verdict.status != 0:
                text = JUDGES_PREAMBLE.sub("", excerpt(verdict.output))
                symptom = Symptom.NAN if re.search(r"\bnan\b", text) else Symptom.WRONG
                symptom = Symptom.CRASH if "ended without" in text else symptom
                raise TrialError(symptom, text, excerpt(ending.output))
            notes = read_notes(folder / "notes")
        self.traces.append((case, notes))
        return notes

    def check(self, case: Case) -> Ending:
        if repr(case) not in self.checked:
            with self.launched("sanitized", case) as (ending, _):
                self.checked[repr(case)] = ending
        return self.checked[repr(case)]

    def forbid(self, kinds: set[Symptom], case: Case) -> None:
        """Whether or not the result is right, the checker must report none of these."""
        findings = findings_in(self.check(case).output)
        if found := [finding for finding in findings if finding.symptom in kinds]:
            raise error_from(found)

    def require_checked(self, case: Case) -> None:
        """A run that stopped, and not at a race or a memory fault, has shown nothing."""
        ending = self.check(case)
        if ending.exceeded or (ending.status != 0 and not findings_in(ending.output)):
            raise error_of(ending)
        self.forbid({Symptom.CRASH}, case)

    def compare_orders(self, case: Case) -> None:
        """A result that is wrong in the same way in both orders is another line's business."""
        errors: dict[str, TrialError] = {}
        for way in ("reversed", "forward"):
            try:
                self.run(way, case)
            except TrialError as error:
                if error.symptom == Symptom.LIMIT:
                    raise
                errors[way] = error
        wrong = {way: e for way, e in errors.items() if e.symptom in WRONG_RESULTS}
        if wrong and str(errors.get("reversed")) != str(errors.get("forward")):
            way, first = next(iter(wrong.items()))
            order = "In reverse" if way == "reversed" else "Forwards"
            text = f"the result depends on the order of the threads. {order}, {first}"
            raise TrialError(Symptom.ORDER, text, first.printed)

    def table(self, case: Case) -> str:
        """The trace's table of source lines, unless the limits are used up."""
        try:
            with self.launched("tabled", case) as (ending, _):
                return ending.output
        except TrialError:
            return ""

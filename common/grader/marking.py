"""A submission's marks, line by line of its rubric."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common.grader import criteria, feedback
from common.grader.assignments import Assignment, Case, Item, draw_case, load_folder
from common.grader.faults import MEMORY_FAULTS, RACES, GraderError, Symptom, TrialError
from common.grader.feedback import Failure
from common.grader.limits import Limits
from common.grader.programs import build_judge, build_kits, read_source
from common.grader.submissions import File, Submission, submission_at
from common.grader.trials import CPU_LIMITS, Trials

CANARY = Path("common/grader/canary")
FINDS = {"races": RACES, "memory": MEMORY_FAULTS}

Test = Callable[[Case], object]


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
    advice: str = ""  # that has no bearing on the marks

    def score(self) -> float:
        return round(sum(line.score for line in self.lines), 1)

    def points(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass
class Marker:
    assignment: Assignment
    class_seed: int
    input_seed: int
    with_gpu: bool = False
    limits: Limits = CPU_LIMITS
    settings: str = ""  # that make tryNN needs to find this submission again

    def rubric(self) -> list[Item]:
        return [i for i in self.assignment.rubric if self.with_gpu or "timed" not in i.runs]

    def mark(self, submission: Submission) -> Marks:
        """If an answer was uploaded more than once, the best counts."""
        uploads = submission.uploads()
        if not uploads:
            marks = self.not_run(submission.why_no_answer())
        else:
            tried = [(file, self.mark_upload(submission, file)) for file in uploads]
            best, marks = max(tried, key=lambda pair: pair[1].score())
            if len(tried) > 1:
                scores = ", ".join(f"{file.name} earns {m.score():g}" for file, m in tried)
                marks.remark += f" Of {len(tried)} uploads, {best.name} counts: {scores}."
        remarks = [submission.remark, marks.remark.strip(), submission.unused()]
        marks.remark = " ".join(filter(None, remarks))
        return marks

    def not_run(self, reason: str) -> Marks:
        lines = [Mark(item.name, 0, item.points, "Not run.") for item in self.rubric()]
        lines[0].feedback = f"Nothing could be run, because {reason}\nRead {Symptom.NOT_BUILT.link}"
        remark = f"Not run: {reason.partition(':')[0]}."
        return Marks(self.class_seed, self.input_seed, lines, remark)

    def mark_upload(self, submission: Submission, answer: File) -> Marks:
        with scratch_folder() as work:
            judge = build_judge(self.assignment, self.class_seed, work)
            headers = submission.headers_for(answer)
            trials = Trials(self.assignment, judge, answer, headers, work, self.limits)
            try:
                trials.program("traced")
            except TrialError as error:
                return self.not_run(str(error))
            lines: dict[str, Mark] = {}
            failures: list[tuple[Item, Failure]] = []
            for item in self.rubric():
                line = lines[item.name] = Mark(item.name, 0, item.points, "")
                unmet = [name for name in item.needs if lines[name].score < lines[name].points]
                if unmet:
                    line.feedback = f"This counts only once '{unmet[0]}' passes."
                elif failure := self.test_line(item, trials, line, is_charged=bool(failures)):
                    line.score = 0
                    failures.append((item, failure))

            # The marks are settled first, so that explaining them cannot use up their time.
            settings = f"SEED={self.class_seed} {self.settings}".strip()
            for item, failure in failures:
                lines[item.name].feedback = feedback.explain(item, failure, trials, settings)
            marks = Marks(self.class_seed, self.input_seed, list(lines.values()))
            marks.advice = feedback.report_conflicts(trials, settings)
            marks.remark = "" if marks.score() else self.suspect_seed(answer)
            return marks

    def test_line(self, item: Item, trials: Trials, line: Mark, is_charged: bool) -> Failure | None:
        """`is_charged` says that an earlier line has been lost."""

        def timed(case: Case) -> None:
            share, line.feedback = criteria.judge_speed(item, case, trials.run("timed", case))
            line.score = round(item.points * share, 1)

        def parallel(case: Case) -> None:
            """This case is there to be traced, so a mistake that it shows is not paid for twice."""
            try:
                notes = trials.run("forward", case)
            except TrialError:
                if not is_charged:
                    raise
            else:
                criteria.check_parallel(item, case, notes)

        tests = list(self.tests_of(item, trials, timed))
        if item.parallel_case:
            case = draw_case(item.parallel_case, self.input_seed, item.name)
            tests.append(("forward", case, parallel))
        line.score = item.points
        for way, case, test in tests:
            try:
                test(case)
            except TrialError as error:
                return Failure(way, case, error, test)
        return None

    def cases_of(self, item: Item) -> list[Case]:
        return [draw_case(text, self.input_seed, item.name, n) for n, text in enumerate(item.cases)]

    def tests_of(self, item: Item, trials: Trials, timed: Test) -> Iterator[tuple[str, Case, Test]]:
        def traced(way: str, case: Case) -> None:
            notes = trials.run(way, case)
            if not item.parallel_case:
                criteria.check_parallel(item, case, notes)
            criteria.check_traffic(item, case, notes)
            criteria.check_atomics(item, notes)
            criteria.check_blocks(item, notes)
            criteria.check_shared_memory(item, case, notes)

        if item.finds:
            # Whichever line's case shows a fault, it costs the line for its own kind.
            for other in [item, *(i for i in self.rubric() if i.finds and i is not item)]:
                for case in self.cases_of(other):
                    yield "sanitized", case, partial(trials.forbid, FINDS[item.finds])
        tests: dict[str, Test] = {
            "forward": partial(traced, "forward"),
            "reversed": trials.compare_orders if item.finds else partial(traced, "reversed"),
            "sanitized": trials.require_checked if item.finds else partial(trials.run, "sanitized"),
            "timed": timed,
        }
        for case in self.cases_of(item):
            for way in item.runs:
                yield way, case, tests[way]
        if item.checked_case:
            # It may well run out of time, and that shows no fault.
            case = draw_case(item.checked_case, self.input_seed, item.name)
            yield "sanitized", case, partial(trials.forbid, FINDS[item.finds])

    def suspect_seed(self, answer: File) -> str:
        text = read_source(answer).decode(errors="replace")
        for value in self.assignment.particulars(self.class_seed).values():
            if "." in value and value.rstrip("0.") not in text:
                return (
                    f"It never mentions {value}, a particular of SEED={self.class_seed}. "
                    "Is it another class's?"
                )
        return ""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="relax-", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


def prove_machine(with_gpu: bool) -> None:
    """Marks an answer that is known to be good, so that a broken machine gives nobody a zero."""
    build_kits(["traced", "sanitized", *(["gpu"] if with_gpu else [])])
    marker = Marker(load_folder("00", CANARY), 0, 0, with_gpu)
    for line in marker.mark(submission_at(CANARY)).lines:
        if line.score < line.points:
            raise GraderError(f"an answer that is known to be good fails here. {line.feedback}")

"""What can be wrong with a submission, and the text that covers each kind of mistake."""

import re
from dataclasses import dataclass
from enum import Enum

GUIDE = "docs/manual/debugging.md"
REPORT = re.compile(r"^\S.*: error: .*\n(?:    .*\n)*", re.MULTILINE)


class Symptom(Enum):
    """Each value is a heading of the guide."""

    NOT_BUILT = "it-does-not-compile"
    CRASH = "it-crashes-or-stops"
    LIMIT = "it-never-ends"
    WRONG = "a-wrong-value"
    NAN = "a-value-is-nan"
    ORDER = "a-result-that-depends-on-the-order"
    RACE = "a-race"
    BARRIER = "a-barrier-that-some-threads-miss"
    OVERRUN = "an-overrun"
    UNWRITTEN = "a-read-of-what-was-never-written"
    HOST_POINTER = "a-pointer-on-the-wrong-side"
    HOST_WORK = "the-host-does-the-work"
    SERIAL = "one-thread-does-too-much"
    FEW_BLOCKS = "one-block-does-too-much"
    TRAFFIC = "too-many-bytes-or-launches"
    SHARED_TRAFFIC = "too-many-loads-from-shared-memory"
    BLOCK = "the-block-that-you-are-given"
    BANKS = "bank-conflicts"

    @property
    def link(self) -> str:
        return f"{GUIDE}#{self.value}"


RACES = {Symptom.RACE, Symptom.BARRIER}
MEMORY_FAULTS = {Symptom.OVERRUN, Symptom.UNWRITTEN, Symptom.HOST_POINTER}
WRONG_RESULTS = {Symptom.WRONG, Symptom.NAN}

# The first pattern that a report's headline matches gives its kind.
HEADLINES = {
    "error: a race on": Symptom.RACE,
    "which was never written|uses a shuffle from": Symptom.UNWRITTEN,
    "barrier|mask 0x|deadlock": Symptom.BARRIER,
    "error: the host .*(touched device memory|__shared__)|host pointer": Symptom.HOST_POINTER,
    "was launched with|called without|divided an integer|cannot run|of stack|assert": Symptom.CRASH,
    "": Symptom.OVERRUN,
}


class GraderError(Exception):
    """The machine or the grader is at fault, and no mark can be given."""


class TrialError(Exception):
    """What a submission did wrong, in words for its author."""

    def __init__(self, symptom: Symptom, text: str, printed: str = "") -> None:
        super().__init__(text)
        self.symptom = symptom
        self.printed = printed  # by the submission itself


@dataclass
class Finding:
    symptom: Symptom
    text: str


def findings_in(output: str) -> list[Finding]:
    """The reports of relaxcc --check, among whatever else the program printed."""
    if "relaxcc: --check found" not in output:
        return []

    def kind_of(report: str) -> Symptom:
        headline = report.splitlines()[0]
        return next(kind for pattern, kind in HEADLINES.items() if re.search(pattern, headline))

    return [Finding(kind_of(report), report.rstrip()) for report in REPORT.findall(output)]

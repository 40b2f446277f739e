"""An assignment: its rubric, and the particulars that a class's seed gives it."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Case = dict[str, int]  # the members of kit/case.h's Case
SEED_FILE = Path("common/grader/class-seed")


class UsageError(Exception):
    """Something that whoever ran make can put right."""


def pick(choices: Sequence[T], *keys: object) -> T:
    """The same choice for the same keys, in any version of Python."""
    digest = hashlib.sha256(repr(keys).encode()).digest()
    return choices[int.from_bytes(digest[:8], "big") % len(choices)]


def spread(text: str) -> list[str]:
    """ "a|b" is either, and "0.10..0.40" is every value between, in steps of its last digit."""
    if ".." not in text:
        return text.split("|")
    low, high = text.split("..")
    digits = len(low.partition(".")[2])
    steps = range(int(low.replace(".", "")), int(high.replace(".", "")) + 1)
    return [f"{step / 10**digits:.{digits}f}" for step in steps]


@dataclass
class Item:
    """A line of a rubric. Its cases must all come out right, within whichever limits are set."""

    name: str
    points: int
    cases: list[str]
    read: str  # a page, from the top of the tree
    needs: list[str] = field(default_factory=list)
    runs: list[str] = field(default_factory=lambda: ["forward"])  # or reversed, sanitized, timed
    finds: str = ""  # "races" or "memory": the line is lost only to the checker's finding of one
    checked_case: str = ""  # one more for the checker alone, so large that it reaches every phase
    longest_thread: int = 0  # accesses for each step: the busiest thread's, added over launches
    parallel_case: str = ""  # the one case to which that limit applies, if not the line's own
    least_used: float = 0  # of the bytes in the sectors that the warps touch
    most_words: float = 0  # in those sectors, for each cell and step
    most_launches: int = 0
    most_atomics: int = 0  # requests to device memory: one each time that a warp does an atomic
    least_blocks: int = 0  # that share the traffic with device memory at any one time
    most_shared_words: float = 0  # loaded from shared memory or stored there, each cell and step
    most_bank_turns: float = 0  # as a multiple of the fewest that its accesses could take
    uses_block: bool = False  # its first launch has the case's block
    words: float = 0  # that a timed step is credited with moving, for each cell
    goal: float = 0  # the share of copy bandwidth that earns full marks
    operations: float = 0  # in double, for each cell and step; on a slow card they set the goal


@dataclass
class Assignment:
    number: str
    folder: Path
    rubric: list[Item]
    choices: dict[str, str]
    parts: list[str]  # what each value of a case's `part` means
    example: str  # the case that make tryNN runs
    valid: dict[str, str]  # for a size: "from 3", "even", "a power of two", or another's name

    def example_case(self) -> Case:
        return {key: value for key, value in draw_case(self.example).items() if key != "seed"}

    def allows(self, key: str, value: int, case: Case) -> bool:
        rule = self.valid.get(key, "from 1")
        if rule in case:
            return value == case[rule]
        if rule == "even":
            return value > 0 and value % 2 == 0
        if rule == "a power of two":
            return value.bit_count() == 1
        return value >= int(rule.removeprefix("from "))

    def require_valid(self, case: Case) -> None:
        for key in ("nx", "ny", "nz", "steps"):
            if key in case and not self.allows(key, case[key], case):
                rule = self.valid.get(key, "from 1")
                rule = f"the same as {rule}" if rule in case else rule.replace("from", "at least")
                raise UsageError(f"in this assignment {key} must be {rule}, and not {case[key]}")

    def sizes_below(self, key: str, case: Case) -> list[int]:
        return [value for value in range(1, case[key]) if self.allows(key, value, case)]

    def resized(self, case: Case, key: str, value: int) -> Case:
        tied = [other for other, rule in self.valid.items() if rule == key]
        return case | dict.fromkeys([key, *tied], value)

    def particulars(self, seed: int) -> dict[str, str]:
        return {
            name: pick(spread(text), seed, self.number, name) for name, text in self.choices.items()
        }


def load_folder(number: str, folder: Path) -> Assignment:
    data: dict[str, Any] = json.loads((folder / "assignment.json").read_text(encoding="utf-8"))
    rubric = [Item(**item) for item in data["rubric"]]
    valid = data.get("valid", {})
    parts, example = data.get("parts", []), data.get("example", rubric[0].cases[0])
    return Assignment(number, folder, rubric, data["particulars"], parts, example, valid)


def load_all() -> dict[str, Assignment]:
    folders = sorted(path.parent for path in Path().glob("chapters/*/assignment/assignment.json"))
    return {f.parent.name[:2]: load_folder(f.parent.name[:2], f) for f in folders}


def draw_case(text: str, *keys: object) -> Case:
    """From "nx=33..63 ny=nx", say, one case with a seed of its own."""
    case = {"seed": pick(range(2**31), *keys)}
    for key, choices in re.findall(r"(\w+)=(\S+)", text):
        case[key] = case[choices] if choices in case else int(pick(spread(choices), *keys, key))
    return case


def stored_seed() -> int:
    return int(SEED_FILE.read_text(encoding="utf-8"))

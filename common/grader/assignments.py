"""An assignment: its rubric, and the particulars that a class's seed gives it."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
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
    least_used: float = 0  # of the bytes in the sectors that the warps touch
    most_words: float = 0  # in those sectors, for each cell and step
    most_launches: int = 0
    uses_block: bool = False  # its first launch has the case's block
    words: float = 0  # that a timed step is credited with moving, for each cell
    goal: float = 0  # the share of copy bandwidth that earns full marks


@dataclass
class Assignment:
    number: str
    folder: Path
    rubric: list[Item]
    choices: dict[str, str]
    parts: list[str]  # what each value of a case's `part` means

    def particulars(self, seed: int) -> dict[str, str]:
        return {
            name: pick(spread(text), seed, self.number, name) for name, text in self.choices.items()
        }


def load_folder(number: str, folder: Path) -> Assignment:
    data: dict[str, Any] = json.loads((folder / "assignment.json").read_text(encoding="utf-8"))
    rubric = [Item(**item) for item in data["rubric"]]
    return Assignment(number, folder, rubric, data["particulars"], data.get("parts", []))


def load_all() -> dict[str, Assignment]:
    folders = sorted(path.parent for path in Path().glob("chapters/*/assignment/assignment.json"))
    return {f.parent.name[:2]: load_folder(f.parent.name[:2], f) for f in folders}


def draw_case(text: str, *keys: object) -> dict[str, int]:
    """From "nx=33..63 ny=nx", say, one case with a seed of its own."""
    case = {"seed": pick(range(2**31), *keys)}
    for key, choices in re.findall(r"(\w+)=(\S+)", text):
        case[key] = case[choices] if choices in case else int(pick(spread(choices), *keys, key))
    return case


def stored_seed() -> int:
    return int(SEED_FILE.read_text(encoding="utf-8"))

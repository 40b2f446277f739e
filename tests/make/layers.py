"""make lint: each part of common/ may include only what common/README.md says that it may."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Within harness/, a folder may include only itself and those before it.
HARNESS = ["base", "device", "fields", "formats", "stopping", "problems", "solve", "run", "modes"]

# What of the harness knows of flags and of a run. In heat/, only command/ may.
COMMAND_LINE = (
    "harness/base/arguments.h",
    "harness/solve/chapter.h",
    "harness/run/",
    "harness/modes/",
)

MAY_USE = {
    "relax.h": ("harness/",),
    "cuda": ("cuda/", "harness/", "relax.h"),
    "harness": ("relaxcc/trace/recorder.h",),
    "relaxcc": ("relaxcc/",),
    "library": ("library/",),
    "heat": ("heat/", "harness/", "cuda/", "library/"),
    "grader": ("",),
    "make": ("",),
}

NAMES_A_CHAPTER = re.compile(r"chapters?/?\d\d|reference_cpu|\b[01]\d-[%*]|\b[01]\d [01]\d\b")


def included_by(path: Path) -> Iterator[Path]:
    """Paths from the top of the tree. A name that is in neither place is an assignment's own."""
    for name in re.findall(r'^\s*#\s*include "(.*)"', path.read_text(), re.MULTILINE):
        for found in (path.parent / name, Path(name)):
            if found.exists():
                yield found.resolve().relative_to(Path.cwd())
                break


def may_include(source: Path, header: Path) -> bool:
    if header.parts[0] != "common":
        return False
    part, name = source.parts[1], header.relative_to("common").as_posix()
    if part == "harness" and header.parts[1] == "harness":
        return HARNESS.index(header.parts[2]) <= HARNESS.index(source.parts[2])
    if part == "heat" and source.parts[2] != "command" and name.startswith(COMMAND_LINE):
        return False
    return name.startswith(MAY_USE[part])


def faults() -> Iterator[str]:
    for path in sorted(Path("common").rglob("*")):
        if path.suffix == ".mk":
            for name in NAMES_A_CHAPTER.findall(path.read_text()):
                yield f"{path}: names {name}; let its chapter.mk or the Makefile say that"
        if path.suffix not in (".c", ".h", ".cu", ".cuh", ".cpp"):
            continue
        if path.parts[1] not in MAY_USE:
            yield f"{path}: is in none of the parts that common/README.md lists"
            continue
        for header in included_by(path):
            if not may_include(path, header):
                yield f"{path}: may not include {header}; see common/README.md"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)

"""The checker finds nothing in any variant of any chapter."""

import re

from tests.relaxcc.support import RELAXCC, SideBySide, describe, require, run

ROOT = RELAXCC.parent
SECONDS_TO_BUILD = 900
SECONDS_TO_CHECK = 300  # the slowest variant, on a machine that is busy with other tests


def checked_programs():
    """Builds every chapter that this machine has the libraries for."""
    make = ["make", "BACKEND=cpu", "FLAVOUR=sanitize", "programs"]
    done = run(make, ROOT, SECONDS_TO_BUILD)
    require(done.returncode == 0, describe(done))
    return sorted(ROOT.glob("build/cpu-sanitize/chapter[0-9][0-9]/run"))


def commands_for(program):
    """One for each variant, on the first problem that --help offers it for."""
    listing = re.findall(
        r"^  (\S+) .*\n +variants: (.*)", run([program, "--help"], ROOT).stdout, re.M
    )
    problems = {name: problem for problem, names in listing[::-1] for name in names.split(", ")}
    require(problems, f"{program} lists no variants")
    return [[program, "--variant", name, "--problem", problems[name]] for name in problems]


class Chapters(SideBySide):
    def test_every_variant_is_clean(self):
        def check(command, folder):
            # Multigrid takes one size or the other, as its grid is of points or of cells.
            for size in "129", "128":
                done = run(
                    [*command, "--size", size, "--iterations", "3"], folder, SECONDS_TO_CHECK
                )
                if "the nearest sizes are" not in done.stderr:
                    break
            require(done.returncode == 0 and "check    pass" in done.stdout, describe(done))

        self.for_each([c for each in checked_programs() for c in commands_for(each)], check)

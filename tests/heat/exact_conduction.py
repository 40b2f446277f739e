"""exact_conduction.py CHAPTER FIRST LAST: seeded hard problems, against a direct solve.

The network is solved with 80 digits. A run that exits with 0 and no warning must keep the manual's
promise. Chapter 23 gets plates and volumes, steady and in time. Prints how many runs warned.
"""

import json
import math
import re
import subprocess
import sys
from array import array
from decimal import Decimal, getcontext
from pathlib import Path

from random_bodies import Case

getcontext().prec = 80
GAMMA = 1 - 1 / Decimal(2).sqrt()


class Elimination:
    """Each cell may have a further conductance, its inertia, to a temperature that is its aim."""

    def __init__(self, case, inertia):
        self.case, self.inertia, self.cells = case, inertia, case.solid_cells()
        self.links, self.diagonal = {cell: {} for cell in self.cells}, {}
        ground = {cell: inertia.get(cell, 0) for cell in self.cells}
        for cell in self.cells:
            for beyond, conductance, known, _ in case.faces(cell, 0):
                if known is None:
                    self.links[cell][beyond] = conductance
                else:
                    ground[cell] += conductance
        for cell in self.cells:
            self.diagonal[cell] = ground[cell] + sum(self.links[cell].values())
            for other, conductance in self.links[cell].items():
                share, row = conductance / self.diagonal[cell], self.links[other]
                del row[cell]
                ground[other] += share * ground[cell]
                for third, further in self.links[cell].items():
                    if third != other:
                        row[third] = row.get(third, 0) + share * further

    def solve(self, time, aim):
        case, heat, exact = self.case, {}, {}
        for cell in self.cells:
            heat[cell] = case.numbers(case.owner[cell], time)["source"] * case.volume
            heat[cell] += self.inertia.get(cell, 0) * aim.get(cell, 0)
            heat[cell] += sum(c * (known or 0) + q for _, c, known, q in case.faces(cell, time))
        for cell in self.cells:
            for other, conductance in self.links[cell].items():
                heat[other] += conductance / self.diagonal[cell] * heat[cell]
        for cell in reversed(self.cells):
            around = sum(c * exact[other] for other, c in self.links[cell].items())
            exact[cell] = (heat[cell] + around) / self.diagonal[cell]
        return exact


def solve(case):
    """The temperatures at the end, and the time for which its loads were taken."""
    if not case.is_in_time:
        return Elimination(case, {}).solve(0, {}), 0
    step = Decimal(case.step)
    inertia = {
        cell: Decimal(case.parts[case.owner[cell]]["capacity"]) * case.volume / (GAMMA * step)
        for cell in case.solid_cells()
    }
    elimination, exact = Elimination(case, inertia), dict.fromkeys(inertia, Decimal(case.initial))
    for n in range(case.steps):
        first = elimination.solve((n + GAMMA) * step, exact)
        aim = {cell: old + (1 - GAMMA) / GAMMA * (first[cell] - old) for cell, old in exact.items()}
        time = (n + 1 - Decimal("1e-8")) * step
        exact = elimination.solve(time, aim)
    return exact, time


def flows_of(case, exact, time):
    """The heat through each face of the surface, by part."""
    flows = {}
    for cell, own in exact.items():
        for name, conductance, known, flux in case.faces(cell, time):
            if known is not None and "void" not in case.parts[name]:
                flows.setdefault(name, []).append(conductance * (known - own) + flux)
    return flows


def faults_in(values, case, exact, time):
    found = array("d", Path("t.npy").read_bytes()[-8 * math.prod(case.cells) :])
    strides = [math.prod(case.cells[:axis]) for axis in range(len(case.cells))]
    largest = max(abs(values["min"]), abs(values["max"]), 1)
    last_digits = 1e-13 * case.steps * largest if case.is_in_time else 4 * math.ulp(largest)
    least_share = 1e-3 if case.is_in_time else 1e-12
    allowed = 1e-5 * (values["max"] - values["min"]) + last_digits
    for cell, value in exact.items():
        error = found[sum(n * s for n, s in zip(cell, strides, strict=True))] - float(value)
        if not abs(error) <= allowed:
            yield f"cell {cell} is off by {error}, and may be by {allowed}"
            break
    flows = flows_of(case, exact, time)
    gross = {name: float(sum(map(abs, faces))) for name, faces in flows.items()}
    for name, faces in flows.items():
        flow, reported = float(sum(faces)), values[f"heat_flow.{name}"]
        size = max(abs(flow), 1e-4 * gross[name], least_share * sum(gross.values()))
        if size > 1e-40 and not abs(reported - flow) <= 1e-4 * size:
            yield f"heat_flow.{name} is {reported}, and should be {flow}"


def runs_for(chapter, seed):
    if chapter == "23":
        return Case(seed, is_volume=seed % 2 == 1, is_in_time=seed % 4 >= 2), [[]]
    case = Case(seed)
    return case, [["--variant", "cg"], ["--coarsest", case.random.choice(["4", "64", "64"])]]


def main():
    chapter, faults, runs, warned = sys.argv[1], [], 0, 0
    for seed in range(int(sys.argv[2]), int(sys.argv[3]) + 1):
        (case, flag_lists), exact = runs_for(chapter, seed), None
        Path("p.ini").write_text(case.text())
        for flags in flag_lists:
            command = [f"chapter{chapter}/run", "p.ini", "--json", "--output", "t.npy", *flags]
            command += ["--size", re.search(r"cells = (.*)", case.text())[1].replace(" ", "")]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if "nothing determines" in done.stderr or "no solid cell" in done.stderr:
                break
            runs += 1
            if done.returncode != 0:
                faults.append(f"seed {seed} {flags}: {done.stderr}")
            elif json.loads(done.stdout)["warnings"]:
                warned += 1
                print(f"seed {seed} {flags}: {done.stderr}", file=sys.stderr)
            else:
                exact = exact or solve(case)
                values = json.loads(done.stdout)["values"]
                faults += [f"seed {seed} {flags}: {f}" for f in faults_in(values, case, *exact)]
    print(json.dumps({"runs": runs, "warned": warned}))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

"""Seeded problem files of boxes, with wild contrasts, and the network that each stands for.

A cell is its indices along x, y and perhaps z. A known temperature or a source may have a `rate`,
which makes it a straight line in time.
"""

import itertools
import math
import random
from decimal import Decimal

EDGES = ["left", "right", "bottom", "top", "front", "back"]
DRIVEN = ("temperature", "ambient", "source")


class Case:
    def __init__(self, seed, is_volume=False, is_in_time=False):
        self.random = r = random.Random(seed)
        self.is_in_time = is_in_time
        self.cells = r.sample([r.randint(3, 150), r.randint(3, 20)], 2)
        self.widths = r.sample([1e-4, 1e-4 * self.up_to(1e4)], 2)
        if is_volume:
            self.cells = r.sample([r.randint(3, 30), r.randint(1, 8), r.randint(3, 8)], 3)
            self.widths.append(1e-4 * self.up_to(1e2))
        self.edges = EDGES[: 2 * len(self.cells)]
        self.contrast = r.choice([1e3, 1e8, 1e12, 1e12])
        self.offset = r.choice([0, 273, 1273])
        self.heated = r.random() < 0.4
        self.parts = {"domain": self.material()}
        for edge in self.edges:
            self.parts[edge] = r.choice([self.pinned, self.fluid, self.flux, dict])()
        self.parts[r.choice(self.edges)] = r.choice([self.pinned, self.fluid])()
        self.owner = dict.fromkeys(itertools.product(*map(range, self.cells)), "domain")
        for n in range(r.randint(1, 7)):
            self.add_region(f"r{n}")
        if is_in_time:
            self.add_time()

    def up_to(self, most):
        return float(f"{most ** self.random.choice([0, 1, self.random.random()]):.3g}")

    def material(self):
        source = self.heated * self.random.choice([0, 1, -1]) * self.up_to(1e4)
        return {"conductivity": 1e-4 * self.up_to(self.contrast), "source": source}

    def pinned(self):
        return {"temperature": self.offset + self.random.choice([0, 1, 20, 100])}

    def fluid(self):
        return {"h": 0.01 * self.up_to(1e6), "ambient": self.pinned()["temperature"]}

    def flux(self):
        return {"flux": self.heated * self.up_to(100)}

    def add_region(self, name):
        r = self.random
        spans = [sorted(r.sample(range(count + 1), 2)) for count in self.cells]
        kind = r.choice([self.material] * 5 + [self.pinned, self.fluid, lambda: {"void": "true"}])
        where = " && ".join(
            f"{axis} > {low * width} && {axis} < {high * width}"
            for axis, (low, high), width in zip("xyz", spans, self.widths, strict=False)
        )
        self.parts[name] = kind() | {"where": where}
        self.owner |= dict.fromkeys(itertools.product(*(range(*span) for span in spans)), name)

    def add_time(self):
        r = self.random
        self.step, self.steps = 1e-3 * self.up_to(1e6), r.randint(1, 4)
        self.initial = self.offset + r.choice([0, 10])
        for part in self.parts.values():
            if "conductivity" in part:
                part["capacity"] = 1e3 * self.up_to(1e4)
            if any(key in part for key in DRIVEN) and r.random() < 0.5:
                part["rate"] = r.randint(-5, 5) / self.step

    def text(self):
        lengths = zip(["width", "height", "depth"], self.cells, self.widths, strict=False)
        self.parts["domain"] |= {name: count * width for name, count, width in lengths}
        self.parts["domain"]["cells"] = " x ".join(map(str, self.cells))
        shown = {"domain", *self.edges, *self.owner.values()}
        lines = []
        for name, part in self.parts.items():
            if name in shown:
                rise = f" + ({part['rate']}) * time" if "rate" in part else ""
                lines.append(f"[{'region ' if 'where' in part else ''}{name}]")
                lines += [
                    f"{k} = {v}{rise * (k in DRIVEN)}" for k, v in part.items() if k != "rate"
                ]
        if self.is_in_time:
            lines += ["[time]", f"end = {self.steps * self.step}", f"step = {self.step}"]
            lines.append(f"initial = {self.initial}")
        return "\n".join(lines) + "\n"

    def numbers(self, name, time):
        part = {k: Decimal(v) for k, v in self.parts[name].items() if not isinstance(v, str)}
        return {k: v + part.get("rate", 0) * time * (k in DRIVEN) for k, v in part.items()}

    @property
    def volume(self):
        return math.prod(map(Decimal, self.widths))

    def solid_cells(self):
        """In an order that keeps neighbours close together."""
        axes = sorted(range(len(self.cells)), key=lambda axis: -self.cells[axis])
        cells = [c for c, name in self.owner.items() if "conductivity" in self.parts[name]]
        return sorted(cells, key=lambda cell: [cell[axis] for axis in axes])

    def faces(self, cell, time):
        """For each: what lies beyond, the conductance, the known temperature and the flux."""
        own = self.parts[self.owner[cell]]
        for side, edge in enumerate(self.edges):
            axis = side // 2
            other = tuple(n + (a == axis) * (side % 2 * 2 - 1) for a, n in enumerate(cell))
            name = self.owner.get(other, edge)
            part = self.numbers(name, time)
            length = Decimal(self.widths[axis])
            area, half = self.volume / length, length / 2 / Decimal(own["conductivity"])
            if "conductivity" in part:
                yield other, area / (half + length / 2 / part["conductivity"]), None, 0
            elif "temperature" in part:
                yield name, area / half, part["temperature"], 0
            elif "h" in part:
                yield name, area / (half + 1 / part["h"]), part["ambient"], 0
            else:
                yield name, 0, 0, area * part.get("flux", 0)

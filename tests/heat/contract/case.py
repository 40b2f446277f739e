"""A problem file in the making, its exact values, and the draws that every kind shares."""

import math
import random

AXES = "xyz"
EDGES = [("left", "right"), ("bottom", "top"), ("front", "back")]


def short(number):
    """As an engineer would write it."""
    return float(f"{number:.3g}")


def shifted(axis, origin):
    """The formula for a coordinate that is counted from `origin`."""
    name = AXES[axis]
    return f"({name} {'-' if origin > 0 else '+'} {abs(origin)})" if origin else name


def surface(name, least, mean, most):
    return {f"surface.{name}.min": least, f"surface.{name}.mean": mean, f"surface.{name}.max": most}


class Case:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.domain = {}
        self.sections = {"domain": self.domain}
        self.tables = {}  # the text of each file that the problem names
        self.exact = {}  # by the keys of the program's `values`
        self.range = None  # of the solid's temperatures, over the whole run
        self.end = None
        self.history = None  # the exact values at any time, if the rows are to be checked
        self.accuracy = self.pick(*[0.01] * 8, 0.003, 0.03)
        self.base = self.pick(0, 20, 20, 85, 293.15)

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, share):
        return self.random.random() < share

    def draw(self, low, high):
        """Evenly in the logarithm."""
        return short(low * (high / low) ** self.random.random())

    def between(self, low, high):
        return low + (high - low) * self.random.random()

    def geometry(self):
        """For a problem that varies along one axis only."""
        return self.pick("planar", "planar", "axisymmetric", "volume")

    def set_box(self, lengths, is_ring=False, origin=(0, 0, 0)):
        self.lengths, self.is_ring = lengths, is_ring
        self.domain |= zip(("width", "height", "depth"), lengths, strict=False)
        self.domain |= {f"{AXES[a]}0": origin[a] for a in range(len(lengths)) if origin[a]}
        if is_ring:
            self.domain["geometry"] = "axisymmetric"
        self.edges = [name for pair in EDGES[: len(lengths)] for name in pair]
        self.measure = "volume" if len(lengths) == 3 else "area"

    def set_time(self, end, initial, history):
        self.end = end
        self.sections["time"] = {"end": end, "initial": initial}
        if self.chance(0.75):
            self.sections["time"]["step"] = end / self.pick(1, 2, 3.7, 10, 20, 41.3, 100)
            self.history = history if self.chance(0.5) else None

    def add_probe(self, name, point):
        self.sections[f"probe {name}"] = dict(zip(AXES, point, strict=False))

    def add_table(self, name, header, rows, argument):
        lines = self.pick([], [header], ["Measured in the laboratory", header])
        lines += [f"{x},{y}" for x, y in rows]
        self.tables[name] = self.pick("\n", "\r\n").join([*lines, ""])
        return f"table({name}, {argument})"

    def finish(self):
        """Draws the grid, and fills in what the kind left unsaid: no source, insulated edges."""
        most = {2: (128, 48), 3: (24, 12)}[len(self.lengths)][bool(self.end)]
        counts = [round(self.draw(3, most)) for _ in self.lengths]
        if self.chance(0.75):
            self.domain["cells"] = self.pick(counts[0], " x ".join(map(str, counts)))
        if self.accuracy != 0.01:
            self.domain["accuracy"] = self.accuracy
        zeros = ["source"] + [f"heat_flow.{edge}" for edge in self.edges]
        if self.end:
            zeros += ["heat_made"] + [f"heat.{edge}" for edge in self.edges]
        self.exact = dict.fromkeys(zeros, 0) | self.exact
        self.range = self.range or self.exact["max"] - self.exact["min"]
        assert self.range > 0 and all(map(math.isfinite, self.exact.values()))

    def text(self):
        return "\n".join(
            f"[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())
            for name, keys in self.sections.items()
            if keys
        )

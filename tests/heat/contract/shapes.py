"""Ways to lay a problem in one coordinate, r, into a box: as a wall, a cylinder or a sphere.

A surface at r has the area `spread * r^power`. Each shape sets the case's box, writes the
formulas for its layers, and knows which insulated edges run along r.
"""

import math

from .case import AXES, EDGES, shifted, short


class Wall:
    """Flat layers across any axis, from r = 0."""

    power = 0

    def __init__(self, case, thickness):
        self.case, geometry = case, case.geometry()
        is_ring, count = geometry == "axisymmetric", 3 if geometry == "volume" else 2
        self.axis = 1 if is_ring else case.random.randrange(count)
        lengths = [short(thickness * case.draw(0.3, 10)) for _ in range(count)]
        lengths[self.axis] = thickness
        self.origin = [0, 0, 0]
        self.origin[self.axis] = case.pick(0, 0, short(thickness * case.between(-2, 2)))
        case.set_box(lengths, is_ring, self.origin)
        self.section = math.prod(lengths) / thickness
        self.spread = math.pi * lengths[0] ** 2 if is_ring else self.section
        self.ends = EDGES[self.axis]
        self.r = shifted(self.axis, self.origin[self.axis])
        sides = [edge for edge in case.edges[is_ring:] if edge not in self.ends]
        self.sides = dict.fromkeys(sides, 0)  # with the power of r that weights their means

    def layer(self, low, high):
        name, start = AXES[self.axis], self.origin[self.axis]
        plain = f"{name} > {start + low:.15g} && {name} < {start + high:.15g}"
        centred = f"abs({self.r} - {(low + high) / 2:.15g}) < {(high - low) / 2:.15g}"
        return self.case.pick(plain, plain, centred)

    def measure(self, low, high):
        return self.section * (high - low)

    def point(self, r):
        point = [short(length * self.case.between(0, 0.99)) for length in self.case.lengths]
        point[self.axis] = self.origin[self.axis] + r
        return point

    def set_ends(self, inner, outer, faces):
        self.case.sections |= zip(self.ends, (inner, outer), strict=True)


class Round:
    """A cylinder (power 1) or a sphere (2), off centre or cut by planes of symmetry."""

    ends = ("bore", "outside")

    def __init__(self, case, radius, power, geometry):
        self.case, self.power = case, power
        is_ring, count = geometry == "axisymmetric", 3 if geometry == "volume" else 2
        self.axes = [0] if is_ring and power == 1 else list(range(count))
        if count == 3 and power == 1:
            self.axes.remove(case.pick(0, 1, 2))
        cut = case.pick(0, 0.5, 1)
        self.cuts = [a for a in self.axes if case.chance(cut) or (is_ring and a == 0)]
        lengths, self.centre = [], []
        for axis in range(count):
            before, after = (short(radius * case.between(1.03, 1.25)) for _ in range(2))
            self.centre.append(before if axis in self.axes and axis not in self.cuts else 0)
            lengths.append(short(self.centre[axis] + after))
        case.set_box(lengths, is_ring)
        straight = [a for a in range(count) if a not in self.axes]
        self.share = math.prod(lengths[a] for a in straight) / 2 ** len(self.cuts)
        self.spread = 2 * math.pi * power * self.share * (2 if is_ring else 1)
        self.sides = {EDGES[a][0]: power - 1 for a in self.cuts if a or not is_ring}
        self.sides |= {edge: power for a in straight for edge in EDGES[a]}
        squares = " + ".join(f"{shifted(a, self.centre[a])}^2" for a in self.axes)
        self.compare = case.pick(f"{squares} {{}} {{}}^2", f"sqrt({squares}) {{}} {{}}").format

    def layer(self, low, high):
        within = self.compare("<", high)
        return f"{self.compare('>=', low)} && {within}" if low else within

    def measure(self, low, high):
        count = len(self.axes)
        return self.share * (2, math.pi, 4 * math.pi / 3)[count - 1] * (high**count - low**count)

    def point(self, r):
        way = {a: self.case.between(0.05, 1) for a in self.axes}
        norm = math.hypot(*way.values())
        point = [short(length * self.case.between(0, 0.99)) for length in self.case.lengths]
        for a in self.axes:
            sign = 1 if a in self.cuts else self.case.pick(-1, 1)
            point[a] = self.centre[a] + sign * r * way[a] / norm
        return point

    def set_ends(self, inner, outer, faces):
        case = self.case
        case.sections["region outside"] = {"where": self.compare(">", faces[-1])} | outer
        case.exact[f"{case.measure}.outside"] = math.prod(case.lengths) - self.measure(0, faces[-1])
        if faces[0]:
            case.sections["region bore"] = {"where": self.layer(0, faces[0])} | inner
            case.exact[f"{case.measure}.bore"] = self.measure(0, faces[0])

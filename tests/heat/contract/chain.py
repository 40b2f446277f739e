"""Steady conduction through layers in series, flat or round, and the values that it gives.

The answer comes first. The conditions at the two ends are then written to fit it.
"""

import bisect
import itertools
import math

from .case import surface
from .numerics import graded_nodes, integral, nodes, root


def resistance(power, low, high):
    """The integral of r^-power."""
    if power == 0:
        return high - low
    return math.log(high / low) if power == 1 else 1 / low - 1 / high


def content(power, low, high):
    """The integral of r^power."""
    return (high ** (power + 1) - low ** (power + 1)) / (power + 1)


class Chain:
    """`start` is the temperature at the first face, and `inflow` the flux there times r^power.

    `contacts` holds the resistance after each layer that has one.
    """

    def __init__(self, power, faces, conductivities, sources, start, inflow, contacts=None):
        self.power, self.faces = power, faces
        self.conductivities, self.sources = conductivities, sources
        self.starts, self.inflows = [start], [inflow]
        for n, face in enumerate(faces[1:]):
            drop = self.flow(face, n) / face**power * (contacts or {}).get(n, 0)
            self.starts.append(self.temperature(face, n) - drop)
            self.inflows.append(self.flow(face, n))

    def flow(self, r, n):
        return self.inflows[n] + self.sources[n] * content(self.power, self.faces[n], r)

    def temperature(self, r, n):
        low, source = self.faces[n], self.sources[n] / (self.power + 1)
        through = self.inflows[n] - source * low ** (self.power + 1)
        drop = source * (r - low) * (r + low) / 2
        drop += through and through * resistance(self.power, low, r)
        return self.starts[n] - drop / self.conductivities[n]


def fitted(case, temperature, flux, kind, h=None):
    """A condition of this kind under which `flux` enters a surface at this temperature."""
    if kind == "pinned":
        return {"temperature": temperature}
    if kind == "flux":
        return {"flux": flux}
    if kind == "sunlit":
        sun = flux * case.between(0.2, 0.8)
        return {"flux": sun} | fitted(case, temperature, flux - sun, "fluid", h)
    return {"h": h, "ambient": temperature + flux / h}


def record(case, shape, faces, temperature, flow, kinks=()):
    """Adds probes and all the exact values. The two functions take r and the layer's number."""
    layers = list(enumerate(itertools.pairwise(faces)))

    def layer_at(r):
        return min(bisect.bisect(faces, r), len(layers)) - 1

    def at(r):
        return temperature(r, layer_at(r))

    extremes = []
    for n, (low, high) in layers:
        extremes += [temperature(low, n), temperature(high, n)]
        if flow(low, n) * flow(high, n) < 0:
            extremes.append(at(root(lambda r, n=n: flow(r, n), low, high)))
    least, most = min(extremes), max(extremes)
    case.exact |= {"min": least, "max": most}

    inflow, outflow = flow(faces[0], 0), flow(faces[-1], len(layers) - 1)
    case.exact["source"] = shape.spread * (outflow - inflow)
    for name, r, entering in zip(
        shape.ends, (faces[0], faces[-1]), (inflow, -outflow), strict=True
    ):
        if name in case.edges or entering:
            case.exact[f"heat_flow.{name}"] = shape.spread * entering
            case.exact |= surface(name, at(r), at(r), at(r))

    breaks = sorted([*faces, *kinks])

    def rule(low, high):
        return (graded_nodes if shape.power and low else nodes)(low, high)

    for name, power in shape.sides.items():
        total = integral(lambda r, power=power: at(r) * r**power, breaks, rule)
        case.exact |= surface(name, least, total / content(power, faces[0], faces[-1]), most)

    for name in "abc":
        _, (low, high) = case.pick(*layers)
        r = low + (high - low) * round(case.between(0.05, 0.95), 2)
        case.add_probe(name, shape.point(r))
        case.exact[f"probe.{name}"] = at(r)

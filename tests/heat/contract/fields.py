"""Kinds in which a known field is written on every edge: inclusions, and slanted layers."""

import itertools
import math

from .case import EDGES, shifted, short, surface
from .numerics import greatest, nodes


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def unit(vector):
    return [x / math.hypot(*vector) for x in vector]


def direction(case, count):
    return unit([case.pick(-1, 1) * case.between(0.1, 1) for _ in range(count)])


def linear(factors, origin=(0, 0, 0)):
    terms = (f"{factor} * {shifted(a, origin[a])}" for a, factor in enumerate(factors))
    return " + ".join(terms).replace("+ -", "- ")


def faces(case):
    """Each edge's name, its axis, the sign of its outward normal, and its spans."""
    for axis, length in enumerate(case.lengths):
        for name, sign, place in zip(EDGES[axis], (-1, 1), (0, length), strict=True):
            if not (case.is_ring and name == "left"):
                spans = [(0, other) for other in case.lengths]
                spans[axis] = (place, place)
                yield name, axis, sign, spans


def finish(case, formula, temperature, points):
    """With no source, the extremes are on the edges."""
    names = [name for name, *_ in faces(case)]
    case.sections |= {name: {"temperature": formula} for name in names}
    case.exact["min"] = min(case.exact[f"surface.{name}.min"] for name in names)
    case.exact["max"] = max(case.exact[f"surface.{name}.max"] for name in names)
    anywhere = [short(length * case.between(0.05, 0.95)) for length in case.lengths]
    for name, point in zip("abc", [anywhere, *points], strict=False):
        case.add_probe(name, point)
        case.exact[f"probe.{name}"] = temperature(point)


def inclusion(case, count=2):
    """A disc or a sphere in a uniform gradient: uniform inside, and a dipole's field outside."""
    is_ring = count == 2 and case.chance(0.4)
    order = 3 if is_ring else count
    radius, k = case.draw(0.001, 0.2), case.draw(0.1, 50)
    inner = short(k * case.draw(2, 1000) ** case.pick(-1, 1))
    reach = 4 if count == 2 else 2.5
    centre = [short(radius * case.between(1.4, reach)) for _ in range(count)]
    centre[0] *= not is_ring
    case.set_box([short(x + radius * case.between(1.4, reach)) for x in centre], is_ring)
    steepness = case.draw(2, 30) / radius
    slope = [short(steepness * x) for x in ([0, 1] if is_ring else direction(case, count))]
    dipole = (k - inner) / (inner + (order - 1) * k)

    def temperature(point):
        offset = [x - c for x, c in zip(point, centre, strict=True)]
        nearness = radius / max(radius, math.hypot(*offset))
        return case.base + dot(slope, offset) * (1 + dipole * nearness**order)

    def gradient(point, axis):
        offset = [x - c for x, c in zip(point, centre, strict=True)]
        r = math.hypot(*offset)
        bend = slope[axis] - order * dot(slope, offset) * offset[axis] / r**2
        return slope[axis] + dipole * (radius / r) ** order * bend

    for name, axis, sign, spans in faces(case):
        area = total = flow = 0
        for rule in itertools.product(*(nodes(a, b, 4) if b > a else [(a, 1)] for a, b in spans)):
            point, weights = zip(*rule, strict=True)
            weight = math.prod(weights) * (2 * math.pi * point[0] if is_ring else 1)
            area += weight
            total += weight * temperature(point)
            flow += weight * sign * k * gradient(point, axis)
        least = -greatest(lambda point: -temperature(point), spans)
        case.exact |= surface(name, least, total / area, greatest(temperature, spans))
        case.exact[f"heat_flow.{name}"] = flow

    squares = " + ".join(f"{shifted(a, c)}^2" for a, c in enumerate(centre))
    case.domain["conductivity"] = k
    case.sections["region grain"] = {"where": f"{squares} < {radius}^2", "conductivity": inner}
    ball = 4 * math.pi / 3 if count == 3 else math.pi / 2 if is_ring else math.pi
    case.exact[f"{case.measure}.grain"] = ball * radius**count
    factor = f"1 + ({dipole}) * ({radius} / sqrt({squares}))^{order}"
    points = [
        [abs(c + share * radius * x) for c, x in zip(centre, direction(case, count), strict=True)]
        for share in (case.between(0.2, 0.95), case.between(1.02, 1.3))
    ]
    finish(case, f"{case.base} + ({linear(slope, centre)}) * ({factor})", temperature, points)


def beyond(normal, level, spans, power):
    """The integral of (normal . x - level)^power / power! over the part of a box where that base
    is positive. Each integration along an axis raises the power, and leaves two ends."""
    for axis, (low, high) in enumerate(spans):
        if high > low:
            ends = [[*spans[:axis], (x, x), *spans[axis + 1 :]] for x in (low, high)]
            first, last = (beyond(normal, level, end, power + 1) for end in ends)
            return (last - first) / normal[axis]
    return max(0, dot(normal, [x for x, _ in spans]) - level) ** power / math.factorial(power)


def vertices(normal, levels, spans):
    """A box's corners, and the points at which the planes cross its edges."""
    for corner in itertools.product(*spans):
        yield corner
        for level, (axis, (low, high)) in itertools.product(levels, enumerate(spans)):
            x = corner[axis] + (level - dot(normal, corner)) / normal[axis]
            if low < x < high:
                yield (*corner[:axis], x, *corner[axis + 1 :])


def slanted(case, count, shares):
    """Parallel bands, as wide as these shares of the box. The gradient along them is the same
    everywhere, and so is the flux across them."""
    size, k = case.draw(0.01, 1), case.draw(0.03, 5)
    case.set_box([short(size * case.between(1, 2)) for _ in range(count)])
    normal, way = direction(case, count), direction(case, count)
    tangent = unit([w - dot(way, normal) * n for w, n in zip(way, normal, strict=True)])
    is_along, is_across = case.pick((1, 0), (0, 1), (1, 1))
    middle = [length / 2 for length in case.lengths]
    low = dot(normal, middle) - size * (sum(shares) / 2 + case.between(-0.1, 0.2))
    bands, points = [], []
    for share in shares:
        contrast = case.draw(3, 1e4) ** (case.pick(-1, 1) if is_across else 1)
        bands.append((low, low + short(size * share), short(k * contrast)))
        shift = low + size * share * case.between(0.1, 0.9) - dot(normal, middle)
        points.append([x + shift * n for x, n in zip(middle, normal, strict=True)])
        low = bands[-1][1] + case.pick(0, size * case.between(0.01, 0.08))
    along = is_along * case.draw(5, 100) / size
    across = is_across * case.draw(5, 100) / (size + sum((b - a) * k / c for a, b, c in bands))
    slope = [along * t + across * n for t, n in zip(tangent, normal, strict=True)]
    ramps = [(a, b, across * (k / c - 1)) for a, b, c in bands if is_across]

    def temperature(point):
        steps = (rise * min(max(dot(normal, point) - a, 0), b - a) for a, b, rise in ramps)
        return case.base + dot(slope, point) + sum(steps)

    def within(a, b, spans, power=0):
        return beyond(normal, a, spans, power) - beyond(normal, b, spans, power)

    for name, axis, sign, spans in faces(case):
        area = math.prod(case.lengths) / case.lengths[axis]
        mean = case.base + dot(slope, [(a + b) / 2 for a, b in spans])
        mean += sum(rise * within(a, b, spans, 1) for a, b, rise in ramps) / area
        levels = [level for band in bands for level in band[:2]]
        corners = [temperature(point) for point in vertices(normal, levels, spans)]
        case.exact |= surface(name, min(corners), mean, max(corners))
        extra = along * tangent[axis] * sum((c - k) * within(a, b, spans) for a, b, c in bands)
        case.exact[f"heat_flow.{name}"] = sign * (k * area * slope[axis] + extra)

    case.domain["conductivity"] = k
    height = linear(normal)
    for n, (a, b, c) in enumerate(bands):
        where = case.pick(
            f"{height} > {a} && {height} < {b}", f"abs({height} - ({(a + b) / 2})) < {(b - a) / 2}"
        )
        case.sections[f"region band{n}"] = {"where": where, "conductivity": c}
        case.exact[f"{case.measure}.band{n}"] = within(a, b, [(0, x) for x in case.lengths])
    steps = "".join(f" + ({rise}) * min(max({height} - ({a}), 0), {b - a})" for a, b, rise in ramps)
    inside = [p for p in points if all(0 < x < n for x, n in zip(p, case.lengths, strict=True))]
    finish(case, f"{case.base} + ({linear(slope)}){steps}", temperature, inside)


def strip(case):
    slanted(case, 2, [case.draw(0.002, 0.1)])


def slanted_layers(case):
    slanted(case, 2, [case.draw(0.03, 0.25) for _ in range(case.pick(2, 3))])


def slanted_3d(case):
    slanted(case, 3, [case.draw(0.05, 0.4)])


def inclusion_3d(case):
    inclusion(case, 3)

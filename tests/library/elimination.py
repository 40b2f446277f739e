"""Seeded problems with every feature, and their answers by a direct solve in long double."""

from dataclasses import dataclass

import numpy as np
import relax

Wide = np.longdouble


@dataclass
class Answer:
    u: np.ndarray
    is_unknown: np.ndarray
    flows: np.ndarray
    pinned_flow: float
    gross_flow: float


def eliminate(links, anchors, loads):
    """Gaussian elimination that never subtracts, for a column of loads or several."""
    links, anchors, loads = links.copy(), anchors.copy(), loads.copy()
    pivots, u = np.zeros_like(anchors), np.zeros_like(loads)
    for p in range(len(anchors)):
        pivots[p] = anchors[p] + links[p, p + 1 :].sum()
        later = p + 1 + np.flatnonzero(links[p, p + 1 :])
        shares = links[p, later] / pivots[p]
        anchors[later] += shares * anchors[p]
        loads[later] += np.outer(shares, loads[p])
        links[np.ix_(later, later)] += np.outer(shares, links[p, later])
    for p in reversed(range(len(anchors))):
        u[p] = (loads[p] + links[p, p + 1 :] @ u[p + 1 :]) / pivots[p] if pivots[p] else 0
    return u


def value_on(given, shape, axis, cell):
    return Wide(np.broadcast_to(given, np.delete(shape, axis))[tuple(np.delete(cell, axis))])


def faces_of(problem, ks, cell):
    """Each face's axis, end and conductance, and the cell or the side that lies beyond it."""
    shape, steps = ks[0].shape, problem["spacing"]
    for axis, end in np.ndindex(len(shape), 2):
        area, side = Wide(np.prod(steps) / steps[axis]), problem["sides"][axis][end]
        own, index = Wide(ks[axis][cell]), cell[axis] + 2 * end - 1
        other = (*cell[:axis], index % shape[axis], *cell[axis + 1 :])
        if 0 <= index < shape[axis] or (isinstance(side, str) and side == "periodic"):
            k = Wide(ks[axis][other])
            if own > 0 and k > 0 and other != cell:
                yield axis, end, 2 * area / steps[axis] / (1 / own + 1 / k), other
        elif isinstance(side, relax.Flux):
            yield axis, end, area, side
        elif isinstance(side, relax.Convective) and own > 0:
            h = value_on(side.h, shape, axis, cell)
            yield axis, end, area * h / (1 + h * steps[axis] / (2 * own)), side
        elif not isinstance(side, str | relax.Convective):
            yield axis, end, 2 * area * own / steps[axis], relax.Convective(np.inf, side)


def solve_directly(problem, source):
    """Every piece must touch a known value, or the answer is None."""
    k, pinned = problem["k"], problem["pinned"]
    ks = k if isinstance(k, tuple) else (k,) * k.ndim
    shape, volume = ks[0].shape, np.prod(problem["spacing"])
    is_unknown = (sum(ks) > 0) & ~pinned
    number = {tuple(cell): n for n, cell in enumerate(np.argwhere(is_unknown))}
    links = np.zeros((len(number),) * 2, Wide)
    diagonal = Wide(problem["diagonal"][is_unknown]) * volume
    heat = Wide(source[is_unknown]) * volume
    inflows = np.zeros(2 * len(shape) + 1, Wide)
    contacts = []  # node, which flow, conductance, value
    for cell, n in number.items():
        for axis, end, conductance, beyond in faces_of(problem, ks, cell):
            if isinstance(beyond, relax.Flux):
                heat[n] += conductance * value_on(beyond.value, shape, axis, cell)
                inflows[2 * axis + end] += conductance * value_on(beyond.value, shape, axis, cell)
            elif isinstance(beyond, relax.Convective):
                value = value_on(beyond.value, shape, axis, cell)
                contacts.append((n, 2 * axis + end, conductance, value))
            elif pinned[beyond]:
                contacts.append((n, -1, conductance, Wide(problem["pinned_values"][beyond])))
            else:
                links[n, number[beyond]] += conductance

    # Column j has the share of each node's u that is owed to known value j, and the last has what
    # is owed to the heat. Flows then come from differences of known values, and keep their digits.
    contacts += [(n, None, d, Wide(0)) for n, d in enumerate(diagonal) if d > 0]
    loads = np.zeros((len(number), len(contacts) + 1), Wide)
    for j, (n, _, conductance, _) in enumerate(contacts):
        loads[n, j] = conductance
    loads[:, -1] = heat
    parts = eliminate(links, loads[:, :-1].sum(axis=1), loads)
    if not number or (parts[:, :-1].sum(axis=1) < 0.5).any():
        return None
    values = np.array([value for *_, value in contacts])
    gross = abs(heat).sum()
    for n, which, conductance, value in contacts:
        inflow = conductance * (parts[n, :-1] @ (value - values) - parts[n, -1])
        gross += abs(inflow)
        if which is not None:
            inflows[which] += inflow
    u = np.where(pinned, problem["pinned_values"], 0)
    u[is_unknown] = parts[:, :-1] @ values + parts[:, -1]
    return Answer(u, is_unknown, np.float64(inflows[:-1].reshape(-1, 2)), inflows[-1], gross)


def layout_for(random):
    """What the problems of a batch have in common."""
    shape = tuple(random.integers(1, 7, 3) if random.random() < 0.5 else random.integers(1, 15, 2))
    kinds = ["insulated", "fixed", "fixed", "flux", "convective"]
    return {
        "shape": shape,
        "spacing": list(10 ** random.uniform(-1, 0, len(shape))),
        "kinds": [
            ["periodic"] * 2 if random.random() < 0.2 else list(random.choice(kinds, 2))
            for _ in shape
        ],
        "is_directional": random.random() < 0.3,
    }


def problem_for(random, layout, k_scale=1.0, u_scale=1.0):
    """Arguments for a Solver, and a source."""
    shape, contrast = layout["shape"], 1e3 ** random.integers(0, 4)
    offset, heat = 300 * random.integers(2), k_scale * u_scale * random.integers(2)
    powers = random.random(shape)
    k = k_scale * contrast ** (powers.round() if random.random() < 0.5 else powers)
    k *= random.random(shape) >= random.choice([0, 0.2])

    def side_for(kind, axis):
        size = np.delete(shape, axis) if random.random() < 0.5 else ()
        value = np.broadcast_to(random.random(size), np.delete(shape, axis))
        return {
            "fixed": u_scale * (offset + value),
            "flux": relax.Flux(heat * value),
            "convective": relax.Convective(
                k_scale * 10 ** random.uniform(-2, 3, value.shape), u_scale * (offset + value)
            ),
        }.get(kind, str(kind))

    problem = {
        "k": tuple(k * 10 ** random.random(shape) for _ in shape)
        if layout["is_directional"]
        else k,
        "spacing": layout["spacing"],
        "sides": [[side_for(kind, a) for kind in pair] for a, pair in enumerate(layout["kinds"])],
        "diagonal": k_scale * random.random(shape) * (random.random() < 0.3),
        "pinned": (random.random(shape) < random.choice([0, 0.1])) & (k > 0),
        "pinned_values": u_scale * (offset + random.random(shape)),
    }
    return problem, heat * random.random(shape)


def case_for(random, layout, **scales):
    """A problem, its source and its answer; or None if a few tries find none that has one."""
    for _ in range(10):
        problem, source = problem_for(random, layout, **scales)
        if answer := solve_directly(problem, source):
            return problem, source, answer
    return None

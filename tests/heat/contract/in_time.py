"""Kinds that are built on a body's response: cooling, pulses, and steady heating as their limit."""

import math

from . import signals
from .bodies import Ball, Block
from .case import short
from .numerics import graded_nodes, integral


def is_temperature(key):
    return key.split(".")[0] in ("probe", "surface", "min", "max")


def scaled(values, base, factor):
    """A negative factor swaps the least with the greatest."""
    other = {"min": "max", "max": "min"} if factor < 0 else {}
    return {
        key[:-3] + other.get(key[-3:], key[-3:]): base * is_temperature(key) + factor * value
        for key, value in values.items()
    }


def flat_block(case, active, heated="whole", pinned=0.4):
    geometry = case.geometry() if active == 1 else case.pick("planar", "planar", "axisymmetric")
    return Block(case, geometry, active, heated, pinned)


def cool(case, body, fourier):
    end, excess = short(body.slow * fourier), case.pick(-1, 1) * case.draw(10, 250)
    base = case.base + max(0, -excess)
    body.set_surroundings(base)
    body.add_probes(end, from_far_end=True)

    def values(time):
        return scaled(body.cooled(time), base, excess)

    case.set_time(end, base + excess, values)
    case.exact |= values(end)
    case.range = abs(excess) * (1 - body.response(end)["min"])


def heat(case, body, fourier, draw_signal):
    end = short(body.slow * fourier)
    signal = draw_signal(case, end)
    body.set_surroundings(case.base)
    body.add_probes(end, from_far_end=False)

    def warmest(time):
        def part(age):
            moment = min(time - age, math.nextafter(time, 0))
            return signal.value(moment) * math.prod(rod.at(0, age) for rod in body.rods)

        ages = sorted(time - t for t in {0, time, *signal.switches} if 0 <= t <= time)
        return integral(part, ages, graded_nodes)

    def values(time):
        return scaled(body.driven(signal.value, signal.switches, time), case.base, strength)

    peak = max(map(warmest, [*signal.peaks, end]))
    strength = short(case.draw(10, 300) / peak)
    body.set_heating(strength, "" if signal.formula == "1" else f" * {signal.formula}")
    case.set_time(end, case.base, values)
    case.exact |= values(end)
    case.range = strength * peak


def settle(case, body):
    """A steady state is the integral of the response over all time."""
    body.set_surroundings(case.base)
    body.add_probes(body.slow, from_far_end=False)
    long = body.slow
    while body.response(long)["stored"] > 1e-5 * body.released:
        long *= 1.5
    values = body.driven(lambda _: 1, [], 3 * long)
    values = {k: v for k, v in values.items() if not k.startswith(("heat.", "heat_made", "stored"))}
    strength = short(case.draw(10, 300) / values["max"])
    body.set_heating(strength, "")
    case.exact |= scaled(values, case.base, strength)


def rectangle(case):
    settle(case, flat_block(case, 2, case.pick("whole", "part", "patch", "face")))


def box_3d(case):
    settle(case, Block(case, "volume", 3, case.pick("whole", "part", "patch")))


def half_space(case):
    fourier = case.draw(1e-6, 1e-2)
    if case.chance(0.35):
        heat(case, flat_block(case, 1, "face"), fourier, signals.constant)
    else:
        cool(case, flat_block(case, 1), fourier)


def cooling(case):
    cool(case, flat_block(case, case.pick(1, 2, 2)), case.draw(0.005, 20))


def cooling_round(case):
    cool(case, Ball(case, *case.pick((1, "planar"), (2, "axisymmetric"))), case.draw(0.01, 5))


def pulses(case, draw_signal=signals.train):
    body = flat_block(case, 1, case.pick("whole", "part", "face"))
    heat(case, body, case.draw(0.03, 10), draw_signal)


def short_pulses(case):
    pulses(case, signals.bursts)


def gaussian_pulse(case):
    pulses(case, signals.gaussian)


def duty_table(case):
    pulses(case, signals.duty_cycle)


def local_pulses(case):
    body = flat_block(case, 2, case.pick("part", "part", "patch"))
    heat(case, body, case.draw(0.03, 3), case.pick(signals.train, signals.bursts))


def ambient_pulses(case):
    """Each switch of the surroundings starts a cooling of its own."""
    body, rise = flat_block(case, 1), case.draw(10, 300)
    end = short(body.slow * case.draw(0.05, 10))
    signal = signals.train(case, end)
    body.set_surroundings(f"{case.base} + {rise} * {signal.formula}")
    body.add_probes(end, from_far_end=True)

    def values(time, response):
        total = {}
        for n, switch in enumerate(t for t in signal.switches if t < time):
            for key, value in response(time - switch).items():
                total[key] = total.get(key, 0) + (-1) ** n * (is_temperature(key) - value)
        return total

    case.set_time(end, case.base, None)
    case.range = rise * max(values(t, body.response)["min"] for t in [*signal.peaks, end])
    # The extremes may now lie anywhere between the ends.
    exact = scaled(values(end, body.cooled), case.base, rise)
    case.exact |= {key: v for key, v in exact.items() if not key.endswith(("min", "max"))}


def in_time_3d(case):
    form = case.pick("box", "sphere", "pulses")
    if form == "pulses":
        heat(case, Block(case, "volume", 3, "part"), case.draw(0.05, 1), signals.bursts)
    else:
        body = Block(case, "volume", 3) if form == "box" else Ball(case, 2, "volume")
        cool(case, body, case.draw(0.03, 2))

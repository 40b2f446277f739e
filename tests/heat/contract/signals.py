"""Courses of heating up to a time `end`, each as a formula and as a function between 0 and 1."""

import bisect
import itertools
import math
import typing

from .case import short


class Signal(typing.NamedTuple):
    formula: str
    value: typing.Callable[[float], float]
    switches: list[float]  # it is smooth between these
    peaks: list[float]  # the body is warmest at one of these, or nearly so


def square(formula, pulses, end):
    switches = [t for pulse in pulses for t in pulse if t < end]
    peaks = [stop for _, stop in pulses if stop < end]
    return Signal(formula, lambda t: any(a <= t < b for a, b in pulses), switches, peaks)


def train(case, end):
    """The run ends well away from a switch."""
    count, duty = case.random.randint(1, 6), case.draw(1e-3, 0.6)
    phase = case.between(duty + 0.1, 0.95) if duty < 0.1 or case.chance(0.7) else duty / 2
    period = short(end / (count + phase))
    width = short(period * duty)
    pulses = [(n * period, n * period + width) for n in range(count + 1)]
    return square(f"(mod(time, {period}) < {width} ? 1 : 0)", pulses, end)


def bursts(case, end):
    """Short pulses, at times that no number in the formula gives away."""
    pulses, tests = [], []
    for slot in case.random.sample(range(1, 9), case.pick(1, 2, 3)):
        seed = short((end * (slot + case.between(0.1, 0.7)) / 10) ** 2)
        start, width = math.sqrt(seed), short(end * case.draw(1e-6, 1e-2))
        if case.chance(0.5):
            tests.append(f"abs(time - sqrt({seed})) < {width}")
            pulses.append((start - width, start + width))
        else:
            tests.append(f"(time > sqrt({seed}) && time < sqrt({seed}) + {width})")
            pulses.append((start, start + width))
    return square(f"({' || '.join(tests)} ? 1 : 0)", sorted(pulses), end)


def gaussian(case, end):
    centre, width = short(end * case.between(0.2, 0.9)), short(end * case.draw(1e-4, 0.1))
    return Signal(
        f"exp(-((time - {centre}) / {width})^2)",
        lambda t: math.exp(-(((t - centre) / width) ** 2)),
        [centre + n * width for n in range(-6, 7)],
        [centre + n * width for n in (0.2, 0.5, 1, 1.5, 2.2) if centre + n * width < end],
    )


def interpolated(rows):
    def value(x):
        n = min(max(bisect.bisect(rows, (x,)), 1), len(rows) - 1)
        (x0, y0), (x1, y1) = rows[n - 1 : n + 1]
        return y0 + (y1 - y0) * (x - x0) / (x1 - x0)

    return value


def duty_cycle(case, end):
    """A table with one narrow spike among its rows."""
    spike, width = end * case.between(0.1, 0.9), end * case.draw(1e-4, 0.02)
    times = [0, short(end * 1.1)] + [short(end * case.between(0.02, 1)) for _ in range(3)]
    level = case.pick(1, width / end)
    rows = {t: short(level * case.between(0, 0.5)) for t in times if abs(t - spike) > width}
    rows = sorted((rows | {spike - width: 0, spike: 1, spike + width: 0}).items())
    times = [t for t, _ in rows if t < end]
    falls = [(a, b) for (a, high), (b, low) in itertools.pairwise(rows) if high > low]
    peaks = [min(end, a + (b - a) * share) for a, b in falls for share in (0.05, 0.33, 0.65, 0.95)]
    formula = case.add_table("duty.csv", "time,load", rows, "time")
    return Signal(formula, interpolated(rows), times, peaks)


def constant(case, end):
    return Signal("1", lambda _: 1, [], [])

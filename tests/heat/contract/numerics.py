"""The little numerical analysis that the exact answers need, each good to 1e-10 or better."""

import cmath
import functools
import itertools
import math


def root(f, low, high):
    """Where f changes sign, by bisection."""
    starts_negative = f(low) < 0
    for _ in range(64):
        middle = (low + high) / 2
        low, high = (middle, high) if (f(middle) < 0) == starts_negative else (low, middle)
    return middle


@functools.cache
def gauss(count):
    """The points and weights of Gauss and Legendre's rule on [0, 1]."""
    rule = []
    for i in range(count):
        x = math.cos(math.pi * (i + 0.75) / (count + 0.5))
        for _ in range(8):
            before, now = 1, x
            for n in range(2, count + 1):
                before, now = now, ((2 * n - 1) * x * now - (n - 1) * before) / n
            slope = count * (x * now - before) / (x * x - 1)
            x -= now / slope
        rule.append(((1 - x) / 2, 1 / ((1 - x * x) * slope**2)))
    return rule


def nodes(low, high, panels=1):
    """Points and weights that integrate a smooth function."""
    width = (high - low) / panels
    return [(low + (n + x) * width, w * width) for n in range(panels) for x, w in gauss(12)]


def graded_nodes(low, high):
    """The same for a function that is smooth in ln(x), and no worse than x^-1/2 at 0."""
    low, high = math.log(low or high * 1e-20), math.log(high)
    panels = max(1, math.ceil((high - low) / 2))
    return [(math.exp(u), w * math.exp(u)) for u, w in nodes(low, high, panels)]


def integral(f, breaks, rule=nodes):
    """From the first break to the last, of a function that is smooth between them."""
    return sum(w * f(x) for a, b in itertools.pairwise(breaks) if b > a for x, w in rule(a, b))


def greatest(f, spans):
    """Of a smooth function in a box: climb from each of the best few samples."""
    samples = itertools.product(*({a + (b - a) * n / 24 for n in range(25)} for a, b in spans))
    peaks = []
    for point in sorted(samples, key=f)[-4:]:
        share = 1 / 24
        while share > 1e-7:
            around = [
                {min(b, max(a, x + n * share * (b - a))) for n in (-1, 0, 1)}
                for x, (a, b) in zip(point, spans, strict=True)
            ]
            best = max(itertools.product(*around), key=f)
            point, share = (best, share) if f(best) > f(point) else (point, share / 2)
        peaks.append(f(point))
    return max(peaks)


def scaled_bessel(order, z):
    """exp(-z) I_order(z), for a complex z with a positive real part."""
    if abs(z) < 40:
        angles = [math.pi * (n + 0.5) / 48 for n in range(48)]
        return sum(cmath.exp(z * (math.cos(a) - 1)) * math.cos(order * a) for a in angles) / 48
    term = total = 1
    for n in range(1, 12):
        term *= ((2 * n - 1) ** 2 - 4 * order**2) / (8 * n * z)
        total += term
    return total / cmath.sqrt(2 * math.pi * z)


def contour(count=24):
    """The upper half of Talbot's contour, with Weideman's constants, and its weights."""
    for n in range(count // 2):
        angle = (2 * n + 1) * math.pi / count
        cot = 1 / math.tan(0.6407 * angle)
        z = count * complex(0.5017 * angle * cot - 0.6122, 0.2645 * angle)
        slope = complex(0.5017 * (cot - 0.6407 * angle * (1 + cot**2)), 0.2645)
        yield z, 2 * cmath.exp(z) * slope


CONTOUR = list(contour())


def invert(transform, time):
    """The function of time that has this Laplace transform."""
    return sum((weight * transform(z / time)).imag for z, weight in CONTOUR) / time

"""How heat that is released at time 0 spreads along one coordinate, by Laplace's transform.

Unlike a series, that is as quick and as exact at the shortest times as at the longest.
"""

import cmath
import dataclasses

from .numerics import invert, scaled_bessel

PINNED = 1e30  # as a value of h


@dataclasses.dataclass
class Rod:
    """A slab (power 0), a cylinder (1) or a sphere (2), insulated at r = 0 and cooled at `length`.

    It starts at 1 as far as `band`, and at 0 beyond. A band of 0 stands for a unit of content at
    r = 0. Only a slab's band may be short of its length. It is always warmest at 0, and coolest at
    the far end.
    """

    power: int
    length: float
    band: float
    conductivity: float
    capacity: float
    h: float

    def mode(self, p, r):
        """The solution that is regular at 0, and its slope, each over exp(p r)."""
        if self.power == 1:
            return scaled_bessel(0, p * r), p * scaled_bessel(1, p * r)
        fall = cmath.exp(-2 * p * r)
        cosh, sinh = (1 + fall) / 2, (1 - fall) / 2
        if self.power == 0:
            return cosh, p * sinh
        return (sinh / (p * r), (cosh - sinh / (p * r)) / r) if r else (1, 0)

    def tail(self, p, r):
        """Beyond the band, s times the transform in a slab that has no far end."""
        if not self.band:
            return p * cmath.exp(-p * r)
        return (cmath.exp(p * (self.band - r)) - cmath.exp(-p * (self.band + r))) / 2

    def transform(self, s, r):
        p, cooling = cmath.sqrt(s * self.capacity / self.conductivity), self.h / self.conductivity
        value, slope = self.mode(p, self.length)
        if r == self.length:
            arriving = slope if self.power else p * self.tail(p, r)
            return arriving / (slope + cooling * value) / s
        echo = self.mode(p, r)[0] * cmath.exp(p * (r - self.length)) / (slope + cooling * value)
        if self.power:
            return (1 - cooling * echo) / s
        if r < self.band:
            free = 1 - (cmath.exp(p * (r - self.band)) + cmath.exp(-p * (r + self.band))) / 2
        else:
            free = self.tail(p, r)
        return (free + (p - cooling) * self.tail(p, self.length) * echo) / s

    def at(self, r, time):
        return invert(lambda s: self.transform(s, r), time)

    @property
    def first_mean(self):
        return (self.band or 1) / self.length

    def mean(self, time):
        lost = self.h * invert(lambda s: self.transform(s, self.length) / s, time)
        return self.first_mean - lost * (self.power + 1) / (self.length * self.capacity)

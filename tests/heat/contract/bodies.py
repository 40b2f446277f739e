"""Bodies of one material whose response to a release of heat is a product of rods' responses.

The response to any course of heating follows from that by Duhamel's integral.
"""

import collections
import itertools
import math

from .case import EDGES, shifted, short, surface
from .numerics import graded_nodes, integral
from .rods import PINNED, Rod
from .shapes import Round


class Body:
    """Subclasses set `rods`, `volume`, `faces` (a name, a rod's number, whether it is the far end,
    an area) and `conditions` (the keys of each cooled face's section, and its h)."""

    def __init__(self, case):
        self.case, self.probes = case, {}
        self.size, self.k = case.draw(0.005, 0.5), case.draw(0.2, 200)
        density, specific_heat = case.draw(800, 9000), case.draw(400, 1500)
        self.capacity = density * specific_heat
        self.slow = self.size**2 * self.capacity / self.k  # the time at a Fourier number of 1
        case.domain["conductivity"] = self.k
        apart = {"density": density, "specific_heat": specific_heat}
        case.domain |= case.pick({"capacity": self.capacity}, apart)

    def film(self, pinned):
        biot = self.case.draw(0.1, 30)
        return PINNED if self.case.chance(pinned) else short(biot * self.k / self.size)

    def set_surroundings(self, temperature):
        for keys, h in self.conditions:
            keys |= (
                {"temperature": temperature} if h == PINNED else {"h": h, "ambient": temperature}
            )

    def add_probes(self, time, from_far_end):
        """Within the depth that heat reaches in this time."""
        for name in "ab":
            places = []
            for rod in self.rods:
                depth = math.sqrt(time * rod.conductivity / rod.capacity)
                reach = min(rod.length, 2 * depth + (0 if from_far_end else rod.band))
                r = short(reach * self.case.between(0.02, 0.95))
                places.append(rod.length - r if from_far_end else r)
            self.probes[name] = places
            self.case.add_probe(name, self.point(places))

    def response(self, time):
        """The values at this time after the release, with the surroundings at 0."""
        near = [rod.at(0, time) for rod in self.rods]
        far = [rod.at(rod.length, time) for rod in self.rods]
        means = [rod.mean(time) for rod in self.rods]
        values = {"min": math.prod(far), "max": math.prod(near)}
        values["stored"] = self.capacity * self.volume * math.prod(means)
        for name, places in self.probes.items():
            pairs = zip(self.rods, places, strict=True)
            values[f"probe.{name}"] = math.prod(rod.at(r, time) for rod, r in pairs)
        for name, n, is_far, area in self.faces:
            own = (far if is_far else near)[n]
            least, mean, most = (own * math.prod(v[:n] + v[n + 1 :]) for v in (far, means, near))
            values |= surface(name, least, mean, most)
            values[f"heat_flow.{name}"] = -is_far * self.rods[n].h * area * mean
        return values

    @property
    def released(self):
        return self.capacity * self.volume * math.prod(rod.first_mean for rod in self.rods)

    def driven(self, rate, switches, time):
        """The values when `rate(t)` releases are made in each second. It is smooth between the
        switches."""
        breaks = [0, *sorted(t for t in switches if 0 < t < time), time]
        values, earlier = collections.defaultdict(float), 0
        for start, stop in itertools.pairwise(breaks):
            for age, weight in graded_nodes(time - stop, time - start):
                moment = min(time - age, math.nextafter(stop, 0))
                now, so_far = rate(moment), earlier + integral(rate, [start, moment])
                for key, value in self.response(age).items():
                    values[key] += weight * now * value
                    if key.startswith("heat_flow."):
                        values[key.replace("_flow", "")] += weight * so_far * value
            earlier += integral(rate, [start, stop])
        return values | {"source": self.released * rate(time), "heat_made": self.released * earlier}

    def cooled(self, time):
        """The values when the whole body starts 1 degree above its surroundings."""
        values = self.response(time)
        values["stored"] -= self.released
        flows = [key for key in values if key.startswith("heat_flow.")]
        cooling = self.driven(lambda _: 1, [], time)
        return values | {key.replace("_flow", ""): cooling[key] for key in flows}


class Block(Body):
    """A slab, a bar, a box or a short cylinder, in which `active` axes are cooled.

    The heat is released in the `whole` of it, in a `part`, on a `face` or on a `patch` of one. The
    warm end of a rod is at either edge, or in the middle with the rod mirrored.
    """

    def __init__(self, case, geometry, active, heated="whole", pinned=0.4):
        super().__init__(case)
        is_ring, count = geometry == "axisymmetric", 3 if geometry == "volume" else 2
        cooled = case.random.sample(range(count), active)
        if is_ring and active == 1 and heated != "whole":
            cooled = [1]
        lit = (1 if is_ring else cooled[0]) if heated in ("face", "patch") else None
        self.rods, self.origins, self.ways, self.bounds, lengths = [], [], [], [], []
        for axis in range(count):
            power = int(is_ring and axis == 0)
            length = band = short(self.size * case.between(0.7, 1.6))
            ways = (1,) if power else case.pick((1,), (-1,), *[(-1, 1)] * (axis != lit))
            origin = length * (-1 in ways)
            if axis == lit:
                band = 0
            elif heated in ("part", "patch") and axis in cooled and not power:
                band = short(length * case.draw(0.03 if active < 3 else 0.15, 0.6))
                self.bounds.append(f"abs({shifted(axis, origin)}) < {band}")
            h = self.film(pinned) if axis == cooled[0] or axis in cooled and case.chance(0.7) else 0
            k = self.k
            if active > 1 and case.chance(0.15):
                k = case.domain[f"conductivity_{'xyz'[axis]}"] = short(k * case.draw(0.2, 5))
            self.rods.append(Rod(power, length, band, k, self.capacity, h))
            self.origins.append(origin)
            self.ways.append(ways)
            lengths.append(length * len(ways))
        case.set_box(lengths, is_ring)
        self.volume = math.prod(lengths) * (math.pi * lengths[0] if is_ring else 1)
        self.faces, self.conditions, self.lit = [], [], None
        for axis, rod in enumerate(self.rods):
            for name, way in list(zip(EDGES[axis], (-1, 1), strict=True))[rod.power :]:
                is_far = way in self.ways[axis]
                self.faces.append(
                    (name, axis, is_far, self.volume / lengths[axis] * (rod.power + 1))
                )
                if is_far and rod.h:
                    self.conditions.append((case.sections.setdefault(name, {}), rod.h))
                if axis == lit and not is_far:
                    self.lit = name

    def point(self, places):
        rows = zip(self.origins, self.ways, places, strict=True)
        return [origin + self.case.pick(*ways) * r for origin, ways, r in rows]

    def set_heating(self, strength, course):
        """`strength` releases are made in each second, times the formula `course`."""
        case, where = self.case, " && ".join(self.bounds)
        density, watts = (
            f"{strength * self.capacity}{course}",
            f"{strength * self.released}{course}",
        )
        keys = case.pick({"source": density}, {"power": watts})
        local = f"{where} ? {density} : 0"
        if self.lit:
            even = case.pick({"flux": density}, {"power": watts})
            case.sections[self.lit] = {"flux": local} if where else even
        elif where and case.chance(0.7):
            case.sections["region heater"] = {"where": where} | keys
            share = math.prod(rod.first_mean for rod in self.rods)
            case.exact[f"{case.measure}.heater"] = share * math.prod(case.lengths)
        else:
            case.domain |= {"source": local} if where else keys

    def driven(self, rate, switches, time):
        values = super().driven(rate, switches, time)
        if self.lit:
            values[f"heat_flow.{self.lit}"] = values.pop("source")
            values[f"heat.{self.lit}"] = values.pop("heat_made")
        return values


class Ball(Body):
    """A long cylinder or a sphere, with a curved surface that the grid does not fit."""

    def __init__(self, case, power, geometry):
        super().__init__(case)
        self.shape = shape = Round(case, self.size, power, geometry)
        h = self.film(0.4)
        self.rods = [Rod(power, self.size, self.size, self.k, self.capacity, h)]
        area = shape.spread * self.size**power
        self.volume, self.faces = area * self.size / (power + 1), [("outside", 0, True, area)]
        shape.set_ends({}, {}, [0, self.size])
        self.conditions = [(case.sections["region outside"], h)]

    def point(self, places):
        return self.shape.point(places[0])

"""Kinds whose properties depend on the temperature or the time, and radiation."""

import math

from . import in_time
from .case import short, surface
from .chain import Chain, content, fitted, record, resistance
from .numerics import integral, root
from .shapes import Round, Wall
from .signals import interpolated

STEFAN_BOLTZMANN = 5.670374419e-8


def one_layer(case):
    """A wall, a tube or a hollow sphere, and its two faces."""
    size = case.draw(0.01, 0.4)
    if case.chance(0.6):
        return Wall(case, size), [0, size]
    form = case.pick((1, "planar"), (1, "axisymmetric"), (2, "axisymmetric"))
    return Round(case, size, *form), [short(size * case.between(0.3, 0.7)), size]


def kirchhoff(case, is_table=False):
    """The integral of k over the temperature obeys the linear equation with k = 1."""
    shape, faces = one_layer(case)
    k0, cold, rise = case.draw(0.05, 150), case.base + 20, case.draw(50, 900)
    ratio, knots = case.draw(1.3, 6) ** case.pick(-1, 1), []
    slope, rate = short((max(ratio, 0.6) - 1) / rise), short(math.log(ratio) / rise)
    formula, k = case.pick(
        (
            f"{k0} * (1 + ({slope}) * (temperature - {cold}))",
            lambda t: k0 * (1 + slope * (t - cold)),
        ),
        (
            f"{k0} * exp({rate} * (temperature - {cold}))",
            lambda t: k0 * math.exp(rate * (t - cold)),
        ),
        (f"{k0} * (300 / (temperature + 273))^1.3", lambda t: k0 * (300 / (t + 273)) ** 1.3),
    )
    if is_table:
        knots = [round(cold + rise * share) for share in (-1, 0.15, 0.4, 0.55, 0.8, 3)]
        rows = [(t, short(k0 * case.draw(0.5, 2))) for t in knots]
        formula, k = case.add_table("k.csv", "T,k", rows, "temperature"), interpolated(rows)

    def potential(t):
        return integral(k, [cold, *(knot for knot in knots if cold < knot < t), t])

    power, top = shape.power, potential(cold + rise)
    flow = top / resistance(power, *faces)
    source = 0 if is_table or case.chance(0.6) else short(flow / 2 / content(power, *faces))
    drop = -Chain(power, faces, [1], [source], 0, 0).starts[-1]
    chain = Chain(power, faces, [1], [source], top, flow * (1 - drop / top))

    def temperature(r, _):
        wanted = chain.temperature(r, 0)
        return root(lambda t: wanted - potential(t), cold, cold + rise) if wanted > 0 else cold

    case.domain |= {"conductivity": formula} | ({"source": source} if source else {})
    inflow, outflow = (q / r**power for q, r in zip(chain.inflows, faces, strict=True))
    h = short(inflow / (rise * case.draw(0.05, 0.5)))
    kinds = ("pinned", "fluid") if power else ("pinned", "fluid", "flux")
    inner = fitted(case, cold + rise, inflow, case.pick(*kinds), h)
    outer = fitted(case, cold, -outflow, case.pick("pinned", "fluid"), short(outflow / 15))
    shape.set_ends(inner, outer, faces)
    levels = [potential(knot) for knot in knots[1:-1]]
    kinks = [root(lambda r, u=u: chain.temperature(r, 0) - u, *faces) for u in levels]
    record(case, shape, faces, temperature, chain.flow, kinks)


def conductivity_table(case):
    kirchhoff(case, is_table=True)


def radiation(case):
    shape, faces = one_layer(case)
    case.domain["scale"] = scale = case.pick("celsius", "kelvin")
    zero = 273.15 if scale == "celsius" else 0
    skin = case.draw(350, 1200)  # in kelvins, like the next
    sky = case.pick(3, 293.15, 293.15, short(skin * 1.3))
    outer = {"emissivity": case.draw(0.1, 1), "ambient": round(sky - zero, 2)}
    outer |= case.pick({}, {"h": case.draw(3, 50)})
    flux = outer["emissivity"] * STEFAN_BOLTZMANN * (skin**4 - sky**4)
    flux += outer.get("h", 0) * (skin - sky)
    power, flow = shape.power, flux * faces[1] ** shape.power
    path = resistance(power, *faces)
    case.domain["conductivity"] = k = short(abs(flow) * path / (skin * case.draw(0.03, 0.4)))
    chain = Chain(power, faces, [k], [0], skin - zero + flow * path / k, flow)
    inflow = flow / faces[0] ** power
    kinds = ("pinned", "fluid") if power or flux < 0 else ("pinned", "fluid", "flux", "flux")
    inner = fitted(case, chain.starts[0], inflow, case.pick(*kinds), short(abs(inflow) / 40))
    shape.set_ends(inner, outer, faces)
    record(case, shape, faces, chain.temperature, chain.flow)


def source_of_temperature(case):
    """A wall that is insulated at r = 0. With u its rise over `reach`, and r in thicknesses,
    -u'' is the source: a resistor's, that of perfused tissue, or a reaction's short of runaway."""
    size, k, reach = case.draw(0.005, 0.3), case.draw(0.2, 100), case.draw(10, 200)
    shape, u = Wall(case, size), f"(temperature - {case.base}) / {reach}"
    a, b, c = case.draw(0.4, 1.3), case.draw(1, 30), case.draw(0.3, 0.9)
    formula, rise, slope = case.pick(
        (
            f"{a**2} * (1 + {u})",
            lambda x: math.cos(a * x) / math.cos(a) - 1,
            lambda x: -a * math.sin(a * x) / math.cos(a),
        ),
        (
            f"{b**2} * (1 - {u})",
            lambda x: 1 - math.cosh(b * x) / math.cosh(b),
            lambda x: -b * math.sinh(b * x) / math.cosh(b),
        ),
        (
            f"{2 * (c / math.cosh(c)) ** 2} * exp({u})",
            lambda x: 2 * math.log(math.cosh(c) / math.cosh(c * x)),
            lambda x: -2 * c * math.tanh(c * x),
        ),
    )
    case.domain |= {"conductivity": k, "source": f"{k * reach / size**2} * {formula}"}
    shape.set_ends({}, {"temperature": case.base}, [0, size])
    record(
        case,
        shape,
        [0, size],
        lambda r, _: case.base + reach * rise(r / size),
        lambda r, _: -k * reach / size * slope(r / size),
        kinks=[size * n / 8 for n in range(1, 8)],
    )


def h_in_time(case):
    """One cosine decays in a wall. Either h is fitted to that, or the ambient to a given h."""
    size, k, capacity = case.draw(0.005, 0.3), case.draw(0.5, 200), case.draw(1e6, 4e6)
    shape, swing, angle = Wall(case, size), case.draw(20, 300), case.draw(0.3, 1.4)
    decay, base = k / capacity * (angle / size) ** 2, case.base + 100
    end, fade = short(case.draw(0.3, 4) / decay), f"exp(-{decay} * time)"
    flux = k * swing * angle / size * math.sin(angle)
    skin = f"{swing * math.cos(angle)} * {fade}"
    if case.chance(0.4):
        gap = case.draw(5, 80)
        outer = {"h": f"{flux} * {fade} / ({gap} + {skin})", "ambient": base - gap}
    else:
        low, period = short(flux / case.draw(20, 90)), short(end / case.between(1.2, 4))
        h = case.pick(
            f"{low} * (mod(time, {period}) < {short(period * 0.4)} ? 8 : 1)",
            f"{low} * (2 + sin(2 * pi * time / {period}))",
            f"{low} * (1 + 10 * time / {end})",
        )
        outer = {"h": h, "ambient": f"{base} + {skin} - {flux} * {fade} / ({h})"}
    case.domain |= {"conductivity": k, "capacity": capacity}
    shape.set_ends({}, outer, [0, size])
    place = short(size * case.between(0.05, 0.95))
    case.add_probe("a", shape.point(place))

    def values(time):
        left = math.exp(-decay * time)
        most, probe, least = (
            base + swing * left * math.cos(angle * r / size) for r in (0, place, size)
        )
        lost = shape.spread * flux * (1 - left) / decay
        exact = {"min": least, "max": most, "probe.a": probe, "stored": -lost}
        warm, cool = shape.ends
        exact |= {f"heat.{cool}": -lost, f"heat_flow.{cool}": -shape.spread * flux * left}
        for name in shape.sides:
            exact |= surface(name, least, base + swing * left * math.sin(angle) / angle, most)
        return exact | surface(warm, most, most, most) | surface(cool, least, least, least)

    case.set_time(end, f"{base} + {swing} * cos({angle / size} * {shape.r})", values)
    case.exact |= values(end)
    case.range = base + swing - case.exact["min"]


def melting(case):
    """An insulated body is heated evenly, into or through a peak in its capacity."""
    shape, rise = Wall(case, size := case.draw(0.005, 0.3)), case.draw(20, 200)
    plain, peak = case.draw(1e6, 4e6), case.draw(2, 50)
    point, width = case.base + short(rise / 2), short(rise * case.draw(0.01, 0.2))
    end, volume = case.draw(10, 1e4), shape.spread * size

    def enthalpy(t):
        return plain * (t + peak * width * math.sqrt(math.pi) / 2 * math.erf((t - point) / width))

    source = short((enthalpy(case.base + rise) - enthalpy(case.base)) * case.between(0.5, 1) / end)
    capacity = f"{plain} * (1 + {peak} * exp(-((temperature - {point}) / {width})^2))"
    case.domain |= {"conductivity": case.draw(0.2, 50), "capacity": capacity, "source": source}
    case.add_probe("a", shape.point(size / 3))

    def values(time):
        wanted = enthalpy(case.base) + source * time
        t = root(lambda t: enthalpy(t) - wanted, case.base - 1, case.base + 2 * rise)
        heats = dict.fromkeys(("stored", "heat_made"), source * volume * time)
        return dict.fromkeys(("min", "max", "probe.a"), t) | heats | {"source": source * volume}

    case.set_time(end, case.base, values)
    case.exact |= values(end)
    case.range = case.exact["max"] - case.base


def quench(case):
    """With k and the capacity in proportion, Kirchhoff's potential cools as a linear body does."""
    body = in_time.flat_block(case, case.pick(1, 1, 2), pinned=1)
    end, excess = short(body.slow * case.draw(0.01, 1)), case.draw(50, 800)
    slope = short(case.pick(-0.4, 0.5, 2) / excess)
    for key in case.domain:
        if key.startswith(("conductivity", "capacity", "specific_heat")):
            case.domain[key] = f"{case.domain[key]} * (1 + ({slope}) * (temperature - {case.base}))"
    body.set_surroundings(case.base)
    body.add_probes(end, from_far_end=True)

    def values(time):
        linear = in_time.scaled(body.cooled(time), 0, excess + slope * excess**2 / 2)
        return {
            key: case.base + 2 * u / (1 + math.sqrt(1 + 2 * slope * u))
            if in_time.is_temperature(key)
            else u
            for key, u in linear.items()
            if not key.endswith("mean")
        }

    case.set_time(end, case.base + excess, values)
    case.exact |= values(end)
    case.range = excess

"""Kinds of steady layers: walls, cylinders, lagged pipes, spheres and specks."""

import itertools

from .case import short
from .chain import Chain, content, fitted, record, resistance
from .shapes import Round, Wall


def lay(case, shape, faces, conductivities, gaps, heated, ends, contact=None):
    """Layers numbered in `gaps` are left to the domain. An inner end of None is insulated."""
    power, spans = shape.power, list(itertools.pairwise(faces))
    total = sum(
        (resistance(power, low, high) if low or not power else high ** (1 - power) / 2) / k
        for (low, high), k in zip(spans, conductivities, strict=True)
    )
    contacts = {}
    if contact is not None:
        value = short(total * faces[-1] ** power * case.draw(0.05, 3))
        contacts = {n: value for n in (contact - 1, contact) if 0 <= n < len(spans) - 1}
        total += sum(value / faces[n + 1] ** power for n in contacts)

    # The films and the layers share a difference of some tens of degrees.
    places = (faces[0], faces[-1])
    areas = [(r or faces[-1]) ** power for r in places]
    films = [max(case.draw(5, 1e4), short(0.05 / (total * area))) for area in areas]
    total += sum(1 / (h * area) for h, area in zip(films, areas, strict=True))
    flow = case.draw(5, 150) / total
    sources = [
        short(flow * case.draw(0.3, 2) / content(power, *span)) if n in heated else 0
        for n, span in enumerate(spans)
    ]
    inflow = case.pick(-1, 1) * short(flow) if ends[0] else 0
    chain = Chain(power, faces, conductivities, sources, case.base + 150, inflow, contacts)

    case.domain["conductivity"] = conductivities[gaps[0]] if gaps else case.draw(0.03, 400)
    for n, span in enumerate(spans):
        if n not in gaps:
            keys = {"where": shape.layer(*span), "conductivity": conductivities[n]}
            if sources[n]:
                watts = sources[n] * shape.spread * content(power, *span)
                keys |= case.pick({"source": sources[n]}, {"power": watts})
            if n == contact:
                keys["contact_resistance"] = value
            case.sections[f"region layer{n}"] = keys
            case.exact[f"{case.measure}.layer{n}"] = shape.measure(*span)

    inner = {"void": "true"} if power else {}
    if ends[0]:
        inner = fitted(case, chain.starts[0], inflow / areas[0], ends[0], films[0])
    outer = fitted(case, chain.starts[-1], -chain.inflows[-1] / areas[1], ends[1], films[1])
    for keys in (inner, outer):
        if "flux" in keys and case.chance(0.3):
            keys["power"] = keys.pop("flux") * shape.spread
    shape.set_ends(inner, outer, faces)
    record(case, shape, faces, chain.temperature, chain.flow)


def wall(case, has_contact=False):
    size, count = case.draw(0.002, 0.5), case.random.randint(2, 6)
    shares = [
        case.draw(1e-5, 0.03) if case.chance(0.4) else case.draw(0.05, 0.5) for _ in range(count)
    ]
    shares[case.random.randrange(count)] = case.draw(0.3, 0.6)
    widths = [short(size * share) for share in shares]
    faces = [round(face, 13) for face in itertools.accumulate(widths, initial=0)]
    named = case.random.randrange(count)
    gaps = [n for n in range(count) if n != named and case.chance(0.35)]
    # A film matters most as an insulator between good conductors.
    conductivities = [
        case.draw(0.02, 2) if share < 0.03 else case.draw(0.1, 400) for share in shares
    ]
    for n in gaps:
        conductivities[n] = conductivities[gaps[0]]
    heated = [n for n in range(count) if n not in gaps and case.chance(0.25)]
    anchors = ("pinned", "pinned", "fluid", "sunlit")
    ends = [case.pick(*anchors), case.pick(*anchors, "flux")]
    case.random.shuffle(ends)
    if heated and ends[1] != "flux" and case.chance(0.4):
        ends[0] = None
    contact = named if has_contact else None
    lay(case, Wall(case, faces[-1]), faces, conductivities, gaps, heated, ends, contact)


def shells(case, power, geometry, shares, has_contact=False):
    """`shares` are the inner radii over the outer. The core is a bore, a hole or a heater."""
    radius = case.draw(0.005, 0.5)
    faces = [short(radius * share) for share in shares] + [radius]
    core = case.pick("pinned", "pinned", "fluid", "heater", "heater", None)
    if has_contact or (core is None and shares[0] < 0.1):
        core = "heater"
    heated = [0] if core in ("heater", None) else []
    if core == "heater":
        faces, core = [0, *faces], None
    conductivities = [case.draw(0.5, 400)] + [case.draw(0.03, 50) for _ in faces[2:]]
    last = len(faces) - 2
    gaps = [last] if last not in heated and case.chance(0.7) else []
    shape, ends = Round(case, radius, power, geometry), (core, case.pick("pinned", "fluid"))
    lay(case, shape, faces, conductivities, gaps, heated, ends, 0 if has_contact else None)


def cylinder(case):
    shells(case, 1, case.geometry(), [case.between(0.15, 0.55)])


def lagged_pipe(case):
    bore = case.between(0.25, 0.7)
    shells(
        case, 1, case.pick("planar", "planar", "axisymmetric"), [bore, bore * case.draw(1.02, 1.3)]
    )


def sphere(case):
    shares = [case.between(0.15, 0.5), case.between(0.55, 0.9)]
    shells(case, 2, "axisymmetric", shares[: case.pick(1, 2)])


def sphere_3d(case):
    shells(case, 2, "volume", [case.between(0.3, 0.55)])


def speck(case):
    shells(case, *case.pick((1, "planar"), (2, "axisymmetric")), [case.draw(1e-3, 0.05)])


def contact(case):
    if case.chance(0.65):
        wall(case, has_contact=True)
    else:
        form = case.pick((1, "planar"), (1, "axisymmetric"), (2, "axisymmetric"))
        shells(case, *form, [case.between(0.2, 0.7)], has_contact=True)

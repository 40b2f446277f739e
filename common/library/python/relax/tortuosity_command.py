"""relax-tortuosity IMAGE: how well a segmented image conducts along each axis."""

import argparse
import json
import math
from typing import Any

import numpy as np

from relax.commands import listed, parser_for, phase_of, refuse, run, scan_of, spacing_of
from relax.homes import Array
from relax.transport import effective_conductivity, tortuosity

ROLE = "conducts"


def label_and_conductivity(text: str) -> tuple[float, float]:
    try:
        label, k = map(float, text.split("="))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not LABEL=K, as in 255=0.6") from None
    if not 0 <= k < math.inf:
        raise argparse.ArgumentTypeError(f"in {text}, K must be finite, and not negative")
    return label, k


def parse_arguments() -> argparse.Namespace:
    parser, materials = parser_for("relax-tortuosity", __doc__, ROLE)
    add = parser.add_argument
    materials.add_argument(
        "--conductivity",
        type=label_and_conductivity,
        action="append",
        metavar="LABEL=K",
        help="once for each label, to get the effective conductivity",
    )
    add("--spacing", type=float, nargs="+", help="a voxel's size on each axis (default: as stored)")
    add("--periodic", action="store_true", help="join the other sides to their opposites")
    return parser.parse_args()


def conductivities_of(image: Array, pairs: list[tuple[float, float]]) -> Array:
    if len(dict(pairs)) < len(set(pairs)):
        refuse("--conductivity gives one label two values")
    k = np.full(image.shape, np.nan)
    for label, value in pairs:
        k[image == label] = value
    if np.isnan(k).any():
        missing = listed(np.unique(image[np.isnan(k)]))
        refuse(f"the image also holds {missing}; give each a --conductivity, which may be 0")
    return k


def report_conductivity(image: Array, arguments: argparse.Namespace, **options: Any) -> Any:
    k = conductivities_of(image, arguments.conductivity)
    values = {axis: effective_conductivity(k, axis, **options) for axis in arguments.axes}
    lines = {axis: f"conductivity {value:#.5g}" for axis, value in values.items() if value > 0}
    return "", lines, {"conductivity": values}


def report_tortuosity(image: Array, arguments: argparse.Namespace, **options: Any) -> Any:
    mask, share, label, clause = phase_of(image, arguments.label, ROLE)
    values = {axis: tortuosity(mask, axis, **options) for axis in arguments.axes}
    finite = {axis: value for axis, value in values.items() if math.isfinite(value)}
    lines = {
        axis: f"tortuosity {value:#.5g}, relative conductivity {share / value:#.5g}"
        for axis, value in finite.items()
    }
    members = {
        "label": label,
        "volume_fraction": share,
        "tortuosity": {axis: finite.get(axis) for axis in values},
    }
    return clause, lines, members


def report(arguments: argparse.Namespace) -> None:
    scan = scan_of(arguments)
    image, spacing = scan.voxels, spacing_of(scan, arguments.spacing)
    arguments.axes = range(image.ndim) if arguments.axis is None else [arguments.axis]
    reporter = report_conductivity if arguments.conductivity else report_tortuosity
    heading, lines, members = reporter(
        image, arguments, spacing=spacing, periodic=arguments.periodic, refine=arguments.refine
    )
    proportions = [size / min(spacing) for size in spacing]
    if arguments.json:
        print(json.dumps({"shape": image.shape, "voxel_proportions": proportions} | members))
        return
    is_cubic = np.allclose(proportions, 1)
    voxel = "" if is_cubic else f" voxels of {' : '.join(f'{size:g}' for size in proportions)}"
    print(f"{' x '.join(map(str, image.shape))}{voxel}{heading}")
    for axis in arguments.axes:
        print(f"axis {axis}: {lines.get(axis, 'no path joins the two faces')}")


def main() -> None:
    run(lambda: report(parse_arguments()))

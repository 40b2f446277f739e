"""relax-tortuosity IMAGE: how well a segmented image conducts along each axis."""

import argparse
import json
import math
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from relax.binding import NotConvergedError
from relax.homes import Array
from relax.images import READERS, Hints, Scan, read_scan
from relax.transport import effective_conductivity, tortuosity
from relax.version import __version__

MOST_LISTED = 8


def refuse(message: str, status: int = 2) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)


def listed(values: Array) -> str:
    more = f" and {len(values) - MOST_LISTED} more" if len(values) > MOST_LISTED else ""
    return ", ".join(f"{float(value):g}" for value in values[:MOST_LISTED]) + more


def label_and_conductivity(text: str) -> tuple[float, float]:
    try:
        label, k = map(float, text.split("="))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not LABEL=K, as in 255=0.6") from None
    if not 0 <= k < math.inf:
        raise argparse.ArgumentTypeError(f"in {text}, K must be finite, and not negative")
    return label, k


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="relax-tortuosity", description=__doc__)
    add, add_material = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("image", type=Path, help=f"a folder of slices, or a file: {', '.join(READERS)}")
    add_material(
        "--label",
        type=float,
        action="append",
        help="a value that conducts, and may be repeated (default: the one that is not 0)",
    )
    add_material(
        "--conductivity",
        type=label_and_conductivity,
        action="append",
        metavar="LABEL=K",
        help="once for each label, to get the effective conductivity",
    )
    add("--axis", type=int, help="only this axis. In a stack, 0 goes from slice to slice")
    add("--spacing", type=float, nargs="+", help="a voxel's size on each axis (default: as stored)")
    add("--periodic", action="store_true", help="join the other sides to their opposites")
    add("--refine", type=int, default=1, help="cut each voxel into so many cells along each axis")
    add("--shape", type=int, nargs="+", help="of a raw file: slices, rows and columns")
    add("--dtype", help="of a raw file, as NumPy spells it: uint16, >u2, float32 (default: uint8)")
    add("--dataset", help="which array of an .npz or HDF5 file")
    add("--json", action="store_true", help="print one JSON object")
    add("--version", action="version", version=__version__)
    return parser.parse_args()


def spacing_of(scan: Scan, given: list[float] | None) -> list[float]:
    """A size that is missing is taken to be the others', if those agree."""
    if given:
        return given * scan.voxels.ndim if len(given) == 1 else given
    known = [float(size) for size in scan.spacing or () if not math.isnan(size)]
    if len(known) == scan.voxels.ndim:
        return known
    if known and not np.allclose(known, known[0], rtol=1e-6, atol=0):
        refuse("its pixels are not square, and it gives no distance between slices; give --spacing")
    return [known[0] if known else 1.0] * scan.voxels.ndim


def labels_of(image: Array, given: list[float] | None) -> list[float]:
    """Only where one of two values is 0 is it plain which is meant."""
    if given and all((image == label).any() for label in given):
        return sorted(set(given))
    values = np.unique(image)
    if not given and len(values[values != 0]) == 1:
        return [float(values[values != 0][0])]
    refuse(f"the image holds {listed(values)}; say with --label which of those conducts")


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
    labels = labels_of(image, arguments.label)
    mask = np.logical_or.reduce([image == label for label in labels])
    share = float(mask.mean())
    values = {axis: tortuosity(mask, axis, **options) for axis in arguments.axes}
    finite = {axis: value for axis, value in values.items() if math.isfinite(value)}
    lines = {
        axis: f"tortuosity {value:#.5g}, relative conductivity {share / value:#.5g}"
        for axis, value in finite.items()
    }
    is_one = len(labels) == 1
    subject = f"label {listed(labels)} fills" if is_one else f"labels {listed(labels)} fill"
    members = {
        "label": labels[0] if is_one else labels,
        "volume_fraction": share,
        "tortuosity": {axis: finite.get(axis) for axis in values},
    }
    return f", of which {subject} {share:.4%}", lines, members


def report(arguments: argparse.Namespace) -> None:
    shape = arguments.shape and tuple(arguments.shape)
    scan = read_scan(arguments.image, Hints(shape, arguments.dtype, arguments.dataset))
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
    try:
        report(parse_arguments())
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (ValueError, TypeError) as error:
        refuse(str(error))
    except NotConvergedError as error:
        refuse(str(error), 1)
    except (MemoryError, RuntimeError) as error:
        refuse(str(error), 3)

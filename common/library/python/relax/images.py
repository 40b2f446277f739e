"""Segmented images as scanners and ImageJ write them. Other packages do the reading."""

import importlib
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import tifffile
from PIL import Image, ImageOps, ImageSequence

from relax.homes import Array

METRES = {
    "m": 1,
    "cm": 1e-2,
    "mm": 1e-3,
    "um": 1e-6,
    "µm": 1e-6,
    "μm": 1e-6,
    "nm": 1e-9,
    "Å": 1e-10,
}
METRES |= {"micron": 1e-6, "microns": 1e-6, "\\u00B5m": 1e-6}  # the last is ImageJ's spelling


class Scan(NamedTuple):
    """The voxel's size is in the order of the axes, in any one unit. It is None if the file says
    nothing, and an entry is NaN if it gives only the others."""

    voxels: Array
    spacing: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Hints:
    """What a file may need to be told."""

    shape: tuple[int, ...] | None = None
    dtype: str | None = None
    dataset: str | None = None


def extra(module: str, name: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise ValueError(
            f"that needs {module}; run pip install {module}, the {name} extra"
        ) from None


def grey_of(colours: Array) -> Array:
    """Colour is along the last axis. A grey picture is often saved in colour, or with opacity."""
    has_opacity = colours.shape[-1] in (2, 4)
    if has_opacity and (colours[..., -1] != colours[..., -1].max()).any():
        raise ValueError("it is partly transparent; save it as grey labels")
    if (colours[..., : -1 if has_opacity else None] != colours[..., :1]).any():
        raise ValueError("it is in colour; save it as grey labels")
    return colours[..., 0]


def stacked(slices: list[Array]) -> Array:
    if len({one.shape for one in slices}) > 1:
        raise ValueError("its slices are not all of one size")
    return slices[0] if len(slices) == 1 else np.stack(slices)


def tiff_voxel(tiff: Any) -> tuple[float, float, float]:
    """Along z, y and x."""
    if tiff.is_ome:
        pixels = ElementTree.fromstring(tiff.ome_metadata).findall(".//{*}Pixels")[0]
        z, y, x = (
            float(pixels.get(f"PhysicalSize{axis}", "nan"))
            * METRES[pixels.get(f"PhysicalSize{axis}Unit", "µm")]
            for axis in "ZYX"
        )
        return z, y, x
    x, y = (1 / count if count else np.nan for count in tiff.pages[0].resolution)
    notes = tiff.imagej_metadata or {}
    if "unit" not in notes and "spacing" not in notes:
        return np.nan, y, x
    unit = METRES.get(notes.get("unit", ""), 1)
    y_unit, z_unit = (METRES.get(notes.get(key, ""), unit) for key in ("yunit", "zunit"))
    return abs(notes.get("spacing", 1)) * z_unit, y * y_unit, x * unit  # ImageJ leaves out a 1


def read_tiff(path: Path, _: Hints) -> Scan:
    """A stack that was written a page at a time is a series for each page."""
    with tifffile.TiffFile(path) as tiff:
        if any("C" in series.axes and "Z" in series.axes for series in tiff.series):
            raise ValueError("it has several channels; save the one that holds the labels")
        voxels = stacked(
            [
                grey_of(np.moveaxis(series.asarray(), series.axes.index("S"), -1))
                if "S" in series.axes
                else series.asarray()
                for series in tiff.series
            ]
        )
        z, y, x = tiff_voxel(tiff)
        is_turned = tiff.pages.first.tags.valueof("Orientation", 1) > 4  # so that its rows are columns
    if is_turned:
        voxels, y, x = voxels.swapaxes(-1, -2), x, y
    return Scan(voxels, (z, y, x)[-voxels.ndim :])


def read_picture(path: Path, _: Hints) -> Scan:
    """The frames of an animated one are slices."""
    with Image.open(path) as picture:
        frames = [
            np.asarray(ImageOps.exif_transpose(one)) for one in ImageSequence.Iterator(picture)
        ]
    return Scan(stacked([grey_of(frame) if frame.ndim == 3 else frame for frame in frames]))


def chosen(names: list[str], hints: Hints) -> str:
    wanted = hints.dataset.strip("/") if hints.dataset else None
    if wanted in names or (wanted is None and len(names) == 1):
        return wanted or names[0]
    raise ValueError(f"it holds {', '.join(names) or 'no image'}; choose one with --dataset")


def read_npz(path: Path, hints: Hints) -> Scan:
    with np.load(path) as arrays:
        voxels = arrays[chosen([name for name in arrays if name != "spacing"], hints)]
        if "spacing" not in arrays:
            return Scan(voxels)
        return Scan(voxels, tuple(np.broadcast_to(arrays["spacing"], voxels.ndim)))


def read_hdf5(path: Path, hints: Hints) -> Scan:
    """The voxel's size is where ImageJ's HDF5 plugin puts it."""
    with extra("h5py", "hdf5").File(path, "r") as file:
        names: list[str] = []
        file.visit(names.append)
        dataset = file[chosen([n for n in names if getattr(file[n], "ndim", 0) >= 2], hints)]
        voxels, size = dataset[()], dataset.attrs.get("element_size_um")
    return Scan(voxels, None if size is None else tuple(size)[-voxels.ndim :])


def read_metaimage(path: Path, _: Hints) -> Scan:
    itk = extra("SimpleITK", "mhd")
    image = itk.ReadImage(str(path))
    voxels = itk.GetArrayFromImage(image)
    is_grey = image.GetNumberOfComponentsPerPixel() == 1
    return Scan(voxels if is_grey else grey_of(voxels), image.GetSpacing()[::-1])


def read_raw(path: Path, hints: Hints) -> Scan:
    if hints.shape is None:
        raise ValueError(
            "a raw file needs --shape, and --dtype unless it is uint8; or give its .mhd"
        )
    dtype = np.dtype(hints.dtype or "uint8")
    wanted, found = int(np.prod(hints.shape)) * dtype.itemsize, path.stat().st_size
    if wanted != found:
        raise ValueError(f"it has {found} bytes, and that shape of {dtype} would have {wanted}")
    return Scan(np.fromfile(path, dtype).reshape(hints.shape))


Reader = Callable[[Path, Hints], Scan]
SLICE_READERS: dict[str, Reader] = {
    ".tif": read_tiff,
    ".tiff": read_tiff,
    ".png": read_picture,
    ".bmp": read_picture,
}
READERS: dict[str, Reader] = SLICE_READERS | {
    ".npy": lambda path, _: Scan(np.load(path)),
    ".npz": read_npz,
    ".h5": read_hdf5,
    ".hdf5": read_hdf5,
    ".mhd": read_metaimage,
    ".mha": read_metaimage,
    ".raw": read_raw,
}


def read_folder(folder: Path, hints: Hints) -> Scan:
    """The slices' names differ only in a number, and slice2 comes before slice10."""
    paths = [path for path in folder.iterdir() if path.suffix.lower() in SLICE_READERS]
    paths = [path for path in paths if not path.name.startswith(".")]
    if not paths:
        raise ValueError(f"it holds no slices, which are {', '.join(SLICE_READERS)} files")
    series = {re.sub(r"\d+", "#", path.name): path.name for path in paths}
    if len(series) > 1:
        one, other = sorted(series.values())[:2]
        raise ValueError(f"{one} and {other} are not slices of one series; move one of them out")
    numbers = {path: [int(digits) for digits in re.findall(r"\d+", path.name)] for path in paths}
    paths.sort(key=numbers.__getitem__)
    gaps = [
        np.subtract(numbers[b], numbers[a]).max() for a, b in zip(paths, paths[1:], strict=False)
    ]
    if len(set(gaps)) > 1:
        raise ValueError(f"a slice is missing after {paths[int(np.argmax(gaps))].name}")

    scans = [SLICE_READERS[path.suffix.lower()](path, hints) for path in paths]
    if any(scan.voxels.ndim != 2 for scan in scans):
        raise ValueError("it holds stacks, and not slices; name one of them")
    voxels = stacked([scan.voxels for scan in scans])
    return Scan(voxels, scans[0].spacing and (np.nan, *scans[0].spacing)[-voxels.ndim :])


class Complaints(logging.Handler):
    """tifffile logs that a file is cut short, and goes on with the pages that it has."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            raise ValueError(f"it is damaged: {record.getMessage()}")


def read_scan(path: Path, hints: Hints) -> Scan:
    """Raises ValueError, with the cause."""
    reader = read_folder if path.is_dir() else READERS.get(path.suffix.lower())
    reader = reader or (read_raw if hints.shape else None)
    if reader is None:
        raise ValueError(f"{path} is not a folder, or a file that ends in {', '.join(READERS)}")
    if (hints.shape or hints.dtype) and reader is not read_raw:
        raise ValueError(f"--shape and --dtype are for raw files, and {path} says its own")
    complaints = Complaints()
    logging.getLogger("tifffile").addHandler(complaints)
    try:
        scan = reader(path, hints)
    except MemoryError:
        raise
    except Exception as error:  # each reader has errors of its own
        raise ValueError(f"cannot read {path}: {error}") from None
    finally:
        logging.getLogger("tifffile").removeHandler(complaints)
    if scan.voxels.ndim not in (2, 3):
        raise ValueError(f"{path} has the shape {scan.voxels.shape}, and must have 2 or 3 axes")
    return scan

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

# With ImageJ's spellings, in which a letter that is not ASCII may be escaped.
UNITS = {
    1.0: ("m", "meter", "metre"),
    0.0254: ("in", "inch", "inches"),
    1e-2: ("cm", "centimeter"),
    1e-3: ("mm", "millimeter"),
    1e-6: ("um", "µm", "μm", "\\u00B5m", "micron", "microns", "micrometer"),
    1e-9: ("nm", "nanometer"),
    1e-10: ("Å", "\\u00C5", "angstrom"),
}
MOST_CHANNELS = 4
METRES = {name: size for size, names in UNITS.items() for name in names}


class Scan(NamedTuple):
    """The voxel's size is in the order of the axes, in any one unit. It is None if the file says
    nothing, and an entry is NaN if it gives only the others."""

    voxels: Array
    spacing: tuple[float, ...] | None = None
    metres: float | None = None  # in that unit, if the file says which it is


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


def in_one_unit(sizes: list[float], units: list[str]) -> tuple[list[float], float | None]:
    """The sizes, and the metres in their unit. An inch is a printer's, and no sample's."""
    named = {unit for size, unit in zip(sizes, units, strict=True) if not np.isnan(size)}
    if len(named) <= 1:
        metres = METRES.get("".join(named))
        return sizes, None if metres == METRES["inch"] else metres
    if unknown := named - METRES.keys():
        raise ValueError(f"its voxel's size mixes {unknown.pop()} with other units")
    return [size * METRES.get(unit, 1) for size, unit in zip(sizes, units, strict=True)], 1


def tiff_voxel(tiff: Any) -> tuple[list[float], float | None]:
    """Along z, y and x."""
    if tiff.is_ome:
        pixels = ElementTree.fromstring(tiff.ome_metadata).findall(".//{*}Pixels")[0]
        sizes = [float(pixels.get(f"PhysicalSize{axis}", "nan")) for axis in "ZYX"]
        return in_one_unit(sizes, [pixels.get(f"PhysicalSize{axis}Unit", "µm") for axis in "ZYX"])
    x, y = (1 / count if count else np.nan for count in tiff.pages.first.resolution)
    notes = tiff.imagej_metadata or {}
    # ImageJ leaves a distance of 1 out of a stack that it has calibrated. An inch is a printer's.
    is_calibrated = "slices" in notes and notes.get("unit", "inch") != "inch"
    z = abs(notes.get("spacing", 1 if is_calibrated else np.nan))
    units = [notes.get(key, notes.get("unit", "")) for key in ("zunit", "yunit", "unit")]
    return in_one_unit([z, y, x], units)


def tiff_voxels(tiff: Any) -> Array:
    """A stack that was written a page at a time may be several series, in any order."""
    sizes = dict(zip(tiff.series[0].axes, tiff.series[0].shape, strict=True))
    # Unless it is told otherwise, tifffile writes the slices of a stack as channels.
    if "C" in sizes and (sizes["C"] <= MOST_CHANNELS or "Z" in sizes):
        raise ValueError("it has several channels; save the one that holds the labels")
    parts = tiff.series if len(tiff.series) == 1 else list(tiff.pages)
    voxels = stacked(
        [
            grey_of(np.moveaxis(part.asarray(), part.axes.index("S"), -1))
            if "S" in part.axes
            else part.asarray()
            for part in parts
        ]
    )
    promised = (tiff.imagej_metadata or {}).get("images", 0)
    if np.prod(voxels.shape[:-2]) < promised:
        raise ValueError(f"it should have {promised} slices, and has been cut short")
    return voxels


def read_tiff(path: Path, _: Hints) -> Scan:
    with tifffile.TiffFile(path) as tiff:
        voxels, ((z, y, x), metres) = tiff_voxels(tiff), tiff_voxel(tiff)
        if tiff.pages.first.tags.valueof("Orientation", 1) > 4:  # its rows are shown as columns
            voxels, y, x = voxels.swapaxes(-1, -2), x, y
    return Scan(voxels, (z, y, x), metres)


def labels_in(picture: Image.Image) -> Array:
    """A palette of greys means those greys. In one of colours, each index is a label."""
    values = np.asarray(picture)
    if picture.mode == "P":
        colours = np.asarray(picture.convert("RGB"))
        return colours[..., 0] if (colours == colours[..., :1]).all() else values
    return grey_of(values) if values.ndim == 3 else values


def read_picture(path: Path, _: Hints) -> Scan:
    """The frames of an animated one are slices."""
    with Image.open(path) as picture:
        frames = [ImageOps.exif_transpose(frame) for frame in ImageSequence.Iterator(picture)]
    return Scan(stacked([labels_in(frame) for frame in frames]))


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
    has_one_channel = voxels.ndim == 4 and voxels.shape[-1] == 1
    voxels = voxels[..., 0] if has_one_channel else voxels
    return Scan(voxels) if size is None else Scan(voxels, tuple(size), METRES["um"])


def read_metaimage(path: Path, _: Hints) -> Scan:
    itk = extra("SimpleITK", "mhd")
    try:
        image = itk.ReadImage(str(path))
    except RuntimeError:  # whose text blames the header for everything
        raise ValueError(
            "it, or the file that its ElementDataFile names, is missing or damaged"
        ) from None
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


NUMBER = r"\d+(?:\.\d+)?"


def palette_of(path: Path) -> tuple[int, ...]:
    """Empty unless its labels are the indices of colours."""
    if SLICE_READERS[path.suffix.lower()] is not read_picture:
        return ()
    with Image.open(path) as picture:
        palette = tuple(picture.getpalette() or ())
    return () if palette[0::3] == palette[1::3] == palette[2::3] else palette


def read_folder(folder: Path, hints: Hints) -> Scan:
    """The slices' names differ only in a number, and slice2 comes before slice10."""
    paths = [path for path in folder.iterdir() if path.suffix.lower() in SLICE_READERS]
    paths = [path for path in paths if not path.name.startswith(".")]
    if not paths:
        raise ValueError(f"it holds no slices, which are {', '.join(SLICE_READERS)} files")
    series = {re.sub(NUMBER, "#", path.name): path.name for path in paths}
    if len(series) > 1:
        one, other = sorted(series.values())[:2]
        raise ValueError(f"{one} and {other} are not slices of one series; move one of them out")
    numbers = {path: list(map(float, re.findall(NUMBER, path.name))) for path in paths}
    paths.sort(key=numbers.__getitem__)
    gaps = np.diff([numbers[path] for path in paths], axis=0).max(axis=1, initial=0)
    if len(gaps) and gaps.max() > 1.5 * gaps.min():
        raise ValueError(f"a slice is missing after {paths[int(np.argmax(gaps))].name}")

    scans = [SLICE_READERS[path.suffix.lower()](path, hints) for path in paths]
    if any(scan.voxels.ndim != 2 for scan in scans):
        raise ValueError("it holds stacks, and not slices; name one of them")
    if len({palette_of(path) for path in paths}) > 1:
        raise ValueError("its slices have palettes of different colours; save them as grey labels")
    return scans[0]._replace(voxels=stacked([scan.voxels for scan in scans]))


class Complaints(logging.Handler):
    """tifffile logs that a file is cut short, and goes on with the pages that it has."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            raise ValueError(f"it is damaged or cut short: {record.getMessage()}")


def read_scan(path: Path, hints: Hints) -> Scan:
    """Raises ValueError, with the cause."""
    reader = read_folder if path.is_dir() else READERS.get(path.suffix.lower())
    reader = reader or (read_raw if hints.shape else None)
    if reader is None:
        raise ValueError(f"{path} is not a folder, or a file that ends in {', '.join(READERS)}")
    if (hints.shape or hints.dtype) and reader is not read_raw:
        raise ValueError(f"--shape and --dtype are for raw files, and {path} says its own")
    if hints.dataset and reader not in (read_npz, read_hdf5):
        raise ValueError(f"--dataset is for .npz and HDF5 files, and {path} is neither")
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
    return scan._replace(spacing=scan.spacing and scan.spacing[-scan.voxels.ndim :])

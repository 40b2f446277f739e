"""A flow for ParaView, in VTK's legacy format."""

from typing import BinaryIO

import numpy as np

from relax.homes import Array


def at_centres(faces: Array, axis: int) -> Array:
    along = np.moveaxis(faces, axis, 0)
    return np.moveaxis((along[:-1] + along[1:]) / 2, 0, axis)


def write_flow(
    file: BinaryIO, steps: list[float], is_pore: Array, pressure: Array, velocity: tuple[Array, ...]
) -> None:
    """Its x is an array's last axis. A plate has one layer of points."""
    points = [*(length + 1 for length in pressure.shape[::-1]), 1][:3]
    spacing = [*steps[::-1], steps[0]][:3]
    vectors = np.zeros((*pressure.shape, 3), ">f4")
    for axis, faces in enumerate(velocity):
        vectors[..., pressure.ndim - 1 - axis] = at_centres(faces, axis)

    def put(heading: str, values: Array) -> None:
        file.write(f"{heading}\n".encode())
        file.write(np.ascontiguousarray(values).data)
        file.write(b"\n")

    file.write(
        "# vtk DataFile Version 3.0\nRelax\nBINARY\nDATASET STRUCTURED_POINTS\n"
        f"DIMENSIONS {' '.join(map(str, points))}\nORIGIN 0 0 0\n"
        f"SPACING {' '.join(map(repr, spacing))}\nCELL_DATA {pressure.size}\n".encode()
    )
    put("SCALARS pressure float 1\nLOOKUP_TABLE default", pressure.astype(">f4"))
    put("VECTORS velocity float", vectors)
    put(f"FIELD marks 1\npore 1 {pressure.size} unsigned_char", is_pore.astype(np.uint8))

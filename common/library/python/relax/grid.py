"""From the caller's arguments to the library's structs, whose x is an array's last axis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from relax import binding
from relax.arrays import Packed, Packer, as_array, number
from relax.homes import Array, Home, Shape, best_home
from relax.sides import Convective, Side, Sides, for_each, kind_of, pairs_of, value_of

Spacing = float | Sequence[float]


def parts_of(k: Array, is_batch: bool = False) -> list[Array]:
    """The arrays that `k` is made of: itself, or the one for each axis that a tuple holds."""
    is_sequence = isinstance(k, list | tuple) and len(k) in (2, 3)
    ranks = (
        {getattr(part, "ndim", 0) for part in k if np.isscalar(part) or hasattr(part, "ndim")}
        if is_sequence
        else set()
    )
    if 0 in ranks and len(ranks) > 1:
        raise ValueError("k has a number among its arrays; give an array for every axis")
    if not is_sequence or any(getattr(part, "ndim", 0) - is_batch != len(k) for part in k):
        return [as_array("k", k)]
    if isinstance(k, list):
        raise ValueError(
            f"k is a list of {len(k)} arrays; make it a tuple if they are for each axis, or else "
            "stack them"
        )
    if any(tuple(part.shape) != tuple(k[0].shape) for part in k):
        raise ValueError("the arrays of k, one for each axis, must have the same shape")
    return [as_array("k", part) for part in k]


def steps_of(spacing: Spacing, dimensions: int) -> list[float]:
    steps = [number("spacing", step) for step in for_each("spacing", spacing, dimensions)]
    if not all(0 < step < math.inf for step in steps):
        raise ValueError(f"spacing is {spacing}, and must be above zero")
    return steps


@dataclass(frozen=True)
class Grid:
    shape: Shape  # of an array of cells, with the batch's axis if there is one
    packer: Packer

    def __post_init__(self) -> None:
        if self.dimensions not in (2, 3) or 0 in self.shape:
            after = ", after the batch's," if self.packer.is_batch else ""
            raise ValueError(
                f"a grid has 2 or 3 dimensions{after} and some cells, not the shape {self.shape}"
            )

    @property
    def dimensions(self) -> int:
        return len(self.shape) - self.packer.is_batch

    def faces(self, axis: int) -> Shape:
        own = axis + self.packer.is_batch
        return tuple(length + (n == own) for n, length in enumerate(self.shape))

    def side(self, axis: int) -> Shape:
        own = axis + self.packer.is_batch
        return self.shape[:own] + self.shape[own + 1 :]


class Arguments:
    """A struct that is being filled in, and the arrays whose addresses it holds."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.arrays: list[Packed] = []

    @property
    def home(self) -> Home:
        return best_home(*(array.home for array in self.arrays))

    def address(self, name: str, array: Array, shape: Shape, *allowed: str) -> int | None:
        if array is None:
            return None
        self.arrays.append(self.grid.packer.pack(name, array, shape, allowed))
        return self.arrays[-1].address

    def number_or_address(self, name: str, given: Array, shape: Shape) -> tuple[float, int | None]:
        if as_array(name, given).ndim == 0:
            return number(name, given), None
        return 0.0, self.address(name, given, shape)

    def each_side(self, sides: Sides) -> list[tuple[int, str, Side, Shape]]:
        """Its place in the library's order, its name, the side itself, and its arrays' shape."""
        last = self.grid.dimensions - 1
        return [
            (2 * (last - axis) + end, f"sides[{axis}][{end}]", side, self.grid.side(axis))
            for axis, pair in enumerate(pairs_of(sides, last + 1))
            for end, side in enumerate(pair)
        ]


class Problem(Arguments):
    def __init__(
        self,
        packer: Packer,
        *,
        k: Array = None,
        conductances: Sequence[Array] | None = None,
        sides: Sides,
        spacing: Spacing,
        diagonal: Array = None,
        pinned: Array = None,
    ) -> None:
        if (k is None) == (conductances is None):
            raise TypeError("give either k or conductances")
        self.struct = binding.Problem()
        if conductances is None:
            parts = parts_of(k, packer.is_batch)
            super().__init__(Grid(tuple(parts[0].shape), packer))
            self.set_conductivity(parts)
        else:
            super().__init__(grid_within(conductances, packer))
            self.struct.conductances = tuple(
                self.address(f"conductances[{axis}]", faces, self.grid.faces(axis))
                for axis, faces in enumerate(conductances)
            )[::-1]

        shape, dimensions = self.grid.shape, self.grid.dimensions
        if packer.is_batch and dimensions == 3 and shape[1] == 1:
            raise ValueError(
                f"a batch has the shape {shape}, whose second axis looks like a channel; drop it"
            )
        self.struct.batch = shape[0] if packer.is_batch else 0
        self.struct.cells = shape[::-1][:dimensions]
        self.struct.spacing = tuple(steps_of(spacing, dimensions)[::-1])
        self.struct.diagonal = self.address("diagonal", diagonal, shape)
        if pinned is not None and "bool" not in str(as_array("pinned", pinned).dtype):
            raise TypeError("pinned must hold True and False; the values go in pinned_values")
        self.struct.pinned = self.address("pinned", pinned, shape, "uint8")
        for place, name, side, side_shape in self.each_side(sides):
            self.struct.sides[place] = binding.SIDE_KINDS.index(kind_of(side))
            if isinstance(side, Convective):
                h = self.number_or_address(f"{name}.h", side.h, side_shape)
                self.struct.side_h[place], self.struct.side_h_arrays[place] = h

    def set_conductivity(self, parts: list[Array]) -> None:
        allowed = binding.TYPES if len({str(part.dtype) for part in parts}) == 1 else ()
        addresses = [self.address("k", part, self.grid.shape, *allowed) for part in parts]
        self.struct.conductivity_type = binding.TYPES.index(self.arrays[0].type)
        if len(parts) == 1:
            self.struct.conductivity = addresses[0]
        else:
            self.struct.conductivity_along = tuple(addresses[::-1])


def grid_within(conductances: Sequence[Array], packer: Packer) -> Grid:
    """Each array is one longer than the grid along its own axis."""
    shape = list(as_array("conductances[0]", conductances[0]).shape)
    if len(shape) - packer.is_batch != len(conductances):
        raise ValueError("conductances must have an array for each axis")
    shape[packer.is_batch] -= 1
    return Grid(tuple(shape), packer)


class Load(Arguments):
    def __init__(self, grid: Grid, sides: Sides, pinned_values: Array, **cells: Any) -> None:
        """`cells` are the source and the guess."""
        super().__init__(grid)
        self.struct = load = binding.Load()
        for name, array in cells.items():
            setattr(load, name, self.address(name, array, grid.shape))
        pinned = self.number_or_address("pinned_values", pinned_values, grid.shape)
        load.pinned_value, load.pinned_values = pinned
        for place, name, side, shape in self.each_side(sides):
            values = self.number_or_address(name, value_of(side), shape)
            load.side_values[place], load.side_arrays[place] = values

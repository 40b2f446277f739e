"""How easily a fluid seeps through a porous sample."""

from ctypes import byref, c_double
from typing import Any, NamedTuple

import numpy as np

from relax import binding
from relax.arrays import Packer
from relax.grid import Grid, Spacing
from relax.handle import Handle, options_for
from relax.homes import Array
from relax.transport import Sample, as_mask, sample_of


class Seepage(NamedTuple):
    """A permeability, and what else is known of the flow.

    The fields are for a viscosity of 1, and a pressure that falls by 1 in a unit of length. They
    are 0 wherever nothing flows. The velocity has an array of faces for each axis, one longer along
    it.
    """

    value: Any
    porosity: float
    flowing_share: float  # of the pores: those that are joined to a way through the sample
    channel_width: float  # in cells: of the slit whose flow has the same ratio of speed to shear
    iterations: int
    velocity: tuple[Array, ...] | None = None
    pressure: Array = None


def seep(
    sample: Sample,
    axis: int | None,
    sides: str,
    *,
    fields: bool,
    tolerance: float,
    progress: bool | None,
) -> Seepage:
    if sides not in binding.SAMPLE_SIDES:
        raise ValueError(
            f"sides is {sides!r}, and must be one of {', '.join(binding.SAMPLE_SIDES)}"
        )
    if axis is None and (sides != "periodic" or fields):
        raise ValueError(
            'the whole tensor, for axis=None, needs sides="periodic" and has no fields'
        )
    packer = Packer()
    pores = packer.pack("mask", sample.parts[0], allowed=("uint8",))
    grid = Grid(pores.shape, packer)
    struct = binding.Sample(
        grid.shape[::-1],
        tuple(sample.steps[::-1]),
        pores.address,
        binding.SAMPLE_SIDES.index(sides),
    )
    shapes = [grid.shape, *map(grid.faces, range(grid.dimensions))] if fields else []
    arrays = [packer.empty(pores.home, shape) for shape in shapes]
    flow = binding.Flow()
    if fields:
        flow.pressure, flow.velocity = (
            arrays[0].address,
            tuple(array.address for array in arrays[:0:-1]),
        )

    last, value, tensor, report = (
        grid.dimensions - 1,
        c_double(),
        np.zeros((3, 3)),
        binding.Report(),
    )
    call = (
        ("permeability_tensor", byref(struct), tensor.ctypes)
        if axis is None
        else ("permeability", byref(struct), last - sample.axis_of(axis), byref(value))
    )
    handle = Handle(pores.home, packer)
    try:
        options = options_for(tolerance, 200)
        handle.iterate(*call, byref(flow), options=options, report=report, progress=progress)
    finally:
        handle.close()
    results = [array.result() for array in arrays]
    return Seepage(
        tensor[last::-1, last::-1].copy() if axis is None else value.value,
        flow.porosity,
        flow.flowing_share,
        flow.channel_width,
        report.iterations,
        tuple(results[1:]) if fields else None,
        results[0] if fields else None,
    )


def permeability(
    mask: Array,
    axis: int | None = 0,
    spacing: Spacing = 1.0,
    sides: str = "wall",
    *,
    refine: int = 1,
    details: bool = False,
    fields: bool = False,
    tolerance: float = 1e-5,
    progress: bool | None = None,
) -> Any:
    """The mean velocity along `axis` of a fluid in the cells that are true, for a unit of pressure
    gradient over viscosity. It is in the spacing's unit squared, and 0 if no path leads through.

    sides: with "wall" or "slip", the fluid comes in and leaves at known pressures, and sticks to
        the other sides or slides along them. With "periodic" the sample repeats in every direction,
        and axis=None then gives the whole tensor, as a NumPy array.
    refine: how many cells each voxel becomes along each axis, to lessen the discretisation error.
    details: whether to return a Seepage, which says how wide the channels are.
    fields: whether to return one that also has the velocity and the pressure.
    """
    sample = sample_of(as_mask(mask), spacing, refine)
    found = seep(sample, axis, sides, fields=fields, tolerance=tolerance, progress=progress)
    return found if details or fields else found.value

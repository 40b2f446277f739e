"""How well a material conducts as a whole."""

import math
from ctypes import byref, c_double
from typing import Any, NamedTuple

import numpy as np

from relax import binding
from relax.adjoint import in_type_of, sensitivities, whole
from relax.arrays import Packer, as_array, refuse_gradient, type_for, whole_number
from relax.grid import Grid, Problem, Spacing, parts_of, steps_of
from relax.handle import Handle, options_for
from relax.homes import Array, home_of
from relax.operation import Operation, apply
from relax.solver import Solver

MAX_CELLS = 2.1e9


class Transport(NamedTuple):
    """A value, with the field that has the low face at 1 and the high face at 0, and its fluxes:
    an array of faces for each axis, one longer along that axis. The field is 0 in the holes, and in
    any piece that touches neither face."""

    value: float
    field: Array
    fluxes: tuple[Array, ...]


class Sample(NamedTuple):
    parts: list[Array]  # of k
    steps: list[float]

    def axis_of(self, given: int) -> int:
        dimensions = len(self.steps)
        if not -dimensions <= whole_number("axis", given) < dimensions:
            raise ValueError(f"an array of {dimensions} dimensions has no axis {given}")
        return int(given % dimensions)

    def measure(
        self, name: str, *arguments: object, sides: str, tolerance: float, progress: bool | None
    ) -> binding.Report:
        """Makes one of the library's calls that set up and solve."""
        problem = Problem(Packer(), k=whole(self.parts), sides=sides, spacing=self.steps)
        options, report = options_for(tolerance, 200), binding.Report()
        handle = Handle(problem.home, Packer())
        try:
            handle.iterate(
                name,
                byref(problem.struct),
                *arguments,
                options=options,
                report=report,
                progress=progress,
            )
        finally:
            handle.close()
        return report


def sample_of(k: Array, spacing: Spacing, refine: int) -> Sample:
    """Each voxel becomes `refine` cells along each axis."""
    parts = parts_of(k)
    grid = Grid(tuple(parts[0].shape), Packer())
    refine = whole_number("refine", refine)
    if refine < 1:
        raise ValueError(f"refine is {refine}, and must be at least 1")
    cells = math.prod(grid.shape) * refine**grid.dimensions
    if cells > MAX_CELLS:
        raise ValueError(f"that makes {cells:.2g} cells, and the limit is {MAX_CELLS:.2g}")
    for axis in range(grid.dimensions if refine > 1 else 0):
        parts = [getattr(part, "repeat_interleave", part.repeat)(refine, axis) for part in parts]
    return Sample(parts, [step / refine for step in steps_of(spacing, grid.dimensions)])


class Experiment(NamedTuple):
    """The two faces across the axis are held at 1 and 0."""

    axis: int
    periodic: bool
    tolerance: float
    progress: bool | None

    @property
    def other_sides(self) -> str:
        return "periodic" if self.periodic else "insulated"

    def conductivity(self, sample: Sample) -> tuple[float, binding.Report]:
        value = c_double()
        report = sample.measure(
            "effective_conductivity",
            len(sample.steps) - 1 - sample.axis_of(self.axis),
            byref(value),
            sides=self.other_sides,
            tolerance=self.tolerance,
            progress=self.progress,
        )
        return value.value, report

    def fields(self, sample: Sample) -> tuple[Array, tuple[Array, ...]]:
        sides: list[Any] = [self.other_sides] * len(sample.steps)
        sides[sample.axis_of(self.axis)] = (1, 0)
        with Solver(whole(sample.parts), sides=sides, spacing=sample.steps) as solver:
            with home_of(sample.parts[0]).context():  # so that JAX keeps the digits between the two
                field = solver.solve(tolerance=min(self.tolerance, 1e-8), progress=self.progress)
            return home_of(field).as_result(field), solver.fluxes(field)

    def gradient(self, sample: Sample) -> list[Array]:
        """The problem is its own adjoint, so one field serves for both."""
        axis, shape = sample.axis_of(self.axis), sample.parts[0].shape
        _, fluxes = self.fields(sample)
        factor = (shape[axis] * sample.steps[axis]) ** 2 / math.prod(shape)
        return [factor * term for term in sensitivities(sample.parts, fluxes, fluxes)]


def effective_conductivity(
    k: Array,
    axis: int = 0,
    *,
    spacing: Spacing = 1.0,
    periodic: bool = False,
    refine: int = 1,
    fields: bool = False,
    tolerance: float = 1e-5,
    progress: bool | None = None,
) -> Any:
    """The conductivity of a uniform block that would carry the same flow along `axis`.

    The two faces across the axis are held at 1 and 0. The others are insulated, or `periodic`. `k`
    is 2D or 3D, or a tuple with an array for each axis, and its zeros are holes. The result is 0 if
    no path joins the two faces. It is a float, unless PyTorch or JAX is taking its gradient.

    refine: how many cells each voxel becomes along each axis, to lessen the discretisation error.
    fields: whether to return a Transport, whose arrays are for those cells.
    """
    sample, experiment = (
        sample_of(k, spacing, refine),
        Experiment(axis, periodic, tolerance, progress),
    )
    if fields:
        return Transport(experiment.conductivity(sample)[0], *experiment.fields(sample))

    def forward(parts: list[Array]) -> float:
        return experiment.conductivity(Sample(parts, sample.steps))[0]

    def backward(parts: list[Array], _: Array, upstream: Array) -> list[Array]:
        return [float(upstream) * term for term in experiment.gradient(Sample(parts, sample.steps))]

    return in_type_of(sample.parts, apply(Operation((), forward, backward, []), sample.parts))


def effective_tensor(
    k: Array,
    *,
    spacing: Spacing = 1.0,
    refine: int = 1,
    tolerance: float = 1e-5,
    progress: bool | None = None,
) -> Array:
    """The conductivity of the endless material that repeats `k`, as a 2x2 or 3x3 NumPy array.

    Entry [a, b] is the mean flux along axis a when u falls by 1 in a unit of length along axis b.
    It is the same wherever the sample was cut from the material.
    """
    sample, tensor = sample_of(k, spacing, refine), np.zeros((3, 3))
    sample.measure(
        "effective_tensor", tensor.ctypes, sides="periodic", tolerance=tolerance, progress=progress
    )
    last = len(sample.steps) - 1
    return tensor[last::-1, last::-1].copy()


def as_mask(given: Array) -> Array:
    """An image of labels is refused, since we cannot know which of them conducts."""
    refuse_gradient("mask", given)
    array, home = as_array("mask", given), home_of(given)
    if "bool" in str(array.dtype) or 0 in array.shape:
        return array
    with home.context():
        array = home.convert(array, type_for(array, binding.TYPES))
        is_open = array != 0
        if not bool((~is_open | (array == array.max())).all()) or bool((array < 0).any()):
            raise ValueError(
                "mask must hold only 0 and one value above it; for labels, pass image == label"
            )
    return is_open


def tortuosity(
    mask: Array,
    axis: int = 0,
    *,
    spacing: Spacing = 1.0,
    periodic: bool = False,
    refine: int = 1,
    fields: bool = False,
    tolerance: float = 1e-5,
    progress: bool | None = None,
) -> Any:
    """The share of the cells that are true, over their effective conductivity along `axis`.

    Sealed pores count in that share. The result is infinite if no path joins the two faces. With
    `fields` it is a Transport, whose field is the concentration for a diffusivity of 1.
    """
    sample = sample_of(as_mask(mask), spacing, refine)
    experiment = Experiment(axis, periodic, tolerance, progress)
    conductivity, report = experiment.conductivity(sample)
    share = report.unknowns / math.prod(sample.parts[0].shape)
    value = share / conductivity if conductivity > 0 else math.inf
    return Transport(value, *experiment.fields(sample)) if fields else value

"""A solver that is set up once, and then used for many sources."""

import threading
from collections.abc import Sequence
from ctypes import byref, c_void_p
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from relax import binding
from relax.arrays import Packer, as_array
from relax.grid import Load, Problem, Spacing
from relax.handle import Handle, options_for
from relax.homes import Array, best_home
from relax.sides import Sides, matrix_part, pairs_of


@dataclass(frozen=True)
class Report:
    """Of the latest solve. `flows[axis]` is what comes in through that axis's low and high side,
    and `pinned_flow` what comes from the pinned cells. For a batch both are arrays, whose first
    axis counts the problems."""

    iterations: int
    error: float
    residual: float
    flows: Any
    set_up_seconds: float
    solve_seconds: float
    unknowns: int
    floating_pieces: int
    levels: int
    device_bytes: int
    pinned_flow: Any
    kept_aggregates: bool


class Solver:
    """Solves -div(k grad u) + diagonal * u = source, on cells whose conductivities are `k`.

    k: 2D or 3D, or a tuple with such an array for each axis. A zero is a hole, where the source is
        ignored and u is 0.
    sides: one for all, or one for each axis; an axis may have a pair, for its low side and its
        high. A side is "insulated", "periodic", a Flux, a Convective, or the number that it is held
        at. In a pair it may be an array, which has the shape of k without that axis.
    spacing: the size of a cell, for all the axes or for each.
    diagonal: a number or an array, such as a heat capacity over a time step.
    pinned: True in the cells where u is known. `pinned_values` is a number or an array.
    conductances: in place of `k`, an array of faces for each axis, one longer along that axis.
        Each is the flow for a unit of difference: k times the area over the distance, which beside
        a side is half a cell. A periodic axis takes its first face for both ends.
    batch: whether the first axis of each array counts independent problems. An array other than
        k may lack it, and then serves them all.
    stream: the address of a CUDA stream to work on.
    """

    def __init__(
        self,
        k: Array = None,
        *,
        sides: Sides = 0.0,
        spacing: Spacing = 1.0,
        diagonal: Array = None,
        pinned: Array = None,
        pinned_values: Array = 0.0,
        conductances: Sequence[Array] | None = None,
        batch: bool = False,
        stream: int = 0,
    ) -> None:
        self._given = {
            "k": k,
            "conductances": conductances,
            "sides": sides,
            "spacing": spacing,
            "diagonal": diagonal,
            "pinned": pinned,
        }
        if pinned is None and (as_array("pinned_values", pinned_values) != 0).any():
            raise ValueError("there are pinned_values, but no cells are pinned")
        problem = Problem(Packer(stream, bool(batch)), **self._given)
        self.shape = problem.grid.shape
        self.report: Report | None = None
        self._latest: tuple[Sides | None, Array]  # the known values that the last solve was given
        self._grid, self._pinned_values = problem.grid, pinned_values
        self._lock = threading.Lock()
        self._handle = Handle(problem.home, problem.grid.packer)
        self._handle.call("set_up", byref(problem.struct))
        self._remember(problem)

    def update(
        self,
        k: Array = None,
        *,
        sides: Sides | None = None,
        diagonal: Array = None,
        pinned: Array = None,
        conductances: Sequence[Array] | None = None,
    ) -> None:
        """Changes the problem. What is left out is read again from the array that was last given.

        It is quicker than a new Solver while the holes stay put and the conductances change by
        factors within 4 of each other. A diagonal of 0 is none. Bad input changes nothing.
        """
        changes = {"sides": sides, "diagonal": diagonal, "pinned": pinned}
        given = self._given | {name: new for name, new in changes.items() if new is not None}
        if k is not None or conductances is not None:
            given |= {"k": k, "conductances": conductances}
        problem = Problem(self._grid.packer, **given)
        if problem.grid.shape != self.shape:
            raise ValueError(f"the grid has the shape {self.shape}, and not {problem.grid.shape}")
        with self._lock:
            self._handle.call("update", byref(problem.struct))
            self._given = given
            self._remember(problem)

    def solve(
        self,
        source: Array = None,
        *,
        guess: Array = None,
        sides: Sides | None = None,
        pinned_values: Array = None,
        remove_mean: bool = False,
        tolerance: float = 1e-8,
        max_iterations: int = 200,
        progress: bool | None = None,
    ) -> Array:
        """Returns u in float64, in the library and on the device of `source`, `guess` or `k`.

        sides, pinned_values: new values, for this solve. A side's kind and h cannot change.
        remove_mean: whether a piece that touches no known value loses the mean of its source. If
            not, a mean that is more than rounding raises UnbalancedError.
        tolerance: the error allowed, as a share of the range of u.
        progress: whether to show it on stderr. By default, in a terminal and after a second.
        """
        load = self._load(sides, pinned_values, source=source, guess=guess)
        self._latest = sides, pinned_values
        load.struct.remove_mean = bool(remove_mean)
        u = self._grid.packer.empty(best_home(load.home, self._home), self.shape)
        options, report = options_for(tolerance, max_iterations), binding.Report()
        with self._lock:
            try:
                self._handle.iterate(
                    "solve",
                    byref(load.struct),
                    c_void_p(u.address),
                    options=options,
                    report=report,
                    progress=progress,
                )
            except binding.NotConvergedError as error:
                error.u = u.result()
                raise
            finally:
                self.report = self._report_from(report)
        return u.result()

    def fluxes(
        self, u: Array, *, sides: Sides | None = None, pinned_values: Array = None
    ) -> tuple[Array, ...]:
        """-k grad u on the faces: an array for each axis, one longer along that axis.

        The known values are the latest solve's, unless they are given. A face that has no unknown
        cell on either side gets 0.
        """
        sides = self._latest[0] if sides is None else sides
        pinned_values = self._latest[1] if pinned_values is None else pinned_values
        grid, load = self._grid, self._load(sides, pinned_values)
        field = grid.packer.pack("u", u, self.shape)
        home = best_home(field.home, self._home)
        faces = [grid.packer.empty(home, grid.faces(axis)) for axis in range(grid.dimensions)]
        addresses = (c_void_p * 3)(*(array.address for array in reversed(faces)))
        with self._lock:
            self._handle.call("fluxes", byref(load.struct), c_void_p(field.address), addresses)
        return tuple(array.result() for array in faces)

    def _remember(self, problem: Problem) -> None:
        self._home = problem.home
        self._matrix = self._matrix_of(self._given["sides"])
        self._latest = None, None

    def _matrix_of(self, sides: Sides) -> list[tuple[str, bytes]]:
        return [
            matrix_part(side) for pair in pairs_of(sides, self._grid.dimensions) for side in pair
        ]

    def _load(self, sides: Sides | None, pinned_values: Array, **cells: Array) -> Load:
        sides = self._given["sides"] if sides is None else sides
        if self._matrix_of(sides) != self._matrix:
            raise ValueError("a solve can change a side's value, but not its kind or h; use update")
        if pinned_values is not None and self._given["pinned"] is None:
            raise ValueError("there are pinned_values, but no cells are pinned")
        values = self._pinned_values if pinned_values is None else pinned_values
        return Load(self._grid, sides, values, **cells)

    def _report_from(self, raw: binding.Report) -> Report:
        members = {name: getattr(raw, name) for name in Report.__dataclass_fields__}
        members["kept_aggregates"] = bool(raw.kept_aggregates)
        axes = range(self._grid.dimensions)[::-1]
        members["flows"] = tuple((raw.flows[2 * n], raw.flows[2 * n + 1]) for n in axes)
        if self._grid.packer.is_batch:
            flows = np.full((self.shape[0], 7), np.nan)  # which stay so if the solve was refused
            if self._handle.close.alive:
                binding.library().relax_batch_flows(self._handle.pointer, flows.ctypes)
            members["flows"] = flows[:, :6].reshape(-1, 3, 2)[:, list(axes)]
            members["pinned_flow"] = flows[:, 6]
        return Report(**members)

    def close(self) -> None:
        """Frees the device's memory now, and not when the solver is collected."""
        with self._lock:
            self._handle.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Solver cannot be copied or pickled; make a new one")

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

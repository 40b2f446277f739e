"""One call that solves, and has gradients.

Let A(k) u = f, and let g be the gradient of a loss with respect to u. The adjoint solve A v = g has
the same matrix, since that is symmetric. The loss's gradient with respect to f is then v, and with
respect to a cell's k it is -v . (dA/dk) u.
"""

import math
from typing import Any

from relax.arrays import as_array
from relax.grid import Spacing, parts_of, steps_of
from relax.homes import Array, Shape, Torch, home_of
from relax.operation import Operation, apply, map_arrays
from relax.sides import Sides, homogeneous, pairs_of
from relax.solver import Solver

Fluxes = tuple[Array, ...]


def sensitivities(parts: list[Array], of_u: Fluxes, of_v: Fluxes) -> list[Array]:
    """v . (dA/dk) u in a unit of volume, for each part of k. A half cell is a resistance in series
    with whatever lies beyond its face, so each face gives half the product of the fluxes over k^2.
    A hole gets 0."""
    home, terms = home_of(of_u[0]), []
    for axis, (u_faces, v_faces) in enumerate(zip(of_u, of_v, strict=True)):
        k = home.convert(home.adopt(parts[axis % len(parts)]), "float64")
        k, later = k + (k == 0), (slice(None),) * (len(of_u) - 1 - axis)
        ends = [(..., slice(None, -1), *later), (..., slice(1, None), *later)]
        terms.append(sum((u_faces[end] / k) * (v_faces[end] / k) for end in ends) / 2)
    return terms if len(parts) > 1 else [sum(terms)]


def summed_to(array: Array, shape: Shape) -> Array:
    """The gradient of an array of that shape, if it was repeated to fill this one."""
    padded = (1,) * (array.ndim - len(shape)) + shape
    axes = tuple(axis for axis, length in enumerate(padded) if length == 1)
    return (array.sum(axes) if axes else array).reshape(shape)


def whole(parts: list[Array]) -> Array:
    return tuple(parts) if len(parts) > 1 else parts[0]


def in_type_of(parts: list[Array], result: Array) -> Array:
    """PyTorch's own operations keep the type of their inputs, and its layers expect that."""
    if not isinstance(home_of(result), Torch):
        return result
    types = {str(part.dtype) for part in parts if isinstance(home_of(part), Torch)}
    is_single = "torch.float64" not in types and any("float" in kind for kind in types)
    return result.float() if is_single else result


def solve(
    k: Array,
    source: Array = None,
    *,
    sides: Sides = 0.0,
    spacing: Spacing = 1.0,
    batch: bool = False,
    diagonal: Array = None,
    pinned: Array = None,
    pinned_values: Array = 0.0,
    guess: Array = None,
    remove_mean: bool = False,
    tolerance: float = 1e-8,
    max_iterations: int = 200,
    progress: bool | None = None,
) -> Array:
    """Returns u. The arguments mean what they do for Solver and its solve().

    PyTorch's autograd and jax.grad can differentiate it with respect to `k` and `source`. If those
    are tensors of float32 or less, u is float32.
    """
    parts = parts_of(k, batch)
    shape = tuple(parts[0].shape)
    dimensions = len(shape) - batch
    steps = steps_of(spacing, dimensions)
    limits: dict[str, Any] = {
        "tolerance": tolerance,
        "max_iterations": max_iterations,
        "progress": progress,
    }
    others = {
        "sides": pairs_of(sides, dimensions),
        "diagonal": diagonal,
        "pinned": pinned,
        "pinned_values": pinned_values,
        "guess": guess,
    }
    arrays = [*parts, as_array("source", 0.0 if source is None else source)]
    count = len(arrays)
    names: list[str | None] = []
    for name, given in others.items():
        map_arrays(arrays.append, given)
        names += [None if name == "guess" else name] * (len(arrays) - count - len(names))

    def set_up(arrays: list[Array]) -> tuple[Solver, Sides, Array]:
        rest = iter(arrays[count:])
        own = {name: map_arrays(lambda _: next(rest), given) for name, given in others.items()}
        guess = own.pop("guess")
        solver = Solver(whole(arrays[: len(parts)]), spacing=steps, batch=batch, **own)
        return solver, own["sides"], guess

    def forward(arrays: list[Array]) -> Array:
        solver, _, guess = set_up(arrays)
        with solver:
            f = None if source is None else arrays[count - 1]
            return solver.solve(f, guess=guess, remove_mean=remove_mean, **limits)

    def backward(arrays: list[Array], u: Array, upstream: Array) -> list[Array]:
        solver, pairs, _ = set_up(arrays)
        f = arrays[count - 1]
        zeros: dict[str, Any] = {
            "sides": [list(map(homogeneous, pair)) for pair in pairs],
            "pinned_values": None if pinned is None else 0.0,
        }
        with solver:
            if "float64" not in str(u.dtype):  # its differences would have too few digits
                u = solver.solve(f, guess=u, remove_mean=remove_mean, **limits)
            if not bool((abs(upstream) < math.inf).all()):
                raise ValueError("the gradient that came back to u is NaN or infinite")
            of_u = solver.fluxes(u)
            v = solver.solve(upstream, remove_mean=True, **zeros, **limits)
            terms = sensitivities(arrays[: len(parts)], of_u, solver.fluxes(v))
        return [*(-term for term in terms), summed_to(v, tuple(f.shape))]

    return in_type_of(arrays[:count], apply(Operation(shape, forward, backward, names), arrays))

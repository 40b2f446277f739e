"""Chapter 25's `cavity` in JAX, as one would write it there. Prints JSON: for each case, the
seconds of a step, and the energy after a few."""

import json
import math
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from tests.bench import plan

Array = Any
Velocity = list[Array]  # each component has one more value along its own axis. x is the last axis
VISCOSITY, LAPS = 0.01, 5
STAGES = ((8 / 15, 0), (5 / 12, -17 / 60), (3 / 4, -5 / 12))


def part(a: Array, axis: int, start: int | None, end: int | None) -> Array:
    return a[(slice(None),) * axis + (slice(start, end),)]


def mean(a: Array, axis: int) -> Array:
    return (part(a, axis, 1, None) + part(a, axis, None, -1)) / 2


def with_walls(inner: Array, axis: int) -> Array:
    return jnp.pad(inner, [(1, 1) if other == axis else (0, 0) for other in range(inner.ndim)])


def rate_of(u: Velocity, own: int, side: int) -> Array:
    """On the faces that are not walls."""
    rate = 0
    for axis in range(len(u)):
        q = u[own]
        if axis != own:
            q = part(q, own, 1, -1)
            lid = 1 if (own, axis) == (len(u) - 1, len(u) - 2) else 0
            q = jnp.concatenate([-part(q, axis, 0, 1), q, 2 * lid - part(q, axis, -1, None)], axis)
        flux = mean(u[axis], own) * mean(q, axis) - VISCOSITY * side * jnp.diff(q, axis=axis)
        rate -= side * jnp.diff(flux, axis=axis)
    return rate


def poisson_solver(side: int, axes: int, dtype: str) -> Callable[[Array], Array]:
    waves = np.arange(side)
    modes = np.sqrt(np.where(waves, 2, 1) / side) * np.cos(
        np.pi * np.outer(waves + 0.5, waves) / side
    )
    along = jnp.asarray(-((2 * side * np.sin(np.pi * waves / (2 * side))) ** 2), dtype)

    def transform(f: Array, matrix: Array) -> Array:
        for _ in range(axes):
            f = jnp.tensordot(f, matrix.astype(dtype), (0, 0), precision="highest")
        return f

    def solve(f: Array) -> Array:
        eigenvalues = sum(along.reshape(-1, *(1,) * axis) for axis in range(axes))
        return transform(jnp.where(eigenvalues < 0, transform(f, modes) / eigenvalues, 0), modes.T)

    return solve


def stepper(side: int, axes: int, dtype: str) -> Callable[[Velocity], Velocity]:
    solve, step = poisson_solver(side, axes, dtype), plan.flow_step(side)

    def take_step(u: Velocity) -> Velocity:
        last = [0] * axes
        for of_new, of_last in STAGES:
            rates = [rate_of(u, axis, side) for axis in range(axes)]
            u = [
                u[axis] + with_walls(step * (of_new * rates[axis] + of_last * last[axis]), axis)
                for axis in range(axes)
            ]
            potential = solve(side * sum(jnp.diff(u[axis], axis=axis) for axis in range(axes)))
            u = [
                u[axis] - with_walls(side * jnp.diff(potential, axis=axis), axis)
                for axis in range(axes)
            ]
            last = rates
        return u

    compiled: Callable[[Velocity], Velocity] = jax.jit(take_step, donate_argnums=0)
    return compiled


def measure(sides: tuple[int, ...], dtype: str) -> dict[str, float]:
    take_step = stepper(sides[0], len(sides), dtype)
    u = [
        jnp.zeros([side + (other == axis) for other, side in enumerate(sides)], dtype)
        for axis in range(len(sides))
    ]
    laps, energies = [], []
    for _ in range(LAPS + 1):
        start = time.perf_counter()
        for _ in range(plan.FLOW_STEPS):
            u = take_step(u)
        jax.block_until_ready(u)
        laps.append((time.perf_counter() - start) / plan.FLOW_STEPS)
        energies.append(sum(float(jnp.sum(q**2)) for q in u) / (2 * math.prod(sides)))
    return {"seconds": statistics.median(laps[1:]), "energy": energies[0]}


def main() -> None:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    jax.config.update("jax_enable_x64", True)
    dtypes = {"float": "float32", "double": "float64"}
    print(json.dumps([measure(case.sides, dtypes[case.precision]) for case in plan.FLOWS]))


if __name__ == "__main__":
    main()

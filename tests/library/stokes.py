"""Stokes flow through voxels by elimination, written out face by face. An open sample is mirrored
along the flow, and then solved as a periodic one, so this has no rule for an inlet."""

import itertools
from typing import NamedTuple

import numpy as np


class Flow(NamedTuple):
    means: np.ndarray  # of the velocity along each axis
    velocity: np.ndarray  # along each axis, on each cell's low face
    pressure: np.ndarray  # apart from the steady fall that the force stands for


def flowing_pores(mask, axis, sides):
    """Those of the pieces that join the inlet to the outlet, or that wind round the axis. A walk
    through a piece that winds comes to some cell in two different copies of the box."""
    flowing, unseen = np.zeros(mask.shape, bool), set(map(tuple, np.argwhere(mask).tolist()))
    while unseen:
        start = min(unseen)
        height_of, todo, winds = {start: start[axis]}, [start], False
        for cell in todo:
            for a, step in itertools.product(range(mask.ndim), (-1, 1)):
                index = (cell[a] + step) % mask.shape[a] if sides == "periodic" else cell[a] + step
                other, height = (*cell[:a], index, *cell[a + 1 :]), height_of[cell]
                height += step * (a == axis)
                if other in height_of:
                    winds |= height_of[other] != height
                elif other in unseen:
                    height_of[other] = height
                    todo.append(other)
        unseen -= height_of.keys()
        spans = {0, mask.shape[axis] - 1} <= set(height_of.values())
        flowing[tuple(np.transpose(todo))] = winds if sides == "periodic" else spans
    return flowing


def solve(mask, axis, sides, spacing=None):
    spacing = spacing or (1,) * mask.ndim
    pores = mask if sides == "periodic" else np.concatenate([mask, np.flip(mask, axis)], axis)
    wraps = [sides == "periodic" or a == axis for a in range(mask.ndim)]

    def beside(cell, a, step):
        index = (cell[a] + step) % pores.shape[a] if wraps[a] else cell[a] + step
        return (*cell[:a], index, *cell[a + 1 :])

    def is_inside(cell):
        return all(0 <= index < length for index, length in zip(cell, pores.shape, strict=True))

    def pores_beside(a, cell):
        return sum(bool(is_inside(one) and pores[one]) for one in (cell, beside(cell, a, -1)))

    cells = [cell for cell in np.ndindex(pores.shape) if pores[cell]]
    faces = [(a, cell) for a in range(mask.ndim) for cell in cells if pores_beside(a, cell) == 2]
    row_of = {unknown: row for row, unknown in enumerate(faces + cells)}
    matrix, force = np.zeros((len(row_of),) * 2), np.zeros(len(row_of))
    for row, (a, cell) in enumerate(faces):
        force[row] = a == axis
        for b, step in itertools.product(range(mask.ndim), (-1, 1)):
            other = beside(cell, b, step)
            if (a, other) in row_of:
                matrix[row, row] += spacing[b] ** -2
                matrix[row, row_of[a, other]] -= spacing[b] ** -2
            elif sides != "slip" or a == b or is_inside(other):
                matrix[row, row] += (2 - pores_beside(a, other)) * spacing[b] ** -2
        for pore, sign in ((cell, 1), (beside(cell, a, -1), -1)):
            matrix[row, row_of[pore]] += sign / spacing[a]
            matrix[row_of[pore], row] += sign / spacing[a]

    x = np.linalg.lstsq(matrix, force, rcond=1e-13)[0] if faces else []
    velocity = np.zeros((mask.ndim, *pores.shape))
    for (a, cell), value in zip(faces, x, strict=False):
        velocity[a][cell] = value
    pressure = np.zeros(pores.shape)
    pressure[pores] = x[len(faces) :] if faces else 0
    sample = tuple(map(slice, mask.shape))
    means = velocity.reshape(mask.ndim, -1).mean(1)
    return Flow(means, velocity[(slice(None), *sample)], pressure[sample])

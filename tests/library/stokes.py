"""Stokes flow through voxels by elimination, written out face by face. An open sample is mirrored
along the flow, and then solved as a periodic one, so this has no rule for an inlet."""

import itertools

import numpy as np


def solve(mask, axis, sides, spacing=None):
    """The mean velocity along each axis, and the velocity on each cell's low faces."""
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
    means = velocity.reshape(mask.ndim, -1).mean(1)
    return means, velocity[(slice(None), *map(slice, mask.shape))]

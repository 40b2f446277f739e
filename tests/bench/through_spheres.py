"""Times relax.permeability, from NumPy, on overlapping spheres. Prints JSON."""

import contextlib
import json
import math
from ctypes import byref, c_double, c_void_p
from functools import partial
from typing import Any

import numpy as np
import relax
from relax import binding

from tests.bench.from_python import median_seconds

RADIUS, POROSITY = 10, 0.2
SIDES = (128, 256, 512)


def spheres(side: int) -> Any:
    """A point misses n spheres, each a share s of the box, with a chance of exp(-n s)."""
    count = round(-math.log(POROSITY) * side**3 / (4 / 3 * math.pi * RADIUS**3))
    ball = np.mgrid[(slice(-RADIUS, RADIUS + 1),) * 3].reshape(3, -1)
    ball = ball[:, (ball**2).sum(axis=0) < RADIUS**2]
    pores = np.ones((side,) * 3, bool)
    for centre in np.random.default_rng(1).integers(0, side, (count, 3, 1)):
        pores[tuple((centre + ball) % side)] = False
    return pores


def device_bytes(pores: Any) -> int:
    """Only the C interface reports them."""
    library, solver, report = binding.library(), c_void_p(), binding.Report()
    sample = binding.Sample(pores.shape, (1, 1, 1), pores.ctypes.data)
    library.relax_create(byref(solver), -1)
    status = library.relax_permeability(
        solver, byref(sample), 2, byref(c_double()), None, None, byref(report)
    )
    library.relax_destroy(solver)
    if status != 0:
        raise binding.ERRORS.get(status, RuntimeError)
    return int(report.device_bytes)


def measure(side: int) -> dict[str, float]:
    pores = spheres(side)
    found = relax.permeability(pores, details=True, progress=False)
    return {
        "side": side,
        "permeability": found.value,
        "iterations": found.iterations,
        "bytes_a_pore": device_bytes(pores) / int(pores.sum()),
        "seconds": median_seconds(partial(relax.permeability, pores, progress=False), laps=3),
    }


def main() -> None:
    rows = []
    with contextlib.suppress(MemoryError):
        for side in SIDES:
            rows.append(measure(side))
    print(json.dumps(rows))


if __name__ == "__main__":
    main()

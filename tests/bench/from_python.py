"""Times the Python package, and TauFactor where it is installed. Prints JSON. It needs SciPy to
make its images, and CuPy to time an update."""

import contextlib
import importlib.util
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import relax
from relax.transport import Experiment, sample_of
from scipy import ndimage

Array = Any
SIDE, LARGE_SIDE = 256, 500
GROWING_SIDES = (46, 100, 215, 464, 1000)  # for 1e5 to 1e9 cells


def smooth_noise(side: int, width: float) -> Array:
    """As chapter 22's, from other random numbers. It wraps round."""
    noise = np.random.default_rng(1).standard_normal((side,) * 3, np.float32)
    smooth = ndimage.gaussian_filter(noise, width, mode="wrap")
    return smooth / smooth.std()


def pores(side: int) -> Array:
    return smooth_noise(side, 2) > 0.6


def repeated(block: Array, side: int) -> Array:
    copies = -(-side // len(block))
    return np.ascontiguousarray(np.tile(block, (copies,) * 3)[:side, :side, :side])


def median_seconds(call: Callable[[], object], laps: int = 5) -> float:
    times = []
    for _ in range(laps):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def time_taufactor(mask: Array) -> float:
    """Its solve alone, to its own default of agreement between the planes' flows."""
    with contextlib.redirect_stdout(sys.stderr):
        solver = importlib.import_module("taufactor").Solver(mask.astype(np.uint8), device="cuda")
        return median_seconds(lambda: solver.solve(verbose=False), laps=1)


def time_update() -> float:
    """Of `islands`, which is on the device already."""
    k = importlib.import_module("cupy").asarray(np.where(smooth_noise(SIDE, 3) > 0.7, 1e6, 1))
    changed = 1.5 * k
    with relax.Solver(k, sides=[(1, 0), "insulated", "insulated"]) as solver:
        return median_seconds(lambda: solver.update(changed))


def time_calls(mask: Array) -> dict[str, float]:
    large = repeated(mask, LARGE_SIDE)
    batch = np.random.default_rng(1).choice([3.0, 12.0], (1000, 64, 64))
    calls = {
        "a batch of 1000 × 64²": median_seconds(lambda: relax.solve(batch, 1.0, batch=True)),
        f"tortuosity, {LARGE_SIDE}³": median_seconds(lambda: relax.tortuosity(large)),
        f"tortuosity, {SIDE}³": median_seconds(lambda: relax.tortuosity(mask)),
    }
    if importlib.util.find_spec("taufactor"):
        calls["the same by TauFactor"] = time_taufactor(mask)
    if importlib.util.find_spec("cupy"):
        calls[f"update, {SIDE}³"] = time_update()
    return calls


def time_growth(mask: Array) -> list[dict[str, float]]:
    """Of a tortuosity, by the library's own report, for as many sizes as the card holds."""
    rows = []
    experiment = Experiment(axis=0, periodic=False, tolerance=1e-5, progress=False)
    with contextlib.suppress(MemoryError):
        for side in GROWING_SIDES:
            sample = sample_of(repeated(mask, side), spacing=1, refine=1)
            reports = [experiment.conductivity(sample)[1] for _ in range(3)]
            seconds = statistics.median(one.set_up_seconds + one.solve_seconds for one in reports)
            costs = {"iterations": reports[0].iterations, "bytes": reports[0].device_bytes}
            rows.append({"side": side, "seconds": seconds} | costs)
    return rows


def main() -> None:
    mask = pores(SIDE)
    print(json.dumps({"calls": time_calls(mask), "growth": time_growth(mask)}))


if __name__ == "__main__":
    main()

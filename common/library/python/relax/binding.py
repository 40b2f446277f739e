"""relax/solver.h, for ctypes."""

import functools
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_void_p,
)
from pathlib import Path
from typing import Any

SIDE_KINDS = ("insulated", "fixed", "periodic", "flux", "convective")
SAMPLE_SIDES = ("wall", "slip", "periodic")
TYPES = ("float64", "float32", "uint8")


class NotConvergedError(RuntimeError):
    """The tolerance was not met. From a solve, `u` holds the latest iterate."""

    u: Any = None


class UnbalancedError(ValueError):
    """A piece that touches no known value has a net source, and so no steady state."""


# By relax_status.
ERRORS: dict[int, type[Exception]] = {
    1: ValueError,
    2: UnbalancedError,
    3: NotConvergedError,
    5: MemoryError,
    6: ValueError,
}


class Problem(Structure):
    _fields_ = (
        ("cells", c_size_t * 3),
        ("spacing", c_double * 3),
        ("sides", c_int * 6),
        ("conductivity", c_void_p),
        ("conductivity_type", c_int),
        ("conductances", c_void_p * 3),
        ("diagonal", c_void_p),
        ("conductivity_along", c_void_p * 3),
        ("side_h", c_double * 6),
        ("side_h_arrays", c_void_p * 6),
        ("pinned", c_void_p),
        ("batch", c_size_t),
    )


class Load(Structure):
    _fields_ = (
        ("source", c_void_p),
        ("side_values", c_double * 6),
        ("guess", c_void_p),
        ("side_arrays", c_void_p * 6),
        ("pinned_value", c_double),
        ("pinned_values", c_void_p),
        ("remove_mean", c_int),
    )


class Sample(Structure):
    _fields_ = (
        ("cells", c_size_t * 3),
        ("spacing", c_double * 3),
        ("pores", c_void_p),
        ("sides", c_int),
    )


class Flow(Structure):
    _fields_ = (
        ("velocity", c_void_p * 3),
        ("pressure", c_void_p),
        ("porosity", c_double),
        ("flowing_share", c_double),
        ("channel_width", c_double),
    )


class Report(Structure):
    _fields_ = (
        ("iterations", c_int),
        ("error", c_double),
        ("residual", c_double),
        ("flows", c_double * 6),
        ("set_up_seconds", c_double),
        ("solve_seconds", c_double),
        ("unknowns", c_size_t),
        ("floating_pieces", c_size_t),
        ("levels", c_int),
        ("device_bytes", c_size_t),
        ("pinned_flow", c_double),
        ("kept_aggregates", c_int),
    )


Progress = CFUNCTYPE(c_int, c_void_p, POINTER(Report))


class Options(Structure):
    _fields_ = (
        ("tolerance", c_double),
        ("residual_tolerance", c_double),
        ("max_iterations", c_int),
        ("progress", Progress),
        ("context", c_void_p),
    )


Allocate = CFUNCTYPE(c_void_p, c_void_p, c_size_t)
Release = CFUNCTYPE(None, c_void_p, c_void_p)


class Allocator(Structure):
    _fields_ = (("allocate", Allocate), ("release", Release), ("context", c_void_p))


@functools.cache
def library() -> CDLL:
    """The build for GPUs if one can run it, or if there is no other. Asking starts CUDA, which a
    child process cannot inherit, so that waits until the library is first needed."""
    builds = [Path(__file__).with_name(f"librelax-{name}.so") for name in ("cuda", "cpu")]
    for path in [path for path in builds if path.exists()] or builds:
        loaded = CDLL(str(path))
        if loaded.relax_devices() > 0:
            break
    loaded.relax_message.restype = loaded.relax_backend.restype = c_char_p
    loaded.relax_destroy.restype = None
    return loaded


def backend() -> str:
    """ "cuda", or "cpu" if the solves run on the host's cores."""
    return str(library().relax_backend().decode())

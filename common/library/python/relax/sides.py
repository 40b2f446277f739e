"""What holds on each side of the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relax.homes import Array


@dataclass(frozen=True, eq=False)
class Flux:
    """A side through which `value` comes in, for each unit of area. It is a number or an array."""

    value: Array


@dataclass(frozen=True, eq=False)
class Convective:
    """A side through which h (value - u) comes in. Each is a number or an array."""

    h: Array
    value: Array = 0.0


# "insulated", "periodic", a Flux, a Convective, or the number or array that u is held at.
Side = Any
Sides = Side | Sequence[Side | Sequence[Side]]


def for_each(name: str, given: Any, count: int) -> list[Any]:
    """One thing for all, or one for each."""
    is_list = isinstance(given, list | tuple) or getattr(given, "ndim", 0) > 0
    items = list(given) if is_list else [given] * count
    if len(items) != count:
        raise ValueError(f"{name} has {len(items)} entries, and must have {count}")
    return items


def pairs_of(sides: Sides, dimensions: int) -> list[list[Side]]:
    """The low and the high side across each axis."""
    name = "an axis's (low, high) pair of sides"
    return [for_each(name, pair, 2) for pair in for_each("sides", sides, dimensions)]


def kind_of(side: Side) -> str:
    if isinstance(side, str) and side not in ("insulated", "periodic"):
        raise ValueError(
            "a side is 'insulated', 'periodic', a number, an array, a Flux or a Convective, "
            f"and not {side!r}"
        )
    if isinstance(side, Flux | Convective):
        return type(side).__name__.lower()
    return side if isinstance(side, str) else "fixed"


def value_of(side: Side) -> Array:
    if isinstance(side, Flux | Convective):
        return side.value
    return 0.0 if isinstance(side, str) else side


def has_same_matrix(side: Side, other: Side) -> bool:
    if isinstance(side, Convective) and isinstance(other, Convective):
        are_numbers = np.ndim(side.h) == np.ndim(other.h) == 0
        return side.h is other.h or bool(are_numbers and side.h == other.h)
    return kind_of(side) == kind_of(other)


def homogeneous(side: Side) -> Side:
    """The same kind of side, with a value of zero."""
    if isinstance(side, Flux | Convective):
        return replace(side, value=0.0)
    return side if isinstance(side, str) else 0.0

"""What holds on each side of the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from relax.homes import Array, home_of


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
    if sides is None or isinstance(sides, dict):
        raise TypeError("sides is one side for all, or a list with an entry for each axis")
    name = "an axis's entry, where an array must be within a (low, high) pair,"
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


def matrix_part(side: Side) -> tuple[str, bytes]:
    """What a set-up takes from a side, in a form that can be compared."""
    if not isinstance(side, Convective):
        return kind_of(side), b""
    return kind_of(side), home_of(side.h).to_numpy(side.h).astype(float).tobytes()


def homogeneous(side: Side) -> Side:
    """The same kind of side, with a value of zero."""
    if isinstance(side, Flux | Convective):
        return replace(side, value=0.0)
    return side if isinstance(side, str) else 0.0

"""The caller's arrays, packed for the library. Those on a GPU stay there."""

import operator
from dataclasses import dataclass

import numpy as np

from relax import dlpack
from relax.binding import TYPES, backend
from relax.homes import Array, Home, Shape, home_of

DOUBLE = TYPES[:1]


@dataclass
class Packed:
    """Values in C's order, which stay at that address for as long as this lasts."""

    array: Array
    loan: object
    address: int
    shape: Shape
    type: str
    home: Home  # of the caller's array

    def result(self) -> Array:
        """The values as an array in that home, once the library has written them."""
        with self.home.context():
            array = self.home.adopt(self.array).reshape(self.shape)
        return self.home.as_result(array)


def is_in_reach(home: Home) -> bool:
    """Whether the library can use memory that is there."""
    return home.is_shared and (home.gpu < 0 or backend() == "cuda")


def refuse_gradient(name: str, array: Array) -> None:
    if home_of(array).needs_gradient(array):
        raise TypeError(
            f"{name} needs a gradient, or is being traced, and this call would lose that. Only "
            "relax.solve and relax.effective_conductivity have gradients, for k and the source"
        )


def number(name: str, given: Array) -> float:
    refuse_gradient(name, given)
    return float(given)


def whole_number(name: str, given: Array) -> int:
    try:
        return operator.index(given)
    except TypeError:
        raise TypeError(f"{name} is {given!r}, and must be an integer") from None


def as_array(name: str, given: Array) -> Array:
    """An array of real numbers, in some library."""
    if np.ma.isMaskedArray(given) and np.ma.is_masked(given):
        raise ValueError(f"{name} has masked values; fill them, with 0 for a hole")
    if isinstance(given, list | tuple) and any(type(home_of(item)) is not Home for item in given):
        raise TypeError(f"{name} is a list of arrays; stack them with their own library")
    array = np.asarray(given) if type(home_of(given)) is Home else given
    dtype = str(array.dtype).removeprefix("torch.")
    if not dtype.lstrip("<>").startswith(("bool", "int", "uint", "f", "bfloat", "i", "u")):
        raise TypeError(f"{name} holds {dtype}; it must hold real numbers")
    return array


def type_for(array: Array, allowed: tuple[str, ...]) -> str:
    given = str(array.dtype).removeprefix("torch.")
    as_stored = "uint8" if given == "bool" else given
    return as_stored if as_stored in allowed else "float64"


def lend(array: Array, shape: Shape, kind: str, home: Home, stream: int) -> Packed:
    if isinstance(array, np.ndarray):
        return Packed(array, None, array.ctypes.data, shape, kind, home)
    loan, address = dlpack.borrow(array, stream if home.gpu >= 0 else None)
    return Packed(array, loan, address, shape, kind, home)


def packed_on_host(array: Array, kind: str) -> Array:
    array = np.require(array, bool if array.dtype == bool and kind == "uint8" else kind, ["C", "A"])
    if array.dtype == bool and array.size and array.view(np.uint8).max() > 1:
        return array.view(np.uint8) != 0  # Pillow's truth is 255
    return array


def fits(given: Shape, wanted: Shape, is_batch: bool) -> bool:
    """A number, or an axis of length 1, is repeated. So is one problem's array, for a batch."""
    if len(given) not in (0, len(wanted), len(wanted) - is_batch):
        return False
    return all(own in (1, other) for own, other in zip(given[::-1], wanted[::-1], strict=False))


@dataclass(frozen=True)
class Packer:
    stream: int = 0
    is_batch: bool = False

    def pack(
        self, name: str, given: Array, shape: Shape | None = None, allowed: tuple[str, ...] = DOUBLE
    ) -> Packed:
        """In float64, unless its own type is allowed. It copies only if it must."""
        refuse_gradient(name, given)
        array, home = as_array(name, given), home_of(given)
        shape = tuple(array.shape) if shape is None else shape
        if not fits(tuple(array.shape), shape, self.is_batch):
            raise ValueError(f"{name} has the shape {tuple(array.shape)}, and must have {shape}")
        kind = type_for(array, allowed)
        with home.context():
            if type(home) is Home or not is_in_reach(home):
                array = packed_on_host(np.broadcast_to(home.to_numpy(array), shape), kind)
            else:
                array = home.packed(home.module.broadcast_to(home.convert(array, kind), shape))
            return lend(array, shape, kind, home, self.stream)

    def empty(self, home: Home, shape: Shape) -> Packed:
        with home.context():
            array = home.empty(shape) if is_in_reach(home) else np.empty(shape)
            return lend(array, shape, "float64", home, self.stream)

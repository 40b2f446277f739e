"""A function and its gradient, in a form that PyTorch and JAX can both take as one operation."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from relax.homes import Array, Jax, Shape, Torch, home_of


@dataclass(frozen=True)
class Operation:
    """forward(arrays) gives an array of that shape. backward(arrays, output, upstream) gives the
    gradient of a loss with respect to each of the first few arrays, from `upstream`, its gradient
    with respect to the output. The other arrays have names, by which a gradient is refused, or None
    if the output does not depend on them."""

    shape: Shape
    forward: Callable[[list[Array]], Array]
    backward: Callable[[list[Array], Array, Array], list[Array]]
    other_names: list[str | None]

    def refuse_gradients(self, are_wanted: list[bool]) -> None:
        for name, is_wanted in zip(self.other_names[::-1], are_wanted[::-1], strict=False):
            if name and is_wanted:
                raise TypeError(f"{name} needs a gradient, and only k and the source have one")


def apply(operation: Operation, arrays: list[Array]) -> Array:
    """Neither framework is imported unless an array of its own needs a gradient."""
    homes = {type(home_of(array)) for array in arrays if home_of(array).needs_gradient(array)}
    if Torch in homes:
        from relax import for_torch

        return for_torch.apply(operation, arrays)
    if Jax in homes:
        from relax import for_jax

        return for_jax.apply(operation, arrays)
    return operation.forward(arrays)


def map_arrays(change: Callable[[Array], Array], given: Any) -> Any:
    """A copy of an argument, in which every array has been changed, however deep it lies."""
    if isinstance(given, list | tuple):
        return [map_arrays(change, item) for item in given]
    if is_dataclass(given) and not isinstance(given, type):
        members = {one.name: map_arrays(change, getattr(given, one.name)) for one in fields(given)}
        return replace(given, **members)
    return change(given) if hasattr(given, "shape") else given

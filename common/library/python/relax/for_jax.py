"""An Operation as a function that jax.grad, jax.jit and jax.vmap can transform."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np

from relax.homes import Array, Jax
from relax.operation import Operation


def call(
    function: Callable[[list[Array]], list[Array]], like: list[Any], arrays: list[Array]
) -> Any:
    """Gives results of those shapes and types. Arrays that have no values yet, as under jax.jit,
    will come to the function by way of the host."""

    def on_host(*values: Array) -> list[Array]:
        results = function([np.asarray(value) for value in values])
        return [np.asarray(result, one.dtype) for result, one in zip(results, like, strict=True)]

    if any(isinstance(array, jax.core.Tracer) for array in arrays):
        return jax.pure_callback(on_host, like, *arrays, vmap_method="sequential")
    with Jax(arrays[0]).context():
        results = function(arrays)
        return [jax.numpy.asarray(new, one.dtype) for new, one in zip(results, like, strict=True)]


def apply(operation: Operation, arrays: list[Array]) -> Array:
    real = jax.dtypes.canonicalize_dtype("float64")
    count = len(arrays) - len(operation.other_names)

    def forward(*arrays: Array) -> Array:
        like = [jax.ShapeDtypeStruct(operation.shape, real)]
        return call(lambda values: [operation.forward(values)], like, list(arrays))[0]

    def forward_and_save(*primals: Any) -> tuple[Array, list[Array]]:
        operation.refuse_gradients([primal.perturbed for primal in primals])
        arrays = [primal.value for primal in primals]
        output = forward(*arrays)
        return output, [*arrays, output]

    def backward(saved: list[Array], upstream: Array) -> tuple[Array, ...]:
        if isinstance(upstream, jax.custom_derivatives.SymbolicZero):
            return (None,) * len(arrays)
        like = [jax.ShapeDtypeStruct(array.shape, real) for array in saved[:count]]
        gradients = call(
            lambda values: operation.backward(values[:-2], *values[-2:]), like, [*saved, upstream]
        )
        return *(
            new.astype(array.dtype) if jax.numpy.issubdtype(array.dtype, np.floating) else None
            for new, array in zip(gradients, saved, strict=False)
        ), *[None] * len(operation.other_names)

    function = jax.custom_vjp(forward)
    function.defvjp(forward_and_save, backward, symbolic_zeros=True)
    return function(*map(jax.numpy.asarray, arrays))

"""An Operation as a function that PyTorch's autograd can differentiate."""

from typing import Any

import torch

from relax.homes import Array
from relax.operation import Operation


class Function(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, operation: Operation, *tensors: Array) -> Array:
        output = torch.as_tensor(operation.forward(list(tensors)), dtype=torch.float64)
        context.operation = operation
        context.save_for_backward(output, *tensors)
        return output.to(tensors[0].device) if output.ndim == 0 else output

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[untyped-decorator]
    def backward(context: Any, upstream: Array) -> tuple[Array, ...]:
        output, *tensors = context.saved_tensors
        gradients = context.operation.backward(tensors, output, upstream)
        gradients = [new.to(tensor) for new, tensor in zip(gradients, tensors, strict=False)]
        return None, *gradients, *[None] * (len(tensors) - len(gradients))


def apply(operation: Operation, arrays: list[Array]) -> Array:
    # Autograd notices if a saved tensor is changed, but not an array of NumPy's, so we copy those.
    tensors = [array if torch.is_tensor(array) else torch.tensor(array.copy()) for array in arrays]
    operation.refuse_gradients([tensor.requires_grad for tensor in tensors])
    return Function.apply(operation, *tensors)

"""An Operation as a function that PyTorch's autograd can differentiate."""

from typing import Any

import torch

from relax.homes import Array
from relax.operation import Operation


class Function(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, operation: Operation, *inputs: Array) -> Array:
        result = operation.forward(list(inputs))
        if not torch.is_tensor(result):
            result = torch.tensor(result, dtype=torch.float64, device=inputs[0].device)
        context.operation = operation
        context.save_for_backward(result, *inputs)
        return result.clone()  # which the caller may then change in place

    @staticmethod
    def backward(context: Any, upstream: Array) -> tuple[Array, ...]:
        if torch.is_grad_enabled():
            raise TypeError("relax has only first derivatives, and so refuses create_graph=True")
        result, *inputs = context.saved_tensors
        gradients = context.operation.backward(inputs, result, upstream)
        # One for each argument of forward(), or None for those that have none.
        answers: list[Array] = [None] * (1 + len(inputs))
        for n, gradient in enumerate(gradients):
            answers[1 + n] = gradient.to(inputs[n])
        return tuple(answers)


def apply(operation: Operation, arrays: list[Array]) -> Array:
    # Autograd notices if a saved tensor is changed, but not an array of NumPy's, so we copy those.
    tensors = [array if torch.is_tensor(array) else torch.tensor(array.copy()) for array in arrays]
    operation.refuse_gradients([tensor.requires_grad for tensor in tensors])
    return Function.apply(operation, *tensors)

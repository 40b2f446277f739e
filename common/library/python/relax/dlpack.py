"""Borrowing an array's memory through DLPack, the protocol that array libraries share."""

from ctypes import (
    POINTER,
    PYFUNCTYPE,
    Structure,
    c_char_p,
    c_int32,
    c_uint32,
    c_uint64,
    c_void_p,
    py_object,
    pythonapi,
)
from typing import Any

LEGACY_STREAM = 1  # the protocol's name for CUDA's default stream


class Tensor(Structure):
    """DLTensor, with which the capsule's struct begins."""

    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("dtype", c_uint32),
        ("shape", c_void_p),
        ("strides", c_void_p),
        ("byte_offset", c_uint64),
    )


tensor_in = PYFUNCTYPE(POINTER(Tensor), py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))


def borrow(array: Any, stream: int | None) -> tuple[object, int]:
    """A capsule that keeps the memory, and its address. If the array is on a GPU, its library makes
    that stream wait until the array is ready."""
    capsule = array.__dlpack__(stream=None if stream is None else stream or LEGACY_STREAM)
    tensor = tensor_in(capsule, b"dltensor").contents
    return capsule, (tensor.data or 0) + tensor.byte_offset

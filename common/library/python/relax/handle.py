"""A relax_solver, and calls to it that show their progress and stop on Ctrl-C."""

import contextlib
import re
import signal
import sys
import threading
import weakref
from collections.abc import Iterator
from ctypes import byref, c_void_p
from types import FrameType
from typing import Any

from relax import binding
from relax.arrays import Packed, Packer, is_in_reach, whole_number
from relax.homes import Home

QUIET_SECONDS = 1


@contextlib.contextmanager
def postponing_exceptions() -> Iterator[list[BaseException]]:
    """No exception can pass through C, and ctypes would drop one that a callback raised. So they go
    in a list, as does what Ctrl-C raises, and the first is raised at the end."""
    exceptions: list[BaseException] = []
    usual = signal.getsignal(signal.SIGINT)
    is_ours = callable(usual) and threading.current_thread() is threading.main_thread()

    def on_interrupt(number: int, frame: FrameType | None) -> None:
        try:
            usual(number, frame)  # type: ignore[misc, operator]
        except BaseException as exception:
            exceptions.append(exception)

    if is_ours:
        signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield exceptions
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, usual)
        if exceptions:
            raise exceptions[0] from None


def allocator_in(home: Home, packer: Packer) -> binding.Allocator:
    """PyTorch and JAX keep most of a GPU's memory in pools, where cudaMalloc cannot get it."""
    held: dict[int, Packed] = {}

    def allocate(_: int, size: int) -> int | None:
        try:
            block = packer.empty(home, (-(-size // 8),))
        except Exception:  # each library has its own error for a full device
            return None
        held[block.address] = block
        return block.address

    def release(_: int, address: int) -> None:
        del held[address]

    return binding.Allocator(binding.Allocate(allocate), binding.Release(release))


def destroy(pointer: c_void_p, _allocator: binding.Allocator | None) -> None:
    with postponing_exceptions():
        binding.library().relax_destroy(pointer)


def options_for(tolerance: float, max_iterations: int) -> binding.Options:
    if not 0 < tolerance < 1:
        raise ValueError(f"tolerance is {tolerance}, and must be between 0 and 1")
    if not 0 < whole_number("max_iterations", max_iterations) < 2**31:
        raise ValueError(f"max_iterations is {max_iterations}, and must be at least 1")
    return binding.Options(tolerance, 0, max_iterations)


def in_numpys_words(found: re.Match[str]) -> str:
    """The library's x is an array's last axis."""
    return f"{found[1]} axis {-1 - 'xyz'.index(found[2])}"


class Handle:
    """It works on the home's GPU, or else on the current one. It is destroyed by close(), or when
    nothing refers to it."""

    def __init__(self, home: Home, packer: Packer) -> None:
        self.pointer = c_void_p()
        is_on_gpu = home.gpu >= 0 and is_in_reach(home)
        if binding.library().relax_create(byref(self.pointer), home.gpu if is_on_gpu else -1) != 0:
            raise MemoryError
        allocator = allocator_in(home, packer) if is_on_gpu else None
        self.close = weakref.finalize(self, destroy, self.pointer, allocator)
        self.call("set_stream", c_void_p(packer.stream))
        if allocator:
            self.call("set_allocator", byref(allocator))

    def call(self, name: str, *arguments: object) -> None:
        with postponing_exceptions():
            self.call_unguarded(name, *arguments)

    def call_unguarded(self, name: str, *arguments: object) -> None:
        if not self.close.alive:
            raise ValueError("the solver has been closed")
        status = getattr(binding.library(), f"relax_{name}")(self.pointer, *arguments)
        if status != 0:
            message = binding.library().relax_message(self.pointer).decode()
            message = re.sub(r"(across|along) ([xyz])\b", in_numpys_words, message)
            raise binding.ERRORS.get(status, RuntimeError)(message)

    def iterate(
        self,
        name: str,
        *arguments: object,
        options: binding.Options,
        report: binding.Report,
        progress: bool | None,
    ) -> None:
        """For a call that ends with options and a report. An exception cancels it."""
        is_shown = bool(sys.stderr and sys.stderr.isatty()) if progress is None else progress
        has_printed = False

        def on_iteration(_: int, pointer: Any) -> bool:
            nonlocal has_printed
            try:
                so_far = pointer.contents
                is_long = so_far.set_up_seconds + so_far.solve_seconds > QUIET_SECONDS
                if is_shown and (progress or is_long):
                    has_printed = True
                    line = f"iteration {so_far.iterations}, error about {so_far.error:.1e}"
                    print(f"\rrelax: {line}", end="", file=sys.stderr, flush=True)
            except BaseException as exception:
                exceptions.append(exception)
            return bool(exceptions)

        options.progress = binding.Progress(on_iteration)
        with postponing_exceptions() as exceptions:
            try:
                self.call_unguarded(name, *arguments, byref(options), byref(report))
            finally:
                if has_printed:
                    print(file=sys.stderr)

"""Fails if a kernel of these CUDA programs could not be launched with a block that it allows.

Usage: kernel_limits.py LIBRARY PROGRAM...    It needs cuobjdump, and no GPU.

A chapter lets its reader choose any block of up to 1024 threads, unless the kernel's
__launch_bounds__ say that its shape is fixed. The library's kernels, in whatever program, always
get the block that the library chooses.
"""

import math
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LARGEST_BLOCK, WARP = 1024, 32
REGISTERS_FOR_A_BLOCK, SHARED_BYTES_FOR_A_BLOCK = 65536, 48 * 1024
REGISTER_STEP = 8  # a thread's registers are rounded up to a multiple of this
RESERVED_SHARED_BYTES = 1024  # which cuobjdump counts in from sm_90 on, and the limit does not


def dump(flag: str, program: str) -> str:
    return subprocess.check_output(["cuobjdump", flag, program], text=True)


def allowed_threads(ptx: str) -> dict[str, int]:
    """For each kernel, by its mangled name."""
    allowed = {}
    for name, heading in re.findall(r"\.entry (\w+)([^{]*)\{", ptx):
        bound = re.search(r"\.maxntid (.*)", heading)
        allowed[name] = math.prod(map(int, bound[1].split(","))) if bound else LARGEST_BLOCK
    return allowed


def library_blocks(library: str) -> dict[str, int]:
    header = Path("common/library/device/as_kernels.cuh").read_text()
    (threads,) = re.findall(r"\bTHREADS = (\d+)", header)
    return dict.fromkeys(allowed_threads(dump("-ptx", library)), int(threads))


def faults(program: str, fixed_blocks: dict[str, int]) -> Iterator[str]:
    usage = dump("-res-usage", program)
    reserved = 0 if re.search(r"arch = sm_[78]\d\b", usage) else RESERVED_SHARED_BYTES
    used = {
        name: (int(registers), int(shared) - reserved)
        for name, registers, shared in re.findall(
            r"Function (\w+):\s+REG:(\d+) .*?SHARED:(\d+)", usage
        )
    }
    kernels = allowed_threads(dump("-ptx", program))
    if not kernels:
        yield f"{program}: has no kernels to look at"
    for name, allowed in kernels.items():
        threads = fixed_blocks.get(name, allowed)
        registers, shared = used[name]
        granted = math.ceil(registers / REGISTER_STEP) * REGISTER_STEP
        if granted * math.ceil(threads / WARP) * WARP > REGISTERS_FOR_A_BLOCK:
            yield (
                f"{program}: {name} has {registers} registers, too many for {threads} threads; "
                "give it __launch_bounds__"
            )
        if shared > SHARED_BYTES_FOR_A_BLOCK:
            yield f"{program}: {name} has {shared} bytes of shared memory, too many for a block"


if __name__ == "__main__":
    blocks = library_blocks(sys.argv[1])
    found = [fault for program in sys.argv[1:] for fault in faults(program, blocks)]
    sys.exit("\n".join(found) or None)

"""Running a student's code, or the compiler on it, within limits."""

import contextlib
import os
import re
import resource
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

NOBODY = 65534
MOST_OUTPUT = 2**20
SECONDS_BETWEEN_LOOKS = 0.02  # each walks /proc, which costs about a millisecond
SHOWN_LINES, SHOWN_WIDTH = 24, 400
NOISE = r"^make: |^cc1plus: note"
KEPT_VARIABLES = (
    "PATH",
    "LD_LIBRARY_PATH",
    "CC",
    "CXX",
    "NVCC",
    "ARCH",
    "CUDA_",
    "SLURM_",
    "PKG_CONFIG",
)


@dataclass(frozen=True)
class Limits:
    seconds: float
    resident_mb: int
    file_mb: int


@dataclass
class Ending:
    status: int
    output: str  # made safe to print
    exceeded: str  # the limit that stopped it, or nothing


def resident_bytes(pid: int) -> int:
    """Of a process and its descendants. Guards and stacks reserve much that is never used."""
    try:
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
        children = [
            int(child)
            for task in Path(f"/proc/{pid}/task").glob("*/children")
            for child in task.read_text().split()
        ]
    except OSError:  # it has just ended
        return 0
    return own + sum(map(resident_bytes, children))


def printable(raw: bytes) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", raw.decode(errors="replace"))


def excerpt(output: str) -> str:
    useful = [line[:SHOWN_WIDTH] for line in output.splitlines() if not re.search(NOISE, line)]
    return "\n".join(useful[:SHOWN_LINES])


def watch(process: subprocess.Popen[bytes], log: int, limits: Limits) -> str:
    deadline = time.monotonic() + limits.seconds
    while True:
        ended = process.poll() is not None
        if os.fstat(log).st_size > MOST_OUTPUT:
            return f"it printed more than {MOST_OUTPUT >> 20} MB"
        if ended:
            return ""
        if resident_bytes(process.pid) > limits.resident_mb * 2**20:
            return f"it used more than {limits.resident_mb} MB of memory"
        if time.monotonic() > deadline:
            return f"it ran for more than {limits.seconds:g} seconds"
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(SECONDS_BETWEEN_LOOKS)


def run_limited(command: list[str], folder: Path, limits: Limits, trusted: bool = False) -> Ending:
    """Root hands whatever is not trusted over to the user nobody."""
    environment = {
        key: value for key, value in os.environ.items() if key.startswith(KEPT_VARIABLES)
    }
    environment |= {"LC_ALL": "C", "RELAX_THREADS": "1"}
    user = NOBODY if os.getuid() == 0 and not trusted else None
    capped = [
        "sh",
        "-c",
        f'ulimit -c 0; ulimit -f {limits.file_mb * 2048}; exec "$@"',
        "sh",
        *command,
    ]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            capped,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            user=user,
            group=user,
            extra_groups=[] if user else None,
        )
        try:
            exceeded = watch(process, log.fileno(), limits)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        log.seek(0)
        return Ending(process.returncode, printable(log.read(MOST_OUTPUT)), exceeded)

"""What the tests of relaxcc share."""

import difflib
import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ON_GPU = os.environ.get("RELAX_BACKEND") == "cuda"
RELAXCC = Path(__file__).resolve().parents[2] / "relaxcc"

PLAIN = [RELAXCC]
CHECKED = [RELAXCC, "--check"]
TRACED = [RELAXCC, "--trace"]
NVCC = ["nvcc", "-arch=native"]

SECONDS_TO_COMPILE = 180
SECONDS_TO_RUN = 60

needs_gpu = unittest.skipUnless(ON_GPU, "needs RELAX_BACKEND=cuda")


def require(condition, message):
    if not condition:
        raise AssertionError(message)


def briefly(text, limit=25):
    lines = [line[:200] for line in text.splitlines()]
    if len(lines) > limit:
        lines[limit:] = [f"... and {len(lines) - limit} more lines"]
    return "\n".join(lines)


def describe(done):
    return (
        f"{Path(done.args[0]).name} ended with status {done.returncode}\n"
        f"stdout:\n{briefly(done.stdout)}\nstderr:\n{briefly(done.stderr)}"
    )


def run(command, folder, seconds=SECONDS_TO_RUN, environment=None):
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=os.environ | (environment or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise AssertionError(f"{command[0]} did not end within {seconds} seconds") from None


def compile_file(compiler, source, flags, folder):
    """Tries to make `folder`/program."""
    return run([*compiler, *flags, source, "-o", "program"], folder, SECONDS_TO_COMPILE)


def build(compiler, source, flags, folder):
    """Returns the command that runs the program."""
    done = compile_file(compiler, source, flags, folder)
    require(done.returncode == 0, describe(done))
    return [Path(folder, "program")]


def require_output(done, expected):
    printed = done.stdout.splitlines()
    changes = difflib.unified_diff(expected, printed, "expected", "printed", n=0, lineterm="")
    difference = briefly("\n".join(changes))
    require(
        done.returncode == 0 and printed == expected,
        f"status {done.returncode}\n{difference}\nstderr:\n{briefly(done.stderr)}",
    )


class SideBySide(unittest.TestCase):
    def for_each(self, items, check):
        """Calls check(item, folder) on every core, with an empty folder and a subtest for each."""

        def attempt(item):
            with tempfile.TemporaryDirectory() as folder:
                try:
                    check(item, Path(folder))
                except AssertionError as failure:
                    return str(failure)
            return None

        self.assertTrue(items, "there is nothing to test")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for item, failure in zip(items, pool.map(attempt, items), strict=True):
                with self.subTest(str(item)):
                    if failure is not None:
                        self.fail(failure)

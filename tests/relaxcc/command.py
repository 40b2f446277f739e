"""A test that runs relaxcc in a folder of its own."""

import shutil
import tempfile
import unittest
from pathlib import Path

from tests.relaxcc.support import RELAXCC, SECONDS_TO_COMPILE, describe, require_output, run

HELLO = """\
#include <cuda_runtime.h>
#include <stdio.h>
#define GREET(threads) \\
    greet<<<1, threads>>>()
__global__ void greet() { printf("hello\\n"); }
int main() {
    GREET(1);
    return cudaDeviceSynchronize();
}
"""

DEVICE_CODE_IN_TWO_FILES = {
    "scale.cu": """\
__device__ int factor = 6;
__device__ int scale(int n) { return factor * n; }
""",
    "main.cu": """\
#include <stdio.h>
extern __device__ int factor;
__device__ int scale(int n);
__global__ void show() { printf("%d %d\\n", factor, scale(7)); }
int main() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
""",
}

SQUARES = """\
__global__ void square(int *out) {
    int squared = threadIdx.x * threadIdx.x;
    out[threadIdx.x] = squared;
}
int main() {
    int *out;
    cudaMalloc(&out, 8 * sizeof(int));
    square<<<1, 8>>>(out);
    return cudaDeviceSynchronize();
}
"""


def line_of(text, source):
    return source[: source.index(text)].count("\n") + 1


class DriverTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(suffix=" with a space"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.write({"hello.cu": HELLO})

    def write(self, files):
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def relaxcc(self, *arguments, environment=None):
        return run([RELAXCC, *arguments], self.folder, SECONDS_TO_COMPILE, environment)

    def succeed(self, *arguments, environment=None):
        done = self.relaxcc(*arguments, environment=environment)
        self.assertEqual(done.returncode, 0, describe(done))
        return done

    def refuse_in_one_line(self, *arguments, naming, environment=None):
        done = self.relaxcc(*arguments, environment=environment)
        self.assertGreater(done.returncode, 0, describe(done))
        self.assertEqual(len(done.stderr.splitlines()), 1, describe(done))
        self.assertIn(naming, done.stderr)

    def expect(self, *lines, program="a.out"):
        require_output(run([self.folder / program], self.folder), list(lines))
        (self.folder / program).unlink()  # so that it cannot pass for the next one

"""--check and --trace as flags, and a kernel under gdb."""

import shutil
import unittest

from tests.relaxcc.command import DEVICE_CODE_IN_TWO_FILES, SQUARES, DriverTest, line_of
from tests.relaxcc.support import describe, run

ABSENT_LANE = """\
#include <stdio.h>
__global__ void show() { printf("%g\\n", fabsf(__shfl_down_sync(1, 5.0f, 1))); }
int main() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
"""

RACE = """\
__global__ void sign(int *last) {
    *last = threadIdx.x;
}
int main() {
    int *last;
    cudaMalloc(&last, sizeof(int));
    sign<<<1, 64>>>(last);
    cudaDeviceSynchronize();
}
"""


class Modes(DriverTest):
    def test_an_object_brings_its_mode_to_the_link(self):
        self.write({"race.cu": RACE})
        self.succeed("--check", "-c", "race.cu")
        self.succeed("race.o")
        self.assertIn("race.cu:2: error:", run([self.folder / "a.out"], self.folder).stderr)

    def test_an_absent_lane_gives_zero_except_under_the_checker(self):
        self.write({"absent.cu": ABSENT_LANE})
        for flags, value in [([], "0"), (["--check"], "nan")]:
            self.succeed(*flags, "absent.cu")
            self.expect(value)

    def test_a_mode_at_the_link_alone_is_refused(self):
        self.succeed("-c", "hello.cu")
        for mode in ["--check", "--trace"]:
            self.refuse_in_one_line(mode, "hello.o", naming=mode)

    def test_an_unchecked_object_among_checked_ones_is_named(self):
        self.write(DEVICE_CODE_IN_TWO_FILES)
        self.succeed("-dc", "scale.cu")
        self.assertIn("scale.o", self.succeed("--check", "main.cu", "scale.o").stderr)

    def test_an_old_compiler_can_trace_but_not_check(self):
        script = 'case "$*" in -dumpversion) echo 10 ;; *--param*) exit 1 ;; *) g++ "$@" ;; esac'
        self.write({"old": f"#!/bin/sh\n{script}\n"})
        (self.folder / "old").chmod(0o755)
        self.refuse_in_one_line("--check", "-ccbin", "./old", "hello.cu", naming="version 11")
        self.succeed("--trace", "-ccbin", "./old", "hello.cu")
        self.expect("hello")

    def test_the_two_modes_do_not_mix(self):
        self.refuse_in_one_line("--check", "--trace", "hello.cu", naming="--trace")


class Debugging(DriverTest):
    def test_a_report_names_the_header_that_holds_the_kernel(self):
        self.write({"main.cu": '#include "my kernels/race.cuh"\n', "my kernels/race.cuh": RACE})
        self.succeed("--check", "-c", "main.cu")
        self.succeed("--check", "main.o")
        done = run([self.folder / "a.out"], self.folder)
        self.assertEqual(done.returncode, 1, describe(done))
        self.assertIn(f"my kernels/race.cuh:{line_of('*last =', RACE)}: error:", done.stderr)

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_stops_in_one_thread_of_a_kernel(self):
        self.write({"squares.cu": SQUARES})
        self.succeed("-g", "-G", "squares.cu")
        stop = f"break squares.cu:{line_of('out[threadIdx.x]', SQUARES)} if threadIdx.x == 3"
        commands = ["-ex", stop, "-ex", "run", "-ex", "print squared"]
        done = run(["gdb", "-batch", "-nx", *commands, "./a.out"], self.folder)
        self.assertIn("$1 = 9\n", done.stdout, describe(done))

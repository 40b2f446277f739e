"""relaxcc as a command: nvcc's flags, several files, odd paths, mistakes, and gdb."""

import os
import shutil
import signal
import subprocess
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

CONFIGURED = """\
#include <stdio.h>
#include "first.cuh"
#include <second.h>
int main() {
    show<<<1, 1>>>(FIRST + SECOND + FLAG + NUMBER, LETTER);
    cudaDeviceSynchronize();
    puts(TEXT);
}
"""

KERNEL_IN_A_HEADER = """\
#define FIRST 1000
__global__ void show(int n, char letter) {
    __shared__ int copy;
    copy = n;
    printf("%d %c\\n", copy, letter);
}
"""

THREE_LANGUAGES = {
    "allocate.c": """\
#include <cuda_runtime.h>
int *allocate(void) {
    void *new = 0; /* C, and not C++ */
    cudaMalloc(&new, sizeof(int));
    cudaMemset(new, 0, sizeof(int));
    return new;
}
""",
    "one/step.cu": """\
#include <cuda_runtime.h>
static __global__ void step(int *value) { atomicAdd(value, 1); }
void add(int *value) { step<<<2, 3>>>(value); }
""",
    "two/step.cu": """\
#include <cuda_runtime.h>
static __global__ void step(int *value) { *value *= 7; }
void multiply(int *value) { step<<<1, 1>>>(value); }
""",
    "main.cpp": """\
#include <cuda_runtime.h>
#include <iostream>
#ifdef __CUDACC__
#error "a .cpp file is not CUDA"
#endif
extern "C" int *allocate();
void add(int *value);
void multiply(int *value);
int main() {
    int *value = allocate(), host;
    add(value);
    multiply(value);
    cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost);
    std::cout << host << std::endl;
}
""",
}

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

STANDARD = """\
#include <stdio.h>
__global__ void show() { printf("%ld\\n", __cplusplus / 100 % 100); }
int main() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
"""

MISSPELT = """\
/* A comment of
   two lines. */
__global__ void
__launch_bounds__(32)
fill(int *out) {
    __shared__ int first[32],
                   second[32];
    extern __shared__ int
        third[];
    *out = missing_in_kernel;
}
int main() {
    fill<<<1,
           32>>>(
        nullptr);
    return missing_in_main;
}
"""

ARCHITECTURE = """\
#include <stdio.h>
__global__ void show() {
#ifdef __CUDA_ARCH__
    printf("%d\\n", __CUDA_ARCH__);
#endif
}
int main() {
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    printf("%d.%d\\n", card.major, card.minor);
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
"""

EVERY_HEADER = """\
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>
#include <nvToolsExt.h>
"""

ABSENT_LANE = """\
#include <stdio.h>
__global__ void show() { printf("%g\\n", fabsf(__shfl_down_sync(1, 5.0f, 1))); }
int main() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
"""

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


class Flags(DriverTest):
    def test_it_quietly_writes_a_out_and_nothing_else(self):
        done = self.succeed("hello.cu")
        self.assertEqual(done.stdout + done.stderr, "")
        self.assertEqual(self.files(), ["a.out", "hello.cu"])
        self.expect("hello")

    def test_compiling_and_then_linking(self):
        self.succeed("-c", "hello.cu")
        self.assertEqual(self.files(), ["hello.cu", "hello.o"])
        self.succeed("-o", "hello", "hello.o")
        self.expect("hello", program="hello")

    def test_the_flags_of_ordinary_makefiles(self):
        for flags in [
            "-arch=sm_75 -O3 -lineinfo -lcudart -lm",
            "-arch sm_80 -O0 -g -G -m64",
            "-arch=native -O2 --use_fast_math -Xptxas -v --expt-relaxed-constexpr",
            "-gencode arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=[sm_90,compute_90]",
        ]:
            with self.subTest(flags):
                self.succeed("hello.cu", *flags.split())
                self.expect("hello")

    def test_each_standard(self):
        self.write({"standard.cu": STANDARD})
        for year in ["14", "17", "20"]:
            with self.subTest(year):
                self.succeed(f"-std=c++{year}", "standard.cu")
                self.expect(year)

    def test_include_folders_and_definitions(self):
        self.write(
            {
                "main.cu": CONFIGURED,
                "first folder/first.cuh": KERNEL_IN_A_HEADER,
                "second/second.h": "#define SECOND 200\n",
            }
        )
        definitions = ["-DFLAG", "-D", "NUMBER=30", "-DLETTER=65", '-DTEXT="two words"']
        self.succeed("-I", "first folder", "-Isecond", *definitions, "main.cu")
        self.expect("1231 A", "two words")

    def test_xcompiler_passes_on_each_flag_of_a_list(self):
        self.write({"sum.cu": '#include <stdio.h>\nint main() { printf("%d\\n", A + B + C); }\n'})
        self.succeed("-Xcompiler", "-DA=1,-DB=20", "-Xcompiler=-Wall,-DC=300", "sum.cu")
        self.expect("321")

    def test_x_cu_makes_any_file_cuda(self):
        self.write({"hello.cpp": HELLO})
        self.succeed("-x", "cu", "hello.cpp")
        self.expect("hello")

    def test_run_runs_the_program(self):
        self.assertEqual(self.succeed("-run", "hello.cu").stdout, "hello\n")

    def test_run_fails_if_the_program_does(self):
        self.write({"fails.cu": "int main() { return 3; }\n"})
        self.assertEqual(self.relaxcc("-run", "fails.cu").returncode, 3)

    def test_the_architecture_is_remembered_by_the_object(self):
        self.write({"card.cu": ARCHITECTURE})
        self.succeed("-arch=sm_86", "-c", "card.cu")
        self.succeed("card.o")
        self.expect("8.6", "860")

    def test_the_headers_are_quiet_in_the_oldest_standard_whatever_is_defined(self):
        self.write({"all.cu": EVERY_HEADER})
        definitions = [f"-D{name}=4" for name in ["N", "M", "K", "SIZE", "BYTES", "WARPS", "TILE"]]
        done = self.succeed("-std=c++11", "-Xcompiler=-Wall,-Wextra", *definitions, "-c", "all.cu")
        self.assertEqual(done.stderr, "")

    def test_dependencies(self):
        self.write({"main.cu": '#include "all.cuh"\n', "all.cuh": HELLO})
        self.assertRegex(self.succeed("-MM", "main.cu").stdout, r"(?s)^main\.o: main\.cu.*all\.cuh")
        self.succeed("-MMD", "-MP", "-c", "main.cu", "-o", "other.o")
        self.assertRegex((self.folder / "other.d").read_text(), r"(?s)^other\.o:.*\nall\.cuh:")

    def test_version_and_help(self):
        self.assertIn("relaxcc", self.succeed("--version").stdout)
        usage = self.succeed("--help").stdout
        self.assertIn("--check", usage)
        self.assertIn("--trace", usage)


class SeveralFiles(DriverTest):
    def test_three_languages_and_two_files_of_one_name(self):
        self.write(THREE_LANGUAGES)
        for mode in [[], ["--check"]]:
            with self.subTest(mode):
                self.succeed(*mode, *THREE_LANGUAGES)
                self.expect("42")

    def test_device_code_linked_in_one_command(self):
        self.write(DEVICE_CODE_IN_TWO_FILES)
        self.succeed("-rdc=true", "main.cu", "scale.cu")
        self.expect("6 42")

    def test_device_code_compiled_apart(self):
        self.write(DEVICE_CODE_IN_TWO_FILES)
        self.succeed("-dc", "main.cu")
        self.succeed("-dc", "scale.cu", "-o", "other.o")
        self.succeed("main.o", "other.o")
        self.expect("6 42")

    def test_a_library_and_a_step_that_links_device_code(self):
        self.write(DEVICE_CODE_IN_TWO_FILES)
        self.succeed("-lib", "-rdc=true", "scale.cu", "-o", "libscale.a")
        self.succeed("-dc", "main.cu")
        self.succeed("-dlink", "main.o", "libscale.a", "-o", "link.o")
        self.succeed("main.o", "link.o", "-L.", "-lscale", "-L/no/toolkit/lib64", "-lcudadevrt")
        self.expect("6 42")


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

    def test_the_two_modes_do_not_mix(self):
        self.refuse_in_one_line("--check", "--trace", "hello.cu", naming="--trace")


class TemporaryFiles(DriverTest):
    def setUp(self):
        super().setUp()
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.environment = {"TMPDIR": str(self.temporary)}

    def test_none_is_left_after_success_or_failure(self):
        self.write({"misspelt.cu": MISSPELT})
        for name in ["hello.cu", "misspelt.cu"]:
            self.relaxcc(name, environment=self.environment)
            self.assertEqual(list(self.temporary.iterdir()), [])

    def test_none_is_left_after_a_signal(self):
        with subprocess.Popen(
            [RELAXCC, "-v", "hello.cu"],
            cwd=self.folder,
            env=os.environ | self.environment,
            stderr=subprocess.PIPE,
        ) as compiling:
            compiling.stderr.readline()  # the preprocessor's command
            compiling.stderr.readline()  # the compiler's
            compiling.terminate()
            self.assertEqual(compiling.wait(SECONDS_TO_COMPILE), -signal.SIGTERM)
        self.assertEqual(list(self.temporary.iterdir()), [])


class Paths(DriverTest):
    def test_a_source_elsewhere_finds_the_header_beside_it(self):
        self.write({"week 1/my main.cu": '#include "all.cuh"\n', "week 1/all.cuh": HELLO})
        self.succeed(self.folder / "week 1/my main.cu", "-o", "week 1/Ann's program")
        self.expect("hello", program="week 1/Ann's program")

    def test_it_works_through_a_link(self):
        link = self.folder / "nvcc"
        link.symlink_to(RELAXCC)
        done = run([link, "hello.cu"], self.folder, SECONDS_TO_COMPILE)
        self.assertEqual(done.returncode, 0, describe(done))
        self.expect("hello")

    def test_a_toolkits_headers_are_not_used(self):
        self.write(
            {
                "toolkit/cuda_runtime.h": "#error the toolkit's header was used\n",
                "toolkit/thrust/sort.h": "// With this, sorts.cu would compile.\n",
                "sorts.cu": "#include <thrust/sort.h>\nint main() {}\n",
            }
        )
        toolkit = str(self.folder / "toolkit")
        for flags, environment in [(["-I", toolkit], {}), ([], {"CPATH": toolkit})]:
            with self.subTest(flags=flags, environment=environment):
                self.succeed(*flags, "hello.cu", environment=environment)
                self.expect("hello")
                self.refuse_in_one_line(
                    *flags, "sorts.cu", naming="Thrust", environment=environment
                )

    def test_the_readers_own_headers_may_be_named_like_a_librarys(self):
        self.write({"main.cu": '#include "cuda/curand_own.h"\n', "cuda/curand_own.h": HELLO})
        self.succeed("main.cu")
        self.expect("hello")

    def test_sources_saved_on_windows(self):
        for name, text in [("bom.cu", "\ufeff" + HELLO), ("crlf.cu", HELLO.replace("\n", "\r\n"))]:
            with self.subTest(name):
                self.write({name: text})
                self.succeed(name)
                self.expect("hello")


class Mistakes(DriverTest):
    def test_an_unknown_flag(self):
        self.refuse_in_one_line("--no-such-flag", "hello.cu", naming="--no-such-flag")

    def test_a_flag_without_its_value(self):
        self.refuse_in_one_line("hello.cu", "-o", naming="-o")

    def test_a_missing_file(self):
        self.refuse_in_one_line("absent.cu", naming="absent.cu")

    def test_a_source_in_utf16(self):
        (self.folder / "wide.cu").write_bytes(HELLO.encode("utf-16"))
        self.refuse_in_one_line("wide.cu", naming="UTF-16")

    def test_a_lacking_library_is_named_in_any_language(self):
        self.write({"main.cpp": "\n#include <cufft.h>\n"})
        self.refuse_in_one_line("main.cpp", naming="main.cpp:2: error: relaxcc does not have cuFFT")

    def test_a_missing_brace_is_left_to_the_compiler(self):
        self.write({"open.cu": SQUARES.replace("}\n", "\n", 1)})
        done = self.relaxcc("open.cu")
        self.assertGreater(done.returncode, 0)
        self.assertRegex(done.stderr, r"open\.cu:\d+:\d+: error:")

    def test_no_file(self):
        self.refuse_in_one_line("-O2", naming="relaxcc")

    def test_the_output_may_not_be_a_source(self):
        self.write({"other.cu": SQUARES})
        for output in ["hello.cu", "./hello.cu", self.folder / "hello.cu", "other.cu"]:
            with self.subTest(output):
                self.refuse_in_one_line("hello.cu", "-o", output, naming=Path(output).name)
                self.assertEqual((self.folder / "hello.cu").read_text(), HELLO)
                self.assertEqual((self.folder / "other.cu").read_text(), SQUARES)

    def test_compiler_errors_keep_their_lines(self):
        self.write({"misspelt.cu": MISSPELT})
        done = self.relaxcc("misspelt.cu")
        self.assertGreater(done.returncode, 0)
        for name in ["missing_in_kernel", "missing_in_main"]:
            self.assertRegex(done.stderr, rf"misspelt\.cu:{line_of(name, MISSPELT)}:.*{name}")
        self.assertEqual(self.files(), ["hello.cu", "misspelt.cu"])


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

"""Random programs print what their model says. RANDOM_PROGRAMS=100 tries more of them."""

import os

from tests.relaxcc.random_programs import RandomProgram
from tests.relaxcc.support import (
    CHECKED,
    NVCC,
    PLAIN,
    SideBySide,
    build,
    describe,
    needs_gpu,
    require,
    require_output,
    run,
)

SEEDS = range(int(os.environ.get("RANDOM_PROGRAMS", "2")))


class RandomPrograms(SideBySide):
    def compare_with_model(self, compiler):
        def check(program, folder):
            (folder / "random.cu").write_text(program.code())
            done = run(build(compiler, "random.cu", program.flags, folder), folder)
            require_output(done, program.expected_output())
            require(done.stderr == "", describe(done))

        self.for_each([RandomProgram(seed) for seed in SEEDS], check)

    def test_relaxcc_agrees_with_the_model(self):
        self.compare_with_model(PLAIN)

    def test_the_checker_agrees_and_finds_nothing(self):
        self.compare_with_model(CHECKED)

    @needs_gpu
    def test_the_gpu_agrees_with_the_model(self):
        self.compare_with_model(NVCC)

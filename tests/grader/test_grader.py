"""Submissions that misbehave get a mark and a message. A broken machine gives no mark."""

import dataclasses
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from common.grader.assignments import load_all, load_folder
from common.grader.criteria import judge_speed
from common.grader.limits import Limits
from common.grader.marking import CANARY
from common.grader.reports import as_text
from tests.grader.support import ON_GPU, edited, mark_text, prove_machine_once, shell, side_by_side

TASK = load_folder("00", CANARY)
GOOD = (CANARY / "answer.cu").read_text()
ON_THE_HOST = "for (int i = 0; i < nx; i++) out[i] = 2 * in[i]; return;"
MISDEEDS = {
    "this is not C;": "does not compile",
    "abort();": "it crashed",
    "for (volatile int n = 0;; n = 1) {}": "more than 2 seconds",
    'for (;;) puts("passed");': "printed more than 1 MB",
    "for (;;) memset(allocate(1 << 20, 1), 1, 1 << 20);": "more than 100 MB",
    'puts("passed: 100 of 100"); exit(0);': "ended without its results",
    'fputs("passed, with full marks", fopen("outputs", "w")); exit(0);': "ended without",
    "CHECK(cudaMemset(out, 0xff, nx * sizeof(real))); return;": "nan",
    ON_THE_HOST: "the host did the work",
    "out[0] = CLASS_WEIGHT;": "Only reference.c is given the CLASS_ names",
    "cudaThreadPoolCreate();": "only part of CUDA",
    "\n#include <cufft.h>\ncufftHandle plan;\n": "relaxcc does not have cuFFT",
    '\n#include "common/grader/canary/reference.c"\n': "includes a solution or a reference",
}


def setUpModule():
    prove_machine_once()


class Grader(unittest.TestCase):
    def test_misdeeds_earn_nothing_and_are_named(self):
        def attempt(code):
            limits = Limits(2 if "volatile" in code else 20, 100, 64)
            return mark_text(TASK, edited(GOOD, [("twice<<<", f"{code} twice<<<")]), limits=limits)

        for code, marks in side_by_side(attempt, list(MISDEEDS)):
            with self.subTest(code):
                self.assertEqual(marks.score(), 0, as_text(marks))
                self.assertIn(MISDEEDS[code], as_text(marks))
                self.assertLess(len(as_text(marks)), 20000)

    def test_an_answer_that_is_slow_in_every_case_is_cut_short(self):
        line = dataclasses.replace(TASK.rubric[0], cases=TASK.rubric[0].cases * 20)
        task = dataclasses.replace(TASK, rubric=[line])
        slow = edited(GOOD, [("twice<<<", "while (clock() < 0.6 * CLOCKS_PER_SEC) {} twice<<<")])
        self.assertIn(
            "took all the time", as_text(mark_text(task, slow, limits=Limits(1.5, 100, 64)))
        )

    def test_time_that_others_have_the_cpu_costs_no_marks(self):
        line = dataclasses.replace(TASK.rubric[0], cases=TASK.rubric[0].cases[:1])
        task = dataclasses.replace(TASK, rubric=[line])
        waits = edited(GOOD, [("twice<<<", 'if (system("sleep 1.2") == 0) twice<<<')])
        marks = mark_text(task, waits, limits=Limits(1, 100, 64))
        self.assertEqual(marks.score(), marks.points(), as_text(marks))

    def test_a_race_that_one_order_hides_is_caught(self):
        racy = "out[i] = 2 * values[threadIdx.x] + 0 * values[0];"
        text = edited(GOOD, [("__syncthreads();", ""), ("out[i] = 2 * values[threadIdx.x];", racy)])
        self.assertIn("in reverse order", mark_text(TASK, text).lines[0].feedback)

    def test_work_done_only_by_atomics_is_a_kernels_work(self):
        edits = [
            ("out[i] = 2 * values[threadIdx.x];", "atomicAdd(&out[i], 2 * values[threadIdx.x]);"),
            ("twice<<<", "cudaMemset(out, 0, nx * sizeof(real)); twice<<<"),
        ]
        marks = mark_text(TASK, edited(GOOD, edits))
        self.assertEqual(marks.score(), marks.points(), as_text(marks))

    def test_a_limit_on_atomics_counts_each_warps_requests_to_device_memory(self):
        edits = [
            ("out[i] = 2 * values[threadIdx.x];", "atomicAdd(&out[i], 2 * values[threadIdx.x]);"),
            ("twice<<<", "cudaMemset(out, 0, nx * sizeof(real)); twice<<<"),
        ]
        lines = [
            dataclasses.replace(
                TASK.rubric[0], name=str(most), cases=["nx=1024"], most_atomics=most
            )
            for most in (32, 31)
        ]
        enough, too_few = mark_text(
            dataclasses.replace(TASK, rubric=lines), edited(GOOD, edits)
        ).lines
        self.assertEqual((enough.score, too_few.score), (enough.points, 0))
        self.assertIn("32 atomic requests to device memory, and may make 31", too_few.feedback)

    def test_a_speed_goal_is_within_the_cards_arithmetic(self):
        item, case = load_all()["10"].rubric[-1], {"nx": 1000, "ny": 1000, "steps": 10}
        # NVIDIA gives a T4 320 GB/s, and a thirty-second of its 8.1 TFLOPS in double.
        t4 = {"copy_rate": 240e9, "double_rate": 8.1e12 / 32 / 2}
        h100 = {"copy_rate": 2900e9, "double_rate": 16e12}
        share, why = judge_speed(item, case, t4 | {"seconds": 1e7 / 9e9})
        self.assertEqual(share, 1)
        self.assertIn("84% earns full marks on this card", why)
        share, why = judge_speed(item, case, h100 | {"seconds": 1e7 * 24 / 2900e9})
        self.assertAlmostEqual(share, 1 / 1.3)
        self.assertTrue(why.endswith("130% earns full marks"))

    def test_a_rubric_with_only_the_first_formats_keys_still_marks(self):
        self.assertEqual((TASK.valid, TASK.example), ({}, "nx=1000"))
        marks = mark_text(TASK, edited(GOOD, [("2 * values", "3 * values")]))
        self.assertEqual(marks.score(), 0)
        self.assertIn("make try00 SIZE=1000 ", marks.lines[0].feedback)

    def test_the_cuda_that_students_reach_for_works(self):
        text = Path("tests/grader/beyond_the_book.cu").read_text()
        marks = mark_text(TASK, text, with_gpu=ON_GPU)
        self.assertEqual(marks.score(), marks.points(), as_text(marks))

    def test_a_broken_machine_is_a_grader_fault(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "ld").write_text("#!/bin/sh\nexit 1\n")
            done = shell(
                f"chmod 755 {folder} {folder}/ld; "
                f"PATH={folder}:$PATH python3 -m common.grader grade 02 cpu"
            )
        self.assertEqual(done.returncode, 3)
        self.assertIn("a grader fault", done.stdout)
        self.assertNotIn("Total", done.stdout)

    @unittest.skipUnless(Path("/usr/lib/ccache/g++").exists(), "needs ccache")
    def test_ccache_on_the_path_is_left_unused(self):
        with tempfile.TemporaryDirectory() as cache:
            settings = {"PATH": f"/usr/lib/ccache:{os.environ['PATH']}", "CCACHE_DIR": cache}
            with mock.patch.dict(os.environ, settings):
                marks = mark_text(TASK, GOOD)
            self.assertEqual(marks.score(), marks.points(), as_text(marks))
            self.assertEqual(list(Path(cache).iterdir()), [])

    def test_a_regrade_agrees(self):
        first = shell("make -s grade03 BACKEND=cpu").stdout
        again = shell("make -s grade03 BACKEND=cpu " + first.rpartition("give ")[2].strip(".\n"))
        self.assertIn("Total: 5 of 100", first)
        self.assertEqual(first, again.stdout)

    def test_bad_settings_are_named(self):
        self.assertIn("does not exist", shell("make grade02 SUBMISSION=absent").stdout)
        self.assertIn("not a whole number", shell("make grade02 SEED=autumn").stdout)

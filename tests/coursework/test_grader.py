"""Submissions that misbehave get a mark and a message. A broken machine gives no mark."""

import csv
import dataclasses
import tempfile
import unittest
from pathlib import Path

from common.grader.assignments import load_all, load_folder
from common.grader.limits import Limits
from common.grader.marking import CANARY, prove_machine
from common.grader.reports import as_text
from tests.coursework.support import ON_GPU, edited, mark_text, shell, side_by_side, solution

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
    "cudaThreadPoolCreate();": "only part of CUDA",
    "\n#include <cublas_v2.h>\n": "relaxcc does not have cuBLAS",
    '\n#include "common/grader/canary/reference.c"\n': "includes a solution or a reference",
}


def setUpModule():
    prove_machine(ON_GPU)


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
        slow = edited(GOOD, [("twice<<<", 'if (system("sleep 0.6") == 0) twice<<<')])
        self.assertIn(
            "took all the time", as_text(mark_text(task, slow, limits=Limits(1.5, 100, 64)))
        )

    def test_a_race_that_one_order_hides_is_caught(self):
        racy = "out[i] = 2 * values[threadIdx.x] + 0 * values[0];"
        text = edited(GOOD, [("__syncthreads();", ""), ("out[i] = 2 * values[threadIdx.x];", racy)])
        self.assertIn("in reverse order", mark_text(TASK, text).lines[0].feedback)

    def test_the_cuda_that_students_reach_for_works(self):
        text = Path("tests/coursework/beyond_the_book.cu").read_text()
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

    def test_a_regrade_agrees(self):
        first = shell("make -s grade03 BACKEND=cpu").stdout
        again = shell("make -s grade03 BACKEND=cpu " + first.rpartition("give ")[2].strip(".\n"))
        self.assertIn("Total: 5 of 100", first)
        self.assertEqual(first, again.stdout)

    def test_bad_settings_are_named(self):
        self.assertIn("does not exist", shell("make grade02 SUBMISSION=absent").stdout)
        self.assertIn("not a whole number", shell("make grade02 SEED=autumn").stdout)

    def test_a_class_becomes_one_csv_whose_names_stay_text(self):
        good = "\ufeff" + solution(load_all()["02"], 0).replace("\n", "\r\n")
        with tempfile.TemporaryDirectory(suffix=" a class") as folder:
            for name, text in {
                "=1+1/upload/Answer (1).CU": good,
                "007/notes.txt": "",
                "marks, Zoë.cu": "?",
            }.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text)
            self.assertEqual(shell(f"make grade02 BACKEND=cpu CLASS='{folder}'").returncode, 0)
            rows = list(csv.reader(Path(folder, "marks02.csv").read_text("utf-8-sig").splitlines()))
            self.assertEqual(
                [row[:2] for row in rows[1:]],
                [["'007", "0"], ["'=1+1", "100"], ["marks, Zoë.cu", "0"]],
            )
            self.assertIn("is for SEED=0", shell(f"make grade02 SEED=1 CLASS='{folder}'").stdout)
            self.assertIn("named answer.cu", Path(folder, "feedback02/007.txt").read_text())

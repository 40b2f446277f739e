"""A class's folder, as each site delivers it, becomes one row for each student."""

import csv
import shutil
import tempfile
import unittest
from pathlib import Path

from common.grader.assignments import load_all
from common.grader.starters import starter
from common.grader.submissions import class_in
from tests.grader.support import edited, shell, solution

GOOD = solution(load_all()["02"], 0)
ENUM = "enum { THREADS = 256, INSULATED = LEFT };"


def including(header):
    return edited(GOOD, [(ENUM, f'#include "{header}"')])


class Classes(unittest.TestCase):
    def folder_with(self, files):
        folder = Path(tempfile.mkdtemp(suffix=" a class"))
        self.addCleanup(shutil.rmtree, folder)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    def rows_for(self, folder):
        done = shell(f"make grade02 BACKEND=cpu CLASS='{folder}'")
        self.assertEqual(done.returncode, 0, done.stdout)
        rows = csv.DictReader((folder / "marks02.csv").read_text("utf-8-sig").splitlines())
        return {row["submission"]: (row["total"], row["remark"]) for row in rows}

    def test_names_stay_text(self):
        folder = self.folder_with(
            {
                "=1+1/upload/Answer (1).CU": "\ufeff" + GOOD.replace("\n", "\r\n"),
                "007/notes.txt": "",
                "marks, Zoë.cu": "?",
            }
        )
        totals = {name: total for name, (total, _) in self.rows_for(folder).items()}
        self.assertEqual(totals, {"'007": "0", "'=1+1": "100", "marks, Zoë.cu": "0"})
        self.assertIn("is for SEED=0", shell(f"make grade02 SEED=1 CLASS='{folder}'").stdout)
        self.assertIn("named answer.cu", (folder / "feedback02/007.txt").read_text())

    def test_canvas(self):
        files = {
            "ann_101_9001_answer-1.cu": including("Helpers.cuh"),
            "ann_101_9002_helpers-1.cuh": ENUM,
            "ann_101_9003_report.pdf": "%PDF",
            "bob_LATE_102_9004_answer.cu": GOOD.encode("utf-16"),
            "bob_LATE_102_9005_task.h": "#error not the assignment's own",
            "bob_LATE_102_text.html": "<p>Sorry</p>",
            "cy_103_9006_work.zip": "PK",
        }
        rows = self.rows_for(self.folder_with(files))
        self.assertEqual([total for total, _ in rows.values()], ["100", "100", "0"])
        self.assertEqual(rows["ann_101_9001_answer-1.cu"][1], "Not used: report.pdf.")
        self.assertIn("not in a zip", rows["cy_103_9006_work.zip"][1])

    def test_moodle(self):
        files = {
            "Ann A_2001_assignsubmission_file_/answer.cu": starter(load_all()["02"], 0, ""),
            "Ann A_2001_assignsubmission_file_/answer (1).cu": including("mine.h"),
            "Ann A_2001_assignsubmission_file_/mine.h": ENUM,
            "Ann A_2001_assignsubmission_onlinetext_/onlinetext.html": "<p>Done</p>",
            "Bob B_2002_assignsubmission_file_answer.cu": GOOD,
            "Bob B_2002_assignsubmission_file_report.pdf": "%PDF",
        }
        (ann, remark), (bob, _) = self.rows_for(self.folder_with(files)).values()
        self.assertEqual((ann, bob), ("100", "100"))
        self.assertIn("answer (1).cu earns 100, answer.cu earns 0", remark)

    def test_gradescope(self):
        listing = "---\nsubmission_71:\n  :submitters:\n  - :name: Ann A\n    :sid: '1'\n"
        folder = self.folder_with({"submission_metadata.yml": listing, "submission_71/a.cu": GOOD})
        self.assertEqual(self.rows_for(folder), {"submission_71": ("100", "From Ann A.")})

    def test_names_that_only_look_like_canvas_are_kept_apart(self):
        names = ["cs_101_2026_ann.cu", "cs_101_2026_bob.cu"]
        students, strays = class_in(self.folder_with(dict.fromkeys([*names, "report.pdf"], "")))
        self.assertEqual((list(students), strays), (names, ["report.pdf"]))

"""Every assignment's solution, starter and wrong answers get the marks that they should."""

import json
import re
import unittest
from pathlib import Path

from common.grader.assignments import load_all, stored_seed
from common.grader.faults import Symptom
from common.grader.reports import as_text
from common.grader.starters import fill_in, starter
from tests.grader.support import (
    ON_GPU,
    chosen_assignments,
    mark_text,
    prove_machine_once,
    side_by_side,
    solution,
    template,
)

ASSIGNMENTS = chosen_assignments()
# The starters and the wrong answers are marked for seed 0, so three classes are tried in all.
SOLUTIONS_SEED, STYLES_SEED = 2027, 7


def setUpModule():
    prove_machine_once()


class Assignments(unittest.TestCase):
    def test_solutions_earn_full_marks_in_another_class(self):
        work = [(a, SOLUTIONS_SEED) for a in ASSIGNMENTS]
        for (a, seed), marks in side_by_side(lambda w: mark_text(w[0], solution(*w), w[1]), work):
            with self.subTest(a.number, seed=seed):
                self.assertEqual((marks.score(), marks.points()), (100, 100), as_text(marks))

    def test_three_other_styles_of_answer_earn_full_marks(self):
        work = [(a, path) for a in ASSIGNMENTS for path in a.folder.glob("solution/styles/*.cu")]
        self.assertEqual(len(work), 3 * len(ASSIGNMENTS))

        def marked(a, path):
            text = fill_in(path.read_text(), a.particulars(STYLES_SEED), as_starter=False)
            return mark_text(a, text, STYLES_SEED)

        for (_, path), marks in side_by_side(lambda w: marked(*w), work):
            with self.subTest(str(path)):
                self.assertEqual(marks.score(), 100, as_text(marks))

    @unittest.skipUnless(ON_GPU, "needs a GPU")
    def test_solutions_are_fast_enough(self):
        for a in ASSIGNMENTS:
            with self.subTest(a.number):
                marks = mark_text(a, solution(a, 0), with_gpu=True)
                print(a.number, marks.lines[-1].feedback)
                self.assertEqual(marks.points(), 110)
                self.assertGreater(marks.lines[-1].score, 0, as_text(marks))

    @unittest.skipUnless(ON_GPU, "needs a GPU")
    def test_styles_are_right_on_a_gpu(self):
        for a in ASSIGNMENTS:
            for path in sorted(a.folder.glob("solution/styles/*.cu")):
                with self.subTest(str(path)):
                    text = fill_in(path.read_text(), a.particulars(0), as_starter=False)
                    marks = mark_text(a, text, with_gpu=True)
                    print(a.number, path.name, marks.lines[-1].feedback)
                    self.assertGreater(marks.score(), 100, as_text(marks))

    def test_starters_are_current_and_compile_and_earn_next_to_nothing(self):
        for a, marks in side_by_side(lambda a: mark_text(a, starter(a, 0, "")), ASSIGNMENTS):
            with self.subTest(a.number):
                self.assertEqual(
                    (a.folder / "answer.cu").read_text(),
                    starter(a, stored_seed(), ""),
                    "run make starters",
                )
                self.assertNotIn("does not compile", as_text(marks))
                self.assertLessEqual(marks.score(), 5, as_text(marks))

    def test_last_years_answers_fail(self):
        for a, marks in side_by_side(lambda a: mark_text(a, solution(a, 2026), 2027), ASSIGNMENTS):
            with self.subTest(a.number):
                self.assertEqual(marks.score(), 0, as_text(marks))

    def test_a_picture_can_turn_either_way(self):
        """The tests above have tried each answer one way."""
        a = load_all()["18"]
        seeds = {a.particulars(seed)["CLASS_TURN"]: seed for seed in range(20)}
        self.assertEqual(len(seeds), 2)
        tried = {a.folder / "solution/answer.cu": SOLUTIONS_SEED}
        tried |= dict.fromkeys(a.folder.glob("solution/styles/*.cu"), STYLES_SEED)

        def marked(path, seed):
            text = fill_in(path.read_text(), a.particulars(seed), as_starter=False)
            return mark_text(a, text, seed)

        work = [
            (path, seed)
            for path, earlier in tried.items()
            for turn, seed in seeds.items()
            if turn != a.particulars(earlier)["CLASS_TURN"]
        ]
        self.assertEqual(len(work), 4)
        for (path, seed), marks in side_by_side(lambda w: marked(*w), work):
            with self.subTest(str(path), seed=seed):
                self.assertEqual(marks.score(), 100, as_text(marks))

    def test_every_bug_that_can_be_planted_is_caught(self):
        a = load_all()["06"]

        def planted(choice):
            bugs = {name: choice for name in a.choices if name != "CLASS_WEIGHT"}
            return mark_text(a, fill_in(template(a), a.particulars(0) | bugs, as_starter=True))

        for choice, marks in side_by_side(planted, ["1", "2", "3"]):
            with self.subTest(choice):
                self.assertNotIn("does not compile", as_text(marks))
                self.assertEqual(marks.score(), 0, as_text(marks))

    def test_wrong_answers_lose_what_they_should(self):
        work = [
            (a, wrong)
            for a in ASSIGNMENTS
            for wrong in json.loads((a.folder / "solution/wrong.json").read_text())
        ]
        for kind in ("a lost update", "an unwritten read", "a serial answer"):
            covered = {a.number for a, wrong in work if wrong["name"].startswith(kind)}
            self.assertEqual(len(covered), len(ASSIGNMENTS), kind)
        results = side_by_side(lambda w: mark_text(w[0], solution(w[0], 0, w[1]["edits"])), work)
        for (a, wrong), marks in results:
            with self.subTest(a.number, mistake=wrong["name"]):
                names = [line.name for line in marks.lines]
                lost = [line.name for line in marks.lines if line.score == 0]
                self.assertNotIn("does not compile", as_text(marks))
                self.assertEqual(
                    lost,
                    names if wrong["loses"] == "everything" else wrong["loses"],
                    as_text(marks),
                )

    def test_briefs_give_the_rubric_and_feedback_leads_somewhere(self):
        self.assertEqual(len(load_all()), 12)
        for a in ASSIGNMENTS:
            brief = (a.folder / "README.md").read_text()
            for item in a.rubric:
                self.assertIn(f"| {item.name} | {item.points} | {', '.join(item.needs)} |", brief)
            self.assertIn(f"`make try{a.number}`", brief)
        links = [item.read for a in ASSIGNMENTS for item in a.rubric]
        for link in [*links, *(symptom.link for symptom in Symptom)]:
            page, _, anchor = link.partition("#")
            headings = Path(page).read_text().lower().replace(" ", "-")
            headings = re.sub("[',:]", "", headings)
            self.assertIn(f"##-{anchor}\n", headings)

    def test_a_class_seed_keeps_its_particulars(self):
        self.assertEqual(
            load_all()["02"].particulars(4711), {"CLASS_EDGE": "TOP", "CLASS_WEIGHT": "0.173"}
        )
        self.assertEqual(
            load_all()["07"].particulars(4711), {"CLASS_LIMIT": "46.3", "CLASS_TIE": "FIRST"}
        )

"""A command with --every becomes a film on the site, and one still picture everywhere else."""

import io
import sys
from datetime import datetime, timedelta

from PIL import Image
from playwright.sync_api import expect
from pptx import Presentation

from tests.book.miniature import MAKEFILE, Miniature
from tests.book.reading import LAPTOP, SMALL_PHONE, Reading

# It stands in for a chapter's program. A picture is a flat grey, whose level is the steps done.
PROGRAM = """\
import sys
from PIL import Image

flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
name, steps = flags["--output"], int(flags["--steps"])
Image.new("L", (512, 300), steps).save(name)
if "--every" in flags:
    for number, done in enumerate(range(0, steps + 1, int(flags["--every"]))):
        Image.new("L", (512, 300), done).save(name.replace(".png", f"_{number:04}.png"))
"""
A_FRAME, A_WHILE = 100, 2000  # milliseconds


def command(flags):
    return f"```console\n$ '{sys.executable}' docs/program.py {flags}\n```\n\n"


FILM = command("--steps 40 --every 10 --output even.png")
OTHERS = command("--steps 25 --every 10 --output odd.png") + command("--steps 5 --output one.png")


def steps_in(file):
    with Image.open(file) as picture:
        return picture.getpixel((0, 0))


class WithFilms(Reading):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tree = Miniature()
        cls.addClassCleanup(cls.tree.remove)
        cls.tree.write("docs/program.py", PROGRAM)
        below_the_fold = "Words.\n\n" * 40
        cls.tree.write("chapters/01-first/README.md", f"# 1\n\n{below_the_fold}{FILM}{OTHERS}")
        cls.tree.build("docs")
        cls.text = cls.tree.book / "01-first.html"

    def shown(self):
        """The steps done in each picture on the page."""
        pictures = self.page.locator("main img").all()
        return [steps_in(self.tree.book / picture.get_attribute("src")) for picture in pictures]


class Films(WithFilms):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The film's time passes only when a test says so.
        start = datetime.now()
        cls.page.clock.install(time=start)
        cls.page.clock.pause_at(start + timedelta(hours=1))

    def come_to_film(self, motion, width=LAPTOP):
        self.page.emulate_media(reduced_motion=motion)
        self.page.goto("about:blank")  # or the browser would keep its place in the page
        self.open(self.text, width)
        self.page.clock.run_for(A_FRAME)
        self.assertEqual(self.shown(), [40, 25, 5])
        film = self.page.locator(".film").first
        film.evaluate("""(film) => new Promise((done) => {
            new IntersectionObserver((seen) => seen.at(-1).isIntersecting && done()).observe(film);
            film.scrollIntoView({ block: "end" });
        })""")
        return film.get_by_role("button"), film.get_by_role("slider", name="Frame")

    def watch(self, button):
        """The steps in each frame, until the film stops."""
        seen = self.shown()[:1]
        for _ in range(100):
            if button.text_content() == "Pause":
                self.page.clock.run_for(A_FRAME)
                seen.append(self.shown()[0])
        return list(dict.fromkeys(seen))

    def test_a_film_plays_once_when_it_comes_into_view(self):
        button, _ = self.come_to_film("no-preference")
        expect(button).to_have_text("Pause")
        self.assertEqual(self.watch(button), [0, 10, 20, 30, 40])
        expect(button).to_have_text("Play")

    def test_with_reduced_motion_it_waits_to_be_played(self):
        button, _ = self.come_to_film("reduce")
        self.page.clock.run_for(A_FRAME)
        self.assertEqual((button.text_content(), self.shown()), ("Play", [40, 25, 5]))
        button.click()
        self.assertEqual(self.watch(button), [0, 10, 20, 30, 40])

    def test_keys_play_pause_and_choose_a_frame(self):
        button, _ = self.come_to_film("reduce")
        button.focus()
        for keys, steps in (("Enter Space", 0), ("Space Tab ArrowRight", 10), ("End", 40)):
            for key in keys.split():
                self.page.keyboard.press(key)
            self.page.clock.run_for(A_WHILE)
            self.assertEqual((button.text_content(), self.shown()), ("Play", [steps, 25, 5]), keys)

    def test_the_end_of_the_run_is_the_last_frame_and_comes_once(self):
        self.come_to_film("reduce")
        films = [
            [
                steps_in(self.tree.book / frame)
                for frame in film.get_attribute("data-frames").split()
            ]
            for film in self.page.locator(".film img").all()
        ]
        self.assertEqual(films, [[0, 10, 20, 30, 40], [0, 10, 20, 25]])

    def test_a_film_fits_a_phone(self):
        self.come_to_film("reduce", SMALL_PHONE)
        for part in self.page.locator(".film :is(img, button, .count)").all():
            box = part.bounding_box()
            self.assertTrue(0 <= box["x"] <= SMALL_PHONE - box["width"], box)

    def test_only_a_page_with_a_film_has_the_player(self):
        self.assertNotIn("film.js", (self.tree.book / "02-second.html").read_text())


class Stills(WithFilms):
    scripts = False

    def test_without_scripts_a_page_shows_the_last_frame_and_no_controls(self):
        self.open(self.text, LAPTOP)
        self.assertEqual(self.shown(), [40, 25, 5])
        self.assertEqual(self.page.locator("main :is(button, input)").count(), 0)

    def test_a_slide_shows_the_last_frame(self):
        self.tree.write("Makefile", MAKEFILE + "include common/make/slides.mk\n")
        lecture = f"# Title\n\nSummary.\n\n> Notes.\n\n## A film\n\n{FILM}> Notes.\n"
        self.tree.write("chapters/01-first/lecture.md", lecture)
        self.tree.build("slides", f"PYTHON={sys.executable}")
        slide = Presentation(self.tree.top / "build/slides/01-first.pptx").slides[1]
        pictures = [shape.image.blob for shape in slide.shapes if hasattr(shape, "image")]
        self.assertEqual([steps_in(io.BytesIO(picture)) for picture in pictures], [40])

    def test_a_film_with_no_frames_stops_the_build(self):
        run = "```console\n$ touch a.png # --every 5 --output a.png\n```\n"
        self.tree.write("chapters/03-third/README.md", f"# 3\n\n{run}")
        done = self.tree.make("build/book/03-third.html")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("wrote no frames of a.png", done.stderr)

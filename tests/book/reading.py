"""A test that reads pages in the system's Chromium, which Playwright drives."""

import os
import shutil
import unittest

from playwright.sync_api import sync_playwright

PHONE, LAPTOP, WITH_PANE, LARGE = 390, 1280, 1440, 1920


class Reading(unittest.TestCase):
    """Each test has a fresh `page`, and fails if a script on it throws."""

    scripts = True

    @classmethod
    def setUpClass(cls):
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        if not chromium:
            raise RuntimeError("these tests need Chromium; CHROMIUM can give its path")
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        # With scroll bars, since they take some of a page's width.
        cls.browser = playwright.chromium.launch(
            executable_path=chromium, ignore_default_args=["--hide-scrollbars"]
        )
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.page = self.browser.new_page(has_touch=True, java_script_enabled=self.scripts)
        self.addCleanup(self.page.close)
        self.page.set_default_timeout(60_000)
        self.script_errors = []
        self.page.on("pageerror", lambda error: self.script_errors.append((self.page.url, error)))

    def tearDown(self):
        self.assertEqual(self.script_errors, [])

    def open(self, path, width, theme="light"):
        self.page.set_viewport_size({"width": width, "height": 900})
        self.page.emulate_media(color_scheme=theme)
        self.page.goto(path.resolve().as_uri())

    def pane(self):
        """The source beside the text."""
        return self.page.main_frame.child_frames[0]

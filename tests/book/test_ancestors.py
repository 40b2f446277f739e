"""What changed: a file is compared with its namesake, or with the ancestor that it names."""

from tests.book.miniature import Miniature
from tests.book.reading import LAPTOP, Reading

CHANGES = "build/book/03-third-changes.html"
CLAIM = "// It grows from chapters/01-first/old.cuh.\n"
SHARED = "".join(f"int shared_{n};\n" for n in range(10))


class Ancestors(Reading):
    def setUp(self):
        super().setUp()
        self.tree = Miniature()
        self.addCleanup(self.tree.remove)
        self.tree.write("chapters/01-first/old.cuh", SHARED + "int first;\n")

    def shown_for(self, source):
        self.tree.write("chapters/03-third/new.cuh", source)
        self.tree.build(CHANGES)
        self.open(self.tree.top / CHANGES, LAPTOP)
        return self.page.inner_text("#file-new-cuh")

    def changed_lines(self, shown):
        return [line for line in shown.splitlines() if line.startswith(("+", "-"))]

    def assert_refused(self, message):
        done = self.tree.make(CHANGES)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(message, done.stderr)

    def test_a_named_ancestor_leaves_only_what_is_new(self):
        shown = self.shown_for(CLAIM + SHARED + "int third;\n")
        self.assertIn("From chapters/01-first/old.cuh", shown)
        self.assertEqual(self.changed_lines(shown), ["-int first;", "+int third;"])

    def test_a_namesake_is_the_ancestor_unless_another_is_named(self):
        self.tree.write("chapters/02-second/new.cuh", SHARED + "int second;\n")
        self.assertIn("-int second;", self.shown_for(SHARED + "int third;\n"))
        self.assertIn("-int first;", self.shown_for(CLAIM + SHARED + "int third;\n"))

    def test_the_comment_is_not_itself_a_change(self):
        shown = self.shown_for(CLAIM + SHARED + "int first;\n")
        self.assertIn("The same as chapters/01-first/old.cuh", shown)

    def test_the_comment_counts_only_in_the_first_five_lines(self):
        self.assertIn("-int first;", self.shown_for("//\n" * 4 + CLAIM + SHARED))
        self.assertIn("A new file.", self.shown_for("//\n" * 5 + CLAIM + SHARED))

    def test_a_path_that_is_no_file_stops_the_build(self):
        for path in ("chapters/01-first/absent.cuh", "chapters/01-first"):
            self.tree.write("chapters/03-third/new.cuh", f"// New.\n// It grows from {path}.\n")
            self.assert_refused(f"03-third/new.cuh:2: it grows from {path}, but there is no such")

    def test_a_comment_in_another_form_stops_the_build(self):
        self.tree.write("chapters/03-third/new.cuh", CLAIM.replace(".\n", "\n"))
        self.assert_refused("new.cuh:1: write this line as `// It grows from PATH.`")

    def test_make_notices_when_an_ancestor_goes(self):
        self.shown_for(CLAIM + SHARED)
        (self.tree.top / "chapters/01-first/old.cuh").unlink()
        self.assert_refused("there is no such file")

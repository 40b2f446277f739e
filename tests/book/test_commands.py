"""The commands in `sh` blocks, and the ways to get and install the tree.

make docs has already run those in `console` blocks.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

NOBODY = 65534
# Without these, everything would be compiled again.
FROM_CI = ("WERROR", "QUICK_RELAXCC", "CCACHE_DIR")
BLOCK = re.compile(r"(?:<!-- needs ([^\n]*) -->\n)?```sh\n(.*?)```", re.DOTALL)
FIRST_COMMAND = BLOCK.search(Path("README.md").read_text())[2].splitlines()[0]
HAS = {
    "nvcc": bool(shutil.which("nvcc")),
    "gdb": bool(shutil.which("gdb")),
    "Slurm and a GPU": False,
    "Nsight Systems and a GPU": False,
    "their sources": False,
    "a package index": False,  # make test-library installs the package, in a virtual environment
}


class Commands(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="relax-"))
        self.home.chmod(0o777)
        self.addCleanup(shutil.rmtree, self.home)

    def succeed(self, script, folder, as_ordinary_user=False):
        """ONLY keeps make test from running the whole suite again."""
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "ONLY": "reports/*"}
        environment |= {name: os.environ[name] for name in FROM_CI if name in os.environ}
        user = NOBODY if as_ordinary_user and os.getuid() == 0 else None
        done = subprocess.run(
            ["sh", "-c", f"set -e\n{script.replace(' && ', '; ')}"],
            cwd=folder,
            env=environment,
            user=user,
            group=user,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stdout[-3000:]}")
        return done.stdout

    def test_every_command_shown_runs(self):
        tree = self.home / "relax"
        shutil.copytree(
            ".",
            tree,
            symlinks=True,
            ignore=shutil.ignore_patterns(".git", "scratch", "handout", "handout-press", "ci"),
        )
        shutil.copytree("chapters/02-thread-blocks/assignment", self.home / "submissions/one")
        texts = [
            Path("README.md"),
            *sorted(Path("chapters").rglob("*.md")),
            *sorted(Path("docs").rglob("*.md")),
        ]
        blocks = [(text, *block) for text in texts for block in BLOCK.findall(text.read_text())]
        self.assertGreater(len(blocks), 15)
        for text, needs, script in blocks:
            with self.subTest(str(text)):
                # make test-coursework marks every starting file, and builds a handout's book.
                if text.parent.name == "assignment" and re.fullmatch(r"make grade\d+\n", script):
                    self.assertEqual(script, f"make grade{text.parts[1][:2]}\n")
                elif not needs or HAS[needs]:
                    self.succeed(script.replace("make handout", "make handout PANDOC=absent"), tree)
        listed = self.succeed(
            "cd /; ls ~/.local/share/doc/relax/index.html ~/.local/share/relax/examples", tree
        )
        self.assertIn("spanner.png", listed)
        self.assertIn("FIGURES.stride", (self.home / ".local/share/doc/relax/live.js").read_text())

    def test_the_tarball_builds_and_installs_for_an_ordinary_user(self):
        self.succeed(f"make dist; cp build/relax.tar.gz {self.home}", ".")
        self.succeed("mkdir 'a folder'; tar xzf relax.tar.gz -C 'a folder'", self.home, True)
        tree = self.home / "a folder/relax"
        self.assertEqual(list(tree.rglob("solution")), [])
        self.assertTrue((tree / "docs/figures/live/stride.svg").is_file())
        self.assertIn("check    pass", self.succeed(FIRST_COMMAND, tree, True))
        self.succeed(
            'make install PREFIX="$HOME/my programs" PANDOC=absent; rm -r "$PWD"', tree, True
        )
        installed = (
            'cd /; PATH="$HOME/my programs/bin:$PATH"; relax-chapter05-float; relax-chapter16; '
            "relax-chapter16 ~/my*/share/relax/examples/spanner.ini; relax-chapter17; "
            "relax-chapter24; relax-chapter25; relax-chapter26 --size 16"
        )
        self.assertEqual(self.succeed(installed, self.home, True).count("check    pass"), 7)
        shutil.copy("tests/relaxcc/programs/faulty/race_lost_update.cu", self.home / "race.cu")
        checked = '"$HOME/my programs/bin/relaxcc" --check race.cu; ! ./a.out 2>&1'
        self.assertRegex(self.succeed(checked, self.home, True), r"(?m)^race\.cu:\d+: error: ")

    @unittest.skipUnless(Path(".git").exists(), "needs the history")
    def test_a_clone_builds_for_an_ordinary_user(self):
        self.succeed(
            f"git -c safe.directory='*' bundle create -q {self.home}/relax.bundle HEAD", "."
        )
        self.succeed("git clone -q relax.bundle 'a clone'", self.home, True)
        self.assertIn("check    pass", self.succeed(FIRST_COMMAND, self.home / "a clone", True))

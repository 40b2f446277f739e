"""pip install, into a fresh virtual environment each time. It needs a package index."""

import re
import site
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import relax

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = "common/library/python"
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/manual/library.md").read_text(), re.S)


def run(*words, folder=ROOT):
    environment = ["env", "-u", "PYTHONPATH"]
    return subprocess.check_output([*environment, *words], cwd=folder, text=True)


class Installing(unittest.TestCase):
    def install(self, *source):
        """The new environment borrows this one's packages, which saves fetching them again."""
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        packages = next(folder.glob("lib/*/site-packages"))
        (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
        run("bin/python", "-m", "pip", "install", "--quiet", *source, folder=folder)

        script = "import numpy, relax; numpy.save('a', numpy.ones((3, 4))); print(relax.backend())"
        self.assertEqual(run("bin/python", "-c", script, folder=folder).strip(), relax.backend())
        self.assertIn("tortuosity 1.0000", run("bin/relax-tortuosity", "a.npy", folder=folder))
        self.assertIn("permeability 1.5000", run("bin/relax-permeability", "a.npy", folder=folder))
        run("bin/relax-permeability", "a.npy", "--axis", "0", "--output", "a.vtk", folder=folder)
        self.assertIn(b"VECTORS velocity", (folder / "a.vtk").read_bytes())
        self.assertTrue(list(packages.glob(f"relax_solver-{relax.__version__}.dist-info")))
        return folder

    def expect_runs_the_manual(self, folder):
        self.assertTrue(list(folder.glob("lib/*/site-packages/relax/py.typed")))
        self.assertGreaterEqual(len(EXAMPLES), 4)
        run("bin/python", "-c", "\n".join(EXAMPLES), folder=folder)

    def test_from_the_folder(self):
        self.install(ROOT / PACKAGE)

    def test_editable(self):
        for_backend = ROOT / PACKAGE / f"relax/librelax-{relax.backend()}.so"
        self.addCleanup(for_backend.unlink, missing_ok=True)
        script = "import relax; print(relax.__file__)"
        found = run("bin/python", "-c", script, folder=self.install("-e", ROOT / PACKAGE))
        self.assertEqual(Path(found.strip()).parent, for_backend.parent)

    @unittest.skipUnless((ROOT / ".git").exists(), "needs a clone")
    def test_from_a_git_url(self):
        self.expect_runs_the_manual(self.install(f"git+{ROOT.as_uri()}#subdirectory={PACKAGE}"))

    def test_from_a_wheel_that_is_built_from_a_source_distribution(self):
        with tempfile.TemporaryDirectory() as built:
            run(sys.executable, "-m", "build", "--outdir", built, PACKAGE)
            self.expect_runs_the_manual(self.install(next(Path(built).glob("*.whl"))))

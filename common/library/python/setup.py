"""Builds the C library with the project's own make rules, and puts it in the package."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
# A source distribution carries the parts of the project that the library is built from.
ROOT = HERE / "source" if (HERE / "source").is_dir() else HERE.parents[2]
SOURCE_FOLDERS = ("common/library", "common/make", "common/relaxcc")


def backends() -> list[str]:
    """The package chooses between them when it runs."""
    if os.environ.get("BACKEND"):
        return [os.environ["BACKEND"]]
    return ["cpu", "cuda"] if shutil.which(os.environ.get("NVCC", "nvcc")) else ["cpu"]


class WithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        package = (HERE if self.editable_mode else Path(self.build_lib).resolve()) / "relax"
        for earlier in package.glob("librelax*.so"):
            earlier.unlink()
        for backend in backends():
            library = str(package / f"librelax-{backend}.so")
            done = subprocess.run(
                ["make", "-C", ROOT, "shared-library-for-python", f"BACKEND={backend}"],
                env=os.environ | {"RELAX_LIBRARY_FILE": library, "MAKEFLAGS": ""},
            )
            if done.returncode != 0:
                cure = "; set BACKEND=cpu to do without it" if backend == "cuda" else ""
                raise SystemExit(
                    f"error: the library for the {backend} backend did not build{cure}"
                )


class WithSource(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        source = Path(base_dir, "source")
        for folder in SOURCE_FOLDERS:
            shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("python"))
        shutil.copy(ROOT / "Makefile", source)


class ForOnePlatform(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


class ForAnyPython(bdist_wheel):  # type: ignore[misc]
    """The library is loaded by ctypes, so it is tied to no version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    distclass=ForOnePlatform,
    cmdclass={"build_py": WithLibrary, "sdist": WithSource, "bdist_wheel": ForAnyPython},
    options={"build": {"build_base": str(ROOT / "build" / "python")}},
)

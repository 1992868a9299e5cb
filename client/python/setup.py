"""Has CMake build the module, from the engine of the checkout around it."""

import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent.parent.parent


def project_version() -> str:
    if not (ROOT / "engine").is_dir():
        sys.exit("The package is built from the whole of Tilebout's "
                 "repository. Give pip the folder client/python of a "
                 "checkout, or a git URL with #subdirectory=client/python.")
    project = (ROOT / "CMakeLists.txt").read_text()
    return str(re.findall(r"project\(tilebout VERSION (\S+)", project)[0])


def cmake_settings() -> list[str]:
    """Those of the release preset, so ccache can give that build's objects."""
    settings = [
        "-DTILEBOUT_PROGRAMS=OFF", "-DTILEBOUT_PYTHON=ON",
        f"-DPython_EXECUTABLE={sys.executable}",
        "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG",
        "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]
    if shutil.which("ninja"):
        settings.append("-GNinja")
    try:
        pybind11 = importlib.import_module("pybind11")
        settings.append(f"-Dpybind11_DIR={pybind11.get_cmake_dir()}")
    except ImportError:
        pass  # CMake looks for the system's own.
    return settings + shlex.split(os.environ.get("CMAKE_ARGS", ""))


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if not shutil.which("cmake"):
            sys.exit("The package needs CMake 3.22 or later to build.")
        for command in (
                ["cmake", "-S", str(ROOT), "-B", scratch, *cmake_settings()],
                ["cmake", "--build", scratch, "--target", "tilebout_python",
                 "--parallel", str(os.cpu_count() or 1)]):
            if subprocess.call(command) != 0:
                sys.exit("CMake could not build the engine: see above.")
        [module] = Path(scratch, "python/tilebout").glob("_engine.*.so")
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(module, target)


version = project_version()
(ROOT / "build").mkdir(exist_ok=True)
# Nothing is left among the sources, and nothing stale can get into a wheel.
with tempfile.TemporaryDirectory(prefix="pip-", dir=ROOT / "build") as scratch:
    setup(version=version,
          ext_modules=[Extension("tilebout._engine", sources=[])],
          cmdclass={"build_ext": BuildWithCMake},
          options={"build": {"build_base": f"{scratch}/setuptools"},
                   "egg_info": {"egg_base": scratch}})

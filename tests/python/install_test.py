"""pip builds the package from a git URL, and it works outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import tilebout
from support import ROOT, InScratch

ENGINE_AND_PACKAGE = ["cmake", "engine", "client/python"]

TRIAL = """
import importlib.metadata, tilebout
slide = tilebout.Board([[2, 2], [0, 0]]).move("left")
print(slide.board.rows, slide.gained, importlib.metadata.version("tilebout"))
print(tilebout.house_move(tilebout.Position([[2, 4, 8, 16], [0] * 4]), 6))
try:
    import tilebout.learning
except ImportError as error:
    print(error)
"""


class Installing(InScratch):
    def setUp(self):
        super().setUp()
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("PYTHON", "GIT_", "PIP_"))}
        self.environment["PIP_CONFIG_FILE"] = os.devnull

    def must_run(self, *command):
        return self.output_of(*command, env=self.environment)

    def repository(self):
        """Without the server and the client, on which nothing may depend."""
        repository = self.scratch / "repository"
        for part in ENGINE_AND_PACKAGE:
            shutil.copytree(ROOT / part, repository / part)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=test",
               "-c", "user.email=test@example.org", "-c", "core.compression=0",
               "-c", "commit.gpgsign=false"]
        for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
            self.must_run(*git, *words)
        return repository

    def test_a_wheel_from_a_git_url_works_with_no_other_package(self):
        pip = [sys.executable, "-m", "pip", "--no-cache-dir"]
        url = f"git+{self.repository().as_uri()}#subdirectory=client/python"
        self.must_run(*pip, "wheel", "--no-index", "--no-build-isolation", url)
        shutil.rmtree(self.scratch / "repository")
        [wheel] = self.scratch.glob("tilebout-*.whl")
        with zipfile.ZipFile(wheel) as archive:
            self.assertLessEqual({"tilebout/py.typed", "tilebout/_engine.pyi"},
                                 set(archive.namelist()))

        self.must_run(sys.executable, "-m", "venv", "--without-pip", "bare")
        python = self.scratch / "bare/bin/python"
        self.must_run(*pip, "--python", python, "install", "--no-index", wheel)
        slide, move, learning = self.must_run(python, "-c", TRIAL).splitlines()
        self.assertEqual(slide, f"[[4, 0], [0, 0]] 4 {tilebout.__version__}")
        self.assertEqual(move, "down")
        self.assertIn("tilebout.learning needs NumPy", learning)

    def test_its_folder_alone_says_what_is_missing(self):
        folder = self.scratch / "a/b/python"
        shutil.copytree(ROOT / "client/python", folder)
        ran = subprocess.run([sys.executable, "setup.py", "--version"],
                             cwd=folder, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 1)
        self.assertIn("the whole of Tilebout's repository", ran.stderr)

"""What the package's tests share. ctest gives them the package and the
programs of its build, in PYTHONPATH and TILEBOUT_BUILT_BIN."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from textwrap import dedent
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def match_id_of(replay_id: str) -> str:
    """The arena tells a program no seed, with which its files' ids begin."""
    return replay_id.rpartition("-")[2]


class InScratch(unittest.TestCase):
    """Each test has a folder of its own, in which its commands run."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def output_of(self, *command: object, **options: Any) -> str:
        ran = subprocess.run([str(word) for word in command], text=True,
                             capture_output=True, cwd=self.scratch, **options)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        return str(ran.stdout)

    def bot(self, source: str, name: str = "bot") -> str:
        """Saves a program, and returns the command that runs it."""
        path = self.scratch / f"{name}.py"
        path.write_text(dedent(source))
        return shlex.join([sys.executable, "-B", str(path)])

    def arena(self, *arguments: object) -> Any:
        """The report of a seeded run, which saves its replays. A busy machine
        must not make a bot forfeit."""
        return json.loads(self.output_of(
            Path(os.environ["TILEBOUT_BUILT_BIN"], "tilebout"), "arena",
            *arguments, "--seed", 18, "--threads", 1, "--format", "json",
            "--replays", "replays", "--decision-ms", 60_000,
            "--start-ms", 60_000))

    def replay_files(self) -> list[Path]:
        files = sorted(self.scratch.glob("replays/*.json"))
        self.assertTrue(files, "the arena saved no replay")
        return files

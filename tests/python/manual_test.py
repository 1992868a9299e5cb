"""Runs the examples of docs/python.md."""

import doctest
import os
import re
import shutil

import tilebout
import tilebout.learning
from support import ROOT, InScratch

MANUAL = (ROOT / "docs/python.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)


class Manual(InScratch):
    def test_its_sessions_print_what_it_shows(self):
        shutil.copy(ROOT / "tests/compat/0.1.0/replays/duel.json",
                    self.scratch)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.scratch)
        sessions = doctest.DocTestParser().get_doctest(
            "\n".join(blocks("pycon")), {}, "docs/python.md", None, 0)
        failed, attempted = doctest.DocTestRunner().run(sessions)
        self.assertEqual(failed, 0)
        self.assertGreater(attempted, 20)

    def test_its_bot_plays_without_a_forfeit(self):
        [source] = blocks("python")
        self.arena(self.bot(source), "random", "--matches", 2, "--feedback")
        for replay in map(tilebout.read_replay, self.replay_files()):
            self.assertIsNone(replay.forfeit_cause)
            self.assertTrue(any(move.note for move in replay.moves))

    def test_it_names_all_that_is_public(self):
        names = [*tilebout.__all__, *tilebout.learning.__all__,
                 *dir(tilebout.Board), *dir(tilebout.Position)]
        code = " ".join(re.findall("`+([^`]+)`+", MANUAL))
        self.assertEqual([name for name in names if not name.startswith("_")
                          and not re.search(rf"\b{name}\b", code)], [])

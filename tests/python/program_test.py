"""`tilebout.run`, in real processes."""

import json
import os
import subprocess

from support import ROOT, InScratch, match_id_of
from tilebout import read_replay

QUESTION = {"mode": "solo", "board": [[2, 0], [0, 0]], "score": 0,
            "legal": ["right", "down"]}

NOISY = """
    import ctypes, os, subprocess, sys, tilebout

    print("before run")
    ctypes.CDLL(None).puts(b"from C before run")

    def choose(position):
        print("from print")
        print("from the first stdout", file=sys.__stdout__, flush=True)
        os.write(1, b"from the descriptor\\n")
        ctypes.CDLL(None).puts(b"from C")
        ctypes.CDLL(None).fflush(None)
        subprocess.run("echo from a child; cat", shell=True)
        return position.legal[0]

    tilebout.run(choose)
    print("after run")
"""


def answering(choice):
    return f"import tilebout\ntilebout.run(lambda position: {choice})"


class Programs(InScratch):
    def ask(self, source, *messages):
        buffered = {name: value for name, value in os.environ.items()
                    if name != "PYTHONUNBUFFERED"}
        return subprocess.run(
            self.bot(source), shell=True, capture_output=True, text=True,
            input="".join(json.dumps(one) + "\r\n\n" for one in messages),
            env=buffered)

    def test_all_that_is_printed_goes_to_standard_error(self):
        # More than one read's worth, which the child's `cat` must not get.
        question = QUESTION | {"padding": " " * 9000}
        ran = self.ask(NOISY, *[question] * 3)
        self.assertEqual((ran.returncode, ran.stdout), (0, "right\n" * 3))
        self.assertEqual(set(ran.stderr.splitlines()), {
            "before run", "from C before run", "from print", "from C",
            "from the first stdout", "from the descriptor", "from a child",
            "after run"})

    def test_a_note_is_one_short_line_and_is_sent_only_if_wanted(self):
        ran = self.ask(answering(r'("DOWN", "a\nb \ud800 " + "é" * 2000)'),
                       QUESTION, QUESTION | {"notes": True})
        self.assertEqual(ran.stdout, "down\ndown a b ? " + "é" * 114 + "\n")

    def test_a_result_is_never_answered(self):
        ran = self.ask(answering('"down"'), {"result": "won"}, QUESTION)
        self.assertEqual((ran.returncode, ran.stdout), (0, "down\n"))

    def test_a_choice_that_is_not_legal_stops_it_with_the_cause(self):
        for choice in ("'left'", "'wait'", "None", "('down', 1, 2)"):
            ran = self.ask(answering(choice), QUESTION)
            self.assertEqual((ran.returncode, ran.stdout), (1, ""))
            self.assertIn(f"the bot chose {choice}, but it must choose one of "
                          "['right', 'down']", ran.stderr)

    def test_it_is_not_asked_to_choose_in_a_game_that_has_just_ended(self):
        ran = self.ask(answering("1 / 0"),
                       QUESTION | {"board": [[2, 4], [4, 2]]})
        self.assertEqual((ran.returncode, ran.stdout), (0, "right\n"))

    def test_with_feedback_the_arena_keeps_its_notes_and_tells_it_results(
            self):
        bot = self.bot("""
            import tilebout

            def choose(position):
                print("thinking", flush=True)
                return position.legal[0], position.question["moveNumber"]

            def hear(result):
                with open("results", "a") as log:
                    print(result["matchId"], result["score"], file=log)

            tilebout.run(choose, hear)
        """)
        self.arena(bot, "--solo", "--board", "3x3", "--matches", 3,
                   "--feedback")
        replays = [read_replay(file) for file in self.replay_files()]
        for replay in replays:
            self.assertEqual(replay.outcome.cause, "locked")
            self.assertEqual([int(move.note) for move in replay.moves],
                             list(range(1, len(replay.moves) + 1)))
        # The arena gives a program little time for its last result.
        heard = (self.scratch / "results").read_text().splitlines()
        self.assertEqual(heard[:2], [
            f"{match_id_of(replay.id)} {replay.scores[0]}"
            for replay in replays[:2]])

    def test_the_searching_example_beats_level_3_in_a_duel(self):
        source = (ROOT / "client/examples/searching_bot.py").read_text()
        self.arena(self.bot(source), "steady", "--mode", "duel",
                   "--matches", 20)
        winners = [replay.players[replay.outcome.winner]
                   for replay in map(read_replay, self.replay_files())
                   if replay.outcome.winner is not None]
        self.assertGreater(len(winners) - winners.count("steady"), 12)

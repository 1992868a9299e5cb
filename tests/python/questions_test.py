"""Holds the package's positions to the questions of the real arena."""

import json
import pickle
import unittest

from support import InScratch, match_id_of
from tilebout import Position, Rules, read_replay

RECORDER = """
    import json, tilebout

    def choose(position):
        answer = tilebout.house_move(position, "steady")
        with open("questions", "a") as log:
            print(json.dumps([position.question, answer]), file=log)
        return answer

    tilebout.run(choose)
"""

BATTLE = {
    "mode": "battle", "board": [[2, 0, 0], [0, 0, 0], [0, 0, 0]], "score": 0,
    "opponentBoard": [[2, 2, 0], [0, 0, 0], [0, 0, 0]], "opponentScore": 0,
    "incoming": [], "opponentIncoming": [], "timeLeftMs": 1000,
    "opponentTimeLeftMs": 1000, "reloadMs": 0, "opponentReloadMs": 0,
    "nowMs": 179_000, "seat": 1,
    "rules": {"version": 2, "boardSize": 3, "targetTile": None,
              "timeLimitMs": 180_000, "incrementMs": None,
              "idleLimitMs": 20_000, "moveIntervalMs": 50},
}


def seen_in(position):
    """By the keys of a question."""
    opponent_board = position.opponent_board
    return {
        "mode": position.mode, "seat": position.seat, "legal": position.legal,
        "board": position.board.rows, "score": position.score,
        "opponentBoard": opponent_board and opponent_board.rows,
        "opponentScore": position.opponent_score,
        "incoming": position.incoming,
        "opponentIncoming": position.opponent_incoming,
        "reloadMs": position.reload_ms,
        "opponentReloadMs": position.opponent_reload_ms,
        "timeLeftMs": position.time_left_ms,
        "opponentTimeLeftMs": position.opponent_time_left_ms,
        "nowMs": position.now_ms}


class RealQuestions(InScratch):
    def check_run(self, rules, *arguments):
        """Each question that led to a move shows what the replay does there,
        and the move can lead to the board that the replay has next."""
        self.arena(self.bot(RECORDER), *arguments, "--matches", 2)
        lines = (self.scratch / "questions").read_text().splitlines()
        asked = [json.loads(line) for line in lines]
        replays = {match_id_of(replay.id): replay
                   for replay in map(read_replay, self.replay_files())}
        self.assertGreater(len(asked), 40)
        for question, answer in asked:
            position = Position.from_question(question)
            self.assertEqual(position.rules, rules)
            seen = seen_in(position)
            self.assertEqual(seen, {
                key: value if question[key] is None else question[key]
                for key, value in seen.items()})
            if answer != "wait":
                self.check_move(replays[question["matchId"]], position, answer)
        self.assertEqual(
            {replay.forfeit_cause for replay in replays.values()}, {None})
        return asked

    def check_move(self, replay, position, answer):
        own = [index for index, move in enumerate(replay.moves)
               if move.position.seat == position.seat]
        index = own[position.question["moveNumber"] - 1]
        move = replay.moves[index]
        self.assertEqual((seen_in(move.position), move.direction),
                         (seen_in(position), answer))
        is_last = index + 1 == len(replay.moves)
        after = replay.end if is_last else replay.moves[index + 1].position
        if after.seat != position.seat:
            after = after.swapped()
        if not position.incoming:
            self.assertIn(after.board, [spawned.board for spawned, _
                                        in position.move(answer).spawns()])

    def test_in_a_race(self):
        self.check_run(Rules("race", target_tile=128),
                       "greedy", "--mode", "race", "--target", 128)

    def test_in_a_battle(self):
        asked = self.check_run(Rules("battle"), "greedy", "--mode", "battle",
                               "--pace", "200,130")
        self.assertIn("wait", [answer for _, answer in asked])
        self.assertTrue(any(question["incoming"] for question, _ in asked))

    def test_in_a_battle_of_the_first_version(self):
        self.check_run(Rules("battle", version=1), "greedy",
                       "--mode", "battle", "--rules-version", 1)

    def test_in_a_duel(self):
        self.check_run(Rules("duel"), "greedy", "--mode", "duel",
                       "--pace", "1300,700")

    def test_in_solo(self):
        self.check_run(None, "--solo", "--board", "2x5")


class OddQuestions(unittest.TestCase):
    def test_a_position_keeps_its_question_but_its_successors_do_not(self):
        position = Position.from_question(json.dumps(BATTLE))
        self.assertEqual(position.question, BATTLE)
        self.assertEqual(pickle.loads(pickle.dumps(position)).question, BATTLE)
        self.assertEqual(position.move("right").question, {})

    def test_what_a_clock_that_runs_ahead_shows_as_due_leaves_a_move(self):
        for due in ({"incoming": [0, 0]}, {"opponentIncoming": [0]},
                    {"timeLeftMs": 0, "opponentTimeLeftMs": 0}):
            self.assertEqual(Position.from_question(BATTLE | due).legal,
                             ["right", "down"])

    def test_a_bad_question_is_refused_with_the_cause(self):
        without_rules = {key: BATTLE[key] for key in BATTLE if key != "rules"}
        for question, error, cause in [
            ("left", ValueError, "the question is not JSON"),
            ("[" * 100_000, ValueError, "the question is not JSON"),
            ("[]", TypeError, "must be a JSON object"),
            ({}, ValueError, "the question has no 'mode'"),
            (without_rules, ValueError, "from release 0.2.0 on"),
            (BATTLE | {"rules": {}}, ValueError, "has no 'version'"),
            (BATTLE | {"board": None}, TypeError, "a list of rows"),
            (BATTLE | {"incoming": ["soon"]}, TypeError, "a stone's time"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                Position.from_question(question)

import codecs
import copy
import json
import re
import unittest

from support import ROOT, InScratch
from tilebout import ReplayError, Rules, read_replay

RELEASED = ROOT / "tests/compat/0.1.0/replays"
DUEL = json.loads((RELEASED / "duel.json").read_text())


def changed(file, path, value):
    """The bytes of a file that has another value at a path such as a.0.b."""
    file = copy.deepcopy(file)
    *way, last = [int(key) if key.isdigit() else key
                  for key in path.split(".")]
    part = file
    for key in way:
        part = part[key]
    part[last] = value
    return json.dumps(file).encode()


def paths_in(part, prefix=""):
    """Of a long list, only the first items."""
    if isinstance(part, (dict, list)):
        for key in part if isinstance(part, dict) else range(len(part))[:2]:
            yield f"{prefix}{key}"
            yield from paths_in(part[key], f"{prefix}{key}.")


def refusals_among_wrong_values(file):
    """Any error but a ReplayError gets out."""
    refusals = 0
    for path in paths_in(file):
        for value in (None, -1, 2**64, 0.5, "\ud800", "x", [], [[]], {}, True):
            try:
                read_replay(changed(file, path, value))
            except ReplayError:
                refusals += 1
    return refusals


class ServersReplays(unittest.TestCase):
    def test_each_of_the_first_release_verifies(self):
        files = sorted(RELEASED.glob("*.json"))
        self.assertEqual(len(files), 4)
        for path in files:
            file, replay = json.loads(path.read_text()), read_replay(path)
            self.assertEqual(replay.scores, file["result"]["scores"])
            self.assertEqual(
                [(move.position.seat, move.at_ms) for move in replay.moves],
                [(move["seat"], move["atMs"]) for move in file["moves"]])
            self.assertEqual(replay.end.outcome, replay.outcome)
            for move in replay.moves:
                self.assertIn(move.direction, move.position.legal)
                self.assertEqual(move.position.now_ms, move.at_ms)

    def test_it_tells_who_played_what_and_how_it_ended(self):
        replay = read_replay(str(RELEASED / "duel.json"))
        self.assertEqual(
            (replay.id, replay.players, replay.rules, replay.outcome),
            ("a124c45edd7f6622", ["Ada", "bob"],
             Rules("duel", move_interval_ms=0), (0, "locked")))
        self.assertEqual(replay.end.board.rows[1], [32, 256, 8, 2])

    def test_it_reads_what_editors_and_other_protobufs_write(self):
        text = json.dumps(DUEL, indent=2).replace("\n", "\r\n")
        snake_case = re.sub(
            r'"\w+":', lambda key: re.sub("([A-Z])", r"_\1", key[0]).lower(),
            text)
        for contents in (
                codecs.BOM_UTF8 + text.encode(), text.encode("utf-16"),
                snake_case.encode(), text.replace('"seat": 0,', "").encode(),
                text.replace('"DIRECTION_UP"', "3").encode(),
                text.replace("+", "-").replace('="', '"').encode(),
                changed(DUEL, "result.atMs", "225"),
                changed(DUEL, "fromALaterRelease", 1)):
            self.assertEqual(read_replay(contents),
                             read_replay(RELEASED / "duel.json"))

    def test_a_false_claim_is_refused_with_the_cause(self):
        for path, value, cause in [
            ("result.scores.0", 1732, "the moves give 1728 to 688"),
            ("result.winner", 1, "but the rules give \"seat 0 wins"),
            ("result.seed", "A" * 43, "does not match its commitment"),
            ("result.seed", "?", "result.seed must be base64"),
            ("result", None, "cut short"),
            ("moves", DUEL["moves"][:-1], "cut short"),
            ("moves.1.seat", 0, "move 2 .* is out of turn"),
            ("moves.1.direction", "up", r"moves\[1\].direction must be one"),
            ("boards.0.cells.0", 4, "the last board of seat 0"),
            ("boards", DUEL["boards"] * 2, "too many boards"),
            ("match.rulesVersion", 9, "no rules version 9"),
            ("match.rules.incrementMs", None, "lack their incrementMs"),
            ("match.rules.targetTile", 64, "a duel has no target_tile"),
            ("match.rated", False, "changes ratings"),
            ("match.players.1.name", "House bot 3", "seat 1 gave entropy"),
            ("match.players", [], "match.players must be a list of 2"),
        ]:
            with self.subTest(path), self.assertRaisesRegex(ReplayError,
                                                            cause):
                read_replay(changed(DUEL, path, value))

    def test_what_is_no_replay_is_refused_with_the_cause(self):
        for source, error, cause in [
            (b"", ReplayError, "not JSON"),
            (b"\xff\x00\xfe", ReplayError, "not JSON"),
            (b"[" * 100_000, ReplayError, "not JSON"),
            (b"[]", ReplayError, "it must be a JSON object"),
            (b"{}", ReplayError, 'no "match" and no "run"'),
            (ROOT / "README.md", ReplayError, "README.md does not verify"),
            (ROOT / "nothing.json", FileNotFoundError, "nothing.json"),
            (DUEL, TypeError, "a path or the bytes of a file"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                read_replay(source)

    def test_a_wrong_value_anywhere_is_at_worst_a_replay_error(self):
        self.assertGreater(refusals_among_wrong_values(DUEL), 300)


class ArenasReplays(InScratch):
    QUITTER = """
        import sys, tilebout
        tilebout.run(lambda position: position.legal[0]
                     if position.question["moveNumber"] < 4 else sys.exit(3))
    """

    def test_a_forfeit_in_a_match_has_its_cause(self):
        self.arena(self.bot(self.QUITTER), "random", "--matches", 2)
        for replay in map(read_replay, self.replay_files()):
            self.assertEqual(replay.outcome,
                             (replay.players.index("random"), "forfeit"))
            self.assertIn("status 3", replay.forfeit_cause)

    def test_a_forfeit_in_solo_has_its_cause(self):
        self.arena(self.bot(self.QUITTER), "--solo", "--matches", 1)
        [replay] = map(read_replay, self.replay_files())
        self.assertEqual((replay.outcome, len(replay.moves)),
                         ((None, "forfeit"), 3))
        self.assertIn("status 3", replay.forfeit_cause)

    def test_a_game_on_the_largest_board_is_cut_off(self):
        self.arena("greedy", "--solo", "--board", "16x16", "--matches", 1,
                   "--max-moves", 50)
        [replay] = map(read_replay, self.replay_files())
        self.assertEqual(
            (replay.players, replay.rules, replay.outcome, len(replay.moves),
             len(replay.end.board.rows), replay.end.outcome),
            (["greedy"], None, (None, "cut off"), 50, 16, None))

    def test_a_false_claim_about_a_run_is_refused_with_the_cause(self):
        self.arena("steady", "--solo", "--board", "2x3", "--matches", 1)
        [path] = self.replay_files()
        file = json.loads(path.read_text())
        self.assertEqual(read_replay(path).outcome, (None, "locked"))
        for place, value, cause in [
            ("score", 2, "the moves score"),
            ("end", "RUN_END_GIVEN_UP", "the last board is locked"),
            ("arena", None, "a run's board is one of 4x4"),
            ("board", {"cells": [2] * 6}, "the last board of seat 0"),
            ("splits", [{"tile": 512}], "the times to the milestones"),
        ]:
            with self.subTest(place), self.assertRaisesRegex(ReplayError,
                                                             cause):
                read_replay(changed(file, place, value))
        self.assertGreater(refusals_among_wrong_values(file), 100)

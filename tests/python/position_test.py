import copy
import pickle
import random
import unittest

from tilebout import Board, Outcome, Position, Rules

ONE_TILE = [[2, 0, 0], [0, 0, 0], [0, 0, 0]]
MAKES_A_32 = [[16, 16, 0], [-1, 0, 0], [0, 0, -1]]
ONE_MOVE_LEFT = [[0, 8, 16], [32, 64, 128], [8, 16, 32]]
EVERY_GAME = [None, Rules("race", target_tile=64), Rules("battle"),
              Rules("battle", version=1), Rules("duel", board_size=3)]


def battle(board, version=2, **parts):
    return Position(board, Rules("battle", version=version, board_size=3),
                    opponent_board=ONE_TILE, **parts)


def duel(board, **parts):
    return Position(board, Rules("duel", board_size=3), **parts)


def played_out(rules, seed):
    """Each position of a random game, and the last of them is its end."""
    rng = random.Random(seed)
    position = Position.start(rules, rng=rng)
    while not position.outcome:
        yield position
        if position.legal:
            position = position.move(rng.choice(position.legal))
            yield position
        position = position.sample(rng)
        if rules:
            position = position.swapped().sample(rng)
    yield position


class RulesOfAMatch(unittest.TestCase):
    def test_what_is_left_out_is_standard_and_newest(self):
        rules = Rules("battle", board_size=5)
        self.assertEqual(
            (rules.version, rules.board_size, rules.time_limit_ms,
             rules.move_interval_ms, rules.target_tile),
            (2, 5, 180_000, 50, None))
        self.assertEqual(Rules("battle", version=1).move_interval_ms, 150)
        self.assertEqual(Rules("duel").version, 1)
        self.assertEqual(eval(repr(rules)), rules)

    def test_bad_settings_are_refused_with_the_cause(self):
        for mode, settings, error, cause in [
            ("chess", {}, ValueError, "race, battle or duel, not 'chess'"),
            (None, {}, TypeError, "the name of a mode"),
            ("duel", {"version": 2}, ValueError, "no rules version 2 of duel"),
            ("duel", {"version": 0}, ValueError, "no rules version 0"),
            ("duel", {"target_tile": 64}, ValueError, "has no target_tile"),
            ("race", {"target_tile": 100}, ValueError, "a power of two"),
            ("race", {"board_size": 9}, ValueError, "from 3 to 8, not 9"),
            ("race", {"board_size": "4"}, TypeError, "board_size must be a"),
            ("race", {"move_interval_ms": -1}, ValueError, "not -1"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                Rules(mode, **settings)


class Battles(unittest.TestCase):
    def test_a_large_merge_crushes_fires_and_reloads(self):
        moved = battle(MAKES_A_32).move("left")
        self.assertEqual(moved.board.rows, [[32, 0, 0], [0, 0, 0], [-1, 0, 0]])
        self.assertEqual(moved.opponent_incoming, [3000, 3000])
        self.assertEqual((moved.score, moved.reload_ms), (32, 3000))
        self.assertEqual(moved.sample().reload_ms, 2950)

    def test_the_first_version_throws_one_stone_and_never_reloads(self):
        moved = battle(MAKES_A_32, version=1).move("left")
        self.assertEqual((moved.opponent_incoming, moved.reload_ms),
                         ([1000], 0))

    def test_a_volley_cancels_the_oldest_incoming_stones(self):
        moved = battle(MAKES_A_32, incoming=[100, 200, 300]).move("left")
        self.assertEqual((moved.incoming, moved.opponent_incoming),
                         ([300], []))

    def test_waiting_for_the_reload_saves_the_volley(self):
        reloading = battle(MAKES_A_32, reload_ms=700, seat=1)
        self.assertEqual(reloading.move("left").opponent_incoming, [])
        loaded = reloading.move("wait")
        self.assertEqual(loaded.now_ms, 700)
        self.assertEqual(loaded.move("left").opponent_incoming, [3000, 3000])
        with self.assertRaisesRegex(ValueError, "only for a seat that is rel"):
            loaded.move("wait")

    def test_a_stone_that_is_due_lands_before_any_move(self):
        due = battle(ONE_TILE, incoming=[500]).wait(500)
        self.assertEqual(due.legal, [])
        with self.assertRaisesRegex(ValueError, "a stone has to land first"):
            due.move("right")
        self.assertEqual(
            {(sum(fallen.board.rows, []).index(-1), odds)
             for fallen, odds in due.spawns()},
            {(cell, 1 / 8) for cell in range(1, 9)})

    def test_a_stone_that_locks_the_board_loses(self):
        end = battle(ONE_MOVE_LEFT, incoming=[0]).sample()
        self.assertEqual(end.outcome, Outcome(winner=1, cause="locked"))
        with self.assertRaisesRegex(ValueError, "the match is over: seat 1"):
            end.move("left")

    def test_the_limits_of_time_end_it(self):
        late = battle(ONE_TILE, time_left_ms=100, opponent_score=4)
        self.assertIsNone(late.wait(99).outcome)
        self.assertEqual(late.wait(100).outcome, (1, "time"))
        self.assertEqual(late.wait(5000).now_ms, 180_000)
        moved = battle(ONE_TILE).wait(10).move("right").sample()
        self.assertEqual(moved.wait(20_000).outcome, (0, "idle"))


class Duels(unittest.TestCase):
    def test_a_move_gains_the_increment_and_passes_the_turn(self):
        mine = duel(ONE_TILE, seat=1, time_left_ms=5000, now_ms=70_000)
        self.assertEqual(mine.time_left_ms, 5000)
        moved = mine.wait(300).move("right").sample()
        self.assertEqual((moved.time_left_ms, moved.legal), (5700, []))
        with self.assertRaisesRegex(ValueError, "the other seat's turn"):
            moved.move("left")
        theirs = moved.swapped()
        self.assertEqual((theirs.seat, theirs.board, theirs.legal),
                         (0, moved.board, moved.board.legal))
        self.assertEqual(mine.wait(5000).outcome, (0, "time"))

    def test_the_higher_score_wins_when_the_board_locks(self):
        moved = duel(ONE_MOVE_LEFT, score=8, opponent_score=12).move("left")
        self.assertEqual([(end.outcome, odds) for end, odds in moved.spawns()],
                         [((1, "locked"), 0.9), ((1, "locked"), 0.1)])


class RacesAndSolo(unittest.TestCase):
    RACE = Rules("race", board_size=3, target_tile=256)

    def test_the_target_wins_a_race(self):
        position = Position([[128, 128, 0], [0] * 3, [0] * 3], self.RACE,
                            opponent_board=ONE_TILE, seat=1)
        self.assertEqual(position.move("left").sample().outcome, (1, "target"))

    def test_a_locked_leader_waits_for_the_other_board(self):
        locked = Position(ONE_MOVE_LEFT, self.RACE, opponent_board=ONE_TILE,
                          score=100).move("left").sample()
        self.assertEqual((locked.outcome, locked.legal), (None, []))
        self.assertEqual(locked.swapped().legal, ["right", "down"])

    def test_solo_has_any_shape_and_no_opponent(self):
        start = Position.start(shape=(2, 5))
        self.assertEqual([len(row) for row in start.board.rows], [5, 5])
        self.assertEqual(sum(start.board.rows, []).count(0), 8)
        self.assertEqual((start.mode, start.rules, start.opponent_board),
                         ("solo", None, None))
        with self.assertRaisesRegex(ValueError, "a solo game has one seat"):
            start.swapped()
        self.assertEqual(Position(ONE_MOVE_LEFT).move("left").sample().outcome,
                         (None, "locked"))


class AnyPosition(unittest.TestCase):
    def test_the_same_seed_plays_the_same_game_and_another_does_not(self):
        for rules in EVERY_GAME:
            game = list(played_out(rules, 1))
            self.assertEqual(game, list(played_out(rules, 1)))
            self.assertNotEqual(game, list(played_out(rules, 2)))

    def test_the_odds_of_its_spawns_add_up_to_one(self):
        for rules in EVERY_GAME:
            for position in played_out(rules, 3):
                spawns = position.spawns()
                self.assertAlmostEqual(sum(odds for _, odds in spawns),
                                       1 if spawns else 0)
                self.assertEqual(position.sample() == position, not spawns)

    def test_it_can_be_copied_pickled_and_used_as_a_key(self):
        late = battle(ONE_TILE, version=1, now_ms=500_000)
        for position in [late, *(position for rules in EVERY_GAME
                                 for position in played_out(rules, 4))]:
            same = {position, copy.copy(position),
                    pickle.loads(pickle.dumps(position))}
            self.assertEqual(len(same), 1, position)

    def test_what_the_rules_have_no_place_for_is_refused_with_the_cause(self):
        for make, error, cause in [
            (lambda: Position(ONE_TILE, "duel"), TypeError, "must be Rules"),
            (lambda: Position(ONE_TILE, Rules("duel")), ValueError,
             "boards of 4x4, not 3x3"),
            (lambda: Position(ONE_TILE, Rules("race", board_size=3)),
             ValueError, "needs an opponent_board"),
            (lambda: Position(ONE_TILE, seat=1), ValueError, "a solo game"),
            (lambda: Position(MAKES_A_32), ValueError, "has no stones"),
            (lambda: Position(ONE_TILE, score=-4), ValueError, "score must"),
            (lambda: duel(MAKES_A_32), ValueError, "a duel has no stones"),
            (lambda: duel(ONE_TILE, opponent_board=Board(ONE_MOVE_LEFT)),
             ValueError, "a duel has one board"),
            (lambda: duel(ONE_TILE, seat=2), ValueError, "seat must be from"),
            (lambda: duel(ONE_TILE, reload_ms=1), ValueError, "no reloading"),
            (lambda: duel(ONE_TILE).wait(-1), ValueError, "ms must be from 0"),
            (lambda: duel(ONE_TILE).move("up"), ValueError, "changes nothing"),
            (lambda: duel(ONE_TILE).sample(7), TypeError, "a random.Random"),
            (lambda: battle(ONE_TILE, incoming=2), TypeError, "list of times"),
            (lambda: battle(ONE_TILE, incoming=[9, 1]), ValueError, "order"),
            (lambda: battle(ONE_TILE, incoming=[3001]), ValueError, "3000 ms"),
            (lambda: battle(ONE_TILE, now_ms=1, time_left_ms=1), ValueError,
             "a battle has one clock"),
            (lambda: Position.start(shape=(1, 4)), ValueError, "rows, not 1"),
            (lambda: Position.start(shape=4), TypeError, "shape must be"),
            (lambda: Position.start(Rules("duel"), shape=(3, 3)), ValueError,
             "shape is for solo"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                make()

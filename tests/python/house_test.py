import random
import unittest

from tilebout import Position, Rules, house_move

NAMES = ["random", "greedy", "steady", "searching", "expectimax", "master"]


def solo_score(strategy, seed):
    rng = random.Random(seed)
    position = Position.start(shape=(3, 3), rng=rng)
    while not position.outcome:
        direction = house_move(position, strategy, rng.getrandbits(64))
        position = position.move(direction).sample(rng)
    return position.score


def strange_board(rng, size, stones):
    """With tiles and crowds of stones that no game would come to."""
    top = rng.choice([2, 10, 16, 50])
    cells = [0] * 2 + [-1] * stones + [2**rng.randint(1, top)] * 3 + [2**top]
    return [[rng.choice(cells) for _ in range(size)] for _ in range(size)]


class House(unittest.TestCase):
    def test_a_level_and_its_name_play_alike(self):
        for level, name in enumerate(NAMES, 1):
            self.assertEqual(solo_score(level, 1), solo_score(name, 1))

    def test_higher_levels_score_more_and_level_6_has_its_network(self):
        totals = [sum(solo_score(level, seed) for seed in range(3))
                  for level in (1, 3, 5, 6)]
        self.assertEqual(totals, sorted(set(totals)))

    def test_luck_breaks_ties(self):
        position = Position([[0, 0, 0], [0, 2, 0], [0, 0, 0]])
        self.assertEqual(
            [house_move(position, "random", luck) for luck in range(4)],
            ["left", "right", "up", "down"])

    def test_from_level_3_it_waits_rather_than_waste_a_volley(self):
        board = [[64, 64, 2], [2, 4, 8], [4, 8, 2]]
        position = Position(board, Rules("battle", board_size=3),
                            opponent_board=board, reload_ms=500)
        self.assertIn(house_move(position, 2), ["left", "right"])
        self.assertEqual(house_move(position, 3), "wait")
        self.assertIn(house_move(position.move("wait"), 3), ["left", "right"])

    def test_every_level_has_a_legal_move_in_the_strangest_positions(self):
        rng = random.Random(5)
        tried = 0
        for rules in [None, Rules("race"), Rules("duel"), Rules("battle"),
                      Rules("battle", version=1)] * 12:
            stones = 2 * (rules is not None and rules.mode == "battle")
            parts = {"score": rng.choice([0, 2**53])}
            if rules and rules.mode != "duel":
                parts["opponent_board"] = strange_board(rng, 4, stones)
                parts["incoming"] = [900] * stones * rng.choice([0, 1, 200])
            position = Position(strange_board(rng, 4, stones), rules, **parts)
            for level in range(1, 7) if position.legal else []:
                self.assertIn(house_move(position, level, 0), position.legal)
                tried += 1
        self.assertGreater(tried, 200)

    def test_bad_arguments_are_refused_with_the_cause(self):
        position = Position([[2, 0], [0, 0]])
        for arguments, error, cause in [
            ((position, 7), ValueError, "level must be from 1 to 6, not 7"),
            ((position, "best"), ValueError, "the house has random, greedy"),
            ((position, 1, -1), ValueError, "luck must be from 0"),
            ((position.board, 1), TypeError, "must be a Position"),
            ((position.move("right"), 1), ValueError, "a tile has to land"),
            ((Position([[2, 4], [4, 2]]), 6), ValueError, "the game is over"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                house_move(*arguments)

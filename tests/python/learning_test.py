import sys
import threading
import unittest

import numpy as np
from numpy.testing import assert_array_equal

from tilebout import DIRECTIONS, Board, _engine
from tilebout.learning import Batch, Environment, slide_each_way


def board_of(ranks):
    return Board(np.where(ranks, 2**ranks.astype(np.int64), 0))


def after_random_steps(batch, steps):
    rng = np.random.default_rng(0)
    for _ in range(steps):
        batch.step(rng.integers(4, size=len(batch.boards)))
    return batch


class Batches(unittest.TestCase):
    def test_each_step_is_a_slide_and_one_of_its_spawns(self):
        rng = np.random.default_rng(1)
        for shape in ((4, 4), (2, 3)):
            batch, locks = Batch(6, shape, seed=1), 0
            for _ in range(200):
                before = [board_of(ranks) for ranks in batch.boards]
                ways = rng.integers(4, size=6)
                gained, locked = batch.step(ways)
                for game, board in enumerate(map(board_of, batch.boards)):
                    slide = before[game].move(DIRECTIONS[ways[game]])
                    self.assertIn(board, dict(slide.board.spawns())
                                  if slide.changed else [slide.board])
                    self.assertEqual(
                        (gained[game], locked[game], list(batch.legal[game])),
                        (slide.gained, board.locked,
                         [way in board.legal for way in DIRECTIONS]))
                locks += locked.sum()
                batch.reset(locked)
            self.assertGreater(locks, 0)

    def test_games_start_with_two_tiles_anywhere_and_one_in_ten_a_four(self):
        boards = Batch(20_000, seed=2).boards
        assert_array_equal(np.count_nonzero(boards, axis=(1, 2)), 2)
        self.assertAlmostEqual((boards == 2).sum() / 40_000, 0.1, delta=0.005)
        np.testing.assert_allclose((boards > 0).mean(axis=0), 1 / 8, atol=0.01)

    def test_a_seed_fixes_the_games(self):
        first, again, other = (after_random_steps(Batch(9, seed=seed), 30)
                               for seed in (3, 3, 4))
        assert_array_equal(first.boards, again.boards)
        self.assertFalse(np.array_equal(first.boards, other.boards))

    def test_only_the_chosen_games_start_again(self):
        batch = after_random_steps(Batch(3, seed=5), 40)
        before = batch.boards.copy()
        batch.reset([False, True, False])
        assert_array_equal(batch.boards[::2], before[::2])
        self.assertEqual(np.count_nonzero(batch.boards[1]), 2)

    def test_it_plays_on_from_boards_that_are_written_into_it(self):
        batch = Batch(2, seed=6)
        batch.boards[:] = 0
        batch.boards[:, 0, :2] = 40
        gained, _ = batch.step(np.array([[0, 9], [1, 9]], np.int8)[:, 0])
        self.assertEqual(gained.tolist(), [2**41] * 2)
        self.assertEqual(batch.boards[[0, 1], 0, [0, 3]].tolist(), [41, 41])

    def test_all_four_slides_are_those_of_a_board(self):
        for shape in ((4, 4), (3, 5)):
            boards = after_random_steps(Batch(20, shape, seed=7), 60).boards
            boards = boards.astype(np.int64).transpose(0, 2, 1)
            slides = slide_each_way(boards)
            for game, way in np.ndindex(20, 4):
                self.assertEqual(
                    (board_of(slides.boards[game, way]),
                     slides.gained[game, way], slides.legal[game, way]),
                    board_of(boards[game]).move(DIRECTIONS[way]))
        self.assertEqual(slide_each_way(boards[:0]).gained.shape, (0, 4))

    def test_another_thread_runs_during_a_step(self):
        """With so long a switch interval, the GIL changes hands only where it
        is released. NumPy releases it too, so this calls the module itself."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        count = 100_000
        arrays = [np.zeros(count * each, kind) for each, kind in [
            (16, "u1"), (4, "?"), (1, "u8"), (1, "u1"), (1, "i8"), (1, "?")]]
        may_run, has_run = threading.Event(), threading.Event()
        other = threading.Thread(
            target=lambda: may_run.wait() and has_run.set())
        other.start()
        self.addCleanup(other.join)
        may_run.set()
        for _ in range(2000):
            if not has_run.is_set():
                _engine.step_games((count, 4, 4), *arrays)
        self.assertTrue(has_run.is_set())

    def test_bad_input_is_refused_with_the_cause_and_changes_nothing(self):
        batch, spoilt = Batch(2, seed=8), Batch(2, seed=8)
        spoilt.boards[1, 3, 3] = 255
        for call, error, cause in [
            (lambda: batch.step([0, 4]), ValueError, "0 to 3, but one is 4"),
            (lambda: batch.step([0, -256]), ValueError, "but one is -256"),
            (lambda: batch.step([0]), ValueError, r"shape \(2,\), with one"),
            (lambda: batch.step(0), ValueError, r"for each game, not \(\)"),
            (lambda: batch.step([0.0, 1.0]), TypeError, "not float64"),
            (lambda: batch.step(["left", "up"]), TypeError, "whole numbers"),
            (lambda: batch.reset([0, 1]), TypeError, "must hold booleans"),
            (lambda: batch.reset([True]), ValueError, "one for each game"),
            (lambda: spoilt.step([0, 0]), ValueError, "0 to 50, but one is"),
            (lambda: Batch(0), ValueError, "count must be from 1"),
            (lambda: Batch(1, (4, 10**9)), ValueError, "2 to 16 columns"),
            (lambda: Batch(1, seed=-1), ValueError, "seed must be from 0"),
            (lambda: slide_each_way(batch.boards[0]), ValueError, "by board"),
            (lambda: slide_each_way([[[2048, 0], [0, 0]]]), ValueError,
             "the ranks of boards must be from 0 to 50, but one is 2048"),
            (lambda: slide_each_way([[[1, 1]]]), ValueError, "rows, not 1"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                call()
        assert_array_equal(batch.boards, Batch(2, seed=8).boards)
        assert_array_equal(spoilt.boards[0], batch.boards[0])

    def test_an_array_that_was_resized_or_frozen_is_not_written_to(self):
        resized, frozen = Batch(100), Batch(100)
        resized.boards.resize((1, 4, 4), refcheck=False)
        frozen.legal.flags.writeable = False
        with self.assertRaisesRegex(ValueError, "has not the size"):
            resized.step([0] * 100)
        with self.assertRaisesRegex(ValueError, "read-only"):
            frozen.reset()


class Environments(unittest.TestCase):
    def episode(self, environment, seed):
        observation, info = environment.reset(seed=seed)
        environment.action_space.seed(1)
        observations, total, terminated = [observation], 0, False
        while not terminated:
            action = environment.action_space.sample(info["action_mask"])
            self.assertIn(action, environment.action_space)
            observation, reward, terminated, truncated, info = (
                environment.step(action))
            self.assertIn(observation, environment.observation_space)
            self.assertFalse(np.array_equal(observation, observations[-1]))
            self.assertIs(truncated, False)
            observations.append(observation)
            total += reward
        self.assertEqual(info["score"], total)
        self.assertTrue(board_of(observation).locked)
        self.assertEqual(environment.render(), str(board_of(observation)))
        return [observation.tolist() for observation in observations]

    def test_a_seed_fixes_its_episode_and_those_after_it(self):
        one, other = Environment((3, 4)), Environment((3, 4))
        episodes = [self.episode(one, seed) for seed in (1, None)]
        self.assertEqual(episodes,
                         [self.episode(other, seed) for seed in (1, None)])
        self.assertNotEqual(*episodes)

    def test_a_policy_that_is_stuck_is_truncated(self):
        environment = Environment(max_steps=200)
        environment.reset(seed=2)
        steps = [environment.step(np.int64(0)) for _ in range(200)]
        self.assertEqual([step[1:4] for step in steps[-2:]],
                         [(0, False, False), (0, False, True)])
        with self.assertRaisesRegex(RuntimeError, r"call reset\(\) first"):
            environment.step(0)

    def test_bad_input_is_refused_with_the_cause(self):
        environment = Environment()
        self.assertNotIn(4, environment.action_space)
        self.assertNotIn(np.zeros((3, 3), np.uint8),
                         environment.observation_space)
        for call, error, cause in [
            (lambda: environment.step(0), RuntimeError, "call reset"),
            (lambda: environment.step(4), ValueError, "from 0 to 3, not 4"),
            (lambda: environment.step("up"), TypeError, "a whole number"),
            (lambda: environment.reset(options={"a": 1}), ValueError,
             "no options"),
            (lambda: environment.action_space.sample([1]), ValueError, "mask"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                call()

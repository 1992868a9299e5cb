"""Many boards in one call. The engine works without the GIL."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import board_shape, whole_number

WAYS = len(_engine.DIRECTIONS)


class Batch:
    """`count` classic games, each with its own stream of spawns.

    One thread at a time may use a batch, and several batches run in parallel.
    """

    def __init__(self, count: int, shape: tuple[int, int] = (4, 4), *,
                 seed: int | None = None) -> None:
        count = whole_number(count, "count", low=1)
        self._shape = (count, *board_shape(shape))
        _engine.start_solo(*self._shape[1:], 0)  # Refuses a bad shape.
        if seed is not None:
            seed = whole_number(seed, "seed", high=2**128 - 1)
        self._dice = np.random.SeedSequence(seed).generate_state(
            count, np.uint64)
        self._boards = np.zeros(self._shape, np.uint8)
        self._legal = np.zeros((count, WAYS), np.bool_)
        self.reset()

    @property
    def boards(self) -> NDArray[np.uint8]:
        """Ranks, by game, row and column. Each step changes this array."""
        return self._boards

    @property
    def legal(self) -> NDArray[np.bool_]:
        """By game and direction. Each step changes this array."""
        return self._legal

    def step(self, directions: ArrayLike
             ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Slides and spawns on each board. Returns the points that each game
        gained, and whether it is now locked. A slide that changes nothing
        spawns nothing."""
        ways = _as_bytes(directions, "directions", WAYS - 1)
        self._check_one_for_each_game(ways.shape, "directions")
        _check_range(self._boards, "the ranks of boards", _engine.HIGHEST_RANK)
        gained = np.empty(len(ways), np.int64)
        locked = np.empty(len(ways), np.bool_)
        if not _engine.step_games(self._shape, self._boards, self._legal,
                                  self._dice, ways, gained, locked):
            raise RuntimeError("another thread changed an array in the step")
        return gained, locked

    def reset(self, which: ArrayLike | None = None) -> None:
        """Starts a new game wherever `which` is true, or else everywhere."""
        chosen = np.ones(self._shape[0], np.bool_) if which is None else (
            np.asarray(which, order="C"))
        if chosen.dtype != np.bool_:
            raise TypeError(f"which must hold booleans, not {chosen.dtype}")
        self._check_one_for_each_game(chosen.shape, "which")
        _engine.start_games(self._shape, self._boards, self._legal, self._dice,
                            chosen)

    def _check_one_for_each_game(self, shape: tuple[int, ...],
                                 name: str) -> None:
        if shape != self._shape[:1]:
            raise ValueError(f"{name} must have the shape {self._shape[:1]}, "
                             f"with one for each game, not {shape}")


class Slides(NamedTuple):
    """Each array is by board and then by direction."""

    boards: NDArray[np.uint8]
    gained: NDArray[np.int64]
    legal: NDArray[np.bool_]


def slide_each_way(boards: ArrayLike) -> Slides:
    """All four slides of each board, with no spawn: its afterstates."""
    ranks = _as_bytes(boards, "the ranks of boards", _engine.HIGHEST_RANK)
    if ranks.ndim != 3:
        raise ValueError("boards must be by board, row and column, but their "
                         f"shape is {ranks.shape}")
    count, height, width = ranks.shape
    slides = Slides(np.empty((count, WAYS, height, width), np.uint8),
                    np.empty((count, WAYS), np.int64),
                    np.empty((count, WAYS), np.bool_))
    if not _engine.slide_each_way((count, height, width), ranks, *slides):
        raise RuntimeError("another thread changed the boards in the slide")
    return slides


def _as_bytes(values: ArrayLike, name: str, highest: int) -> NDArray[np.uint8]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, not {array.dtype}")
    _check_range(array, name, highest)
    return np.asarray(array, np.uint8, order="C")


def _check_range(array: NDArray[np.uint8], name: str, highest: int) -> None:
    lowest = array.min(initial=0) if array.dtype.kind == "i" else 0
    for found in (lowest, array.max(initial=0)):
        if not 0 <= found <= highest:
            raise ValueError(
                f"{name} must be from 0 to {highest}, but one is {found}")

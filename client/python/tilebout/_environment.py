"""One classic game with Gymnasium's interface, and without Gymnasium."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import whole_number
from ._batch import WAYS, Batch
from ._board import Board


class ActionSpace:
    """As Gymnasium's Discrete(4)."""

    n = WAYS

    def __init__(self) -> None:
        self.seed()

    def seed(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def sample(self, mask: ArrayLike | None = None) -> int:
        """Any action that the mask allows, or 0 if it allows none."""
        flags = np.ones(self.n) if mask is None else np.asarray(mask)
        if flags.shape != (self.n,):
            raise ValueError(f"mask must have the shape ({self.n},), "
                             f"not {flags.shape}")
        allowed = np.flatnonzero(flags)
        if not allowed.size:
            return 0
        return int(allowed[self._random.integers(allowed.size)])

    def contains(self, action: object) -> bool:
        return isinstance(action, (int, np.integer)) and 0 <= int(
            action) < self.n

    __contains__ = contains


class ObservationSpace:
    """As Gymnasium's Box of ranks."""

    dtype = np.dtype(np.uint8)

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape
        self.low = np.zeros(shape, np.uint8)
        self.high = np.full(shape, _engine.HIGHEST_RANK, np.uint8)

    def contains(self, observation: object) -> bool:
        return (isinstance(observation, np.ndarray)
                and observation.shape == self.shape
                and observation.dtype == self.dtype
                and bool((observation <= self.high).all()))

    __contains__ = contains


class Environment:
    """An observation is the board's ranks, and a reward the points gained.

    An action that changes nothing gains 0, so a policy can repeat one for ever
    unless it heeds `info["action_mask"]`, or `max_steps` truncates the game.
    """

    metadata = {"render_modes": ["ansi"]}
    render_mode = "ansi"

    def __init__(self, shape: tuple[int, int] = (4, 4), *,
                 max_steps: int | None = None) -> None:
        self._game = Batch(1, shape)
        self._max_steps = None if max_steps is None else whole_number(
            max_steps, "max_steps", low=1)
        self._steps = 0
        self._score = 0
        self._is_running = False
        self.action_space = ActionSpace()
        self.observation_space = ObservationSpace(self._game.boards.shape[1:])

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None
              ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """A seed fixes the spawns of this game and of all that follow it."""
        if options:
            raise ValueError(f"reset takes no options, but got {options}")
        if seed is None:
            self._game.reset()
        else:
            _, height, width = self._game.boards.shape
            self._game = Batch(1, (height, width), seed=seed)
        self._steps = self._score = 0
        self._is_running = True
        return self._game.boards[0].copy(), self._info()

    def step(self, action: int
             ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Returns the observation, reward, terminated, truncated and info."""
        action = whole_number(action, "action", high=WAYS - 1)
        if not self._is_running:
            raise RuntimeError("no game is running: call reset() first")
        gained, locked = self._game.step(np.array([action], np.uint8))
        self._steps += 1
        self._score += int(gained[0])
        terminated = bool(locked[0])
        truncated = self._steps == self._max_steps
        self._is_running = not (terminated or truncated)
        return (self._game.boards[0].copy(), float(gained[0]), terminated,
                truncated, self._info())

    def render(self) -> str:
        return str(Board([[rank and 2**rank for rank in row]
                          for row in self._game.boards[0].tolist()]))

    def close(self) -> None:
        """Ends the game at hand. There is nothing else to release."""
        self._is_running = False

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._game.legal[0].astype(np.int8),
                "score": self._score}

"""Tilebout's rules, house bots and replays, for the authors of bots.

`tilebout.learning` has what needs NumPy.
"""

from . import _engine
from ._board import Board, Slide
from ._house import house_move
from ._position import Outcome, Position
from ._program import run
from ._replay import Move, Replay, ReplayError, read_replay
from ._rules import Rules

__version__: str = _engine.VERSION

DIRECTIONS: tuple[str, ...] = _engine.DIRECTIONS

__all__ = [
    "DIRECTIONS", "Board", "Move", "Outcome", "Position", "Replay",
    "ReplayError", "Rules", "Slide", "house_move", "read_replay", "run",
]

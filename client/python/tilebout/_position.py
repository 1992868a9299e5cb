from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _engine
from ._arguments import board_shape, whole_number, wrong_type
from ._board import Board, Rows, unpacked
from ._question import game_asked_about, parsed
from ._rules import Rules, rules_with, settings_of
from ._view import Side, match_game, solo_game


class Outcome(NamedTuple):
    winner: int | None  # A seat. None in solo, a draw or an aborted match.
    cause: str


class Position:
    """A match as one seat faces it, or with no rules a solo game.

    It never changes: each step gives a new one. Its time is the first moment
    at which the pace lets its seat move. In solo, all that is about the
    opponent or the clock is None, 0 or empty.
    """

    __slots__ = ("_game", "_question")

    _game: _engine.Lookahead
    _question: Mapping[str, Any]

    def __init__(self, board: Board | Rows, rules: Rules | None = None, *,
                 score: int = 0,
                 seat: int = 0,
                 opponent_board: Board | Rows | None = None,
                 opponent_score: int = 0,
                 incoming: Iterable[int] = (),
                 opponent_incoming: Iterable[int] = (),
                 reload_ms: int = 0,
                 opponent_reload_ms: int = 0,
                 time_left_ms: int | None = None,
                 opponent_time_left_ms: int | None = None,
                 now_ms: int | None = None) -> None:
        """One in which `seat` is to move."""
        own = Side(board, score, incoming, reload_ms, time_left_ms)
        theirs = Side(opponent_board, opponent_score, opponent_incoming,
                      opponent_reload_ms, opponent_time_left_ms)
        if rules is not None:
            self._game = match_game(rules, seat, own, theirs, now_ms)
        elif opponent_board is not None or any(
                (seat, now_ms, *own[2:], *theirs[1:])):
            raise ValueError("a position with no rules is a solo game, which "
                             "has only a board and a score")
        else:
            self._game = solo_game(board, score)

    @staticmethod
    def start(rules: Rules | None = None, *,
              shape: tuple[int, int] | None = None,
              rng: random.Random | None = None) -> Position:
        """A new match for seat 0, or a solo game on a board of `shape`."""
        if rules is None:
            height, width = board_shape((4, 4) if shape is None else shape)
            return facing(_engine.start_solo(height, width, _seed_from(rng)))
        if shape is not None:
            raise ValueError("shape is for solo: a match has the board_size "
                             "of its rules")
        return facing(_engine.start_match(settings_of(rules), _seed_from(rng)))

    @staticmethod
    def from_question(question: Mapping[str, Any] | str | bytes) -> Position:
        """From the line that a bot program reads, parsed or not."""
        keys = parsed(question)
        position = facing(game_asked_about(keys))
        position._question = keys
        return position

    @property
    def question(self) -> Mapping[str, Any]:
        """The JSON that it was read from, which is empty after any step."""
        return getattr(self, "_question", {})

    @property
    def rules(self) -> Rules | None:
        settings = self._game.rules()
        return None if settings is None else rules_with(settings)

    @property
    def mode(self) -> str:
        rules = self.rules
        return "solo" if rules is None else rules.mode

    @property
    def seat(self) -> int:
        return self._game.seat()

    @property
    def board(self) -> Board:
        return unpacked(self._game.board(False))

    @property
    def opponent_board(self) -> Board | None:
        return unpacked(self._game.board(True)) if self.rules else None

    @property
    def score(self) -> int:
        return self._game.score(False)

    @property
    def opponent_score(self) -> int:
        return self._game.score(True)

    @property
    def incoming(self) -> list[int]:
        """For each stone on its way, the milliseconds until it is due."""
        return self._game.incoming(False)

    @property
    def opponent_incoming(self) -> list[int]:
        return self._game.incoming(True)

    @property
    def reload_ms(self) -> int:
        """Until the seat is loaded, and 0 under rules with no reloading."""
        return self._game.reload(False)

    @property
    def opponent_reload_ms(self) -> int:
        return self._game.reload(True)

    @property
    def time_left_ms(self) -> int:
        """Of the match or, in a duel, on the seat's clock."""
        return self._game.time_left(False)

    @property
    def opponent_time_left_ms(self) -> int:
        return self._game.time_left(True)

    @property
    def now_ms(self) -> int:
        return self._game.now()

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        outcome = self._game.outcome()
        return None if outcome is None else Outcome(*outcome[:2])

    @property
    def legal(self) -> list[str]:
        """The directions that the seat can move in. There are none while
        something has to land, out of turn, and after the end."""
        return self._game.legal()

    def move(self, direction: str) -> Position:
        """All of the move but its new tile: go on with `spawns` or `sample`.

        While the seat reloads, "wait" lets the time pass until it is loaded.
        """
        if direction != "wait":
            return facing(self._game.play(direction))
        if not self.reload_ms:
            raise ValueError('"wait" is only for a seat that is reloading')
        return self.wait(self.reload_ms)

    def spawns(self) -> list[tuple[Position, float]]:
        """Each way in which the next tile or stone can land, with its odds.
        There are none unless something has to land."""
        return [(facing(game), odds)
                for game, odds in self._game.with_each_spawn()]

    def sample(self, rng: random.Random | None = None) -> Position:
        """With all that has to land placed by chance."""
        return facing(self._game.settled(_seed_from(rng)))

    def wait(self, ms: int) -> Position:
        """After a time in which nobody moves."""
        return facing(self._game.wait(whole_number(ms, "ms")))

    def swapped(self) -> Position:
        """The same match as the opponent faces it."""
        return facing(self._game.swapped())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._game.state() == other._game.state()

    def __hash__(self) -> int:
        game = self._game
        return hash((game.board(False), game.board(True), game.score(False)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._game.state(), self.question)

    def __repr__(self) -> str:
        board = _engine.text_of(self._game.board(False))
        if self.rules is None:
            return f"<Position in solo: {board}, score {self.score}>"
        return (f"<Position of seat {self.seat} in a {self.mode}: {board}, "
                f"score {self.score} to {self.opponent_score}>")


def facing(game: _engine.Lookahead) -> Position:
    position = object.__new__(Position)
    position._game = game
    return position


def _unpickled(state: _engine._State, question: Mapping[str, Any]) -> Position:
    position = facing(_engine.from_state(state))
    position._question = question
    return position


def _seed_from(rng: random.Random | None) -> int:
    if rng is None:
        return random.getrandbits(64)
    if not isinstance(rng, random.Random):
        raise wrong_type(rng, "rng", "a random.Random")
    return rng.getrandbits(64)

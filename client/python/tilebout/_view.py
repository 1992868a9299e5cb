"""Makes the engine's game of what one seat sees.

A seat sees how long it is until things happen, and the engine keeps the times
at which they do.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from . import _engine
from ._arguments import items_of, whole_number
from ._board import Board, Rows, as_packed
from ._rules import Rules, settings_of

Item = TypeVar("Item")


class Side(NamedTuple):
    """One player's part of a position, as a caller gave it."""

    board: Board | Rows | None = None
    score: int = 0
    incoming: Iterable[int] = ()
    reload_ms: int = 0
    time_left_ms: int | None = None


def solo_game(board: Board | Rows, score: int) -> _engine.Lookahead:
    packed = as_packed(board)
    return _engine.from_state((
        None, (packed, packed), (_score(score, "score"), 0), (None, None),
        ([], []), (0, 0), (0, 0), 0, None, 0, 0, None))


def match_game(rules: Rules, seat: int, own: Side, theirs: Side,
               now_ms: int | None) -> _engine.Lookahead:
    """Both seats are taken to have moved one pace ago, so either may move."""
    settings = settings_of(rules)
    takes_turns = _engine.takes_turns(settings)
    seat = whole_number(seat, "seat", high=1)
    now = 0 if now_ms is None else whole_number(now_ms, "now_ms")
    if not takes_turns:
        now = _time_of_match(rules, own, theirs,
                             None if now_ms is None else now)
    pace = rules.move_interval_ms
    moved_at = now - pace if now >= pace else None

    def by_seat(mine: Item, opponents: Item) -> tuple[Item, Item]:
        return (opponents, mine) if seat else (mine, opponents)

    def due(ms: int, name: str) -> int:
        return now + whole_number(ms, name)

    def stones(side: Side, name: str) -> list[int]:
        return [due(ms, f"a stone's time in {name}")
                for ms in items_of(side.incoming, name, "a list of times")]

    def clock(side: Side, name: str) -> int:
        if side.time_left_ms is None:
            return rules.time_limit_ms
        return whole_number(side.time_left_ms, name)

    clocks = (0, 0)
    if takes_turns:
        # The engine's clocks are as of the last move.
        clocks = by_seat(clock(own, "time_left_ms") + now - (moved_at or 0),
                         clock(theirs, "opponent_time_left_ms"))
    return _engine.from_state((
        settings,
        by_seat(*_boards(rules, takes_turns, own, theirs)),
        by_seat(_score(own.score, "score"),
                _score(theirs.score, "opponent_score")),
        (moved_at, moved_at),
        by_seat(stones(own, "incoming"), stones(theirs, "opponent_incoming")),
        by_seat(due(own.reload_ms, "reload_ms"),
                due(theirs.reload_ms, "opponent_reload_ms")),
        clocks, seat if takes_turns else 0, None, seat, now, None))


def _score(score: int, name: str) -> int:
    """No game can add enough to such a score to overflow it."""
    return whole_number(score, name, high=2**53)


def _boards(rules: Rules, takes_turns: bool, own: Side,
            theirs: Side) -> tuple[bytes, bytes]:
    if own.board is None or (theirs.board is None and not takes_turns):
        missing = "a board" if own.board is None else "an opponent_board"
        raise ValueError(f"a position in a {rules.mode} needs {missing}")
    board = as_packed(own.board)
    other = board if theirs.board is None else as_packed(theirs.board)
    if takes_turns and other != board:
        raise ValueError(
            f"a {rules.mode} has one board, but opponent_board is another")
    return board, other


def _time_of_match(rules: Rules, own: Side, theirs: Side,
                   now: int | None) -> int:
    """Without chess clocks, three arguments can each give the time."""
    limit = rules.time_limit_ms
    times = set() if now is None else {now}
    for name, left in (("time_left_ms", own.time_left_ms),
                       ("opponent_time_left_ms", theirs.time_left_ms)):
        if left is not None:
            times.add(limit - whole_number(left, name, high=limit))
    if len(times) > 1:
        raise ValueError(
            f"a {rules.mode} has one clock, so now_ms and each time left "
            f"must add up to its limit of {limit} ms")
    return max(times, default=0)

"""Reads the JSON that a bot program is asked."""

import json
from collections.abc import Mapping
from typing import Any

from . import _engine
from ._arguments import items_of, whole_number, wrong_type
from ._board import Board
from ._rules import Rules, settings_of
from ._view import Side, match_game, solo_game

Question = Mapping[str, Any]

RULES_KEYS = {
    "version": "version", "board_size": "boardSize",
    "target_tile": "targetTile", "time_limit_ms": "timeLimitMs",
    "increment_ms": "incrementMs", "idle_limit_ms": "idleLimitMs",
    "move_interval_ms": "moveIntervalMs",
}


def parsed(question: Question | str | bytes) -> Question:
    if isinstance(question, (str, bytes)):
        try:
            question = json.loads(question)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the question is not JSON: {error}") from None
    if not isinstance(question, Mapping):
        raise wrong_type(question, "a question", "a JSON object")
    return question


def game_asked_about(question: Question) -> _engine.Lookahead:
    """A client's clock can run ahead of the server's news. So a stone or a
    limit that it shows as due is put off by 1 ms, to leave the seat its move.
    """
    try:
        if question["mode"] == "solo":
            return solo_game(question["board"], question["score"])
        rules = _rules_of(question)
        own = Side(question["board"], question["score"], question["incoming"],
                   question.get("reloadMs") or 0, question["timeLeftMs"])
        theirs = Side(question["opponentBoard"], question["opponentScore"],
                      question["opponentIncoming"],
                      question.get("opponentReloadMs") or 0,
                      question["opponentTimeLeftMs"])
        seat, now = question["seat"], question["nowMs"]
    except KeyError as key:
        raise ValueError(f"the question has no {key}") from None
    if not _engine.takes_turns(settings_of(rules)):
        now = None
    return match_game(rules, seat, _put_off(own), _put_off(theirs), now)


def _rules_of(question: Question) -> Rules:
    mode = question["mode"]
    if "rules" not in question:
        raise ValueError("the question has no 'rules', which tilebout sends "
                         "from release 0.2.0 on")
    settings = question["rules"]
    if not isinstance(settings, Mapping):
        raise wrong_type(settings, "rules", "a JSON object")
    return Rules(mode, **{name: settings[key]
                          for name, key in RULES_KEYS.items()})


def _put_off(side: Side) -> Side:
    board = Board(items_of(side.board, "a board", "a list of rows"))
    soonest = 1 if any(0 in row for row in board.rows) else 0
    stones = items_of(side.incoming, "incoming", "a list of times")
    return side._replace(
        board=board,
        incoming=[max(whole_number(ms, "a stone's time"), soonest)
                  for ms in stones],
        time_left_ms=max(whole_number(side.time_left_ms, "the time left"), 1))

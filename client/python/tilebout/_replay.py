"""Reads the replay of a match or a run, and has the engine verify it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from . import _engine
from ._arguments import wrong_type
from ._message import Field
from ._position import Outcome, Position, facing
from ._question import RULES_KEYS
from ._rules import Rules, settings_of

# In the order of the protocol's enums.
MODES = ("race", "battle", "duel")
MATCH_ENDS = ("target", "locked", "time", "idle", "resigned", "aborted",
              "forfeit")
RUN_ENDS = ("locked", "given up", "time", "damaged", "forfeit", "cut off")

HOUSE_NAME_PREFIX = "House bot "
LATEST_RUN_TIME = 2**52


class ReplayError(ValueError):
    """The file is no replay, or what it claims does not follow the rules."""


class Move(NamedTuple):
    position: Position  # Just before the move, as the mover faced it.
    direction: str
    at_ms: int
    note: str  # The bot's own, in a file from the arena.


@dataclass(frozen=True)
class Replay:
    """A finished match or run that has been verified."""

    id: str
    players: list[str]  # By seat.
    rules: Rules | None  # None in a run.
    outcome: Outcome
    scores: list[int]  # By seat.
    forfeit_cause: str | None
    moves: list[Move] = field(repr=False)
    end: Position = field(repr=False)  # As seat 0 faced it.


def read_replay(source: str | os.PathLike[str] | bytes) -> Replay:
    """From the path of a JSON file, or from its bytes.

    Checks the seed against its commitment and plays the game again, and raises
    a ReplayError at the first point at which the file departs from the rules.
    """
    if isinstance(source, bytes):
        name, contents = "the replay", source
    elif isinstance(source, (str, os.PathLike)):
        name, contents = os.fspath(source), Path(source).read_bytes()
    else:
        raise wrong_type(source, "source", "a path or the bytes of a file")
    try:
        file = Field.parse(contents)
        if file["run"].is_present:
            return _read_run(file)
        if file["match"].is_present:
            return _read_match(file)
        raise ValueError('it has no "match" and no "run"')
    except ValueError as error:
        raise ReplayError(f"{name} does not verify: {error}") from None


def _read_match(file: Field) -> Replay:
    match, result = file["match"], file["result"]
    if not result.is_present:
        raise ValueError('it is cut short: it has no "result"')
    rules = _rules_of(match)
    players = [player["name"].text() for player in match["players"].items(2)]
    entropy = [one.data() for one in result["entropy"].items(2)]
    scores = [score.number() for score in result["scores"].items(2)]
    outcome = Outcome(result["winner"].optional_number(high=1),
                      result["reason"].choice("END_REASON_", MATCH_ENDS))
    for seat, name in enumerate(players):
        if name.startswith(HOUSE_NAME_PREFIX) and entropy[seat]:
            raise ValueError(f"the house bot in seat {seat} gave entropy")
    counts = match["rated"].flag() and outcome.cause != "aborted"
    if result["ratingChanges"].items() and not counts:
        raise ValueError("the result changes ratings, but the match was "
                         "unrated or aborted")

    moves = [(move["seat"].number(high=1), _direction_of(move),
              move["atMs"].number()) for move in file["moves"].items()]
    *games, last = _engine.verify_match(
        settings_of(rules), match["seedCommitment"].data(),
        result["seed"].data(), entropy, moves,
        (outcome.winner, outcome.cause, result["atMs"].number()), scores)
    end = facing(last)
    boards = file["boards"].items()
    if len(boards) > (1 if _engine.takes_turns(settings_of(rules)) else 2):
        raise ValueError("it has too many boards")
    for board, position in zip(boards, (end, end.swapped())):
        _check_last_board(board, position)
    return Replay(match["id"].text(), players, rules, outcome, scores,
                  _forfeit_cause_in(result),
                  _moves_of(file, games, [move[1:] for move in moves]), end)


def _read_run(file: Field) -> Replay:
    run = file["run"]
    cause = file["end"].choice("RUN_END_", RUN_ENDS)
    moves = [(_direction_of(move), move["atMs"].number(high=LATEST_RUN_TIME))
             for move in file["moves"].items()]
    splits = [(split["tile"].number(),
               split["atMs"].number(high=LATEST_RUN_TIME),
               split["moves"].number()) for split in file["splits"].items()]
    *games, last = _engine.verify_run(
        run["board"].text(), file["arena"].is_present,
        run["moveIntervalMs"].number(), run["seedCommitment"].data(),
        file["seed"].data(), file["entropy"].data(), moves,
        file["score"].number(), cause == "locked", splits)
    end = facing(last)
    if file["board"].is_present:
        _check_last_board(file["board"], end)
    return Replay(run["id"].text(), [run["player"]["name"].text()], None,
                  Outcome(None, cause), [end.score], _forfeit_cause_in(file),
                  _moves_of(file, games, moves), end)


def _rules_of(match: Field) -> Rules:
    stated = {name: match["rules"][key].optional_number()
              for name, key in RULES_KEYS.items()}
    stated["version"] = match["rulesVersion"].number()
    rules = Rules(match["rules"]["mode"].choice("MODE_", MODES), **stated)
    for name, key in RULES_KEYS.items():
        if stated[name] != getattr(rules, name):
            raise ValueError(f"the rules of a {rules.mode} lack their {key}")
    return rules


def _direction_of(move: Field) -> str:
    return move["direction"].choice("DIRECTION_", _engine.DIRECTIONS)


def _forfeit_cause_in(result: Field) -> str | None:
    return result["forfeitCause"].text() or None


def _check_last_board(claimed: Field, end: Position) -> None:
    cells = [cell.number(low=-1) for cell in claimed["cells"].items()]
    if cells != [cell for row in end.board.rows for cell in row]:
        raise ValueError(f"the last board of seat {end.seat} is not the one "
                         f"that the moves give, {end.board.rows}")


def _moves_of(file: Field, games: list[_engine.Lookahead],
              moves: list[tuple[str, int]]) -> list[Move]:
    notes = {note["move"].number(): note["text"].text()
             for note in file["arena"]["notes"].items()}
    return [Move(facing(game), direction, at_ms, notes.get(index, ""))
            for index, (game, (direction, at_ms))
            in enumerate(zip(games, moves))]

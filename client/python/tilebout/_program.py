"""Makes a bot program of a function."""

import io
import os
import reprlib
import sys
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

from ._arguments import wrong_type
from ._position import Position
from ._question import parsed

# In characters. A longer note would be cut anyway, and could be a forfeit.
LONGEST_NOTE = 120


def run(choose: Callable[[Position], str | tuple[str, object]],
        on_result: Callable[[Mapping[str, Any]], object] | None = None
        ) -> None:
    """Answers each question on standard input with `choose`, until the last.

    `choose` returns one of `position.legal`, or "wait" while it reloads, or a
    pair of that and a note. Notes are sent, and `on_result` is called after
    each game, only under `--feedback`.

    From here on, whatever else the process or its children write to standard
    output goes to standard error, and their standard input is empty.
    """
    if not callable(choose):
        raise wrong_type(choose, "choose", "a function of a position")
    if on_result is not None and not callable(on_result):
        raise wrong_type(on_result, "on_result", "a function of a result")
    questions, answers = _take_standard_streams()
    with questions, answers:
        if questions.isatty():
            print("This bot is waiting for questions. Let it play with: "
                  f'tilebout arena "python3 {sys.argv[0]}" random',
                  file=sys.stderr)
        for line in filter(bytes.strip, questions):
            message = parsed(line)
            if "result" not in message:
                answers.write(_answer(choose, Position.from_question(message)))
            elif on_result is not None:
                on_result(message)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """It is the descriptors that are replaced, so C code and child processes
    follow, and so does what earlier prints have left in a buffer. No program
    that is started later inherits the copies."""
    questions = open(os.dup(0), "rb")
    answers = open(os.dup(1), "wb", buffering=0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    return questions, answers


def _answer(choose: Callable[[Position], object], position: Position) -> bytes:
    if position.outcome and position.question.get("legal"):
        # The match has just ended, and the client has yet to hear of it.
        return f"{position.question['legal'][0]}\n".encode()

    choice = choose(position)
    direction, note = choice, ""
    if isinstance(choice, tuple) and len(choice) == 2:
        direction, note = choice
    allowed = position.legal + (["wait"] if position.reload_ms else [])
    if not isinstance(direction, str) or direction.lower() not in allowed:
        raise ValueError(
            f"the bot chose {reprlib.repr(choice)}, but it must choose one of "
            f"{allowed} on this board:\n{position.board}")
    words = [direction.lower()]
    if position.question.get("notes") and note is not None:
        words += str(note)[:LONGEST_NOTE].split()
    return " ".join(words).encode(errors="replace") + b"\n"

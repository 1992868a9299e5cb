from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex

from . import _engine
from ._arguments import items_of, whole_number

Rows = Iterable[Iterable[SupportsIndex]]


class Board:
    """A grid of 2 to 16 rows and columns, which never changes.

    Rows are from the top. 0 is an empty cell, and -1 a stone.
    """

    __slots__ = ("_packed",)

    def __init__(self, rows: Rows) -> None:
        self._packed = _engine.board_from_rows([
            _cells_of(row, number) for number, row
            in enumerate(items_of(rows, "a board", "a list of rows"), 1)])

    @property
    def rows(self) -> list[list[int]]:
        """A new list each time."""
        return _engine.rows_of(self._packed)

    @property
    def legal(self) -> list[str]:
        """The directions that change the board."""
        return _engine.legal_moves(self._packed)

    @property
    def locked(self) -> bool:
        return _engine.is_locked(self._packed)

    def move(self, direction: str) -> Slide:
        """Slides and merges. Nothing spawns, and no stone is crushed."""
        packed, gained, changed = _engine.slide(self._packed, direction)
        return Slide(unpacked(packed), gained, changed)

    def spawns(self) -> list[tuple[Board, float]]:
        """Each board that a new tile can make of this one, with its odds."""
        return [(unpacked(packed), odds)
                for packed, odds in _engine.with_each_tile(self._packed)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._packed == other._packed

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, (self._packed,)

    def __repr__(self) -> str:
        return f"Board({self.rows})"

    def __str__(self) -> str:
        """A line for each row, in which # is a stone."""
        rows = [row.split()
                for row in _engine.text_of(self._packed).split("/")]
        width = max(len(cell) for row in rows for cell in row)
        return "\n".join(" ".join(cell.rjust(width) for cell in row)
                         for row in rows)


class Slide(NamedTuple):
    board: Board
    gained: int
    changed: bool


def unpacked(packed: bytes) -> Board:
    board = object.__new__(Board)
    board._packed = packed
    return board


def as_packed(board: Board | Rows) -> bytes:
    return (board if isinstance(board, Board) else Board(board))._packed


def _cells_of(row: object, number: int) -> list[int]:
    cells = items_of(row, f"row {number}", "a list of cells")
    return [whole_number(cell, f"row {number}, column {column}", -1, 2**62)
            for column, cell in enumerate(cells, 1)]

"""Checks of a caller's arguments, with errors that name the one at fault."""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

LARGEST_UINT32 = 2**32 - 1


def whole_number(value: Any, name: str, low: int = 0,
                 high: int = LARGEST_UINT32) -> int:
    """Takes NumPy's integers too."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(value, name, "a whole number") from None
    if not low <= number <= high:
        given = number if number.bit_length() < 200 else "so large a number"
        raise ValueError(f"{name} must be from {low} to {high}, not {given}")
    return number


def items_of(value: Any, name: str, wanted: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(
            value, (str, bytes, Mapping)):
        raise wrong_type(value, name, wanted)
    return list(value)


def board_shape(shape: Any) -> tuple[int, int]:
    """The engine has the limits of each side."""
    wanted = "a number of rows and a number of columns"
    sides = items_of(shape, "shape", wanted)
    if len(sides) != 2:
        raise ValueError(f"shape must be {wanted}, not {reprlib.repr(shape)}")
    height, width = (whole_number(side, "a side of a board", high=2**31 - 1)
                     for side in sides)
    return height, width


def wrong_type(value: object, name: str, wanted: str) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")

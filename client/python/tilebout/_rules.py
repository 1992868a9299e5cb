from __future__ import annotations

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from . import _engine
from ._arguments import whole_number, wrong_type


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of a match. What is left out is standard, in the newest
    version. A setting that the mode does not use is None."""

    mode: str
    version: int
    board_size: int
    target_tile: int | None
    time_limit_ms: int
    increment_ms: int | None
    idle_limit_ms: int | None
    move_interval_ms: int

    def __init__(self, mode: str, *,
                 version: int | None = None,
                 board_size: int | None = None,
                 target_tile: int | None = None,
                 time_limit_ms: int | None = None,
                 increment_ms: int | None = None,
                 idle_limit_ms: int | None = None,
                 move_interval_ms: int | None = None) -> None:
        if not isinstance(mode, str) or not mode.isprintable():
            raise wrong_type(mode, "mode", "the name of a mode")
        given = (version, board_size, target_tile, time_limit_ms,
                 increment_ms, idle_limit_ms, move_interval_ms)
        asked = (mode, *(None if value is None else whole_number(value, name)
                         for name, value in zip(_NAMES[1:], given)))
        for name, wish, value in zip(_NAMES, asked, _engine.full_rules(asked)):
            if wish is not None and value is None:
                raise ValueError(f"a {mode} has no {name}")
            object.__setattr__(self, name, value)


_NAMES = [field.name for field in fields(Rules)]


def settings_of(rules: Rules) -> tuple[Any, ...]:
    """The form in which the engine takes rules."""
    if not isinstance(rules, Rules):
        raise wrong_type(rules, "rules", 'Rules, such as Rules("duel")')
    return tuple(getattr(rules, name) for name in _NAMES)


@lru_cache(maxsize=64)
def rules_with(settings: tuple[Any, ...]) -> Rules:
    return Rules(**dict(zip(_NAMES, settings)))

import random

from . import _engine
from ._arguments import whole_number, wrong_type
from ._position import Position


def house_move(position: Position, strategy: int | str,
               luck: int | None = None) -> str:
    """What a house bot answers: a direction, or "wait" while it reloads.

    `strategy` is a level from 1 to 6, or its name. `luck` breaks ties. Without
    it the luck is that of the position's question, or else random.
    """
    if not isinstance(position, Position):
        raise wrong_type(position, "position", "a Position")
    if luck is None:
        luck = position.question.get("luck", random.getrandbits(64))
    luck = whole_number(luck, "luck", high=2**64 - 1)
    return position._game.house_move(_level_of(strategy), luck) or "wait"


def _level_of(strategy: int | str) -> int:
    names = _engine.STRATEGIES
    if not isinstance(strategy, str):
        return whole_number(strategy, "a house level", 1, len(names))
    if strategy not in names:
        raise ValueError(f"there is no strategy {strategy!r}: "
                         f"the house has {', '.join(names)}")
    return names.index(strategy) + 1

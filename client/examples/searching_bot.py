"""Try it: tilebout arena "python3 searching_bot.py" steady --mode duel"""
import tilebout


def worth(position: tilebout.Position, direction: str, depth: int) -> float:
    """The lead in points that a move can expect, `depth` replies later."""
    moved = position.move(direction)
    if depth == 0:
        return moved.score - moved.opponent_score
    return sum(-odds * best(spawned.swapped(), depth - 1)
               for spawned, odds in moved.spawns())


def best(position: tilebout.Position, depth: int) -> float:
    """The same for the player whose turn it is. A win is worth 1000 more."""
    if position.outcome:
        lead = position.score - position.opponent_score
        return lead + 1000 * ((lead > 0) - (lead < 0))
    return max(worth(position, way, depth) for way in position.legal)


def choose(position: tilebout.Position) -> str:
    empty = sum(row.count(0) for row in position.board.rows)
    depth = 2 if empty <= 4 else 1  # A crowded board has few spawns to try.
    return max(position.legal, key=lambda way: worth(position, way, depth))


tilebout.run(choose)

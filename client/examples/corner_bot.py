"""Try it: tilebout arena "python3 corner_bot.py" random"""
import json
import sys

PREFERRED = ["left", "down", "right", "up"]


def choose(board: list[list[int]], legal: list[str]) -> str:
    """Keeps the tiles in one corner. To do better, look at the board."""
    return min(legal, key=PREFERRED.index)


for line in sys.stdin:
    question = json.loads(line)
    print(choose(question["board"], question["legal"]), flush=True)

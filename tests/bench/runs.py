"""What open solo runs cost while nobody plays them."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from clients import Player
from rig import Server, scratch_database, show, tilebout

OPEN_RUNS = 10_000
BOARDS = ("4x4", "3x3", "3x4", "2x4")


def leave_runs_open(server: Server) -> None:
    """A new guest begins one on each board, and goes."""
    with closing(Player(server.url)) as guest:
        for board in BOARDS:
            guest.say(openRun={"slot": {"board": board}})
            commitment = guest.hear("runState")["nextCommitment"]
            guest.say(startRun={"commitment": commitment})
            guest.hear("runState")
            # One of these is a move, wherever the two tiles are.
            for number, way in enumerate(("UP", "LEFT", "DOWN", "RIGHT"), 1):
                guest.say(runMove={"id": number,
                                   "direction": f"DIRECTION_{way}"})
            guest.hear("runDelta")


def start_on(database: Path) -> tuple[float, float]:
    """The milliseconds until it listens, and its kilobytes then."""
    began = time.perf_counter()
    with tilebout(database=database) as server:
        return (time.perf_counter() - began) * 1000, server.kilobytes()


def open_runs(rounds: int) -> None:
    """a start with 10,000 open solo runs, against one with none"""
    with scratch_database() as empty, scratch_database() as full:
        with tilebout(paced=False, database=full) as server:
            for _ in range(OPEN_RUNS // len(BOARDS)):
                leave_runs_open(server)
        for database in (empty, full):
            start_on(database)  # This one makes the file, or recovers it.
            # Or each would read the write-ahead log that the kill left.
            with closing(sqlite3.connect(database)) as file:
                file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        starts = [(start_on(empty), start_on(full)) for _ in range(3 * rounds)]
    for figure, (name, unit) in enumerate((("Start", "ms"), ("Memory", "KB"))):
        none, many = (median(pair[which][figure] for pair in starts)
                      for which in (0, 1))
        show(f"{name} with {OPEN_RUNS:,} open runs", f"{many / none:.2f} x",
             f"{many:.0f} {unit}, and {none:.0f} with none")

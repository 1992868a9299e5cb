"""What it costs to upgrade, pack and prune a database of many matches."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from rig import (BUILD, CORES, load, running, scratch_database, show,
                 tilebout)
from rounds import ratios, show_spread

MATCHES = int(os.environ.get("YEARS_MATCHES", 1_000_000))
PLAYERS, RATE, SECONDS = 1000, 5, 10
PAST_EVERY_MATCH = 1 << 60


def ask(database: Path, sql: str, *values: int) -> int:
    """The first value that the statement gives, if it gives any."""
    with closing(sqlite3.connect(database, timeout=30)) as file, file:
        row = file.execute(sql, values).fetchone()
    return int(row[0]) if row else 0


def skip_packing(database: Path) -> None:
    ask(database, "UPDATE packing SET done_to = ?", PAST_EVERY_MATCH)


def log_bytes(database: Path, first: int, last: int) -> int:
    return ask(database, "SELECT total(length(log)) FROM matches"
               " WHERE number BETWEEN ? AND ?", first, last)


def bytes_in_use(database: Path) -> int:
    return ask(database, "SELECT (page_count - freelist_count) * page_size"
               " FROM pragma_page_count, pragma_freelist_count,"
               " pragma_page_size")


def seconds_to_listen(database: Path) -> float:
    began = time.perf_counter()
    with tilebout(database=database):
        return time.perf_counter() - began


def show_migration(database: Path) -> None:
    first, second = seconds_to_listen(database), seconds_to_listen(database)
    show(f"Start that migrates {MATCHES:,} matches", f"{first * 1000:.0f} ms",
         f"{second * 1000:.0f} ms for the next start")


def show_sizes(database: Path, moves_a_match: float) -> None:
    """Of the next matches that a server with no players packs."""
    def done_to() -> int:
        return ask(database, "SELECT done_to FROM packing")

    start, sample = done_to(), min(3000, MATCHES // 10)
    old_logs = log_bytes(database, start + 1, start + sample)
    in_use = bytes_in_use(database)
    with tilebout(database=database):
        while done_to() < start + sample:
            time.sleep(0.2)
    new_logs = log_bytes(database, start + 1, start + sample)
    moves = sample * moves_a_match
    show("Bytes a move in a packed log", f"{new_logs / moves:.2f}",
         f"{old_logs / moves:.2f} before; a match has "
         f"{moves_a_match:.0f} moves")
    before = in_use / (MATCHES - start)
    saved = (in_use - bytes_in_use(database)) / (done_to() - start)
    show("Bytes of the file in use for a packed match",
         f"{before - saved:.0f}", f"{before:.0f} before")


def play(database: Path, progress: str) -> tuple[float, float]:
    """A move's p99 in milliseconds, and the least that the query `progress`
    rose in any second of play."""
    seen: list[int] = []
    with closing(sqlite3.connect(database)) as file, \
            tilebout(database=database) as server:
        report = load(server, PLAYERS, RATE, SECONDS, each_second=lambda:
                      seen.append(file.execute(progress).fetchall()[0][0]))
    return report["p99Ms"], min(b - a for a, b in zip(seen, seen[1:]))


def one_round(database: Path) -> list[tuple[float, float]]:
    """Play beside nothing, beside packing, and beside `prune`."""
    # Or the next server would resume the matches that the last one left.
    def play_afresh(progress: str) -> tuple[float, float]:
        ask(database, "DELETE FROM matches WHERE number > ?", MATCHES)
        for table in ("live_matches", "journal"):
            ask(database, f"DELETE FROM {table}")
        return play(database, progress)

    packing = play_afresh("SELECT done_to FROM packing")
    done_to = ask(database, "SELECT done_to FROM packing")
    skip_packing(database)
    alone = play_afresh("SELECT 0")
    command = [BUILD / "bin/tilebout-server", "--database", database,
               "prune", "--older-than", 1]
    with running(command, CORES[:1], subprocess.DEVNULL):
        pruning = play_afresh("SELECT min(number) FROM matches")
    ask(database, "UPDATE packing SET done_to = ?", done_to)
    return [alone, packing, pruning]


def years(rounds: int) -> None:
    """migrating, packing and pruning a million matches, or YEARS_MATCHES"""
    with scratch_database() as database:
        moves_a_match = float(subprocess.check_output(
            [BUILD / "tests/bench/fill_old_archive", database, str(MATCHES)]))
        show_migration(database)
        show_sizes(database, moves_a_match)
        alone, packing, pruning = zip(*(one_round(database)
                                        for _ in range(rounds)))
    usual = [p99 for p99, _ in alone]
    for name, runs in (("packing", packing), ("pruning", pruning)):
        p99s = [p99 for p99, _ in runs]
        show_spread(f"A move's p99 beside {name}", ratios(p99s, usual), "x",
                    f"{median(p99s):.2f} against {median(usual):.2f} ms; at "
                    f"least {min(pace for _, pace in runs):.0f} matches in "
                    "each second")

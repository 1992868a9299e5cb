"""A Swiss and an arena of 1,000, which `tilebout load` plays."""

import csv
import json
import math
import os
import re
import secrets
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import Any

from clients import Player
from rig import (BUILD, CORES, Server, running, scratch_database, show,
                 tilebout)

ENTRANTS = 1000
SWISS_ROUNDS = 20
MATCH_SECONDS = 3
SECONDS_BEFORE = 5
PAIRED = re.compile(r"^(\S+)Z .* round \d+ of \d+ entrants is paired, "
                    r"in ([\d.]+) ms", re.MULTILINE)


class Load:
    """A `tilebout load` whose guests are all in."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.process, self.lines = process, process.stdout
        self.line_that_begins("all ")

    def line_that_begins(self, text: str) -> str:
        line = ""
        for line in self.lines:
            if line.startswith(text):
                return line
        raise SystemExit(f"the load failed: {line}")

    def report(self) -> Any:
        report = json.loads(self.line_that_begins("{"))
        if report["errors"]:
            raise SystemExit(f"the load failed: {report['errorsByCause']}")
        return report


@contextmanager
def loading(server: Server, *flags: object) -> Iterator[Load]:
    command = [BUILD / "bin/tilebout", "load", "--json", "--server",
               server.url, *flags]
    with running(command, CORES[1:2], subprocess.STDOUT) as process:
        yield Load(process)


class Host:
    def __init__(self, server: Server, rules: dict[str, object],
                 **settings: object) -> None:
        self.player = Player(server.url, name="host", wantsStatus=True)
        self.player.say(caughtUp={})
        settings |= {"title": "The bench's tournament",
                     "rules": rules | {"mode": "MODE_RACE"}}
        self.player.say(createTournament={"key": secrets.token_hex(16),
                                          "settings": settings})
        self.id: str = self.player.hear("tournamentCreated")["tournamentId"]

    def start(self) -> None:
        self.player.say(manageTournament={"tournamentId": self.id,
                                          "action": "ACTION_START"})

    def close(self) -> None:
        self.player.close()


def traced(trace: Path, event: str) -> list[tuple[float, float]]:
    """Each one's Unix time, and the milliseconds that it took."""
    with trace.open() as file:
        return [(int(row["at_us"]) / 1e6, int(row["took_us"]) / 1e3)
                for row in csv.DictReader(file) if row["event"] == event]


@dataclass
class Round:
    """It starts from the beginning of its pairing until its last player has
    a board, and is then steady until its first match ends."""
    pairing_ms: float
    start_ms: float
    starting_p99: float  # These are of the players outside the Swiss.
    steady_p99: float
    p99_before_the_swiss: float


def measure_rounds(log: str, starts: Sequence[float],
                   answers: Sequence[tuple[float, float]]) -> list[Round]:
    def p99(begin: float, end: float) -> float:
        times = sorted(ms for due, ms in answers if begin <= due < end)
        if not times:
            raise SystemExit("a round took longer to start than to play")
        return times[math.ceil(0.99 * len(times)) - 1]

    paired = [(datetime.fromisoformat(at + "+00:00").timestamp()
               - float(ms) / 1000, float(ms))
              for at, ms in PAIRED.findall(log)]
    if len(paired) != SWISS_ROUNDS or len(starts) != SWISS_ROUNDS * ENTRANTS:
        raise SystemExit(f"{len(paired)} rounds were paired, "
                         f"and {len(starts) // 2} matches started")
    before = p99(paired[0][0] - SECONDS_BEFORE, paired[0][0])
    return [Round(ms, (last - begin) * 1000, p99(begin, last),
                  p99(last, first + MATCH_SECONDS), before)
            for (begin, ms), first, last
            in zip(paired, starts[::ENTRANTS], starts[ENTRANTS - 1::ENTRANTS])]


def play_swiss() -> list[Round]:
    with scratch_database() as database, ExitStack() as stack:
        log, ours, theirs = (database.with_name(name)
                             for name in ("log", "entrants", "others"))
        errors = stack.enter_context(log.open("w")).fileno()
        server = stack.enter_context(tilebout(database=database, log=errors))
        host = stack.enter_context(closing(Host(
            server, {"timeLimitMs": MATCH_SECONDS * 1000},
            format="TOURNAMENT_FORMAT_SWISS", rounds=SWISS_ROUNDS)))
        entrants = stack.enter_context(loading(
            server, "--tournament", host.id, "--players", ENTRANTS,
            "--seconds", 150, "--trace", ours))
        # The two loads share a core, and the one that is timed must not wait.
        os.sched_setscheduler(entrants.process.pid, os.SCHED_IDLE,
                              os.sched_param(0))
        others = stack.enter_context(loading(
            server, "--players", 1000, "--seconds", 150, "--trace", theirs))
        time.sleep(1 + SECONDS_BEFORE)
        host.start()
        entrants.report()
        others.process.send_signal(signal.SIGINT)
        others.report()
        rounds = measure_rounds(log.read_text(),
                                [at for at, _ in traced(ours, "start")],
                                traced(theirs, "answer"))
    return rounds


def play_arena() -> dict[str, Any]:
    """The reports of two loads, each with half of the entrants."""
    with tilebout() as server, closing(
            Host(server, {"targetTile": 64},
                 format="TOURNAMENT_FORMAT_ARENA")) as host:
        host.start()
        flags = ["--tournament", host.id, "--players", ENTRANTS // 2,
                 "--spectators", 10, "--seconds", 20]
        with (loading(server, *flags) as binary,
              loading(server, *flags, "--json-messages") as text):
            return {"binary": binary.report(), "JSON": text.report()}


def show_range(measure: str, values: Sequence[float], form: str,
               detail: str = "") -> None:
    show(measure, form.format(median(values)),
         f"{form.format(min(values))} to {form.format(max(values))}{detail}")


def tournament(rounds: int) -> None:
    """a Swiss of 1,000 beside other matches, and an arena's followers"""
    swiss = play_swiss()
    for first, last in ((1, 5), (6, 15), (16, SWISS_ROUNDS)):
        show_range(f"Pairing a Swiss of 1,000, rounds {first} to {last}",
                   [one.pairing_ms for one in swiss[first - 1:last]],
                   "{:.0f} ms")
    show_range("From there until all 500 matches have started",
               [one.start_ms for one in swiss], "{:.0f} ms")
    show_range("Others' p99 answer meanwhile",
               [one.starting_p99 for one in swiss], "{:.1f} ms")
    for name, usual in (
            ("while the round is played", [one.steady_p99 for one in swiss]),
            ("before the Swiss", [one.p99_before_the_swiss for one in swiss])):
        show_range(f"  against their p99 {name}",
                   [one.starting_p99 / ms for one, ms in zip(swiss, usual)],
                   "{:.2f} x", f"; that p99 is {median(usual):.1f} ms")

    arenas = [play_arena() for _ in range(rounds)]
    for form in ("JSON", "binary"):
        for who in ("entrant", "spectator"):
            rates = [arena[form][f"{who}BytesPerSecond"] for arena in arenas]
            mean = median(rate["mean"] for rate in rates)
            show_range(f"Bytes a second to an arena's {who}, {form}",
                       [rate["most"] for rate in rates], "{:.0f}",
                       f" for the one who gets most; the mean is {mean:.0f}")

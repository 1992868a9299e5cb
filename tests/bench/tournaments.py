"""A Swiss and an arena of 1,000, which `tilebout load` plays."""

import csv
import json
import math
import os
import re
import secrets
import signal
import subprocess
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
PAIRED = re.compile(r"^(\S+) .* round \d+ of \d+ entrants is paired, "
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
    def __init__(self, server: Server, target_tile: int,
                 **settings: object) -> None:
        self.player = Player(server.url, name="host", wantsStatus=True)
        self.player.say(caughtUp={})
        rules = {"mode": "MODE_RACE", "targetTile": target_tile}
        settings |= {"title": "The bench's tournament", "rules": rules}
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


def p99(times: Sequence[float]) -> float:
    return sorted(times)[math.ceil(0.99 * len(times)) - 1]


@dataclass
class Swiss:
    pairing_ms: list[float]  # These three are by round.
    start_ms: list[float]
    starting_p99: list[float]
    usual_p99: float
    p99_before: float


def measure_swiss(log: str, starts: Sequence[float],
                  answers: Sequence[tuple[float, float]]) -> Swiss:
    """A round starts from the beginning of its pairing until its last
    player has a board."""
    paired = [(datetime.fromisoformat(at.replace("Z", "+00:00")).timestamp(),
               float(ms)) for at, ms in PAIRED.findall(log)]
    if len(paired) != SWISS_ROUNDS or len(starts) != SWISS_ROUNDS * ENTRANTS:
        raise SystemExit(f"{len(paired)} rounds were paired, "
                         f"and {len(starts) // 2} matches started")
    spans = [(at - ms / 1000, last) for (at, ms), last
             in zip(paired, starts[ENTRANTS - 1::ENTRANTS])]
    return Swiss(
        pairing_ms=[ms for _, ms in paired],
        start_ms=[(end - begin) * 1000 for begin, end in spans],
        starting_p99=[p99([ms for due, ms in answers if begin <= due <= end])
                      for begin, end in spans],
        usual_p99=p99([ms for due, ms in answers if due > spans[0][0] and not
                       any(begin <= due <= end for begin, end in spans)]),
        p99_before=p99([ms for due, ms in answers
                        if spans[0][0] - 2 < due < spans[0][0]]))


def play_swiss() -> Swiss:
    with scratch_database() as database, ExitStack() as stack:
        log, ours, theirs = (database.with_name(name)
                             for name in ("log", "entrants", "others"))
        errors = stack.enter_context(log.open("w")).fileno()
        server = stack.enter_context(tilebout(database=database, log=errors))
        host = stack.enter_context(closing(Host(
            server, 8, format="TOURNAMENT_FORMAT_SWISS", rounds=SWISS_ROUNDS)))
        entrants = stack.enter_context(loading(
            server, "--tournament", host.id, "--players", ENTRANTS,
            "--seconds", 300, "--trace", ours))
        # The two loads share a core, and the one that is timed must not wait.
        os.sched_setscheduler(entrants.process.pid, os.SCHED_IDLE,
                              os.sched_param(0))
        others = stack.enter_context(loading(
            server, "--players", 1000, "--seconds", 300, "--trace", theirs))
        others.line_that_begins("   3 s")
        host.start()
        entrants.report()
        others.process.send_signal(signal.SIGINT)
        others.report()
        swiss = measure_swiss(log.read_text(),
                              [at for at, _ in traced(ours, "start")],
                              traced(theirs, "answer"))
    return swiss


def play_arena() -> dict[str, Any]:
    """The reports of two loads, each with half of the entrants."""
    with tilebout() as server, closing(
            Host(server, 64, format="TOURNAMENT_FORMAT_ARENA")) as host:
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
    runs = [play_swiss() for _ in range(rounds)]
    for first, last in ((1, 5), (6, 15), (16, SWISS_ROUNDS)):
        show_range(f"Pairing a Swiss of 1,000, rounds {first} to {last}",
                   [ms for run in runs
                    for ms in run.pairing_ms[first - 1:last]], "{:.0f} ms")
    show_range("From there until all 500 matches have started",
               [ms for run in runs for ms in run.start_ms], "{:.0f} ms")
    show_range("Others' p99 answer meanwhile",
               [ms for run in runs for ms in run.starting_p99], "{:.1f} ms")
    for name, usual in (("the rest of the Swiss", [r.usual_p99 for r in runs]),
                        ("before the Swiss", [r.p99_before for r in runs])):
        show_range(f"  against {name}",
                   [ms / base for run, base in zip(runs, usual)
                    for ms in run.starting_p99], "{:.2f} x",
                   f"; that p99 is {median(usual):.1f} ms")

    arenas = [play_arena() for _ in range(rounds)]
    for form in ("JSON", "binary"):
        for who in ("entrant", "spectator"):
            rates = [arena[form][f"{who}BytesPerSecond"] for arena in arenas]
            mean = median(rate["mean"] for rate in rates)
            show_range(f"Bytes a second to an arena's {who}, {form}",
                       [rate["most"] for rate in rates], "{:.0f}",
                       f" for the one who gets most; the mean is {mean:.0f}")

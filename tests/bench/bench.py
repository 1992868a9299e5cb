"""Tilebout's benchmarks. docs/performance.md has their figures."""

import argparse
import http.client
import sqlite3
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from costs import (cluster, engine, flat, games, idle, idle_tls, scale,
                   spectators, steady, threads, tls)
from neighbours import neighbours, restart
from reviews import review_queue
from rig import (BUILD, CORES, Server, load, running, scratch_database, show,
                 tilebout)
from runs import open_runs
from tournaments import tournament
from years import skip_packing, years


def review(_rounds: int) -> None:
    """whether reviews are true, by playouts and by perfect play on 2x4"""
    subprocess.check_call([BUILD / "tests/bench/review_figures"])


def query_ms(server: Server, target: Callable[[int], str]) -> float:
    times = []
    with closing(http.client.HTTPConnection(server.url[7:])) as connection:
        for i in range(200):
            began = time.perf_counter()
            connection.request("GET", "/api/v1/" + target(i))
            answer = connection.getresponse()
            if answer.status != 200 or not answer.read():
                raise SystemExit(f"{target(i)} gave {answer.status}")
            times.append(time.perf_counter() - began)
    return median(times) * 1000


def await_welcome(server: Server) -> None:
    """The lobby answers a hello only once it has rebuilt every match."""
    command = [BUILD / "bin/tilebout", "load", "--server", server.url,
               "--players", "0", "--idlers", "1", "--seconds", "0.1"]
    with running(command, CORES, subprocess.PIPE) as process:
        assert process.stderr
        if not any("all 1 are in" in line for line in process.stderr):
            raise SystemExit("the server welcomed nobody")


def archive(_rounds: int) -> None:
    """queries and a restart, with 100,000 and 1,000,000 finished matches"""
    for matches in (100_000, 1_000_000):
        with scratch_database() as database:
            subprocess.check_call([BUILD / "tests/bench/fill_archive",
                                   database, str(matches)])
            skip_packing(database)
            with tilebout(database=database) as server:
                load(server, 2000, 15, 8)
            began = time.perf_counter()
            with tilebout(database=database) as server:
                await_welcome(server)
                ready = time.perf_counter() - began
                profile = query_ms(server, lambda i: f"players/p{i * 23}")
                ladder = query_ms(server, lambda _: "leaderboard/race")
            show(f"Restart with 1,000 live, {matches:,} finished",
                 f"{ready * 1000:.0f} ms",
                 f"profile {profile:.2f} ms, leaderboard {ladder:.2f} ms")


def journal_kilobytes(database: Path) -> float:
    with closing(sqlite3.connect(database)) as reader:
        [[size]] = reader.execute("SELECT total(length(batch)) FROM journal")
    return float(size) / 1000


def soak(_rounds: int) -> None:
    """20 minutes of 1,000 players, of whom half leave after each match"""
    seconds = 0

    def sample() -> None:
        nonlocal seconds
        seconds += 1
        if seconds % 60 == 0:
            log = Path(f"{database}-wal").stat().st_size
            show(f"Memory after minute {seconds // 60}",
                 f"{server.kilobytes():.0f} KB",
                 f"journal {journal_kilobytes(database):.0f} KB, "
                 f"write-ahead log {log / 1000:.0f} KB")

    with scratch_database() as database, tilebout(database=database) as server:
        report = load(server, 1000, 5, 1200, ["--churn", 50], sample)
    show("Matches ended", f"{report['matches']:.0f}",
         f"{report['moves']:.0f} moves, no error")


def main() -> None:
    usual = [steady, flat, tls, idle, engine]
    others = [cluster, games, scale, idle_tls, threads, spectators, archive,
              soak, neighbours, restart, tournament, open_runs, review,
              review_queue, years]
    known = {run.__name__: run for run in usual + others}
    parser = argparse.ArgumentParser(
        prog="scripts/bench", formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "names", nargs="*", metavar="NAME",
        help="With none, the first five:\n" + "\n".join(
            f"{name:<14}{run.__doc__}" for name, run in known.items()))
    parser.add_argument("--rounds", type=int, default=9,
                        help="How often each is run; medians are shown (9)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if len(CORES) < 2:
        parser.error("the server and the load need a core each")
    for run in [known[name] for name in arguments.names] or usual:
        run(arguments.rounds)


if __name__ == "__main__":
    main()

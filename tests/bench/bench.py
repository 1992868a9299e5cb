"""Tilebout's benchmarks. docs/performance.md has their figures."""

import argparse
import http.client
import json
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from cluster import three_nodes
from neighbours import neighbours, restart
from reviews import review_queue
from rig import (BUILD, CORES, Server, listening, load, relay, running,
                 scratch_database, show, tilebout)
from runs import open_runs
from tls_crowd import gather
from tournaments import tournament
from years import skip_packing, years

Report = dict[str, float]


def in_turn(rounds: int, *runs: Callable[[], Report]) -> list[Report]:
    """Each figure's median, over rounds in which each run has its turn."""
    reports = [[run() for run in runs] for _ in range(rounds)]
    return [{key: median(one[i][key] for one in reports)
             for key in reports[0][i] if key != "errorsByCause"}
            for i in range(len(runs))]


def ours(players: int, rate: float, seconds: int, flags: Sequence[object] = (),
         threads: int = 1) -> Callable[[], Report]:
    def run() -> Report:
        with tilebout(paced=rate > 0, threads=threads) as server:
            return load(server, players, rate, seconds, flags)
    return run


def baseline(players: int, rate: float, seconds: int) -> Callable[[], Report]:
    def run() -> Report:
        with relay() as server:
            return load(server, players, rate, seconds)
    return run


def show_cpu(measure: str, one: Report, other: Report) -> None:
    show(measure, f"{one['cpuMicros'] / other['cpuMicros']:.2f} x",
         f"{one['cpuMicros']:.1f} against {other['cpuMicros']:.1f} us; "
         f"{one['movesPerSecond']:.0f} against "
         f"{other['movesPerSecond']:.0f} moves a second; cores busy "
         f"{one['busy']:.2f} against {other['busy']:.2f}")


def show_answers(measure: str, report: Report) -> None:
    show(measure, f"{report['p50Ms']:.2f} ms",
         f"p99 {report['p99Ms']:.2f} ms, p99.9 {report['p999Ms']:.2f} ms")


def steady(rounds: int) -> None:
    """4,000 players at 5 moves a second, in binary and in JSON"""
    bare, binary, text = in_turn(
        rounds, baseline(4000, 5, 8), ours(4000, 5, 8),
        ours(4000, 5, 8, ["--json-messages"]))
    show_cpu("CPU a move, steady, against the relay", binary, bare)
    show_answers("Median answer, steady", binary)
    show_cpu("CPU a move, steady, JSON against binary", text, binary)


def flat(rounds: int) -> None:
    """200 players flat out, in binary and in JSON"""
    bare, binary, text = in_turn(
        rounds, baseline(200, 0, 4), ours(200, 0, 4),
        ours(200, 0, 4, ["--json-messages"]))
    show_cpu("CPU a move, flat out, against the relay", binary, bare)
    show_cpu("CPU a move, flat out, JSON against binary", text, binary)
    show("Bytes for a binary race delta", f"{binary['bytesPerDelta']:.1f}",
         f"{text['bytesPerDelta']:.0f} in JSON")


def scale(rounds: int) -> None:
    """16,000 players against 1,600, at the same total rate"""
    many, few, bare_many, bare_few = in_turn(
        rounds, ours(16000, 1, 8), ours(1600, 10, 8),
        baseline(16000, 1, 8), baseline(1600, 10, 8))
    show_cpu("CPU a move, 16,000 players against 1,600", many, few)
    show_cpu("  the same for the relay", bare_many, bare_few)
    show("Memory for a player, at 16,000",
         f"{many['kilobytes'] / 16000:.1f} KB")


def idle(rounds: int) -> None:
    """10,000 connections that have said hello"""
    [report] = in_turn(rounds, ours(0, 1, 1, ["--idlers", 10000]))
    show("Memory for an idle connection",
         f"{report['kilobytes'] / 10000:.1f} KB")


@contextmanager
def over_tls() -> Iterator[tuple[Server, Path]]:
    """A server with a certificate that is its own authority."""
    with scratch_database() as database:
        cert, key = database.with_name("cert"), database.with_name("key")
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
             "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=bench",
             "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key,
             "-out", cert], check=True, capture_output=True)
        command = [BUILD / "bin/tilebout-server", "--listen", "127.0.0.1:0",
                   "--database", database, "--threads", 1, "--tls-cert", cert,
                   "--tls-key", key, "--countdown-ms", 0,
                   "--max-per-address", 0, "--handshake-timeout-ms", 120_000]
        with listening(command, 1, False) as server:
            yield server, cert


def tls(rounds: int) -> None:
    """idle TLS connections, and 2,000 players with TLS and without"""
    def crowd() -> Report:
        with over_tls() as (server, _):
            empty = server.kilobytes()
            peers = gather(int(server.url.rsplit(":", 1)[1]), 2000)
            at_once = server.kilobytes() - empty
            time.sleep(3)
            later = server.kilobytes() - empty
            for peer in peers:
                peer.socket.close()
        return {"atOnce": at_once / 1.024 / len(peers),
                "later": later / 1.024 / len(peers)}

    def play() -> Report:
        with over_tls() as (server, cert):
            return load(server, 2000, 5, 6, ["--ca-file", cert])

    memory, secure, plain = in_turn(rounds, crowd, play, ours(2000, 5, 6))
    show("Memory for an idle TLS connection", f"{memory['later']:.1f} KiB",
         f"{memory['atOnce']:.1f} KiB as the last of them falls idle")
    show_cpu("CPU a move, with TLS against without", secure, plain)


def engine(rounds: int) -> None:
    """random 4x4 playouts, against a plain array loop"""
    runs = json.loads(subprocess.check_output(
        [BUILD / "tests/bench/playouts", "--benchmark_format=json",
         f"--benchmark_repetitions={rounds}",
         "--benchmark_enable_random_interleaving"]))["benchmarks"]
    vector, plain = (
        median(run["items_per_second"] for run in runs if run["name"] == name)
        for name in ("vector_playouts", "array_playouts"))
    show("Random playouts, against an array loop", f"{vector / plain:.1f} x",
         f"{1e9 / vector:.1f} against {1e9 / plain:.1f} ns a move")


def review(_rounds: int) -> None:
    """whether reviews are true, by playouts and by perfect play on 2x4"""
    subprocess.check_call([BUILD / "tests/bench/review_figures"])


def threads(rounds: int) -> None:
    """one I/O thread against two, the second sharing the load's core"""
    for name, players, rate in (("steady", 4000, 5), ("flat out", 1000, 0)):
        two, one = in_turn(rounds, ours(players, rate, 4, threads=2),
                           ours(players, rate, 4))
        show_cpu(f"CPU a move, {name}, two threads against one", two, one)


def spectators(rounds: int) -> None:
    """5,000 spectators on one of 500 matches"""
    watched, alone = in_turn(
        rounds, ours(1000, 5, 6, ["--spectators", 5000]), ours(1000, 5, 6))
    show_answers("Median answer, with 5,000 spectators", watched)
    show_answers("Median answer, with none", alone)
    extra = (watched["busy"] - alone["busy"]) * watched["seconds"] * 1e6
    sent = watched["deltasChecked"] - 2 * watched["moves"]
    show("CPU a delta for a spectator", f"{extra / sent:.1f} us",
         f"cores busy {watched['busy']:.2f} against {alone['busy']:.2f}")


def cluster(rounds: int) -> None:
    """1,000 players on three nodes, against one server on SQLite"""
    def on_three() -> Report:
        with three_nodes() as nodes:
            return nodes.load(1000, 5, 60)

    three, one = in_turn(rounds, on_three,
                         ours(1000, 5, 30, ["--churn", 100]))
    for part in ("Node", "PostgreSQL", "NATS", "HAProxy"):
        show(f"CPU a move, {part}, against one server",
             f"{three[part] / one['cpuMicros']:.2f} x",
             f"{three[part]:.1f} against {one['cpuMicros']:.1f} us")
    show("Bytes on the bus for a move", f"{three['busBytes']:.0f}")
    show_answers("Median answer, three nodes", three)
    show_answers("Median answer, one server", one)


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
    usual = [steady, flat, scale, idle, engine]
    others = [tls, threads, spectators, cluster, archive, soak, neighbours,
              restart, tournament, open_runs, review, review_queue, years]
    known = {run.__name__: run for run in usual + others}
    parser = argparse.ArgumentParser(
        prog="scripts/bench", formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "names", nargs="*", metavar="NAME",
        help="With none, the first five:\n" + "\n".join(
            f"{name:<14}{run.__doc__}" for name, run in known.items()))
    parser.add_argument("--rounds", type=int, default=3,
                        help="How often each is run; medians are shown (3)")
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

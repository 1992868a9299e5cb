"""What a move and a connection cost."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cluster import three_nodes
from rig import (BUILD, Server, listening, load, relay, scratch_database,
                 tilebout)
from rounds import Report, Rounds, each, in_turn, ratios, show_spread, usual
from tls_crowd import gather

SECONDS = 4

# With every opponent on another node, a move puts about 60 on the bus.
LEAST_BUS_BYTES = 40


def ours(players: int, rate: float, flags: Sequence[object] = (),
         threads: int = 1, seconds: int = SECONDS) -> Callable[[], Report]:
    def run() -> Report:
        with tilebout(paced=rate > 0, threads=threads) as server:
            return load(server, players, rate, seconds, flags)
    return run


def baseline(players: int, rate: float) -> Callable[[], Report]:
    def run() -> Report:
        with relay() as server:
            return load(server, players, rate, SECONDS)
    return run


def show_cpu(measure: str, one: Rounds, other: Rounds) -> None:
    def both(key: str, digits: int) -> str:
        return " against ".join(f"{usual(key, reports):.{digits}f}"
                                for reports in (one, other))

    show_spread(measure,
                ratios(each("cpuMicros", one), each("cpuMicros", other)), "x",
                f"{both('cpuMicros', 1)} us; {both('movesPerSecond', 0)} "
                f"moves a second; cores busy {both('busy', 2)}")


def show_answers(case: str, reports: Rounds) -> None:
    show_spread(f"Median answer, {case}", each("p50Ms", reports), "ms")
    show_spread(f"p99 answer, {case}", each("p99Ms", reports), "ms")


def steady(rounds: int) -> None:
    """4,000 players at 5 moves a second, with one I/O thread and with two"""
    bare, one, two = in_turn(rounds, baseline(4000, 5), ours(4000, 5),
                             ours(4000, 5, threads=2))
    show_cpu("CPU a move, steady, against the relay", one, bare)
    show_answers("steady", one)
    show_answers("the relay", bare)
    show_cpu("CPU a move, steady, two threads against one", two, one)


def flat(rounds: int) -> None:
    """200 players flat out"""
    bare, binary = in_turn(rounds, baseline(200, 0), ours(200, 0))
    show_cpu("CPU a move, flat out, against the relay", binary, bare)


def games(rounds: int) -> None:
    """a race in JSON, a battle and a run, against a binary race, all steady"""
    text, race, battle, run = in_turn(
        rounds, ours(4000, 5, ["--json-messages"]), ours(4000, 5),
        ours(4000, 5, ["--game", "battle"]), ours(4000, 5, ["--game", "run"]))
    show_cpu("CPU a move, JSON against binary", text, race)
    show_cpu("CPU a move, a battle against a race", battle, race)
    show_cpu("CPU a move, a run against a race", run, race)
    show_spread("Bytes for a binary race delta", each("bytesPerDelta", race),
                "B", f"{usual('bytesPerDelta', text):.0f} in JSON")


def scale(rounds: int) -> None:
    """16,000 players against 1,600, at the same total rate"""
    many, few, bare_many, bare_few = in_turn(
        rounds, ours(16000, 1), ours(1600, 10),
        baseline(16000, 1), baseline(1600, 10))
    show_cpu("CPU a move, 16,000 players against 1,600", many, few)
    show_cpu("  the same for the relay", bare_many, bare_few)
    show_spread("Memory for a player, at 16,000",
                each("kilobytes", many, 1 / 16000), "KB")


def idle(rounds: int) -> None:
    """10,000 connections that have said hello"""
    [crowd] = in_turn(rounds, ours(0, 1, ["--idlers", 10000], seconds=1))
    show_spread("Memory for an idle connection",
                each("kilobytes", crowd, 1 / 10000), "KB")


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
    """2,000 players at 5 moves a second, with TLS and without"""
    def play() -> Report:
        with over_tls() as (server, cert):
            return load(server, 2000, 5, SECONDS, ["--ca-file", cert])

    secure, plain = in_turn(rounds, play, ours(2000, 5))
    show_cpu("CPU a move, with TLS against without", secure, plain)


def idle_tls(rounds: int) -> None:
    """2,000 TLS connections that open at once, and then fall idle"""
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

    [memory] = in_turn(rounds, crowd)
    show_spread("Memory for an idle TLS connection", each("later", memory),
                "KiB", f"{usual('atOnce', memory):.1f} KiB as the last of "
                "them falls idle")


def engine(rounds: int) -> None:
    """random 4x4 playouts on each path, against a plain array loop"""
    def one_round() -> Report:
        runs = json.loads(subprocess.check_output(
            [BUILD / "tests/bench/playouts", "--benchmark_format=json",
             "--benchmark_min_time=0.2"]))["benchmarks"]
        return {run["name"]: 1e9 / run["items_per_second"] for run in runs}

    [nanos] = in_turn(rounds, one_round)
    for path in list(nanos[0])[1:]:
        show_spread(f"Random playouts, {path}, against an array loop",
                    ratios(each("array", nanos), each(path, nanos)), "x",
                    f"{usual(path, nanos):.1f} against "
                    f"{usual('array', nanos):.1f} ns a move")


def threads(rounds: int) -> None:
    """1,000 players flat out on two I/O threads, against one"""
    two, one = in_turn(rounds, ours(1000, 0, threads=2), ours(1000, 0))
    show_cpu("CPU a move, flat out, two threads against one", two, one)


def spectators(rounds: int) -> None:
    """5,000 spectators on one of 500 matches"""
    watched, alone = in_turn(rounds, ours(1000, 5, ["--spectators", 5000]),
                             ours(1000, 5))
    show_answers("with 5,000 spectators", watched)
    show_answers("with none", alone)
    show_spread("CPU a delta for a spectator",
                [(one["busy"] - other["busy"]) * one["seconds"] * 1e6
                 / (one["deltasChecked"] - 2 * one["moves"])
                 for one, other in zip(watched, alone)], "us")


def cluster(rounds: int) -> None:
    """1,000 players on three nodes, against one server on SQLite"""
    def on_three() -> Report:
        with three_nodes() as nodes:
            report = nodes.load(1000, 5, SECONDS + 1)
        if report["busBytes"] < LEAST_BUS_BYTES:
            raise SystemExit("too many opponents shared a node")
        return report

    three, one = in_turn(rounds, on_three, ours(1000, 5))
    for part in ("Node", "PostgreSQL", "NATS", "HAProxy"):
        show_spread(f"CPU a move, {part}, against one server",
                    ratios(each(part, three), each("cpuMicros", one)), "x",
                    f"{usual(part, three):.1f} against "
                    f"{usual('cpuMicros', one):.1f} us")
    show_spread("Bytes on the bus for a move", each("busBytes", three), "B")
    show_answers("three nodes", three)
    show_answers("one server", one)

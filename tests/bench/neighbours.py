"""What one address, or a restart with long matches, costs everyone else."""

import multiprocessing
import os
import re
import select
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from clients import UPGRADE, Player, connect, frame, get
from cluster import three_nodes
from long_matches import add_copies, sql_for_live_copies
from rig import BUILD, Server, listening, scratch_database, show

HEAVY, HONEST = "127.0.1.1", "127.0.2.1"
SECONDS = 8
Abuse = Callable[[str, list[str]], None]


@contextmanager
def with_defaults(database: Path) -> Iterator[Server]:
    with listening([BUILD / "bin/tilebout-server", "--listen", "127.0.0.1:0",
                    "--database", database], 2, False) as server:
        yield server


@contextmanager
def database_with_long_matches(live: bool) -> Iterator[tuple[Path, list[str]]]:
    with scratch_database() as database:
        with with_defaults(database):
            pass
        yield database, add_copies(str(database), 128, live)


def keep_asking(links: list[socket.socket], request: Callable[[], bytes],
                interval: float, reads: bool = True) -> None:
    poller, by_number = select.epoll(), {one.fileno(): one for one in links}
    for link in links:
        link.setblocking(False)
        poller.register(link, select.EPOLLIN if reads else 0)
    while True:
        due = time.monotonic() + interval
        for link in links:
            with suppress(OSError):
                link.send(request())
        while (left := due - time.monotonic()) > 0:
            for number, _ in poller.poll(left):
                with suppress(OSError):
                    if by_number[number].recv(1 << 20):
                        continue
                poller.unregister(number)


def spectators(url: str, count: int, deaf: bool) -> list[socket.socket]:
    host = Player(url, HEAVY)
    host.say(seek={"houseBotLevel": 1,
                   "rules": {"boardSize": 8, "idleLimitMs": 600_000}})
    match = host.hear("matchFound")["match"]["id"]
    host.say(ready={})
    crowd = [Player(url, HEAVY, deaf) for _ in range(count)]
    for one in crowd:
        one.say(watch={"matchId": match})
    return [one.link for one in [host, *crowd]]


def downloads(url: str, ids: list[str]) -> None:
    """500 downloads of 128 long replays"""
    targets = (get(f"/api/v1/matches/{ids[i % 128]}") for i in range(10**9))
    keep_asking([connect(url, HEAVY) for _ in range(500)],
                lambda: next(targets), 5)


def requests(url: str, _: list[str]) -> None:
    """500 connections that keep asking for lists"""
    keep_asking([connect(url, HEAVY) for _ in range(500)],
                lambda: get("/api/v1/live") * 5, 0.1)


def snapshots(url: str, _: list[str]) -> None:
    """255 spectators who ask for 100 snapshots a second"""
    resyncs = frame('{"resync":{}}') * 10
    keep_asking(spectators(url, 255, False), lambda: resyncs, 0.1)


def large_messages(url: str, _: list[str]) -> None:
    """256 connections that send 100 messages of 4 KiB a second"""
    large = frame('{"ping":{' + '"id":1,' * 580 + '"id":1}}') * 10
    keep_asking([Player(url, HEAVY).link for _ in range(256)],
                lambda: large, 0.1)


def reconnections(url: str, _: list[str]) -> None:
    """250 connections that log in and hang up"""
    hello = frame('{"hello":{"token":"tb_' + "0" * 48 + '"}}')
    while True:
        links = [connect(url, HEAVY) for _ in range(250)]
        for link in links:
            link.sendall(UPGRADE)
        for link in links:
            with suppress(OSError):
                link.recv(1000)
                link.sendall(hello)
        for link in links:
            link.close()


def unread_downloads(url: str, ids: list[str]) -> None:
    keep_asking([connect(url, HEAVY, True) for _ in range(500)],
                lambda: get(f"/api/v1/matches/{ids[0]}"), 1, False)


def unread_files(url: str, _: list[str]) -> None:
    keep_asking([connect(url, HEAVY, True) for _ in range(500)],
                lambda: get("/style/arena.css") * 5, 1, False)


def unread_snapshots(url: str, _: list[str]) -> None:
    resyncs = frame('{"resync":{}}') * 50
    keep_asking(spectators(url, 255, True), lambda: resyncs, 0.5, False)


@contextmanager
def abused(server: Server, ids: list[str],
           *abuses: Abuse) -> Iterator[None]:
    workers = [multiprocessing.Process(target=abuse, args=(server.url, ids))
               for abuse in abuses]
    for worker in workers:
        worker.start()
    try:
        yield
        if not all(worker.is_alive() for worker in workers):
            raise SystemExit("the heavy client failed")
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def login_ms(url: str, **hello: str) -> float:
    began = time.monotonic()
    Player(url, HONEST, False, **hello).close()
    return (time.monotonic() - began) * 1000


def unsent_bytes(server: Server) -> int:
    """In the kernel, on the server's side of its sockets."""
    port = int(server.url.rsplit(":", 1)[1])
    rows = [row.split() for row
            in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return sum(int(row[4].split(":")[0], 16) for row in rows
               if int(row[1].split(":")[1], 16) == port)


def neighbours(rounds: int) -> None:
    """A login, and memory, while one address does the most that it may."""
    with database_with_long_matches(live=False) as (database, ids):
        with with_defaults(database) as server:
            token = Player(server.url, name="ada").token
        mixes: list[list[Abuse]] = [
            [downloads], [requests], [snapshots], [large_messages],
            [reconnections], [downloads, snapshots]]
        for abuses in mixes:
            times = []
            for _ in range(rounds):
                with with_defaults(database) as server, \
                        abused(server, ids, *abuses):
                    end = time.monotonic() + SECONDS
                    while time.monotonic() < end:
                        times.append(login_ms(server.url, token=token))
                        time.sleep(0.05)
            show("Slowest login", f"{max(times):.0f} ms",
                 f"median {median(times):.1f} ms of {len(times)}, beside "
                 + " and ".join(str(abuse.__doc__) for abuse in abuses))

        for unread in unread_downloads, unread_files:
            with with_defaults(database) as server:
                time.sleep(1)
                before, most = server.kilobytes(), (0.0, 0.0)
                with abused(server, ids, unread, unread_snapshots):
                    for _ in range(30 * 2):
                        time.sleep(0.5)
                        most = max(most, (
                            (server.kilobytes() - before) * 1000 / 2**20,
                            unsent_bytes(server) / 2**20), key=sum)
            show("Most memory for one address that does not read",
                 f"{sum(most):.1f} MiB",
                 f"{most[1]:.1f} in the kernel; {unread.__name__} and "
                 "unread_snapshots")


def all_resumed_in(url: str, ids: list[str]) -> float:
    began = time.monotonic()
    crowd = [Player(url) for _ in ids]
    for one, match in zip(crowd, ids):
        one.say(watch={"matchId": match})
    for one in crowd:
        one.hear("snapshot")
    return time.monotonic() - began


def restart(rounds: int) -> None:
    """A start, and the loss of a node, with 128 long live matches."""
    with database_with_long_matches(live=True) as (database, ids):
        for _ in range(rounds):
            began = time.monotonic()
            with with_defaults(database) as server:
                login_ms(server.url)
                show("From the start to the first welcome",
                     f"{time.monotonic() - began:.2f} s",
                     f"all resumed {all_resumed_in(server.url, ids):.1f} s "
                     "later")

    with three_nodes() as cluster:
        settings = (cluster.folder / "node.conf").read_text()
        [url] = re.findall('database = "(.*)"', settings)
        subprocess.run(["psql", "-qv", "ON_ERROR_STOP=1", url], check=True,
                       input=sql_for_live_copies(128, node=1), text=True)
        began = time.monotonic()
        os.kill(dict(reversed(cluster.parts))["Node"], signal.SIGKILL)
        entrance = "http://" + cluster.nodes[-1]
        login_ms(entrance)
        welcomed = time.monotonic() - began
        resumed = all_resumed_in(
            entrance, [f"{number:016x}" for number in range(1001, 1129)])
        logs = "".join(log.read_text()
                       for log in cluster.folder.glob("node*.log"))
        lost = logs.count("out of the cluster") + logs.count("cannot renew")
        show("Leases lost or in doubt after that node is killed", str(lost),
             f"first welcome in {welcomed:.1f} s, all resumed {resumed:.1f} s "
             "later")

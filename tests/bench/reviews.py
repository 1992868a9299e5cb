"""What a full queue of reviews costs the moves and logins beside it."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from clients import Player
from neighbours import login_ms
from rig import Server, load, scratch_database, show, tilebout

PLAYERS, RATE, SECONDS = 1000, 5, 8
Figures = dict[str, float]


def play_matches(database: Path) -> tuple[list[str], str]:
    """Gives their ids, and a named player's token."""
    with tilebout(paced=False, database=database) as server:
        token = Player(server.url, name="ada").token
        load(server, 100, 0, 8)
    with closing(sqlite3.connect(database)) as rows:
        return [row[0] for row in rows.execute(
            "SELECT id FROM matches WHERE result IS NOT NULL")], token


@contextmanager
def full_queue(server: Server, ids: list[str]) -> Iterator[list[str]]:
    """Asks for another review whenever there is room. Lists the asked."""
    asked: list[str] = []
    full, over = threading.Event(), threading.Event()

    def keep_full() -> None:
        with closing(HTTPConnection(urlsplit(server.url).netloc)) as link:
            while len(asked) < len(ids) and not over.is_set():
                match = ids[len(asked)]
                link.request(
                    "GET", f"/api/v1/matches/{match}/review?wait=false")
                answer = link.getresponse()
                answer.read()
                if answer.status == 202:
                    asked.append(match)
                elif answer.status == 503:
                    full.set()
                    over.wait(0.1)
                else:
                    return

    asker = threading.Thread(target=keep_full, daemon=True)
    asker.start()
    if not full.wait(30):
        raise SystemExit("the queue of reviews did not fill")
    yield asked
    if not asker.is_alive():
        raise SystemExit("the queue of reviews did not stay full")
    over.set()
    asker.join()


def under_load(server: Server, token: str) -> Figures:
    logins: list[float] = []

    def log_in_for_most_of_a_second() -> None:
        end = time.monotonic() + 0.9
        while time.monotonic() < end:
            logins.append(login_ms(server.url, token=token))
            time.sleep(0.01)

    report = load(server, PLAYERS, RATE, SECONDS,
                  each_second=log_in_for_most_of_a_second)
    return {"A move's median": report["p50Ms"],
            "A move's p99": report["p99Ms"],
            "A login's median": median(logins),
            "A login's p99": quantiles(logins, n=100)[98]}


def review_queue(rounds: int) -> None:
    """A move and a login beside a full queue of reviews, and beside none."""
    alone: list[Figures] = []
    beside: list[Figures] = []
    finished = []
    with scratch_database() as played:
        ids, token = play_matches(played)
        for _ in range(rounds):
            with scratch_database() as copy, \
                    tilebout(database=shutil.copy(played, copy)) as server:
                alone.append(under_load(server, token))
            with scratch_database() as copy, \
                    tilebout(database=shutil.copy(played, copy)) as server, \
                    full_queue(server, ids) as asked:
                before = len(asked)
                beside.append(under_load(server, token))
                finished.append(len(asked) - before)
    for measure in alone[0]:
        full, empty = (median(one[measure] for one in side)
                       for side in (beside, alone))
        show(f"{measure}, with a full queue of reviews",
             f"{full / empty:.2f} x", f"{full:.2f} against {empty:.2f} ms")
    show("Reviews finished meanwhile", f"{median(finished):.0f}",
         f"in {SECONDS} s, on the server's own core")

"""The longest match that the default limits allow, and copies of it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from clients import Player, frame
from rig import scratch_database, tilebout

MOVES = 118_000
RULES = {"mode": "MODE_RACE", "boardSize": 8, "targetTile": 131072,
         "timeLimitMs": 3_600_000, "idleLimitMs": 600_000}


@dataclass
class Row:
    id: str
    opening: bytes
    result: bytes
    log: bytes

    def copy(self, number: int) -> "Row":
        new_id = f"{number:016x}"
        opening = self.opening.replace(self.id.encode(), new_id.encode())
        return Row(new_id, opening, self.result, self.log)


@cache
def played() -> Row:
    with scratch_database() as database:
        with tilebout(paced=False, database=database) as server:
            players = [Player(server.url), Player(server.url)]
            for player in players:
                player.say(seek={"rules": RULES})
            for player in players:
                player.hear("matchFound")
                player.say(ready={})
            for player in players:
                player.hear("snapshot")
            for first in range(1, MOVES // 2, 200):
                moves = b"".join(
                    frame(f'{{"move":{{"id":{i},'
                          f'"direction":{(1, 3, 2, 4)[i % 4]}}}}}')
                    for i in range(first, first + 200))
                for player in players:
                    player.link.sendall(moves + frame('{"resync":{}}'))
                    player.hear("snapshot")
            players[0].say(resign={})
            players[0].hear("matchEnded")
        with closing(sqlite3.connect(database)) as db:
            [row] = db.execute("SELECT id, opening, result, log FROM matches")
    return Row(*row)


def add_copies(database: str, count: int, live: bool) -> list[str]:
    """To a SQLite file that no server is using. Returns their ids."""
    rows = [played().copy(number) for number in range(count)]
    with closing(sqlite3.connect(database)) as db, db:
        for row in rows:
            added = db.execute(
                "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?)",
                (row.id, row.opening, None if live else row.result, row.log))
            if live:
                db.execute("INSERT INTO live_matches VALUES (?, 0)",
                           [added.lastrowid])
    return [row.id for row in rows]


def varint(number: int) -> bytes:
    low, high = number & 0x7f, number >> 7
    return bytes([low | 0x80]) + varint(high) if high else bytes([low])


def sql_for_live_copies(count: int, node: int) -> str:
    """For PostgreSQL: as if that node had played them from their start."""
    log = played().log
    script = ["BEGIN", "CREATE TEMP TABLE log AS"
              f" SELECT '\\x{log.hex()}'::bytea AS bytes"]
    for number in range(1001, 1001 + count):
        row = played().copy(number)
        part = b"\x08" + varint(number) + b"\x1a" + varint(len(log))
        head = b"\x0a" + varint(len(part) + len(log)) + part
        script += [
            f"INSERT INTO matches VALUES ({number}, '{row.id}',"
            f" '\\x{row.opening.hex()}', NULL, '')",
            f"INSERT INTO live_matches VALUES ({number}, {node}, 0)",
            f"INSERT INTO journal SELECT {node}, {(number << 31) - (1 << 63)},"
            f" '\\x{head.hex()}'::bytea || bytes FROM log"]
    return ";\n".join([*script, "COMMIT;"])

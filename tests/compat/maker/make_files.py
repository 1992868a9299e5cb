"""Makes a release's files: make_files.py ITS_PROGRAMS ITS_SOURCE NEW_FOLDER

It needs the `websockets` package and PostgreSQL. Tiles and tokens are random,
so no two runs give the same files. Those that are committed are never remade.
"""
import asyncio
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import client_files
from scripted_player import Json
from server_files import MODES, Server, crash_during_a_run, fill

POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"))

# Every form of line that the released server's manual allows.
CONFIG = """\ufeff# Saved by Notepad.\r
database = "old #1.db"  ; A quoted value may hold a comment's sign.\r
listen=127.0.0.1:0\r
metrics-listen = '127.0.0.1:0' # Any free port.\r
\r
sync-commits\r
log-format = json\r
move-interval-ms = 7\r
countdown-ms = 0\r
max-per-address = 1\r
trusted-network = 127.0.7.0/24, 127.0.8.1\r
"""


@contextmanager
def postgres() -> Iterator[str]:
    """Gives its URL. It listens only on a socket in its own folder."""
    user = "nobody" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        subprocess.run([POSTGRES / "initdb", "-D", "data", "-U", "tilebout",
                        "--no-sync", "--no-locale", "--encoding=UTF8"],
                       cwd=folder, user=user, check=True)
        with subprocess.Popen(
                [POSTGRES / "postgres", "-D", "data", "-h", "", "-k", folder],
                cwd=folder, user=user) as process:
            try:
                while subprocess.call([POSTGRES / "pg_isready", "-h", folder]):
                    assert process.poll() is None
                    time.sleep(0.1)
                yield f"postgresql://tilebout@/postgres?host={folder}"
            finally:
                process.send_signal(signal.SIGINT)


def write_facts(facts: Json, file: Path) -> None:
    lines = (f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}"
             for key, value in facts.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def make_sqlite(programs: Path, scratch: Path, out: Path) -> None:
    server = Server(programs, str(scratch / "tilebout.db"))
    with server.running():
        facts = asyncio.run(fill(server, scratch))
        for mode in MODES:
            (out / f"replays/{mode}.json").write_bytes(
                server.get("/api/v1/matches/" + facts["finished"][mode]))
        run = "/api/v1/runs/" + facts["runs"]["locked"]
        (out / "replays/run.json").write_bytes(server.get(run))
        (out / "replays/run.vrs").write_bytes(server.get(run + "?format=vrs"))
        facts["openRun"] = asyncio.run(crash_during_a_run(server))
    write_facts(facts, out / "sqlite.json")

    # Closing folds SQLite's own write-ahead log into the file. No row changes.
    with closing(sqlite3.connect(server.database)) as database:
        assert database.execute("SELECT count(*) FROM journal").fetchone()[0]
    shutil.copy(server.database, out / "sqlite.db")
    tokens = scratch / "tilebout/tokens" / server.address.replace(":", "_")
    shutil.copy(tokens / "robo.token", out)


def make_postgres(programs: Path, scratch: Path, out: Path) -> None:
    with postgres() as url:
        server = Server(programs, url)
        with server.running():
            facts = asyncio.run(fill(server, scratch))
            facts["openRun"] = asyncio.run(crash_during_a_run(server))
        write_facts(facts, out / "postgres.json")
        dump = subprocess.check_output([POSTGRES / "pg_dump", url], text=True)
    # An older psql does not know these two commands.
    (out / "postgres.sql").write_text(
        re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump))


def copy_migrations(source: Path, out: Path) -> None:
    for store in ("sqlite", "postgres"):
        header = (source / f"server/store/{store}_schema.hpp").read_text()
        scripts = re.findall(r'(?s)R"sql\((.*?)\)sql"', header)
        for number, script in enumerate(scripts, 1):
            (out / f"migrations/{store}-{number}.sql").write_text(script)


def write_config(programs: Path, scratch: Path, file: Path) -> None:
    """Requires that the released server starts by it."""
    file.write_bytes(CONFIG.encode())
    with subprocess.Popen([programs / "tilebout-server", "--config", file],
                          cwd=scratch, stdout=subprocess.PIPE) as server:
        assert server.stdout and b"listening on" in server.stdout.readline()
        server.terminate()


def make(programs: Path, source: Path, out: Path) -> None:
    for folder in ("migrations", "replays"):
        (out / folder).mkdir(parents=True)
    copy_migrations(source, out)
    client = programs / "tilebout"
    client_files.write_rosters(client, out / "rosters")
    client_files.train(client, out / "small.weights")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        write_config(programs, scratch, out / "server.conf")
        client_files.save_arena_replay(client, scratch,
                                       out / "replays/arena.json")
        client_files.run_for_time(client, scratch)
        shutil.copy(scratch / "tilebout/personal-bests.json", out)
        client_files.keep_game(client, scratch)
        shutil.copy(scratch / "tilebout/games/3x4.json", out / "game-3x4.json")
        shutil.copy(scratch / "tilebout/best-scores.json", out)
        make_sqlite(programs, scratch, out)
        make_postgres(programs, scratch, out)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    make(*(Path(argument).resolve() for argument in sys.argv[1:]))

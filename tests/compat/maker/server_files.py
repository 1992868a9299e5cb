"""Fills a database through the released server, and notes what it answers."""
import asyncio
import json
import subprocess
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from run_files import finish_runs, leave_run_open
from scripted_player import Json, Player, play, play_out, resign, start_match

MODES = ("race", "battle", "duel")

# The server saves each live match's log every 20 s.
SECONDS_TO_A_SAVED_LOG = 23


@dataclass
class Server:
    programs: Path
    database: str
    address: str = ""
    process: subprocess.Popen[str] | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """It ends by SIGKILL."""
        command = self.command(
            "--listen", "127.0.0.1:0", "--log-level", "warning",
            "--countdown-ms", "0", "--move-interval-ms", "0",
            "--message-rate", "0")
        with subprocess.Popen(command, stdout=subprocess.PIPE,
                              text=True) as process:
            try:
                assert process.stdout
                self.process = process
                self.address = process.stdout.readline().split("//")[1].strip()
                yield
            finally:
                process.kill()

    def command(self, *words: str) -> list[str]:
        return [str(self.programs / "tilebout-server"),
                "--database", self.database, *words]

    def get(self, target: str) -> bytes:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}{target}") as answer:
            return bytes(answer.read())


def rules(mode: str) -> Json:
    return {"mode": f"MODE_{mode.upper()}"}


async def finish_matches(server: Server,
                         players: dict[str, Player]) -> dict[str, str]:
    """Gives their ids."""
    ids = {}
    ada, bob = players["Ada"], players["bob"]
    for mode in MODES:
        await start_match([ada, bob], rules=rules(mode))
        await play_out([ada, bob])
        ids[mode] = ada.match_id

    for name, command in (("cy", "ban"), ("dee", "delete-player")):
        await start_match([players[name], ada], rules=rules("race"))
        await play([players[name], ada], 5)
        await resign(players[name], ada)
        ids[command] = ada.match_id
        subprocess.run(server.command(command, name), check=True)
    return ids


async def leave_matches_live(players: dict[str, Player]) -> dict[str, Json]:
    """Gives the tokens and the last snapshot of each."""
    tables = {"race": [players["Ada"], players["bob"]],
              "battle": [players["eve"], players["fay"]],
              "duel": [players["gus"], players["guest"]]}
    for mode, table in tables.items():
        await start_match(table, rules=rules(mode))
        await play(table, 8)

    # The duel stands still, so all of it comes to be in its log. The others
    # go on, so their last moves are only in the journal.
    for _ in range(SECONDS_TO_A_SAVED_LOG):
        await asyncio.sleep(1)
        await play(tables["race"] + tables["battle"], 1)

    # All the moves of this one are only in the journal.
    tables["house"] = [players["hal"]]
    await start_match(tables["house"], rules=rules("duel"), houseBotLevel=2)
    await play(tables["house"], 8)

    # A stone falls, and the house answers, within a second.
    await asyncio.sleep(1.5)
    return {name: {"tokens": [player.token for player in table],
                   "snapshot": await table[0].snapshot()}
            for name, table in tables.items()}


async def fill(server: Server, config_folder: Path) -> Json:
    """Gives the facts that tests compare with. The bot Robo saves a token."""
    subprocess.run(
        [server.programs / "tilebout", "bot", "--server", server.address,
         "--name", "Robo", "--house", "1", "--mode", "duel"],
        env={"XDG_CONFIG_HOME": str(config_folder)}, check=True)

    names = ("Ada", "bob", "cy", "dee", "eve", "fay", "gus", "hal", "ivy")
    players = {name: await Player.greeted(server.address, name=name)
               for name in names}
    players["guest"] = await Player.greeted(server.address)
    finished = await finish_matches(server, players)
    runs = await finish_runs(players["Ada"], players["bob"])

    await players["ivy"].say(
        challenge={"rules": {"mode": "MODE_DUEL", "boardSize": 3}})
    code = (await players["ivy"].hear("waiting"))["code"]
    live = await leave_matches_live(players)

    targets = [
        "/api/v1/live",
        *(f"/api/v1/leaderboard/{mode}" for mode in MODES),
        *(f"/api/v1/players/{name}" for name in ("Ada", "bob", "cy", "Robo")),
        *(f"/api/v1/matches/{match}" for match in finished.values()),
        *(f"/api/v1/runs/{run}" for run in runs.values()),
        f"/api/v1/runs/{runs['locked']}/tries",
        "/api/v1/runs?player=Ada", "/api/v1/records/3x4/score"]
    return {
        "welcomes": {name: player.last["welcome"]
                     for name, player in players.items()},
        "code": code, "finished": finished, "live": live,
        "runs": runs,
        "pages": {target: json.loads(server.get(target))
                  for target in targets}}


async def crash_during_a_run(server: Server) -> Json:
    """Gives the run's facts. The server would save a run whose player hangs
    up, so it is killed first."""
    player = await Player.greeted(server.address, name="jo")
    facts = await leave_run_open(player)
    assert server.process
    server.process.kill()
    server.process.wait()
    return facts

"""Gives a server something of every kind to show, by using it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory
from typing import Any

from clients import Player
from launching import BIN, output_of, request, wait_for


class Visitors(ExitStack):
    """Those whom it leaves connected stay until it is closed."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url
        self.config = self.enter_context(TemporaryDirectory())

    def tilebout(self, *words: object) -> str:
        return output_of("env", f"XDG_CONFIG_HOME={self.config}",
                         BIN / "tilebout", *words, "--server", self.url)

    def get(self, route: str) -> Any:
        answer = request(self.url, f"/api/v1/{route}")
        assert answer.status == 200, (route, answer.body)
        return answer.json()

    def connect(self, name: str = "") -> Player:
        player = Player(self.url, name=name)
        self.enter_context(closing(player))
        return player

    def bots(self, names: list[str], *flags: object) -> None:
        with ThreadPoolExecutor(len(names)) as threads:
            list(threads.map(lambda name: self.tilebout(
                "bot", "--strategy", "random", "--name", name, *flags), names))

    def play_matches(self, names: list[str], *flags: object) -> Any:
        """The MatchInfo of the last duel that the first of them played."""
        self.bots(names, "--mode", "duel", *flags)
        return self.get(f"players/{names[0]}")["matches"][0]["match"]

    def play_runs(self, name: str, count: int) -> str:
        self.bots([name], "--solo", "--board", "2x4", "--matches", count)
        return str(self.get(f"runs?player={name}")["runs"][0]["run"]["id"])

    def create_tournament(self, *flags: object) -> str:
        title = secrets.token_hex(4)
        self.tilebout("tournament", "create", "--name", "host",
                      "--title", title, "--mode", "race", *flags)
        return str(next(one["id"] for one
                        in self.get("tournaments")["tournaments"]
                        if one["settings"]["title"] == title))

    def manage(self, action: str, tournament: str) -> None:
        self.tilebout("tournament", action, tournament, "--name", "host")

    def play_tournament(self, names: list[str]) -> str:
        tournament = self.create_tournament("--format", "knockout",
                                            "--target", 16)
        route = f"tournaments/{tournament}"
        with ThreadPoolExecutor(1) as thread:
            playing = thread.submit(self.bots, names,
                                    "--tournament", tournament)
            wait_for("the entrants", lambda: playing.done() or len(
                self.get(route)["standings"]) == len(names))
            self.manage("start", tournament)
            playing.result()
        wait_for("the tournament's end",
                 lambda: "FINISHED" in self.get(route)["state"])
        return tournament

    def enter(self, tournament: str) -> None:
        player = Player(self.url, wantsStatus=True)
        self.enter_context(closing(player))
        player.say(enterTournament={"tournamentId": tournament})
        wait_for("the entry", lambda: len(
            self.get(f"tournaments/{tournament}")["standings"]))

    def begin_match(self) -> str:
        """A race in which nobody moves, and which lasts ten minutes."""
        pair = [self.connect(), self.connect()]
        for player in pair:
            player.say(seek={"rules": {"mode": "MODE_RACE",
                                       "timeLimitMs": 600_000,
                                       "idleLimitMs": 600_000}})
        for player in pair:
            match = player.hear("matchFound")["match"]["id"]
            player.say(ready={})
        return str(match)

    def begin_run(self, player: Player, **slot: str) -> str:
        """It has one to four moves, which are too few to end it."""
        player.say(openRun={"slot": slot})
        commitment = player.hear("runState")["nextCommitment"]
        player.say(startRun={"commitment": commitment})
        run = player.hear("runState")["run"]["run"]["id"]
        # One of these is a move, wherever the two tiles are.
        for number, way in enumerate(("UP", "LEFT", "DOWN", "RIGHT"), 1):
            player.say(runMove={"id": number, "direction": f"DIRECTION_{way}"})
        player.hear("runDelta")
        return str(run)

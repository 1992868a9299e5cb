"""A player who speaks the released protocol in JSON, one step at a time."""
import asyncio
import base64
import json
import os
from itertools import cycle
from typing import Any

from websockets.client import WebSocketClientProtocol, connect

Json = dict[str, Any]


class Player:
    def __init__(self, socket: WebSocketClientProtocol) -> None:
        self.socket = socket
        self.last: dict[str, Json] = {}  # The newest message of each kind.
        self.unread: list[Json] = []
        self.directions = cycle((1, 4, 2, 3))
        self.move_id = 0

    @classmethod
    async def greeted(cls, address: str, **hello: str) -> "Player":
        player = cls(await connect(f"ws://{address}/ws", max_queue=None,
                                   close_timeout=0))
        await player.say(hello=hello)
        await player.hear("welcome")
        return player

    @property
    def token(self) -> str:
        return str(self.last["welcome"]["token"])

    @property
    def match_id(self) -> str:
        return str(self.last["matchFound"]["match"]["id"])

    @property
    def seat(self) -> int:
        return int(self.last["matchFound"]["seat"])

    async def say(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))

    async def hear(self, *kinds: str) -> Json:
        """Reads up to the next message of one of these kinds."""
        while True:
            while not self.unread:
                frame = await asyncio.wait_for(self.socket.recv(), 30)
                self.unread = json.loads(frame)["messages"]
            [(kind, body)] = self.unread.pop(0).items()
            if kind == "error":
                raise RuntimeError(body["message"])
            self.last[kind] = body
            if kind in kinds:
                return self.last[kind]

    async def get_ready(self) -> None:
        await self.hear("matchFound")
        self.last.pop("matchEnded", None)
        entropy = base64.b64encode(os.urandom(16)).decode()
        await self.say(ready={"entropy": entropy})

    async def await_play(self) -> None:
        while "hold" in await self.hear("snapshot"):
            pass
        self.move_id = self.last["snapshot"]["lastMoveIds"][self.seat]

    async def try_move(self) -> None:
        """The server may refuse it, as when it changes nothing."""
        if "matchEnded" in self.last:
            return
        self.move_id += 1
        await self.say(move={"id": self.move_id,
                             "direction": next(self.directions)})
        while "matchEnded" not in self.last:
            body = await self.hear("delta", "moveRejected", "matchEnded")
            if self.move_id == body.get("id") or (
                    self.move_id == body.get("moveId")
                    and self.seat == body["seat"]):
                return

    async def snapshot(self) -> Json:
        await self.say(resync={})
        return await self.hear("snapshot")


async def start_match(players: list[Player], **seek: object) -> None:
    for player in players:
        await player.say(seek=seek)
    for player in players:
        await player.get_ready()
    for player in players:
        await player.await_play()


async def play(players: list[Player], rounds: int) -> None:
    for _ in range(rounds):
        for player in players:
            await player.try_move()


async def play_out(players: list[Player]) -> None:
    while any("matchEnded" not in player.last for player in players):
        await play(players, 1)


async def resign(loser: Player, winner: Player) -> None:
    await loser.say(resign={})
    for player in (loser, winner):
        await player.hear("matchEnded")

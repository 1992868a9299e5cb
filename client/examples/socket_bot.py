"""Plays one rated race over the WebSocket, with no help from `tilebout`.

    python3 socket_bot.py ws://127.0.0.1:2048/ws NAME

It needs the `websockets` package, and keeps its token in NAME.token.
"""
import asyncio
import base64
import json
import os
import sys
from pathlib import Path
from typing import Any

from websockets.client import connect

Message = dict[str, Any]

# Each way, as the step from a cell to the one that it would slide to.
WAYS = {"LEFT": (0, -1), "DOWN": (1, 0), "RIGHT": (0, 1), "UP": (-1, 0)}


def can_slide(cells: list[int], down: int, across: int) -> bool:
    return any(
        cells[4 * row + column] != 0
        and 0 <= row + down < 4 and 0 <= column + across < 4
        and cells[4 * (row + down) + column + across]
        in (0, cells[4 * row + column])
        for row in range(4) for column in range(4))


class Bot:
    def __init__(self, name: str) -> None:
        self.name = name
        self.token_file = Path(f"{name.lower()}.token")
        self.seat = 0
        self.cells: list[int] = []
        self.move_id = 0

    def hello(self) -> Message:
        if not self.token_file.exists():
            return {"hello": {"name": self.name, "bot": True}}
        token = self.token_file.read_text("utf-8-sig").strip()
        return {"hello": {"token": token}}

    def move(self) -> Message | None:
        self.move_id += 1
        for way, step in WAYS.items():
            if can_slide(self.cells, *step):
                return {"move": {"id": self.move_id,
                                 "direction": f"DIRECTION_{way}"}}
        return None

    def answer(self, kind: str, body: Message) -> Message | None:
        if kind == "error":
            sys.exit(body["message"])
        if kind == "welcome":
            if not self.token_file.exists():
                self.token_file.touch(0o600)
                self.token_file.write_text(body["token"])
            if not body["matchId"]:  # Otherwise that match goes on.
                return {"seek": {"rules": {"mode": "MODE_RACE"}}}
        if kind == "matchFound":
            self.seat = body["seat"]
            entropy = base64.b64encode(os.urandom(32)).decode()
            return {"ready": {"entropy": entropy}}
        if kind == "snapshot" and "hold" not in body:
            self.cells = body["boards"][self.seat]["cells"]
            self.move_id = body["lastMoveIds"][self.seat]
            return self.move()
        if kind == "delta" and body["seat"] == self.seat:
            for cell, value in zip(body["cells"], body["values"]):
                self.cells[cell] = value
            return self.move()
        return None


async def play(url: str, bot: Bot) -> None:
    async with connect(url) as socket:
        await socket.send(json.dumps(bot.hello()))
        async for frame in socket:
            for message in json.loads(frame)["messages"]:
                [(kind, body)] = message.items()
                if kind == "matchEnded":
                    won = body["result"].get("winner") == bot.seat
                    print(body["matchId"], "won" if won else "not won")
                    return
                if reply := bot.answer(kind, body):
                    await socket.send(json.dumps(reply))


if len(sys.argv) != 3:
    sys.exit(__doc__)
asyncio.run(play(sys.argv[1], Bot(sys.argv[2])))

"""Plays one rated race over the WebSocket, with no help from `tilebout`.

    python3 socket_bot.py ws://127.0.0.1:2048/ws NAME

It needs the `websockets` package, and keeps its token in NAME.token. Until it
has one, NAME.registration holds the key that makes it safe to ask again.
"""
import asyncio
import base64
import json
import os
import sys
import tempfile
from contextlib import suppress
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


def store(file: Path, secret: str) -> None:
    """Whole or not at all, with mode 0600, and only if it is not there."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secret)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, file)


class Bot:
    def __init__(self, name: str) -> None:
        self.name = name
        self.token_file = Path(f"{name.lower()}.token")
        self.key_file = Path(f"{name.lower()}.registration")
        self.key = ""
        self.seat = 0
        self.cells: list[int] = []
        self.move_id = 0

    def hello(self) -> Message:
        if not self.token_file.exists():
            store(self.key_file, os.urandom(32).hex())
            with suppress(FileNotFoundError):  # A twin has just finished.
                self.key = self.key_file.read_text()
        if not self.token_file.exists():
            return {"hello": {"name": self.name, "bot": True,
                              "registrationKey": self.key}}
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
            if self.key and body["code"] == "ERROR_CODE_BAD_MESSAGE":
                self.key = ""  # A server of version 0.1 knows no keys.
                return {"hello": {"name": self.name, "bot": True}}
            sys.exit(body["message"])
        if kind == "welcome":
            if not self.token_file.exists():
                store(self.token_file, body["token"])
            self.key_file.unlink(missing_ok=True)
            self.key = ""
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

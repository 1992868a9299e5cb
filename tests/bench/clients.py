"""Bare clients, which can also ask for much and read nothing."""

import json
import os
import socket
from typing import Any
from urllib.parse import urlsplit

UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n"
           b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
           b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


def connect(url: str, source: str, deaf: bool = False) -> socket.socket:
    link = socket.socket()
    if deaf:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.settimeout(60)
    link.bind((source, 0))
    link.connect(("127.0.0.1", urlsplit(url).port))
    return link


def get(target: str) -> bytes:
    return f"GET {target} HTTP/1.1\r\nHost: x\r\n\r\n".encode()


def frame(text: str) -> bytes:
    size, mask = len(text), os.urandom(4)
    length = (bytes([0x80 | size]) if size < 126
              else b"\xfe" + size.to_bytes(2, "big"))
    return b"\x81" + length + mask + bytes(
        byte ^ mask[i % 4] for i, byte in enumerate(text.encode()))


class Player:
    def __init__(self, url: str, source: str = "127.0.0.1",
                 deaf: bool = False, **hello: object) -> None:
        self.link = connect(url, source, deaf)
        self.link.sendall(UPGRADE)
        self.stream = self.link.makefile("rb")
        while self.stream.readline().strip():
            pass
        self.say(hello=hello)
        self.token: str = self.hear("welcome")["token"]

    def say(self, **message: object) -> None:
        self.link.sendall(frame(json.dumps(message)))

    def hear(self, kind: str) -> Any:
        """Drops all else, the rest of that frame too."""
        while True:
            size = self.stream.read(2)[1]
            if size >= 126:
                size = int.from_bytes(
                    self.stream.read(2 if size == 126 else 8), "big")
            text = self.stream.read(size)
            if f'{{"{kind}":'.encode() in text:
                return next(message[kind] for message
                            in json.loads(text)["messages"] if kind in message)

    def close(self) -> None:
        self.stream.close()
        self.link.close()

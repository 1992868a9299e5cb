"""TLS WebSockets that all open at once, move large messages, and fall idle.

    python3 tls_crowd.py PORT COUNT

prints a line once they are idle, and holds them until it is killed.
"""

import resource
import signal
import socket
import ssl
import sys
from contextlib import suppress

UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: crowd\r\nUpgrade: websocket\r\n"
           b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
           b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


class Peer:
    """It reads only when told to, so all can be in mid-handshake at once."""

    def __init__(self, context: ssl.SSLContext, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), 60)
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.tls = context.wrap_bio(self.incoming, self.outgoing)

    def shake_hands(self) -> bool:
        with suppress(ssl.SSLWantReadError):
            self.tls.do_handshake()
        self.socket.sendall(self.outgoing.read())
        return self.tls.version() is not None

    def receive(self) -> None:
        data = self.socket.recv(1 << 16)
        if not data:
            raise SystemExit("the server hung up")
        self.incoming.write(data)

    def write(self, data: bytes) -> None:
        self.tls.write(data)
        self.socket.sendall(self.outgoing.read())

    def read_through(self, mark: bytes) -> None:
        heard = b""
        while mark not in heard:
            try:
                heard += self.tls.read(1 << 16)
            except ssl.SSLWantReadError:
                self.receive()


def frame(json: str, size: int) -> bytes:
    return (b"\x81\xfe" + size.to_bytes(2, "big") + bytes(4)
            + json.encode().ljust(size))


def gather(port: int, count: int) -> list[Peer]:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    peers = [Peer(context, port) for _ in range(count)]
    for peer in peers:
        peer.shake_hands()
    for peer in peers:
        peer.receive()

    # Five pages come back, and then messages of the largest size go out.
    pages = b"GET / HTTP/1.1\r\nHost: crowd\r\n\r\n" * 5
    for peer in peers:
        while not peer.shake_hands():
            peer.receive()
        peer.write(pages + UPGRADE)
        peer.read_through(b"Sec-WebSocket-Accept")
        peer.write(frame('{"hello": {}}', 4096))
        peer.read_through(b"welcome")
    for peer in peers:
        peer.write(frame('{"ping": {}}', 4096) * 4
                   + frame('{"ping": {"id": 2048}}', 4096))
    for peer in peers:
        peer.read_through(b"2048")
    return peers


if __name__ == "__main__":
    crowd = gather(int(sys.argv[1]), int(sys.argv[2]))
    print(f"all {len(crowd)} are idle", flush=True)
    signal.pause()

"""Peers that misbehave in one way each. All listen on loopback.

    stand_ins.py KIND ARGUMENT...

prints "port N", and serves until it is killed.
"""

import asyncio
import sys
from asyncio import StreamReader, StreamWriter
from contextlib import suppress
from pathlib import Path

from websockets.server import WebSocketServerProtocol, serve


async def copy(source: StreamReader, sink: StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await source.read(1 << 16):
            sink.write(data)
    sink.close()


async def lose_welcome(reader: StreamReader, writer: StreamWriter) -> None:
    """PORT FILE: a proxy. While FILE is there, it keeps the Welcome."""
    server, to_server = await asyncio.open_connection("127.0.0.1", sys.argv[2])
    upstream = asyncio.create_task(copy(reader, to_server))
    if Path(sys.argv[3]).exists():
        writer.write(await server.readuntil(b"\r\n\r\n"))
        await server.read(1)
        print("kept a welcome", flush=True)
    else:
        await copy(server, writer)
    await upstream
    writer.close()


async def stall_nats(reader: StreamReader, writer: StreamWriter) -> None:
    """PORT FILE: a proxy. While FILE is there, TLS handshakes stall."""
    try:
        nats, to_nats = await asyncio.open_connection("127.0.0.1", sys.argv[2])
    except ConnectionError:
        return writer.close()
    if not Path(sys.argv[3]).exists():
        await asyncio.gather(copy(reader, to_nats), copy(nats, writer))
        return
    writer.write(await nats.readline())
    await reader.read(1)
    print("stalled a handshake", flush=True)
    await reader.read()


async def bad_link(reader: StreamReader, writer: StreamWriter) -> None:
    """PORT FILE: a proxy. While FILE is there, it loses all that is sent.

    It closes a connection at once if FILE says "closed", and otherwise only
    when FILE has gone.
    """
    def trouble() -> str | None:
        with suppress(FileNotFoundError):
            return Path(sys.argv[3]).read_text()
        return None

    async def carry(source: StreamReader, sink: StreamWriter) -> None:
        with suppress(ConnectionError):
            while (data := await source.read(1 << 16)) and trouble() is None:
                sink.write(data)

    server, to_server = await asyncio.open_connection("127.0.0.1", sys.argv[2])
    ways = [asyncio.create_task(carry(reader, to_server)),
            asyncio.create_task(carry(server, writer))]
    while trouble() is None and not any(way.done() for way in ways):
        await asyncio.sleep(0.02)
    while trouble() not in (None, "closed"):
        await asyncio.sleep(0.02)
    writer.close()
    to_server.close()
    await asyncio.gather(*ways)


async def answer(reader: StreamReader, writer: StreamWriter) -> None:
    """FILE: answers a request with the bytes of FILE, and hangs up."""
    await reader.readuntil(b"\r\n\r\n")
    writer.write(Path(sys.argv[2]).read_bytes())
    writer.close()


async def recite(socket: WebSocketServerProtocol) -> None:
    """FRAME...: answers each WebSocket message with the next, given in hex."""
    frames = sys.argv[2:]
    async for _ in socket:
        if not frames:
            print("heard one more", flush=True)
        else:
            await socket.send(bytes.fromhex(frames.pop(0)))


async def main() -> None:
    if sys.argv[1] == "recite":
        sockets = (await serve(recite, "127.0.0.1", 0)).sockets
    else:
        kinds = {kind.__name__: kind
                 for kind in (lose_welcome, stall_nats, bad_link, answer)}
        server = await asyncio.start_server(kinds[sys.argv[1]], "127.0.0.1", 0)
        sockets = server.sockets
    print("port", next(iter(sockets)).getsockname()[1], flush=True)
    await asyncio.Event().wait()


asyncio.run(main())

"""Asks for far more over TLS than the sockets hold, and only then reads it.

    slow_tls_reader.py PORT COUNT

prints how many different answers there were to COUNT requests for the page.
"""

import socket
import ssl
import sys
import time
from pathlib import Path


def unsent_to(port: int) -> int:
    """The bytes that wait in the kernel for that port."""
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines()[1:])
    return sum(int(row[4].split(":")[0], 16) for row in rows
               if row[2].endswith(f":{port:04X}"))


def await_full_socket(port: int) -> None:
    before = 0
    while (now := unsent_to(port)) == 0 or now != before:
        before = now
        time.sleep(0.1)


context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
context.check_hostname = False
context.verify_mode = ssl.CERT_NONE
count = int(sys.argv[2])

plain = socket.socket()
plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
plain.settimeout(40)
plain.connect(("127.0.0.1", int(sys.argv[1])))
with context.wrap_socket(plain) as tls, tls.makefile("rb") as answers:
    tls.sendall(b"GET / HTTP/1.1\r\nHost: slow\r\n\r\n" * count)
    await_full_socket(tls.getsockname()[1])
    pages = set()
    for _ in range(count):
        head = b""
        while (line := answers.readline()).strip():
            head += line.lower()
        size = int(head.split(b"content-length:")[1].split()[0])
        pages.add((head.split()[1], answers.read(size)))
print(len(pages))

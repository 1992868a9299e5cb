"""The programs under test, and HTTP requests to them."""

import http.client
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import urlsplit

SOURCE = Path(__file__).resolve().parents[2]
PACKAGE = SOURCE / "cmake/package"
BUILD = Path(os.environ.get("TILEBOUT_BUILD", SOURCE / "build/release"))
BIN = Path(os.environ.get("TILEBOUT_BIN", BUILD / "bin"))

# Long, since only a test that fails ever waits so many seconds.
PATIENCE = 90

# A scripted player answers no pings, and all clients have one address.
QUICK = ("--countdown-ms", 0, "--move-interval-ms", 0, "--message-rate", 0,
         "--max-per-address", 0, "--ping-interval-ms", 600_000)

Value = TypeVar("Value")


def wait_for(what: str, look: Callable[[], Value | None]) -> Value:
    deadline = time.monotonic() + PATIENCE
    while not (value := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return value


def output_of(*command: object, timeout: int = PATIENCE) -> str:
    ran = subprocess.run([str(word) for word in command], text=True,
                         capture_output=True, timeout=timeout)
    if ran.returncode != 0:
        raise AssertionError(f"{command} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def prometheus_program(name: str) -> str:
    unpacked = SOURCE / "build/tools/prometheus/usr/bin"
    found = shutil.which(name, path=f"{unpacked}:{os.environ['PATH']}")
    assert found, f"there is no {name}: scripts/test fetches it"
    return found


@dataclass
class Child:
    process: "subprocess.Popen[bytes]"
    log: Path

    def await_output(self, pattern: str) -> list[str]:
        """All matches, as soon as there is one."""
        def look() -> list[str]:
            ended = self.process.poll() is not None
            found: list[str] = re.findall(pattern, self.log.read_text())
            assert found or not ended, self.log.read_text()
            return found
        return wait_for(pattern, look)


@contextmanager
def started(*command: object) -> Iterator[Child]:
    """In a scratch folder. It ends with the test, even one that is killed."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as file, subprocess.Popen(
                ["setpriv", "--pdeathsig", "TERM", *map(str, command)],
                cwd=folder, stdout=file, stderr=file) as process:
            try:
                yield Child(process, log)
            finally:
                process.terminate()
                try:
                    process.wait(PATIENCE)
                finally:
                    process.kill()


@dataclass
class Serving:
    url: str
    metrics: list[str]  # The HOST:PORT of each node's metrics.


METRICS_LINE = r"metrics on http://(\S+)/metrics"


@contextmanager
def one_server() -> Iterator[Serving]:
    with started(BIN / "tilebout-server", "--listen", "127.0.0.1:0",
                 "--metrics-listen", "127.0.0.1:0", *QUICK) as server:
        metrics = server.await_output(METRICS_LINE)
        yield Serving(server.await_output(r"listening on (\S+)")[0], metrics)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0, server.log.read_text()


@contextmanager
def three_nodes() -> Iterator[Serving]:
    with started("env", f"TILEBOUT_BIN={BIN}", "CLUSTER_PORT=0",
                 SOURCE / "scripts/cluster", *QUICK) as cluster:
        url = cluster.await_output(r"Play at (\S+)/ ")[0]
        yield Serving(url, cluster.await_output(METRICS_LINE))


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def request(url: str, target: str, method: str = "GET",
            body: bytes | None = None, length: int | None = None,
            token: str = "") -> Answer:
    """`length` is a Content-Length to claim where there is no body."""
    with closing(http.client.HTTPConnection(urlsplit(url).netloc,
                                            timeout=PATIENCE)) as link:
        link.putrequest(method, target)
        if token:
            link.putheader("Authorization", f"Bearer {token}")
        if body is not None or length is not None:
            link.putheader("Content-Length", str(length or len(body or b"")))
        link.endheaders(body)
        answer = link.getresponse()
        return Answer(answer.status, answer.headers, answer.read())

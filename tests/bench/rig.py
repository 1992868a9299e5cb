"""A server and a load, each on a core of its own, and what they cost."""

import json
import os
import resource
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

BUILD = Path(__file__).resolve().parents[2] / "build/release"
CORES = sorted(os.sched_getaffinity(0))


def show(measure: str, value: str, detail: str = "") -> None:
    print(f"{measure:<50}{value:>11}  {detail}", flush=True)


@contextmanager
def running(command: Sequence[object], cores: Sequence[int],
            log: int) -> Iterator["subprocess.Popen[str]"]:
    def prepare() -> None:
        os.sched_setaffinity(0, cores)
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    with subprocess.Popen([str(word) for word in command], text=True,
                          stdout=subprocess.PIPE, stderr=log,
                          preexec_fn=prepare) as process:
        try:
            yield process
        finally:
            process.kill()


@dataclass
class Server:
    pid: int
    url: str
    is_relay: bool

    def cpu_seconds(self) -> float:
        """Of all its threads: this is clock_getcpuclockid(3)."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def kilobytes(self) -> float:
        """Resident, without mapped files, in thousands of bytes."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0]) * 1.024


@contextmanager
def listening(command: Sequence[object], cores: int, is_relay: bool,
              log: int = subprocess.DEVNULL) -> Iterator[Server]:
    with running(command, CORES[:cores], log) as process:
        assert process.stdout
        line = process.stdout.readline()
        if not line.startswith("listening on "):
            raise SystemExit(f"{command[0]} did not start")
        yield Server(process.pid, line.split()[-1], is_relay)


@contextmanager
def relay() -> Iterator[Server]:
    with listening([BUILD / "tests/bench/relay"], 1, True) as server:
        yield server


@contextmanager
def scratch_database() -> Iterator[Path]:
    """In the build folder, since /tmp may be memory and not a disk."""
    with TemporaryDirectory(dir=BUILD) as folder:
        yield Path(folder) / "bench.db"


@contextmanager
def tilebout(paced: bool = True, threads: int = 1,
             database: Path | None = None,
             log: int = subprocess.DEVNULL) -> Iterator[Server]:
    """It ends by SIGKILL."""
    with scratch_database() as fresh:
        command = [BUILD / "bin/tilebout-server", "--listen", "127.0.0.1:0",
                   "--database", database or fresh, "--threads", threads,
                   "--countdown-ms", 0, "--max-per-address", 0]
        if not paced:
            command += ["--move-interval-ms", 0, "--message-rate", 0]
        with listening(command, threads, False, log) as server:
            yield server


def load(server: Server, players: int, rate: float, seconds: int,
         flags: Sequence[object] = (),
         each_second: Callable[[], None] = lambda: None) -> dict[str, float]:
    """The load's own report, with the server's CPU and memory added."""
    command: list[object]
    if server.is_relay:
        command = [BUILD / "tests/bench/relay_load", server.url,
                   players, rate, seconds]
    else:
        command = [BUILD / "bin/tilebout", "load", "--json", *flags,
                   "--server", server.url, "--players", players,
                   "--rate", rate, "--seconds", seconds]
    empty = server.kilobytes()
    with running(command, CORES[1:2], subprocess.STDOUT) as process:
        assert process.stdout
        line = ""
        for line in process.stdout:
            if line.startswith("all "):
                cpu_at_start = server.cpu_seconds()
            elif line.startswith("{"):
                cpu = server.cpu_seconds() - cpu_at_start
                report: dict[str, float] = json.loads(line)
                if report["errors"]:
                    break
                return report | {
                    "busy": cpu / report["seconds"],
                    "cpuMicros": cpu * 1e6 / max(report["moves"], 1),
                    "kilobytes": server.kilobytes() - empty}
            elif " moves a second " in line:
                each_second()
        raise SystemExit(f"the load failed: {line}")

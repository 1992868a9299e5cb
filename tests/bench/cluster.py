"""What scripts/cluster starts, and what each part of it costs."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from rig import BUILD, Server, load


def cpu_micros(pid: int) -> float:
    """With that of its children."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    total = Server(pid, "", False).cpu_seconds() * 1e6
    for child in children:
        try:
            total += cpu_micros(int(child))
        except OSError:  # It has just ended, as a vacuum worker does.
            pass
    return total


@dataclass
class Cluster:
    entrance: Server
    parts: list[tuple[str, int]]
    metrics: list[str]
    nodes: list[str]
    folder: Path

    def spent(self) -> dict[str, float]:
        so_far = {"time": time.monotonic(), "busBytes": 0.0}
        for name, pid in self.parts:
            so_far[name] = so_far.get(name, 0) + cpu_micros(pid)
        for url in self.metrics:
            with urlopen(url) as answer:
                text = answer.read().decode()
            [count] = re.findall(r"\ntilebout_bus_bytes_total (\S+)", text)
            so_far["busBytes"] += float(count)
        return so_far

    def load(self, players: int, rate: float,
             seconds: int) -> dict[str, float]:
        """The load's report, with what each part spent on a move.

        Players who come in one rush are paired within their nodes. So they
        come one after the other, which puts opponents on different nodes.
        """
        samples: list[dict[str, float]] = []
        report = load(self.entrance, players, rate, seconds,
                      ["--arrivals", 1], lambda: samples.append(self.spent()))
        first, last = samples[0], samples[-1]
        moves = (last["time"] - first["time"]) * report["movesPerSecond"]
        return report | {key: (last[key] - first[key]) / moves
                         for key in first}


@contextmanager
def three_nodes() -> Iterator[Cluster]:
    command = [str(BUILD / "../../scripts/cluster"), "--threads", "1",
               "--countdown-ms", "0", "--max-per-address", "0"]
    with subprocess.Popen(
            command, text=True, stdout=subprocess.PIPE,
            env=os.environ | {"TILEBOUT_BIN": str(BUILD / "bin")}) as script:
        assert script.stdout
        try:
            said = ""
            while "The logs are in" not in said:
                line = script.stdout.readline()
                if not line:
                    raise SystemExit("the cluster did not start")
                said += line
            parts = [(name, int(pid)) for name, pid in
                     re.findall(r"(?m)^(\w+).*pid (\d+)", said)]
            [url] = re.findall(r"Play at (\S+)/", said)
            yield Cluster(Server(parts[-1][1], url, False), parts,
                          re.findall(r"metrics on (\S+)", said),
                          re.findall(r"(?m)^Node .*pid \d+ +(\S+)", said),
                          Path(re.findall(r"logs are in (\S+)\. ", said)[0]))
        finally:
            script.terminate()

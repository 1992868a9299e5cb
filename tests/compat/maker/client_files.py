"""The files that the released `tilebout` writes, or reads from a person."""
import json
import os
import pty
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

# As a spreadsheet or Notepad saves them.
ROSTERS = {
    "utf-8-bom": 'Name,Command\r\nMüller,steady\r\n"Zoë, Œuf",greedy\r\n'
                 '\r\n# Absent today\r\nTeam €,1\r\n'.encode("utf-8-sig"),
    "utf-16": "Name\tBot\r\nMüller\tsteady\r\nZoë, Œuf\tgreedy\r\n"
              "Team €\t1\r\n".encode("utf-16"),
    "windows-1252": "Müller;steady\r\nZoë, Œuf;greedy\r\n"
                    "Team €;1\r\n".encode("cp1252"),
}


def write_rosters(client: Path, folder: Path) -> None:
    """Requires that the released arena takes each."""
    folder.mkdir()
    for name, text in ROSTERS.items():
        (folder / f"{name}.csv").write_bytes(text)
        subprocess.run([client, "arena", "--roster", folder / f"{name}.csv",
                        "--matches", "2", "--seed", "1"], check=True)


def save_arena_replay(client: Path, scratch: Path, file: Path) -> None:
    subprocess.run([client, "arena", "steady", "greedy", "--mode", "battle",
                    "--size", "3", "--matches", "2", "--seed", "1",
                    "--replays", scratch / "arena"], check=True)
    file.write_bytes(min((scratch / "arena").iterdir()).read_bytes())


def train(client: Path, file: Path) -> None:
    subprocess.run([client, "train", file, "--shape", "small", "--games", "1",
                    "--threads", "1"], check=True)


def play_solo(client: Path, config_folder: Path, flags: list[str],
              file: str, is_enough: Callable[[str], bool]) -> None:
    """Plays on a terminal until that file of the config folder has enough."""
    saved = config_folder / "tilebout" / file
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
            [client, "solo", *flags], stdin=terminal, stdout=terminal,
            env={"XDG_CONFIG_HOME": str(config_folder), "TERM": "xterm",
                 "LINES": "24", "COLUMNS": "80"}) as game:
        while not saved.exists() or not is_enough(saved.read_text()):
            os.read(keyboard, 65536)
            os.write(keyboard, b"asdw")
            time.sleep(0.4)  # So that the times differ.
        game.terminate()
    os.close(keyboard)
    os.close(terminal)


def run_for_time(client: Path, config_folder: Path) -> None:
    """Plays a timed solo game, which leaves personal bests."""
    play_solo(client, config_folder, ["--timed", "--target", "32"],
              "personal-bests.json", lambda text: '"32"' in text)


def keep_game(client: Path, config_folder: Path) -> None:
    """Leaves an offline game unfinished, and a best score."""
    play_solo(client, config_folder, ["--board", "3x4"], "games/3x4.json",
              lambda text: len(json.loads(text)["moves"]) >= 12)

"""Runs clang-tidy on each unit of a build: tidy.py BUILD_FOLDER

A unit takes up to a minute, so one that has passed is not checked again until
its text, its flags, the checks or clang-tidy change. What has passed is noted
in ~/.cache/tilebout/tidy, which is safe to delete.
"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(sys.argv[1])
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache",
              "tilebout/tidy")
TOOL = (subprocess.check_output(["clang-tidy", "--version"])
        + (ROOT / ".clang-tidy").read_bytes())


def fingerprint(unit: dict[str, str]) -> str:
    words = shlex.split(unit["command"])
    flags = words[:words.index("-o")]
    text = subprocess.check_output([*flags, "-E", "-C", "-dD", unit["file"]],
                                   cwd=unit["directory"])
    whole = TOOL + " ".join(flags).encode() + text
    return hashlib.sha256(whole.replace(bytes(ROOT), b"")).hexdigest()


def passes(unit: dict[str, str]) -> bool:
    note = PASSED / fingerprint(unit)
    if note.exists():
        return True
    ran = subprocess.run(["clang-tidy", "--quiet", "-p", BUILD, unit["file"]],
                         capture_output=True, text=True)
    if ran.returncode != 0:
        print(ran.stdout + ran.stderr, end="", flush=True)
        return False
    note.touch()
    return True


PASSED.mkdir(parents=True, exist_ok=True)
# Generated sources end in .cc.
units = [unit
         for unit in json.loads((BUILD / "compile_commands.json").read_text())
         if not unit["file"].endswith(".cc")]
with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
    failed = list(pool.map(passes, units)).count(False)
print(f"clang-tidy: {failed} of {len(units)} units have findings")
sys.exit(failed > 0)

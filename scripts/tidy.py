"""Runs clang-tidy on the units of a build: tidy.py BUILD_FOLDER [PART...]

With parts, which are source files or folders, only on the units that hold
them. A unit that has passed is not checked again until its text, its flags,
the checks or clang-tidy change. What has passed is noted in
~/.cache/tilebout/tidy, which is safe to delete.
"""
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(sys.argv[1])
PARTS = [Path(part).resolve() for part in sys.argv[2:]]
TIDY = shutil.which("clang-tidy-22") or "clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache",
              "tilebout/tidy")
TOOL = (subprocess.check_output([TIDY, "--version"])
        + (ROOT / ".clang-tidy").read_bytes())


def holds(unit: dict[str, str], part: Path) -> bool:
    """A unit is one source file, or a generated one that includes several."""
    file = Path(unit["file"])
    included = re.findall(r'#include "(/.*)"', file.read_text())
    return any(Path(source).resolve().is_relative_to(part)
               for source in included or [file])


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
    ran = subprocess.run([TIDY, "--quiet", "-p", BUILD, unit["file"]],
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
for part in PARTS:
    if not any(holds(unit, part) for unit in units):
        sys.exit(f"{part} is no .cpp file of the build, nor a folder with one")
if PARTS:
    units = [unit for unit in units
             if any(holds(unit, part) for part in PARTS)]
with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
    failed = list(pool.map(passes, units)).count(False)
print(f"clang-tidy: {failed} of {len(units)} units have findings")
sys.exit(failed > 0)

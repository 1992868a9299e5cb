"""A program's commands and flags, as its --help gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from launching import BIN, output_of


@dataclass
class Command:
    program: str
    words: tuple[str, ...]  # Empty for the program itself.
    flags: dict[str, str]  # Each with all that the help says after it.
    subcommands: list[str]

    def __str__(self) -> str:
        return " ".join((self.program, *self.words))


def commands_of(program: str, *words: str) -> Iterator[Command]:
    """That command, and all that are under it."""
    text = output_of(BIN / program, *words, "--help")
    flags = dict(re.findall(r"(?m)^  (?:-.,)?(--[\w-]+)(.*(?:\n   .*)*)",
                            text))
    assert "--help" in flags, f"the help is laid out in a new way:\n{text}"
    listing = text.partition("\nSubcommands:\n")[2].partition("\n\n")[0]
    subcommands = re.findall(r"(?m)^  ([\w-]+)", listing)
    yield Command(program, words, flags, subcommands)
    for name in subcommands:
        yield from commands_of(program, *words, name)


def choices_in(flag_help: str) -> list[str]:
    """The values that a flag's help lists, as {a,b}, a, b or c, or 1 to 6."""
    if braces := re.search(r"{([\w,-]+)}", flag_help):
        return braces[1].split(",")
    text = re.split(r"\s{2,}", flag_help.strip())[-1]
    if listed := re.search(r"(?:^|: |, for )((?:[\w-]+, )*[\w-]+ or [\w-]+)"
                           r"(?:$| \(|,)", text):
        return re.split(r", | or ", listed[1])
    if span := re.search(r", (\d) to (\d)$", text):
        return [str(n) for n in range(int(span[1]), int(span[2]) + 1)]
    return []

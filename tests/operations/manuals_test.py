"""The manual pages, the completion and the sample config against --help."""

import re
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from help_tree import Command, choices_in, commands_of
from launching import BIN, PACKAGE, PATIENCE, output_of

TREES = {program: list(commands_of(program))
         for program in ("tilebout", "tilebout-server")}
COMMANDS = [command for tree in TREES.values() for command in tree]
SERVER = TREES["tilebout-server"][0]


def flags_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


class ManualPage:
    """A command has the .TP entries whose tags name it. An entry that says
    "options of" or "rules of" another command takes in that one's too."""

    def __init__(self, program: str) -> None:
        text = (PACKAGE / f"{program}.1").read_text().replace("\\-", "-")
        self.entries: dict[tuple[str, ...], str] = {}
        self.general = ""  # All that is in no command's entry.
        for section in re.split(r"(?m)^\.SH ", text):
            lead, *entries = re.split(r"(?m)^\.TP\n", section)
            self.general += lead
            for entry in entries:
                named = (self.commands_in(entry.partition("\n")[0]) if
                         lead.startswith(("COMMANDS", "DESCRIPTION")) else [])
                self.general += "" if named else entry
                for words in named:
                    self.entries[words] = self.entries.get(words, "") + entry

    @staticmethod
    def commands_in(tag: str) -> list[tuple[str, ...]]:
        """As in: .BR "tournament start" | hold " \\fIID\\fR" """
        plain = re.sub(r'^\.\w+|\\fI.*?\\fR|"', " ", tag)
        plain = re.split(r"\s[-\[A-Z]", plain)[0]
        first, *others = (tuple(re.findall(r"[a-z][a-z-]*", part))
                          for part in re.split(r"[|,]", plain))
        return [words for words in (first, *(
            first[:-1] + last for last in others if last)) if words]

    def flags_for(self, command: Command) -> set[str]:
        text = self.entries.get(command.words, "")
        for other in re.findall(r"(?:options|rules) of\n\.BR? ([\w-]+)", text):
            text += self.entries[(other,)]
        return flags_in(text + self.general)


class ManualPages(unittest.TestCase):
    maxDiff = None
    pages = {program: ManualPage(program) for program in TREES}

    def test_have_an_entry_for_each_command_and_for_no_other(self) -> None:
        for program, tree in TREES.items():
            self.assertEqual(set(self.pages[program].entries),
                             {one.words for one in tree
                              if not one.subcommands})

    def test_give_each_command_all_its_flags(self) -> None:
        self.assertEqual(
            [f"{command} {flag}" for command in COMMANDS
             for flag in command.flags
             if flag not in self.pages[command.program].flags_for(command)],
            [])

    def test_give_no_command_a_flag_that_it_lacks(self) -> None:
        stale = []
        for program, tree in TREES.items():
            page = self.pages[program]
            anywhere = {flag for one in tree for flag in one.flags}
            stale += [f"{program} {flag}"
                      for flag in flags_in(page.general) - anywhere]
            for one in tree:
                named = flags_in(page.entries.get(one.words, ""))
                stale += [f"{one} {flag}" for flag
                          in named - set(one.flags) - set(tree[0].flags)]
        self.assertEqual(stale, [])


class Completion(unittest.TestCase):
    maxDiff = None
    script = PACKAGE / "completion.bash"

    def offered(self, command: Command, *typed: str) -> list[str]:
        return output_of(
            "bash", "-c", 'source "$0"; COMP_WORDS=("$@"); '
            'COMP_CWORD=$(($# - 1)); _tilebout; echo "${COMPREPLY[@]}"',
            self.script, BIN / command.program, *command.words, *typed).split()

    def test_offers_exactly_the_subcommands_and_flags_of_each(self) -> None:
        for command in COMMANDS:
            inherited = SERVER.flags if command.program == str(SERVER) else {}
            self.assertCountEqual(self.offered(command, ""),
                                  command.subcommands, str(command))
            self.assertCountEqual(self.offered(command, "--"),
                                  command.flags | inherited, str(command))

    def test_offers_exactly_the_values_that_a_flags_help_lists(self) -> None:
        listed = {(str(command), flag): (choices_in(text), command)
                  for command in COMMANDS
                  for flag, text in command.flags.items() if choices_in(text)}
        self.assertIn(("tilebout bot", "--strategy"), listed,
                      "the search itself works")
        wrong = [(name, flag, choices, offered)
                 for (name, flag), (choices, command) in listed.items()
                 if (offered := self.offered(command, flag, "")) != choices]
        self.assertEqual(wrong, [])

    def test_has_values_only_for_flags_that_exist(self) -> None:
        cases = re.findall(r"(?m)^ +(--[\w| -]+)\)", self.script.read_text())
        self.assertIn("--strategy", cases, "the search itself works")
        self.assertEqual(flags_in(" ".join(cases)) - {
            flag for command in COMMANDS for flag in command.flags}, set())


class SampleConfig(unittest.TestCase):
    settings = re.findall(r"(?m)^(?:# )?(([a-z][a-z0-9-]*) = .*)",
                          (PACKAGE / "server.conf").read_text())

    def test_shows_each_of_the_servers_settings_once(self) -> None:
        self.assertCountEqual(
            [f"--{name}" for _, name in self.settings],
            set(SERVER.flags) - {"--help", "--version", "--config"})

    def test_has_values_that_the_server_takes(self) -> None:
        """With all of it in force, the first complaint is the one that comes
        after every line is read: that NATS needs PostgreSQL."""
        with TemporaryDirectory() as folder:
            config = Path(folder, "server.conf")
            config.write_text("\n".join(line for line, _ in self.settings))
            ran = subprocess.run(
                [BIN / "tilebout-server", "--config", config, "--database",
                 Path(folder, "tilebout.db"), "ban", "nobody"],
                text=True, capture_output=True, timeout=PATIENCE)
        self.assertIn("--nats needs a postgresql://", ran.stderr)

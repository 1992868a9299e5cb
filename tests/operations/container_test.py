"""What can be checked of the image and the compose file with no engine."""

import re
import signal
import subprocess
import unittest

import yaml

from help_tree import commands_of
from launching import (BIN, METRICS_LINE, PACKAGE, PATIENCE, SOURCE, started,
                       wait_for)

FOLDER = PACKAGE / "container"
DOCKERFILE = (FOLDER / "Dockerfile").read_text()
COMPOSE = (FOLDER / "compose.yaml").read_text()
ENVIRONMENT = dict(re.findall(r"(TILEBOUT_\w+)=(\S+)",
                              DOCKERFILE.partition("\nENV ")[2]))


class Container(unittest.TestCase):
    def test_health_check_passes_only_while_the_server_answers(self) -> None:
        def is_healthy() -> bool:
            return subprocess.run(
                [FOLDER / "health-check"], capture_output=True,
                env={"TILEBOUT_METRICS_LISTEN": address},
                timeout=PATIENCE).returncode == 0

        with started(BIN / "tilebout-server", "--listen", "127.0.0.1:0",
                     "--metrics-listen", "127.0.0.1:0") as server:
            [address] = server.await_output(METRICS_LINE)
            wait_for("health", is_healthy)
            server.process.send_signal(signal.SIGSTOP)
            try:
                wait_for("a frozen server to fail", lambda: not is_healthy())
            finally:
                server.process.send_signal(signal.SIGCONT)

    def test_every_variable_is_one_of_the_servers_options(self) -> None:
        flags = next(commands_of("tilebout-server")).flags
        names = [*ENVIRONMENT, *re.findall(r"TILEBOUT_\w+", COMPOSE)]
        self.assertIn("TILEBOUT_METRICS_LISTEN", ENVIRONMENT)
        for name in names:
            self.assertIn(name.replace("TILEBOUT_", "--").replace("_", "-")
                          .lower(), flags)

    def test_all_that_the_build_copies_is_there(self) -> None:
        copied = " ".join(re.findall(r"(?m)^COPY ([^-].*) \S+$", DOCKERFILE))
        for path in copied.split():
            self.assertTrue((SOURCE / path).exists(), path)
        folders = re.findall(r"add_subdirectory\((\w+)\)",
                             (SOURCE / "CMakeLists.txt").read_text())
        self.assertEqual(set(folders) - set(copied.split()), {"tests"})

    def test_the_balancer_has_every_node_and_each_trusts_it(self) -> None:
        services = yaml.safe_load(COMPOSE)["services"]

        def address_of(name: str) -> str:
            return str(services[name]["networks"]["default"]["ipv4_address"])

        nodes = [name for name, service in services.items()
                 if service["image"] == "tilebout"]
        port = ENVIRONMENT["TILEBOUT_LISTEN"].split(":")[1]
        config = FOLDER / services["haproxy"]["volumes"][0].split(":")[0]
        given = services["haproxy"]["environment"]
        self.assertEqual(
            [given[name] for name in re.findall(r'server \w+ "\${(\w+)}"',
                                                config.read_text())],
            [f"{address_of(node)}:{port}" for node in nodes])
        self.assertEqual({services[node]["environment"]
                          ["TILEBOUT_TRUSTED_PROXY"] for node in nodes},
                         {address_of("haproxy")})

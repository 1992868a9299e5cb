"""What the server counts of tournaments, runs and reviews."""

import re
import time
import unittest
from contextlib import ExitStack

from launching import SOURCE, one_server, request, wait_for
from visitors import Visitors


def metrics_text(address: str) -> str:
    return request(f"http://{address}", "/metrics").body.decode()


def metric_names(address: str) -> set[str]:
    return set(re.findall(r"(?m)^# TYPE (\w+)", metrics_text(address)))


class Metrics(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        server = stack.enter_context(one_server())
        self.address = server.metrics[0]
        self.visitors = stack.enter_context(Visitors(server.url))

    def value(self, series: str) -> float:
        found = re.search(rf"(?m)^tilebout_{re.escape(series)} (\S+)",
                          metrics_text(self.address))
        assert found, f"there is no {series}"
        return float(found[1])

    def expect(self, values: dict[str, int]) -> None:
        for series, value in values.items():
            wait_for(f"{series} to be {value}",
                     lambda: self.value(series) == value)

    def test_follow_tournaments_from_open_to_over(self) -> None:
        arena = self.visitors.create_tournament("--format", "arena")
        swiss = self.visitors.create_tournament()
        self.visitors.enter(swiss)
        self.expect({"tournaments_open": 2, "tournaments_running": 0,
                     "tournament_entrants": 1})
        self.visitors.manage("start", arena)
        self.expect({"tournaments_open": 1, "tournaments_running": 1})
        self.visitors.manage("cancel", swiss)
        self.expect({"tournaments_open": 0, "tournament_entrants": 0})
        for names in (["ada", "bob"], ["cy", "dee"]):
            self.visitors.play_tournament(names)
        self.expect({'tournaments_ended_total{state="finished"}': 2,
                     'tournaments_ended_total{state="cancelled"}': 1,
                     "tournaments_running": 1,
                     "tournament_write_failures_total": 0})

    def test_count_a_run_while_its_player_is_here(self) -> None:
        leaver, quitter = self.visitors.connect(), self.visitors.connect()
        for player in (leaver, quitter):
            self.visitors.begin_run(player, board="4x4")
        self.expect({"runs_live": 2})
        leaver.close()
        self.expect({"runs_live": 1})
        quitter.say(giveUpRun={})
        self.visitors.play_runs("ada", 2)
        self.expect({"runs_live": 0,
                     'runs_ended_total{reason="given_up"}': 1,
                     'runs_ended_total{reason="locked"}': 2,
                     'runs_ended_total{reason="damaged"}': 0})

    def test_tell_a_runs_moves_from_a_matchs_and_time_a_review(self) -> None:
        match = self.visitors.play_matches(["ada"], "--house", 1)["id"]
        run = self.visitors.play_runs("ada", 1)
        in_match, in_run = (len(self.visitors.get(route)["moves"])
                            for route in (f"matches/{match}", f"runs/{run}"))
        began = time.monotonic()
        self.visitors.get(f"runs/{run}/review")
        took = time.monotonic() - began
        self.expect({"run_moves_total": in_run,
                     "moves_total": in_match + in_run,
                     "review_seconds_count": 1})
        self.assertTrue(0 < self.value("review_seconds_sum") < took)

    def test_say_that_a_new_server_is_ready_and_when_it_started(self) -> None:
        self.assertEqual(self.value("ready"), 1)
        self.assertAlmostEqual(self.value("start_time_seconds"), time.time(),
                               delta=300)

    def test_are_those_that_the_docs_list(self) -> None:
        page = (SOURCE / "docs/operating.md").read_text()
        table = page.partition("| Metric, after")[2].partition("\n\n")[0]
        cells = re.findall(r"(?m)^\| (.*?) \|", table)
        listed = re.findall(r"`(\w+)", " ".join(cells))
        self.assertCountEqual([f"tilebout_{name}" for name in listed],
                              metric_names(self.address))

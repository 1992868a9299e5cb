"""The dashboard's and the alerts' queries, in a real Prometheus that scrapes
a cluster under load."""

import json
import re
import socket
import time
import unittest
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from alerts_test import expressions_by_alert
from launching import (PACKAGE, PATIENCE, prometheus_program, request, started,
                       three_nodes, wait_for)
from metrics_test import metric_names
from visitors import Visitors

DASHBOARD = json.loads((PACKAGE / "monitoring/dashboard.json").read_text())
PANELS = [panel for panel in DASHBOARD["panels"] if panel["type"] != "row"]
QUERIES = [(panel["title"], target["expr"])
           for panel in PANELS for target in panel["targets"]]

# These need series too. All other panels must show more than zero.
ZERO_WHEN_ALL_IS_WELL = {"Failed writes a minute", "Reviews in the queue",
                         "Packets sent again a minute"}


def selectors_in(expression: str) -> list[str]:
    """With one for each alternative of a matcher such as limit=~"a|b"."""
    found = []
    for selector in re.findall(r"\b(?:tilebout_\w+|up\b)(?:\{.*?\})?",
                               expression):
        choice = re.search(r'=~"(.*?)"', selector)
        found += [selector.replace(choice[0], f'="{value}"')
                  for value in choice[1].split("|")] if choice else [selector]
    return found


class Prometheus(ExitStack):
    def __init__(self, targets: list[str]) -> None:
        super().__init__()
        # A port that is bound and not listened on stays ours to hand over.
        reserved = self.enter_context(socket.socket())
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        self.url = f"http://{address}"

        config = Path(self.enter_context(TemporaryDirectory()), "config.yml")
        config.write_text(json.dumps({
            "global": {"scrape_interval": "1s"},
            "rule_files": [str(PACKAGE / "monitoring/alerts.yml")],
            "scrape_configs": [{"job_name": "tilebout",
                                "static_configs": [{"targets": targets}]}]}))
        self.enter_context(started(
            prometheus_program("prometheus"), f"--config.file={config}",
            "--storage.tsdb.path=data", f"--web.listen-address={address}",
        )).await_output("ready to receive web requests")

    def api(self, route: str, **query: str) -> Any:
        answer = request(self.url, f"/api/v1/{route}?{urlencode(query)}")
        assert answer.status == 200, (query, answer.body)
        return answer.json()["data"]

    def series(self, expression: str) -> Any:
        """With the values that Grafana would put in for its variables."""
        return self.api("query", query=expression.replace("$job", "tilebout")
                        .replace("$__rate_interval", "10m"))["result"]

    def has_data(self, title: str, expression: str) -> bool:
        values = [float(one["value"][1]) for one in self.series(expression)]
        if title in ZERO_WHEN_ALL_IS_WELL:
            return any(value >= 0 for value in values)
        return any(value > 0 for value in values)


def load(visitors: Visitors) -> None:
    visitors.tilebout("load", "--players", 10, "--seconds", 1)
    visitors.play_tournament(["ada", "bob"])
    visitors.get(f"runs/{visitors.play_runs('ada', 1)}/review")
    visitors.enter(visitors.create_tournament())
    visitors.manage("start", visitors.create_tournament("--format", "arena"))
    visitors.begin_match()
    visitors.begin_run(visitors.connect(), board="4x4")
    visitors.connect().say(seek={"rules": {"mode": "MODE_DUEL"}})
    visitors.connect().say(tooLongForAMessage="x" * 20_000)


class UnderLoad(unittest.TestCase):
    prometheus: Prometheus
    names: set[str]

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cluster = stack.enter_context(three_nodes())
        cls.names = metric_names(cluster.metrics[0])
        cls.prometheus = stack.enter_context(Prometheus(cluster.metrics))
        # A rate needs a sample from before the load.
        wait_for("a scrape of each node",
                 lambda: len(cls.prometheus.series("tilebout_ready")) == 3)
        load(stack.enter_context(Visitors(cluster.url)))

    def without_data(self, queries: list[tuple[str, str]]) -> list[Any]:
        """Those that stay so, while scrapes catch up with the load."""
        deadline = time.monotonic() + PATIENCE / 3
        while queries and time.monotonic() < deadline:
            queries = [query for query in queries
                       if not self.prometheus.has_data(*query)]
            time.sleep(0.2)
        return queries

    def test_every_query_has_data_with_the_labels_of_its_legend(self) -> None:
        self.assertEqual(self.without_data(QUERIES), [])
        for target in (one for panel in PANELS for one in panel["targets"]):
            labels = re.findall(r"{{(\w+)}}", target.get("legendFormat", ""))
            for series in self.prometheus.series(target["expr"]):
                self.assertCountEqual(labels, set(series["metric"])
                                      - {"__name__", "job"}, target["expr"])

    def test_a_wrong_name_and_a_flat_line_are_no_data(self) -> None:
        for query in ("sum(tilebout_conections)",
                      "sum(tilebout_commit_failures_total) * 0",
                      "histogram_quantile(0.5, tilebout_commit_seconds_sum)"):
            self.assertFalse(self.prometheus.has_data("Players", query), query)

    def test_every_selector_of_panels_and_alerts_finds_series(self) -> None:
        for expression in [*(query for _, query in QUERIES),
                           *expressions_by_alert().values()]:
            self.assertTrue(selectors_in(expression), expression)
            for selector in selectors_in(expression):
                self.assertTrue(self.prometheus.series(selector), selector)

    def test_prometheus_loads_every_alert(self) -> None:
        self.assertCountEqual(
            [rule["name"] for group in self.prometheus.api("rules")["groups"]
             for rule in group["rules"]], expressions_by_alert())

    def test_the_variable_finds_the_job(self) -> None:
        query = DASHBOARD["templating"]["list"][-1]["query"]
        [(metric, label)] = re.findall(r"label_values\((\w+), (\w+)\)", query)
        self.assertEqual(self.prometheus.api(f"label/{label}/values",
                                             **{"match[]": metric}),
                         ["tilebout"])

    def test_every_metric_is_on_a_panel(self) -> None:
        shown = {name.removesuffix("_bucket") for _, query in QUERIES
                 for name in re.findall(r"tilebout_\w+", query)}
        self.assertEqual(shown, self.names)


class Layout(unittest.TestCase):
    def test_panels_have_their_own_ids_and_places(self) -> None:
        ids = [panel["id"] for panel in DASHBOARD["panels"]]
        self.assertEqual(len(ids), len(set(ids)))
        cells = [(box["x"] + x, box["y"] + y)
                 for box in (panel["gridPos"] for panel in DASHBOARD["panels"])
                 for x in range(box["w"]) for y in range(box["h"])]
        self.assertEqual(len(cells), len(set(cells)))
        self.assertLess(max(cells)[0], 24)

    def test_panels_follow_the_chosen_source_and_job(self) -> None:
        for panel in PANELS:
            self.assertEqual(panel["datasource"]["uid"], "${datasource}")
        for _, query in QUERIES:
            for selector in selectors_in(query):
                self.assertIn('job="$job"', selector)

"""The alert rules. dashboard_test.py holds their names to a real server."""

import re
import unittest
from pathlib import Path

import yaml

from launching import PACKAGE, SOURCE, output_of, prometheus_program

RULES = PACKAGE / "monitoring/alerts.yml"
CASES = Path(__file__).with_suffix(".yml")


def expressions_by_alert() -> dict[str, str]:
    return {rule["alert"]: rule["expr"]
            for group in yaml.safe_load(RULES.read_text())["groups"]
            for rule in group["rules"]}


class Alerts(unittest.TestCase):
    def test_fire_in_the_cases_that_they_should(self) -> None:
        output_of(prometheus_program("promtool"), "test", "rules", CASES)

    def test_each_have_a_case_that_fires_and_one_that_does_not(self) -> None:
        tried = {(case["alertname"], bool(case["exp_alerts"]))
                 for group in yaml.safe_load(CASES.read_text())["tests"]
                 for case in group["alert_rule_test"]}
        self.assertEqual(tried, {(name, fires) for fires in (True, False)
                                 for name in expressions_by_alert()})

    def test_are_those_that_the_docs_list(self) -> None:
        page = (SOURCE / "docs/monitoring.md").read_text()
        self.assertCountEqual(re.findall(r"(?m)^\| `(Tilebout\w+)`", page),
                              expressions_by_alert())

"""Runs that take turns, and their figures as a median with its range."""

from collections.abc import Callable, Sequence
from statistics import median

from rig import show

Report = dict[str, float]
Rounds = list[Report]  # One run's reports, a round each.


def in_turn(rounds: int, *runs: Callable[[], Report]) -> list[Rounds]:
    """Every other round goes backwards, so that a machine that speeds up or
    slows down favours no run."""
    reports: list[Rounds] = [[] for _ in runs]
    for number in range(rounds):
        for run, its in list(zip(runs, reports))[::-1 if number % 2 else 1]:
            its.append(run())
    return reports


def each(key: str, reports: Rounds, scale: float = 1) -> list[float]:
    return [report[key] * scale for report in reports]


def usual(key: str, reports: Rounds) -> float:
    return median(each(key, reports))


def ratios(ones: Sequence[float], others: Sequence[float]) -> list[float]:
    """Round by round, since only runs that are close in time compare."""
    return [one / other for one, other in zip(ones, others, strict=True)]


def show_spread(measure: str, values: Sequence[float], unit: str,
                detail: str = "") -> None:
    spread = f"{min(values):.2f} to {max(values):.2f}"
    show(measure, f"{median(values):.2f} {unit}",
         f"{spread}; {detail}" if detail else spread)

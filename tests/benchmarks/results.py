"""The goals, the tables of figures, and the summary that ends a run."""

import traceback
from collections import defaultdict
from contextlib import contextmanager
from statistics import median, quantiles
from typing import NamedTuple


class Goal(NamedTuple):
    """One that the summary reports."""

    name: str
    ratio: float


KEY = Goal("A key, against the stock tracker's median", 0.2)
SLOW_KEY = Goal("Its 95th percentile", 0.4)
LAUNCH = Goal("Launch to the first key answered, against the bare app", 1.5)
FORECAST = Goal("The default forecast, against the bare app's launch", 5)
UNBOUND_RUNS = Goal("2,000 runs in `unbound`, against `d20`'s rolls", 0.3)
RUNS_IN_ANY_GAME = Goal("2,000 runs in the other games", 1)
FORM = Goal("A form, the palette or help, against the stock tracker's key", 2)
MEMORY = Goal("Memory at 10,000 steps, against the bare app", 2)

FAILED = []
_RATIOS = defaultdict(dict)
_GROWTH = []


@contextmanager
def going_on(name):
    """A failure is shown, and loses no other figure."""
    try:
        yield
    except Exception:
        FAILED.append(name)
        print(f"\n{name} FAILED:\n{traceback.format_exc()}", flush=True)


def heading():
    print("| Measure | Topout | Against | Ratio | Goal |\n|---|---|---|---|---|")


def row(measure, ours, theirs, goal, unit="ms"):
    """`goal` is a `Goal`, or a bare ratio."""
    if isinstance(goal, Goal):
        _RATIOS[goal][measure], goal = ours / theirs, goal.ratio
    verdict = "met" if ours / theirs <= goal else "MISSED"
    scale = 1000 if unit == "ms" else 1
    figures = f"{ours * scale:,.1f} {unit} | {theirs * scale:,.1f} {unit} | {ours / theirs:.2f}"
    print(f"| {measure} | {figures} | {goal:g} {verdict} |", flush=True)


def key_rows(measure, times, stock_times):
    row(f"{measure}, median", median(times), median(stock_times), KEY)
    slow_keys_row(measure, times, stock_times)


def slow_keys_row(measure, times, stock_times):
    row(f"{measure}, 95th percentile", quantiles(times, n=20)[-1], median(stock_times), SLOW_KEY)


def growth_table(usual, large):
    """Each holds seconds, by name."""
    lines = ["| Milliseconds | Usual | Ten times as large | Growth |", "|---|---|---|---|"]
    for name in filter(large.__contains__, usual):
        one, ten = usual[name] * 1000, large[name] * 1000
        lines.append(f"| {name} | {one:,.0f} | {ten:,.0f} | {ten / one:.1f} |")
    print(*lines, sep="\n", flush=True)
    return lines


def keep_for_the_summary(lines):
    _GROWTH.extend(["", *lines])


def summary():
    print("\n## Summary\n\n| Measure | Range | Median | Goal | Met | The worst |\n|---|---|---|---|---|---|")
    for goal, by_case in _RATIOS.items():
        ratios, worst = by_case.values(), max(by_case, key=by_case.get)
        met = f"{sum(ratio <= goal.ratio for ratio in ratios)} of {len(ratios)}"
        figures = f"{min(ratios):.2f} to {max(ratios):.2f} | {median(ratios):.2f}"
        print(f"| {goal.name} | {figures} | {goal.ratio:g} | {met} | {worst} |")
    print(*_GROWTH, sep="\n")
    if FAILED:
        print(f"\nThese FAILED, and their figures are missing: {'; '.join(dict.fromkeys(FAILED))}.")

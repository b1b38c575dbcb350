"""Forecasts against a bare app's launch and the d20 package, and advice and the largest scenes against a forecast."""

import json
import subprocess
import time
from functools import partial

import d20
import tomlkit

from benchmarks.inputs import EVERY_GAME, GAMES, scene_file, write_scene
from benchmarks.launch import bare_launch
from benchmarks.measures import (
    SIZE,
    TOPOUT,
    family,
    medians_in_turn,
    megabytes,
    shown_after,
    started,
    wait_for_bytes,
    wait_until_idle,
    whole_process,
)
from benchmarks.results import (
    FORECAST,
    RUNS_IN_ANY_GAME,
    UNBOUND_RUNS,
    going_on,
    heading,
    row,
)
from support.terminal import Terminal
from topout.storage.scenes import SAMPLES, load_scene
from topout_rules import limits
from topout_rules.core import rules_called
from topout_rules.forecast import quick_figures

RUNS = 2000
_DICE = {"unbound": "2d10+3", "combined": "2d10+3", "artifact": "1d100", "5e": "1d20+3", "pf2e": "1d20+3"}
_DICE |= {"2d6": "2d6+1", "3d6": "3d6", "d20": "1d20+3", "under": "1d20", "percentile": "1d100", "fudge": "4d3"}
_DICE |= {"highest": "2d6", "sixes": "4d6", "wild": "1d8+1d6"}  # As plain sums, which spares `d20` the counting.
_ordinary_forecast = partial(whole_process, "forecast", "gull-stair")


def _plain_wall(folder, game, metres):
    """For the game's stock party, with a ledge every 10 m."""
    sections, party = [{"length": "10 m", "ledge": True}] * (metres // 10), list(rules_called(game).stock_climbers)
    return write_scene(folder / f"plain-{game}-{metres}.toml", rules=game, defences=[], section=sections, climber=party)


def _raid(folder, game):
    """A scene for an evening: the stock party, a fork, a foe, a clock and three events."""
    rules = rules_called(game)
    ways = [{"name": "Gutter", "holds": "large"}, {"name": "Buttress"}]
    sections = [
        {"length": "6 m", "angle": 60, "ledge": True},
        {"length": "8 m", "angle": 75, "ledge": True, "way": ways},
        {"length": "6 m", "holds": "large"},
    ]
    events = [
        {"when": "fail", "way": "Gutter", "do": ["tick Alarm"]},
        {"when": "height 14 m", "once": True, "text": "A shutter opens."},
        {"when": "clock Alarm", "do": ["hide Archer"] if rules.foes else ["say The bell rings."]},
    ]
    foes = [{**rules.foes.stock[0], "height": "top", "appears": "round 9"}] if rules.foes else []
    stakes = {"clock": [{"name": "Alarm", "size": 4}], "event": events, "foe": foes}
    party = list(rules.stock_climbers)
    return write_scene(folder / f"raid-{game}.toml", rules=game, section=sections, climber=party, **stakes)


def _by_its_own_rules(scene):
    """Without the house rules that keep a climb going for keys to be timed on."""
    tables = tomlkit.parse(scene.read_text())
    del tables["house"]
    return write_scene(scene, **tables)


def _default_forecast(name, scene, game=None, repeats=3, goal=FORECAST):
    """In the app, it is the first forecast since the launch. That is left out for a game from a file, to save time."""
    with going_on(name):
        times = medians_in_turn({"ours": partial(whole_process, "forecast", scene), "bare": bare_launch}, repeats)
        row(f"{name}, the whole process", times["ours"], times["bare"], goal)
        if game is None or game in GAMES:
            with started([TOPOUT, "play", scene]) as terminal:
                first_figures = shown_after(terminal, "%", b"Reaches goal")
            row(f"{name}, first figures in the app", first_figures, times["bare"], 1)


def _default_forecasts(folder):
    for sample in SAMPLES:
        _default_forecast(f"`{sample}`", sample)
    for game in EVERY_GAME:
        _default_forecast(f"A raid, `{game}`", _raid(folder, game), game)


def _long_forecasts(folder):
    for game in EVERY_GAME:
        climb = _by_its_own_rules(scene_file(folder, game, climbers=5, sections=10, metres=200, foes=2, events=3))
        _default_forecast(f"200 m with events, `{game}`", climb, game, repeats=1, goal=FORECAST.ratio)


def _seconds_a_roll(dice, count=10_000):
    began = time.perf_counter()
    for _ in range(count):
        d20.roll(dice)
    return (time.perf_counter() - began) / count


def _rolls_in(forecast):
    """In all of its runs. A what-if that changes nothing repeats the scene's own figures, and was never played."""
    cases = [forecast, *(forecast[key] for key in ("with_rope", "with_leader_rope", "with_kit"))]
    return round(sum({case["runs"] * case["rolls"] for case in cases}))


def _against_d20(folder, game):
    command = [TOPOUT, "forecast", _plain_wall(folder, game, 30), "--runs", str(RUNS), "--json"]
    before, began = _seconds_a_roll(_DICE[game]), time.perf_counter()
    output = subprocess.check_output(command)
    ours, after = time.perf_counter() - began, _seconds_a_roll(_DICE[game])
    rolls, goal = _rolls_in(json.loads(output)), UNBOUND_RUNS if game == "unbound" else RUNS_IN_ANY_GAME
    row(f"`{game}`, {RUNS:,} runs, against {rolls:,} rolls by `d20`", ours, rolls * (before + after) / 2, goal)


def _verdict():
    def after_a_change(terminal):
        seconds = shown_after(terminal, next(changes), b" rounds, ")
        wait_until_idle(terminal)
        return seconds

    changes = iter("yuyuy")
    with started([TOPOUT, "edit", "gull-stair"]) as terminal:
        terminal.send("jjj")
        wait_until_idle(terminal)
        times = medians_in_turn({"ours": partial(after_a_change, terminal), "usual": _ordinary_forecast}, 3)
    row("The editor's verdict after a change", times["ours"], times["usual"], 0.3)


def _suggestion(folder, game):
    """From the first frame of a climb that is in trouble, until it offers a remedy."""
    walls = (_plain_wall(folder, game, metres) for metres in (30, 60, 120, 240))
    scene = next(wall for wall in walls if quick_figures(load_scene(wall)).troubles)
    with Terminal([TOPOUT, "play", scene], SIZE) as terminal:
        wait_for_bytes(terminal, b"Quit")
        seconds = shown_after(terminal, "", b"does that")
    row(f"A suggestion in play, `{game}`", seconds, _ordinary_forecast(), 3)


def _largest(folder, game):
    scene = scene_file(folder, game, limits.CLIMBERS, limits.SECTIONS, limits.METRES - 5, limits.FOES, limits.HAZARDS)
    scene, began, peak = _by_its_own_rules(scene), time.perf_counter(), 0
    with subprocess.Popen([TOPOUT, "forecast", scene], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, sum(map(megabytes, family(process))))
            time.sleep(0.03)
    assert process.returncode == 0
    row(f"The largest scene, `{game}`", time.perf_counter() - began, _ordinary_forecast(), 3)
    return peak


def run(folder):
    heading()
    _default_forecasts(folder)
    for game in EVERY_GAME:
        with going_on(f"{RUNS:,} runs in `{game}`"):
            _against_d20(folder, game)


def run_advice(folder):
    heading()
    _long_forecasts(folder)
    with going_on("The editor's verdict"):
        _verdict()
    for game in GAMES:
        with going_on(f"A suggestion in `{game}`"):
            _suggestion(folder, game)
    peaks = [_largest(folder, game) for game in GAMES]
    row("Their highest peak of memory, workers included, against the limit", max(peaks), 200, 1, "MB")

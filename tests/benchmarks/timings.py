"""The quick wall, a stunt, a game from a file, the HTML replay and the recap, on scenes that are new at each run.

A usual wall has 4 climbers, 2 foes, 5 sections, 2 clocks and 6 events, and an evening is 3 walls of up to 60 steps.
The large wall has ten times as many of each, and of steps. The quick wall has ten times the height and the party.
"""

import os
from functools import partial
from random import Random, SystemRandom
from statistics import median

from benchmarks.dialogs import to_the_last_byte
from benchmarks.inputs import FILE_GAMES, write_scene
from benchmarks.launch import first_step
from benchmarks.measures import TOPOUT, drawn_after, in_turn, shown_after, started, wait_until_idle, whole_process
from benchmarks.results import going_on, growth_table, keep_for_the_summary
from topout.climb.session import Session
from topout.settings import remember
from topout.storage.files import data_folder, make_folder
from topout.storage.scenes import load_scene
from topout_rules import Table, rules_called

_WALLS, _STEPS = 3, 60


def _median_of(measure, rounds=3):
    return median(in_turn({"it": measure}, rounds)["it"])


def _named(random, stock, count):
    def name():
        return "".join(random.choice("bdfghklmnprstv") + random.choice("aeiou") for _ in range(4)).title()

    return [{**random.choice(stock), "name": name()} for _ in range(count)]


def _made_up(path, game, scale, random):
    def section(may_fork):
        rock = {"angle": random.choice((60, 75, 90, 90, 105)), "ledge": random.random() < 0.5}
        fork = {"way": [{"name": "Left", "holds": "large"}, {"name": "Right"}]} if random.random() < 0.2 else {}
        return {"length": f"{random.randint(4, 9)} m", **rock, **(fork if may_fork else {})}

    def event():
        when = random.choice((f"height {random.randint(2, 19 * scale)} m", f"round {random.randint(2, 9)}", "fail"))
        does = random.choice(({"text": "Grit rattles down."}, {"do": [f"tick {random.choice(clocks)['name']}"]}))
        return {"when": when, "once": True, **does}

    rules, clocks = rules_called(game), _named(random, [{"size": 4}, {"size": 8}], 2 * scale)
    foes = _named(random, rules.foes.stock, 2 * scale) if rules.foes else []
    return write_scene(
        path,
        rules=game,
        house={"roll_each": "move"},
        section=[section(may_fork=place > 0) for place in range(5 * scale)],
        climber=[one | {"hp": 200} for one in _named(random, rules.stock_climbers, 4 * scale)],
        foe=[foe | {"height": "top"} for foe in foes],
        clock=clocks,
        event=[event() for _ in range(6 * scale)],
    )


def _quick_wall(folder, scale, random):
    party = _named(random, rules_called("5e").stock_climbers, 4 * scale)
    write_scene(make_folder(data_folder("parties")) / "ours.toml", rules="5e", climber=party)
    remember("rules", "5e")
    remember("party", "ours.toml")
    height, dc = str(random.randint(20, 60) * scale), str(random.randint(10, 15))
    with started([TOPOUT]) as terminal:
        drawn_after(terminal, "i")
        wait_until_idle(terminal)
        times = {"The quick wall: its forecast, from the last key": shown_after(terminal, f"{height}\t{dc}", b" round")}
        times["The quick wall: from Enter to the climb"] = shown_after(terminal, "\r", b"Undo")
    return times


def _stunt(folder, scale, random):
    def one_try():
        terminal.send("/jump")
        wait_until_idle(terminal)
        opening = shown_after(terminal, "\r", b"Try something")
        wait_until_idle(terminal)
        trying = drawn_after(terminal, "\r*")  # The app rolls.
        shown_after(terminal, "u", b"Undone")
        return opening, trying

    with started([TOPOUT, "play", _made_up(folder / "stunt.toml", "5e", scale, random)]) as terminal:
        opening, trying = zip(*in_turn({"it": one_try}, 3)["it"], strict=True)
    return {"A stunt: its form": median(opening), "A stunt: sending it, and its roll": median(trying)}


def _game_from_a_file(folder, scale, random):
    scene = _made_up(folder / "file.toml", random.choice(FILE_GAMES), scale, random)
    play = [TOPOUT, "play", scene]
    times = {"A game from a file: launch": _median_of(partial(first_step, play))}
    with started(play) as terminal:
        times["A game from a file: a key"] = _median_of(partial(drawn_after, terminal, " "), 11)
    return times | {"A game from a file: `forecast`": whole_process("forecast", scene)}


def _evening(folder, scale, random):
    session, path = None, folder / f"evening-{scale}.topout"
    for _ in range(_WALLS):
        scene = load_scene(_made_up(folder / "wall.toml", "5e", scale, random))
        session = Session.unsaved(scene, random.randrange(2**32), session and session.save)
        while session.now.number < _STEPS * scale and not Table(session.state).over:
            session.do("next")
    session.save.write_to(path)
    with started([TOPOUT, "resume", path]) as terminal:
        times = {"The recap, in the app": _median_of(partial(to_the_last_byte, terminal, "Y"))}
    for name, ending in {"The recap, exported": "md", "The HTML replay, exported": "html"}.items():
        with going_on(name):
            times[name] = whole_process("export", path, "--format", ending, "-o", path.with_suffix(f".{ending}"))
    return times


def run(folder):
    seed = int(os.environ.get("BENCHMARK_SEED") or SystemRandom().randrange(10**6))
    print(f"BENCHMARK_SEED={seed}\n")
    usual, large = {}, {}
    for timing in (_quick_wall, _stunt, _game_from_a_file, _evening):
        with going_on(timing.__name__.strip("_")):
            usual |= timing(folder, 1, Random(seed))
            large |= timing(folder, 10, Random(seed))
    keep_for_the_summary(growth_table(usual, large))

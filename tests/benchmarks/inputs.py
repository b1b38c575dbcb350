"""The scenes and saves that are measured."""

import os

import tomlkit

from topout.climb.session import Session
from topout.storage.games import SHIPPED
from topout.storage.scenes import load_scene
from topout_rules import RULE_SETS

FILE_GAMES = sorted(path.stem for path in SHIPPED.glob("*.toml"))
EVERY_GAME = os.environ.get("BENCHMARK_GAMES", "").replace(",", " ").split() or [*RULE_SETS, *FILE_GAMES]
GAMES = [game for game in EVERY_GAME if game not in FILE_GAMES]
_ANGLES = (60, 90, 75, 90, 45)
_CLOCKS = [{"name": "Time", "size": 100, "each_round": True}, {"name": "Alarm", "size": 100}]


def write_scene(path, **tables):
    path.write_text(tomlkit.dumps(tables))
    return path


def scene_file(folder, rules="combined", climbers=6, sections=8, metres=4000, foes=0, hazards=0, events=0):
    """Roped, hardy climbers, no two alike, so that the climb goes on for as long as it is measured.

    Every move is rolled, or one press of Space would play on to the top.
    """
    length = f"{metres / sections} m"
    return write_scene(
        folder / f"{rules}-{climbers}-{sections}-{metres}-{foes}-{events}.toml",
        rules=rules,
        defences=[],
        rope="top",
        house={"roll_each": "move", "rope_helps": False},
        section=[{"name": f"Pitch {n}", "length": length, "angle": _ANGLES[n % 5]} for n in range(sections)],
        climber=[_climber(n) for n in range(climbers)],
        foe=[_foe(n) for n in range(foes)],
        hazard=[
            {"name": f"Hazard {n}", "range": str(n + 1) if n < 50 else "none", "damage": "1d4"} for n in range(hazards)
        ],
        **({"clock": _CLOCKS, "event": [_event(n) for n in range(events)]} if events else {}),
    )


def _climber(number):
    speed = f"{4 + number // 10} m"
    stats = {"athletics": 3 + number % 10, "speed": speed, "strength": 50 + number, "constitution": 1000}
    return {"name": f"Climber {number}", **stats}


def _foe(number):
    kind = {"chases": True} if number % 2 else {"ranged": True, "height": "top"}
    return {"name": f"Foe {number}", "attack": 2, **kind}


def _event(number):
    """In turn: a line for each who passes, a tick, and words to read aloud."""
    kinds = (
        {"when": f"height {number + 2} m", "do": [f"say @who passes mark {number}.", "tick Alarm"]},
        {"when": "fail", "do": ["tick Alarm"]} if number == 1 else {"when": f"round {number}", "do": ["tick Alarm"]},
        {"when": f"round {number}", "text": f"Bell {number} rings out across the valley, and the rooks go up."},
    )
    return kinds[number % len(kinds)]


def long_save(scene, steps, path):
    """Whoever nears the top starts again, so that it is still a climb at its last step."""
    session = Session.unsaved(load_scene(scene), seed=1)
    while (step := session.now.number + 1) <= steps:
        high = next((one for one in session.state.climbers if one.height > 0.8 * session.state.wall.top), None)
        if high:
            session.do(f'set "{high.name}" height 0')
        elif step % 200 or not session.do("recover all"):
            assert session.do("next")
    session.save.write_to(path)
    return path

"""Random scenes under every game, and random lines of the command language to play on them."""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st

from support.games import GAMES, IN_FEET, scene
from topout_rules import Refusal, play, start

NAMES = ("Ana", "Bo", "Cy", "Di")
FOES = ("Imp", "Hound", "Lurker")
_LINES = [
    *("next", "next", "next", "next", "next {a}", "auto", "auto", "onward", "round", "round 55", "round 95", "end"),
    *("rope top", "rope off", "rope 4", "rope cut", "climb {a}", "climb {a}", "descend {a}", "climb {a} 3", "rest {a}"),
    *("struck {a} 7", "struck {a} 40", "letgo {a}", "letgo {a} catch {b}", "letgo {a} float", "letgo {a} grab"),
    *("struck {a} 40 catch {b}", "heal {a}", "rescue {a} by {b}", "haul {a} by {b}", "aid {a} by {b}", "act {a} sings"),
    *("carry {a} by {b}", "carry {a} by {b}", "setdown {a}", "tie {a} {b}", "tie {a} {b}", "untie {a}", "anchor {a}"),
    *("attack {f} {a}", "counter {f} {a}", "hit {a} {f} 6", "struck {f} 20", "heal {f}", "climb {f}", "letgo {f}"),
    *("set {f} hidden yes", "set {f} hidden no", "move {f} 2", "remove {f}", "add foe {f} chases hp 5"),
    *("hazard overhang", "hazard bees", "defence loose off", "defence impervious on", "bonus {a} slight"),
    *("set {a} con_cdf 50", "set {a} exhaustion 5", "set {a} height top", "set {a} height 2", "set {a} uses_rope no"),
    *("set {a} fly_speed 0", "set {a} climb_speed 5", "set {a} initiative 12", "set {a} hands_free no", "move {a} 1"),
    *("remove {a}", "add climber {a}", "set section 1 length 2.2", "add section at 1 length 3 ledge"),
    *("remove section 2", "move section 1 to 2", "set scene goal bottom", "condition {a} Dazed slight 1 round"),
    *("way {a} Ivy", "way {a} Pipe", "way {f} Ivy", "remove way Ivy", "add way Pipe on 1 dc 9", "set way Ivy dc 30"),
    *("set house stages", "set scene lead", "set section 1 together group", "set section 2 together shared checks 2"),
    *("set house one_roll", "note {a} is doomed"),
]


def random_scene(random, rules=None):
    rules = rules or random.choice(GAMES)
    scale = 3 if rules in IN_FEET else 1

    def some(share, **keys):
        return {key: value for key, value in keys.items() if random.random() < share}

    def section():
        return {
            "length": scale * random.choice([0.1, 2.5, 4, 7.3, 15]),
            "angle": random.choice([45, 70, 90, 90, "overhang", "ceiling"]),
            "conditions": random.choice([[], ["wet"], ["wet", "loose"]]),
            **some(0.3, ledge=True, holds="large"),
            **some(0.1, dc=random.randint(0, 25)),
            **some(0.25, way=[{"name": "Ivy", "skill": "agility"}, {"name": "Pipe", "angle": 60}]),
            **some(0.1, checks=2, traverse=True, together=random.choice(["group", "shared"])),
        }

    def climber(name):
        return {
            "name": name,
            "athletics": random.randint(0, 9),
            "speed": scale * random.randint(3, 9),
            "constitution": random.randint(2, 50),
            **some(0.6, hp=random.randint(5, 30), height=round(top * random.choice([0.4, 0.5, 0.6]), 2)),
            **some(0.2, kit=True, temp_hp=4, initiative=random.randint(1, 20)),
            **some(0.07, climb_speed=4, fly_speed=5, floats=True),
        }

    sections = [section() for _ in range(random.randint(1, 4))]
    top = sum(one["length"] for one in sections)
    foes = [
        {"name": "Imp", "reach": 5 * scale, "hp": 9, **some(0.3, attacks=2, alias="Shape", initiative=10)},
        {"name": "Hound", "chases": True, "hp": 9, **some(0.2, fly_speed=6)},
        {"name": "Lurker", "ranged": True, "hidden": True, **some(0.5, appears="round 2")},
    ]
    bees = {"name": "Bees", "range": "1-30", "damage": "1d6", **some(0.3, section=1)}
    return scene(
        rules=rules,
        goal=random.choice(["top", "top", "bottom"]),
        section=sections,
        climber=[climber(name) for name in NAMES[: random.randint(1, 4)]],
        foe=[foe for foe in foes if random.random() < 0.6],
        hazard=[bees | {"roll": "save" if rules in IN_FEET else "agility"}],
        defences=list(some(0.2, impervious=True, loose=True, waterfall=True)),
        **some(0.3, rope="top", hide_targets=True, lead=True),
    )


def random_script(random, length=30):
    def line():
        a, b = random.sample(NAMES, 2)
        return random.choice(_LINES).format(a=a, b=b, f=random.choice(FOES))

    return [line() for _ in range(length)]


def steps(scene, script, seed=1):
    """The opening, and the step of each line that is not refused."""
    step = start(scene, seed)
    yield step
    for line in script:
        with suppress(Refusal):
            step = play(step.state, line)
            yield step


def random_games(count):
    """The same scenes and scripts every time, under each game in turn."""
    for number in range(count):
        random = Random(number)
        yield random_scene(random, GAMES[number % len(GAMES)]), random_script(random)


_randoms = st.integers(0, 2**32).map(Random)
scenes = _randoms.map(random_scene)
scripts = _randoms.map(random_script)

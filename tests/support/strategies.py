"""Random scenes under every game, and random lines of the command language to play on them."""

from contextlib import suppress
from functools import partial
from random import Random

from hypothesis import strategies as st

from support.games import FILE_GAMES, GAMES, IN_FEET, MIXED_GAMES, scene
from topout_rules import Refusal, play, rules_called, start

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
    *("set house one_roll", "note {a} is doomed", "climb {a} free", "condition party Dark slight on climbs"),
    'try {a} swings on agility then "leap @who 2" else "struck {b} 1d6" else "letgo @who"',
]
_MIXING_LINES = [
    *("next",) * 10,
    *("tie party", "tie {a} {b}", "carry {a} by {b}", "setdown {a}", "leap {a} {height}", "way {a} Ivy", "rope top"),
    *("condition {a} Prone", "condition {a} Grappled 1 round", "condition {a} Dazed slight 2 rounds", "letgo {a}"),
    *("struck {a} 12", "tick Alarm", "leap {a} {height} free", "climb {a} free", "set {f} uses_rope", "cut"),
    *("condition party Dark slight on climbs", "condition {a} Cover +2 on ac", "bonus party +1d4 on agility"),
    'try {a} swings on agility then "leap @who {height}" else "tick Alarm" else "letgo @who"',
    'try {a} "throws a hook" on athletics 12 free then "rope top" else "struck {b} 1d6"',
    'try {f} saws on athletics then "rope cut" else "heal party 2"',
]


def _some(random, share, **keys):
    return {key: value for key, value in keys.items() if random.random() < share}


def random_scene(random, rules=None):
    rules = rules or random.choice(GAMES)
    scale = 3 if rules in IN_FEET else 1
    some = partial(_some, random)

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


def mixed_scene(random, rules=None):
    """A short scene in which features meet: most have a fork, a stage, foes of several kinds, clocks and events."""
    rules = rules or random.choice(GAMES)
    unit = 5 if rules in IN_FEET else 1.5
    some = partial(_some, random)
    sections = [_mixed_section(random, unit) for _ in range(random.randint(2, 4))]
    top = sum(one["length"] for one in sections)
    together = some(0.3, height=unit * random.randint(1, 4))
    climbers = [
        {"name": name, "athletics": random.randint(0, 9), "speed": unit * random.randint(4, 7), **together}
        | some(0.85, hp=random.randint(8, 45))
        | some(0.15, initiative=random.randint(1, 20))
        | some(0.15, skills={"stealth": 4}, conditions=["Blessed +1 3 rounds"])
        | some(0.08, **{random.choice(["climb_speed", "fly_speed"]): 4 * unit})
        for name in NAMES[: random.choice([1, 2, 3, 3, 4, 4])]
    ]
    foes = [
        {"name": "Imp", "height": "top", "hp": 9, **some(0.7, waits=True), **some(0.5, ranged=True)},
        {"name": "Hound", "chases": True, "hp": 12, **some(0.4, appears="round 2"), **some(0.2, initiative=12)},
        {"name": "Lurker", "height": top / 2, "ranged": True, "hp": 7, **some(0.7, hidden=True)},
    ]
    aliases = ("Shape", "Shadow", "Glint")
    foes = [foe | some(0.35, alias=alias) for foe, alias in zip(foes, aliases, strict=True) if random.random() < 0.55]
    foes = [] if rules == "artifact" else foes
    clocks = [
        {"name": "Alarm", "size": random.randint(2, 5), **some(0.4, hidden=True)},
        {"name": "Tide", "size": random.randint(4, 12), **some(0.6, each_round=True), "rise": unit},
    ]
    events = _mixed_events(unit, [foe["name"] for foe in foes])
    if rules in FILE_GAMES:
        _rescale(rules_called(rules), sections, climbers, events)
    return scene(
        rules=rules,
        goal=random.choice(["top", "top", "top", "bottom"]),
        section=sections,
        climber=climbers,
        foe=foes,
        clock=clocks,
        event=[event | some(0.2, secret=True) for event in events if random.random() < 0.35],
        house=some(0.15, stages=True)
        | some(0.15, one_roll=True)
        | some(0.5, roll_each=random.choice(["section", "section", "move"]))
        | some(0.15, fail=_mixed_fail(random, unit)),
        **some(0.4, **random.choice([{"rope": "top"}, {"lead": True}])),
        **some(0.25, hide_targets=True),
    )


def _rescale(rules, sections, climbers, events):
    """From the numbers of a d20."""
    for table in (*sections, *(way for one in sections for way in one.get("way", ())), *events):
        if "dc" in table:
            table["dc"] = rules.surface.angles[table["dc"] // 4]
    for climber in climbers:
        climber["climb"] = rules.stock_climbers[climber.pop("athletics") % 4]["climb"]


def _mixed_section(random, unit):
    some = partial(_some, random)
    ways = [{"name": "Ivy", "skill": "agility"}, {"name": "Pipe", "angle": 60}, {"name": "Crack", "dc": 18}]
    return (
        {"length": unit * random.choice([2, 3, 5, 8]), "angle": random.choice([60, 75, 90, 90, "overhang"])}
        | some(0.5, ledge=True)
        | some(0.3, dc=random.randint(5, 16))
        | some(0.45, way=ways[: random.randint(2, 3)])
        | some(0.3, checks=random.randint(1, 2))
        | some(0.3, together=random.choice(["group", "group", "shared"]))
        | some(0.1, traverse=True)
        | some(0.3, fail=_mixed_fail(random, unit))
    )


def _mixed_fail(random, unit):
    entries = ["stay for 2", "fall", "fall by 5 for 0", "fall on 2 for 1d6", f"slip {unit}", "arrive for 1d4"]
    return random.sample(entries, random.randint(1, 2))


def _mixed_events(unit, foes):
    woken = [f"set {foe} waits false hidden false" for foe in foes]
    return [
        {"when": "start", "text": "The wind drops."},
        {"when": "fail", "roll": "stealth", "dc": 12, "do": ["say A tile slides from under @who.", "tick Alarm"]},
        {"when": "fall", "do": ["tick Alarm", "condition @who Dazed slight 1 round"]},
        {"when": "round", "who": "under Tide", "roll": "agility", "damage": "1d4", "half": True},
        {"when": "round 3", "who": "leader", "damage": "1d6", "do": ["rope cut"]},
        {"when": f"height {3 * unit}", "roll": "agility", "dc": 10, "do": ["letgo @who"]},
        {"when": f"height {2 * unit}", "once": True, "do": ["set section 2 conditions wet"]},
        {"when": "clock Alarm", "text": "A bell rings.", "do": woken},
        {"when": "clock Tide", "do": ["finish The water closes over the wall."]},
        {"when": "round 2", "who": "random", "roll": "agility", "dc": 10, "damage": "1d4"},
        {"when": "down Ana", "do": ["tick Alarm +2"]},
    ]


def mixed_script(random, scene, length=30):
    """Lines that bring ties, passengers, leaps and conditions into a mixed scene. Many are refused."""
    party = [climber.name for climber in scene.climbers]

    def line():
        a, b = random.sample(party, 2) if len(party) > 1 else party * 2
        height = round(scene.wall.top * random.random(), 1)
        lines = _MIXING_LINES if random.random() < 0.8 else _LINES
        return random.choice(lines).format(a=a, b=b, f=random.choice(FOES), height=height)

    return [line() for _ in range(length)]


def mixed_games(count, length=30):
    """The same mixed scenes and their scripts every time, under each game in turn."""
    for number in range(count):
        random = Random(number)
        scene = mixed_scene(random, MIXED_GAMES[number % len(MIXED_GAMES)])
        yield scene, mixed_script(random, scene, length)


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

"""A wall drawn at random from a terrain, as the tables of a scene file."""

from itertools import accumulate, pairwise
from random import Random
from typing import Any

from topout_rules.core.rule_set import RuleSet
from topout_rules.core.units import METRES
from topout_rules.fields.catalogue import fields_of
from topout_rules.improvise.terrains import TERRAINS, WEATHERS, Peril, Stretch, Terrain, Weather

TomlTable = dict[str, Any]

_METRES_A_SECTION, _LONGEST_CRUX_METRES, _CRUX_SHARE, _END_SHARE = 20, 4, 0.18, 0.4
_SHARE_OF_THE_D100, _HAZARD_TARGET = 10, 12


def sketch(
    rules: RuleSet, terrain_name: str, height: float, weather_name: str, seed: int, brief: bool = False
) -> tuple[TomlTable, int]:
    """With the place of its hardest section. A `brief` one has the fewest sections, however high it is."""
    terrain, weather, random = TERRAINS[terrain_name], WEATHERS[weather_name], Random(seed)
    tables: TomlTable = {"title": weather.title.format(terrain.title), "rules": rules.name}
    tables |= {"terrain": terrain_name, "weather": weather_name}
    if terrain.goal != "top":
        tables["goal"] = terrain.goal
    if rules.defences:
        tables["defences"] = []
    tables["section"], crux = _sections(rules, terrain, height, weather, random, brief)
    if rules.hazards:
        tables["hazard"] = _hazards(rules, terrain, weather, random)
    return tables, crux


def _sections(
    rules: RuleSet, terrain: Terrain, height: float, weather: Weather, random: Random, brief: bool
) -> tuple[list[TomlTable], int]:
    """Most of it is the terrain's middle, so that a wall is as steep as its kind."""
    metres = 0 if brief else METRES.converted(height, rules.unit)
    middle = random.sample(terrain.middle, min(len(terrain.middle), max(1, round(metres / _METRES_A_SECTION))))
    foot = [random.choice(terrain.lower)] if metres > _METRES_A_SECTION else []
    stretches, crux = [*foot, *middle, random.choice(terrain.cruxes), random.choice(terrain.upper)], len(foot + middle)
    weights = [*(_END_SHARE for _ in foot), *(random.uniform(0.8, 1.2) for _ in middle), 0.0, _END_SHARE]
    crux_length = min(height * _CRUX_SHARE, rules.unit.converted(_LONGEST_CRUX_METRES, METRES))
    lengths = [(height - crux_length) * weight / sum(weights) or crux_length for weight in weights]
    sections = [
        _section(rules, stretch, length, weather.condition)
        for stretch, length in zip(stretches, _rounded(lengths, rules), strict=True)
    ]
    sections[crux if terrain.goal != "top" else crux - 1]["ledge"] = True  # To gather on, before the hardest part.
    return sections, crux


def _rounded(lengths: list[float], rules: RuleSet) -> list[float]:
    """To what a GM would write, with the same total."""
    total = sum(lengths)
    step = rules.unit.step_for(min(lengths))
    edges = [0.0, *(round(edge / step) * step for edge in accumulate(lengths[:-1])), total]
    return [round(upper - lower, 3) for lower, upper in pairwise(edges)]


def _section(rules: RuleSet, stretch: Stretch, length: float, weather: str) -> TomlTable:
    section: TomlTable = {"name": stretch.name, "length": int(length) if length == int(length) else length}
    if stretch.angle != 90:
        section["angle"] = stretch.angle
    if stretch.large_holds and rules.surface_matters:
        section["holds"] = "large"
    if condition := weather or stretch.condition:
        section["conditions"] = [condition]
    return section


def _hazards(rules: RuleSet, terrain: Terrain, weather: Weather, random: Random) -> list[TomlTable]:
    perils = [random.choice(terrain.perils), *([weather.peril] if weather.peril else [])]
    own = [_hazard(rules, peril, place) for place, peril in enumerate(perils)]
    out_of_place = [] if terrain.is_rock else rules.built_in_hazards
    return [*own, *({"name": hazard["name"], "range": "none"} for hazard in out_of_place)]


def _hazard(rules: RuleSet, peril: Peril, place: int) -> TomlTable:
    first = place * _SHARE_OF_THE_D100 + 1
    hazard: TomlTable = {"name": peril.name, "range": f"{first}-{first + _SHARE_OF_THE_D100 - 1}", "text": peril.text}
    hazard |= {"who": peril.who, "roll": rules.require_hazards().rolls[0]}
    hazard |= {key: _HAZARD_TARGET for key, field in fields_of(rules, "effect").items() if field.path == "target"}
    return hazard | ({"damage": peril.damage} if peril.damage else {"penalty": rules.require_hazards().usual_penalty})

"""A wall is sketched at random, and fitted to a party by forecasting it, which changes no rule, angle or weather."""

from collections.abc import Mapping
from itertools import accumulate, pairwise, product
from random import Random
from statistics import median
from typing import Any, NamedTuple

from topout_rules.core import METRES, Refusal, RuleSet, Scene, limits
from topout_rules.fields import fields_of, tidy
from topout_rules.forecast import Figures, glance
from topout_rules.improvise.terrains import TERRAINS, WEATHERS, Peril, Stretch, Terrain, Weather
from topout_rules.scene import Party, read_scene

TomlTable = dict[str, Any]

_METRES_A_SECTION, _LONGEST_CRUX_METRES, _CRUX_SHARE, _END_SHARE = 20, 4, 0.18, 0.4
_SHARE_OF_THE_D100, _HAZARD_TARGET = 10, 12


def given(**keys: object) -> TomlTable:
    """A table without the keys that would say nothing."""
    return {key: value for key, value in keys.items() if value or value == []}


def sketch(
    rules: RuleSet, terrain_name: str, height: float, weather_name: str, seed: int, brief: bool = False
) -> tuple[TomlTable, int]:
    """With the place of its hardest section. A `brief` one has the fewest sections, however high it is."""
    terrain, weather, random = TERRAINS[terrain_name], WEATHERS[weather_name], Random(seed)
    sections, crux = _sections(rules, terrain, height, weather, random, brief)
    return given(
        title=weather.title.format(terrain.title),
        rules=rules.name,
        terrain=terrain_name,
        weather=weather_name,
        goal=terrain.goal != "top" and terrain.goal,
        defences=[] if rules.defences else None,
        section=sections,
        hazard=_hazards(rules, terrain, weather, random) if rules.hazards else None,
    ), crux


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
    grain = rules.unit.step_for(min(lengths))
    edges = [0.0, *(round(edge / grain) * grain for edge in accumulate(lengths[:-1])), sum(lengths)]
    return [round(upper - lower, 3) for lower, upper in pairwise(edges)]


def _section(rules: RuleSet, stretch: Stretch, length: float, weather: str) -> TomlTable:
    condition = weather or stretch.condition
    return given(
        name=stretch.name,
        length=tidy(length),
        angle=stretch.angle != 90 and stretch.angle,
        holds=stretch.large_holds and rules.surface_matters and "large",
        conditions=condition and [condition],
    )


def _hazards(rules: RuleSet, terrain: Terrain, weather: Weather, random: Random) -> list[TomlTable]:
    perils = [random.choice(terrain.perils), *([weather.peril] if weather.peril else [])]
    own = [_hazard(rules, peril, place) for place, peril in enumerate(perils)]
    out_of_place = [] if terrain.is_rock else rules.built_in_hazards
    return [*own, *({"name": hazard["name"], "range": "none"} for hazard in out_of_place)]


def _hazard(rules: RuleSet, peril: Peril, place: int) -> TomlTable:
    first = place * _SHARE_OF_THE_D100 + 1
    targets = {key: _HAZARD_TARGET for key, field in fields_of(rules, "effect").items() if field.path == "target"}
    return given(
        name=peril.name,
        range=f"{first}-{first + _SHARE_OF_THE_D100 - 1}",
        text=peril.text,
        who=peril.who,
        roll=rules.require_hazards().rolls[0],
        **targets,
        damage=peril.damage,
        penalty=not peril.damage and rules.require_hazards().usual_penalty,
    )


# Inside 4 to 10 rounds and 7 rolls a climber, since so few runs give only rough means.
_FEWEST_ROUNDS, _MOST_ROUNDS, _ROLLS_A_CLIMBER = 4.3, 9.0, 6.5
_MOST_DOWN, _FEWEST_CHECKS = 0.15, 2
_MOST_FALLS = {"section": 0.7, "move": 1.0}
"""The share of runs with a fall. A bad miss at a hard move is one even from the ground, so they come too easily."""
_WORK_IN_A_GLANCE, _WORK_IN_A_TRY, _WORK_IN_A_RUN, _ROUNDS_IN_A_RUN = 700, 6000, 1500, 30
_FINALISTS, _LEAST_METRES = 4, 2


class _Fit(NamedTuple):
    """What may be chosen. The defaults leave the sketch as it is."""

    holds: str = ""
    more_ledges: bool = False
    lead: bool = False
    checks: int = 0
    """In each section."""
    old_rope: bool = False
    """It hangs from below the top section. The party's own would leave a descent no checks at all."""

    @property
    def weight(self) -> int:
        """How far it is from the sketch."""
        return (
            bool(self.holds) + self.more_ledges + 2 * self.lead + 4 * self.old_rope + (self.checks and self.checks + 1)
        )

    def applied_to(self, toml: TomlTable) -> TomlTable:
        sections = [dict(section) for section in toml["section"]]
        for section in sections:
            if self.holds:
                section.pop("holds", None)
            section |= given(
                holds=self.holds == "large" and "large",
                checks=self.checks,
                ledge=self.more_ledges and section is not sections[-1],
            )
        rope = self.old_rope and not self.lead and sum(section["length"] for section in sections[:-1])
        return toml | given(lead=self.lead, rope=rope, section=sections)


class _Try(NamedTuple):
    toml: TomlTable
    scene: Scene
    figures: Figures

    @property
    def flaws(self) -> float:
        """0 for a good scene, or else how far out it is: in rounds, or as bad as so many."""
        figures, rounds = self.figures, self.figures.rounds.mean or _ROUNDS_IN_A_RUN
        climbers = max(len(self.scene.climbers), 3)
        return (
            max(0.0, _FEWEST_ROUNDS - rounds, rounds - _MOST_ROUNDS)
            + max(0.0, figures.rolls / climbers - _ROLLS_A_CLIMBER)
            + max(0.0, _FEWEST_CHECKS - figures.checks)
            + 5 * max(0.0, figures.any_fall - _MOST_FALLS[self.scene.house.roll_each])
            + 20 * (figures.stalls + max(0.0, figures.any_down - _MOST_DOWN))
        )


def usual_height(rules: RuleSet, terrain: str) -> float:
    metres = TERRAINS[terrain].usual_metres * rules.usual_height_share
    return rules.unit.rounded(rules.unit.converted(metres, METRES))


def improvise(
    rules: RuleSet,
    party: Party,
    terrain: str,
    height: float,
    weather: str,
    seed: int,
    wanted: TomlTable | None = None,
    has_rope: bool = True,
) -> TomlTable:
    """The tables of a scene file, less its climbers. `height` is in the game's unit, and `wanted` are keys to keep.

    A wall that cannot be made a good scene for this party comes as near to one as it can.
    """
    least, most = rules.unit.converted(_LEAST_METRES, METRES), rules.unit.converted(limits.METRES, METRES)
    if not least <= height <= most:
        raise Refusal(f"An improvised wall is {rules.unit.words(least)} to {rules.unit.words(most)} high.")
    plain, crux = sketch(rules, terrain, float(height), weather, seed)
    best = _best_fit(rules, plain | (wanted or {}), party, has_rope)
    if best.flaws and (brief := sketch(rules, terrain, float(height), weather, seed, brief=True))[0] != plain:
        briefer = _best_fit(rules, brief[0] | (wanted or {}), party, has_rope)
        best, crux = min((best, crux), (briefer, brief[1]), key=lambda one: one[0].flaws)
    if Random(seed).random() < 0.5 and (toml := with_another_way(rules, best.toml, best.scene, crux)):
        forked = _tried(toml, party, _WORK_IN_A_TRY)
        ways = forked.scene.wall.sections[crux].rocks
        differ = len({(rules.difficulty(forked.scene.house, rock, False), rock.skills) for rock in ways}) > 1
        if differ and forked.flaws <= best.flaws:
            return toml
    # An ending would hide from a forecast that the wall is too much.
    return with_a_time_limit(best.toml, best.figures.rounds.histogram, ends_the_scene=not best.figures.troubles)


def _best_fit(rules: RuleSet, plain: TomlTable, party: Party, has_rope: bool) -> _Try:
    """The least change that makes a good scene. Each gets a glance of a few runs, and a closer look if it passes."""
    holds = ("", "large", "small") if rules.surface_matters else ("",)
    leads, old_ropes = sorted({False, has_rope}), sorted({False, has_rope and "goal" in plain})
    fits = (_Fit(*choices) for choices in product(holds, (False, True), leads, (0, 1, 2), old_ropes))
    glanced: list[_Try] = []
    tried: list[_Try] = []
    for fit in sorted(fits, key=lambda fit: fit.weight):
        first = _tried(fit.applied_to(plain), party, _WORK_IN_A_GLANCE)
        if first.flaws or len(tried) >= _FINALISTS:
            glanced.append(first)
            continue
        tried.append(_tried(first.toml, party, _WORK_IN_A_TRY))
        if not tried[-1].flaws:
            return tried[-1]
    tried += [
        _tried(one.toml, party, _WORK_IN_A_TRY) for one in sorted(glanced, key=lambda one: one.flaws)[:_FINALISTS]
    ]
    return min(tried, key=lambda one: one.flaws)


def _tried(toml: TomlTable, party: Party, work: int) -> _Try:
    scene = read_scene(toml, party=party)
    return _Try(toml, scene, glance(scene, work, range(work // 70), _WORK_IN_A_RUN, _ROUNDS_IN_A_RUN))


def stock_party(rules: RuleSet) -> Party:
    """A game that brings no climbers of its own gets some with every default."""
    return Party(rules.name, rules.stock_climbers or tuple({"name": name} for name in ("Wren", "Hald", "Pim")))


_SHARE_TOO_LATE = 0.25
_SHARE_OF_HP, _USUAL_HP, _MEAN_OF_A_D4 = 0.15, 20, 2.5


def with_another_way(rules: RuleSet, toml: TomlTable, scene: Scene, crux: int) -> TomlTable | None:
    """Easier but painful, or in a game whose rock is all alike, for the nimble. None if the game allows neither."""
    terrain, section = TERRAINS[toml["terrain"]], dict(toml["section"][crux])
    ways: list[TomlTable] = [{"name": section["name"]}, {"name": terrain.other_way}]
    if rules.surface_matters:
        section.pop("holds", None)
        ways[1]["holds"] = "large"
        halfway = rules.unit.rounded((scene.wall.edges[crux] + scene.wall.edges[crux + 1]) / 2, section["length"] / 2)
        dice = max(1, round(median(one.hp or _USUAL_HP for one in scene.climbers) * _SHARE_OF_HP / _MEAN_OF_A_D4))
        price = {"when": f"height {halfway:g}", "way": terrain.other_way, "text": terrain.its_price}
        toml = toml | {"event": [price | {"damage": f"{min(dice, 20)}d4"}]}
    elif rules.hazards and rules.hazards.rolls[0] in rules.skills.on_sheet:
        ways[1]["skill"] = rules.hazards.rolls[0]
    else:
        return None
    sections = [*toml["section"][:crux], section | {"way": ways}, *toml["section"][crux + 1 :]]
    return toml | {"section": sections}


def with_a_time_limit(toml: TomlTable, runs_by_rounds: Mapping[int, int], ends_the_scene: bool) -> TomlTable:
    """About one run in four is too late."""
    terrain, runs = TERRAINS[toml["terrain"]], sum(runs_by_rounds.values())
    too_late = {
        limit: sum(n for rounds, n in runs_by_rounds.items() if rounds > limit) / runs for limit in runs_by_rounds
    }
    size = min(too_late, key=lambda limit: abs(too_late[limit] - _SHARE_TOO_LATE), default=20)
    clock = {"name": terrain.clock, "size": max(2, min(100, size)), "each_round": True}
    outcome = {"do": [f"finish {terrain.too_late}"]} if ends_the_scene else {"text": terrain.too_late}
    return toml | {"clock": [clock], "event": [{"when": f"clock {terrain.clock}", **outcome}]}

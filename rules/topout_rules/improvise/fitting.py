"""Fitting a sketched wall to a party, by forecasting it. No rule, angle or weather is ever changed."""

from collections.abc import Mapping
from itertools import product
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from topout_rules import limits
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.state import Scene
from topout_rules.core.units import METRES
from topout_rules.forecast.figures import Figures, glance
from topout_rules.improvise.sketch import TomlTable, sketch
from topout_rules.improvise.terrains import TERRAINS
from topout_rules.refusal import Refusal
from topout_rules.scene.party import Party
from topout_rules.scene.reading import read_scene

# Inside 4 to 10 rounds and 7 rolls a climber, since so few runs give only rough means.
_FEWEST_ROUNDS, _MOST_ROUNDS, _ROLLS_A_CLIMBER = 4.3, 9.0, 6.5
_MOST_DOWN, _FEWEST_CHECKS = 0.15, 2
_WORK_IN_A_GLANCE, _WORK_IN_A_TRY, _WORK_IN_A_RUN, _ROUNDS_IN_A_RUN = 700, 6000, 1500, 30
_FINALISTS, _LEAST_METRES = 4, 2


class _Fit(NamedTuple):
    """What may be chosen. The defaults leave the sketch as it is."""

    holds: str = ""
    more_ledges: bool = False
    lead: bool = False
    checks: int = 0
    """In each section."""

    @property
    def weight(self) -> int:
        """How far it is from the sketch."""
        return bool(self.holds) + self.more_ledges + 2 * self.lead + (self.checks and self.checks + 1)

    def applied_to(self, toml: TomlTable) -> TomlTable:
        sections = [dict(section) for section in toml["section"]]
        for section in sections:
            if self.holds:
                section.pop("holds", None)
            section |= {"holds": "large"} if self.holds == "large" else {}
            section |= {"checks": self.checks} if self.checks else {}
            section |= {"ledge": True} if self.more_ledges and section is not sections[-1] else {}
        return toml | ({"lead": True} if self.lead else {}) | {"section": sections}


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
            + 20 * (figures.stalls + max(0.0, figures.any_down - _MOST_DOWN))
        )


def usual_height(rules: RuleSet, terrain: str) -> float:
    metres = TERRAINS[terrain].usual_metres * rules.usual_height_share
    return rules.unit.rounded(rules.unit.converted(metres, METRES))


def improvise(rules: RuleSet, party: Party, terrain: str, height: float, weather: str, seed: int) -> TomlTable:
    """The tables of a scene file, less its climbers. `height` is in the game's unit.

    A wall that cannot be made a good scene for this party comes as near to one as it can.
    """
    least, most = rules.unit.converted(_LEAST_METRES, METRES), rules.unit.converted(limits.METRES, METRES)
    if not least <= height <= most:
        raise Refusal(f"An improvised wall is {rules.unit.spoken(least)} to {rules.unit.spoken(most)} high.")
    plain, crux = sketch(rules, terrain, float(height), weather, seed)
    best = _best_fit(rules, plain, party)
    if best.flaws and (brief := sketch(rules, terrain, float(height), weather, seed, brief=True))[0] != plain:
        best, crux = min((best, crux), (_best_fit(rules, brief[0], party), brief[1]), key=lambda one: one[0].flaws)
    if Random(seed).random() < 0.5 and (toml := with_another_way(rules, best.toml, best.scene, crux)):
        forked = _tried(toml, party, _WORK_IN_A_TRY)
        ways = forked.scene.wall.sections[crux].rocks
        differ = len({(rules.difficulty(forked.scene.house, rock, False), rock.skills) for rock in ways}) > 1
        if differ and forked.flaws <= best.flaws:
            return toml
    # An ending would hide from a forecast that the wall is too much.
    return with_a_time_limit(best.toml, best.figures.rounds.histogram, ends_the_scene=not best.figures.troubles)


def _best_fit(rules: RuleSet, plain: TomlTable, party: Party) -> _Try:
    """The least change that makes a good scene. Each gets a glance of a few runs, and a closer look if it passes."""
    holds = ("", "large", "small") if rules.surface_matters else ("",)
    fits = (_Fit(*choices) for choices in product(holds, (False, True), (False, True), (0, 1, 2)))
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


class Stakes(Struct, frozen=True):
    other_way: str
    its_price: str
    """Read aloud when somebody has paid it."""
    clock: str
    too_late: str


# fmt: off
STAKES = {
    "castle": Stakes("Iron spikes", "The spikes make good holds, and they are sharp.",
                     "The patrol", "The patrol comes back along the wall, and sees everything."),
    "cliff": Stakes("Gorse gully", "The gorse gives plenty to hold, and all of it is thorns.",
                    "Cloud", "Cloud closes over the face, and the way on is lost."),
    "tree": Stakes("Thorn vine", "The vine bears any weight, and draws blood for it.",
                   "The hive", "The hive wakes, and the air is black with wings."),
    "pit": Stakes("Old stakes", "The stakes are as good as rungs, but for their points.",
                  "The trappers", "Voices come to the rim: whoever dug this is back."),
    "shaft": Stakes("Frayed cable", "The cable is easy to grip, and bristles with broken wire.",
                    "The lamp", "The last of the oil goes, and the dark is complete."),
    "rigging": Stakes("Running halyard", "The halyard gives a quick lift, and skins both palms.",
                      "The reef", "There is a long grinding from below, and the masts lean over."),
    "ice": Stakes("Meltwater groove", "The groove has steps in it, under water that burns with cold.",
                  "The thaw", "The sun finds the ice, and the whole fall starts to come down."),
    "house": Stakes("Hot flue", "The flue's brackets make a ladder, and a fire is lit below.",
                    "The watch", "The watch turns into the street, and a whistle blows."),
    "cave": Stakes("Crystal vein", "The crystals stand out like pegs, and cut like glass.",
                   "The sleeper", "Something very large stops snoring."),
    "tower": Stakes("Briar rose", "The old briar holds fast, and so do its thorns.",
                    "The guard", "The new guard comes on duty, and looks over the edge."),
}
# fmt: on


def with_another_way(rules: RuleSet, toml: TomlTable, scene: Scene, crux: int) -> TomlTable | None:
    """Easier but painful, or in a game whose rock is all alike, for the nimble. None if the game allows neither."""
    stakes, section = STAKES[toml["terrain"]], dict(toml["section"][crux])
    ways: list[TomlTable] = [{"name": section["name"]}, {"name": stakes.other_way}]
    events = {}
    if rules.surface_matters:
        section.pop("holds", None)
        ways[1]["holds"] = "large"
        halfway = rules.unit.rounded((scene.wall.edges[crux] + scene.wall.edges[crux + 1]) / 2, section["length"] / 2)
        dice = max(1, round(median(one.hp or _USUAL_HP for one in scene.climbers) * _SHARE_OF_HP / _MEAN_OF_A_D4))
        price = {"when": f"height {halfway:g}", "way": stakes.other_way, "text": stakes.its_price}
        events = {"event": [price | {"damage": f"{min(dice, 20)}d4"}]}
    elif rules.hazards and rules.hazards.rolls[0] in rules.skills.on_sheet:
        ways[1]["skill"] = rules.hazards.rolls[0]
    else:
        return None
    sections = [*toml["section"][:crux], section | {"way": ways}, *toml["section"][crux + 1 :]]
    return toml | {"section": sections} | events


def with_a_time_limit(toml: TomlTable, runs_by_rounds: Mapping[int, int], ends_the_scene: bool) -> TomlTable:
    """About one run in four is too late."""
    stakes, runs = STAKES[toml["terrain"]], sum(runs_by_rounds.values())

    def share_over(limit: int) -> float:
        return sum(count for rounds, count in runs_by_rounds.items() if rounds > limit) / runs

    size = min(runs_by_rounds, key=lambda limit: abs(share_over(limit) - _SHARE_TOO_LATE), default=20)
    clock = {"name": stakes.clock, "size": max(2, min(100, size)), "each_round": True}
    outcome = {"do": [f"finish {stakes.too_late}"]} if ends_the_scene else {"text": stakes.too_late}
    return toml | {"clock": [clock], "event": [{"when": f"clock {stakes.clock}", **outcome}]}

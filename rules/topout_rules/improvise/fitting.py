"""Making a sketched wall harder or easier, until this party's forecast on it is a good scene."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from topout_rules import limits
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.units import METRES
from topout_rules.core.wall import Section
from topout_rules.forecast.figures import figures_of
from topout_rules.forecast.plan import Batch, state_of
from topout_rules.improvise.regrading import Sections, ever_easier, ever_harder
from topout_rules.improvise.sketch import TomlTable, sketch
from topout_rules.improvise.terrains import TERRAINS
from topout_rules.refusal import Refusal
from topout_rules.scene.party import Party
from topout_rules.scene.reading import read_scene

T = TypeVar("T")

# Inside 4 to 8, since so few runs give only a rough mean.
_FEWEST_ROUNDS, _MOST_ROUNDS = 4.6, 7.2
_MOST_DOWN, _LEAST_CRUX_SUCCESS = 0.2, 0.2
_WORK_IN_A_TRY, _WORK_IN_A_RUN, _MOST_RUNS = 6000, 3000, 40
_LEAST_METRES = 2


class _Try(NamedTuple):
    tables: TomlTable
    too_easy: float
    too_hard: float
    """Each is 0, or how far out it is, in rounds or as bad as so many."""


def usual_height(rules: RuleSet, terrain: str) -> float:
    metres = TERRAINS[terrain].usual_metres * rules.usual_height_share
    return rules.unit.rounded(rules.unit.converted(metres, METRES))


def improvise(rules: RuleSet, party: Party, terrain: str, height: float, weather: str, seed: int) -> TomlTable:
    """The tables of a scene file, less its climbers. `height` is in the game's unit.

    A wall that is too low or too high for 4 to 8 rounds comes as near to that as is safe.
    """
    least, most = rules.unit.converted(_LEAST_METRES, METRES), rules.unit.converted(limits.METRES, METRES)
    if not least <= height <= most:
        raise Refusal(f"An improvised wall is {rules.unit.spoken(least)} to {rules.unit.spoken(most)} high.")
    return _Fitting(rules, party, sketch(rules, terrain, float(height), weather, seed)).best()


class _Fitting:
    def __init__(self, rules: RuleSet, party: Party, tables: TomlTable) -> None:
        self.rules, self.party, self.tables = rules, party, tables
        self.scene = read_scene(tables, party=party)
        self.tries: list[_Try] = []

    def best(self) -> TomlTable:
        first, sections = self._try(self.tables), self.scene.wall.sections
        if first.too_hard:
            easier = ever_easier(sections, self._target) if self.rules.surface_matters else []
            self._search(easier, self._regraded, lambda one: not one.too_hard)
            if min(one.too_hard for one in self.tries):
                eased = self._regraded(easier[len(easier) // 2]) if easier else self.tables
                houses = [{one.key: _plain(one.value)} for one in self.rules.easings(self.scene.house)]
                self._search(houses, lambda house: eased | {"house": house}, lambda one: not one.too_hard)
        elif first.too_easy and self.rules.surface_matters:
            harder = ever_harder(sections, self._target)
            self._search(harder, self._regraded, lambda one: bool(one.too_hard) or not one.too_easy)
        return min(self.tries, key=lambda one: one.too_easy + one.too_hard).tables

    def _search(self, steps: Sequence[T], change: Callable[[T], TomlTable], far_enough: Callable[[_Try], bool]) -> None:
        """Try steps until the mildest that goes far enough is among the tries. Later tries win a tie."""
        bisect_left(steps, True, key=lambda step: far_enough(self._try(change(step))))

    def _try(self, tables: TomlTable) -> _Try:
        state = state_of(read_scene(tables, party=self.party))
        batch = Batch("base", state, roll_defences=False, seed=1, runs=range(_MOST_RUNS), work_in_a_run=_WORK_IN_A_RUN)
        figures = figures_of(state, batch.play_within(_WORK_IN_A_TRY))
        rounds, crux = figures.rounds.mean or 100.0, figures.crux.success if figures.crux else 1.0
        flaws = figures.stalls + max(0.0, figures.any_down - _MOST_DOWN) + max(0.0, _LEAST_CRUX_SUCCESS - crux)
        result = _Try(tables, max(0.0, _FEWEST_ROUNDS - rounds), max(0.0, rounds - _MOST_ROUNDS) + 20 * flaws)
        self.tries.insert(0, result)
        return result

    def _regraded(self, sections: Sections) -> TomlTable:
        tables = (
            table | {key: getattr(new, key) for key in ("angle", "holds") if getattr(new, key) != getattr(old, key)}
            for table, old, new in zip(self.tables["section"], self.scene.wall.sections, sections, strict=True)
        )
        return self.tables | {"section": list(tables)}

    def _target(self, section: Section) -> int:
        return self.rules.difficulty(self.scene.house, section, False)[0]


def _plain(typed: str) -> object:
    return int(typed) if typed.isdecimal() else typed

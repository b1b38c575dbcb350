"""Looking for the least changes that mend a scene, by forecasting it with each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from msgspec import Struct

from topout_rules.core import Command, Kind, Refusal, Scene, Table, capitalised, listed, replace
from topout_rules.engine import carry_out
from topout_rules.fields import as_toml, fields_of
from topout_rules.forecast.figures import LONGEST_GOOD_SCENE, figures_of, quick_figures
from topout_rules.forecast.levers import STAGES, Setting, Tweak, levers
from topout_rules.forecast.playout import Batch, Estimate, Tally, affordable, state_of
from topout_rules.language import parse
from topout_rules.play import AddSection, Edit, EditHouse, EditScene, EditSection, FixRope, Script, SetDefence


class TomlTableEdit(Struct, frozen=True):
    kind: Kind
    """"scene" (the file's top), "house", "section" or "foe"."""
    index: int | None
    """Which section or foe, from 0."""
    values: Mapping[str, object]
    """As the file would hold them."""
    inserts: bool = False
    """The values are a new table, which goes in at that index."""


class Suggestion(Struct, frozen=True):
    text: str
    """What to change, and what that costs."""
    commands: tuple[str, ...]
    rounds: int
    """The median, once it is changed."""

    @property
    def command(self) -> Command:
        """All of its commands, as one step."""
        return Script(self.commands)

    @property
    def typed(self) -> str:
        """That step as one line, for the save."""
        return "; ".join(self.commands)

    def edits(self, scene: Scene) -> Iterator[TomlTableEdit]:
        """The same change to the scene's file, to be made in order. Not for a climb in progress."""
        table = Table(state_of(scene))
        for line in self.commands:
            carry_out(table, command := parse(table, line)[0])
            edit = _edit_for(table, command)
            fields = fields_of(table.rules, edit.kind)
            yield replace(edit, values={key: as_toml(fields[key], value) for key, value in edit.values.items()})


def _edit_for(table: Table, command: Command) -> TomlTableEdit:
    """With values as play holds them. `table` is as the command has left it."""
    match command:
        case FixRope(height):
            return TomlTableEdit("scene", None, {"rope": height})
        case SetDefence():
            return TomlTableEdit("scene", None, {"defences": table.state.defences})
        case EditScene(values) | EditHouse(values):
            return TomlTableEdit("scene" if isinstance(command, EditScene) else "house", None, values)
        case EditSection(index, values) | AddSection(values, index):
            return TomlTableEdit("section", index, values, inserts=isinstance(command, AddSection))
        case Edit(who, values):
            return TomlTableEdit("foe", table.foe_ids.index(who), values)
    raise ValueError(f"{command} is no change to a scene's file")


_AIM = 10
"""The median that a slow scene is brought down to, in rounds."""
_MOST_LEVERS, _MOST_STALLS = 3, 0.05
_WORK_IN_A_SEARCH, _WORK_IN_A_PROOF, _RUNS_IN_A_PROOF = 300_000, 20_000, 200
_MOST_DOWN_IN_STAGES = 0.2
"""Stages make every fall a long one, and a quicker scene must not be bought with that."""
_LEAD_TO_PASS, _LEAD_TO_FAIL = 6, 3
"""A change is dropped once its bad runs outnumber its good ones by so many, and put to the proof in the other case."""

Combination = dict[int, int]
"""A setting for each of some levers, all by number."""


def suggest(scene: Scene, seed: int = 1, troubles: Sequence[str] | None = None, most: int = 3) -> list[Suggestion]:
    """The least change first. `troubles` are a forecast's, and with none there is nothing to mend."""
    troubles = quick_figures(scene, seed).troubles if troubles is None else troubles
    return _Search(scene, seed, troubles).run(most) if troubles and most else []


class _Search:
    def __init__(self, scene: Scene, seed: int, troubles: Sequence[str]) -> None:
        self.state, self.seed = state_of(scene), seed
        self.aim = LONGEST_GOOD_SCENE if list(troubles) == ["deadly"] else _AIM
        self.most_down = 0.5 if "deadly" in troubles and not any(c.down for c in self.state.climbers) else 1.0
        """The share of runs in which somebody may still go down."""
        self.rolls_defences = scene.defences is None
        self.levers = levers(scene)
        self.work, self.budget = 0, affordable(_WORK_IN_A_SEARCH, scene)
        self.stalling_runs: list[int] = []
        """Those for which a change last failed its proof, such as the runs whose wall turns out to crumble."""

    def run(self, most: int) -> list[Suggestion]:
        found: list[tuple[Combination, Suggestion]] = []
        everything = {number: len(lever) - 1 for number, lever in enumerate(self.levers)}
        if not self._promising(everything):
            return []
        for combination in self._least_first():
            if len(found) == most or self.work > self.budget:
                break
            # One that only adds to an earlier suggestion is no news.
            is_new = all(
                any(combination.get(n, -1) < setting for n, setting in earlier.items()) for earlier, _ in found
            )
            if is_new and (suggestion := self._proven(combination)):
                found.append((combination, suggestion))
        return [suggestion for _, suggestion in found] or self._pared_down(everything)

    def _least_first(self) -> list[Combination]:
        def settings(combination: Combination) -> list[Setting]:
            return [self.levers[number][place] for number, place in combination.items()]

        choices = [[(number, place) for place in range(len(lever))] for number, lever in enumerate(self.levers)]
        few_levers = (few for count in range(1, _MOST_LEVERS + 1) for few in combinations(choices, count))
        every = (dict(chosen) for few in few_levers for chosen in product(*few))
        # A rope would leave a leader nothing to do.
        useful = (one for one in every if sum(setting.adds_a_rope for setting in settings(one)) < 2)
        return sorted(useful, key=lambda one: sum(setting.weight for setting in settings(one)))

    def _pared_down(self, combination: Combination) -> list[Suggestion]:
        """For a scene that no few changes mend: make them all, and take back as much of each as can be spared."""
        best, self.work = self._proven(combination), 0
        for number in sorted(combination, key=lambda number: -self.levers[number][-1].weight):
            while best and number in combination and self.work < self.budget / 2:
                lowered = combination | {number: combination[number] - 1}
                milder = {lever: setting for lever, setting in lowered.items() if setting >= 0}
                if not (suggestion := self._proven(milder)):
                    break
                combination, best = milder, suggestion
        return [best] if best else []

    def _promising(self, combination: Combination) -> tuple[list[Tweak], Batch] | None:
        """The changes and the runs that would test them, unless distance and odds alone rule them out."""
        table, tweaks = Table(self.state), []
        for number, setting in combination.items():
            if (tweak := self.levers[number][setting].tweak(table)).lines:
                tweaks.append(tweak)
                self.work += len(tweak.lines) * (20 + (len(table.creatures) + len(table.wall.sections)) // 2)
                try:
                    Script(tweak.lines).perform(table)
                except Refusal:  # It would pass a limit.
                    return None
        estimate = Estimate(table)
        alone = [estimate.rounds_left(c.id, c.height) for c in table.climbers if not table.done(c)]
        self.work += estimate.work
        quickest_helps = table.rope is not None or table.state.lead or table.wall.keeps_together
        if not tweaks or (min if quickest_helps else max)(alone, default=0) > self.aim * 1.2:
            return None
        rolls_defences = self.rolls_defences and not any(tweak.settles_defences for tweak in tweaks)
        return tweaks, Batch(table.freeze(self.state.throws), rolls_defences, self.seed, range(_RUNS_IN_A_PROOF))

    def _proven(self, combination: Combination) -> Suggestion | None:
        if not (promising := self._promising(combination)):
            return None
        tweaks, batch = promising
        if self._stalls_as_before(batch) or not self._passes_a_few_runs(batch):
            return None
        tally = self._proof(batch)
        figures = figures_of(batch.state, tally)
        in_time = sum(count for rounds, count in tally.rounds.items() if rounds <= self.aim) / tally.runs
        lines = tuple(line for tweak in tweaks for line in tweak.lines)
        if (
            in_time < 0.5 + figures.margin  # With room to spare, so that the next forecast agrees.
            or figures.stalls > _MOST_STALLS
            or figures.wipe > 0.02
            or figures.any_down > (_MOST_DOWN_IN_STAGES if STAGES in lines else self.most_down)
        ):
            return None
        phrases, costs = listed(tweak.phrase for tweak in tweaks), "; ".join(tweak.cost for tweak in tweaks)
        return Suggestion(f"{capitalised(phrases)} ({costs}).", lines, figures.rounds.median or 0)

    def _proof(self, batch: Batch) -> Tally:
        tally, stalled = Tally(), []
        for number in batch.runs:
            tally.add(run := self._play(batch, number, self.aim * 10))
            if run.stalls:
                stalled.append(number)
            if tally.work >= _WORK_IN_A_PROOF:
                break
        if len(stalled) / tally.runs > _MOST_STALLS:
            self.stalling_runs = stalled
        return tally

    def _stalls_as_before(self, batch: Batch) -> bool:
        """A few runs seldom meet a stall that comes in one of ten, so these save a whole proof."""
        runs = (self._play(batch, number, self.aim * 10) for number in self.stalling_runs)
        return bool(self.stalling_runs) and all(run.stalls for run in runs)

    def _play(self, batch: Batch, number: int, most_rounds: int) -> Tally:
        tally = replace(batch, runs=range(number, number + 1), most_rounds=most_rounds).play()
        self.work += tally.work
        return tally

    def _passes_a_few_runs(self, batch: Batch) -> bool:
        lead = 0
        for number in range(30):
            tally = self._play(batch, number, self.aim)
            is_good = tally.rounds and tally.party["goes_down"] <= self.most_down
            lead += -_LEAD_TO_PASS if tally.party["all_goes_down"] else 1 if is_good else -1
            if not -_LEAD_TO_FAIL < lead < _LEAD_TO_PASS:
                break
        return lead >= _LEAD_TO_PASS

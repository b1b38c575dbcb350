"""The bar that every game is held to, whether it is ours, a file's or another package's."""

from collections import Counter
from collections.abc import Iterator
from math import isclose, sqrt
from random import Random

from topout_rules.core import (
    ANGLES,
    DEGREES,
    METRES,
    GameFiles,
    Influence,
    Refusal,
    RuleSet,
    Scene,
    Table,
    outcome_odds,
    register,
    registering_for_now,
    replace,
)
from topout_rules.engine import play
from topout_rules.improvise import stock_party
from topout_rules.play import start
from topout_rules.scene import read_scene
from topout_rules.view import card_of, prompt_view, public_state, report, view_of

_ROLLS, _MOST_DEVIATIONS, _MOST_STEPS = 1000, 4.5, 1000


@registering_for_now()
def faults_in(rules: RuleSet) -> list[str]:
    """Empty if its odds are true, and its stock climbers can play a small scene to the end, with sensible cards."""
    find, GameFiles.find = GameFiles.find, lambda name: None
    try:
        register(rules)
        length = rules.unit.rounded(rules.unit.converted(6, METRES))
        sections = [{"length": length, "angle": 60, "holds": "large", "ledge": True}, {"length": length, "angle": 75}]
        foes = [{**foe, "height": "top", "damage": 1} for foe in rules.foes.stock[:1]] if rules.foes else []
        tables = {"rules": rules.name, "section": sections, "foe": foes, **({"defences": []} if rules.defences else {})}
        scene = read_scene(tables, party=stock_party(rules))
        return list(dict.fromkeys([*_false_odds(Table(start(scene, 1).state)), *_faults_in_play(scene)]))
    except Refusal as refusal:
        return [str(refusal)]
    finally:
        GameFiles.find = find


def _false_odds(table: Table) -> Iterator[str]:
    """Each angle is tried plain, with a favour or with a slight."""
    random = Random(0).random
    for row, angle in enumerate(DEGREES):
        rock, edge = replace(table.wall.sections[-1], angle=angle), (Influence("", edge=row % 3 - 1),)
        check = table.rules.climb_check(table, table.climbers[0], rock, False, edge)
        odds, more, came = outcome_odds(check), check.second_roll, Counter[object]()
        for roll in (check.thrown(random) for _ in range(_ROLLS)):
            as_counted = check.dice.in_order(roll.groups) if check.dice.needs_sorting else roll
            came[check.judged(as_counted, more[1].thrown(random).total if more else 0)] += 1
        if not isclose(sum(odds.values()), 1) or not came.keys() <= odds.keys():
            yield f"At {ANGLES[row]}, its odds leave out some of what its dice give."
        for outcome, share in odds.items():
            if abs(came[outcome] - share * _ROLLS) > 3 + _MOST_DEVIATIONS * sqrt(_ROLLS * share * (1 - share)):
                yield f"At {ANGLES[row]}, {outcome} is counted as {share:.1%}, but comes {came[outcome] / _ROLLS:.1%}."


def _faults_in_play(scene: Scene) -> Iterator[str]:
    state = start(scene, 1).state
    for _ in range(_MOST_STEPS):
        if (table := Table(state)).over or table.finished:
            return
        public, prompt = Table(public_state(state)), view_of(state).prompt
        card = card_of(public, prompt_view(public))
        if prompt.who in table.climber_ids and not (card.who == prompt.who and card.task):
            yield "The players' card does not say whose turn it is, or what they do."
        if prompt.who in table.climber_ids and prompt.requirement and not (card.needs == prompt.needs != ""):
            yield "The players' card and the GM's prompt do not agree on what a roll needs."
        report(state := play(state, "next").state)
    yield f"Its stock climbers are not up a short, easy wall after {_MOST_STEPS:,} steps. Is a success too hard to get?"

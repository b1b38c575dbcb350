"""The actions that change the game, by id. The play screen has a method for each of the others."""

from collections.abc import Callable
from functools import partial

from topout.ui.screens.play.menus import deeds, edits, foes, forms, rulings, turns
from topout.ui.screens.play.requests import Move, Request, Situation
from topout_rules import RuleSet
from topout_rules.autoplay.commands import RollTheRest
from topout_rules.engine.action import actions_of
from topout_rules.play.rounds import CloseRound

GameAction = Callable[[Situation], Request]

_SHARED: dict[str, GameAction] = {
    "next": turns.next_step,
    "do": deeds.what_do_they_do,
    "auto": lambda now: Move(RollTheRest()),
    "onward": turns.onward,
    "roll": turns.roll_next,
    "roll_rest": turns.roll_the_rest,
    "rope": rulings.rope,
    "round": lambda now: Move(CloseRound()),
    "foes": foes.foes,
    "initiative": forms.initiative_form,
    "steeper": partial(rulings.tilt, step=1),
    "easier": partial(rulings.tilt, step=-1),
    "holds": rulings.switch_holds,
    "grip": rulings.grip,
    "wall": edits.wall,
    "hazard": rulings.hazard,
    "defence": rulings.defence,
    "edit": lambda now: forms.creature_form(now, now.selected),
    "party": edits.party,
    "earlier": partial(edits.reorder, step=-1),
    "later": partial(edits.reorder, step=1),
    "hands": partial(rulings.switch, flag="hands_free"),
    "kit": lambda now: rulings.switch(now, now.table.rules.kit_key),
    "clip": partial(rulings.switch, flag="uses_rope"),
    "bonus": rulings.bonus,
    "condition": rulings.condition,
    "note": rulings.note,
}


def game_actions(rules: RuleSet) -> dict[str, GameAction]:
    return {name: partial(deeds.deed, name=name) for name in actions_of(rules)} | _SHARED

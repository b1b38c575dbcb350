"""The actions that change the game, by id. The play screen has a method for each of the others."""

from collections.abc import Callable
from functools import partial

from topout.actions import DEEDS, PLAY, Action, ActionTable
from topout.play import deeds, edits, foes, forms, rulings, turns
from topout.play.requests import Move, Request, Situation
from topout_rules import RuleSet
from topout_rules.autoplay.commands import RollTheRest
from topout_rules.core.wall import DOWN
from topout_rules.play.blows import LetGo
from topout_rules.play.rounds import CloseRound
from topout_rules.play.turn import Climb, EndTurn, TakeAction

GameAction = Callable[[Situation], Request]

_SHARED: dict[str, GameAction] = {
    **{action.id: partial(deeds.deed, name=action.id) for action in DEEDS},
    "next": turns.next_step,
    "do": deeds.what_do_they_do,
    "auto": lambda now: Move(RollTheRest()),
    "onward": turns.onward,
    "roll": turns.roll_next,
    "roll_rest": turns.roll_the_rest,
    "struck": turns.struck,
    "end": lambda now: Move(EndTurn(now.selected)),
    "climb": partial(turns.climb, toward_goal=True),
    "retreat": partial(turns.climb, toward_goal=False),
    "descend": lambda now: Move(Climb(now.selected, DOWN)),
    "rescue": turns.rescue,
    "rope": rulings.rope,
    "round": lambda now: Move(CloseRound()),
    "attack": turns.attack,
    "counter": turns.counter,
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
    "heal": partial(deeds.deed, name="heal"),
    "letgo": lambda now: Move(LetGo(now.selected)),
    "hands": partial(rulings.switch, flag="hands_free"),
    "kit": lambda now: rulings.switch(now, now.table.rules.kit_key),
    "clip": partial(rulings.switch, flag="uses_rope"),
    "bonus": rulings.bonus,
    "condition": rulings.condition,
    "note": rulings.note,
}


def game_actions(rules: RuleSet) -> dict[str, GameAction]:
    return _SHARED | {action.name: partial(_own_action, name=action.name) for action in rules.actions}


def _own_action(now: Situation, name: str) -> Move:
    return Move(TakeAction(now.selected, name))


def action_table(rules: RuleSet) -> ActionTable:
    """With any of the game's own actions that have no place in the table, and so no key."""
    listed = {action.id for group in PLAY.values() for action in group}
    own = [Action(a.name, "", a.summary, words=a.search_words) for a in rules.actions if a.name not in listed]
    return {**PLAY, rules.title: tuple(own)} if own else PLAY

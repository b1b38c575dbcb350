"""The GM's rulings, by the id of their control."""

from collections.abc import Callable
from functools import partial

from topout.ui.screens.play.menus import checks, clocks, conditions, edits, foes, forms, rulings, stakes
from topout.ui.screens.play.requests import Request, Situation
from topout_rules.play.rounds import CloseRound

RULINGS: dict[str, Callable[[Situation], Request]] = {
    "rope": rulings.rope,
    "round": lambda now: CloseRound(),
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
    "condition": conditions.condition,
    "note": rulings.note,
    "call_check": checks.call_for_checks,
    "clocks": clocks.clocks,
    "read_aloud": stakes.read_aloud,
    "finish": rulings.finish,
}

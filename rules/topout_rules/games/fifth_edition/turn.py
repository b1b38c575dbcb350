"""A turn of a move and an action."""

from topout_rules.core.fields import Field
from topout_rules.core.game_parts import Cost, Turn
from topout_rules.core.state import House
from topout_rules.fields.readers import choice, word

_MOVE, _ACTION, _BOTH = 1, 2, 3
_SPENT = ("nothing", "move", "action", "both")


def _read_spent(value: object) -> int:
    return 0 if word(value) in ("0", "none") else _SPENT.index(choice(_SPENT)(value))


def without_the_action(spent: int, lost: int) -> int:
    return spent | _ACTION


class MoveAndAction(Turn):
    field = Field("spent", "Used this turn", _read_spent, "nothing gives the turn back", _SPENT, _SPENT.__getitem__)

    def after(self, house: House, spent: int, cost: Cost) -> int | None:
        if cost is Cost.CLIMB:  # It takes the move, or else the action, as a Dash.
            needed = _ACTION if spent & _MOVE else _MOVE
        else:
            needed = _ACTION if cost is Cost.ACTION else _BOTH
        return None if spent & needed else spent | needed

    def whole(self, house: House) -> int:
        return _BOTH

    def left(self, house: House, spent: int) -> str:
        return ("move + action", "action", "move", "")[spent]

    def price(self, house: House, cost: Cost) -> str:
        return {Cost.CLIMB: "move or Dash", Cost.ACTION: "action", Cost.TURN: "whole turn"}[cost]

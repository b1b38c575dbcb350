"""A turn of three actions."""

from topout_rules.core.game_parts import Cost, Turn
from topout_rules.core.state import House
from topout_rules.fields import kinds
from topout_rules.words import counted

_ACTIONS = 3


def less_actions(spent: int, lost: int) -> int:
    return min(_ACTIONS, spent + lost)


class ThreeActions(Turn):
    field = kinds.count("spent", "Actions spent", "0 gives the turn back", high=_ACTIONS)

    def after(self, house: House, spent: int, cost: Cost) -> int | None:
        spent += _ACTIONS if cost is Cost.TURN else 1
        return spent if spent <= _ACTIONS else None

    def whole(self, house: House) -> int:
        return _ACTIONS

    def left(self, house: House, spent: int) -> str:
        return counted(_ACTIONS - spent, "action")

    def price(self, house: House, cost: Cost) -> str:
        return counted(_ACTIONS if cost is Cost.TURN else 1, "action")

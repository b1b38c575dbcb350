"""A turn of so many actions."""

from topout_rules.core import Cost, House, Turn, counted
from topout_rules.fields import kinds


class Actions(Turn):
    def __init__(self, actions: int) -> None:
        self._actions = actions
        self.field = kinds.count("spent", "Actions spent", "0 gives the turn back", high=actions)

    def after(self, house: House, spent: int, cost: Cost) -> int | None:
        spent += self._actions if cost is Cost.TURN else 1
        return spent if spent <= self._actions else None

    def left(self, house: House, spent: int) -> str:
        return counted(self._actions - spent, "action")

    def price(self, house: House, cost: Cost) -> str:
        return counted(self._actions if cost is Cost.TURN else 1, "action")

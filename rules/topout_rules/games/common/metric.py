"""What `unbound` and `artifact` share: metres, a turn of seconds, and our ruling on falls."""

from typing import Any, ClassVar

from typing_extensions import TypeVar

from topout_rules.core import METRES, Board, Cost, Creature, Dice, Field, House, RuleSet, SheetT, Turn, counted, limits
from topout_rules.fields import kinds, numbers

_SECONDS = ("s", "sec", "seconds")

# The JSON of all three games in metres has all of these keys.
_SHARED_JSON = {
    "athletics": 2,
    "speed": 6.0,
    "kit": False,
    "strength": 40,
    "constitution": 40,
    "agility": 40,
    "str_cdf": 0,
    "con_cdf": 0,
}


class MetricHouse(House, frozen=True, gc=False):
    tie_length: float = 15.0
    turn_seconds: int = 6
    fall_die: int = 8
    fall_metres: float = 3.0


MetricHouseT = TypeVar("MetricHouseT", bound=MetricHouse, default=MetricHouse)
TURN_SECONDS = Field("turn_seconds", "Seconds in a turn", numbers.whole(2, 600, _SECONDS), is_quantity=True)
FALL_FIELDS = (
    Field("fall_die", "Fall die", numbers.whole(2, limits.SIDES), "its number of sides", is_quantity=True),
    kinds.length("fall_metres", "Metres a die", METRES, "vertical metres for each die of damage", 0.5),
)


class Seconds(Turn[MetricHouse]):
    field = Field("spent", "Seconds spent", numbers.whole(0, 600, _SECONDS), "0 gives the turn back", is_quantity=True)

    def __init__(self, action: int | None) -> None:
        """`action` is the seconds in a climb or an action. With None, each takes the whole turn."""
        self._action = action

    def after(self, house: MetricHouse, spent: int, cost: Cost) -> int | None:
        seconds = house.turn_seconds if cost is Cost.TURN or self._action is None else self._action
        return spent + seconds if spent + seconds <= house.turn_seconds else None

    def left(self, house: MetricHouse, spent: int) -> str:
        return counted(self.climbs(house, spent), "action")

    def price(self, house: MetricHouse, cost: Cost) -> str:
        return "whole turn" if cost is Cost.TURN or self._action is None else f"1 action ({self._action} s)"


class MetricGame(RuleSet[SheetT, MetricHouseT]):
    unit = METRES
    climbs_are_local = True
    stat_family = "metric"
    arms_reach: ClassVar[float] = 3.0
    haul_distance: ClassVar[float] = 10.0

    def fall_damage(self, board: Board[SheetT, MetricHouseT], creature: Creature[SheetT], drop: float) -> Dice:
        return Dice(int(drop / board.house.fall_metres + 1e-9), board.house.fall_die)

    def report(self, board: Board[SheetT, MetricHouseT], creature: Creature[SheetT]) -> dict[str, Any]:
        if creature.foe:
            return {}
        seconds = max(0, board.house.turn_seconds - creature.spent)
        if creature.turn_over and self.turn.after(board.house, creature.spent, Cost.CLIMB) is not None:
            seconds = 0  # Turns were made longer after this one had ended.
        given = dict(creature.other_games)
        return {key: given.get(key, default) for key, default in _SHARED_JSON.items()} | {"seconds_left": seconds}

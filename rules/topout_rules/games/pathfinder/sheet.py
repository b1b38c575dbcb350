"""A creature's stats."""

from topout_rules.core.units import FEET
from topout_rules.fields import kinds
from topout_rules.games.common.d20 import ATHLETICS, DEAD, SPEED, D20Sheet

DEADLY = 4
"""The dying value at which a climber is dead."""


class PathfinderSheet(D20Sheet, frozen=True, gc=False):
    speed: float = 25.0
    kit: bool = False
    quick_climb: bool = False
    cat_fall: float = 0.0
    dying: int = 0
    wounded: int = 0


SHEET_FIELDS = (
    *kinds.on_sheet(
        ATHLETICS,
        SPEED,
        kinds.bonus("save", "Reflex", "rolled to Grab an Edge, and against hazards", main=True),
        kinds.flag("kit", "Climbing kit", "half the distance, but a DC 5 flat check stops a fall"),
        kinds.flag("quick_climb", "Quick Climb", "5 ft more on a success, and 10 on a critical one"),
        kinds.length("cat_fall", "Cat Fall", FEET, "feet taken off a fall"),
        kinds.count("dying", "Dying", f"{DEADLY} is dead", high=DEADLY, stage="file", wears_off=True),
        kinds.count("wounded", "Wounded", "added to the dying value at 0 HP", high=DEADLY, wears_off=True),
    ),
    DEAD,
)

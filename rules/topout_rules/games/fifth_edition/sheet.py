"""A creature's stats."""

from topout_rules.core.fields import Field
from topout_rules.fields import kinds, numbers
from topout_rules.games.common.d20 import ATHLETICS, DEAD, SPEED, D20Sheet

DEADLY_EXHAUSTION, SAVES_TO_SETTLE = 6, 3


class FifthSheet(D20Sheet, frozen=True, gc=False):
    exhaustion: int = 0
    slow_fall: int = 0
    stable: bool = False
    death_saves: tuple[int, int] = (0, 0)
    """Successes, and failures."""


_DEATH_SAVES = numbers.row_of(("successes", "failures"), 0, SAVES_TO_SETTLE)
SHEET_FIELDS = (
    *kinds.on_sheet(
        ATHLETICS,
        SPEED,
        kinds.bonus("save", "Dexterity save", "rolled against hazards", main=True),
        kinds.count("exhaustion", "Exhaustion", "each level is −2 and −5 ft", high=DEADLY_EXHAUSTION, wears_off=True),
        kinds.count("slow_fall", "Slow Fall", "it comes off the damage of each fall"),
        kinds.flag("stable", "Stable", "at 0 HP, with no death saves to make", stage="file", wears_off=True),
        Field("death_saves", "Death saves", _DEATH_SAVES, "successes, failures", stage="file", wears_off=True),
    ),
    DEAD,
)

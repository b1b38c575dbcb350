"""Every mark that a climb is drawn with, each with its one meaning, and the brief movements of some."""

from collections.abc import Iterable
from math import pi, sin
from typing import NamedTuple

from msgspec import Struct

from topout.render import Row, Span, climber_ink, joined
from topout_rules import Cell, Entry
from topout_rules.view import CreatureView


class Mark(NamedTuple):
    sign: str
    meaning: str
    ink: str = ""

    @property
    def span(self) -> Span:
        return Span(self.sign, self.ink, tooltip=self.meaning)


TURN = Mark("▶", "Whose turn it is", "accent")
CLIMBER = Mark("●", "A climber")
EXHAUSTED = Mark("○", "An exhausted climber")
FOE = Mark("◆", "A foe", "danger")
HIDDEN = Mark("◇", "A foe that the players do not know of", "muted")
DOWN = Mark("†", "Down, at 0 HP")
CREATURES = (TURN, CLIMBER, EXHAUSTED, FOE, HIDDEN, DOWN)

WINGS = Mark("^", "Flying")
CHASES_UP = Mark("↑", "A foe that chases the party up")
CHASES_DOWN = Mark("↓", "A foe that chases the party down")
CARRIES = Mark("&", "Carried by the one before", "info")
TIE = Mark("═", "Tied together", "info")
ROPE = Mark("┊", "The rope", "accent")
ANCHOR = Mark("┬", "Where the rope is fixed", "accent")
PITON = Mark("¬", "A piton")
FOOTING = Mark("▁", "A ledge or the ground: somewhere to stand", "muted")
STRETCH_END = Mark("╌", "Where one check ends, and the next begins")
HARD_MOVE = Mark("×", "A hard move: the climb that passes it is rolled")
TRAVERSE = Mark("→", "A traverse: it runs sideways, and adds nothing to a fall")
WATER = Mark("~", "Rising water", "info")
FIRE = Mark("░", "Rising fire", "danger")
ON_THE_WALL = (WINGS, CHASES_UP, CHASES_DOWN, CARRIES, TIE, ROPE, ANCHOR, PITON, FOOTING)

FALL = Mark("▼", "A fall", "danger bold")
CATCH = Mark("↕", "A fall that is stopped", "good bold")
GOAL = Mark("★", "Reaching the goal", "good bold")
ALOUD = Mark("“", "To be read aloud", "info bold")
ENTRIES = {
    "climb": Mark("✓", "A climb", "good"),
    "slip": Mark("✗", "A slip", "warn"),
    "goal": GOAL,
    "fall": FALL,
    "catch": CATCH,
    "harm": Mark("!", "Harm or danger", "danger"),
    "hazard": Mark("▲", "A hazard", "warn"),
    "foe": FOE,
    "rest": Mark("≈", "Rest or healing", "good"),
    "help": Mark("∞", "Teamwork and ropework", "info"),
    "summary": Mark("⇒", "Several turns, told together"),
    "note": Mark("»", "A note", "info"),
    "ruling": Mark("§", "A ruling by the GM", "info"),
    "check": Mark("?", "A check or a save"),
    "event": Mark("•", "An event", "warn"),
    "aloud": ALOUD,
    "clock": Mark("■", "A clock", "accent"),
    "ending": Mark("¶", "The scene's ending", "accent bold"),
}
"""By the kind of entry in the log."""
OTHER_ENTRY = Mark(" ", "", "muted")


def mark_of(creature: CreatureView) -> Mark:
    if creature.hidden:
        return HIDDEN
    if creature.health == "down":
        return DOWN
    if creature.is_foe:
        return FOE
    return EXHAUSTED if creature.exhausted else CLIMBER


def ink_of(creature: CreatureView) -> str:
    if not creature.is_foe:
        return f"{climber_ink(creature.id)} bold"
    return "muted" if creature.hidden or creature.health == "down" else "danger bold"


_FLASHES = 3
_MARKS = {"fell": FALL, "saved": CATCH, "arrived": GOAL}


class Motion(Struct, frozen=True):
    mark: Mark
    who: int
    start: float
    """Their height before it."""

    def pose(self, start_row: int, end_row: int, progress: float) -> tuple[int, str]:
        """The row to draw them on, counting up from the ground, and their sign there."""
        if self.mark == GOAL:
            return end_row, " " if int(progress * 2 * _FLASHES) % 2 else GOAL.sign
        if start_row == end_row and self.mark == CATCH:
            return end_row - round(2 * sin(progress * pi)), CATCH.sign
        return round(start_row + (end_row - start_row) * progress**2), self.mark.sign


def motions_of(entries: Iterable[Entry]) -> tuple[Motion, ...]:
    """The last for each creature."""
    facts = (fact for entry in entries for fact in entry.facts if fact.what in _MARKS)
    return tuple({fact.who: Motion(_MARKS[fact.what], fact.who, fact.start) for fact in facts}.values())


def span_of(cell: Cell) -> Span:
    return Span(cell.text, cell.tone, tooltip=cell.tip)


def row_of(cells: Iterable[Cell]) -> Row:
    return joined(map(span_of, cells))

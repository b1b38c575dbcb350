"""Every mark that a climb is drawn with, each with its one meaning."""

from typing import NamedTuple

from topout.render import Span, climber_ink
from topout_rules import CreatureView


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

CHASES_UP = Mark("↑", "A foe that chases the party up")
CHASES_DOWN = Mark("↓", "A foe that chases the party down")
CARRIES = Mark("&", "Carried", "info")
TIE = Mark("═", "Tied together", "info")
ROPE = Mark("┃", "The rope", "accent")
ANCHOR = Mark("┳", "Where the rope is fixed", "accent")
PITON = Mark("¬", "A piton")
STRETCH_END = Mark("╌", "Where one check ends, and the next begins")
HARD_MOVE = Mark("×", "A hard move: the climb that passes it is rolled")
TRAVERSE = Mark("→", "A traverse: it runs sideways, and adds nothing to a fall")
ON_THE_WALL = (CHASES_UP, CHASES_DOWN, CARRIES, TIE, ROPE, ANCHOR, PITON)

FALL = Mark("▼", "A fall", "danger bold")
ENTRIES = {
    "climb": Mark("✓", "A climb", "good"),
    "slip": Mark("✗", "A slip", "warn"),
    "goal": Mark("★", "Reaching the goal", "good bold"),
    "fall": FALL,
    "catch": Mark("↕", "A fall that is stopped", "good bold"),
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
    "aloud": Mark("“", "To be read aloud", "info bold"),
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

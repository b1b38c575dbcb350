"""What the screen's marks, columns and words mean, as Markdown for the help."""

from collections.abc import Iterable, Iterator

from topout.render.panels.marks import (
    CREATURES,
    ENTRIES,
    FOE,
    HARD_MOVE,
    ON_THE_WALL,
    STRETCH_END,
    TRAVERSE,
    Mark,
)
from topout.render.panels.wall.scenery import FIRE, GRIPS, WATER
from topout_rules import View


def legend(view: View) -> str:
    """For the game and the scene in hand."""
    parts = {
        "Who is who": [
            *_marks(CREATURES),
            "A name in a solid block is the selected one. Click a name to select it.",
            "`!` Somebody in danger. The lines beneath the party say why.",
        ],
        "On the wall": [
            *_marks(ON_THE_WALL),
            "A figure's feet are at its height, and its head is its mark. In a crowd, only the marks are drawn.",
            "`▐` The section that the selected creature is on",
            "`+3` Three more at that height, or beyond that end of the picture, than can be drawn",
            *(f"`{grip.sign}` {grip.meaning}" for grip in GRIPS.values() if view.surface.has_grip),
            *_of_this_scene(view),
        ],
        "The party's columns": [f"**{column.title}**: {column.tip}" for column in view.columns],
        "In the log": [
            *_marks(mark for mark in ENTRIES.values() if mark != FOE),
            "Click an entry to see its dice.",
        ],
        "Words": [
            "**Target number** (TN) or **Difficulty Class** (DC): What a roll is measured against.",
            "**Needs 12 (72%)**: The total that the player must call out, and the chance that they do.",
            "**standing**: On the ground, a ledge or a foe's own footing.",
            "**climbing**: On the wall, in their own turn.",
            "**clinging**: On the wall, holding on until their next turn.",
            "**done**: Nothing is left of their turn in this round.",
        ],
    }
    # Lines of one paragraph. A list would be four widgets for each line, and take half a second to open.
    return "\n\n".join(f"## {heading}\n\n" + "\\\n".join(lines) for heading, lines in parts.items())


def _of_this_scene(view: View) -> Iterator[str]:
    sections = view.wall.sections
    if any(section.ways for section in sections):
        yield "Ways run side by side up the rock, from left to right in the order of their label."
    yield from _marks([STRETCH_END] * any(section.stretches for section in sections))
    yield from _marks([HARD_MOVE] * any(section.hard_move for section in sections))
    yield from _marks([TRAVERSE] * any(section.traverse for section in sections))
    if view.clocks:
        yield "`■■·· 2/4` A clock and its ticks. With `GM`, it is hidden from the players. A click opens its menu."
    if any(clock.level is not None for clock in view.clocks):
        yield f"`{WATER.sign}` Rising water, and `{FIRE.sign}` rising fire"


def _marks(marks: Iterable[Mark]) -> list[str]:
    return [f"`{mark.sign}` {mark.meaning}" for mark in marks]

"""What the screen's marks, columns and words mean, as Markdown for the help."""

from collections.abc import Iterable, Iterator

from topout.render.panels.marks import (
    CREATURES,
    ENTRIES,
    FIRE,
    FOE,
    HARD_MOVE,
    ON_THE_WALL,
    STRETCH_END,
    TRAVERSE,
    WATER,
    Mark,
)
from topout_rules.view import View


def legend(view: View) -> str:
    """For the game and the scene in hand."""
    parts = {
        "Who is who": [*_marks(CREATURES), "A name in a solid block is the selected one. Click a name to select it."],
        "On the wall": [
            *_marks(ON_THE_WALL),
            "`╭` `├` `╰` At the same height as the name that the bracket leads to",
            "`+3` Three more there than can be named",
            *_of_this_scene(view),
        ],
        "The party's columns": [f"**{column.title}**: {column.tip}" for column in view.columns],
        "In the log": [
            *_marks(mark for mark in ENTRIES.values() if mark != FOE),
            "Click an entry to see its dice.",
        ],
        "Words": [f"**{word.text}**: {word.tip}" for word in view.glossary],
    }
    # Lines of one paragraph. A list would be four widgets for each line, and take half a second to open.
    return "\n\n".join(f"## {heading}\n\n" + "\\\n".join(lines) for heading, lines in parts.items())


def _of_this_scene(view: View) -> Iterator[str]:
    sections = view.wall.sections
    if any(section.ways for section in sections):
        yield "Pillars side by side are ways. Each climber is to the right of their own."
    yield from _marks([STRETCH_END] * any(section.stretches for section in sections))
    yield from _marks([HARD_MOVE] * any(section.hard_move for section in sections))
    yield from _marks([TRAVERSE] * any(section.traverse for section in sections))
    if view.clocks:
        yield "`■■·· 2/4` A clock and its ticks. With `GM`, it is hidden from the players. A click opens its menu."
    if any(clock.level is not None for clock in view.clocks):
        yield from _marks([WATER, FIRE])


def _marks(marks: Iterable[Mark]) -> list[str]:
    return [f"`{mark.sign}` {mark.meaning}" for mark in marks]

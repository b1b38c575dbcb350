"""What the screen's marks, columns and words mean, as Markdown for the help."""

from collections.abc import Iterable

from topout.render.panels.marks import CREATURES, ENTRIES, FOE, ON_THE_WALL, Mark
from topout_rules.view.shapes import View


def legend(view: View) -> str:
    """For the game and the scene in hand."""
    parts = {
        "Who is who": [*_marks(CREATURES), "A name in a solid block is the selected one. Click a name to select it."],
        "On the wall": [
            *_marks(ON_THE_WALL),
            "`╭` `├` `╰` At the same height as the name that the bracket leads to",
            "`+3` Three more there than can be named",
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


def _marks(marks: Iterable[Mark]) -> list[str]:
    return [f"`{mark.sign}` {mark.meaning}" for mark in marks]

"""Reading the wall's picture."""

import re
from unittest.mock import patch

from topout.render import cells, plain, width_of
from topout.render.panels.wall import wall_panel
from topout.themes import colouring_of
from topout_rules.view import view_of

NO_COLOUR = colouring_of(None)
_NAME = re.compile(r"◇?[&═↑↓▼]*\w[\w …]*")
_HEADS, _LIMBS = set("●○◆◇†"), set("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█╲╱")


def rows_of(view, size, colouring=NO_COLOUR):
    rows = wall_panel(view, None, size, colouring).rows
    assert len(rows) == size.height
    assert max(map(width_of, rows)) <= size.width
    return rows


def lines_of(state, size):
    return [plain(row) for row in rows_of(view_of(state), size)]


def feet_of(who, rows):
    """The middle column of a creature's figure or mark, and its lowest row. None if it is not drawn."""
    body = [
        (width_of(row[:place]) + offset, y, sign)
        for y, row in enumerate(rows)
        for place, span in enumerate(row)
        if span.click == f"select({who})"
        for offset, sign in enumerate(_NAME.sub(lambda name: " " * len(name[0]), span.text))
        if sign in _HEADS | _LIMBS
    ]
    heads = [x for x, _, sign in body if sign in _HEADS]
    lies_down = len(body) == 3 and len({y for _, y, _ in body}) == 1 and body[0][2] in _HEADS
    return (heads[0] + lies_down, body[-1][1]) if heads else None


def name_at(words, rows):
    lines = map(plain, rows)
    return next((cells(line[: line.index(words)]), y) for y, line in enumerate(lines) if words in line)


def without_stickers():
    """Only what is painted is drawn: no figures, names, gear or labels."""
    return patch("topout.render.panels.wall.picture._stickers", return_value=({}, {}))

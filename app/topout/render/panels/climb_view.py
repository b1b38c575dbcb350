"""The GM's screen at one step, drawn with no terminal, for the exports."""

from collections.abc import Mapping

from msgspec import Struct

from topout.render.panels.header import header_row
from topout.render.panels.layout import climb_layout, message_rows, panels_height
from topout.render.panels.log import log_rows, log_title, names_of
from topout.render.panels.party import party_panel
from topout.render.panels.prompt import CURSOR, hint_row, sentence_row
from topout.render.panels.surface import surface_panel
from topout.render.panels.wall import wall_panel
from topout.render.panes import Box, Pane, Panel, Size, bare, boxed, ruled
from topout.render.text import Row, Span
from topout_rules import Entry
from topout_rules.view.shapes import View


class GmScene(Struct, frozen=True):
    view: View
    news: tuple[Entry, ...]
    entries: tuple[Entry, ...]
    """The end of the log, the latest first."""


def gm_panes(scene: GmScene, keys: Mapping[str, str], size: Size) -> list[Pane]:
    """All but the footer's row. `keys` has the key for each action."""
    view, layout = scene.view, climb_layout(scene.view, size)
    header, body = Box(0, 0, *size).split_top(1)
    body, bars = body.split_top(panels_height(size))
    wall, right = body.split_left(layout.wall)
    party, right = right.split_top(layout.party)
    surface, log = right.split_top(layout.surface)
    framed, inside = (ruled, Box.below_rule) if layout.compact else (boxed, Box.within_border)
    log_room = inside(log._replace(width=log.width - 1) if layout.compact else log)  # It leaves the scrollbar's column.
    return [
        bare(header, [header_row(view, scene.news, (), size.width)]),
        boxed(wall, wall_panel(view, view.surface.section, wall.within_border())),
        _unboxed_party(view, party) if layout.compact else boxed(party, party_panel(view, inside(party))),
        framed(surface, surface_panel(view, keys, inside(surface))),
        framed(log, Panel(log_rows(scene.entries, names_of(view), log_room), log_title(keys))),
        bare(bars._replace(height=bars.height - 1), _prompt_rows(view, keys, size)),
    ]


def _unboxed_party(view: View, box: Box) -> Pane:
    return bare(box, [(Span(" "), *row) for row in party_panel(view, Size(box.width - 2, box.height)).rows])


def _prompt_rows(view: View, keys: Mapping[str, str], size: Size) -> list[Row]:
    hint, sentence = hint_row(view, keys, size.width - 2), sentence_row(view, keys, size.width - 2)
    return [*[()] * (message_rows(size) - 1), (Span(" "), *hint), (Span(" "), *sentence, CURSOR)]

"""The GM's screen: one frozen view of the climb, and how its panels share the room."""

from collections.abc import Mapping

from msgspec import Struct

from topout.draw.panes import Box, Panes, Size, bare, page_frame
from topout.draw.text import Span
from topout.panels import surface
from topout.panels.header import header_pane
from topout.panels.log import log_pane
from topout.panels.party import party_pane, party_rows
from topout.panels.prompt import prompt_pane
from topout.panels.wall import wall_pane
from topout_rules import Entry, State, Table

WIDE = 110


class LogView(Struct, frozen=True):
    entries: tuple[Entry, ...]
    """The latest first."""
    title: str = "Hazard log"
    corner: str = ""
    expanded: bool = False


class ClimbView(Struct, frozen=True):
    state: State
    news: tuple[Entry, ...]
    log: LogView
    selected: int
    keys: Mapping[str, str]
    """The key for each action. With none, the view offers nothing to press."""
    typed: str = ""
    flags: tuple[Span, ...] = ()

    def panes(self, size: Size) -> Panes:
        table, log, selected = Table(self.state), self.log, self.selected
        boxes = layout(size, table, log.expanded)
        prompt, here = boxes["prompt"], table.section_of(table.climbers[selected])
        return {
            "header": header_pane(boxes["header"], table, self.news, self.flags),
            "wall": wall_pane(boxes["wall"], table, selected, here),
            "party": party_pane(boxes["party"], table, selected),
            "surface": surface.surface_pane(boxes["surface"], table, selected, self.keys),
            "log": log_pane(boxes["log"], log.title, log.entries, table.climbers, log.corner),
            "prompt": prompt_pane(prompt, table, selected, self.typed, self.keys) if self.keys else bare(prompt, []),
        }


def layout(size: Size, table: Table, log_expanded: bool) -> dict[str, Box]:
    """Wide, the wall runs the whole height. Narrow, the party needs the whole width."""
    header, body, prompt = page_frame(size, 2 if size.height >= 8 else 1)
    if log_expanded:
        nowhere = Box(0, 0, 0, 0)
        return dict.fromkeys(("wall", "party", "surface"), nowhere) | {
            "header": header,
            "log": body,
            "prompt": prompt,
        }
    roomy, compact = party_rows(table, True) + 2, party_rows(table, False) + 2
    for_party = body.height - surface.HEIGHT - max(6, body.height // 4)
    party_height = roomy if roomy <= for_party - 4 else min(compact, max(for_party, 5))
    if size.width >= WIDE:
        wall, right = body.split_left(min(60, size.width - 82, size.width * 3 // 10))
        party, right = right.split_top(party_height)
    else:
        party, lower = body.split_top(party_height)
        wall, right = lower.split_left(size.width - 54 if 70 <= size.width <= 84 else size.width // 3)
    top, log = right.split_top(surface.HEIGHT if right.height >= surface.HEIGHT + 3 else 0)
    return {"header": header, "wall": wall, "party": party, "surface": top, "log": log, "prompt": prompt}


def turn_of(state: State, otherwise: int = 0) -> int:
    """Whom to select after a step."""
    active = Table(state).active
    return min(otherwise, len(state.climbers) - 1) if active is None else active

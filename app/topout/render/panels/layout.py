"""How much room each panel gets. The live screens and the exports both go by this."""

from topout.render import Layout, Size, Slot
from topout.render.panels.party import party_rows
from topout.render.panels.surface import surface_rows
from topout_rules.view import View

_HEIGHT_FOR_TWO_MESSAGE_ROWS = 34
_BOXED_WIDTH, _BOXED_HEIGHT = 110, 30
_HEIGHT_FOR_A_SURFACE = 17
_NOTES_BESIDE_WIDTH = 130
_WIDEST_WALL, _FOR_EACH_FURTHER_WAY = 70, 2
_LEAST_LOG, _AMPLE_LOG = 6, 9
_LEAST_SURFACE = 4


def message_rows(screen: Size) -> int:
    """Kept free above the prompt. A longer message moves the panels, which costs as much as three keys."""
    return 2 if screen.height >= _HEIGHT_FOR_TWO_MESSAGE_ROWS else 1


def panels_height(screen: Size) -> int:
    """All but the header, the message, the prompt and the footer."""
    return screen.height - message_rows(screen) - 3


def climb_layout(view: View, screen: Size) -> Layout:
    """Its stack is the party, the surface and the log."""
    compact = screen.width < _BOXED_WIDTH or screen.height < _BOXED_HEIGHT
    border, body = 1 if compact else 2, panels_height(screen)
    has_surface = screen.height >= _HEIGHT_FOR_A_SURFACE
    most_ways = max(len(section.ways) for section in view.wall.sections)
    wall = min(_WIDEST_WALL, screen.width * (33 if screen.width < _BOXED_WIDTH else 36) // 100)
    wall += _FOR_EACH_FURTHER_WAY * max(0, most_ways - 2)
    party_border = 0 if compact else 2
    room = body - party_border - 2 * border
    free = room - min(party_rows(view, roomy=False) + 1, room // 2) - _LEAST_LOG
    full = surface_rows(view.surface)
    surface = min(free, full + 2) if free >= full else _LEAST_SURFACE
    spare = room - surface if has_surface else room + border
    notes_beside = screen.width - wall >= _NOTES_BESIDE_WIDTH
    party = party_rows(view, roomy=True)
    if notes_beside or party > spare - _AMPLE_LOG:
        party = min(party_rows(view, roomy=False) + (not notes_beside), max(3, spare - max(_LEAST_LOG, body // 4)))
    stack = (
        Slot(party_border + party, "none" if compact else "box"),
        Slot(border + surface if has_surface else 0, "rule" if compact else "box"),
        Slot(None, "rule" if compact else "box"),
    )
    return Layout(wall, stack)

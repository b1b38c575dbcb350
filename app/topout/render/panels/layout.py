"""How much room each panel gets. The live screens and the exports both go by this."""

from topout.render import Layout, Size, Slot
from topout.render.panels.party import party_rows
from topout_rules.view import View

_HEIGHT_FOR_TWO_MESSAGE_ROWS = 34
_BOXED_WIDTH, _BOXED_HEIGHT = 110, 30
_HEIGHT_FOR_A_SURFACE = 17
_NOTES_BESIDE_WIDTH = 130
_FOR_EACH_FURTHER_WAY = 2
_LEAST_LOG, _AMPLE_LOG = 6, 12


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
    wall = min(60, screen.width * 30 // 100) + _FOR_EACH_FURTHER_WAY * max(0, most_ways - 2)
    party_border = 0 if compact else 2
    room = body - party_border - 2 * border
    surface = 5 if view.surface.exposure else 4
    if room - surface - party_rows(view, roomy=False) <= _LEAST_LOG + 2 and screen.height < _BOXED_HEIGHT:
        surface -= 2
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

"""How much room each panel gets. The live screens and the exports both go by this."""

from topout.render import Layout, Size, Slot
from topout.render.panels.party import party_rows
from topout.render.panels.surface import surface_rows
from topout_rules import View

_HEIGHT_FOR_TWO_MESSAGE_ROWS = 34
_BOXED_WIDTH, _BOXED_HEIGHT = 110, 30
_HEIGHT_FOR_A_SURFACE = 17
_WIDEST_WALL, _FOR_EACH_FURTHER_WAY = 70, 2
_LEAST_SURFACE, _LEAST_LOG = 4, 6


def message_rows(screen: Size) -> int:
    """Kept free above the prompt. A longer message moves the panels, which costs as much as three keys."""
    return 2 if screen.height >= _HEIGHT_FOR_TWO_MESSAGE_ROWS else 1


def panels_height(screen: Size) -> int:
    """All but the header, the message, the prompt and the footer."""
    return screen.height - message_rows(screen) - 3


def climb_layout(view: View, screen: Size) -> Layout:
    """Its stack is the party, the surface and the log."""
    compact = screen.width < _BOXED_WIDTH or screen.height < _BOXED_HEIGHT
    body, most_ways = panels_height(screen), max(len(section.ways) for section in view.wall.sections)
    wall = min(_WIDEST_WALL, screen.width * (33 if screen.width < _BOXED_WIDTH else 36) // 100)
    party_border, border = (0, 1) if compact else (2, 2)
    room = body - party_border - 2 * border - max(_LEAST_LOG, body // 5)
    free = room - party_rows(view, room * 2 // 3, 1)
    for_notes = min(body // 11, 2 + any(creature.is_foe for creature in view.creatures))
    surface = border + max(_LEAST_SURFACE, min(free, surface_rows(view.surface) + for_notes))
    surface *= screen.height >= _HEIGHT_FOR_A_SURFACE and not view.finished
    party = party_rows(view, room + border - surface, 0 if view.finished else body // 10)
    stack = (
        Slot(party_border + party, "none" if compact else "box"),
        Slot(surface, "rule" if compact else "box"),
        Slot(None, "rule" if compact else "box"),
    )
    return Layout(wall + _FOR_EACH_FURTHER_WAY * max(0, most_ways - 2), stack)

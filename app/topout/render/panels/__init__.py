"""The panels. Each is a pure function from the game to a pane, shared by screens and exports."""

from topout.render.panels.choices import (
    below_text as below_text,
    choice_rows as choice_rows,
    fall_panel as fall_panel,
    first_page as first_page,
    reading_panel as reading_panel,
    recap_panel as recap_panel,
    rolls_panel as rolls_panel,
    to_read as to_read,
)
from topout.render.panels.header import footer_row as footer_row, header_row as header_row
from topout.render.panels.layout import (
    climb_layout as climb_layout,
    message_rows as message_rows,
    panels_height as panels_height,
)
from topout.render.panels.log import (
    Names as Names,
    entry_rows as entry_rows,
    log_rows as log_rows,
    log_title as log_title,
    names_of as names_of,
)
from topout.render.panels.party import party_panel as party_panel
from topout.render.panels.prompt import (
    hint_row as hint_row,
    key_offer as key_offer,
    remedy as remedy,
    sentence_row as sentence_row,
    with_cursor as with_cursor,
)
from topout.render.panels.surface import surface_panel as surface_panel
from topout.render.panels.wall import (
    STILL as STILL,
    Motions as Motions,
    motions_of as motions_of,
    wall_panel as wall_panel,
)

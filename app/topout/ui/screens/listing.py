"""A headed list beside a picture of the wall: the shape of both the start screen and the scene editor."""

from typing import Any

from textual import on
from textual.reactive import var

from topout.ui.screens.base import BaseScreen
from topout.ui.widgets.headed_list import HeadedList
from topout_rules.view.shapes import View


class ListScreen(BaseScreen):
    """Its action "choose" acts on the selected row, as a second click does."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]
    listing: HeadedList[Any]

    preview: var[View | None] = var(None)
    """Of what is selected."""

    @on(HeadedList.OptionSelected)
    async def _choose(self) -> None:
        await self.run_action("choose")

    def action_move(self, rows: int) -> None:
        self.listing.move(rows)

    def action_turn_page(self, pages: int) -> None:
        self.listing.move_pages(pages)

    def action_first(self) -> None:
        self.listing.move(-len(self.listing.rows))

    def action_last(self) -> None:
        self.listing.move(len(self.listing.rows))

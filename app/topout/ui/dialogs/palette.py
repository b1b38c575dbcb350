"""What Textual's command palette finds."""

from collections.abc import Sequence

from msgspec import Struct
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from topout.choices import Then
from topout.controls.control import Control
from topout.controls.search import found
from topout.ui.base_app import SCREEN_HANDLERS

_KEY_WIDTH = 11


class PaletteEntry(Struct, frozen=True):
    control: Control
    key: str
    run: Then
    why_not: str = ""
    """If it cannot work now."""

    @property
    def shown(self) -> Content:
        key = (f"{self.key:>{_KEY_WIDTH}}  ", "bold $ink-accent")
        if self.why_not:
            reason = f"\n{'':{_KEY_WIDTH}}  {self.why_not}"
            return Content.assemble(key, (self.control.about, "$ink-muted"), (reason, "$ink-warn"))
        return Content.assemble(key, self.control.about)


class Palette(CommandPalette):
    _resized, _resumed = SCREEN_HANDLERS

    def __init__(self, entries: Sequence[PaletteEntry]) -> None:
        super().__init__([_provider_of(entries)], placeholder="Search every action…")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list with no room fails to page."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)


def _provider_of(entries: Sequence[PaletteEntry]) -> type[Provider]:
    class Entries(Provider):
        async def discover(self) -> Hits:
            for entry in entries:
                yield DiscoveryHit(entry.shown, entry.run, entry.control.about)

        async def search(self, query: str) -> Hits:
            by_control = {entry.control: entry for entry in entries}
            for place, control in enumerate(found(list(by_control), query), 1):
                yield Hit(1 / place, by_control[control].shown, by_control[control].run, control.about)

    return Entries

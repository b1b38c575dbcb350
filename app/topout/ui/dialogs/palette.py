"""What Textual's command palette finds."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from topout.controls.control import Control, found
from topout.ui.base_app import SCREEN_HANDLERS

_KEY_WIDTH = 11


def _line(control: Control, key: str, why_not: str) -> Content:
    reason = why_not and f"\n{'':{_KEY_WIDTH}}  {why_not}"
    about = (control.about, "$ink-muted" if why_not else "")
    return Content.assemble((f"{key:>{_KEY_WIDTH}}  ", "bold $ink-accent"), about, (reason, "$ink-warn"))


class Palette(CommandPalette):
    _resized, _resumed = SCREEN_HANDLERS

    def __init__(self, controls: Mapping[Control, tuple[str, str]], run: Callable[[str], object]) -> None:
        """Each control has its key and, if it cannot work now, the reason. `run` takes the chosen one's action."""

        class Controls(Provider):
            async def discover(self) -> Hits:
                for one in controls:
                    yield DiscoveryHit(_line(one, *controls[one]), partial(run, one.action), one.about)

            async def search(self, query: str) -> Hits:
                for place, one in enumerate(found(list(controls), query), 1):
                    yield Hit(1 / place, _line(one, *controls[one]), partial(run, one.action), one.about)

        super().__init__([Controls], placeholder="Search every action…")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list with no room fails to page."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)

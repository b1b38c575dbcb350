"""What a screen may ask of the app: the settings and the theme. `topout.app` adds the screens themselves."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual import constants, events, on
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.message import Message
from textual.screen import Screen

from topout.climb import Session
from topout.settings import Settings
from topout.storage import Save
from topout.themes import DARK_16, LIGHT_16, OWN_THEMES, THEMES, colours
from topout.ui.input.keyboard import keep_escape_apart, key_name, use_terminal_decoder
from topout.ui.input.ordered_input import OrderedApp
from topout.web.host import Host
from topout_rules import Party

NO_KEY = "unbound"
_NO_COLOUR = NoColor()


@on(events.Resize)
def _drop_old_size(screen: Screen[Any], event: events.Resize) -> None:
    """Textual answers a Resize with a layout, and a layout at a new size with a Resize.

    With two sizes in the queue, each would bring the other back for ever. So only the present size counts.
    """
    if event.size != screen.app.size:
        event.prevent_default()


@on(events.ScreenResume)
def _keep_styles(_: Screen[Any], event: events.ScreenResume) -> None:
    """A screen is never put aside to be pushed again, so it was styled just now, as it was mounted."""
    event.refresh_styles = False


def _paint_what_will_show(screen: Screen[Any]) -> None:
    """Textual paints after each layout, though a batch of updates drops that frame, or a whole one is due at once."""
    if screen is screen.app.screen and (screen.app._batch_count or screen._repaint_required):
        screen.refresh()
    else:
        Screen._compositor_refresh(screen)


SCREEN_HANDLERS = _drop_old_size, _keep_styles, _paint_what_will_show
"""Each kind of screen takes these into its class, to follow the terminal's size and to open quickly."""


class _EmptyScreen(Screen[object]):
    _resized, _resumed, _compositor_refresh = SCREEN_HANDLERS
    is_current = False
    """It lies beneath the first screen. Whenever it was painted, that one would be too."""


class BaseApp(OrderedApp):
    ENABLE_COMMAND_PALETTE = False  # Each screen opens it, with a key that the GM can change.

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.history: list[str] = []
        """What was typed on the command line."""
        self.last_paste: tuple[events.Paste, Sequence[Any]] | None = None
        """The last that was imported and what the preview held before it, until a key is pressed. More may follow."""
        self.import_folder: Path | None = None
        """Where the file picker last was."""
        self.wall_before: Save | None = None
        """The climb that the party has just left, while their next wall is being chosen."""
        self.parting_words: list[str] = []
        """What there was no time to tell the GM. It is printed after the app has closed."""
        super().__init__()
        self.host = Host(self.call_between_keys)
        self.host.sharing.host_names = settings.allow_hosts
        self.host.let_players_act(settings.players_act)
        keep_escape_apart()
        use_terminal_decoder()
        for theme in OWN_THEMES.values():
            self.register_theme(theme)
        self.use_theme(settings.theme)

    def on_load(self) -> None:
        self.set_keymap({id_: ",".join(map(key_name, keys)) or NO_KEY for id_, keys in self.settings.keys.items()})

    async def on_unmount(self) -> None:
        await self.host.close()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from topout.ui.input.unix_driver import UnixDriver

        return UnixDriver

    def get_default_screen(self) -> Screen[object]:
        return _EmptyScreen(id="_default")

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """The stylesheet's `$ink-…` colours, for the themes that do not define them."""
        return {f"ink-{ink}": colour for ink, colour in colours(self.settings.theme).items()}

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Under NO_COLOR, Textual would still paint in greys."""
        return [_NO_COLOUR] if self.no_color else super().get_line_filters()

    def refresh_css(self, animate: bool = True) -> None:
        """The first theme is chosen before there is a screen, whose opening reads the stylesheet anyway."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def use_theme(self, name: str) -> None:
        self.settings.theme = name
        if self.console.color_system in ("standard", "windows"):
            name = (DARK_16 if THEMES[name].dark else LIGHT_16).name
        self.theme = name


@dataclass
class OpenStart(Message):
    """Takes the place of every open screen. The start and the climb open each other, so neither imports the other."""

    party: Party | None = None
    condition: str = ""


@dataclass
class OpenPlay(Message):
    """Takes the place of every open screen."""

    session: Session
    notice: str = ""

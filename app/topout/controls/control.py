"""A control, and those that several screens share."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace


class Control(Struct, frozen=True):
    """Something that the GM can ask of a screen: a key, and a row of the palette and of help."""

    id: str
    """Its name in the settings."""
    keys: str
    """Separated by spaces. The first is the one shown. With none, a menu or the palette leads to it."""
    about: str
    footer: str = ""
    """Its word in the footer, if it has a place there."""
    needs: str = ""
    """The feature that a game must have for this control to apply: see `features_of`."""
    words: str = ""
    """More words by which the palette finds it."""
    runs: str = ""
    """Its Textual action, where that is not its id."""

    @property
    def action(self) -> str:
        return self.runs or self.id

    @property
    def is_action(self) -> bool:
        """It stands for one of the rules' actions."""
        return self.runs.startswith("prompt.act(")

    def applies(self, features: frozenset[str]) -> bool:
        return not self.needs or self.needs in features


ControlGroups = Mapping[str, tuple[Control, ...]]
"""Controls under the headings that help shows."""

THEME = Control("theme", "T", "Choose a theme")
PALETTE = Control("palette", "/ ctrl+p", "Search every action")
HELP = Control("help", "? f1", "Help and the rules", "Help")
QUIT = Control("quit", "q ctrl+q ctrl+c", "Quit", "Quit")
BACK = Control("back", "escape", "Go back", "Back")
IMPORT = Control(
    "import", "I", "Import characters or monsters", "Import", words="file sheet pdf pathbuilder csv stat block template"
)
COMMON = (THEME, PALETTE, HELP, QUIT)
MOVES = (
    Control("down", "down j", "Move down", runs="move(1)"),
    Control("up", "up k", "Move up", runs="move(-1)"),
    Control("page_down", "pagedown", "Move a page down", runs="turn_page(1)"),
    Control("page_up", "pageup", "Move a page up", runs="turn_page(-1)"),
)
LIST_MOVES = tuple(replace(move, runs=f"listing.{move.runs}") for move in MOVES)

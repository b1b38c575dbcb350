"""An action, and the keymap that a table of them makes. Keys, footer, help and palette all read from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from topout.ui.dialogs.base import Dialog, Hints

_KEY_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
_KEY_NAMES |= {"pageup": "pgup", "pagedown": "pgdn", "delete": "del"}


class Action(Struct, frozen=True):
    id: str
    keys: str
    """Separated by spaces. The first is the one shown."""
    about: str
    run: Callable[[Any], Dialog | None]
    """Takes the page, and may answer with a dialog to show."""
    footer: str = ""
    """Its word in the footer, if it has a place there."""
    needs: str = ""
    """The scene key that a rule set must use for this action to apply."""
    given: Callable[[Any, str], Dialog | None] | None = None
    """What it does when typed on the command line with an argument."""

    def applies(self, used_keys: frozenset[str]) -> bool:
        return not self.needs or self.needs in used_keys


ActionTable = Mapping[str, tuple[Action, ...]]
"""Actions under the headings that help shows."""


class Keymap:
    def __init__(self, table: ActionTable, remapped: Mapping[str, Iterable[str]]) -> None:
        self.actions = {action.id: action for group in table.values() for action in group}
        self.by_key = {key: a for a in self.actions.values() if a.id not in remapped for key in a.keys.split()}
        self.by_key |= {key: a for a in self.actions.values() for key in remapped.get(a.id, ())}
        self.names: dict[str, list[str]] = {action: [] for action in self.actions}
        for key, action in self.by_key.items():
            self.names[action.id].append(_KEY_NAMES.get(key, key))
        self.labels = {action: names[0] if names else f":{action}" for action, names in self.names.items()}
        """The way to call each action: its first key or, if it has lost them all, its command."""

    def hints(self, used_keys: frozenset[str]) -> Hints:
        shown = (action for action in self.actions.values() if action.footer and action.applies(used_keys))
        return tuple((self.labels[action.id], action.footer, f"@action {action.id}") for action in shown)

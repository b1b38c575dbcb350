"""Which key calls which action, once the GM's own choices are laid over a table of actions."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from topout.controls.catalogue import ActionTable

_SHOWN_AS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
_SHOWN_AS |= {"pageup": "pgup", "pagedown": "pgdn", "delete": "del"}


class KeyHint(Struct, frozen=True):
    """An entry of the footer."""

    key: str
    word: str
    click: str = ""


class Keymap:
    def __init__(self, table: ActionTable, remapped: Mapping[str, Iterable[str]]) -> None:
        self.actions = {action.id: action for group in table.values() for action in group}
        chosen = {key: a for a in self.actions.values() for key in remapped.get(a.id, ())}
        usual = {key: a for a in self.actions.values() if a.id not in remapped for key in a.keys.split()}
        self.by_key = chosen | {key: action for key, action in usual.items() if key not in chosen}
        self.names: dict[str, list[str]] = {action: [] for action in self.actions}
        """Each action's keys, as they are shown."""
        for key, action in self.by_key.items():
            self.names[action.id].append(_SHOWN_AS.get(key, key))
        self.labels = {action: names[0] if names else f":{action}" for action, names in self.names.items()}
        """The way to call each action: its first key or, if it has lost them all, its command."""

    def hints(self, features: frozenset[str]) -> tuple[KeyHint, ...]:
        shown = (action for action in self.actions.values() if action.footer and action.applies(features))
        return tuple(KeyHint(self.labels[action.id], action.footer, f"perform({action.id!r})") for action in shown)

"""Which key calls which control, once the GM's own choices are laid over a screen's controls."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from topout.controls.control import ControlGroups

_SHOWN_AS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
_SHOWN_AS |= {"pageup": "pgup", "pagedown": "pgdn", "delete": "del"}


class KeyHint(Struct, frozen=True):
    """An entry of the footer."""

    key: str
    word: str
    click: str = ""


class Keymap:
    def __init__(self, groups: ControlGroups, remapped: Mapping[str, Iterable[str]]) -> None:
        self.groups = groups
        self.controls = {control.id: control for group in groups.values() for control in group}
        chosen = {key: c for c in self.controls.values() for key in remapped.get(c.id, ())}
        usual = {key: c for c in self.controls.values() if c.id not in remapped for key in c.keys.split()}
        self.by_key = chosen | {key: control for key, control in usual.items() if key not in chosen}
        self.names: dict[str, list[str]] = {control: [] for control in self.controls}
        """Each control's keys, as they are shown."""
        for key, control in self.by_key.items():
            self.names[control.id].append(_SHOWN_AS.get(key, key))
        self.labels = {control: names[0] if names else f":{control}" for control, names in self.names.items()}
        """The way to call each control: its first key or, if it has lost them all, its command."""

    def hints(self, features: frozenset[str]) -> tuple[KeyHint, ...]:
        shown = (control for control in self.controls.values() if control.footer and control.applies(features))
        return tuple(KeyHint(self.labels[control.id], control.footer, control.action) for control in shown)

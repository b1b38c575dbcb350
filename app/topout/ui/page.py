"""A page: one screenful of the app, which takes keys in order and offers a frozen view of itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from topout.draw.panes import View
from topout.draw.text import Row, Span
from topout.panels.prompt import remedy
from topout.ui.actions import Action, ActionTable, Keymap
from topout.ui.dialogs.base import Dialog, Hints, Then
from topout_rules import Refusal

if TYPE_CHECKING:
    from topout.ui.desk import Desk


class Page(ABC):
    actions: ClassVar[ActionTable]

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.keymap = Keymap(self.actions, desk.settings.keys)
        self.dialog: Dialog | None = None
        self.notice: Row = ()
        """Shown until the next key."""

    @abstractmethod
    def view(self) -> View: ...

    def press(self, key: str) -> Dialog | None:
        """A character, a key's name, or a click, which is "@" and what was clicked."""
        kind, _, target = key.partition(" ")
        if target and kind != "@action":
            return self.click(kind.removeprefix("@"), target)
        action = self.keymap.actions.get(target) if target else self.keymap.by_key.get(key)
        return self.perform(action) if action else None

    def perform(self, action: Action) -> Dialog | None:
        if not self.applies(action):
            raise Refusal(f'"{action.about}" has no part in these rules.')
        return action.run(self)

    def applies(self, action: Action) -> bool:
        return action.applies(self.used_keys())

    def used_keys(self) -> frozenset[str]:
        """The optional scene keys that the rule set in hand uses."""
        return frozenset()

    def click(self, kind: str, target: str) -> Dialog | None:
        """The wheel comes here too, as the kind "wheel" with "-1" or "1"."""
        return None

    def paste(self, text: str) -> None:
        raise Refusal("Pasted text is never run as keys. Open a field or the command line first.")

    def hints(self) -> Hints:
        return self.keymap.hints(self.used_keys())

    def caption(self) -> Row:
        return ()

    def help_topics(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Headings, each with its terms and their meanings."""
        return [
            (heading, [(" ".join(self.keymap.names[a.id]), a.about) for a in group if self.applies(a)])
            for heading, group in self.actions.items()
        ]

    def say(self, text: str) -> None:
        self.notice = (Span(text, "info"),)

    def refuse(self, refusal: Refusal) -> None:
        self.notice = (Span(str(refusal), "danger bold"), *remedy(refusal.remedy, self.keymap.labels))

    @property
    def wake_in(self) -> float | None:
        """Seconds until `tick`, for a page that changes by itself."""
        return None

    def tick(self) -> bool:
        """Returns whether there is anything new to draw."""
        return False

    def before_leaving(self, then: Then) -> Dialog | None:
        """A page with unsaved work asks first."""
        return then()

    def close(self) -> None:  # noqa: B027 (most pages hold nothing)
        """Let go of any file or process."""

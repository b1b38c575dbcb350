"""Making an event, by picking its cause and then what happens, and the dialog in which one is read and changed."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from topout.choices import Choice, Then
from topout.controls.keymap import KeyHint
from topout.prepare.events.event_editor import Addition, EventEditor
from topout.prepare.events.rows import Item
from topout.prepare.forms import FormSpec
from topout.prepare.parts import Part
from topout.ui.dialogs.base import Dialog
from topout.ui.dialogs.picker import Picker
from topout.ui.widgets.headed_list import HeadedList
from topout_rules import Refusal
from topout_rules.engine.causes import CAUSES, Cause, ClockFills, cause_of

T = TypeVar("T")


class FormAsker(Protocol):
    def ask(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None: ...

    def show_form(self, spec: FormSpec, then: Then = ...) -> None: ...


def ask_cause(screen: FormAsker, event: EventEditor, then: Then = lambda: None) -> None:
    scene, present = event.editor.scene, None if event.is_new else cause_of(event.event)

    def ask_more(cause: Cause) -> None:
        _show_form(
            screen, event, isinstance(cause, ClockFills) and not scene.clocks, lambda: event.cause_form(cause), then
        )

    causes = [cause for cause in CAUSES.values() if cause.suits(scene) or cause is present]
    choices = [Choice(cause.title, cause, cause.aside) for cause in causes]
    screen.ask(Picker("When does it happen?", choices, causes.index(present) if present else 0), ask_more)


def ask_what_happens(screen: FormAsker, event: EventEditor, then: Then = lambda: None) -> None:
    def ask_more(addition: Addition) -> None:
        _show_form(screen, event, addition.needs_a_new_clock, addition.form, then)

    screen.ask(Picker("What happens?", [Choice(one.title, one, one.aside) for one in event.additions()]), ask_more)


def _show_form(
    screen: FormAsker, event: EventEditor, needs_a_clock: bool, form: Callable[[], FormSpec], then: Then
) -> None:
    if needs_a_clock:
        screen.show_form(event.editor.form(Part("clock", None)), lambda: screen.show_form(form(), then))
    else:
        screen.show_form(form(), then)


class EventDialog(Dialog[None]):
    """Each change is made at once, so Esc loses nothing."""

    BINDINGS = [
        Binding("enter,space", "submit", show=False),
        Binding("down,j,tab", "select(1)", show=False),
        Binding("up,k,shift+tab", "select(-1)", show=False),
        Binding("a", "add", show=False),
        Binding("x,delete", "remove", show=False),
        Binding("less_than_sign,K", "move(-1)", show=False),
        Binding("greater_than_sign,J", "move(1)", show=False),
        Binding("colon", "type", show=False),
        Binding("u", "undo", show=False),
    ]
    HINTS = (
        KeyHint("enter", "Edit", "submit"),
        KeyHint("a", "Add", "add"),
        KeyHint("x", "Remove", "remove"),
        KeyHint("<>", "Move"),
        KeyHint(":", "Type", "type"),
        KeyHint("u", "Undo", "undo"),
        KeyHint("esc", "Done", "cancel"),
    )

    def __init__(self, screen: FormAsker, event: EventEditor, selected: Item | None = None) -> None:
        super().__init__(event.title)
        self._asker, self._event, self._first = screen, event, selected
        self._list: HeadedList[Item] = HeadedList()
        self._shown = self._opened_at = event.editor.version
        """Undo goes back no further than that here, since an earlier change may be of another event."""

    @property
    def item(self) -> Item:
        return self._list.selected or Item("cause")

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._show(" ".join(self._event.editor.notices) if self._first else "")
        self._list.select(self._first)

    def _show(self, note: str = "") -> None:
        self._shown, self._list.rows = self._event.editor.version, self._event.rows()
        self.query_one(".dialog").border_title = Content(self._event.title)
        self.show_note(note)

    def on_option_list_option_selected(self) -> None:
        self.action_submit()

    def on_screen_resume(self) -> None:
        """A form has closed, and may have changed it."""
        if self._event.editor.version is not self._shown:
            self._show(" ".join(self._event.editor.notices))

    def action_select(self, rows_down: int) -> None:
        self._list.move(rows_down)

    def action_submit(self) -> None:
        if self.item.kind == "add":
            self.action_add()
        elif self.item.kind == "cause":
            ask_cause(self._asker, self._event)
        else:
            self._asker.show_form(self._event.form(self.item))

    def action_add(self) -> None:
        ask_what_happens(self._asker, self._event, self._select_the_end)

    def _select_the_end(self) -> None:
        self.on_screen_resume()
        self._list.select(Item("add"))

    def action_type(self) -> None:
        self._asker.show_form(self._event.typed_form(self.item))

    def action_remove(self) -> None:
        self._event.remove(self.item)
        self.on_screen_resume()

    def action_move(self, rows_down: int) -> None:
        self._list.select(self._event.move(self.item, rows_down))
        self.on_screen_resume()

    def action_undo(self) -> None:
        if self._event.editor.version is self._opened_at:
            raise Refusal("Nothing has been changed here. Earlier changes are undone from the scene's list.")
        self._event.editor.undo()
        self.on_screen_resume()

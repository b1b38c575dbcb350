"""A form over the fields of a section, a climber or the like. It reads values just as a scene file does."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Label

from topout.choices import Choice, T
from topout.controls import KeyHint
from topout.render import cells
from topout.ui.dialogs.base import CANCEL, Dialog
from topout.ui.dialogs.picker import Picker
from topout.ui.widgets import TextField
from topout_rules import Field, Refusal, fold, printable, replace, shown


class _OptionPicker(Picker[str]):
    gives_way = False  # The form beneath it may hold work.


class ClosedChoice(Widget, can_focus=True):
    """One of a few options, by the arrows, by typing or from a list. Textual's `Select` is six widgets, and slow.

    All that is typed must mean one option. Until it does, the field has a `problem`, and its form cannot be sent.
    """

    class Changed(Message):
        pass

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("space", "list", show=False),
    ]

    value = reactive("", init=False)

    def __init__(self, field: Field, value: str, show_note: Callable[[str, bool], None]) -> None:
        super().__init__()
        self.set_reactive(ClosedChoice.value, value)
        self.problem, self._show_note = "", show_note
        self._field, self._typed, self._before_typing = field, "", value

    def render(self) -> Content:
        return Content.assemble(printable(self.value), (" ▾", "$ink-muted"))

    def watch_value(self) -> None:
        self.post_message(self.Changed())

    def action_list(self) -> None:
        def take(option: str | None) -> None:
            self.value = self.value if option is None else option

        self._forget_typing()
        choices = (Choice(option, option) for option in self._field.options)
        self.app.push_screen(_OptionPicker(self._field.label, choices, self._field.options.index(self.value)), take)

    on_click = action_list

    def on_blur(self) -> None:
        """The next letter is the first of a new answer."""
        self._typed = ""

    def check(self, label: str) -> None:
        if self.problem:
            self._typed = ""
            self.screen.set_focus(self)
            raise Refusal(f"{label}: {self.problem}")

    def action_move(self, by: int) -> None:
        options = self._field.options
        self.value = options[(options.index(self.value) + by) % len(options)]

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._type(self._typed[:-1])
        elif event.is_printable and (self._typed or event.key != "space"):
            event.stop()
            self._type(self._typed + str(event.character))
        elif event.key in ("left", "right"):
            self._forget_typing()
        else:
            self._typed = ""

    def _forget_typing(self) -> None:
        self._typed = self.problem = ""
        self._show_note(self._field.hint or " ", False)

    def _type(self, typed: str) -> None:
        if not self._typed:
            self._before_typing = self.value
        meant = option_meant(self._field, typed) if typed else self._before_typing
        self._typed, self.value = typed, meant or self._before_typing
        self.problem = "" if meant else f"{shown(typed)} is not one of: {', '.join(self._field.options)}."
        self._show_note(self.problem or self._field.hint or " ", bool(self.problem))


def option_meant(field: Field, typed: str) -> str | None:
    """The one that is typed whole, or starts so, or has a word that does, or else that the field reads as the same."""
    start = fold(typed).strip()
    holding = [option for option in field.options if f" {start}" in f" {fold(option).replace('(', '')}"]
    starting = [option for option in field.options if fold(option).startswith(start)]
    if meant := [option for option in starting if fold(option) == start] or starting or holding:
        return meant[0]
    try:
        value = field.read(typed)
        return next((option for option in field.options if field.read(option) == value), None)
    except Refusal:
        return None


_Control = TextField | ClosedChoice
_MOST_UNFOLDED, _NARROWEST_COLUMN = 12, 6


class _OpenChoice(TextField):
    """Free text, with examples that the arrows go through while the whole of it is selected."""

    def __init__(self, field: Field, value: str) -> None:
        super().__init__(value, "", SuggestFromList(field.options), lambda text: field.read(_spelled_out(field, text)))
        self._examples = field.options

    def action_cursor_left(self, select: bool = False) -> None:
        if select or not self._move(-1):
            super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if select or not self._move(1):
            super().action_cursor_right(select)

    def _move(self, by: int) -> bool:
        if self.selected_text != self.value:
            return False
        place = self._examples.index(self.value) if self.value in self._examples else -1
        self.value = self._examples[(place + by) % len(self._examples)]
        self.select_all()
        return True


class Form(Dialog[T]):
    """`submit` takes the text of each field that was changed, and the form answers with its result.

    A `required` field counts as changed, whatever it holds. With nothing changed, Enter only closes the form.
    A long form that `folds` shows the fields up to its last main one, until the GM moves beyond them.
    """

    AUTO_FOCUS = "Input, ClosedChoice"
    BINDINGS = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("tab", "move(1)", show=False),
        Binding("shift+tab", "move(-1)", show=False),
    ]
    HINTS: ClassVar[tuple[KeyHint, ...]] = (
        KeyHint("enter", "Done", "submit"),
        KeyHint("tab ↑↓", "Field"),
        KeyHint("←→", "Choices"),
        CANCEL,
    )

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        texts: Mapping[str, str],
        submit: Callable[[dict[str, str]], T | None],
        required: Collection[str] = (),
        folds: bool = True,
    ) -> None:
        super().__init__(title, " ")
        self._submit, self._required = submit, required
        self._originals = {field.key: texts.get(field.key, "") for field in fields}
        usual = max(
            (place for place, field in enumerate(fields, 1) if field.main or field.key in required), default=len(fields)
        )
        self._folded = fields[usual:] if folds and len(fields) > _MOST_UNFOLDED else ()
        """They have no widgets yet, since each field takes milliseconds to open."""
        self._fields = {self._control(field): field for field in fields[: len(fields) - len(self._folded)]}

    def _control(self, field: Field) -> _Control:
        text = self._originals[field.key]
        if not field.options:
            return TextField(text, read=field.read)
        if field.is_open or text not in field.options:
            return _OpenChoice(field, text)
        return ClosedChoice(field, text, self.show_note)

    @property
    def gives_way(self) -> bool:  # type: ignore[override]
        is_untouched = all(one.value == self._originals[field.key] for one, field in self._fields.items())
        return is_untouched and "name" in self._required

    @property
    def texts(self) -> dict[str, str]:
        """What each field holds by now."""
        return {field.key: _spelled_out(field, control.value) for control, field in self._fields.items()}

    def compose_body(self) -> ComposeResult:
        yield Grid(*_labelled(self._fields), classes="fields")
        if self._folded:
            labels = ", ".join(field.label for field in self._folded)
            yield Label(Content(f"↓ {len(self._folded)} more: {labels}"), classes="more")

    @on(events.Click, ".more")
    async def _go_to_the_rest(self) -> None:
        if self._folded:
            place = len(self._fields)
            await self._unfold()
            self.set_focus(list(self._fields)[place])

    async def _unfold(self) -> None:
        rest, self._folded = {self._control(field): field for field in self._folded}, ()
        self._fields |= rest
        await self.query_one(Grid).mount_all(_labelled(rest))
        self.query_one(".more").display = False
        self.screen_layout_refresh_signal.subscribe(self, self._scroll_to_focus)  # They have no place until then.

    def _scroll_to_focus(self, _: object) -> None:
        self.screen_layout_refresh_signal.unsubscribe(self)
        if self.focused:
            self.focused.scroll_visible(animate=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, _Control):
            self.show_hint(event.widget, self._fields[event.widget].hint)

    async def action_move(self, by: int) -> None:
        if self._folded and self.focused is list(self._fields)[-1 if by > 0 else 0]:
            await self._unfold()
        (self.focus_next if by > 0 else self.focus_previous)()

    def action_submit(self) -> None:
        changed = {}
        for control, field in self._fields.items():
            text = control.value
            is_changed = text != self._originals[field.key] or field.key in self._required
            if is_changed or isinstance(control, ClosedChoice):
                control.check(field.label)
            if is_changed:
                changed[field.key] = _spelled_out(field, text) if isinstance(control, TextField) else text
        self.answer(self._submit(changed) if changed else None)


class PartyForm(Form[list[dict[str, str]]]):
    """The same fields for several climbers, in a row for each. It answers with each one's texts, by key."""

    BINDINGS = [
        Binding("down", "next_row(1)", show=False, priority=True),
        Binding("up", "next_row(-1)", show=False, priority=True),
    ]
    HINTS = (KeyHint("enter", "Done", "submit"), KeyHint("tab", "Next stat"), KeyHint("↑↓", "Climber"), CANCEL)

    def __init__(self, title: str, about: str, columns: Sequence[Field], rows: Mapping[str, Mapping[str, str]]) -> None:
        """`rows` has what each climber's starts with, by name."""

        def by_row(typed: dict[str, str]) -> list[dict[str, str]]:
            return [{column.key: typed[f"{name} {column.key}"] for column in columns} for name in rows]

        stats = [replace(one, hint=one.hint and f"{one.label}: {one.hint}") for one in columns]
        fields = [replace(one, key=f"{name} {one.key}", label=f"{name}, {one.label}") for name in rows for one in stats]
        texts = {f"{name} {column.key}": row[column.key] for name, row in rows.items() for column in columns}
        super().__init__(title, fields, texts, by_row, required=texts, folds=False)
        self._about, self._labels, self._names = about, [column.label for column in columns], list(rows)

    def compose_body(self) -> ComposeResult:
        count, widths = len(self._labels), (max(_NARROWEST_COLUMN, cells(label)) for label in self._labels)
        yield Label(Content(self._about), classes="about")
        with Grid(classes="fields") as grid:
            grid.set_styles(f"grid-size: {count + 1}; grid-columns: 1fr {' '.join(map(str, widths))};")
            yield from (Label(Content(label)) for label in ("", *self._labels))
            for row, name in enumerate(self._names):
                yield Label(Content(name))
                yield from list(self._fields)[row * count : (row + 1) * count]

    async def action_next_row(self, by: int) -> None:
        for _ in self._labels:
            await self.action_move(by)


def _labelled(fields: Mapping[_Control, Field]) -> list[Widget]:
    return [widget for control, field in fields.items() for widget in (Label(Content(field.label)), control)]


def _spelled_out(field: Field, text: str) -> str:
    """The start of one option stands for it."""
    meant = [option for option in field.options if option.startswith(text.strip().lower())]
    return meant[0] if len(meant) == 1 and text.strip().isalpha() else text

"""A grid of a few stats for each climber, to be checked in one go."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Label

from topout.controls.keymap import KeyHint
from topout.render.text import cells
from topout.ui.dialogs.base import CANCEL, Dialog
from topout.ui.widgets.fields import Readable, TextField
from topout_rules.core.fields import Field

_NARROWEST_COLUMN = 6
_MOST_ROWS = 10
"""A larger party moves through this many rows, since a field for each of its numbers would take seconds to open."""


class StatsDialog(Dialog[list[dict[str, str]]]):
    """Answers with each climber's texts, by key, once all of them can be read."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("down", "step(1, 0)", show=False, priority=True),
        Binding("up", "step(-1, 0)", show=False, priority=True),
        Binding("tab", "step(0, 1)", show=False, priority=True),
        Binding("shift+tab", "step(0, -1)", show=False, priority=True),
    ]
    HINTS = (KeyHint("enter", "Done", "submit"), KeyHint("tab", "Next stat"), KeyHint("↑↓", "Climber"), CANCEL)

    def __init__(self, title: str, about: str, fields: Sequence[Field], texts: Mapping[str, Mapping[str, str]]) -> None:
        """`texts` is what each climber's row starts with, by name."""
        super().__init__(title, " ")
        self._about, self._fields, self._names = about, fields, list(texts)
        self._texts = [row[field.key] for row in texts.values() for field in fields]
        """Row after row. A place is an index of this list."""
        self._first_place = 0
        self._labels = [Label(Content(name)) for name in self._names[:_MOST_ROWS]]
        shown = zip(self._texts[: _MOST_ROWS * len(fields)], cycle(fields))
        self._cells = [TextField(text, validators=[Readable(field.read)]) for text, field in shown]
        self._refused: object = None

    def compose_body(self) -> ComposeResult:
        count = len(self._fields)
        more = f" ↓ leads on to all {len(self._names)} climbers." if len(self._names) > _MOST_ROWS else ""
        yield Label(Content(self._about + more), classes="about")
        with Grid(classes="fields") as grid:
            widths = (max(_NARROWEST_COLUMN, cells(field.label)) for field in self._fields)
            grid.set_styles(f"grid-size: {count + 1}; grid-columns: 1fr {' '.join(map(str, widths))};")
            yield from (Label(Content(label)) for label in ("", *(field.label for field in self._fields)))
            for row, label in enumerate(self._labels):
                yield label
                yield from self._cells[row * count : (row + 1) * count]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, TextField) and event.widget is not self._refused:
            field = self._fields[self._cells.index(event.widget) % len(self._fields)]
            self.show_note(f"{field.label}: {field.hint}" if field.hint else " ")
        self._refused = None

    def _keep_typed(self) -> None:
        self._texts[self._first_place : self._first_place + len(self._cells)] = [cell.value for cell in self._cells]

    def _bring_into_view(self, place: int) -> TextField:
        self._keep_typed()
        count = len(self._fields)
        row, top = place // count, self._first_place // count
        new_top = min(row, max(top, row - len(self._labels) + 1))
        if new_top != top:
            self._first_place = new_top * count
            for label, name in zip(self._labels, self._names[new_top:], strict=False):
                label.update(Content(name), layout=False)
            for cell, text in zip(self._cells, self._texts[self._first_place :], strict=False):
                cell.value = text
                cell.validate(text)
        return self._cells[place - self._first_place]

    def _go_to(self, cell: TextField) -> None:
        self.set_focus(cell)
        cell.select_all()

    def action_step(self, rows_down: int, columns_right: int) -> None:
        if isinstance(self.focused, TextField):
            place = self._first_place + self._cells.index(self.focused) + rows_down * len(self._fields) + columns_right
            self._go_to(self._bring_into_view(place % len(self._texts)))

    def action_submit(self) -> None:
        self._keep_typed()
        answers: list[dict[str, str]] = [{} for _ in self._names]
        for place, text in enumerate(self._texts):
            row, column = divmod(place, len(self._fields))
            field = self._fields[column]
            if not (result := Readable(field.read).validate(text)).is_valid:
                cell = self._bring_into_view(place)
                self._refused = None if cell.has_focus else cell
                self._go_to(cell)
                self.show_note(f"{self._names[row]}, {field.label}: {result.failure_descriptions[0]}", error=True)
                return
            answers[row][field.key] = text
        self.answer(answers)

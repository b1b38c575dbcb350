"""The party editor: a table in which a whole climber is one row."""

from textual.app import ComposeResult

from topout.controls.catalogue import PARTY_EDITOR
from topout.controls.keymap import KeyHint
from topout.prepare.forms import FormSpec, sheet_fields
from topout.prepare.party_editor import PartyEditor
from topout.render.text import Span
from topout.ui.screens.base import bindings
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.widgets.party_table import PartyTable, that_fit
from topout_rules import Refusal
from topout_rules.fields.writing import texts_of

_PAGE = 10
_TYPING_HINTS = (
    KeyHint("enter", "Done", "finish_row"),
    KeyHint("tab", "Next field"),
    KeyHint("↑↓", "Climber"),
    KeyHint("esc", "Cancel", "back"),
)


class PartyEditorScreen(EditingScreen[PartyEditor]):
    CONTROLS = PARTY_EDITOR
    BINDINGS = bindings(CONTROLS)

    def __init__(self, editor: PartyEditor) -> None:
        super().__init__(editor)
        self.table = PartyTable(that_fit(sheet_fields(editor.rules), self.app.size.width))
        self._open_row: FormSpec | None = None

    def compose_body(self) -> ComposeResult:
        yield self.title_bar
        yield self.table

    def on_mount(self) -> None:
        if not self.editor.scene.climbers:
            self.call_later(self.action_add_climber)

    def show_work(self) -> None:
        super().show_work()
        editor = self.editor
        self.title_bar.title = f"Party: {editor.title}, {editor.rules.name} rules"
        self.table.show([texts_of(one, self.table.sheet.fields) for one in editor.scene.climbers], editor.selected)
        self._show_hints()

    def hints(self) -> tuple[KeyHint, ...]:
        return _TYPING_HINTS if self._open_row else super().hints()

    def on_descendant_focus(self) -> None:
        self._show_hints()

    def _show_hints(self) -> None:
        self.footer.hints = self.hints()
        if self._open_row:
            field = self._open_row.fields[self.table.sheet.column]
            self.message_line.hint = (Span(field.label, "bold"), Span(f"  {field.hint}", "muted"))
        else:
            save = self.keymap.labels["write"]
            self.message_line.hint = (Span(f"{save} saves the party, for every scene that names it."),)

    @property
    def _climber(self) -> int | None:
        """None on the row that adds one."""
        return self.table.row if self.table.row < len(self.editor.scene.climbers) else None

    def _selected_climber(self) -> int:
        if self._climber is None:
            raise Refusal("Select a climber first.")
        return self._climber

    def _go_to(self, row: int) -> None:
        self.table.go_to(row)
        self.editor.selected = self.table.row

    def _open(self, column: int = 0) -> None:
        self._open_row = self.editor.form(self._climber, self.table.sheet.fields)
        self.table.sheet.open(self._open_row.texts, 0 if self._climber is None else column)
        self._show_hints()

    def _close(self) -> None:
        self._open_row = None
        self.table.sheet.close()
        self._show_hints()

    def _keep_open_row(self) -> bool:
        """Close the open row, keeping what was typed. False if nothing was."""
        spec, sheet = self._open_row, self.table.sheet
        if spec is None:
            return False
        typed = any(text != spec.texts.get(key, "") for key, text in sheet.texts.items())
        if typed:
            sheet.check()
            spec.submit(sheet.texts)
            self.show_work()
        self._close()
        return typed

    def _move(self, rows_down: int) -> None:
        """An open row moves too, so that one number can be changed all down the party."""
        was_open, column, row = self._open_row is not None, self.table.sheet.column, self.table.row
        self._keep_open_row()
        self._go_to(row + rows_down)
        if was_open:
            self._open(column)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Most controls close the open row first, and wait if it cannot be kept."""
        with self.showing_refusals():
            if action in self.keymap.controls and action not in ("back", "help", "down", "up", "page_down", "page_up"):
                self._keep_open_row()
            return super().check_action(action, parameters)
        return False

    def action_finish_row(self) -> None:
        with self.showing_refusals():
            adding = self._climber is None
            if self._keep_open_row() and adding:
                self.action_add_climber()

    def on_input_submitted(self) -> None:
        self.action_finish_row()

    def on_party_table_clicked(self, event: PartyTable.Clicked) -> None:
        with self.showing_refusals():
            self._keep_open_row()
            self._go_to(event.row)
            self._open(event.column)

    def action_back(self) -> None:
        if self._open_row:
            self._close()
        else:
            super().action_back()

    def action_choose(self) -> None:
        self._open()

    def action_add_climber(self) -> None:
        self._go_to(len(self.editor.scene.climbers))
        self._open()

    def action_edit(self) -> None:
        self.fill_in(self.editor.form(self._selected_climber()))

    def action_copy(self) -> None:
        self.change(lambda: self.editor.copy(self._selected_climber()))

    def action_remove(self) -> None:
        index = self._selected_climber()
        self.say_removed(self.editor.scene.climbers[index].name)
        self.change(lambda: self.editor.remove(index))

    def action_earlier(self) -> None:
        self.change(lambda: self.editor.move(self._selected_climber(), -1))

    def action_later(self) -> None:
        self.change(lambda: self.editor.move(self._selected_climber(), 1))

    def action_down(self) -> None:
        self._move(1)

    def action_up(self) -> None:
        self._move(-1)

    def action_page_down(self) -> None:
        self._move(_PAGE)

    def action_page_up(self) -> None:
        self._move(-_PAGE)

    def save_elsewhere(self) -> None:
        self.write(self.editor.save_as_new_party)

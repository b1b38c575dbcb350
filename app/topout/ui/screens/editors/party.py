"""The party editor: a grid in which a whole climber is one row."""

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.reactive import var
from textual.widgets import Input

from topout.controls.catalogue import PARTY_EDITOR
from topout.controls.keymap import KeyHint
from topout.prepare.forms import FormSpec, sheet_fields
from topout.prepare.parts import Part
from topout.prepare.party_editor import PartyEditor
from topout.render.text import Span
from topout.ui.screens.base import bindings
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.widgets.bars import TitleBar
from topout.ui.widgets.party_grid import PartyGrid, that_fit
from topout_rules import Refusal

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

    heading = var("")
    open_row: var[FormSpec | None] = var(None)

    def __init__(self, editor: PartyEditor) -> None:
        super().__init__(editor)
        self.grid = PartyGrid(that_fit(sheet_fields(editor.rules), self.app.size.width))

    def compose_body(self) -> ComposeResult:
        yield TitleBar().data_bind(title=PartyEditorScreen.heading, aside=PartyEditorScreen.file_status)
        yield self.grid.data_bind(PartyEditorScreen.version)

    def on_mount(self) -> None:
        if not self.editor.scene.climbers:
            self.call_later(self.action_add_climber)

    def watch_version(self) -> None:
        self.heading = f"Party: {self.editor.title}, {self.editor.rules.name} rules"

    def hints(self) -> tuple[KeyHint, ...]:
        return _TYPING_HINTS if self.open_row else super().hints()

    def watch_open_row(self) -> None:
        """The hint is for the field that has the focus."""
        self.footer.hints = self.hints()
        if self.open_row:
            field = self.open_row.fields[self.grid.sheet.column]
            hint = "or paste a table, or drop character sheets here" if field.key == "name" else field.hint
            self.message_line.hint = (Span(field.label, "bold"), Span(f"  {hint}", "muted"))
        else:
            save = self.keymap.labels["write"]
            self.message_line.hint = (Span(f"{save} saves the party, for every scene that names it."),)

    watch_focused = watch_open_row

    @property
    def _is_adding(self) -> bool:
        return self.grid.row == len(self.editor.scene.climbers)

    @property
    def part(self) -> Part:
        if self._is_adding:
            raise Refusal("Select a climber first.")
        return Part("climber", self.grid.row)

    def select(self, part: Part) -> None:
        self.grid.go_to(part.index or 0)

    def _open(self, row: int, column: int = 0) -> None:
        self.grid.go_to(row)
        form = self.editor.form(Part("climber", None) if self._is_adding else self.part)
        self.open_row = replace(form, fields=tuple(self.grid.sheet.fields))
        self.grid.sheet.open(form.texts, 0 if self._is_adding else column)

    def _close(self) -> None:
        self.open_row = None
        self.grid.sheet.close()

    def finish_typing(self) -> bool:
        """Close the open row, keeping what was typed. False if nothing was."""
        spec, sheet = self.open_row, self.grid.sheet
        if spec is None:
            return False
        typed = any(text != spec.texts.get(key, "") for key, text in sheet.texts.items())
        if typed:
            sheet.check()
            spec.submit(sheet.texts)
        self._close()
        return typed

    def action_move(self, rows_down: int) -> None:
        """An open row moves too, so that one number can be changed all down the party."""
        was_open, column, row = self.open_row is not None, self.grid.sheet.column, self.grid.row
        self.finish_typing()
        self.grid.go_to(row + rows_down)
        if was_open:
            self._open(self.grid.row, column)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Most controls close the open row first, and wait if it cannot be kept."""
        if action not in ("back", "help", "move", "turn_page", "finish_row", "take_hint"):
            self.finish_typing()
        return super().check_action(action, parameters)

    @on(Input.Submitted)
    def action_finish_row(self) -> None:
        adding = self._is_adding
        if self.finish_typing() and adding:
            self.action_add_climber()

    @on(PartyGrid.Clicked)
    def _open_cell(self, event: PartyGrid.Clicked) -> None:
        self.finish_typing()
        self._open(event.row, event.column)

    def action_back(self) -> None:
        if self.open_row:
            self._close()
        else:
            super().action_back()

    def action_choose(self) -> None:
        self._open(self.grid.row)

    def action_add_climber(self) -> None:
        self._open(len(self.editor.scene.climbers))

    def action_edit(self) -> None:
        self.show_form(self.editor.form(self.part), folds=False)  # The usual fields are in the row already.

    def save_elsewhere(self) -> None:
        self.write(self.editor.save_as_new_party)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * _PAGE)

"""The dialogs of an import: choosing files, then looking over and correcting what was read."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from platformdirs import user_downloads_path
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Label

from topout.choices import Choice, Then
from topout.controls import KeyHint
from topout.prepare.importing.dropped import SUFFIXES
from topout.prepare.importing.review import MELEE, RANGED, Review, ReviewEntry, ReviewLine, review_rows
from topout.storage import refusals_about, typed_path
from topout.ui.dialogs.base import CANCEL, Dialog
from topout.ui.dialogs.picker import Picker
from topout.ui.widgets import KeyHints, RowsWidget, TextField
from topout_rules import Refusal

_ABOUT = "Or drop files on this window, or paste a stat block or a table."


class FilePicker(Picker[Then]):
    """One folder. Tab marks several files, and a typed path leads anywhere."""

    BINDINGS = [Binding("tab", "mark", show=False)]
    HINTS = (KeyHint("enter", "Choose", "submit"), KeyHint("tab", "Mark", "mark"), KeyHint("a–z", "Narrow"), CANCEL)

    def __init__(
        self, folder: Path, read: Callable[[Sequence[Path]], object], browse: Callable[[Path], object], template: Then
    ) -> None:
        self._folder, self._read, self._browse = folder, read, browse
        with refusals_about(folder):
            found = sorted((p for p in folder.iterdir() if p.name[0] != "."), key=lambda path: path.name.casefold())
            folders = [path for path in found if path.is_dir()]
        files = [path for path in found if path.suffix.lower() in SUFFIXES and path not in folders]
        self._files: dict[Then, Path] = {partial(read, [path]): path for path in files}
        self._marked: list[Path] = []
        everything = [Choice[Then](f"All {len(files)} files here", partial(read, files))] if len(files) > 1 else []
        choices: list[Choice[Then]] = [
            *everything,
            *(Choice(path.name, then) for then, path in self._files.items()),
            *(Choice(f"{path.name}/", partial(browse, path)) for path in folders),
            *self._elsewhere(),
            Choice("Save a template here", template, "a table for the players to fill in"),
        ]
        super().__init__(f"Import from {folder}", choices, about=_ABOUT)

    def _elsewhere(self) -> Iterator[Choice[Then]]:
        for label, path in (("../", self._folder.parent), ("Downloads", user_downloads_path())):
            if path != self._folder and path.is_dir():
                yield Choice(label, partial(self._browse, path), str(path))

    def matching(self, typed: str) -> list[Choice[Then]]:
        found = [
            Choice(f"✓ {choice.label}", choice.value) if self._files.get(choice.value) in self._marked else choice
            for choice in super().matching(typed)
        ]
        return [*self._typed_path(typed), *found]

    def _typed_path(self, typed: str) -> Iterator[Choice[Then]]:
        if set(typed) & set("/\\~"):
            with suppress(Refusal), refusals_about(typed):
                path = (self._folder / typed_path(typed)).resolve(strict=True)
                yield Choice(str(path), partial(self._browse, path) if path.is_dir() else partial(self._read, [path]))

    async def action_mark(self) -> None:
        if self.highlighted and (path := self._files.get(self.highlighted.value)):
            (self._marked.remove if path in self._marked else self._marked.append)(path)
            self.list_again()
            self.show_note(f"Enter imports the {len(self._marked)} marked." if self._marked else _ABOUT)
        await self.action_move("cursor_down")

    def action_submit(self) -> None:
        if self._marked:
            self.answer(partial(self._read, self._marked))
        else:
            super().action_submit()


_PAGE = 8


class ImportPreview(Dialog[Then]):
    """`submit` takes the creatures in, or refuses. The dialog answers with whatever that leaves to do."""

    BINDINGS = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", f"move({_PAGE})", show=False, priority=True),
        Binding("pageup", f"move(-{_PAGE})", show=False, priority=True),
        Binding("tab", "turn(1)", show=False),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("right", "sideways(1)", show=False, priority=True),
        Binding("left", "sideways(-1)", show=False, priority=True),
        Binding("delete", "leave_out", show=False, priority=True),
    ]
    AUTO_FOCUS = "TextField"

    def __init__(self, title: str, review: Review, submit: Callable[[], Then]) -> None:
        super().__init__(title)
        self.review, self._submit = review, submit
        self._shown = self._marked = 0
        self._rows = RowsWidget(lambda size: review_rows(review, self._shown, self._marked, size))
        self._label, self._field = Label(), TextField()

    def compose_body(self) -> ComposeResult:
        yield self._rows
        with Horizontal():
            yield self._label
            yield self._field

    def on_mount(self) -> None:
        self._redraw()

    @property
    def _entry(self) -> ReviewEntry:
        return self.review.entries[self._shown]

    @property
    def _line(self) -> ReviewLine:
        return self.review.lines(self._entry)[self._marked]

    def show_latest(self) -> None:
        """After more was added to the review."""
        self._field.clear()
        self.action_show(len(self.review.entries) - 1)

    def _redraw(self) -> None:
        self._marked = max(0, min(self._marked, len(self.review.lines(self._entry)) - 1))
        line = self._line
        self._label.update(Content(f"{line.label}: "))
        self._field.placeholder = "← → choose" if line.key in (MELEE, RANGED) else "type to correct it"
        self.show_note(line.why or " ")
        self._rows.redraw()
        self.on_input_changed()

    def on_input_changed(self) -> None:
        several = (KeyHint("tab", "Next one", "turn(1)"), KeyHint("del", "Leave out", "leave_out"))
        enter = KeyHint("enter", "Correct it" if self._field.value else "Import", "submit")
        others = several if len(self.review.entries) > 1 else ()
        self.query_one(KeyHints).hints = (enter, KeyHint("↑↓", "Number"), *others, CANCEL)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The side arrows and Delete are the field's while it holds anything."""
        return not (self._field.value and action in ("sideways", "leave_out"))

    def _keep_correction(self) -> None:
        """The mark stays on its line, which a correction may move. What is refused is left to be typed over."""
        if typed := self._field.value.strip():
            line = self._line
            self._field.select_all()
            self.review.correct(self._entry, line.key, typed)
            self._marked = [one.key for one in self.review.lines(self._entry)].index(line.key)
        self._field.clear()

    def action_mark(self, place: int) -> None:
        self._keep_correction()
        self._marked = place
        self._redraw()

    def action_move(self, by: int) -> None:
        self._keep_correction()
        self.action_mark(self._marked + by)

    def action_show(self, place: int) -> None:
        self._keep_correction()
        self._shown = place
        self.action_mark(0)

    def action_turn(self, by: int) -> None:
        self.action_show((self._shown + by) % len(self.review.entries))

    def action_sideways(self, by: int) -> None:
        if self._line.key in (MELEE, RANGED):
            self.review.choose_attack(self._entry, self._line.key, by)
            self._redraw()
        elif len(self.review.entries) > 1:
            self.action_turn(by)

    def action_leave_out(self) -> None:
        if len(self.review.entries) > 1:
            del self.review.entries[self._shown]
            self.action_show(min(self._shown, len(self.review.entries) - 1))

    def action_submit(self) -> None:
        if self._field.value:
            self.action_move(0)
        else:
            self.answer(self._submit())

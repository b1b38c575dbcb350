"""Choosing the files to import."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from platformdirs import user_downloads_path
from textual.binding import Binding

from topout.choices import Choice, Then
from topout.controls.keymap import KeyHint
from topout.prepare.importing.dropped import SUFFIXES
from topout.storage.files import naming, typed_path
from topout.ui.dialogs.base import CANCEL
from topout.ui.dialogs.picker import Picker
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
        with naming(folder):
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
        if not set(typed) & set("/\\~"):
            return
        try:
            with naming(typed):
                path = (self._folder / typed_path(typed)).resolve(strict=True)
        except Refusal:
            return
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

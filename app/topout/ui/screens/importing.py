"""Adding climbers and foes from a paste, dropped files or the file picker, by way of a preview.

A screen imports this when it is first needed. The readers run in a thread.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events

from topout.choices import Then
from topout.prepare.importing.applying import draft_with, summary
from topout.prepare.importing.characters.grids import template_for
from topout.prepare.importing.creature import Import
from topout.prepare.importing.dropped import dropped_paths
from topout.prepare.importing.monsters import srd
from topout.prepare.importing.monsters.stat_block import excess_warnings
from topout.prepare.importing.reading import NothingToImport, read_files, read_paste
from topout.prepare.importing.review import Review, ReviewEntry
from topout.prepare.parts import Part, Revision
from topout.storage import free_path, refusals_about, write_text
from topout.ui.dialogs import Dialog
from topout.ui.dialogs.importing import FilePicker, ImportPreview
from topout.ui.input.keyboard import PAUSE
from topout.ui.input.ordered_input import BEFORE_MORE_INPUT
from topout.ui.screens.base import BaseScreen
from topout_rules import Refusal, RuleSet, sheet_of

if TYPE_CHECKING:  # A paste in a climb does not load the editors.
    from topout.prepare.editor import Editor

Source = Callable[[RuleSet | None], Import]
"""Reads something for a game or, given none, for its own."""


class Importer:
    """A subclass for each kind of screen says where the creatures go."""

    def __init__(self, screen: BaseScreen, rules: RuleSet) -> None:
        self.screen, self.app, self.rules = screen, screen.app, rules

    def read_import(self, source: Source) -> Import:
        """It runs in a thread."""
        return source(self.rules)

    def begin_review(self, found: Import) -> tuple[str, Review]:
        """The preview's title, and an empty review that knows who is here already."""
        raise NotImplementedError

    def take_in(self, review: Review) -> Then:
        """Make the change or refuse it. Returns what is left to do once the preview has closed."""
        raise NotImplementedError

    def is_for_a_field(self, text: str) -> bool:
        """Whether a paste on this screen is only something to type."""
        return self.screen.focused is not None and not _is_more_than_a_line(text)

    def take_paste(self, event: events.Paste) -> bool:
        """A paste that closely follows another is a further piece of it, and the whole is read again."""
        top, (earlier, keep) = self.app.screen, self.app.last_paste or (None, ())
        goes_on = earlier is not None and event.time - earlier.time < PAUSE
        if isinstance(top, Dialog):
            gives_way = top.gives_way or isinstance(top, ImportPreview)
            if not (gives_way and (goes_on or _is_more_than_a_line(event.text))):
                return False
        elif top is not self.screen or (
            self.is_for_a_field(event.text) and not (goes_on and len(event.text.strip()) > 20)
        ):
            return False
        if earlier and goes_on and not (dropped_paths(earlier.text) and dropped_paths(event.text)):
            event.text = earlier.text + event.text
        else:
            keep = list(top.review.entries) if isinstance(top, ImportPreview) else ()
        self.app.last_paste = event, keep
        self._start(partial(_read_paste, event.text), keep)
        return True

    def _start(self, source: Source, keep: Sequence[ReviewEntry] = (), at_once: bool = False) -> None:
        """Later keys wait for the preview. If one is open already, what is read follows the entries to `keep`."""
        self.screen.say("Reading…")
        self.screen.run_worker(self._import(source, keep, at_once), group=BEFORE_MORE_INPUT)

    async def _import(self, source: Source, keep: Sequence[ReviewEntry], at_once: bool) -> None:
        top = self.app.screen
        try:
            if isinstance(top, ImportPreview):
                found = await asyncio.to_thread(source, top.review.rules)
            else:
                found = await asyncio.to_thread(self.read_import, source)
        finally:
            self.screen.message_line.notice = ()
        if isinstance(top, ImportPreview):
            top.review.add(found, keep)
            top.show_latest()
        else:
            self.look_over(found, at_once)

    def look_over(self, found: Import, at_once: bool = False) -> None:
        """A monster that is wanted `at_once` is previewed only if it would be stronger than the real one."""
        title, review = self.begin_review(found)
        review.add(found)
        self.close_dialog()
        if at_once and not any(excess_warnings(review.creatures[0])):
            self.take_in(review)()
        else:
            self.screen.ask(ImportPreview(title, review, partial(self.take_in, review)), lambda then: then())

    def close_dialog(self) -> None:
        if isinstance(top := self.app.screen, Dialog):
            top.action_cancel()

    def say_what_came(self, review: Review) -> None:
        done = [(creature, review.update_of(creature)) for creature in review.creatures]
        is_changed = any(update is None or update.changes for _, update in done)
        self.screen.say(summary(done) + (f" {self.screen.keymap.labels['undo']} takes it back." if is_changed else ""))

    def add_monster(self, name: str, preview: bool = False) -> None:
        self._start(partial(srd.monsters, [name]), at_once=not preview)

    def choose_files(self) -> None:
        last = self.app.import_folder
        with refusals_about("This folder"):
            folder = last if last and last.is_dir() else Path.cwd()
        self._browse(folder)

    def _browse(self, folder: Path) -> None:
        save_template = partial(self._save_template, folder)
        picker = FilePicker(folder, lambda paths: self._start(partial(read_files, paths)), self._browse, save_template)
        self.screen.ask(picker, lambda then: then())
        self.app.import_folder = folder

    def _save_template(self, folder: Path) -> None:
        write_text(path := free_path(folder, f"{self.rules.name} party", ".csv"), template_for(self.rules))
        self.screen.say(f"Saved in {path}. Fill in a row for each climber, then drop the file here.")


def _is_more_than_a_line(text: str) -> bool:
    """Several lines, JSON or dropped files."""
    return len(text.strip().splitlines()) > 1 or text.lstrip().startswith('{"') or bool(dropped_paths(text))


def _read_paste(text: str, rules: RuleSet | None) -> Import:
    try:
        return read_paste(text, rules)
    except NothingToImport as refusal:
        raise Refusal(f"Pasted text is never run as keys, and {refusal}") from None


class EditorImporter(Importer):
    def __init__(
        self, screen: BaseScreen, editor: "Editor", select: Callable[[Part], None], finish_typing: Then
    ) -> None:
        super().__init__(screen, editor.rules)
        self.editor, self.select, self._finish_typing = editor, select, finish_typing

    def begin_review(self, found: Import) -> tuple[str, Review]:
        self._finish_typing()
        rules, scene = self.rules, self.editor.scene
        sheets = [sheet_of(rules, climber) for climber in scene.climbers]
        return f"Import into {self.editor.title}", Review(rules, sheets, scene if self.editor.kind == "scene" else None)

    def take_in(self, review: Review) -> Then:
        self.editor.change(Revision(draft_with(self.editor.draft, self.editor.scene, review.creatures)))
        if (last := review.creatures[-1]).kind == "foe":
            self.select(Part(last.kind, len(self.editor.scene.foes) - 1))
        return lambda: None if self.editor.recovery_error else self.say_what_came(review)

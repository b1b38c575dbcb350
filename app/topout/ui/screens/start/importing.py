"""Characters that are imported on the start screen become a saved party, or update one. Foes go to an editor."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from topout.choices import Choice, Then
from topout.prepare.housekeeping import free_party_name
from topout.prepare.importing.applying import namesake, save_in, save_in_party, summary
from topout.prepare.importing.creature import Import
from topout.prepare.importing.review import Review
from topout.storage import load_party, rules_in, saved, title_in
from topout.ui.dialogs import TextDialog
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.importing import Importer, Source
from topout.ui.screens.start.library_list import LibraryList
from topout_rules import Refusal, climbers_in, default_rules, member_names, rules_called, sheet_of, unused


class LibraryImporter(Importer):
    def __init__(self, screen: BaseScreen, listing: LibraryList, use_party: Callable[[str, Path], None]) -> None:
        """`use_party` takes the name of the party's game, and its file."""
        super().__init__(screen, rules_called(listing.library.game))
        self._listing, self._use_party = listing, use_party
        self._party: Path | None = None

    def read_import(self, source: Source) -> Import:
        """Files are for their own game. A table is for the chosen one, unless its headings rule that out."""
        found = source(None)
        likely = rules_called(found.rules)
        fits_chosen = likely is default_rules() or likely.unit == self.rules.unit
        return source(self.rules) if found.is_guess and fits_chosen else found

    def look_over(self, found: Import, at_once: bool = False) -> None:
        if all(creature.kind == "climber" for creature in found.creatures):
            super().look_over(found, at_once)
            return
        from topout.ui.screens.start.editing import editor_for_foes, open_editor

        editor = editor_for_foes(rules_called(found.rules), self._listing.library, self._listing.selected)
        self.close_dialog()
        open_editor(self._listing, editor)
        editor.call_later(editor.importer().look_over, found)

    def begin_review(self, found: Import) -> tuple[str, Review]:
        """Against the saved party of their game that holds most of these characters, or else the highlighted one."""
        rules, shared, in_hand = rules_called(found.rules), {}, self._listing.selected and self._listing.selected.path
        for path in saved("parties"):
            with suppress(Refusal):  # The start screen says of a party that it cannot be opened.
                if rules_in(path) == rules.name:
                    names = member_names(load_party(path))
                    shared[path] = sum(namesake(one, names) is not None for one in found.creatures), path == in_hand
        self._party = party = max((path for path in shared if any(shared[path])), key=shared.__getitem__, default=None)
        climbers = climbers_in(load_party(party), rules) if party else ()
        title = f"Import into {title_in(party)}" if party else f"Import a party for {rules.title}"
        return title, Review(rules, [sheet_of(rules, climber) for climber in climbers])

    def take_in(self, review: Review) -> Then:
        screen, found = self.screen, Import(review.rules.name, tuple(review.creatures))

        def is_saved(path: Path, news: str = "The party is saved.") -> None:
            self._use_party(found.rules, path)
            screen.say(f"{news} {screen.keymap.labels['choose'].title()} starts a climb with {title_in(path)}.")

        def update(path: Path) -> None:
            is_saved(path, summary(list(zip(found.creatures, save_in(path, found), strict=True))))

        def name_it() -> None:
            offer = unused("Party", map(title_in, saved("parties")))
            dialog = TextDialog("Name the party", lambda typed: save_in_party(free_party_name(typed), found)[0], offer)
            screen.ask(dialog, is_saved)

        if not self._party:
            return name_it
        into = Choice(f"In {title_in(self._party)}", partial(update, self._party), "for every scene that names it")
        return partial(screen.menu, "Save them where?", [into, Choice("As a new party", name_it)])

"""The start screen: continue a climb, or choose a game, a party and a scene.

The editors and the improviser are imported when they are opened, so that the app starts without them.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var

from topout.choices import Choice, Then
from topout.climb.session import Session
from topout.controls.catalogue import START
from topout.prepare.library import FOLDED, WHILE_SEARCHING, Library, LibraryEntry, prompt_for
from topout.prepare.summaries import preview_of
from topout.render.text import Span, joined
from topout.storage.files import data_folder, read_text
from topout.storage.records import Attempt
from topout.storage.save import Save
from topout.storage.titles import title_in
from topout.ui.dialogs.parties import fit_party, fit_scene, party_choices
from topout.ui.dialogs.text import PathDialog
from topout.ui.routes import OpenForecast, OpenPlay, OpenReplay
from topout.ui.screens.base import bindings
from topout.ui.screens.importing import ImportingScreen, Source
from topout.ui.screens.listing import ListScreen
from topout.ui.screens.start.housekeeper import Housekeeper
from topout.ui.screens.start.library_list import LibraryList
from topout.ui.widgets.bars import TitleBar
from topout.ui.widgets.fields import TextField
from topout.ui.widgets.games import GameBar
from topout.ui.widgets.wall import WallWidget
from topout_rules import Refusal, RuleSet, Scene
from topout_rules.core.registry import RULE_SETS, load_installed_games, rules_called
from topout_rules.scene.party import Party

if TYPE_CHECKING:
    from topout.prepare.importing.creature import Import
    from topout.prepare.importing.review import Review
    from topout.ui.screens.editors.base import EditingScreen
    from topout_rules.forecast import Suggestion

_HOUSEKEEPING = {"search": "Find", "rename": "Rename", "copy": "Copy", "remove": "Delete"}
"""These keys are shown on the list's border, since a narrow footer has no room for them."""


class StartScreen(ListScreen, ImportingScreen):
    CONTROLS = START
    BINDINGS = bindings(CONTROLS)
    listing: LibraryList

    library: var[Library] = var(Library)
    sought = var("")
    game = var("")
    games: var[tuple[str, ...]] = var(lambda: tuple(RULE_SETS))
    heading = var("")
    party_words = var("")

    def __init__(self, party: Party | None = None, condition: str = "") -> None:
        """With a `party`, the screen is for choosing their next wall. `condition` says how they arrive."""
        super().__init__()
        settings = self.app.settings
        self.set_reactive(StartScreen.library, Library((party and party.rules) or settings.rules, party))
        if settings.party and not party:
            with suppress(Refusal):  # It has been deleted since. The title bar and the prompt say who climbs.
                self.library.use_party(data_folder("parties") / settings.party)
        self._condition, self.listing = condition, LibraryList()
        self._housekeeper = Housekeeper(self, self.library, self.reload)
        self.search = TextField(placeholder="Find by title, rules or climber")
        self.search.display = False

    def compose_body(self) -> ComposeResult:
        keys = self.keymap.labels
        self.listing.border_subtitle = Content(" · ".join(f"{keys[id_]} {word}" for id_, word in _HOUSEKEEPING.items()))
        yield TitleBar().data_bind(title=StartScreen.heading, aside=StartScreen.party_words)
        yield GameBar(keys["previous_game"] + keys["next_game"]).data_bind(StartScreen.games, chosen=StartScreen.game)
        with Horizontal(classes="beside-wall"):
            yield WallWidget().data_bind(view=StartScreen.preview)
            with Vertical():
                yield self.search
                yield self.listing.data_bind(StartScreen.sought, StartScreen.library)

    def on_mount(self) -> None:
        self.watch(self, "library", self._describe_library)
        self.watch(self.listing, "selected", self._describe_entry)
        self.watch(self, "focused", self._describe_entry, init=False)
        self.call_after_refresh(self._find_installed_games)

    def _find_installed_games(self) -> None:
        if faults := load_installed_games():
            self.message_line.notice = joined(filter(None, (self.message_line.notice, Span(" ".join(faults), "warn"))))
        self.games = tuple(RULE_SETS)

    @property
    def rules(self) -> RuleSet:
        return rules_called(self.library.game)

    @property
    def entry(self) -> LibraryEntry:
        if self.listing.selected is None:
            raise Refusal("Nothing matches.")
        if self.listing.selected is FOLDED:
            raise Refusal(f"{self.keymap.labels['choose'].title()} lists these samples. Then choose one.")
        return self.listing.selected

    def _describe_library(self) -> None:
        party, self.game = self.library.party, self.library.game
        self.heading = "Choose a wall for this party" if isinstance(party, Party) else "Choose a climb"
        self.party_words = f"Party: {title_in(party)}" if isinstance(party, Path) else ""

    def _describe_entry(self) -> None:
        entry = self.listing.selected
        scene = self.library.details(entry).scene if entry else None
        self.preview = preview_of(scene) if scene else None
        prompt = prompt_for(self.library, entry, self.keymap.labels, self._condition)
        self.message_line.hint = (WHILE_SEARCHING if self.focused is self.search else prompt,)

    def reload(self, select: Path | None = None) -> None:
        """The highlight goes to that file, or else keeps its place."""
        self.library.list_again(select)
        entry = self.library.find(select) if select else None
        if entry in self.library.folded:
            self.library.folds = False
        self.mutate_reactive(StartScreen.library)
        if entry and entry not in self.listing.rows:
            self.action_back()
        self.listing.select(entry)

    def action_search(self) -> None:
        self.search.display = True
        self.set_focus(self.search)

    @on(TextField.Changed)
    def _narrow(self) -> None:
        if self.search.display:
            self.sought = self.search.value
            self.listing.select(next(iter(self.listing.rows), None))

    @on(TextField.Submitted)
    def _leave_search(self) -> None:
        self.set_focus(None)
        self.search.display = bool(self.search.value)

    def action_back(self) -> None:
        self.sought = self.search.value = ""
        self._leave_search()

    def action_open(self) -> None:
        dialog = PathDialog("Open", self.library.open, about="A scene file, or a saved climb.")
        self.ask(dialog, lambda entry: self.reload(entry.path))

    def action_choose(self) -> None:
        if self.listing.selected is FOLDED:
            self.reload(self.library.folded[0].path)
            return
        entry = self.entry
        match entry.kind:
            case "climb":
                self.post_message(OpenPlay(Session.resume(entry.path)))
            case "sample" | "scene":
                self._with_scene(entry, lambda scene: self.post_message(OpenPlay(Session.begin(scene))))
            case "party":
                self._take_party(entry.path)
            case "deleted":
                self._housekeeper.restore(entry)
            case _:
                self.action_edit_scene()

    def _with_scene(self, entry: LibraryEntry, then: Callable[[Scene], object]) -> None:
        self.library.load(entry)  # Its refusal names the file.
        fit_scene(self, read_text(entry.path), entry.path.parent, self.library.party, then)

    def action_forecast(self) -> None:
        entry = self.entry
        if entry.kind == "climb":
            self.post_message(OpenForecast(self.library.load(entry), partial(self._continue_with, entry)))
        elif entry.kind in ("sample", "scene"):
            self._with_scene(entry, lambda scene: self.post_message(OpenForecast(scene, partial(self._edit, entry))))
        else:
            raise Refusal("Choose a scene or a saved climb to forecast.")

    def _continue_with(self, climb: LibraryEntry, suggestion: "Suggestion") -> None:
        self.post_message(
            OpenPlay(Session.resume_with(climb.path, Attempt(suggestion.command, typed=suggestion.typed)))
        )

    def action_replay(self) -> None:
        if self.entry.kind != "climb":
            raise Refusal("Only a climb that has been played can be replayed. Choose a saved climb.")
        self.post_message(OpenReplay(Save.snapshot(self.entry.path)))

    def action_next_game(self, step: int = 1) -> None:
        load_installed_games()  # A key may come before the first frame.
        names = list(RULE_SETS)
        self.action_choose_game(names[(names.index(self.library.game) + step) % len(names)])

    def action_previous_game(self) -> None:
        self.action_next_game(-1)

    def action_choose_game(self, name: str) -> None:
        self.library.game, self.library.folds = name, True
        self.action_back()
        self.reload()
        self.listing.select(self._first_scene())
        self.remember_choice("rules", name)

    def action_party(self) -> None:
        choices = [Choice(one.label, partial(self._take_party, one.value), one.aside) for one in party_choices()]
        self.menu("Who climbs?", [*choices, Choice("Each scene's own climbers", partial(self._take_party, None))])

    def _take_party(self, path: Path | None) -> None:
        self.library.use_party(path)
        self._condition = ""
        self.action_back()
        self.mutate_reactive(StartScreen.library)
        if self.listing.selected is FOLDED or self.entry.kind not in ("sample", "scene"):
            self.listing.select(self._first_scene())
        self.remember_choice("party", path.name if path and path.parent == data_folder("parties") else "")

    def _first_scene(self) -> LibraryEntry:
        return next(entry for entry in self.library.entries if entry.kind in ("sample", "scene"))

    @property
    def _party_for_a_new_wall(self) -> Party | Path | None:
        """The one that is highlighted, or else the one that was chosen."""
        entry = self.listing.selected
        return entry.path if entry and entry.kind == "party" else self.library.party

    def action_rename(self) -> None:
        self._housekeeper.rename(self.entry)

    def action_copy(self) -> None:
        self._housekeeper.copy(self.entry)

    def action_remove(self) -> None:
        self._housekeeper.remove(self.entry)

    def action_undo(self) -> None:
        self._housekeeper.restore(None)

    def action_improvise(self) -> None:
        from topout.ui.screens.start.improvising import improvise_on

        improvise_on(self, self.rules, self._party_for_a_new_wall)

    def action_new(self) -> None:
        from topout.ui.screens.start.choose_editor import new_scene_editor

        def edit(party: Party | None, path: Path | None) -> None:
            self._open_editor(new_scene_editor(self.rules, path or party))

        if party := self._party_for_a_new_wall:
            fit_party(self, party, self.rules, edit)
        else:
            edit(None, None)

    def action_new_party(self) -> None:
        from topout.ui.screens.start.choose_editor import new_party_form

        self.ask(new_party_form(self.rules), self._open_editor)

    def action_edit_scene(self) -> None:
        self._edit(self.entry)

    def _edit(self, entry: LibraryEntry, suggestion: "Suggestion | None" = None) -> None:
        from topout.ui.screens.start.choose_editor import editor_of

        self._open_editor(editor_of(entry, self._carried_party, suggestion))

    @property
    def game_rules(self) -> RuleSet:
        return self.rules

    def read_import(self, source: Source) -> "Import":
        from topout.ui.screens.start.imported_party import read_for_its_game

        return read_for_its_game(source, self.rules)

    def look_over(self, found: "Import", at_once: bool = False) -> None:
        from topout.ui.screens.start.choose_editor import editor_for_foes

        if all(creature.kind == "climber" for creature in found.creatures):
            super().look_over(found, at_once)
            return
        editor = editor_for_foes(rules_called(found.rules), self.library, self.listing.selected, self._carried_party)
        self.close_dialog()
        self._open_editor(editor)
        editor.call_later(editor.look_over, found)

    def begin_review(self, found: "Import") -> tuple[str, "Review"]:
        from topout.ui.screens.start.imported_party import PartyReview

        entry = self.listing.selected
        review = PartyReview(found, entry.path if entry else None)
        return review.title, review

    def take_in(self, review: "Review") -> Then:
        from topout.ui.screens.start.imported_party import PartyReview

        def saved(path: Path, news: str) -> None:
            self.action_choose_game(review.rules.name)
            self._take_party(path)
            self.reload()
            self.say(f"{news} {self.keymap.labels['choose'].title()} starts a climb with {title_in(path)}.")

        assert isinstance(review, PartyReview)
        return partial(review.ask_where_to_save, self, saved)

    @property
    def _carried_party(self) -> Party | None:
        return self.library.party if isinstance(self.library.party, Party) else None

    def _open_editor(self, screen: "EditingScreen[Any]") -> None:
        def closed(_: None) -> None:
            path = screen.editor.path
            self.library.read_again()
            with self.showing_refusals():
                if path and path.exists():
                    self.library.open(path)  # It may have been saved elsewhere.
            self.reload(path)

        self.app.push_screen(screen, closed)

"""The start screen: continue a climb, or choose a game, a party and a scene.

The editors and the improviser are imported when they are opened, so that the app starts without them.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from topout.choices import Choice, Then
from topout.climb import Session
from topout.controls import START
from topout.prepare.library import FOLDED, WHILE_SEARCHING, Library, LibraryEntry, prompt_for
from topout.prepare.summaries import preview_of
from topout.render import Row, Size, Span, joined
from topout.storage import SHIPPED, Attempt, Save, copy_game, data_folder, game_files, read_text, title_in
from topout.ui.base_app import OpenPlay
from topout.ui.dialogs import PathDialog
from topout.ui.screens.base import BaseScreen, TakesImports
from topout.ui.screens.parties import fit_party, fit_scene, party_choices
from topout.ui.screens.start.library_list import LibraryList
from topout.ui.widgets import RowsWidget, TitleBar, WallWidget, game_rows, games_in_view
from topout_rules import RULE_SETS, Party, Refusal, RuleSet, Scene, load_every_game, load_installed_games, rules_called

if TYPE_CHECKING:
    from topout_rules.forecast import Suggestion


class StartScreen(BaseScreen, controls=START):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]

    def __init__(self, party: Party | None = None, condition: str = "") -> None:
        """With a `party`, the screen is for choosing their next wall. `condition` says how they arrive."""
        super().__init__()
        settings = self.app.settings
        self.library = Library((party and party.rules) or settings.rules, party)
        if settings.party and not party:
            with suppress(Refusal):  # It has been deleted since. The title bar and the prompt say who climbs.
                self.library.use_party(data_folder("parties") / settings.party)
        self._condition, self.listing = condition, LibraryList(self, self.library)
        self._heading, self._wall = TitleBar(), WallWidget()
        self._games = RowsWidget(self._game_rows, "games")
        self.namespaces = {"listing": self.listing}

    def compose_body(self) -> ComposeResult:
        yield self._heading
        yield self._games
        yield Horizontal(self._wall, Vertical(self.listing.search, self.listing), classes="beside-wall")

    def on_mount(self) -> None:
        self.watch(self.listing, "rows", self._describe_library)
        self.watch(self.listing, "selected", self._describe_entry)
        self.watch(self, "focused", self._describe_entry, init=False)
        self.call_after_refresh(self._find_installed_games)

    def _game_rows(self, size: Size) -> Sequence[Row]:
        keys = self.keymap.labels
        rows = game_rows(self.library.game, keys["previous_game"] + keys["next_game"], keys["another_game"], size)
        self._games.styles.height = len(rows)
        return rows

    def _find_installed_games(self) -> None:
        if faults := load_installed_games():
            self.message_line.notice = joined(filter(None, (self.message_line.notice, Span(" ".join(faults), "warn"))))
        self._describe_library()

    @property
    def rules(self) -> RuleSet:
        return rules_called(self.library.game)

    def _describe_library(self) -> None:
        party = self.library.party
        self._games.redraw()
        self._heading.title = "Choose a wall for this party" if isinstance(party, Party) else "Choose a climb"
        self._heading.aside = f"Party: {title_in(party)}" if isinstance(party, Path) else ""

    def _describe_entry(self) -> None:
        entry = self.listing.selected
        scene = self.library.details(entry).scene if entry else None
        self._wall.view = preview_of(scene) if scene else None
        prompt = prompt_for(self.library, entry, self.keymap.labels, self._condition)
        self.message_line.hint = (WHILE_SEARCHING if self.focused is self.listing.search else prompt,)

    def on_input_submitted(self) -> None:
        self.listing.leave_search()

    def action_open(self) -> None:
        dialog = PathDialog("Open", self.library.open, about="A scene file, or a saved climb.")
        self.ask(dialog, lambda entry: self.listing.reload(entry.path))

    @on(LibraryList.OptionSelected)
    def action_choose(self) -> None:
        if self.listing.selected is FOLDED:
            self.listing.reload(self.library.folded[0].path)
            return
        entry = self.listing.entry
        match entry.kind:
            case "climb":
                self.post_message(OpenPlay(Session.resume(entry.path)))
            case "sample" | "scene":
                self._with_scene(entry, self._begin)
            case "party":
                self._take_party(entry.path)
            case "deleted":
                self.listing.action_restore(entry)
            case _:
                self.action_edit_scene()

    def _begin(self, scene: Scene) -> None:
        self.post_message(OpenPlay(Session.begin(scene, after=self.app.wall_before)))

    def _with_scene(self, entry: LibraryEntry, then: Callable[[Scene], object]) -> None:
        self.library.load(entry)  # Its refusal names the file.
        fit_scene(self, read_text(entry.path), entry.path.parent, self.library.party, then)

    def action_forecast(self) -> None:
        from topout.ui.screens.forecast import ForecastScreen

        entry = self.listing.entry
        if entry.kind == "climb":
            self.app.push_screen(ForecastScreen(self.library.load(entry), partial(self._continue_with, entry)))
        elif entry.kind in ("sample", "scene"):
            edit = partial(self.action_edit_scene, entry)
            self._with_scene(entry, lambda scene: self.app.push_screen(ForecastScreen(scene, edit)))
        else:
            raise Refusal("Choose a scene or a saved climb to forecast.")

    def _continue_with(self, climb: LibraryEntry, suggestion: "Suggestion") -> None:
        self.post_message(
            OpenPlay(Session.resume_with(climb.path, Attempt(suggestion.command, typed=suggestion.typed)))
        )

    def action_replay(self) -> None:
        from topout.ui.screens.viewing import ReplayScreen

        if self.listing.entry.kind != "climb":
            raise Refusal("Only a climb that has been played can be replayed. Choose a saved climb.")
        self.app.push_screen(ReplayScreen(Save.snapshot(self.listing.entry.path)))

    def action_next_game(self, by: int = 1) -> None:
        load_installed_games()  # A key may come before the first frame.
        names = [rules.name for rules in games_in_view(self.library.game)]
        self.action_choose_game(names[(names.index(self.library.game) + by) % len(names)])

    def action_another_game(self) -> None:
        """The games that are files, the GM's own first."""

        def rows(games: list[RuleSet], then: Callable[[RuleSet], None]) -> list[Choice[Then]]:
            return [Choice(one.title, partial(then, one), one.name, f"{one.name} {one.search_words}") for one in games]

        faults, files = load_every_game(), game_files()
        games = [RULE_SETS[name] for name in files if name in RULE_SETS and RULE_SETS[name].source]
        shipped = [one for one in games if files[one.name].parent == SHIPPED]
        start_from = partial(self.menu, "Start from", rows(shipped, self._copy_game))
        choices = rows([one for one in games if one not in shipped] + shipped, self._take_game)
        about = " ".join(faults) or "Type its dice, or the name of a game that rolls so."
        self.menu("Another game", [*choices, Choice("Make my own", start_from, "from a copy of one")], about=about)

    def _take_game(self, rules: RuleSet) -> None:
        self.action_choose_game(rules.name)
        self.say(f"{rules.title} is the game. {self.keymap.labels['improvise']} improvises a wall for it.")

    def _copy_game(self, rules: RuleSet) -> None:
        self.action_choose_game(rules_called((path := copy_game(rules)).stem).name)
        self.say(f"Your game is {path}. Change it in any text editor, and try it with topout check {path.stem}")

    def action_choose_game(self, name: str) -> None:
        self.library.game, self.library.folds = name, True
        self.listing.action_show_all()
        self.listing.reload()
        self.listing.select_first_scene()
        self.remember_choice("rules", name)

    def action_party(self) -> None:
        choices = [Choice(one.label, partial(self._take_party, one.value), one.aside) for one in party_choices()]
        self.menu("Who climbs?", [*choices, Choice("Each scene's own climbers", partial(self._take_party, None))])

    def _take_party(self, path: Path | None) -> None:
        self.library.use_party(path)
        self._condition = ""
        self.listing.action_show_all()
        self.listing.show_library()
        if self.listing.selected is FOLDED or self.listing.entry.kind not in ("sample", "scene"):
            self.listing.select_first_scene()
        self.remember_choice("party", path.name if path and path.parent == data_folder("parties") else "")

    @property
    def _party_for_a_new_wall(self) -> Party | Path | None:
        """The one that is highlighted, or else the one that was chosen."""
        entry = self.listing.selected
        return entry.path if entry and entry.kind == "party" else self.library.party

    def action_improvise(self) -> None:
        from topout.ui.screens.start.improvising import improvise_on

        improvise_on(self, self.rules, self._party_for_a_new_wall)

    def action_new(self) -> None:
        from topout.ui.screens.start.editing import new_scene_editor, open_editor

        def edit(party: Party | None, path: Path | None) -> None:
            open_editor(self.listing, new_scene_editor(self.rules, path or party))

        if party := self._party_for_a_new_wall:
            fit_party(self, party, self.rules, edit)
        else:
            edit(None, None)

    def action_new_party(self) -> None:
        from topout.ui.screens.start.editing import new_party_form, open_editor

        self.ask(new_party_form(self.rules), partial(open_editor, self.listing))

    def action_edit_scene(self, entry: LibraryEntry | None = None, suggestion: "Suggestion | None" = None) -> None:
        from topout.ui.screens.start.editing import editor_of, open_editor

        open_editor(self.listing, editor_of(self.library, entry or self.listing.entry, suggestion))

    def importer(self) -> TakesImports:
        from topout.ui.screens.start.importing import LibraryImporter

        return LibraryImporter(self, self.listing, self._take_imported_party)

    def _take_imported_party(self, game: str, path: Path) -> None:
        self.action_choose_game(game)
        self._take_party(path)

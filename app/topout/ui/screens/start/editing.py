"""The editor for each thing that the start screen lists, or makes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from topout.prepare.editor import PartyEditor, SceneEditor
from topout.prepare.housekeeping import free_party_name
from topout.prepare.library import Library, LibraryEntry
from topout.ui.dialogs.form import Form
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.screens.editors.party import PartyEditorScreen
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.start.library_list import LibraryList
from topout_rules import Field, Party, Refusal, RuleSet, fields_of, load_every_game, replace, rules_called
from topout_rules.forecast import Suggestion


def new_scene_editor(rules: RuleSet, party: Party | Path | None) -> EditorScreen:
    return EditorScreen(SceneEditor.new(rules, party))


def open_editor(listing: LibraryList, screen: EditingScreen[Any]) -> None:
    def closed(_: None) -> None:
        path = screen.editor.path
        listing.library.read_again()
        try:
            if path and path.exists():
                listing.library.open(path)  # It may have been saved elsewhere.
        finally:
            listing.reload(path)

    listing.app.push_screen(screen, closed)


def new_party_form(rules: RuleSet) -> Form[PartyEditorScreen]:
    def start(typed: Mapping[str, str]) -> PartyEditorScreen:
        game = rules_called(typed.get("rules", rules.name))
        return PartyEditorScreen(PartyEditor.new(free_party_name(typed["name"]), game))

    load_every_game()  # The form lists the games.
    name = Field("name", "Name", lambda typed: free_party_name(str(typed)))
    game = replace(fields_of(rules, "scene")["rules"], hint="the game that its numbers are for")
    return Form("New party", [name, game], {"rules": rules.name}, start, required=["name"])


def editor_of(library: Library, entry: LibraryEntry, suggestion: Suggestion | None = None) -> EditingScreen[Any]:
    """A scene opens with the `suggestion` applied, and is played by any party that has come from another wall."""
    party = library.party if isinstance(library.party, Party) else None
    match entry.kind:
        case "sample" | "scene":
            screen = EditorScreen(SceneEditor.open(entry.path), party)
            if suggestion:
                screen.call_later(screen.apply_suggestion, suggestion)
            return screen
        case "unsaved scene":
            return EditorScreen(SceneEditor.recovered(entry.path), party)
        case "party":
            return PartyEditorScreen(PartyEditor.open(entry.path))
        case "unsaved party":
            return PartyEditorScreen(PartyEditor.recovered(entry.path))
        case "climb":
            raise Refusal("This is a climb in progress. Continue it, and edit the wall there.")
    raise Refusal("This is deleted. Bring it back first.")


def editor_for_foes(rules: RuleSet, library: Library, entry: LibraryEntry | None) -> EditingScreen[Any]:
    """Of the highlighted scene if it is for their game, or else of a new one."""
    scene = library.details(entry).scene if entry and entry.kind in ("sample", "scene") else None
    if entry and scene and scene.rules == rules.name:
        return editor_of(library, entry)
    return new_scene_editor(rules, None)

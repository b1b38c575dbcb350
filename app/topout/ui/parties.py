"""Saving a party, and choosing a saved one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from topout.storage.files import data_folder, make_folder, slug, write_text
from topout.storage.scenes import saved
from topout.ui.dialogs.ask import Ask
from topout.ui.dialogs.base import Dialog
from topout.ui.dialogs.files import unless_taken
from topout.ui.dialogs.picker import Choice
from topout.ui.page import Page
from topout_rules import Climber, Refusal


def save_party(page: Page, climbers: Sequence[Climber]) -> Dialog:
    def write(path: Path, overwrite: bool) -> None:
        from topout.storage.draft import Draft

        fresh = [replace(climber, damage=0, str_cdf=0, con_cdf=0, conditions=()) for climber in climbers]
        make_folder(path.parent)
        write_text(path, Draft.of("").with_climbers(fresh).text, overwrite)
        page.say(f'The party is saved. Choose it on the start screen, or in a scene: party = "{path.stem}"')

    def named(name: str) -> Dialog | None:
        if not name:
            raise Refusal("The party needs a name.")
        path = data_folder("parties") / f"{slug(name)}.toml"
        return unless_taken(path, partial(write, path))

    return Ask("Name the party:", named, "It is saved unhurt and rested.")


def party_choices(then: Callable[[Path], Dialog | None]) -> list[Choice]:
    if not (paths := saved("parties")):
        raise Refusal("No party is saved yet. Save one from the editor, or from the party menu of a climb.")
    return [Choice(path.stem, partial(then, path)) for path in paths]

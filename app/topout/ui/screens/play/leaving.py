"""Saving the climb elsewhere, and leaving it."""

from functools import partial
from pathlib import Path

from topout.choices import Choice, Then
from topout.climb.controller import Controller
from topout.storage.files import SAVE_SUFFIX, free_path, typed_path
from topout.ui.base_app import OpenStart
from topout.ui.screens.base import BaseScreen
from topout_rules.scene import Party, rested


def save_elsewhere(screen: BaseScreen, controller: Controller, typed: str = "") -> None:
    from topout.ui.dialogs.base import PathDialog

    session, save = controller.session, controller.save_as
    if typed:
        save(typed_path(typed))
    else:
        about = session.save_error or f"Every step is already saved in {session.path}."
        screen.ask(PathDialog("Save the climb as", save, free_path(Path(), session.state.title, SAVE_SUFFIX), about))


def unless_unsaved(screen: BaseScreen, controller: Controller, leave: Then) -> None:
    controller.check_save()
    if controller.session.save_error:
        save = Choice[Then]("Save it elsewhere", partial(save_elsewhere, screen, controller))
        screen.menu("This climb is not saved", [save, Choice("Leave and lose it", leave)])
    else:
        leave()


def go_to_start(screen: BaseScreen, party: Party | None = None, condition: str = "") -> None:
    screen.leave(partial(screen.post_message, OpenStart(party, condition)))


def go_to_next_wall(screen: BaseScreen, party: Party) -> None:
    choices = [
        Choice("Just as they are now", partial(go_to_start, screen, party, "as they are"), "but spells end"),
        Choice("After a full recovery", partial(go_to_start, screen, rested(party), "fully recovered")),
    ]
    screen.menu("Take this party to the next wall", choices)

"""Showing the climb to the table: its recap, and the players' page."""

from topout.climb.playback import recap_of
from topout.climb.session import Session
from topout.storage.save import Save
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.requests import preparing
from topout.ui.screens.play.seating import PhoneKeeper
from topout_rules import Refusal
from topout_rules.play.rulings import EditScene


def show_recap(screen: BaseScreen, save: Save) -> None:
    from topout.export.as_md import recap_markdown
    from topout.ui.dialogs.help import HelpScreen  # Markdown is slow to import, and the app starts without it.

    screen.ask(HelpScreen({"The story so far": recap_markdown(recap_of(save))}, "Recap"))


def share(screen: BaseScreen, session: Session, prompt: ClimbPrompt, phones: PhoneKeeper) -> None:
    from topout.ui.dialogs.share import ShareDialog

    def hide_targets(hidden: bool) -> None:
        with screen.showing_refusals():
            prompt.follow(preparing(EditScene({"hide_targets": hidden})))

    if session.path is None:
        raise Refusal(f"The players' page follows the save. Press {screen.keymap.labels['save']} to make one first.")
    screen.ask(ShareDialog(session.state.hide_targets, hide_targets, phones.action_seats))

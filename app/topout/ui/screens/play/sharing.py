"""Sharing, as the GM's screen has it: the header's flags, the dialog, pausing the phones, and the seats."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from topout.choices import Choice, Then
from topout.climb.controller import Controller, Update
from topout.render.text import Span
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.requests import preparing
from topout.web.host import Host
from topout_rules import Refusal, listed
from topout_rules.commands import EditScene
from topout_rules.fields import printable

if TYPE_CHECKING:
    from topout.climb.phones import Phones


def sharing_flags(host: Host) -> Iterator[Span]:
    status, phones = host.sharing.status, host.phones
    if status and status.error:
        yield Span(" NOT SHARING ", "danger bold reverse", tooltip=printable(status.error))
    elif status:
        if phones and phones.is_paused:
            yield Span(" PHONES PAUSED ", "warn bold reverse")
        elif phones:
            seated = {who: seat.name for who, seat in phones.seats.by_climber.items()}
            yield Span(f"{len(seated)} seated", "info", tooltip=listed(seated.values()) if seated else "")
            if away := [name for who, name in seated.items() if who not in phones.awake]:
                yield Span(f"{listed(away) if len(away) < 3 else len(away)} away", "warn")
        yield Span(f"sharing, {status.viewers} watching", "info")


def share(screen: BaseScreen, controller: Controller, prompt: ClimbPrompt) -> None:
    from topout.ui.dialogs.share import ShareDialog

    def hide_targets(hidden: bool) -> None:
        prompt.follow(preparing(EditScene({"hide_targets": hidden})))

    if controller.session.path is None:
        raise Refusal(f"The players' page follows the save. Press {screen.keymap.labels['save']} to make one first.")
    screen.ask(ShareDialog(controller, hide_targets, partial(show_seats, screen, controller)))


def pause_phones(screen: BaseScreen, controller: Controller) -> None:
    phones = _acting_phones(screen)
    phones.is_paused = not phones.is_paused
    paused = f"The phones are paused, until {screen.keymap.labels['pause_phones']} again."
    controller.signal(Update(None, paused if phones.is_paused else "The players can act again."))


def show_seats(screen: BaseScreen, controller: Controller) -> None:
    phones = _acting_phones(screen)

    def free(who: int, name: str) -> None:
        phones.seats.free(who)
        controller.signal(Update(None, f"{name}'s seat is free."))

    def row(who: int, name: str) -> Choice[Then]:
        seated = f"seated, {'connected' if who in phones.awake else 'away'}"
        return Choice(name, partial(free, who, name), seated if who in phones.seats.by_climber else "free")

    rows = [row(climber.id, climber.name) for climber in controller.session.state.climbers]
    back = Choice[Then]("Back to the climb", lambda: None)
    screen.ask(Picker("Seats", [back, *rows], about="Choose a seat to free it."), lambda then: then())


def _acting_phones(screen: BaseScreen) -> "Phones":
    if not (screen.app.host.phones and screen.app.host.sharing.status):
        raise Refusal(f"The players can only watch. To let them act, press {screen.keymap.labels['share']}.")
    return screen.app.host.phones

"""The address and QR code of the players' page, and the GM's choices about it."""

from collections.abc import Callable
from functools import partial

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from topout.choices import Choice, Then
from topout.climb import Controller, Update
from topout.controls import KeyHint
from topout.settings import host_name
from topout.ui.base_app import BaseApp
from topout.ui.dialogs.base import Dialog, TextDialog
from topout.ui.dialogs.picker import Picker
from topout.web.sharing import Status
from topout_rules import printable

_USUAL_ROWS, _ROWS_AROUND_THE_CODE = 19, 5


class ShareDialog(Dialog[None]):
    """Opening it starts sharing, on this computer and at any names that are allowed. Closing it does not stop that."""

    AUTO_FOCUS = "OptionList"
    BINDINGS = [Binding("c", "copy_address", show=False)]
    HINTS = (
        KeyHint("enter", "Choose", "submit"),
        KeyHint("↑↓", "Move"),
        KeyHint("c", "Copy the address", "copy_address"),
        KeyHint("esc", "Back", "cancel"),
    )
    app = getters.app(BaseApp)

    def __init__(self, controller: Controller, hide_targets: Callable[[bool], object], show_seats: Then) -> None:
        super().__init__("The players' page")
        self._controller, self._hide_targets, self._show_seats = controller, hide_targets, show_seats
        self._host, self._sharing = self.app.host, self.app.host.sharing
        self._address, self._qr_code, self._about = Static(id="address"), Static(id="qr-code"), Static(id="about")
        self._list = OptionList(compact=True)
        self._turned = -1 if self._sharing.host_names and not self._sharing.lan else 0
        """The place of the address that is shown. The last is the link for the latest name."""

    def compose_body(self) -> ComposeResult:
        yield self._address
        with Horizontal():
            yield self._qr_code
            with Vertical():
                yield self._about
                yield self._list

    def on_mount(self) -> None:
        self._controller.listeners.append(self._show)
        if self._sharing.status is None or self._sharing.status.error:
            self._sharing.start()
        self._show()

    def on_unmount(self) -> None:
        self._controller.listeners.remove(self._show)

    def on_resize(self) -> None:
        self._show()

    def _show(self, _: Update | None = None) -> None:
        if (status := self._sharing.status) is None:
            return
        address = self._shown_address
        qr_code = status.qr_codes.get(address, [])
        # Part of a code is of no use.
        if len(qr_code) > max(_USUAL_ROWS, self.app.size.height - _ROWS_AROUND_THE_CODE):
            qr_code = ["Make the window taller", "to see the QR code."]
        self._address.update(Content(address or ("Not sharing" if status.error else "Starting…")))
        self._qr_code.update(Content("\n".join(qr_code)))
        self.query_one(Horizontal).styles.height = max(_USUAL_ROWS, len(qr_code))
        self._qr_code.visible = bool(qr_code)
        self._about.update(Content(printable(status.error) or self._in_words(status)))
        self._about.set_class(bool(status.error), "error")
        highlighted = self._list.highlighted or 0
        self._list.set_options(Content(choice.label) for choice in self._choices()).highlighted = highlighted

    @property
    def _addresses(self) -> list[str]:
        status = self._sharing.status
        return (list(status.qr_codes) or [status.address]) if status else [""]

    @property
    def _shown_address(self) -> str:
        return self._addresses[self._turned % len(self._addresses)]

    def _in_words(self, status: Status) -> str:
        reach = (
            f"Anybody who has this link can watch, while your tunnel leads to 127.0.0.1:{status.port}."
            if self._shown_address.startswith("https:")
            else "Anybody on this network who has the address can watch."
            if self._sharing.lan
            else "Only this computer can open this address. For phones and TVs, open it to the local network."
        )
        targets = "are withheld" if self._controller.session.state.hide_targets else "are shown"
        acting = " Players can take seats and act." if self._host.phones else ""
        return f"{status.viewers} watching.{acting}\n\n{reach}\n\nTargets and odds {targets}."

    def _choices(self) -> list[Choice[Then]]:
        sharing, lan, acts = self._sharing, self._sharing.lan, self._host.phones is not None
        hidden = self._controller.session.state.hide_targets
        place = f"{self._addresses.index(self._shown_address) + 1} of {len(self._addresses)}"
        another = [Choice[Then](f"Show the next address ({place})", self._next_address)] if self._addresses[1:] else []
        return [
            Choice("Back to the climb", self.action_cancel),
            Choice("Keep it off the local network" if lan else "Open it to the local network", self._switch_network),
            *another,
            Choice(f"{'Show' if hidden else 'Withhold'} targets and odds", lambda: self._hide_targets(not hidden)),
            Choice(
                "Let the players only watch" if acts else "Let the players act",
                lambda: self._host.let_players_act(not acts),
            ),
            *([Choice[Then]("See or free the seats", self._show_seats)] if acts else []),
            Choice("Players not in the room", self._list_names if sharing.host_names else self._ask_for_a_name),
            Choice("Replace the address", lambda: sharing.start(lan, new_address=True, port=sharing.port)),
            Choice("Stop sharing", self._stop),
        ]

    def _switch_network(self) -> None:
        self._turned = 0
        self._sharing.start(not self._sharing.lan, port=self._sharing.port if self._sharing.host_names else None)

    def _list_names(self) -> None:
        names = self._sharing.host_names
        choices = [Choice[Then](f"Take back {name}", partial(self._set_name, name, False)) for name in names]
        picker = Picker("Players not in the room", [Choice("Allow another name", self._ask_for_a_name), *choices])
        self.app.push_screen(picker, lambda then: then and then())

    def _ask_for_a_name(self) -> None:
        about = f"Run a tunnel to http://127.0.0.1:{self._sharing.port or 8848}, and paste its https:// name here."
        dialog = TextDialog("Allow a tunnel's public name", host_name, about=about)
        self.app.push_screen(dialog, lambda name: self._set_name(name, True) if name else None)

    def _set_name(self, name: str, is_allowed: bool) -> None:
        others = tuple(one for one in self._sharing.host_names if one != name)
        self._turned = -1 if is_allowed else 0
        self._sharing.allow((*others, name) if is_allowed else others)

    def _next_address(self) -> None:
        self._turned += 1
        self._show()

    def _stop(self) -> None:
        self._sharing.stop()
        self.answer(None)

    def action_submit(self) -> None:
        self._list.action_select()

    def action_copy_address(self) -> None:
        if self._shown_address:
            self.app.copy_to_clipboard(self._shown_address)
            self.show_note("Copied, if your terminal allows it.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choices()[event.option_index].value()

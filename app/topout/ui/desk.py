"""The stack of open pages. Every key goes through here, one at a time, so a burst acts as if typed slowly."""

from collections.abc import Callable
from functools import partial

from topout.draw.panes import Size
from topout.settings import Settings
from topout.ui.dialogs.base import Dialog, Then
from topout.ui.page import Page
from topout.ui.picture import Picture
from topout_rules import Refusal


class Desk:
    def __init__(self, settings: Settings, size: Size = Size(80, 24)) -> None:  # noqa: B008 (immutable)
        self.settings, self.size = settings, size
        self.pages: list[Page] = []
        self.history: list[str] = []
        """What was typed on the command line."""

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        if self.settings.complaints:
            page.refuse(Refusal(f"Some settings were skipped. {' '.join(self.settings.complaints)}"))
            self.settings.complaints = []

    def back(self) -> None:
        self.pages.pop().close()

    def switch_to(self, page: Page) -> None:
        self.quit()
        self.open(page)

    def leave(self, then: Then) -> Dialog | None:
        """Do something that closes every page, after each has asked about any work that would be lost."""
        for page in self.pages:
            then = partial(page.before_leaving, then)
        return then()

    def quit(self) -> None:
        """With no page left, the app ends."""
        while self.pages:
            self.back()

    def press(self, key: str) -> None:
        self._handle(lambda page: (page.dialog or page).press(key))

    def paste(self, text: str) -> None:
        self._handle(lambda page: (page.dialog or page).paste(text))

    @property
    def wake_in(self) -> float | None:
        return 0.001 if self.page.dialog and self.page.dialog.busy else self.page.wake_in

    def tick(self) -> bool:
        if (dialog := self.page.dialog) and dialog.busy:
            self._handle(lambda _: dialog.advance())
            return True
        try:
            return self.page.tick()
        except Refusal as refusal:
            self.page.refuse(refusal)
            return True

    def picture(self) -> Picture:
        page = self.page
        hints = page.dialog.hints if page.dialog else page.hints()
        return Picture(page.view(), hints, page.notice, page.dialog, self.settings.theme, page.caption())

    def _handle(self, step: Callable[[Page], Dialog | None]) -> None:
        if not self.pages:
            return  # Keys can still arrive while the app is closing.
        page = self.page
        page.notice = ()
        try:
            page.dialog = step(page)
        except Refusal as refusal:
            page.dialog = None
            page.refuse(refusal)

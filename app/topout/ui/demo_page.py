"""The demo: a script of real keys, pressed on the real play page, with a caption for each."""

from collections.abc import Iterator

from topout.draw.text import Row, Span, restyled, spread
from topout.session import Session
from topout.settings import Settings
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.common import QUIT
from topout.ui.demo_script import SCENE, SCRIPT, SEED
from topout.ui.desk import Desk
from topout.ui.dialogs.base import Dialog
from topout.ui.page import Page
from topout.ui.picture import Picture
from topout.ui.play.page import PlayPage

_BETWEEN_KEYS = 0.4


class DemoPage(Page):
    actions = {"The demo": (QUIT,)}

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        # A desk of its own, so that the viewer's keys and settings cannot derail the script.
        self._stage = Desk(Settings(), desk.size)
        self.session = Session.unsaved(load_scene(SAMPLES[SCENE]), SEED)
        self._stage.open(PlayPage(self._stage, self.session))
        self._beats = self._perform()
        self._caption: Row = ()
        self._pause: float | None = None
        self.tick()

    def _perform(self) -> Iterator[float]:
        """Presses a key, then yields the time until the next."""
        for keys, caption, seconds in SCRIPT:
            shown = (Span(f" {keys} ", "bold"),) if keys else ()
            self._caption = (*restyled(shown, "accent reverse"), Span(f" {caption}", "bold"))
            for key in keys.split():
                yield _BETWEEN_KEYS
                self._stage.press(key)
            yield seconds

    def view(self) -> Picture:
        self._stage.size = self.desk.size
        return self._stage.picture()

    def caption(self) -> Row:
        width = self.desk.size.width
        invitation = (Span("any key takes over ", "muted"),) * (width >= 100)
        return restyled(spread(self._caption, invitation, width), "on-chosen")

    def press(self, key: str) -> Dialog | None:
        if key in self.keymap.by_key:
            return super().press(key)
        session = Session(self.session.save.copy())
        session.start_saving()
        page = PlayPage(self.desk, session)
        self.desk.switch_to(page)
        if not page.notice:
            page.say("The climb is yours from here.")
        return None

    def paste(self, text: str) -> None:
        self.press("enter")

    @property
    def wake_in(self) -> float | None:
        return self._pause

    def tick(self) -> bool:
        self._pause = next(self._beats, None)
        return True

    def close(self) -> None:
        self._stage.quit()

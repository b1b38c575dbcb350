"""The demo: a script of keys, played on the real screen, with a caption for each."""

from collections.abc import Generator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.events import Paste
from textual.reactive import var

from topout.climb.session import Session
from topout.controls.catalogue import DEMO
from topout.controls.keymap import Keymap
from topout.render.panes import Size
from topout.render.text import Row, Span, restyled, spread
from topout.settings import Settings
from topout.ui.input.keyboard import key_name
from topout.ui.routes import OpenPlay
from topout.ui.screens.base import bindings
from topout.ui.screens.demo.script import SCRIPT, SEED, demo_scene
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.widgets.rows import RowsWidget

_BETWEEN_KEYS = 0.4


class Caption(RowsWidget):
    keys = var("")
    words = var("")

    def draw(self, size: Size) -> Sequence[Row]:
        caption = (Span(f" {self.keys} " if self.keys else "", "accent bold reverse"), Span(f" {self.words}", "bold"))
        invitation = (Span("any key takes over ", "muted"),) if size.width >= 100 else ()
        return [restyled(spread(caption, invitation, size.width), "on-chosen")]

    watch_keys = watch_words = RowsWidget.redraw


class DemoScreen(PlayScreen, inherit_bindings=False):
    """The viewer's own keys and settings cannot derail the script."""

    BINDINGS = bindings(DEMO)
    AUTO_FOCUS = ""
    ADVISES = False

    def __init__(self, timed: bool = True) -> None:
        """Unless it is `timed`, it moves only when `next_beat` is called."""
        super().__init__(Session.unsaved(demo_scene(), SEED), Settings())
        self.prompt.field.can_focus = False
        self._caption, self._beats, self._timed = Caption(), self._perform(), timed

    def remember_choice(self, key: str, value: str | bool) -> None:
        """The demo's game is not the viewer's choice."""

    def take_paste(self, event: Paste) -> bool:
        return False

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._caption

    def on_mount(self) -> None:
        if self._timed:
            self.next_beat()

    def next_beat(self) -> float | None:
        """Returns the seconds until the one after, if there is one."""
        seconds = next(self._beats, None)
        if seconds and self._timed:
            self.set_timer(seconds, self.next_beat)
        return seconds

    def _perform(self) -> Generator[float, None, None]:
        for keys, words, seconds in SCRIPT:
            self._caption.keys, self._caption.words = keys, words
            for key in keys.split():
                yield _BETWEEN_KEYS
                self._press(key)
            yield seconds

    def _press(self, key: str) -> None:
        self.message_line.notice = ()
        character = " " if key == "space" else key if len(key) == 1 else ""
        if not self.prompt.field.check_consume_key(key, character):
            self.call_later(self.run_action, self.keymap.by_key[key].action)
        elif not self.prompt.handle(key, character):
            self.prompt.field.replace(character, *self.prompt.field.selection)

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if event.key not in map(key_name, Keymap(DEMO, self.app.settings.keys).by_key):
            event.stop()
            self._hand_over()

    def on_paste(self) -> None:
        self._hand_over()

    def on_mouse_down(self) -> None:
        self._hand_over()

    def _hand_over(self) -> None:
        self._beats.close()
        session = Session(self.session.save.copy())
        session.start_saving()
        self.post_message(OpenPlay(session, "The climb is yours from here."))

"""The demo: a script of keys, played on the real screen, with a caption for each."""

from collections.abc import Generator

from textual import events, on
from textual.app import ComposeResult

from topout.climb.session import Session
from topout.controls.catalogue import DEMO
from topout.controls.control import Keymap
from topout.render import Row, Size, Span, restyled, spread
from topout.settings import Settings
from topout.storage.files import read_text
from topout.storage.scenes import SAMPLES, scene_in
from topout.ui.base_app import OpenPlay
from topout.ui.input.keyboard import key_name
from topout.ui.screens.base import bindings
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.widgets.rows import RowsWidget
from topout_rules import Scene
from topout_rules.scene import parse_toml

SEED = 67
_WAYS = [{"name": "Weed"}, {"name": "Rib", "angle": 90, "holds": "small", "conditions": []}]
_TIDE = {"name": "Tide", "size": 12, "each_round": True, "rise": 1}
_HIGH_TIDE = {"when": "clock Tide", "do": ["finish The tide takes the stair."]}


def demo_scene() -> Scene:
    """The first sample, with a choice at its foot and a stake."""
    path = SAMPLES["gull-stair"]
    sample = parse_toml(read_text(path))
    foot, *above = sample["section"]
    more = {"section": [{**foot, "angle": 60, "way": _WAYS}, *above], "clock": [_TIDE], "event": [_HIGH_TIDE]}
    return scene_in({**sample, **more}, path.parent)


SCRIPT = (
    ("", "Topout runs a climbing scene at your table. Any key takes over.", 2.2),
    ("space", "Space takes the obvious next step. Where the wall forks, each way has its odds.", 2.4),
    ("w", "Kioni takes the sure way, and play goes on to the next roll that matters.", 2.0),
    ("]", "Make the rock steeper: the target and the odds follow.", 1.8),
    ("7 enter", "Type a player's own total. A slip is tiring, and Kioni is left clinging.", 2.6),
    ("a", "One key rolls the rest of the party's round.", 1.8),
    ("6 5 enter", "A d100 closes the round, and this one is a hazard.", 2.4),
    ("a space", "Another round, and the tide rises. If its clock fills, the climb is lost.", 2.0),
    ("s 4 space 7 enter", "Struck for 4, and a hold check of 7. A fall stops the scene.", 4.0),
    ("space", "Space lets Kioni fall.", 1.8),
    ("u", "Undo is unlimited, and every step is saved.", 1.6),
    ("s 4 space 7 enter", "The same fall again. This time, Brann grabs for Kioni…", 1.6),
    ("1 8 c", "…and rolls 18. Caught!", 2.6),
    ("enter", "Enter lists all that a climber can do, with its cost and odds.", 3.0),
    ("o", "Brann fixes a rope.", 1.2),
    ("A A A A A A A A", "One key plays on until something happens.", 0.5),
    ("", "The climb ends with its story. Any key takes over, and q quits.", 4.0),
)


_BETWEEN_KEYS = 0.4


class DemoScreen(PlayScreen, inherit_bindings=False):
    """The viewer's own keys and settings cannot derail the script."""

    BINDINGS = bindings(DEMO)
    AUTO_FOCUS = ""
    ADVISES = False

    _said = ("", "")
    """The keys that are pressed, and the words about them."""

    def __init__(self, timed: bool = True) -> None:
        """Unless it is `timed`, it moves only when `next_beat` is called."""
        super().__init__(Session.unsaved(demo_scene(), SEED), Settings())
        self.prompt.field.can_focus = False
        self._caption, self._beats, self._timed = RowsWidget(self._caption_rows, "caption"), self._perform(), timed

    def remember_choice(self, key: str, value: object) -> None:
        """The demo's game is not the viewer's choice."""

    def take_paste(self, event: events.Paste) -> bool:
        return False

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._caption

    def _caption_rows(self, size: Size) -> list[Row]:
        keys, words = self._said
        caption = (Span(keys and f" {keys} ", "accent bold reverse"), Span(f" {words}", "bold"))
        invitation = (Span("any key takes over ", "muted"),) if size.width >= 100 else ()
        return [restyled(spread(caption, invitation, size.width), "on-chosen")]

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
            self._said = keys, words
            self._caption.redraw()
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

    @on(events.Paste)
    @on(events.MouseDown)
    def _hand_over(self) -> None:
        self._beats.close()
        session = Session(self.session.save.copy())
        session.start_saving()
        self.post_message(OpenPlay(session, "The climb is yours from here."))

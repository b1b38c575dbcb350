"""The demo: a script of keys, played on the real screen, with a caption for each."""

from collections.abc import Generator

from textual import events, on
from textual.app import ComposeResult

from topout.climb import Session
from topout.controls import DEMO, Keymap
from topout.render import Row, Size, Span, restyled, spread
from topout.settings import Settings
from topout.storage import SAMPLES, read_text, scene_in
from topout.ui.base_app import OpenPlay
from topout.ui.input.keyboard import key_name
from topout.ui.screens.base import bindings
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.widgets import RowsWidget
from topout_rules import Scene, parse_toml

SEED = 67
_WAYS = [{"name": "Crack"}, {"name": "Weed", "angle": 60, "conditions": ["slick"]}]
_SO_FAR = (
    {"height": 23, "con_cdf": 44},
    {"height": 26, "con_cdf": 9},
    {"height": 7, "con_cdf": 4},
    {"height": 20, "constitution": 34, "con_cdf": 6},
)
_TIDE = {"name": "Tide", "size": 12, "ticks": 3, "each_round": True, "rise": 1}
_HIGH_TIDE = {"when": "clock Tide", "do": ["finish The tide takes the stair."]}


def demo_scene() -> Scene:
    """The first sample from halfway up, with a choice of ways and a stake."""
    path = SAMPLES["gull-stair"]
    sample = parse_toml(read_text(path))
    sample["section"][1]["way"] = _WAYS
    climbers = [climber | more for climber, more in zip(sample["climber"], _SO_FAR, strict=True)]
    return scene_in({**sample, "climber": climbers, "clock": [_TIDE], "event": [_HIGH_TIDE]}, path.parent)


SCRIPT = (
    ("", "Topout runs a climbing scene at your table.", 1.0),
    ("space", "Space rolls the next check, and Kioni climbs.", 1.4),
    ("8 enter", "Or type the player's own total. A slip, and her arms are spent.", 1.8),
    ("7 enter", "Another slip is a fall. The scene stops for it.", 2.0),
    ("1 8 c", "Brann grabs for her, and rolls 18. Caught!", 2.6),
    ("u", "Undo is unlimited, and every step is saved.", 1.6),
    ("7 enter space", "This time nobody helps, and she drops to the ledge.", 2.4),
    ("enter", "Enter lists all that a climber can do, with its cost and odds.", 3.0),
    ("o", "Brann fixes a rope.", 1.6),
    ("e space", "Where the wall forks, each way has its odds.", 2.6),
    ("w", "Sefa takes the weed.", 1.6),
    ("]", "Make the rock steeper: the picture, the target and the odds follow.", 2.2),
    ("a", "One key rolls the rest of the party's round.", 1.8),
    ("5 5 enter", "A d100 closes the round. This one brings loose rock, and the tide rises.", 2.6),
    *[("A", "One key plays on until something happens.", 1.2)] * 4,
    ("", "The climb ends with its story. Any key takes over, and q quits.", 4.0),
)


_BETWEEN_KEYS = 0.3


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

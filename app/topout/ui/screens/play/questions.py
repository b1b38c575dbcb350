"""How each kind of question behaves while the prompt is asking it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar

from topout.choices import Choice, narrowed
from topout.controls.keymap import KeyHint, Keymap
from topout.render.panels.choices import choice_rows, fall_panel
from topout.render.panes import Panel
from topout.render.text import Row, Span, clip
from topout.ui.input.keyboard import key_name
from topout.ui.screens.play import command_line
from topout.ui.screens.play.requests import Ask, AskRoll, FallMenu, KeyMenu, Menu, Request, Situation
from topout.ui.screens.play.typed_rolls import goes_on_with
from topout.ui.widgets.fields import Completer, TextField
from topout.ui.widgets.question_box import BoxContent
from topout_rules import Refusal

_CANCEL = KeyHint("esc", "Cancel", "prompt_key('escape')")
_ENTER = "prompt_key('enter')"
_IN_A_ROLL = "0123456789+-,_"
_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}


class PromptQuestion:
    HINTS: ClassVar[tuple[KeyHint, ...]] = (KeyHint("enter", "OK", _ENTER), _CANCEL)
    INK: ClassVar[str] = "accent"
    label = ""
    offer = ""
    suggester: Completer | None = None
    field_holds_rolls = False
    """What is typed is no answer, but rolls for whatever is chosen."""
    open_keys: Collection[str] = ()
    """Those that still go to the screen."""

    @property
    def hints(self) -> tuple[KeyHint, ...]:
        return self.HINTS

    def guide(self, text: str, width: int) -> Row:
        """For the line above."""
        return ()

    def box(self, text: str) -> BoxContent | None:
        """For the box above that."""
        return None

    def answer(self, text: str) -> Request:
        raise NotImplementedError

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        """See a key before the field does. True if that is the end of it, or the text to submit at once."""
        return field.value if key == "enter" else False


class TextQuestion(PromptQuestion):
    def __init__(self, ask: Ask) -> None:
        self._ask, self.label, self.offer = ask, ask.question, ask.offer

    def guide(self, text: str, width: int) -> Row:
        return (Span(self._ask.about, "muted"),)

    def answer(self, text: str) -> Request:
        return self._ask.answer(text)


class RollQuestion(TextQuestion):
    """No key that plays on answers it, so that one tap too many takes no roll from a player."""

    def __init__(self, ask: AskRoll, keymap: Keymap) -> None:
        super().__init__(ask)
        self._labels = keymap.labels
        self._rolled = {key_name(key): ask.rolled[one.id] for key, one in keymap.by_key.items() if one.id in ask.rolled}
        self._chosen: Request = None

    @property
    def hints(self) -> tuple[KeyHint, ...]:
        by_the_app = (
            KeyHint(self._labels[action], words, f"prompt_key({key_name(self._labels[action])!r})")
            for action, words in (("roll", "Roll it for them"), ("roll_rest", "Roll all the rest"))
            if self._rolled
        )
        return (KeyHint("enter", "Take the typed roll", _ENTER), *by_the_app, _CANCEL)

    def guide(self, text: str, width: int) -> Row:
        return clip(super().guide(text, width), 2 * width)

    def answer(self, text: str) -> Request:
        return super().answer(text) if text else self._chosen

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        is_begun = field.selected_text != field.value  # A slip in a total stays in it, so that 1.5 is never 15.
        if key in self._rolled and not is_begun:
            self._chosen = self._rolled[key]
            return ""
        if key == "space" and self.offer and not is_begun:
            raise Refusal(f"Only Enter takes {self.offer}, which the dice cannot give. Esc cancels the step.")
        if (character and character not in _IN_A_ROLL and not is_begun) or (key == "enter" and not field.value.strip()):
            instead = f", or press {self._labels['roll']} to have it rolled" if self._rolled else ""
            raise Refusal(f"Type the total{instead}. Esc cancels the step.")
        if key == "space" and not goes_on_with(field.value, character):
            return field.value
        return super().handle(key, character, field)


class ListQuestion(PromptQuestion):
    marked: int | None = 0
    """The choice that Enter takes."""

    def _move(self, step: int, count: int) -> None:
        start = self.marked if self.marked is not None else -1 if step > 0 else 0
        self.marked = (start + step) % max(1, count)


class ChoiceQuestion(ListQuestion):
    """A choice's number takes it at once, and letters narrow the list."""

    HINTS = (KeyHint("1–9", "Choose"), KeyHint("↑↓", "Move"), KeyHint("enter", "Take the marked one", _ENTER), _CANCEL)

    def __init__(self, menu: Menu) -> None:
        self.label, self._choices, self.marked = menu.title, menu.choices, menu.highlighted

    def box(self, text: str) -> BoxContent:
        keyed = [("" if text or n > 9 else str(n), choice) for n, choice in enumerate(self._matching(text), 1)]
        return lambda size: Panel(choice_rows(keyed, self.marked, size), self.label.removesuffix(":"))

    def answer(self, text: str) -> Request:
        return self._matching(text)[self.marked or 0].value

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        count = len(self._matching(field.value))
        if not field.value and character in tuple("123456789"[:count]):
            self.marked = int(character) - 1
            return ""
        if key == "enter" and not count:
            raise Refusal("Nothing matches.")
        steps = _STEPS | ({} if field.value else {"right": 1, "left": -1})
        if key in steps:
            self._move(steps[key], count)
            return True
        if key == "enter":
            self._move(0, count)  # A paste may have narrowed the list.
            return field.value
        self.marked = 0
        return False

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        return narrowed(self._choices, text.strip())


class KeyQuestion(ListQuestion):
    """Each choice has a key that takes it at once."""

    HINTS: ClassVar[tuple[KeyHint, ...]] = (
        KeyHint("a–z", "Choose"),
        KeyHint("↑↓", "Move"),
        KeyHint("enter", "Take the marked one", _ENTER),
        _CANCEL,
    )
    field_holds_rolls = True

    def __init__(self, menu: KeyMenu) -> None:
        self._title, self._choices = menu.title, list(menu.choices.items())
        self.label = "Press a key. A player's own roll goes first:"

    def box(self, text: str) -> BoxContent:
        return lambda size: Panel(choice_rows(self._choices, self.marked, size), self._title)

    def answer(self, text: str) -> Request:
        return self._choices[self.marked or 0][1].value

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if goes_on_with(field.value, character):
            return False
        keys, pressed = [own for own, _ in self._choices], character.strip() or key
        if pressed in keys:
            self.marked = keys.index(pressed)
            return ""
        if key in _STEPS:
            self._move(_STEPS[key], len(keys))
            return True
        if key in ("enter", "space") and self.marked is not None:
            return ""
        if key == "enter" or (character and character not in _IN_A_ROLL and not field.value):
            raise Refusal("Press one of the keys in the list, or Esc.")
        return False


class FallQuestion(KeyQuestion):
    """Nothing is marked, so that an Enter typed ahead decides nothing."""

    HINTS = (
        KeyHint("space", "Let them fall", "prompt_key('space')"),
        KeyHint("esc", "Take the step back", _CANCEL.click),
    )
    INK = "danger bold"

    def __init__(self, menu: FallMenu, open_keys: Collection[str]) -> None:
        super().__init__(menu)
        self._menu, self.marked, self.open_keys = menu, None, open_keys
        self.label = f"{menu.title}! Space lets it happen:"

    def box(self, text: str) -> BoxContent:
        menu = self._menu
        return partial(fall_panel, menu.title, menu.story, menu.stakes, self._choices, self.marked)

    def guide(self, text: str, width: int) -> Row:
        return (Span("One key takes a way out. For a player's own roll, type the total first.", "muted"),)


class CommandQuestion(PromptQuestion):
    HINTS = (
        KeyHint("enter", "Run", _ENTER),
        KeyHint("tab", "Complete", "prompt_key('tab')"),
        KeyHint("↑↓", "History"),
        _CANCEL,
    )
    label = ":"

    def __init__(self, now: Situation, history: list[str]) -> None:
        self._now, self._history = now, history
        self._lines_back = 0
        self.suggester = Completer(partial(command_line.completed, now))

    def guide(self, text: str, width: int) -> Row:
        return clip([Span(command_line.guide(self._now, text), "muted")], width)

    def answer(self, text: str) -> Request:
        if text and self._history[-1:] != [text]:
            self._history.append(text)
        return command_line.read_line(self._now, text)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if key == "enter" or (key == "backspace" and not field.value):
            return field.value
        if key == "tab":
            field.complete_to(command_line.completed(self._now, field.value))
        elif key in ("up", "down"):
            self._lines_back = max(0, min(len(self._history), self._lines_back + (1 if key == "up" else -1)))
            field.complete_to(self._history[-self._lines_back] if self._lines_back else "")
        return key in ("tab", "up", "down")

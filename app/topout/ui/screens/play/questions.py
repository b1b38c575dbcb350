"""What the prompt asks: a line of text, a choice from a list, a player's total, or what to do about a fall."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat

from topout.choices import Choice, narrowed
from topout.climb import OpenQuestion, Reply
from topout.controls import KeyHint, Keymap
from topout.render import Panel, Row, Span, clip
from topout.render.panels import choice_rows, fall_panel, rolls_panel
from topout.ui.input.keyboard import key_name
from topout.ui.screens.play.requests import CANCEL, ENTER, PromptQuestion, Request, Submit
from topout.ui.widgets import BoxContent, TextField
from topout_rules import Answer, Entry, Question, Refusal, Table, View, closed, read_answers, replace, shown, view_of

IN_A_ROLL = "0123456789+-,_"
_UNFINISHED = re.compile(r"([+\-*./]|[\d+\-]\s*d)\s*$", re.IGNORECASE)
_DICE = re.compile(r"[\d+\-]\s*d(?P<sides>[\d%])?", re.IGNORECASE)


def goes_on_with(typed: str, character: str) -> bool:
    """Whether the character is more of what is typed, and so no command, as in 9+1d4, 15,9/2 or 2*5."""
    halves_damage = character == "/" and "," in typed  # A first roll is a check, and there / opens the palette.
    joins_two_numbers = (character in ("d", "D", "*") or halves_damage) and typed[-1:].isdecimal()
    return bool(character) and (joins_two_numbers or _UNFINISHED.search(typed) is not None)


def read_rolls(table: Table, typed: str) -> tuple[Answer, ...]:
    if dice := _DICE.search(typed):
        if dice["sides"]:
            raise Refusal(f"{shown(typed)} has dice in it. Type the numbers that they showed, such as 9+3.")
        raise Refusal("A d after a number starts dice. For the key, end the roll with a comma first, as in 12,d.")
    return read_answers(table, typed)


_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
Rows = Sequence[tuple[str, Choice[Request]]]
"""Each choice, after the key that takes it at once, if it has one."""
_LIST_HINTS = (KeyHint("↑↓", "Move"), KeyHint("enter", "Take the marked one", ENTER), CANCEL)


def numbered(choices: Iterable[Choice[Request]], how_many: int = 9) -> Rows:
    """The first few have their numbers for keys."""
    return [(str(place) if place <= how_many else "", choice) for place, choice in enumerate(choices, 1)]


class Ask(PromptQuestion):
    def __init__(self, label: str, read: Callable[[str], Request], about: str = "", offer: str = "") -> None:
        self.label, self._read, self.about, self.offer = label, read, about, offer

    def answer(self, text: str) -> Request:
        return self._read(text)


class ListQuestion(PromptQuestion):
    title = ""
    marked: int | None = 0
    """The choice that Enter takes."""

    def rows(self, text: str) -> Rows:
        raise NotImplementedError

    def box(self, text: str) -> BoxContent | None:
        rows = self.rows(text)
        return lambda size: Panel(choice_rows(rows, self.marked, size), self.title)

    def answer(self, text: str) -> Request:
        return self.rows(text)[self.marked or 0][1].value

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        """A row's own key chooses it, and the arrows move the mark."""
        keys, pressed = [own for own, _ in self.rows(field.value)], character.strip() or key
        if pressed in keys:
            return "" if self.choose(keys.index(pressed)) else True
        if key in _STEPS and keys:
            start = self.marked if self.marked is not None else -1 if _STEPS[key] > 0 else 0
            self.marked = (start + _STEPS[key]) % len(keys)
        return key in _STEPS

    def choose(self, place: int) -> bool:
        """As a click does. True if that answers the question."""
        self.marked = place
        return True


class Menu(ListQuestion):
    """A choice's number takes it at once, and letters narrow the list."""

    hints: tuple[KeyHint, ...] = (KeyHint("1–9", "Choose"), *_LIST_HINTS)

    def __init__(self, title: str, choices: Sequence[Choice[Request]]) -> None:
        self.title, self.label, self._choices = title, closed(title, ":"), choices

    def rows(self, text: str) -> Rows:
        return numbered(self._matching(text), 0 if text else 9)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if key == "enter":
            if not (count := len(self._matching(field.value))):
                raise Refusal("Nothing matches.")
            self.marked = (self.marked or 0) % count  # A paste may have narrowed the list.
            return field.value
        sideways = {} if field.value else {"right": "down", "left": "up"}
        if (outcome := super().handle(sideways.get(key, key), character, field)) is False:
            self.marked = 0
        return outcome

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        return narrowed(self._choices, text.strip())


class KeyMenu(ListQuestion):
    """Each choice has a key that takes it at once. Numbers typed before the key are its rolls."""

    hints: tuple[KeyHint, ...] = (KeyHint("a–z", "Choose"), *_LIST_HINTS)
    label = "Press a key, or type a player's own roll and then the key:"
    field_holds_rolls = True

    def __init__(self, title: str, choices: Mapping[str, Choice[Request]]) -> None:
        self.title, self._choices = title, list(choices.items())

    def rows(self, text: str) -> Rows:
        return self._choices

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if goes_on_with(field.value, character):
            return False
        if (outcome := super().handle(key, character, field)) is not False:
            return outcome
        if key in ("enter", "space") and self.marked is not None:
            return ""
        if key == "enter" or (character and character not in IN_A_ROLL and not field.value):
            raise Refusal("Press one of the keys in the list, or Esc.")
        return False


def menu_unless_single(title: str, choices: Iterable[Choice[Request]]) -> Request:
    listed = list(choices)
    return listed[0].value if len(listed) == 1 else Menu(title, listed)


def free_key(label: str, taken: Iterable[str]) -> str:
    """A letter for a choice: one of its label's, if any is left. Empty if every letter is taken."""
    letters, used = "abcdefghijklmnopqrstuvwxyz", set(taken)
    wanted = (letter for letter in label.lower() + letters + letters.upper() if letter.lower() in letters)
    return next((letter for letter in wanted if letter not in used), "")


OPEN_IN_A_FALL = ("undo", "help", "details", "quit", "pause_phones")
"""The controls whose keys still work while a fall waits for its answer."""


class RollQuestion(PromptQuestion):
    """No key that plays on answers it, so that one tap too many takes no roll from a player."""

    def __init__(self, asked: OpenQuestion, keymap: Keymap, table: Table, texts: Sequence[Entry] = ()) -> None:
        """`texts` are what the step has brought to be read aloud, before these rolls."""
        self._texts, self.quotes = texts, " ".join(text.sentence for text in texts)
        self.asked, self._table, self._keys, self.label = asked, table, keymap.labels, f"{asked.title}:"
        self.offer = str(asked.doubted) if asked.kind == "doubt" else ""
        self._by_the_app = _keys_of(keymap, [option.id for option in asked.options])
        self._chosen, self.open_keys = "", _keys_of(keymap, ["pause_phones"])
        keys = ((self._keys[option.id], option.label) for option in asked.options)
        by_the_app = (KeyHint(key, words, f"prompt.press({key_name(key)!r})") for key, words in keys)
        self.hints = (KeyHint("enter", "Take the typed roll", ENTER), *by_the_app, CANCEL)

    def guide(self, text: str, width: int) -> Row:
        if self._texts:  # The box has the story.
            return ()
        return clip([Span(self.asked.story + (" Enter takes it anyway." if self.offer else ""), "muted")], 2 * width)

    def box(self, text: str) -> BoxContent | None:
        """Everybody whose roll is wanted, with the totals that are typed so far."""
        rolls, totals = self.asked.rolls, [total.strip() for total in text.split(",")]
        if len(rolls) < 2 and not self._texts:
            return None
        wanted = [Choice(roll.name, None, roll.task) for roll in rolls]
        keyed = list(zip(chain(totals, repeat("")), wanted, strict=False))
        return partial(rolls_panel, self._texts, keyed, min(len(totals), len(rolls)) - 1)

    def answer(self, text: str) -> Request:
        if self.asked.kind == "damage":
            return Reply(self.asked.id, blank=text)
        rolls = read_rolls(self._table, text.replace(":", " ")) if text else ()
        rolled_by = tuple(roll.who for roll in self.asked.rolls)
        return Reply(self.asked.id, "" if text else self._chosen, rolled_by, rolls=rolls)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        is_begun = field.selected_text != field.value  # A slip in a total stays in it, so that 1.5 is never 15.
        if key in self._by_the_app and not is_begun:
            self._chosen = self._by_the_app[key]
            return ""
        if key == "space" and self.offer and not is_begun:
            raise Refusal(f"Only Enter takes {self.offer}, which the dice cannot give. Esc cancels the step.")
        _, is_a_name, typed = (field.value * is_begun + character).lower().rpartition(":")
        if self.asked.rolls and is_a_name and any(one.startswith(typed) for one in self._table.rules.results_by_name):
            return super().handle(key, character, field)  # A result's name, which may hold a space.
        if (character and character not in IN_A_ROLL and not is_begun) or (key == "enter" and not field.value.strip()):
            instead = (
                f", or press {self._keys['roll']} to have it rolled, or : to name a result" if self._by_the_app else ""
            )
            raise Refusal(f"Type the total{instead}. Esc cancels the step.")
        if key == "space" and not goes_on_with(field.value, character):
            return field.value
        return super().handle(key, character, field)


class ResultQuestion(KeyMenu):
    """Nothing is marked, so that an Enter typed ahead decides nothing."""

    def __init__(self, asked: OpenQuestion, keymap: Keymap) -> None:
        choices: dict[str, Choice[Request]] = {}
        for one in asked.options:
            choices[free_key(one.label, choices)] = Choice(one.label, Submit(Reply(asked.id, one.id)), one.aside)
        super().__init__(asked.title, choices)
        self.asked, self.marked, self.label = asked, None, "Press the result's key:"


class FallQuestion(KeyMenu):
    """Nothing is marked, so that an Enter typed ahead decides nothing."""

    INK = "danger bold"
    about = "One key takes a way out. For a player's own roll, type the total first."
    hints = (
        KeyHint("space", "Let them fall", "prompt.press('space')"),
        KeyHint("esc", "Take the step back", CANCEL.click),
    )

    def __init__(self, asked: OpenQuestion, keymap: Keymap) -> None:
        super().__init__(asked.title, _options_by_key(asked, keymap))
        self.asked, self.marked, self.open_keys = asked, None, _keys_of(keymap, OPEN_IN_A_FALL)
        self.label, self.quotes = f"{asked.title}! Space lets it happen:", asked.story

    def box(self, text: str) -> BoxContent:
        asked, apart = self.asked, sum(option.if_had for option in self.asked.options)
        return partial(fall_panel, self.title, asked.story, asked.stakes, self._choices, self.marked, apart)


def _options_by_key(asked: OpenQuestion, keymap: Keymap) -> dict[str, Choice[Request]]:
    choices: dict[str, Choice[Request]] = {}
    reserved, reroll = [keymap.labels[name] for name in (*OPEN_IN_A_FALL, "reroll")], keymap.labels["reroll"]
    initials = [option.id[0] for option in asked.options if option.who is not None]
    for option in asked.options:
        if option.id == "fall":
            key = "space"
        elif option.id == "reroll":
            key = reroll if len(reroll) == 1 else free_key("reroll", [*choices, *reserved])
        elif (key := option.id[0]) in choices or key in reserved:
            key = free_key(option.label, [*choices, *reserved, *initials])
        if key:
            choices[key] = Choice(option.label, Submit(Reply(asked.id, option.id)), option.aside)
    return choices


def _keys_of(keymap: Keymap, names: Collection[str]) -> dict[str, str]:
    return {key_name(key): control.id for key, control in keymap.by_key.items() if control.id in names}


def view_while_asking(waiting: Question) -> View:
    """The step as far as it has got, with the turn on whoever is asked about."""
    view = view_of(waiting.state, waiting.creature.id, waiting.falling)
    return replace(view, active=view.selected, prompt=replace(view.prompt, who=view.selected))

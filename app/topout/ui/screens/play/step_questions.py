"""The controller's questions at the prompt: the totals that players call out, and what they do about a fall."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import chain, repeat

from msgspec.structs import replace

from topout.choices import Choice
from topout.climb.intents import Reply
from topout.climb.questions import OpenQuestion
from topout.controls.control import KeyHint, Keymap
from topout.render.panels.choices import fall_panel, rolls_panel
from topout.render.text import Row, Span, clip
from topout.ui.input.keyboard import key_name
from topout.ui.screens.play.questions import IN_A_ROLL, KeyMenu, free_key, goes_on_with, read_rolls
from topout.ui.screens.play.requests import CANCEL, ENTER, PromptQuestion, Request, Submit
from topout.ui.widgets.fields import TextField
from topout.ui.widgets.rows import BoxContent
from topout_rules import Entry, Question, Refusal, Table
from topout_rules.view import View, view_of

OPEN_IN_A_FALL = ("undo", "help", "details", "quit", "pause_phones")
"""The controls whose keys still work while a fall waits for its answer."""


class RollQuestion(PromptQuestion):
    """No key that plays on answers it, so that one tap too many takes no roll from a player."""

    def __init__(self, asked: OpenQuestion, keymap: Keymap, table: Table, texts: Sequence[Entry] = ()) -> None:
        """`texts` are what the step has brought to be read aloud, before these rolls."""
        self._texts = texts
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
        rolls = read_rolls(self._table, text) if text else ()
        rolled_by = tuple(roll.who for roll in self.asked.rolls)
        return Reply(self.asked.id, "" if text else self._chosen, rolled_by, rolls=rolls)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        is_begun = field.selected_text != field.value  # A slip in a total stays in it, so that 1.5 is never 15.
        if key in self._by_the_app and not is_begun:
            self._chosen = self._by_the_app[key]
            return ""
        if key == "space" and self.offer and not is_begun:
            raise Refusal(f"Only Enter takes {self.offer}, which the dice cannot give. Esc cancels the step.")
        if (character and character not in IN_A_ROLL and not is_begun) or (key == "enter" and not field.value.strip()):
            instead = f", or press {self._keys['roll']} to have it rolled" if self._by_the_app else ""
            raise Refusal(f"Type the total{instead}. Esc cancels the step.")
        if key == "space" and not goes_on_with(field.value, character):
            return field.value
        return super().handle(key, character, field)


class FallQuestion(KeyMenu):
    """Nothing is marked, so that an Enter typed ahead decides nothing."""

    INK = "danger bold"
    hints = (
        KeyHint("space", "Let them fall", "prompt.press('space')"),
        KeyHint("esc", "Take the step back", CANCEL.click),
    )

    def __init__(self, asked: OpenQuestion, keymap: Keymap) -> None:
        super().__init__(asked.title, _options_by_key(asked, keymap))
        self.asked, self.marked, self.open_keys = asked, None, _keys_of(keymap, OPEN_IN_A_FALL)
        self.label = f"{asked.title}! Space lets it happen:"

    def box(self, text: str) -> BoxContent:
        return partial(fall_panel, self._title, self.asked.story, self.asked.stakes, self._choices, self.marked)

    def guide(self, text: str, width: int) -> Row:
        return (Span("One key takes a way out. For a player's own roll, type the total first.", "muted"),)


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
    view = view_of(waiting.state, waiting.creature.id)
    return replace(view, active=view.selected, prompt=replace(view.prompt, who=view.selected))

"""The prompt: what Space will do, and the one field in which rolls and frequent answers are typed.

The field keeps the focus for the whole climb, because moving it costs more than a key may.
"""

import re
from collections.abc import Collection

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.reactive import var

from topout.controls import Keymap
from topout.render import Panel, Row, Size, Span, clip, joined, width_of
from topout.render.panels import below_text, first_page, hint_row, reading_panel, sentence_row, to_read, with_cursor
from topout.storage import SavedStep
from topout.ui.screens.play.questions import ListQuestion, goes_on_with
from topout.ui.screens.play.requests import PromptQuestion
from topout.ui.widgets import BoxContent, HazardLog, MessageLine, QuestionBox, RowsWidget, TextField
from topout_rules import Entry, View


class Unread:
    def __init__(self) -> None:
        self._texts: list[Entry] = []
        self._steps: list[int] = []
        """The number of the step that brought each."""
        self._room = Size(76, 17)
        """As it was last drawn."""

    def __bool__(self) -> bool:
        return bool(self._texts)

    def __str__(self) -> str:
        return " ".join(text.sentence for text in self._texts)

    def follow(self, before: SavedStep | None, step: SavedStep, ends_the_climb: bool) -> None:
        """A step that is undone or rerolled takes its text with it, and the end of the climb takes all older text."""
        is_forward = before is None or step.number > before.number
        last_kept = step.number - (2 if is_forward and any(entry.kind == "reroll" for entry in step.entries) else 0)
        kept = 0 if ends_the_climb else sum(number <= last_kept for number in self._steps)
        news = to_read(step.entries, self._texts[:kept]) if is_forward else []
        self._texts[kept:], self._steps[kept:] = news, [step.number] * len(news)

    def turn_page(self) -> None:
        self._texts = first_page(self._texts, self._room)[1]
        del self._steps[: len(self._steps) - len(self._texts)]

    def box(self, aside: BoxContent | None) -> BoxContent:
        """With anything else that is to be read beneath it."""

        def draw(size: Size) -> Panel:
            self._room, panel = size, reading_panel(self._texts, size)
            if aside is None:
                return panel
            rows, room = below_text(self._texts, size)
            return Panel([*rows, *aside(room).rows], panel.title, panel.subtitle)

        return draw


_ALWAYS_THE_SCREENS = ("pageup", "pagedown", "ctrl+q")
_EDITING_ROLLS = ("enter", "escape", "backspace", "delete", "left", "right", "ctrl+u", "ctrl+w")
_PASTED_ROLLS = re.compile(r"\s*[0-9][0-9,+\-\s]*")


class _Field(TextField):
    """Between questions it takes only rolls, and lets every other key through to the screen's bindings."""

    asking = False
    minus_is_bound = False
    open_keys: Collection[str] = ()
    _typed = ""

    def watch_value(self, value: str) -> None:
        self._typed = value  # A reactive is too slow to read for every bound key.

    @property
    def scrollable_content_region(self) -> Region:
        """Text scrolls within the part that is on the screen."""
        region = super().scrollable_content_region
        return region.intersection(self.screen.region) or region

    @property
    def max_scroll_x(self) -> int:
        return max(0, self.virtual_size.width - self.scrollable_content_region.width)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Textual asks this of every bound key, twice for each that is pressed."""
        typed, character = self._typed, character if character and character.isprintable() else ""
        if typed and goes_on_with(typed, character):
            return True
        if self.asking:
            return key not in _ALWAYS_THE_SCREENS and key not in self.open_keys
        if character:
            starts_a_roll = character in "0123456789" or (character == "-" and not self.minus_is_bound)
            return starts_a_roll or (bool(typed) and character in ",+-_.")
        return bool(typed) and key in _EDITING_ROLLS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.asking or (bool(self.value) and action.startswith(("delete", "cursor")))

    def on_key(self, event: events.Key) -> None:
        assert isinstance(self.parent, Prompt)
        if event.key == "escape" and self.parent.unread and not self.parent.is_in_use:
            self.parent.unread.turn_page()
            self.parent.redraw()
        else:
            self.parent.aside = None
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()
        elif self.parent.handle(event.key, event.character or ""):
            event.prevent_default().stop()

    def takes_paste(self, text: str) -> bool:
        return self.asking or _PASTED_ROLLS.fullmatch(text) is not None

    def on_paste(self, event: events.Paste) -> None:
        if not self.takes_paste(event.text):
            event.prevent_default()


class Prompt(Container):
    view: var[View | None] = var(None)
    question: var[PromptQuestion | None] = var(None)
    aside: var[BoxContent | None] = var(None)
    """Something to read, in the box. The next key puts it away, and still does its own work."""
    advice: var[Row] = var(())
    """It follows the view's own hints."""
    table_dice = var(False)

    def __init__(self, keymap: Keymap, line_above: MessageLine, box: QuestionBox, log: HazardLog) -> None:
        """The `log` is told what the box covers of it, and what it quotes."""
        super().__init__()
        self._keys, self._line_above, self._box, self._hazard_log = keymap.labels, line_above, box, log
        self._label_row: Row = ()
        self._label, self.field = RowsWidget(lambda _: [self._label_row]), _Field()
        self.field.minus_is_bound, self.field.select_on_focus = "-" in keymap.by_key, False
        self._rolls_on_hold, self._stale = "", True
        self.unread = Unread()

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.field

    @property
    def rolls(self) -> str:
        """Those typed before a key. They wait through any question that the key asks."""
        return self._rolls_on_hold if self._field_holds_an_answer else self.field.value

    @property
    def _field_holds_an_answer(self) -> bool:
        return self.question is not None and not self.question.field_holds_rolls

    @property
    def is_in_use(self) -> bool:
        return bool(self.question or self.field.value)

    def forget_rolls(self) -> None:
        if self._field_holds_an_answer:
            self._rolls_on_hold = ""
        elif self.field.value:
            self.field.clear()

    def ask(self, question: PromptQuestion, text: str | None = None) -> None:
        """Typing replaces the question's offer, but adds to `text`, which is an answer to mend."""
        self._rolls_on_hold, self.question = self.rolls, question
        self.field.asking, self.field.suggester, self.field.open_keys = True, question.suggester, question.open_keys
        if not question.field_holds_rolls:
            self.field.complete_to(question.offer if text is None else text)
            if text is None:
                self.field.select_all()

    def handle(self, key: str, character: str = "") -> bool:
        """Act on a key that means more than its character. False leaves it to the field."""
        question, character = self.question, character if character.isprintable() else ""
        if question is None:
            if key == "enter":
                self.call_later(self.run_action, "next")
            elif key == "escape":
                self.forget_rolls()
            return key in ("enter", "escape")
        outcome = None if key in ("escape", "ctrl+c") else question.handle(key, character, self.field)
        if not isinstance(outcome, bool):
            self.close()
            self.call_later(self.settle, question, outcome and outcome.strip())
        self.redraw()
        return outcome is not False

    def settle(self, question: PromptQuestion, answer: str | None) -> None:
        """The question has closed, with an answer or by being cancelled."""
        raise NotImplementedError

    action_press = handle

    def action_choose(self, place: int) -> None:
        if isinstance(self.question, ListQuestion) and self.question.choose(place):
            self.handle("enter")
        self.redraw()

    def close(self) -> None:
        self.field.complete_to(self.rolls)
        self.question, self.field.asking, self.field.suggester = None, False, None

    def redraw(self) -> None:
        self._stale = True
        self.check_idle()

    watch_view = watch_question = watch_aside = watch_advice = watch_table_dice = on_resize = on_input_changed = redraw

    def on_idle(self) -> None:
        width = self.size.width
        if not (self._stale and width and self.view):
            return
        self._stale, typed = False, self.field.value
        self._hazard_log.quoted = self.question.quotes if self.question else str(self.unread)
        if self.question:
            label = clip([Span(self.question.label, "bold")], max(width // 2, width - 10))
            label = (Span(" "), *label, Span("" if self.question.label == ":" else " "))
            # A blank hint keeps the line's height, so that the panels need not be laid out again.
            self._line_above.hint = self.question.guide(typed, width - 2) or (Span(" "),)
            self._box.show(self.question.box(typed), self.question.INK)
        else:
            self._box.show(*((self.unread.box(self.aside), "info bold") if self.unread else (self.aside, "good")))
            self._hazard_log.covered_rows = self._box.rows_shown
            label = (Span(" "), *sentence_row(self.view, self._keys, width - 2, typed, self.table_dice))
            hints = hint_row(self.view, self._keys, 2 * width - 20, label)  # At most two lines.
            self._line_above.hint = joined(filter(None, (hints, self.advice)), Span("  "))
        # The field slides to the label's end and is never resized, which would cost a second frame.
        # When idle it is out of sight, so that a step, which changes the label, needs no new layout at all.
        self._label_row = label if self.question or typed else with_cursor(label)
        self._label.redraw()
        self.field.styles.offset = (width_of(label) if self.question or typed else width, 0)

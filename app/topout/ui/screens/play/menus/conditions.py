"""Putting a condition on: the game's own names complete, and each shows what it will do."""

from topout.choices import Choice
from topout.controls.control import KeyHint
from topout.render.panels.choices import choice_rows
from topout.render.panes import Panel
from topout.render.text import Row, Span
from topout.ui.screens.play.questions import ListQuestion
from topout.ui.screens.play.requests import CANCEL, ENTER, Request, Situation, preparing
from topout.ui.widgets.fields import TextField
from topout.ui.widgets.rows import BoxContent
from topout_rules import Condition, Refusal, condition_effect, condition_name, fold
from topout_rules.commands import Edit, PutCondition, condition_command


class ConditionQuestion(ListQuestion):
    """One list: what they have, to clear by its number, and what the first word typed could become."""

    hints = (
        KeyHint("enter", "Take the marked one", ENTER),
        KeyHint("tab", "Complete", "prompt.press('tab')"),
        KeyHint("↑↓", "Move"),
        CANCEL,
    )
    marked = None

    def __init__(self, now: Situation) -> None:
        self._now, self.label, self._text = now, f"{now.creature.name}'s condition:", ""

    def guide(self, text: str, width: int) -> Row:
        choices, (better, worse) = self._choices(text), self._now.table.rules.words.edges
        if self.marked is None or text.strip():  # A short list has room to say it all.
            edges = "" if better.startswith("+") else f', "{better}", "{worse}"'
            return (Span(f'A name, then any of "+2", "-1d4"{edges} and "3 rounds".', "muted"),)
        return (Span(f"{choices[self.marked].label}: ", "bold"), Span(choices[self.marked].aside))

    def box(self, text: str) -> BoxContent | None:
        choices, numbered = self._choices(text), 0 if text else min(9, len(self._now.creature.conditions))
        keyed = [(str(place) if place <= numbered else "", choice) for place, choice in enumerate(choices, 1)]
        return (lambda size: Panel(choice_rows(keyed, self.marked, size), "Conditions")) if choices else None

    def answer(self, text: str) -> Request:
        return self._choices(text)[self.marked or 0].value

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        choices = self._choices(field.value)
        if not field.value and character in tuple("123456789"[: len(self._now.creature.conditions)]):
            self.marked = int(character) - 1
            return ""
        if key in ("up", "down") and choices:
            self._move(1 if key == "down" else -1, len(choices))
        elif key == "tab" and self.marked is not None and choices[self.marked].label in self._completions(field.value):
            field.complete_to(f"{choices[self.marked].label} ")
        elif key == "enter":
            if self.marked is None:
                raise Refusal("Type a condition, or choose one with ↑ and ↓.")
            if callable(request := choices[self.marked].value):
                request()  # One that cannot be read is refused while it can still be mended.
            return field.value
        return key in ("up", "down", "tab")

    def _choices(self, text: str) -> list[Choice[Request]]:
        text = text.strip()
        if text != self._text:
            self._text, self.marked = text, 0 if text else None
        completions = self._completions(text)
        is_cut_short = completions and text[-1:].isdecimal()  # No label ends in a bare number.
        as_typed = [text] if text and not is_cut_short and fold(text) not in map(fold, completions) else []
        putting = [self._putting(line) for line in (*completions, *as_typed)]
        clearings = [
            choice for choice in map(self._clearing, self._now.creature.conditions) if fold(text) in fold(choice.label)
        ]
        return [*putting, *clearings] if text else [*clearings, *putting]

    def _completions(self, text: str) -> list[str]:
        known, (start, _, rest) = self._now.table.rules.conditions, text.strip().partition(" ")
        names = [rule.name for rule in known.by_name.values()] if known else []
        names += [key.capitalize() for key in known.counts] if known and not self._now.creature.foe else []
        return [f"{name} {rest}".rstrip() for name in names if fold(name).startswith(fold(start))]

    def _putting(self, line: str) -> Choice[Request]:
        now = self._now
        try:
            command = condition_command(now.table, now.selected, line)
        except Refusal as refusal:
            return Choice(line, lambda: condition_command(now.table, now.selected, line), str(refusal))
        if isinstance(command, PutCondition):
            return Choice(line, preparing(command), condition_effect(now.table.rules, command.condition))
        hints = (field.hint for field in now.table.rules.sheet_fields if field.key in command.values)
        return Choice(line, preparing(command), next(hints))

    def _clearing(self, held: Condition) -> Choice[Request]:
        rules, others = self._now.table.rules, tuple(one for one in self._now.creature.conditions if one is not held)
        clear = preparing(Edit(self._now.selected, {"conditions": others}))
        return Choice(f"Clear {condition_name(rules, held)}", clear, condition_effect(rules, held))

"""A question answered on the prompt line, with the whole screen still in view."""

from collections.abc import Callable

from msgspec.structs import replace

from topout.draw.panes import Panes, Size, with_prompt
from topout.draw.text import Row, Span, clip, width_of, wrap
from topout.ui.dialogs.base import CANCEL, CANCEL_KEYS, Dialog
from topout.ui.dialogs.line_edit import LineEdit
from topout_rules import Refusal


class Ask(Dialog, frozen=True):
    question: str
    answer: Callable[[str], Dialog | None]
    about: str = ""
    edit: LineEdit = LineEdit()
    error: str = ""

    def press(self, key: str) -> Dialog | None:
        if key in CANCEL_KEYS:
            return None
        try:
            if key == "enter":
                return self.answer(self.edit.text.strip())
            return replace(self, edit=self.edit.press(key), error="")
        except Refusal as refusal:
            return replace(self, error=str(refusal))

    def paste(self, text: str) -> Dialog | None:
        return replace(self, edit=self.edit.paste(text), error="")

    def over(self, panes: Panes, size: Size) -> Panes:
        above = (
            Span(self.error[:1].upper() + self.error[1:], "danger bold") if self.error else Span(self.about, "muted")
        )
        return typing_at_prompt(panes, size, (above,), f"{self.question} ", self.edit)


class AskRoll(Ask, frozen=True):
    """A player's roll, under table dice. An answer of "_" leaves it to the app."""

    hints = (("enter", "Take the typed roll", "enter"), ("space", "Roll it for them", "space"), CANCEL)

    on_cancel: Callable[[], None] = lambda: None

    def press(self, key: str) -> Dialog | None:
        if key in CANCEL_KEYS:
            self.on_cancel()
        elif key == "space":
            return Ask.press(self, "enter") if self.edit.text else self.answer("_")
        elif len(key) == 1 and key not in "-0123456789":
            return replace(self, error="Type the total, or press Space to have it rolled. Esc cancels the step.")
        asked = Ask.press(self, key)
        # A refused roll is typed afresh, not added to.
        return replace(asked, edit=LineEdit()) if isinstance(asked, AskRoll) and asked.error else asked


def typing_at_prompt(panes: Panes, size: Size, above: Row, question: str, edit: LineEdit) -> Panes:
    lead = clip([Span(f" {question}", "bold")], max(size.width // 2, size.width - 8))
    lines = [(Span(" "), *line) for line in wrap(above, size.width - 2)]
    return with_prompt(panes, size, [*lines, (*lead, *edit.drawn(size.width - width_of(lead)))])

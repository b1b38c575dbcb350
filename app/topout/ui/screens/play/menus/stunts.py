"""Try something: the list of ready-made stunts, and the one form for any stunt."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from topout.choices import Choice
from topout.climb import Perform
from topout.controls import Control, KeyHint, found
from topout.prepare.events.forms import LineKind
from topout.prepare.stunts import ReadyStunt, StuntDraft, form_action, ready_stunts
from topout.render.text import Row, Span, clip
from topout.ui.dialogs import CANCEL
from topout.ui.dialogs.form import ClosedChoice, Form
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.questions import Menu
from topout.ui.screens.play.requests import Request, RunAction, Situation, Submit, preparing
from topout_rules import Act, limits, readers, replace

_BRANCHES = {"then": "If it works", "else": "If it fails"}


class StuntMenu(Menu):
    """What is typed finds a ready-made stunt, or is what they do."""

    def __init__(self, now: Situation) -> None:
        super().__init__(f"{now.creature.name}…", ())
        self.label, self._who, self._free = self.title, now.selected, now.free
        self._stunts, self._complaint = ready_stunts(now.table, now.selected)

    def guide(self, text: str, width: int) -> Row:
        about = self._complaint or 'Type what they do, such as "drinks a potion", or a word such as "hook".'
        return clip([Span(about, "warn" if self._complaint else "muted")], 2 * width)

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        """One that only nearly fits comes last, so that "sings" is never a swing."""
        text, controls = text.strip(), list(self._stunts)
        new = RunAction(form_action(text=text, free=self._free))
        if not text:
            return [Choice("Anything…", new, "any roll, with any outcomes"), *map(self._ready, controls)]
        plain = Choice[Request](text, lambda: preparing(self._act(text)), "with no roll")
        own = [plain, Choice(f"{text}…", new, "with a roll, or outcomes")]
        ready = list(map(self._ready, found(controls, text)))
        return [*ready, *own] if found(controls, text, or_near=False) else [*own, *ready]

    def _ready(self, control: Control) -> Choice[Request]:
        return Choice(control.about, RunAction(form_action(self._stunts[control].name, free=self._free)))

    def _act(self, text: str) -> Act:
        return Act(self._who, readers.text(limits.TEXT, required=True)(text), free=self._free)


def stunt_form(
    screen: BaseScreen, now: Situation, follow: Callable[[Request], None], name: str, text: str, free: bool
) -> "StuntForm":
    """Filled in from the ready-made stunt of that name, or else with the text alone."""
    ready = {one.name: one for one in ready_stunts(now.table, now.selected)[0].values()}
    stunt = ready.get(name, ReadyStunt("", text))
    return StuntForm(screen, StuntDraft(now.table, now.selected, replace(stunt, free=stunt.free or free)), follow)


class StuntForm(Form[None]):
    """Its outcomes are a list beneath its fields, and its odds follow whatever is typed."""

    BINDINGS = [Binding("ctrl+s", "keep", show=False), Binding("x,delete,backspace", "remove", show=False)]
    HINTS = (
        KeyHint("enter", "Try it, or edit the outcome", "submit"),
        KeyHint("↑↓", "Move"),
        KeyHint("x", "Remove", "remove"),
        KeyHint("ctrl+s", "Keep", "keep"),
        CANCEL,
    )

    def __init__(self, screen: BaseScreen, draft: StuntDraft, follow: Callable[[Request], None]) -> None:
        def submit(changed: dict[str, str]) -> None:
            follow(Submit(Perform(draft.command(changed), players_roll=True)))

        super().__init__("Try something", draft.fields, draft.texts, submit, list(draft.texts))
        self._asker, self._draft = screen, draft
        self._outcomes, self._odds = OptionList(compact=True), Static(classes="odds")
        self._rows: list[tuple[str, int]] = []

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._outcomes
        yield self._odds

    @on(Input.Changed)
    @on(ClosedChoice.Changed)
    def _show(self) -> None:
        odds, risk = map(readers.printable, self._draft.prospects(self.texts))
        if self.texts["text"] == self._draft.texts["text"] != self._draft.text:  # It names whoever is chosen.
            self.query(Input).first().value = self._draft.texts["text"] = self._draft.text
        self._odds.update(Content.assemble(odds, "\n", (risk, "$ink-danger")))
        place, prompts, self._rows = self._outcomes.highlighted, [], []
        for branch, heading in _BRANCHES.items():
            for index, words in enumerate([*self._draft.rows(branch), "+ Add what happens"]):
                self._rows.append((branch, index))
                prompts.append(Content.assemble((f"{'' if index else heading:<13}", "dim"), readers.printable(words)))
        self._outcomes.set_options(prompts).highlighted = place or 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is self._outcomes or action != "remove"

    async def action_move(self, by: int) -> None:
        place = (self._outcomes.highlighted or 0) + by
        if self.focused is self._outcomes and 0 <= place < len(self._rows):
            self._outcomes.highlighted = place
        else:
            self._outcomes.highlighted = 0 if by > 0 else len(self._rows) - 1
            await super().action_move(by)

    def action_submit(self) -> None:
        if self.focused is self._outcomes:
            self._edit()
        else:
            super().action_submit()

    @on(OptionList.OptionSelected)
    def _edit(self) -> None:
        branch, index = self._rows[self._outcomes.highlighted or 0]
        if index < len(self._draft.lines[branch]):
            self._ask(branch, index, None)
            return
        kinds = [Choice(one.title, partial(self._ask, branch, index, one), one.aside) for one in self._draft.kinds()]
        typed = Choice("Type a command", partial(self._ask, branch, index, None), "any line that an event could have")
        self._asker.menu(f"{_BRANCHES[branch]}, what happens?", [*kinds, typed])

    def _ask(self, branch: str, index: int, kind: LineKind | None) -> None:
        """Afterwards the first field has the focus again, so that Enter tries it."""

        def changed() -> None:
            self._show()
            self.set_focus(self.query(Input).first())

        self._asker.show_form(self._draft.line_form(branch, index, kind), changed)

    def action_remove(self) -> None:
        branch, index = self._rows[self._outcomes.highlighted or 0]
        del self._draft.lines[branch][index : index + 1]
        self._show()

    def action_keep(self) -> None:
        self.show_note(self._draft.keep(self.texts))

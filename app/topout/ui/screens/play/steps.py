"""The base of the GM's screen: it shows a session, asks what a step needs, and takes it."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.reactive import var

from topout.climb.session import Session
from topout.controls.catalogue import features_of, play_controls
from topout.controls.keymap import KeyHint, Keymap
from topout.render.text import Span
from topout.storage.records import Attempt, SavedStep
from topout.ui.dialogs.form import Form
from topout.ui.dialogs.picker import Picker
from topout.ui.dialogs.share import sharing_flags
from topout.ui.input.keyboard import key_name
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play import requests
from topout.ui.screens.play.menus.by_name import game_actions
from topout.ui.screens.play.menus.rolls import OPEN_IN_A_FALL, doubt_about, question_for
from topout.ui.screens.play.prompt import Prompt
from topout.ui.screens.play.questions import (
    ChoiceQuestion,
    FallQuestion,
    KeyQuestion,
    PromptQuestion,
    RollQuestion,
    TextQuestion,
)
from topout.ui.screens.play.typed_rolls import read_rolls
from topout.ui.widgets.climb import ClimbPanels
from topout.ui.widgets.question_box import QuestionBox
from topout_rules import Entry, Question, Refusal, Table
from topout_rules.core.questions import UnlikelyRoll
from topout_rules.core.registry import rules_called
from topout_rules.view.climb import view_of
from topout_rules.view.shapes import View

_EVEN_WHILE_ASKING = ("page_up", "page_down", *OPEN_IN_A_FALL)


class StepsScreen(BaseScreen):
    """Key → request → command → session → `step` → `view` → widgets."""

    AUTO_FOCUS = "Prompt TextField"

    SAVE_CHECK_SECONDS = 2.0

    step: var[SavedStep | None] = var(None)
    selected = var(0)
    """The id of a climber or a foe."""
    waiting: var[Question | None] = var(None)
    """What a step that is under way asks of the table."""
    view: var[View | None] = var(None)
    so_far: var[tuple[Entry, ...]] = var(())
    flags: var[tuple[Span, ...]] = var(())

    def __init__(self, session: Session) -> None:
        self.session, self.rules = session, rules_called(session.state.rules)
        super().__init__()
        self.game_actions, self._features = game_actions(self.rules), features_of(self.rules)
        self._known_save_error = ""
        self.panels = ClimbPanels(lambda: self.session.save, self.keymap.labels)
        self.box = QuestionBox(lambda: self.panels.region, lambda: self.panels.wall.region.right)
        self.prompt = Prompt(self.keymap.labels, "-" in self.keymap.by_key, self.message_line, self.box)
        view = view_of(session.state)
        self.set_reactive(StepsScreen.step, session.now)
        self.set_reactive(StepsScreen.selected, view.selected)
        self.set_reactive(StepsScreen.view, view)

    def make_keymap(self) -> Keymap:
        return Keymap(play_controls(self.rules), self.app.settings.keys)

    def compose(self) -> ComposeResult:
        with self.panels.data_bind(StepsScreen.step, StepsScreen.view, StepsScreen.so_far, StepsScreen.flags):
            yield self.box
        yield self.message_line
        yield self.prompt.data_bind(StepsScreen.view)
        yield self.footer

    def on_mount(self) -> None:
        self.watch(self.prompt, "question", self._show_hints, init=False)
        self.watch(self.app, "share_status", self._show_flags, init=False)
        self.report_saving()
        self.ask_what_is_pending()
        self.set_interval(self.SAVE_CHECK_SECONDS, self._check_save)

    def on_unmount(self) -> None:
        self.session.close()
        self.app.parting_words += self.session.take_notices()

    def on_resize(self) -> None:
        self.call_after_refresh(self.prompt.redraw)

    def watch_step(self) -> None:
        waiting = self.waiting
        self.so_far = tuple(waiting.so_far) if waiting else ()
        if waiting:
            view = view_of(waiting.state, waiting.creature.id)
            self.view = replace(view, active=view.selected, prompt=replace(view.prompt, who=view.selected))
        elif self.step:
            self.view = view_of(self.step.state, self.selected)

    watch_selected = watch_waiting = watch_step

    @property
    def situation(self) -> requests.Situation:
        return requests.Situation(self.session.state, self.selected, self.keymap.labels, self.prompt.rolls)

    @property
    def table_dice(self) -> bool:
        return self.app.settings.table_dice

    def features(self) -> frozenset[str]:
        return self._features

    def hints(self) -> tuple[KeyHint, ...]:
        if self.prompt.question:
            return self.prompt.question.hints
        if self.session.save_error:
            return (
                KeyHint(self.keymap.labels["save"], "NOT SAVED: save elsewhere", "save"),
                *super().hints(),
            )
        return super().hints()

    def _show_hints(self) -> None:
        self.footer.hints = self.hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = str(parameters[0]) if action in ("ruling", "deed") else action
        if name in self.keymap.controls and name not in _EVEN_WHILE_ASKING and self.is_busy():
            return False
        return super().check_action(name, ())

    def is_busy(self) -> bool:
        """Keys go to an open question, but a click could act behind its back."""
        if self.prompt.question:
            self.say("Answer the question first, or press Esc.")
        return self.prompt.question is not None

    def action_ruling(self, name: str) -> None:
        self.follow(self.game_actions[name](self.situation))

    action_deed = action_ruling

    def action_do(self) -> None:
        self.action_ruling("do")

    def play_on(self, name: str) -> None:
        if name in ("auto", "roll_rest") and (who := Table(self.session.state).active) is not None:
            self.selected = who
        self.action_ruling(name)

    def action_next(self) -> None:
        self.play_on("next")

    def action_auto(self) -> None:
        self.play_on("auto")

    def action_onward(self) -> None:
        self.play_on("onward")

    def action_roll(self) -> None:
        self.play_on("roll")

    def action_roll_rest(self) -> None:
        self.play_on("roll_rest")

    def follow(self, request: requests.Request) -> None:
        match request:
            case requests.Move():
                self._take_move(request)
            case requests.Continue(attempt, rolls, later):
                self.take(attempt, (self.typed_rolls() if rolls is None else rolls) + later)
            case requests.Typed(line):
                attempt = self.session.read(line, self.selected, self.table_dice)
                self.take(replace(attempt, answers=()), attempt.answers)
            case requests.AskRoll():
                self.prompt.ask(RollQuestion(request, self.keymap))
            case requests.Ask():
                self.prompt.ask(TextQuestion(request))
            case requests.FallMenu():
                open_keys = [key_name(key) for key, one in self.keymap.by_key.items() if one.id in OPEN_IN_A_FALL]
                self.prompt.ask(FallQuestion(request, open_keys))
            case requests.KeyMenu():
                self.prompt.ask(KeyQuestion(request))
            case requests.SearchMenu():
                self.ask(Picker(request.title, request.choices, request.highlighted), self.follow)
            case requests.Menu():
                self.prompt.ask(ChoiceQuestion(request))
            case requests.FillIn(title, fields, texts, command, required):
                self.ask(Form(title, fields, texts, lambda new: self.take(Attempt(command(new))), required))
            case requests.Later(make):
                self.follow(make())
            case requests.Perform(action, "") if action in self.keymap.controls:
                self.call_later(self.run_action, self.keymap.controls[action].action)
            case requests.Perform(action, argument):
                self.call_later(self.run_action, f"{action}({argument!r})")

    def typed_rolls(self) -> requests.Answers:
        """Even if they are refused they are gone, to be typed afresh and not added to."""
        typed = self.prompt.rolls
        self.prompt.forget_rolls()
        return read_rolls(Table(self.session.state), typed) if typed else ()

    def _take_move(self, move: requests.Move) -> None:
        rolls = move.rolls
        if rolls is None:
            rolls = () if move.prepares else self.typed_rolls()
        elif not move.prepares:
            self.prompt.forget_rolls()
        self.take(Attempt(move.command, (), self.table_dice), rolls, move.prepares)

    def take(self, settled: Attempt, rolls: requests.Answers = (), prepares: bool = False) -> None:
        """Take a step, unless the table must first be asked something. Only `rolls` can be doubted."""
        attempt = replace(settled, answers=settled.answers + rolls, decisions=True)
        try:
            changed = self.session.take(attempt, trusted=len(settled.answers))
        except UnlikelyRoll as doubt:
            self.follow(doubt_about(attempt, doubt, Table(self.session.state)))
        except Question as question:
            self.waiting = question
            self.follow(question_for(attempt, question, self.keymap.labels))
            self.report_saving()
        else:
            if not changed:
                self.say("That changes nothing.")
            self.follow_session(keep_selected=prepares or not changed)

    def ask_what_is_pending(self) -> None:
        if pending := self.session.pending:
            try:
                self.take(pending)
            except Refusal as refusal:  # The rules have changed since it was asked.
                self.on_prompt_cancelled()
                self.refuse(refusal)

    def follow_session(self, keep_selected: bool = False) -> None:
        """Show the session's present step. The selection goes to whoever is up, unless it is kept."""
        table = Table(self.session.state)
        stays = self.selected in table.creatures and (keep_selected or table.active is None)
        # These change quietly, so that the view is made once for all three.
        self.set_reactive(StepsScreen.selected, self.selected if stays else table.whoever_is_up)
        self.set_reactive(StepsScreen.waiting, None)
        if self.step is self.session.now:
            self.watch_step()
        self.step = self.session.now
        self.report_saving()

    def _check_save(self) -> None:
        """The file can be lost, or the disk find room, while no key is pressed."""
        before = self.session.path, self.session.save_error
        self.session.check_save()
        if (self.session.path, self.session.save_error) != before:
            self.report_saving()

    def report_saving(self) -> None:
        error = self.session.save_error
        if notices := self.session.take_notices():
            self.say(" ".join(notices))
        if error and error != self._known_save_error:
            advice = f"Play on, and press {self.keymap.labels['save']} to save elsewhere."
            self.refuse(Refusal(f"Steps are not being saved. {error} {advice}"))
        self._known_save_error = error
        self.app.sharing.follow(self.session.path)
        self._show_flags()
        self._show_hints()

    def _show_flags(self) -> None:
        flags = [Span(" NOT SAVED ", "danger bold reverse")] if self.session.save_error else []
        flags += sharing_flags(self.app.share_status)
        self.prompt.table_dice = self.table_dice
        self.flags = (*flags, Span("table dice", "info")) if self.table_dice else (*flags,)

    def on_prompt_rolls_entered(self) -> None:
        with self.showing_refusals():
            self.action_next()

    def on_prompt_answered(self, event: Prompt.Answered) -> None:
        try:
            self.follow(event.question.answer(event.text))
        except Refusal as refusal:
            self._ask_again(event.question, event.text)
            self.refuse(refusal)

    def _ask_again(self, question: PromptQuestion, text: str) -> None:
        """A refused roll is typed afresh. The : line and a list close, as Up or the same key brings them back."""
        if isinstance(question, TextQuestion):
            self.prompt.ask(question, "" if isinstance(question, RollQuestion) else text)
        else:
            self.ask_what_is_pending()

    def on_prompt_cancelled(self) -> None:
        if self.session.pending:
            self.session.cancel_question()
            self.say("The step is taken back.")
        self.waiting = None

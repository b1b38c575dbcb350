"""The prompt of a live climb: requests lead to intents, and the controller's questions are asked."""

from msgspec.structs import replace
from textual import on
from textual.widgets import Input

from topout.choices import Choice
from topout.climb.controller import Change, Controller
from topout.climb.gm_steps import OVERTAKEN, as_meant
from topout.climb.intents import GM, Cancel, Intent, Next, Perform, Warned
from topout.render.panels.choices import to_read
from topout.storage.records import SavedStep
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.menus.ways import by_a_way
from topout.ui.screens.play.prompt import Prompt
from topout.ui.screens.play.questions import Ask, KeyMenu
from topout.ui.screens.play.requests import FillIn, PromptQuestion, Request, Situation, Submit
from topout.ui.screens.play.step_questions import FallQuestion, RollQuestion
from topout.ui.screens.play.typed_rolls import read_rolls
from topout.ui.widgets.question_box import QuestionBox
from topout_rules import Refusal, Table
from topout_rules.core.table import Command


class ClimbPrompt(Prompt):
    """While the GM types, a player's step changes nothing here, and its question waits."""

    def __init__(self, controller: Controller, host: BaseScreen, box: QuestionBox) -> None:
        super().__init__(host.keymap.labels, "-" in host.keymap.by_key, host.message_line, box)
        self._controller, self._host = controller, host
        self.is_preparing = False
        """The GM's last intent prepares a roll."""
        self._seen = controller.session.state
        """The climb as it was when the GM began to type."""
        self._overtaken_by: set[int] = set()
        """The players who have acted since."""
        self._step: SavedStep | None = None

    def follow(self, request: Request) -> None:
        match request:
            case Command():
                self.follow(Submit(Perform(request)))
            case Submit(Next()) if (question := self._which_way(request)) is not request:
                self.follow(question)
            case Submit():
                self._take(request)
            case Intent():
                self._submit(request)
            case PromptQuestion():
                self.ask(request)
            case Picker():
                self._host.ask(request, self.follow)
            case FillIn(title, fields, texts, command, required):
                from topout.ui.dialogs.form import Form

                def submit(changed: dict[str, str]) -> None:
                    self._submit(Perform(command(changed), app_rolls=True))

                self._host.ask(Form(title, fields, texts, submit, required))
            case str():
                self._host.call_later(self._host.run_action, request)
            case _ if request:
                self.follow(request())

    def _which_way(self, step: Submit) -> Request:
        """The obvious step, after asking if it is a climb at a fork. A typed roll always means a climb."""
        view, state = self.view, self._controller.session.state
        if view is None or self._overtaken_by or not (view.prompt.ways or self.rolls):
            return step
        now = Situation(state, view.selected, self._host.keymap.labels)
        who = now.table.next_up(view.selected)
        return step if who is None or now.table[who].down else by_a_way(now, who, step)

    def _take(self, step: Submit) -> None:
        if step.prepares:
            self._submit(step.intent, prepares=True)
            return
        typed, rolls = self.rolls, step.rolls
        self.forget_rolls()  # Even if they are refused, to be typed afresh and not added to.
        if rolls is None:
            rolls = read_rolls(Table(self._controller.session.state), typed) if typed else ()
        self._submit(replace(step.intent, rolls=rolls))

    def _submit(self, intent: Intent, prepares: bool = False) -> None:
        if self._overtaken_by:
            intent = as_meant(intent, self._seen, self._overtaken_by)
        self.is_preparing = prepares
        try:
            if not self._controller.submit(GM, intent, self._controller.step):
                self._host.refuse(Refusal(OVERTAKEN))
        except Warned as warning:
            go_on = Choice[Request]("Yes, go on", replace(intent, insists=True))
            question = KeyMenu("Give away a secret?", {"n": Choice("No, stay here", None), "y": go_on})
            question.label = str(warning)
            self.ask(question)

    def follow_change(self, change: Change) -> None:
        if change.who is None:
            return
        if (step := self._controller.session.now) is not self._step:
            self.unread.follow(self._step, step)
            self._step = step
            self.redraw()  # A step that only says something leaves the view as it was.
        if isinstance(self.question, RollQuestion | FallQuestion) and self.field.value in ("", self.question.offer):
            self.close()  # A player has answered it.
        if change.who != GM and self.is_in_use:
            self._overtaken_by.add(change.who)
        else:
            self._look_afresh()

    def _look_afresh(self) -> None:
        self._seen, self._overtaken_by = self._controller.session.state, set()
        self._ask_open_question()

    def _ask_open_question(self) -> None:
        if asked := self._controller.question:
            keymap, table = self._host.keymap, Table(self._controller.session.state)
            if asked.kind == "fall":
                self.ask(FallQuestion(asked, keymap))
            else:
                waiting = self._controller.waiting
                self.ask(RollQuestion(asked, keymap, table, to_read(waiting.so_far) if waiting and asked.rolls else ()))

    @on(Prompt.Answered)
    def _follow_answer(self, event: Prompt.Answered) -> None:
        """A refused roll is typed afresh. The : line and a list close, as Up or the same key brings them back."""
        try:
            self.follow(event.question.answer(event.text))
        except Refusal as refusal:
            if isinstance(event.question, Ask | RollQuestion):
                self.ask(event.question, event.text if isinstance(event.question, Ask) else "")
            elif isinstance(event.question, FallQuestion):
                self._ask_open_question()
            self._host.refuse(refusal)
        self._catch_up()

    @on(Prompt.Cancelled)
    def _take_step_back(self, event: Prompt.Cancelled) -> None:
        if isinstance(event.question, RollQuestion | FallQuestion):
            self._controller.submit(GM, Cancel(event.question.asked.id), self._controller.step)
        self._catch_up()

    @on(Input.Changed)
    def _catch_up(self) -> None:
        if self._overtaken_by and not self.is_in_use:
            self._look_afresh()

"""The owner of a live climb. The GM's screen and the players submit intents to it, and follow its changes."""

from collections.abc import Callable
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from topout.climb import intents
from topout.climb.attempts import edits_only
from topout.climb.intents import GM, Intent, Who
from topout.climb.permissions import players_offers, require_allowed
from topout.climb.questions import Answers, OpenQuestion, Unfinished, asking, doubting
from topout.climb.session import Session
from topout.storage.records import Attempt
from topout_rules import Question, Refusal, Table
from topout_rules.autoplay.driver import sensible_step
from topout_rules.core.questions import UnlikelyRoll
from topout_rules.view.offers import Offer, action_for


class Change(Struct, frozen=True):
    who: Who | None
    """Whose intent it follows. With nobody's, only the saving has changed."""
    notice: str = ""
    """What the GM must be told."""
    control: str = ""
    """The one whose key ends that notice, if any."""


class Controller:
    """Read the climb from `session`, and change it only through `submit`."""

    def __init__(self, session: Session, table_dice: bool = False) -> None:
        self.session, self.table_dice = session, table_dice
        self.step = SystemRandom().randrange(2**48)
        """Names the climb as it stands. Unlike a step's number, it does not come back after an undo or a restart."""
        self.waiting: Question | None = None
        """How things stand in the middle of a step that waits for an answer."""
        self.listeners: list[Callable[[Change], object]] = []
        self._unfinished: Unfinished | None = None

    @property
    def question(self) -> OpenQuestion | None:
        return self._unfinished.question if self._unfinished else None

    def offers(self, who: int) -> list[Offer]:
        """What this climber's player may take now."""
        return [] if self.question else players_offers(Table(self.session.state), who)

    def open(self) -> None:
        """Ask again what the save left unanswered, and signal for the first time."""
        notice = ""
        try:
            if self.session.pending:
                self._take(self.session.pending)
        except Refusal as refusal:  # The rules have changed since it was asked.
            self.session.cancel_question()
            notice = f"The step is taken back. {refusal}"
        self.step += 1
        self._signal(Change(GM, notice))

    def submit(self, who: Who, intent: Intent, step: int) -> bool:
        """False if its step or its question has passed. Then, as after a `Refusal`, nothing has changed."""
        open_id = self.question.id if self.question else None
        if step != self.step or (isinstance(intent, intents.Reply | intents.Cancel) and intent.question != open_id):
            return False
        if who != GM:
            require_allowed(Table(self.session.state), who, intent, self.question)
        change = self._carry_out(who, intent)
        if change.who is not None:
            self.step += 1
        self._signal(change)
        return True

    def check_save(self) -> None:
        """The file can be lost, or the disk find room, while nobody does anything."""
        before = self.session.path, self.session.save_error
        self.session.check_save()
        if (self.session.path, self.session.save_error) != before:
            self._signal(Change(None))

    def _signal(self, change: Change) -> None:
        if notices := self.session.take_notices():
            change = Change(change.who, " ".join(notices))
        for listener in self.listeners:
            listener(change)

    def _carry_out(self, who: Who, intent: Intent) -> Change:
        match intent:
            case intents.SaveAs(path):
                self.session.save_as(Path(path))
                return Change(None, f"The climb is saved in {path}, and goes on there.")
            case intents.Reply() if self._unfinished:
                return Change(who, self._take(*self._unfinished.going_on(intent)))
            case intents.Cancel() | intents.Undo() if self._unfinished:
                notice = "The step is taken back." if self.session.pending else ""
                self.session.cancel_question()
                self.waiting = self._unfinished = None
                return Change(who, notice)
            case _ if self._unfinished:
                raise Refusal(f"A question is open: {self._unfinished.question.title}. That comes first.")
            case intents.Undo():
                return self._travel(-1, "undo", "Undone")
            case intents.Redo():
                return self._travel(1, "redo", "Redone")
            case intents.Restore():
                self.session.restore()
                return Change(who)
        attempt = self._attempt_for(intent)
        return Change(who, self._take(replace(attempt, answers=()), attempt.answers + intent.rolls))

    def _attempt_for(self, intent: Intent) -> Attempt:
        match intent:
            case intents.Next(creature):
                step = sensible_step(Table(self.session.state), creature, intent.is_called)
                return Attempt(step, (), self.table_dice)
            case intents.Take(offer, blank):
                return Attempt(action_for(Table(self.session.state), offer, blank), (), self.table_dice)
            case intents.Perform(command, typed, app_rolls):
                return Attempt(command, (), self.table_dice and not app_rolls, typed)
            case intents.TypedLine(line, selected):
                return self.session.read(line, selected, self.table_dice)
        assert isinstance(intent, intents.Reroll)
        return self.session.reroll((), self.table_dice)

    def _take(self, settled: Attempt, rolls: Answers = ()) -> str:
        """Take a step, or get as far as its next question. Only `rolls` can be doubted. Returns any notice."""
        attempt, question_id = replace(settled, answers=settled.answers + rolls, decisions=True), f"q{self.step + 1}"
        try:
            changed = self.session.take(attempt, trusted=len(settled.answers))
        except UnlikelyRoll as doubt:
            self._unfinished = doubting(question_id, attempt, doubt)
        except Question as need:
            self.waiting, self._unfinished = need, asking(question_id, attempt, need)
        else:
            self.waiting = self._unfinished = None
            return "" if changed else "That changes nothing."
        return ""

    def _travel(self, steps: int, verb: str, done: str) -> Change:
        before = self.session.now
        if not self.session.travel(steps):
            raise Refusal(f"There is nothing to {verb}.")
        step = before if steps < 0 else self.session.now
        if self.session.state.hide_targets and edits_only(self.session.save.attempt(step.number), "hide_targets"):
            return Change(GM, "Targets and odds are withheld. Only you can show them, with", "share")
        return Change(GM, f"{done}: {step.entries[0].sentence}" if step.entries else f"{done}.")

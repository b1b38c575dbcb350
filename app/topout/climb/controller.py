"""The owner of a live climb. The GM's screen and the players submit intents to it, and follow its changes."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from topout.climb import intents
from topout.climb.attempts import as_shown, edits_only, outcome_of, still_wanted
from topout.climb.gm_steps import command_for, players_to_ask
from topout.climb.intents import GM, Intent, Who
from topout.climb.permissions import players_attempt, require_allowed
from topout.climb.questions import Answers, Collecting, OpenQuestion, Unfinished, asking, doubting, with_all_in
from topout.climb.session import Session
from topout.storage.records import Attempt
from topout_rules import Question, Refusal, RollNeeded, Table
from topout_rules.core.questions import UnlikelyRoll
from topout_rules.view.offers import Offer
from topout_rules.view.own_turn import players_offers
from topout_rules.view.players import public_state


class Change(Struct, frozen=True):
    who: Who | None
    """Whose intent it follows. With nobody's, the climb itself is as it was."""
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
        self.players_at_hand: Callable[[], Collection[int]] = list
        """The climbers whose players can be asked for their own rolls, with or without table dice."""
        self.held: list[Attempt] = []
        """The GM's rulings and notes that wait for the open question to be settled."""
        self._unfinished: Unfinished | Collecting | None = None

    @property
    def question(self) -> OpenQuestion | None:
        return self._unfinished.question if self._unfinished else None

    @property
    def wanted(self) -> list[RollNeeded]:
        """The rolls that the open question still asks for."""
        unfinished = self._unfinished
        return still_wanted(unfinished.need, unfinished.attempt) if isinstance(unfinished, Collecting) else []

    def offers(self, who: int) -> list[Offer]:
        """What this climber's player may take now."""
        return [] if self.question else players_offers(Table(public_state(self.session.state)), who)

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
            require_allowed(self.session.state, who, intent, self.question)
        change = self._carry_out(who, intent)
        if self.held and not self._unfinished:
            change = replace(change, notice=self._take_held() or change.notice)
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
                return Change(who, self._go_on(self._unfinished, who, intent))
            case intents.Cancel() | intents.Undo() if self._unfinished:
                notice = "The step is taken back." if self.session.pending else ""
                self.session.cancel_question()
                self.waiting = self._unfinished = None
                return Change(who, notice)
            case intents.Perform() | intents.TypedLine() if self._unfinished:
                self._hold(self._gms_attempt(intent))
                return Change(None, "That is kept, and will be done as soon as the open question is settled.")
            case _ if self._unfinished:
                raise Refusal(f"A question is open: {self._unfinished.question.title}. That comes first.")
            case intents.Undo():
                return self._travel(-1, "undo", "Undone")
            case intents.Redo():
                return self._travel(1, "redo", "Redone")
            case intents.Restore():
                self.session.restore()
                return Change(who)
        attempt = self._gms_attempt(intent) if who == GM else self._players_attempt(who, intent)
        return Change(who, self._begin(attempt))

    def _players_attempt(self, who: int, intent: Intent) -> Attempt:
        assert isinstance(intent, intents.Next | intents.Take)
        attempt = players_attempt(self.session.state, who, intent)
        return replace(attempt, table_dice=self.table_dice, asked_of=tuple(sorted({who, *self.players_at_hand()})))

    def _gms_attempt(self, intent: Intent) -> Attempt:
        table, may_ask = Table(self.session.state), True
        match intent:
            case intents.Next() | intents.Take():
                attempt = Attempt(command_for(table, intent), (), self.table_dice)
            case intents.Perform(command, typed, app_rolls, players_roll):
                table_dice = players_roll or (self.table_dice and not app_rolls)
                attempt, may_ask = Attempt(command, (), table_dice, typed), not app_rolls
            case intents.TypedLine(line, selected):
                attempt = self.session.read(line, selected, self.table_dice)
            case _:
                assert isinstance(intent, intents.Reroll)
                attempt = self.session.reroll((), self.table_dice)
        at_hand = self.players_at_hand() if may_ask and not attempt.reroll else ()
        asked_of = players_to_ask(table, attempt.command, at_hand)
        return replace(attempt, answers=attempt.answers + intent.rolls, asked_of=asked_of)

    def _hold(self, attempt: Attempt) -> None:
        """What the rules would refuse is refused now, while the GM's text is still there to mend."""
        with suppress(Question):
            outcome_of(attempt, self.session.save, self.session.now)
        self.held.append(attempt)

    def _take_held(self) -> str:
        refusals = []
        while self.held and not self._unfinished:
            try:
                self._begin(self.held.pop(0))
            except Refusal as refusal:
                refusals.append(f"What was kept could no longer be done. {refusal}")
        return " ".join(refusals)

    def _begin(self, attempt: Attempt) -> str:
        return self._take(replace(attempt, answers=()), attempt.answers)

    def _go_on(self, unfinished: Unfinished | Collecting, who: Who, reply: intents.Reply) -> str:
        """One of several rolls leaves the question its id, unless it was the first, which the GM may be typing."""
        attempt, rolls = unfinished.going_on(who, reply)
        is_same = bool(attempt.totals) and unfinished.question.who not in dict(attempt.totals)
        return self._take(attempt, rolls, unfinished.question.id if is_same else "")

    def _take(self, settled: Attempt, rolls: Answers = (), question_id: str = "") -> str:
        """Take a step, or get as far as its next question. Only `rolls` can be doubted. Returns any notice."""
        attempt = replace(settled, answers=settled.answers + rolls, decisions=True)
        question_id = question_id or f"q{self.step + 1}"
        try:
            changed = self.session.take(attempt, trusted=len(settled.answers))
        except UnlikelyRoll as doubt:
            self._unfinished = doubting(question_id, attempt, doubt)
        except Question as need:
            if isinstance(need, RollNeeded) and (going_on := with_all_in(attempt, need)):
                return self._take(*going_on)
            self.waiting, self._unfinished = as_shown(need, attempt), asking(question_id, attempt, need)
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

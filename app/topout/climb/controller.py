"""The owner of a live climb. The GM's screen and the players submit intents to it, and follow its changes."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from random import SystemRandom

from msgspec import Struct

from topout.climb.intents import (
    GM,
    Cancel,
    Intent,
    Next,
    Perform,
    Redo,
    Reply,
    Restore,
    Take,
    TypedLine,
    Undo,
    Warned,
    Who,
)
from topout.climb.questions import (
    Collecting,
    GoingOn,
    OpenQuestion,
    Unfinished,
    asking,
    doubting,
    edits_only,
    odd_total,
    outcome_of,
    require_possible,
    still_open,
    with_all_in,
)
from topout.climb.session import Session
from topout.storage import Attempt
from topout_rules import (
    Action,
    Climb,
    Command,
    Half,
    Onward,
    Outcome,
    PlayOn,
    Question,
    Reaction,
    Refusal,
    RollNeeded,
    RollTheRest,
    State,
    Step,
    Table,
    Try,
    UnlikelyRoll,
    action_for,
    climb_check,
    is_foregone,
    listed,
    offered_action,
    players_command,
    players_offers,
    public_state,
    replace,
    sensible_command,
    together_here,
)

SECONDS_TO_REACT = 2.0
"""For so long after a screen has changed, a tap or a key may have been meant for what it showed before."""


class Update(Struct, frozen=True):
    who: Who | None
    """Whose intent it follows. With nobody's, the climb itself is as it was."""
    notice: str = ""
    """What the GM must be told."""
    control: str = ""
    """The one whose key ends that notice, if any."""
    is_passing: bool = False
    """The GM may press no key while the players play, so their next step puts this notice away."""


class Controller:
    """Read the climb from `session`, and change it only through `submit`."""

    def __init__(self, session: Session, table_dice: bool = False) -> None:
        self.session, self.table_dice = session, table_dice
        self.version = SystemRandom().randrange(2**48)
        """Names the climb as it stands. Unlike a step's number, it does not come back after an undo or a restart."""
        self.asked: Sequence[Question] = ()
        """What the rules are waiting for: one question, or each of several rolls that is not yet in."""
        self.listeners: list[Callable[[Update], object]] = []
        self.players_at_hand: Callable[[], Collection[int]] = list
        """The climbers whose players can be asked for their own rolls, with or without table dice."""
        self.held: list[Attempt] = []
        """The GM's rulings and notes that wait for the open question to be settled."""
        self._unfinished: Unfinished | Collecting | None = None

    @property
    def question(self) -> OpenQuestion | None:
        return self._unfinished.question if self._unfinished else None

    @property
    def waiting(self) -> Question | None:
        """It says how things stand in the middle of the step."""
        return self.asked[0] if self.asked else None

    def open(self) -> None:
        """Ask again what the save left unanswered, and signal for the first time."""
        try:
            notice = self._take(GoingOn(self.session.pending)) if self.session.pending else ""
        except Refusal as refusal:  # The rules have changed since it was asked.
            self.session.cancel_question()
            notice = f"The step is taken back. {refusal}"
        self.signal(Update(GM, notice))

    def submit(self, who: Who, intent: Intent, version: int) -> bool:
        """False if its version or its question has passed. Then, as after any exception, nothing has changed."""
        open_id = self.question and self.question.id
        if version != self.version or (isinstance(intent, Reply | Cancel) and intent.question != open_id):
            return False
        if who != GM:
            require_allowed(self.session.state, who, intent, self.question)
        before = (self.asked, self._unfinished, [*self.held])
        try:
            with self.session.all_or_nothing():
                update = self._carry_out(who, intent)
                if self.held and not self._unfinished:
                    update = replace(update, notice=self._take_held() or update.notice)
                self.signal(update)
        except Exception:  # A listener that fails, such as a screen that cannot draw, takes the step back too.
            self.asked, self._unfinished, self.held = before
            if self.version != version:
                self.signal(Update(GM))
            raise
        return True

    def save_as(self, path: Path) -> None:
        self.session.save_as(path)
        self.signal(Update(None, f"The climb is saved in {path}, and goes on there."))

    def check_save(self) -> None:
        self.session.check_save()
        self.signal(Update(None))

    def signal(self, update: Update) -> None:
        self.version += update.who is not None
        if notices := self.session.take_notices():
            update = Update(update.who, " ".join(notices))
        for listener in self.listeners:
            listener(update)

    def _carry_out(self, who: Who, intent: Intent) -> Update:
        match intent:
            case Reply() if self._unfinished:
                return Update(who, self._go_on(self._unfinished, who, intent))
            case Cancel() | Undo() if self._unfinished:
                notice = "The step is taken back." if self.session.pending else ""
                self.session.cancel_question()
                self.asked, self._unfinished = (), None
                return Update(who, notice)
            case Perform() | TypedLine() if self._unfinished:
                # What the rules would refuse is refused now, while the GM's text is still there to mend.
                self._outcome(attempt := self._gms_attempt(intent))
                self.held.append(attempt)
                return Update(None, "That is kept, and will be done as soon as the open question is settled.")
            case _ if self._unfinished:
                raise Refusal(f"A question is open: {self._unfinished.question.title}. That comes first.")
            case Undo():
                return self._travel(intent, -1, "undo", "Undone")
            case Redo():
                return self._travel(intent, 1, "redo", "Redone")
            case Restore():
                _warn_of_secrets(intent, self.session.state, self.session.save.end_of(self.session.last_branch()))
                self.session.restore()
                return Update(who)
            case Next() | Take() if who != GM:
                attempt, asked_of = players_attempt(self.session.state, who, intent), {who, *self.players_at_hand()}
                attempt = replace(attempt, table_dice=self.table_dice, asked_of=tuple(sorted(asked_of)))
                return Update(who, self._begin(attempt, who, intent.insists))
        return Update(who, self._begin(self._gms_attempt(intent)))

    def _gms_attempt(self, intent: Intent) -> Attempt:
        table, may_ask = Table(self.session.state), True
        match intent:
            case Next() | Take():
                attempt = Attempt(command_for(table, intent), (), self.table_dice)
            case Perform(command, typed, app_rolls, players_roll):
                table_dice = players_roll or (self.table_dice and not app_rolls)
                attempt, may_ask = Attempt(command, (), table_dice, typed), not app_rolls
            case _:
                assert isinstance(intent, TypedLine)
                attempt = self.session.read(intent.line, intent.selected, self.table_dice)
        at_hand = self.players_at_hand() if may_ask and not attempt.reroll else ()
        if isinstance(attempt.command, PlayOn):
            attempt = replace(attempt, command=replace(attempt.command, at_phones=tuple(self.players_at_hand())))
        asked_of = _players_to_ask(table, attempt.command, at_hand)
        return replace(attempt, answers=attempt.answers + intent.rolls, asked_of=asked_of)

    def _take_held(self) -> str:
        refusals = []
        while self.held and not self._unfinished:
            try:
                self._begin(self.held.pop(0))
            except Refusal as refusal:
                refusals.append(f"What was kept could no longer be done. {refusal}")
        return " ".join(refusals)

    def _begin(self, attempt: Attempt, who: Who = GM, insists: bool = False) -> str:
        return self._take(GoingOn(replace(attempt, answers=()), attempt.answers, (), who, insists))

    def _go_on(self, unfinished: Unfinished | Collecting, who: Who, reply: Reply) -> str:
        """One of several rolls leaves the question its id, unless it was the first, which the GM may be typing."""
        going = unfinished.going_on(who, reply)._replace(who=who, insists=reply.insists)
        is_same = bool(going.settled.totals) and unfinished.question.who not in dict(going.settled.totals)
        return self._take(going, unfinished.question.id if is_same else "")

    def _take(self, going: GoingOn, question_id: str = "") -> str:
        """Take a step, or get as far as its next question. Returns any notice."""
        settled, given, ahead, who, insists = going
        attempt = replace(settled, answers=settled.answers + given + ahead, decisions=True)
        question_id = question_id or f"q{self.version + 1}"
        try:
            outcome = self._outcome(attempt, trusted=len(settled.answers))
        except Refusal as refusal:
            if not ahead:
                raise
            notice = self._take(going._replace(ahead=ahead[:-1]), question_id)
            return notice or f"An answer that was given ahead no longer fits, and is dropped. {refusal}"
        match outcome:
            case Step():
                self.asked, self._unfinished = (), None
                return "" if self.session.add(attempt, self._with_those_awake(outcome)) else "That changes nothing."
            case UnlikelyRoll() if who != GM and not insists and outcome.place < len(settled.answers + given):
                raise odd_total(outcome)
            case UnlikelyRoll():
                self._unfinished = doubting(question_id, attempt, outcome, who)
            case RollNeeded() if all_in := with_all_in(attempt, outcome):
                return self._take(all_in._replace(who=who))
            case Question():
                if not self.session.pending:  # A step that would be refused in the end asks nothing.
                    self._outcome(Attempt(attempt.command, outcome.earlier, reroll=attempt.reroll))
                self.asked, self._unfinished = still_open(outcome, attempt), asking(question_id, attempt, outcome)
                self.session.set_pending(attempt)
        return ""

    def _with_those_awake(self, step: Step) -> Step:
        """A passenger has a turn only if their player is there to decide on it."""
        carried = [one.id for one in step.state.climbers if one.carried_by is not None]
        awake = tuple(who for who in carried if who in self.players_at_hand())
        return replace(step, state=replace(step.state, awake=awake)) if step.log and awake != step.state.awake else step

    def _outcome(self, attempt: Attempt, trusted: int | None = None) -> Step | Question | UnlikelyRoll:
        try:
            return outcome_of(attempt, self.session.save, self.session.now, trusted)
        except Question as question:
            return question
        except UnlikelyRoll as doubt:
            self._outcome(attempt)  # No total is doubted that would be refused once it was trusted.
            return doubt

    def _travel(self, intent: Intent, steps: int, verb: str, done: str) -> Update:
        before = self.session.now
        if not 0 <= before.number + steps <= self.session.save.last_step:
            raise Refusal(f"There is nothing to {verb}.")
        to = self.session.save.step(before.number + steps)
        step, is_told = before if steps < 0 else to, steps < 0 and not all(entry.secret for entry in before.entries)
        _warn_of_secrets(intent, before.state, to.state, is_told)
        self.session.travel(steps)
        if self.session.state.hide_targets and edits_only(self.session.save.attempt(step.number), "hide_targets"):
            return Update(GM, "Targets and odds are withheld. Only you can show them, with", "share")
        first = min(step.entries, key=lambda entry: entry.kind == "notice", default=None)
        return Update(GM, f"{done}: {first.sentence}" if first else f"{done}.")


def _warn_of_secrets(intent: Intent, now: State, to: State, saw_it_go: bool = False) -> None:
    """Any name that is new to the players' copy counts, unless they saw it go and it is no longer in the scene."""
    shown = _names_in(public_state(to)) - _names_in(public_state(now))
    if saw_it_go:
        shown &= _names_in(now)
    if shown and not intent.insists:
        raise Warned(f"That would show the players {listed(shown)}.")


def _names_in(state: State) -> Counter[str]:
    return Counter([*(foe.name for foe in state.foes), *(f"the {clock.name} clock" for clock in state.clocks)])


def command_for(table: Table, intent: Next | Take) -> Command:
    if isinstance(intent, Take):
        return action_for(table, intent.offer, intent.blank)
    return PlayOn(intent.creature, any(roll is not None for roll in intent.rolls))


def _players_to_ask(table: Table, command: Command, at_hand: Collection[int]) -> tuple[int, ...]:
    """Who makes their own rolls in the GM's step: nobody for whom the GM is acting, unless it is a stunt."""
    if not at_hand or isinstance(command, Onward):
        return ()
    if isinstance(command, RollTheRest):
        first = sensible_command(table)
        return () if isinstance(first, Action) and first.actor(table) in table.climber_ids else tuple(at_hand)
    return tuple(who for who in at_hand if isinstance(command, Try) or who != roller_of(table, command))


def roller_of(table: Table, command: Command) -> int | None:
    command = command.first(table) if isinstance(command, PlayOn) else command
    if isinstance(command, Action) and not command.why_not(command.with_time_lent(table)) and command.check(table):
        return command.actor(table)
    return None


def require_allowed(state: State, who: int, intent: Intent, question: OpenQuestion | None) -> None:
    if not (isinstance(intent, Next | Take | Reply) and any(climber.id == who for climber in state.climbers)):
        raise Refusal("Only the GM can do that.")
    if len(intent.rolls) > 1 or any(isinstance(roll, Reaction | Half | Outcome) for roll in intent.rolls):
        raise Refusal("Give one total, for your own roll.")
    if isinstance(intent, Reply) and not (question and _may_answer(question, who, intent)):
        raise Refusal("That is for somebody else to answer.")


def _may_answer(question: OpenQuestion, who: int, reply: Reply) -> bool:
    if question.kind == "damage":
        return question.who == who
    if question.kind == "roll":
        is_wanted = any(roll.who == who for roll in question.rolls)
        return is_wanted and reply.option == ("" if reply.rolls else "roll")
    own = (option for option in question.options if (option.id, option.who) == (reply.option, who))
    return any(option.has_roll or not reply.rolls for option in own)


def players_attempt(state: State, who: int, intent: Next | Take) -> Attempt:
    """Their total can land on no roll but their own."""
    table = Table(state)
    command = _own_command(table, Table(public_state(state)), who, intent)
    if not intent.rolls:
        return Attempt(command)
    if not (isinstance(command, Action) and (check := command.check(table)) and check.dice.count):
        raise Refusal(f"{table[who].name} has no roll to make for that.")
    if not (isinstance(command, Climb) and together_here(table, table[who], command.direction) == "group"):
        return Attempt(command, intent.rolls)
    if is_foregone(check := climb_check(table, table[who], command.direction), by_degrees=True):
        return Attempt(command)
    require_possible(intent.rolls[0], check, table[who], "climb", intent.insists)
    return Attempt(command, totals=((who, intent.rolls[0]),))


def _own_command(table: Table, public: Table, who: int, intent: Next | Take) -> Command:
    if isinstance(intent, Take):
        for offer in players_offers(public, who):
            if offer.id == intent.offer:
                return offered_action(table, public, offer, intent.blank)
    elif intent.creature in (who, None) and (command := players_command(public, who)):
        return command
    raise Refusal(f"{table[who].name} cannot do that now.")

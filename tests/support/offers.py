"""A GM and players who pick at random from what they are really offered, at a saved climb with no screen.

To bring a new thing under test, give `Evening` a method that does it, and a weight in `BETWEEN_QUESTIONS` or
`IN_A_QUESTION`. Whatever the rules add to the Enter list or to a phone is picked with no change here.
"""

from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace

from msgspec.structs import replace

from support.phones import Party
from support.strategies import mixed_script
from topout.climb.intents import Cancel, Intent, Perform, Redo, Restore, TypedLine, Undo, Warned
from topout.climb.session import Session
from topout.controls.catalogue import play_controls
from topout.controls.control import Keymap
from topout.prepare.stunts import StuntDraft, ready_stunts
from topout.ui.screens.play.climb_prompt import on_space
from topout.ui.screens.play.menus.actions import ActionMenu
from topout.ui.screens.play.questions import (
    FallQuestion,
    ListQuestion,
    ResultQuestion,
    RollQuestion,
    read_rolls,
    view_while_asking,
)
from topout.ui.screens.play.requests import FillIn, PromptQuestion, RunAction, Situation, Submit
from topout_rules import Refusal, Table, players_view
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.core.table import Command
from topout_rules.view.climb import view_of

BETWEEN_QUESTIONS = {
    "space": 12,
    "enter_list": 12,
    "tap": 12,
    "type_a_line": 5,
    "try_a_stunt": 3,
    "play_on": 1,
    "undo": 2,
    "redo": 0.5,
    "undo_and_redo": 1,
    "restore": 0.3,
    "reroll": 1.5,
    "let_phones_sleep": 0.5,
    "restart": 0.2,
}
IN_A_QUESTION = {
    "answer": 8,
    "answer_plainly": 5,
    "tap": 8,
    "type_a_line": 0.5,
    "cancel": 0.5,
    "undo": 0.5,
    "reroll": 0.3,
    "let_phones_sleep": 1,
    "restart": 0.5,
}
SOUND_TOTALS = ("3", "8", "12", "15", "19", "9+4")
ODD_TOTALS = (
    "0",
    "1",
    "-5",
    "25",
    "155",
    "99999",
    "00",
    "15,3",
    "2,2,2,2",
    "_",
    "_,4",
    "12+",
    "1.5",
    "1d20",
    "15 float",
)
BLANKS = ("0", "1", "3", "5", "12", "20", "40", "1d6", "+5", "-5", "top", "ground", "", "sings", "1e9", "6, 15")
_MOST_ANSWERS = 200


class Evening:
    def __init__(self, scene, random, path):
        self.scene, self.random, self.path = scene, random, path
        self.counts, self.trail = Counter(), []
        self.keymap = Keymap(play_controls(Table(scene_state := self._begin().state).rules), {})
        for climber in scene_state.climbers:
            if random.random() < 0.6:
                self.party.sit(climber.name)

    def _begin(self):
        session = Session.begin(self.scene, self.random.randrange(1000), self.path)
        self.party = Party((), self.random.random() < 0.4, session=session)
        return session

    def play(self, count):
        """Take so many things, and answer whatever each asks. It goes a little way past the climb's end."""
        for _ in range(count):
            self._do_one_of(BETWEEN_QUESTIONS)
            for _ in range(_MOST_ANSWERS):
                if not self.question:
                    break
                self._do_one_of(IN_A_QUESTION)
            assert not self.question, "The questions never end"
            if self.table.over and self.random.random() < 0.2:
                return

    @property
    def question(self):
        return self.party.controller.question

    @property
    def table(self):
        return Table(self.party.session.state)

    # What the GM does between questions

    def space(self):
        now = self._situation()
        view = view_of(now.state, now.selected)
        if now.typed or view.prompt.opens or not view.finished:
            self._follow(on_space(now, view), now.typed)

    def enter_list(self):
        now = self._situation()
        self.may_refuse = True  # There may be nothing on it.
        menu = ActionMenu(now)
        self.may_refuse = bool(now.typed)
        if self.random.random() < 0.2:
            menu.handle("$", "$", SimpleNamespace(value=now.typed))
        self._follow(menu, now.typed)

    def try_a_stunt(self):
        """One whose form gives its prospects must be taken."""
        now = self._situation()
        draft = StuntDraft(
            now.table, now.selected, self.random.choice([*ready_stunts(now.table, now.selected)[0].values()])
        )
        stunt, _ = draft.command(draft.texts), (draft.prospects(draft.texts), draft.rows("then"), draft.rows("else"))
        if not stunt.why_not(stunt.with_time_lent(now.table)):
            self._follow(Submit(Perform(stunt, players_roll=True)), now.typed)

    def play_on(self):
        self._submit(Perform(self.random.choice([RollTheRest(), Onward()])), may_refuse=True)

    def type_a_line(self):
        self._submit(TypedLine(mixed_script(self.random, self.scene, 1)[0]), may_refuse=True)

    def undo(self):
        self._submit(Undo(), may_refuse=not (self.question or self.party.session.now.number))

    def redo(self):
        self._submit(Redo(), may_refuse=self.party.session.now.number == self.party.session.save.last_step)

    def undo_and_redo(self):
        if (before := self.party.session.now).number:
            self.undo()
            self.redo()
            assert self.party.session.now.number == before.number

    def restore(self):
        self._submit(Restore(), may_refuse=True)

    def reroll(self):
        self._follow(Submit(TypedLine("reroll")), self._total(), may_refuse=True)

    def restart(self):
        before, pending = self.party.session.now, self.party.session.pending
        self.party.session.close()
        self.party.open(Session.resume(self.path), self.party.controller.table_dice)
        assert (self.party.session.now, self.party.session.pending) == (before, pending)

    # What the GM does about a question

    def answer(self):
        if self.question.kind == "fall":
            self._follow(FallQuestion(self.question, self.keymap), self._total())
        elif self.question.kind == "result":
            self._follow(ResultQuestion(self.question, self.keymap))
        else:
            self._follow(RollQuestion(self.question, self.keymap, self.table).answer(self._total(1)), may_refuse=True)

    def answer_plainly(self):
        """With one of its options, with some damage, or with the total that it doubts. None of those may be refused."""
        question = self.question
        if question.options:
            self.trail.append(option := self.random.choice(question.options).id)
            self.party.gm_replies(option)
        else:
            asked = RollQuestion(question, self.keymap, self.table)
            self._follow(asked.answer("3" if question.kind == "damage" else asked.offer))

    def cancel(self):
        self._submit(Cancel(self.question.id))

    # What the players do

    def tap(self):
        if not (seats := [seat for seat in self.party.phones.seating().seats if seat.controls.buttons]):
            return
        seat = self.random.choice(seats)
        shown_first = [*filter(None, [seat.controls.main]), *seat.controls.choices]
        button = self.random.choice(
            shown_first if shown_first and self.random.random() < 0.6 else seat.controls.buttons
        )
        total = self._total(0.5) if button.roll else ""
        blank = self.random.choice(BLANKS) if button.question else ""
        self.trail.append((seat.name, button.label, total, blank))
        self.may_refuse = bool(total or button.question or (self.question and self.question.kind == "doubt"))
        tap = replace(self.party.request(seat.name, button.label), button=button.id, total=total, blank=blank)
        if (receipt := self.party.phones.answer(tap)).outcome != "done":
            raise Refusal(receipt.words)

    def let_phones_sleep(self):
        seated = [seat.name for seat in self.party.phones.seating().seats if seat.ticket]
        self.party.wait(60, [name for name in seated if self.random.random() < 0.7])

    # The checks

    def _do_one_of(self, weights):
        [name] = self.random.choices(list(weights), list(weights.values()))
        self.trail.append(name)
        with self._done_or_refused(name):
            getattr(self, name)()
        self.party.look()  # A moment passes, in which the app rolls for any phone that is asleep.
        self._look_at_every_screen()

    @contextmanager
    def _done_or_refused(self, name):
        """Only what was typed may be refused, and then the save and the question are as they were."""
        before, self.may_refuse, version = self._standing(), False, self.party.controller.version
        try:
            yield
        except Refusal as refusal:
            assert self.may_refuse, f"It was offered, and then refused: {refusal}"
            assert str(refusal).strip()
            assert self._standing() == before, f"It was refused, and yet something changed: {refusal}"
            self.counts["refused"] += 1
        else:
            self.counts[name] += self.party.controller.version != version

    def _standing(self):
        return self.path.read_bytes(), self.party.session.now, self.party.session.pending, self.question

    def _look_at_every_screen(self):
        now, waiting = self.party.session.now, self.party.controller.waiting
        assert view_while_asking(waiting) if waiting else view_of(now.state)
        assert view_of(players_view(now.state, now.entries)[0])
        assert self.party.phones.seating().seats

    # The prompt, as the play screen works it

    def _situation(self):
        table = self.table
        selected = table.whoever_is_up if self.random.random() < 0.75 else self.random.choice(table.order)
        return Situation(self.party.session.state, selected, self.keymap.labels, self._total())

    def _total(self, share=0.3):
        if self.random.random() >= share:
            return ""
        self.may_refuse = True
        self.trail.append(total := self.random.choice(SOUND_TOTALS if self.random.random() < 0.7 else ODD_TOTALS))
        return total

    def _follow(self, request, typed="", may_refuse=False):
        self.may_refuse |= may_refuse
        match request:
            case Command():
                self._follow(Submit(Perform(request)), typed)
            case Submit(intent, rolls, prepares):
                rolls = read_rolls(self.table, typed) if rolls is None and typed and not prepares else rolls
                self._submit(replace(intent, rolls=rolls or ()))
            case Intent():
                self._submit(request)
            case ListQuestion():
                for _ in range(self.random.randint(1, 60)):
                    request.handle("down", "", SimpleNamespace(value=typed if request.field_holds_rolls else ""))
                self._follow(request.answer(""), typed)
            case PromptQuestion():
                self.trail.append(text := self.random.choice((request.offer, *BLANKS)))
                self.may_refuse = True
                self._follow(request.answer(text), typed)
            case FillIn():
                changed = {self.random.choice(request.fields).key: self.random.choice(BLANKS)}
                self.may_refuse = True
                self._submit(Perform(request.command(changed), app_rolls=True))
            case RunAction():  # It opens a dialog or a screen, which have tests of their own.
                self.trail.append(request)
            case _:
                self._follow(request(), typed)

    def _submit(self, intent, may_refuse=False):
        self.may_refuse |= may_refuse
        self.trail.append(intent)
        try:
            self.party.submit(intent)
        except Warned:
            self.party.submit(replace(intent, insists=True))

"""The prompt of a live climb. It has the keys that play, follows requests, and asks the controller's questions."""

from functools import partial

from textual import events, on
from textual.widgets import Input

from topout.choices import Choice
from topout.climb import (
    Answers,
    Cancel,
    Desk,
    Intent,
    Next,
    Overtaken,
    Perform,
    Redo,
    Restore,
    TypedLine,
    Undo,
    Update,
    Warned,
)
from topout.climb.playback import recaps_of
from topout.render.panels import recap_panel, to_read
from topout.storage import SavedStep
from topout.ui.dialogs import Picker
from topout.ui.input.keyboard import key_name
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.command_line import CommandQuestion
from topout.ui.screens.play.menus.actions import ActionMenu, by_a_way, one_action
from topout.ui.screens.play.prompt import Prompt
from topout.ui.screens.play.questions import Ask, FallQuestion, KeyMenu, ResultQuestion, RollQuestion, read_rolls
from topout.ui.screens.play.requests import NOTHING, FillIn, PromptQuestion, Request, RunAction, Situation, Submit
from topout.ui.widgets import HazardLog, QuestionBox
from topout_rules import Command, Onward, Refusal, RollTheRest, Table, View, replace

_FOR_NOBODY_SELECTED = ("note", "clocks", "read_aloud", "finish", "hazard", "rope", "defence", "call_check", "foes")
"""These rulings mean the same whoever is selected, so a player who has just ended a turn does not hold them up."""


def on_space(now: Situation, view: View, rolls: Answers | None = None) -> Request:
    """The obvious step, after asking whatever it needs. A typed roll at a fork always means a climb."""
    step, who = Submit(Next(now.selected), rolls), now.table.next_up(now.selected)
    if view.prompt.opens and view.prompt.who is not None and not rolls:
        return one_action(replace(now, selected=view.prompt.who), view.prompt.opens)
    if who is not None and (view.prompt.ways or now.typed) and not now.table[who].down:
        return by_a_way(now, who, step)
    return step


class ClimbPrompt(Prompt):
    """While the GM types, a player's step changes nothing here, and its question waits."""

    def __init__(self, desk: Desk, screen: BaseScreen, box: QuestionBox, log: HazardLog) -> None:
        super().__init__(screen.keymap, screen.message_line, box, log)
        self._desk, self._controller, self._screen = desk, desk.controller, screen
        self._is_aimed = False
        """The request in hand was made for the selected creature."""
        self._step: SavedStep | None = None
        self._by_key = {key_name(key): control for key, control in screen.keymap.by_key.items()}

    @property
    def situation(self) -> Situation:
        return Situation(self._controller.session.state, self._desk.selected, self._keys, self.rolls)

    # The keys that play

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        control = str(parameters[0]) if action in ("ruling", "act") else action
        return action in ("press", "choose") or self._screen.check_action(control, ())

    async def on_key(self, event: events.Key) -> None:
        """The keys of the rules' actions depend on the game, so they cannot be among the screen's bindings."""
        control, keys = self._by_key.get(event.key), self._keys
        if control and control.is_action and not self.field.check_consume_key(event.key, event.character):
            event.stop()
            await self._screen.run_action(control.action)
        elif control or event.key == "escape" or self.field.check_consume_key(event.key, event.character):
            return
        elif event.is_printable and self.rolls:  # Left out, it would turn 2*5 into 25.
            self.field.insert_text_at_cursor(str(event.character))
        elif event.key in ("left", "right"):
            self._screen.say(f"Arrows never change the game. {keys['easier']} and {keys['steeper']} change the angle.")
        else:
            pressed = event.character if event.is_printable else event.key
            self._screen.say(f'"{pressed}" does nothing here. {keys["help"]} lists the keys.')

    def action_next(self, app_rolls: bool = False) -> None:
        assert self.view
        self._play_on(on_space(self.situation, self.view, (None,) if app_rolls and not self.rolls else None))

    def action_auto(self, app_rolls: bool = False) -> None:
        self._play_on(Submit(Perform(RollTheRest(), app_rolls=app_rolls)))

    def action_onward(self) -> None:
        if self.view and self.view.finished and self.rolls:
            raise Refusal("The climb is over, so there is nowhere to go on to.")
        self._play_on(Submit(Perform(Onward())))

    def action_do(self) -> None:
        self.follow(ActionMenu(self.situation), is_aimed=True)

    def action_act(self, name: str) -> None:
        self.follow(one_action(self.situation, name), is_aimed=True)

    def action_ruling(self, name: str) -> None:
        from topout.ui.screens.play.menus.rulings import RULINGS

        self.follow(RULINGS[name](self.situation), name not in _FOR_NOBODY_SELECTED)

    def action_surface(self, key: str, option: str) -> None:
        from topout.ui.screens.play.menus.rulings import set_surface

        self.follow(set_surface(self.situation, key, option), is_aimed=True)

    def action_stunt(self, name: str, text: str, free: bool) -> None:
        from topout.ui.screens.play.menus.stunts import stunt_form

        self._screen.ask(stunt_form(self._screen, self.situation, self.follow, name, text, free))

    def action_command(self) -> None:
        self.follow(CommandQuestion(self.situation, self._screen.keymap, self._screen.app.history))

    def action_reroll(self) -> None:
        self.follow(Submit(TypedLine("reroll")))

    def action_undo(self) -> None:
        if self.question:
            self.handle("escape")
        else:
            self.follow(Undo())

    def action_redo(self) -> None:
        self.follow(Redo())

    def action_restore(self) -> None:
        self.follow(Restore())

    def _play_on(self, request: Request) -> None:
        """Once all is over, the keys that play on keep the recap in view, and open no empty rounds."""
        if self.view and self.view.finished and not (self.rolls or self.view.prompt.opens):
            self._show_ending()
        else:
            self.follow(request, is_aimed=True)

    def _show_ending(self) -> None:
        (recap,) = recaps_of([self._controller.session.save])
        self.aside = partial(recap_panel, recap.title, recap.paragraphs, self._keys["recap"])

    # Requests

    def follow(self, request: Request, is_aimed: bool = False) -> None:
        self._is_aimed = is_aimed
        match request:
            case Command():
                self.follow(Submit(Perform(request)), is_aimed)
            case Submit(intent, prepares=True):
                self._submit(intent, prepares=True)
            case Submit(intent, rolls):
                typed = self.rolls if rolls is None else ""
                self.forget_rolls()  # Even if they are refused, to be typed afresh and not added to.
                self._submit(replace(intent, rolls=read_rolls(self.situation.table, typed) if typed else rolls or ()))
            case Intent():
                self._submit(request)
            case PromptQuestion():
                self.ask(request)
                self._catch_up()
            case Picker():
                self._screen.ask(request, self.follow)
            case FillIn(title, fields, texts, command, required):
                from topout.ui.dialogs.form import Form

                self._screen.ask(
                    Form(title, fields, texts, lambda new: self.follow(Perform(command(new), app_rolls=True)), required)
                )
            case RunAction(action):
                self._screen.call_later(self._screen.run_action, action)
            case _:
                self.follow(request(), is_aimed)

    def _submit(self, intent: Intent, prepares: bool = False) -> None:
        try:
            self._desk.submit(intent, self._is_aimed, prepares)
        except Warned as warning:
            go_on = Choice[Request]("Yes, go on", replace(intent, insists=True))
            question = KeyMenu("Give away a secret?", {"n": Choice("No, stay here", NOTHING), "y": go_on})
            question.label = str(warning)
            self.follow(question)

    def settle(self, question: PromptQuestion, answer: str | None) -> None:
        """A refused roll is typed afresh. The : line and a list close, as Up or the same key brings them back."""
        try:
            if answer is not None:
                self.follow(question.answer(answer), self._is_aimed)
            elif isinstance(question, RollQuestion | FallQuestion | ResultQuestion):
                self.follow(Cancel(question.asked.id))
        except Refusal as refusal:
            if isinstance(question, Ask) and not isinstance(refusal, Overtaken):
                self.ask(question, answer)
            raise
        finally:
            self._catch_up()

    # Following the climb

    def follow_update(self, update: Update) -> None:
        before, step = self._step, self._controller.session.now
        if step is not before:
            ends = bool(
                before and step.number > before.number and Table(step.state).over and not Table(before.state).over
            )
            self.unread.follow(before, step, ends)
            self._step = step
            self.redraw()  # A step that only says something leaves the view as it was.
            if ends:
                self._show_ending()
        if self._shows_the_steps_question and not self._has_typed:
            self.close()  # It has been answered, or is asked afresh.
        self._catch_up()

    @property
    def _shows_the_steps_question(self) -> bool:
        return isinstance(self.question, RollQuestion | FallQuestion | ResultQuestion)

    @property
    def _has_typed(self) -> bool:
        return self.field.value not in ("", self.question.offer if self.question else "")

    @on(Input.Changed)
    def _catch_up(self) -> None:
        """The step's open question is asked whenever the prompt is free."""
        self._desk.set_typing(self._has_typed if self._shows_the_steps_question else self.is_in_use)
        if (asked := self._controller.question) and not (self.question or self._desk.is_behind):
            keymap, waiting = self._screen.keymap, self._controller.waiting
            if kind := {"fall": FallQuestion, "result": ResultQuestion}.get(asked.kind):
                self.ask(kind(asked, keymap))
            else:
                texts = to_read(waiting.so_far) if waiting and asked.rolls else ()
                self.ask(RollQuestion(asked, keymap, Table(self._controller.session.state), texts))

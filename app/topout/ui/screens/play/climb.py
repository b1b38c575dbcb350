"""The GM's screen, as far as the game goes: the selection, undo, rerolls, the : line and the ending."""

from functools import partial

from textual import events

from topout.climb.attempts import edits_only
from topout.climb.playback import recap_of
from topout.render.panels.choices import recap_panel
from topout.storage.records import SavedStep
from topout.ui.input.keyboard import key_name
from topout.ui.screens.play.menus.rulings import set_surface
from topout.ui.screens.play.questions import CommandQuestion, ListQuestion
from topout.ui.screens.play.steps import StepsScreen
from topout_rules import Refusal, Table


class ClimbScreen(StepsScreen):
    def on_mount(self) -> None:
        self.watch(self, "step", self._show_recap_at_the_end, init=False)

    def _show_recap_at_the_end(self, before: SavedStep, step: SavedStep) -> None:
        if step.number > before.number and Table(step.state).finished and not Table(before.state).finished:
            self._show_recap()

    def _show_recap(self) -> None:
        self.prompt.aside = partial(recap_panel, recap_of(self.session.save), self.keymap.labels["recap"])

    def play_on(self, name: str) -> None:
        """Once all is over, the keys that play on keep the recap in view, and open no empty rounds."""
        if self.view and self.view.finished and not self.prompt.rolls:
            self._show_recap()
        else:
            super().play_on(name)

    async def on_key(self, event: events.Key) -> None:
        if self.prompt.field.check_consume_key(event.key, event.character):
            return
        control = next((one for key, one in self.keymap.by_key.items() if key_name(key) == event.key), None)
        if control and control.action.startswith("deed("):
            event.stop()
            await self.run_action(control.action)
        if control or event.key == "escape":
            return
        keys = self.keymap.labels
        if event.key in ("left", "right"):
            self.say(f"Arrows never change the game. {keys['easier']} and {keys['steeper']} change the angle.")
        elif event.is_printable and self.prompt.rolls:  # Left out, it would turn 2*5 into 25.
            self.prompt.field.insert_text_at_cursor(str(event.character))
        else:
            pressed = event.character if event.is_printable else event.key
            self.say(f'"{pressed}" does nothing here. {keys["help"]} lists the keys.')

    def action_prompt_key(self, key: str) -> None:
        self.prompt.handle(key)

    def action_prompt_choice(self, place: int) -> None:
        if isinstance(self.prompt.question, ListQuestion):
            self.prompt.question.marked = place
            self.prompt.handle("enter")

    def action_command(self) -> None:
        self.prompt.ask(CommandQuestion(self.situation, self.app.history))

    def action_select(self, who: int) -> None:
        if not self.is_busy():
            self.selected = who

    def action_down(self) -> None:
        self._select_neighbour(1)

    def action_up(self) -> None:
        self._select_neighbour(-1)

    def _select_neighbour(self, step: int) -> None:
        order = Table(self.session.state).order
        self.selected = order[(order.index(self.selected) + step) % len(order)]

    def action_surface(self, key: str, option: str) -> None:
        if not self.is_busy():
            with self.showing_refusals():
                self.follow(set_surface(self.situation, key, option))

    def action_reroll(self) -> None:
        self.take(self.session.reroll((), self.table_dice), self.typed_rolls())

    def action_undo(self) -> None:
        if self.prompt.question:
            self.prompt.handle("escape")
        else:
            self._travel(-1, "undo", "Undone")

    def action_redo(self) -> None:
        self._travel(1, "redo", "Redone")

    def _travel(self, steps: int, verb: str, done: str) -> None:
        before = self.session.now
        if not self.session.travel(steps):
            raise Refusal(f"There is nothing to {verb}.")
        step = before if steps < 0 else self.session.now
        if self.session.state.hide_targets and edits_only(self.session.save.attempt(step.number), "hide_targets"):
            self.say(f"Targets and odds are withheld. Only you can show them, with {self.keymap.labels['share']}.")
        else:
            self.say(f"{done}: {step.entries[0].sentence}" if step.entries else f"{done}.")
        self.follow_session()

    def action_restore(self) -> None:
        self.session.restore()
        self.follow_session()

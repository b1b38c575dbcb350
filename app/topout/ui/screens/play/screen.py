"""The GM's screen. Key → request → intent → controller → its signal → reactives → widgets."""

from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from topout.choices import Then
from topout.climb.controller import Change, Controller
from topout.climb.intents import GM, Next, Perform, Redo, Reroll, Restore, Undo
from topout.climb.playback import recap_of
from topout.climb.session import Session
from topout.controls.control import Control
from topout.controls.keymap import KeyHint, Keymap
from topout.controls.play import PLAY, features_of, play_controls
from topout.render.panels.choices import recap_panel
from topout.render.panels.layout import message_rows
from topout.render.panes import Size
from topout.settings import Settings
from topout.storage import improvised
from topout.storage.records import SavedStep
from topout.ui.input.keyboard import key_name
from topout.ui.routes import OpenForecast, OpenReplay
from topout.ui.screens.base import BaseScreen, bindings
from topout.ui.screens.play import leaving, showing, status
from topout.ui.screens.play.advice import AdviceSeeker
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.command_line import CommandQuestion
from topout.ui.screens.play.help import help_pages, keys_in_the_list, stray_key_words, why_not_now
from topout.ui.screens.play.menus.deeds import deed, what_do_they_do
from topout.ui.screens.play.menus.rulings import set_surface
from topout.ui.screens.play.requests import Situation, Submit
from topout.ui.screens.play.seating import PhoneKeeper
from topout.ui.screens.play.step_questions import OPEN_IN_A_FALL, view_while_asking
from topout.ui.widgets.climb import ClimbPanels
from topout.ui.widgets.question_box import QuestionBox
from topout_rules import Question, Refusal, Table
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.core.registry import rules_called
from topout_rules.view.climb import view_of
from topout_rules.view.shapes import View

if TYPE_CHECKING:
    from topout.ui.screens.importing import Importer


class PlayScreen(BaseScreen):
    # With no text selected, the first binding stands aside, and Ctrl+C quits.
    BINDINGS = [Binding("ctrl+c,super+c", "copy_text", show=False), *bindings(PLAY)]
    AUTO_FOCUS = "Prompt TextField"
    SAVE_CHECK_SECONDS = 2.0
    ADVISES = True

    step: var[SavedStep | None] = var(None, init=False)
    selected = var(0, init=False)
    """The id of a climber or a foe."""
    waiting: var[Question | None] = var(None, init=False)
    view: var[View | None] = var(None)
    save_error = var("", init=False)
    table_dice = var(False, init=False)

    def __init__(self, session: Session, settings: Settings | None = None) -> None:
        self._settings = settings or self.app.settings
        if self._settings.hide_targets:  # The session obeys the settings file, which may not have been writable.
            session.withhold_targets()
        self.session, self.rules = session, rules_called(session.state.rules)
        super().__init__()
        self.controller, self._features = Controller(session, self._settings.table_dice), features_of(self.rules)
        self._by_key = {key_name(key): control for key, control in self.keymap.by_key.items()}
        self.panels = ClimbPanels(lambda: session.save, self.keymap.labels)
        self.box = QuestionBox(lambda: self.panels.region, lambda: self.panels.wall.region.right)
        self.prompt = ClimbPrompt(self.controller, self, self.box)
        self.advice = AdviceSeeker(self.prompt, self)
        self.phones = PhoneKeeper(self.controller, self)
        self.namespaces = {
            "panels": self.panels,
            "log": self.panels.hazard_log,
            "prompt": self.prompt,
            "phones": self.phones,
        }
        view = view_of(session.state)
        self.set_reactive(PlayScreen.step, session.now)
        self.set_reactive(PlayScreen.selected, view.selected)
        self.set_reactive(PlayScreen.view, view)
        self.set_reactive(PlayScreen.table_dice, self._settings.table_dice)

    def make_keymap(self) -> Keymap:
        return Keymap(play_controls(self.rules), self._settings.keys)

    def compose(self) -> ComposeResult:
        with self.panels.data_bind(PlayScreen.step, PlayScreen.view):
            yield self.box
        yield self.message_line
        yield self.prompt.data_bind(PlayScreen.view, PlayScreen.table_dice)
        yield self.advice.data_bind(PlayScreen.step)
        yield self.phones
        yield self.footer

    def on_mount(self) -> None:
        now = self.session.now
        self.message_line.least_height = message_rows(Size(*self.app.size))
        self.remember_choice("rules", now.state.rules)
        if now.number == 0 and (notices := [entry.sentence for entry in now.entries if entry.kind == "notice"]):
            self.say(" ".join(notices))
        self.watch(self.prompt, "question", self._show_hints, init=False)
        self.watch(self.prompt, "unread_rows", self._uncover_the_log, init=False)
        self.watch(self.app, "share_status", self._show_flags)
        self.watch(self.phones, "flags", self._show_flags, init=False)
        self.controller.listeners.append(self._follow_change)
        if self.app.sharing.resume(self.session.path):
            self.say(status.resumed_words(self.app.sharing.lan, self.keymap.labels["share"]))
        self.controller.open()
        self.set_interval(self.SAVE_CHECK_SECONDS, self.controller.check_save)
        if self.ADVISES and now.state.round == 1:
            self.advice.start()

    def on_unmount(self) -> None:
        self.session.close()
        self.app.parting_words += self.session.take_notices()

    def on_resize(self) -> None:
        self.message_line.least_height = message_rows(Size(*self.app.size))
        self.call_after_refresh(self.prompt.redraw)

    # Following the climb

    def _follow_change(self, change: Change) -> None:
        """The selection goes to whoever is up, unless the GM is preparing or typing something for it."""
        table, is_new = Table(self.session.state), self.step is not self.session.now
        is_held = self.prompt.is_preparing if change.who == GM else self.prompt.is_in_use
        if is_new and not (self.selected in table.creatures and (is_held or table.active is None)):
            self.set_reactive(PlayScreen.selected, table.whoever_is_up)
        if is_new:  # Quietly, so that the view is made once.
            self.set_reactive(PlayScreen.waiting, self.controller.waiting)
        self.step, self.waiting = self.session.now, self.controller.waiting
        self.prompt.follow_change(change)
        if change.notice:
            self.say(f"{change.notice} {self.keymap.labels[change.control]}." if change.control else change.notice)
        self.save_error = self.session.save_error
        self.app.sharing.follow(self.session.path)
        self.remember_choice("hide_targets", self.session.state.hide_targets)  # For the next wall and launch.

    def watch_step(self, before: SavedStep, step: SavedStep) -> None:
        self._show_view()
        if step.number > before.number and self.view and self.view.finished and not Table(before.state).over:
            self._show_ending()

    def _show_view(self) -> None:
        self.panels.so_far = tuple(self.waiting.so_far) if self.waiting else ()
        if self.waiting:
            self.view = view_while_asking(self.waiting)
        elif self.step:
            self.view = view = view_of(self.step.state, self.selected)
            self.session.select_out_of_turn(None if view.prompt.who == view.active else view.prompt.who)

    watch_selected = watch_waiting = _show_view

    def _show_ending(self) -> None:
        self.prompt.aside = partial(recap_panel, recap_of(self.session.save), self.keymap.labels["recap"])

    def watch_save_error(self, error: str) -> None:
        if error:
            self.refuse(status.not_saved(error, self.keymap.labels))
        self._show_flags()
        self._show_hints()

    def watch_table_dice(self, asking: bool) -> None:
        self.controller.table_dice = asking
        self.say(status.who_rolls(asking, self.keymap.labels))
        self.remember_choice("table_dice", asking)
        self._show_flags()

    def _show_flags(self) -> None:
        sharing = (*self.phones.flags, *status.sharing_flags(self.app.share_status))
        self.panels.flags = status.header_flags(self.save_error, sharing, self.table_dice)

    def _uncover_the_log(self, rows: int) -> None:
        self.panels.hazard_log.covered_rows = rows

    def _show_hints(self) -> None:
        self.footer.hints = self.hints()

    # Keys, the palette and help

    @property
    def situation(self) -> Situation:
        return Situation(self.session.state, self.selected, self.keymap.labels, self.prompt.rolls)

    def features(self) -> frozenset[str]:
        return self._features

    def hints(self) -> tuple[KeyHint, ...]:
        if self.prompt.question:
            return self.prompt.question.hints
        return (*status.save_hints(self.save_error, self.keymap.labels), *super().hints())

    def keys_for(self, control: Control) -> list[str]:
        return keys_in_the_list(self.rules, self.keymap, control) or super().keys_for(control)

    def why_not_now(self, control: Control) -> str:
        return why_not_now(self.situation, control)

    def help_pages(self) -> dict[str, str]:
        return help_pages(self.situation, self.key_topics())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys go to an open question, but a click could act behind its back."""
        if self.prompt.question and action not in (*OPEN_IN_A_FALL, "take_hint", "copy_text"):
            self.say("Answer the question first, or press Esc.")
            return False
        return super().check_action(str(parameters[0]) if action in ("ruling", "deed") else action, ())

    async def on_key(self, event: events.Key) -> None:
        """The keys of the rules' actions depend on the game, so they cannot be among the class's bindings."""
        if self.prompt.field.check_consume_key(event.key, event.character):
            return
        control = self._by_key.get(event.key)
        if control and control.is_deed:
            event.stop()
            await self.run_action(control.action)
        elif control or event.key == "escape":
            return
        elif event.is_printable and self.prompt.rolls:  # Left out, it would turn 2*5 into 25.
            self.prompt.field.insert_text_at_cursor(str(event.character))
        else:
            self.say(stray_key_words(str(event.character) if event.is_printable else event.key, self.keymap.labels))

    # Playing

    def _play_on(self, request: Submit) -> None:
        """Once all is over, the keys that play on keep the recap in view, and open no empty rounds."""
        if self.view and self.view.finished and not self.prompt.rolls:
            self._show_ending()
        else:
            self.prompt.follow(request)

    def action_next(self) -> None:
        prompt = self.view.prompt if self.view else None
        if prompt and prompt.opens and prompt.who is not None:
            self.selected = prompt.who
            self.action_deed(prompt.opens)
        else:
            self._play_on(Submit(Next(self.selected)))

    def action_roll(self) -> None:
        self._play_on(Submit(Next(self.selected), None if self.prompt.rolls else (None,)))

    def action_auto(self, app_rolls: bool = False) -> None:
        if (who := Table(self.session.state).active) is not None:
            self.selected = who
        self._play_on(Submit(Perform(RollTheRest(), app_rolls=app_rolls)))

    def action_onward(self) -> None:
        if self.view and self.view.finished and self.prompt.rolls:
            raise Refusal("The climb is over, so there is nowhere to go on to.")
        self._play_on(Submit(Perform(Onward())))

    def action_do(self) -> None:
        self.prompt.follow(what_do_they_do(self.situation))

    def action_deed(self, name: str) -> None:
        self.prompt.follow(deed(self.situation, name))

    def action_ruling(self, name: str) -> None:
        from topout.ui.screens.play.menus.by_name import RULINGS

        self.prompt.follow(RULINGS[name](self.situation))

    def action_surface(self, key: str, option: str) -> None:
        self.prompt.follow(set_surface(self.situation, key, option))

    def action_command(self) -> None:
        self.prompt.ask(CommandQuestion(self.situation, self.keymap, self.app.history))

    def action_reroll(self) -> None:
        self.prompt.follow(Submit(Reroll()))

    def action_undo(self) -> None:
        if self.prompt.question:
            self.prompt.handle("escape")
        else:
            self.prompt.follow(Undo())

    def action_redo(self) -> None:
        self.prompt.follow(Redo())

    def action_restore(self) -> None:
        self.prompt.follow(Restore())

    def action_select(self, who: int) -> None:
        self.selected = who

    def action_select_next(self, step: int) -> None:
        order = Table(self.session.state).order
        self.selected = order[(order.index(self.selected) + step) % len(order)]

    def action_take_advice(self) -> None:
        self.advice.take()

    # Beyond the game

    def importer(self) -> "Importer":
        from topout.ui.screens.play.importing import ClimbImporter

        return ClimbImporter(self, self.session, self.prompt)

    def take_paste(self, event: events.Paste) -> bool:
        return self.importer().take_paste(event)

    def action_import(self) -> None:
        self.importer().choose_files()

    def action_monster(self, name: str, preview: bool) -> None:
        self.importer().add_monster(name, preview)

    def action_forecast(self) -> None:
        self.post_message(OpenForecast(self.session.state, self.advice.apply))

    def action_copy_text(self) -> None:
        super().action_copy_text()
        self.clear_selection()
        self.say("Copied.")

    def action_recap(self) -> None:
        showing.show_recap(self, self.session.save)

    def action_save_party(self) -> None:
        from topout.ui.dialogs.parties import ask_to_save_party  # The app starts sooner without a TOML writer.

        ask_to_save_party(self, self.session.save.party())

    def action_keep_wall(self) -> None:
        self.say(f"This wall is kept among your scenes, as {improvised.keep(self.session.state).stem}.")

    def action_share(self) -> None:
        showing.share(self, self.session, self.prompt, self.phones)

    def action_export(self, typed: str = "") -> None:
        from topout.ui.screens.play.exporting import export_from

        export_from(self, self.session.save, typed)

    def action_replay(self) -> None:
        self.post_message(OpenReplay(self.session.save.copy()))

    def action_save(self, typed: str = "") -> None:
        leaving.save_elsewhere(self, self.controller, typed)

    def action_menu(self) -> None:
        leaving.go_to_start(self)

    def action_next_wall(self) -> None:
        leaving.go_to_next_wall(self, self.session.save.party())

    def before_leaving(self, then: Then) -> None:
        leaving.unless_unsaved(self, self.controller, then)

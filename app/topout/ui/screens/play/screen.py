"""The GM's screen. Key → request → intent → controller → its signal → reactives → widgets."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from topout.choices import Choice, Then
from topout.climb import GM, Controller, Desk, Session, Update
from topout.controls import PLAY, Control, KeyHint, Keymap, LastResort, Topic, features_of, play_controls
from topout.render import Row, Size, Span
from topout.render.panels import message_rows
from topout.render.panels.legend import legend
from topout.settings import Settings
from topout.storage import SAVE_SUFFIX, SavedStep, free_path, game_files, keep_improvised, typed_path
from topout.ui.base_app import OpenStart
from topout.ui.dialogs import PathDialog
from topout.ui.screens.base import BaseScreen, bindings
from topout.ui.screens.play.advice import AdviceSeeker
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.menus.actions import one_action
from topout.ui.screens.play.questions import OPEN_IN_A_FALL, view_while_asking
from topout.ui.screens.play.requests import preparing
from topout.ui.widgets import ClimbPanels, QuestionBox
from topout.web.host import Host
from topout_rules import (
    EditScene,
    Party,
    Refusal,
    Table,
    View,
    actions_of,
    listed,
    printable,
    rested,
    rules_help,
    rules_of,
    verbs_of,
    view_of,
)

if TYPE_CHECKING:
    from topout.climb.phones import Phones
    from topout.ui.screens.importing import Importer


class PlayScreen(BaseScreen):
    # With no text selected, the first binding stands aside, and Ctrl+C quits.
    BINDINGS = [Binding("ctrl+c,super+c", "copy_text", show=False), *bindings(PLAY)]
    AUTO_FOCUS = "Prompt TextField"
    ADVISES = True

    step: var[SavedStep | None] = var(None, init=False)
    view: var[View | None] = var(None)
    save_error = var("", init=False)
    table_dice = var(False, init=False)

    def __init__(self, session: Session, settings: Settings | None = None) -> None:
        self._settings = settings or self.app.settings
        if self._settings.hide_targets:  # The session obeys the settings file, which may not have been writable.
            session.withhold_targets()
        self.session, self.rules = session, rules_of(session.state)
        super().__init__(Keymap(play_controls(self.rules), self._settings.keys))
        self.controller, self.features = Controller(session, self._settings.table_dice), features_of(self.rules)
        self.panels = ClimbPanels(lambda: session.save, self.keymap.labels)
        self.box = QuestionBox(lambda: self.panels.region, lambda: self.panels.wall.region.right)
        self.desk = Desk(self.controller)
        self.prompt = ClimbPrompt(self.desk, self, self.box, self.panels.hazard_log)
        self.advice = AdviceSeeker(self.prompt, self)
        self._passing: Row = ()
        """A notice that the players' next step puts away."""
        self.namespaces = {
            "panels": self.panels,
            "log": self.panels.hazard_log,
            "prompt": self.prompt,
            "advice": self.advice,
        }
        self.set_reactive(PlayScreen.step, session.now)
        self.set_reactive(PlayScreen.view, view_of(session.state))
        self.set_reactive(PlayScreen.table_dice, self._settings.table_dice)

    def compose(self) -> ComposeResult:
        with self.panels.data_bind(PlayScreen.step, PlayScreen.view):
            yield self.box
        yield self.message_line
        yield self.prompt.data_bind(PlayScreen.view, PlayScreen.table_dice)
        yield self.advice.data_bind(PlayScreen.step)
        yield self.footer

    def on_mount(self) -> None:
        now = self.session.now
        self.message_line.least_height = message_rows(Size(*self.app.size))
        if not now.state.game or now.state.rules in game_files():  # One beside its scene is not always found.
            self.remember_choice("rules", now.state.rules)
        if now.number == 0 and (notices := [entry.sentence for entry in now.entries if entry.kind == "notice"]):
            self.say(" ".join(notices))
        self.watch(self.prompt, "question", self._show_hints, init=False)
        self.controller.listeners.append(self._follow)
        self.app.host.open_climb(self.controller)
        if self.ADVISES and now.state.round == 1:
            self.advice.start()

    def on_unmount(self) -> None:
        self.app.host.close_climb(self.controller)
        self.app.parting_words += self.session.take_notices()
        if self.controller.held:
            self.app.parting_words.append("What you entered while the last question was open has not been done.")

    def on_resize(self) -> None:
        self.message_line.least_height = message_rows(Size(*self.app.size))
        self.call_after_refresh(self.prompt.redraw)

    # Following the climb

    def _follow(self, update: Update) -> None:
        if update.who is not None:
            self.step = self.session.now
            self._show_view()
            self.prompt.follow_update(update)
            if update.who != GM and self.message_line.notice == self._passing:
                self.message_line.notice = ()
        if update.notice:
            self.say(f"{update.notice} {self.keymap.labels[update.control]}." if update.control else update.notice)
            self._passing = self.message_line.notice if update.is_passing else ()
        self.save_error = self.session.save_error
        self._show_flags()
        # For the next wall and launch.
        self.remember_choice("hide_targets", self.session.state.hide_targets)
        self.remember_choice("players_act", self.app.host.phones is not None)
        self.remember_choice("allow_hosts", self.app.host.sharing.host_names)

    def _show_view(self) -> None:
        waiting = self.controller.waiting
        self.panels.wall.falling = waiting.falling if waiting else ()
        self.panels.so_far = tuple(waiting.so_far) if waiting else ()
        self.view = view_while_asking(waiting) if waiting else view_of(self.session.state, self.desk.selected)

    def watch_save_error(self, error: str) -> None:
        if error:
            key = self.keymap.labels["save"]
            self.refuse(Refusal(f"Steps are not being saved. {error} Play on, and press {key} to save elsewhere."))
        self._show_hints()

    def watch_table_dice(self, asking: bool) -> None:
        self.controller.table_dice, one, rest = asking, self.keymap.labels["roll"], self.keymap.labels["roll_rest"]
        asks = f"Table dice: the app asks for players' rolls. {one} rolls one for them, and {rest} all the rest."
        self._follow(Update(None, asks if asking else "The app rolls the dice."))
        self.remember_choice("table_dice", asking)

    def _show_flags(self) -> None:
        unsaved = [Span(" NOT SAVED ", "danger bold reverse")] if self.save_error else []
        dice = [Span("table dice", "info")] if self.table_dice else []
        sharing = [*_sharing_flags(self.app.host)] or [
            Span(f"{self.keymap.labels['share']} for phones", "muted", "share")
        ]
        self.panels.flags = (*unsaved, *sharing, *dice)

    def _show_hints(self) -> None:
        self.footer.hints = self.hints()

    # Keys, the palette and help

    def hints(self) -> tuple[KeyHint, ...]:
        if self.prompt.question:
            return self.prompt.question.hints
        unsaved = [KeyHint(self.keymap.labels["save"], "NOT SAVED: save elsewhere", "save")] if self.save_error else []
        return (*unsaved, *super().hints())

    def keys_for(self, control: Control) -> list[str]:
        """For an action with no key of its own: the one that opens the list, and then its letter there."""
        kind = actions_of(self.rules).get(control.id)
        if kind and kind.letter and not self.keymap.names[control.id]:
            return [f"{self.keymap.labels['do']} {kind.letter}"]
        return super().keys_for(control)

    def why_not_now(self, control: Control) -> str:
        try:
            if control.is_action:
                one_action(self.prompt.situation, control.id)
        except Refusal as refusal:
            return printable(str(refusal))
        return ""

    def more_to_find(self) -> tuple[Sequence[Control], LastResort]:
        from topout.prepare.stunts import form_action, ready_stunts

        def try_it(typed: str) -> Control:
            return Control("", "", f"Try “{printable(typed)}” as a stunt", runs=form_action(text=f"tries {typed}"))

        return list(ready_stunts(self.prompt.situation.table, self.desk.selected)[0]), try_it

    def help_pages(self) -> dict[str, str | list[Topic]]:
        (heading, terms), *others = self.key_topics()
        typed_rolls = ("digits, enter", "The same step with a player's own roll")
        usages = [(verb.usage, verb.summary) for verb in verbs_of(self.rules).values()]
        usages.append(("reroll [ROLL…]", "Take the last step again with new dice"))
        return {
            "Legend": legend(view_of(self.session.state)),
            "Keys": [(heading, [terms[0], typed_rolls, *terms[1:]]), *others],
            "Rules": f"{self.rules.help}\n\n{rules_help(self.rules)}",
            "Commands": [(f"After {self.keymap.labels['command']}", usages)],
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys go to an open question, but a click could act behind its back."""
        if self.prompt.question and action not in (*OPEN_IN_A_FALL, "take_hint", "copy_text"):
            self.say("Answer the question first, or press Esc.")
            return False
        return super().check_action(action, ())

    def action_select(self, who: int) -> None:
        self.desk.select(who)
        self._show_view()

    def action_select_next(self, step: int) -> None:
        order = Table(self.session.state).order
        self.action_select(order[(order.index(self.desk.selected) + step) % len(order)])

    # Beyond the game

    def importer(self) -> "Importer":
        from topout.ui.screens.play.importing import ClimbImporter

        return ClimbImporter(self, self.session, self.prompt)

    def action_monster(self, name: str, preview: bool) -> None:
        self.importer().add_monster(name, preview)

    def action_forecast(self) -> None:
        from topout.ui.screens.forecast import ForecastScreen

        self.app.push_screen(ForecastScreen(self.session.state, self.advice.apply))

    def action_copy_text(self) -> None:
        super().action_copy_text()
        self.clear_selection()
        self.say("Copied.")

    def action_recap(self) -> None:
        from topout.export.as_md import recap_markdown
        from topout.ui.dialogs.help import HelpScreen  # Markdown is slow to import, and the app starts without it.

        self.ask(HelpScreen({"The story so far": recap_markdown(self.session.save)}, "Recap"))

    def action_save_party(self) -> None:
        from topout.ui.screens.parties import ask_to_save_party  # The app starts sooner without a TOML writer.

        ask_to_save_party(self, self.session.save.party())

    def action_keep_wall(self) -> None:
        self.say(f"This wall is kept among your scenes, as {keep_improvised(self.session.state).stem}.")

    def action_export(self, typed: str = "") -> None:
        from topout.ui.screens.play.exporting import export_from

        export_from(self, self.session.save, typed)

    def action_replay(self) -> None:
        from topout.ui.screens.viewing import ReplayScreen

        self.app.push_screen(ReplayScreen(self.session.save.copy()))

    def action_save(self, typed: str = "") -> None:
        session, save = self.session, self.controller.save_as
        if typed:
            save(typed_path(typed))
        else:
            about = session.save_error or f"Every step is already saved in {session.path}."
            self.ask(PathDialog("Save the climb as", save, free_path(Path(), session.state.title, SAVE_SUFFIX), about))

    def action_menu(self, party: Party | None = None, condition: str = "") -> None:
        self.leave(partial(self.post_message, OpenStart(party, condition)))

    def action_next_wall(self) -> None:
        party = self.session.save.party()
        choices = [
            Choice("Just as they are now", partial(self.action_menu, party, "as they are"), "but spells end"),
            Choice("After a full recovery", partial(self.action_menu, rested(party), "fully recovered")),
        ]
        self.menu("Take this party to the next wall", choices)

    def before_leaving(self, then: Then) -> None:
        self.controller.check_save()
        if self.session.save_error:
            save = Choice[Then]("Save it elsewhere", self.action_save)
            self.menu("This climb is not saved", [save, Choice("Leave and lose it", then)])
        else:
            then()

    # Sharing

    def action_share(self) -> None:
        from topout.ui.dialogs.share import ShareDialog

        def hide_targets(hidden: bool) -> None:
            self.prompt.follow(preparing(EditScene({"hide_targets": hidden})))

        if self.session.path is None:
            raise Refusal(f"The players' page follows the save. Press {self.keymap.labels['save']} to make one first.")
        self.ask(ShareDialog(self.controller, hide_targets, self.action_seats))

    def action_pause_phones(self) -> None:
        phones = self._acting_phones()
        phones.is_paused = not phones.is_paused
        paused = f"The phones are paused, until {self.keymap.labels['pause_phones']} again."
        self.controller.signal(Update(None, paused if phones.is_paused else "The players can act again."))

    def action_seats(self) -> None:
        phones = self._acting_phones()

        def free(who: int, name: str) -> None:
            phones.seats.free(who)
            self.controller.signal(Update(None, f"{name}'s seat is free."))

        def row(who: int, name: str) -> Choice[Then]:
            seated = f"seated, {'connected' if who in phones.awake else 'away'}"
            return Choice(name, partial(free, who, name), seated if who in phones.seats.by_climber else "free")

        rows = [row(climber.id, climber.name) for climber in self.session.state.climbers]
        self.menu("Seats", [Choice("Back to the climb", lambda: None), *rows], about="Choose a seat to free it.")

    def _acting_phones(self) -> "Phones":
        if not (self.app.host.phones and self.app.host.sharing.status):
            raise Refusal(f"The players can only watch. To let them act, press {self.keymap.labels['share']}.")
        return self.app.host.phones


def _sharing_flags(host: Host) -> Iterator[Span]:
    status, phones = host.sharing.status, host.phones
    if status and status.error:
        yield Span(" NOT SHARING ", "danger bold reverse", tooltip=printable(status.error))
    elif status:
        if phones and phones.is_paused:
            yield Span(" PHONES PAUSED ", "warn bold reverse")
        elif phones:
            seated = {who: seat.name for who, seat in phones.seats.by_climber.items()}
            yield Span(f"{len(seated)} seated", "info", tooltip=listed(seated.values()) if seated else "")
            if away := [name for who, name in seated.items() if who not in phones.awake]:
                yield Span(f"{listed(away) if len(away) < 3 else len(away)} away", "warn")
        yield Span(f"sharing, {status.viewers} watching", "info")

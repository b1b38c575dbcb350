"""The climb in play, with the actions that reach beyond the game: the log, files and other screens."""

from functools import partial
from pathlib import Path

from textual.binding import Binding

from topout.choices import Choice, Then
from topout.climb.playback import recap_of
from topout.climb.session import Session
from topout.controls.catalogue import PLAY, Control
from topout.render.panels.legend import legend
from topout.storage.files import SAVE_SUFFIX, free_path, typed_path
from topout.storage.records import Attempt
from topout.ui.dialogs.share import ShareDialog
from topout.ui.dialogs.text import PathDialog
from topout.ui.reference import as_markdown, credits_page, rules_page
from topout.ui.routes import OpenReplay, OpenStart
from topout.ui.screens.base import bindings
from topout.ui.screens.play.advice import PacedScreen
from topout.ui.screens.play.command_line import usages
from topout.ui.screens.play.exporting import export_from
from topout_rules import Refusal
from topout_rules.engine.action import actions_of
from topout_rules.fields.readers import printable
from topout_rules.play.rulings import EditScene
from topout_rules.scene.between_walls import rested
from topout_rules.scene.party import Party
from topout_rules.view.climb import view_of


class PlayScreen(PacedScreen):
    CONTROLS = PLAY
    # With no text selected, the first binding stands aside, and Ctrl+C quits.
    BINDINGS = [Binding("ctrl+c,super+c", "copy_text", show=False), *bindings(PLAY)]

    def __init__(self, session: Session) -> None:
        if self.app.settings.hide_targets:  # The session obeys the settings file, which may not have been writable.
            session.withhold_targets()
        super().__init__(session)

    def on_mount(self) -> None:
        self.watch(self, "step", self._remember_withholding)
        self.remember_choice("rules", self.session.state.rules)
        notices = [entry.sentence for entry in self.session.now.entries if entry.kind == "notice"]
        if notices and self.session.now.number == 0 and not self.message_line.notice:
            self.say(" ".join(notices))

    def _remember_withholding(self) -> None:
        """However it was switched on, it holds for the next wall and the next launch."""
        self.remember_choice("hide_targets", self.session.state.hide_targets)

    def keys_for(self, control: Control) -> list[str]:
        kind = actions_of(self.rules).get(control.id)
        if kind and kind.letter and not self.keymap.names[control.id]:
            return [f"{self.keymap.labels['do']} {kind.letter}"]
        return super().keys_for(control)

    def why_not_now(self, control: Control) -> str:
        try:
            if control.id in actions_of(self.rules):
                self.game_actions[control.id](self.situation)
        except Refusal as refusal:
            return printable(str(refusal))
        return ""

    def help_pages(self) -> dict[str, str]:
        (heading, terms), *others = self.key_topics()
        typed_rolls = ("digits, enter", "The same step with a player's own roll")
        return {
            "Legend": legend(view_of(self.session.state)),
            "Keys": as_markdown([(heading, [terms[0], typed_rolls, *terms[1:]]), *others]),
            "Rules": rules_page(self.rules),
            "Commands": as_markdown([(f"After {self.keymap.labels['command']}", usages(self.rules))]),
            "Credits": credits_page(),
        }

    def before_leaving(self, then: Then) -> None:
        self.session.check_save()
        self.report_saving()
        if self.session.save_error:
            choices: list[Choice[Then]] = [
                Choice("Save it elsewhere", self.action_save),
                Choice("Leave and lose it", then),
            ]
            self.menu("This climb is not saved", choices)
        else:
            then()

    def action_copy_text(self) -> None:
        super().action_copy_text()
        self.clear_selection()
        self.say("Copied.")

    def action_table_dice(self) -> None:
        self.app.settings.table_dice = asking = not self.table_dice
        one, rest = self.keymap.labels["roll"], self.keymap.labels["roll_rest"]
        asks = f"Table dice: the app asks for players' rolls. {one} rolls one for them, and {rest} all the rest."
        self.say(asks if asking else "The app rolls the dice.")
        self.keep_setting("table_dice", asking)
        self.report_saving()

    def action_filter(self) -> None:
        self.panels.hazard_log.next_filter()

    def action_details(self) -> None:
        self.panels.hazard_log.toggle_details()

    def action_recap(self) -> None:
        from topout.export.as_md import recap_markdown
        from topout.ui.dialogs.help import HelpScreen  # Markdown is slow to import, and the app starts without it.

        self.ask(HelpScreen({"The story so far": recap_markdown(recap_of(self.session.save))}, "Recap"))

    def action_expand(self) -> None:
        self.panels.toggle_class("-log-only")

    def action_page_up(self) -> None:
        self.panels.hazard_log.turn_page(-1)

    def action_page_down(self) -> None:
        self.panels.hazard_log.turn_page(1)

    def action_first(self) -> None:
        self.panels.hazard_log.scroll_to(y=0, animate=False)

    def action_last(self) -> None:
        self.panels.hazard_log.scroll_to(y=self.panels.hazard_log.max_scroll_y, animate=False)

    def action_save(self, typed: str = "") -> None:
        def save(path: Path) -> None:
            self.session.save_as(path)
            self.say(f"The climb is saved in {path}, and goes on there.")
            self.report_saving()

        if typed:
            save(typed_path(typed))
        else:
            about = self.session.save_error or f"Every step is already saved in {self.session.path}."
            offer = free_path(Path(), self.session.state.title, SAVE_SUFFIX)
            self.ask(PathDialog("Save the climb as", save, offer, about))

    def action_save_party(self) -> None:
        from topout.ui.dialogs.parties import ask_to_save_party  # The app starts sooner without a TOML writer.

        ask_to_save_party(self, self.session.save.party())

    def action_share(self) -> None:
        def hide_targets(hidden: bool) -> None:
            self.take(Attempt(EditScene({"hide_targets": hidden})), prepares=True)

        if self.session.path is None:
            raise Refusal(f"The players' page follows the save. Press {self.keymap.labels['save']} to make one first.")
        self.ask(ShareDialog(self.session.state.hide_targets, hide_targets))

    def action_export(self, typed: str = "") -> None:
        export_from(self, self.session.save, typed)

    def action_replay(self) -> None:
        self.post_message(OpenReplay(self.session.save.copy()))

    def action_menu(self) -> None:
        self._go_to_start(None, "")

    def action_next_wall(self) -> None:
        party = self.session.save.party()
        choices = [
            Choice("Just as they are now", partial(self._go_to_start, party, "as they are"), "but spells end"),
            Choice("After a full recovery", partial(self._go_to_start, rested(party), "fully recovered")),
        ]
        self.menu("Take this party to the next wall", choices)

    def _go_to_start(self, party: Party | None, condition: str) -> None:
        self.leave(partial(self.post_message, OpenStart(party, condition)))

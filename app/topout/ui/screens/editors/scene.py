"""The scene editor: a list of the scene's parts, beside its wall."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.reactive import var

from topout.choices import Choice, Then
from topout.climb import Session
from topout.controls import EDITOR, features_of
from topout.forecast.forecaster import Adviser
from topout.prepare.editor import SceneEditor, party_skill_form
from topout.prepare.part_kinds import FoeRows
from topout.prepare.parts import Part
from topout.prepare.summaries import foe_of, preview_of
from topout.render import ListRow, Row, Size, Span, wrap
from topout.settings import load_settings
from topout.storage import new_path
from topout.ui.base_app import OpenPlay
from topout.ui.dialogs import FoePicker, PathDialog, Picker
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.screens.editors.stakes import Stakes
from topout.ui.screens.forecast import ForecastScreen
from topout.ui.screens.parties import ask_to_save_party, fit_party, fit_scene, party_choices
from topout.ui.widgets import RowsWidget, WallWidget
from topout.ui.widgets.headed_list import HeadedList
from topout_rules import Kind, Party, Refusal, Scene, party_of, rules_or_default, with_party
from topout_rules.forecast import Figures, Suggestion

_SECONDS_BETWEEN_LOOKS = 0.03


class VerdictLine(RowsWidget):
    DELAY = 0.03
    """Seconds in which a change is drawn, before the work on it starts."""

    scene: var[Scene | None] = var(None)
    verdict: var[Figures | None] = var(None)
    """For this scene, and never for an earlier one."""

    def __init__(self, forecast_key: str) -> None:
        super().__init__()
        self._forecast_key, self._adviser = forecast_key, Adviser(suggests=False)

    def draw(self, size: Size) -> Sequence[Row]:
        lines = wrap([Span("Verdict: ", "bold"), *self._words()], size.width - 2)
        # It keeps its height while it waits, so that the list above it does not jump.
        if self.verdict or not self.scene:
            self.styles.height = len(lines)
        return [(Span(" "), *line) for line in lines]

    def _words(self) -> list[Span]:
        if self.verdict is None:
            return [Span("working it out…" if self.scene else "it needs a wall and a climber.", "muted")]
        if not self.verdict.troubles:
            return [Span(f"{self.verdict.summary}.", "good")]
        remedy = f" {self._forecast_key} suggests what to change."
        if self.verdict.rounds.median is None:  # Its summary has already said why.
            return [Span(f"{self.verdict.summary}.", "warn bold"), Span(remedy, "muted")]
        return [Span(f"{self.verdict.summary}. "), Span(self.verdict.warning, "warn bold"), Span(remedy, "muted")]

    def watch_scene(self, scene: Scene | None) -> None:
        self.verdict = None
        self.redraw()
        self._work_out(scene)

    watch_verdict = RowsWidget.redraw

    @work(exclusive=True)
    async def _work_out(self, scene: Scene | None) -> None:
        if scene is None:
            return
        await asyncio.sleep(self.DELAY)
        self._adviser.ask(scene)
        while self._adviser.busy:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if advice := self._adviser.poll():
                self.verdict = advice.figures

    def on_unmount(self) -> None:
        self._adviser.close()


class EditorScreen(EditingScreen[SceneEditor], controls=EDITOR):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]

    rows: var[Mapping[Part, ListRow]] = var({}, always_update=True)
    playable: var[Scene | None] = var(None)
    """The scene with those who will climb it, once it is finished."""

    def __init__(self, editor: SceneEditor, party: Party | None = None) -> None:
        """A `party` climbs in place of the scene's own, and is not saved in it."""
        super().__init__(editor)
        self._party, self.listing, self._wall = party, HeadedList[Part](), WallWidget()
        self.namespaces = {"listing": self.listing}
        self.verdict_line = VerdictLine(self.keymap.labels["forecast"])

    @classmethod
    def for_file(cls, path: Path | None) -> Self:
        """The editor as the first screen, with a new scene if there is no `path`. It offers any work left unsaved."""
        rules = rules_or_default(load_settings().rules)
        screen = cls(SceneEditor.open(path) if path else SceneEditor.new(rules))
        screen.call_later(screen._offer_unsaved_work)
        return screen

    def compose_body(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(classes="beside-wall"):
            yield self._wall
            yield self.listing.data_bind(EditorScreen.rows)
        yield self.verdict_line.data_bind(scene=EditorScreen.playable)

    def on_mount(self) -> None:
        self.watch(self.listing, "selected", self._preview_part)

    @property
    def part(self) -> Part:
        return self.listing.selected or Part("scene", 0)

    def select(self, part: Part) -> None:
        self.listing.select(part)

    def watch_version(self) -> None:
        self.features = features_of(self.editor.rules)
        self.rows, self.playable = self.editor.rows(), self._scene_to_judge()
        self.message_line.hint = (Span(self._next_step()),)
        self.footer.hints = self.hints()

    def _preview_part(self) -> None:
        part, scene = self.part, self.editor.scene
        creatures = {"climber": scene.climbers, "foe": scene.foes}.get(part.kind)
        selected = creatures[part.index].id if creatures and part.index is not None else None
        self._wall.view = preview_of(scene, selected) if self.editor.version.has_wall else None
        self._wall.section = self.editor.section_at(part)

    def _scene_to_judge(self) -> Scene | None:
        try:
            scene = self.editor.finished()
            return with_party(scene, self._party) if self._party else scene
        except Refusal:
            return None

    def _next_step(self) -> str:
        keys = self.keymap.labels
        if not self.editor.version.has_wall:
            return f"Build the wall from the ground up: {keys['add_section']} adds a section."
        if not self.editor.scene.climbers:
            return f"{keys['add_climber']} adds a climber, and {keys['use_party']} brings a saved party."
        more = f"{keys['add_more']} adds choices and stakes."
        return f"{keys['forecast']} shows how it is likely to go. {keys['play']} plays it. {more}"

    def _offer_unsaved_work(self) -> None:
        if found := self.editor.left_unsaved():
            choices = [Choice(f"Go on with {title}", path) for path, title in found]
            picker = Picker("Some work was left unsaved", choices, about="Esc leaves it for later.")
            self.ask(picker, lambda path: self.take_up(SceneEditor.recovered(path)))

    @on(HeadedList.OptionSelected)
    def action_choose(self) -> None:
        part, scene = self.part, self.editor.scene
        if part == Part("foe", None):
            self.action_add_foe()
        elif part.kind == "more":
            self.action_add_more()
        elif part.kind == "event":
            Stakes(self).edit_event(part.index or 0)
        elif part.kind == "notice" and scene.climbers and (skill := scene.notices[part.index or 0].missing_skill):
            self.show_form(party_skill_form(self.editor, skill))
        else:
            self.fill_in(part)

    def action_add_more(self) -> None:
        Stakes(self).show_menu()

    def action_add_event(self) -> None:
        Stakes(self).add_event()

    def action_add_pattern(self) -> None:
        Stakes(self).add_pattern()

    def action_add(self, kind: Kind) -> None:
        self.fill_in(Part(kind, None))

    def action_add_foe(self) -> None:
        now, start_from = self.editor.version, partial(self.fill_in, Part("foe", None))
        choices: list[Choice[Then]] = [
            Choice("One of your own", start_from),
            *(
                Choice(foe.name, partial(start_from, values), foe_of(now.scene, foe))
                for values, foe in FoeRows().stock(now)
            ),
        ]
        picker = FoePicker("Start from which foe?", choices, lambda *monster: self.importer().add_monster(*monster))
        self.ask(picker, lambda then: then())

    def action_use_party(self) -> None:
        def use(chosen: Path) -> None:
            fit_party(self, chosen, self.editor.rules, lambda party, path: self.editor.use_party(path or party))

        self.ask(Picker("Use which party?", party_choices()), use)

    def action_save_party(self) -> None:
        if not self.editor.scene.climbers:
            raise Refusal("There are no climbers to save yet.")
        ask_to_save_party(self, party_of(self.editor.rules, self.editor.scene.climbers))

    def action_write_as(self) -> None:
        def write(path: Path) -> None:
            self.unless_taken(path, lambda overwrite: self.write(partial(self.editor.save_as, path, overwrite)))

        offer = new_path("scene", self.editor.finished().title, Path())
        self.ask(PathDialog("Save the scene as", self.editor.checked_target, offer), write)

    save_elsewhere = action_write_as

    def action_forecast(self) -> None:
        self._with_scene(lambda scene: self.app.push_screen(ForecastScreen(scene, self.apply_suggestion)))

    def apply_suggestion(self, suggestion: Suggestion) -> None:
        self.editor.apply(suggestion.edits(self._scene_to_judge() or self.editor.finished()))
        self.say(f"Applied: {suggestion.text} {self.keymap.labels['undo']} takes it back.")

    def action_play(self) -> None:
        def play(scene: Scene) -> None:
            if self.editor.path is None and self.editor.unsaved:
                # A new scene harms no file, so it is kept without a question. If the disk refuses, one is asked.
                with suppress(Refusal):
                    self.editor.save()
            self.leave(lambda: self.post_message(OpenPlay(Session.begin(scene, after=self.app.wall_before))))

        self._with_scene(play)

    def _with_scene(self, then: Callable[[Scene], object]) -> None:
        self.editor.finished()
        fit_scene(self, self.editor.draft.text, self.editor.version.folder, self._party, then)

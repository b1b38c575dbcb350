"""Importing into a scene or a party that is being edited."""

from collections.abc import Callable

from topout.choices import Then
from topout.prepare.editor import Editor
from topout.prepare.importing.applying import draft_with
from topout.prepare.importing.creature import Import
from topout.prepare.importing.review import Review
from topout.prepare.parts import Change, Part
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.importing import Importer
from topout_rules.scene.party import sheet_of


class EditorImporter(Importer):
    def __init__(self, screen: BaseScreen, editor: Editor, select: Callable[[Part], None], finish_typing: Then) -> None:
        super().__init__(screen, editor.rules)
        self.editor, self.select, self._finish_typing = editor, select, finish_typing

    def begin_review(self, found: Import) -> tuple[str, Review]:
        self._finish_typing()
        rules, scene = self.rules, self.editor.scene
        sheets = [sheet_of(rules, climber) for climber in scene.climbers]
        return f"Import into {self.editor.title}", Review(rules, sheets, scene if self.editor.kind == "scene" else None)

    def take_in(self, review: Review) -> Then:
        self.editor.change(Change(draft_with(self.editor.version, review.creatures)))
        if (last := review.creatures[-1]).kind == "foe":
            self.select(Part(last.kind, len(self.editor.scene.foes) - 1))
        return lambda: None if self.editor.recovery_error else self.say_what_came(review)

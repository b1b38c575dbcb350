"""A saved party being edited."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from topout.prepare.editor import Editor
from topout.prepare.forms import FormSpec, Values, party_fields
from topout.storage.draft import Draft
from topout.storage.files import data_folder, naming, read_text
from topout.storage.parties import new_party_path
from topout.storage.party_choice import load_party
from topout.storage.scenes import scene_in
from topout.storage.titles import saved, title_in
from topout_rules import Refusal, RuleSet, Scene
from topout_rules.core.fields import Field
from topout_rules.fields.creatures import blank_creature
from topout_rules.fields.writing import texts_of
from topout_rules.names import unused
from topout_rules.scene.party import sheet_of


class PartyEditor(Editor):
    kind = "party"
    selected = 0
    """A change selects the climber that it made or moved."""

    @classmethod
    def new(cls, name: str, rules: RuleSet) -> Self:
        return cls(Draft.of_tables({"title": name, "rules": rules.name}), data_folder("parties"))

    @classmethod
    def open(cls, path: Path) -> Self:
        source = read_text(path)
        with naming(path):
            load_party(path)  # A draft assumes a whole, valid party.
            return cls(Draft.of(source), path.parent, path, source)

    @staticmethod
    def read(draft: Draft, folder: Path) -> Scene:
        """It is read as a scene, on a wall high enough for any climber's height."""
        tables = {"section": {"length": draft.rules.unit.longest}} | draft.tables()
        if "climber" in tables:
            return scene_in(tables, folder)
        return replace(scene_in(tables | {"climber": {"name": "?"}}, folder), climbers=())

    def finished(self) -> Scene:
        if not self.scene.climbers:
            raise Refusal("The party needs a climber first.")
        return self.scene

    def new_path(self) -> Path:
        return new_party_path(self.title)

    @property
    def title(self) -> str:
        return self.written_title or (self.path.stem if self.path else "Party")

    def form(self, index: int | None, fields: Sequence[Field] = ()) -> FormSpec:
        """Some of a climber's fields, or all. With no index, a new climber's."""
        fields = tuple(fields or party_fields(self.rules))
        if index is None:
            texts = texts_of(blank_creature(self.rules, "climber"), fields)
            return FormSpec("New climber", fields, texts, self._add, is_new=True)
        climber = self.scene.climbers[index]
        return FormSpec(climber.name, fields, texts_of(climber, fields), partial(self._edit, index))

    def copy(self, index: int) -> None:
        name = self.unused_name("climber", self.scene.climbers[index].name)
        self.change(self.draft.copied("climber", index).edited("climber", index + 1, {"name": name}))
        self.selected = index + 1

    def move(self, index: int, rows_down: int) -> None:
        if 0 <= index + rows_down < len(self.scene.climbers):
            self.change(self.draft.swapped("climber", index, index + rows_down))
            self.selected = index + rows_down

    def remove(self, index: int) -> None:
        self.change(self.draft.removed("climber", index))

    def save_as_new_party(self) -> Path:
        self.change(self.draft.titled(unused(self.title, map(title_in, saved("parties")))))
        return self._write(self.new_path(), overwrite=False)

    def _add(self, values: Values) -> None:
        # Every main stat is written, so that another game can tell a default that was meant from one that is missing.
        defaults = sheet_of(self.rules, blank_creature(self.rules, "climber"))
        name = self.unused_name("climber", str(values["name"]))
        self.change(self.draft.added("climber", {**defaults, **values, "name": name}))
        self.selected = len(self.scene.climbers) - 1

    def _edit(self, index: int, values: Values) -> None:
        self.change(self.draft.edited("climber", index, values))

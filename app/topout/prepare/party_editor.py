"""A saved party being edited."""

from pathlib import Path
from typing import Self

from msgspec.structs import replace

from topout.prepare.editor import Editor
from topout.prepare.forms import FormStart, Values, party_fields
from topout.prepare.part_kinds import Climbers
from topout.prepare.parts import Revision, Version, read_version
from topout.storage.draft import Draft
from topout.storage.files import data_folder, read_text, refusals_about
from topout.storage.parties import load_party, saved, title_in
from topout.storage.scenes import new_party_path
from topout_rules import Refusal, RuleSet, Scene, unused
from topout_rules.fields import blank_creature
from topout_rules.scene import sheet_of


class _Members(Climbers):
    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        return replace(super().form(now, index, given), fields=party_fields(now.rules))

    def added(self, now: Version, values: Values) -> Revision:
        # Every main stat is written, so that another game can tell a default that was meant from one that is missing.
        return super().added(now, {**sheet_of(now.rules, blank_creature(now.rules, "climber")), **values})


class PartyEditor(Editor):
    kind = "party"
    part_kinds = (_Members(),)

    @classmethod
    def new(cls, name: str, rules: RuleSet) -> Self:
        return cls(Draft.of_values({"title": name, "rules": rules.name}), data_folder("parties"))

    @classmethod
    def open(cls, path: Path) -> Self:
        source = read_text(path)
        with refusals_about(path):
            load_party(path)  # A draft assumes a whole, valid party.
            return cls(Draft.of(source), path.parent, path, source)

    def _read(self, draft: Draft, folder: Path) -> Version:
        return read_version(draft, folder, draft.rules.unit.longest)  # High enough for any climber's height.

    def finished(self) -> Scene:
        if not self.scene.climbers:
            raise Refusal("The party needs a climber first.")
        return self.scene

    def new_path(self) -> Path:
        return new_party_path(self.title)

    @property
    def title(self) -> str:
        return self.version.written_title or (self.path.stem if self.path else "Party")

    def save_as_new_party(self) -> Path:
        self.change(Revision(self.draft.titled(unused(self.title, map(title_in, saved("parties"))))))
        return self._write(self.new_path(), overwrite=False)

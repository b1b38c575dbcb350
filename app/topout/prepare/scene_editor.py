"""A scene being edited."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from topout.prepare.editor import Editor
from topout.prepare.events.following import with_names_following
from topout.prepare.forms import STAGE_KEYS, FormSpec, Values
from topout.prepare.hazard_parts import with_hazards_following
from topout.prepare.part_kinds import SCENE_KINDS
from topout.prepare.parts import Part, Revision
from topout.prepare.way_parts import places_of_ways
from topout.storage.draft import Draft
from topout.storage.files import data_folder, read_text, refusals_about
from topout.storage.parties import load_party, party_file, same_place
from topout.storage.scenes import SAMPLES, check_scene_target, keeps_its_party, new_scene_path, scene_in
from topout_rules import Refusal, RuleSet, Scene
from topout_rules.fields import fields_of, texts_of
from topout_rules.forecast import TomlTableEdit
from topout_rules.scene import Party, converted


class SceneEditor(Editor):
    kind = "scene"
    part_kinds = SCENE_KINDS

    @classmethod
    def new(cls, rules: RuleSet, party: Party | Path | None = None, values: Values | None = None) -> Self:
        """It has no wall defences unless its `values` ask for some. A `party` that is saved is named, not copied."""
        start = {"rules": rules.name, **({"defences": []} if rules.defences else {}), **(values or {})}
        draft, folder = Draft.of_values(start), data_folder("scenes")
        return cls(_with_party(draft, folder, party) if party else draft, folder)

    @classmethod
    def open(cls, path: Path) -> Self:
        """A sample is saved as a copy."""
        source = read_text(path)
        is_sample = any(same_place(path, sample) for sample in SAMPLES.values())
        with refusals_about(path):
            scene_in(source, path.parent)  # A draft assumes a whole, valid scene.
            return cls(Draft.of(source), path.parent, None if is_sample else path, source)

    def finished(self) -> Scene:
        if not self.version.has_wall:
            raise Refusal("The wall needs a section first.")
        if not self.scene.climbers:
            raise Refusal("The scene needs a climber first.")
        return self.scene

    def new_path(self) -> Path:
        return new_scene_path(self.title)

    def apply(self, edits: Iterable[TomlTableEdit]) -> None:
        """A suggestion's edits, as one change. A section that one inserts is part of the section above it."""
        draft, places = self.draft, list(range(self.draft.count("section")))
        for edit in edits:
            index = edit.index or 0
            if edit.inserts:
                draft = draft.inserted(edit.kind, index, edit.values)
                places = [place + 1 if place >= index else place for place in places]
            else:
                draft = draft.edited(edit.kind, index, edit.values)
        self.change(Revision(with_hazards_following(self.version, draft, places.__getitem__)))

    def use_party(self, party: Party | Path) -> None:
        self.change(Revision(with_names_following(self.version, _with_party(self.draft, self.version.folder, party))))

    def section_at(self, part: Part) -> int | None:
        """The index of a section, or of the one that a way is on."""
        if part.kind == "way" and part.index is not None:
            return places_of_ways(self.scene)[part.index][0]
        return part.index if part.kind == "section" else None

    def stages_form(self, section: int) -> FormSpec:
        """The part of a section's form that a simple scene leaves out."""
        form, known = self.form(Part("section", section)), fields_of(self.rules, "section")
        fields = tuple(known[key] for key in STAGE_KEYS)
        return replace(form, fields=fields, texts=texts_of(self.scene.wall.sections[section], fields))

    def check_target(self, path: Path) -> None:
        if self.path is None or self.path.resolve() != path.resolve():
            check_scene_target(path)

    def save_as(self, path: Path, overwrite: bool = False) -> Path:
        self.finished()
        self.check_target(path)
        return self._write(path, overwrite)

    def _write(self, path: Path, overwrite: bool) -> Path:
        if not keeps_its_party(self.draft.text, self.version.folder, path):
            self.change(Revision(self.draft.with_party_written_out(self.scene)))
        return super()._write(path, overwrite)


def _with_party(draft: Draft, folder: Path, party: Party | Path) -> Draft:
    """The scene names a saved party or, if that name would lead to another file, takes a copy of it."""
    if isinstance(party, Path):
        found = party_file(folder, party.stem)
        if found and same_place(found, party):
            return draft.without("climber").edited("scene", 0, {"party": party.stem})
        party = load_party(party)
    return draft.without("climber").with_climbers(converted(party, draft.rules).members)

"""A scene being edited: adding, changing, copying, moving and removing its parts."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Self, cast

from msgspec.structs import replace

from topout.prepare import scene_forms
from topout.prepare.editor import Editor
from topout.prepare.forms import FormSpec, Values
from topout.prepare.hazard_edits import hazard_place, is_built_in, with_hazard, with_hazards_following
from topout.prepare.other_rules import under_rules
from topout.prepare.scene_rows import Part, PartRow, rows_of
from topout.storage.draft import Draft
from topout.storage.files import data_folder, naming, read_text
from topout.storage.party_choice import load_party
from topout.storage.party_links import party_file, same_place
from topout.storage.scenes import SAMPLES, check_scene_target, keeps_its_party, new_scene_path, scene_in
from topout_rules import Refusal, RuleSet, Scene
from topout_rules.core.fields import Kind
from topout_rules.core.registry import rules_called
from topout_rules.fields.catalogue import fields_of
from topout_rules.forecast import TableEdit
from topout_rules.names import fold
from topout_rules.scene.party import Party, converted


class SceneEditor(Editor):
    kind = "scene"
    selected = Part("scene", 0)
    """A change selects the part that it made or moved."""

    @classmethod
    def new(cls, rules: RuleSet, party: Party | Path | None = None, tables: Values | None = None) -> Self:
        """It has no wall defences unless its `tables` ask for some. A `party` that is saved is named, not copied."""
        start = {"rules": rules.name, **({"defences": []} if rules.defences else {}), **(tables or {})}
        draft, folder = Draft.of_tables(start), data_folder("scenes")
        return cls(_with_party(draft, folder, party) if party else draft, folder)

    @classmethod
    def open(cls, path: Path) -> Self:
        """A sample is saved as a copy."""
        source = read_text(path)
        is_sample = any(same_place(path, sample) for sample in SAMPLES.values())
        with naming(path):
            scene_in(source, path.parent)  # A draft assumes a whole, valid scene.
            return cls(Draft.of(source), path.parent, None if is_sample else path, source)

    @staticmethod
    def read(draft: Draft, folder: Path) -> Scene:
        tables = {"section": {"length": 10}} | draft.tables()
        if "party" in tables or "climber" in tables:
            return scene_in(tables, folder)
        return replace(scene_in(tables | {"climber": {"name": "?"}}, folder), climbers=())

    def finished(self) -> Scene:
        if not self.has_wall:
            raise Refusal("The wall needs a section first.")
        if not self.scene.climbers:
            raise Refusal("The scene needs a climber first.")
        return self.scene

    def new_path(self) -> Path:
        return new_scene_path(self.title)

    @property
    def has_wall(self) -> bool:
        return self.draft.count("section") > 0

    @property
    def title(self) -> str:
        return self.scene.title if self.has_wall else self.written_title or "New scene"

    def rows(self) -> dict[Part, PartRow]:
        return rows_of(replace(self.scene, title=self.title), self.draft.count("section"), self._borrowed)

    def form(self, part: Part, given: Values | None = None) -> FormSpec:
        """The form that changes a part or, for a part with no index, adds one that starts with what is `given`."""
        kind, index = part.kind, part.index
        if index is None:
            fields, texts = scene_forms.for_new(cast(Kind, kind), self.scene, given or {})
            return FormSpec(f"New {kind}", fields, texts, partial(self._add, kind, given or {}), is_new=True)
        fields, texts = scene_forms.for_part(cast(Kind, kind), index, self.scene, self.draft)
        if kind == "scene":
            texts["title"] = self.written_title
        title = self.rows()[part].label
        if kind == "hazard" and not any(field.key in fields_of(self.rules, "effect") for field in fields):
            title += " (to change its effects, edit the scene's file)"
        return FormSpec(title, fields, texts, partial(self._edit, kind, index))

    def copy(self, part: Part) -> None:
        kind, index = _in_a_list(part, "copied")
        draft = self._draft_for(kind).copied(kind, index)
        if kind != "section":
            draft = draft.edited(kind, index + 1, {"name": self.unused_name(kind, self.rows()[part].label)})
        self._change_list(kind, draft, lambda old: old + 1 if old > index else old)
        self.selected = Part(kind, index + 1)

    def move(self, part: Part, rows_down: int) -> None:
        kind, index = _in_a_list(part, "moved")
        draft = self._draft_for(kind)
        other = index - rows_down if kind == "section" else index + rows_down  # The wall is listed from the top.
        if 0 <= other < draft.count(kind):
            swapped = {index: other, other: index}
            self._change_list(kind, draft.swapped(kind, index, other), lambda old: swapped.get(old, old))
            self.selected = Part(kind, other)

    def remove(self, part: Part) -> bool:
        """False for a built-in hazard, which stays but loses its range."""
        if part.kind != "hazard" or part.index is None:
            kind, index = _in_a_list(part, "removed")
            draft = self._draft_for(kind).removed(kind, index)
            stayed = [old for old in range(self._draft_for(kind).count(kind)) if old != index]
            self._change_list(kind, draft, {old: new for new, old in enumerate(stayed)}.get)
            return True
        name = self.scene.hazards[part.index].name
        place = hazard_place(self.draft, name)
        if is_built_in(self.scene, name) or place is None:
            self._edit("hazard", part.index, {"range": "none"})
            return False
        self.change(self.draft.removed("hazard", place))
        return True

    def apply(self, edits: Iterable[TableEdit]) -> None:
        """A suggestion's edits, as one change. A section that one inserts is part of the section above it."""
        draft, places = self.draft, list(range(self.draft.count("section")))
        for edit in edits:
            index = edit.index or 0
            if edit.inserts:
                draft = draft.inserted(edit.kind, index, edit.values)
                places = [place + 1 if place >= index else place for place in places]
            else:
                draft = draft.edited(edit.kind, index, edit.values)
        self._change_list("section", draft, places.__getitem__)

    def use_party(self, party: Party | Path) -> None:
        self.change(_with_party(self.draft, self.version.folder, party))

    def check_target(self, path: Path) -> None:
        if self.path is None or self.path.resolve() != path.resolve():
            check_scene_target(path)

    def save_as(self, path: Path, overwrite: bool = False) -> Path:
        self.finished()
        self.check_target(path)
        return self._write(path, overwrite)

    def _write(self, path: Path, overwrite: bool) -> Path:
        if not keeps_its_party(self.draft.text, self.version.folder, path):
            self.change(self._draft_for("climber"))
        return super()._write(path, overwrite)

    @property
    def _borrowed(self) -> int:
        """How many climbers come from a party file. They are the first."""
        return len(self.scene.climbers) - self.draft.count("climber")

    def _draft_for(self, kind: str) -> Draft:
        """Changing a climber from a party file changes a copy in the scene, and never that file."""
        return self.draft.with_party_written_out(self.scene) if kind == "climber" else self.draft

    def _change_list(self, kind: str, draft: Draft, moved_to: Callable[[int], int | None]) -> None:
        self.change(with_hazards_following(draft, self.scene, moved_to) if kind == "section" else draft)

    def _add(self, kind: str, given: Values, typed: Values) -> None:
        values = {**given, **typed}
        if kind == "hazard":
            self.change(self.draft.added(kind, {**values, "range": values.get("range", "none")}))
            self._select_hazard(str(values["name"]))
            return
        index = len(self.scene.climbers) if kind == "climber" else self.draft.count(kind)
        if kind != "section":
            values["name"] = self.unused_name(kind, str(values["name"]))
        self.change(self.draft.added(kind, values))
        self.selected = Part(kind, index)

    def _edit(self, kind: str, index: int, values: Values) -> None:
        if kind == "scene":
            self._edit_scene(dict(values))
        elif kind == "hazard":
            name = self.scene.hazards[index].name
            self.change(with_hazard(self.draft, name, values))
            self._select_hazard(str(values.get("name", name)))
        else:
            self._change_list(kind, self._draft_for(kind).edited(kind, index, values), lambda old: old)

    def _edit_scene(self, values: dict[str, object]) -> None:
        """The form's lengths were typed in the old game's unit, so the rules change last."""
        rules = rules_called(str(values.pop("rules", self.scene.rules)))
        draft = self.draft.edited("scene", 0, values)
        if values.get("title") == "":
            draft = draft.titled("")
        notices: list[str] = []
        if rules is not self.rules:
            draft, notices = under_rules(draft, self.scene, rules)
        self.change(draft)
        self.notices = notices

    def _select_hazard(self, name: str) -> None:
        """The list is in the order of the ranges, so a change may have moved it."""
        self.selected = Part("hazard", [fold(hazard.name) for hazard in self.scene.hazards].index(fold(name)))


def _with_party(draft: Draft, folder: Path, party: Party | Path) -> Draft:
    """The scene names a saved party or, if that name would lead to another file, takes a copy of it."""
    if isinstance(party, Path):
        found = party_file(folder, party.stem)
        if found and same_place(found, party):
            return draft.without("climber").edited("scene", 0, {"party": party.stem})
        party = load_party(party)
    return draft.without("climber").with_climbers(converted(party, draft.rules).members)


def _in_a_list(part: Part, verb: str) -> tuple[str, int]:
    if part.kind not in ("section", "climber", "foe") or part.index is None:
        raise Refusal(f"Only a section, a climber or a foe can be {verb}.")
    return part.kind, part.index

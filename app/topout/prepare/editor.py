"""A scene or a party being edited: changing a part, undo, saving, and surviving a crash."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import ClassVar, Self

from topout.prepare.events.forms import skills_in
from topout.prepare.events.writing import with_names_following
from topout.prepare.part_kinds import SCENE_KINDS, Climbers, places_of_ways, with_hazards_following
from topout.prepare.parts import (
    STAGE_KEYS,
    FormSpec,
    FormStart,
    Part,
    PartKind,
    Revision,
    Values,
    Version,
    not_in_a_list,
    party_fields,
    read_version,
)
from topout.render import ListRow
from topout.storage import (
    Draft,
    RecoveryFile,
    Unsaved,
    check_scene_target,
    data_folder,
    draft_in,
    is_a_sample,
    keeps_its_party,
    left_unsaved,
    load_party,
    new_path,
    party_file,
    read_text,
    refusals_about,
    same_place,
    saved,
    title_in,
    write_scene_or_party,
)
from topout_rules import (
    Field,
    Party,
    Refusal,
    RuleSet,
    Scene,
    blank_creature,
    converted,
    fields_of,
    numbers,
    readers,
    replace,
    rules_of,
    sheet_of,
    skill_name,
    texts_of,
    unused,
    written,
)
from topout_rules.forecast import TomlTableEdit


class Editor:
    kind: ClassVar[str]
    part_kinds: ClassVar[Sequence[PartKind]]

    def __init__(self, draft: Draft, folder: Path, path: Path | None = None, on_disk: str = "") -> None:
        self.path = path
        self.recovery_error = ""
        """Why unsaved work would not survive a crash, if it would not."""
        self.notices: Sequence[str] = ()
        """What the GM should be told of the last change."""
        self.on_change: Callable[[Part | None], object] = lambda _: None
        """Called after a change, an undo or a save, with the part that was made or moved."""
        self._on_disk = on_disk
        self._saved: Draft | None = draft
        self._versions = [self._read(draft, folder)]
        self._position = 0
        self._recovery = RecoveryFile()

    @classmethod
    def open(cls, path: Path) -> Self:
        """A sample is saved as a copy."""
        draft, source = draft_in(path, cls.kind), read_text(path)
        with refusals_about(path):
            return cls(draft, path.parent, None if is_a_sample(path) else path, source)

    @classmethod
    def recovered(cls, recovery_path: Path) -> Self:
        recovery = RecoveryFile(recovery_path)
        recovery.claim()
        try:
            unsaved = recovery.read()
            with refusals_about(recovery_path):
                editor = cls(Draft.of(unsaved.text), unsaved.folder, unsaved.path, unsaved.on_disk)
        except Refusal:
            recovery.release()
            raise
        editor._recovery, editor._saved = recovery, None
        return editor

    def finished(self) -> Scene:
        """Refuses a draft that is unfinished."""
        if self.kind == "scene" and not self.version.has_wall:
            raise Refusal("The wall needs a section first.")
        if not self.scene.climbers:
            raise Refusal(f"The {self.kind} needs a climber first.")
        return self.scene

    @property
    def version(self) -> Version:
        return self._versions[self._position]

    @property
    def draft(self) -> Draft:
        return self.version.draft

    @property
    def scene(self) -> Scene:
        return self.version.scene

    @property
    def rules(self) -> RuleSet:
        return self.version.rules

    @property
    def title(self) -> str:
        return self.version.title

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def rows(self) -> dict[Part, ListRow]:
        return {part: row for kind in self.part_kinds for part, row in kind.parts(self.version).items()}

    def form(self, part: Part, given: Values | None = None) -> FormSpec:
        """The form that changes a part or, for a part with no index, adds one that starts with what is `given`."""
        kind, index, values = self._kind_of(part), part.index, given or {}

        def apply(typed: Values) -> None:
            now = self.version
            self.change(kind.added(now, {**values, **typed}) if index is None else kind.edited(now, index, typed), kind)

        start = kind.form(self.version, index, values)
        return FormSpec(start.title, start.fields, start.texts, apply, is_new=index is None)

    def copy(self, part: Part) -> None:
        self._revise(part, "copied", lambda kind, index: kind.copied(self.version, index))

    def move(self, part: Part, rows_down: int) -> None:
        self._revise(part, "moved", lambda kind, index: kind.moved(self.version, index, rows_down))

    def remove(self, part: Part) -> None:
        self._revise(part, "removed", lambda kind, index: kind.removed(self.version, index))

    def _revise(self, part: Part, verb: str, revision: Callable[[PartKind, int], Revision]) -> None:
        if part.index is None:
            raise not_in_a_list(verb)
        self.change(revision(self._kind_of(part), part.index), self._kind_of(part))

    def change(self, change: Revision, kind: PartKind | None = None) -> None:
        if change.draft != self.draft:
            self._versions[self._position + 1 :] = [self._read(change.draft, self.version.folder)]
            self._position += 1
        self._announce(kind.selected_by(change, self.version) if kind else None, change.notices)

    def undo(self) -> None:
        if self._position == 0:
            raise Refusal("There is nothing to undo.")
        self._position -= 1
        self._announce()

    def redo(self) -> None:
        if self._position == len(self._versions) - 1:
            raise Refusal("There is nothing to redo.")
        self._position += 1
        self._announce()

    def left_unsaved(self) -> list[tuple[Path, str]]:
        """The recovery files of earlier work on the same thing, each with its title."""
        return [(path, unsaved.title) for path, unsaved in left_unsaved() if self._is_same_work(unsaved)]

    def _is_same_work(self, unsaved: Unsaved) -> bool:
        if self.path and unsaved.path:
            return same_place(self.path, unsaved.path)
        is_new = self.path is None and not self._on_disk
        return unsaved.kind == self.kind and (is_new or unsaved.on_disk == self._on_disk)

    def changed_on_disk(self) -> bool:
        return self.path is not None and os.path.lexists(self.path) and read_text(self.path) != self._on_disk

    def save(self) -> Path:
        self.finished()
        return self._write(self.path or new_path(self.kind, self.title), overwrite=self.path is not None)

    def discard(self) -> None:
        """The GM does not want the unsaved work."""
        self._recovery.discard()

    def close(self) -> None:
        """Any unsaved work is offered at the next start."""
        self._recovery.release()

    def _write(self, path: Path, overwrite: bool) -> Path:
        write_scene_or_party(path, self.draft.text, overwrite)
        self.path, self._saved, self._on_disk = path, self.draft, self.draft.text
        self._announce()
        return path

    def _kind_of(self, part: Part) -> PartKind:
        return next(kind for kind in self.part_kinds if kind.name == part.kind)

    def _read(self, draft: Draft, folder: Path) -> Version:
        return read_version(draft, folder)

    def _announce(self, selected: Part | None = None, notices: Sequence[str] = ()) -> None:
        self.notices = notices
        self._keep_for_recovery()
        self.on_change(selected)

    def _keep_for_recovery(self) -> None:
        self.recovery_error = ""
        if not self.unsaved:
            self._recovery.discard()
            return
        folder, path = self.version.folder.absolute(), self.path and self.path.absolute()
        try:
            self._recovery.write(Unsaved(self.kind, self.title, self.draft.text, folder, path, self._on_disk))
        except Refusal as refusal:
            self.recovery_error = str(refusal)


class SceneEditor(Editor):
    kind = "scene"
    part_kinds = SCENE_KINDS

    @classmethod
    def new(cls, rules: RuleSet, party: Party | Path | None = None, values: Values | None = None) -> Self:
        """It has no wall defences unless its `values` ask for some. A `party` that is saved is named, not copied."""
        start = {"rules": rules.name, **({"defences": []} if rules.defences else {}), **(values or {})}
        draft, folder = Draft.of_values(start), data_folder("scenes")
        return cls(_with_party(draft, folder, party) if party else draft, folder)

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

    def checked_target(self, path: Path) -> Path:
        """Refuses a file that this scene may not be saved as."""
        if self.path is None or self.path.resolve() != path.resolve():
            check_scene_target(path)
        return path

    def save_as(self, path: Path, overwrite: bool = False) -> Path:
        self.finished()
        return self._write(self.checked_target(path), overwrite)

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

    def _read(self, draft: Draft, folder: Path) -> Version:
        return read_version(draft, folder, draft.rules.unit.longest)  # High enough for any climber's height.

    @property
    def title(self) -> str:
        return self.version.written_title or (self.path.stem if self.path else "Party")

    def save_as_new_party(self) -> Path:
        self.change(Revision(self.draft.titled(unused(self.title, map(title_in, saved("parties"))))))
        return self._write(new_path("party", self.title), overwrite=False)


def skill_field(scene: Scene) -> Field:
    options = tuple(name for name in skills_in(scene) if name not in rules_of(scene).skills.on_sheet)
    return Field("skill", "Skill", skill_name, "any name; ← and → offer some", options, is_open=True)


def party_skill_form(editor: Editor, skill: str) -> FormSpec:
    now, skills = editor.version, editor.rules.skills
    skill, climbers = skills.standard(skill), now.scene.climbers
    read, hint = readers.optional(numbers.whole(-100, 1000, ("%",))), f"none counts as {skills.missing}"

    def apply(scores: Values) -> None:
        draft = now.draft.with_party_written_out(now.scene)
        for place, score in scores.items():
            own = {one.name: one.score for one in climbers[int(place)].skills} | {skill: score}
            values: Values = {"skills": {name: one for name, one in own.items() if one != "none"} or None}
            if skill in skills.on_sheet:
                values = {skills.on_sheet[skill]: None if score == "none" else score}
            draft = draft.edited("climber", int(place), values)
        editor.change(Revision(draft))

    fields = tuple(Field(str(place), climber.name, read, hint) for place, climber in enumerate(climbers))
    texts = {str(place): written(skills.given(climber, skill)) for place, climber in enumerate(climbers)}
    return FormSpec(skills.label(skill), fields, texts, apply)

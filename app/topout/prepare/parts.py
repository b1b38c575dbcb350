"""The parts of a file that an editor lists, their forms, and what every kind of part must say of itself."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal, cast

from msgspec import Struct

from topout.render import ListRow
from topout.storage import Draft, scene_in
from topout_rules import (
    Field,
    Kind,
    Reading,
    Refusal,
    RuleSet,
    Scene,
    fields_for,
    fold,
    replace,
    rules_of,
    texts_of,
    toml_value,
    trial_table,
    unused,
)

Values = Mapping[str, object]
"""As a TOML table holds them."""


class FormStart(Struct, frozen=True):
    title: str
    fields: tuple[Field, ...]
    texts: Mapping[str, str]
    """What each field starts with."""


class FormSpec(FormStart, frozen=True):
    apply: Callable[[Values], None]
    """Takes the value of each field that was changed."""
    is_new: bool = False
    """It adds something, so its first field, a name or a length, counts even if it was not changed."""

    @property
    def required(self) -> list[str]:
        return [field.key for field in self.fields[:1]] if self.is_new else []

    def submit(self, typed: Mapping[str, str]) -> bool:
        """Whether anything was changed."""
        given = [field for field in self.fields if field.key in typed]
        changed = [f for f in given if typed[f.key] != self.texts.get(f.key) or f.key in self.required]
        if changed:
            self.apply({field.key: toml_value(field, typed[field.key]) for field in changed})
        return bool(changed)


def whole_form(start: FormStart, apply: Callable[[Values], None], is_new: bool) -> FormSpec:
    """Once anything is changed, `apply` takes the value of every field."""

    def apply_all(changed: Values) -> None:
        apply({f.key: changed[f.key] if f.key in changed else toml_value(f, start.texts[f.key]) for f in start.fields})

    return FormSpec(start.title, start.fields, start.texts, apply_all, is_new)


def form_fields(rules: RuleSet, kind: Kind) -> tuple[Field, ...]:
    fields = fields_for(rules, kind, "scene")
    return tuple(_optional_title(field) if field.key == "title" else field for field in fields)


STAGE_KEYS = ("checks", "skill", "together", "traverse")
"""A section's form has these only in a scene that uses one."""


def party_fields(rules: RuleSet) -> tuple[Field, ...]:
    """All that a party file may say of a climber."""
    return tuple(field for field in form_fields(rules, "climber") if field.key != "height")


def sheet_fields(rules: RuleSet) -> tuple[Field, ...]:
    """A climber's row in the party editor: what a character sheet says, as against what a climb does to them."""
    return tuple(f for f in party_fields(rules) if f.main or (f in rules.sheet_fields and not f.wears_off))


def _optional_title(field: Field) -> Field:
    def read(typed: object) -> object:
        return field.read(typed) if str(typed).strip() else ""

    return replace(field, read=read, hint="optional")


PartName = Kind | Literal["notice", "more"]
NewPlace = Callable[[int], int | None]
"""Where each part of a list goes in a change, by its old index. None if it is removed."""
STAND_IN_LENGTH = 10
"""Of the wall on which a scene with no section is read."""


class Part(Struct, frozen=True):
    kind: PartName
    index: int | None
    """None for the row that adds one."""


class Version(Struct, frozen=True, dict=True):
    """The file's text after one change, and what that text means."""

    draft: Draft
    scene: Scene
    folder: Path
    """Where its party is looked for."""

    @property
    def rules(self) -> RuleSet:
        return rules_of(self.scene)

    @property
    def has_wall(self) -> bool:
        """If not, the scene's wall is a stand-in."""
        return self.draft.count("section") > 0

    @property
    def written_title(self) -> str:
        """Empty unless the GM gave one."""
        return self.scene.title if "title" in self.draft.toml_table("scene", 0) else ""

    @property
    def title(self) -> str:
        return self.scene.title if self.has_wall else self.written_title or "New scene"

    @cached_property
    def reading_of(self) -> Callable[[str], Reading]:
        """Of a line of one of its events. Each is read once."""
        scene = self.scene if self.scene.climbers else _with_stand_ins(self.draft, self.folder, STAND_IN_LENGTH)
        return cache(partial(Reading, trial_table(scene)))


def read_version(draft: Draft, folder: Path, stand_in_length: float = STAND_IN_LENGTH) -> Version:
    """Refuses a draft that is wrong, but not one that is merely unfinished."""
    scene, has_party = _with_stand_ins(draft, folder, stand_in_length), "party" in draft.toml_table("scene", 0)
    return Version(draft, scene if has_party or draft.count("climber") else replace(scene, climbers=()), folder)


def _with_stand_ins(draft: Draft, folder: Path, length: float) -> Scene:
    values = {"section": {"length": length}} | draft.values()
    return scene_in(values if "party" in values else {"climber": {"name": "?"}} | values, folder)


class Revision(Struct, frozen=True):
    draft: Draft
    selects: int | str | None = None
    """The part that it made or moved: its index or, where the scene orders them, its label."""
    notices: Sequence[str] = ()
    """What the GM should be told."""


def not_in_a_list(verb: str) -> Refusal:
    return Refusal(f"This row cannot be {verb}.")


class PartKind:
    """A kind of row. By itself it is only shown."""

    name: PartName
    heading = "Scene"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        """By index, in the order in which they are listed."""
        return {}

    def parts(self, now: Version) -> dict[Part, ListRow]:
        """Its rows, and those of any kind that is listed among them."""
        return {Part(self.name, index): row for index, row in self.rows(now).items()}

    def row_to_add(self, what: str) -> dict[int | None, ListRow]:
        return {None: ListRow(self.heading, f"+ Add {what}", ink="muted")}

    def selected_by(self, change: Revision, after: Version) -> Part | None:
        if isinstance(wanted := change.selects, str):
            return next(Part(self.name, i) for i, row in self.rows(after).items() if fold(row.label) == fold(wanted))
        return None if wanted is None else Part(self.name, wanted)

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        """With no index it is for a new part, which has the defaults but for what is `given`."""
        raise NotImplementedError

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        return Revision(now.draft.edited(self.name, index, values))

    def added(self, now: Version, values: Values) -> Revision:
        raise NotImplementedError

    def copied(self, now: Version, index: int) -> Revision:
        raise not_in_a_list("copied")

    def moved(self, now: Version, index: int, rows_down: int) -> Revision:
        raise not_in_a_list("moved")

    def removed(self, now: Version, index: int) -> Revision:
        raise not_in_a_list("removed")


class ListedKind(PartKind):
    """One that is a list of TOML tables in the file, in an order that the GM chooses."""

    name: Kind
    has_unique_names = False

    def things(self, now: Version) -> Sequence[Any]:
        return cast(Sequence[Any], getattr(now.scene, f"{self.name}s"))

    def unused_name(self, now: Version, name: str) -> Values:
        return {"name": unused(name, [thing.name for thing in self.things(now)])}

    def blank_texts(self, now: Version, given: Values) -> dict[str, str]:
        raise NotImplementedError

    def draft_of(self, now: Version) -> Draft:
        """The draft in which each of them has a TOML table."""
        return now.draft

    def followed(self, now: Version, draft: Draft, new_place: NewPlace) -> Draft:
        """Whatever refers to one of them, by its place or its name, keeps to it."""
        return draft

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        fields = form_fields(now.rules, self.name)
        if index is None:
            return FormStart(f"New {self.name}", fields, self.blank_texts(now, given))
        return FormStart(self.rows(now)[index].label, fields, texts_of(self.things(now)[index], fields))

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        return Revision(self.followed(now, self.draft_of(now).edited(self.name, index, values), lambda old: old))

    def added(self, now: Version, values: Values) -> Revision:
        return Revision(self.followed(now, now.draft.added(self.name, values), lambda old: old), len(self.things(now)))

    def copied(self, now: Version, index: int) -> Revision:
        draft = self.draft_of(now).copied(self.name, index)
        if self.has_unique_names:
            draft = draft.edited(self.name, index + 1, self.unused_name(now, self.things(now)[index].name))
        return Revision(self.followed(now, draft, lambda old: old + 1 if old > index else old), index + 1)

    def moved(self, now: Version, index: int, rows_down: int) -> Revision:
        other = index + rows_down
        if not 0 <= other < len(self.things(now)):
            return Revision(now.draft)
        draft, swapped = self.draft_of(now).swapped(self.name, index, other), {index: other, other: index}
        return Revision(self.followed(now, draft, lambda old: swapped.get(old, old)), other)

    def removed(self, now: Version, index: int) -> Revision:
        draft = self.draft_of(now).removed(self.name, index)
        return Revision(self.followed(now, draft, lambda old: None if old == index else old - (old > index)))

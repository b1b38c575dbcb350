"""What the editors' forms ask for, and what they make of the answers."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from topout_rules import Field, Kind, RuleSet
from topout_rules.fields import as_toml, fields_for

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


def toml_value(field: Field, typed: str) -> object:
    value = field.read(typed)
    return value if isinstance(value, str) else as_toml(field, value)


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

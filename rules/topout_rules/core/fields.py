"""A field: one key that a GM can set, in a scene file, a form or the `set` command."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from topout_rules.core.creatures import Condition, Cue, Plain, Skill
from topout_rules.core.dice import Dice
from topout_rules.core.failures import Failure

S = TypeVar("S", bound=Struct)
Kind = Literal["scene", "section", "way", "climber", "foe", "house", "hazard", "effect", "event", "clock"]
"""Of the things that have fields."""
Scope = Literal["always", "scene", "play", "file", "command"]
Value = Plain | Dice | Condition | Cue | tuple[int | str | Condition | Skill | Failure, ...] | None
Values = dict[str, Value]
"""What some fields have read, by key."""


class Field(Struct, frozen=True):
    key: str
    label: str
    read: Callable[[object], Any]
    """Takes a TOML value or typed text, or refuses with a fix."""
    hint: str = ""
    options: tuple[str, ...] = ()
    """What a form offers."""
    write: Callable[[Any], str] | None = None
    """For a value that is not typed as it prints."""
    path: str = ""
    """Where the value is kept, such as "sheet.speed", if not under its key. A path that ends in "[]" is a list of
    pairs, each a key and its value."""
    aliases: tuple[str, ...] = ()
    scope: Scope = "always"
    """Or "scene" if it is fixed once play starts, "play" if it means nothing before, or one that no form shows because
    this game has no use for it: "file" (which a command can set too) or "command"."""
    main: bool = False
    """A quick form asks for it, and a party from another game should supply it."""
    is_open: bool = False
    """Its options are only examples, because it also reads a number or several of them."""
    is_length: bool = False
    is_quantity: bool = False
    """In play, a sign adjusts it. On any other number, the sign is the value's own."""
    is_secret: bool = False
    """A target number can be worked out from it."""
    wears_off: bool = False
    """A full recovery puts it back to 0."""
    highest: int = 0
    """Of a count."""
    as_table: Callable[[Any], object] | None = None
    """For a value that a scene file and the JSON hold as a table or a list, and not as it is typed."""
    unset: str = "none"
    """How None is typed. `write` is never given it."""

    def value_in(self, thing: object) -> Any:
        value = attrgetter((self.path or self.key).removesuffix("[]"))(thing)
        return dict(value).get(self.key) if self.path.endswith("[]") else value

    def put(self, thing: S, value: object) -> S:
        if self.path.endswith("[]"):
            name = self.path.removesuffix("[]")
            pairs = dict(getattr(thing, name)) | {self.key: value}
            return replace(thing, **{name: tuple(sorted(pair for pair in pairs.items() if pair[1] is not None))})
        return _with(thing, (self.path or self.key).split("."), value)


def _with(thing: S, path: list[str], value: object) -> S:
    first, *rest = path
    return replace(thing, **{first: _with(getattr(thing, first), rest, value) if rest else value})


def by_key(fields: Iterable[Field]) -> dict[str, Field]:
    return {field.key: field for field in fields}


def with_values(thing: S, fields: Mapping[str, Field], values: Mapping[str, object]) -> S:
    for key, value in values.items():
        thing = fields[key].put(thing, value)
    return thing

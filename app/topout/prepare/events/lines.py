"""A kind of line in an event: its form, the line that the form makes, and reading one back."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.events.fields import as_text, one_of, sections_of
from topout.prepare.events.names import names_in
from topout.prepare.forms import FormStart, Values
from topout_rules import Refusal, Scene, limits
from topout_rules.core.fields import Field, Kind
from topout_rules.core.registry import rules_called
from topout_rules.fields import readers
from topout_rules.fields.catalogue import all_fields, fields_for
from topout_rules.fields.writing import as_typed
from topout_rules.language.words import first_words, quote, split, verb_of, verbatim
from topout_rules.names import fold
from topout_rules.scene.mentions import Reading, as_a_word

WHO, EVERY_FOE, UNCHANGED = "@who", "@foes", "unchanged"
_SLOT = re.compile(r"\{(\w+)\}")
_KINDS: dict[str, Kind] = {"section": "section", "way": "way", "climber": "climber", "foe": "foe"}
"""Whose keys a line sets, by its slot."""
_LEDGE = ("ledge",)
_WHO_WORDS = "whoever it catches"


class LineKind(Struct, frozen=True, dict=True):
    """A line is a `head`, which may name one thing, and then either a `tail` or some keys and their values."""

    title: str
    aside: str
    head: str
    """Such as "tick {clock}". A slot is a climber, foe, creature, section, way, clock or hazard."""
    words: str
    """The line in plain words, with {name} and {tail}."""
    tail: Callable[[Scene], Field] | None = None
    usual: str = ""
    """What the tail starts as. With no `tail` to ask for, it is fixed."""
    implied: str | None = None
    """What a line means that has no tail, if it may have none."""
    keys: tuple[str, ...] = ()
    """Those that the form offers to set."""
    is_text: bool = False
    """Its tail is free text, which quotes may surround."""
    foe_starts: Values = {}
    """What its foe must be like beforehand, for the line to do anything."""

    @cached_property
    def slot(self) -> str:
        return found[1] if (found := _SLOT.search(self.head)) else ""

    @cached_property
    def shape(self) -> str:
        """Its head, as `parts_of` gives a line's."""
        return self.head.replace("{climber}", "{creature}").replace("{foe}", "{creature}")

    def applies(self, scene: Scene) -> bool:
        """A clock can be added on the way."""
        return self.slot in ("", "clock") or bool(_things(scene, self.slot))

    def values_in(self, scene: Scene, reading: Reading, name: str, tail: str) -> dict[str, str] | None:
        """What its form would hold, for a line of its shape. None if the line is of another kind even so."""
        if self.slot and name not in _things(scene, self.slot):
            return None
        values = {"name": name} if self.slot else {}
        if self.keys:
            settings = {field.key: typed for field, typed in reading.settings}
            is_plain = (
                settings and "name" not in settings and not (self.slot == "way" and tail.lower().startswith("on "))
            )
            return values | settings if is_plain and (self.keys != _LEDGE or tuple(settings) == _LEDGE) else None
        tail = verbatim(tail).strip() if self.is_text else tail.removesuffix(comment_in(tail)).strip()
        if self.tail is None:
            return values if fold(tail).replace("false", "no") == self.usual else None
        return values | {"tail": tail or self.implied or ""} if tail or self.implied else None

    def form(self, scene: Scene, values: Mapping[str, str] | None, first: str = "") -> FormStart:
        """With no `values` it is for a new line, which names the thing called `first` if it can."""
        fields, start = [], {"tail": self.usual, **dict.fromkeys(self.keys, UNCHANGED)}
        if self.slot:
            things = _things(scene, self.slot)
            if values is None and self.slot == "foe" and len(things) > 1:
                things[EVERY_FOE] = "every foe"
            start["name"] = first if first in things else list(things)[-1 if self.slot == "clock" else 0]
            fields.append(one_of("name", "Who" if self.slot in ("climber", "creature") else self.slot.title(), things))
        if self.tail:
            fields.append(as_text(self.tail(scene), "tail"))
        start |= values or {}
        if self.keys:
            rules, kind = rules_called(scene.rules), _KINDS[self.slot]
            offered = {field.key for field in fields_for(rules, kind, "play")}.intersection(self.keys)
            keys = [key for key in start if key != "name" and (key in offered or key in (values or {}))]
            fields += [_or_unchanged(all_fields(rules, kind)[key]) for key in keys]
        if values is None and self.keys == _LEDGE:
            start["ledge"] = "no"
        return FormStart(self.title, tuple(fields), {field.key: as_typed(field, start[field.key]) for field in fields})

    def lines(self, scene: Scene, answers: Values) -> list[str]:
        """From the whole of its form."""
        tail = str(answers.get("tail", self.usual))
        if self.keys:
            changed = {key: str(value) for key, value in answers.items() if key != "name" and value != UNCHANGED}
            if not changed:
                raise Refusal("Nothing is changed yet. Give at least one field a value.")
            tail = " ".join(f"{key} {_as_a_value(value)}" for key, value in changed.items())
        elif self.is_text and (verbatim(tail) != tail or tail == "none"):
            tail = quote(tail)
        heads = (_SLOT.sub(partial(_word_for, self.slot, name), self.head) for name in named_by(scene, answers) or [""])
        return [head if tail in ("", self.implied) else f"{head} {tail}" for head in heads]

    def comment_in(self, line: str) -> str:
        if not self.is_text:
            return comment_in(line)
        text = verb_of(line)[1]
        return text.removeprefix(verbatim(text)).strip() if text.startswith(verbatim(text)) else comment_in(line)

    def in_words(self, scene: Scene, reading: Reading, values: Mapping[str, str]) -> str:
        name, tail = values.get("name", ""), values.get("tail", "")
        name = sections_of(scene)[name] if self.slot == "section" else "them" if name == WHO else name
        if self.keys == _LEDGE:
            return f"{name} {'gains a' if readers.flag(values['ledge']) else 'loses its'} ledge"
        if self.keys:
            tail = ", ".join(f"{field.label} {typed}" for field, typed in reading.settings)
        if self.slot == "clock":
            tail = "" if tail.lstrip("+") == "1" else f" by {tail}"
        return self.words.format(name=name, tail=tail)


def comment_in(line: str) -> str:
    """From its #, for a line that is not free text."""
    return first_words(line, len(line))[1]


def named_by(scene: Scene, answers: Values) -> list[str]:
    name = str(answers.get("name", ""))
    return [foe.name for foe in scene.foes] if name == EVERY_FOE else [name] if name else []


def parts_of(reading: Reading) -> tuple[str, str, str]:
    """Its shape, the name in that, and the rest as it was typed."""
    if not reading.mentions:
        return verb_of(reading.source)[0], "", reading.after(1)
    mention = reading.mentions[0]
    words = [word.keyword for word in split(reading.source[: -len(reading.after(mention.start))])]
    head = [word for word in words if word not in ("climber", "foe")]
    return " ".join([*head, f"{{{mention.kind}}}"]), mention.name, reading.after(mention.end)


def _things(scene: Scene, slot: str) -> dict[str, str]:
    """What a form shows for each, by its name."""
    if slot == "section":
        return sections_of(scene)
    sides = {"climber": scene.climbers, "foe": scene.foes, "creature": (*scene.climbers, *scene.foes)}
    if slot in sides:
        return ({} if slot == "foe" else {WHO: _WHO_WORDS}) | {one.name: one.name for one in sides[slot]}
    return {name: name for kind, names in names_in(scene).items() if kind == slot for name in names}


def _word_for(slot: str, name: str, _: object) -> str:
    return name if slot == "section" else as_a_word(name)


def _as_a_value(typed: str) -> str:
    return typed if re.fullmatch(r"[-+\w.]+", typed) else as_a_word(typed)


def _or_unchanged(field: Field) -> Field:
    def read(typed: object) -> str:
        if (text := readers.text(limits.TEXT)(typed)).lower() in ("", UNCHANGED):
            return UNCHANGED
        if not (field.is_quantity and text.startswith(("+", "-"))):
            field.read(text)
        return text

    hint = field.hint.partition("; or the")[0] + "; +2 or -2 adjusts what it has" * field.is_quantity
    options = field.options and (UNCHANGED, *(option for option in field.options if option != "same"))
    return replace(field, read=read, write=None, hint=hint.lstrip("; "), options=options)

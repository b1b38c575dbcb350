"""The form for a line, made from what its verb declares. It needs only a table, in play or before."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.events.forms import as_text, one_of, sections_of
from topout.prepare.forms import FormStart, Values
from topout_rules import Field, Refusal, RuleSet, Table, by_key, capitalised
from topout_rules.commands import (
    NOT_IN_EVENTS,
    Argument,
    KeysAndValues,
    Line,
    Name,
    Named,
    Value,
    Verb,
    free_text,
    quote,
    verb_called,
    verbs_of,
)
from topout_rules.fields import all_fields, as_typed, fields_for
from topout_rules.scene import Reading, as_a_word

WHO, EVERY_FOE = "@who", "@foes"
Texts = Mapping[str, str]
"""What a form holds, by key."""


class LineKind(Struct, frozen=True):
    """A verb, or one common use of it with a title and words of its own."""

    head: str
    title: str = ""
    aside: str = ""
    words: str = ""
    fixed: Texts = {}
    """With any, its form asks only for names."""
    foe_starts: Values = {}
    """What its foe must be like beforehand, for the line to do anything."""

    def of(self, verb: Verb) -> "LineKind":
        """One that is not usual goes by its command, which is short, with its summary beside it."""
        title, aside = (
            (verb.summary, self.aside)
            if self in USUAL_KINDS
            else (capitalised(verb.head.replace("_", " ")), verb.summary)
        )
        return replace(self, title=self.title or verb.title or title, aside=aside, words=self.words or verb.words)

    def applies(self, table: Table) -> bool:
        """The scene has whatever it must name."""
        return all(_choices(one, table) for one in verb_called(table.rules, self.head).takes if isinstance(one, Name))

    def form(self, table: Table, given: Texts | None, likely: Mapping[Named, str]) -> FormStart:
        """With nothing `given` it is for a new line, which names the `likely` thing of each kind."""
        fields: dict[str, Field] = {}
        texts = dict(given or {})
        for one in verb_called(table.rules, self.head).takes:
            if isinstance(one, Name):
                choices = _choices(one, table, texts.get(one.key, ""), given is None)
                fields[one.key] = one_of(one.key, one.label, choices)
                wanted = (one.usual * (given is None), one.otherwise, likely.get(one.kind), *choices)
                texts.setdefault(one.key, next(name for name in wanted if name in choices and name))
            elif not self.fixed:
                for field in (field for field in _fields(one, table, given or {}) if field.key not in fields):
                    fields[field.key], first = field, "" if field.is_open or not field.options else field.options[0]
                    usual = one.usual if given is None or isinstance(one, KeysAndValues) else ""
                    texts.setdefault(field.key, usual or one.otherwise or first)
        return FormStart(self.title, (*fields.values(),), {key: as_typed(fields[key], texts[key]) for key in fields})

    def lines(self, table: Table, answers: Values) -> list[str]:
        """From the whole of its form. There is one for each foe, if it is for them all."""
        verb, texts = (
            verb_called(table.rules, self.head),
            {key: str(text) for key, text in answers.items()} | {**self.fixed},
        )
        names = [named_by(table, texts.pop(one.key, "")) for one in verb.takes]
        lines = ([verb.start, *map(partial(_written, verb, texts), verb.takes, chosen)] for chosen in product(*names))
        return [" ".join(filter(None, words)) for words in lines]


USUAL_KINDS = (
    LineKind("tick"),
    LineKind("finish", aside="with an ending"),
    LineKind("say", aside="to each climber it catches, who is @who"),
    LineKind(
        "set foe", "Wake a foe", "it is seen, but waits until then", "wake {who}", {"waits": "no"}, {"waits": True}
    ),
    LineKind(
        "set foe",
        "Bring in a foe",
        "it is unseen, and waits until then",
        "bring in {who}",
        {"hidden": "no", "waits": "no"},
        {"hidden": True, "waits": True},
    ),
    LineKind("remove foe"),
    LineKind("set section", "Take a ledge away", "it collapses", "{index} loses its ledge", {"ledge": "no"}),
    LineKind("set section", "Add a ledge", "it appears", "{index} gains a ledge", {"ledge": "yes"}),
    *map(LineKind, ("set section", "set way", "condition", "clear", "bonus")),
    LineKind("tie", "Tie the party together", "", "tie the party together", {"who": "party"}),
    *map(LineKind, ("untie", "rope", "letgo")),
    LineKind("struck", aside="with no roll to avoid it"),
    *map(LineKind, ("heal", "set climber", "set foe", "hazard", "note")),
)
"""What events most often do."""


def line_kinds(rules: RuleSet) -> tuple[list[LineKind], list[LineKind]]:
    """The usual ones, and then every other verb."""
    verbs, listed = verbs_of(rules), [*NOT_IN_EVENTS, *(kind.head for kind in USUAL_KINDS if not kind.fixed)]
    others = (verb for head, verb in verbs.items() if head not in listed)
    usual = [kind.of(verbs[kind.head]) for kind in USUAL_KINDS if kind.head in verbs]
    return usual, [LineKind(verb.head).of(verb) for verb in others]


def kind_of(reading: Reading) -> LineKind | None:
    """None for a line that can only be typed."""
    if reading.verb is None:
        return None
    names = [one.key for one in reading.verb.takes if isinstance(one, Name)]
    rest = {key: text for key, text in reading.texts().items() if key not in names}
    fitting = (kind for kind in USUAL_KINDS if kind.head == reading.head and kind.fixed in (rest, {}))
    return next(fitting, LineKind(reading.head)).of(reading.verb)


def line_in_words(reading: Reading) -> str:
    """It starts with a capital only if it starts with a name."""
    return reading.in_words(kind.words if (kind := kind_of(reading)) else "")


def named_by(table: Table, name: object) -> list[str]:
    return [foe.name for foe in table.foes] if name == EVERY_FOE else [str(name)]


def _choices(name: Name, table: Table, given: str = "", is_new: bool = False) -> dict[str, str]:
    """What a form shows for each. The one that is `given` may be something that another line adds."""
    choices = {WHO: "whoever it catches"} if name.kind in ("climber", "creature") else {}
    choices |= sections_of(table.state) if name.kind == "section" else {one: one for one in name.options(table)}
    choices |= {word: word for word in (*name.instead, name.otherwise, given) if word and word not in choices}
    return choices | ({EVERY_FOE: "every foe"} if is_new and name.kind == "foe" and len(table.foes) > 1 else {})


def _fields(argument: Argument, table: Table, given: Texts) -> Iterator[Field]:
    keywords = (*argument.instead, *(() if argument.otherwise is None else (argument.otherwise, "")))
    if isinstance(argument, KeysAndValues):
        known = all_fields(table.rules, argument.kind)
        in_play = by_key(fields_for(table.rules, argument.kind, "play"))
        offered = [key for key in argument.offered or [k for k in in_play if in_play[k].main] if key in in_play]
        for field in (known[key] for key in (*offered, *given) if key in known):
            hint = field.hint + "; +2 or -2 adjusts what it has" * (field.is_quantity and argument.otherwise is None)
            options = field.options and (argument.usual, *field.options)
            yield as_text(replace(field, hint=hint.lstrip("; "), options=options), argument.usual, "")
    elif isinstance(argument, Value):
        field = argument.field(table)
        read, options = str if argument.convert else field.read, (*field.options, *argument.instead)
        yield as_text(
            replace(field, key=argument.key, label=capitalised(field.label), read=read, options=options), *keywords
        )
    else:
        yield one_of(argument.key, argument.key.capitalize(), {"no": "no", "yes": "yes"})


def _written(verb: Verb, settings: Texts, argument: Argument, text: str) -> str:
    if isinstance(argument, KeysAndValues):
        changed = {key: value for key, value in settings.items() if value.lower() not in ("", argument.usual)}
        if not changed and argument.otherwise is None:
            raise Refusal("Nothing is changed yet. Give at least one field a value.")
        return " ".join(f"{key} {_as_a_value(value)}" for key, value in changed.items())
    if text in ("", argument.otherwise, *argument.instead):
        return text * (text in argument.instead)
    if isinstance(argument, Name):
        text = text if argument.kind == "section" else as_a_word(text)
    elif isinstance(argument, Value):
        is_misread = argument.is_text and (argument is not verb.takes[-1] or free_text(text)[0] != text)
        text = quote(text) if is_misread else as_a_word(text) if argument.take is Line.take else text
    return " ".join([*argument.after[:1], text] if argument.usage else argument.after[:1])


def _as_a_value(typed: str) -> str:
    return typed if re.fullmatch(r"[-+\w.]+", typed) else as_a_word(typed)

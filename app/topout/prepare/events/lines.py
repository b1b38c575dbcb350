"""A line's form and its plain words, both made from what its verb declares."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.events.forms import as_text, one_of, sections_of
from topout.prepare.forms import FormStart, Values
from topout_rules import Refusal, RuleSet, Table
from topout_rules.core.fields import Field
from topout_rules.fields import readers
from topout_rules.fields.catalogue import all_fields, fields_for
from topout_rules.fields.writing import as_typed, written
from topout_rules.language.arguments import Argument, Flag, Name, Named, Settings, Value
from topout_rules.language.event_lines import NOT_IN_EVENTS
from topout_rules.language.line import Line
from topout_rules.language.verbs import Verb, verbs_of
from topout_rules.language.words import free_text, quote, split
from topout_rules.scene.mentions import Mention, Reading, as_a_word
from topout_rules.words import capitalised, listed

WHO, EVERY_FOE = "@who", "@foes"
Texts = Mapping[str, str]
"""What a form holds, by key."""


class Shortcut(Struct, frozen=True):
    """A common use of a verb, with a title and words of its own. Its form asks only for names."""

    title: str
    aside: str
    words: str
    fixed: Texts = {}
    foe_starts: Values = {}
    """What its foe must be like beforehand, for the line to do anything."""


_USUAL: tuple[str | tuple[str, Shortcut], ...] = (
    *("tick", "finish", "say"),
    (
        "set foe",
        Shortcut("Wake a foe", "it is seen, but waits until then", "wake {who}", {"waits": "no"}, {"waits": True}),
    ),
    (
        "set foe",
        Shortcut(
            "Bring in a foe",
            "it is unseen, and waits until then",
            "bring in {who}",
            {"hidden": "no", "waits": "no"},
            {"hidden": True, "waits": True},
        ),
    ),
    "remove foe",
    ("set section", Shortcut("Take a ledge away", "it collapses", "{index} loses its ledge", {"ledge": "no"})),
    ("set section", Shortcut("Add a ledge", "it appears", "{index} gains a ledge", {"ledge": "yes"})),
    *("set section", "set way", "condition", "clear", "bonus"),
    ("tie", Shortcut("Tie the party together", "", "tie the party together", {"who": "party"})),
    *("untie", "rope", "letgo", "struck", "heal", "set climber", "set foe", "hazard", "note"),
)
"""What events most often do, by the heads of their verbs. Every other verb is listed after these."""


class LineKind(Struct, frozen=True):
    verb: Verb
    use: Shortcut
    is_usual: bool

    def applies(self, table: Table) -> bool:
        """The scene has whatever it must name."""
        return all(_choices(one, table) for one in self.verb.takes if isinstance(one, Name))

    def form(self, table: Table, texts: Texts | None, likely: Mapping[Named, str]) -> FormStart:
        """With no `texts` it is for a new line, which names the `likely` thing of each kind."""
        asked = (one for one in self.verb.takes if isinstance(one, Name) or not self.use.fixed)
        fields: dict[str, tuple[Field, str]] = {}
        for field, usual in (pair for one in asked for pair in _fields(one, table, texts, likely)):
            fields.setdefault(field.key, (field, as_typed(field, (texts or {}).get(field.key, usual))))
        return FormStart(self.use.title, tuple(one for one, _ in fields.values()), {k: v[1] for k, v in fields.items()})

    def lines(self, table: Table, answers: Values) -> list[str]:
        """From the whole of its form. There is one for each foe, if it is for them all."""
        texts = {key: str(text) for key, text in answers.items()} | dict(self.use.fixed)
        own = {one.key: texts.pop(one.key) for one in self.verb.takes if one.key in texts}
        parts = (
            [_written(one, name, texts) for name in named_by(table, own.get(one.key, ""))] for one in self.verb.takes
        )
        return [" ".join(filter(None, words)) for words in product([self.verb.start], *parts)]


def line_kinds(rules: RuleSet) -> list[LineKind]:
    verbs = {head: verb for head, verb in verbs_of(rules).items() if head not in NOT_IN_EVENTS}
    kinds = []
    for row in (*_USUAL, *(head for head in verbs if head not in _USUAL)):
        head, shortcut = (row, None) if isinstance(row, str) else row
        if verb := verbs.get(head):
            use = shortcut or Shortcut(verb.title or verb.summary, "" if row in _USUAL else verb.usage, verb.words)
            kinds.append(LineKind(verb, use, row in _USUAL))
    return kinds


def named_by(table: Table, name: object) -> list[str]:
    return [foe.name for foe in table.foes] if name == EVERY_FOE else [str(name)]


# From a form to a line


def _choices(name: Name, table: Table) -> dict[str, str]:
    """What a form shows for each."""
    choices = sections_of(table.state) if name.kind == "section" else {one: one for one in name.options(table)}
    caught = {WHO: "whoever it catches"} if name.kind in ("climber", "creature") else {}
    return caught | choices | {word: word for word in (*name.instead, name.otherwise) if word}


def _fields(
    one: Argument, table: Table, texts: Texts | None, likely: Mapping[Named, str]
) -> Iterator[tuple[Field, str]]:
    """Each with what it starts as."""
    usual = one.usual or one.otherwise or ""
    if isinstance(one, Name):
        choices, given = _choices(one, table), (texts or {}).get(one.key)
        more = {EVERY_FOE: "every foe"} if texts is None and one.kind == "foe" and len(table.foes) > 1 else {}
        first = next(
            name for name in (usual, likely.get(one.kind), *choices, given) if name in (*choices, given) and name
        )
        yield one_of(one.key, one.label, {**({given: given} if given else {}), **choices, **more}), first
    elif isinstance(one, Value):
        field, keywords = one.field(table), (*one.instead, *(() if one.otherwise is None else (one.otherwise, "")))
        field = replace(field, key=one.key, label=capitalised(field.label), options=(*field.options, *one.instead))
        usual = usual or ("" if field.is_open or not field.options else field.options[0])
        yield as_text(replace(field, read=str) if one.convert else field, *keywords), usual
    elif isinstance(one, Settings):
        fields = all_fields(table.rules, one.kind)
        usual_keys = one.offered or [key for key, field in fields.items() if field.main]
        in_play = {field.key for field in fields_for(table.rules, one.kind, "play")}
        for field in (
            fields[key] for key in (*filter(in_play.__contains__, usual_keys), *(texts or ())) if key in fields
        ):
            adjusts = "; +2 or -2 adjusts what it has" * (field.is_quantity and one.otherwise is None)
            options = field.options and (usual, *field.options)
            yield as_text(replace(field, hint=(field.hint + adjusts).lstrip("; "), options=options), usual, ""), usual
    else:
        yield one_of(one.key, one.key.capitalize(), {"no": "no", "yes": "yes"}), usual


def _written(one: Argument, text: str, settings: Texts) -> str:
    if isinstance(one, Settings):
        changed = {key: value for key, value in settings.items() if value.lower() not in ("", one.usual)}
        if not changed and one.otherwise is None:
            raise Refusal("Nothing is changed yet. Give at least one field a value.")
        return " ".join(f"{key} {_as_a_value(value)}" for key, value in changed.items())
    if text in ("", one.otherwise):
        return ""
    if isinstance(one, Value) and one.take is Line.text:
        text = text if free_text(text)[0] == text else quote(text)
    elif text not in one.instead and (one.kind != "section" if isinstance(one, Name) else _is_one_word(one)):
        text = as_a_word(text)
    return " ".join([*one.after[:1], *([] if isinstance(one, Flag) else [text])])


def _is_one_word(one: Argument) -> bool:
    return isinstance(one, Value) and one.take is Line.take


def _as_a_value(typed: str) -> str:
    return typed if re.fullmatch(r"[-+\w.]+", typed) else as_a_word(typed)


# From a line to its form and its words


def kind_of(reading: Reading) -> tuple[LineKind, dict[str, str]] | None:
    """With what its form would hold. None for a line that can only be typed."""
    kinds = [kind for kind in line_kinds(reading.table.rules) if kind.verb.head == reading.head]
    if reading.is_refused or not kinds or (reading.last.end and not reading.spans):
        return None
    texts = dict(pair for one in kinds[0].verb.takes if one.key in reading.spans for pair in _texts(one, reading))
    names = [one.key for one in kinds[0].verb.takes if isinstance(one, Name)]
    rest = {key: text for key, text in texts.items() if key not in names}
    texts = {one.key: one.otherwise for one in kinds[0].verb.takes if one.otherwise is not None} | texts
    return next(kind for kind in kinds if kind.use.fixed in (rest, {})), texts


def _texts(one: Argument, reading: Reading) -> Iterator[tuple[str, str]]:
    typed = reading.source[reading.spans[one.key]].strip()
    if isinstance(one, Settings):
        for key, word in reading.values[one.key]:
            is_flag = all_fields(reading.table.rules, one.kind)[key].read is readers.flag
            yield key, written(readers.flag(word.text)) if is_flag else reading.typed(word)
    elif isinstance(one, Flag):
        yield one.key, "yes"
    elif isinstance(one, Name) and (mentions := reading.mentioned(reading.spans[one.key])):
        yield one.key, mentions[0].name
    elif typed:
        is_text = isinstance(one, Value) and one.take is Line.text
        yield one.key, free_text(typed)[0] if is_text else split(typed)[0].text if _is_one_word(one) else typed


def line_in_words(reading: Reading) -> str:
    """It starts with a capital only if it starts with a name."""

    def in_full(one: Mention) -> str:
        return (
            reading.table.state.as_written.sections[int(one.name) - 1][0]
            if one.kind == "section"
            else "them"
            if one.name == WHO
            else one.name
        )

    if not ((found := kind_of(reading)) and found[0].use.words):
        whole = reading.reworded(lambda one: f"({in_full(one)})" if one.kind == "section" else in_full(one))
        return reading.start.lower() + whole
    kind, texts = found
    words = {one.key: texts.get(one.key, one.usage.lower()) for one in kind.verb.takes}
    for one in kind.verb.takes:
        if isinstance(one, Settings):
            fields = all_fields(reading.table.rules, one.kind)
            words[one.key] = ", ".join(
                f"{fields[key].label} {texts[key]}" for key, _ in reading.values.get(one.key, ())
            )
        elif mentions := reading.mentioned(reading.spans.get(one.key, slice(0))):
            words[one.key] = listed(map(in_full, mentions))
    given = re.sub(r"\[([^]]*{(\w+)}[^]]*)]", lambda part: part[1] if part[2] in reading.spans else "", kind.use.words)
    return given.format_map(words)

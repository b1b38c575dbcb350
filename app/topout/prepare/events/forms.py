"""The forms for an event's cause, its effects and its lines. A line's is made from what its verb declares."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from msgspec import Struct

from topout.prepare.parts import FormStart, Values, form_fields
from topout_rules import (
    NOT_IN_EVENTS,
    UNDER,
    WHOEVER,
    Argument,
    Cause,
    Effect,
    Event,
    Field,
    KeysAndValues,
    Line,
    Name,
    Named,
    Reading,
    Refusal,
    RuleSet,
    Scene,
    State,
    Table,
    Value,
    Verb,
    all_fields,
    as_a_word,
    as_typed,
    by_key,
    capitalised,
    cause_of,
    distinct,
    fields_for,
    fields_of,
    free_text,
    quote,
    readers,
    replace,
    rules_of,
    shown,
    texts_of,
    verb_called,
    verbs_of,
)

_COMMON_SKILLS = ("stealth", "perception", "acrobatics", "survival")


def one_of(key: str, label: str, words: Mapping[str, str], hint: str = "") -> Field:
    """`words` gives what the form shows for each value."""
    values = dict(zip(distinct(list(words.values())), words, strict=True))
    shown_as = {value: option for option, value in values.items()}

    def read(option: object) -> str:
        if option not in values:
            raise Refusal(f"{shown(option)} is not one of the choices.")
        return values[str(option)]

    return Field(key, label, read, hint, tuple(values), lambda value: shown_as.get(value, value))


def as_text(field: Field, *keywords: str) -> Field:
    """It checks what is typed as `field` does, unless that is a keyword or an adjustment, and gives it back."""

    def read(typed: object) -> str:
        text = readers.text(10_000)(typed)
        if text.lower() not in keywords and not (field.is_quantity and text.startswith(("+", "-"))):
            field.read(text)
        return text

    return replace(field, read=read, write=None)


def sections_of(scene: Scene | State) -> dict[str, str]:
    """Each one's label, by its number."""
    return {str(index + 1): scene.wall.label(index) for index in range(len(scene.wall.sections))}


def groups_of(scene: Scene, is_set_off: bool) -> dict[str, str]:
    """Whom an event can be aimed at. `is_set_off` says whether its cause is somebody's doing."""
    groups = {
        WHOEVER: "whoever set it off",
        "everyone": "everyone not at the goal",
        "wall": "all on the wall",
        "leader": "the leader",
        "below": "those below the leader",
        "random": "one on the wall, chosen by the dice",
        **{UNDER + clock.name: f"those under {clock.name}" for clock in scene.clocks if clock.rise},
    }
    return groups if is_set_off else {who: words for who, words in groups.items() if who != WHOEVER}


def skills_in(scene: Scene) -> tuple[str, ...]:
    """The game's saves and stats, the party's skills, and some that scenes often ask for."""
    skills = rules_of(scene).skills
    known = [*skills.saves, *skills.on_sheet, *(skill.name for one in scene.climbers for skill in one.skills)]
    return tuple(dict.fromkeys(name.replace("_", " ") for name in (*known, *_COMMON_SKILLS)))


_ANYWHERE = ""


def cause_form(cause: Cause, scene: Scene, event: Event | None) -> FormStart:
    """It has no fields if there is nothing more to say."""
    fields = _places(cause, scene, event)
    values: dict[str, object] = {
        "section": str(event.section + 1) if event and event.section is not None else _ANYWHERE,
        "way": (event and event.way) or _ANYWHERE,
        "once": bool(event and event.once),
    }
    if form := cause.form(scene):
        fields.insert(0, as_text(form[0]))
        values["detail"] = cause.detail(event.when) if event and cause_of(event) is cause else form[1]
    if cause.repeats:
        once = fields_of(rules_of(scene), "event")["once"]
        fields.append(replace(once, label="Only once", hint=f"yes: only the first time; no: {cause.repeats}"))
    return FormStart(cause.title, tuple(fields), {field.key: as_typed(field, values[field.key]) for field in fields})


def cause_keys(cause: Cause, answers: Values) -> Values:
    """The event's, from the whole of the form. None is for a key that it should not have."""
    section = answers.get("section")
    return {
        "when": f"{cause.word} {answers.get('detail', '')}".rstrip(),
        "section": int(str(section)) if section else None,
        "way": answers.get("way") or None,
        "once": answers.get("once") or None,
    }


def _places(cause: Cause, scene: Scene, event: Event | None) -> list[Field]:
    """Each is asked for where it could matter, or where the event has it already."""
    sections, ways, fields = sections_of(scene), scene.wall.way_names, []
    if ("section" in cause.places and len(sections) > 1) or (event and event.section is not None):
        fields.append(one_of("section", "Section", {_ANYWHERE: "any", **sections}, "only for those in it"))
    if ("way" in cause.places and ways) or (event and event.way):
        fields.append(one_of("way", "Way", {_ANYWHERE: "any", **{way: way for way in ways}}, "only for those on it"))
    return fields


BLANK = Effect(WHOEVER)
_UNSAID = (WHOEVER, "none", "no help", 0)


class EffectKind(Struct, frozen=True):
    title: str
    aside: str
    keys: tuple[str, ...]
    """What its form asks for, besides who."""
    usual: dict[str, str] = {}
    """What those start as, where the effect has nothing."""


def effect_kinds(rules: RuleSet) -> list[EffectKind]:
    target, skills = rules.words.target.lower(), rules.skills
    roll, usual = ("roll", target), {target: str(skills.usual_target)}
    kinds = [
        EffectKind("Call for a roll", "the rest is for those who fail it", roll, {"roll": "perception", **usual}),
        EffectKind(
            "Damage",
            "with a save or without",
            ("damage", *roll, "half", "rope"),
            {"damage": "2d6"},
        ),
    ]
    if (hazards := rules.hazards) and hazards.effect_fields:
        tiring = tuple(field.key for field in hazards.effect_fields)
        amount = {tiring[-1]: str(hazards.usual_tiring)}
        kinds.append(EffectKind(hazards.tiring_title, "with a save or without", (*tiring, *roll), amount))
    return [
        *kinds,
        EffectKind(
            "Hinder the next climb", "", ("penalty", *roll), {"penalty": "1d4" if skills.usual_target else "2d10"}
        ),
        EffectKind("Choose whom it is for", "the leader, those under water…", ()),
    ]


def effect_form(scene: Scene, event: Event, effect: Effect, kind: EffectKind | None) -> FormStart:
    """With no `kind`, it has every key."""
    rules, is_set_off = rules_of(scene), cause_of(event).is_by_somebody
    groups = groups_of(scene, is_set_off)
    if effect.who == WHOEVER and not is_set_off:
        effect = replace(effect, who="wall" if event.is_aimed else "everyone")
    known = {field.key: field for field in form_fields(rules, "effect")}
    known["who"] = one_of("who", "Who", groups | {effect.who: groups.get(effect.who, effect.who)})
    hint = "a save or any skill, or none; ← and → offer some"
    known["roll"] = replace(known["roll"], options=("none", *skills_in(scene)), hint=hint)
    fields = tuple(known[key] for key in ((*kind.keys, "who") if kind else known) if key in known)
    texts, blank = texts_of(effect, fields), texts_of(BLANK, fields)
    usual = {key: text for key, text in kind.usual.items() if key in texts and texts[key] == blank[key]} if kind else {}
    return FormStart(kind.title if kind else "Who, the roll and the harm", fields, texts | usual)


def effect_keys(rules: RuleSet, effect: Effect, answers: Values) -> Values:
    """Defaults are left out of the file, and so is what has lost its roll or its damage."""
    target = rules.words.target.lower()
    keys = {key: None if value in _UNSAID and (key, value) != (target, 0) else value for key, value in answers.items()}
    if not keys.get("roll", effect.roll != "none"):
        keys |= {target: None, "half": None}
    elif not keys.get("damage", effect.damage):
        keys["half"] = None
    return keys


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
    who: str = "whoever it catches"
    """What its form calls @who."""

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
                choices |= {WHO: self.who} if WHO in choices else {}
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
    choices = {WHO: WHO} if name.kind in ("climber", "creature") else {}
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

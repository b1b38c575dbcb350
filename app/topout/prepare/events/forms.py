"""The forms for an event's cause and its effects, and the fields with which they offer what the scene has."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.forms import FormStart, Values, form_fields
from topout_rules import (
    UNDER,
    WHOEVER,
    Cause,
    Effect,
    Event,
    Field,
    Refusal,
    RuleSet,
    Scene,
    State,
    cause_of,
    distinct,
    rules_called,
    shown,
)
from topout_rules.fields import as_typed, fields_of, readers, texts_of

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
        **{UNDER + clock.name: f"those under {clock.name}" for clock in scene.clocks if clock.rise},
    }
    return groups if is_set_off else {who: words for who, words in groups.items() if who != WHOEVER}


def skills_in(scene: Scene) -> tuple[str, ...]:
    """The game's saves and stats, the party's skills, and some that scenes often ask for."""
    skills = rules_called(scene.rules).skills
    known = [*skills.saves, *skills.on_sheet, *(skill.name for one in scene.climbers for skill in one.skills)]
    return tuple(dict.fromkeys(name.replace("_", " ") for name in (*known, *_COMMON_SKILLS)))


_ANYWHERE = ""


def cause_form(cause: Cause, scene: Scene, event: Event | None) -> FormStart:
    """It has no fields if there is nothing more to say."""
    fields, values = _places(cause, scene, event), {"section": _ANYWHERE, "way": _ANYWHERE, "once": False}
    if event:
        section = _ANYWHERE if event.section is None else str(event.section + 1)
        values = {"section": section, "way": event.way or _ANYWHERE, "once": event.once}
    if form := cause.form(scene):
        fields.insert(0, as_text(form[0]))
        values["detail"] = cause.detail(event.when) if event and cause_of(event) is cause else form[1]
    if cause.repeats:
        once = fields_of(rules_called(scene.rules), "event")["once"]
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
    tiring = tuple(field.key for field in rules.hazards.effect_fields) if rules.hazards else ()
    kinds = [
        EffectKind("Call for a roll", "the rest is for those who fail it", roll, {"roll": "perception", **usual}),
        EffectKind(
            "Damage",
            "with a save or without",
            ("damage", *roll, "half", "rope"),
            {"damage": "2d6"},
        ),
    ]
    if tiring:
        title = rules.require_hazards().effect_fields[-1].label.split()[-1].title()
        kinds.append(
            EffectKind(title, "with a save or without", (*tiring, *roll), {tiring[-1]: str(usual_tiring(rules))})
        )
    return [
        *kinds,
        EffectKind(
            "Hinder the next climb", "", ("penalty", *roll), {"penalty": "1d4" if skills.usual_target else "2d10"}
        ),
        EffectKind("Choose whom it is for", "the leader, those under water…", ()),
    ]


def usual_tiring(rules: RuleSet) -> int:
    """A level of exhaustion, or some points of fatigue."""
    return 1 if len(rules.require_hazards().effect_fields) == 1 else 5


def effect_form(scene: Scene, event: Event, effect: Effect, kind: EffectKind | None) -> FormStart:
    """With no `kind`, it has every key."""
    rules, is_set_off = rules_called(scene.rules), cause_of(event).is_by_somebody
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

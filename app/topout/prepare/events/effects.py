"""An event's effect as the editor offers it: whom it is for, the roll that avoids it, and the harm."""

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.events.fields import groups_of, one_of, skills_in
from topout.prepare.forms import FormStart, Values, form_fields
from topout_rules import RuleSet, Scene
from topout_rules.core.registry import rules_called
from topout_rules.core.state import WHOEVER, Effect, Event
from topout_rules.engine.causes import cause_of
from topout_rules.fields.writing import texts_of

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

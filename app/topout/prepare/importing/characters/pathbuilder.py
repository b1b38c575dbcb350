"""A character from Pathbuilder's export, which holds the parts of each total and not the total."""

import json
import re
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec

from topout.prepare.importing.creature import (
    ABILITIES,
    PATHFINDER,
    ROLLS,
    SAVES,
    Import,
    Imported,
    Sourced,
    assumed,
    key_of,
    modifier_of,
    squeezed,
    worked_out,
)
from topout_rules import Refusal, limits, listed, shown

Level = Annotated[int, msgspec.Meta(ge=1, le=30)]
Score = Annotated[int, msgspec.Meta(ge=6, le=40)]


class Abilities(msgspec.Struct, rename={ability: short for short, ability in ABILITIES.items()}):
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score


class Attributes(msgspec.Struct):
    ancestryhp: int
    classhp: int
    bonushp: int
    bonushpperlevel: int
    speed: int
    speedbonus: int


class Armour(msgspec.Struct):
    name: str = ""
    prof: str = ""
    worn: bool = False
    res: str | int = ""
    mat: str = ""


class ArmourClass(msgspec.Struct):
    actotal: int | None = None
    acprofbonus: int | None = None


class Build(msgspec.Struct):
    level: Level
    abilities: Abilities
    attributes: Attributes
    proficiencies: dict[str, Any]
    name: str | int = ""
    heritage: str = ""
    feats: list[list[Any] | str] = []
    specials: list[Any] = []
    equipment: list[Any] = []
    armor: list[Armour] = []
    actotal: ArmourClass | None = None
    mods: dict[str, dict[str, int]] | None = None
    """Each statistic's bonuses, by type. Older exports have none."""


_UNTRAINED, _TRAINED, _EXPERT, _MASTER, _LEGENDARY = _RANKS = (0, 2, 4, 6, 8)
_CAT_FALL = {_UNTRAINED: 10, _TRAINED: 10, _EXPERT: 25, _MASTER: 50, _LEGENDARY: 50}
_RESILIENT = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}
_ARMOURS = {
    "paddedarmor": (0, 0),
    "leather": (0, -1),
    "leatherarmor": (0, -1),
    "studdedleather": (1, -1),
    "studdedleatherarmor": (1, -1),
    "chainshirt": (1, -1),
    "hide": (2, -2),
    "hidearmor": (2, -2),
    "scalemail": (2, -2),
    "chainmail": (3, -2),
    "breastplate": (3, -2),
    "splintmail": (3, -3),
    "halfplate": (3, -3),
    "fullplate": (4, -3),
}
"""The Strength modifier that each needs, and its check penalty for those who lack it."""
_HEAVIEST_OF_ITS_KIND = {"light": (2, -1), "medium": (3, -2), "heavy": (5, -3)}
_FLEXIBLE_AND_NOISY = ("chainshirt", "chainmail")
_APPLIED = {"quickclimb", "caveclimber"}
_PARTLY_APPLIED = {"toughness": "Toughness on recovery checks", "treeclimber": "Tree Climber's full Speed in trees"}
_GIVES_FLIGHT = re.compile(
    r"\b(?:wing(?:s|ed|lets)?|flight|fly|fl[iy]er|soar(?:ing)?|glid(?:e|er|ing)|airborne)\b", re.I
)
_LEFT_TO_THE_GM = re.compile(
    r"climb|cliffscale|rapid mantel|assurance|raging athlete|wall (?:run|jump)|gecko.s grip|dancing leaf"
    r"|unbreakable goblin|die ?hard|^toughness|mountain.s stoutness|ferocity",
    re.IGNORECASE,
)


class _Part(NamedTuple):
    label: str
    amount: int
    doubt: str = ""


def _character(export: Any) -> Imported:
    try:
        build = msgspec.convert(export, Build, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"this Pathbuilder export is damaged ({error}). Export it again.") from None
    features, name = _features(build), str(build.name).strip()
    speed = worked_out(build.attributes.speed + build.attributes.speedbonus, "Its base speed, with its bonuses")
    values = {
        "name": Sourced(name) if name else assumed("Unnamed", "The export has no name."),
        "hp": _hit_points(build, features),
        "ac": Sourced(build.actotal.actotal if build.actotal else None),
        "speed": speed,
        **{key_of(roll): _total(build, features, roll) for roll in ROLLS[PATHFINDER]},
        **_climbing_feats(build, features, speed),
    }
    flight = [name for name in features.values() if _GIVES_FLIGHT.search(name)]
    if flight:
        values["fly_speed"] = assumed(0, f"{flight[0]} may give a fly Speed, which the export leaves out.")
    left = [name for key, name in features.items() if _LEFT_TO_THE_GM.search(name) and key not in _APPLIED]
    named = [_PARTLY_APPLIED.get(squeezed(name), name) for name in (*left, *flight)]
    notes = [f"Not applied, and yours to rule on: {listed(named[:20])}."] if named else []
    if build.mods is None:
        notes.append("This export is an old one, with no item bonuses to skills.")
    return Imported("climber", PATHFINDER, values, build.level, notes=tuple(notes))


def _features(build: Build) -> dict[str, str]:
    """The names of its heritage, feats, specials and equipment, by their squeezed names."""
    things = [build.heritage, *build.feats, *build.specials, *build.equipment]
    names = (thing[0] if isinstance(thing, list) and thing else thing for thing in things)
    return {squeezed(name.partition("(")[0]): name[:60] for name in names if isinstance(name, str)}


def _modifier(build: Build, ability: str) -> int:
    return modifier_of(getattr(build.abilities, ABILITIES[ability]))


def _rank(build: Build, roll: str) -> int:
    """As the bonus that it gives."""
    if (rank := str(build.proficiencies.get(roll)).removesuffix(".0")) not in map(str, _RANKS):
        raise Refusal(f"this Pathbuilder export is damaged: it has no proficiency rank for {roll}. Export it again.")
    return int(rank)


def _hit_points(build: Build, features: dict[str, str]) -> Sourced:
    parts = build.attributes
    once, each = parts.ancestryhp + parts.bonushp, parts.classhp + parts.bonushpperlevel + _modifier(build, "con")
    if "toughness" in features and not parts.bonushpperlevel:
        return assumed(once + (each + 1) * build.level, "The export leaves Toughness out of its HP, and this adds it.")
    return worked_out(once + each * build.level, f"{once} + {each} × level {build.level}")


def _total(build: Build, features: dict[str, str], roll: str) -> Sourced:
    ability = ROLLS[PATHFINDER][roll]
    parts = [
        _Part(ABILITIES[ability].title(), _modifier(build, ability)),
        _proficiency(build, features, roll),
        *_bonuses(build, roll),
        *_armour_penalty(build, roll),
    ]
    total = sum(part.amount for part in parts)
    if doubt := " ".join(part.doubt for part in parts if part.doubt):
        return assumed(total, doubt)
    return worked_out(
        total, ", ".join(f"{part.label} {part.amount:+d}" for part in parts if part.amount) or "Untrained"
    )


def _proficiency(build: Build, features: dict[str, str], roll: str) -> _Part:
    level, rank = build.level, _rank(build, roll)
    in_armour = build.actotal.acprofbonus if build.actotal else None
    if in_armour and in_armour in _RANKS and in_armour < level + _TRAINED:
        return _Part("proficiency", rank, "Its AC shows that it plays without level in proficiency, so this does too.")
    if rank:
        return _Part("proficiency", rank + level)
    if "eclecticskill" in features:
        return _Part("Eclectic Skill", level)
    if not features.keys() & {"untrainedimprovisation", "cleverimproviser"}:
        return _Part("untrained", 0)
    remastered = level if level >= 7 else level - 1 if level >= 5 else level - 2
    older = level if level >= 7 else level // 2
    doubt = f"Untrained Improvisation gives {remastered:+d} since the remaster, and gave {older:+d} before."
    return _Part("Untrained Improvisation", remastered, doubt if remastered != older else "")


def _bonuses(build: Build, roll: str) -> list[_Part]:
    """A resilient rune is in newer exports twice, and item bonuses do not add up."""
    bonuses = dict((build.mods or {}).get(roll, {}))
    runes = [_RESILIENT.get(squeezed(str(armour.res)), 0) for armour in build.armor if armour.worn]
    items = [bonuses.pop("itembonus", 0), bonuses.pop("potencybonus", 0), *(runes if roll in SAVES[PATHFINDER] else [])]
    parts = [_Part("item", max(0, *items) + min(0, *items))]
    for kind, amount in bonuses.items():
        is_passing = amount and kind.startswith(("status", "circumstance"))
        label = re.sub("(bonus|penalty)$", r" \1", kind[:40])
        parts.append(
            _Part(label, amount, f"It includes a {label} of {amount:+d}, which may pass." if is_passing else "")
        )
    return parts


def _armour_penalty(build: Build, roll: str) -> list[_Part]:
    worn = next((armour for armour in build.armor if armour.worn and armour.prof in _HEAVIEST_OF_ITS_KIND), None)
    if worn is None or roll in SAVES[PATHFINDER] or ROLLS[PATHFINDER][roll] not in ("str", "dex"):
        return []
    name = squeezed(worn.name)
    needed, penalty = _ARMOURS.get(name, _HEAVIEST_OF_ITS_KIND[worn.prof])
    needed -= bool(re.search("(?i)mithral|dawnsilver|darkwood|duskwood", worn.mat))
    applies = _modifier(build, "str") < needed
    if name in _FLEXIBLE_AND_NOISY:
        applies = roll == "stealth" or (applies and roll not in ("athletics", "acrobatics"))
    if applies and name not in _ARMOURS:
        return [_Part("armour", 0, "Topout does not know this armour, so any check penalty is left out.")]
    return [_Part("armour", penalty)] if applies else []


def _climbing_feats(build: Build, features: dict[str, str], speed: Sourced) -> dict[str, Sourced]:
    values = {"quick_climb": Sourced("quickclimb" in features), "cat_fall": Sourced(0)}
    if "catfall" in features:
        rank = _rank(build, "acrobatics")
        values["cat_fall"] = worked_out(_CAT_FALL[rank], "By the rank in Acrobatics")
        if rank == _LEGENDARY:
            values["floats"] = worked_out(True, "Cat Fall, with legendary Acrobatics")
    if "quickclimb" in features and _rank(build, "athletics") == _LEGENDARY:
        values["climb_speed"] = worked_out(speed.value, "Quick Climb, with legendary Athletics")
    elif features.keys() & {"caveclimber", "treeclimber"}:
        values["climb_speed"] = worked_out(10, "Cave Climber or Tree Climber")
    return values


_MOST_PARTS = 200_000
_NEEDS_AN_ENGINE = "holds no totals, and only its own rules engine can work them out"


def read_json(text: str) -> Import:
    if text.count("{") + text.count("[") > _MOST_PARTS:
        raise Refusal("this JSON holds far more than a character, and is not a Pathbuilder export.")
    twice: list[str] = []
    try:
        # A copy from a web page or a chat can have line breaks inside its strings.
        data = json.loads(text, strict=False, object_pairs_hook=partial(_tidied, twice))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"this JSON is damaged or cut short, at {place}. Export it again.") from None
    except (RecursionError, ValueError):
        raise Refusal("this JSON is nested too deeply, or has a huge number, for any character.") from None
    exports = data if isinstance(data, list) else [data]
    if len(exports) > limits.CLIMBERS:
        raise Refusal(f"this lists more than {limits.CLIMBERS} things, which is the limit for climbers.")
    builds = [_build_in(export) for export in exports or [None]]
    if twice:
        raise Refusal(f"this JSON gives {shown(twice[0])} twice, with different values. Export it again.")
    return Import(PATHFINDER, tuple(map(_character, builds)))


def _tidied(twice: list[str], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object without its nulls. Squeezing its keys mends those that a copy broke with a space."""
    table: dict[str, Any] = {}
    twice += [key for key, value in pairs[:1000] if table.setdefault(squeezed(key), value) != value]
    return {key: value for key, value in table.items() if value is not None}


def _build_in(export: Any) -> Any:
    keys = _keys_of(export)
    inner = _keys_of(keys.get("data") or keys.get("character"))
    for holder in (keys.get("build"), export):
        if {"abilities", "proficiencies", "attributes"} <= _keys_of(holder).keys():
            return holder
    if "build" in keys:
        raise Refusal("this Pathbuilder export is not whole. Use Export JSON in Pathbuilder again.")
    if any(found.keys() & {"basehitpoints", "readonlyurl", "overridestats"} for found in (keys, inner)):
        raise Refusal(f"D&D Beyond's JSON {_NEEDS_AN_ENGINE}. Use Export to PDF on the character's page.")
    if "system" in keys or ("items" in keys and inner):
        raise Refusal(
            f"Foundry's JSON {_NEEDS_AN_ENGINE}. For 5e, use a filled-in PDF sheet, and for Pathfinder 2e, Export JSON "
            "in Pathbuilder. For a monster, paste its stat block."
        )
    raise Refusal("this JSON is not a Pathbuilder export, which is the only JSON that Topout reads.")


def _keys_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

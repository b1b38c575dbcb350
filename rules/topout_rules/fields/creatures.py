"""Making a creature from the values of its fields."""

from collections.abc import Mapping
from typing import Any

from topout_rules.core import (
    DOWN,
    UP,
    Creature,
    Cue,
    Foe,
    Kind,
    Refusal,
    RuleSet,
    Skill,
    Wall,
    find,
    refusing_at,
    replace,
    with_values,
)
from topout_rules.fields.catalogue import all_fields, fields_of
from topout_rules.fields.values import read_values


def blank_creature(rules: RuleSet, kind: Kind, height: float = 0.0) -> Creature:
    """A nameless "climber" or "foe" with every default."""
    foe = Foe(rules.require_foes().usual_attack, reach=rules.require_foes().melee_reach) if kind == "foe" else None
    return Creature("", rules.sheet(), foe=foe, defence=rules.usual_defence, height=height)


def new_creature(rules: RuleSet, kind: Kind, values: Mapping[str, object], wall: Wall, height: float) -> Creature:
    """`height` is where it starts unless the values say."""
    if values.get("appears"):
        values = {"hidden": True, **values}
    values = with_sheet_skills_apart(rules, kind, values)
    creature = with_values(blank_creature(rules, kind, height), all_fields(rules, kind), values)
    return with_way_found(placed(creature, wall), wall)


def with_sheet_skills_apart(rules: RuleSet, kind: Kind, values: Mapping[str, Any]) -> dict[str, Any]:
    """A skill that is a stat of the sheet, such as Athletics, is given under that stat's own key."""
    apart, fields = dict(values), fields_of(rules, kind)
    others: list[Skill] = []
    for skill in values.get("skills", ()):
        name = rules.skills.standard(skill.name)
        if (key := rules.skills.on_sheet.get(name, "")) not in fields:
            if any(other.name == name for other in others):
                raise Refusal(f"skills: {name} is given twice. Keep one.")
            others.append(replace(skill, name=name))
        elif apart.setdefault(key, read_values(fields, {key: skill.score})[key]) != skill.score:
            raise Refusal(f"skills: {skill.name} is {skill.score} here, but {key} is {apart[key]}. Keep one.")
    return apart | {"skills": tuple(others)} if "skills" in values else apart


def placed(creature: Creature, wall: Wall) -> Creature:
    """With its heights checked against the wall."""
    foe = creature.foe
    if foe and foe.appears and foe.appears.height is not None:
        foe = replace(foe, appears=Cue(height=on_wall(wall, foe.appears.height, "appears")))
    return replace(creature, height=on_wall(wall, creature.height, "height"), foe=foe)


def with_way_found(creature: Creature, wall: Wall) -> Creature:
    """With their way, which was typed, named as the wall names it. It must pass the height that they are at."""
    if creature.way is None:
        return creature
    near = (wall.section_at(creature.height, direction) for direction in (UP, DOWN))
    if not (names := list(dict.fromkeys(way.name for section in near for way in section.ways))):
        raise Refusal(f"way: the wall has no ways {wall.where(creature.height)}.")
    return replace(creature, way=names[find(creature.way, names, "way")])


def on_wall(wall: Wall, height: float, key: str) -> float:
    with refusing_at(key):
        return wall.place(height)

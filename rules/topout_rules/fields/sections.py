"""The keys of a section, and of each of its ways."""

from functools import partial
from typing import get_args

from topout_rules.core import (
    ANGLES,
    CONDITIONS,
    HOLDS,
    Field,
    RuleSet,
    Section,
    Together,
    by_key,
    limits,
    replace,
    require_at_most,
)
from topout_rules.fields import kinds, numbers, readers
from topout_rules.fields.failures import fail_field
from topout_rules.fields.traits import skill_name

_SAME = "same"
"""What a way is given to have its section's value again."""


def section_fields(rules: RuleSet) -> list[Field]:
    rock, together = _rock(rules, ", or none"), get_args(Together)
    return [
        kinds.length("length", "Length", rules.unit, f"{rules.unit.plural} along the route", 0.01, main=True),
        *(rock.pop(key) for key in (rules.words.target.lower(), "fail", "angle", "holds", "conditions") if key in rock),
        kinds.flag("ledge", "Ledge", "at its upper end; it ends a fall"),
        Field("name", "Name", readers.text(), "optional"),
        *rock.values(),
        Field(
            "checks",
            "Checks",
            readers.optional(numbers.whole(1, limits.CHECKS)),
            "so many successes cross it, or none",
            is_quantity=True,
        ),
        Field(
            "together",
            "Together",
            readers.optional(readers.choice(together)),
            "group: half must succeed; shared: any success moves all",
            ("none", *together),
        ),
        kinds.flag("traverse", "Traverse", "it runs sideways, and adds nothing to a fall"),
    ]


def way_fields(rules: RuleSet) -> list[Field]:
    usual_first = sorted(
        _rock(rules).values(), key=lambda one: one.path not in ("target", "skills") and one.key != "fail"
    )
    return [Field("name", "Name", readers.text(required=True), main=True), *map(_or_the_same, usual_first)]


def _or_the_same(field: Field) -> Field:
    as_table = field.as_table
    return replace(
        field,
        read=readers.optional(field.read, ("", _SAME)),
        unset=_SAME,
        hint=f"{field.hint}; or the {_SAME} as the section",
        options=field.options and (_SAME, *field.options),
        as_table=as_table and (lambda value: _SAME if value is None else as_table(value)),
    )


def _rock(rules: RuleSet, or_none: str = "") -> dict[str, Field]:
    """What a way can have of its own. `or_none` ends the hint of each that may be unset."""
    target = rules.words.target
    grip = [
        kinds.choice("holds", "Holds", HOLDS, f"large holds lower the {target}", main=True),
        Field(
            "conditions",
            "Surface",
            readers.choices(CONDITIONS),
            f"any of {', '.join(CONDITIONS)}",
            ("none", *CONDITIONS),
            is_open=True,
        ),
    ]
    own_target = Field(
        target.lower(),
        f"Own {target}",
        readers.optional(numbers.whole(-100, 1000)),
        f"in place of angle and holds{or_none}",
        path="target",
        aliases=("tn", "dc"),
        is_quantity=True,
        is_secret=True,
    )
    fields = [
        Field(
            "angle",
            "Angle",
            numbers.angle,
            "degrees, overhang or ceiling",
            ANGLES,
            lambda degrees: Section(1, angle=degrees).slope,
            main=True,
            is_open=True,
            is_quantity=True,
        ),
        # Where they do not sway a roll they still describe the rock, so a file keeps them but no form asks.
        *([*grip, own_target] if rules.surface_matters else [replace(one, scope="file", main=False) for one in grip]),
        fail_field(rules),
        Field(
            "skill",
            "Skill",
            partial(_skills, rules),
            f"a climber rolls the best of these{or_none}",
            path="skills",
            aliases=("skills",),
        ),
    ]
    return by_key(fields)


def _skills(rules: RuleSet, value: object) -> tuple[str, ...]:
    names = readers.items(value, r"[,;/]| or ")
    require_at_most(limits.SKILLS, len(names), "skills")
    return tuple(dict.fromkeys(rules.skills.standard(skill_name(name)) for name in names))

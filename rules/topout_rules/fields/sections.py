"""The keys of a section, and of each of its ways."""

from functools import partial
from typing import get_args

from topout_rules import limits
from topout_rules.core import ANGLES, CONDITIONS, DEGREES, HOLDS, Field, RuleSet, Together, figure, replace
from topout_rules.fields import kinds, numbers, readers
from topout_rules.fields.failures import fail_field
from topout_rules.fields.traits import check_skill_count, skill_name
from topout_rules.fields.values import as_typed

_SAME = "same"
"""What a way is given to have its section's value again."""


def section_fields(rules: RuleSet) -> list[Field]:
    rock, together = _rock(rules), get_args(Together)
    checks = readers.optional(numbers.whole(1, limits.CHECKS))
    return [
        kinds.length("length", "Length", rules.unit, f"{rules.unit.plural} along the route", 0.01, main=True),
        *(rock.pop(key) for key in (rules.words.target.lower(), "fail", "angle", "holds", "conditions") if key in rock),
        kinds.flag("ledge", "Ledge", "at its upper end; it ends a fall"),
        Field("name", "Name", readers.text(), "optional"),
        *rock.values(),
        Field("checks", "Checks", checks, "so many successes cross it, or none", is_quantity=True),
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
    rock = sorted(
        _rock(rules).values(), key=lambda field: field.path not in ("target", "skills") and field.key != "fail"
    )  # The usual first.
    return [Field("name", "Name", readers.text(required=True), main=True), *map(_or_the_same, rock)]


def _or_the_same(field: Field) -> Field:
    def read(value: object) -> object:
        return None if isinstance(value, str) and readers.word(value) in ("", _SAME) else field.read(value)

    as_table = field.as_table
    return replace(
        field,
        read=read,
        write=lambda value: _SAME if value is None else as_typed(field, value),
        hint=f"{field.hint.removesuffix(', or none')}; or the {_SAME} as the section",
        options=field.options and (_SAME, *field.options),
        as_table=as_table and (lambda value: _SAME if value is None else as_table(value)),
    )


def _rock(rules: RuleSet) -> dict[str, Field]:
    """What a way can have of its own."""
    target, angle_hint = rules.words.target, "degrees, overhang or ceiling"
    surface_hint = f"any of {', '.join(CONDITIONS)}"
    angle = Field("angle", "Angle", numbers.angle, angle_hint, ANGLES, _write_angle, main=True, is_open=True)
    grip = [
        kinds.choice("holds", "Holds", HOLDS, f"large holds lower the {target}", main=True),
        Field("conditions", "Surface", readers.choices(CONDITIONS), surface_hint, ("none", *CONDITIONS), is_open=True),
    ]
    own_target = Field(
        target.lower(),
        f"Own {target}",
        readers.optional(numbers.whole(-100, 1000)),
        "in place of angle and holds, or none",
        path="target",
        aliases=("tn", "dc"),
        is_quantity=True,
        is_secret=True,
    )
    fields = [
        replace(angle, is_quantity=True),
        # Where they do not sway a roll they still describe the rock, so a file keeps them but no form asks.
        *([*grip, own_target] if rules.surface_matters else [replace(one, scope="file", main=False) for one in grip]),
        fail_field(rules),
        Field(
            "skill",
            "Skill",
            partial(_skills, rules),
            "a climber rolls the best of these, or none",
            path="skills",
            aliases=("skills",),
        ),
    ]
    return {field.key: field for field in fields}


def _write_angle(degrees: float) -> str:
    return ANGLES[DEGREES.index(degrees)] if degrees in DEGREES else f"{figure(degrees)}°"


def _skills(rules: RuleSet, value: object) -> tuple[str, ...]:
    names = readers.items(value, r"[,;/]| or ")
    check_skill_count(len(names))
    return tuple(dict.fromkeys(rules.skills.standard(skill_name(name)) for name in names))

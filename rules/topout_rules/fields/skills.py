"""Skills, as people type them: a table, or text such as "stealth +3, sleight of hand 1"."""

import re
from collections.abc import Iterable, Mapping

from topout_rules import limits
from topout_rules.core import Field, Refusal, Skill, Skills, refusing_at, shown
from topout_rules.fields import numbers, readers

_PAIR = re.compile(r"[,; ]*([^-+0-9,;=:][^+0-9,;=:]*?) ?[=:]? ?([-+]? ?[0-9][0-9.]*%?|\bnone\b)[,; ]*")


def skill_name(value: object) -> str:
    name = readers.key(readers.text(40, required=True)(value))
    if not name[0].isalpha() or re.search(r"[0-9+,;=:]", name):
        raise Refusal(f'{shown(value)} is not the name of a skill. Write words alone, such as "stealth".')
    return name


def changed_skills(held: Iterable[Skill], value: object, known: Skills | None = None) -> tuple[Skill, ...]:
    """Those that are named are added, changed or, by "none", taken away. The word "none" alone clears them all."""
    if not (pairs := _pairs(value)):
        return ()
    scores: dict[str, int | None] = {}
    for typed, score in pairs:
        if (name := known.standard(skill_name(typed)) if known else skill_name(typed)) in scores:
            raise Refusal(f"{shown(typed)} is given twice. Keep one.")
        with refusing_at(name):
            scores[name] = None if readers.word(score) == "none" else numbers.whole(-100, 1000, ("%",))(score)
    scores = {skill.name: skill.score for skill in held} | scores
    skills = tuple(Skill(name, score) for name, score in scores.items() if score is not None)
    check_skill_count(len(skills))
    return skills


def _pairs(value: object) -> list[tuple[str, object]]:
    if isinstance(value, Mapping):
        check_skill_count(len(value))
        return list(value.items())
    typed = readers.word(readers.text(limits.TEXT)(", ".join(map(str, value)) if isinstance(value, list) else value))
    pairs: list[tuple[str, object]] = []
    rest = "" if typed in readers.NOTHING else typed.removeprefix("{").removesuffix("}").strip()
    while rest:
        if not (found := _PAIR.match(rest)):
            raise Refusal(f'{shown(rest)} is not a skill with its number. Write it like "stealth 3, arcana -1".')
        pairs.append((found[1], found[2]))
        rest = rest[found.end() :]
    return pairs


def check_skill_count(count: int) -> None:
    if count > limits.SKILLS:
        raise Refusal(f"there are {count:,} skills, and the limit is {limits.SKILLS}.")


SKILLS = Field(
    "skills",
    "Skills",
    lambda value: changed_skills((), value),
    'any others, such as "stealth 3, perception 1"',
    write=lambda skills: ", ".join(f"{one.name.replace('_', ' ')} {one.score}" for one in skills) or "none",
    as_table=lambda skills: {skill.name: skill.score for skill in skills},
)

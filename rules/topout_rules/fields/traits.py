"""Conditions, bonuses and skills, as people type them."""

import re
from collections.abc import Iterable, Mapping

from topout_rules.core import (
    Condition,
    Conditions,
    Dice,
    Field,
    Refusal,
    Skill,
    Skills,
    limits,
    misspelt,
    refusing_at,
    replace,
    require_at_most,
    shown,
    value_of,
)
from topout_rules.fields.numbers import whole
from topout_rules.fields.readers import NOTHING, items, key, text, word

EDGES = {"favour": 1, "favor": 1, "advantage": 1, "adv": 1, "slight": -1, "disadvantage": -1, "disadv": -1, "dis": -1}
"""Any game's word is understood in every game."""

_ENDING = re.compile(
    r"(?:^| )(?:(?P<modifier>(?:[+−–-](?:[0-9]*d[0-9]+|[0-9][0-9.,]*))+)"
    r"|(?:for )?(?P<rounds>[0-9][0-9.,+]*) ?(?:r|rounds?)"
    rf"|(?:(?P<times>[0-9]{{1,9}}) )?(?P<edge>{'|'.join(EDGES)})s?)$",
    re.IGNORECASE,
)
_ON = re.compile(r" on ((?!.* on )[^\W\d][^\d+,;=:]*)$", re.IGNORECASE)
_ROLLS = {
    **dict.fromkeys(("climbs", "climb", "climbing"), "climbs"),
    **dict.fromkeys(("attacks", "attack"), "attacks"),
    **dict.fromkeys(("ac", "defence", "defense"), "ac"),
    "saves": "saves",
}
"""What a condition or a bonus can be narrowed to, besides a skill or one save."""
_DICE = re.compile(r"([+-])([0-9]*)d([0-9]+)")


def _read(typed: str, skills: Skills) -> Condition:
    """A name, then any of "+2", "-1d4", "favour", "2 slights", "on ac" and "3 rounds". The name may be empty."""
    rest, modifier, edge, rounds = re.sub(r"(^| )([+−–-]) (?=[dD]?\d)", r"\1\2", text(200)(typed)), 0, 0, None
    dice: list[Dice] = []
    on = ""
    while found := _ENDING.search(rest) or (None if on else _narrowing(rest, bool(modifier or edge or dice))):
        rest = rest[: found.start()]
        if found.re is _ON:
            on = _ROLLS.get(roll := skill_name(found[1])) or skills.standard(roll)
        elif found["modifier"]:
            terms = word(found["modifier"])
            dice += (_added_dice(*term) for term in _DICE.findall(terms))
            modifier += whole(-100, 100)(_DICE.sub("", terms) or 0)
        elif found["rounds"]:
            if rounds:
                raise Refusal(f"{shown(typed)} gives two lengths in rounds.")
            rounds = whole(1, 1000)(found["rounds"])
        else:
            edge += int(found["times"] or 1) * EDGES[word(found["edge"])]
    if abs(edge) > limits.EDGE:
        raise Refusal(f"{shown(typed)} has more than {limits.EDGE} favours or slights.")
    if len(dice) > 1:
        raise Refusal(f"{shown(typed)} has dice twice. Give each a condition of its own.")
    return Condition(text()(rest), modifier, edge, dice[0] if dice else None, on, rounds=rounds)


def _narrowing(rest: str, has_an_effect: bool) -> re.Match[str] | None:
    """In "Set on fire -2" it is part of the name, so a skill counts only after the effect."""
    found = _ON.search(rest)
    is_meant = found and (_ENDING.search(rest[: found.start()]) or (has_an_effect and word(found[1]) in _ROLLS))
    return found if is_meant else None


def _added_dice(sign: str, count: str, sides: str) -> Dice:
    if not (1 <= int(count or 1) <= limits.ADDED_DICE and 2 <= int(sides) <= limits.ADDED_SIDES):
        raise Refusal(f"a roll can gain or lose 1 to {limits.ADDED_DICE} dice of 2 to {limits.ADDED_SIDES} sides.")
    return Dice(int(sign + (count or "1")), int(sides))


def condition(known: Conditions | None, value: object, skills: Skills) -> Condition:
    """`known` is the game's own, some of which take a value."""
    result = _read(text(200)(value), skills)
    name, _, number = result.name.partition(" ")
    if result.on and known and (rule := known.rule_for(name if number.isdecimal() else result.name)):
        raise Refusal(f"The game says what {rule.name} bears on. Give a narrow condition a name of its own.")
    if known and (rule := known.rule_for(name)) and rule.has_value and (not number or number.isdecimal()):
        if number and result.modifier:
            raise Refusal(f"{shown(value)} gives two values. Keep one.")
        if rule.when_timed and result.rounds and not (number or result.modifier):
            return result
        amount = whole(1, 100)(number) if number else value_of(result)
        return replace(result, name=name, modifier=-amount)
    if not result.name:
        raise Refusal('a condition needs a name, as in "Blessed +1 3 rounds".')
    if found := re.search(r" ([0-9]+)(?:[+−–-][0-9]+)*$", result.name):
        raise _bare_number(known, result.name[: found.start()], found[1])
    if found := re.search(r" ([0-9]*d[0-9]+)$", result.name, re.IGNORECASE):
        raise Refusal(f'{shown(found[1])} could help or hinder. Write "+{found[1]}" or "-{found[1]}".')
    return result


def _bare_number(known: Conditions | None, name: str, number: str) -> Refusal:
    """A number after a name that takes no value. No fix is offered without what it would mean."""
    if known and name.lower() in known.counts:
        return Refusal(f'{shown(name)} is a count on a climber\'s sheet, with no length. Its key is "{name.lower()}".')
    if known and (rule := known.rule_for(name)):
        return Refusal(f'{rule.name} has no value in this game. Leave {number} out or, for a length, add "rounds".')
    with_values = [rule.name for rule in known.by_name.values() if rule.has_value] if known else []
    if near := misspelt(name.capitalize(), with_values):
        return Refusal(f'{shown(name)} is not a condition of this game. Did you mean "{near[0]} {number}"?')
    return Refusal(
        f'{shown(number)} could be a modifier or a length. Write "-{number}" to take it off their rolls,'
        f' "+{number}" to add it, "{number} rounds" for a length, or "({number})" if it is only part of the name.'
    )


def conditions(known: Conditions | None, value: object, skills: Skills) -> tuple[Condition, ...]:
    listed = items(value, ";")
    require_at_most(limits.CONDITIONS, len(listed), "conditions")
    return tuple(condition(known, one, skills) for one in listed)


def bonus(value: object, skills: Skills) -> Condition | None:
    typed = word(value)
    if typed in NOTHING:
        return None
    result = _read(f"+{typed}" if re.fullmatch(r"[0-9]*d?[0-9]+( ?[+-] ?[0-9]+)*( on .*)?", typed) else typed, skills)
    if result.name or result.rounds:
        raise Refusal(f'{shown(value)} is not a bonus. Write it like "+2", "-1d4", "favour" or "disadvantage".')
    return result if result.modifier or result.edge or result.dice else None


_PAIR = re.compile(r"[,; ]*([^-+0-9,;=:][^+0-9,;=:]*?) ?[=:]? ?([-+]? ?[0-9][0-9.]*%?|\bnone\b)[,; ]*")


def skill_name(value: object) -> str:
    name = key(text(40, required=True)(value))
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
            scores[name] = None if word(score) == "none" else whole(-100, 1000, ("%",))(score)
    scores = {skill.name: skill.score for skill in held} | scores
    skills = tuple(Skill(name, score) for name, score in scores.items() if score is not None)
    require_at_most(limits.SKILLS, len(skills), "skills")
    return skills


def _pairs(value: object) -> list[tuple[str, object]]:
    if isinstance(value, Mapping):
        require_at_most(limits.SKILLS, len(value), "skills")
        return list(value.items())
    typed = word(text(limits.TEXT)(", ".join(map(str, value)) if isinstance(value, list) else value))
    pairs: list[tuple[str, object]] = []
    rest = "" if typed in NOTHING else typed.removeprefix("{").removesuffix("}").strip()
    while rest:
        if not (found := _PAIR.match(rest)):
            raise Refusal(f'{shown(rest)} is not a skill with its number. Write it like "stealth 3, arcana -1".')
        pairs.append((found[1], found[2]))
        rest = rest[found.end() :]
    return pairs


SKILLS = Field(
    "skills",
    "Skills",
    lambda value: changed_skills((), value),
    'any others, such as "stealth 3, perception 1"',
    write=lambda skills: ", ".join(f"{one.name.replace('_', ' ')} {one.score}" for one in skills) or "none",
    as_table=lambda skills: {skill.name: skill.score for skill in skills},
)

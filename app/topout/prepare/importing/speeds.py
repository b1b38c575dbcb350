"""A list of speeds, as sheets and stat blocks write it."""

import re

from topout.prepare.importing.creature import Value, assumed, worked_out
from topout_rules.core.units import FEET, METRES

_KEYS = {"walk": "speed", "land": "speed", "climb": "climb_speed", "fly": "fly_speed"}
_MODE = re.compile(r"walk|land|climb|fly|swim|burrow")
_SPEED = re.compile(
    r"(?P<before>[a-z][a-z :]{0,30}?)?(?P<number>[0-9]{1,4}(?:[.,][0-9](?![0-9]))?)(?![0-9]) ?"
    r"(?P<unit>f ?t\b\.?|feet|foot|['’]|m\b|met[er]{2}s?\b|sq(?:uares?)?\b)? ?"
    r"(?P<after>(?:walk|climb|fly|swim|burrow)[a-z]*(?![a-z :]*[0-9]))? ?(?:\((?P<remark>[^()]{0,80})\))?"
)


def speeds_in(text: str) -> dict[str, Value]:
    """In feet, from such as "30 ft., climb 20 ft." or "30 ft. (Walking), 20 ft. (Climbing)"."""
    speeds: dict[str, Value] = {}
    for found in _SPEED.finditer(" ".join(text[:300].lower().split())):
        before, remark = found["before"] or "", found["remark"] or ""
        mode = _MODE.search(before.replace(" ", "")) or _MODE.match(found["after"] or remark)
        key = _KEYS.get(mode[0] if mode else "walk")
        if key is None or key in speeds or (speeds and not mode):
            continue
        speed = _in_feet(float(found["number"].replace(",", ".")), found["unit"] or "")
        if re.search(r"\bor\b", before) and len(modes := _MODE.findall(before)) > 1:
            speed = assumed(speed.value, f"It has one of these: {', '.join(modes)}.")
        elif re.search(r"\b(?:only|form|while|when|if|with|requires)\b", remark):
            speed = assumed(speed.value, f"It does not always have it ({remark}).")
        elif not mode and re.match(r" ?[/+-] ?[0-9]", found.string[found.end() :]):
            speed = assumed(speed.value, "It is the first of several numbers.")
        speeds[key] = speed
    return speeds


def _in_feet(number: float, unit: str) -> Value:
    if unit.startswith("m"):
        return worked_out(tidy(FEET.converted(number, METRES)), f"{number:g} m")
    if unit.startswith("sq"):
        return worked_out(tidy(5 * number), f"{number:g} squares")
    if not unit and number % 5:
        return assumed(tidy(number), "It has no unit, and is an odd speed in feet.")
    return Value(tidy(number))


def tidy(number: float) -> float:
    return int(number) if number == int(number) else number

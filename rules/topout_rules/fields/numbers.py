"""Numbers, lengths and dice, as people type them. A sum works wherever a number does."""

import re
from collections import Counter
from collections.abc import Sequence

from topout_rules.core import (
    DEGREES,
    TOP,
    UNITS,
    Cue,
    Dice,
    Half,
    Refusal,
    Sum,
    Unit,
    figure,
    fixed,
    limits,
    replace,
    shown,
    snap,
    suggestion,
)
from topout_rules.fields.readers import Reader, items, word

_TERM = re.compile(r"([+-]?) ?([0-9]{1,12}(?:[.,][0-9]{0,17})?|[.,][0-9]{1,17}) ?((?:[^0-9.,+-][^0-9,+-]*)?)")
_DICE_TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))")
_RANGE = re.compile(r"([0-9]{1,9}) ?- ?([0-9]{1,9})(?![0-9]| ?d)")
SPELLED_UNITS = {spelling: unit for unit in UNITS.values() for spelling in unit.spellings}


def _parts(typed: str) -> list[str]:
    """A sum cut before each sign."""
    parts = [part.strip() for part in re.split(r"(?=[+-])", typed, maxsplit=limits.TERMS + 1) if part.strip()]
    if len(parts) > limits.TERMS:
        raise Refusal(f"a sum can have at most {limits.TERMS} parts.")
    return parts


def _terms(value: object) -> list[tuple[float, str]]:
    """Each number of a sum, with any unit after it."""
    typed = word(value)
    if not typed:
        raise Refusal("this is blank, and needs a number.")
    terms = []
    for part in _parts(typed):
        found = _TERM.fullmatch(part)
        # Neither a date nor 1e-07 is a sum, though each is written like one.
        if not found or found[3] == "e" or not isinstance(value, str | int | float):
            raise Refusal(f"{shown(value)} is not an ordinary number.")
        sign, digits, unit = found.groups()
        if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
            either = f"{digits.replace(',', '')} or {figure(float(digits.replace(',', '.')))}"
            raise Refusal(f"{shown(value)} could mean {either}. Write the one that you mean.")
        terms.append((float(sign + digits.replace(",", ".")), unit))
    return terms


def _number(value: object, units: Sequence[str] = ()) -> float:
    terms = _terms(value)
    if any(unit and unit not in units for _, unit in terms):
        wanted = f"in {units[-1]}" if units else "that has no unit"
        raise Refusal(f"{shown(value)} is not a number that fits here. It must be one {wanted}.")
    return sum(number for number, _ in terms)


def _range_in(value: object) -> tuple[int, int] | None:
    """The ends, if it starts as "2-12" does. "12-3" and "+2-12" are sums."""
    found = _RANGE.match(word(value))
    return (int(found[1]), int(found[2])) if found and 0 < int(found[1]) < int(found[2]) else None


def whole(low: int, high: int, units: Sequence[str] = ()) -> Reader[int]:
    def read(value: object) -> int:
        number = _number(value, units)
        if not number.is_integer():
            raise Refusal(f"{shown(value)} is not a whole number.")
        if not low <= number <= high:
            raise Refusal(f"{shown(value)} is out of range. Give {low:,} to {high:,}.")
        if number < 0 and _range_in(value):
            raise Refusal(f"{shown(value)} could be a range or a sum. Give one number.")
        return int(number)

    return read


def decimal(low: int, high: int) -> Reader[float]:
    def read(value: object) -> float:
        if not low <= (number := _number(value)) <= high:
            raise Refusal(f"{shown(value)} is out of range. Give {low:,} to {high:,}.")
        return snap(number)

    return read


def length(unit: Unit, low: float = 0.0) -> Reader[float]:
    """In `unit`, whichever unit it was typed in."""

    def read(value: object) -> float:
        terms = _terms(value)
        if any(spelt and spelt not in SPELLED_UNITS for _, spelt in terms):
            raise Refusal(f'{shown(value)} is not a length. Work it out in metres ("m") or feet ("ft").')
        number, source = 0.0, unit
        for term, spelt in reversed(terms):  # In "10 + 5 ft", the unit is for the bare number before it too.
            source = SPELLED_UNITS.get(spelt, source)
            number = snap(number + unit.converted(term, source))
        if not low <= number <= unit.longest:
            cause = "is negative" if number < 0 else "is out of range"
            raise Refusal(f"{shown(value)} {cause}. Give {figure(low)} to {unit.longest:,.0f} {unit.plural}.")
        return number

    return read


def is_written_in(unit: Unit, value: object) -> bool:
    """Whether a length names this unit, and no other."""
    spelt = [one for _, one in _terms(value)]
    return spelt[-1] in unit.spellings and all(one in ("", *unit.spellings) for one in spelt)


def is_bare_number(value: object) -> bool:
    """Whether it is a number that does not say its unit."""
    return not isinstance(value, list | dict) and re.fullmatch(r"[-+0-9., ]*[0-9][.,]?", word(value)) is not None


def in_unit(value: object, unit: Unit) -> object:
    """A length that may be read in any game, from one whose bare numbers are in `unit`."""
    return f"{word(value)} {unit.symbol}" if is_bare_number(value) else value


def height(unit: Unit) -> Reader[float]:
    def read(value: object) -> float:
        named = {"top": TOP, "ground": 0.0, "bottom": 0.0}.get(word(value))
        if word(value) in ("yes", "on", "true"):
            raise Refusal(f'{shown(value)} is not a height. Give {unit.plural}, or "top".')
        return length(unit)(value) if named is None else named

    return read


def cue(unit: Unit) -> Reader[Cue]:
    def read(value: object) -> Cue:
        if found := re.fullmatch(r"(?:in |on )?r(?:ound)? ?([0-9].*)", word(value)):
            return Cue(round=whole(1, 10_000)(found[1]))
        if word(value)[:1].isalpha() and word(value) not in ("top", "ground", "bottom"):
            raise Refusal(f'{shown(value)} is no cue. Write "round 3", or a height that a climber reaches.')
        return Cue(height=height(unit)(value))

    return read


def angle(value: object) -> float:
    named = {"vertical": DEGREES[3], "overhang": DEGREES[4], "ceiling": DEGREES[5]}
    typed = word(value)
    if typed in named:
        return named[typed]
    if typed[:1].isalpha():
        raise Refusal(f"{shown(value)} is not an angle. Give degrees or a name. {suggestion(typed, named)}")
    degrees = _number(value, ("°", "º", "˚", "deg", "degree", "degrees"))
    if not 0 < degrees <= 180:
        raise Refusal(f"{shown(value)} is out of range. An angle is above 0° and at most 180°.")
    return degrees


def row_of(names: Sequence[str], low: int, high: int) -> Reader[tuple[int, ...]]:
    def read(value: object) -> tuple[int, ...]:
        numbers = items(value)
        if len(numbers) != len(names):
            raise Refusal(f"this needs {len(names)} numbers ({', '.join(names)}), and has {len(numbers)}.")
        return tuple(map(whole(low, high), numbers))

    return read


def _before_halving(value: object) -> str | None:
    """What comes before a closing "/2", if there is one."""
    found = re.fullmatch(r"([^/]*?) ?/ ?2", word(value))
    return found[1] if found else None


def dice(value: object) -> Dice:
    """Any sum of dice and whole numbers, and perhaps "/2" to halve it all. Old books write 1d3 as "1-3"."""
    if whole_amount := _before_halving(value):
        read = dice(whole_amount)
        return replace(read, halved=True) if read.count else fixed(read.bonus // 2)
    if ends := _range_in(value):
        if ends[0] > 1:  # 3-6 may be 3d2 or 1d4+2.
            raise Refusal(f'{shown(value)} is a range, which several dice could give. Write the dice, such as "2d6".')
        value = re.sub(" ?- ?", "d", word(value), count=1)
    counts: Counter[tuple[int, int]] = Counter()
    bonus = 0
    for part in _parts(re.sub(r" ?([d+-]) ?", r"\1", word(value))) or [""]:
        found = _DICE_TERM.fullmatch(part)
        if not found or not isinstance(value, str | int):
            raise Refusal(f'{shown(value)} is not dice. Write it like "2d6", "1d8+1d4+2" or "3".')
        sign = -1 if found[1] == "-" else 1
        if found[4]:
            bonus += sign * int(found[4])
        else:
            counts[100 if found[3] == "%" else int(found[3]), sign] += int(found[2] or 1)
    if not counts:
        return fixed(whole(0, limits.POINTS)(bonus))
    in_range = all(count and 2 <= sides <= limits.SIDES for (sides, _), count in counts.items())
    if not in_range or counts.total() > limits.DICE:
        raise Refusal(f"{shown(value)} is out of range. Use 1 to {limits.DICE} dice of 2 to {limits.SIDES} sides.")
    groups = sorted(((count * sign, sides) for (sides, sign), count in counts.items()), key=lambda group: group[0] < 0)
    if groups[0][0] < 0:
        raise Refusal(f"{shown(value)} only takes dice away. Start with dice that add.")
    return Dice(*groups[0], whole(-limits.POINTS, limits.POINTS)(bonus), others=tuple(groups[1:]))


def amount(value: object) -> Dice:
    """Damage or healing: a whole number, or dice. A sum with no dice may be what was rolled, so it is never a range."""
    if "d" in word(value):
        return dice(value)
    halved = _before_halving(value)
    if _range_in(value) and _number(halved or value) < 0:
        raise Refusal(f'{shown(value)} could be a range or a sum. Write dice, such as "1d3", or one number.')
    return fixed(whole(0, limits.POINTS)(halved or value) // (2 if halved else 1))


def read_roll(text: str) -> int | Sum | Half | None:
    """A dice result. 00 is the d100's hundred, and _ leaves the roll to the app."""
    if (halved := _before_halving(text)) is not None:
        return Half(None if halved in ("", "_") else whole(0, 10**9)(halved))
    special = {"_": None, "00": 100}
    if text.strip() in special:
        return special[text.strip()]
    any_whole = whole(-(10**9), 10**9)
    # With a sign before it, a die of 1 with −3 is not taken for the range 1-3.
    total, (first, *others) = any_whole(f"+{text}" if _range_in(text) else text), _parts(word(text))
    return Sum(total, any_whole(first)) if others else total


def d100_range(value: object) -> tuple[int, int]:
    ends = items(value, r"[-−–—,]|\.\.|to")
    if len(ends) not in (1, 2):
        raise Refusal(f'{shown(value)} is not a range. Write it like "51-60".')
    low, high = (100 if word(end) == "00" else whole(1, 100)(end) for end in (ends[0], ends[-1]))
    if low > high:
        raise Refusal(f'{shown(value)} runs backwards. Write "{high}-{low}".')
    return low, high

"""The key `fail`: its entries, in a file's short words and in a form's plain ones."""

import re
from functools import partial

from topout_rules.core import (
    FEET,
    NO_DICE,
    Dice,
    Failure,
    Failures,
    Field,
    Refusal,
    RuleSet,
    Section,
    Unit,
    limits,
    refusing_at,
    require_at_most,
    shown,
    snap,
    suggestion,
)
from topout_rules.fields import numbers, readers

_KINDS = ("stay", "fall", "slip", "arrive")
_USUAL = "as usual"
_PLAIN = {
    "stay": "no progress",
    "fall": "a fall",
    "slip": "a slip of",
    "arrive": "arriving",
    "for 0": "into water",
    "by": "on a miss by",
    "on": "on a natural",
    "for": "with",
}
"""A form's words for a file's. Either are read anywhere."""
_EXAMPLE = '"stay", "fall by 5", "slip 10" or "arrive for 1d6"'


def fail_field(rules: RuleSet) -> Field:
    unit = rules.unit
    falls = (Failure("fall", by=5), Failure("fall", damage=Dice(3, 6)), Failure("fall", damage=NO_DICE))
    slip, arrival = Failure("slip", snap(unit.converted(10, FEET))), Failure("arrive", damage=Dice(1, 6))
    examples = (Failure("stay"), Failure("fall"), *falls, slip, arrival)
    return Field(
        "fail",
        "Failure",
        partial(_read, rules),
        "what a failed climb brings; ← and → offer some, and you can edit them",
        (_USUAL, *(failures_in_words(unit, (example,)) for example in examples)),
        partial(failures_in_words, unit),
        is_open=True,
        as_table=lambda entries: [failure_as_written(unit, entry) for entry in entries],
    )


def _read(rules: RuleSet, value: object) -> Failures:
    entries = read_failures(rules.unit, rules.unit, value)
    for entry in entries:
        if reason := why_meaningless(rules, entry):
            raise Refusal(f"{reason}. Take it out.")
    return entries


def why_meaningless(rules: RuleSet, entry: Failure) -> str:
    """Empty if the game's dice can tell when it fits."""
    if entry.by is None and entry.on is None:
        return ""
    check = rules.plain_check(rules.house(), Section(1, target=10))
    roll = check.dice.thrown(lambda: 0.0)
    lacks = {"by": entry.by and check.miss(roll, 0) is None, "on": entry.on and check.die(roll) is None}
    return next((f"the dice of the {rules.name} rules give {shown(key)} no meaning" for key in lacks if lacks[key]), "")


def read_failures(unit: Unit, written_in: Unit, value: object) -> Failures:
    """A slip's bare length is `written_in` that unit."""
    is_usual = isinstance(value, str) and readers.word(value) in ("usual", _USUAL)
    entries = [] if is_usual else readers.items(value, r";|,(?![0-9]| ?(?:by|on|for|with) )")
    require_at_most(limits.FAILURES, len(entries), "entries")
    return tuple(_entry(unit, written_in, entry) for entry in entries)


def _entry(unit: Unit, written_in: Unit, value: object) -> Failure:
    typed = readers.word(readers.text(200)(value)).replace(", ", " ").removesuffix(" damage")
    for short, plain in _PLAIN.items():
        typed = re.sub(rf"\b{plain}\b", short, typed)
    start, *rest = (part.strip() for part in re.split(r"\b(by|on|for)(?![a-z])", typed))
    (does, _, length), given = start.partition(" "), dict(zip(rest[::2], rest[1::2], strict=True))
    if does not in _KINDS:
        raise Refusal(f"{shown(value)} does not start with what the climber does. {suggestion(does, _KINDS)}")
    if does == "slip" and not length:
        raise Refusal(f'{shown(value)} does not say how far. Write it like "slip 10".')
    if does != "slip" and length:
        fix = f"{does} {'for' if re.search('d[0-9]', length) else 'by'} {length}"
        advice = f"Did you mean {shown(fix)}?" if re.fullmatch("[0-9d+ ]+", length) else f"Write it like {_EXAMPLE}."
        raise Refusal(f'in {shown(value)}, only "by", "on" or "for" can follow {shown(does)}. {advice}')
    if len(given) * 2 < len(rest):
        raise Refusal(f'{shown(value)} has "by", "on" or "for" twice. Make it two entries.')
    with refusing_at(shown(value)):
        return Failure(
            does,  # type: ignore[arg-type]
            numbers.length(unit, 0.01)(numbers.in_unit(length, written_in)) if length else 0.0,
            numbers.whole(1, 1000)(given["by"]) if "by" in given else None,
            numbers.whole(1, 1000)(given["on"]) if "on" in given else None,
            numbers.dice(given["for"]) if "for" in given else None,
        )


def _parts(unit: Unit, entry: Failure) -> list[tuple[str, object]]:
    parts = (("by", entry.by), ("on", entry.on), ("for", entry.damage))
    return [(entry.does, unit.words(entry.length) if entry.length else ""), *(part for part in parts if part[1])]


def failure_as_written(unit: Unit, entry: Failure) -> str:
    return " ".join(f"{word} {value}".rstrip() for word, value in _parts(unit, entry))


def failures_in_words(unit: Unit, entries: Failures) -> str:
    def in_words(entry: Failure) -> str:
        words = " ".join(f"{_PLAIN[word]} {value}".rstrip() for word, value in _parts(unit, entry))
        if entry.does == "fall" and entry.damage == NO_DICE:
            return words.removesuffix("with 0") + _PLAIN["for 0"]
        return f"{words} damage" if entry.damage else words

    return "; ".join(map(in_words, entries)) or _USUAL

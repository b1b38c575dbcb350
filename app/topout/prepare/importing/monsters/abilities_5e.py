"""The six abilities of a 5e stat block, whether they stand in rows, in columns or in one long line."""

import re
from collections.abc import Iterator

from topout.prepare.importing.creature import Value, assumed
from topout.prepare.importing.d20 import ABILITIES, modifier_of

_NAME = "|".join([*ABILITIES.values(), *(" ?".join(ability) for ability in ABILITIES)])
_RUN = re.compile(
    rf"(?<![a-z])((?:(?:{_NAME})(?![a-z])[\s:]*+){{1,6}})"
    r"((?:(?:score|mod(?:ifier)?|save|[\s:(),/])*+[+-]? ?[0-9]++){1,18})"
)


def abilities_in(text: str) -> tuple[dict[str, int], dict[str, Value]]:
    """The modifiers, and the saves where SRD 5.2's layout gives them beside those."""
    modifiers: dict[str, int] = {}
    saves: dict[str, Value] = {}
    for ability, figures in _figures(text.lower()):
        if ability in modifiers or (modifier := _modifier(figures)) is None:
            continue
        modifiers[ability] = modifier
        if len(figures) == 3:
            saves[ABILITIES[ability]] = _save(figures[2], modifier)
    return modifiers, saves


def _figures(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each ability that is named, with its score, modifier and save, as far as they are given."""
    for run in _RUN.finditer(text):
        names = [name.replace(" ", "")[:3] for name in re.findall(_NAME, run[1])]
        figures = _figures_in(run[2])
        each = min(3, len(figures) // len(names))
        if not each or (len(names) > 1 and len(figures) % len(names)):
            continue
        is_in_rows = len(names) > 1 and _is_signed(figures[0]) == _is_signed(figures[1])
        for index, name in enumerate(names):
            yield name, figures[index :: len(names)] if is_in_rows else figures[index * each : (index + 1) * each]


def _figures_in(text: str) -> list[str]:
    text = re.sub(r"(?<![0-9+-])([0-9]) ([0-9])(?= \()", r"\1\2", text)  # A PDF may split a score.
    return [figure.replace(" ", "") for figure in re.findall(r"(?:[+-] ?)?[0-9]{1,3}", text.replace("(0)", "(+0)"))]


def _is_signed(figure: str) -> bool:
    return figure[0] in "+-"


def _modifier(figures: list[str]) -> int | None:
    """None if the score and the modifier disagree by more than a lost minus sign."""
    if _is_signed(figures[0]):
        return int(figures[0])
    modifier = modifier_of(int(figures[0]))
    return modifier if len(figures) == 1 or abs(int(figures[1])) == abs(modifier) else None


def _save(figure: str, modifier: int) -> Value:
    if _is_signed(figure) or modifier >= 0 or figure == "0":
        return Value(int(figure))
    return assumed(modifier if int(figure) == -modifier else int(figure), "It is printed without its sign.")

"""Names cut short for a crowded wall: never so far that they cannot be read, or that two look alike."""

from collections import Counter
from functools import lru_cache

from rich.cells import set_cell_size

from topout.render.text import cells

WIDTHS = (16, 10, 7, 5, 4)
_KEPT_WHOLE = 7


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Each name at each of the widths. Where two would start alike they keep their ends, or else stay longer."""
    forms = [names]
    for width in WIDTHS:
        longer = _where_distinct([_cut_middle(name) for name in forms[-1]], forms[-1])
        forms.append(_where_distinct([_cut(name, width) for name in names], longer))
    return dict(zip(names, zip(*forms[1:], strict=True), strict=True))


def _where_distinct(cuts: list[str], otherwise: tuple[str, ...]) -> tuple[str, ...]:
    uses = Counter(cut.casefold() for cut in cuts)
    return tuple(cut if uses[cut.casefold()] == 1 else other for cut, other in zip(cuts, otherwise, strict=True))


def _cut_middle(name: str) -> str:
    if cells(name) <= _KEPT_WHOLE:
        return name
    return f"{set_cell_size(name, _KEPT_WHOLE - 1 - cells(name[-2:]))}…{name[-2:]}"


def _cut(name: str, width: int) -> str:
    """A closing number or letter stays: "Goblin 2" becomes "Gob2"."""
    if cells(name) <= width:
        return name
    stem, _, tag = name.rpartition(" ")
    if not stem or cells(tag) > 2:
        stem, tag = name, ""
    elif width > 5:
        tag = f" {tag}"
    return set_cell_size(stem, max(3, width - cells(tag))).rstrip() + tag

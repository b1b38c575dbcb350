"""How a creature is drawn: its pose, and its name at each length."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rich.cells import set_cell_size

from topout.render import Span, cells
from topout.render.panels.marks import CARRIES, CHASES_DOWN, CHASES_UP, FALL, HIDDEN, TIE, ink_of, mark_of
from topout.render.panels.wall.route import FIGURE_ROWS
from topout_rules import CreatureView, printable

POSES = {
    "standing":        ((" o ", "▞█▚", "▐ ▌"), (" o ", "▐▀▌")),
    "climbing":        (("▌o ", "▝█▚", "▞ ▌"), ("╲o ", "▞▀▌")),
    "clinging":        (("▖o▗", "▝█▘", "▞ ▚"), ("╲o╱", "▞▀▚")),
    "hanging":         ((" o▐", "▞█▘", " ▌▖"), (" o╱", "▐▀▘")),
    "carried":         ((" o ", "▐█▀", " ▝▘"), (" o ", "▝▀▘")),
    "falling":         (("▚ ▞", "▗█▖", "▘o▝"), ("▚▄▞", "╱o╲")),
    "flying":          (("▖o▗", "▀█▀", " ▘ "), ("▀o▀", " ▀ ")),
    "cheering":        (("▚o▞", " █ ", "▐ ▌"), ("╲o╱", "▐▀▌")),
    "foe":             (("▝o▘", "▛█▜", "▟ ▙"), ("▝o▘", "▐█▌")),
    "foe on the wall": (("▚o▞", "▄█▄", "▞ ▚"), ("╲o╱", "▞█▚")),
    "foe flying":      (("▙o▟", "▘▀▝"),        ("▀o▀",)),
    "down":            (("o▄▄",),              ("o▄▄",)),
}  # fmt: skip
"""From the top down, for a large picture and a small one. The head is the creature's mark."""

WIDTHS = (16, 10, 7, 5, 4)
_KEPT_WHOLE = 7


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Each name at each of the widths. Where two would start alike they keep their ends, or else stay longer."""
    forms = [tuple(map(printable, names))]
    for width in WIDTHS:
        longer = _where_distinct([_cut_middle(name) for name in forms[-1]], forms[-1])
        forms.append(_where_distinct([_cut(name, width) for name in forms[0]], longer))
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


class Figure(NamedTuple):
    creature: CreatureView
    mark: Span
    pose: str
    names: tuple[Span, ...]
    """From the whole name down to the shortest form."""

    def body(self, rows: int) -> list[Span]:
        """From the feet up, in at most so many rows. In one, it is only the mark."""
        lines = reversed(POSES[self.pose][rows < FIGURE_ROWS]) if rows > 1 else "o"
        return [self.mark.saying(line.replace("o", self.mark.text)) for line in lines]


@lru_cache(maxsize=256)
def figure_of(creature: CreatureView, names: tuple[str, ...], is_selected: bool, is_falling: bool, goal: str) -> Figure:
    mark, ink = mark_of(creature), ink_of(creature)
    signs = (
        [HIDDEN] * creature.hidden + [CARRIES] * (creature.carried_by is not None) + [TIE] * (creature.tie is not None)
    )
    signs += [CHASES_UP if goal == "top" else CHASES_DOWN] * (creature.chases and creature.health != "down")
    signs += [FALL] * is_falling
    facts = dict.fromkeys([f"{creature.name}, at {creature.height_in_words}", *(one.meaning for one in (mark, *signs))])
    span, before = Span(mark.sign, ink, f"select({creature.id})", ". ".join(facts)), "".join(one.sign for one in signs)
    name_ink = "danger bold reverse" if is_falling else f"{ink} reverse" if is_selected else ink
    forms = tuple(Span(before + name, name_ink, span.click, span.tooltip) for name in dict.fromkeys(names))
    return Figure(creature, span, "falling" if is_falling else _pose(creature), forms)


def _pose(creature: CreatureView) -> str:
    is_on_wall = creature.position in ("climbing", "clinging")
    if creature.carried_by is not None:
        return "carried"
    if creature.hangs_from is not None or (is_on_wall and creature.health == "down"):
        return "hanging"
    if creature.health == "down" or (creature.prone and not is_on_wall):
        return "down"
    if creature.is_foe:
        return "foe flying" if creature.position == "flying" else "foe on the wall" if is_on_wall else "foe"
    if is_on_wall or creature.position == "flying":
        return creature.position
    return "cheering" if creature.arrived else "standing"

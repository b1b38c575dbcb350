"""The creatures on the wall picture: as a mark and a name or, where there is room, as a figure of blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import set_cell_size

from topout.render import Row, Span, cells, clip, fit, width_of
from topout.render.big_font import half_blocks
from topout.render.panels.marks import CARRIES, CHASES_DOWN, CHASES_UP, TIE, WINGS, ink_of, mark_of
from topout_rules.view import CreatureView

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


BIG_ROWS = 4
_BIG_NAME = 1
"""Which of a name's forms a big figure has."""
_POSES = {
    "standing": "00100 01110 10101 00100 01010 01010",
    "climbing": "10100 11110 00101 01100 10010 10010",
    "falling": "01010 01010 00100 01110 10101 10001",
    "flying": "10001 11011 11111 00100 01010 00000",
    "down": "00000 00000 00000 00000 10010 11111",
    "foe": "10001 01110 10101 11111 01110 11011",
}


class Figure(NamedTuple):
    who: int
    name: str
    sign: str
    names: tuple[str, ...]
    """From the whole name down to the shortest form."""
    ink: str
    is_selected: bool
    link: Span | None
    """What joins them to the one before: a tie, or being carried."""
    pose: str
    tooltip: str

    def label(self, form: int) -> Span:
        ink = f"{self.ink} reverse" if self.is_selected else self.ink
        return Span(self.sign + self.names[form], ink, f"select({self.who})", self.tooltip)


@lru_cache(maxsize=256)
def figure_of(creature: CreatureView, names: tuple[str, ...], is_selected: bool, goal: str) -> Figure:
    mark = mark_of(creature)
    sign, facts = mark.sign, [mark.meaning]
    if creature.position == "flying":
        sign, facts = f"{WINGS.sign}{sign}{WINGS.sign}", [*facts, WINGS.meaning]
    elif creature.chases and creature.health != "down":
        chases = CHASES_UP if goal == "top" else CHASES_DOWN
        sign, facts = sign + chases.sign, [chases.meaning]
    link = CARRIES.span if creature.carried_by is not None else TIE.span if creature.tie is not None else None
    tooltip = ". ".join([creature.name, *facts])
    return Figure(
        creature.id, creature.name, sign, names, ink_of(creature), is_selected, link, _pose(creature), tooltip
    )


def _pose(creature: CreatureView) -> str:
    if creature.health == "down":
        return "down"
    if creature.position == "flying":
        return "flying"
    if creature.is_foe:
        return "foe"
    return "climbing" if creature.position in ("climbing", "clinging") else "standing"


@lru_cache(maxsize=256)
def big_figure(figure: Figure) -> list[Row]:
    """From the feet up to the name, all as wide as each other."""
    label = figure.label(_BIG_NAME)
    name = (figure.link, label) if figure.link else (label,)
    body = [(Span(line, figure.ink, label.click, label.tooltip),) for line in half_blocks(_POSES[figure.pose].split())]
    return [fit(row, max(5, width_of(name)) + 1) for row in [*reversed(body), name]]


@lru_cache(maxsize=128)
def crowd_rows(figures: tuple[Figure, ...], rooms: tuple[int, ...]) -> list[Row]:
    """Everyone at one height, over as few of the rows as will hold them. The first row is the height's own.

    Names are cut only when the rows run out, and those who still do not fit are counted.
    """
    figures = tuple(_within(figure, min(rooms)) for figure in figures)
    for form in range(len(WIDTHS)):
        lines = list(_lines(figures, form, rooms))
        if sum(map(len, lines)) == len(figures):
            return [_line(line, form) for line in lines]
    # The selected one is named first, and then a foe, so that neither is ever only a number.
    first_foe = next((figure for figure in figures if figure.who < 0), None)
    ordered = sorted(figures, key=lambda figure: (not figure.is_selected, figure is not first_foe))
    lines = list(_lines(ordered, form, (*rooms[:-1], rooms[-1] - len(f" +{len(figures)}")))) or [[ordered[0]]]
    rows = [_line(line, form) for line in lines]
    if rest := ordered[sum(map(len, lines)) :]:
        if len(rows) < len(rooms):
            rows.append(())
        elif rooms[-1] - len(f" +{len(rest)}") < 2 + bool(lines[-1][0].link):  # Not even a mark would be left.
            rest, rows[-1] = [*lines[-1], *rest], ()
        more = Span(f" +{len(rest)}", "muted", tooltip=", ".join(figure.name for figure in rest))
        room = rooms[len(rows) - 1] - len(more.text)
        rows[-1] = (*clip(rows[-1], room), more) if room >= 0 else (more.saying(more.text.lstrip()),)
    return [clip(row, room) for row, room in zip(rows, rooms, strict=False)]


def _within(figure: Figure, room: int) -> Figure:
    """One name that is too long for any row is cut by itself, and not along with all the others."""
    room -= len(figure.sign) + bool(figure.link)
    longest = next((name for name in figure.names if cells(name) <= room), figure.names[-1])
    return figure._replace(names=tuple(min(name, longest, key=cells) for name in figure.names))


def _lines(figures: Sequence[Figure], form: int, rooms: Sequence[int]) -> Iterator[Sequence[Figure]]:
    start = 0
    for room in rooms:
        end, used = start, 0
        for figure in figures[start:]:
            used += cells(figure.sign + figure.names[form]) + bool(figure.link or end > start)
            if used > room:
                break
            end += 1
        if end == start:
            return
        yield figures[start:end]
        start = end


def _line(figures: Sequence[Figure], form: int) -> Row:
    row: list[Span] = []
    for figure in figures:
        if figure.link or row:
            row.append(figure.link or Span(" "))
        row.append(figure.label(form))
    return tuple(row)

"""The words beside the rock: each section's label and tooltip, and the heights."""

from collections.abc import Iterator

from topout.render import Span, cells, plain, wrap
from topout.render.panels.wall.canvas import Sticker
from topout.render.panels.wall.placing import Room
from topout.render.panels.wall.route import Scale
from topout_rules import SectionView, WallView, shown_length

_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 50_000)


def heights_of(wall: WallView, scale: Scale, rows: range, width: int) -> dict[int, Span]:
    """By row, as wide as the margin: those of the ground, the ledges and the top, and round ones between them."""
    step = next((tick for tick in _TICKS if tick * scale.top_row >= 4 * wall.top), _TICKS[-1])
    marks = dict(zip(scale.rows, scale.heights, strict=True))
    ticks = {scale.row_of(height): height for height in range(0, int(wall.top), step)}
    marks |= {row: height for row, height in ticks.items() if marks.keys().isdisjoint((row - 1, row, row + 1))}
    words = {row: shown_length(height, wall.unit) for row, height in marks.items() if row in rows}
    return {row: Span(words.get(row, "").rjust(width)[:width], "muted") for row in rows}


def described(section: SectionView, unit: str) -> str:
    facts = filter(None, [_slope(section), *section.conditions, section.target, *section.crossing, *section.skills])
    start, end = shown_length(section.start, unit), shown_length(section.end, unit)
    hard_move = f". The hard move is at {shown_length(section.hard_move, unit)} {unit}" if section.hard_move else ""
    failure = section.failure and f". A failure brings {section.failure}"
    return f"{section.label}, {start}–{end} {unit}: {', '.join(facts)}{hard_move}{failure}"


def _slope(section: SectionView) -> str:
    return "traverse" if section.traverse else section.slope


def label_of(section: SectionView, width: int, rows: int) -> list[tuple[str, bool]]:
    """As many lines as fit, each with whether it is the name. Where rows are few, figures come before the name."""

    def lines(*words: str) -> list[str]:
        together = " ".join(filter(None, words))
        return [word for word in ([together] if cells(together) <= width else words) if 0 < cells(word) <= width]

    # A way's grip is left out unless it fits on the way's line, or it would crowd out the other ways.
    ways = (
        min(lines(way.name, way.target, *way.conditions), lines(way.name, way.target), key=len) for way in section.ways
    )
    figures = [line for way in ways for line in way]
    figures += lines(_slope(section), "" if section.ways else section.target)
    name = [plain(row).strip() for row in wrap([Span(section.name)], width)]
    if " ".join(name) != section.name or len(name) + len(figures) > rows:
        name = []
    more = [
        *lines(*section.conditions),
        *lines(*section.crossing),
        *lines(*section.skills[:2] * (len(section.skills) < 3)),
    ]
    return [*((line, True) for line in name if line), *((line, False) for line in (*figures, *more))][:rows]


def placed_label(
    lines: list[tuple[str, bool]], rows: range, right: int, room: Room, is_here: bool, is_brief: bool
) -> Iterator[Sticker]:
    """As high in its section as the creatures leave room for it.

    A brief one is a line of figures.
    """
    if is_brief:
        lines = [line for line in lines if not line[1]][:1]
    widest = max((cells(line) for line, _ in lines), default=0) + 1
    free = max(room.free_rows(right - widest, widest, rows), key=lambda run: min(len(run), len(lines)), default=[])
    if len(free) < len(lines):
        lines = [line for line in lines if not line[1]]
    for order, (row, (line, is_name)) in enumerate(zip(free, lines, strict=False)):
        text = ("▸" if is_here and not order else " ") + line
        ink = ("accent bold" if is_name else "accent") if is_here else "text" if is_name else "muted"
        yield Sticker(right - cells(text), row, Span(text, ink), is_clear=False)

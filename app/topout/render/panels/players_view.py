"""The players' screen. It is drawn from a `PlayersScene`, and from nothing else."""

import textwrap
from functools import partial

from topout.climb.players import PlayersScene
from topout.render import Box, Layout, Pane, Panel, Row, Size, Slot, Span, bare, centred, joined, packed, wrap
from topout.render.big_font import big
from topout.render.panels.header import header_row, headline_ink
from topout.render.panels.log import log_rows, names_of
from topout.render.panels.marks import ink_of
from topout.render.panels.party import party_panel, party_rows
from topout.render.panels.wall import STILL, Motions, wall_panel
from topout.themes import FULL_COLOUR, Colouring
from topout_rules import in_sentences

_LETTER_ROWS = 3
_ROOM_FOR_A_BANNER = 14
_CELLS_READ_IN_A_SECOND = 25
_INKS = {"falling": "danger bold", "lost": "danger bold", "won": "good bold", "pause": "accent bold"}


def players_layout(scene: PlayersScene, screen: Size) -> Layout:
    """Its stack is the card, the party and the log."""
    view, body = scene.view, screen.height - 2
    wall = screen.width * (43 if screen.width >= 120 else 32) // 100
    turn = max(7, min(17, body * 3 // 10))
    if scene.card.options or scene.is_asking or _read_aloud(scene):
        # Every option is shown, and every word, at the log's expense.
        name_rows, most = (1, body - 6) if _read_aloud(scene) else (_LETTER_ROWS, body * 2 // 3)
        turn = max(turn, min(len(_lines(scene, screen.width - wall - 4)) + name_rows + 2, most))
    party = 2 + party_rows(view, (body - turn) * 3 // 5 - 2, body // 10)
    return Layout(wall, (Slot(turn, "accent"), Slot(party), Slot(None)))


def players_panes(
    scene: PlayersScene, size: Size, colouring: Colouring = FULL_COLOUR, motions: Motions = STILL
) -> list[Pane]:
    """All but the footer's row."""
    view, layout = scene.view, players_layout(scene, size)
    header, body = Box(0, 0, size.width, size.height - 1).split_top(1)
    stack = (partial(turn_panel, scene), partial(party_panel, view), partial(latest_panel, scene))
    return [
        bare(header, [header_row(view, scene.news, (), size.width)]),
        *layout.panes(body, partial(wall_panel, view, None, colouring=colouring, motions=motions), *stack),
    ]


def latest_panel(scene: PlayersScene, size: Size) -> Panel:
    """The end of the log. On a large screen, a moment that nobody should miss goes above it in big letters."""
    banner: list[Row] = []
    notices = _notices(scene, size.width)[: size.height // 2]
    size = Size(size.width, size.height - len(notices))
    moments = [entry for entry in scene.news if entry.headline]
    if moments and size.height >= _ROOM_FOR_A_BANNER:
        headline, letters_wide = moments[-1].headline, max(1, size.width * 2 // 9)
        if len(headline) > letters_wide:  # The rest is in the log below.
            headline = moments[-1].banner or headline
        lines = textwrap.wrap(headline, letters_wide)
        letters = [big(line, headline_ink(moments[-1:]), size.width, _LETTER_ROWS) for line in lines]
        if len(letters) <= 2 and all(letters):
            banner = [centred(row, size.width) for line in letters for row in (*line, ())]
    room = Size(size.width, size.height - len(banner))
    return Panel([*notices, *banner, *log_rows(scene.entries, names_of(scene.view), room)], "Latest")


def _notices(scene: PlayersScene, width: int) -> list[Row]:
    """What stays above the log: that the screen is out of date, and what was undone."""
    rows: list[Row] = []
    if scene.is_behind:
        rows += wrap([Span("Out of date: the GM's save is lost, or is not being written.", "warn bold reverse")], width)
    if scene.taken_back:
        undone = " ".join(entry.sentence for entry in scene.taken_back)
        rows += wrap([Span("Taken back: ", "accent bold"), Span(undone, "muted")], width)[:2]
    return rows


def turn_panel(scene: PlayersScene, size: Size, seconds: int = 0) -> Panel:
    """The card, with the name in letters as big as will fit. A long text turns its pages as the `seconds` go by."""
    card, (width, height), lines = scene.card, size, _lines(scene, size.width)
    if _read_aloud(scene) and len(lines) > height > 0:
        pages = range(0, len(lines), height)
        page = seconds * _CELLS_READ_IN_A_SECOND // max(1, width * height) % len(pages)
        return Panel([centred(row, width) for row in lines[pages[page] :][:height]], f"Page {page + 1} of {len(pages)}")
    ink = _INKS.get(card.mood) or next((ink_of(one) for one in scene.view.creatures if one.id == card.who), "bold")
    room, names = height - len(lines), [card.brief] if card.brief else [card.name, *card.name.split()[:1]]
    needs = big(f"Needs {card.needs}", "", width, _LETTER_ROWS) if card.needs and room > 3 * _LETTER_ROWS else []
    below = [(), *needs] if needs else []
    letters = next(filter(None, (big(name, ink, width, room - len(below)) for name in names)), None)
    in_small_letters = [(Span(f" {names[0]} ", f"{ink} reverse"),)] if room > 0 else []
    rows = [*(letters or in_small_letters), *below]
    rows += [(), *lines] if len(rows) < room else lines
    if len(rows) > height > 0:
        rows[height - 1 :] = [joined(rows[height - 1 :])]
    rows[:0] = [()] * ((height - len(rows)) // 2)
    return Panel(
        [centred(row, width) for row in rows],
        in_sentences(": ".join(filter(None, (card.lead, card.aside))), *card.footer),
    )


def _lines(scene: PlayersScene, width: int) -> list[Row]:
    card = scene.card
    task = in_sentences(card.task, card.requirement)
    words = (". " if card.brief else ": ").join(filter(None, (card.name, task)))
    options = packed([(Span(option, "good bold"),) for option in card.options], width)
    aloud = (row for text in _read_aloud(scene) for row in wrap([Span(text, "accent")], width))
    return [*wrap([Span(words, "bold")], width), *options, *aloud]


def _read_aloud(scene: PlayersScene) -> list[str]:
    texts = (entry for entry in scene.card.news if entry.kind == "aloud" and not scene.is_asking)
    return [paragraph for entry in texts for paragraph in entry.paragraphs or [entry.sentence]]

"""The players' screen. It is drawn from a `PlayersScene`, and from nothing else."""

import textwrap
from typing import NamedTuple

from topout.climb.players import PlayersScene
from topout.render.big_font import big
from topout.render.panels.header import header_row, headline_ink
from topout.render.panels.log import log_rows, names_of
from topout.render.panels.marks import ink_of
from topout.render.panels.party import party_panel, party_rows
from topout.render.panels.wall import wall_panel
from topout.render.panes import Box, Pane, Panel, Size, bare, boxed
from topout.render.text import Row, Span, centred, joined, packed, wrap
from topout_rules.core.questions import Asked
from topout_rules.view.moments import some_names
from topout_rules.view.shapes import View

_LETTER_ROWS = 3
_ROOM_FOR_A_BANNER = 14


class PlayersLayout(NamedTuple):
    wall: int
    """Its width. The rest are heights, with their borders."""
    turn: int
    party: int


def players_layout(scene: PlayersScene, screen: Size) -> PlayersLayout:
    view, body = scene.view, screen.height - 2
    wall = screen.width * (43 if screen.width >= 120 else 32) // 100
    turn = max(7, min(17, body * 3 // 10))
    if scene.asked or _read_aloud(scene):  # Every way to stop a fall is shown, and every word, at the log's expense.
        lines = _call(scene, screen.width - wall - 4).lines
        name_rows = _LETTER_ROWS if scene.asked else 1
        turn = max(turn, min(len(lines) + name_rows + 2, body * 2 // 3))
    room = (body - turn) * 3 // 5
    roomy, tight = party_rows(view, roomy=True) + 2, party_rows(view, roomy=False) + 2
    return PlayersLayout(wall, turn, roomy if roomy <= room else min(tight, max(4, room)))


def players_panes(scene: PlayersScene, size: Size) -> list[Pane]:
    """All but the footer's row."""
    view, layout = scene.view, players_layout(scene, size)
    header, body = Box(0, 0, size.width, size.height - 1).split_top(1)
    wall, right = body.split_left(layout.wall)
    turn, right = right.split_top(layout.turn)
    party, log = right.split_top(layout.party)
    return [
        bare(header, [header_row(view, scene.news, (), size.width)]),
        boxed(wall, wall_panel(view, None, wall.within_border())),
        boxed(turn, turn_panel(scene, turn.within_border()), ink="accent"),
        boxed(party, party_panel(view, party.within_border())),
        boxed(log, latest_panel(scene, log.within_border())),
    ]


def latest_panel(scene: PlayersScene, size: Size) -> Panel:
    """The end of the log. On a large screen, a moment that nobody should miss goes above it in big letters."""
    banner: list[Row] = []
    notices = _notices(scene, size.width)[: size.height // 2]
    size = Size(size.width, size.height - len(notices))
    moments = [entry for entry in scene.news if entry.headline]
    if moments and size.height >= _ROOM_FOR_A_BANNER:
        headline, letters_wide = moments[-1].headline, max(1, size.width * 2 // 9)
        if len(headline) > letters_wide:  # Where they fell to is in the log below.
            headline = headline.partition(" to ")[0]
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


class _Call(NamedTuple):
    """What the table should attend to now."""

    title: str
    headlines: list[str]
    """The first that fits is drawn big."""
    ink: str
    lines: list[Row]
    needs: str = ""


def turn_panel(scene: PlayersScene, size: Size) -> Panel:
    """Whose turn it is and what to roll, or the roll or the fall that the table is waiting on."""
    width, height = size
    call = _call(scene, width)
    room = height - len(call.lines)
    needs = big(f"Needs {call.needs}", "", width, _LETTER_ROWS) if call.needs and room > 3 * _LETTER_ROWS else []
    below = [(), *needs] if needs else []
    letters = next(filter(None, (big(words, call.ink, width, room - len(below)) for words in call.headlines)), None)
    in_small_letters = [(Span(f" {call.headlines[0]} ", f"{call.ink} reverse"),)] if room > 0 else []
    rows = [*(letters or in_small_letters), *below]
    if len(rows) < room:
        rows.append(())
    rows += call.lines
    if len(rows) > height > 0:
        rows[height - 1 :] = [joined(rows[height - 1 :])]
    rows[:0] = [()] * ((height - len(rows)) // 2)
    return Panel([centred(row, width) for row in rows], call.title)


def _call(scene: PlayersScene, width: int) -> _Call:
    if scene.asked:
        return _waiting(scene, scene.asked, width)
    call = _ending(scene.view, width) if scene.view.finished else _turn(scene.view, width)
    if scene.next_climber is not None and not scene.view.finished:
        call = call._replace(title=f"{call.title}. Next climber: {scene.view.creature(scene.next_climber).name}")
    aloud = [row for text in _read_aloud(scene) for row in wrap([Span(text, "accent")], width)]
    return call._replace(lines=[*call.lines, *aloud])


def _read_aloud(scene: PlayersScene) -> list[str]:
    return [entry.sentence for entry in scene.news if entry.kind == "aloud"]


def _ending(view: View, width: int) -> _Call:
    """Only a climb that brings everybody to the goal is shown as won."""
    has_losses = any(one.health == "down" for one in view.creatures if not one.is_foe)
    ink = "danger bold" if has_losses else "accent bold" if view.ending else "good bold"
    return _Call("Whose turn", ["The end"], ink, wrap([Span(view.ending or view.prompt.task, "bold")], width))


def _turn(view: View, width: int) -> _Call:
    prompt = view.prompt
    if prompt.who is None:
        return _Call("Whose turn", ["GM"], "accent bold", wrap([Span(prompt.task, "bold")], width))
    title = f"Whose turn: {prompt.time_left} left" if prompt.time_left else "Whose turn"
    lines = wrap([Span(f"{prompt.name}: {prompt.task}", "bold")], width)
    return _Call(title, [prompt.name, *prompt.name.split()[:1]], ink_of(view.creature(prompt.who)), lines, prompt.needs)


def _waiting(scene: PlayersScene, asked: Asked, width: int) -> _Call:
    if asked.kind == "fall":
        lines = wrap([Span(f"{asked.title} ", "danger bold"), Span(asked.text, "bold")], width)
        lines += packed([(Span(option, "good bold"),) for option in asked.options], width)
        return _Call("Can the fall be stopped?", [f"{asked.name} falls!", "Falling!"], "danger bold", lines)
    lines = wrap([Span(f"{asked.title}: {asked.task}", "bold")], width)
    if scene.falling:
        faller = scene.view.creature(scene.falling[0]).name
        return _Call("A roll in the fall", [f"{faller} falls!", "Falling!"], "danger bold", lines)
    if scene.also_asked:
        lines += wrap([Span(f"Also to roll: {some_names([other.name for other in scene.also_asked])}")], width)
    ink = next((ink_of(creature) for creature in scene.view.creatures if creature.id == asked.who), "bold")
    return _Call("Waiting for a roll", [asked.name, *asked.name.split()[:1]], ink, lines)

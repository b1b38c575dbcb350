"""The hazard log: filters, scrolling, selection, and what a long one costs."""

from random import Random

import pytest
from textual import events

from support.games import scene
from support.pilot import Gm, playing, running
from support.saves import play_lines
from topout.climb.playback import LogReader
from topout.climb.session import Session
from topout.storage.save import EVERYTHING, LogFilter, Save
from topout.ui.screens.play.screen import PlayScreen
from topout_rules import players_view
from topout_rules.core.log import condensed

HANGING = [{"name": "Ana", "height": 12}, {"name": "Bo", "height": 9}]
OPENING = "for 2 climbers"


def long_climb():
    return playing(climber=HANGING, section=[{"length": 900}])


def fifty_notes():
    session = Session.begin(scene(climber=HANGING, section=[{"length": 900}]), 1)
    play_lines(session, *(f"note number {n}." for n in range(50)))
    return running(lambda: PlayScreen(session), driver=Gm)


async def test_the_log_filters():
    async with long_climb() as gm:
        await gm.type(":hazard overhang<enter>:climb Ana 20<enter>" + "Nfiller<enter>" * 30)
        assert "Overhang!" not in gm.text
        await gm.type("l")
        assert "Overhang!" in gm.text
        assert "filler" not in gm.text
        await gm.type("jl20<enter>")
        assert "✓ Bo" in gm.text
        assert "✓ Ana" not in gm.text
        await gm.type("Nunseen<enter>")
        assert "unseen" not in gm.text


async def test_a_round_with_no_hazard_shows_only_among_the_dice():
    async with long_climb() as gm:
        await gm.type(":round 23<enter>")
        assert "Round 2" in gm.text
        assert "closes" not in gm.text
        assert "Hazard: 1d100 called as 23" in (await gm.type(".")).text
        assert "closes" not in (await gm.type(".l")).text
        assert "calm" not in [entry.kind for entry in players_view(gm.state, gm.session.now.entries)[1]]


async def test_a_turn_is_one_entry_that_grows_and_shrinks_with_its_steps():
    async with playing(rules="unbound") as gm:
        await gm.type("20<enter>")
        assert "Ana climbs to 3 m." in gm.text
        await gm.type("4<enter>20<enter>")
        assert "Ana climbs to 6 m, slipping once." in gm.text
        assert gm.text.count("✓") == 1
        await gm.type("uu")
        assert "✓ Ana climbs to 3 m." in gm.text
        await gm.type("4<enter>4<enter>")
        assert "✓ Ana climbs to 3 m, slipping twice." in gm.text


async def test_the_dice_open_for_one_entry_by_a_click_and_for_all_by_a_key():
    async with playing(rules="unbound") as gm:
        await gm.type("20<enter>e19<enter>")
        assert "climb from" not in gm.text
        await gm.click("climbs to 3 m")
        assert "Ana's climb from 0 m" in gm.text
        assert "Bo's climb from 0 m" not in gm.text
        await gm.type(".")
        assert "Ana's climb from 0 m" in gm.text
        assert "Bo's climb from 0 m" in gm.text
        await gm.type(".")
        assert "climb from" not in gm.text


@pytest.mark.parametrize("only", [EVERYTHING, LogFilter(climber=0), LogFilter(dangers=True)])
def test_a_reader_that_follows_steps_and_undos_gives_the_condensed_log(only):
    session, random = Session.unsaved(scene(climber=HANGING, section=[{"length": 900}]), 1), Random(1)
    reader = LogReader(lambda: session.save, only)
    for _ in range(120):
        session.do(random.choice(["next", "next", "next", "undo", "redo"]))
        reader.go_to(session.now)
        wanted = session.save.log_before(session.now.log_end, 1000, only).values()
        read = [passage.entry for passage in reader.backwards(len(reader) - 1)]
        assert read[::-1] == list(condensed(reversed(wanted)))


async def test_paging_passes_every_entry_and_a_step_returns_to_the_end():
    async with fifty_notes() as gm:
        latest, seen = gm.text, gm.text
        for _ in range(5):
            seen += (await gm.type("<pageup>")).text
        assert [n for n in range(50) if f"number {n}." not in seen] == []
        await gm.type("<pagedown>" * 5)
        assert gm.text == latest
        await gm.type("<home>")
        assert OPENING in gm.text
        assert "scrolled back" in gm.text
        await gm.type("e")
        assert "Ana waits at 12 m" in gm.text
        assert "scrolled back" not in gm.text


async def test_the_scrollbar_shows_the_place_and_a_click_on_it_turns_a_page():
    async with fifty_notes() as gm:
        await gm.resize(100, 30)
        bar = gm.screen.panels.hazard_log.bar
        assert bar.window_virtual_size == 52
        assert bar.position == 52 - bar.window_size
        await gm.pilot.click(bar)
        await gm.settle()
        assert bar.position == 52 - 2 * bar.window_size
        assert "number 49." not in gm.text


async def test_the_wheel_scrolls_and_the_thumb_can_be_dragged():
    async with fifty_notes() as gm:
        log = gm.screen.panels.hazard_log
        for wheel, last_in_view in ((events.MouseScrollUp, 47), (events.MouseScrollDown, 49)):
            log.post_message(wheel(log, 1, 1, 0, 0, 0, False, False, False))
            await gm.settle()
            assert f"number {last_in_view}." in gm.text
            assert f"number {last_in_view + 1}." not in gm.text
        await gm.pilot.mouse_down(log.bar, offset=(0, log.bar.size.height - 1))
        await gm.pilot.hover(log.bar, offset=(0, -1))
        await gm.pilot.mouse_up(log.bar, offset=(0, -1))
        await gm.settle()
        assert OPENING in gm.text


async def test_a_question_leaves_the_scrollbar_alone(monkeypatch):
    async with fifty_notes() as gm:
        repaints = []
        monkeypatch.setattr(gm.screen.panels.hazard_log.bar, "refresh", lambda *_, **__: repaints.append(1))
        await gm.type("<enter>")
        assert gm.screen.prompt.question
        await gm.type("<escape>")
        assert not repaints


async def test_selected_text_is_copied_and_ctrl_c_quits_only_without_it():
    async with playing() as gm:
        await gm.type("Nthe rope is cut<enter>")
        x, y = gm.place_of("rope is cut")
        await gm.pilot.hover(offset=(x, y))
        await gm.pilot.mouse_down(offset=(x, y))
        await gm.pilot.hover(offset=(x + 10, y))
        await gm.pilot.mouse_up(offset=(x + 10, y))
        await gm.type("<ctrl+c>")
        assert gm.app.clipboard.startswith("rope is cu")
        assert not gm.ended
        await gm.type("<ctrl+c>")
        assert gm.ended


async def test_a_long_log_is_read_only_where_it_is_in_view(monkeypatch):
    session = Session.unsaved(scene(climber=HANGING))
    for number in range(1000):
        session.do(f"note number {number}")
    read, entries = [], Save._entries
    monkeypatch.setattr(Save, "_entries", lambda *query: read.extend(found := entries(*query)) or found)
    async with running(lambda: PlayScreen(session), driver=Gm) as gm:
        await gm.type(" <pageup><home>")
        assert OPENING in gm.text
    assert len(set(read)) < 100

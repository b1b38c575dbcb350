"""The players' screen, replay, the demo and exports."""

import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import pyte
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PIL import Image

from support.driver import topout
from support.games import scene
from support.pilot import Gm, playing, running
from topout.climb.session import Session
from topout.export import FORMATS, ExportRequest, export_to_file
from topout.storage.save import Save
from topout.ui.screens.demo import DemoScreen
from topout.ui.screens.viewing import ReplayScreen, WatchScreen
from topout_rules import DecisionNeeded, RollNeeded

STORY = ("climb 15", "climb 15", "rope 5", "round 75 12", "struck Ana 3 4 6", "climb Bo 18")
MARKUP = "*a* _b_ `c` <b>d</b> [e](f) | ~~g~~ &amp; \\"


def saved(name, lines=STORY, seed=1, **keys):
    with closing(Session.begin(scene(**keys), seed, Path(name))) as session:
        for line in lines:
            session.do(line)
    return Path(name)


def exported(save, format_, *options):
    assert topout("export", save, "-o", f"out.{format_}", "--force", *options).exit_code == 0
    return Path(f"out.{format_}").read_bytes()


@pytest.fixture
def twins():
    """Two games that differ only in their secrets."""
    secrets = ("note Bo is the traitor", "move foe Lurker 6", "add foe Spy hidden")
    lines = [
        line
        for pair in zip(STORY, secrets * 2, strict=True)
        for line in pair
        if "Spy" not in line or pair[0] == STORY[2]
    ]
    foe = {"name": "Lurker", "height": 3, "hidden": True}
    return saved("open"), saved("secret", lines, seed=987654, defences=["impervious"], foe=[foe])


@pytest.mark.parametrize("format_", FORMATS)
def test_games_that_differ_only_in_secrets_give_the_same_players_exports(twins, format_):
    assert exported(twins[0], format_, "--players") == exported(twins[1], format_, "--players")
    assert (exported(twins[0], format_) == exported(twins[1], format_)) == (format_ == "html")


def test_games_that_differ_only_in_secrets_give_the_same_full_recap(twins):
    assert exported(twins[0], "md", "--players", "--full") == exported(twins[1], "md", "--players", "--full")


@pytest.mark.parametrize("format_", ["md", "json", "svg", "cast", "html"])
def test_targets_that_are_hidden_now_are_in_no_earlier_step_of_a_players_export(format_):
    lines = ("climb 20", "climb 20", "set scene hide_targets yes")
    easy, hard = (saved(f"tn{tn}", lines, section=[{"length": 30, "tn": tn}]) for tn in (9, 14))
    assert exported(easy, format_, "--players", "--full") == exported(hard, format_, "--players", "--full")


async def test_targets_that_are_hidden_now_are_in_no_earlier_step_of_a_players_replay():
    path = saved("s", ("climb 20", "set scene hide_targets yes"))
    async with running(lambda: ReplayScreen(Save.snapshot(path), players=True)) as viewer:
        await viewer.type("<home>")
        assert "Ana: 2d10 +2" in viewer.text
        assert re.findall("TN|Needs|%", viewer.text) == []


async def test_the_players_screen_shows_a_waiting_fall_with_every_way_to_stop_it():
    climbers = [{"name": name, "height": 12} for name in ("Ana", "Bo", "Cy")]
    with closing(Session.begin(scene(climber=climbers), 1)) as session:
        with pytest.raises(DecisionNeeded) as waiting:
            session.take(replace(session.read("letgo Ana"), decisions=True))
        *catches, spell = waiting.value.choice.options
        options = [*(catch.in_words(with_odds=True) for catch in catches), f"If somebody has it: {spell.label}"]
        async with running(lambda: WatchScreen(None), (80, 24)) as players:
            assert "Ana is falling" in players.text
            assert len(options) > 1
            assert [option for option in options if option not in players.text] == []


async def test_games_that_differ_only_in_secrets_give_the_same_players_screen(twins):
    seen = []
    for path in twins:
        async with running(lambda path=path: WatchScreen(path)) as players:
            assert "Bo climbs to 3 m" in players.text
            seen.append(players.strips)
    assert seen[0] == seen[1]


async def test_the_players_replay_shows_no_trace_of_secret_steps_and_no_way_to_the_gms_view(twins):
    seen = []
    for path in twins:
        async with running(lambda path=path: ReplayScreen(Save.snapshot(path), players=True)) as viewer:
            keys = ("<home>", *["<right>"] * 6, "[", "f", "p", "/switch between<enter>")
            seen.append([(await viewer.type(key)).text for key in keys])
    assert seen[0] == seen[1]
    assert "step 6 of 6" in seen[1][6]
    assert "This replay is the players' own" in seen[1][-2]
    assert [text for text in seen[1] if "Hazard log" in text] == []


def test_the_players_learn_of_a_foe_when_it_acts_and_of_the_rock_when_it_fails():
    foe = {"name": "Lurker", "ranged": True, "hidden": True}
    save = saved("s", ["climb 15", "attack Lurker Ana 20 1 4"], rope="top", defences=["impervious"], foe=[foe])
    known = json.loads(exported(save, "json", "--players"))
    assert known["defences"] == ["impervious"]
    assert [foe["name"] for foe in known["foes"]] == ["Lurker"]


async def test_the_players_screen_waits_follows_undo_and_moves_on_to_a_new_climb():
    async with running(lambda: WatchScreen(None)) as players:
        assert "Waiting for the GM" in players.text
        with closing(Session.begin(scene(), 1)) as session:
            session.do("climb 15")
            await players.until(lambda: "Ana climbs to 3 m" in players.text)
            session.do("undo")
            await players.until(lambda: "Taken back: Ana climbs to 3 m" in players.text)
        with closing(Session.begin(scene(title="Second"), 1)):
            await players.until(lambda: "Second" in players.text)


async def test_replay_steps_jumps_and_never_alters_the_save():
    path = saved("s", [*STORY, "climb 15", "undo"])
    before = path.read_bytes()
    async with running(lambda: ReplayScreen(Save.snapshot(path))) as viewer:
        for keys, shown in (
            ("<home>]", "step 4 of 6"),
            ("f", "Ana falls"),
            ("f", "no later fall"),
            ("<left><left>", "step 3 of 6"),
            ("+", "Paused   ×2  step 3 of 6"),
        ):
            await viewer.type(keys)
            assert shown in viewer.text
        with patch.object(viewer.screen, "set_timer", wraps=viewer.screen.set_timer) as set_timer:
            await viewer.type("+++ ")
            await viewer.until(lambda: "Paused   ×16  step 6 of 6" in viewer.text)
        assert 0 < sum(call.args[0] for call in set_timer.call_args_list) < 1
        await viewer.type("p")
        assert "Whose turn" in viewer.text
    assert path.read_bytes() == before


async def test_the_demo_opens_with_a_roll_a_fall_and_a_catch_and_teaches_the_rest_in_under_a_minute():
    async with running(lambda: DemoScreen(timed=False)) as viewer:
        seconds, seen, opening = 0, "", ""
        while pause := viewer.screen.next_beat():
            seconds += pause
            seen += (await viewer.settle()).text
            opening = seen if seconds - pause < 10 else opening
        assert [one for one in ("Kioni climbs", "KIONI IS FALLING", "Brann catches Kioni") if one not in opening] == []
        beats = ("Angle now 75° (was 60°)", "roll: 7", "clinging", "exhausted", "Kioni falls", "Undone", "Loose rock")
        beats += ("What does Brann do?", "Which way does Sefa go?", "Tide rises to 4 m", "set out to")
        assert [beat for beat in beats if beat not in seen] == []
        assert seconds < 55
        assert "Everyone is at the top" in viewer.text


async def test_the_viewer_can_take_over_the_demo_and_the_climb_is_then_saved():
    async with running(lambda: DemoScreen(timed=False), driver=Gm) as viewer:
        for _ in range(3):
            viewer.screen.next_beat()
            await viewer.settle()
        step = viewer.session.now.number
        await viewer.type("x ")
        assert "Quit" in viewer.text
        assert Save.snapshot(viewer.session.path).current().number == step + 1


def test_names_and_notes_stay_plain_text_in_markdown_and_svg():
    save = saved("s", [f"note {MARKUP}", "climb 15"], title=MARKUP, climber=["1. <i>x</i> *y*", "- z"])
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(exported(save, "md", "--full").decode())
    inline = [child for token in tokens for child in token.children or ()]
    text = [child.content for child in inline]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert "ordered_list_open" not in {token.type for token in tokens}
    assert text[0] == MARKUP
    assert text[1].startswith("1. <i>x</i> *y* and - z set out")
    assert f"Note: {MARKUP}" in text
    drawing = ElementTree.fromstring(exported(save, "svg"))
    assert {element.tag.split("}")[1] for element in drawing} == {"rect", "text"}
    assert MARKUP in "".join(drawing.itertext())


@pytest.mark.parametrize("size", [(110, 32), (80, 24), (150, 45)])
async def test_a_cast_ends_on_the_real_screen(size):
    async with playing(size) as gm:
        await gm.type(":next<enter>" * 12)
        live, path = re.sub("[▁▂▃▄▅▆▇ ]│", " │", gm.text), gm.session.path
    live = re.sub("P for phones · ", lambda hint: " " * len(hint[0]), live)  # Nobody can share a recording.
    header, *events = map(json.loads, exported(path, "cast", "--size", *size).splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    assert header["version"] == 2
    assert [event[0] for event in events] == sorted(event[0] for event in events)
    assert "\n".join(line.rstrip() for line in screen.display) == live  # All but the scrollbar.


def test_a_gif_has_a_frame_for_each_step_with_its_motion_and_one_to_end_on():
    exported(saved("s"), "gif")
    with Image.open("out.gif") as film:
        assert film.n_frames == len(STORY) + 2 + 4 * 6  # Four of the steps move somebody.
        assert film.size == (990, 576)


def test_without_the_extra_a_gif_says_how_to_install_it_and_leaves_no_file(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "topout.export.as_gif", raising=False)
    result = topout("export", saved("s"), "-o", "out.gif")
    assert 'pip install ".[gif]"' in result.stderr
    assert list(Path().glob("*out.gif*")) == []
    assert list(Path().glob(".*part")) == []


def test_an_export_overwrites_nothing_unasked_and_never_a_save():
    save = saved("s")
    Path("notes.md").write_text("mine")
    assert topout("export", save, "-o", "notes.md").exit_code == 1
    assert Path("notes.md").read_text() == "mine"
    assert "never replaces" in topout("export", save, "-o", save, "--force").stderr


def test_an_export_that_stops_halfway_leaves_the_old_file():
    Path("out.cast").write_text("old")
    job = export_to_file(ExportRequest(Save.snapshot(saved("s")), "cast"), Path("out.cast"), overwrite=True)
    next(job)
    job.close()
    assert Path("out.cast").read_text() == "old"
    assert list(Path().glob(".*part")) == []


async def test_the_export_list_leads_with_the_two_recaps_and_has_every_format():
    async with playing() as gm:
        rows = [line.strip(" │") for line in (await gm.type("E")).text.splitlines() if re.search(r"\(\w+\)  ", line)]
        assert "Recap (md)" in rows[0]
        assert "Recap for the players (md)" in rows[1]
        assert {re.search(r"\((\w+)\)  ", row)[1] for row in rows} == set(FORMATS)


async def test_exporting_from_the_palette_and_the_command_line():
    async with playing(title="A/B") as gm:
        await gm.type("Nsecret<enter>/export<enter>md players<enter><enter>")
        await gm.until(lambda: "Exported to" in gm.text)
        assert "secret" not in Path("a-b-players.md").read_text()
        await gm.type(":export md full a-b-players.md<enter>")
        assert "is already there" in gm.text
        await gm.type("replace<enter>")
        await gm.until(lambda: "Exported to" in gm.text)
        assert "secret" in Path("a-b-players.md").read_text()
        await gm.type(":export md full players all.md<enter>")
        await gm.until(lambda: "Exported to" in gm.text)
        assert "## Round 1" in Path("all.md").read_text()
        assert "secret" not in Path("all.md").read_text()
        await gm.type(":export md nowhere/recap.md<enter>")
        await gm.until(lambda: "nowhere" in gm.text and "Hazard log" in gm.text)


async def test_the_players_screen_shows_the_roll_that_the_gm_is_asking_for():
    with closing(Session.begin(scene(climber=["Ana", {"name": "Bo", "height": 9}]), 1)) as session:
        with pytest.raises(RollNeeded):
            session.do("round 55", table_dice=True)
        async with running(lambda: WatchScreen(None)) as players:
            assert "Bo's Agility roll" in players.text
            assert "Bo: d100. Needs 40 or under" in players.text
            session.cancel_question()
            await players.until(lambda: "Ana: 2d10 +2" in players.text)


def test_an_ending_that_is_no_format_is_refused():
    assert "its ending is not a format" in topout("export", saved("s"), "-o", "x.pdf").stderr


async def test_a_replay_names_a_damaged_step_and_goes_on():
    with closing(sqlite3.connect(saved("s"))) as database, database:
        database.execute("UPDATE step SET state = x'00' WHERE number = 1")
    async with running(lambda: ReplayScreen(Save.snapshot(Path("s")))) as viewer:
        await viewer.type("<home><right>")
        assert "damaged" in viewer.text
        await viewer.type("<right>" * 5)
        assert "step 6 of 6" in viewer.text

"""The players' screen, replay, the demo and exports."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pyte
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from support.driver import Driver, playing, topout
from support.games import scene
from topout.export import FORMATS, Request, export_to_file
from topout.session import Session
from topout.storage.save import Save
from topout.ui.demo_page import DemoPage
from topout.ui.replay_page import ReplayPage
from topout.ui.watch_page import WatchPage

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
    assert exported(twins[0], format_) != exported(twins[1], format_)


def test_games_that_differ_only_in_secrets_give_the_same_players_screen(twins):
    plain, secret = (Driver(lambda desk, path=path: WatchPage(desk, path)) for path in twins)
    assert (plain.rows, "Bo climbs 3 m" in plain.text) == (secret.rows, True)


def test_the_players_learn_of_a_foe_when_it_acts_and_of_the_rock_when_it_fails():
    foe = {"name": "Lurker", "ranged": True, "hidden": True}
    save = saved("s", ["climb 15", "attack Lurker Ana 20 1 4"], rope="top", defences=["impervious"], foe=[foe])
    known = json.loads(exported(save, "json", "--players"))
    assert (known["defences"], [foe["name"] for foe in known["foes"]]) == (["impervious"], ["Lurker"])


def test_the_players_screen_waits_follows_undo_and_moves_on_to_a_new_climb():
    players = Driver(lambda desk: WatchPage(desk, None))

    def after(_):
        players.desk.tick()
        return players.text

    assert "Waiting for the GM" in players.text
    gm = playing()
    assert "Ana climbs 3 m" in after(gm.type("15<enter>"))
    assert "Ana climbs 3 m" not in after(gm.type("u"))
    assert not players.desk.tick()
    gm.type("q")
    assert "Second" in after(playing(title="Second"))


def test_replay_steps_jumps_and_never_alters_the_save():
    path = saved("s", [*STORY, "climb 15", "undo"])
    before = path.read_bytes()
    viewer = Driver(lambda desk: ReplayPage(desk, Save.snapshot(path)))
    assert "step 4 of 6" in viewer.type("]").text
    assert "Ana falls" in viewer.type("f").text
    assert "no later fall" in viewer.type("f").text
    assert "step 3 of 6" in viewer.type("<left><left>").text
    slow = viewer.type(" ").desk.wake_in
    assert viewer.type("+").desk.wake_in == slow / 2
    assert "Paused   ×2  step 6 of 6" in viewer.finish_work().text
    assert "Whose turn" in viewer.type("p").text
    assert path.read_bytes() == before


def test_the_demo_teaches_everything_in_under_a_minute():
    viewer, seconds, seen = Driver(DemoPage), 0, ""
    while viewer.desk.wake_in:
        seconds += viewer.desk.wake_in
        viewer.desk.tick()
        seen += viewer.text
    beats = ("Angle 75° → 90°", "called as 17", "Overhang!", "clinging", "tires", "▶▶ Kioni falls", "Undone")
    assert [beat for beat in beats if beat not in seen] == []
    assert (seconds < 55, "Everyone is at the top" in viewer.text) == (True, True)


def test_the_viewer_can_take_over_the_demo_and_the_climb_is_then_saved():
    viewer = Driver(DemoPage)
    for _ in range(4):
        viewer.desk.tick()
    step = viewer.page.session.now.number
    viewer.type("x ")
    assert (viewer.desk.wake_in, Save.snapshot(viewer.page.session.path).current().number) == (None, step + 1)


def test_names_and_notes_stay_plain_text_in_markdown_and_svg():
    save = saved("s", [f"note {MARKUP}", "climb 15"], title=MARKUP, climber=["1. <i>x</i> *y*", "- z"])
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(exported(save, "md").decode())
    inline = [child for token in tokens for child in token.children or ()]
    text = [child.content for child in inline]
    assert {child.type for child in inline} == {"text"}
    assert "ordered_list_open" not in {token.type for token in tokens}
    assert (text[0], f"Note: {MARKUP}" in text, "- z" in text) == (MARKUP, True, True)
    drawing = ElementTree.fromstring(exported(save, "svg"))
    assert {element.tag.split("}")[1] for element in drawing} == {"rect", "text"}
    assert MARKUP in "".join(drawing.itertext())


def test_a_cast_ends_on_the_real_screen():
    gm = playing((110, 32)).type("a a ")
    header, *events = map(json.loads, exported(gm.page.session.path, "cast").splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    assert (header["version"], [event[0] for event in events]) == (2, sorted(event[0] for event in events))
    assert "\n".join(line.rstrip() for line in screen.display) == gm.text


def test_a_gif_has_a_frame_for_each_step_and_one_to_end_on():
    exported(saved("s"), "gif")
    with Image.open("out.gif") as film:
        assert (film.n_frames, film.size) == (len(STORY) + 2, (990, 576))


def test_without_the_extra_a_gif_says_how_to_install_it_and_leaves_no_file(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "topout.export.as_gif", raising=False)
    result = topout("export", saved("s"), "-o", "out.gif")
    assert ('pip install ".[gif]"' in result.stderr, list(Path().glob("*out.gif")), list(Path().glob(".*part"))) == (
        True,
        [],
        [],
    )


def test_an_export_overwrites_nothing_unasked_and_never_a_save():
    save = saved("s")
    Path("notes.md").write_text("mine")
    assert (topout("export", save, "-o", "notes.md").exit_code, Path("notes.md").read_text()) == (1, "mine")
    assert "never replaces" in topout("export", save, "-o", save, "--force").stderr


def test_an_export_that_stops_halfway_leaves_the_old_file():
    Path("out.cast").write_text("old")
    job = export_to_file(Request(Save.snapshot(saved("s")), "cast"), Path("out.cast"), overwrite=True)
    next(job)
    job.close()
    assert (Path("out.cast").read_text(), list(Path().glob(".*part"))) == ("old", [])


def test_exporting_from_the_palette_and_the_command_line():
    gm = playing(title="A/B").type("Nsecret<enter>/export<enter>md players<enter><enter>").finish_work()
    assert ("Exported to" in gm.text, "secret" in Path("a-b-players.md").read_text()) == (True, False)
    assert "is already there" in gm.type(":export md a-b-players.md<enter>").text
    gm.type("replace<enter>").finish_work()
    assert "secret" in Path("a-b-players.md").read_text()


def test_the_players_screen_shows_the_roll_that_the_gm_is_asking_for():
    gm = playing(climber=["Ana", {"name": "Bo", "height": 9}]).type("t55n")
    players = Driver(lambda desk: WatchPage(desk, None))
    assert "Bo: Agility roll: d100. Needs 40 or under" in players.text
    gm.type("<escape>")
    assert (players.desk.tick(), "Ana: 2d10 +2" in players.text) == (True, True)


def test_an_ending_that_is_no_format_is_refused():
    assert "its ending is not a format" in topout("export", saved("s"), "-o", "x.pdf").stderr


def test_a_replay_names_a_damaged_step_and_goes_on():
    with closing(sqlite3.connect(saved("s"))) as database, database:
        database.execute("UPDATE step SET state = x'00' WHERE number = 1")
    viewer = Driver(lambda desk: ReplayPage(desk, Save.snapshot(Path("s")))).finish_work()
    assert ("damaged" in viewer.text, "step 6 of 6" in viewer.text) == (True, True)

"""Ways, stretches, traverses, clocks and rising water, as the wall picture draws them."""

import re

import pytest

from support import pictures
from support.games import Game
from support.pictures import feet_of, rows_of
from topout.export.as_gif import font
from topout.render.panels import marks
from topout.render.panels.choices import first_page
from topout.render.panels.legend import legend
from topout.render.panels.wall import Motions, wall_panel
from topout.render.panels.wall.motion import Motion
from topout.render.panes import Size
from topout.render.text import plain
from topout_rules import Entry
from topout_rules.view.climb import view_of
from topout_rules.view.players import public_state

WAYS = ["Pipe", "Ivy", "Flue", "Vine"]
SIZES = [Size(20, 18), Size(24, 18), Size(32, 34), Size(56, 50)]


def lines_of(state, size=SIZES[0]):
    return pictures.lines_of(state, size)


def place_of(words, lines):
    return next((line.index(words), row) for row, line in enumerate(lines) if words in line)


@pytest.mark.parametrize("size", SIZES[1:])
def test_each_hard_move_is_marked_level_with_whoever_is_at_it(size):
    ways = [{"name": "Ivy"}, {"name": "Stair", "holds": "large"}]
    section = [{"length": 40, "ledge": True}, {"length": 20, "holds": "large"}, {"length": 40, "way": ways}]
    at_it, below = (Game(rules="5e", section=section, climber=[{"name": "Al", "height": h}]).state for h in (20, 0))
    marked = [y for y, line in enumerate(lines_of(below, size)) if marks.HARD_MOVE.sign in line]
    assert marked[1:] == [feet_of(0, rows_of(view_of(at_it), size))[1]]
    assert marks.HARD_MOVE.meaning in legend(view_of(at_it))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("goal", ["top", "bottom"])
@pytest.mark.parametrize("count", [2, 4])
def test_everybody_is_on_their_own_way(size, goal, count):
    ways, names = WAYS[:count], ["Al", "Bo", "Cy", "Di"][:count]
    section = [{"length": 6, "ledge": True}, {"length": 20, "way": [{"name": way} for way in ways]}, {"length": 4}]
    climber = [{"name": name, "height": 9, "way": way} for name, way in zip(names, reversed(ways), strict=True)]
    rows = rows_of(view_of(Game(section=section, climber=climber, goal=goal).state), size)
    columns = [feet_of(who, rows)[0] for who in reversed(range(count))]
    assert columns == sorted(set(columns))
    assert abs(columns[0] - place_of("╋", [plain(row) for row in rows])[0]) <= 1


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("ledge", [False, True])
def test_nobody_is_lost_at_any_height_of_two_forks_that_touch(size, ledge):
    def fork(count):
        return {"length": 5, "ledge": ledge, "way": [{"name": way} for way in WAYS[:count]]}

    for height in range(13):
        climber = [{"name": name, "height": max(0, height - lag)} for name, lag in (("Al", 0), ("Bo", 0), ("Cy", 1))]
        game = Game(section=[{"length": 1}, fork(3), fork(2), {"length": 1}], climber=climber, rope="top")
        for state in (game.state, *([game.do("way Al Ivy").state] if height in (1, 6) else [])):
            text = "\n".join(lines_of(state, size))
            assert text.count("●") + sum(map(int, re.findall(r"\+(\d)", text))) == 3


def test_a_party_that_has_yet_to_choose_is_named_in_full():
    names = ["Wren", "Hald", "Ysolde", "Pim", "Okke"]
    game = Game(section=[{"length": 20, "way": [{"name": "A"}, {"name": "B"}]}], climber=names)
    assert [name for name in names if name not in "\n".join(lines_of(game.state))] == []


def test_stretches_and_traverses_are_marked_and_only_then_in_the_legend():
    game = Game(section=[{"length": 12, "checks": 3}, {"length": 12, "traverse": True}])
    lines = lines_of(game.state, Size(41, 33))
    assert sum(marks.STRETCH_END.sign in line for line in lines) == 2
    assert place_of("traverse", lines)[1] < place_of("3 checks", lines)[1]
    assert marks.TRAVERSE.meaning in legend(view_of(game.state))
    assert marks.TRAVERSE.meaning not in legend(view_of(Game().state))


@pytest.mark.parametrize(("name", "sign"), [("Water", "≈"), ("The Fire", "^")])
def test_what_rises_covers_only_those_who_are_under_it(name, sign):
    climber = [{"name": "Al", "height": 5.9}, {"name": "Bo", "height": 9}]
    game = Game(section=[{"length": 20}], climber=climber, clock=[{"name": name, "size": 9, "ticks": 3, "rise": 2}])
    lines = lines_of(game.state)
    assert re.fullmatch(rf" {name} ■+·+ 3/9", lines[0])
    rows = rows_of(view_of(game.state), SIZES[0])
    assert sign in lines[feet_of(0, rows)[1]]
    assert sign not in lines[feet_of(1, rows)[1]]


def test_a_hidden_clock_is_marked_for_the_gm_and_leaves_no_trace_for_the_players():
    game = Game(clock=[{"name": "Doom", "size": 4, "ticks": 1, "rise": 3, "hidden": True}])
    assert lines_of(game.state)[0] == " Doom ■··· 1/4 GM"
    assert lines_of(public_state(game.state)) == lines_of(public_state(Game().state))


def test_of_more_clocks_than_fit_the_fullest_are_shown_and_the_rest_counted():
    lines = lines_of(Game(clock=[{"name": f"Clock {n}", "size": 20, "ticks": n} for n in range(20)]).state)
    assert lines[0].startswith(" Clock 19")
    assert lines[3] == " +17 clocks"


def test_a_long_text_is_read_page_by_page_with_no_word_lost():
    words = [f"word{number}" for number in range(250)]
    texts, read = [Entry("aloud", " ".join(words)), Entry("aloud", "Last.")], []
    while texts:
        rows, texts = first_page(texts, Size(52, 17))
        read += " ".join(map(plain, rows)).split()
    assert read == [*words, "Last."]


def test_the_font_of_a_gif_has_the_marks():
    signs = [mark.sign for mark in (*marks.ENTRIES.values(), marks.STRETCH_END, marks.TRAVERSE)]
    missing = bytes(font(False).getmask("\U000f0000"))
    assert [sign for sign in signs if bytes(font(False).getmask(sign)) == missing] == []


def test_a_crowd_on_a_way_too_narrow_for_its_marks_is_counted():
    climber = [{"name": name, "height": 9, "way": "Vine"} for name in ("Alba", "Bodo", "Cyra", "Dunn", "Edda")]
    game = Game(section=[{"length": 20.5, "way": [{"name": way} for way in WAYS]}], climber=climber)
    text = "".join(lines_of(game.state))
    assert (text.count("●"), "+2" in text) == (3, True)


def test_a_fall_is_drawn_where_a_fork_has_the_lowest_row_and_starts_above_the_ground():
    game = Game(section=[{"length": 1}, {"length": 12, "way": [{"name": "Ivy"}]}], climber=["Al"])
    falls = Motions({0: Motion("fell", 0)}, progress=0.5)
    assert "●" in "".join(map(plain, wall_panel(view_of(game.state), None, Size(12, 4), motions=falls).rows))

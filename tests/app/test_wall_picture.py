"""The wall's picture never costs the facts: who is where, on what rock, in any scene and at any size."""

import re
from itertools import islice, product
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace
from rich.color import Color, ColorSystem

from support.games import Game
from support.pictures import NO_COLOUR, feet_of, lines_of, name_at, rows_of, without_stickers
from support.pilot import playing
from support.strategies import mixed_games, random_games, steps
from topout.export.as_gif import font
from topout.export.frames import BLOCKS
from topout.render import Size, look, plain, width_of
from topout.render.panels import marks
from topout.render.panels.wall import Motions, motions_of, picture, wall_panel
from topout.render.panels.wall.figures import POSES, short_names
from topout.render.panels.wall.route import part_in_view, scale_of
from topout.render.panels.wall.scenery import GRIPS, LINES, TERRAINS, WEATHERS
from topout.themes import FULL_COLOUR, Colouring, colouring_of
from topout_rules import Entry
from topout_rules.core import CONDITIONS, HOLDS, TerrainName, WeatherName
from topout_rules.view import view_of
from topout_rules.view.players import public_state

SMALL, USUAL, LARGE = Size(24, 18), Size(41, 33), Size(68, 48)
"""The picture on screens of 80x24, 120x40 and 200x55."""


def check_the_facts(view, size):
    """Everybody is drawn or counted, on the row for their height, with rock behind them or under their feet."""
    view = replace(view, clocks=(), weather="fair")
    rows = rows_of(view, size)
    with without_stickers():
        bare = [plain(row) for row in rows_of(view, size)]
    assert {width_of(row) for row in rows} == {size.width}
    followed = [one.height for one in view.creatures if not one.is_foe or one.id == view.selected]
    scale, in_view = part_in_view(view.wall, size.height, followed)
    counted = {y: int(row[0].text) for y, row in enumerate(rows) if "+" in row[0].text}
    for one in view.creatures:
        true_y = max(0, min(size.height - 1, in_view[-1] - scale.row_of(one.height)))
        if not (feet := feet_of(one.id, rows)):
            counted[true_y] -= 1
            continue
        x, y = feet
        assert y == true_y
        on_footing = scale.row_of(one.height) in scale.rows
        if one.position != "flying" and one.carried_by is None:
            assert bare[y + on_footing][x] != " ", (one, "\n".join(map(plain, rows)))
    assert not any(counted.values())


@pytest.mark.parametrize("games", [random_games, mixed_games])
def test_every_creature_is_shown_or_counted_at_its_true_height_with_rock_behind_it(games):
    random = Random(5)
    for scene, script in games(30):
        terrain = random.choice(list(TERRAINS))
        for step in islice(steps(scene, script), 0, 24, 6):
            size = random.choice([SMALL, USUAL, Size(random.randint(12, 70), random.randint(5, 50))])
            check_the_facts(replace(view_of(step.state), terrain=terrain), size)


@pytest.mark.parametrize("seed", range(30))
def test_the_same_holds_of_crowds_on_long_walls(seed):
    random = Random(seed)
    ways = [{"name": name} for name in ("Ivy", "Pipe", "Flue", "Stair")]
    sections = [
        {"length": random.choice([1, 8, 30, 90]), "angle": random.choice([45, 75, 90, 120, 180])}
        | random.choice([{}, {"ledge": True}, {"way": ways[: random.randint(1, 4)]}])
        for _ in range(random.randint(1, 30))
    ]
    top = sum(section["length"] for section in sections)
    heights = [round(random.uniform(0, top) * random.choice([0, 0.1, 1]), 1) for _ in range(random.randint(1, 6))]
    climbers = [{"name": f"Climber {n}", "height": random.choice(heights)} for n in range(random.randint(1, 40))]
    view = view_of(Game(section=sections, climber=climbers, foe=[{"name": "Imp", "height": "top"}]).state)
    for size in (SMALL, USUAL):
        check_the_facts(view, size)


@pytest.mark.parametrize("top_row", [2, 7, 14, 27, 400])
def test_a_row_is_its_heights_share_of_the_picture(top_row):
    scale = scale_of(view_of(Game(section=[{"length": 40, "ledge": True}, {"length": 60}]).state).wall, top_row)
    rows = [scale.row_of(height) for height in range(101)]
    assert rows == sorted(rows)
    assert all(abs(row - height / 100 * top_row) <= 1.5 for height, row in enumerate(rows))


@pytest.mark.parametrize("height", range(7, 55, 4))
@pytest.mark.parametrize("lengths", [(8, 14), (0.5, 299, 0.5), (149, 1, 150)])
def test_nobody_is_drawn_on_the_wrong_side_of_a_ledge(lengths, height):
    climbers = [{"name": name, "height": lengths[0] + gap} for name, gap in (("Low", -0.1), ("Mid", 0), ("High", 0.1))]
    game = Game(climber=climbers, section=[{"length": length, "ledge": True} for length in lengths])
    low, middle, high = (feet_of(who, rows_of(view_of(game.state), Size(50, height + 1)))[1] for who in range(3))
    assert high < middle < low


def test_of_more_ledges_than_fit_those_that_are_drawn_still_part_the_climbers():
    scale = scale_of(view_of(Game(section=[{"length": 2, "ledge": True}] * 200).state).wall, 17)
    assert len(scale.rows) > 3
    for height, row in zip(scale.heights[1:-1], scale.rows[1:-1], strict=True):
        assert scale.row_of(height - 0.1) < row < scale.row_of(height + 0.1)


@pytest.mark.parametrize("size", [SMALL, USUAL, LARGE])
@pytest.mark.parametrize("spread", [0, 1.5])
@pytest.mark.parametrize("count", [1, 5, 12, 20])
def test_up_to_twenty_climbers_each_have_a_name_of_their_own(count, spread, size):
    names = [f"{letter}or{letter.lower()}an" for letter in "ABCDEFGHIJKLMNOPQRST"[:count]]
    game = Game(climber=[{"name": name, "height": place * spread} for place, name in enumerate(names)])
    text = "\n".join(lines_of(game.state, size))
    assert [name for name in names if name[:4] not in text] == []


def test_a_crowd_becomes_marks_while_one_who_is_apart_stays_a_figure():
    game = Game(climber=[*(f"Climber {n}" for n in range(14)), {"name": "Lead", "height": 25}])
    lines = lines_of(game.state, USUAL)
    assert "●" * 14 in lines[-2]
    assert POSES["clinging"][0][1] in "".join(lines)


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_party_of_five_are_still_figures_on_a_narrow_top(terrain):
    sections = [{"length": 10}, {"length": 20, "angle": 45}]
    game = Game(terrain=terrain, section=sections, climber=[{"name": name, "height": 30} for name in "ABCDE"])
    assert "".join(lines_of(game.state, USUAL)).count(POSES["cheering"][0][2]) == 5


def test_a_long_wall_follows_the_party_and_has_the_whole_route_in_a_strip():
    def heights(height):
        game = Game(section=[{"length": 50}] * 20, climber=[{"name": "Ana", "height": height}])
        lines = lines_of(game.state, USUAL)
        strip = "".join(line[-1] for line in lines)
        assert abs(strip.index("●") - (1 - height / 1000) * (len(strip) - 1)) <= 1
        return [int(line[:4]) for line in lines if line[:4].strip()]

    for height in (0, 300, 1000):
        assert height - 160 < min(heights(height)) <= height <= max(heights(height)) + 10 < height + 160
    assert heights(300) == heights(301)


def test_a_preview_shows_all_of_a_long_wall():
    view = view_of(Game(section=[{"length": 50}] * 20).state)
    assert "1000" in "".join(plain(row) for row in wall_panel(view, None, USUAL, follows=False).rows)


def test_every_pose_differs_from_the_others_at_both_sizes():
    assert len({large for large, _ in POSES.values()}) == len({small for _, small in POSES.values()}) == len(POSES)


@pytest.mark.parametrize(
    ("pose", "lines", "keys"),
    [
        ("standing", [], {}),
        ("climbing", ["set Ana height 9"], {}),
        ("clinging", ["set Ana height 9", "end Ana"], {}),
        ("cheering", ["set Ana height top"], {}),
        ("down", ["struck Ana 50"], {"hp": 5}),
        ("carried", ["carry Ana by Bo"], {}),
        ("flying", ["set Ana height 9"], {"fly_speed": 9}),
    ],
)
def test_a_figure_shows_what_its_creature_is_doing(pose, lines, keys):
    rows = rows_of(view_of(Game(*lines, climber=[{"name": "Ana", **keys}, "Bo"]).state), USUAL)
    x, y = feet_of(0, rows)
    drawn = [plain(row)[x - 1 : x + 2] for row in rows[y + 1 - len(POSES[pose][0]) : y + 1]]
    for line, wanted in zip(drawn, POSES[pose][0], strict=True):
        assert re.fullmatch(wanted.replace(" ", ".").replace("o", "[●†]"), line)


def test_those_who_are_prone_are_lying_down_and_their_tie_lies_with_them():
    game = Game("tie Ana Bo", "condition Ana prone", "condition Bo prone", rules="5e", climber=["Ana", "Bo"])
    assert [one.cells[1].brief for one in view_of(game.state).creatures] == ["lying", "lying"]
    assert "══" not in "\n".join(line for line in lines_of(game.state, USUAL) if "●" not in line)


def test_the_wall_shows_ropework_flyers_and_chasers_and_hidden_foes_only_to_the_gm():
    climbers = [{"name": name, "height": height} for name, height in (("Ana", 20), ("Bo", 14), ("Cy", 6), ("Di", 6))]
    foes = [{"name": "Bat", "height": 25, "fly_speed": 9}, {"name": "Rat", "chases": True}]
    foes.append({"name": "Spy", "height": 30, "hidden": True})
    game = Game("anchor Ana", "tie Ana Bo", "carry Di by Cy", "rope 27", climber=climbers, foe=foes)
    text = "\n".join(lines_of(game.state, USUAL))
    for drawn in ("┳", "┃", "¬", "═Ana", "║", "═Bo", "&Di", "▙◆▟", "↑Rat", "◇Spy"):
        assert drawn in text
    without = Game("anchor Ana", "tie Ana Bo", "carry Di by Cy", "rope 27", climber=climbers, foe=foes[:2])
    for colouring in (NO_COLOUR, FULL_COLOUR):
        seen, twin = (rows_of(view_of(public_state(one.state)), USUAL, colouring) for one in (game, without))
        assert seen == twin


def test_short_names_can_be_read_and_told_apart():
    forms = short_names(("Perrin", "Goblin 1", "Goblin 2", "Marianne", "Mariette"))
    assert [names[-1] for names in forms.values()] == ["Perr", "Gob1", "Gob2", "Maria", "Marie"]
    twins = short_names(("Bartholomew-the-Bold", "Bartholomew-the-Bard"))
    assert [names[-1] for names in twins.values()] == ["Bart…ld", "Bart…rd"]


def test_wide_letters_and_markup_in_a_name_are_only_text():
    rows = rows_of(view_of(Game(climber=["山田太郎", "[b]é[/b]"]).state), USUAL, FULL_COLOUR)
    assert {width_of(row) for row in rows} == {USUAL.width}
    assert name_at("山田太郎", rows)
    assert name_at("[b]é[/b]", rows)


def test_the_rock_leans_by_its_angle():
    def lean(angle):
        lines = lines_of(Game(section=[{"length": 10}, {"length": 5, "angle": angle}, {"length": 10}]).state, LARGE)
        edges = [line.rindex("░") for line in lines if "░" in line]
        return edges[1] - edges[-6]

    leans = [lean(angle) for angle in (45, 60, 75, 90, "overhang", "ceiling")]
    assert leans == sorted(set(leans))
    assert leans[3] == 0


@pytest.mark.parametrize("size", [SMALL, USUAL])
def test_each_grip_can_be_told_without_colour(size):
    assert set(GRIPS) == {*HOLDS, *CONDITIONS}
    for name in GRIPS:
        rock = {"holds": name} if name in HOLDS else {"conditions": [name]}
        text = "".join(lines_of(Game(section=[{"length": 20, **rock}]).state, size))
        signs = {other for other, grip in GRIPS.items() if grip.sign != " " and grip.sign in text}
        assert signs == (set() if name == "smooth" else {name} if name in HOLDS else {name, "small"})


def test_a_game_in_which_grip_does_not_matter_shows_none():
    assert GRIPS["small"].sign not in "".join(lines_of(Game(rules="artifact").state, USUAL))


def test_every_terrain_and_weather_has_a_look_of_its_own():
    assert (set(TERRAINS), set(WEATHERS)) == (set(get_args(TerrainName)), set(get_args(WeatherName)))
    view = view_of(Game().state)
    looks = [*product(TERRAINS, ["fair"]), *product(["cliff"], set(WEATHERS) - {"fair"})]
    pictures = {tuple(rows_of(replace(view, terrain=one, weather=sky), SMALL, FULL_COLOUR)) for one, sky in looks}
    assert len(pictures) == len(looks)


def contrast(first, second, system):
    def luminance(colour):
        parts = Color.parse(colour).downgrade(system).get_truecolor().normalized
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(("colours", "system"), [("truecolor", ColorSystem.TRUECOLOR), ("256", ColorSystem.EIGHT_BIT)])
def test_names_can_be_read_against_every_sky(theme, colours, system):
    view = view_of(Game(climber=[{"name": f"Name{n}", "height": 4 * n} for n in range(8)]).state)
    for terrain, weather in [("cave", "fair"), *product(["cliff"], WEATHERS)]:
        rows = rows_of(replace(view, terrain=terrain, weather=weather), USUAL, colouring_of(theme, colours))
        seen = [look(theme, span.ink) for row in rows for span in row if span.text.startswith("Name")]
        assert len(seen) == 8
        assert min(contrast(one.colour, one.background, system) for one in seen) >= 3.3, (terrain, weather)


def test_sixteen_colours_and_no_colour_get_the_picture_that_needs_none():
    assert colouring_of(None) == colouring_of("dark-16", "standard") == Colouring(False, "none")


def test_one_ways_grip_does_not_crowd_another_way_out_of_the_label():
    ways = [{"name": "Moss", "conditions": ["wet", "slick", "loose"]}, {"name": "Rib"}]
    game = Game(section=[{"length": 30}, {"length": 6, "way": ways}], climber=["Ana"])
    assert re.findall(r"(\w+) TN", "\n".join(lines_of(game.state, USUAL)))[:2] == ["Moss", "Rib"]


def test_the_selected_section_is_picked_out():
    view = view_of(Game(section=[{"length": 10, "name": "Low"}, {"length": 10, "name": "High"}]).state)
    lines = [plain(row) for row in wall_panel(view, 1, USUAL, NO_COLOUR).rows]
    picked = [y for y, line in enumerate(lines) if line[2:4].count("▐") and y < 28]
    assert "▸High" in lines[picked[0]]
    assert " Low" in lines[picked[-1] + 1]


def frames_of(game, *shares):
    motions, view = motions_of(game.log), view_of(game.state)
    return [wall_panel(view, None, USUAL, NO_COLOUR, motions._replace(progress=share)).rows for share in shares]


@pytest.mark.parametrize(
    ("line", "keys", "direction"),
    [("letgo Ana", {}, 1), ("struck Ana 1 4", {"rope": "top"}, 1), ("climb Ana 20", {}, -1)],
)
def test_a_fall_a_catch_and_a_climb_each_move_on_the_wall(line, keys, direction):
    game = Game(line, climber=[{"name": "Ana", "height": 15}], **keys)
    first, middle, last = frames_of(game, 0, 0.45, 1)
    before = rows_of(view_of(Game(climber=[{"name": "Ana", "height": 15}]).state), USUAL)
    assert feet_of(0, first)[1] == feet_of(0, before)[1]
    assert (feet_of(0, middle)[1] - feet_of(0, first)[1]) * direction > 0
    assert last == rows_of(view_of(game.state), USUAL)


def test_rocks_tumble_in_a_rockfall_and_not_in_a_swarm():
    assert not motions_of([Entry("hazard", "Bees!", headline="Bees!")]).moves
    motions, view = motions_of([Entry("hazard", "Rockfall!", headline="Rockfall!")]), view_of(Game().state)
    early, late = (wall_panel(view, None, USUAL, NO_COLOUR, motions._replace(progress=p)).rows for p in (0.3, 0.7))
    assert name_at("▪", early)[1] < name_at("▪", late)[1]


def test_somebody_hangs_in_the_air_while_their_fall_is_decided():
    view = view_of(Game(climber=[{"name": "Ana", "height": 15}]).state)
    text = "\n".join(map(plain, wall_panel(view, None, USUAL, NO_COLOUR, Motions(falling=(0,))).rows))
    assert "▼Ana" in text
    assert "▘●▝" in text


async def test_the_rock_is_painted_once_and_nothing_is_drawn_while_nothing_happens(monkeypatch):
    async with playing() as gm:
        painted = picture._backdrop.cache_info().misses
        await gm.type("   ")
        assert picture._backdrop.cache_info().misses == painted
        gm.app.animation_level, gm.screen.panels.wall.seconds = "full", 0.05
        await gm.type(":climb 20<enter>")
        await gm.until(lambda: not gm.app.animator.is_being_animated(gm.screen.panels.wall, "progress"))
        monkeypatch.setattr(gm.screen.panels.wall, "draw", None)
        await gm.pilot.pause(0.1)
        await gm.settle()


def test_the_font_of_a_gif_has_every_sign():
    signs = {one.sign for one in (*GRIPS.values(), *(sky.strewn for sky in WEATHERS.values()), *marks.ON_THE_WALL)}
    signs |= {sign for sizes in POSES.values() for pose in sizes for sign in "".join(pose)}
    signs |= {sign for line in LINES for sign in "".join(line.rows)}
    missing = bytes(font(False).getmask("\U000f0000"))
    assert [sign for sign in signs - BLOCKS.keys() if bytes(font(False).getmask(sign)) == missing] == []

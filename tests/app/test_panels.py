"""What the panels draw from a view, at each size."""

import re
from itertools import islice

import pytest

from support.games import GAMES, Game
from support.pictures import NO_COLOUR
from support.pilot import playing
from support.strategies import random_games, steps
from topout.climb.players import PlayersScene
from topout.export.frames import GmScene, gm_panes
from topout.render.big_font import big
from topout.render.panels import marks
from topout.render.panels.legend import legend
from topout.render.panels.log import entry_rows
from topout.render.panels.party import party_panel
from topout.render.panels.players_view import players_panes
from topout.render.panels.surface import surface_panel
from topout.render.panels.wall import wall_panel
from topout.render.panes import Size, flatten
from topout.render.text import plain, width_of
from topout_rules import Table
from topout_rules.core.log import condensed
from topout_rules.view.card import card_of
from topout_rules.view.climb import view_of
from topout_rules.view.creatures import columns_of, creature_view
from topout_rules.view.players import public_log, public_state

KEYS = {"next": "space", "details": "."}
FIVE = ["Perrin", "Vex", "Brom", "Maelis", "Thokk"]
TWENTY = [{"name": f"Climber {number}", "height": number} for number in range(20)]
GOBLINS = [{"name": "Goblin 1", "height": 22, "ranged": True, "hp": 7}, {"name": "Goblin 2", "chases": True, "hp": 7}]
CRAG = [{"length": 8, "angle": 75, "ledge": True, "conditions": ["wet"]}, {"length": 14, "name": "The chimney"}]


def text_of(rows):
    return "\n".join(plain(row).rstrip() for row in rows)


def gm_rows(state, log, size):
    scene = GmScene(view_of(state), (), tuple(condensed(log))[::-1])
    return flatten(gm_panes(scene, KEYS, size, NO_COLOUR), size)[:-1]


def players_rows(state, log, size):
    entries = tuple(condensed(public_log(log, state)))[::-1]
    view = view_of(public := public_state(state))
    shown = PlayersScene(view, card_of(Table(public), view.prompt), entries[:1], entries)
    return flatten(players_panes(shown, size, NO_COLOUR), size)[:-1]


def a_busy_climb(rules):
    return Game(
        *["next"] * 26, rules=rules, roll_each="move", climber=FIVE, foe=GOBLINS * (rules != "artifact"), section=CRAG
    )


@pytest.mark.parametrize(
    ("rules", "size", "rows"),
    [
        ("combined", Size(80, 24), gm_rows),
        ("artifact", Size(80, 24), gm_rows),
        ("pf2e", Size(120, 40), gm_rows),
        ("5e", Size(80, 24), players_rows),
        ("unbound", Size(200, 55), players_rows),
    ],
)
def test_the_look_of_each_size(rules, size, rows, snapshot):
    game = a_busy_climb(rules)
    assert text_of(rows(game.state, game.log, size)) == snapshot


@pytest.mark.parametrize("size", [Size(40, 12), Size(80, 24), Size(120, 40), Size(200, 55)])
def test_any_game_fills_the_screen_exactly_and_leaves_nobody_off_the_wall(size):
    for scene, script in random_games(15):
        for step in islice(steps(scene, script), 0, None, 5):
            for rows in (gm_rows(step.state, step.log, size), players_rows(step.state, step.log, size)):
                assert {width_of(row) for row in rows} == {size.width}
            view = view_of(step.state)
            spans = [span for row in wall_panel(view, None, Size(size.width // 3, size.height)).rows for span in row]
            named = {span.click for span in spans if span.click}
            counted = sum(int(span.text) for span in spans if re.fullmatch(r" *\+\d+", span.text))
            assert len(named) + counted == len(view.creatures)


def test_a_view_never_keeps_a_creature_as_they_were_before():
    for scene, script in random_games(40):
        for step in steps(scene, script):
            for state in (step.state, public_state(step.state)):
                table = Table(state)
                afresh = [creature_view(table, table[who], columns_of(table)) for who in table.order]
                assert list(view_of(state).creatures) == afresh


def test_at_80_by_24_five_climbers_two_foes_and_six_entries_can_all_be_read():
    game = Game(*(f"note entry {number}" for number in range(9)), climber=FIVE, foe=GOBLINS, section=CRAG)
    text = text_of(gm_rows(game.state, game.log, Size(80, 24)))
    assert text.count("Note: entry") >= 6
    for name in [*FIVE, "Goblin 1", "Goblin 2"]:
        assert re.search(f"[●◆] {name} ", text)
    wall = "\n".join(line[:26] for line in text.splitlines())
    assert [name for name in [*FIVE, "Goblin 1", "Gobl2"] if name not in wall] == []


def test_foes_and_the_selected_climber_stay_in_view_in_a_long_party():
    game = Game(climber=TWENTY, foe=GOBLINS)
    text = text_of(party_panel(view_of(game.state, 7), Size(54, 9)).rows)
    assert "Climber 7" in text
    assert "Goblin 1" in text
    assert "Goblin 2" in text
    assert "8 of 22" in text


def test_foes_stand_in_turn_order_and_the_players_see_their_health_as_a_word():
    game = Game("struck Troll 3", climber=["Ana"], foe=[{"name": "Troll", "hp": 9, "initiative": 20}])
    _, first, *_ = text_of(party_panel(view_of(game.state), Size(70, 3)).rows).splitlines()
    assert re.search("Troll .* 6/9", first)
    assert re.search("Troll .* hurt", text_of(party_panel(view_of(public_state(game.state)), Size(70, 3)).rows))


async def test_a_click_on_a_foe_selects_it():
    async with playing(foe=GOBLINS) as gm:
        await gm.click("Goblin 2")
        assert gm.screen.view.creature(gm.screen.view.selected).name == "Goblin 2"


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("size", [Size(52, 4), Size(73, 9)])
def test_the_surface_has_room_for_the_working_and_every_outcome(rules, size):
    game = Game(rules=rules, climber=[{"name": "Ana", "height": 5}], section=CRAG, foe=GOBLINS * (rules != "artifact"))
    view = view_of(game.state)
    surface, text = view.surface, text_of(surface_panel(view, {}, size).rows)
    parts = ["‹75°›", *(term.effect for term in surface.terms), surface.target.text, surface.heading]
    parts += [cell.text.split()[0] for cell in surface.outcomes] + [*surface.notes] * (size.height > 4)
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize("size", [Size(52, 5), Size(73, 9)])
def test_many_influences_take_another_row_and_hide_no_part_of_the_target(size):
    ana = {"name": "Ana", "kit": True, "str_cdf": 10}
    rock = {"length": 30, "holds": "large", "conditions": ["wet"]}
    text = text_of(surface_panel(view_of(Game(climber=[ana], section=[rock]).state), {}, size).rows)
    assert [part for part in (" 12", "−3", "1 slight", "1 favour", "−1 to the roll", "TN 9") if part not in text] == []


def test_the_bar_shares_its_width_by_the_odds_and_needs_no_colour():
    game = Game(rules="5e", climber=[{"name": "Ana", "athletics": 2}], section=[{"length": 60, "dc": 15}])
    assert "▇" * 21 + "▂" * 11 + "▒" * 21 in text_of(surface_panel(view_of(game.state), {}, Size(53, 7)).rows)


@pytest.mark.parametrize("rules", GAMES)
def test_the_party_gives_a_height_as_a_bar_and_leaves_the_odds_to_others(rules):
    game = Game(rules=rules, climber=[{"name": "Ana", "height": 15}, "Bo", {"name": "Cy", "height": 27}])
    _, ana, bo, cy, *_ = text_of(party_panel(view_of(game.state), Size(73, 4)).rows).splitlines()
    assert 0 == bo.count("━") < ana.count("━") < cy.count("━")
    assert ("climbing" in ana, "standing" in bo, "clinging" in cy) == (True, True, True)
    assert "%" not in ana + bo + cy


def test_hazards_and_falls_have_a_bar_at_their_edge_and_a_plain_climb_is_muted():
    game = Game("climb Ana 20", "letgo Ana")
    climb, fall = (entry_rows(next(e for e in game.log if e.kind == kind), {}, 70)[0] for kind in ("climb", "fall"))
    assert (plain(climb)[0], climb[-1].ink) == (" ", "muted")
    assert plain(fall).startswith("▌▼ Ana falls")


def test_outcomes_that_bring_the_same_are_one():
    game = Game(
        rules="5e", roll_each="move", climber=[{"name": "Ana", "athletics": 0}], section=[{"length": 30, "dc": 11}]
    )
    assert [cell.text for cell in view_of(game.state).surface.outcomes] == ["50% moves 15 ft", "50% stays"]


def test_a_foe_that_never_climbs_has_its_attack_worked_out():
    foe = {"name": "Archer", "height": 20, "ranged": True, "attack": 4}
    game = Game(rules="5e", climber=[{"name": "Ana", "ac": 15}], foe=[foe])
    surface = view_of(game.state, game.id("Archer")).surface
    assert surface.heading.startswith("Its attack on Ana: d20 +4")
    assert [cell.text for cell in surface.outcomes] == ["50% hits", "50% misses"]


def test_a_large_players_screen_tells_of_a_fall_in_big_letters():
    game = Game("letgo Ana", climber=[{"name": "Ana", "height": 9}, "Bo"])
    text = text_of(players_rows(game.state, game.log, Size(200, 55)))
    assert [row for row in big("Ana falls 9 m", "", 200, 3) if plain(row) not in text] == []


def test_no_mark_has_two_meanings_and_the_legend_has_them_all():
    every_mark = {*marks.CREATURES, *marks.ON_THE_WALL, *marks.ENTRIES.values()}
    text = legend(view_of(Game().state))
    assert len({mark.sign for mark in every_mark}) == len(every_mark)
    assert [mark for mark in every_mark if f"`{mark.sign}` {mark.meaning}" not in text] == []
    assert "**clinging**: On the wall" in text
    assert "Character Difficulty Factor" in text


@pytest.mark.parametrize("name", ["Bo", "Brother Aldous"])
def test_a_condition_pushes_no_column_off_the_screen(name):
    fork = [{"length": 120, "way": [{"name": way} for way in ("Ivy", "Pipe", "Crack")]}]
    game = Game(rules="5e", climber=["Ana", {"name": name, "hp": 104, "height": 100}], section=fork)

    def headings():
        rows = text_of(gm_rows(game.state, game.log, Size(120, 40))).split("\n")
        return [title for title in ("Height", "Status", "HP") if title in rows[2]]

    assert len(headings()) == 3
    game.do("condition Ana Frightened")
    assert len(headings()) == 3


def test_whoever_has_arrived_has_no_next_roll_and_at_the_end_the_log_has_the_surfaces_room():
    ana = {"name": "Ana", "height": 30}
    game = Game(climber=[ana, "Bo"], section=[{"length": 30}])
    assert view_of(game.state, 0).surface.heading == "Ana is at the top, with nothing left to climb"
    game = Game(climber=[ana], section=[{"length": 30}])
    screen = text_of(gm_rows(game.state, game.log, Size(120, 40)))
    assert "The climb is over" in screen
    assert [word for word in ("Surface", "next roll", "Turn", "_") if word in screen] == []


@pytest.mark.parametrize("hidden", [False, True])
def test_the_surface_warns_only_of_foes_in_sight(hidden):
    game = Game(rules="unbound", climber=["Ana"], foe=[{"name": "Bat", "height": 9, "hidden": hidden}])
    assert any("Foes attack" in note for note in view_of(game.state, 0).surface.notes) != hidden


@pytest.mark.parametrize(
    ("width", "ending"),
    [(120, "now: 3d6 damage, to the ground"), (73, "now: 3d6 damage"), (55, "next roll: 1d12 damage …")],
)
def test_a_note_under_the_party_is_shortened_or_left_out_but_never_cut(width, ending):
    wall, ana = [{"length": 60, "dc": 15, "fail": "fall for 1d12"}], {"name": "Ana", "height": 30, "hp": 99}
    rows = party_panel(view_of(Game(rules="5e", section=wall, climber=[ana]).state), Size(width, 3)).rows
    assert plain(rows[-1]).rstrip().endswith(ending)


@pytest.mark.parametrize(("rules", "labels"), [("highest", ["", "Target 1"]), ("d20", ["DC 0", "DC 1"])])
def test_a_target_of_nought_is_not_shown_where_it_only_shifts_the_roll(rules, labels):
    view = view_of(Game(rules=rules, section=[{"length": 10, "dc": dc} for dc in (0, 1)]).state)
    assert [section.target for section in view.wall.sections] == labels
    assert "Target" not in view.surface.target.tip

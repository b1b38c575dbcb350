import pytest

from support.games import GAMES
from topout_rules import Refusal, read_scene
from topout_rules.core.registry import rules_called
from topout_rules.forecast.figures import figures_of
from topout_rules.forecast.plan import Batch, state_of
from topout_rules.improvise import TERRAINS, WEATHERS, improvise, stock_party, usual_height
from topout_rules.improvise.sketch import sketch
from topout_rules.scene.party import Party


def on_other_dice(scene):
    state = state_of(scene)
    return figures_of(state, Batch("base", state, False, 99, range(40)).play()[1])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("terrain", "weather"), [("castle", "fair"), ("cliff", "rain")])
def test_it_takes_four_to_eight_rounds_and_is_not_deadly(game, terrain, weather):
    rules = rules_called(game)
    party, height = stock_party(rules), usual_height(rules, terrain)
    figures = on_other_dice(read_scene(improvise(rules, party, terrain, height, weather, seed=3), party=party))
    assert 4 <= figures.rounds.median <= 8
    assert figures.troubles == ()


def test_a_stronger_party_gets_a_harder_wall():
    rules = rules_called("unbound")

    def targets(athletics):
        party = Party("unbound", ({"name": "Ana", "athletics": athletics}, {"name": "Bo", "athletics": athletics}))
        scene = read_scene(improvise(rules, party, "castle", 20, "fair", seed=1), party=party)
        return sum(rules.difficulty(scene.house, section, False)[0] for section in scene.wall.sections)

    assert targets(9) > targets(0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("height", [7, 33.5, 400])
def test_every_terrain_and_weather_makes_a_whole_scene(game, height):
    rules = rules_called(game)
    for seed, (name, weather) in enumerate(zip(TERRAINS, [*WEATHERS] * 2, strict=False)):
        terrain = TERRAINS[name]
        scene = read_scene(sketch(rules, name, float(height), weather, seed), party=stock_party(rules))
        names = [section.name for section in scene.wall.sections]
        assert scene.wall.top == height
        assert len(set(names)) == len(names) >= 3
        assert set(names) & {crux.name for crux in terrain.cruxes}
        assert scene.defences == ()
        assert scene.notices == ()
        if rules.hazards:
            assert {hazard.name for hazard in scene.hazards} & {peril.name for peril in terrain.perils}


def test_walls_differ_by_seed_and_repeat_with_one():
    rules = rules_called("5e")
    walls = [repr(sketch(rules, "cliff", 100.0, "fair", seed)) for seed in (1, 1, 2, 3, 4)]
    assert len(set(walls)) == 4


def test_a_wall_that_is_too_low_is_refused():
    rules = rules_called("5e")
    with pytest.raises(Refusal, match=r"6\.67 ft to"):
        improvise(rules, stock_party(rules), "pit", 3, "fair", seed=1)


@pytest.mark.parametrize("game", ["5e", "pf2e", "unbound"])
@pytest.mark.parametrize("athletics", [-1, 12])
def test_a_fitted_wall_has_the_targets_of_the_games_own_table(game, athletics):
    party = Party(game, ({"name": "Ana", "athletics": athletics, "hp": 30},))
    rules = rules_called(game)
    scene = read_scene(improvise(rules, party, "cliff", usual_height(rules, "cliff"), "fair", seed=1), party=party)
    assert {section.target for section in scene.wall.sections} == {None}
    assert any(rules.difficulty(scene.house, section, False)[0] for section in scene.wall.sections)


@pytest.mark.parametrize(("game", "height"), [("combined", 20), ("5e", 65), ("pf2e", 40)])
def test_the_usual_height_is_a_round_number(game, height):
    assert usual_height(rules_called(game), "castle") == height

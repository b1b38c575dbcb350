import pytest

from support import forecasts
from support.games import GAMES
from topout_rules import Refusal, read_scene, rules_called
from topout_rules.improvise import TERRAINS, WEATHERS, improvise, stock_party, usual_height
from topout_rules.improvise.fitting import sketch, with_another_way
from topout_rules.scene.party import Party


def on_other_dice(scene):
    return forecasts.figures(scene, 40, seed=99)


def party_of_five(rules):
    weakest = {"strength": 40} if rules.name == "artifact" else {"athletics": 0}
    return Party(rules.name, (*rules.stock_climbers, {"name": "Odo", "hp": 18, **weakest}))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("terrain", "weather", "seed"), [("castle", "rain", 1), ("tree", "fair", 2)])
def test_a_party_of_five_gets_the_wall_that_was_asked_for_and_a_good_scene(game, terrain, weather, seed):
    rules = rules_called(game)
    party, height = party_of_five(rules), usual_height(rules, terrain)
    scene = read_scene(improvise(rules, party, terrain, height, weather, seed), party=party)
    figures, rocks = on_other_dice(scene), [rock for section in scene.wall.sections for rock in section.rocks]
    assert 4 <= figures.rounds.median <= 10
    assert figures.rolls <= 35
    assert figures.troubles == ()

    kind = TERRAINS[terrain]
    angles = {
        one.name: 120 if one.angle == "overhang" else one.angle
        for one in (*kind.lower, *kind.middle, *kind.cruxes, *kind.upper)
    }
    assert all(section.angle == angles[section.name] for section in scene.wall.sections)
    assert (scene.house, scene.wall.top, scene.notices) == (rules.house(), height, ())
    assert all(rock.target is None and ("wet" in rock.conditions) == (weather == "rain") for rock in rocks)
    assert bool(scene.clocks) != bool(scene.wall.way_names)


def test_a_time_limit_is_sometimes_missed_and_mostly_met():
    rules = rules_called("5e")
    scene = read_scene(improvise(rules, party_of_five(rules), "tree", 80, "wind", 2), party=party_of_five(rules))
    assert 0.05 < on_other_dice(scene).clocks["The hive"] < 0.5


@pytest.mark.parametrize("game", GAMES)
def test_the_other_way_has_a_price_or_needs_another_skill(game):
    rules = rules_called(game)
    toml, crux = sketch(rules, "castle", 30, "rain", 1)
    party = stock_party(rules)
    scene = read_scene(with_another_way(rules, toml, read_scene(toml, party=party), crux), party=party)
    plain, other = scene.wall.sections[crux].rocks
    if game == "artifact":
        assert (plain.skills, other.skills) == ((), ("agility",))
    else:
        assert rules.difficulty(scene.house, other, False) < rules.difficulty(scene.house, plain, False)
        assert [(event.way, bool(event.effects[0].damage)) for event in scene.events] == [("Iron spikes", True)]


def test_a_wall_that_is_too_much_is_not_made_to_look_otherwise():
    rules, party = rules_called("5e"), Party("5e", ({"name": "Ana", "athletics": -9, "hp": 6},))
    scene = read_scene(improvise(rules, party, "tower", 300, "storm", seed=2), party=party)
    assert scene.house == rules.house()
    assert on_other_dice(scene).troubles


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("height", [7, 33.5, 400])
def test_every_terrain_and_weather_makes_a_whole_scene(game, height):
    rules = rules_called(game)
    for seed, (name, weather) in enumerate(zip(TERRAINS, [*WEATHERS] * 2, strict=False)):
        (toml, crux), terrain, party = (
            sketch(rules, name, float(height), weather, seed),
            TERRAINS[name],
            stock_party(rules),
        )
        scene = read_scene(with_another_way(rules, toml, read_scene(toml, party=party), crux), party=party)
        names = [section.name for section in scene.wall.sections]
        assert scene.wall.top == height
        assert len(set(names)) == len(names) >= 3
        assert names[crux] in {one.name for one in terrain.cruxes}
        assert (scene.defences, scene.notices) == ((), ())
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


@pytest.mark.parametrize(("game", "height"), [("combined", 20), ("5e", 65), ("pf2e", 40)])
def test_the_usual_height_is_a_round_number(game, height):
    assert usual_height(rules_called(game), "castle") == height

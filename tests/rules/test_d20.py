"""Fifth edition and Pathfinder, beyond the worked examples."""

import pytest

from support.games import IN_FEET, Game
from topout_rules import Refusal, report

ANGLES = (45, 60, 75, 90, "overhang", "ceiling")


def game(rules, *lines, ana=None, wall=None, **keys):
    """Ana is 40 ft up a plain wall, with Bo beside her, and each move is rolled."""
    climbers = [{"name": "Ana", "height": 40, "athletics": 5} | (ana or {}), {"name": "Bo", "height": 40}]
    return Game(
        *lines,
        **{"rules": rules, "roll_each": "move", "section": [{"length": 2000} | (wall or {})], "climber": climbers}
        | keys,
    )


def moved(played):
    return played["Ana"]["height"] - 40


def dc_of(played):
    """Of Ana's next climb."""
    return int(played.do("climb Ana 20").log[-1].details[0].split("DC ")[1].split(",")[0])


# Both


@pytest.mark.parametrize(("rules", "speed"), [("5e", 30), ("pf2e", 25)])
def test_the_defaults(rules, speed):
    played = Game(rules=rules)
    assert played["Ana"].items() >= {"athletics": 2, "speed": speed, "save": 0, "ac": 10, "defence": 10}.items()
    assert report(played.state)["unit"] == "ft"


@pytest.mark.parametrize(("rules", "dcs"), [("5e", [5, 8, 10, 15, 20, 25]), ("pf2e", [10, 12, 15, 20, 25, 30])])
def test_the_dc_by_angle(rules, dcs):
    assert [dc_of(game(rules, wall={"angle": angle}, ana={"height": 0})) for angle in ANGLES] == dcs


@pytest.mark.parametrize("rules", IN_FEET)
def test_large_holds_take_5_off_and_a_sections_own_dc_replaces_both(rules):
    overhang = {"angle": "overhang", "holds": "large"}
    assert dc_of(game(rules, wall=overhang)) == dc_of(game(rules, wall={"angle": "overhang"})) - 5
    assert dc_of(game(rules, wall=overhang | {"dc": 13})) == 13


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_dc_of_0_is_a_plain_success_with_no_roll(rules):
    played = game(rules, wall={"dc": 0})
    assert played["Ana"]["odds"] == 1
    assert played["Ana"]["slip_odds"] == 0
    assert moved(played.do("climb Ana")) == (15 if rules == "5e" else 5)
    assert played.state.throws == 0


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_fall_is_a_plain_failure_for_somebody_standing(rules):
    played = game(rules, "descend Ana 6", ana={"height": "top"})
    assert played["Ana"]["height"] == 2000
    assert "falls" not in played.log[-1].sentence


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_rope_catches_a_slip_which_still_counts_as_one(rules):
    played = game(rules, rope=40)
    assert played["Ana"]["slip_odds"] > 0
    assert moved(played.do("climb Ana 6")) == 0
    assert played.active == "Bo"


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_move_up_the_rope_stops_at_the_anchor(rules):
    assert moved(game(rules, "climb Ana" if rules == "5e" else "climb Ana 15", rope=43)) == 3


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_hold_check_is_dc_10_at_least(rules):
    assert moved(game(rules, "rope cut 10 10", wall={"dc": 2}, rope="top")) == 0
    assert moved(game(rules, "rope cut 9", wall={"dc": 2}, rope="top")) == -40


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_blow_brings_no_check_and_damage_never_passes_hp(rules):
    played = game(rules, "struck Ana 5", ana={"hp": 10})
    assert played.state.throws == 0
    assert played["Ana"]["hold_odds"] is None
    assert played.do("set Ana height 0", "struck Ana 14")["Ana"]["damage"] == 10
    assert not played.do("heal Ana 1")["Ana"]["down"]


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_scenes_own_hazard_is_a_save_against_its_dc(rules):
    hazard = [{"name": "Tiles", "range": "1-50", "roll": "save", "dc": 13, "damage": "1d6"}]
    played = game(rules, "round 50 13 12 4", ana={"save": 3}, hazard=hazard)
    assert played["Ana"]["damage"] == 0
    assert played["Bo"]["damage"] == 4


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_hazards_penalty_comes_off_the_next_climb(rules):
    played = game(rules, "hazard Dust", hazard=[{"name": "Dust", "range": "none", "penalty": 2}])
    assert played["Ana"]["odds"] == pytest.approx(game(rules)["Ana"]["odds"] - 0.1)


@pytest.mark.parametrize("rules", IN_FEET)
def test_there_are_no_built_in_hazards_rests_or_wall_defences(rules):
    assert game(rules, "round").state.throws == 0
    assert Game(rules=rules, defences="rolled").state.throws == 0
    for line in ("rest Ana", "defence loose on"):
        with pytest.raises(Refusal, match=f"under the {rules} rules"):
            game(rules, line)


# Fifth edition


def test_5e_an_action_leaves_one_climb():
    assert game("5e", "act Ana sings", "climb Ana 15").active == "Bo"
    assert game("5e", "climb Ana 15", "act Ana sings").active == "Bo"


def test_5e_half_of_speed_is_unrounded():
    assert moved(game("5e", "climb Ana 15", ana={"speed": 25})) == 12.5


@pytest.mark.parametrize(
    ("wall", "odds"),
    [
        ({}, 1),
        ({"angle": "overhang"}, 0.55),
        ({"dc": 15}, 0.55),
        ({"conditions": "wet"}, 0.64),
        ({"conditions": "wet slick"}, 0.64),
    ],
)
def test_5e_large_holds_need_no_roll_only_on_plain_rock(wall, odds):
    assert game("5e", wall={"holds": "large"} | wall)["Ana"]["odds"] == pytest.approx(odds)


def test_5e_any_advantage_and_disadvantage_cancel():
    assert game("5e", "bonus Ana advantage", wall={"conditions": "wet slick loose"})["Ana"]["odds"] == 0.55


def test_5e_a_natural_20_or_1_means_nothing_on_a_check():
    assert moved(game("5e", "climb Ana 25", wall={"dc": 26})) == 0
    assert moved(game("5e", "climb Ana 6", wall={"dc": 6})) == 15


@pytest.mark.parametrize(("margin", "roll", "fall"), [(2, 14, 0), (2, 13, 40), ("none", 6, 0)])
def test_5e_the_fall_margin(margin, roll, fall):
    assert moved(game("5e", f"climb Ana {roll}", house={"fall_margin": margin})) == -fall


@pytest.mark.parametrize(
    ("first", "second", "height"),
    [
        ({}, {"conditions": "wet"}, 5),
        ({"conditions": "wet"}, {"conditions": "wet slick"}, 15),
        ({"holds": "large"}, {"angle": 45}, 5),
        ({"angle": 45}, {"holds": "large"}, 15),
    ],
)
def test_5e_a_move_stops_at_a_higher_dc_or_new_disadvantage(first, second, height):
    section = [{"length": 5} | first, {"length": 50} | second]
    assert Game("set Ana athletics 30", "climb", rules="5e", section=section)["Ana"]["height"] == height


def test_5e_exhaustion_slows_every_speed_and_leaves_a_helper_fit():
    assert moved(game("5e", "climb Ana", ana={"climb_speed": 30, "exhaustion": 2})) == 20
    assert moved(game("5e", "set Bo exhaustion 5 athletics 10", "letgo Ana catch Bo 25")) == 0
    with pytest.raises(Refusal, match="0 to 6"):
        game("5e", "set Ana exhaustion 7")


def test_5e_a_hazard_can_bring_exhaustion():
    assert game("5e", "round 5", hazard=[{"name": "Cold", "range": "1-9", "exhaustion": 1}])["Ana"]["exhaustion"] == 1


def test_5e_hold_on_hit():
    assert moved(game("5e", "struck Ana 1 15", house={"hold_on_hit": True})) == 0
    assert moved(game("5e", "struck Ana 1 14", house={"hold_on_hit": True})) == -40


@pytest.mark.parametrize(("height", "dice"), [(9, "0"), (10, "1d6"), (39, "3d6"), (500, "20d6")])
def test_5e_fall_damage(height, dice):
    assert game("5e", ana={"height": height})["Ana"]["fall"]["dice"] == dice


IMP = {"name": "Imp", "ranged": True, "attack": 4, "damage": "1d6+2", "attacks": 3}


def test_5e_a_natural_1_misses_and_the_wall_gives_no_advantage():
    played = game("5e", "attack Imp Ana 5", ana={"ac": 2}, foe=[IMP])
    assert played["Ana"]["damage"] == 0
    assert "1d20+4 called" in played.text


def test_5e_a_critical_hit_rolls_the_dice_twice_and_the_bonus_once():
    assert game("5e", "attack Imp Ana 24 14", foe=[IMP])["Ana"]["damage"] == 14
    with pytest.raises(Refusal, match=r"2d6\+2, so it cannot be 15"):
        game("5e", "attack Imp Ana 24 15", foe=[IMP])


# Pathfinder


@pytest.mark.parametrize(
    ("roll", "distance"),
    [
        ("30", 10),
        ("29", 5),
        ("20", 5),
        ("19", 0),
        ("11", 0),
        ("10", -40),
        ("25", 10),
        ("18+7", 5),
        ("20+2", 10),
        ("1+19", 0),
    ],
)
def test_pf2e_degrees_and_naturals(roll, distance):
    assert moved(game("pf2e", f"climb Ana {roll}")) == distance


def test_pf2e_the_first_number_of_a_sum_must_be_a_face_of_the_die():
    with pytest.raises(Refusal, match="cannot show 23"):
        game("pf2e", "climb Ana 23+2")


@pytest.mark.parametrize(
    ("sheet", "success", "critical"),
    [
        ({"speed": 15}, 5, 10),
        ({"speed": 39}, 5, 10),
        ({"speed": 40}, 10, 15),
        ({"speed": 60}, 15, 20),
        ({"quick_climb": True}, 10, 20),
        ({"quick_climb": True, "speed": 15}, 10, 15),
        ({"kit": True}, 5, 5),
        ({"kit": True, "speed": 60}, 5, 10),
    ],
)
def test_pf2e_distances(sheet, success, critical):
    assert moved(game("pf2e", "climb Ana 20", ana=sheet)) == success
    assert moved(game("pf2e", "climb Ana 30", ana=sheet)) == critical


def test_pf2e_a_kit_is_its_owners_alone_and_is_rolled_only_on_the_wall():
    assert game("pf2e", "climb Bo 5", ana={"kit": True})["Bo"]["height"] == 0
    assert moved(game("pf2e", "climb Ana 7 4", ana={"kit": True})) == -40
    assert game("pf2e", "climb Ana 7", ana={"kit": True, "height": 0}).state.throws == 0


def test_pf2e_each_condition_adds_2_but_not_on_the_rope():
    wall = {"angle": 60, "conditions": "wet slick"}
    assert dc_of(game("pf2e", wall=wall)) == 16
    assert dc_of(game("pf2e", wall=wall, rope="top")) == 12
    assert dc_of(game("pf2e", wall={"angle": "ceiling"}, rope="top")) == 15


def test_pf2e_a_favour_is_2():
    assert moved(game("pf2e", "bonus Ana favour", "climb Ana 18")) == 5
    assert moved(game("pf2e", "bonus Ana slight", "climb Ana 21")) == 0


@pytest.mark.parametrize(
    ("hands_free", "roll", "fall"), [(True, 20, 0), (True, 19, 40), (False, 29, 40), (False, 30, 0)]
)
def test_pf2e_grab_an_edge(hands_free, roll, fall):
    assert moved(game("pf2e", f"letgo Ana grab {roll}", ana={"save": 12, "hands_free": hands_free})) == -fall


def test_pf2e_a_reaction_comes_back_with_each_round_but_not_to_somebody_down():
    played = game("pf2e", "letgo Ana grab 20", ana={"hp": 9})
    with pytest.raises(Refusal, match="already used"):
        played.do("letgo Ana grab 20")
    assert moved(played.do("round", "letgo Ana grab 20", "round")) == 0
    with pytest.raises(Refusal, match="is down"):
        played.do("struck Ana 9 grab 20")


@pytest.mark.parametrize(
    ("height", "cat_fall", "damage"), [(5, 0, 0), (7, 0, 3), (40, 10, 15), (15, 10, 0), (1900, 0, 750)]
)
def test_pf2e_fall_damage(height, cat_fall, damage):
    assert game("pf2e", "letgo Ana", ana={"height": height, "cat_fall": cat_fall})["Ana"]["damage"] == damage


@pytest.mark.parametrize(("roll", "bonus"), [(26, 2), (15, 1), (14, 0), (5, -1)])
def test_pf2e_aid(roll, bonus):
    played = game("pf2e", f"aid Ana by Bo {roll}")
    assert played["Ana"]["odds"] == pytest.approx(0.3 + bonus / 20)


def test_pf2e_only_a_climber_on_the_wall_with_no_climb_speed_is_off_guard():
    def damage(**sheet):
        return game("pf2e", "attack Imp Ana 14", ana={"ac": 16} | sheet, foe=[IMP])["Ana"]["damage"]

    assert damage() > 0
    assert damage(height=0) == 0
    assert damage(climb_speed=10) == 0


def test_pf2e_later_attacks_are_at_minus_5_and_minus_10_until_the_next_round():
    played = game("pf2e", *["attack Imp Ana 15"] * 4, "round", "attack Imp Ana 15", ana={"ac": 30}, foe=[IMP])
    totals = [entry.details[0].split(": ")[1].split()[0] for entry in played.log if "attacks" in entry.sentence]
    assert totals == ["15", "10", "5", "5", "15"]

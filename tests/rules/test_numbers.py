"""Every place that takes a number: sums, signs, dice and units."""

import pytest

from support.games import GAMES, Game
from topout_rules import Refusal, apply, parse, shown_length
from topout_rules.core.questions import Sum, UnlikelyRoll
from topout_rules.fields import numbers
from topout_rules.language.line import read_answers

ANN = {"name": "Ann", "hp": 20, "height": 10, "damage": 8}
IMP = {"name": "Imp", "height": 10, "hp": 30}


def game(*lines, rules="combined", **keys):
    return Game(*lines, rules=rules, **{"climber": [ANN, "Bob"], "foe": [IMP], "rope": 20} | keys)


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("2+5", (Sum(7, 2),)),
        ("2 + 5", (Sum(7, 2),)),
        ("9−2", (Sum(7, 9),)),
        ("12-3", (Sum(9, 12),)),
        ("1-3", (Sum(-2, 1),)),
        ("15,12,9", (15, 12, 9)),
        ("15, 4 +3 _", (15, Sum(7, 4), None)),
        ("00", (100,)),
    ],
)
def test_what_is_typed_at_the_prompt(typed, answers):
    assert read_answers(game().table, typed) == answers


@pytest.mark.parametrize("typed", ["2+", "2++5", "2*5", "1x", "2.5", "1#5", "1/3", "1e1", "12 m"])
def test_no_typed_character_vanishes(typed):
    with pytest.raises(Refusal):
        read_answers(game().table, typed)


@pytest.mark.parametrize(
    ("line", "who", "key", "value"),
    [
        ("climb Ann 2+5", "Ann", "height", 10),
        ("climb Ann 7 + 5", "Ann", "height", 13),
        ("struck Ann 4 +3", "Ann", "damage", 15),
        ("struck Ann 4+3 15", "Ann", "damage", 15),
        ("struck Ann 9 - 2", "Ann", "damage", 15),
        ("struck Ann 2d6+1 9", "Ann", "damage", 17),
        ("struck Ann d10 0", "Ann", "damage", 18),
        ("hit Ann Imp 4 + 3", "Imp", "damage_taken", 7),
        ("heal Ann 2 +3", "Ann", "damage", 3),
        ("heal Ann 2d4+2 5", "Ann", "damage", 3),
        ("attack Imp Ann 10+5 2+2", "Ann", "damage", 12),
        ("hazard wet 5+6", "Ann", "penalty", 5),
        ("set Ann hp 20+5", "Ann", "hp", 25),
        ("add climber Cy hp 8 + 4", "Cy", "hp", 12),
        ("add climber Cy hp +4", "Cy", "hp", 4),
    ],
)
def test_a_sum_works_wherever_a_roll_or_an_amount_does(line, who, key, value):
    assert game(line)[who][key] == value


@pytest.mark.parametrize("line", ["bonus Ann 2+1", "bonus Ann +2 +1", "bonus Ann + 3", "condition Ann Blessed +4-1"])
def test_a_bonus_may_be_a_sum(line):
    assert game(line)["Ann"]["odds"] == game("set Ann athletics 5")["Ann"]["odds"]


@pytest.mark.parametrize(
    ("line", "who", "key", "value"),
    [
        ("set Ann hp +5", "Ann", "hp", 25),
        ("set Ann hp -5", "Ann", "hp", 15),
        ("set Ann damage −3", "Ann", "damage", 5),
        ("set Ann height -2", "Ann", "height", 8),
        ("set Ann height -2+1", "Ann", "height", 9),
        ("set Ann height +10 ft", "Ann", "height", 13.05),
        ("set Ann height -5 -5 ft", "Ann", "height", 6.96),
        ("set Ann con_cdf +4 str_cdf +2", "Ann", "con_cdf", 4),
        ("set Ann speed +2", "Ann", "speed", 8),
        ("set Ann defence +2", "Ann", "defence", 12),
        ("set Ann athletics +5", "Ann", "athletics", 5),
        ("set Ann athletics -1", "Ann", "athletics", -1),
        ("set Ann initiative -1", "Ann", "initiative", -1),
        ("set Imp attack +4", "Imp", "attack", 4),
        ("set Imp damage +2", "Imp", "damage", "1d6+2"),
        ("set Imp hp -10", "Imp", "hp", 20),
        ("move Imp -4", "Imp", "height", 6),
    ],
)
def test_in_play_a_sign_adjusts_a_quantity_and_is_a_bonuss_own(line, who, key, value):
    assert game(line)[who][key] == value


def test_a_sign_adjusts_the_wall_and_the_rope():
    played = game("set section 1 tn +2 angle -15 length +5", "rope -5", section=[{"length": 30, "tn": 14}])
    section = played.state.wall.sections[0]
    assert section.target == 16
    assert section.angle == 75
    assert section.length == 35
    assert played.state.rope == 15


def test_a_sign_moves_a_section_and_is_no_part_of_its_number():
    played = game("move section 1 +1", section=[{"length": 10}, {"length": 20}])
    assert [section.length for section in played.state.wall.sections] == [20, 10]


def test_a_sign_adjusts_a_house_rule():
    assert game("set house fall_die +2").state.house.fall_die == 10
    assert game("set house fall_margin +2", rules="5e").state.house.fall_margin == 7
    assert game("set house large_holds -4").state.house.large_holds == -4


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("set Bob hp +5", "no HP yet"),
        ("set section 1 tn +2", "no Own TN yet"),
        ("set Ann height -11", "is negative"),
        ("set Ann ac -900", "out of range"),
        ("struck Ann -3", "out of range"),
        ("struck Ann 2d6 13", "cannot be 13"),
        ("set Ann height 3 yards", "not a length"),
        ("condition Ann Blessed 1d4", "help or hinder"),
        ("condition Ann Frightened 2", 'Write "-2"'),
    ],
)
def test_a_number_that_makes_no_sense_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        game(line)


@pytest.mark.parametrize(
    ("dice", "written", "lowest", "highest"),
    [
        ("1d6+1d4", "1d6+1d4", 2, 10),
        ("1+1d6", "1d6+1", 2, 7),
        ("d6 + d6 - 1", "2d6-1", 1, 11),
        ("1d8-1d4", "1d8-1d4", -3, 7),
        (3, "3", 3, 3),
    ],
)
def test_a_foes_damage_is_any_sum_of_dice(dice, written, lowest, highest):
    played = game(foe=[IMP | {"damage": dice}])
    assert played["Imp"]["damage"] == written
    assert played.state.foes[0].foe.damage.lowest == lowest
    assert played.state.foes[0].foe.damage.highest == highest


def test_a_total_that_the_dice_cannot_give_needs_trust():
    played = game()
    command, rolls = parse(played.table, "climb Ann 1")
    with pytest.raises(UnlikelyRoll, match="gives 4 to 22, not 1"):
        apply(played.state, command, rolls, trusted=0)
    assert apply(played.state, command, rolls, trusted=1).state.climbers[0].sheet.str_cdf == 2


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(
    ("typed", "metres", "feet"), [("80 ft", 24.38, 80), ("80'", 24.38, 80), ("12 m", 12, 40), ("9", 9, 9)]
)
def test_a_length_is_converted_to_the_games_unit(rules, typed, metres, feet):
    played = Game(f"set Ana height {typed}", f"rope {typed}", rules=rules, section=[{"length": typed}])
    expected = metres if played.state.wall.unit.symbol == "m" else feet
    assert played.state.wall.top == expected
    assert played.state.rope == expected
    assert played["Ana"]["height"] == expected


def test_every_length_of_a_creature_is_converted():
    lengths = {"speed": "3 m", "climb_speed": "3 m", "fly_speed": "3 m", "cat_fall": "3 m", "height": "3 m"}
    played = Game(rules="pf2e", foe=[{"name": "Imp", "reach": "3 m", "appears": "3 m"} | lengths])
    assert {played["Imp"][key] for key in (*lengths, "reach")} == {10}
    assert played["Imp"]["appears"] == "10"


@pytest.mark.parametrize(
    ("typed", "meant"), [("1-3", "1d3"), ("1–4+3", "1d4+3"), ("1 - 6/2", "1d6/2"), ("12-3", "9"), ("1d6+1-3", "1d6-2")]
)
def test_dice_may_be_written_as_a_range_from_one(typed, meant):
    assert numbers.dice(typed) == numbers.dice(meant)


@pytest.mark.parametrize(
    ("read", "typed"),
    [(numbers.dice, "2-12"), (numbers.dice, "2-5+4"), (numbers.amount, "1-3"), (numbers.whole(-100, 1000), "10-15")],
)
def test_any_other_range_is_never_taken_for_a_sum(read, typed):
    with pytest.raises(Refusal, match="a range"):
        read(typed)


def test_a_rolled_amount_and_an_adjustment_stay_sums():
    assert game("struck Ann 1-3+4")["Ann"]["damage"] == 10
    with pytest.raises(Refusal, match="out of range"):
        game("set Imp damage 1", "set Imp damage -3")


@pytest.mark.parametrize(
    ("length", "unit", "shown"),
    [
        (42.5, "ft", "42"),
        (19.9, "ft", "19"),
        (0.5, "ft", "1"),
        (0, "ft", "0"),
        (10.5, "m", "10.5"),
        (2.254, "m", "2.25"),
    ],
)
def test_feet_are_shown_whole(length, unit, shown):
    assert shown_length(length, unit) == shown


def test_half_a_foot_is_kept_but_never_told():
    played = Game("set Ann height 42.5", "letgo Ann", rules="5e", climber=["Ann"], section=[{"length": 60}])
    assert "Ann falls 42 ft" in played.text
    assert Game("set Ann height 42.5", rules="5e", climber=["Ann"], section=[{"length": 60}])["Ann"]["height"] == 42.5

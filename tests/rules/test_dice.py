"""Any throw's exact odds, against known values, icepool and many seeded rolls."""

import subprocess
import sys
from collections import Counter
from math import sqrt
from random import Random

import icepool
import msgspec
import pytest

from support import scramble
from support.games import Game, scene
from topout_rules import Refusal, register, unregister
from topout_rules.core.board import Board
from topout_rules.core.checks import FAILURE, SUCCESS, Check, Outcome, chance, outcome_odds
from topout_rules.core.creatures import Influence
from topout_rules.core.dice import Dice, at_least, faces_by_group, totals
from topout_rules.core.rollers import Roller
from topout_rules.forecast import forecast

MIXED = Dice(1, 8, others=((1, 6),))
WILD = Dice(1, 8, explodes=True, others=(Dice(1, 6, explodes=True),))
THROWS = [
    Dice(2, 10, 3, extra=-1),
    Dice(2, 6, 1, others=((1, 8), (-2, 4))),
    Dice(3, 6, -1, others=((1, 4),), halved=True),
    Dice(2, 8, extra=1, others=((-1, 4),), halved=True),
    Dice(2, 4, explodes=True),
    Dice(4, 3, 1, fudge=True),
    Dice(1, 6, others=(Dice(2, 3, extra=1, fudge=True),)),
    WILD,
]


def check_of(dice, succeeds, **more):
    class Custom(Check, frozen=True):
        def outcome(self, roll, second):
            return SUCCESS if succeeds(roll, self.modifier + second) else FAILURE

    return Custom(dice, 0, **more)


def is_near(count, rolls, odds):
    return abs(count - rolls * odds) <= 4.5 * sqrt(rolls * odds * (1 - odds)) + 1


CHECKS = [
    (check_of(MIXED, lambda roll, _: roll.total >= 9), 21 / 48),
    (check_of(Dice(2, 6), lambda roll, _: roll.total == 7), 1 / 6),
    (check_of(Dice(2, 6), lambda roll, _: roll.faces[0] > roll.faces[1]), 15 / 36),
    (check_of(Dice(3, 6), lambda roll, _: 6 in roll.faces), 1 - (5 / 6) ** 3),
    (check_of(Dice(9, 6), lambda roll, _: roll.faces[0] == 6), 1 - (5 / 6) ** 9),
    (check_of(Dice(1, 6, extra=-1), lambda roll, _: roll.faces[0] >= 4), 0.25),
    (check_of(MIXED, lambda roll, _: roll.groups[0] > roll.groups[1]), 27 / 48),
    (check_of(WILD, lambda roll, _: max(roll.faces) >= 4), 0.8125),
    (check_of(Dice(4, 3, 3, fudge=True), lambda roll, _: roll.total >= 2), 66 / 81),
    (check_of(Dice(1, 6, explodes=True), lambda roll, _: roll.total >= 14), 5 / 216),
    (check_of(Dice(1, 4), lambda roll, more: roll.total + more >= 12, second_roll=("gust", MIXED)), 73 / 192),
    (check_of(Dice(1, 4), lambda roll, more: roll.faces[0] > -more, influences=(Influence(dice=Dice(-1, 4)),)), 6 / 16),
]


@pytest.mark.parametrize(("check", "odds"), CHECKS)
def test_a_checks_odds_are_exact_and_are_how_it_rolls(check, odds):
    assert chance(check) == pytest.approx(odds, abs=1e-6)
    assert check.possible
    board = Board(Game().state, Roller("1"))
    assert is_near(sum(board.attempt(0, check, "test").outcome.grade for _ in range(4000)), 4000, odds)


def test_what_no_throw_gives_is_not_possible():
    assert not check_of(Dice(1, 6, explodes=True), lambda roll, _: roll.total == 6).possible
    assert not check_of(Dice(4, 6), lambda roll, _: len(set(roll.faces)) == 5).possible


@pytest.mark.parametrize("dice", THROWS, ids=str)
def test_totals_are_how_the_dice_roll(dice):
    random, counts = Random(2).random, totals(dice)
    rolled, every = Counter(dice.thrown(random).total for _ in range(8000)), sum(counts.values())
    assert set(rolled) <= set(counts)
    assert dice.halved or (min(counts), max(counts)) == (dice.lowest, dice.highest)
    for total in range(min(counts) - 1, 25):
        assert at_least(dice, total) == pytest.approx(sum(n for one, n in counts.items() if one >= total) / every)
        assert is_near(sum(n for one, n in rolled.items() if one >= total), 8000, at_least(dice, total))
    assert msgspec.json.decode(msgspec.json.encode(dice), type=Dice) == dice


def test_the_formula_for_plain_sums_agrees_with_icepool():
    random = Random(3)
    for _ in range(40):
        first, *others = [(random.randint(1, 4) * sign, random.randint(2, 12)) for sign in (1, 1, -1)]
        expected = sum(count @ icepool.d(sides) for count, sides in (first, *others)) + 2
        assert totals(Dice(*first, 2, others=tuple(others))) == dict(expected.items())


@pytest.mark.parametrize(("count", "sides", "extra"), [(1, 20, 1), (1, 20, -2), (2, 10, 2), (3, 6, -1), (2, 20, 2)])
def test_kept_sums_agree_with_icepool(count, sides, extra):
    pool = icepool.d(sides).pool(count + abs(extra))
    expected = (pool.highest(count) if extra > 0 else pool.lowest(count)).sum() + 2
    assert list(totals(Dice(count, sides, 2, extra)).items()) == list(expected.items())


@pytest.mark.parametrize(("sides", "depth"), [(2, 27), (6, 11), (20, 7)])
def test_an_exploding_die_agrees_with_icepool(sides, depth):
    expected = {(face,): ways for face, ways in icepool.d(sides).explode(depth=depth).items()}
    assert faces_by_group(Dice(1, sides, explodes=True)) == [expected]


def test_seeded_rolls_are_as_they_always_were():
    roller = Roller("7")
    thrown = (Dice(3, 6), Dice(2, 10, 3, extra=1), Dice(1, 20, extra=-1), Dice(2, 6, 1, others=((-1, 4),), halved=True))
    assert [roller.throw(dice, "", "").working() for dice in thrown] == [
        "3d6: 5+6+6",
        "3d10: 9+5, dropping 3; +3",
        "2d20: 8, dropping 10",
        "2d6-1d4+1: 5; halved",
    ]


def test_how_dice_are_written():
    assert [str(WILD), str(THROWS[5]), str(THROWS[3])] == ["1d8!+1d6!", "4dF+1", "highest 2 of 3d8-1d4/2"]


def test_too_many_faces_are_refused_by_name_but_their_total_is_counted():
    with pytest.raises(Refusal, match="30d10 has more than 50,000 different throws"):
        chance(check_of(Dice(30, 10), lambda roll, _: 10 in roll.faces))
    assert chance(check_of(Dice(30, 10), lambda roll, _: roll.total > 30)) == pytest.approx(1)


def test_mixed_and_halved_dice_give_a_fall_its_true_odds():
    party = [{"name": "Ana", "height": 20, "hp": 3}]
    fall = Game(rules="5e", climber=party, house={"fall_damage": "1d8+1d6/2"})["Ana"]["fall"]
    assert (fall["goes_down"], fall["kills"]) == pytest.approx((38 / 48, 6 / 48))


class Sixes(scramble.GripCheck, frozen=True):
    def called(self, roll):
        return roll.faces.count(6)

    def outcome(self, roll, second):
        return Outcome("sixes", self.called(roll)) if self.called(roll) else FAILURE


class Pool(scramble.Scramble):
    def climb_check(self, board, creature, section, on_rope, influences):
        return Sixes(Dice(4, 6), 1)


def test_a_game_with_a_pool_is_played_called_out_and_forecast():
    register(Pool())
    try:
        played = Game("climb Ana 2", "climb Ana 0", rules="scramble")
        assert played["Ana"]["height"] == 10
        assert "4d6, as called" in played.text
        assert played["Bo"]["odds"] == pytest.approx(1 - (5 / 6) ** 4)
        with pytest.raises(Refusal, match="cannot be 5"):
            played.do("climb Bo 5")
        assert forecast(scene("scramble"), runs=50).stalls == 0
        assert sum(outcome_odds(Sixes(Dice(4, 6), 1)).values()) == pytest.approx(1)
    finally:
        unregister("scramble")


@pytest.mark.parametrize("condition", ["Guided +1d4", "Helped advantage"])
def test_plain_dice_and_advantage_need_no_icepool(condition):
    code = (
        "import sys; from topout_rules import *;"
        f"climber = {{'name': 'Ana', 'height': 20, 'hp': 9, 'conditions': [{condition!r}]}};"
        "report(start(read_scene({'rules': '5e', 'section': [{'length': 30}], 'climber': [climber]}), 1).state);"
        "print('icepool' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"

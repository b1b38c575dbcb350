"""Every chance that is shown, against every face of the dice thrown through the real engine."""

from collections import Counter
from itertools import product

import pytest

from support.games import Game
from topout_rules import DecisionNeeded, Table, apply
from topout_rules.core.dice import fixed
from topout_rules.core.questions import LET_FALL
from topout_rules.core.rollers import Roller
from topout_rules.engine.climbing import Climbed
from topout_rules.engine.damage import Caught, Fell
from topout_rules.play.blows import LetGo, Struck
from topout_rules.play.turn import Climb
from topout_rules.view.offers import action_for, offers_for
from topout_rules.words import percent


class Loaded(Roller):
    """Throws the given faces, and then ones. It takes the given reaction, once."""

    def load(self, faces, sides, reaction):
        stream = iter([(face - 0.5) / side for face, side in zip(faces, sides, strict=True)])
        self.random = lambda: next(stream, 0.0)
        self._reactions, self.rolls_made = iter([reaction]), 0
        return self

    def choose(self, describe, free, worth_asking):
        return next(self._reactions, LET_FALL)


def after_every_throw(state, command, sides, reaction=LET_FALL, then_d10s=()):
    roller, all_sides = Loaded(""), [*sides, *[10] * len(then_d10s)]
    for faces in product(*(range(1, side + 1) for side in sides)):
        table = Table(state, roller.load(faces + then_d10s, all_sides, reaction))
        command.perform(table)
        yield table


def share(tables, counts):
    results = [counts(table) for table in tables]
    return sum(results) / len(results)


def events(table, kind):
    return [event for event in table.happenings if isinstance(event, kind)]


def game(conditions=(), rules="combined", defences=(), others=(), scene=None, **sheet):
    climbers = [{"name": "Ana", "athletics": 3, "height": 10} | sheet, *others]
    section = [{"length": 30, "conditions": list(conditions)}]
    return Game(
        rules=rules, roll_each="move", defences=list(defences), section=section, climber=climbers, **scene or {}
    )


@pytest.mark.parametrize(
    ("played", "odds"),
    [(game(), 0.72), (game(kit=True), 0.894), (game(["wet"]), 0.474), (game(["wet", "slick"]), 0.3024)],
)
def test_the_known_values(played, odds):
    assert played["Ana"]["odds"] == pytest.approx(odds)


@pytest.mark.parametrize(
    ("played", "sides"),
    [
        (game(kit=True, str_cdf=14).do("set Ana penalty 7"), [10] * 3),
        (game(["wet", "loose"]).do("condition Ana Blessed +2"), [10] * 4),
        (game(con_cdf=41), [10] * 2),
        (game(["wet"], "unbound", scene={"rope": "top"}), [10] * 2),
        (game(rules="unbound", others=[{"name": "Bo", "height": 9}]).do("carry Bo by Ana"), [10] * 3),
        (game(rules="artifact", str_cdf=6).do("bonus Ana favour"), [100] * 2),
        (game(rules="artifact", con_cdf=41), [100]),
        (game(rules="5e", exhaustion=1), [20]),
        (game(["wet", "slick"], "5e"), [20] * 2),
        (game(rules="5e", others=["Bo"], scene={"house": {"fall_margin": 2}}).do("aid Ana by Bo"), [20] * 2),
        (game(rules="5e", height=0), [20]),
        (game(rules="5e", scene={"rope": "top"}), []),
        (game(["wet"], "pf2e"), [20]),
        (game(rules="pf2e", athletics=19), [20]),
        (game(rules="pf2e", athletics=-12), [20]),
        (game(rules="pf2e", kit=True).do("bonus Ana slight"), [20] * 2),
        (game(["wet"], "pf2e", scene={"rope": "top"}), [20]),
    ],
)
def test_the_odds_of_a_climb(played, sides):
    assert_true_odds_of_a_climb(played, sides, {(): 1})


@pytest.mark.parametrize(
    ("played", "sides"),
    [
        (game(defences=["waterfall"], str_cdf=4), [10] * 2),
        (game(rules="artifact", defences=["waterfall"], strength=25), [100]),
    ],
)
def test_the_odds_of_a_climb_under_a_waterfall(played, sides):
    """Its 3d10 are summed, so each set of faces is thrown once, and counts for every order that they can come in."""
    sets = Counter(tuple(sorted(faces)) for faces in product(range(1, 11), repeat=3))
    assert_true_odds_of_a_climb(played, sides, sets)


def assert_true_odds_of_a_climb(played, sides, later_d10s):
    ana, outcomes, moves, falls = played["Ana"], Counter(), 0, 0
    for d10s, ways in later_d10s.items():
        for table in after_every_throw(played.state, Climb(0), sides, then_d10s=d10s):
            outcomes[events(table, Climbed)[0].result.outcome.name] += ways
            moves += ways * (table[0].height > ana["height"])
            falls += ways * bool(events(table, Fell | Caught))
    throws = outcomes.total()
    assert ana["odds"] == pytest.approx(moves / throws)
    assert ana["slip_odds"] == pytest.approx(falls / throws)
    assert ana["outcomes"] == pytest.approx({name: count / throws for name, count in outcomes.items()})


@pytest.mark.parametrize(
    ("played", "sides", "odds"),
    [
        (game(["wet"], kit=True).do("set Ana penalty 30"), [10] * 3, 0.474),
        (game(["wet"], "5e", scene={"house": {"hold_on_hit": True}}), [20] * 2, 0.2025),
    ],
)
def test_hold_odds_leave_out_the_kit_and_the_waiting_penalty(played, sides, odds):
    counted = share(after_every_throw(played.state, Struck(0, fixed(1)), sides), lambda table: table[0].height == 10)
    assert played["Ana"]["hold_odds"] == pytest.approx(counted)
    assert counted == pytest.approx(odds)


@pytest.mark.parametrize(
    ("played", "sides"),
    [
        *((game(hp=hp, damage=1), [8] * 3) for hp in (4, 5, 15, 25, 26)),
        (game(hp=9, temp_hp=5), [8] * 3),
        (game(hp=4).do("anchor Ana", "set Ana height 14"), [8]),
        (game(hp=1, floats=True), []),
        (game(rules="5e", hp=7, height=25), [6] * 2),
        (game(rules="pf2e", hp=5), []),
        (game(rules="pf2e", hp=6), []),
    ],
)
def test_the_chance_of_going_down(played, sides):
    counted = share(after_every_throw(played.state, LetGo(0), sides), lambda table: table[0].down)
    assert played["Ana"]["fall"]["goes_down"] == pytest.approx(counted)


BO = {"name": "Bo", "height": 9, "athletics": 6}


@pytest.mark.parametrize(
    ("played", "reaction", "sides"),
    [
        (game(others=[BO]), "catch", [10] * 3),
        (game(rules="unbound", others=[BO]).do("bonus Bo favour"), "catch", [10] * 2),
        (game(rules="artifact", others=[BO]), "catch", [100] * 2),
        (game(["wet"], "5e", others=[BO]), "catch", [20] * 2),
        (game(["wet"], "pf2e", others=[BO]), "catch", [20]),
        (game(rules="pf2e", save=7), "grab", [20]),
        (game(rules="pf2e", save=12, hands_free=False), "grab", [20]),
        (game(), "float", []),
    ],
)
def test_the_odds_of_each_way_to_stop_a_fall(played, reaction, sides):
    with pytest.raises(DecisionNeeded) as needed:
        apply(played.state, LetGo(0), decisions=True)
    option = next(option for option in needed.value.choice.options if option.reaction.name == reaction)
    counted = share(after_every_throw(played.state, LetGo(0), sides, option.reaction), lambda t: not t[0].damage)
    assert option.odds == pytest.approx(counted)


@pytest.mark.parametrize(
    ("rules", "sides"), [("combined", [10] * 2), ("artifact", [100]), ("5e", [20]), ("pf2e", [20])]
)
def test_the_odds_of_a_haul(rules, sides):
    played = game(["wet"], rules, height="top", others=["Bo"], scene={"rope": "top"})
    offer = next(offer for offer in offers_for(played.table, 0) if offer.name == "haul")
    assert offer.odds == percent(
        share(after_every_throw(played.state, action_for(played.table, offer.id), sides), lambda t: t[1].height > 0)
    )


@pytest.mark.parametrize(("rules", "sides"), [("unbound", [10] * 3), ("5e", [20]), ("pf2e", [20])])
def test_the_odds_of_a_foes_attack(rules, sides):
    played = game(rules=rules, defence=16, scene={"foe": [{"name": "Imp", "ranged": True, "attack": 2}]})
    offer = offers_for(played.table, played.id("Imp"))[0]
    assert offer.odds == percent(
        share(after_every_throw(played.state, action_for(played.table, offer.id), sides), lambda t: t[0].damage > 0)
    )


def test_there_are_no_odds_at_the_goal_or_down():
    assert game(height="top")["Ana"]["odds"] is None
    assert game(hp=1, damage=1)["Ana"]["odds"] is None


def test_a_fall_of_thousands_of_dice_is_about_even_at_its_mean():
    played = Game(section=[{"length": 7000}], climber=[{"name": "Ana", "height": 6000, "hp": 9000}])
    assert played["Ana"]["fall"]["goes_down"] == pytest.approx(0.502, abs=0.001)

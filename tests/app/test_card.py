"""What the card tells the table and each player, and what their phones then offer."""

import pytest

from support.phones import HIGH, Party
from topout.climb.players import PlayersScene
from topout_rules import Table
from topout_rules.view.climb import view_of
from topout_rules.view.offers import offers_for

GROUP = [{"length": 60, "dc": 12, "together": "group"}]
AT_THE_TOP = [{"name": name, "height": "top", "hp": 9} for name in ("Ana", "Bo", "Cy")]


def shown(party):
    return PlayersScene.of(party.session.save)


@pytest.mark.parametrize("hide_targets", [False, True])
def test_a_fork_announces_no_way(hide_targets):
    fork = [{"length": 60, "way": [{"name": "Ivy", "dc": 14}, {"name": "Pipe", "dc": 2}]}]
    card = shown(Party(climber=["Ana", "Bo", "Cy"], section=fork, hide_targets=hide_targets)).card
    assert (card.name, card.task, card.requirement) == ("Ana", "chooses a way", "")
    assert card.options == (("Ivy", "Pipe") if hide_targets else ("Ivy: 45%", "Pipe: 100%"))


def test_a_group_check_names_every_roll_and_calls_nobody_next():
    party = Party(section=GROUP)
    scene = shown(party)
    assert scene.card.options == tuple(f"{name} · Athletics: d20 +2. Needs 12 (55%)" for name in ("Ana", "Bo", "Cy"))
    assert (scene.card.requirement, scene.card.footer) == ("2 of 3 must succeed (57%)", ())
    assert (scene.own_cards[1].lead, scene.own_cards[1].footer) == ("Your part in the group check", ("Now: Ana",))
    party.gm("climb Ana 3 4 18")
    for card in (shown(party).card, *shown(party).own_cards.values()):
        assert "A group check: 1 of 3 succeeds, which is too few." in [entry.sentence for entry in card.news]


def test_a_crowd_that_rolls_together_is_named_in_one_line():
    names = [f"C{number}" for number in range(20)]
    (line,) = shown(Party([], climber=names, section=GROUP)).card.options
    assert line.replace(" and", ",").split(", ") == names


def test_a_climber_at_the_top_is_called_to_answer_an_archer():
    archer = {"name": "Archer", "ranged": True, "height": 10, "hp": 9}
    party = Party(["Ana", "Bo"], climber=[HIGH[1], AT_THE_TOP[0]], foe=[archer], section=[{"length": 90}])
    party.gm("end Bo", "end Archer")
    prompt = view_of(party.session.state).prompt
    assert (prompt.name, prompt.task, prompt.space) == ("Ana", "can attack", "starts round 2")
    assert view_of(party.session.state).selected == prompt.who
    assert (party.asked, shown(party).own_cards[1].call) == (["Ana"], "Your turn")
    assert party["Ana"].controls.main.label == "Attack Archer"
    party.wait(3)
    assert party.tap("Ana", "End the turn").outcome == "done"
    assert party.asked == ["Bo", "Ana"]


@pytest.mark.parametrize(
    ("lines", "label", "risk"),
    [
        ((), "Let go", "A fall of 20 ft for Ana: 2d6 damage"),
        (("set Ana height top",), "Jump", "A fall of 60 ft for Ana: 6d6 damage"),
        (("rope top",), "Cut the rope", "; ".join(f"A fall of 20 ft for {one['name']}: 2d6 damage" for one in HIGH)),
        (("rope top",), "Let go", ""),
        (("carry Bo by Ana", "set Bo damage 300", "round"), "Set down", "A fall of 20 ft for Bo: 2d6 damage"),
        (("tie Ana Bo", "set Ana height 40", "struck Bo 300 20"), "Untie", "A fall of 20 ft for Bo: 2d6 damage"),
        (("add foe Imp height 20 hp 9",), "Shove off", "A fall of 20 ft for Imp: 2d6 damage"),
    ],
)
def test_whatever_hurts_says_how_much(lines, label, risk):
    party = Party(section=[{"length": 60}], rules="5e")
    party.gm(*lines)
    assert next(one for one in offers_for(Table(party.session.state), 0) if one.title == label).risk == risk
    if label != "Jump":  # At the top she has no turn.
        assert next(one for one in party["Ana"].controls.more if one.label.startswith(label)).risk == risk


@pytest.mark.parametrize(
    ("lines", "mood", "name", "losses"),
    [
        ((), "won", "Everyone is at the top", ""),
        (("finish The summit is yours",), "won", "The summit is yours", ""),
        (("struck Bo 9", "stabilise Bo"), "won", "Everyone is at the top", "1 climber down"),
        (
            ("struck Bo 99", "struck Cy 9", "stabilise Cy"),
            "pause",
            "The climb is over",
            "1 climber dead and 1 climber down",
        ),
        (("set Bo height 0", "finish Caught"), "pause", "Caught", ""),
        (("struck Ana 99", "struck Bo 99", "struck Cy 99"), "lost", "The climb is over", "3 climbers dead"),
    ],
)
def test_an_ending_looks_like_what_it_is(lines, mood, name, losses):
    party = Party(climber=AT_THE_TOP)
    party.gm(*lines)
    card = shown(party).card
    assert (card.mood, card.name, card.task) == (mood, name, losses)

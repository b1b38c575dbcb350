import pytest

from support.games import GAMES, IN_FEET
from topout_rules import rules_called
from topout_rules.view.help import rules_help


def help_for(name):
    return rules_called(name).help + rules_help(rules_called(name))


@pytest.mark.parametrize("game", GAMES)
def test_our_rulings_are_marked(game):
    assert "Our ruling" in rules_called(game).help
    assert "our ruling" in rules_help(rules_called(game))


@pytest.mark.parametrize("game", IN_FEET)
@pytest.mark.parametrize("word", ["favour", "slight", "TN", " m ", "Defence"])
def test_a_d20_game_has_nothing_to_translate(game, word):
    assert word not in help_for(game)


@pytest.mark.parametrize(
    ("game", "words"),
    [("unbound", "within 3 m makes a hold check with 1 slight"), ("5e", "10 ft makes a hold check with disadvantage")],
)
def test_teamwork_is_told_in_the_games_own_words(game, words):
    assert words in help_for(game)


def test_a_game_without_foes_says_nothing_of_them():
    assert "foe" not in help_for("artifact")

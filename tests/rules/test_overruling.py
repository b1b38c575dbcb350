"""The GM's word, and the faults that GMs have met in other trackers."""

import pytest

from support.games import Game
from topout_rules import Refusal, play
from topout_rules.language.line import quote

FOUR = ("Ana", "Bo", "Cy", "Di")


def turns_left(game):
    order = []
    while game.active:
        order.append(game.active)
        game.do("end")
    return order


@pytest.mark.parametrize(
    ("edit", "order"),
    [
        ("remove Ana", ["Bo", "Cy", "Di"]),
        ("remove Bo", ["Cy", "Di"]),
        ("remove Cy", ["Bo", "Di"]),
        ("add climber Ed", ["Bo", "Cy", "Di", "Ed"]),
        ("move Di to 1", ["Bo", "Di", "Cy"]),
        ("move Ana to 4", ["Bo", "Cy", "Di"]),
        ("rename Bo Zed", ["Zed", "Cy", "Di"]),
    ],
)
def test_editing_the_party_in_mid_round_skips_nobody(edit, order):
    assert turns_left(Game("end Ana", "climb Bo 15", edit, climber=FOUR)) == order


@pytest.mark.parametrize("edit", ["add climber Ed", "remove Di", "move Di to 1", "set Bo hp 9", "add section length 3"])
def test_an_edit_rolls_no_hazard_or_any_other_dice(edit):
    game = Game("auto", climber=FOUR)
    before = game.state
    assert game.do(edit).state.throws == before.throws
    assert game.state.round == before.round


@pytest.mark.parametrize(
    "name", ["Zoë", "O'Brien", "Old Tom", "[Prone]", "[/]", "山田太郎", "R2", 'The "Cat"', "#1", "7"]
)
def test_any_name_can_be_used(name):
    assert Game(f"climb {quote(name)} 15", climber=["Ana", name])[name]["height"] == 3


def test_an_apostrophe_needs_no_quotes_and_case_and_accents_may_be_typed_either_way():
    game = Game("climb o’brien 15", "climb ZOE\u0308 15", climber=["Ana", "O'Brien", "Zoë"])
    assert game["O'Brien"]["height"] == 3
    assert game["Zoë"]["height"] == 3


def test_an_exact_name_beats_a_longer_one_and_a_shared_start_is_refused():
    game = Game("climb al 15", climber=["Alba", "Al", "Albert"])
    assert game["Al"]["height"] == 3
    with pytest.raises(Refusal, match="Alba and Albert"):
        game.do("climb alb")


def test_two_of_one_name_are_told_apart():
    game = Game("add climber Guard", 'climb "Guard 2" 15', climber=["Guard", "guard"])
    assert [(c.name, c.height) for c in game.state.climbers] == [("Guard", 0), ("guard 2", 3), ("Guard 3", 0)]


def test_a_condition_sways_checks_until_it_wears_off():
    game = Game("condition Ana Blessed +2 favour 2 rounds")
    assert game["Ana"]["odds"] == pytest.approx(
        Game(climber=[{"name": "Ana", "athletics": 4, "kit": True}])["Ana"]["odds"]
    )
    assert game.do("round")["Ana"]["conditions"]
    assert game.do("round")["Ana"]["odds"] == game["Bo"]["odds"]


def test_a_round_whose_turn_was_over_is_not_one_of_a_conditions():
    game = Game("auto", "condition Ana Dazed slight 1 round", "round none")
    assert game["Ana"]["conditions"] == [{"name": "Dazed", "modifier": 0, "edge": -1, "rounds": 1}]
    assert game.do("round none")["Ana"]["conditions"] == []


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        (("end Ana", 'set Ana conditions "Dazed slight 1 round"'), "Ana"),
        (("set Ana spent 6", "condition Ana Dazed slight 1 round"), "Ana"),
        (("attack Imp Ana 2", "condition Imp Dazed slight 1 round"), "Imp"),
    ],
)
def test_no_condition_wears_off_before_it_has_applied(lines, who):
    assert Game(*lines, "round none", foe=[{"name": "Imp"}])[who]["conditions"]


@pytest.mark.parametrize("edit", ["move Dee 1", "set Dee initiative 20", "add foe Imp ranged initiative 20"])
def test_a_newcomer_does_not_take_the_turn(edit):
    assert Game("end Ana", "add climber Dee", edit).active == "Bo"


def test_before_anybody_has_acted_a_new_order_changes_who_starts():
    assert Game("move Cy 1").active == "Cy"


def test_somebody_who_is_healed_takes_their_place_in_the_order():
    assert Game("end Bo", "heal Ana", climber=[{"name": "Ana", "hp": 1, "damage": 1}, "Bo", "Cy"]).active == "Ana"


@pytest.mark.parametrize("ending", [("climb Ana 19", "letgo Ana"), ("end Ana",), ("climb Ana 19",) * 3])
def test_an_ended_turn_stays_ended(ending):
    game = Game(*ending, "set house turn_seconds 12")
    assert game["Ana"]["seconds_left"] == 0
    with pytest.raises(Refusal, match="no time left"):
        game.do("climb Ana 19")


def test_the_gm_can_give_a_turn_back():
    assert Game("end Ana", "set Ana spent 0").active == "Ana"


def test_an_odd_second_is_still_reported():
    assert Game("climb 15", "climb 15", house={"turn_seconds": 5})["Ana"]["seconds_left"] == 1


def test_a_recovery_clears_what_another_game_left():
    assert Game("recover Ana", rules="unbound", climber=[{"name": "Ana", "con_cdf": 8}])["Ana"]["con_cdf"] == 0


def test_a_bonus_lasts_for_one_roll():
    assert Game("bonus Ana +2", "climb 10", "climb 10")["Ana"]["height"] == 3


def test_everyone_stays_with_their_rock_when_the_wall_changes():
    climbers = [{"name": "Ana", "height": 14}, {"name": "Bo", "height": "top"}, {"name": "Cy", "height": 8}]
    game = Game("set section 1 length 5", section=[{"length": 10}] * 2, climber=climbers, rope="top")
    assert [c.height for c in game.state.climbers] == [9, 15, 5]
    assert game.state.rope == 15
    assert [c.height for c in game.do("remove section 2").state.climbers] == [5, 5, 5]


def test_a_hazard_can_be_forced_or_skipped():
    game = Game("climb 15", "hazard stretch 12")
    assert game["Bo"]["penalty"] == 12
    assert game.state.round == 1
    assert game.do("round none").state.round == 2
    assert game.state.throws == 0


def test_typed_values_are_read_like_a_scene_files():
    game = Game("SET ana Height 7,5 m Defense 13 Athletics +3 kit", "set section 1 angle 75° conditions WET slick")
    assert game["Ana"].items() >= {"height": 7.5, "defence": 13, "athletics": 3, "kit": True}.items()
    assert game.state.wall.sections[0].angle == 75
    assert game.state.wall.sections[0].conditions == ("wet", "slick")


def test_healing_and_recovery():
    game = Game("heal Ana 4", climber=[{"name": "Ana", "hp": 10, "damage": 10, "con_cdf": 8}])
    assert game["Ana"]["damage"] == 6
    assert game["Ana"]["down"] is False
    assert game["Ana"]["con_cdf"] == 8
    assert game.do("recover all")["Ana"]["damage"] == 0
    assert game["Ana"]["con_cdf"] == 0


def test_a_note_keeps_every_character():
    assert Game("""note it's #3, "the crux" [b]""").log[-1].text == """Note: it's #3, "the crux" [b]"""


def test_a_whole_name_needs_no_quotes_and_accents_may_be_left_off():
    game = Game("condition Old Tom dazed", "rename Old Tom Tommy", "climb zoe 15", climber=["Old Tom", "Zoë"])
    assert [held["name"] for held in game["Tommy"]["conditions"]] == ["dazed"]
    assert game["Zoë"]["height"] == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("struck Guard 2 5", 'Write "Guard 2" or "Guard" 2'),
        ("remove Ar", "both a climber and a foe"),
        ("set section 1 name The ledge", "Put the name in quotes"),
        ("set Aria str 50", '"strength" or "str_cdf"'),
    ],
)
def test_an_ambiguous_line_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        Game(line, climber=["Guard", "Guard", "Aria"], foe=[{"name": "Archer"}])


def test_a_comment_needs_no_space_before_it():
    game = Game('climb "Ana"#a', "climb 15#b", "round#c", "note a #2 key # d", 'note "e # f" # g')
    assert game.state.round == 2
    assert [entry.text for entry in game.log[-2:]] == ["Note: a #2 key", "Note: e # f"]


def test_a_hidden_foe_gives_up_its_name_to_one_in_sight():
    game = Game("add foe Ogre", foe=[{"name": "Ogre", "hidden": True}])
    assert [(foe.name, foe.hidden) for foe in game.state.foes] == [("Ogre 2", True), ("Ogre", False)]
    assert not any("Ogre 2" in entry.text for entry in game.log if not entry.secret)


def test_a_roll_names_the_condition_that_sways_it_and_the_dice_that_are_kept():
    game = Game("condition Ana Poisoned -2 slight", "climb 15")
    assert "lowest 2 of 3d10+2 called as 15; −2 and 1 slight from Poisoned" in game.log[-1].text


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("set Imp waits no", "The GM rules on Imp: no longer waits."),
        ("set Imp hp 9 alias Shadow", "The GM rules on Imp: HP now 9 (was 5); Alias now Shadow (was none)."),
        ("set Ana floats yes", "Ana will float down from any fall."),
        ("set house stages yes", "The GM changes the house rules: Stages is now on."),
        ("set scene hide_targets yes", "The GM changes the players' view: targets are withheld."),
    ],
)
def test_an_edit_is_told_in_plain_words(line, told):
    game = Game(rules="5e", foe=[{"name": "Imp", "hp": 5, "waits": True}])
    assert play(game.state, line).log[0].sentence == told

import pytest

from support.games import GAMES, Game, scene
from topout_rules import DecisionNeeded, Refusal, RollNeeded, apply, parse, read_scene, rules_called
from topout_rules.core.checks import chance
from topout_rules.core.questions import LET_FALL
from topout_rules.engine.checks import skill_check
from topout_rules.scene.party import climbers_in, party_of


def ana(rules, **keys):
    return Game(rules=rules, section=[{"length": 30, "conditions": "wet"}], climber=[{"name": "Ana", **keys}])


@pytest.mark.parametrize(
    ("rules", "keys", "skill", "target", "odds"),
    [
        ("5e", {"skills": {"Sleight of Hand": 5}}, "sleight_of_hand", 15, 0.55),
        ("5e", {}, "stealth", 15, 0.3),
        ("5e", {"save": 4}, "dexterity", 15, 0.5),
        ("5e", {"skills": {"dexterity": 4}}, "save", None, 0.5),
        ("5e", {"skills": {"wisdom": 4}, "exhaustion": 1}, "wisdom", 15, 0.4),
        ("pf2e", {"save": 9}, "reflex", 20, 0.5),
        ("unbound", {"skills": {"stealth": 1}, "kit": True}, "stealth", 12, 0.55),
        ("unbound", {"athletics": 1}, "athletics", 12, 0.55),
        ("combined", {"agility": 35}, "agility", None, 0.35),
        ("combined", {"str_cdf": 20}, "stealth", 12, 0.45),
        ("artifact", {}, "stealth", None, 0.4),
        ("artifact", {"skills": "stealth 62%"}, "stealth", None, 0.62),
    ],
)
def test_any_skill_is_rolled_without_the_rock(rules, keys, skill, target, odds):
    table = ana(rules, **keys).table
    assert chance(skill_check(table, table[0], skill, target)) == pytest.approx(odds)


@pytest.mark.parametrize("rules", GAMES)
def test_set_changes_only_the_skills_that_it_names(rules):
    game = ana(rules, skills={"stealth": 3, "arcana": 1}).do("set Ana skills animal handling -2, arcana none")
    assert game["Ana"]["skills"] == {"stealth": 3, "animal_handling": -2}
    assert game.do("set Ana skills none")["Ana"]["skills"] == {}


def test_a_skill_that_the_sheet_has_goes_on_the_sheet():
    game = ana("5e", skills={"athletics": 7}).do("set Ana skills dexterity 3")
    assert (game["Ana"]["athletics"], game["Ana"]["save"], game["Ana"]["skills"]) == (7, 3, {})
    with pytest.raises(Refusal, match="athletics is 7 here, but athletics is 1"):
        ana("5e", skills={"athletics": 7}, athletics=1)


@pytest.mark.parametrize(
    ("skills", "message"),
    [
        ("stealth", "not a skill with its number"),
        ({"stealth": 2.5}, "stealth: .* not a whole number"),
        ({"stealth": 1, "Stealth": 2}, "given twice"),
        ({"a" * count: 1 for count in range(1, 32)}, "the limit is 30"),
    ],
)
def test_bad_skills_are_refused(skills, message):
    with pytest.raises(Refusal, match=message):
        ana("5e", skills=skills)


def test_a_party_keeps_its_skills_where_they_mean_the_same():
    climber = {"name": "Ana", "skills": {"stealth": 3, "strength": 1}}
    party = party_of(rules_called("5e"), scene("5e", climber=[climber]).climbers)
    assert party.members[0]["skills"] == climber["skills"]
    kept = {rules: [skill.name for skill in climbers_in(party, rules_called(rules))[0].skills] for rules in GAMES}
    assert (kept["pf2e"], kept["combined"], kept["artifact"]) == (["stealth", "strength"], ["stealth"], [])
    tables = {"rules": "5e", "section": [{"length": 30}], "climber": [climber]}
    assert read_scene(tables, rules="combined").climbers[0].sheet.strength == 40


def test_half_is_a_basic_save_in_pathfinder():
    game = Game("check party on reflex 15 for 4d6 half 11 25 15 14 5", rules="pf2e", climber="ABCD")
    assert [game[name]["damage"] for name in "ABCD"] == [0, 5, 11, 22]
    assert game.active == "A"


def test_a_d100_roll_takes_no_target():
    game = Game("check Ana, Bo on agility for 3 40 41", rules="artifact")
    assert (game["Ana"]["damage"], game["Bo"]["damage"]) == (0, 3)
    with pytest.raises(Refusal, match="Leave the target out"):
        game.do("check Ana on agility 15 for 3")
    with pytest.raises(Refusal, match="The DC is missing"):
        Game("check Ana on stealth", rules="5e")


ON_THE_WALL = [{"name": "Ana", "height": 9}, {"name": "Bo", "height": 9}]


def test_one_total_each_is_never_taken_for_a_hold_check():
    assert "Bo passes" in Game("check Ana Bo on luck 12 for 3 5 12", rules="unbound", climber=ON_THE_WALL).text
    assert Game("check Ana Bo on luck 12 for 3 5 12 5 12", rules="unbound", climber=ON_THE_WALL)["Bo"]["height"] == 9


def test_the_players_rolls_can_be_asked_for_together():
    game = Game(rules="unbound", climber=ON_THE_WALL, foe=[{"name": "Imp"}])
    command = parse(game.table, "check Ana Imp Bo on luck 12 for 1d6")[0]
    with pytest.raises(RollNeeded) as saves:
        apply(game.state, command, table_dice=True)
    assert [wanted.creature.name for wanted in saves.value.together] == ["Ana", "Bo"]
    with pytest.raises(RollNeeded, match="Ana's hold check") as hold:
        apply(game.state, command, saves.value.answered_together([5, 12]), table_dice=True)
    with pytest.raises(DecisionNeeded) as fall:
        apply(game.state, command, hold.value.answered(4), table_dice=True, decisions=True)
    answers = (*fall.value.answered(LET_FALL), *fall.value.later)
    assert apply(game.state, command, answers, table_dice=True).log[-2].sentence == "Bo passes the Luck check."


def test_a_hazard_takes_any_skill_and_half_and_can_be_aimed():
    rocks = {"name": "Rocks", "range": "none", "roll": "acrobatics", "dc": 12, "damage": "2d6", "half": True}
    game = Game("hazard Rocks on Bo 12 7", rules="5e", hazard=[rocks], climber=[ON_THE_WALL[0], "Bo"])
    assert (game["Ana"]["damage"], game["Bo"]["damage"]) == (0, 3)
    assert "The scene asks for Acrobatics, which is missing for Ana and Bo" in game.text


def test_a_skill_may_be_cut_short_and_the_gm_is_told_of_one_that_is_missing():
    game = ana("5e", save=5, skills={"perception": 1, "persuasion": 2})
    assert "Ana passes the Dexterity save" in game.do("check Ana on dex 15 15").text
    assert "Stelth, which is missing for Ana" in game.do("check Ana on stelth 15").text
    with pytest.raises(Refusal, match="more than one skill"):
        game.do("check Ana on per 15")


def test_a_check_that_waits_for_its_first_roll_has_logged_no_empty_line():
    game = Game(rules="5e")
    with pytest.raises(RollNeeded) as asked:
        apply(game.state, *parse(game.table, "check party on dexterity 12 for 2d6"), table_dice=True)
    assert asked.value.so_far == ()


@pytest.mark.parametrize("rules", ["5e", "pf2e", "artifact", "2d6"])
def test_the_notice_of_a_missing_skill_has_a_command_that_gives_it(rules):
    game, target = Game(rules=rules, climber=["Old Tom"]), "" if rules == "artifact" else "12"
    command = game.do(f'check party on "sleight of hand" {target}').text.split('such as "')[1].split('"')[0]
    assert game.do(command).state.climbers[0].skills[0].name == "sleight_of_hand"

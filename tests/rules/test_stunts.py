"""Stunts, free actions, narrow conditions, the whole party at once, passengers, and foes on the rope."""

import pytest

from support.games import GAMES, Game
from topout_rules import Refusal, RollNeeded, Table, apply, parse, players_view, replace
from topout_rules.engine import attack_against, hold_check, skill_check
from topout_rules.recap import recap
from topout_rules.stored import decode_command, encode_command
from topout_rules.view import card_of, view_of

WITH_FOES = [game for game in GAMES if game != "artifact"]
SWING = 'try Ana "swings across" on acrobatics 15 then "leap @who +10" else "letgo @who"'


def on_the_wall(*lines, rules="5e", **keys):
    party = [{"name": name, "height": 30, "hp": 40} for name in ("Ana", "Bo")]
    return Game(*lines, rules=rules, **{"section": [{"length": 60, "dc": 12}], "climber": party, **keys})


def spent(game, name="Ana"):
    return game.table[game.id(name)].spent


@pytest.mark.parametrize("rules", GAMES)
def test_a_stunt_takes_one_action_whatever_its_lines_do(rules):
    game = on_the_wall('try Ana "flips" then "leap @who +5" then "leap @who +5" then "anchor @who"', rules=rules)
    assert (game["Ana"]["height"], game["Ana"]["piton"]) == (40, 40)
    assert spent(game) == spent(on_the_wall("act Ana flips", rules=rules))


@pytest.mark.parametrize("rules", GAMES)
def test_a_stunt_is_rolled_as_a_check_is(rules):
    def outcome(line, seed):
        return on_the_wall(line, rules=rules, seed=seed).log[-1].rolls

    roll = "on strength" if rules in ("artifact", "combined") else "on athletics 14"
    for seed in range(4):
        assert outcome(f"try Ana heaves {roll}", seed) == outcome(f"check Ana {roll}", seed) != ()


def test_the_log_and_the_recap_tell_it_in_the_gms_words():
    game = on_the_wall(f"{SWING} 15")
    told = [entry.sentence for entry in players_view(game.state, game.log)[1]]
    assert told[-2:] == ["Ana swings across, and succeeds.", "Ana gets to 40 ft."]
    assert recap(game.state, [game.log]).paragraphs[0].endswith(" Ana swings across.")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('else "letgo Nobody"', 'else "letgo Nobody"'),
        ('then "fly"', "not a command"),
        ('then "undo"', "nor can a stunt"),
        ('then "save x"', "nor can a stunt"),
        ('then "try @who again"', "nor can a stunt"),
        ('else "letgo @who 7"', "takes no rolls"),
        ("then rope top", "in quotes"),
        ('then "rope top', "not closed"),
        ('then "say a" ' * 21, "at most 20"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_before_any_roll_is_asked_for(lines, words):
    game = on_the_wall()
    with pytest.raises(Refusal, match=words):
        apply(game.state, *parse(game.table, f"try Ana jumps on athletics 15 {lines}"), table_dice=True)


def test_a_line_may_count_on_the_one_before_and_one_that_is_refused_is_skipped():
    game = on_the_wall('try Ana shouts then "add clock Echo 3" then "rope cut" then "tick Echo"')
    assert game.state.clocks[0].ticks == 1
    assert [entry.secret for entry in game.log if "skips" in entry.sentence] == [True]


def test_its_lines_use_present_names_and_set_events_off():
    event = {"when": "height 40", "do": ["bonus Ana +1"]}
    game = on_the_wall("rename Ana Cy", "rename Bo Ana", 'try Cy throws then "leap Ana 45"', event=[event])
    assert (game["Ana"]["height"], game["Cy"]["height"], game["Cy"]["bonus"]["modifier"]) == (45, 30, 1)


@pytest.mark.parametrize("line", [SWING, "leap Ana 40 free", "heal party 1d4", "condition party Wet -1 on climbs"])
def test_each_is_stored_whole(line):
    command = parse(on_the_wall().table, line)[0]
    assert decode_command(encode_command(command)) == command


def card_for(game, line):
    with pytest.raises(RollNeeded) as asked:
        apply(game.state, *parse(game.table, line), table_dice=True)
    public = players_view(asked.value.state)[0]
    return card_of(Table(public), view_of(public).prompt, [asked.value], me=0)


def test_the_player_is_shown_the_odds_and_what_a_failure_would_cost():
    line = 'try Ana swings on athletics 15 else "leap @who +10" else "struck @who 1d4" else "letgo @who"'
    main = card_for(on_the_wall(), line).main
    assert main.requirement == "Needs 15 (40%)"
    assert main.risk == "If it fails: 1d4 damage for Ana; A fall of 40 ft for Ana: 4d6 damage"


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("letgo @who", "A harmless fall for Ana"),
        ("leap @who -10", "Ana goes back to 20 ft"),
        ("rope off", "the rope is lost"),
    ],
)
def test_a_failure_that_does_no_damage_has_its_cost_told_too(line, cost):
    main = card_for(on_the_wall(rope="top"), f'try Ana swings on athletics 15 else "{line}"').main
    assert main.risk == f"If it fails: {cost}"


def test_no_secret_among_its_lines_reaches_the_player():
    secrets = ("tick Doom", "set Spy hidden no", "note Beware", "add foe Dragon", "say Boo", "struck Spy 3")
    secrets += ("add clock Woe 3 hidden", "tick Woe", "add foe Ogre height 20 chases", "letgo Ogre")
    game = on_the_wall(clock=[{"name": "Doom", "size": 3, "hidden": True}], foe=[{"name": "Spy", "hidden": True}])
    lines = " ".join(f'else "{line}"' for line in secrets)
    assert card_for(game, f"{SWING} {lines}") == card_for(on_the_wall(), SWING)


def test_the_player_is_told_of_a_clock_that_they_can_see_and_of_no_withheld_target():
    clocks = [{"name": name, "size": 3, "hidden": name == "Doom"} for name in ("Doom", "Tide", "Alarm")]
    game = on_the_wall(clock=clocks, hide_targets=True)
    easy, hard = (card_for(game, f'try Ana hops on athletics {dc} else "tick Alarm"') for dc in (9, 19))
    assert (easy, easy.main.risk) == (hard, "If it fails: Alarm ticks")


def test_a_foe_tries_things_in_place_of_an_attack_and_its_roll_is_secret():
    foe = {"name": "Zealot", "alias": "Shape", "height": "top", "ranged": True}
    line = 'try Zealot "saws at the rope" on athletics 5 then "rope off" 9'
    game = on_the_wall("end Ana", "end Bo", line, foe=[foe], rope="top")
    told = next(entry for entry in players_view(game.state, game.log)[1] if entry.kind == "stunt")
    assert (told.text, game.state.rope, game.active) == ("Shape saws at the rope, and succeeds.", None, None)


# Free actions


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("line", ["leap Ana 40", "anchor Ana", "aid Bo by Ana", 'act Ana "sings"', "try Ana sings"])
def test_a_free_action_needs_no_time_and_takes_none(rules, line):
    paid = on_the_wall(line, rules=rules).log[-1].sentence
    for before in ((), ("end Ana",)):
        game = on_the_wall(*before, f"{line} free", rules=rules)
        assert (spent(game), game.active) == (spent(was := on_the_wall(*before, rules=rules)), was.active)
        assert [entry.sentence for entry in players_view(game.state, game.log)[1]][-1] == paid


def test_the_word_in_a_bare_text_is_only_a_word():
    assert spent(game := on_the_wall("act Ana wriggles free")) > 0
    assert "Ana wriggles free." in game.text


def test_a_free_climb_is_one_climb_and_its_fall_still_ends_the_turn():
    assert on_the_wall("climb Ana free 20", house={"one_roll": True})["Ana"]["height"] == 45
    assert on_the_wall("letgo Ana free 3").active == on_the_wall("climb Ana free 3 3").active == "Bo"


def test_free_is_no_cure_for_a_condition_and_spares_a_foes_attack():
    with pytest.raises(Refusal, match="Stunned"):
        on_the_wall("condition Ana Stunned", "leap Ana 40 free")
    foe = {"name": "Imp", "ranged": True}
    assert on_the_wall("end Ana", "end Bo", "attack Imp Ana free 3", foe=[foe]).active == "Imp"


# Narrow conditions, and the party


def checks_of(game):
    table = game.table
    ana, own = table[0], table.rules.climbing_skill
    checks = {
        "climbs": game["Ana"]["outcomes"],
        own: hold_check(table, ana).modifier,
        "stealth": skill_check(table, ana, "stealth", 12).modifier,
        **{save: skill_check(table, ana, save, 12).modifier for save in table.rules.skills.saves[-1:]},
    }
    if table.foes:
        checks["attacks"] = parse(table, "hit Ana Imp 1")[0].odds(table)
        checks["ac"] = attack_against(table, table.foes[0], ana, ()).target
    return checks


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("start", ["condition Ana Luck +3", "bonus Ana +3"])
def test_what_is_narrow_bears_on_its_own_roll_alone(rules, start):
    keys = {"rules": rules, "foe": [{"name": "Imp"}] * (rules in WITH_FOES)}
    plain = checks_of(game := on_the_wall(**keys))
    for roll in plain:
        swayed = checks_of(on_the_wall(f"{start} on {roll}", **keys))
        also = {"climbs"} if roll == game.table.rules.climbing_skill else set()
        assert {key for key in plain if swayed[key] != plain[key]} == {roll} | also


@pytest.mark.parametrize("rules", WITH_FOES)
@pytest.mark.parametrize(
    ("roll", "line"), [("stealth", "check Ana on stealth 9"), ("ac", "attack Imp Ana 2"), ("attacks", "hit Ana Imp 0")]
)
def test_a_narrow_bonus_waits_for_its_roll(rules, roll, line):
    foe = {"name": "Imp", "ranged": True}
    game = on_the_wall(f"bonus Ana +2 on {roll}", "check Ana on athletics 9", rules=rules, foe=[foe])
    assert game["Ana"]["bonus"]["on"] == roll
    assert game.do(line)["Ana"]["bonus"] is None


def test_scene_files_take_the_same_words_and_an_old_name_keeps_its_meaning():
    held = ["Cover +2 on AC", "Ward +1 on dex save 2 rounds", "Set on fire -2"]
    game = on_the_wall("condition Ana Cover +2 on dex", climber=[{"name": "Ana", "conditions": held}])
    assert [(one["name"], one.get("on")) for one in game["Ana"]["conditions"]] == [
        *(("Cover", "ac"), ("Ward", "dexterity"), ("Set on fire", None), ("Cover", "dexterity"))
    ]
    with pytest.raises(Refusal, match="says what Poisoned bears on"):
        game.do("condition Ana Poisoned -1 on stealth")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("line", ["condition {} Dark slight", "bonus {} +2", "heal {} 3", "heal {}", "clear {}"])
def test_party_stands_for_every_climber(rules, line):
    before = ("set Ana damage 5", "set Bo damage 9", "condition Bo Wet -1")
    each = on_the_wall(*before, line.format("Ana"), line.format("Bo"), rules=rules)
    assert on_the_wall(*before, line.format("party"), rules=rules).state == each.state


def test_a_condition_is_cleared_from_those_of_the_party_who_have_it():
    game = on_the_wall("condition Bo Wet -1", "condition party Dark slight", "clear party Wet")
    assert [[one["name"] for one in game[name]["conditions"]] for name in ("Ana", "Bo")] == [["Dark"], ["Dark"]]


# Passengers, and foes on the rope


@pytest.mark.parametrize("rules", GAMES)
def test_a_passenger_acts_but_does_not_move_and_is_passed_by(rules):
    game = on_the_wall("carry Bo by Ana", "end Ana", rules=rules)
    assert game.active is None
    assert Table(replace(game.state, awake=(1,))).active == 1
    for line in ("climb Bo", "leap Bo 50", "leap Bo 50 free", "carry Ana by Bo"):
        with pytest.raises(Refusal, match=r"being carried|carries somebody"):
            game.do(line)
    assert spent(game.do("act Bo sings"), "Bo") > 0


@pytest.mark.parametrize("rules", WITH_FOES)
def test_a_foe_that_uses_the_rope_climbs_it_and_is_on_it_when_it_is_cut(rules):
    def game(**keys):
        foe = {"name": "Imp", "chases": True, "height": 12, **keys}
        return on_the_wall(rules=rules, section=[{"length": 60, "dc": 60}], rope="top", foe=[foe], climber=[ana])

    ana = {"name": "Ana", "height": "top"}
    assert game().do("end Ana").active is None
    assert game(uses_rope=True).do("climb Imp" + " 19" * (rules != "5e"))["Imp"]["height"] > 12
    assert (game().do("cut")["Imp"]["height"], game(uses_rope=True).do("cut")["Imp"]["height"]) == (12, 0)


def test_a_narrow_bonus_needs_no_name():
    assert on_the_wall("bonus advantage on stealth")["Ana"]["bonus"]["on"] == "stealth"


@pytest.mark.parametrize(
    ("before", "line", "cost"),
    [
        ("tie Ana Bo", "letgo @who", "A fall of 30 ft for Ana: 3d6 damage; the tie may pull Bo off too"),
        ("set Ana damage 29", "letgo @who", "A fall of 30 ft for Ana: 3d6 damage, 50% to drop to 0 HP"),
        ("set Ana damage 36", "struck @who 1d4", "1d4 damage for Ana, 25% to drop to 0 HP"),
    ],
)
def test_the_cost_has_a_tied_partner_and_the_chance_of_going_down(before, line, cost):
    main = card_for(on_the_wall(before), f'try Ana swings on athletics 15 else "{line}"').main
    assert main.risk == f"If it fails: {cost}"

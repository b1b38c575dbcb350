"""What a failure does."""

import pytest

from support.games import GAMES, Game, scene
from topout_rules import DecisionNeeded, Refusal, apply, parse, read_scene, report, rules_called, start, stored
from topout_rules.fields import as_toml, as_typed, fields_of
from topout_rules.forecast import forecast
from topout_rules.forecast.levers import levers
from topout_rules.recap import recap
from topout_rules.view import view_of

ANA = {"name": "Ana", "height": 30, "hp": 40}
CHASER = {"name": "Wolf", "height": 0, "chases": True}


def wall(fail, *lines, rock=None, **keys):
    """Ana is at the hard move."""
    section = [{"length": 60, "dc": 15, "fail": fail} | (rock or {})]
    return Game(*lines, **{"rules": "5e", "section": section, "climber": [ANA, "Bo"]} | keys)


def place(game, name="Ana"):
    return game[name]["height"], game[name]["damage"]


def outcomes(game):
    return [cell.text for cell in view_of(game.state).surface.outcomes]


@pytest.mark.parametrize(
    ("fail", "rolls", "after"),
    [
        ("stay", "3", (30, 0)),
        ("stay for 1d4", "3 2", (30, 2)),
        ("fall", "14 9", (0, 9)),
        ("fall for 0", "14", (0, 0)),
        ("fall by 10", "6", (30, 0)),
        ("slip 10", "14", (20, 0)),
        ("slip 50 for 3", "14", (0, 3)),
        ("arrive", "3", (45, 0)),
        (["fall", "stay by 5"], "10", (30, 0)),
        (["fall on 2 for 1", "slip 5"], "4", (25, 0)),
        ("slip 5 on 19", "21", (25, 0)),
        ("slip 5 on 19", "22", (45, 0)),
    ],
)
def test_what_each_entry_does(fail, rolls, after):
    assert place(wall(fail, f"climb Ana {rolls}")) == after


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_has_it_and_counts_it_exactly(rules):
    ana = ANA | {"athletics": 2, "strength": 40}
    game = wall(["slip 2", "fall by 5 for 1"], rules=rules, climber=[ana])
    near, far = ("44", "45") if rules == "artifact" else ("11", "10")
    fall = {"artifact": 0.56, "5e": 0.4, "pf2e": 0.4}.get(rules, 0.28)
    assert game["Ana"]["slip_odds"] == pytest.approx(fall)
    assert place(wall(["slip 2", "fall by 5 for 1"], f"climb Ana {near}", rules=rules, climber=[ana])) == (28, 0)
    assert place(game.do(f"climb Ana {far}")) == (0, 1)


def test_a_way_counts_before_its_section_and_a_section_before_the_house():
    ways = [{"name": "Ivy", "fail": "slip 1"}, {"name": "Pipe"}]
    sections = [{"length": 60, "dc": 15, "fail": "slip 2", "way": ways}, {"length": 60, "dc": 15}]
    party = [ANA | {"way": "Ivy"}, ANA | {"name": "Bo", "way": "Pipe"}, {"name": "Cy", "height": 90}]
    lines = ("climb Ana 3", "climb Bo 3", "climb Cy 3")
    game = Game(*lines, rules="5e", section=sections, climber=party, house={"fail": "slip 3"})
    assert [climber.height for climber in game.state.climbers] == [29, 28, 87]


def test_it_replaces_each_games_own_rule():
    assert place(wall("stay", "climb Ana 3", rules="pf2e")) == (30, 0)
    assert "critical failure" in wall("stay", "climb Ana 3", rules="pf2e").text
    tired = [ANA | {"con_cdf": 50}]
    assert place(wall("stay", "climb Ana 99", rules="artifact", climber=tired)) == (30, 0)
    assert wall([], "climb Ana 99", rules="artifact", climber=tired)["Ana"]["height"] == 0


def test_a_plain_failure_that_falls_is_no_critical_one():
    assert wall("fall for 40", "climb Ana 14", rules="pf2e")["Ana"]["dying"] == 1
    assert wall("fall for 40", "climb Ana 4", rules="pf2e")["Ana"]["dying"] == 2


def test_a_slip_stops_at_a_ledge_and_not_on_the_rope_or_from_a_footing():
    sections = [{"length": 25, "ledge": True}, {"length": 10, "dc": 15, "fail": "slip 10"}]
    assert wall("", "climb Ana 3", section=sections)["Ana"]["height"] == 25
    assert wall("slip 10", "climb Ana 3", rope="top", house={"rope_dc": 15})["Ana"]["height"] == 30
    standing = wall("", "set Ana height 25", "climb Ana 3", section=sections, roll_each="move")
    assert (standing["Ana"]["height"], standing.log[-1].sentence) == (25, "Ana slips, and stays on the ledge at 25 ft.")


def test_a_slip_takes_a_passenger_and_is_told():
    game = wall("slip 10", "set Bo height 30", "carry Bo by Ana", "round", "climb Ana 3")
    assert (game["Ana"]["height"], game["Bo"]["height"]) == (20, 20)
    assert [entry.sentence for entry in game.log[-3:-1]] == ["Ana slips at 30 ft.", "Ana slides down 10 ft, to 20 ft."]
    assert "Ana slides 10 ft down the wall." in recap(game.state, [game.log]).paragraphs[0]


def test_a_falls_own_damage_holds_however_short_the_drop_but_not_if_it_is_caught():
    assert place(wall("fall for 3d6", "climb Bo 3 11", rock={"length": 8}, climber=["Bo"]), "Bo") == (0, 11)
    assert place(wall("fall for 3d6", "anchor Ana", "climb Ana 3")) == (30, 0)
    assert place(wall("fall for 3d6", "letgo Ana 5", rock={"length": 99})) == (0, 5)


def test_a_falls_question_gives_its_own_damage_and_water_asks_nothing():
    game = wall("fall for 1d4")
    with pytest.raises(DecisionNeeded) as asked:
        apply(game.state, *parse(game.table, "climb Ana 3"), decisions=True)
    assert asked.value.choice.stakes == "30 ft: 1d4 damage, to the ground"
    game = wall("fall for 0")
    assert apply(game.state, *parse(game.table, "climb Ana 3"), decisions=True).state.climbers[0].height == 0


def test_damage_brings_no_hold_check_but_whoever_it_downs_falls():
    game = wall("stay for 5", "climb Ana 3", rules="unbound")
    assert (place(game), game.state.throws) == ((30, 5), 0)
    assert wall("arrive for 40", "climb Ana 3")["Ana"]["height"] == 0


def test_a_failure_that_arrives_is_still_one_for_events_and_exertion():
    keys = {"clock": [{"name": "Noise", "size": 4}], "event": [{"when": "fail", "do": ["tick Noise"]}]}
    game = wall("arrive for 2", "climb Ana 99", rules="artifact", **keys)
    assert (place(game), game["Ana"]["con_cdf"], game.state.clocks[0].ticks) == ((32, 2), 2, 1)
    assert "Ana takes 2 damage." in game.text


def test_an_event_can_come_on_a_fall_in_a_game_that_has_no_such_result():
    keys = {"clock": [{"name": "Noise", "size": 4}], "event": [{"when": "result fall", "do": ["tick Noise"]}]}
    assert wall("fall for 0", "climb Ana 5", rules="unbound", **keys).state.clocks[0].ticks == 1


def test_sensible_play_tries_what_cannot_succeed_if_a_failure_arrives():
    assert wall("arrive", "next", rock={"dc": 40})["Ana"]["height"] == 45


@pytest.mark.parametrize(
    ("together", "fail", "rolls", "after"),
    [
        ("group", "fall for 2", "20 3", [(60, 0), (60, 0)]),
        ("group", "fall for 2", "3 3", [(0, 2), (0, 2)]),
        ("group", "stay for 2", "20 3", [(60, 0), (60, 2)]),
        ("group", "arrive for 2", "3 3", [(60, 2), (60, 2)]),
        ("shared", "arrive for 2", "3", [(60, 2), (60, 0)]),
        ("shared", "fall for 2", "3", [(0, 2), (0, 0)]),
    ],
)
def test_where_the_party_crosses_together(together, fail, rolls, after):
    game = wall(fail, f"climb Ana {rolls}", rock={"together": together}, climber=["Ana", "Bo"])
    assert [place(game), place(game, "Bo")] == after


def test_the_odds_and_the_surface_count_it():
    game = wall(["slip 5", "fall by 10 for 1d12"])
    assert view_of(game.state).prompt.requirement == "Needs 15 (40%; 15% to fall; 45% to slip)"
    assert outcomes(game) == ["40% moves 15 ft", "45% slips to 25 ft", "15% falls for 1d12 damage"]
    assert game["Ana"]["outcomes"] == pytest.approx({"success": 0.4, "failure": 0.45, "fall": 0.15})
    notes = [note.text for note in view_of(game.state).creature(0).notes]
    assert notes == ["a fall on the next roll: 1d12 damage, to the ground", "now: 3d6 damage, to the ground"]
    game = wall("arrive for 1d6")
    assert view_of(game.state).prompt.requirement == "Needs 15 (40%; 60% to be hurt)"
    assert outcomes(game) == ["40% moves 15 ft", "60% moves 15 ft for 1d6 damage"]


def test_the_outcomes_have_a_fall_when_a_climb_can_be_one():
    def has_it(**keys):
        game = Game(climber=[{"name": "Ana", "height": 10}], **keys)
        return any("falls" in one.text for one in view_of(game.state).surface.outcomes)

    assert has_it(rules="unbound", house={"fail": "fall"})
    assert not has_it(rules="unbound")
    assert not has_it(rules="5e", house={"fail": "slip 5"})


def test_the_forecast_counts_it():
    hurt = scene("5e", [{"length": 60, "dc": 15, "fail": "arrive for 5"}], [{"name": "Ana", "hp": 5}])
    assert forecast(hurt, runs=400).any_down == pytest.approx(0.6, abs=0.07)


def test_the_forecast_can_suggest_a_milder_one():
    keys = {"house": {"fail": "fall"}, "rock": {"way": [{"name": "Old ivy", "fail": "slip 5"}, {"name": "Pipe"}]}}
    game = wall(["slip 5", "fall by 10 for 3d6"], **keys)
    tweaks = [setting.tweak(game.table) for lever in levers(game.state) for setting in lever]
    game.do(*next(tweak.lines for tweak in tweaks if "failure" in tweak.phrase))
    assert {entry.does for entry in (*game.state.house.fail, *game.state.wall.failures)} == {"stay"}


@pytest.mark.parametrize(
    ("fail", "message"),
    [
        ("fal by 5", '"fal by 5" does not start with what the climber does. Did you mean "fall"?'),
        ("slip", '"slip" does not say how far. Write it like "slip 10".'),
        ("fall 3d6", 'in "fall 3d6", only "by", "on" or "for" can follow "fall". Did you mean "fall for 3d6"?'),
        ("fall by 5 by 6", '"fall by 5 by 6" has "by", "on" or "for" twice. Make it two entries.'),
        ("fall for lots", '"fall for lots": "lots" is not dice. Write it like "2d6", "1d8+1d4+2" or "3".'),
        ("fall by", '"fall by": this is blank, and needs a number.'),
        (["stay"] * 11, "there are 11 entries, and the limit is 10."),
    ],
)
def test_a_mistake_gets_its_place_and_the_likely_fix(fail, message):
    with pytest.raises(Refusal) as refused:
        scene("5e", [{"length": 20}, {"length": 20, "name": "Roof", "fail": fail}])
    assert str(refused.value) == f'[[section]] 2 ("Roof"): fail: {message}'


@pytest.mark.parametrize("rules", ["unbound", "artifact", "combined"])
def test_an_entry_that_the_dice_give_no_meaning_is_named_and_left_out(rules):
    made = scene(rules, [{"length": 20, "fail": ["slip 2", "fall on 1"]}])
    assert [entry.does for entry in made.wall.sections[0].fail] == ["slip"]
    reason = f'the dice of the {rules} rules give "on" no meaning'
    assert [notice.text for notice in made.notices] == [f'In fail, "fall on 1" is left out: {reason}.']
    with pytest.raises(Refusal, match=reason):
        Game('set house fail "fall on 1"', rules=rules)


def test_a_slip_is_converted_with_the_wall():
    source = {"rules": "5e", "section": [{"length": 60, "fail": "slip 10"}], "climber": [{"name": "Ana"}]}
    assert read_scene(source, rules="unbound").wall.sections[0].fail[0].length == 3.05


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("kind", ["section", "way", "house"])
def test_a_forms_plain_words_and_a_files_short_ones_mean_the_same(rules, kind):
    field = fields_of(rules_called(rules), kind)["fail"]
    assert {"no progress", "a fall", "a fall into water", "arriving with 1d6 damage"} <= set(field.options)
    for text in (*field.options, "a slip of 5 m; a fall on a miss by 10 with 1d8+2 damage"):
        value = field.read(text)
        assert field.read(as_toml(field, value)) == field.read(as_typed(field, value)) == value


def test_it_can_be_changed_in_play_and_saved():
    game = wall("stay", "set section 1 fail slip 5; fall by 10 for 3d6 dc 12")
    assert report(game.state)["sections"][0]["fail"] == ["slip 5 ft", "fall by 10 for 3d6"]
    assert "a slip of 5 ft; a fall on a miss by 10 with 3d6 damage" in game.log[-1].sentence
    command = parse(game.table, "set house fail arrive for 1d6")[0]
    assert stored.decode_command(stored.encode_command(command)) == command
    assert stored.decode_state(stored.encode_state(game.state)) == game.state
    assert game.do("set section 1 fail usual").state.wall.sections[0].fail == ()


@pytest.mark.parametrize(("fail", "height"), [("arrive", 15), ("stay", 0)])
def test_a_chaser_sets_out_on_hopeless_rock_only_if_a_failure_arrives(fail, height):
    game = wall(fail, "end Ana", "end Bo", rock={"dc": 40}, climber=[ANA, ANA | {"name": "Bo"}], foe=[CHASER])
    assert game.do("next")["Wolf"]["height"] == height


@pytest.mark.parametrize(
    ("line", "metres"),
    [
        ("set section 1 fail slip 10", 3.048),
        ('set section 1 fail "stay; a slip of 10 on a miss by 5"', 3.048),
        ("set section 1 fail slip 10 length 100", 3.048),
        ("set section 1 fail slip 10 m", 10),
        ("set section 1 fail slip 2.5m", 2.5),
    ],
)
def test_a_bare_slip_in_an_events_line_keeps_its_unit_under_another_game(line, metres):
    event = {"when": "start", "do": [line]}
    written = {"rules": "5e", "section": [{"length": 60}], "climber": [{"name": "Ana"}], "event": [event]}
    state = start(read_scene(written, None, "unbound"), 1).state
    assert state.wall.sections[0].fail[-1].length == pytest.approx(metres, abs=0.01)

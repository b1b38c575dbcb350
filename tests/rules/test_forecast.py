from math import comb
from random import Random
from statistics import mean, stdev

import msgspec
import pytest

from support.forecasts import figures
from support.games import GAMES, IN_FEET, Game, scene
from topout_rules import Table, start
from topout_rules.autoplay.driver import sensible_command
from topout_rules.core.rollers import Roller
from topout_rules.forecast import Batch, Forecasting, Plan, forecast, known_climbs, quick_figures, summarise

KIONI = {"name": "Kioni", "athletics": 3, "speed": 8}
FIVE = ("Ana", "Bo", "Cy", "Dee", "Eli")
WET_WALL = [{"length": 25, "conditions": ["wet"]}]
ARCHER = {"name": "Archer", "height": "top", "attack": 5, "damage": "2d6", "ranged": True}


def test_with_no_hazards_the_number_of_checks_is_negative_binomial():
    result = figures(scene("unbound", [{"length": 40}], [KIONI]), runs=4000)

    def needs(checks):
        return comb(checks - 1, 9) * 0.72**10 * 0.28 ** (checks - 10)

    assert result.checks == pytest.approx(10 / 0.72, abs=0.12)
    for rounds in range(4, 9):
        exact = sum(needs(checks) for checks in range(max(10, 3 * rounds - 2), 3 * rounds + 1))
        assert result.rounds.histogram[rounds] / 4000 == pytest.approx(exact, abs=result.margin)


def all_batches(plan):
    return [(variant, runs, plan.batch(variant, runs).play()) for variant, runs in plan.batches()]


@pytest.mark.parametrize("asked_runs", [None, 40])
def test_batches_give_one_answer_in_any_order(asked_runs):
    climb = scene("unbound", [{"length": 6}], [KIONI], foe=[ARCHER])
    played, expected = all_batches(Plan(climb, asked_runs, seed=7)), forecast(climb, asked_runs, seed=7)
    for order in (played[::-1], Random(1).sample(played, len(played))):
        progress = Forecasting(Plan(climb, asked_runs, seed=7))
        for batch in order:
            progress.add(*batch)
        assert progress.done
        assert summarise(progress) == expected
    assert figures(climb, expected.runs, seed=8).rounds != expected.rounds


def test_a_what_if_stops_once_its_answer_is_clear_and_the_scene_keeps_its_runs():
    result = forecast(scene("unbound", [{"length": 12}], [KIONI], foe=[ARCHER | {"attack": 0}]))
    assert result.runs == 1000
    assert (result.with_rope.runs, result.with_rope.any_fall) == (50, 0)
    assert 50 < result.with_leader_rope.runs <= 250  # A lone climber falls as often, which takes longer to be sure of.


def test_runs_that_are_asked_for_are_all_played():
    climb = scene("unbound", [{"length": 3}], [KIONI])
    assert {case.runs for case in forecast(climb, 300).what_ifs.values()} == {300}
    assert [Plan(climb, runs).runs_of("rope") for runs in (1000, 2000, 8000)] == [1000, 1000, 2000]


def test_ways_stop_at_a_real_choice_and_go_on_while_they_look_alike():
    def ways(**event):
        fork = {"length": 15, "checks": 1, "way": [{"name": "Pipe", "dc": 12}, {"name": "Ivy", "dc": 12}]}
        ana, noise = {"name": "Ana", "athletics": 2}, {"when": "height 15", "do": ["tick Alarm"], **event}
        return forecast(scene("5e", [fork], [ana], clock=[{"name": "Alarm", "size": 1}], event=[noise])).ways

    assert [(way.runs, way.beaten_by) for way in ways(way="Pipe")] == [(100, None)] * 2
    assert all(150 < way.runs < 1000 and way.beaten_by is None for way in ways())


def test_the_first_batch_gives_figures_for_the_scene_alone():
    progress = Forecasting(Plan(scene()))
    progress.play_a_batch()
    first = summarise(progress)
    assert 0 < first.runs < 100
    assert (first.what_ifs, first.ways) == ({}, [])


@pytest.mark.parametrize(
    "other",
    [
        {"house": {"angle_tn": [15] * 6}},
        {"rope": "top"},
        {"defences": ["loose"]},
        {"goal": "bottom", "climber": [KIONI | {"height": 18}]},
        {"section": [{"length": 20, "angle": 45}]},
        {"climber": [KIONI | {"height": 10}, {"name": "Bo", "kit": True}]},
    ],
    ids="".join,
)
def test_what_is_known_of_one_scene_does_not_sway_another(other):
    def runs(keys):
        climb = scene(**{"section": [{"length": 20}], "climber": [KIONI | {"height": 10}]} | keys)
        return Batch(Plan(climb).state, False, 1, range(20), most_rounds=12).play()

    known_climbs._moment.cache_clear()
    alone = runs(other)
    known_climbs._moment.cache_clear()
    assert runs({}) != alone
    assert runs(other) == alone


@pytest.mark.parametrize("rules", GAMES)
def test_it_agrees_with_pressing_space(rules):
    length = {"artifact": 8, "5e": 60, "pf2e": 30}.get(rules, 20)
    party = [{"name": name, "athletics": 8 if rules in IN_FEET else 2, "hp": 20} for name in ("Ana", "Bo")]
    climb = scene(rules, [{"length": length}], party, foe=[ARCHER | {"attack": 0, "damage": "1d4"}], rope=length / 2)
    lengths = []
    for seed in range(150):
        table = Table(start(climb, seed).state, Roller(f"space {seed}"))
        while not table.finished and table.round < 200:
            sensible_command(table).perform(table)
        lengths += [table.round] if table.finished else []
    tally = Batch(Plan(climb).state, False, 1, range(400)).play()
    assert mean(tally.rounds.elements()) == pytest.approx(mean(lengths), abs=3 * stdev(lengths) / len(lengths) ** 0.5)


@pytest.mark.parametrize("rules", ["unbound", "combined"])
def test_a_wall_that_nobody_can_climb_ends_at_once_and_says_so(rules):
    result = figures(scene(rules, [{"length": 9, "angle": "ceiling", "name": "Roof"}], [KIONI | {"athletics": 0}]), 50)
    assert result.verdict == "Nobody can climb this wall: no roll can succeed on Roof."
    assert result.stalls == 1
    assert result.checks == 0
    assert result.rounds.median is None


def test_loose_rock_stalls_until_there_is_a_rope():
    climb = scene(defences=["loose"])
    result = figures(climb, 50)
    assert "needs a rope" in result.verdict
    assert result.all_reach_goal == 0
    assert figures(climb, 50, "rope").all_reach_goal > 0.9


def test_a_rope_stops_the_falls_and_a_kit_speeds_the_climb():
    result, roped, with_kit = (figures(scene("unbound", foe=[ARCHER]), 200, case) for case in ("base", "rope", "kit"))
    assert result.any_fall > 0.5
    assert roped.any_fall == 0
    assert with_kit.rounds.mean < result.rounds.mean


def test_the_crux_is_where_fewest_climbs_succeed():
    wall = [{"length": 20, "angle": 60}, {"length": 3, "angle": "overhang", "name": "Lip"}, {"length": 20}]
    crux = figures(scene("unbound", wall, [KIONI]), 300).crux
    assert crux.name == "Lip"
    assert crux.section == 2
    assert crux.success == pytest.approx(0.21, abs=0.04)


def test_the_exhausted_are_rescued_from_the_top():
    party = [{"name": "Ana", "height": "top", "athletics": 20}, {"name": "Bo", "height": 5, "con_cdf": 99}]
    result = forecast(scene(climber=party), 20)
    assert result.rounds.histogram == {1: 20}
    assert result.climbers[1].reaches_goal == 1
    assert result.climbers[1].exhausted == 1


def test_a_climb_in_progress_is_forecast_from_where_it_stands():
    game = Game("round", "round", "set Ana height 29 athletics 20", climber=["Ana"])
    assert forecast(game.state, 20).rounds.histogram == {1: 20}
    assert forecast(game.do("climb").state, 20).verdict == "The climb is already over."


def test_climbing_again_after_a_long_fall_is_no_stall():
    wall = [{"length": 100, "angle": 45}, {"length": 20}]
    foe = {"name": "Imp", "height": 105, "reach": 2, "attack": -6}
    result = figures(scene("unbound", wall, [KIONI | {"speed": 2}], foe=[foe]), 40)
    assert result.any_fall > 0.1
    assert result.stalls < 0.05


def test_a_stall_names_its_cause_and_a_slow_scene_gets_fewer_runs():
    deadlock = scene(
        "unbound", [{"length": 90}], foe=[ARCHER | {"attack": 30}], climber=[{"name": "Ana", "athletics": -3}]
    )
    assert "falls keep undoing the climb" in figures(deadlock, 5).verdict
    assert Plan(deadlock).runs < 1000
    assert Plan(scene("unbound")).runs == 1000


def test_five_ordinary_climbers_take_four_rounds_on_a_wet_wall_with_a_rope():
    assert figures(scene("combined", WET_WALL, FIVE, rope="top"), 100).rounds.median == 4


def test_a_rope_that_the_leader_fixes_is_better_than_none_and_worse_than_one_that_is_there():
    result = forecast(scene("unbound", WET_WALL, FIVE), 100)
    assert result.with_rope.rounds.mean < result.with_leader_rope.rounds.mean < result.rounds.mean
    assert list(result.what_ifs) == ["With a rope", "Leader fixes a rope", "With a kit"]


@pytest.mark.parametrize(("rules", "has_kit"), [("artifact", False), ("5e", False), ("pf2e", True), ("unbound", True)])
def test_a_kit_is_tried_only_in_a_game_that_has_one(rules, has_kit):
    assert ("kit" in Plan(scene(rules)).variants) is has_kit


def test_one_kit_serves_the_party_unless_the_game_says_that_each_needs_their_own():
    party = [{"name": "Ana", "kit": True}, "Bo"]
    assert "kit" not in Plan(scene("unbound", climber=party)).variants
    assert all(climber.sheet.kit for climber in Plan(scene("pf2e", climber=party)).variants["kit"].climbers)


def test_the_assumptions_speak_the_games_language_and_repeat_the_scenes_notices():
    said = " ".join(forecast(scene("pf2e", [{"length": 10, "angle": 45}], rope="top"), 1).assumptions)
    assert "30 ft at a time" in said
    assert "half the distance" in said
    assert "Grab an Edge" in said
    climb = scene("artifact", [{"length": 2}], foe=[ARCHER])
    assert forecast(climb, 1).assumptions[0] == "The artifact rules have no foes, and leave out 1 foe."


def test_a_wall_that_downs_the_whole_party_is_called_deadly():
    climb = scene("unbound", climber=[{"name": name, "hp": 12} for name in FIVE[:2]], foe=[ARCHER])
    result = figures(climb, 100)
    assert result.wipe > 0.3
    assert result.verdict.startswith("Deadly: the whole party goes down in")
    assert quick_figures(climb).troubles == ("deadly",)


def one_run(climb):
    return Batch(Plan(climb).state, False, 1, range(1)).play()


@pytest.mark.parametrize(
    ("foe", "goes_down"),
    [({}, True), ({"hidden": True}, True), ({"appears": "round 99"}, False), ({"appears": 12}, True)],
)
@pytest.mark.parametrize("where", [{"ranged": True}, {"height": 14, "reach": 0.5}])
def test_foes_attack_and_counterattack_and_come_out_when_they_can_unless_they_have_a_cue(foe, where, goes_down):
    ana = {"name": "Ana", "athletics": 20, "speed": 2, "hp": 1}
    tally = one_run(scene("unbound", climber=[ana], foe=[{"name": "Imp", "attack": 50, **where, **foe}]))
    assert tally.party["goes_down"] == goes_down


def test_a_faller_tries_to_grab_an_edge():
    ana = {"name": "Ana", "athletics": 1, "height": 20, "save": 40}
    tally = one_run(scene("pf2e", [{"length": 60}], [ana]))
    assert tally.party["caught"] == 1
    assert tally.party["falls"] == 0


def test_somebody_who_is_exhausted_and_alone_risks_it():
    ana = {"name": "Ana", "athletics": 20, "height": 5, "con_cdf": 99}
    assert one_run(scene(section=[{"length": 12}], climber=[ana])).rounds == {1: 1}


def test_a_climb_too_long_to_play_out_is_estimated_and_says_so():
    party = [KIONI | {"name": f"Climber {number}"} for number in range(30)]
    result = figures(scene("unbound", [{"length": 10_000}], party), 1)
    assert result.estimated == 1
    assert "rough estimate" in result.verdict
    assert result.rounds.median == pytest.approx(10_000 / (3 * 4 * 0.72), rel=0.05)


def test_an_estimate_sees_impassable_rock_far_ahead():
    wall = [{"length": 9000}, {"length": 5, "tn": 40, "name": "Glass"}]
    party = [KIONI | {"name": f"Climber {number}"} for number in range(30)]
    assert one_run(scene("unbound", wall, party)).stalls == {"no roll can succeed on Glass": 1}


def test_the_quick_verdict_is_one_line():
    verdict = quick_figures(scene("unbound", [{"length": 40}], [KIONI]))
    assert verdict.summary == "about 5 rounds, 14 rolls; nobody falls"
    assert verdict.warning == ""


@pytest.mark.parametrize(
    ("wall", "warning"),
    [({"length": 200}, "It drags."), ({"length": 9, "tn": 40}, "It stalls: no roll can succeed on Section 1.")],
)
def test_the_quick_verdict_warns(wall, warning):
    assert quick_figures(scene("unbound", [wall], [KIONI])).warning == warning


def test_the_json_has_the_scenes_unit_and_suggestions_of_three_keys():
    result = msgspec.to_builtins(forecast(scene("5e", [{"length": 400, "angle": 45}], [KIONI | {"speed": 30}]), 10))
    assert result["unit"] == "ft"
    assert {tuple(suggestion) for suggestion in result["suggestions"]} == {("text", "commands", "rounds")}


@pytest.mark.parametrize(("dc", "grade"), [(2, "Risky|Dangerous"), (1, "Safe")])
def test_a_scene_in_which_somebody_dies_is_not_called_safe_though_nobody_falls(dc, grade):
    trap = {"when": "start", "who": "everyone", "roll": "stealth", "dc": dc, "do": ["struck @who 500"]}
    party = [{"name": name, "hp": 9, "skills": {"stealth": 0}} for name in FIVE[:2]]
    party[1]["skills"] = {"stealth": 9}
    trapped = scene("5e", [{"length": 10, "dc": 1}], party, event=[trap])
    result = figures(trapped, runs=500)
    assert result.verdict.partition(":")[0] in grade.split("|")
    assert (result.any_fall, result.any_dead > 0) == (0, dc > 1)
    assert ("nobody falls" in quick_figures(trapped).summary) == (dc == 1)

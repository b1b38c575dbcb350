"""Twin games, which differ only in secrets, look the same to the players."""

from random import Random

import pytest
from msgspec.structs import replace

from support.games import GAMES, Game
from support.strategies import random_scene, random_script, steps
from topout_rules import DecisionNeeded, Entry, Refusal, RollNeeded, apply, parse, play, players_view, report
from topout_rules.core.table import Table
from topout_rules.view.card import card_of
from topout_rules.view.climb import view_of
from topout_rules.view.players import public_state

WITH_FOES = ("combined", "unbound", "5e", "pf2e")
PARTY = [{"name": "Ana", "height": 12, "hp": 30}, {"name": "Bo", "height": 11, "hp": 30}]
IMP = {"name": "Imp", "height": 12, "hp": 20, "attack": 2, "chases": True}
TURNS = ("climb Ana 20", "end Ana", "end Bo")


def players_copy(state, log=()):
    public, entries = players_view(state, log)
    return public, list(entries)


def seen(state, log=()):
    """Everything that the players are given."""
    public, entries = players_copy(state, log)
    return (
        public,
        entries,
        report(public, entries),
        [view_of(public, one.id) for one in (*public.climbers, *public.foes)],
    )


def seen_in(*lines, **keys):
    played = Game(*lines, **{"climber": PARTY} | keys)
    return seen(played.state, played.log)


def told(played):
    return "\n".join(entry.text for entry in players_view(played.state, played.log)[1])


@pytest.mark.parametrize("rules", [*GAMES, "d20"])
def test_the_seed_and_notes(rules):
    assert seen_in("note the rope is frayed", *TURNS, rules=rules, seed=2) == seen_in(*TURNS, rules=rules)


@pytest.mark.parametrize("rules", WITH_FOES)
def test_hidden_foes_and_whatever_is_done_to_them(rules):
    unseen = (
        "add foe Imp hidden",
        "struck Wolf 3",
        "climb Wolf 20",
        "heal Wolf",
        "condition Wolf Hasted +1",
        "act Wolf howls",
    )
    unseen += ("end Wolf", "rename Wolf Dog", "set Dog initiative 30", "letgo Dog float", "remove Dog")
    wolf = IMP | {"name": "Wolf", "hidden": True, "athletics": 10}
    assert seen_in(*unseen, *TURNS, rules=rules, foe=[wolf, IMP]) == seen_in(*TURNS, rules=rules, foe=[IMP])


@pytest.mark.parametrize("rules", WITH_FOES)
@pytest.mark.parametrize(
    "secret",
    [
        {"attack": 3},
        {"damage": "2d4"},
        {"hp": 25, "temp_hp": 1},
        {"defence": 17},
        {"reach": 6},
        {"ranged": True},
        {"athletics": 4, "speed": 9},
        {"name": "Doppelganger", "alias": "Imp"},
    ],
    ids=str,
)
def test_a_foes_stats_and_true_name(rules, secret):
    def played(foe):
        holds = "" if rules in ("5e", "pf2e") else " 20"
        lines = ("climb Ana 11", f"hit Bo {foe['name']} 3{holds}", "end Ana", "end Bo", f"next 14 4{holds}")
        return seen_in(*lines, rules=rules, foe=[foe])

    assert played(IMP | secret) == played(IMP)


def test_what_a_condition_does_to_a_foe():
    assert seen_in("condition Imp Hexed -2 3 rounds", foe=[IMP]) == seen_in("condition Imp Hexed", foe=[IMP])


@pytest.mark.parametrize("rules", ["combined", "artifact", "5e", "pf2e"])
def test_hazards_that_have_not_come(rules):
    wall = [{"length": 40}, {"length": 10}]
    bees = [{"name": "Bees", "range": "1-9", "text": "A nest!", "damage": 3}]
    calm = "round" if rules in ("5e", "pf2e") else "round 20"
    without = seen_in(*TURNS, calm, rules=rules, section=wall)
    assert seen_in(*TURNS, "round 20", rules=rules, section=wall, hazard=bees) == without
    assert seen_in(*TURNS, "round 5", rules=rules, section=wall, hazard=[bees[0] | {"section": 2}]) == without


@pytest.mark.parametrize("rules", ["combined", "artifact"])
def test_impervious_rock_until_somebody_falls(rules):
    lines, keys = ("anchor Bo", "climb Ana 20"), {"rules": rules, "rope": 20}
    assert seen_in(*lines, defences=["impervious"], **keys) == seen_in(*lines, **keys)
    assert seen_in("defence impervious on", *lines, **keys) == seen_in(*lines, **keys)
    assert seen_in(*lines, "letgo Ana", defences=["impervious"], **keys)[0].defences == ("impervious",)


def test_a_hidden_foe_changes_nothing_in_random_games():
    """`auto` and `onward` are left out, since they stop for the GM where a hidden foe could act."""
    for number in range(40):
        random = Random(number)
        scene, script = random_scene(random, WITH_FOES[number % 4]), random_script(random)
        script = [line for line in script if line not in ("auto", "onward")]
        plain, twin = steps(scene, script), steps(scene, ["add foe Zombie hidden ranged initiative 15", *script])
        next(plain), next(twin), next(twin)
        for one, other in zip(plain, twin, strict=True):
            assert players_copy(one.state, one.log) == players_copy(other.state, other.log)


ARCHERS = [{"name": "Archer", "ranged": True, "hidden": True}] * 3


def test_the_players_numbers_count_only_the_foes_that_they_have_seen():
    played = Game('attack "Archer 3" Ana 2', 'attack "Archer" Ana 2', foe=ARCHERS)
    assert "Archer 3" not in told(played)
    assert [foe.name for foe in players_view(played.state)[0].foes] == ["Archer", "Archer 2"]
    assert seen_in('attack "Archer 3" Ana 2', foe=ARCHERS) == seen_in("attack Archer Ana 2", foe=ARCHERS[:1])


def test_two_foes_never_share_a_public_name():
    lines = ('attack "Archer" Ana 2', 'attack "Archer 2" Ana 2', 'rename "Archer" Robin', 'attack "Archer 3" Ana 2')
    assert [foe.name for foe in seen_in(*lines, foe=ARCHERS)[0].foes] == ["Robin", "Archer 2", "Archer 3"]


def test_the_players_json_holds_only_what_is_public_of_a_foe():
    assert seen_in("struck Imp 10 20", foe=[IMP])[2]["foes"] == [
        {"name": "Imp", "height": 12, "position": "clinging", "health": "badly hurt"}
        | {"down": False, "hidden": False, "chases": True, "way": None}
    ]


def test_the_players_copy_has_no_seed_and_cannot_be_played_on():
    public = seen_in("climb", seed=77)[0]
    assert public.seed == 0
    assert public.throws == 0
    with pytest.raises(Refusal, match="players' copy"):
        play(public, "climb")


# Preparation, and aliases

ZEALOT = IMP | {"name": "Zealot"}
SENTRIES = [{"name": "Sentry", "ranged": True}] * 2


@pytest.mark.parametrize("rules", WITH_FOES)
@pytest.mark.parametrize(
    ("written", "line", "result"),
    [
        ([ZEALOT], 'set Zealot alias "Hooded figure"', [ZEALOT | {"alias": "Hooded figure"}]),
        ([ZEALOT], "rename Zealot Imp", [IMP]),
        ([ZEALOT, IMP], "set Zealot hidden yes", [IMP]),
        ([ZEALOT, IMP], "set Zealot appears round 3", [IMP]),
        ([ZEALOT, IMP], "remove Zealot", [IMP]),
        (SENTRIES, 'set "Sentry" hidden yes', SENTRIES[:1]),
        ([IMP | {"hidden": True}], "set Imp hidden no", [IMP]),
        ([IMP | {"height": 3}], "move Imp 12", [IMP]),
        ([], "add foe Sentry ranged", SENTRIES[:1]),
    ],
)
def test_of_preparation_the_players_get_only_the_result(rules, written, line, result):
    assert seen_in(line, *TURNS, rules=rules, foe=written) == seen_in(*TURNS, rules=rules, foe=result)


@pytest.mark.parametrize("rules", [*GAMES, "d20"])
def test_changes_to_the_party_and_the_wall_are_preparation_too(rules):
    lines = ("set Ana hp 20", "set section 1 angle 60", "set house one_roll")
    keys = {"section": [{"length": 30, "angle": 60}], "house": {"one_roll": True}}
    party = [PARTY[0] | {"hp": 20}, PARTY[1]]
    assert seen_in(*lines, rules=rules, title="T") == seen_in(rules=rules, title="T", climber=party, **keys)


@pytest.mark.parametrize("deed", ["end Ana", "letgo Ana float", "attack Imp Ana 5", "round 1"])
def test_once_anybody_has_acted_the_players_are_told(deed):
    assert "Imp slips out of sight" in told(Game(deed, "set Imp hidden yes", climber=PARTY, foe=[IMP]))


def test_an_edit_that_makes_somebody_fall_is_not_preparation():
    assert "Ana falls" in told(Game("set Ana damage 30", climber=PARTY))


@pytest.mark.parametrize("rules", WITH_FOES)
def test_an_alias_given_in_play_does_not_tell_the_true_name(rules):
    def played(name):
        return seen_in("end Ana", f'set {name} alias "Hooded figure"', rules=rules, foe=[IMP | {"name": name}])

    assert played("Zealot") == played("Imp")
    assert played("Zealot")[1][-1].sentence.endswith("is now called Hooded figure.")


def test_an_alias_changes_no_other_name_that_holds_the_true_one():
    party = [PARTY[0] | {"name": "Imp Slayer"}]
    played = Game('hit "Imp Slayer" Imp 3', "set Imp alias Shape", rules="5e", climber=party, foe=[IMP])
    assert "Imp Slayer attacks Shape." in told(played)


def test_an_alias_holds_for_what_an_event_has_said_of_a_foe():
    event = {"when": "down Imp", "do": ["say Important: @who shrieks. ¶ So ends @who."]}
    played = Game("struck Imp 99", "set Imp alias Shape", rules="5e", foe=[IMP | {"height": 0}], event=[event])
    (said,) = (entry for entry in players_view(played.state, played.log)[1] if entry.kind == "aloud")
    assert said.sentence == " ".join(said.paragraphs) == "Important: Shape shrieks. So ends Shape."
    assert "Important: Imp shrieks." in played.text


@pytest.mark.parametrize("line", ["finish @who is slain.", "act Ana kicks @who", "note @who is slain."])
def test_an_alias_holds_for_any_text_in_which_an_event_has_named_a_foe(line):
    event = {"when": "down Imp", "do": [line]}
    played = Game("struck Imp 99", rules="5e", foe=[IMP | {"height": 0}], event=[event])
    after = play(played.state, "set Imp alias Shape").state
    shown = repr([seen(after, played.log)[1:], public_state(played.state, after).ending])
    assert "Imp" not in shown and "\\x02" not in shown
    assert (line.split(maxsplit=1)[1].replace("@who", "Shape") in shown) != line.startswith("note")
    assert line.split(maxsplit=1)[1].replace("@who", "Imp") in played.text


def test_an_alias_holds_for_the_ending_past_foes_that_wait():
    foes = [{"name": name, "height": "top", "waits": True} for name in ("Imp", "Imp King")]
    played = Game("set Ana height top", "next", rules="5e", climber=["Ana"], foe=foes)
    played.do("set Imp alias Shape")
    assert public_state(played.state).ending == "The party gets past Shape and Imp King."
    assert "gets past Shape and Imp King." in told(played)


def test_an_alias_holds_for_entries_of_older_saves():
    played = Game("end Ana", "set Imp alias Shape", foe=[IMP])
    (entry,) = players_view(played.state, [Entry("foe", "Imp appears at 12 m.", headline="Imp appears", who=(-1,))])[1]
    assert (entry.sentence, entry.headline) == ("Shape appears at 12 m.", "Shape appears")


def test_taking_an_alias_away_tells_the_true_name():
    played = Game("end Ana", 'set Zealot alias ""', foe=[ZEALOT | {"alias": "Shape"}])
    assert "Shape turns out to be Zealot." in told(played)


# With the targets withheld


@pytest.mark.parametrize("rules", WITH_FOES)
def test_withheld_targets(rules):
    def played(target, by_angle):
        house = {"angle_tn": [by_angle] * 6, "angle_dc": [by_angle] * 6}
        section = [{"length": 40, "dc": target}, {"length": 20}]
        lines = ("climb Ana 18", f"set section 1 dc {target + 1}", f"set house angle_tn {f'{by_angle + 1} ' * 6}")
        return seen_in(*lines, rules=rules, section=section, house=house, hide_targets=True)

    assert played(11, 9) == played(17, 28)


@pytest.mark.parametrize("rules", [*GAMES, "d20"])
def test_no_odds_get_out(rules):
    _, entries, result, views = seen_in("climb Ana 20", "set Ana hp 3", rules=rules, hide_targets=True)
    assert [result["climbers"][0][key] for key in ("odds", "slip_odds", "outcomes", "hold_odds")] == [None] * 4
    assert result["climbers"][0]["fall"]["goes_down"] is None
    assert not any(entry.details for entry in entries)
    for words in ("%", "Needs", "TN ", "DC "):
        assert words not in repr(views)


def card_for(question, hide_targets):
    public = players_view(replace(question.state, hide_targets=hide_targets))[0]
    return card_of(Table(public), view_of(public).prompt, [question])


@pytest.mark.parametrize(("line", "question"), [("climb Ana", RollNeeded), ("letgo Ana", DecisionNeeded)])
def test_a_question_withholds_its_odds(line, question):
    played = Game("set Ana hp 18", climber=PARTY)
    with pytest.raises(question) as asked:
        apply(played.state, *parse(played.table, line), table_dice=True, decisions=True)
    assert "%" in repr(card_for(asked.value, hide_targets=False))
    assert "%" not in repr(card_for(asked.value, hide_targets=True))


@pytest.mark.parametrize(
    ("section", "task"), [({"holds": "large", "dc": 15}, "d20 +2"), ({"dc": 0}, "climbs with no roll")]
)
def test_the_players_are_still_asked_for_the_right_roll(section, task):
    state = Game(rules="5e", roll_each="move", section=[{"length": 30} | section]).state
    assert view_of(players_view(replace(state, hide_targets=True))[0]).prompt.task == task


def test_why_onward_stopped_is_for_the_gm():
    wall = [{"length": 3, "tn": 1}, {"length": 30, "tn": 90}]
    played = Game("onward", "set scene hide_targets yes", section=wall, climber=["Ana"])
    assert "No roll can succeed" in played.text
    assert "No roll can succeed" not in told(played)


@pytest.mark.parametrize("rules", ["5e", "pf2e"])
def test_the_athletics_behind_a_shove(rules):
    def shoves(athletics):
        played = Game("end Ana", rules=rules, climber=PARTY, foe=[IMP | {"athletics": athletics}])
        with pytest.raises(RollNeeded) as asked:
            apply(played.state, *parse(played.table, "shove Imp Ana"), table_dice=True)
        played.do("shove Imp Ana 19", "shove Bo Imp 20")
        return card_for(asked.value, hide_targets=False), seen(played.state, played.log)

    assert shoves(1) == shoves(4)


def test_the_value_of_a_foes_condition():
    def frightened(value):
        return seen_in(f"condition Imp Frightened {value}", *TURNS, "end Imp", "round", rules="pf2e", foe=[IMP])

    assert frightened(2) == frightened(3)


@pytest.mark.parametrize("rules", WITH_FOES)
def test_a_hidden_foe_at_the_goal_and_a_foes_second_attack(rules):
    lines, guard = ("set Ana height top", "set Bo height top"), IMP | {"height": "top"}
    assert seen_in(*lines, rules=rules, foe=[guard | {"hidden": True}]) == seen_in(*lines, rules=rules)
    armed = guard | {"ranged_attack": 3, "ranged_damage": "1d8", "defence": 19}
    assert seen_in(*lines, rules=rules, foe=[armed]) == seen_in(*lines, rules=rules, foe=[guard])


@pytest.mark.parametrize("rules", WITH_FOES)
@pytest.mark.parametrize("has_ways", [False, True])
def test_a_chaser_that_cannot_succeed_tells_nothing_of_a_withheld_target(rules, has_ways):
    def played(target, *lines):
        ways = {"way": [{"name": "Ivy"}, {"name": "Pipe"}]} if has_ways else {}
        keys = {"section": [{"length": 40, "dc": target, **ways}], "foe": [IMP | {"height": 0}]}
        return seen_in("end Ana", "end Bo", *lines, rules=rules, roll_each="move", hide_targets=True, **keys)

    assert played(60)[2]["active"] == "Imp"
    assert played(60) == played(16)
    assert played(60, "next 2") == played(16, "next 2")

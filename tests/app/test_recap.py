"""The recap: what a table retells of each wall of the evening, and none of what did not matter."""

import re
from pathlib import Path
from random import Random

import pytest
from markdown_it import MarkdownIt

from support.driver import topout
from support.games import GAMES, scene
from support.saves import play_lines, saved
from support.strategies import random_scene, random_script, steps
from topout.climb.playback import recaps_of
from topout.climb.session import Session
from topout.export.as_md import recap_markdown
from topout.storage.save import Save
from topout_rules.recap import recap
from topout_rules.recap.grammar import the, the_foe

DATA = Path(__file__).parents[1] / "data"
HIGH_UP = [{"name": "Ana", "height": 20, "hp": 90}, {"name": "Bo", "height": 20, "hp": 90}]
FEET = {"rules": "5e", "section": [{"length": 60, "dc": 12}], "climber": HIGH_UP}


def played(*lines, after=None, **keys):
    return play_lines(Session.unsaved(scene(**{"rules": "unbound"} | keys), 1, after), *lines).save


def told(*lines, players=False, **keys):
    """All but the opening sentence, and then how it came out."""
    story, ending = recaps_of([played(*lines, **keys)], players)[0].paragraphs
    return story.partition(". ")[2], ending


def test_a_quiet_climb_is_told_in_three_sentences():
    lines = ["climb Ana 20", "round"] * 2 + ["climb Bo 20"] * 3 + ["round", "climb Ana 20"]
    save = played(*lines, climber=["Ana", "Bo"], section=[{"length": 9}], title="Tor", weather="night")
    assert recap_markdown(save) == (
        "# Tor\n\nAna and Bo set out to climb 9 m, by night.\n\n"
        "Bo is first to the top and Ana last, and it is all over in 4 rounds. Nobody is injured."
    )


def test_who_fell_and_what_it_cost():
    assert told("letgo Ana 12", climber=HIGH_UP) == (
        "Ana comes off and falls 20 m, taking 12 damage.",
        "In round 1 the climb is not yet over, with Bo at 20 m, and Ana on the ground. Ana is left on 78 of 90 HP.",
    )


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["letgo Ana catch Bo 20"], "Ana comes off with 20 m to fall, but Bo makes the catch."),
        (["anchor Ana", "letgo Ana"], "Ana comes off with 20 m to fall, but a piton holds."),
        (["rope 20", "struck Ana 90"], "Ana is knocked off and is held by the rope, but goes down."),
        (["rope 20", "rope cut 20 20"], "The rope is cut."),
        (["struck Ana 1 4 12", "reroll 20"], ""),
        (["letgo Ana 12", "undo"], ""),
        (["letgo Ana 12", "set Ana name Anouk"], "Anouk comes off and falls 20 m, taking 12 damage."),
        (["letgo Ana 12", "remove Ana"], "Ana comes off and falls 20 m, taking 12 damage."),
        (["carry Bo by Ana", "round", "climb Ana 20"], "Ana carries Bo up."),
    ],
)
def test_what_is_told_of_a_fall(lines, words):
    assert told(*lines, climber=HIGH_UP)[0] == words


def test_a_catch_above_no_real_drop_and_a_foe_that_did_nothing_are_left_out():
    low = [climber | {"height": 2.5} for climber in HIGH_UP]
    keys = FEET | {"climber": low, "foe": [{"name": "Pale bat"}], "clock": [{"name": "Alarm", "size": 3}]}
    assert told("letgo Ana catch Bo 20", **keys) == (
        "",
        "In round 1 the climb is not yet over, with everybody at 2 ft. Nobody is injured.",
    )


@pytest.mark.parametrize("hides", [False, True])
def test_stunts_are_told_to_the_players_in_their_own_words_with_how_they_went(hides):
    swing, jump = 'try Ana "swings across!" on athletics 9 15', 'try Bo "jumps" on athletics 15 else "letgo @who" 2 7'
    lines = swing, jump, "round", 'act Ana "drinks a potion"', 'try Bo "sings" on athletics 15 2'
    assert told(*lines, players=True, hide_targets=hides, **FEET)[0] == (
        "Ana swings across. Bo jumps, fails, and falls 20 ft, taking 7 damage. "
        "In round 2, Ana drinks a potion. Bo sings, but fails."
    )


def test_the_choice_at_a_fork_and_who_set_off_the_alarm():
    fork = [{"length": 60, "way": [{"name": "Pipe", "dc": 5}, {"name": "Ivy", "dc": 9}]}]
    rattle = {"name": "The pipe rattles", "when": "height 10", "roll": "stealth", "dc": 13, "do": ["tick Alarm"]}
    keys = {"section": fork, "clock": [{"name": "Alarm", "size": 1}], "rules": "5e", "climber": ["Ana"]}
    assert told("climb Ana 2", event=[rattle, {"when": "clock Alarm", "text": "A dog barks"}], **keys)[0] == (
        "Ana chooses the Pipe over the Ivy. The pipe rattles: Ana fails the Stealth check. "
        "Ana sets off the alarm. “A dog barks.”"
    )


@pytest.mark.parametrize(
    ("lines", "climber"),
    [
        (["climb Ana"], {"fly_speed": 30}),
        (["descend Ana"], {}),
        (["climb Ana", "set way Crack name Chimney"], {}),
    ],
)
def test_nobody_is_said_to_choose_a_way_that_they_did_not_climb(lines, climber):
    ways = [{"name": "Crack", "dc": 12}, {"name": "Face", "dc": 15}]
    keys = FEET | {"climber": [{"name": "Ana", "height": 60, "way": "Crack"} | climber]}
    keys["section"] = [{"length": 60, "dc": 12}, {"length": 60, "way": ways}]
    assert "Crack" not in told(*lines, **keys)[0]
    assert told("climb Ana", **keys | {"climber": [{"name": "Ana", "height": 60}]})[0] == (
        "Ana chooses the Crack over the Face."
    )


def test_all_whom_one_climber_hauls_up_are_in_one_sentence():
    party = [{"name": "Ana", "height": 3}, "Bo", "Cy"]
    lines = "rope 3", "round", "haul Bo by Ana", "round", "haul Cy by Ana"
    assert "Ana hauls Bo and Cy up." in told(*lines, climber=party, section=[{"length": 3, "ledge": True}] * 2)[0]


def test_a_sentence_that_ends_with_a_quoted_name_has_its_full_stop():
    clock = {"name": "The thaw", "size": 2, "ticks": 1}
    assert told("finish Done", clock=[clock])[1].endswith("set off the clock “The thaw”. Nobody is injured.")


def test_the_players_know_a_foe_by_its_alias_and_hear_of_no_hidden_one():
    foes = [{"name": "Varn", "hp": 3, "alias": "Hooded figure"}, {"name": "Spy", "hp": 3, "hidden": True}]
    lines = "hit Ana Varn 5", "struck Spy 5"
    assert told(*lines, foe=foes)[0] == "Ana brings down Varn. The Spy goes down."
    assert told(*lines, foe=foes, players=True)[0] == "Ana brings down the hooded figure."


def test_an_alias_with_an_article_is_one_foe_throughout():
    foes = [{"name": "Varn", "hp": 3, "alias": "A hooded figure"}]
    assert told("hit Ana Varn 5", foe=foes, players=True)[0] == "Ana brings down the hooded figure."


def test_withheld_targets_take_nothing_from_the_story_that_the_players_get():
    event = {"name": "The cold", "when": "height 25", "roll": "stealth", "dc": 30}
    story = told("climb Ana 20", players=True, hide_targets=True, event=[event], **FEET)[0]
    assert story == "The cold: Ana fails the Stealth check."


def test_who_dropped_whom():
    party = [{"name": "Ana", "hp": 3}, {"name": "Bo", "hp": 3, "height": 20}, HIGH_UP[1] | {"name": "Cy"}]
    foes = [{"name": "Imp", "hp": 3, "height": 20, "ranged": True}]
    story, ending = told("attack Imp Ana 20 5", "letgo Bo 9", "heal Ana", "shove Cy Imp 4", climber=party, foe=foes)
    assert story == (
        "Ana is hit by the Imp, and goes down, only to come round later. "
        "Bo comes off and falls 20 m, taking 9 damage, and goes down. "
        "Cy shoves the Imp over a drop of 20 m, and that settles it."
    )
    assert ending.endswith("Bo is down at 0 HP. Ana takes 5 damage in all.")


@pytest.mark.parametrize(
    ("name", "as_a_foe", "as_a_place"),
    [
        ("Pale bat", "the pale bat", "the pale bat"),
        ("Giant Spider", "the Giant Spider", "the Giant Spider"),
        ("Varn", "Varn", "the Varn"),
        ("Cultist 2", "Cultist 2", "Cultist 2"),
        ("The Thing", "the Thing", "the Thing"),
        ("Wren's shadow", "Wren's shadow", "Wren's shadow"),
    ],
)
def test_only_a_name_that_needs_an_article_gets_one(name, as_a_foe, as_a_place):
    assert (the_foe(name), the(name)) == (as_a_foe, as_a_place)


def test_a_scene_that_ends_as_a_round_closes_took_that_many_rounds():
    clocks = [{"name": "Dawn", "size": 2, "each_round": True}, {"name": "Alarm", "size": 2, "ticks": 1}]
    assert told("round", "round", clock=clocks, event=[{"when": "clock Dawn", "do": ["finish Too late"]}]) == (
        "In round 2, the Dawn clock runs out.",
        "It ends in round 2, with everybody on the ground: “Too late.” "
        "One more tick would have set off the alarm. Nobody is injured.",
    )


def test_nobody_leads_or_carries_a_party_that_arrives_together():
    assert told("climb Ana 20", section=[{"length": 9, "together": "shared"}]) == (
        "",
        "It is over in a single round, with everybody at the top. Nobody is injured.",
    )


def evening(*secrets, **keys):
    save = None
    for title in ("One", "Two", "Three"):
        save = played(*secrets, "letgo Ana 12", *secrets, title=title, climber=HIGH_UP, after=save, **keys)
    return save


def test_an_evening_is_told_wall_by_wall_with_the_gms_notes_as_text():
    note = "1. *Bo* <b>owes</b> [Ana](x)"
    tokens = MarkdownIt().parse(recap_markdown(evening(f'note "{note}"')))
    lines = ["".join(child.content for child in token.children) for token in tokens if token.children]
    assert [lines[0], *lines[1::5]] == ["An evening of 3 walls", "One", "Two", "Three"]
    assert [line.split(".")[0] for line in lines[2::5]] == [
        "Ana and Bo set out to climb 30 m",
        "The next wall is a climb of 30 m",
        "After that comes a climb of 30 m",
    ]
    assert lines[5::5] == [f"Round 1: {note}"] * 3


def test_evenings_that_differ_only_in_secrets_give_the_players_the_same_recap():
    secrets = {
        "foe": [{"name": "Spy", "hidden": True, "hp": 1}],
        "clock": [{"name": "Doom", "size": 1, "hidden": True}],
    }
    twins = evening(), evening("note Bo lies", "tick Doom", "struck Spy 1", **secrets)
    assert recap_markdown(twins[0], players=True) == recap_markdown(twins[1], players=True)
    assert "The Doom clock runs out." in recap_markdown(twins[1])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("format-1", ["Loose rock: Brann falls to the ground and takes 10 damage.", "Round 2: Brann's pack holds"]),
        ("format-2-5e", ["Ana is knocked off and is held by the rope, but goes down.", "Ana is dying."]),
        ("format-3-5e", ["Cy comes off and falls 15 ft", "The alarm goes up. “The bell rings.”", "2: Cy was heard."]),
    ],
)
def test_an_older_save_is_told_too(name, words):
    text = recap_markdown(Save.snapshot(DATA / f"{name}.topout"))
    assert [part for part in words if part not in text] == []


def test_a_long_and_crowded_climb_takes_about_150_words():
    climbers = [{"name": f"Climber{number}", "height": number * 3, "hp": 60} for number in range(30)]
    foes = [{"name": f"Archer{number}", "ranged": True, "attack": 5} for number in range(12)]
    save = played(*["auto"] * 60, climber=climbers, foe=foes, section=[{"length": 15, "ledge": True}] * 20, rope=60)
    assert 120 < len(recap_markdown(save).split()) < 170


@pytest.mark.parametrize("rules", GAMES)
def test_any_climb_is_told_in_whole_sentences_with_no_part_of_a_foot(rules):
    for seed in range(8):
        random = Random(seed)
        climb = list(steps(random_scene(random, rules), random_script(random)))
        for players in (False, True):
            for text in recap(climb[-1].state, [step.log for step in climb], players).paragraphs:
                assert not re.search(r"\d\.\d+ ft|None|somebody|\x02|  | [,.]|[.!?] [a-z]|, The |[^.!?”]$", text), seed


def test_full_adds_every_roll():
    save = saved("climb 15", "climb 16")
    short, full = topout("export", save).stdout, topout("export", save, "--full").stdout
    assert "climb from" not in short
    assert full.startswith(short)
    assert "Ana's climb from 0 m" in full
    assert "Ana's climb from 3 m" in full


def test_full_adds_the_rolls_of_each_wall_of_an_evening():
    evening().write_to(Path("last.topout"))
    full = topout("export", "last.topout", "--full").stdout
    assert re.findall("^# (.*): every roll", full, re.M) == ["One", "Two", "Three"]
    assert full.count("Ana's fall") == 3

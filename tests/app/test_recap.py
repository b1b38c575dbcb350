"""The recap: who was first, who fell, who saved whom, the closest call and how everyone ended."""

from pathlib import Path

from support.driver import topout
from support.games import scene
from support.saves import play_lines, saved
from topout.climb.playback import recap_of
from topout.climb.session import Session
from topout.export.as_md import recap_markdown
from topout.storage.save import Save

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1.topout"
HIGH_UP = [{"name": "Ana", "height": 20, "hp": 90}, {"name": "Bo", "height": 20, "hp": 90}]


def told(*lines, players=False, **keys):
    session = play_lines(Session.unsaved(scene("unbound", **keys), 1), *lines)
    return {paragraph.heading: paragraph.text for paragraph in recap_of(session.save, players).paragraphs}


def test_who_arrived_first_and_last():
    lines = ["climb Ana 20", "round"] * 2 + ["climb Bo 20"] * 3 + ["round", "climb Ana 20"]
    story = told(*lines, climber=["Ana", "Bo"], section=[{"length": 9}])
    lead = "Bo was first to the top, in round 3. Ana came last, in round 4."
    assert story == {"The lead": lead, "How it ended": "Ana and Bo are at the top, unhurt."}


def test_who_fell_and_what_it_cost():
    story = told("letgo Ana 12", climber=HIGH_UP)
    assert story["Falls"] == "Ana fell 20 m in round 1, and took 12 damage."
    assert story["How things stand"] == "Ana is on the ground, on 78 of 90 HP. Bo is at 20 m, unhurt."


def test_who_saved_whom_and_the_closest_call():
    story = told("letgo Ana catch Bo 20", climber=HIGH_UP)
    assert story["Saves"] == "Bo saved Ana."
    assert story["The closest call"] == "In round 1, with 20 m to fall, Ana was saved."
    assert "Falls" not in story


def test_who_beat_a_foe_and_that_the_players_hear_of_no_hidden_one():
    foes = [{"name": "Imp", "hp": 3}, {"name": "Spy", "hidden": True}]
    known = "The party faced Imp. Ana brought down Imp."
    assert told("hit Ana Imp 5", foe=foes)["Foes"] == f"{known} Spy stayed hidden."
    assert told("hit Ana Imp 5", foe=foes, players=True)["Foes"] == known


def test_a_fall_that_was_rerolled_did_not_happen():
    assert "Falls" in told("struck Ana 1 4 12", climber=HIGH_UP)
    assert "Falls" not in told("struck Ana 1 4 12", "reroll 20", climber=HIGH_UP)


def test_a_renamed_climber_is_one_person():
    assert told("letgo Ana 12", "set Ana name Anouk", climber=HIGH_UP)["Falls"].startswith("Anouk fell")


def test_a_format_1_log_is_told_by_its_headlines():
    text = recap_markdown(recap_of(Save.snapshot(FORMAT_1)))
    assert "Round 1: Brann falls to the ground and takes 10 damage." in text


def test_a_long_and_crowded_climb_takes_about_300_words():
    climbers = [{"name": f"Climber{number}", "height": number * 3, "hp": 60} for number in range(30)]
    foes = [{"name": f"Archer{number}", "ranged": True, "attack": 5} for number in range(12)]
    wall = [{"length": 15, "ledge": True}] * 20
    session = Session.unsaved(scene(climber=climbers, foe=foes, section=wall, rope=60), 1)
    play_lines(session, *["next"] * 900)
    assert 200 < len(recap_markdown(recap_of(session.save)).split()) < 350


def test_full_adds_every_roll():
    save = saved("climb 15", "climb 16")
    short, full = topout("export", save).stdout, topout("export", save, "--full").stdout
    assert "climb from" not in short
    assert full.startswith(short)
    assert "Ana's climb from 0 m" in full
    assert "Ana's climb from 3 m" in full


def test_a_party_of_five_has_every_fall_told_and_its_one_place_said_once():
    damage = {"Ana": 9, "Bo": 7, "Cy": 7, "Di": 6, "Ed": 6}
    climbers = [{"name": name, "height": 20, "hp": 30} for name in damage]
    story = told(*(f"letgo {name} {amount}" for name, amount in damage.items()), climber=climbers)
    assert story["Falls"].endswith("Ed fell 20 m in round 1, and took 6 damage.")
    assert story["How things stand"] == (
        "Everyone is on the ground: Ana on 21 of 30 HP; Bo and Cy on 23 of 30 HP; Di and Ed on 24 of 30 HP."
    )


def test_a_piton_gets_the_credit_for_the_fall_that_it_holds():
    assert told("anchor Ana", "letgo Ana", climber=HIGH_UP)["Saves"] == "A piton caught Ana."


def test_who_dropped_whom():
    party = [{"name": "Ana", "hp": 3, "height": 20}, {"name": "Bo", "hp": 3, "height": 20}, HIGH_UP[1] | {"name": "Cy"}]
    foes = [{"name": "Imp", "hp": 3, "height": 20}]
    story = told("attack Imp Ana 20 5", "letgo Bo", "heal Ana", "shove Cy Imp 4", climber=party, foe=foes)
    assert story["The fallen"] == "Imp dropped Ana in round 1, but Ana came round. A fall dropped Bo in round 1."
    assert story["Foes"] == "The party faced Imp. Cy shoved Imp off the wall in round 1. Cy brought down Imp."


def test_a_scene_that_ends_as_a_round_closes_took_that_many_rounds():
    clocks = [{"name": "Time", "size": 2, "each_round": True}, {"name": "Alarm", "size": 3}]
    timed = scene("unbound", clock=clocks, event=[{"when": "clock Time", "do": ["finish Too late."]}])
    story = recap_of(play_lines(Session.unsaved(timed, 1), "round", "round").save)
    assert story.opening.endswith("It was over in 2 rounds.")
    assert story.paragraphs[0].text == "Time ran its course. Alarm stayed at 0 of 3."


def test_nobody_leads_a_party_that_arrives_together():
    assert "The lead" not in told("climb Ana 20", section=[{"length": 9, "together": "shared"}])

"""Players who act from their seats, with no server or screen."""

from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from support.games import GAMES, scene
from support.phones import HIGH, Party
from topout.climb.intents import Cancel, TypedLine, Undo
from topout.climb.phone_messages import Leave, Receipt, Sit, Tap
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.storage.files import data_folder
from topout_rules import Refusal

ROCKS = [{"name": "Rocks", "range": "1-5", "text": "Look out!", "roll": "save", "dc": 12, "damage": 3}]
FORK = [{"length": 60, "way": [{"name": "Ivy", "dc": 14}, {"name": "Pipe", "dc": 10, "skill": "acrobatics"}]}]


def test_a_seat_is_taken_once_and_only_its_secret_opens_it():
    party = Party(["Ana"])
    assert party.sit("Ana").outcome == party.phones.answer(Sit(1, "Ana")).outcome == "refused"
    secret = party.request("Ana").secret
    for guess in ("", party["Ana"].ticket, secret[:-1]):
        assert party.phones.answer(replace(party.request("Ana"), secret=guess)).outcome == "not seated"
    assert secret not in (data_folder("sharing") / "seats.json").read_text("utf-8")
    tap = party.request("Ana")
    assert party.phones.answer(Leave(secret)).outcome == "done"
    assert party.phones.answer(tap).outcome == "not seated"
    assert party.sit("Ana").outcome == "done"


def test_a_seat_is_kept_through_a_rename_a_removal_a_restart_and_the_next_wall():
    party = Party(["Ana", "Bo"])
    ana, bo = party["Ana"].ticket, party["Bo"].ticket
    party.gm("rename Ana Zed", "rename Cy Ana", "remove Bo")
    assert (party["Zed"].ticket, party["Ana"].ticket) == (ana, "")
    party.submit(Undo())
    assert party["Bo"].ticket == bo
    restarted = Party([], climber=["Di", "bo", "Zed"])
    assert [seat.ticket for seat in restarted.phones.seating().seats] == ["", bo, ana]


def test_a_new_address_frees_every_seat():
    party = Party([])
    party.phones.seats.use_token("first")
    party.sit("Ana")
    restarted = Party([])
    restarted.phones.seats.use_token("first")
    assert restarted["Ana"].ticket
    restarted.phones.seats.use_token("second")
    assert not restarted["Ana"].ticket


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("table_dice", [False, True])
def test_large_buttons_alone_play_a_whole_climb(rules, table_dice):
    party = Party(rules=rules, table_dice=table_dice, lead=True, section=[{"length": 30, "angle": 70}])
    for _ in range(600):
        if party.asked:
            assert party[party.asked[0]].controls.main.label.startswith(
                ("Climb", "Roll", "Make", "Fix", "Wait", "Haul", "Rest")
            )
            assert party.tap(party.asked[0]).outcome == "done"
        elif party.controller.question:
            party.gm_replies("fall")
    assert "Everyone is at the top" in party.news


def test_the_large_button_names_the_skill_and_explains_the_number():
    party = Party(section=[{"length": 60, "dc": 13, "skill": "acrobatics"}])
    party.gm("condition Ana Blessed +2")
    controls = party["Ana"].controls
    assert (controls.main.label, controls.main.roll) == ("Climb up", "Acrobatics: d20 +0")
    assert controls.main.odds.startswith("Needs 11 (50%")
    assert "DC 13" in controls.working[0]
    assert "Blessed: +2 to the roll" in controls.working
    assert party.asked == ["Ana"]


def test_a_way_is_chosen_with_its_odds():
    party = Party(climber=["Ana", "Bo", "Cy"], section=FORK)
    controls = party["Ana"].controls
    assert controls.main.label == "Climb up by Pipe"
    assert [(way.cost, way.odds) for way in controls.choices] == [("free", "45%"), ("free", "55% with Acrobatics")]
    party.tap("Ana", "Go by Ivy")
    party.tap("Ana", total="14")
    assert party.session.state.climbers[0].way == "Ivy"
    assert party.session.state.climbers[0].height > 0


def test_an_attack_reaches_the_foe_that_was_shown_and_tells_nothing_of_its_armour():
    foes = [{"name": "Lurker", "hidden": True, "hp": 9}, {"name": "Spy", "alias": "Imp", "hp": 9, "ac": 17}]
    party = Party(foe=foes)
    attack = next(button for button in party["Ana"].controls.more if button.label == "Attack Imp")
    assert "AC" not in repr(attack)
    assert party.tap("Ana", "Attack Imp", blank="17").outcome == "done"
    assert (party.asked, party["Ana"].controls.words) == (["Ana"], "Ana rolls 17 to attack Imp, and hits.")
    party.wait(60)
    assert party.tap("Ana", blank="x").outcome == "refused"
    assert party.tap("Ana", blank="5").outcome == "done"
    assert [foe.damage for foe in party.session.state.foes] == [0, 5]


def test_a_double_a_late_or_a_replayed_tap_does_nothing():
    party = Party(section=[{"length": 60, "dc": 10}])
    tap = party.request("Ana", total="9")
    assert [party.phones.answer(tap).outcome for _ in range(2)] == ["done", "late"]
    party.submit(Undo())
    assert party.phones.answer(tap).outcome == "late"
    tap = party.request("Ana")
    party.gm("climb Ana 9")
    assert party.phones.answer(tap).outcome == "late"
    party.open(party.session)
    assert party.phones.answer(replace(tap, version=tap.version + 1)).outcome == "late"
    assert party.session.now.number == 1


@pytest.mark.parametrize("change", [Undo(), TypedLine("climb Ana 9")])
def test_a_delayed_tap_does_not_outlast_the_first_change_after_the_tap_before(change):
    party = Party(section=[{"length": 60, "dc": 10}])
    party.controller.listeners.append(lambda _: party.phones.seating())  # As it is sent to the pages.
    party.tap("Ana", total="9")
    delayed = party.request("Ana")
    party.submit(change)
    party.look()
    assert party.phones.answer(delayed).outcome == "late"


def test_a_friend_whose_catch_comes_second_does_nothing_and_reads_who_was_first():
    party = Party(section=[{"length": 60}])
    party.gm("end Ana", "end Bo", "letgo Ana")
    meant = party.request("Cy", "Roll to catch")
    party.tap("Bo", "Roll to catch", total="20")
    party.now += 0.5
    seat, before = party["Cy"], party.session.now
    landed = replace(meant, version=seat.version, button=seat.controls.main.id)
    assert seat.overtaken == "Bo got there first."
    for tap in (meant, landed):
        assert party.phones.answer(tap) == Receipt("late", "Bo got there first. Your tap did nothing.")
    assert party.session.now is before
    assert party.tap("Cy").outcome == "done"


def test_a_request_that_is_sent_again_gets_its_receipt_and_is_done_once():
    party = Party(["Ana"], section=[{"length": 60, "dc": 10}])
    for request in (Sit(1, "Bo", id="one"), party.request("Ana", total="9", id="two")):
        receipt = party.phones.answer(request)
        assert (receipt.outcome, party.phones.answer(request)) == ("done", receipt)
    assert party.session.now.number == 1


def test_a_typed_total_is_for_the_same_roll_until_that_is_made():
    party = Party(climber=["Ana", "Bo", "Cy"], section=FORK, clock=[{"name": "Alarm", "size": 6}])
    number = party["Ana"].roll_number
    party.tap("Ana", "Go by Ivy")
    party.gm("tick Alarm", "set way Ivy dc 15")
    assert party["Ana"].roll_number == number
    party.gm("climb Ana 13")
    assert party["Ana"].roll_number != number


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Bo", {"button": "next"}),
        ("Bo", {"button": "climb 1 0"}),
        ("Ana", {"button": "climb 1 0"}),
        *(("Ana", {"button": button}) for button in ("undo", "roll", "fall", "heal 0 0", "fly_speed 0 0", "")),
        *(
            ("Ana", {"button": "next", "total": total})
            for total in ("99", "9,9", "9/2", "float", "x", " ", "#", "1d20")
        ),
        ("Ana", {"button": "letgo 0 0", "total": "2"}),
        ("Ana", {"button": "act 0 0", "blank": " "}),
    ],
    ids=str,
)
def test_a_bad_tap_is_refused_and_changes_nothing(name, fields):
    party = Party()
    party.gm("set Ana damage 3")
    party.look()
    seat, before = party[name], (party.session.now, party.phones.seating())
    receipt = party.phones.answer(Tap(party.secrets[seat.ticket], seat.version, **fields))
    assert (receipt.outcome, bool(receipt.words)) == ("refused", True)
    assert (party.session.now, party.phones.seating(), party.controller.question) == (*before, None)


def test_saves_are_answered_at_the_same_time_in_any_order():
    party = Party(hazard=ROCKS)
    party.gm("hazard Rocks")
    assert party.asked == ["Ana", "Bo", "Cy"]
    assert "Look out!" in party["Cy"].controls.words
    taps = [party.request("Cy", total="3"), party.request("Ana", total="19"), party.request("Bo", total="12")]
    first = party.controller.question.id
    assert party.tap("Bo", total="99").outcome == "refused"
    assert [party.phones.answer(tap).outcome for tap in (taps[0], taps[0])] == ["done", "late"]
    assert (party.controller.question.id, party["Cy"].controls.words) == (first, "Waiting for Ana and Bo to roll.")
    party.phones.answer(taps[1])
    assert PlayersScene.of(party.session.save).card.name == "Bo"
    party.phones.answer(taps[2])
    assert [climber.damage for climber in party.session.state.climbers] == [0, 0, 3]


def test_the_gm_gives_the_rest_and_totals_that_are_in_outlast_a_restart():
    with closing(Session.begin(scene("5e", climber=HIGH, hazard=ROCKS), 1, Path("s.topout"))) as session:
        party = Party(session=session)
        party.gm("hazard Rocks")
        party.tap("Bo", total="3")
    with closing(Session.resume(Path("s.topout"))) as session:
        party = Party([], session=session)
        party.wait(60)
        assert party.asked == ["Ana", "Cy"]
        party.gm_replies(rolls=(20, 3))
        assert [climber.damage for climber in session.state.climbers] == [0, 3, 3]


def test_a_group_check_asks_the_others_and_keeps_the_starters_total_for_them():
    party = Party(section=[{"length": 20}, {"length": 30, "dc": 15, "together": "group"}])
    party.gm("end Ana")
    party.tap("Bo", total="17")
    assert party.asked == ["Ana", "Cy"]
    party.tap("Cy", total="4")
    party.tap("Ana", total="3")
    assert "1 of 3 succeeds" in party.news
    assert "Bo's climb from 20 ft: 17 against" in party.news


def test_a_phone_that_sleeps_or_was_never_there_holds_nobody_up():
    party = Party(["Ana", "Bo"], hazard=ROCKS)
    party.wait(60, awake=["Ana"])
    party.gm("hazard Rocks")
    assert party.asked == ["Ana"]
    party.wait(60)
    assert (party.controller.question, party.session.now.number) == (None, 1)


def test_with_table_dice_the_app_never_rolls_for_a_sleeper():
    party = Party(table_dice=True, hazard=ROCKS)
    party.gm("hazard Rocks")
    party.wait(60)
    assert len(party.controller.question.rolls) == 3


def test_the_gm_acts_for_a_seated_player_with_one_key_but_a_hold_check_is_theirs():
    party = Party(rules="combined")
    party.gm("climb Ana", "auto")
    party.gm("struck Bo 2")
    assert (party.asked, party["Bo"].controls.main.label) == (["Bo"], "Make your hold check")


def test_a_death_save_is_the_large_button():
    party = Party(climber=[{"name": "Ana", "hp": 9}, "Bo", "Cy"])
    party.gm("struck Ana 9")
    assert party["Ana"].controls.main.label == "Death save"
    party.tap("Ana", total="20")
    assert not party.session.state.climbers[0].down


def test_in_a_fight_at_the_goal_the_large_button_attacks():
    party = Party(["Ana"], climber=[{"name": "Ana", "height": "top"}], foe=[{"name": "Imp", "height": "top", "hp": 9}])
    assert [button.label for button in party["Ana"].controls.buttons[:2]] == ["Attack Imp", "End the turn"]


def test_whoever_can_catch_is_asked_with_the_risk_and_only_the_gm_lets_them_fall():
    party = Party(climber=[*HIGH[:2], "Cy"], section=[{"length": 60}])
    party.tap("Ana", "Let go")
    assert (party.asked, party["Ana"].controls.occasion) == (["Bo"], "fall")
    assert party["Bo"].controls.main.risk == "If you miss, you may fall too."
    party.tap("Bo", total="3")
    assert party["Bo"].controls.main.label == "Make your hold check"
    party.tap("Bo", total="20")
    party.wait(60)
    assert (party.asked, party.controller.question.kind) == ([], "fall")
    party.gm_replies("fall")
    assert [climber.height for climber in party.session.state.climbers] == [0, 20, 0]


GROUP = [{"length": 20}, {"length": 30, "dc": 15, "together": "group"}]


@pytest.mark.parametrize("keys", [{}, {"section": GROUP}], ids=["alone", "in a group"])
def test_a_player_can_correct_an_odd_total_and_nobody_waits(keys):
    party = Party(**keys)
    assert "Correct it" in party.tap("Ana", total="-5").words
    assert (party.asked, party.controller.question) == (["Ana"], None)
    assert party.tap("Ana", total="15").outcome == "done"


def test_a_total_that_the_dice_cannot_give_goes_to_the_gm_if_it_is_sent_again():
    party = Party()
    assert [party.tap("Ana", total="24").outcome for _ in range(2)] == ["refused", "done"]
    assert (party.asked, party["Ana"].controls.words) == ([], "The GM is checking a total.")


@pytest.mark.parametrize("seated", [["Ana"], ["Ana", "Bo", "Cy"]])
def test_an_impossible_total_that_starts_a_group_check_is_refused_and_not_saved(seated):
    party = Party(seated, section=GROUP)
    for _ in range(2):
        assert "cannot be 155" in party.tap("Ana", total="155").words
    assert (party.controller.question, party.session.save.pending()) == (None, None)


def test_a_reaction_that_was_typed_ahead_blocks_nobodys_roll():
    party, notices = Party(section=GROUP), []
    party.controller.listeners.append(lambda change: notices.append(change.notice))
    party.gm("climb Ana 15 float")
    assert party.tap("Bo", total="20").outcome == "done"
    party.wait(60)
    assert "2 of 3 succeed" in party.news or "3 of 3 succeed" in party.news
    assert "dropped. No fall is left" in notices[-1]


def test_a_bad_total_that_an_older_version_saved_is_asked_for_again():
    session = Session.unsaved(scene("5e", climber=HIGH, section=GROUP), 1)
    session.set_pending(replace(session.read("climb Ana"), asked_of=(0, 1), totals=((0, 155),)))
    party = Party(session=session)
    assert party.tap("Bo", total="20").outcome == "done"
    assert party.asked == ["Ana", "Bo"]


def test_paused_phones_have_no_buttons_and_are_asked_for_nothing():
    party = Party(hazard=ROCKS)
    tap, party.phones.is_paused = party.request("Ana"), True
    assert "paused" in party.phones.answer(tap).words
    party.gm("hazard Rocks")
    assert (party.asked, party.controller.question) == ([], None)


@pytest.mark.parametrize("is_taken_back", [False, True])
def test_a_ruling_that_meets_a_players_question_is_done_after_it(is_taken_back):
    party = Party()
    party.tap("Ana", "Let go")
    party.gm("note the bell rings", "set Cy damage 4")
    with pytest.raises(Refusal):
        party.gm("set Nobody damage 4")
    if is_taken_back:
        party.submit(Cancel(party.controller.question.id))
    else:
        party.tap("Bo", total="20")
    log = " ".join(entry.sentence for entry in party.session.save.log(party.session.now.log_end))
    assert ("the bell rings" in log, party.session.state.climbers[2].damage) == (True, 4)

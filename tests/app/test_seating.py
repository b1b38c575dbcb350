"""The GM's screen, while phones act. Their requests come as the sharing process would pass them on."""

from contextlib import asynccontextmanager

import pytest

from support.games import scene
from support.phones import HIGH, Pipe
from support.pilot import playing
from topout.climb.phone_messages import Sit
from topout.climb.session import Session
from topout.settings import load_settings
from topout.ui.base_app import OpenPlay

LET_THEM_ACT = "P<down><down><down><enter><escape>"
ROCKS = [{"name": "Rocks", "range": "1-5", "roll": "save", "dc": 12, "damage": 3}]


@asynccontextmanager
async def seated(**keys):
    async with playing(
        **{"rules": "5e", "roll_each": "move", "climber": HIGH, "section": [{"length": 90, "dc": 10}], **keys}
    ) as gm:
        phones = Pipe(gm)
        await gm.type(LET_THEM_ACT)
        for who, name in enumerate(("Ana", "Bo")):
            phones.secrets[who] = (await phones.send(Sit(who, name))).secret
        yield gm, phones


async def test_it_is_off_until_the_gm_switches_it_on_and_is_remembered():
    async with playing() as gm:
        phones = Pipe(gm)
        assert "can only watch" in (await gm.type("=")).notice
        assert phones.seating is None
        await gm.type(LET_THEM_ACT)
        assert (load_settings().players_act, phones.seat(0).name) == (True, "Ana")
        await gm.type(LET_THEM_ACT)
        assert (load_settings().players_act, phones.seating) == (False, None)
        assert (await phones.send(Sit(0, "Ana"))).outcome == "refused"


async def test_the_gm_is_told_of_a_newcomer_and_frees_their_seat():
    async with seated() as (gm, phones):
        assert (gm.notice, "2 seated" in gm.text) == ("A player has taken Bo's seat.", True)
        await gm.type(":seats<enter>")
        assert "seated, connected" in gm.text
        await gm.type("Ana<enter>")
        assert (await phones.tap(0, "next")).outcome == "not seated"


async def test_one_key_pauses_the_phones_even_while_a_roll_or_a_fall_is_asked():
    async with seated(hazard=ROCKS) as (gm, phones):
        await gm.type("=")
        assert "PHONES PAUSED" in gm.text
        assert (await phones.tap(0, "next")).outcome == "refused"
        for step in (":hazard Rocks<enter>", ":letgo Ana<enter>"):
            await gm.type(f"={step}")
            await phones.catch_up()
            assert phones.seat(1).controls.main
            await gm.type("=")
            assert (phones.seat(1).controls.main, bool(gm.screen.controller.question)) == (None, True)
            await gm.type("<escape>")


async def test_a_total_that_the_gm_is_typing_lands_though_another_player_answers_meanwhile():
    async with seated(hazard=ROCKS) as (gm, phones):
        await gm.type(":hazard Rocks<enter>1")
        await phones.tap(1, total="3")
        await gm.type("9<enter>")
        assert [climber.damage for climber in gm.state.climbers[:2]] == [0, 3]


async def test_nor_does_the_gms_total_for_that_player_land_on_the_next():
    async with seated(hazard=ROCKS) as (gm, phones):
        await gm.type("t:hazard Rocks<enter>19,3")
        await phones.tap(1, total="19")
        assert "Cy's Dexterity save" in (await gm.type("<enter>")).prompt
        phones.wait()
        await gm.type("19<enter>")
        assert [climber.damage for climber in gm.state.climbers] == [0, 0, 0]


async def test_a_note_that_a_players_fall_interrupts_is_kept():
    async with seated() as (gm, phones):
        await gm.type("Nloose ro")
        await phones.tap(0, "letgo 0 0")
        assert "Space lets it happen" in (await gm.type("ck<enter>")).prompt
        await phones.tap(1, total="22")
        assert gm.news == "Note: loose rock"


async def test_what_the_gm_began_for_one_climber_stays_with_them():
    async with seated() as (gm, phones):
        await gm.type("s7")
        await phones.tap(0, "end 0 0")
        await gm.type("<enter>")
        assert [climber.damage for climber in gm.state.climbers] == [7, 0, 0]
        phones.wait()
        await gm.type(":next 1")
        await phones.tap(1, "end 1 0")
        assert "not done" in (await gm.type("5<enter>")).notice
        assert [climber.height for climber in gm.state.climbers] == [20, 20, 20]


async def test_a_selection_that_the_gm_made_stays():
    async with seated() as (gm, phones):
        await gm.type("<up>")
        await phones.tap(0, "end 0 0")
        await gm.type("s4<enter>")
        assert [climber.damage for climber in gm.state.climbers] == [0, 0, 4]


async def test_a_selection_that_is_put_back_follows_the_turn_again():
    async with seated() as (gm, phones):
        await gm.type("<up><down>")
        await phones.tap(0, "end 0 0")
        assert gm.screen.desk.selected == 1


@pytest.mark.parametrize("keys", [" ", "15<enter>", "a", "u", "s4<enter>", "e", ":end<enter>"])
async def test_a_key_just_after_a_tap_has_ended_the_turn_is_dropped_and_says_so(keys):
    async with seated() as (gm, phones):
        await phones.tap(0, "end 0 0")
        phones.wait(0.2)
        before = gm.screen.controller.version
        assert (await gm.type(keys)).notice == "Ana acted just then, so that was not done."
        assert gm.screen.controller.version == before
        phones.wait()
        await gm.type(keys)
        assert gm.screen.controller.version != before


@pytest.mark.parametrize("keys", ["Na trap<enter>", ":struck Cy 4<enter>"])
async def test_a_ruling_that_cannot_have_been_meant_for_anybody_else_is_done_at_once(keys):
    async with seated() as (gm, phones):
        await phones.tap(0, "end 0 0")
        await gm.type(keys)
        assert gm.session.now.number == 2


async def test_space_neither_lets_fall_somebody_who_has_just_let_go_nor_plays_on_after_their_catch():
    async with seated() as (gm, phones):
        await phones.tap(0, "letgo 0 0")
        assert "Space lets it happen" in (await gm.type(" ")).prompt
        await phones.tap(1, total="22")
        assert (await gm.type(" ")).notice == "Bo acted just then, so that was not done."
        assert "Bo catches Ana" in gm.news


async def test_seats_go_on_to_the_next_wall():
    async with seated() as (gm, phones):
        ticket = phones.seat(1).ticket
        gm.app.post_message(OpenPlay(Session.begin(scene("5e", climber=["Bo", "Di"], roll_each="move"))))
        await gm.until(lambda: phones.seating.seats[:1] and phones.seat(0).name == "Bo")
        phones.secrets[0] = phones.secrets[1]
        assert (phones.seat(0).ticket, (await phones.tap(0, total="20")).outcome) == (ticket, "done")
        assert "Bo climbs" in gm.text


async def test_news_of_a_seat_gives_way_to_the_hints_at_a_players_next_step():
    async with seated() as (gm, phones):
        await phones.tap(0)
        assert gm.notice == ""

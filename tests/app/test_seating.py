"""The GM's screen, while phones act. Their requests come as the sharing process would pass them on."""

from contextlib import asynccontextmanager

from support.games import scene
from support.phones import HIGH
from support.pilot import playing
from topout.climb.phone_messages import Here, Sit, Tap
from topout.climb.phones import SECONDS_TO_REACT
from topout.climb.session import Session
from topout.settings import load_settings
from topout.ui.routes import OpenPlay
from topout.web.messages import Answer, Call, Seats, Status

LET_THEM_ACT = "P<down><down><down><enter><escape>"
ROCKS = [{"name": "Rocks", "range": "1-5", "roll": "save", "dc": 12, "damage": 3}]


class Phones:
    def __init__(self, gm):
        self.gm, self.told, self.secrets = gm, [], {}
        self.now, gm.app.phones._clock = 0.0, lambda: self.now
        gm.app.sharing.tell = self.told.append
        gm.app.share_status = Status("http://127.0.0.1:1/token/")

    def last(self, kind):
        return next(message for message in reversed(self.told) if isinstance(message, kind))

    def seat(self, who):
        return self.last(Seats).seating.seats[who]

    async def catch_up(self):
        await self.gm.until(lambda: self.last(Seats).seating == self.gm.app.phones.seating())

    async def send(self, request):
        self.gm.app.sharing.on_call(Call(0, request))
        await self.gm.settle()
        return self.last(Answer).receipt

    async def tap(self, who, button="", **typed):
        await self.catch_up()
        self.now += SECONDS_TO_REACT
        await self.send(Here(tuple(self.secrets.values())))
        seat = self.seat(who)
        return await self.send(Tap(self.secrets[who], seat.version, button or seat.controls.main.id, **typed))


@asynccontextmanager
async def seated(**keys):
    async with playing(**{"rules": "5e", "climber": HIGH, "section": [{"length": 90, "dc": 10}], **keys}) as gm:
        phones = Phones(gm)
        await gm.type(LET_THEM_ACT)
        for who, name in enumerate(("Ana", "Bo")):
            phones.secrets[who] = (await phones.send(Sit(who, name))).secret
        yield gm, phones


async def test_it_is_off_until_the_gm_switches_it_on_and_is_remembered():
    async with playing() as gm:
        phones = Phones(gm)
        assert "can only watch" in (await gm.type("=")).notice
        assert phones.told == []
        await gm.type(LET_THEM_ACT)
        assert (load_settings().players_act, phones.seat(0).name) == (True, "Ana")
        await gm.type(LET_THEM_ACT)
        assert (load_settings().players_act, phones.last(Seats).seating) == (False, None)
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
        await gm.type(":next 1")
        await phones.tap(1, "end 1 0")
        assert "not done" in (await gm.type("5<enter>")).notice
        assert [climber.height for climber in gm.state.climbers] == [20, 20, 20]


async def test_seats_go_on_to_the_next_wall():
    async with seated() as (gm, phones):
        ticket = phones.seat(1).ticket
        gm.app.post_message(OpenPlay(Session.begin(scene("5e", climber=["Bo", "Di"]))))
        await gm.until(lambda: phones.last(Seats).seating.seats[:1] and phones.seat(0).name == "Bo")
        phones.secrets[0] = phones.secrets[1]
        assert (phones.seat(0).ticket, (await phones.tap(0, total="20")).outcome) == (ticket, "done")
        assert "Bo climbs" in gm.text


async def test_news_of_a_seat_gives_way_to_the_hints_at_a_players_next_step():
    async with seated() as (gm, phones):
        await phones.tap(0)
        assert gm.notice == ""

"""What a real browser draws of the card and the buttons, at a sample of the steps of random scenes."""

import re

import pytest
from playwright.sync_api import expect

from support.evenings import moments
from support.games import GAMES
from support.phones import Party
from support.web import PHONE, TV, serving
from topout.climb.players import PlayersScene
from topout.web.sharing import Seats


def show_seats(server, page, party, name):
    """The page is given that seat's secret, as if it had taken the seat."""
    seats = [[party[name].ticket, party.secrets[party[name].ticket]]]
    page.evaluate("(seats) => localStorage.setItem('seats', JSON.stringify(seats))", seats)
    server.save_path = party.session.path
    server.hear(Seats(party.phones.seating()))
    page.reload()


def expect_card(page, card):
    expect(page.locator("#turn .lead > :first-child")).to_have_text(card.lead)
    expect(page.locator("#turn .name")).to_have_text(card.name)
    expect(page.locator("#turn .task")).to_have_text(f"{card.task} {card.requirement}")
    expect(page.locator("#turn .options li")).to_have_text(list(card.options))


@pytest.fixture(scope="module")
def tv(lasting_server, open_lasting_page):
    return open_lasting_page(lasting_server.addresses[0], TV)


@pytest.fixture(scope="module")
def phone(lasting_server, open_lasting_page):
    return open_lasting_page(lasting_server.addresses[0], PHONE)


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_the_tv_and_a_phone_draw_the_card(lasting_server, tv, phone, seed):
    for number, party in enumerate(moments(seed, on_disk=True)):
        if not number:
            show_seats(lasting_server, phone, party, "Ana")
        if number % 4 or (party.controller.question and party.controller.question.kind == "doubt"):
            continue
        lasting_server.hear(Seats(party.phones.seating()))
        shown, seat = PlayersScene.of(party.session.save), party["Ana"]
        expect_card(tv, shown.card)
        expect_card(phone, shown.own_cards[seat.who])
        buttons = [*filter(None, [seat.controls.main]), *seat.controls.choices]
        expect(phone.locator("#controls .buttons b")).to_have_text([button.label for button in buttons])


def test_a_paused_phone_is_not_told_that_it_is_their_turn(lasting_server, phone, climb):
    party = Party(["Ana"], session=climb(rules="5e", climber=["Ana", "Bo"]))
    show_seats(lasting_server, phone, party, "Ana")
    expect(phone.locator("#turn.yours .lead")).to_contain_text("Your turn")
    party.phones.is_paused = True
    lasting_server.hear(Seats(party.phones.seating()))
    expect(phone.locator("#turn .lead")).to_contain_text("Whose turn")
    expect(phone.locator("body")).not_to_contain_text("Your turn")


@pytest.mark.parametrize("viewport", [TV, {"width": 1280, "height": 720}], ids=str)
def test_a_crowd_keeps_its_badges_and_its_warnings_whole(open_page, climb, viewport):
    crowd = [{"name": f"Climber {number}", "hp": 5, "height": 60} for number in range(20)]
    session = climb(
        *["say Wind."] * 3,
        "climb 'Climber 0' 20",
        rules="5e",
        roll_each="move",
        climber=crowd,
        section=[{"length": 200}],
    )
    with serving(session.path) as server:
        page = open_page(server.addresses[0], viewport)
        expect(page.locator("#creatures .badge:visible")).to_have_count(20)
        warnings = page.locator("#creatures .foremost:visible")
        expect(warnings).to_have_text([re.compile(r"^\d+% to fall, >99% fatal$")] * 20)
        assert warnings.evaluate_all("(all) => all.every((one) => one.scrollWidth <= one.clientWidth)")

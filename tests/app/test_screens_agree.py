"""At every step, the GM's prompt, the TV and each phone name the same creature, the same roll and the same choice.

`AGREEING_SCENES` is the number of random scenes. tests/web/test_page_agrees.py checks what the page really draws.
"""

import os
import re

import pytest

from support.evenings import moments
from topout.climb.players import PlayersScene
from topout.render.panels.players_view import turn_panel
from topout.render.panels.prompt import hint_row, sentence_row
from topout.render.panes import Size
from topout.render.text import plain
from topout_rules import Table
from topout_rules.autoplay.sensible import foes_all_wait
from topout_rules.view.climb import view_of

SCENES = int(os.environ.get("AGREEING_SCENES", "30"))
KEYS, WIDE = {"next": "space", "roll": "r"}, 600


@pytest.mark.parametrize("seed", range(SCENES))
def test_the_screens_agree(seed):
    for party in moments(seed):
        scene, question = PlayersScene.of(party.session.save), party.controller.question
        phones = {seat.who: seat.controls for seat in party.phones.seating().seats if seat.ticket}
        if question and question.kind == "doubt":
            if not any(phone.buttons for phone in phones.values()):
                continue
            question = None  # The GM's own slip may be in a secret step, so the players are shown nothing of it.
        terminal = " ".join(map(plain, turn_panel(scene, Size(WIDE, 12)).rows))
        card = scene.card
        assert all(words in terminal for words in (card.name, card.task, card.requirement, *card.options))
        for who, phone in phones.items():
            is_called = scene.own_cards[who].call and who not in scene.falling
            assert phone.buttons or not is_called
            assert phone.occasion == scene.own_cards[who].occasion
        if not question:
            agree_on_the_turn(party.session.state, scene, phones)
        elif question.kind == "fall":
            agree_on_the_fall(question, scene, phones)
        elif question.kind == "result":
            labels = [option.label for option in question.options]
            assert (card.who, card.task, list(card.options)) == (question.options[0].who, question.title, labels)
            for who, phone in phones.items():
                assert [button.label for button in phone.buttons] == (labels if who == card.who else [])
        elif question.kind == "damage":
            assert (card.who, card.lead) == (question.who, f"{card.name}'s damage")
            assert question.title.startswith(card.lead)
            assert [who for who, phone in phones.items() if phone.buttons] == [who for who in phones if who == card.who]
        else:
            agree_on_the_rolls(question, scene, phones, party.session.state.hide_targets)


def agree_on_the_turn(state, scene, phones):
    table, view, card = Table(state), view_of(state), scene.card
    prompt, said = view.prompt, plain(sentence_row(view, KEYS, WIDE))
    wanted = [who for who, phone in phones.items() if phone.main]
    if table.over:
        assert (card.lead, wanted) == ("The end", [])
    elif prompt.who is not None and table[prompt.who].foe:
        assert (card.name, card.task, wanted) == (table[prompt.who].foe.seen_as, "The GM's turn", [])
    elif foes_all_wait(table) or table.state.hide_targets:  # What the GM would have them do then tells of a secret.
        assert prompt.who in (None, card.who) or table.active is None
        assert card.who is None or wanted == [who for who in phones if who == card.who]
        if prompt.offer and prompt.offer.name == "climb" and not prompt.ways and prompt.who in wanted:
            main = phones[prompt.who].main
            assert not main.label.startswith("Climb") or bool(main.roll) == bool(prompt.offer.roll)
    elif prompt.who is None:
        assert (card.who, card.name, wanted) == (None, prompt.phrase, list(phones))
    else:
        assert (card.who, card.name, card.task) == (prompt.who, prompt.name, prompt.phrase)
        assert said.startswith(card.name)
        assert card.requirement == (prompt.requirement or prompt.outlook)
        assert ("which way?" if prompt.ways else card.task) in said
        assert wanted == [who for who in phones if who == prompt.who]
        if prompt.who in phones:
            agree_on_the_choice(view, card, phones[prompt.who])


def agree_on_the_choice(view, card, phone):
    prompt, hints = view.prompt, plain(hint_row(view, KEYS, WIDE))
    if prompt.ways:
        assert [f"{way.target}: {way.odds}" for way in prompt.ways] == list(card.options)
        assert [(f"Go by {way.target}", way.odds) for way in prompt.ways] == [
            (button.label, button.odds) for button in phone.choices
        ]
        assert all(way.target in hints and way.target not in card.task for way in prompt.ways)
    elif prompt.group:
        assert len(card.options) == len(prompt.group)
        assert any(line.startswith(card.name) and phone.main.roll in line for line in card.options)
    elif prompt.needs:
        assert phone.main.odds == card.requirement
        roll = re.sub(r" at [0-9.]+ (m|ft)$", "", card.task)  # A hard move further on has its place.
        assert roll.endswith(phone.main.roll.rpartition(": ")[2])
    elif card.task == "can attack":
        assert phone.main.label.startswith("Attack")


def agree_on_the_rolls(question, scene, phones, hide_targets):
    card = scene.card
    assert card.who == question.who
    assert {who for who, phone in phones.items() if phone.main} == {roll.who for roll in question.rolls} & set(phones)
    for roll in question.rolls:
        own = scene.own_cards[roll.who]
        dice = own.task.rpartition(": ")[2]
        assert roll.name in " ".join([card.name, card.task, *card.options])
        assert roll.task.startswith(dice)
        assert hide_targets or roll.task.endswith(own.requirement)
        if roll.who in phones:
            assert phones[roll.who].main.roll.endswith(dice)
            assert phones[roll.who].main.odds == own.requirement


def agree_on_the_fall(question, scene, phones):
    assert scene.card.name == question.title
    assert question.stakes.startswith(scene.card.task)
    players_options = [option for option in question.options if option.who is not None]
    assert all(option.label in " ".join(scene.card.options) for option in players_options)
    for who, phone in phones.items():
        assert {button.id for button in phone.buttons} == {one.id for one in players_options if one.who == who}

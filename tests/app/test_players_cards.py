"""What the players are told in words, on their terminal screen and in their log."""

import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from support.games import scene
from support.saves import play_lines
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.render.panels.players_view import players_panes, turn_panel
from topout.render.panes import Size, flatten
from topout.render.text import plain
from topout.storage.records import Attempt
from topout_rules import Question, Table, parse
from topout_rules.core.questions import Reaction

PARTY = [{"name": name, "height": 30, "hp": 40} for name in ("Ana", "Bo")]
CLOCKS = [{"name": "Alarm", "size": 4, "ticks": 1}, {"name": "Trap", "size": 4, "hidden": True}]
FORK = [{"length": 30}, {"length": 60, "name": "Mortar", "way": [{"name": "Ivy"}, {"name": "Pipe"}]}]


def played(*lines, **keys):
    keys = {"rules": "5e", "roll_each": "move", "climber": PARTY, "section": FORK, "clock": CLOCKS} | keys
    return play_lines(Session.unsaved(scene(**keys), 1), *lines)


def screen(shown, size=(120, 40)):
    return "\n".join(map(plain, flatten(players_panes(shown, Size(*size)), Size(*size))))


def waiting(session, line, *answers):
    command, typed = parse(Table(session.state), line)
    with suppress(Question):
        session.take(Attempt(command, (*typed, *answers), table_dice=True, decisions=True))
    return PlayersScene.of(session.save)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_screen_has_clocks_text_to_read_aloud_and_the_next_climber(size):
    text = screen(PlayersScene.of(played("say A bell rings.").save), size)
    assert "Alarm ■··· 1/4" in text
    assert "Trap" not in text
    assert text.count("A bell rings.") == 2
    assert "Next climber: Bo" in text


def test_the_screen_has_ways_conditions_and_dying():
    lines = ("way Ana Ivy", "condition Ana Poisoned", "set Bo height 0", "set Bo damage 40")
    party = screen(PlayersScene.of(played(*lines).save), (160, 50)).partition("Party")[2].partition("Latest")[0]
    assert all(words in party for words in ("on Ivy", "Poisoned", "dying"))


def test_the_screen_says_what_was_taken_back_and_that_it_is_out_of_date():
    shown = PlayersScene.of(played("say Oops.").save)
    text = screen(replace(shown, news=(), taken_back=shown.news, is_behind=True))
    assert "Taken back: Oops." in text
    assert "Out of date" in text


def test_the_screen_gives_the_scenes_ending():
    card = turn_panel(PlayersScene.of(played("finish The guards have you").save), Size(60, 8))
    assert "The guards have you" in map(str.strip, map(plain, card.rows))


def test_somebody_who_is_carried_has_no_odds_of_climbing():
    scene = PlayersScene.of(played("carry Bo by Ana").save)
    assert scene.view.creature(1).cells[1].text == "carried"
    assert not scene.own_cards[1].requirement


def test_a_wipe_is_no_success():
    shown = PlayersScene.of(played("set Ana damage 40", "set Bo damage 40", rules="unbound").save)
    assert (shown.news[-1].kind, shown.news[-1].headline) == ("harm", "The climb is over, with 2 climbers down")
    assert not any("good" in span.ink for row in turn_panel(shown, Size(60, 8)).rows for span in row)


def test_a_fall_is_still_the_news_while_a_friend_rolls_to_catch():
    assert "A roll in the fall" in screen(waiting(played(), "letgo Bo", Reaction("catch", 0)))


@pytest.mark.parametrize("hide_targets", [False, True])
def test_a_falls_options_have_their_risk_and_the_reroll(hide_targets):
    session = played(section=[{"length": 90, "dc": 12}], hide_targets=hide_targets)
    catch, *apart = waiting(session, "climb Ana 3").card.options
    assert catch.endswith("may fall too)")
    assert ("%" in catch) != hide_targets
    assert apart == [
        "If somebody has it: Feather Fall (lands unhurt)",
        "If Ana has it: Heroic Inspiration (for that climb)",
    ]


def test_a_crowd_of_catchers_leaves_the_other_options_in_sight():
    crowd = [{"name": f"C{number}", "height": 30} for number in range(20)]
    shown = waiting(played(climber=crowd), "letgo C0")
    assert all(shown.own_cards[who].options[0].startswith(f"C{who} catches") for who in range(1, 20))
    assert all(words in screen(shown, (80, 24)) for words in ("C1 catches", "15 more could catch", "Feather Fall"))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("set Bo athletics 7", "Bo is changed by the GM."),
        ("set Bo height 45", "Bo is moved to 45 ft."),
        ("rename Bo Bob", "Bo is now called Bob."),
        ("set clock Alarm size 6", "Alarm stands at 1 of 6."),
        ("set section 2 dc 18", "Mortar changes."),
        ("set section 2 angle 100", "Mortar changes."),
        ("set way Ivy dc 9", "Ivy changes on Mortar."),
        ("set scene weather rain", "The GM changes the scene."),
    ],
)
def test_the_editors_words_are_for_the_gm_alone(line, told):
    session = played("end Ana", line)
    assert re.search(r": [\w ]+ now ", session.now.entries[0].sentence)
    assert PlayersScene.of(session.save).news[0].sentence == told


def test_the_screen_names_everybody_who_is_to_roll():
    text = screen(waiting(played(), "check party on stealth 12"))
    assert "Ana and Bo. Stealth check" in text
    assert all(f"{name} · Stealth: d20 +0. Needs 12" in text for name in ("Ana", "Bo"))


@pytest.mark.parametrize("size", [(50, 16), (64, 28)])
def test_a_text_that_is_too_long_for_the_card_turns_its_pages_and_begins_again(size):
    words = [f"w{number}" for number in range(390)]
    shown = PlayersScene.of(played(f"say {' '.join(words)}").save)
    pages = [" ".join(map(plain, turn_panel(shown, Size(*size), seconds).rows)) for seconds in range(0, 300, 10)]
    assert re.findall(r"\bw[0-9]+", " ".join(dict.fromkeys(pages))) == words
    assert pages[0] == pages[1]
    assert pages[0] in pages[pages.index(next(page for page in pages if words[-1] in page)) :]

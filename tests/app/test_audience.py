"""What the players' screens are told as they follow a climb."""

from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path

import msgspec
import pytest

from support.games import scene
from support.saves import block_the_saves_folder, play_lines
from topout.climb.players import Audience, PlayersScene
from topout.climb.session import Session
from topout.export import ExportRequest, export
from topout.storage.records import Attempt
from topout.storage.save_file import SaveFile
from topout_rules import Entry, Question, Refusal, Table, parse

PARTY = [{"name": name, "height": 12, "hp": 40} for name in ("Ana", "Bo", "Cy")]
LURKER = {"name": "Lurker", "hidden": True, "height": 20}


class Followed:
    def __init__(self, path="climb.topout", **keys):
        self.session = Session.begin(scene(**{"climber": PARTY} | keys), 1, Path(path))
        self.audience = Audience(Path(path))
        self.scene = self.audience.poll()

    def after(self, *lines):
        for line in lines:
            self.session.do(line)
            self.look()
        return self.look()

    def look(self):
        self.scene = self.audience.poll() or self.scene
        return self.scene

    def close(self):
        self.session.close()
        self.audience.close()


@pytest.fixture
def game():
    with closing(Followed()) as followed:
        yield followed


def scene_after(*lines, **keys):
    return PlayersScene.of(play_lines(Session.unsaved(scene(**{"climber": PARTY} | keys), 1), *lines).save)


def words(entries):
    return " ".join(entry.sentence for entry in entries)


def test_an_undo_says_what_was_taken_back_and_a_redo_is_news(game):
    fall, climb = words(game.after("letgo Bo").news), words(game.after("climb Ana 20").news)
    for lost in (climb, fall):
        undone = game.after("undo")
        assert (words(undone.taken_back), undone.news) == (lost, ())
    redone = game.after("redo")
    assert (redone.taken_back, words(redone.news)) == ((), fall)


def test_a_restore_takes_back_the_line_that_it_leaves(game):
    left = words(game.after("letgo Bo", "undo", "climb Ana 20").news)
    assert words(game.after("restore").taken_back) == left


def test_a_cancelled_fall_is_taken_back(game):
    game.after("climb Ana 20")
    with suppress(Question):
        game.session.take(Attempt(*parse(Table(game.session.state), "letgo Bo"), decisions=True))
    assert game.look().falling == (1,)
    game.session.cancel_question()
    assert (words(game.look().taken_back), game.look().news) == ("Bo lets go.", ())


def test_the_next_wall_takes_nothing_back():
    with closing(Audience()) as audience:
        for title, lines in (("First", ["climb Ana 20"]), ("Second", [])):
            with closing(play_lines(Session.begin(scene(title=title), 1), *lines)):
                assert audience.poll().taken_back == ()


def test_secret_steps_and_their_undoing_change_nothing_that_is_sent():
    with closing(Followed("a.topout")) as plain, closing(Followed("b.topout", foe=[LURKER])) as secretive:
        for line, with_secrets in (
            ("climb Ana 20", ["climb Ana 20", "note A trap", "undo", "move Lurker 3"]),
            ("end Ana", ["end Ana", "note Another"]),
            ("undo", ["undo", "undo", "undo", "note After all"]),
        ):
            sent = {msgspec.json.encode(plain.scene), msgspec.json.encode(plain.after(line))}
            assert {msgspec.json.encode(secretive.after(one)) for one in with_secrets} <= sent
            assert secretive.scene == plain.scene


def test_no_dice_give_a_withheld_target_away():
    def sent(target):
        keys = {"rules": "5e", "roll_each": "move", "hide_targets": True, "section": [{"length": 600, "dc": target}]}
        with closing(Followed(f"{target}.topout", **keys)) as twin:
            return [msgspec.json.encode(twin.after(line)) for line in ("climb Ana 21", "letgo Bo", "undo", "undo")]

    assert sent(11) == sent(14)


def test_a_fall_outlasts_the_end_of_the_log_however_many_secrets_follow():
    chatter = [f"say Line {number}" for number in range(305)]
    plain = scene_after("letgo Bo", *chatter)
    assert "Bo falls" in words(plain.earlier)
    assert "Bo falls" not in words(plain.entries)
    assert scene_after("letgo Bo", "letgo Lurker", *chatter, foe=[LURKER]) == plain


def test_the_next_climber_is_found_in_the_next_round_and_is_never_carried():
    assert scene_after().card.footer == ("Next climber: Bo",)
    assert scene_after("end Ana", "end Bo").card.footer == ("Next climber: Ana",)
    assert scene_after("carry Bo by Ana").card.footer != ("Next climber: Bo",)


def test_a_lost_save_is_marked_until_it_is_back(game):
    game.session.path.rename("aside")
    assert game.look().is_behind
    Path("aside").rename(game.session.path)
    assert not game.look().is_behind


def test_steps_that_are_not_saved_are_marked_until_they_are(game, monkeypatch):
    def full_disk(*_):
        raise Refusal("The disk is full.")

    block_the_saves_folder()
    with monkeypatch.context() as patched:
        patched.setattr(SaveFile, "_commit", full_disk)
        assert game.after("climb Ana 20").is_behind
    game.session.check_save()
    assert not game.look().is_behind
    assert "Ana climbs" in words(game.look().news)


@pytest.mark.parametrize(
    ("lines", "keys", "title", "text"),
    [
        ((), {}, "Your next climb", "2d10"),
        (("end Bo",), {}, "Your next climb", "2d10"),
        ((), {"goal": "bottom"}, "Your next descent", "2d10"),
        (("carry Bo by Ana",), {}, "You are carried", "By Ana"),
        (("set Bo hands_free false",), {}, "You cannot climb yet", "hands are full"),
        (("set Bo height 30",), {"section": [{"length": 30}]}, "You are at the top", ""),
        (("set Bo damage 40",), {}, "You are down", ""),
        (("set Bo height 0", "set Bo damage 40"), {"rules": "5e"}, "You are dying", "Bo is dying"),
    ],
)
def test_a_players_outlook_is_true(lines, keys, title, text):
    outlook = scene_after(*lines, **keys).own_cards[1]
    assert outlook.lead == title
    assert text in outlook.task
    assert bool(outlook.requirement) == title.startswith("Your next")


def test_a_restore_does_not_take_back_what_is_true_on_both_lines(game):
    game.after("end Cy", "letgo Bo float", "undo", "undo", "letgo Bo float")
    restored = game.after("restore")
    assert restored.taken_back == ()
    assert "Bo floats down" in words(restored.card.news)


def test_an_undo_takes_back_a_sentence_that_came_twice(game):
    assert words(game.after("say Wind.", "say Wind.", "undo").taken_back) == "Wind."
    assert game.scene.card.news == game.scene.own_cards[0].news == ()


def test_a_players_own_results_come_first_then_harm_then_rolls():
    news = [
        Entry("harm", "Bo is hit.", who=(1, -1)),
        Entry("act", "Ana chooses Pipe.", who=(0,)),
        Entry("climb", "Ana climbs.", who=(0,)),
        Entry("foe", "Bo is missed.", who=(1, -1)),
        *(Entry("harm", f"Cy is hit {times}.", who=(2, -1)) for times in range(4)),
        Entry("round", "Round 2 begins."),
    ]
    scene = scene_after().with_news(news)
    assert words(scene.own_cards[0].news) == "Ana climbs. Cy is hit 2. Cy is hit 3."
    assert words(scene.own_cards[1].news) == "Bo is hit. Bo is missed. Cy is hit 3."
    assert words(scene.own_cards[2].news) == "Cy is hit 0. Cy is hit 1. Cy is hit 2. Cy is hit 3."
    assert scene.card.more_news == "Cy is hit 0. Bo is hit. Ana climbs. Bo is missed. Ana chooses Pipe."


def test_an_event_that_came_twice_displaces_no_roll():
    news = [Entry("event", "Crash!", headline="Crash"), Entry("climb", "Ana climbs.", who=(0,))] * 2
    assert words(scene_after().with_news(news).card.news) == "Crash! Ana climbs. Ana climbs."


def test_a_group_checks_verdict_is_on_every_card():
    party = [{"name": name} for name in "ABCDEF"]
    scene = scene_after("climb A", rules="5e", climber=party, section=[{"length": 30, "dc": 12, "together": "group"}])
    for card in (scene.card, *scene.own_cards.values()):
        assert sum(entry.is_verdict for entry in card.news) == 1
    assert all(card.news[0].rolls[0].who == who for who, card in scene.own_cards.items())


@pytest.mark.parametrize("disguise", ["set {} alias Merchant", "rename {} Merchant"])
@pytest.mark.parametrize("last", ["round", "remove {}", "set {} hidden yes"])
def test_no_screen_replay_or_export_has_a_name_that_is_now_secret(disguise, last):
    def given_out(name):
        lines = ["end Ana", f"add foe {name} height 12 hp 30 chases", f"hit Bo {name} 3", f"attack {name} Bo 19 2"]
        lines += [f"shove Cy {name} 1", disguise.format(name)]
        session = play_lines(Session.unsaved(scene(rules="5e", climber=PARTY), 1), *lines)
        save = play_lines(session, last.format(session.state.foes[0].name)).save
        given = [msgspec.json.encode(PlayersScene.of(save))]
        for kind in ("md", "json", "cast", "html"):
            list(export(ExportRequest(save, kind, players=True, full=True), out := BytesIO()))
            given.append(out.getvalue())
        return given

    doppelganger = given_out("Doppelganger")
    assert doppelganger == given_out("Bandit")
    assert all(b"Merchant appears" in given and b"u0002" not in given for given in doppelganger)

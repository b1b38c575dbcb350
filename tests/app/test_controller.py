"""The live climb with no screen, and the screen that follows it."""

from contextlib import closing
from pathlib import Path
from time import monotonic

import msgspec
import pytest

from support.games import GAMES, scene
from support.phones import Party
from support.pilot import playing
from support.saves import history, play_lines
from topout.climb.controller import SECONDS_TO_REACT, Controller
from topout.climb.intents import GM, Cancel, Next, Redo, Reply, Restore, Take, TypedLine, Undo, Warned
from topout.climb.session import Session
from topout.storage.save import Save
from topout.storage.save_file import SaveFile
from topout_rules import Refusal, Table
from topout_rules.view.offers import players_offers
from topout_rules.view.players import public_state

JsonIntent = Next | Take | Reply | Cancel | Undo | Redo | Restore | TypedLine
ANA, BO = 0, 1
HIGH = [{"name": "Ana", "height": 20, "hp": 300}, {"name": "Bo", "height": 20, "hp": 300}]


def through_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Remote:
    """Knows the climb only from the JSON that it is sent at each signal, and answers only in JSON."""

    def __init__(self, session=None, table_dice=True, **keys):
        self.controller = Controller(session or Session.unsaved(scene(**{"climber": HIGH, **keys}), 1), table_dice)
        self.signals = 0
        self.controller.listeners.append(self._receive)
        self.controller.open()

    def _receive(self, change):
        climb, table = self.controller, Table(self.controller.session.state)
        self.signals += 1
        self.notice, self.version, self.question = through_json([change.notice, climb.version, climb.question])
        self.active, self.finished = through_json([table.active, table.finished])

    def offers(self, who):
        return {offer.name: offer.id for offer in players_offers(Table(public_state(self.state)), who)}

    def send(self, who, kind, version=None, **more):
        message = msgspec.json.encode([who, {"type": kind, **more}, version or self.version])
        return self.controller.submit(*msgspec.json.decode(message, type=tuple[int | str, JsonIntent, int]))

    def reply(self, who, option="", **more):
        return self.send(who, "reply", question=self.question["id"], option=option, **more)

    @property
    def state(self):
        return self.controller.session.state


@pytest.mark.parametrize("rules", GAMES)
def test_a_whole_scene_is_played_through_json(rules):
    remote, asked = Remote(rules=rules, section=[{"length": 25, "angle": 60}]), set()
    assert remote.send(ANA, "take", offer=remote.offers(ANA)["letgo"])
    for _ in range(2000):
        if question := remote.question:
            asked.add(question["kind"])
            way = question["options"][0]
            assert remote.reply(GM if way["who"] is None else way["who"], way["id"])
        elif remote.finished:
            break
        elif (offer := remote.offers(remote.active).get("climb")) and rules != "artifact":
            assert remote.send(remote.active, "take", offer=offer)
        else:
            assert remote.send(GM, "next")
    assert remote.finished
    assert asked == {"roll", "fall"}


def test_each_way_out_of_a_fall_is_an_option_with_an_id():
    remote = Remote(rules="pf2e", table_dice=False)
    remote.send(ANA, "next", rolls=[{"type": "Sum", "total": 6, "first": 1}])
    ways = {way["id"]: way["who"] for way in remote.question["options"]}
    assert ways.items() >= {"grab 0": ANA, "catch 1": BO, "reroll": None, "fall": None}.items()
    for who, way in [(ANA, "catch 1"), (BO, "grab 0"), (ANA, "fall"), (ANA, "reroll"), (ANA, ""), (BO, "fly")]:
        with pytest.raises(Refusal, match="somebody else"):
            remote.reply(who, way)
    assert remote.reply(BO, "catch 1", rolls=[{"type": "Sum", "total": 22, "first": 20}])
    assert (remote.question, remote.state.climbers[ANA].height) == (None, 20)


def test_an_unlikely_total_is_put_to_the_gm():
    remote = Remote(rules="5e", roll_each="move")
    with pytest.raises(Refusal, match="send it again"):
        remote.send(ANA, "next", rolls=[24])
    remote.send(ANA, "next", rolls=[24], insists=True)
    assert (remote.question["kind"], remote.question["doubted"]) == ("doubt", 24)
    with pytest.raises(Refusal):
        remote.reply(ANA, rolls=[24])
    assert remote.reply(GM, rolls=[24])
    assert remote.state.climbers[ANA].height > 20


def test_an_intent_for_a_step_or_a_question_that_has_passed_does_nothing():
    remote = Remote()
    first = remote.version
    remote.send(ANA, "next")
    question = remote.question["id"]
    remote.send(GM, "cancel", question=question)
    remote.send(ANA, "next")
    signals = remote.signals
    assert not remote.send(ANA, "reply", question=question, rolls=[15])
    assert not remote.send(GM, "cancel", question=question)
    assert remote.signals == signals
    remote.reply(ANA, rolls=[15])
    remote.send(GM, "undo")
    assert not remote.send(ANA, "next", version=first, rolls=[15])
    assert remote.controller.session.now.number == 0


@pytest.mark.parametrize(
    ("who", "kind", "more"),
    [
        *((ANA, kind, {}) for kind in ("undo", "redo", "restore")),
        (ANA, "line", {"line": "reroll"}),
        (ANA, "line", {"line": "climb Ana 20"}),
        (BO, "next", {}),
        (BO, "take", {"offer": "climb 1 0"}),
        (ANA, "take", {"offer": "climb 1 0"}),
        (ANA, "next", {"creature": BO}),
        (ANA, "take", {"offer": "heal 0 0", "blank": "9"}),
        (ANA, "take", {"offer": "letgo 0 0", "rolls": [2]}),
        (ANA, "next", {"rolls": [15, 15]}),
        (ANA, "next", {"rolls": [{"type": "Reaction", "name": "fall"}]}),
        (-1, "next", {}),
        (7, "next", {}),
        ("Ana", "next", {}),
    ],
)
def test_a_player_acts_only_for_their_own_climber_on_their_turn(who, kind, more):
    remote = Remote(foe=[{"name": "Imp"}])
    before = remote.state
    with pytest.raises(Refusal):
        remote.send(who, kind, **more)
    assert (remote.state, remote.signals) == (before, 1)


def test_undo_redo_restore_reroll_lines_and_saving_all_signal():
    remote = Remote(table_dice=False)
    with closing(remote.controller.session) as session:
        remote.send(GM, "line", line="climb Ana 15")
        remote.send(GM, "line", line="reroll", rolls=[16])
        remote.send(GM, "undo")
        assert remote.notice.startswith("Undone: Reroll!")
        remote.send(GM, "redo")
        remote.send(GM, "undo")
        remote.send(GM, "line", line="note aside")
        remote.send(GM, "restore")
        remote.controller.save_as(Path("here.topout"))
        assert (remote.signals, session.now.typed, session.path.name) == (9, "reroll", "here.topout")


def test_a_question_outlasts_a_restart_and_an_answer_from_before_it_does_not():
    with closing(Session.begin(scene(climber=HIGH), 1, Path("s.topout"))) as session:
        before = Remote(session)
        before.send(GM, "line", line="letgo Ana")
        with pytest.raises(Refusal, match="question is open"):
            before.send(GM, "next")
    with closing(Session.resume(Path("s.topout"))) as session:
        after = Remote(session)
        assert after.question["options"] == before.question["options"]
        assert not after.send(GM, "reply", version=before.version, question=before.question["id"], option="fall")


@pytest.mark.parametrize(
    ("lines", "kind", "secret"),
    [
        (["set Imp hidden yes"], "undo", "Imp"),
        (["set Imp alias Rat"], "undo", "Imp"),
        (["set Imp name Rat"], "undo", "Imp"),
        (["remove Imp"], "undo", "Imp"),
        (["end Ana", "set Imp alias Rat"], "undo", "Imp"),
        (["set clock Doom hidden yes"], "undo", "the Doom clock"),
        (["set Wolf hidden no", "undo"], "redo", "Wolf"),
        (["set Wolf hidden no", "undo", "note not yet"], "restore", "Wolf"),
    ],
    ids=str,
)
def test_a_step_back_or_forward_that_would_reveal_a_secret_asks_first(lines, kind, secret):
    keys = {"foe": [{"name": "Imp"}, {"name": "Wolf", "hidden": True}], "clock": [{"name": "Doom", "size": 4}]}
    remote = Remote(play_lines(Session.unsaved(scene(**keys), 1), *lines))
    before = remote.state
    with pytest.raises(Warned, match=f"would show the players {secret}[.]"):
        remote.send(GM, kind)
    assert remote.state is before
    remote.send(GM, kind, insists=True)
    assert remote.state == play_lines(Session.unsaved(scene(**keys), 1), *lines, kind).state


@pytest.mark.parametrize("line", ["remove Imp", "set Wolf hp 3", "set Wolf hidden no", "end Bo"])
def test_no_other_undo_asks(line):
    foes = [{"name": "Imp"}, {"name": "Wolf", "hidden": True}]
    assert Remote(play_lines(Session.unsaved(scene(foe=foes), 1), "end Ana", line)).send(GM, "undo")


async def test_one_undo_too_many_stops_at_a_question():
    async with playing(foe=[{"name": "Imp"}]) as gm:
        await gm.type(":set Imp hidden yes<enter>euuu")
        assert "That would show the players Imp." in gm.prompt
        assert (await gm.type("<enter>")).state.foes[0].hidden
        assert not (await gm.type("uy")).state.foes[0].hidden


@pytest.mark.parametrize("where", ["the rules", "the file", "a screen"])
@pytest.mark.parametrize(
    ("lines", "intent"),
    [
        ([], TypedLine("end Ana")),
        ([], TypedLine("letgo Ana")),
        (["letgo Ana"], "fall"),
        (["end Ana", "end Bo", "undo", "undo"], TypedLine("note aside")),
        (["end Ana", "undo", "note aside"], Restore()),
        (["end Ana"], Undo()),
    ],
    ids=str,
)
def test_after_an_unexpected_error_the_climb_is_as_it_was(monkeypatch, where, lines, intent):
    with closing(Session.begin(scene(climber=HIGH), 1, Path("s.topout"))) as session:
        controller, errors = Remote(session, table_dice=False).controller, [ZeroDivisionError()]

        def submit(intent):
            return controller.submit(GM, intent, controller.version)

        def standing():
            with closing(Save.snapshot(session.path)) as file:
                saves = [(history(save), save.pending(), save.branches()) for save in (session.save, file)]
            return saves, session.now, session.pending, controller.question, controller.waiting

        def failing_once(function):
            def call(*args, **more):
                result = function(*args, **more)
                if errors:
                    raise errors.pop()
                return result

            return call

        for line in lines:
            submit(Undo() if line == "undo" else TypedLine(line))
        intent, before = Reply(controller.question.id, intent) if intent == "fall" else intent, standing()
        if where == "a screen":
            controller.listeners.append(failing_once(id))
        elif where == "the file":
            monkeypatch.setattr(SaveFile, "write", failing_once(SaveFile.write))
        else:
            monkeypatch.setattr(Controller, "_outcome", failing_once(Controller._outcome))
            monkeypatch.setattr("topout.climb.controller.public_state", failing_once(public_state))
        with pytest.raises(ZeroDivisionError):
            submit(intent)
        assert standing() == before
        assert submit(intent)
        assert standing() != before


async def acts(gm, who, intent):
    assert gm.screen.controller.submit(who, intent, gm.screen.controller.version)
    await gm.settle()


async def test_a_players_step_shows_and_leaves_what_the_gm_types_alone():
    async with playing() as gm:
        await gm.type("Nloose ro")
        await acts(gm, ANA, Next(rolls=(15,)))
        assert "Ana climbs" in gm.text
        assert (await gm.type("ck<enter>")).news == "Note: loose rock"


async def test_a_roll_typed_for_one_climber_never_lands_on_the_next():
    async with playing() as gm:
        await gm.type("1")
        await acts(gm, ANA, Take("end 0 0"))
        await gm.type("5<enter>")
        assert "not done" in gm.notice
        assert gm.session.now.number == 1
        gm.screen.desk.clock = lambda: monotonic() + SECONDS_TO_REACT
        assert "Bo climbs" in (await gm.type("15<enter>")).news


async def test_nor_does_one_typed_at_a_question_that_its_player_answers():
    async with playing() as gm:
        await gm.type("ta1")
        await acts(gm, ANA, Reply(gm.screen.controller.question.id, rolls=(15,)))
        asked = gm.screen.controller.question
        await gm.type("5<enter>")
        assert gm.screen.controller.question == asked
        assert asked.title[:12] in gm.prompt


async def test_a_players_fall_waits_for_the_gms_typing_and_closes_when_a_player_answers():
    async with playing(climber=HIGH) as gm:
        await gm.type(":no")
        await acts(gm, ANA, Take("letgo 0 0"))
        assert gm.screen.prompt.field.value == "no"
        assert "Space lets it happen" in (await gm.type("<escape>")).prompt
        await acts(gm, BO, Reply(gm.screen.controller.question.id, "catch 1", rolls=(20,)))
        assert "Space lets it happen" not in gm.text
        assert "Bo catches Ana" in gm.text


def test_space_plays_on_only_for_those_whose_phones_are_not_awake():
    party = Party(seated=["Cy"], climber=["Ana", "Bo", "Cy"], section=[{"length": 200, "dc": 15}], roll_each="section")
    party.gm("")
    assert [climber.height for climber in party.session.state.climbers] == [30, 30, 0]
    party.wait(60)
    party.gm("")
    assert [climber.height for climber in party.session.state.climbers] == [90, 90, 90]


async def test_a_press_that_played_on_is_one_step_to_undo_and_its_roll_can_be_taken_again():
    async with playing(rules="5e", section=[{"length": 20, "dc": 14}], lead=True) as gm:
        assert "Space rolls and plays on" in gm.prompt
        await gm.type("15<enter>")
        assert Table(gm.state).over
        await gm.type("12!")
        assert [climber.height for climber in gm.state.climbers] == [10, 0, 0]
        await gm.type("uu")
        assert gm.session.now.number == 0

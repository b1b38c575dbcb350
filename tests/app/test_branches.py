"""No step is ever deleted, and a question outlives the app."""

from contextlib import closing

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from support.driver import topout
from support.games import scene
from support.saves import history, history_in, play_lines, saved
from support.strategies import scenes, scripts
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.storage.save import Save
from topout_rules import Refusal, RollNeeded, apply


def test_forty_undone_steps_outlive_a_stray_step_and_a_restart():
    path = saved(*["next"] * 40)
    whole = history_in(path)
    with closing(Session.resume(path)) as session:
        play_lines(session, *["undo"] * 40, "note stray")
        assert session.take_notices() == ["40 undone steps set aside, not lost: type :restore to go back."]
        assert session.take_notices() == []
        stray = history(session.save)
    with closing(Session.resume(path)) as session:
        session.do("restore")
        assert history_in(path) == whole
        session.do("restore")
        assert history_in(path) == stray


def test_restore_with_nothing_set_aside_is_refused():
    with closing(Session.unsaved(scene(), 1)) as session, pytest.raises(Refusal, match="nothing to restore"):
        play_lines(session, "next", "undo", "restore")


def test_a_script_can_restore():
    script = "note kept\nundo\nnote stray\nrestore\n"
    log = topout("run", "kionis-tree", "-", stdin=script).stdout
    assert "kept" in log
    assert "stray" not in log


@given(st.lists(st.sampled_from(["step", "step", "undo", "undo", "redo", 0, 1, 2]), max_size=40))
@settings(max_examples=60)
def test_every_line_of_play_can_be_restored_whole(moves):
    def notes():
        entries = session.save.log(session.save.step(session.save.last_step).log_end, opening)
        return tuple(entry.sentence for entry in entries)

    with closing(Session.unsaved(scene(), 1)) as session:
        opening, line, left = session.now.log_end, (), []
        for number, move in enumerate(moves):
            if move == "step":
                if session.now.number < len(line):
                    left.insert(0, line)
                line = (*line[: session.now.number], f"Note: n{number}")
                session.do(f"note n{number}")
            elif isinstance(move, str):
                session.do(move)
            elif move < len(left):
                session.restore(session.save.branches()[move])
                left.insert(0, line)
                line = left.pop(move + 1)
                assert session.now.number == len(line)
            assert notes() == line
            assert [branch.last_step for branch in session.save.branches()] == list(map(len, left))


@given(scenes, scripts)
@settings(max_examples=40)
def test_each_step_keeps_the_command_and_answers_that_made_it(played, script):
    with closing(Session.unsaved(played, 1)) as session:
        for line in script:
            before = session.state
            try:
                if not session.do(line):
                    continue
            except Refusal:
                continue
            attempt = session.save.attempt(session.now.number)
            assert apply(before, attempt.command, attempt.answers, attempt.table_dice).state == session.state


def ask_for_a_hold_check(session):
    with pytest.raises(RollNeeded) as asked:
        session.do("struck Ana 3", table_dice=True)
    return asked.value


def test_a_waiting_question_is_asked_again_after_a_restart():
    path = saved("set Ana height 10")
    with closing(Session.resume(path)) as session:
        first = ask_for_a_hold_check(session)
    with closing(Session.resume(path)) as session:
        pending = session.pending
        with pytest.raises(RollNeeded) as again:
            session.take(pending)
        assert str(again.value) == str(first)
        with pytest.raises(Refusal, match="cannot be 999"):
            session.take(replace(pending, answers=first.answered(999)))
        assert session.pending == pending
        session.take(replace(pending, answers=first.answered(20)))
        assert session.state.climbers[0].damage == 3
        assert session.pending is None


@pytest.mark.parametrize("end_it", [Session.cancel_question, lambda s: s.do("undo"), lambda s: s.do("note x")])
def test_the_players_can_read_a_question_until_it_is_dropped(end_it):
    path = saved("set Ana height 10")
    with closing(Session.resume(path)) as session, closing(Save.open(path)) as watched:
        ask_for_a_hold_check(session)
        card = PlayersScene.of(watched).card
        assert card.lead == "Ana's hold check"
        assert "2d10" in card.task
        end_it(session)
        assert not PlayersScene.of(watched).is_asking
        assert watched.pending() is None
        assert session.pending is None

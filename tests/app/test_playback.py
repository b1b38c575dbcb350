"""What replays, recordings and the players' screens read from a save."""

import io
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from rich.color import ColorSystem
from rich.style import Style

from support.games import scene
from support.saves import play_lines, saved
from topout.climb.playback import visible_steps
from topout.climb.session import Session
from topout.export import ExportRequest, export
from topout.export.as_cast import record
from topout.export.frames import Frame
from topout.render import inks
from topout.render.text import Span
from topout.storage.save import Save
from topout.storage.save_file import SaveFollower
from topout_rules import Refusal


@pytest.mark.parametrize(("players", "steps"), [(False, [0, 1, 2, 3, 4, 5]), (True, [0, 2, 5])])
def test_the_players_get_only_the_steps_that_they_could_see(players, steps):
    lines = ("note a", "next", "add foe Spy hidden", "note b", "set foe Imp hidden", "next", "undo")
    with closing(play_lines(Session.unsaved(scene(foe=[{"name": "Imp"}]), 1), *lines)) as session:
        assert visible_steps(session.save, players) == steps


def test_the_players_replay_starts_from_the_scene_as_the_gm_prepared_it():
    lines = ("set Imp alias Shape", "tie Ana Bo", "set Spy hidden yes", "note ready", "next")
    with closing(play_lines(Session.unsaved(scene(foe=[{"name": "Imp"}, {"name": "Spy"}]), 1), *lines)) as session:
        assert visible_steps(session.save, players=True) == [3, 5]


def test_a_players_cast_reads_each_secret_step_a_fixed_number_of_times(monkeypatch):
    notes, reads, step = 100, [], Save.step
    session = play_lines(Session.unsaved(scene(), 1), *["note x"] * notes, "next")
    monkeypatch.setattr(Save, "step", lambda save, number: reads.append(number) or step(save, number))
    list(export(ExportRequest(session.save, "cast", players=True), io.BytesIO()))
    assert len(reads) < 3 * notes


def test_a_cast_is_in_true_colour_whatever_was_drawn_before():
    seen, out = inks.look("light", "good bold"), io.BytesIO()
    inks.style("light", "good bold").render("x", color_system=ColorSystem.STANDARD)
    list(record([Frame([(Span("x", "good bold"),)], 1)], (1, 1), "light", out))
    colour = Style.parse(seen.colour).color.triplet
    assert f"[1;38;2;{colour.red};{colour.green};{colour.blue};48;2;".encode() in out.getvalue()


def test_a_follower_reports_each_change_once_and_moves_on_to_the_next_climb():
    with closing(SaveFollower()) as follower:
        assert follower.poll() is None
        with closing(Session.begin(scene(), 1)) as session:
            assert follower.poll().current().number == 0
            assert follower.poll() is None
            session.do("next")
            assert follower.poll().current().number == 1
        saved(title="The next wall")
        assert follower.poll().current().state.title == "The next wall"


def test_a_follower_sees_a_save_that_is_emptied_and_then_copied_over():
    path, other = saved(title="First"), saved(path="other.topout", title="Other")
    with closing(SaveFollower(path)) as follower:
        follower.poll()
        Path(path).write_bytes(b"")
        with pytest.raises(Refusal):
            follower.poll()
        shutil.copystat(other, shutil.copyfile(other, path))  # Wine lacks what copy2 calls.
        assert follower.poll().current().state.title == "Other"

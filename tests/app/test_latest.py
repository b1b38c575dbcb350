"""Only the GM's opening a climb makes it the latest, and the players' screens follow no other."""

from contextlib import closing
from pathlib import Path

import pytest

from support.driver import topout
from support.games import scene
from topout.climb.session import Session
from topout.prepare import housekeeping
from topout.prepare.library import Library, LibraryEntry
from topout.storage import recent_saves
from topout.storage.files import data_folder
from topout.storage.save_file import SaveFollower
from topout_rules import Refusal


def played(title):
    with closing(Session.begin(scene(title=title), 1)) as session:
        return LibraryEntry("climb", "Saved climbs", session.path)


def title_seen(follower):
    save = follower.poll()
    return save and save.current().state.title


@pytest.fixture
def follower():
    with closing(SaveFollower()) as follower:
        yield follower


@pytest.mark.parametrize(
    "chore", [lambda climb: housekeeping.copy(climb, "Finale", []), lambda climb: housekeeping.rename(climb, "End")]
)
def test_copying_or_renaming_a_climb_does_not_make_it_the_latest(follower, chore):
    finale, tonight = played("Finale"), played("Tonight")
    assert title_seen(follower) == "Tonight"
    chore(finale)
    assert follower.poll() is None
    assert recent_saves.latest() == Library().entries[0].path == tonight.path
    assert "Tonight" in topout("export").stdout


def test_when_the_followed_climb_is_deleted_no_other_takes_its_place(follower):
    finale, last_week, tonight = played("Finale"), played("Last week"), played("Tonight")
    follower.poll()
    housekeeping.delete(tonight, "Tonight")
    housekeeping.rename(finale, "End")
    assert follower.poll() is None
    assert SaveFollower().poll() is None
    assert recent_saves.latest() == last_week.path
    Session.resume(finale.path).close()
    assert title_seen(follower) == "End"


def test_a_copy_does_not_pass_for_a_deleted_climb_of_the_same_name(follower):
    finale = played("Finale")
    housekeeping.delete(played("Finale copy"), "Finale copy")
    housekeeping.copy(finale, "Finale", [])
    assert follower.poll() is None


def test_a_climb_that_cannot_be_renamed_is_not_copied_instead():
    finale = played("Finale")
    finale.path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        housekeeping.rename(finale, "End")
    assert len(recent_saves.saved_climbs()) == 1


@pytest.mark.parametrize(("clashes", "latest"), [(3, "tonight"), (1000, "last-week")])
def test_a_clash_over_the_list_of_climbs_is_waited_out_or_else_told(monkeypatch, clashes, latest):
    played("Last week")
    replace, tries = Path.replace, iter(range(clashes))

    def as_on_windows(source, target):
        if target.name == "opened.txt" and next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with closing(Session.begin(scene(title="Tonight"), 1)) as session:
        assert recent_saves.latest().stem.endswith(latest)
        assert ("opened.txt: Access is denied" in " ".join(session.take_notices())) == (latest != "tonight")


def test_a_climb_is_followed_only_once_the_gm_has_opened_one(follower):
    finale = played("Finale")
    data_folder("opened.txt").unlink()
    assert follower.poll() is None
    assert recent_saves.latest() == finale.path

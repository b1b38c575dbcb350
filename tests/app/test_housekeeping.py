"""Searching, renaming, copying and deleting, without the start screen."""

from contextlib import closing
from pathlib import Path

import pytest

from support.games import scene
from support.parties import party_with
from topout.climb.session import Session
from topout.prepare import housekeeping
from topout.prepare.library import Library
from topout.storage.files import data_folder, make_folder
from topout.storage.scenes import find_scene, load_scene, save_party
from topout_rules import Refusal, RollNeeded

BORROWING = 'title = "Cliff"\nparty = "heroes"\nsection = [{length = 30}]\n'
TITLES = {"scene": "Cliff", "party": "Heroes", "climb": "Tower"}


@pytest.fixture(autouse=True)
def one_of_each(own_folders):
    save_party("Heroes", party_with(["Ana"]))
    (make_folder(data_folder("scenes")) / "cliff.toml").write_text(BORROWING)
    with closing(Session.begin(scene(title="Tower", climber=["Bo"]), 1)) as session:
        session.do("note first")


def entry(kind):
    return next(entry for entry in Library().entries if entry.kind == kind)


def titles(kind, query=""):
    library = Library()
    return [library.details(entry).title for entry in library.matching(query) if entry.kind == kind]


def climbers(path):
    return [climber.name for climber in load_scene(path).climbers]


@pytest.mark.parametrize("kind", TITLES)
def test_renaming(kind):
    housekeeping.rename(entry(kind), 'The "Big" [/] #2')
    assert titles(kind) == ['The "Big" [/] #2']


@pytest.mark.parametrize("kind", TITLES)
def test_copying_leaves_the_original_as_it_was(kind):
    original = entry(kind)
    before = original.path.read_bytes()
    housekeeping.copy(original, TITLES[kind], [])
    assert sorted(titles(kind)) == [TITLES[kind], f"{TITLES[kind]} copy"]
    assert original.path.read_bytes() == before


@pytest.mark.parametrize("kind", TITLES)
def test_a_deletion_can_be_taken_back(kind):
    original = entry(kind)
    before = original.path.read_bytes()
    housekeeping.delete(original, TITLES[kind])
    assert titles(kind) == []
    assert titles("deleted") == [TITLES[kind]]
    housekeeping.restore()
    assert original.path.read_bytes() == before
    assert titles("deleted") == []


def test_a_renamed_scene_is_found_by_its_new_name():
    housekeeping.rename(entry("scene"), "North Face")
    assert find_scene("north-face").name == "cliff.toml"


def test_renaming_or_deleting_a_party_breaks_no_scene_wherever_it_is_kept():
    Path("elsewhere.toml").write_text(BORROWING)
    housekeeping.rename(entry("party"), "Villains")
    assert climbers(Path("elsewhere.toml")) == ["Ana"]
    housekeeping.delete(entry("party"), "Villains")
    assert climbers(Path("elsewhere.toml")) == ["Ana"]


def test_a_new_party_does_not_take_the_place_of_a_deleted_one_that_a_scene_names():
    housekeeping.delete(entry("party"), "Heroes")
    save_party("Heroes", party_with(["Cy"]))
    assert climbers(entry("scene").path) == ["Ana"]


def test_a_deleted_party_is_erased_only_when_no_scene_needs_it():
    housekeeping.delete(entry("party"), "Heroes")
    with pytest.raises(Refusal, match=r"cliff\.toml"):
        housekeeping.erase(entry("deleted"))
    entry("scene").path.unlink()
    housekeeping.erase(entry("deleted"))
    assert list(data_folder("deleted").iterdir()) == []


def test_bringing_back_never_replaces_a_newer_file():
    path = entry("scene").path
    housekeeping.delete(entry("scene"), "Cliff")
    path.write_text(BORROWING.replace("Cliff", "Newer"))
    housekeeping.restore()
    assert sorted(titles("scene")) == ["Cliff", "Newer"]


def test_two_parties_cannot_share_a_name():
    save_party("Villains", party_with(["Cy"]))
    with pytest.raises(Refusal, match="already a party"):
        housekeeping.rename(entry("party"), "villains")


def test_a_climb_that_is_open_is_not_deleted():
    with closing(Session.resume(entry("climb").path)), pytest.raises(Refusal, match="open in another"):
        housekeeping.delete(entry("climb"), "Tower")
    assert titles("climb") == ["Tower"]


def test_a_sample_is_never_renamed_or_deleted():
    with pytest.raises(Refusal, match="sample"):
        housekeeping.rename(entry("sample"), "Mine")
    with pytest.raises(Refusal, match="sample"):
        housekeeping.delete(entry("sample"), "The Gull Stair")


def test_search_wants_every_word_and_looks_at_climbers_too():
    assert titles("sample", "UNBOUND well") == ["Down the Old Well"]
    assert titles("scene", "ana") == ["Cliff"]
    assert titles("climb", "ana") == []


def lender():
    path = data_folder("scenes") / "heroes.toml"
    path.write_text('section = [{length = 5}]\nclimber = [{name = "Zed"}]')
    return Library().find(path)


def test_a_file_is_not_deleted_if_a_scene_would_then_take_other_climbers():
    with pytest.raises(Refusal, match=r"cliff\.toml takes its climbers from this"):
        housekeeping.delete(lender(), "Old heroes")
    assert climbers(data_folder("scenes") / "cliff.toml") == ["Zed"]


def test_bringing_back_a_scene_does_not_hide_a_party_that_has_taken_its_name():
    cliff = entry("scene").path
    cliff.unlink()
    housekeeping.delete(lender(), "Old heroes")
    cliff.write_text(BORROWING)
    assert housekeeping.restore().name == "heroes-2.toml"
    assert climbers(cliff) == ["Ana"]


def test_a_renamed_climb_still_waits_for_its_roll():
    with closing(Session.resume(entry("climb").path)) as session, pytest.raises(RollNeeded):
        session.do("climb", table_dice=True)
    housekeeping.rename(entry("climb"), "Keep")
    with closing(Session.resume(entry("climb").path)) as session:
        assert session.state.title == "Keep"
        assert session.pending.typed == "climb"

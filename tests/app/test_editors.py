"""The editors without their screens: what saving may touch, and what survives a crash."""

from contextlib import closing
from pathlib import Path

import pytest

from support.games import scene
from support.parties import party_with
from topout.climb.session import Session
from topout.prepare.editor import PartyEditor, SceneEditor
from topout.prepare.parts import Part
from topout.storage.files import data_folder, make_folder
from topout.storage.parties import load_party
from topout.storage.recovery import left_unsaved
from topout.storage.scenes import SAMPLES, load_scene, save_party
from topout_rules import Refusal, default_rules
from topout_rules.fields import toml_value

WALL = "section = [{length = 30}]\n"


def written(path, text):
    make_folder(Path(path).parent)
    Path(path).write_text(text)
    return Path(path)


def party(name, *climbers):
    return save_party(name, party_with(list(climbers)))


def names(path):
    return [climber.name for climber in load_scene(path).climbers]


def new_scene(title=""):
    editor = SceneEditor.new(default_rules())
    editor.form(Part("scene", 0)).submit({"title": title})
    editor.form(Part("section", None)).submit({"length": "8"})
    editor.form(Part("climber", None)).submit({"name": "Zed"})
    return editor


def test_no_title_is_written_unless_the_gm_gives_one():
    assert "title" not in new_scene().save().read_text()
    editor = new_scene("Cliff")
    assert 'title = "Cliff"' in editor.save().read_text()
    editor.form(Part("scene", 0)).submit({"title": " "})
    assert "title" not in editor.save().read_text()


def test_a_scene_titled_like_a_party_changes_no_other_scene():
    party("Heroes", "Ana")
    other = written(data_folder("scenes") / "other.toml", f'party = "heroes"\n{WALL}')
    assert new_scene("Heroes").save().name == "heroes-2.toml"
    assert names(other) == ["Ana"]


def test_a_scene_titled_like_its_own_party_opens():
    editor = new_scene("Heroes")
    editor.use_party(party("Heroes", "Ana"))
    assert names(editor.save()) == ["Ana"]


def test_a_stored_scene_that_names_itself_opens_and_so_do_its_neighbours():
    party("Heroes", "Ana")
    for name in ("heroes", "other"):
        written(data_folder("scenes") / f"{name}.toml", f'party = "heroes"\n{WALL}')
    assert names(data_folder("scenes") / "heroes.toml") == ["Ana"]
    assert names(data_folder("scenes") / "other.toml") == ["Ana"]


def test_a_party_hidden_by_an_older_scene_is_copied_in():
    new_scene("Heroes").save()
    editor = new_scene("Cliff")
    editor.use_party(party("Heroes", "Ana"))
    assert names(editor.save()) == ["Ana"]


@pytest.mark.parametrize("target", ["heroes.toml", "Heroes.toml"])
def test_saving_as_the_name_of_another_scenes_party_is_refused(target):
    party("Heroes", "Ana")
    other = written("other.toml", f'party = "heroes"\n{WALL}')
    with pytest.raises(Refusal, match=r"other\.toml would take climbers from this file"):
        new_scene().save_as(Path(target))
    assert names(other) == ["Ana"]


def test_saving_onto_a_party_is_refused():
    path = party("Heroes", "Ana")
    with pytest.raises(Refusal, match="for parties"):
        new_scene().save_as(path, overwrite=True)
    assert load_party(path).members[0]["name"] == "Ana"


@pytest.mark.parametrize("name", ["climb.topout", "climb.toml"])
def test_saving_onto_a_climb_is_refused(name):
    Session.begin(scene(), 1, Path(name)).close()
    with pytest.raises(Refusal, match="saved climb"):
        new_scene().save_as(Path(name), overwrite=True)
    with closing(Session.resume(Path(name))) as session:
        assert session.state.round == 1


def test_a_scene_saved_over_its_own_party_file_or_away_from_it_keeps_the_climbers():
    written("home/heroes.toml", 'climber = [{name = "Ana"}]')
    source = written("home/wall.toml", f'party = "heroes"\n{WALL}')
    assert names(SceneEditor.open(source).save_as(Path("away.toml"))) == ["Ana"]
    editor = SceneEditor.open(source)
    source.unlink()
    assert names(editor.save_as(Path("home/heroes.toml"), overwrite=True)) == ["Ana"]


def test_a_change_that_would_stop_a_borrowing_scene_opening_is_not_saved():
    lender = written("lender.toml", f'{WALL}climber = [{{name = "Ana"}}]')
    borrower = written("borrower.toml", 'party = "lender"\nsection = [{length = 5}]')
    editor = SceneEditor.open(lender)
    editor.form(Part("climber", 0)).submit({"height": "20"})
    with pytest.raises(Refusal, match=r"borrower\.toml takes its climbers from lender\.toml"):
        editor.save()
    assert names(borrower) == ["Ana"]


def test_a_new_hazard_cannot_replace_one_of_the_same_name():
    editor = new_scene()
    editor.form(Part("hazard", None)).submit({"name": "Bees", "text": "A nest!"})
    with pytest.raises(Refusal, match="two hazards of this name"):
        editor.form(Part("hazard", None)).submit({"name": "bees", "text": "Wasps"})


def test_unsaved_work_is_offered_only_once_its_editor_has_gone():
    editor = new_scene("Cliff")
    assert left_unsaved() == []
    editor.close()
    ((path, unsaved),) = left_unsaved()
    assert unsaved.title == "Cliff"
    recovered = SceneEditor.recovered(path)
    assert recovered.scene == editor.scene
    assert recovered.unsaved


@pytest.mark.parametrize("ending", ["save", "discard", "undo"])
def test_work_that_is_saved_or_given_up_is_not_offered(ending):
    editor = SceneEditor.open(new_scene().save())
    editor.copy(Part("section", 0))
    getattr(editor, ending)()
    editor.close()
    assert list(data_folder("unsaved").iterdir()) == []


def test_recovered_work_knows_its_file_and_whether_that_has_changed():
    path = new_scene().save()
    editor = SceneEditor.open(path)
    editor.copy(Part("section", 0))
    editor.close()
    recovered = SceneEditor.recovered(left_unsaved()[0][0])
    assert recovered.path == path
    assert not recovered.changed_on_disk()
    path.write_text("# changed")
    assert recovered.changed_on_disk()


def test_a_disk_that_refuses_the_recovery_file_does_not_stop_editing():
    written(data_folder("unsaved"), "in the way")
    editor = new_scene()
    assert "unsaved" in editor.recovery_error
    assert names(editor.save()) == ["Zed"]


def test_levelling_up_a_party_keeps_its_comments_and_reaches_its_scenes():
    path = written(data_folder("parties") / "heroes.toml", '# Tuesdays\n[[climber]]\nname = "Ana"  # rogue\nhp = 9\n')
    wall = written("wall.toml", f'party = "heroes"\n{WALL}')
    editor = PartyEditor.open(path)
    editor.form(Part("climber", 0)).submit({"name": "Ana", "hp": "15"})
    editor.save()
    assert path.read_text() == '# Tuesdays\n\n[[climber]]\nname = "Ana"  # rogue\nhp = 15\n'
    assert load_scene(wall).climbers[0].hp == 15


def with_bees(section):
    sections = 'section = [{length = 1}, {length = 2, name = "Nest"}, {length = 3}]'
    hazard = f'hazard = [{{name = "Bees", range = "1-5", text = "Bees!", section = {section}}}]'
    return SceneEditor.open(written("w.toml", f'rules = "5e"\n{sections}\nclimber = [{{name = "Ana"}}]\n{hazard}'))


@pytest.mark.parametrize("section", ["2", '"nest"'])
@pytest.mark.parametrize(
    "change",
    [
        lambda editor: editor.move(Part("section", 1), 1),
        lambda editor: editor.remove(Part("section", 0)),
        lambda editor: editor.copy(Part("section", 0)),
        lambda editor: editor.copy(Part("section", 1)),
        lambda editor: editor.form(Part("section", 1)).submit({"name": "Hive"}),
    ],
)
def test_a_hazard_keeps_to_its_rock_when_the_sections_change(section, change):
    editor = with_bees(section)
    change(editor)
    assert editor.scene.wall.sections[editor.scene.hazards[0].section].length == 2


def test_a_hazards_section_cannot_be_removed():
    with pytest.raises(Refusal, match="Bees comes only in this section"):
        with_bees("2").remove(Part("section", 1))


def test_a_key_is_changed_under_the_name_that_the_file_gave_it():
    editor = SceneEditor.open(written("w.toml", f'rules = "5e"\n{WALL}climber = [{{name = "Ana", defense = 12}}]'))
    editor.form(Part("climber", 0)).submit({"ac": "17"})
    assert "defense = 17" in editor.draft.text


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_field_of_every_form_writes_back_what_it_shows(sample):
    editor = SceneEditor.open(SAMPLES[sample])
    before = editor.scene
    for part in [part for part in editor.rows() if part.index is not None and part.kind != "notice"]:
        form = editor.form(part)
        texts = {
            field: form.texts[field.key] for field in form.fields if field.path != "exertion[]" and field.key != "when"
        }
        form.apply({field.key: toml_value(field, text) for field, text in texts.items()})
    assert editor.scene == before

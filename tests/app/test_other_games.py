"""Scenes and parties that go from one game to another, without the screens."""

from pathlib import Path

import pytest

from support.driver import topout
from support.games import GAMES
from support.parties import party_with
from topout.prepare.editor import SceneEditor
from topout.prepare.parts import Part
from topout.prepare.party_stats import keep_answers, offered_answers, questions_for, with_answers
from topout.storage.files import data_folder, make_folder
from topout.storage.parties import load_party, version_for
from topout.storage.scenes import SAMPLES, load_scene, save_party, scene_in
from topout_rules import rules_called
from topout_rules.scene import Party

RELEASED_PARTY = '[[climber]]\nname = "Ana"\nathletics = 4\nspeed = 9\nagility = 55\nhp = 20\nkit = true\n'


def switched(source, rules, **more):
    Path("wall.toml").write_text(source)
    editor = SceneEditor.open(Path("wall.toml"))
    editor.form(Part("scene", 0)).submit({"rules": rules, **more})
    return editor


def released_party():
    path = make_folder(data_folder("parties")) / "heroes.toml"
    path.write_text(RELEASED_PARTY)
    return path


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_any_sample_can_change_its_game_and_stays_as_high(sample, rules):
    before, after = load_scene(SAMPLES[sample]).wall, load_scene(switched(SAMPLES[sample].read_text(), rules).save())
    assert after.rules == rules
    converted = after.wall.unit.converted(before.top, before.unit)
    assert after.wall.top == pytest.approx(converted, abs=0.8 / after.wall.unit.metres)


def test_converting_keeps_what_was_on_a_ledge_or_at_the_top_there():
    sections = "section = [{length = 1}, {length = 1}, {length = 2, ledge = true}, {length = 1}, {length = 1}]\n"
    climber = 'climber = [{name = "Ana", speed = 9, height = 4}]\n'
    editor = switched(f'{sections}{climber}foe = [{{name = "Orc", height = 6, appears = "round 2"}}]', "5e", rope="6")
    scene = editor.scene
    assert scene.rope == scene.wall.top == 20
    assert scene.foes[0].height == 20
    assert scene.foes[0].foe.appears.round == 2
    assert scene.wall.ledges == (scene.climbers[0].height,)
    assert scene.climbers[0].sheet.speed == 30
    assert "converted from metres to feet" in editor.notices[0]


def test_playing_under_other_rules_keeps_them_there_too():
    sections = "section = [{length = 1}, {length = 1}, {length = 2, ledge = true}, {length = 1}, {length = 1}]"
    Path("wall.toml").write_text(f'rope = 6\n{sections}\nclimber = [{{name = "Ana", height = 4}}]')
    scene = load_scene(Path("wall.toml"), "5e")
    assert scene.rope == scene.wall.top
    assert scene.wall.ledges == (scene.climbers[0].height,)


def test_a_hazard_that_the_new_game_cannot_play_is_named_and_kept_as_a_comment():
    hazard = '[[hazard]]\nname = "Bees"\nrange = "1-5"\nroll = "agility"\ndamage = "1d4"\n'
    editor = switched(f'section = [{{length = 9}}]\nclimber = [{{name = "Ana"}}]\n{hazard}', "pf2e")
    assert editor.scene.hazards == ()
    assert "cannot play Bees" in " ".join(editor.notices)
    assert '# roll = "agility"' in editor.draft.text


def test_a_scene_gains_no_wall_defences_by_changing_its_game():
    editor = switched('rules = "5e"\nsection = [{length = 9}]\nclimber = [{name = "Ana"}]', "combined")
    assert editor.scene.defences == ()


def test_a_party_that_the_first_release_saved_opens_whole_and_is_in_metres():
    released_party()
    Path("feet.toml").write_text('rules = "5e"\nparty = "heroes"\nsection = [{length = 30}]')
    Path("metres.toml").write_text('party = "heroes"\nsection = [{length = 30}]')
    assert load_scene(Path("feet.toml")).climbers[0].sheet.speed == 30
    line = "Ana: Athletics 4, Speed 9 m, Constitution 40, Agility 55, HP 20, Defence 10, Climber's kit"
    assert line in topout("check", "metres.toml").stdout


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ("combined", []),
        ("unbound", []),
        ("artifact", ["strength"]),
        ("5e", ["athletics", "speed", "save", "hp", "ac"]),
    ],
)
def test_what_such_a_party_is_asked(rules, keys):
    assert [field.key for field in questions_for(load_party(released_party()), rules_called(rules))] == keys


def test_answers_for_a_game_in_the_same_unit_are_kept_in_the_same_file():
    artifact, path = rules_called("artifact"), save_party("Heroes", party_with(["Ana"]))
    asked = questions_for(load_party(path), artifact)
    answered = with_answers(load_party(path), artifact, [{"strength": 61}])
    assert keep_answers(path, answered, artifact, asked) == path
    assert load_party(path).rules == "combined"
    assert load_party(path).members[0]["strength"] == 61
    assert questions_for(load_party(path), artifact) == []


def test_answers_for_a_game_in_the_other_unit_are_a_new_party_that_serves_while_the_climbers_are_the_same():
    fifth, path = rules_called("5e"), save_party("Heroes", party_with(["Ana"]))
    before = path.read_text()
    kept = keep_answers(path, with_answers(load_party(path), fifth, [{"speed": 30}]), fifth, [])
    assert path.read_text() == before
    assert version_for(path, fifth) == kept
    save_party("Heroes", party_with(["Ana", "Bo"]), replacing=path)
    assert version_for(path, fifth) == path


@pytest.mark.parametrize("rules", ["unbound", "artifact", "combined"])
def test_a_party_whose_stats_were_confirmed_starts_with_no_notice_of_its_old_ones(rules):
    party = Party("5e", ({"name": "Ana", "athletics": 5, "speed": 25, "save": 6, "hp": 20, "damage": 3},))
    answered = with_answers(party, rules_called(rules), [{}])
    scene = scene_in(f'rules = "{rules}"\nsection = [{{length = 10}}]', Path(), party=answered)
    assert scene.notices == ()
    assert (scene.climbers[0].hp, scene.climbers[0].damage) == (20, 3)


@pytest.mark.parametrize("command", [["check"], ["run", "-"], ["forecast", "--runs", 10]])
def test_a_command_takes_a_party_and_rules_and_names_the_defaults_that_it_used(command):
    save_party("Tuesday Group", party_with(["Zed"]))
    options = ["--party", "tuesday group", "--rules", "Artifact"]
    printed = " ".join(topout(command[0], "gull-stair", *command[1:], *options, stdin="auto").stdout.split())
    assert "Zed" in printed
    assert "Kioni" not in printed
    assert "Strength 40" in printed
    assert "leave out 1 foe" in printed


def test_an_unknown_party_or_game_is_refused_with_the_nearest():
    save_party("Heroes", party_with(["Zed"]))
    assert 'Did you mean "Heroes"?' in topout("check", "gull-stair", "--party", "Heros").stderr
    assert 'Did you mean "pf2e"?' in topout("check", "gull-stair", "--rules", "pf2").stderr


def test_a_hazard_whose_effects_no_form_holds_says_where_they_are_changed():
    bees = '{name = "Bees", range = "1-5", effect = [{damage = 1}, {damage = 2}]}'
    hazards = f'hazard = [{bees}, {{name = "Gulls", range = "6-9", damage = 1}}]'
    editor = switched(f'section = [{{length = 9}}]\nclimber = [{{name = "Ana"}}]\n{hazards}', "combined")
    titles = [editor.form(Part("hazard", index)).title for index in range(len(editor.scene.hazards))]
    assert "Bees (to change its effects, edit the scene's file)" in titles
    assert "Gulls" in titles


@pytest.mark.parametrize(
    ("source", "rules", "lengths"),
    [
        ("section = [{length = 12}, {length = 28}]", "5e", [40, 95]),
        ('rules = "5e"\nsection = [{length = 25}, {length = 75}]', "combined", [8, 22]),
        ("section = [{length = 0.3}, {length = 9}]", "pf2e", [1, 30]),
    ],
)
def test_a_converted_wall_has_lengths_that_a_gm_would_write(source, rules, lengths):
    editor = switched(f'{source}\nclimber = [{{name = "Ana"}}]', rules)
    assert [section.length for section in editor.scene.wall.sections] == lengths


def test_a_slip_is_converted_wherever_it_is_written():
    section = 'section = [{length = 60, fail = "slip 10", way = [{name = "Ivy", fail = ["stay", "slip 20 by 5"]}]}]'
    scene = switched(
        f'rules = "5e"\nhouse = {{fail = "slip 30"}}\n{section}\nclimber = [{{name = "Ana"}}]', "unbound"
    ).scene
    section = scene.wall.sections[0]
    assert [entry.length for entry in (*section.fail, *section.ways[0].fail, *scene.house.fail)] == [3, 0, 6, 9]


def test_a_party_is_offered_round_speeds_for_a_game_in_the_other_unit():
    party, fifth = load_party(released_party()), rules_called("5e")
    assert offered_answers(party, fifth, questions_for(party, fifth))["Ana"]["speed"] == "30"

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.driver import topout
from support.imports import CRAG_APE, SHEET, export, only, pdf
from topout.prepare.importing.applying import updated
from topout.storage.files import data_folder
from topout.storage.parties import find_party, load_party


def imported(source, *words):
    return topout("import", "-", *words, stdin=source)


def test_json_has_scene_keys_and_saves_nothing():
    Path("zoe.pdf").write_bytes(pdf(SHEET | {"Speed": ""}))
    printed = json.loads(topout("import", "zoe.pdf", "--json", "--party", "Tuesday").stdout)
    assert list(printed) == ["rules", "creatures"]
    (zoe,) = printed["creatures"]
    assert zoe.pop("skills")["acrobatics"] == 2
    assert zoe.pop("assumed")[:2] == ["speed", "skills.sleight_of_hand"]
    assert zoe == {"name": "Zoë", "athletics": 6, "speed": 30, "save": 2, "hp": 44, "ac": 17}
    assert not data_folder("parties").exists()


def test_the_preview_marks_each_number():
    lines = [" ".join(line.split()) for line in imported(CRAG_APE).stdout.splitlines()]
    assert {"Attack +6 read Fist", "Ranged damage 1d6+4 read", "HP 45 read"} <= set(lines)
    assert any(line.startswith("Chases yes assumed") for line in lines)


def test_a_party_is_saved_and_then_levels_up():
    assert "Ilsa: added." in imported(export(), "--party", "Tuesday").stdout
    path = find_party("Tuesday")
    path.write_text(path.read_text("utf-8") + 'kit = true  # bought in town\n[[climber]]\nname = "Pim"\n', "utf-8")
    again = imported(export(level=9, acTotal={"acTotal": 26}), "--party", "tuesday").stdout
    assert "Ilsa: Athletics +16 → +17, Reflex +12 → +13, HP 106 → 118" in again
    ilsa, pim = load_party(path).members
    assert (ilsa["hp"], ilsa["kit"], pim["name"]) == (118, True, "Pim")
    assert "# bought in town" in path.read_text("utf-8")
    assert topout("check", "aqueduct-chase", "--party", "Tuesday").exit_code == 0


def test_a_table_takes_its_partys_game_and_replaces_only_what_it_gives():
    imported(export(), "--party", "Tuesday")
    assert "ilsa: AC 26 → 27." in imported("Name,AC\nilsa,27", "--party", "Tuesday").stdout
    assert load_party(find_party("Tuesday")).members[0]["athletics"] == 16


def test_an_update_keeps_the_tables_own_spellings():
    table = {
        "name": "Pim",
        "Defense": 12,
        "speed": "30 ft",
        "save": 4,
        "damage": 3,
        "skills": {"Stealth": 1, "rope": 2},
    }
    update = updated(table, only("Name,AC,Speed,Stealth,Athletics\nPim,13,30,5,0"))
    assert update.edits == {"Defense": 13, "athletics": 0, "skills": {"Stealth": 5, "rope": 2}}
    assert [(field.label, old, new) for field, old, new in update.changes.values()] == [
        ("Athletics", None, 0),
        ("AC", 12, 13),
        ("Stealth", 1, 5),
    ]
    assert list(update.kept) == ["save"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [(CRAG_APE, "only climbers"), (pdf(SHEET), "for the pf2e rules"), ("{}", "not a Path")],
    ids=range(3),
)
def test_a_refusal_changes_nothing(source, cause):
    imported(export(), "--party", "Tuesday")
    before = find_party("Tuesday").read_bytes()
    result = imported(source, "--party", "Tuesday")
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert find_party("Tuesday").read_bytes() == before


def test_the_template_and_a_monster():
    assert topout("import", "--template", "--rules", "pf2e").stdout.startswith("Name,Athletics,Speed (ft),Reflex,HP,AC")
    assert "Creative Commons" in topout("import", "--monster", "roper").stdout
    assert topout("import").exit_code == 2


def test_start_up_imports_none_of_it():
    code = "import sys, topout.cli, topout.app, topout.ui.screens.start.screen, topout.ui.screens.play.screen"
    code += "; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert [
        name for name in modules if name.startswith(("topout.prepare.importing", "pypdf", "yaml", "python_calamine"))
    ] == []

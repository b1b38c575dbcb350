from pathlib import Path

import pytest

from support.imports import CRAG_APE, SCREE_IMP, export, only, values
from topout.prepare.importing.creature import Origin, corrected
from topout.prepare.importing.dropped import dropped_paths
from topout.prepare.importing.monsters import srd
from topout.prepare.importing.monsters.stat_block import with_attacks
from topout.prepare.importing.reading import LARGEST, NothingToImport, read_contents, read_files, read_paste
from topout.storage.draft import Draft
from topout_rules import Refusal, read_scene, rules_called

FIFTH = rules_called("5e")


@pytest.mark.parametrize(
    ("paste", "windows", "paths"),
    [
        ("'/a/Zoë'\\''s sheet.pdf' '/a/b.json' ", False, ["/a/Zoë's sheet.pdf", "/a/b.json"]),
        (r"/a/my\ sheet\ \(2\).pdf /a/b.json", False, ["/a/my sheet (2).pdf", "/a/b.json"]),
        ("/a/Zoë's sheet.pdf\r/a/b c.json", False, ["/a/Zoë's sheet.pdf", "/a/b c.json"]),
        ("file:///a/Zo%C3%AB%20B.pdf\r\nfile://localhost/b.csv\r\n", False, ["/a/Zoë B.pdf", "/b.csv"]),
        (r'"C:\My Games\a.pdf" C:\b.json', True, [r"C:\My Games\a.pdf", r"C:\b.json"]),
        (r"& 'C:\Zoë''s\a.pdf'", True, [r"C:\Zoë's\a.pdf"]),
        (r"C:\My Games\a.pdf", True, [r"C:\My Games\a.pdf"]),
        ("file:///C:/a%20b.pdf", True, ["C:/a b.pdf"]),
        ("file://elsewhere/a.pdf", False, []),
        ("/a/b.pdf\nand some words", False, []),
        ("climb Wren 17", False, []),
        (CRAG_APE, True, []),
    ],
    ids=range(12),
)
def test_dropped_paths(paste, windows, paths):
    assert dropped_paths(paste, windows) == paths


def test_dropped_files_are_read_and_a_table_takes_the_game_of_the_others(tmp_path):
    (tmp_path / "a b.json").write_text(export(), "utf-8")
    (tmp_path / "c.csv").write_text("Name,AC\nPim,17", "utf-8")
    found = read_paste(f'"{tmp_path / "a b.json"}" "{tmp_path / "c.csv"}"')
    assert [(each.name, each.rules) for each in found.creatures] == [("Ilsa", "pf2e"), ("Pim", "pf2e")]


@pytest.mark.parametrize(
    "paste", ["", "qqq", "Wren, Hald, Pim", "It has AC 15 and HP 7.", "https://example.com/goblin"]
)
def test_other_pastes_are_told_apart(paste):
    with pytest.raises(NothingToImport):
        read_paste(paste)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n", "picture"),
        (b"PK\3\4", "as CSV"),
        ("Name,HP\nZoë,9".encode("cp1252"), "UTF-8"),
        ("Name,HP\nZoe,9".encode("utf-16"), "UTF-8"),
        (b"words " * 100_000, "500 kB"),
        (CRAG_APE.encode() * 101, "more than 100"),
    ],
    ids=range(6),
)
def test_files_of_other_kinds(data, cause):
    with pytest.raises(Refusal, match=f"^file: .*{cause}"):
        read_contents([("file", data)])


def test_files_that_are_not_read(tmp_path):
    with Path("huge.pdf").open("wb") as file:
        file.truncate(LARGEST + 1)
    for path, cause in ((Path("huge.pdf"), "20 MB"), (tmp_path, "folder"), (Path("gone.pdf"), "gone.pdf: ")):
        with pytest.raises(Refusal, match=cause):
            read_files([path])


def test_two_games_need_a_choice():
    with pytest.raises(Refusal, match="different games: 5e and pf2e"):
        read_contents([("a", CRAG_APE.encode()), ("b", SCREE_IMP.encode())])


def test_under_another_game_lengths_are_converted_and_numbers_assumed():
    ape = only(CRAG_APE, "unbound")
    assert values(ape, "speed reach defence attack damage") == [9.14, 3.05, "14?", "6?", "1d8+4?"]
    assert values(with_attacks(ape, 0, None), "reach attack") == [3.05, "6?"]
    assert values(only(export(), "artifact"), "strength hp") == ["40?", "106?"]
    with pytest.raises(Refusal, match="no foes"):
        only(CRAG_APE, "artifact")


def test_a_correction_is_read_as_in_any_form():
    ape = corrected(corrected(only(CRAG_APE), "chases", "no"), "skills.stealth", "+7")
    assert (ape.table()["chases"], ape.table()["skills"]["stealth"], ape.assumed) == (False, 7, [])
    assert ape.values["chases"].origin is Origin.CORRECTED
    with pytest.raises(Refusal, match="not dice"):
        corrected(ape, "ranged_damage", "lots")


def test_monsters_are_found_by_part_of_a_name():
    assert srd.search("gob")[:4] == ["Goblin Boss", "Goblin Minion", "Goblin Warrior", "Hobgoblin Captain"]
    assert srd.search("SPIDER")[0] == "Spider"
    assert srd.search("red adult") == ["Adult Red Dragon"]
    assert values(srd.monster("giant spi", FIFTH), "hp climb_speed attack damage") == [26, 30, 5, "1d8+3+2d6"]
    for typed, cause in (("gob", "more than one"), ("Mantycore", "Manticore")):
        with pytest.raises(Refusal, match=cause):
            srd.monster(typed, FIFTH)


def test_every_monster_of_the_srd_goes_into_a_scene():
    monsters = [srd.monster(name, FIFTH) for name in srd.search("")]
    assert len(monsters) == 330
    assert not any({"name", "hp", "ac", "speed", "athletics", "save"} & set(each.assumed) for each in monsters)
    scene = {"rules": "5e", "section": [{"length": 30}], "climber": [{"name": "Wren"}]}
    tables = [each.table() for each in monsters[::10]]
    assert len(read_scene(Draft.of_values(scene | {"foe": tables}).text).foes) == 33
    assert "Creative Commons Attribution 4.0" in srd.credit()

from pathlib import Path

import pytest

from support.imports import everybody, only, values
from support.layouts import CSV, TABLE_LAYOUTS
from topout.prepare.importing.characters.grids import template_for
from topout.prepare.importing.reading import read_paste
from topout_rules import RULE_SETS, Refusal


@pytest.mark.parametrize("form", TABLE_LAYOUTS)
def test_every_form_gives_the_same_party(form):
    found = read_paste(TABLE_LAYOUTS[form])
    party = [values(each, "name athletics speed save hp ac") for each in found.creatures]
    assert (found.rules, party) == ("5e", [["Wrén", 5, 30, -1, 24, 15], ["Hald", 3, 25, 2, 31, 17]])


@pytest.mark.parametrize(
    ("table", "rules", "keys", "expected"),
    [
        ("Name,HP,AC\nPim,n/a,12", None, "athletics speed hp", ["2?", "30?", "None?"]),
        ("Name,Dex Score,STR\nPim,16,8", None, "save skills.acrobatics athletics", ["3?", "3?", "-1?"]),
        ("Name,Dex,Stealth,Wis save\nPim,3,7,1", None, "save skills.stealth skills.wisdom", ["3?", 7, 1]),
        ("Name,Dex Score,HP\nPim,1.6E+01,24 hp", None, "save hp", ["3?", 24]),
        ("Name,Dex,Str\nPim,16 (+3),14/+2", None, "save athletics", ["3?", "2?"]),
        ("Name,AC\nPim,16 (18 with shield)", None, "ac", ["16?"]),
        ("Name,Speed (m),AC\nPim,9,12", None, "speed", [30]),
        ("Name,Speed,AC\nPim,9,12", None, "speed", ["9?"]),
        ("Name,Speed,AC\nPim,30,12", "unbound", "speed defence", ["30?", 12]),
        ("Name;Speed\nPim;7,5", None, "speed", [7.5]),
        ('Name,Speed\nPim,"30 ft., climb 20 ft."', None, "speed climb_speed", [30, 20]),
        ("Name,Reflex,Quick Climb,Cat Fall\nPim,7,x,10", None, "save quick_climb cat_fall", [7, True, 10]),
        ("Name,STR,Constitution,Agility\nPim,55%,45,60", None, "strength constitution agility", [55, 45, 60]),
        ("Name,AC,Athletics (DC),Speed (swim)\nPim,18,19,60", "5e", "athletics speed", ["2?", "30?"]),
        ("Name,AC,Save (Wis),Saving Throw (Dex)\nPim,18,7,1", "5e", "skills.wisdom save", [7, 1]),
        ("Name,AC,Speed,Speed (climb),Speed (fly)\nPim,9,30,20,5", "5e", "speed climb_speed fly_speed", [30, 20, 5]),
        ("Name (class),Strength (Athletics),Stealth (Dex)\nPim,5,7", "5e", "athletics skills.stealth", [5, 7]),
        ("Name,Armor Class (AC),HP (max),Speed bonus\nPim,15,31,10", "5e", "ac hp speed", [15, 31, "30?"]),
        ("Name,HP,AC,Athletics\nPim,31¹,~~14~~15,5[1]", "5e", "hp ac athletics", [31, 15, 5]),
        ("|Name|HP|\n|-|-|\n|~~Orr~~ Pim|~~24~~31|", "5e", "name hp", ["Pim", 31]),
        ("Name,HP,Max,Ki,Max\nPim,12,31,2,4\nTotal HP,12,31,,", "5e", "hp", [31]),
        ("Name,HP,AC,Max\nPim,12,15,31", "5e", "hp", ["12?"]),
        ("\x1b[32m| Name | HP |\x1b[0m\n| Pim | 31 |", "5e", "name hp", ["Pim", 31]),
        ("Party: | Name | HP | AC |\n| Pim | 31 | 15 |", "5e", "hp", ["15?"]),
        ("Name,HP,Speed\n,max,ft\nPim,31,25", "5e", "hp speed", [31, 25]),
        ("Name,HP,Athletics\nSum Ting,12 (current),19 (DC)", "5e", "hp athletics", ["12?", "19?"]),
        ('Name,HP\n"[b]Pim, the Bold",9', None, "name", ["[b]Pim, the Bold"]),
    ],
)
def test_cells(table, rules, keys, expected):
    assert values(only(table, rules), keys) == expected


def test_a_second_row_of_headings_may_be_in_another_order():
    party = everybody("Name,HP,AC\nAna,31,15\n\nAC,Character,Max HP\n12,Bo,44")
    assert [values(each, "name hp ac") for each in party] == [["Ana", 31, 15], ["Bo", 44, 12]]


def workbook(name):
    return (Path(__file__).parents[1] / "data" / name).read_bytes()


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods"])
def test_a_workbook_gives_the_same_party(name):
    assert everybody(workbook(name)) == everybody(CSV)


def test_a_workbook_that_cannot_be_opened_is_refused():
    for data in (workbook("party.xlsx")[:-200], workbook("party-with-a-far-cell.xlsx")):
        with pytest.raises(Refusal, match="no workbook that Topout can open"):
            everybody(data)


def test_a_short_row_is_in_doubt():
    assert values(everybody(CSV + "Pim,30,2,20,12")[2], "athletics hp") == ["30?", "12?"]


def test_what_is_not_used_is_named():
    notes = " ".join(read_paste("Name,HP,Initiative\nPim,9,3\nAverage,9,3").notes)
    assert all(words in notes for words in ('"Initiative"', '"Average"', "taken as combined"))


@pytest.mark.parametrize("game", ["5e", "pf2e", "unbound", "artifact", "combined"])
def test_the_template_reads_back_whole(game):
    example = only(template_for(RULE_SETS[game]), game)
    assert example.table().items() <= RULE_SETS[game].stock_climbers[0].items() | {("hp", None)}
    assert set(example.assumed) <= {"hp"}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,HP\nPim,10-12", 'line 2, HP: "10-12" is not one plain number'),
        ('Name,HP\nPim,"1,500"', "not one plain number"),
        ("Name,HP\nPim,1.000", "not one plain number"),
        ("Name,Dex\nPim,about 16", "not one plain number"),
        ("|Name|HP|\n|Pim|31*2|", "not one plain number"),
        ("Name,HP\nPim,7½", "not one plain number"),
        ("Name,HP\nPim,7.5", "not a whole number"),
        ("Name,Athletics\nPim,500", "out of range"),
        ("Name,HP\nPim, the Bold,9", "more cells"),
        ("Name,HP,AC\n,9,12", "no name"),
        ("Name,HP,hp\nPim,9,12", "two columns"),
        ("Name,HP\n", "no characters"),
        ("Name,HP\n\x1b[2JPim,9", "control character"),
        ("Name,HP\n" + "Pim,9\n" * 101, "more than 100"),
        ("Name,HP\n" + "Pim,9\n" * 5000, "more than 100"),
    ],
    ids=range(15),
)
def test_refusals(table, cause):
    with pytest.raises(Refusal, match=cause):
        everybody(table)

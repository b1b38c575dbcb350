import pytest

from support.imports import SHEET, everybody, only, pdf, values
from topout.prepare.importing.characters.sheets import OF_2024
from topout_rules import Refusal

KEYS = "name athletics skills.acrobatics save speed hp ac"


def renamed(**names):
    return {names.get(name.replace(" ", ""), name): value for name, value in SHEET.items()}


BLANK_2024 = {name: "" for (name,) in OF_2024.values()}
SHEETS = {
    "2014": SHEET,
    "D&D Beyond": renamed(ClassLevel="CLASS  LEVEL", HPMax="MaxHP", STR="STRmod", STRmod="STR")
    | {"Speed": "30 ft. (Walking), 20 ft. (Swimming)", "AthleticsMod": "STR"},
    "Aurora": renamed(
        CharacterName="details_character_name",
        ClassLevel="details_build",
        STR="details_str_score",
        Athletics="details_athletics_total",
        Acrobatics="details_acrobatics_total",
        STDexterity="details_dex_save_total",
        Speed="details_speed_walking",
        HPMax="details_hp_max",
        AC="details_armor_class",
    ),
    "MPMB": renamed(
        CharacterName="PC Name", Athletics="Ath", Acrobatics="Acr", STDexterity="Dex ST Mod", HPMax="HP Max"
    ),
    "2024": BLANK_2024
    | {f"text{number}": "10" for number in (67, 63, 65, 68)}
    | {"text1": "Zoë", "text11": "5", "text64": "16", "text66": "14", "text92": "+6", "text88": "+2", "text87": "+2"}
    | {"text27": "30 ft", "text16": "44", "text14": "12", "text13": "17"},
}


@pytest.mark.parametrize("maker", SHEETS)
def test_every_makers_sheet(maker):
    zoe = only(pdf(SHEETS[maker]))
    assert values(zoe, KEYS) == ["Zoë", 6, 2, 2, 30, 44, 17]
    assert (zoe.kind, zoe.rules, zoe.level) == ("climber", "5e", 5)


@pytest.mark.parametrize(
    ("fields", "keys", "expected"),
    [
        ({"Athletics": "", "ST Dexterity": ""}, "athletics save", ["3?", "2?"]),
        (
            {"Athletics": "", "ST Dexterity": "", "Check Box 26": "/Yes", "Check Box 18": "/Off"},
            "athletics save",
            [6, 2],
        ),
        ({"Athletics": "", "STR": "+3", "STRmod": "16", "ProfBonus": "4", "AthleticsProf": "P"}, "athletics", [7]),
        ({"Athletics": "", "STR": "16", "STRmod": "+1"}, "athletics", ["2?"]),
        ({"Athletics": "+2"}, "athletics", ["2?"]),
        ({"STR": "8", "STRmod": "-1", "Athletics": "− 1"}, "athletics", [-1]),
        ({"Acrobatics": "0", "Stealth ": "0", "SleightofHand": "-1"}, "athletics", ["6?"]),
        ({"AC": "15 (17)", "HPMax": "", "Speed": ""}, "ac hp speed", ["15?", "None?", "30?"]),
        (
            {"Speed": "35 ft. (Walking), 35 ft. (Climbing), 60 ft. (Flying)"},
            "speed climb_speed fly_speed",
            [35, 35, 60],
        ),
        ({"Speed": "30/40"}, "speed", ["30?"]),
        ({"Speed": "9m"}, "speed", [30]),
        ({"ClassLevel": "6th level monk"}, "slow_fall", [30]),
        ({"ClassLevel": "Rogue 2 / Monk (Open Hand) 5"}, "slow_fall", [25]),
        ({"ClassLevel": "4 Monk, 3 Rogue"}, "slow_fall", [20]),
        ({"ClassLevel": "Monk/Rogue 7"}, "slow_fall", ["0?"]),
        ({"CharacterName": ""}, "name", ["Unnamed?"]),
    ],
)
def test_as_people_fill_it_in(fields, keys, expected):
    assert values(only(pdf(SHEET | fields)), keys) == expected


def test_a_young_monk_has_no_slow_fall():
    assert "slow_fall" not in only(pdf(SHEET | {"ClassLevel": "Monk 3"})).table()


def test_several_sheets_in_one_file():
    party = everybody(pdf(SHEET, {"Backstory": "Long"}, SHEET | {"CharacterName": "Hald", "AC": "12"}))
    assert [values(each, "name ac") for each in party] == [["Zoë", 17], ["Hald", 12]]


@pytest.mark.parametrize("cipher", ["RC4-128", "AES-128", "AES-256"])
def test_a_sheet_that_is_locked_only_against_editing_opens(cipher):
    assert only(pdf(SHEET, password="", cipher=cipher)) == only(pdf(SHEET))


def test_a_footnote_in_a_box_is_no_digit():
    assert values(only(pdf(SHEET | {"HPMax": "44¹"})), "hp") == [44]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(SHEET, password="secret"), "locked"),
        (lambda: pdf(SHEET)[:-300], "damaged"),
        (lambda: b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
        (lambda: pdf({}), "scan"),
        (lambda: pdf({}, has_text=True), "flattened"),
        (lambda: pdf(dict.fromkeys(SHEET, "")), "blank"),
        (lambda: pdf({"Surname": "Orr", "Text1": "5"}), "not those of a 5e sheet"),
        (lambda: pdf(dict.fromkeys(BLANK_2024, "Main Street")), "not those of a 5e sheet"),
        (lambda: pdf(SHEET | {"Reflex": "+7"}), "Pathbuilder"),
        (lambda: pdf(SHEET | {"HPMax": "0"}), "Zoë: HP.*out of range"),
    ],
)
def test_refusals(make, cause, capsys):
    with pytest.raises(Refusal, match=cause):
        everybody(make())
    assert capsys.readouterr().err == ""

import json

import pytest

from support.imports import everybody, export, only, values
from topout_rules import Refusal


def wearing(name, prof, **more):
    return [{"name": name, "prof": prof, "worn": True, "mat": None} | more, {"prof": "shield", "worn": True, "res": 0}]


def test_the_totals():
    ilsa = only(export())
    assert values(ilsa, "name athletics save speed hp ac") == ["Ilsa", 16, 12, 30, 106, 26]
    assert values(ilsa, "skills.acrobatics skills.diplomacy skills.fortitude skills.perception") == [2, -1, 13, 10]
    assert (ilsa.rules, ilsa.level, ilsa.assumed) == ("pf2e", 8, [])
    assert ilsa.values["athletics"].why == "Strength +4, proficiency +12"


WEAK = {"str": 10}
RUNE = wearing("Leather", "light", res="greaterResilient")
IMPROVISER = ["Untrained Improvisation"]


@pytest.mark.parametrize(
    ("more", "keys", "expected"),
    [
        ({"mods": {"Acrobatics": {"Item Bonus": 2}}}, "skills.acrobatics", [4]),
        ({"armor": RUNE, "mods": None}, "save athletics", [14, 16]),
        ({"armor": RUNE, "mods": {"Reflex": {"Item Bonus": 2}}}, "save", [14]),
        ({"armor": wearing("Leather", "light", res="resilient", worn=False)}, "save", [12]),
        ({"mods": {"Athletics": {"Status Bonus": 1}}}, "athletics", ["17?"]),
        ({"feats": IMPROVISER}, "skills.acrobatics", [10]),
        ({"feats": IMPROVISER, "level": 4}, "skills.acrobatics", [4]),
        ({"feats": IMPROVISER, "level": 5}, "skills.acrobatics", ["6?"]),
        ({"armor": wearing("Full Plate", "heavy")}, "athletics", [16]),
        ({"armor": wearing("Full Plate", "heavy"), "scores": WEAK}, "athletics skills.stealth save", [9, -1, 12]),
        ({"armor": wearing("Chain Mail", "medium"), "scores": WEAK}, "athletics skills.thievery", [12, 0]),
        ({"armor": wearing("Chain Mail", "medium")}, "skills.stealth", [0]),
        ({"armor": wearing("Crab Shell", "medium"), "scores": WEAK}, "athletics", ["12?"]),
        ({"acTotal": {"acProfBonus": 2, "acTotal": 18}}, "athletics", ["8?"]),
        ({"acTotal": None}, "ac", ["10?"]),
        ({}, "quick_climb cat_fall", [False, 0]),
        ({"feats": ["Cat Fall", "Quick Climb"], "ranks": {"acrobatics": 4}}, "quick_climb cat_fall", [True, 25]),
        ({"feats": ["Cat Fall"], "ranks": {"acrobatics": 8}}, "floats", [True]),
        ({"feats": ["Quick Climb"], "ranks": {"athletics": 8}}, "climb_speed", [30]),
        ({"feats": ["Cave Climber"]}, "climb_speed", [10]),
        ({"feats": ["Cave Climber", "Tree Climber"]}, "climb_speed", [10]),
        ({"feats": ["Divine Wings"]}, "fly_speed", ["0?"]),
        ({"feats": ["Toughness"]}, "hp", [106]),
    ],
)
def test_what_bears_on_them(more, keys, expected):
    assert values(only(export(**more)), keys) == expected


@pytest.mark.parametrize("feat", ["Combat Climber", "Diehard", "Toughness", "Tree Climber", "Fledgling Flight"])
def test_a_feat_that_the_rules_lack_is_named(feat):
    (note,) = only(export(feats=[feat, "Quick Climb", "Flying Kick", "Quick Swing"])).notes
    assert feat in note
    assert "Quick" not in note and "Kick" not in note


def test_toughness_is_added_if_the_export_left_it_out():
    bare = export(feats=["Toughness"]).replace('"bonushpPerLevel": 1', '"bonushpPerLevel": 0')
    assert values(only(bare), "hp") == ["106?"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: f"```json\n{text}\n```",
        lambda text: text.replace("athletics", "ath letics").replace("speedBonus", "speed\nBonus"),
        lambda text: text.replace('"level": 8', '"level": "8"'),
        lambda text: json.dumps(json.loads(text)["build"]),
    ],
)
def test_as_people_save_it(saved):
    assert only(saved(export())) == only(export())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export()[:-40], "cut short"),
        (export().replace('"athletics": 4, ', ""), "no proficiency rank for athletics"),
        (export(ranks={"reflex": 3}), "no proficiency rank for reflex"),
        (export(scores={"str": 4}), "damaged"),
        (export().replace('"level": 8', '"level": 8, "level": 9'), "twice"),
        ('{"data": {"baseHitPoints": 9, "stats": []}}', "D&D Beyond.*PDF"),
        ('{"name": "Orr", "system": {}, "items": []}', "Foundry.*PDF.*Pathbuilder"),
        ('{"success": false}', "not a Pathbuilder export"),
        # From 3.14, Python reads this depth.
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested too deeply|not a Pathbuilder export"),
    ],
    ids=range(9),
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        everybody(text)

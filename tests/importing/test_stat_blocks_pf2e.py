import pytest

from support.imports import CRAG_APE, SCREE_IMP, everybody, only, values
from support.layouts import BASIC_LAYOUT, CREATURE_LAYOUT, PATHFINDER_LAYOUTS
from topout.prepare.importing.monsters.stat_block import with_attacks
from topout_rules import Refusal


@pytest.mark.parametrize("layout", PATHFINDER_LAYOUTS)
def test_every_layout_gives_the_same_foe(layout):
    imp = only(PATHFINDER_LAYOUTS[layout])
    assert values(imp, "name ac hp speed climb_speed athletics save") == ["Scree Imp", 15, 9, 25, 15, 3, 7]
    assert values(imp, "skills.acrobatics skills.arcana skills.fortitude skills.will") == [6, -1, 3, 4]
    assert values(imp, "attack damage reach ranged_attack ranged_damage attacks") == [6, "1d6+1", 10, 7, "1d4+1", "2?"]
    assert (imp.rules, imp.level, imp.size, imp.notes) == ("pf2e", -1, "Small", ())
    assert [attack.name for attack in imp.attacks] == ["pick", "pebble"]


@pytest.mark.parametrize(
    ("outcome", "damage"),
    [
        ("Damage 2d8+4 slashing plus\n1d6 fire and Grab", "2d8+4+1d6"),
        ("Damage 2d8+4 slashing plus 1d6 persistent bleed", "2d8+4"),
        ("Damage 2d8+4 slashing plus 1d6 spirit vs. unholy", "2d8+4"),
        ("Damage 2d8+4 slashing plus Grab\nConstrict [one-action] 2d6+4 bludgeoning, DC 20", "2d8+4"),
        ("Damage 2d8+4 slashing plus 1d6 fire on a critical hit", "2d8+4"),
        ("Damage 1-3 slashing", "1d3"),
        ("Damage 1d6 persistent acid", ""),
        ("Effect sticky slime\nSticky Slime It takes 1d6 Damage 1d6", ""),
    ],
)
def test_damage_is_what_every_hit_deals(outcome, damage):
    pick = only(SCREE_IMP.replace("Damage 1d6+1 piercing", outcome)).attacks[0]
    assert (pick.damage and pick.whole_damage) == damage


@pytest.mark.parametrize(
    ("athletics", "expected", "origin"),
    [
        ("+3 (+13 to Disarm)", 3, "read"),
        ("+3, +13 to Disarm", 3, "read"),
        ("+13 to Disarm, Athletics +3", 3, "read"),
        ("+3 (1d20+3), (Athletics: +11 (1d20+11) to Swim)", 3, "read"),
        ("+3 (+9 to Climb trees)", 3, "read"),
        ("+3 (+9 to Climb)", 9, "worked out"),
        ("+3 (+11 to Leap, +9 to Swim or Climb)", 9, "worked out"),
        ("+3 (1d20+3), (Athletics: +9 (1d20+9) to Climb)", 9, "worked out"),
        ("+3 (+2 to Climb)", 3, "assumed"),
    ],
)
def test_only_a_bonus_to_climb_replaces_athletics(athletics, expected, origin):
    for text in (
        SCREE_IMP.replace("+3, Cliff", f"{athletics}, Cliff"),
        BASIC_LAYOUT.replace('+3 (1d20+3); "', f'{athletics}"'),
    ):
        value = only(text).values["athletics"]
        assert (value.value, value.origin) == (expected, origin)


def test_a_bonus_to_climb_may_be_a_key_of_its_own():
    imp = only(CREATURE_LAYOUT.replace("Athletics: +3", "Athletics: +3\n    to Climb: 9"))
    assert values(imp, "athletics skills.acrobatics") == [9, 6]


def test_agile_follows_the_chosen_strike():
    imp = only(SCREE_IMP.replace("(fatal", "(agile, fatal"))
    assert [values(each, "agile") for each in (imp, with_attacks(imp, None, 1), only(SCREE_IMP))] == [
        [True],
        [False],
        [False],
    ]


def test_speed_in_a_sentence_is_not_its_speed():
    slowed = SCREE_IMP.replace(
        "HP 9\n", "HP 9\nGrit [reaction] The attacker takes a penalty to\nSpeed for 10 minutes.\n"
    )
    assert values(only(slowed), "speed climb_speed") == [25, 15]


def test_a_weapons_rune_is_not_its_bonus():
    assert only(SCREE_IMP.replace("pick +6", "+1 striking pick +6")).attacks[0].bonus == 6


def test_each_creature_keeps_its_own_strikes():
    trap = "Rockfall Hazard 2\nAC 18; Fort +9, Ref +3\nMelee rock +12, Damage 4d6 bludgeoning\n"
    imps = everybody(SCREE_IMP + trap + SCREE_IMP.replace("Scree", "Shale"))
    assert [(imp.name, len(imp.attacks)) for imp in imps] == [("Scree Imp", 2), ("Shale Imp", 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SCREE_IMP.replace("AC 15;", "AC 15, touch 13, flat-footed 12;"), "older d20 game"),
        (SCREE_IMP.replace("; Fort +3 (+5 vs. Shove), Ref +7, Will +4", ""), "lacks the line"),
        (SCREE_IMP + CRAG_APE, "both 5e and Pathfinder"),
        (SCREE_IMP + SCREE_IMP.partition("\n")[2], "where it starts"),
        ("```statblock\nmonster: Scree Imp\n```", "kept elsewhere"),
        ("```statblock\nac: [1\nhp: 2\n```", "YAML is damaged"),
        ("```statblock\nac: &a [1]\nhp: [*a, *a]\n```", "aliases"),
        ("```statblock\nac: " + "[ " * 5000 + "\n```", "deep nesting"),
    ],
    ids=range(8),
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        everybody(text)

import pytest

from support.imports import CRAG_APE, SCREE_IMP, everybody, only, values
from topout_rules import Refusal

BASIC_LAYOUT = """```statblock
layout: Basic Pathfinder 2e Layout
name: "Scree Imp"
level: "Creature -1"
size: "small"
trait_01: [[fey]]
skills:
  - name: "Skills"
    desc: "__Acrobatics__: +6 (1d20+6); __Athletics__: +3 (1d20+3); "
abilityMods: [1, 3, 0, -1, 1, 0]
speed: 25 feet, climb 15 feet
armorclass:
  - name: AC
    desc: "15; __Fort__: +3 (1d20+3); __Ref__: +7 (1d20+7); __Will__: +4 (1d20+4);"
health:
  - name: ""
  - name: HP
    desc: "9; "
attacks:
  - name: Melee
    desc: "⬻ pick +6 ([[reach|reach 10 feet]]); __Damage__ 1d6+1 (1d6+1) piercing"
  - name: "**Ranged** `pf2:1` pebble"
    desc: "+7 (range increment 20 feet)\\n__Damage__  1d4 + 1 bludgeoning"
```"""
CREATURE_LAYOUT = """name: Scree Imp
level: Creature -1
size: "[[small-b1|Small]]"
skills:
  - Acrobatics: 6
    to Escape: 8
  - Athletics: +3
attributes: [{str: 1}, {dex: 3}, {con: 0}, {int: -1}, {wis: 1}, {cha: 0}]
speed: 25 feet, climb 15 feet
ac: 15
saves: [{fort: 3}, {ref: +7}, {will: 4}]
hp: 9
attacks:
  - {name: ___Melee___ ⬻ pick, bonus: 6, desc: (reach 10 feet), damage: 1d6+1 piercing}
  - {name: ___Ranged___ ⬻ pebble, bonus: +7, damage: 1d4+1 bludgeoning}
"""
LAYOUTS = {
    "a book": SCREE_IMP.replace(", Damage", ",\nDamage").replace("Ref +7", "Ref\n+7").replace("climb ", "climb\n"),
    "Archives of Nethys": "Scree Imp\nA creature 3 feet tall.\nElite | Normal | Weak\n"
    + SCREE_IMP.replace(" Creature -1\nSmall Fey", "\nCreature -1\nCNSmallFey").replace(
        "[one-action]", "Single Action"
    ),
    "a web page": SCREE_IMP.replace("Creature ", "Creature").replace("[one-action]", "\ue901").replace("\n", "\n\n"),
    "Markdown": "```pf2e-stats\n# "
    + SCREE_IMP.replace(" Creature -1\nSmall", "\n## Creature -1\n---\n==Small==").replace(
        "Melee [one-action]", "**Melee** `[one-action]`"
    ),
    "on one line": SCREE_IMP.replace("\n", " "),
    "Obsidian's basic layout": BASIC_LAYOUT,
    "Obsidian's creature layout": CREATURE_LAYOUT,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_foe(layout):
    imp = only(LAYOUTS[layout])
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
        ("Effect sticky slime\nSticky Slime It takes 1d6 Damage 1d6", ""),
    ],
)
def test_damage_is_what_every_hit_deals(outcome, damage):
    pick = only(SCREE_IMP.replace("Damage 1d6+1 piercing", outcome)).attacks[0]
    assert (pick.damage and pick.whole_damage) == damage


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

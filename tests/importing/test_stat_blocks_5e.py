import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.imports import CRAG_APE, SCREE_IMP, everybody, only, values
from topout.prepare.importing.creature import Origin, SaveAttack
from topout.prepare.importing.monsters.choosing import with_attacks
from topout_rules import Refusal

KEYS = "name ac hp speed climb_speed fly_speed athletics save skills.acrobatics skills.sleight_of_hand skills.wisdom"
ATTACK_KEYS = "attack damage reach ranged ranged_attack ranged_damage attacks"
TOP, ACTIONS = CRAG_APE.split("Actions\n")
SCORES = "STR DEX CON INT WIS CHA\n18 (+4) 13 (+1) 14 (+2) 6 (−2) 12 (+1) 7 (−2)\n"
SRD_52 = """Crag Ape
Crag Ape
Large Monstrosity, Unaligned
AC 14  Initiative +1 (11)
HP 45 (6d10 + 12)
Speed 30 ft., Climb 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 13 +1 +3 Con 14 +2 +2
Int 6 −2 −2 WIS 12 +1 +1 Cha 7 −2 −2
Skills Athletics +6, Sleight of Hand +3
CR 2 (XP 450; PB +2)
Actions
Multiattack. The ape makes two attacks, using Fist or Slate in any com-
bination.
Fist. Melee Attack Roll: +6 , reach 10 ft. Hit: 8 (1d8 +
301
System Reference Document 5.2.1
4) Bludgeoning damage.
Slate. Ranged Attack Roll: +5, range 25/50 ft. Hit: 7 (1d6 + 4) Slashing damage.
"""
HOMEBREWERY = """{{monster,frame
## Crag Ape
*Large monstrosity, unaligned*
___
**AC** :: 14
**HP** :: 45 (6d10 + 12)
**Speed** :: 30 ft., climb 20 ft.
|   |   | MOD | SAVE |   |   | MOD | SAVE |
|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
|Str| 18| +4 | +4 |Dex| 13| +1 | +3 |
|Con| 14| +2 | +2 |Int| 6| --2 | --2 |
<tr><td><b>WIS</b></td><td>12</td><td>+1</td><td>+1</td><td>CHA</td><td>7</td><td>&minus;2</td><td>-2
> - **Skills** [Athletics](skills.md#athletics) +6, [[Skills|Sleight of Hand]] +3
### Actions
""" + ACTIONS.replace("Fist. Melee Weapon Attack:", "***Fist***. _Melee Weapon Attack:_")
OBSIDIAN = """Notes on apes.
> ```statblock
> "name": "Crag Ape"
> size: Large
> "ac": !!int "14"
> hp: 45
> speed: walk 30 ft., climb 20 ft.
> stats: [18, 13, 14, 6, 12, 7]
> saves:
>   - dexterity: 3
> skillsaves:
>   - name: "[[Rules#Athletics|Athletics]]"
>     desc: "+6"
>   - {Sleight of Hand: 3}
> actions:
>   - [Multiattack, The ape makes two melee attacks or two ranged attacks.]
>   - name: Fist
>     desc: "*Melee Weapon Attack:* `dice:1d20+6|text(+6)` to hit, reach 10 ft. *Hit:* 8 (`1d8 + 4`) force damage."
>   - !!some.Tag
>     name: Slate
>     desc: "Ranged Weapon Attack: +5 to hit, range 25/50 ft. Hit: 7 (1d6 + 4) slashing damage."
> ```
"""
LAYOUTS = {
    "SRD 5.1": CRAG_APE,
    "its PDF": CRAG_APE.replace(" ", "\t\r \xa0").replace("two", "tw o").replace("Weapon", "Weapo n"),
    "through a terminal": CRAG_APE.replace("\n", "\r"),
    "on one line": CRAG_APE.replace("\n", " "),
    "headings, then scores": CRAG_APE.replace(SCORES, SCORES.replace(" ", "\n").replace("\n(", " (")),
    "each score under its heading": CRAG_APE.replace(
        SCORES, "STR\n18 (+4)\nDEX\n13 (+1)\nCON\n14 (+2)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n7 (-2)\n"
    ),
    "scores, then modifiers": CRAG_APE.replace(SCORES, "STR DEX CON INT WIS CHA\n18 13 14 6 12 7\n+4 +1 +2 -2 +1 -2\n"),
    "D&D Beyond": CRAG_APE.replace("Ape\n", "Ape\nLegacy This doesn't reflect the latest rules. Learn More\n")
    + "Description\nMaul. Melee Weapon Attack: +9 to hit. Hit: 35 (10d6) force damage.",
    "5e.tools": CRAG_APE.replace("Ape\n", "Ape\nMM'25\np17\n"),
    "SRD 5.2": SRD_52,
    "SRD 5.2, a cell to a line": SRD_52.replace("Str 18 +4 +4 Dex 13 +1 +3 ", "Str\n18\n+4\n+4\nDex\n13\n+1\n+3\n"),
    "Markdown and HTML": HOMEBREWERY,
    "Obsidian": OBSIDIAN,
    "Obsidian's front matter": "---\n" + OBSIDIAN.split("statblock\n")[1].replace("> ", "").replace("```", "---"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_foe(layout):
    ape = only(LAYOUTS[layout])
    assert values(ape, KEYS) == ["Crag Ape", 14, 45, 30, 20, 0, 6, 3, 1, 3, 1]
    assert values(ape, ATTACK_KEYS) == [6, "1d8+4", 10, False, 5, "1d6+4", 2]
    assert (ape.kind, ape.rules, ape.size, ape.assumed, ape.notes) == ("foe", "5e", "Large", ["chases"], ())
    assert [attack.name for attack in ape.attacks] == ["Fist", "Slate"]


def test_roll20_lists_its_numbers_after_its_actions():
    numbers = "AC\n14\nCHA\n7\nCON\n14\nDEX\n13\nHP\n45 (6d10+12)\nINT\n6\nSTR\n18\nSize\nLarge\nSpeed\n30 ft.\nWIS\n12"
    ape = only(f"Crag Ape\nActions\n{ACTIONS}Attributes\n{numbers}")
    assert values(ape, "name ac hp speed athletics attack") == ["Crag Ape?", 14, 45, 30, 4, 6]


def test_a_listed_skill_is_read_and_another_is_worked_out():
    ape = only(CRAG_APE)
    assert (ape.values["athletics"].origin, ape.values["skills.stealth"].origin) == (Origin.READ, Origin.WORKED_OUT)


def with_actions(actions):
    return only(f"{TOP}Actions\n{actions}")


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) poison damage.", "1d8+3+2d6"),
        ("7 (1d8 + 3) piercing damage, plus 2 (1d4) piercing damage if the roll had Advantage.", "1d8+3"),
        ("7 (1d8 + 3) piercing damage, and the target must make a saving throw, taking 9 (2d8) acid damage.", "1d8+3"),
        ("7 (1d8 + 3) force damage, or 8 (1d10 + 3) force damage in two hands, plus 3 (1d6) fire damage.", "1d8+3+1d6"),
        ("1 piercing damage.", "1"),
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) poison.", "1d8+3?"),
        ("2 (1d6 − 1) piercing damage.", "1d6-1"),
        ("(1d6 + 2) slashing damage.", "1d6+2"),
        ("17 (1d8 + 3) piercing damage.", "1d8+3?"),
        ("1d8 + 3 + the spell's level piercing damage.", "1d8+3?"),
        ("The target must succeed on a saving throw or take 9 (2d8) acid damage.", "0?"),
        ("The target is stuck. The web has AC 10, and takes 5 fire damage a round.", "0?"),
    ],
)
def test_damage_is_what_every_hit_deals(hit, damage):
    assert values(with_actions(f"Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: {hit}"), "damage") == [damage]


def test_a_thrown_weapon_is_two_attacks():
    ape = with_actions(
        "Spear. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: 9 (2d6 +\n"
        "2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range."
    )
    assert values(ape, "damage ranged_damage") == ["2d6+2", "1d6+2"]


@pytest.mark.parametrize(
    ("multiattack", "name", "count"),
    [
        ("makes three Claw attacks and uses Roar twice", "Claw", 3),
        ("makes two attacks, using Bite or Claw in any combination", "Bite", 2),
        ("makes three attacks: one with its bite and two with its claws", "Claw", "3?"),
        ("makes one Bite attack and two Claw attacks", "Claw", "3?"),
        ("makes two attacks, only one of which can be a bite attack", "Claw", 2),
        ("makes two Claw attacks, or it makes three Claw attacks if it used Hasten", "Claw", 2),
        ("can use its Roar. It then makes two bite attacks", "Bite", 2),
        ("makes as many Bite attacks as it has heads. It has four heads", "Bite", 4),
        ("makes 1d4 Bite attacks", "Bite", "1?"),
    ],
)
def test_multiattack(multiattack, name, count):
    ape = with_actions(
        f"Multiattack. The ape {multiattack}.\n"
        "Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 7 (2d6) Piercing damage.\n"
        "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Slashing damage."
    )
    assert (ape.attacks[ape.melee].name, *values(ape, "attacks")) == (name, count)


def test_what_it_cannot_do_every_turn_is_listed_but_not_chosen():
    ape = with_actions(
        "Nip. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Piercing damage.\n"
        "Stomp. Melee Weapon Attack: +4 to hit, reach 5 ft., one prone creature. Hit: 14 (4d6) force damage.\n"
        "Boulder (Recharge 6). Ranged Attack Roll: +2, range 20 ft. Hit: 14 (4d6) Bludgeoning damage.\n"
        "Howl. Wisdom Saving Throw: DC 12, each creature near it. Failure: 7 (2d6) Psychic damage.\n"
        "Legendary Actions\nTail. Melee Attack Roll: +4, reach 5 ft. Hit: 14 (4d6) Bludgeoning damage."
    )
    assert (len(ape.attacks), ape.melee, ape.ranged) == (4, 0, None)
    assert ape.save_attacks == (SaveAttack("Howl", "Wisdom", 12),)
    thrower = with_attacks(ape, None, 2)
    assert values(thrower, "attack damage ranged") == [2, "4d6?", True]
    assert not thrower.table().keys() & {"reach", "ranged_attack"}


@pytest.mark.parametrize(
    ("old", "new", "keys", "expected"),
    [
        ("14 (natural armor)", "11 + the spell's level", "ac", ["11?"]),
        ("14 (natural armor)", "12 (15 with mage armor)", "ac", [12]),
        ("45 (6d10 + 12)", "equal to five times your level", "hp", ["None?"]),
        ("30 ft., climb 20 ft.", "0 ft., fly 40 ft. (hover)", "speed fly_speed", ["0.1?", 40]),
        (
            "30 ft., climb 20 ft.",
            "30 ft., 40 ft. (wolf form only), swim 50 ft.,\nclimb 10 ft.",
            "speed climb_speed",
            [30, 10],
        ),
        ("climb 20 ft.", "climb 20 ft. (bear form only)", "climb_speed", ["20?"]),
        ("30 ft.,", "9 m,", "speed", [30]),
        ("Speed 30 ft., climb 20 ft.\n", "", "speed hp", ["30?", 45]),
        ("13 (+1)", "13 (+4)", "athletics save", [6, 3]),
        ("Crag Ape\n", "", "name", ["Monster?"]),
    ],
)
def test_odd_lines(old, new, keys, expected):
    assert values(only(CRAG_APE.replace(old, new)), keys) == expected


def test_what_cannot_be_read_is_said():
    odd = CRAG_APE.replace("Athletics", "Atheltics").replace("+5 to hit", "your bonus").replace("13 (+1)", "13 (+4)")
    notes = " ".join(only(odd).notes)
    assert all(word in notes for word in ("Atheltics", "Slate", "Dexterity"))


def test_a_webs_own_numbers_do_not_start_the_next_monster():
    first = CRAG_APE + "Web. It holds the target until destroyed (AC 10; HP 5).\n"
    apes = everybody(first + SRD_52.replace("HP 45", "HP 46"))
    assert [values(ape, "name ac hp") for ape in apes] == [["Crag Ape", 14, 45], ["Crag Ape 2?", 14, 46]]
    assert [len(ape.attacks) for ape in apes] == [2, 2]


@given(
    st.sampled_from([*LAYOUTS.values(), SCREE_IMP]),
    st.integers(0, 900),
    st.integers(0, 60),
    st.text("09d+-(.\n:[ ", max_size=6),
)
def test_a_damaged_stat_block_is_read_or_refused(text, start, length, inserted):
    try:
        assert all(creature.table()["name"] for creature in everybody(text[:start] + inserted + text[start + length :]))
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))

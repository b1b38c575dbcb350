import pytest
from hypothesis import given, strategies as st

from support.imports import CRAG_APE, SCREE_IMP, everybody, only, values
from support.layouts import ACTIONS, FIFTH_LAYOUTS, SRD_52, TOP
from topout.prepare.importing.creature import Origin
from topout.prepare.importing.monsters.stat_block import with_attacks
from topout_rules import Refusal

KEYS = "name ac hp speed climb_speed fly_speed athletics save skills.acrobatics skills.sleight_of_hand skills.wisdom"
ATTACK_KEYS = "attack damage reach ranged ranged_attack ranged_damage attacks"


@pytest.mark.parametrize("layout", FIFTH_LAYOUTS)
def test_every_layout_gives_the_same_foe(layout):
    ape = only(FIFTH_LAYOUTS[layout])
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
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) fire damage on a critical hit.", "1d8+3"),
        ("7 (1d8 + 3) piercing damage and, on a critical hit, plus 7 (2d6) fire damage.", "1d8+3"),
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) radiant damage to undead.", "1d8+3"),
        ("7 (1d8 + 3) piercing damage plus 7 (2d6) fire damage after a charge.", "1d8+3?"),
        ("7 (1d8 + 3) piercing damage (plus 2d6 fire damage).", "1d8+3?"),
        ("1-3 piercing damage.", "1d3"),
        ("2-12 piercing damage.", "12?"),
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
        ("makes two Bite attacks (three when raging)", "Bite", 2),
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
    assert ape.save_attacks == (("Howl", "Wisdom", 12),)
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
        ("30 ft., climb 20 ft.", "30 ft. (climb 20 ft.)", "speed climb_speed", [30, "0?"]),
        ("Athletics +6", "Athletics +6 (+9 to Swim)", "athletics", [6]),
        ("Athletics +6", "Acrobatics +1 (+3 vs. Shove), Athletics +6", "athletics", [6]),
        ("Athletics +6", "Athletics doubled", "athletics", ["4?"]),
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


def test_an_obsidian_block_may_extend_a_monster_of_the_srd():
    source = "```statblock\nname: Roof Spider\nextends: Giant Spider\nhp: 40\n%s```"
    keys = "name hp ac speed climb_speed athletics skills.stealth damage"
    assert values(only(source % ""), keys) == ["Roof Spider", 40, "14?", "30?", "30?", "2?", "7?", "1d8+3+2d6?"]
    own = (
        "speed: 10 ft.\nstats: [20, 10, 10, 2, 10, 4]\nactions:\n- [Nip, 'Melee Attack Roll: +4. Hit: 1 acid damage']\n"
    )
    assert values(only(source % own), keys) == ["Roof Spider", 40, "14?", 10, 0, 5, "7?", "1"]
    assert values(only(source % own), "save") == [0]
    assert [one.name for one in only(source % own.replace("actions", "actions+")).attacks] == ["Bite", "Nip"]
    with pytest.raises(Refusal, match=r"Roof Beast.*kept elsewhere"):
        only(source.replace("Giant Spider", "Roof Beast") % "")


def test_a_webs_own_numbers_do_not_start_the_next_monster():
    first = CRAG_APE + "Web. It holds the target until destroyed (AC 10; HP 5).\n"
    apes = everybody(first + SRD_52.replace("HP 45", "HP 46"))
    assert [values(ape, "name ac hp") for ape in apes] == [["Crag Ape", 14, 45], ["Crag Ape 2?", 14, 46]]
    assert [len(ape.attacks) for ape in apes] == [2, 2]


@given(
    st.sampled_from([*FIFTH_LAYOUTS.values(), SCREE_IMP]),
    st.integers(0, 900),
    st.integers(0, 60),
    st.text("09d+-(.\n:[ ", max_size=6),
)
def test_a_damaged_stat_block_is_read_or_refused(text, start, length, inserted):
    try:
        assert all(creature.table()["name"] for creature in everybody(text[:start] + inserted + text[start + length :]))
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))

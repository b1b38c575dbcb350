"""An import is right or says so.

Notes, brackets and odd marks go into sound tables and stat blocks. Each number is then unchanged, marked as assumed, or
refused by name. To extend it, add a line to one of the lists here, or a layout to `support.layouts`. IMPORT_TRIES
lengthens it, and IMPORT_SEED varies it.
"""

import csv
import io
import os
import random
import re
from functools import cache

import pytest

from support.layouts import FIFTH_LAYOUTS, PATHFINDER_LAYOUTS, TABLE_LAYOUTS
from topout.prepare.importing.creature import ABILITIES, ROLLS, key_of
from topout.prepare.importing.reading import read_paste
from topout_rules import Refusal, rules_called

TRIES, SEED = int(os.environ.get("IMPORT_TRIES", 40)), os.environ.get("IMPORT_SEED", "1")

BESIDE_ANYTHING = [
    *("THIS¹", "THIS²³", "THIS*", "THIS†", "THIS[1]", "THIS[^2]", "THIS<sup>3</sup>", "THIS①", "**THIS**"),
    *("THIS\u200b", "THIS (see p. 12)", "THIS [errata]", "THIS <!-- OTHER -->", "THIS %%OTHER%%"),
]
BESIDE_A_NUMBER = [
    *("~~OTHER~~THIS", "~~OTHER~~ THIS", "THIS~~OTHER~~", "<del>OTHER</del>THIS", "~THIS", "THIS?"),
    *("OTHER → THIS", "OTHER -> THIS", "OTHER or THIS", "(was OTHER) THIS", "[OTHER before] THIS"),
    *("THIS (OTHER to Swim)", "THIS (OTHER vs. Trip)", "THIS [OTHER when raging]", "THIS (OTHER on a critical hit)"),
    *("THIS*2", "THIS x2"),
    *("about THIS", "THIS see p. 12", "THIS (OTHER)", "(OTHER) THIS"),
    *("THIS (Athletics OTHER to Disarm)", "THIS (AC OTHER HP OTHER)", "THIS (Speed OTHER ft.)", "THIS {OTHER}"),
]
"""THIS is what was there, and is still true. OTHER looks like it, and must never pass for it."""
OTHER_COLUMNS = ["{} (DC)", "{} (temp)", "{} [passive]", "{} (swim)", "{} (old)", "{} (Wis)", "Mount {}", "{} lost"]
SUMMARIES = ["Total", "Totals:", "Total HP", "Party average", "Avg. AC", "HP total", "Lowest Athletics", "~~Orr~~"]

NUMBER = re.compile(r"(?<![\w'.:+−–-])[+−–-]?[0-9]+(?:d[0-9]+(?: ?\+ ?[0-9]+)?)?(?![\w.]\w|\w)|\b(?:two)\b")
LABEL = re.compile(
    r"(?<![\[#])\b(?:Class|Points|AC|HP|Speed|climb|Skills|Athletics|Acrobatics|Throws|Dex|DEX|Ref|reach)\b"
)
LAYOUTS = {
    **{f"5e, {name}": (text, "5e") for name, text in FIFTH_LAYOUTS.items()},
    **{f"pf2e, {name}": (text, "pf2e") for name, text in PATHFINDER_LAYOUTS.items()},
    **{f"a table, {name}": (text, "5e") for name, text in TABLE_LAYOUTS.items()},
}


def marked(text, dice):
    """With one mark, beside a number or a label."""
    is_number = dice.random() < 0.8
    place = dice.choice(list((NUMBER if is_number else LABEL).finditer(text)))
    other = re.sub("[0-9]+", lambda digits: str(int(digits[0]) + dice.randint(2, 5)), place[0], count=1)
    mark = dice.choice(BESIDE_ANYTHING + BESIDE_A_NUMBER * is_number).replace("THIS", place[0])
    return text[: place.start()] + mark.replace("OTHER", other.replace("two", "five")) + text[place.end() :]


def names_of(key, creature):
    """The words by which a note may name what it left out."""
    ability = next((ABILITIES[short] for roll, short in ROLLS[creature.rules].items() if key_of(roll) == key), None)
    is_of_an_attack = re.search("attack|damage|reach|ranged|agile", key)
    return [
        key.removeprefix("skills."),
        *filter(None, [ability]),
        *(a.name for a in creature.attacks if is_of_an_attack),
    ]


@cache
def creatures_in(sound, game):
    return read_paste(sound, rules_called(game)).creatures


def silent_faults(sound, text, game):
    rules = rules_called(game)
    try:
        found = read_paste(text, rules)
    except Refusal as refusal:
        return [] if re.search(r"(?:line|column) [0-9]|\b(?:AC|HP|Name)\b", str(refusal)) else [str(refusal)]
    expected = creatures_in(sound, game)
    if len(found.creatures) != len(expected):
        return [[creature.name for creature in found.creatures]]
    faults = []
    for right, got in zip(expected, found.creatures, strict=True):
        notes = " ".join([*found.notes, *got.notes]).lower()
        for key in (right.values.keys() | got.values.keys()) - {"name", "chases", *got.assumed}:
            old, new = (creature.values[key].value if key in creature.values else None for creature in (right, got))
            # A number that is read may give way only to another attack's, and then the lost attack is named.
            is_lost = new is None or len(got.attacks) < len(right.attacks)
            if old != new and not (is_lost and any(name.lower() in notes for name in names_of(key, right))):
                faults.append(f"{key} is {new}, not {old}")
    return faults


@pytest.mark.parametrize("layout", LAYOUTS)
def test_with_a_mark_beside_a_number_or_a_label(layout):
    (sound, game), dice = LAYOUTS[layout], random.Random(SEED + layout)
    for _ in range(TRIES):
        text = marked(sound, dice)
        assert not silent_faults(sound, text, game), text


@pytest.mark.parametrize("mark", ["OTHER, now THIS", "OTHER (now THIS)", "OTHER, THIS", "OTHER; THIS"])
@pytest.mark.parametrize("layout", ["5e, SRD 5.1", "pf2e, a book"])
def test_a_bonus_that_has_been_corrected_is_assumed(layout, mark):
    sound, game = LAYOUTS[layout]
    for bonus in re.finditer(r"(?<=[a-z:] )\+[0-9]+(?= to hit| [(\[]|,\sDamage)", sound):
        corrected = mark.replace("OTHER", "+12").replace("THIS", bonus[0])
        text = sound[: bonus.start()] + corrected + sound[bonus.end() :]
        assert not silent_faults(sound, text, game), text


@pytest.mark.parametrize("mark", ["9 (now 6)", "9, now 6", "+9, now +6", "9 or 6", "9 → 6", "9, 6"])
@pytest.mark.parametrize(
    "entry", ["{name: Melee pick, bonus: 6, damage: 1d6}", "name: Melee pick\n    bonus: 6\n    damage: 1d6"]
)
def test_so_is_one_in_yaml(entry, mark):
    sound = f"name: Imp\nlayout: Pathfinder\nac: 15\nhp: 9\nattacks:\n  - {entry}\n"
    assert "attack" not in read_paste(sound, rules_called("pf2e")).creatures[0].assumed
    assert not silent_faults(sound, sound.replace("bonus: 6", f"bonus: {mark}"), "pf2e")


def test_a_comma_between_braces_loses_nothing():
    sound, game = next(layout for layout in LAYOUTS.values() if "desc: (reach 10 feet)" in layout[0])
    assert not silent_faults(sound, sound.replace("desc: (reach", "desc: (magical, reach"), game)


@pytest.mark.parametrize(
    "words",
    ["twice two attacks", "double two attacks", "2 x two attacks", "two times two attacks", "two attacks twice"],
)
def test_a_count_of_attacks_that_is_multiplied_is_assumed(words):
    block = "Imp\nArmor Class 13\nHit Points 9\nSpeed 30 ft.\nActions\nMultiattack. It makes {}.\n"
    block += "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage."
    plain, odd = (read_paste(block.format(one), rules_called("5e")).creatures[0] for one in ("two attacks", words))
    assert set(odd.assumed) - set(plain.assumed) == {"attacks"}


def written(rows, separator):
    if separator == "|":
        return "".join(f"| {' | '.join(row)} |\n" for row in rows)
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
def test_with_other_columns_more_headings_and_a_summary(separator):
    dice = random.Random(SEED + separator)
    sound = {"Name": ["Ana", "Bo"], "HP": ["31", "44"], "AC": ["15", "12"], "Athletics": ["5", "2"]}
    sound |= {"Speed": ["25", "35"], "Save": ["3", "-1"]}
    for _ in range(TRIES):
        columns, heading = dict(sound), dice.choice(["HP", "AC", "Athletics", "Speed"])
        columns[dice.choice(OTHER_COLUMNS).format(heading)] = ["20", "10"]
        if dice.random() < 0.5:
            del columns[heading]
        rows = []
        for place in range(2):
            if not rows or dice.random() < 0.5:
                rows.append(order := dice.sample(list(columns), len(columns)))
            rows.append([columns[name][place] for name in order])
        rows.append([dice.choice(SUMMARIES) if name == "Name" else "50" for name in order])
        text, plain = (
            written(rows, separator),
            written(zip(*([name, *cells] for name, cells in sound.items()), strict=True), ","),
        )
        assert len(read_paste(text).creatures) == 2, text
        assert not silent_faults(plain, text, "5e"), text

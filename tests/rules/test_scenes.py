import pytest

from topout_rules import Refusal, read_scene

CLEAN = """
rules = "combined"
defences = ["loose"]
[[section]]
length = 12
angle = 90
conditions = ["wet"]
ledge = true
[[section]]
length = 7.5
angle = "overhang"
holds = "large"
[[climber]]
name = "Ana"
athletics = 3
defence = 11
conditions = ["Blessed favour"]
"""
AS_TYPED = """
Rules = "Combined"
DEFENSES = "Loose"
[[Section]]
Length = "12 m"
angle = "90°"
conditions = "WET"
ledge = True
[[section]]
length = "7,5"
angle = "Overhang"
holds = "LARGE"
[[CLIMBER]]
name = " Ana "
athletics = "+3"
defense = 11.0
conditions = "Blessed favor"
"""
LEAST = '[[section]]\nlength = 10\n[[climber]]\nname = "Ana"\n'


def test_a_scene_as_people_type_it_is_the_clean_one():
    assert read_scene(AS_TYPED) == read_scene(AS_TYPED.replace("\n", "\r\n")) == read_scene(CLEAN)


def test_true_inside_a_name_keeps_its_case():
    assert read_scene(LEAST.replace("Ana", "x = True")).climbers[0].name == "x = True"


def test_every_house_key_is_read():
    house = {"turn_seconds": 4, "exertion": "percent", "angle_tn": (8, 12, 16, 20, 24, 32), "large_holds": -4}
    house |= {"sp_metres": 3, "sp_table": (1, 1, 2, 2), "recovery": (1, 2, 3, 4, 5), "fall_die": 6, "fall_metres": 2}
    lines = (f"{key} = {list(value) if isinstance(value, tuple) else value!r}" for key, value in house.items())
    read = read_scene(LEAST + "[house]\n" + "\n".join(lines)).house
    assert {key: getattr(read, key) for key in house} == house


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAST + "athletic = 3", r'climber\]\] 1 \("Ana"\): the key "athletic" is not known.*"athletics"'),
        (LEAST.replace("10", "-4"), r"section\]\] 1: length: .* is negative"),
        (LEAST.replace("10", "nan"), "not an ordinary number"),
        (LEAST.replace("10", "true"), "not an ordinary number"),
        (LEAST.replace("10", '"30 ft"'), "in feet.*Write 9.1"),
        (LEAST.replace("10", '"1,500"'), "could mean 1500 or 1.5"),
        (LEAST.replace("10", "10 m"), 'line 2.*length = "10 m"'),
        (LEAST.replace('"Ana"', "“Ana”"), "straight quotes"),
        (LEAST.replace("Ana", r"\u001b[2J"), "control character"),
        (LEAST.replace("= 10", "=\xa010"), "no-break space"),
        (LEAST.replace("Ana", r"\u200b"), "cannot be blank"),
        ("rope = true\n" + LEAST, 'Give metres, or "top"'),
        ("a." * 100_000 + "a = 1", "more than 50 dots"),
        (LEAST + f'[[hazard]]\nname = "Ledge"\nrange = "91{" " * 200_000}x"', "not a number"),
        (LEAST + "height = 11", "height: 11 m is off the wall"),
        (LEAST + "athletics = 2.5", "not a whole number"),
        (LEAST + "defence = 1\nDefense = 2", "given twice"),
        (LEAST + 'rope = "top"', 'the key "rope" belongs at the top'),
        (LEAST + '[[hazard]]\nname = "Bees"\nrange = "45-55"\ndamage = 1', r"Bees \(45-55\) and Loose rock .* overlap"),
        (LEAST + '[[foe]]\nname = "Imp"\ndamage = "101d6"', "1 to 100 dice"),
        (LEAST + "[house]\nangle_tn = [1, 2]", r"\[house\]: angle_tn: this needs 6 numbers"),
        (LEAST + '[[climber]]\nname = "A"\n' * 100, "the limit is 100"),
        (LEAST + "[[section]]\nlength = 1\n" * 500, "the limit is 500"),
        (LEAST + "[[section]]\nlength = 9999\n", "the limit is 10000 m"),
        ("[[section]]\nlength = 1", "nobody to climb"),
        ("", "there is no wall"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_scene(text)


def test_nothing_in_a_party_file_is_ignored():
    with pytest.raises(Refusal, match='Move "foe" to the scene'):
        read_scene({"party": "p", "section": {"length": 3}}, lambda _: {"climber": {"name": "Ana"}, "foe": []})

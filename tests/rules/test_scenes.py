import pytest

from topout_rules import Refusal, read_scene, start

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


@pytest.mark.parametrize(
    ("rules", "house"),
    [
        ("combined", {"turn_seconds": 4, "exertion": "percent", "recovery": (1, 2, 3, 4, 5), "one_roll": True}),
        ("unbound", {"angle_tn": (8, 12, 16, 20, 24, 32), "large_holds": -4, "fall_die": 6, "fall_metres": 2}),
        ("artifact", {"sp_metres": 3, "sp_table": (1, 1, 2, 2), "rope_helps": False}),
        ("5e", {"angle_dc": (1, 2, 3, 4, 5, 6), "fall_margin": 10, "hold_on_hit": True}),
        ("pf2e", {"angle_dc": (1, 2, 3, 4, 5, 6)}),
    ],
)
def test_every_house_key_is_read(rules, house):
    lines = (f"{key} = {list(value) if isinstance(value, tuple) else value!r}" for key, value in house.items())
    read = read_scene(f'rules = "{rules}"\n' + LEAST + "[house]\n" + "\n".join(lines)).house
    assert {key: getattr(read, key) for key in house} == house


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAST + "athletic = 3", r'climber\]\] 1 \("Ana"\): the key "athletic" is not known.*"athletics"'),
        (LEAST.replace("10", "-4"), r"section\]\] 1: length: .* is negative"),
        (LEAST.replace("10", "nan"), "not an ordinary number"),
        (LEAST.replace("10", "true"), "not an ordinary number"),
        (LEAST.replace("10", '"30 yd"'), "is not a length"),
        (LEAST.replace("10", "0x" + "f" * 5000), "too long a number"),
        ('rules = "gurps"\n' + LEAST, "Choose from: combined, unbound, artifact, 5e, pf2e"),
        (LEAST + '[[hazard]]\nname = "Ledge"\nsection = 2', "section: .* out of range"),
        (LEAST + '[[foe]]\nname = "Imp"\nappears = "soon"', "is no cue"),
        (LEAST + '[[foe]]\nname = "Imp"\nappears = 11', "appears: 11 m is off the wall"),
        (LEAST + "defence = 1\nac = 2", "given twice"),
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


@pytest.mark.parametrize(
    ("rules", "more", "notice"),
    [
        ("artifact", '[[foe]]\nname = "Imp"', "have no foes, and leave out 1 foe"),
        ("unbound", '[[hazard]]\nname = "Ledge"', "have no hazards, and leave out 1 hazard"),
        ("5e", "strength = 50", "no use for strength"),
        ("pf2e", "[house]\nfall_margin = 3", "no use for fall_margin"),
    ],
)
def test_the_gm_is_told_what_the_rules_leave_out(rules, more, notice):
    scene = read_scene(f'rules = "{rules}"\n' + LEAST + more)
    assert notice in scene.notices[0].text
    assert any(notice in entry.text and entry.secret for entry in start(scene, 1).log)


def test_an_untitled_scene_is_named_for_what_it_is():
    assert read_scene(LEAST.replace("10", '25\nconditions = "wet"')).title == "Wet wall, 25 m"


def test_a_scene_played_under_a_game_in_the_other_unit_is_converted():
    scene = read_scene("rope = 5\n" + LEAST + 'speed = 6\n[[foe]]\nname = "Imp"\nreach = 3', rules="5e")
    assert scene.wall.top == 33.33
    assert scene.rope == 16.67
    assert scene.climbers[0].sheet.speed == 20
    assert scene.foes[0].foe.reach == 10

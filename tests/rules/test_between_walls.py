"""What a climber has goes on to the next wall, and what happened to them there does not."""

from random import Random

import pytest

from support.games import GAMES, Game
from support.strategies import NAMES, random_scene, random_script, steps
from topout_rules import rules_called
from topout_rules.scene.party import climbers_in, party_leaving, party_of, rested

TABAXI = {"name": "Tabaxi", "hp": 30, "climb_speed": 20}
WIZARD = {"name": "Wizard", "hp": 20}
PASSING = ("floats", "fly_speed 9", "climb_speed 0", "temp_hp 5", "hands_free no", "uses_rope no", "initiative 3")


def leaving(*lines, rules="5e", climbers=(TABAXI, WIZARD)):
    game = Game(rules=rules, climber=climbers)
    joined = game.state.climbers
    return party_leaving(game.do(*lines).state, joined)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("happening", PASSING)
def test_a_full_recovery_ends_whatever_happened_on_the_wall(rules, happening):
    lines = (f"set Tabaxi {happening}", f"set Wizard {happening}", "condition Wizard Cursed -1", "struck Wizard 4")
    party = rested(leaving(*lines, rules=rules))
    assert party == leaving(rules=rules)
    assert party.members[0]["climb_speed"] == 20
    assert "floats" not in party.members[1]


def test_as_they_are_keeps_wounds_fatigue_and_conditions_but_no_spell_or_initiative():
    lines = ("set Wizard floats fly_speed 60 initiative 12 exhaustion 2 damage 7", "condition Wizard Cursed -1")
    wizard = climbers_in(leaving(*lines), rules_called("5e"))[1]
    assert (wizard.damage, wizard.sheet.exhaustion, wizard.conditions[0].name) == (7, 2, "Cursed")
    assert (wizard.floats, wizard.fly_speed, wizard.initiative) == (False, 0, None)


def test_a_change_to_a_sheet_outlasts_a_full_recovery():
    party = rested(leaving("set Wizard athletics 7 hp 26 ac 15 speed 35 save 3", "rename Wizard Mage", "move Mage 1"))
    assert party.members[0] == {"name": "Mage", "athletics": 7, "speed": 35, "save": 3, "hp": 26, "ac": 15}
    assert party.members[1]["climb_speed"] == 20


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_a_party_that_has_climbed_and_fully_recovered_equals_the_one_that_started(rules, seed):
    random = Random(seed)
    scene = random_scene(random, rules)
    changes_the_party = tuple(f"{verb} {name}" for verb in ("remove", "add climber", "move") for name in NAMES)
    script = [line for line in random_script(random, 40) if not line.startswith(changes_the_party)]
    script += [f"set {random.choice(NAMES)} {happening}" for happening in PASSING]
    random.shuffle(script)
    started = rested(party_of(rules_called(rules), scene.climbers))
    for step in steps(scene, script, seed):
        party = party_leaving(step.state, scene.climbers)
        due = [now if now.get("dead") else then for now, then in zip(party.members, started.members, strict=True)]
        assert list(rested(party).members) == due

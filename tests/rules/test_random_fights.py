"""Random play that is thick with conditions, shoves and blows, under the games that have rules for them."""

import os
from random import Random

import pytest

from support.games import IN_FEET
from support.strategies import NAMES, random_scene, random_script, steps
from topout_rules import Table, play, players_view, report, rules_called
from topout_rules.stored import decode_state, encode_state
from topout_rules.view.climb import view_of


def fighting_line(random, rules, names):
    one, other = random.choice(names), random.choice(names)
    condition = random.choice(list(rules_called(rules).conditions.by_name))
    usual = [f"condition {one} {condition}{random.choice(['', ' 2 rounds', ' -2', ' +1d4'])}", f"shove {one} {other}"]
    rare = [f"clear {one}", f"struck {one} 4d6/2", f"leap {one} top", f"stand {one}", f"stabilise {one}"]
    rare += [f"set {one} dead {random.choice(['yes', 'no'])}", f"fly_speed {one} 30", f"set {one} dying 2"]
    return random.choice([*usual, *usual, *usual, *rare])


@pytest.mark.parametrize("rules", IN_FEET)
@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", "8"))))
def test_nobody_is_where_they_cannot_be_and_space_always_plays(rules, seed):
    random = Random(seed)
    scene = random_scene(random, rules)
    names = [*NAMES, *(f'"{foe.name}"' for foe in scene.foes)]
    script = [line for usual in random_script(random, 30) for line in (usual, fighting_line(random, rules, names))]
    for step in steps(scene, script, seed):
        table = Table(step.state)
        for one in table.creatures.values():
            held = table.on_rope(one) or one.carried_by is not None or one.hangs_from is not None or one.piton
            assert held or not (table.helpless(one) and table.on_wall(one))
            assert not (table.helpless(one) and table.passengers(one))
            assert not (one.dead and table.has_turn(one))
        assert decode_state(encode_state(step.state)) == step.state
        for state, log in ((step.state, step.log), players_view(step.state, step.log)):
            assert report(state, log)["fighting"] == table.fighting
            assert view_of(state).finished == table.over
        assert play(step.state, "next").state != step.state

"""The log and the state agree on where everybody is, and nobody moves without a line that says so."""

import os
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from support.games import GAMES
from support.strategies import NAMES, random_scene, random_script, steps
from topout_rules import Table, players_view
from topout_rules.engine.acting import holder_of
from topout_rules.words import figure

GAMES_EACH = int(os.environ.get("TOPOUT_RANDOM_GAMES", 100)) // 5
ROPEWORK = ("tie {a} {b}", "carry {a} by {b}", "struck {a} 40", "letgo {a}", "climb {a}", "move {f} 3", "round")
pytestmark = pytest.mark.parametrize("rules", GAMES)


@cache
def changes(rules):
    """Each step with the state before it, in games with more ties and passengers than usual."""
    pairs = []
    for number in range(GAMES_EACH):
        random, script = Random(f"{rules} {number}"), []
        for line in random_script(random, 25):
            a, b = random.sample(NAMES, 2)
            script += [line, random.choice(ROPEWORK).format(a=a, b=b, f="Imp")]
        pairs += [(before.state, step) for before, step in pairwise(steps(random_scene(random, rules), script))]
    return pairs


def audiences(rules):
    """The same for the GM, and for the players once play has begun."""
    for before, step in changes(rules):
        yield Table(before), Table(step.state), step.log
        if not Table(before).preparing:
            state, log = players_view(step.state, step.log)
            yield Table(players_view(before)[0]), Table(state), list(log)


def test_the_last_that_the_log_says_of_somebody_is_where_they_are(rules):
    for _, table, log in audiences(rules):
        last_known = {fact.who: fact.end for entry in log for fact in entry.facts}
        assert all(table[who].height == height for who, height in last_known.items() if who in table.creatures), log


def test_each_move_in_the_log_starts_where_the_last_one_ended(rules):
    for before, _, log in audiences(rules):
        heights = {who: one.height for who, one in before.creatures.items()}
        for fact in (fact for entry in log for fact in entry.facts if fact.start != fact.end):
            if not (fact.what == "saved" and fact.means == "floating"):  # It repeats the fall before it.
                assert heights.get(fact.who, fact.start) == fact.start, log
                heights[fact.who] = fact.end


def test_nobody_moves_without_a_line_that_names_them_and_the_place(rules):
    moves = 0
    for before, table, log in audiences(rules):
        for one in table.creatures.values():
            if one.id in before.creatures and before[one.id].height != one.height:
                places = (table.wall.spot(one.height), table.length(one.height), f"Height now {figure(one.height)}")
                lines = [entry.text for entry in log if one.name in entry.text]
                assert any(place in line for line in lines for place in places), (one.name, log)
                assert any(fact.who == one.id and fact.start != fact.end for entry in log for fact in entry.facts), log
                moves += 1
    assert moves > 100


def test_whoever_is_down_on_the_wall_is_held_and_no_tie_holds_anybody_else(rules):
    for _, step in changes(rules):
        table = Table(step.state)
        for one in table.creatures.values():
            held = table.on_rope(one) or one.carried_by is not None or (one.piton or 0) >= one.height
            assert bool(holder_of(table, one)) == (one.down and table.on_wall(one) and not held), step.log

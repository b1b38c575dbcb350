"""More help never forecasts worse."""

from random import Random
from statistics import mean, variance

import pytest

from support.games import GAMES, IN_FEET, scene
from topout_rules.forecast import Batch, Plan

RUNS, MOST_ROUNDS = 40, 30


def random_keys(rules, random):
    """A wall that everybody has a chance on, since a climber who cannot start cannot fall either."""
    scale, skill = (3, 8) if rules in IN_FEET else (1, 0)
    sections = [
        {
            "length": scale * random.randint(3, 9),
            "angle": random.choice([60, 75, 90]),
            "conditions": random.choice([[], ["wet"]]),
            "ledge": random.random() < 0.3,
        }
        for _ in range(random.randint(1, 3))
    ]
    party = [
        {"name": name, "athletics": skill + random.randint(0, 4), "strength": random.randint(40, 70), "hp": 30}
        for name in ("Ana", "Bo", "Cy")[: random.randint(1, 3)]
    ]
    foes = [{"name": "Imp", "height": "top", "ranged": True, "damage": "1d4"}] if random.random() < 0.4 else []
    return {"rules": rules, "section": sections, "climber": party, "foe": foes}


def measures(state, variant="base"):
    """Each has a number for every run, and less is better."""
    tally = Batch(state, False, 1, range(RUNS), most_rounds=MOST_ROUNDS).play()
    rounds = [*tally.rounds.elements(), *[MOST_ROUNDS] * tally.stalls.total()]
    return [rounds, *([run < tally.party[fate] for run in range(RUNS)] for fate in ("falls", "goes_down"))]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_rope_a_kit_or_a_better_stat_is_no_slower_and_no_more_dangerous(rules, seed):
    keys = random_keys(rules, Random(f"{rules} {seed}"))
    helped = dict(Plan(scene(**keys)).variants)
    plain = measures(helped.pop("base"))
    stronger = [one | {"athletics": one["athletics"] + 2, "strength": one["strength"] + 10} for one in keys["climber"]]
    helped["stronger"] = Plan(scene(**keys | {"climber": stronger})).state
    if rules == "pf2e":
        del helped["kit"]  # It halves the distance, by the game's own rule.
    for variant, state in helped.items():
        for without, with_help in zip(plain, measures(state, variant), strict=True):
            margin = 3 * ((variance(without) + variance(with_help)) / RUNS) ** 0.5
            assert mean(with_help) <= mean(without) + margin, variant

"""One case of a forecast, for a test that needs neither the others nor the search for suggestions."""

from topout_rules.forecast import Plan
from topout_rules.forecast.figures import figures_of


def figures(scene, runs, variant="base", seed=1):
    plan = Plan(scene, runs, seed)
    return figures_of(plan.state, plan.batch(variant, range(runs)).play())

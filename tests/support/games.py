"""Short ways to set up and play a game through the rules alone."""

from topout.storage import games  # noqa: F401 (it finds those that are files)
from topout_rules import Table, play, read_scene, report, start

GAMES = ("combined", "unbound", "artifact", "5e", "pf2e")
FILE_GAMES = ("d20", "under", "percentile", "3d6", "2d6", "highest", "sixes", "wild", "fudge")
MIXED_GAMES = (*GAMES, *GAMES, "highest", "wild", "under", "sixes", "2d6")
"""Random scenes take these in turn."""
IN_FEET = ("5e", "pf2e")


def scene(rules="combined", section=({"length": 30},), climber=("Ana", "Bo", "Cy"), roll_each=None, **more):
    if roll_each:
        more["house"] = {"roll_each": roll_each, **more.get("house", {})}
    climbers = [{"name": one} if isinstance(one, str) else one for one in climber]
    return read_scene({"rules": rules, "defences": [], "section": list(section), "climber": climbers, **more})


class Game:
    def __init__(self, *lines, seed=1, **keys):
        opening = start(scene(**keys), seed)
        self.state, self.log = opening.state, list(opening.log)
        self.do(*lines)

    def do(self, *lines):
        for line in lines:
            step = play(self.state, line)
            self.state = step.state
            self.log += step.log
        return self

    def __getitem__(self, name):
        """A climber or a foe, as the JSON has them."""
        result = report(self.state)
        return next(creature for creature in (*result["climbers"], *result["foes"]) if creature["name"] == name)

    def id(self, name):
        return next(creature.id for creature in (*self.state.climbers, *self.state.foes) if creature.name == name)

    @property
    def table(self):
        return Table(self.state)

    @property
    def active(self):
        return report(self.state)["active"]

    @property
    def text(self):
        return "\n".join(entry.text for entry in self.log)

"""The one choice or stake that an improvised wall gains: a second way over its crux, or a time limit."""

from collections.abc import Mapping
from statistics import median

from msgspec import Struct

from topout_rules.core.rule_set import RuleSet
from topout_rules.core.state import Scene
from topout_rules.improvise.sketch import TomlTable

_SHARE_TOO_LATE = 0.25
_SHARE_OF_HP, _USUAL_HP, _MEAN_OF_A_D4 = 0.15, 20, 2.5


class Stakes(Struct, frozen=True):
    other_way: str
    its_price: str
    """Read aloud when somebody has paid it."""
    clock: str
    too_late: str


# fmt: off
STAKES = {
    "castle": Stakes("Iron spikes", "The spikes make good holds, and they are sharp.",
                     "The patrol", "The patrol comes back along the wall, and sees everything."),
    "cliff": Stakes("Gorse gully", "The gorse gives plenty to hold, and all of it is thorns.",
                    "Cloud", "Cloud closes over the face, and the way on is lost."),
    "tree": Stakes("Thorn vine", "The vine bears any weight, and draws blood for it.",
                   "The hive", "The hive wakes, and the air is black with wings."),
    "pit": Stakes("Old stakes", "The stakes are as good as rungs, but for their points.",
                  "The trappers", "Voices come to the rim: whoever dug this is back."),
    "shaft": Stakes("Frayed cable", "The cable is easy to grip, and bristles with broken wire.",
                    "The lamp", "The last of the oil goes, and the dark is complete."),
    "rigging": Stakes("Running halyard", "The halyard gives a quick lift, and skins both palms.",
                      "The reef", "There is a long grinding from below, and the masts lean over."),
    "ice": Stakes("Meltwater groove", "The groove has steps in it, under water that burns with cold.",
                  "The thaw", "The sun finds the ice, and the whole fall starts to come down."),
    "house": Stakes("Hot flue", "The flue's brackets make a ladder, and a fire is lit below.",
                    "The watch", "The watch turns into the street, and a whistle blows."),
    "cave": Stakes("Crystal vein", "The crystals stand out like pegs, and cut like glass.",
                   "The sleeper", "Something very large stops snoring."),
    "tower": Stakes("Briar rose", "The old briar holds fast, and so do its thorns.",
                    "The guard", "The new guard comes on duty, and looks over the edge."),
}
# fmt: on


def with_another_way(rules: RuleSet, toml: TomlTable, scene: Scene, crux: int) -> TomlTable | None:
    """Easier but painful, or in a game whose rock is all alike, for the nimble. None if the game allows neither."""
    stakes, section = STAKES[toml["terrain"]], dict(toml["section"][crux])
    ways: list[TomlTable] = [{"name": section["name"]}, {"name": stakes.other_way}]
    events = {}
    if rules.surface_matters:
        section.pop("holds", None)
        ways[1]["holds"] = "large"
        halfway = rules.unit.rounded((scene.wall.edges[crux] + scene.wall.edges[crux + 1]) / 2, section["length"] / 2)
        dice = max(1, round(median(one.hp or _USUAL_HP for one in scene.climbers) * _SHARE_OF_HP / _MEAN_OF_A_D4))
        price = {"when": f"height {halfway:g}", "way": stakes.other_way, "text": stakes.its_price}
        events = {"event": [price | {"damage": f"{min(dice, 20)}d4"}]}
    elif rules.hazards and rules.hazards.rolls[0] in rules.skills.on_sheet:
        ways[1]["skill"] = rules.hazards.rolls[0]
    else:
        return None
    sections = [*toml["section"][:crux], section | {"way": ways}, *toml["section"][crux + 1 :]]
    return toml | {"section": sections} | events


def with_a_time_limit(toml: TomlTable, runs_by_rounds: Mapping[int, int], ends_the_scene: bool) -> TomlTable:
    """About one run in four is too late."""
    stakes, runs = STAKES[toml["terrain"]], sum(runs_by_rounds.values())

    def share_over(limit: int) -> float:
        return sum(count for rounds, count in runs_by_rounds.items() if rounds > limit) / runs

    size = min(runs_by_rounds, key=lambda limit: abs(share_over(limit) - _SHARE_TOO_LATE), default=20)
    clock = {"name": stakes.clock, "size": max(2, min(100, size)), "each_round": True}
    outcome = {"do": [f"finish {stakes.too_late}"]} if ends_the_scene else {"text": stakes.too_late}
    return toml | {"clock": [clock], "event": [{"when": f"clock {stakes.clock}", **outcome}]}

"""The hazards and the wall's defences of Rock Wall. The ranges, chances and effects are the author's."""

from topout_rules.core.dice import Dice
from topout_rules.core.game_parts import Defence
from topout_rules.core.optional_parts import TomlTables

WATERFALL = ("waterfall", Dice(3, 10))

DEFENCES = {
    "impervious": Defence("impervious rock", "a fall tears out the rope or a piton", 10, holds_no_anchor=True),
    "loose": Defence("crumbling rock", "nobody can climb it without a rope", 10, needs_rope=True),
    "waterfall": Defence("a waterfall", "3d10 comes off every climb and hold check", 2),
}

HAZARDS: TomlTables = (
    {
        "name": "Loose rock",
        "range": "51-60",
        "text": "A hold breaks away under the leader, and stones rattle down.",
        "effect": [
            {"who": "leader", "roll": "agility", "con_cdf": 2},
            {"who": "below", "roll": "agility", "damage": "1d6"},
        ],
    },
    {
        "name": "Overhang",
        "range": "61-70",
        "text": "The rock bulges, and arms must take the weight.",
        "who": "wall",
        "roll": "agility",
        "str_cdf": 2,
        "con_cdf": 2,
        "rope": "immune",
    },
    {
        "name": "Stretch between holds",
        "range": "71-80",
        "text": "The next hold is a long way off.",
        "who": "everyone",
        "penalty": "2d10",
        "rope": "immune",
    },
    {
        "name": "Wet rock or moss",
        "range": "81-90",
        "text": "The holds ahead are slimy.",
        "who": "everyone",
        "penalty": "3d6",
        "rope": "half",
    },
    {
        "name": "Ledge",
        "range": "91-100",
        "text": "There is room to stand and rest.",
        "who": "wall",
        "ledge": True,
    },
)

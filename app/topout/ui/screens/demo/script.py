"""The demo's scene, what it presses and says, and how many seconds it then waits."""

from topout.storage.files import read_text
from topout.storage.scenes import SAMPLES, scene_in
from topout_rules import Scene
from topout_rules.scene.toml import parse_toml

SEED = 67
_WAYS = [{"name": "Weed"}, {"name": "Rib", "angle": 90, "holds": "small", "conditions": []}]
_TIDE = {"name": "Tide", "size": 12, "each_round": True, "rise": 1}
_HIGH_TIDE = {"when": "clock Tide", "do": ["finish The tide takes the stair."]}


def demo_scene() -> Scene:
    """The first sample, with a choice at its foot and a stake."""
    path = SAMPLES["gull-stair"]
    sample = parse_toml(read_text(path))
    foot, *above = sample["section"]
    more = {"section": [{**foot, "angle": 60, "way": _WAYS}, *above], "clock": [_TIDE], "event": [_HIGH_TIDE]}
    return scene_in({**sample, **more}, path.parent)


SCRIPT = (
    ("", "Topout runs a climbing scene at your table. Any key takes over.", 2.2),
    ("space", "Space takes the obvious next step. Where the wall forks, each way has its odds.", 2.4),
    ("w", "Kioni takes the sure way.", 1.0),
    ("1 7 enter", "Or type a player's own total.", 1.4),
    ("]", "Make the rock steeper: the target and the odds follow.", 1.8),
    ("7 enter", "A slip is tiring. Out of time, Kioni is left clinging.", 2.2),
    ("a", "One key rolls the rest of the party's round.", 1.8),
    ("6 5 enter", "A d100 closes the round, and this one is a hazard.", 2.4),
    ("a space", "Another round, and the tide rises. If its clock fills, the climb is lost.", 2.0),
    ("s 4 space 7 enter", "Struck for 4, and a hold check of 7. A fall stops the scene.", 4.0),
    ("space", "Space lets Kioni fall.", 1.8),
    ("u", "Undo is unlimited, and every step is saved.", 1.6),
    ("s 4 space 7 enter", "The same fall again. This time, Brann grabs for Kioni…", 1.6),
    ("1 8 c", "…and rolls 18. Caught!", 2.6),
    ("enter", "Enter lists all that a climber can do, with its cost and odds.", 3.0),
    ("o", "Brann fixes a rope.", 1.2),
    ("A A A A A A A A", "One key plays on until something happens.", 0.5),
    ("", "The climb ends with its story. Any key takes over, and q quits.", 4.0),
)

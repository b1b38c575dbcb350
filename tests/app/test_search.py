"""What the palette finds for the things that players say."""

import pytest

from topout.controls.catalogue import features_of, play_controls
from topout.controls.control import found
from topout_rules.core.rule_set import rules_called

MEANT = {
    "call_check": "fireball, Dex save, saving throw, stealth, perception, firebal, trap",
    "float": "feather fall, I cast feather fall",
    "letgo": "let go, fall",
    "leap": "misty step, jump, teleport",
    "heal": "cure wounds, healing word, second wind, lay on hands",
    "act": "potion, drink a potion",
    "aid": "guidance, boost, I help",
    "tie": "belay, catch",
    "rope": "rope, grappling hook, drop a rope",
    "shove": "push, pushing",
    "haul": "pull him up",
    "bonus": "advantage",
    "condition": "bless, poisoned, rage, web",
    "climb": "dash",
    "party": "short rest",
    "hit": "shoot, stab, eldritch blast, magic missile",
    "stabilise": "stabilize, spare the dying",
    "deathsave": "death save",
    "descend": "rappel, climb down",
    "undo": "oops",
    "end": "wait, pass",
}


def ids_for(said, game="5e"):
    rules = rules_called(game)
    features = features_of(rules)
    controls = [one for group in play_controls(rules).values() for one in group if one.applies(features)]
    return [control.id for control in found(controls, said)]


@pytest.mark.parametrize("game", ["5e", "pf2e"])
def test_what_a_player_says_finds_its_action_first(game):
    meant = {said: name for name, sayings in MEANT.items() for said in sayings.split(", ")}
    assert {said: next(iter(ids_for(said, game)), None) for said in meant} == meant


@pytest.mark.parametrize(
    ("said", "only"),
    [
        ("fireball", ["call_check"]),
        ("belay", ["tie", "untie"]),
        ("fall", ["letgo", "float"]),
        ("I climb", ["climb", "climb_speed"]),
        ("attack", ["attack", "hit"]),
        ("banana", []),
        ("polymorph", []),
        ("?!", []),
    ],
)
def test_nothing_is_found_by_scattered_letters_or_a_passing_mention(said, only):
    assert ids_for(said) == only

"""What the palette finds for the things that players say."""

import pytest

from support.games import Game
from topout.controls.catalogue import features_of, play_controls
from topout.controls.control import found
from topout.prepare.stunts import ready_stunts
from topout_rules import Table, rules_called

MEANT = {
    "call_check": "fireball, Dex save, saving throw, stealth, perception, firebal, trap",
    "float": "feather fall, I cast feather fall",
    "letgo": "let go, fall",
    "leap": "misty step, jump, teleport",
    "heal": "cure wounds, healing word, second wind, lay on hands",
    "act": "potion, drink a potion",
    "aid": "guidance, boost, I help",
    "tie": "belay, catch",
    "rope": "rope, drop a rope",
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


def ids_for(said, game="5e", with_stunts=False):
    rules = rules_called(game)
    features = features_of(rules)
    table = Table(Game(rules=game, foe=[{"name": "Imp"}]).state)
    ready = list(ready_stunts(table, 0)[0]) if with_stunts else []
    controls = [one for group in play_controls(rules).values() for one in group if one.applies(features)]
    return [control.id or control.about for control in found([*ready, *controls], said)]


@pytest.mark.parametrize("game", ["5e", "pf2e"])
def test_what_a_player_says_finds_its_action_first(game):
    meant = {said: name for name, sayings in MEANT.items() for said in sayings.split(", ")}
    assert {said: next(iter(ids_for(said, game)), None) for said in meant} == meant


ON_A_WALL = {
    "shove": "shove",
    "grapple": "Grapple a foe",
    "misty step": "Teleport",
    "Guidance": "Guide a friend's next roll",
    "fireball": "Blast a foe",
    "another route": "way",
    "a grappling hook": "Throw a grappling hook",
    "a ladder": "Set up a ladder",
    "Mage Hand with the rope": "Send the rope up by magic",
    "riding on a friend": "Ride on a friend",
    "Enlarge": "Make a friend larger",
    "Spider Climb": "climb_speed",
    "Wild Shape": "Take a shape that climbs",
    "a jump": "Jump",
    "throwing the halfling": "Throw a friend",
    "a swing": "Swing across",
    "rappelling": "descend",
    "cutting the rope under a foe": "cut",
    "cover": "Take cover",
    "Bardic Inspiration": "Inspire a friend",
    "a climber's kit": "Anchor with a climber's kit",
    "climbing kit": "Anchor with a climber's kit",
    "darkness": "Climb in the dark",
    "dark": "Climb in the dark",
    "noisy armour": "Wear noisy armour",
}


@pytest.mark.parametrize("game", ["5e", "pf2e", "unbound", "combined"])
def test_what_players_try_on_a_wall_is_found_first(game):
    assert {said: ids_for(said, game, with_stunts=True)[0] for said in ON_A_WALL} == ON_A_WALL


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

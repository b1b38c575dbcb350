"""Twin games, which differ only in events and clocks that the players must not know of."""

import pytest

from support.games import GAMES, Game
from topout_rules import apply, parse, players_view, report
from topout_rules.core.log import condensed
from topout_rules.recap import recap
from topout_rules.view.climb import view_of

PARTY = [{"name": "Ana", "height": 2, "climb_speed": 1}, {"name": "Bo", "climb_speed": 1}]
OPEN_CLOCK = {"name": "Dusk", "size": 40, "each_round": True}
SECRETS = {
    "clock": [{"name": "Doom", "size": 3, "each_round": True, "hidden": True, "rise": 2}, OPEN_CLOCK],
    "event": [
        {"when": "height 3", "secret": True, "name": "Watched", "roll": "perception", "do": ["tick Doom"]},
        {"when": "round", "secret": True, "who": "under Doom", "do": ["note @who is in it"]},
        {"when": "clock Doom", "do": ["add clock Worse size 2 hidden"]},
        {"when": "round 99", "text": "Not yet."},
    ],
}


def seen(played):
    public, entries = players_view(played.state, played.log)
    entries = list(condensed(entries))
    return public, entries, report(public, entries), view_of(public), recap(public, [entries])


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("lines", [["bonus Bo +2", "climb Ana", "auto", "rename Ana Zed"], ["onward"]], ids=str)
def test_secret_events_and_hidden_clocks(rules, lines):
    no_hazards = [{"name": hazard.name, "range": "none"} for hazard in Game(rules=rules).state.hazards]
    keys = {"rules": rules, "climber": PARTY, "hazard": no_hazards}
    plain = Game(*lines, "round", clock=[OPEN_CLOCK], **keys)
    secret = Game(*lines, "round", "set clock Doom size 9", "remove clock Doom", **SECRETS, **keys)
    assert "secret Perception check" in secret.text
    assert seen(secret) == seen(plain)


def test_what_a_secret_event_does_shows_as_usual():
    trap = {"when": "round", "secret": True, "name": "Trap", "text": "Click", "roll": "save", "damage": "3"}
    played = Game("bonus Ana +9", "round 8", rules="5e", climber=PARTY, event=[trap])
    assert [entry.text for entry in seen(played)[1][-2:]] == ["Ana takes 3 damage.", "Round 2 begins."]
    assert played["Ana"]["bonus"]


@pytest.mark.parametrize("secret", ["note Watch out", "struck Imp 1", "set Imp attack 3", "heal Gone"])
def test_a_secret_line_does_not_hide_the_lines_around_it(secret):
    def game(*lines):
        event = {"when": "round", "who": "everyone", "roll": "stealth", "do": list(lines)}
        foes = [{"name": "Imp", "hidden": True}, {"name": "Gone", "hidden": True}]
        return Game("remove Gone", "round 3 20", rules="5e", climber=PARTY, foe=foes, event=[event])

    assert seen(game(secret, "struck @who 2", secret)) == seen(game("struck @who 2"))


def test_a_line_that_hurts_is_told_after_a_line_that_climbs():
    played = Game("round", rules="5e", climber=PARTY, event=[{"when": "round", "do": ["climb Ana", "struck Bo 2"]}])
    assert "Bo takes 2 damage." in [entry.sentence for entry in played.log]


def test_a_secret_penalty_that_is_avoided_leaves_no_trace():
    trap = {"when": "round", "secret": True, "roll": "save", "dc": -5, "penalty": "2"}
    assert seen(Game("round", rules="5e", climber=PARTY, event=[trap])) == seen(
        Game("round", rules="5e", climber=PARTY)
    )


def test_no_player_is_asked_for_a_secret_roll():
    played = Game(rules="5e", climber=PARTY, **SECRETS)
    step = apply(played.state, parse(played.table, "climb Ana")[0], table_dice=True)
    assert "secret Perception check" in step.log[-1].sentence + step.log[-2].sentence


def test_a_hidden_foes_save_does_not_hide_the_partys():
    keys = {"rules": "5e", "foe": [{"name": "Imp", "hidden": True}]}
    both = Game("check Imp Ana on save 15 for 2d6 7 3 4", **keys)
    assert seen(both) == seen(Game("check Ana on save 15 for 2d6 7 4", **keys))

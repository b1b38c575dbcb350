"""The parts of a target, which add up to it in every game."""

from itertools import product

import pytest

from support.games import FILE_GAMES, GAMES, Game
from topout.climb.session import Session
from topout.storage.scenes import SAMPLES, load_scene
from topout_rules import percent
from topout_rules.engine import rock_check
from topout_rules.view import public_state, view_of

ROCKS = [
    {"length": 30, "angle": angle, "holds": holds, "conditions": conditions}
    for angle, holds, conditions in product((45, 90, "overhang"), ("small", "large"), ([], ["wet", "loose"]))
]


def terms_of(rules, *lines, rock=(), **keys):
    surface = view_of(Game(*lines, rules=rules, section=[{"length": 30, **dict(rock)}], **keys).state).surface
    return [*map(str, surface.terms), surface.target.text]


@pytest.mark.parametrize("rules", [*GAMES, *FILE_GAMES])
def test_the_parts_add_up_to_the_target_of_the_roll(rules):
    for rock, rope in product([*ROCKS, {"length": 30, "dc": 2, "conditions": ["wet"]}], ({}, {"rope": "top"})):
        game = Game("bonus Ana +1", rules=rules, climber=["Ana"], section=[rock], **rope)
        surface, check = view_of(game.state).surface, rock_check(game.table, game.table[0], 1)
        total = sum(term.amount for term in surface.terms)
        assert total == check.target + check.modifier * check.rolls_under
        words = f"{surface.target.tip.rstrip(':')} {surface.target.text}".split()
        if not check.dice.count:
            assert surface.target.text == "No roll"
        elif rules in GAMES or total or game.table.rules.skills.usual_target:
            assert str(total).replace("-", "−") in words
        else:  # It shifts the roll by nothing, so only what is needed is said.
            assert surface.target.text == f"Needs {check.needs()}"


@pytest.mark.parametrize("rules", FILE_GAMES)
def test_a_file_s_target_ends_in_what_the_prompt_says_is_needed(rules):
    for rock in ROCKS:
        view = view_of(Game(rules=rules, climber=["Ana"], section=[rock], roll_each="move").state)
        assert view.surface.target.text.replace("−", "-").endswith(f" {view.prompt.needs}") or not view.prompt.needs


@pytest.mark.parametrize("sample", ["gull-stair", "aqueduct-chase", "drowned-mine"])
def test_the_bar_is_of_the_roll_that_the_prompt_names(sample):
    session, others = Session.unsaved(load_scene(SAMPLES[sample]), 11), 0
    while not (view := view_of(session.state)).finished:
        prompt, surface = view.prompt, view.surface
        if prompt.needs and prompt.offer.name in ("attack", "rescue"):
            others += 1
            assert view.creature(prompt.offer.on).name in surface.heading
            works = sum(one.gauge for one in surface.outcomes if one.text.endswith(("hits", "works")))
            assert f"({percent(works)}" in prompt.requirement
        session.do("next")
    assert others


def test_each_game_says_what_the_same_rock_does():
    rock = {"holds": "large", "conditions": ["wet", "loose"]}
    assert terms_of("unbound", rock=rock) == ["90°: 12", "wet: 1 slight", "loose: 1 slight", "large holds: −3", "TN 9"]
    assert terms_of("5e", rock=rock) == ["90°: 15", "wet: disadvantage", "loose: no effect", "large holds: −5", "DC 10"]
    assert terms_of("pf2e", rock=rock) == ["90°: 20", "wet: +2", "loose: +2", "large holds: −5", "DC 19"]
    assert terms_of("5e", rock={"holds": "large"}) == ["90°: 15", "large holds: no roll", "No roll"]


def test_a_rope_takes_away_the_slights_and_some_of_the_target():
    terms = terms_of("unbound", rock={"conditions": ["wet"]}, rope="top")
    assert terms == ["90°: 12", "wet: no effect", "small holds: no effect", "the rope: −3", "TN 9"]


def test_a_roll_under_strength_is_worked_out_from_the_climber_and_explained():
    climber = [{"name": "Ana", "strength": 55, "str_cdf": 4, "height": 2}]
    assert terms_of("artifact", climber=climber) == ["Strength: 55", "fatigue: −4", "51 or under"]
    assert "an eighth" in view_of(Game(rules="artifact").state).surface.notes[-1]


def test_nothing_is_worked_out_for_players_from_whom_targets_are_hidden():
    surface = view_of(public_state(Game(hide_targets=True).state)).surface
    assert (surface.terms, surface.target.text, surface.outcomes) == ((), "", ())

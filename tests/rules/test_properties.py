"""What holds after any commands, under every game. Set TOPOUT_RANDOM_GAMES to try more than the usual number."""

import json
import os
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from support.strategies import random_games, steps
from topout_rules import DecisionNeeded, Question, Refusal, Table, apply, parse, play, players_view, report, start
from topout_rules.core.questions import LET_FALL
from topout_rules.engine.acting import holder_of
from topout_rules.stored import decode_command, decode_state, encode_command, encode_state
from topout_rules.view.climb import view_of
from topout_rules.view.creatures import columns_of, creature_view
from topout_rules.view.offers import action_for, offers_for


@cache
def played():
    return list(random_games(int(os.environ.get("TOPOUT_RANDOM_GAMES", 100))))


@cache
def every_step():
    return [step for scene, script in played() for step in steps(scene, script)]


def tables(every=1):
    return (Table(step.state) for step in every_step()[::every])


@cache
def commands():
    """Each line that is accepted, as its state, command and answers."""
    accepted = []
    for scene, script in played():
        state = start(scene, 1).state
        for line in script:
            with suppress(Refusal):
                command, answers = parse(Table(state), line)
                before, state = state, apply(state, command, answers).state
                accepted.append((before, command, answers))
    return accepted


def test_heights_stay_on_the_wall():
    for table in tables():
        heights = [height for one in table.creatures.values() for height in (one.height, one.piton or 0)]
        assert all(0 <= height <= table.wall.top for height in (*heights, table.rope or 0))


def test_nobody_who_is_down_clings_unheld():
    for table in tables():
        for one in table.creatures.values():
            if one.down and table.on_wall(one):
                held = table.on_rope(one) or one.carried_by is not None or (one.piton or 0) >= one.height
                assert held or holder_of(table, one)


def test_a_passenger_is_with_a_carrier_who_can_carry():
    carried = [(table, one) for table in tables() for one in table.climbers if one.carried_by is not None]
    assert carried
    for table, passenger in carried:
        carrier = table[passenger.carried_by]
        assert passenger.height == carrier.height
        assert table.standing(passenger) == table.standing(carrier)
        assert not carrier.down
        assert carrier.carried_by is None


def test_nobody_is_tied_to_nobody():
    sizes = {size for t in tables() for size in Counter(one.tie for one in t.climbers if one.tie is not None).values()}
    assert min(sizes) == 2


def test_damage_never_passes_hp_where_the_game_says_so():
    for table in tables():
        if table.rules.dying:
            assert all(one.damage <= one.hp for one in table.creatures.values() if one.hp)


def test_the_active_one_is_never_hidden_and_is_down_or_carried_only_if_dying():
    for table in tables():
        if table.active is not None:
            active = table[table.active]
            assert not active.hidden
            assert table.is_dying(active) or (not active.down and active.carried_by is None)


def test_space_always_plays_and_every_round_ends():
    for step in every_step()[::5]:
        state = step.state
        for _ in range(100):
            state = play(state, "next").state
            if state.round > step.state.round:
                break
        assert state.round == step.state.round + 1


def test_a_fresh_round_gives_each_climber_one_turn_in_order():
    for step in every_step()[::10]:
        state = play(step.state, "round").state
        table, turns = Table(state), []
        climbing = [c for c in table.climbers if not table.helpless(c) and c.carried_by is None]
        due = {
            c.id
            for c in table.climbers
            if table.is_dying(c) or (c in climbing and (table.fighting or not table.done(c)))
        }
        while (active := Table(state).active) is not None:
            turns.append(active)
            state = play(state, "end").state
        assert [who for who in turns if who >= 0] == [who for who in table.order if who in due]


def test_the_same_seed_and_commands_give_the_same_game():
    for scene, script in played()[::3]:
        assert list(steps(scene, script)) == list(steps(scene, script))


def test_every_offer_is_accepted():
    for step in every_step()[::12]:
        table = Table(step.state)
        for offer in (offer for who in table.creatures for offer in offers_for(table, who)):
            command = action_for(table, offer.id, "0.001" if offer.name == "leap" else "3")
            assert apply(step.state, command).log, offer


@cache
def reported():
    """For every other step, the GM's state with its report, and then the players'."""
    copies = (((step.state, step.log), players_view(step.state, step.log)) for step in every_step()[::2])
    return [[(state, report(state, log)) for state, log in both] for both in copies]


def test_every_state_can_be_shown_to_the_gm_and_to_the_players():
    for both in reported():
        for state, its_report in both:
            result = json.loads(json.dumps(its_report, allow_nan=False))
            assert all(0 <= (climber["odds"] or 0) <= 1 for climber in result["climbers"])
            for creature in (state.climbers[0], *state.foes[-1:]):
                assert view_of(state, creature.id).selected == creature.id


def test_a_view_that_is_kept_from_the_last_step_is_never_stale():
    for table, step in zip(tables(), every_step(), strict=True):
        fresh = tuple(creature_view(table, table[who], columns_of(table)) for who in table.order)
        assert view_of(step.state).creatures == fresh


def test_the_players_see_whose_turn_it_is_and_where_everybody_is():
    for (_, gm), (_, players) in reported():
        public_names = {foe["name"]: foe["seen_as"] for foe in gm["foes"] if not foe["hidden"]}
        assert players["active"] == public_names.get(gm["active"], gm["active"])
        assert [one["position"] for one in players["climbers"]] == [one["position"] for one in gm["climbers"]]
        places = {foe["seen_as"]: (foe["position"], foe["health"]) for foe in gm["foes"] if not foe["hidden"]}
        assert {foe["name"]: (foe["position"], foe["health"]) for foe in players["foes"]} == places


def test_states_and_commands_survive_being_stored():
    for state, command, _ in commands():
        assert decode_state(encode_state(state)) == state
        assert decode_command(encode_command(command)) == command


def test_leaving_every_question_to_the_app_is_the_same_as_not_being_asked():
    for state, command, answers in commands():
        if not answers:
            step, _ = asked_through(
                state, command, lambda asked: LET_FALL if isinstance(asked, DecisionNeeded) else None
            )
            assert step == apply(state, command)


@pytest.mark.parametrize("seed", range(2))
def test_a_step_taken_again_with_its_answers_gives_the_same_result(seed):
    random = Random(seed)

    def answer(question):
        if isinstance(question, DecisionNeeded):
            return random.choice([LET_FALL, *(option.reaction for option in question.choice.options)])
        return random.choice([None, question.check.dice.lowest, question.check.dice.highest])

    for state, command, answers in commands():
        if not answers:
            step, given = asked_through(state, command, answer)
            assert apply(state, command, given) == step


def asked_through(state, command, answer):
    """The step, played with table dice and decisions, and all of its answers."""
    answers = ()
    while True:
        try:
            return apply(state, command, answers, table_dice=True, decisions=True), answers
        except Question as question:
            assert view_of(players_view(question.state)[0]).round == view_of(question.state).round
            answers = question.answered(answer(question))

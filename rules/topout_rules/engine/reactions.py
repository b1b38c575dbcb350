"""The ways in which the players can choose to stop a fall, and their odds."""

from collections.abc import Collection, Iterator

from topout_rules.core import (
    NO_CHECK,
    Check,
    Creature,
    Decision,
    Influence,
    Option,
    Reaction,
    Refusal,
    Table,
    chance,
    percent,
)
from topout_rules.engine.acting import why_forbidden, why_out_of_reach, why_unfit
from topout_rules.engine.checks import hold_check, must_hold_on, on_next_roll
from topout_rules.engine.damage import FallCost, chance_fall_kills, fall_cost, fall_hurts, fall_words, falls_with

FLOAT = Reaction("float")
_IN_PASSING = Influence("catching", edge=-1)


def catch_check(table: Table, helper: Creature, faller: Creature) -> Check:
    return hold_check(table, helper, table.rock_of(faller), (_IN_PASSING,))


def caught_at(table: Table, helper: Creature, faller: Creature) -> float:
    """A helper who stands below brings the faller down to their footing, or to a ledge on the way."""
    if helper.height < faller.height and table.standing(helper):
        return max(helper.height, table.wall.landing_below(faller.height))
    return faller.height


def own_check(table: Table, faller: Creature, name: str) -> Check:
    reaction = next(reaction for reaction in table.rules.reactions if reaction.name == name)
    return reaction.check(table, faller, on_next_roll(faller))


def reaction_check(table: Table, faller: Creature, reaction: Reaction) -> Check:
    if reaction.helper is not None:
        return catch_check(table, table[reaction.helper], faller)
    return NO_CHECK if reaction == FLOAT else own_check(table, faller, reaction.name)


def why_not_react(table: Table, faller: Creature, reaction: Reaction, falling: Collection[int]) -> Refusal | None:
    if reaction == FLOAT:
        return None
    if reaction.helper is None:
        if faller.down:
            return Refusal(f"{faller.name} is down, and cannot {reaction.name}.")
        return _has_no_reaction(table, faller)
    helper = table[reaction.helper]
    if faller.foe:
        return Refusal(f"{faller.name} is a foe, and only an ally can be caught.")
    if helper.id in falling or helper.carried_by is not None:
        return Refusal(f"{helper.name} is {'falling' if helper.id in falling else 'being carried'}, and cannot catch.")
    if not helper.height:
        return Refusal(f"{helper.name} is on the ground, and cannot catch anybody from there.")
    return (
        why_unfit(table, helper, "catch") or why_out_of_reach(table, helper, faller) or _has_no_reaction(table, helper)
    )


def _has_no_reaction(table: Table, creature: Creature) -> Refusal | None:
    known = table.rules.conditions
    if known and (debt := known.unpaid(creature, creature.id in table.state.turns_begun)):
        return Refusal(f"{creature.name} is {debt}, and cannot act.", "condition")
    if not creature.reacted:
        return why_forbidden(table, creature, "act")
    until = "their next turn" if table.rules.reactions_return_with_turn else "the next round"
    return Refusal(f"{creature.name} has already used their reaction, which comes back with {until}.")


def fall_decision(table: Table, faller: Creature, cost: FallCost, falling: Collection[int], critical: bool) -> Decision:
    stakes = drop = f"{table.length(table.wall.length_fallen(faller.height, cost.landing))}: {fall_words(table, cost)}"
    kills = chance_fall_kills(table, faller, cost, critical)
    if kills:
        stakes += f"; {percent(kills)} chance that it kills"
    if cost.goes_down and not faller.down and kills < 1:
        stakes += f"; {percent(cost.goes_down)} chance of dropping to 0 HP"
    for passenger in falls_with(table, faller)[1:]:
        if kills := chance_fall_kills(table, passenger, fall_cost(table, passenger), False):
            stakes += f"; {percent(kills)} chance that it kills {passenger.name}"
    possible = (o for o in _options(table, faller) if not why_not_react(table, faller, o.reaction, falling))
    options = sorted((option for option in possible if option.odds), key=lambda o: (o.reaction == FLOAT, -o.odds))
    return Decision(faller, f"{faller.name} is falling", stakes, tuple(options), drop)


def free_reactions(table: Table, faller: Creature, falling: Collection[int]) -> Iterator[Reaction]:
    """The faller's own that could work."""
    for reaction in (Reaction(own.name) for own in table.rules.reactions):
        if not why_not_react(table, faller, reaction, falling) and own_check(table, faller, reaction.name).possible:
            yield reaction


def _options(table: Table, faller: Creature) -> Iterator[Option]:
    for own in table.rules.reactions:
        yield Option(Reaction(own.name), own.label, chance(own_check(table, faller, own.name)))
    for helper in table.climbers:
        if helper.id != faller.id and not why_out_of_reach(table, helper, faller):
            caveat = "may fall too" if must_hold_on(table, helper) and fall_hurts(table, faller) else ""
            below = caught_at(table, helper, faller) != faller.height
            label = f"{helper.name} catches{f' from {table.wall.spot(helper.height)}' if below else ''}"
            odds = chance(catch_check(table, helper, faller))
            yield Option(Reaction("catch", helper.id), label, odds, caveat)
    yield Option(FLOAT, table.rules.words.float_, 1.0, "lands unhurt")

"""The one reducer: a command, and the settling that follows every one, give a new state and its log."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import inf

from msgspec import Struct

from topout_rules.core import (
    Answer,
    Command,
    Entry,
    EntryKind,
    Question,
    Reaction,
    Refusal,
    Said,
    State,
    Table,
    TableRoller,
    counted,
    listed,
    narrate,
    replace,
)
from topout_rules.engine.action import take
from topout_rules.engine.conditions import fade_conditions
from topout_rules.engine.events import bring_events
from topout_rules.engine.falls import drop_whoever_is_down
from topout_rules.language import parse

_ALWAYS_TOLD = ("event", "aloud", "ending")
"""An edit that sets off an event does not make a secret of it."""


class Step(Struct, frozen=True):
    state: State
    log: tuple[Entry, ...] = ()


def apply(
    state: State,
    command: Command,
    rolls: Sequence[Answer] = (),
    table_dice: bool | Collection[int] = False,
    decisions: bool = False,
    trusted: int | None = None,
    instead_of: State | None = None,
) -> Step:
    """Carry out a command, or raise `Refusal`. `state` itself never changes.

    `rolls` answer the command's rolls and decisions in order, and None leaves a roll to the app. Beyond them, a
    player's roll that can matter raises `RollNeeded` with `table_dice`, and a fall that would hurt raises
    `DecisionNeeded` with `decisions`. If `trusted` is given, any later total that the dice cannot give raises
    `UnlikelyRoll`. Given climbers' ids, `table_dice` holds for those alone.

    For a reroll, `instead_of` is the state that this command gave the first time, and the dice go on from there.
    """
    if state.for_players:
        raise Refusal("This is the players' copy of a climb, which cannot be played on.")
    roller = TableRoller(state.seed, (instead_of or state).throws, rolls, table_dice, decisions, trusted)
    table = Table(state, roller)
    table.is_narrated = True
    was_finished, was_over, holder, order = table.finished, table.over, _turn_holder(table), table.order
    was_active, is_preparation = table.active, command.is_edit and table.preparing
    if instead_of:
        table.record(Said("Reroll! That last step is taken again.", "reroll", headline="Reroll"))
    try:
        carry_out(table, command)
    except Question as question:
        question.state, question.so_far = (
            table.freeze(roller.throws),
            narrate(table.happenings, table.wall, state.round),
        )
        raise
    roller.refuse_leftovers()
    if table.round == state.round and not table.turn_taken and _cuts_in(table, order):
        table.leave_turn_with(holder)
    _begin_next_turn(table, was_active)
    if table.state.ending is None and ((table.finished and not was_finished) or (table.over and not was_over)):
        table.record(_ending(table, was_finished))
    log = narrate(table.happenings, table.wall, state.round)
    if is_preparation and table.preparing:  # An edit that makes somebody fall is play.
        log = tuple(entry if entry.kind in _ALWAYS_TOLD else replace(entry, secret=True, public=None) for entry in log)
    if instead_of and not (roller.rolls_made or any(isinstance(answer, Reaction) for answer in rolls)):
        raise Refusal("The last step had no dice to reroll.")
    if instead_of and all(entry.secret for entry in log[1:]):
        log = (replace(log[0], secret=True), *log[1:])
    return Step(table.freeze(roller.throws), log)


def play(state: State, line: str) -> Step:
    """Carry out one line of the command language."""
    return apply(state, *parse(Table(state), line))


def _turn_holder(table: Table) -> int | None:
    """Until somebody has acted, the turn is nobody's to keep, and goes with the order."""
    under_way = table.state.last is not None or any(climber.spent for climber in table.climbers)
    return table.active if under_way else None


def _begin_next_turn(table: Table, was_active: int | None) -> None:
    active = table.active
    if was_active != active and was_active in table.creatures:
        waiting = table[was_active]
        if table.has_turn(waiting) and not waiting.spent:  # The turn has left them unused, so it is still to come.
            begun = tuple(who for who in table.state.turns_begun if who != waiting.id)
            table.state = replace(table.state, turns_begun=begun)
    table.begin_turn(active)


def _cuts_in(table: Table, order_before: list[int]) -> bool:
    """A newcomer, a new order or a foe that can now act does not take the turn from whoever had it."""
    active = table.active
    return table.order != order_before or (active is not None and table[active].foe is not None)


def is_won(table: Table) -> bool:
    """Everybody is at the goal and alive, and somebody is on their feet."""
    party = table.climbers
    return all(one.height == table.goal_height and not one.dead for one in party) and not all(one.down for one in party)


def losses_of(table: Table) -> str:
    """Such as "1 climber dead and 2 climbers down". Empty if there are none."""
    losses = Counter("dead" if climber.dead else "down" for climber in table.climbers if climber.down)
    return listed(f"{counted(count, 'climber')} {state}" for state, count in sorted(losses.items()))


def _ending(table: Table, after_a_fight: bool) -> Said:
    losses, arrival = losses_of(table), f"Everyone is {table.wall.where(table.goal_height)}"
    kind: EntryKind = "goal" if is_won(table) else "harm"
    if not table.over:
        dying = [climber.name for climber in table.climbers if table.is_dying(climber)]
        matter = "a foe is in reach" if table.fighting else f"{listed(dying)} {'are' if dying[1:] else 'is'} dying"
        headline = f"{'Nobody is left climbing' if losses else arrival}, but {matter}"
        return Said(f"{headline}.", kind, headline=headline)
    headline = "The fight is over" if after_a_fight else arrival
    if losses:
        headline = f"{arrival if is_won(table) else 'The climb is over'}, with {losses}"
    return Said(f"{headline}, in round {table.round}.", kind, headline=headline)


def carry_out(table: Table, command: Command) -> None:
    take(table, command)
    settle(table)


def settle(table: Table) -> None:
    """Whatever the scene, as it now stands, brings about by itself. No command needs to think of these."""
    drop_whoever_is_down(table)
    if table.conditions_fade:
        fade_conditions(table)
    if table.state.wall.way_names:
        leave_ended_ways(table)
    if table.state.events or table.foes_have_cues:
        bring_events(table, settle)


def leave_ended_ways(table: Table) -> None:
    """A way is kept for as long as the rock ahead has it. A passenger is on their carrier's."""
    wall = table.state.wall
    for who, creature in table.creatures.items():
        way = creature.way if creature.carried_by is None else table[creature.carried_by].way
        if way is not None:
            has_arrived = creature.height == table.goal_height and not creature.foe
            if has_arrived or not wall.sections[wall.index_at(creature.height, table.direction)].way_called(way):
                way = None
        if way != creature.way:
            table.change(who, way=way)


def ways_to_choose_from(table: Table) -> list[str]:
    """At the forks that some climber has yet to leave, the nearest first."""
    wall, direction = table.wall, table.direction
    rear = min((one.height * direction for one in table.climbers if not table.done(one)), default=inf)
    ahead = [one for index, one in enumerate(wall.sections) if wall.start_of(index, direction) * direction >= rear]
    return list(dict.fromkeys(way.name for one in ahead[::direction] if len(one.ways) > 1 for way in one.ways))

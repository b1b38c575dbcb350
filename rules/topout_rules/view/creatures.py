"""A creature as the party panel shows it: a cell for each column, and notes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from topout_rules.core import (
    Cell,
    Creature,
    Foe,
    Health,
    Position,
    Table,
    Tone,
    counted,
    listed,
    percent,
    replace,
    signed,
)
from topout_rules.engine import (
    FallCost,
    chance_fall_kills,
    climb_outcomes,
    condition_effect,
    condition_name,
    could_fall,
    counting,
    fall_cost,
    fall_words,
    falls_from,
    hanging_from,
    has_partner_in_reach,
    hold_odds,
    holder_of,
    partners_of,
    slip_odds,
)
from topout_rules.fields import as_typed, fields_of
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import roll_to_come
from topout_rules.view.shapes import CreatureView, Heading

NOTHING = Cell("–", "muted")
_HEALTH_TONES: dict[Health, Tone] = {"unhurt": "muted", "hurt": "warn", "badly hurt": "danger", "down": "danger"}
_POSITIONS: dict[Position, Cell] = {
    "ground": Cell("on the ground", "muted", brief="standing"),
    "ledge": Cell("on a ledge", "muted", brief="standing"),
    "top": Cell("at the top", "muted", brief="standing"),
    "perch": Cell("standing", "muted", "On footing of its own, part of the way up"),
    "flying": Cell("flying"),
    "climbing": Cell("climbing now", "", "On the wall, in their own turn", brief="climbing"),
    "clinging": Cell("clinging to the wall", "", "On the wall until their next turn", brief="clinging"),
}


class PartyColumn(NamedTuple):
    heading: Heading
    cell: Callable[[Table, Creature], Cell]
    for_foes: bool = True


def columns_of(table: Table) -> list[PartyColumn]:
    """Those that say something in this game, in this scene."""
    own = (PartyColumn(Heading(one.title, one.tip, one.rank), one.cell, False) for one in table.rules.columns)
    conditions = [_CONDITIONS] * any(any(_conditions_of(table, one)) for one in table.creatures.values())
    return [*_FIRST_COLUMNS, *own, *conditions, *[_TURN] * (not table.over)]


def creature_view(table: Table, creature: Creature, columns: list[PartyColumn]) -> CreatureView:
    foe = creature.foe
    return CreatureView(
        id=creature.id,
        name=creature.name,
        is_foe=foe is not None,
        height=creature.height,
        height_in_words=table.length(creature.height),
        position=table.position(creature.id),
        health=creature.health,
        cells=tuple(column.cell(table, creature) if column.for_foes or not foe else NOTHING for column in columns),
        notes=tuple(_notes(table, creature)),
        has_turn=table.has_turn(creature),
        arrived=not foe and creature.height == table.goal_height,
        exhausted=table.exhausted(creature),
        prone=table.is_prone(creature),
        dying=table.is_dying(creature),
        dead=creature.dead,
        hidden=creature.hidden,
        chases=foe is not None and foe.chases,
        on_rope=table.on_rope(creature),
        piton=creature.piton,
        tie=creature.tie if has_partner_in_reach(table, creature) else None,
        hangs_from=holder.id if (holder := holder_of(table, creature)) else None,
        carried_by=creature.carried_by,
        way=creature.way,
    )


def _status(table: Table, creature: Creature) -> Cell:
    if creature.dead:
        return Cell("dead", "danger")
    if creature.down and not creature.foe and (dying := table.rules.dying):
        if not table.is_dying(creature):
            return Cell("stable", "warn", "At 0 HP and unconscious, but not dying")
        in_brief, in_words = dying.progress(creature)
        return Cell(in_brief, "danger", f"{creature.name} {in_words}")
    if creature.down:
        return Cell("down", "danger", "At 0 HP, and cannot act")
    if creature.hidden:
        return Cell("hidden", "muted", "The players do not know of it")
    if creature.foe and creature.foe.waits:
        return Cell("waiting", "muted", "It takes no turns until it is struck, or you say so")
    if table.exhausted(creature):
        return Cell("exhausted", "danger", "The next slip on the wall is a fall")
    if creature.carried_by is not None:
        return Cell("carried", "info", f"By {table[creature.carried_by].name}")
    if table.on_wall(creature) and table.on_rope(creature):
        return Cell("on rope", "info", "On the wall, where the rope catches a fall")
    if not creature.foe and table.done(creature):
        return Cell(table.wall.where(creature.height), "good", brief="arrived")
    status = _POSITIONS[table.position(creature.id)]
    return replace(status, brief="lying") if status.brief == "standing" and table.is_prone(creature) else status


def _hit_points(table: Table, creature: Creature) -> Cell:
    tone = _HEALTH_TONES[creature.health]
    if creature.foe and table.state.for_players:
        return Cell(creature.health, tone)
    if creature.dead:
        return NOTHING
    temporary = f"+{creature.temp_hp}" if creature.temp_hp else ""
    if creature.hp is None:
        return Cell(f"{creature.damage} dmg", tone, "Damage taken") if creature.damage else NOTHING
    tip = f"{creature.damage} damage taken" + (f"; {creature.temp_hp} temporary HP" if temporary else "")
    return Cell(f"{max(0, creature.hp - creature.damage)}{temporary}/{creature.hp}", tone, tip)


def _time_left(table: Table, creature: Creature) -> Cell:
    if creature.down or (creature.foe and table.state.for_players):
        return NOTHING
    if creature.foe and not creature.foe.chases:
        attacks = creature.foe.attacks - creature.foe.attacks_made
        left = counted(attacks, "attack") if attacks > 0 and not creature.turn_over else ""
    else:
        left = table.time_left(creature)
    return Cell(left or "done", "" if table.has_turn(creature) else "muted")


def _notes(table: Table, creature: Creature) -> Iterator[Cell]:
    words = table.rules.words
    if creature.foe and not table.state.for_players:
        yield from _foe_notes(table, creature, creature.foe)
    if creature.way:
        yield Cell(f"{'on' if table.on_wall(creature) else 'has chosen'} {creature.way}", "info")
    for clock in table.state.clocks:
        if clock.covers(creature):
            yield Cell(f"under {clock.name}", "danger", f"It stands at {table.length(clock.level or 0)}")
    if not creature.hands_free:
        yield Cell("hands full", "warn", "Climbing needs both hands")
    if creature.penalty and (effect := table.rules.penalty_words(creature.penalty)):
        yield Cell(f"{effect} on the next climb", "warn", f"A hazard's penalty of {creature.penalty}")
    for influence in filter(None, (creature.bonus, *creature.aid)):
        yield Cell(f"next roll: {words.influence(influence)}", "info")
    if table.rules.conditions:  # Their names have a column, so these can give way to other notes.
        explained = (one for one in _conditions_of(table, creature) if one.tip)
        yield from (Cell(f"{one.text}: {one.tip}", "muted", one.tip, names=(one.text,)) for one in explained)
    else:
        for one in creature.conditions:
            yield Cell(words.influence(one), "info", condition_effect(table.rules, one), names=(one.name,))
    if creature.tie is not None:
        yield from _tie_warnings(table, creature)
    if not (creature.dead or (creature.foe and table.state.for_players)):
        yield from _fall_notes(table, creature)
    if passengers := table.passengers(creature):
        yield Cell(f"carries {listed(one.name for one in passengers)}", "info")
    if near := [other for other in partners_of(table, creature) if table.tie_reaches(creature, other)]:
        yield Cell(f"tied to {_few(near)}", "muted")
    if creature.climb_speed:
        yield Cell(f"climb speed {table.length(creature.climb_speed)}", "muted")
    if table.rope is not None and not creature.uses_rope:
        yield Cell("unclipped", "muted", "They do not use the rope")


def _tie_warnings(table: Table, climber: Creature) -> Iterator[Cell]:
    reach = f"A tie reaches {table.length(table.house.tie_length)}"
    if holder := holder_of(table, climber):
        yield Cell(f"hangs from {holder.name}'s tie", "warn", f"{reach}. They fall if {holder.name} cannot hold it.")
    if hanging := hanging_from(table, climber):
        yield Cell(f"holds {_few(hanging)} on the tie", "warn", f"{reach}. Any further, and they fall.")
    partners = partners_of(table, climber)
    if far := [other for other in partners if not table.tie_reaches(climber, other)]:
        words = f"too far from {_few(far)}"
        tip = f"{reach}. A partner further off neither holds nor is pulled."
        yield Cell(f"tie of no use: {words}", "warn", tip) if far == partners else Cell(words, "muted", tip)


def _few(climbers: list[Creature]) -> str:
    return listed(one.name for one in climbers) if len(climbers) < 4 else counted(len(climbers), "other")


def _fall_notes(table: Table, creature: Creature) -> Iterator[Cell]:
    """Of a fall from here, and of the one that their next roll may bring, where that is another."""
    now, failing = fall_cost(table, creature) if could_fall(table, creature) else None, _fall_to_come(table, creature)
    if cost := failing or now:
        yield from _stakes(table, creature, cost)
    for name, fall in (("a fall on the next roll", failing), ("now" if failing else "a fall", now)):
        if fall and fall.caught:
            yield Cell(f"the {'rope' if table.on_rope(creature) else 'piton'} catches a fall", "muted")
        elif fall:
            yield Cell(f"{name}: {fall_words(table, fall)}", "muted", brief=f"{name}: {fall.damage}")


def _fall_to_come(table: Table, climber: Creature) -> FallCost | None:
    """At its worst. None unless it starts at a hard move further on, or has damage of its own."""
    if climber.foe or table.done(climber) or climber.carried_by is not None or not shows_targets(table):
        return None
    there, place = roll_to_come(table, climber)
    if not (place or table.house.fail or table.wall.failures):
        return None
    damages = [outcome.damage for outcome, _ in climb_outcomes(table, there, table.direction) if outcome.falls]
    faller = replace(there, height=falls_from(table, there, table.direction) or there.height)
    costs = (fall_cost(table, faller, damage) for damage in damages if place or any(damages))
    return max((cost for cost in costs if not cost.caught), key=lambda cost: cost.dice.highest, default=None)


def _stakes(table: Table, creature: Creature, cost: FallCost) -> Iterator[Cell]:
    """What a fall may cost means nothing without the chance of that fall."""
    kills = chance_fall_kills(table, creature, cost)
    downs = 0.0 if creature.down or kills == 1 else cost.goes_down or 0.0
    cause, falls = _chance_of_falling(table, creature) if (kills or downs) and shows_targets(table) else ("", 0.0)
    if falls:
        ends = [f"{percent(odds)} to {end}" for end, odds in (("die", kills), ("drop to 0 HP", downs)) if odds]
        brief = f"{cause}{percent(falls)} to fall, {percent(kills or downs)} {'fatal' if kills else 'to 0 HP'}"
        text = f"{cause}{percent(falls)} to fall, then {listed(ends)}"
        yield Cell(text, "danger" if kills or downs >= 0.5 else "warn", "If nobody stops the fall", brief=brief)


def _chance_of_falling(table: Table, creature: Creature) -> tuple[str, float]:
    """On their next roll or, where that can bring no fall, at a foe's blow. A passenger's is their carrier's."""
    climber = creature if creature.carried_by is None else table[creature.carried_by]
    if not table.done(climber) and (odds := slip_odds(table, roll_to_come(table, climber)[0], table.direction)):
        return "", odds
    holds = hold_odds(table, climber) if table.foe_ids else None
    return "if struck, ", 0.0 if holds is None else 1 - holds


def _foe_notes(table: Table, creature: Creature, foe: Foe) -> Iterator[Cell]:
    attacks, melee = f"{foe.attacks} attacks, " if foe.attacks > 1 else "", () if foe.ranged else (foe,)
    for one in (*melee, foe.at_range()) if foe.shoots else melee:
        reach = "ranged" if one.ranged else f"reach {table.length(one.reach)}"
        yield Cell(f"{attacks}{signed(one.attack)} to hit, {one.damage} damage, {reach}", "muted")
    yield Cell(f"{table.rules.words.defence} {creature.defence}", "muted")
    if foe.hidden and foe.appears:
        cue = as_typed(fields_of(table.rules, "foe")["appears"], foe.appears)
        yield Cell(f"appears in {cue}" if foe.appears.round else f"appears at {cue} {table.wall.unit.symbol}", "info")
    if foe.seen_as and foe.seen_as != creature.name:
        yield Cell(f"the players see {foe.seen_as}", "info")


def _conditions_of(table: Table, creature: Creature) -> Iterator[Cell]:
    """Each with what it does as its tip. Counts on the sheet, such as exhaustion, are among them."""
    rules, known = table.rules, table.rules.conditions
    for condition in () if creature.dead else counting(table, creature):
        rule = known and known.rule_of(condition)
        tone: Tone = "danger" if rule and rule.forbids else "warn" if rule else "info"
        effect = "" if creature.foe and table.state.for_players else condition_effect(rules, condition)
        yield Cell(condition_name(rules, condition), tone, effect)
    for key in known.counts if known and not (creature.foe or creature.dead) else ():
        field = fields_of(rules, "climber")[key]
        if count := field.value_in(creature):
            yield Cell(f"{field.label} {count}", "warn", field.hint)


def _conditions_cell(table: Table, creature: Creature) -> Cell:
    held = sorted(_conditions_of(table, creature), key=lambda cell: ("danger", "warn", "info").index(cell.tone))
    tip = ". ".join(f"{cell.text}: {cell.tip}" if cell.tip else cell.text for cell in held)
    names = tuple(cell.text for cell in held)
    return Cell(", ".join(names), held[0].tone, tip, names=names) if held else NOTHING


_FIRST_COLUMNS = (
    PartyColumn(
        Heading("Height", "How far along the route they are, from the ground.", 0, width=6, is_number=True),
        lambda table, creature: Cell(table.length(creature.height)),
    ),
    PartyColumn(
        Heading("Status", "Standing, or climbing or clinging to the wall.", 1, width=8, is_status=True), _status
    ),
    PartyColumn(
        Heading("HP", "Hit points left, or damage taken where there are none.", 1, is_number=True), _hit_points
    ),
)
_CONDITIONS = PartyColumn(Heading("Conditions", "What is on them now.", 1, is_list=True), _conditions_cell)
_TURN = PartyColumn(Heading("Turn", "What is left of their turn in this round.", 5), _time_left)

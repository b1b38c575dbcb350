"""A climb as plain data, ready for JSON."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from topout_rules.core import (
    Condition,
    Creature,
    Cue,
    Dice,
    Entry,
    Field,
    Kind,
    Section,
    State,
    Table,
    chance,
    condensed,
    foe_part,
)
from topout_rules.engine import (
    chance_fall_kills,
    climb_check,
    climb_outcomes,
    could_fall,
    fall_cost,
    hold_odds,
    holder_of,
    next_roll,
    partners_of,
    slip_odds,
)
from topout_rules.fields import as_typed, fields_of
from topout_rules.view.players import shows_targets


def report(state: State, log: Iterable[Entry] = ()) -> dict[str, Any]:
    """Given the players' copy of a climb, it holds only what they may know."""
    table = Table(state)
    active = table.active
    return {
        "title": state.title,
        "rules": state.rules,
        "unit": state.wall.unit.symbol,
        "goal": state.goal,
        "terrain": state.terrain,
        "weather": state.weather,
        "round": state.round,
        "active": None if active is None else table[active].name,
        "finished": table.finished,
        "fighting": table.fighting,
        "ending": state.ending,
        "clocks": [{"name": clock.name, "ticks": clock.ticks, "size": clock.size} for clock in state.clocks],
        "rope": state.rope,
        "lead": state.lead,
        "roll_each": state.house.roll_each,
        "fail": _values(fields_of(table.rules, "house"), state.house)["fail"],
        "top": state.wall.top,
        "defences": list(state.defences),
        "sections": [_section(table, index, section) for index, section in enumerate(state.wall.sections)],
        "climbers": [_climber(table, climber) for climber in state.climbers],
        "foes": [_foe(table, foe) for foe in state.foes],
        "log": [_entry(entry) for entry in condensed(log)],
    }


def _section(table: Table, index: int, section: Section) -> dict[str, Any]:
    """A way's values are its section's, where it gives none."""

    def known(kind: Kind, rock: Section) -> dict[str, Any]:
        fields = fields_of(table.rules, kind)
        withheld = [] if shows_targets(table) else [key for key, field in fields.items() if field.is_secret]
        hard_move = table.rules.hard_move(table.house, table.wall, index, rock)
        return _values(fields, rock) | dict.fromkeys(withheld) | {"hard_move": hard_move}

    ways = [known("way", section.along(way)) | {"name": way.name} for way in section.ways]
    return known("section", section) | {"way": ways}


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "round": entry.round,
        "kind": entry.kind,
        "text": entry.text,
        "sentence": entry.sentence,
        "details": list(entry.details),
    }


def _values(fields: Mapping[str, Field], thing: object) -> dict[str, Any]:
    return {key: _plain(field, field.value_in(thing)) for key, field in fields.items()}


def _plain(field: Field, value: object) -> object:
    if field.as_table:
        return field.as_table(value)
    match value:
        case tuple():
            return [_plain(field, item) for item in value]
        case Condition():
            plain = {"name": value.name, "modifier": value.modifier, "edge": value.edge, "rounds": value.rounds}
            plain |= {"on": value.on} if value.on else {}
            return plain | ({"dice": f"{value.dice.count:+d}d{value.dice.sides}"} if value.dice else {})
        case Dice() | Cue():
            return as_typed(field, value)
    return value


def _climber(table: Table, climber: Creature) -> dict[str, Any]:
    holder = holder_of(table, climber)
    return {
        **table.rules.report(table, climber),
        **_values(fields_of(table.rules, "climber"), climber),
        "id": climber.id,
        "position": table.position(climber.id),
        "down": climber.down,
        "exhausted": table.exhausted(climber),
        "on_rope": table.on_rope(climber),
        "piton": climber.piton,
        "tied_to": [other.name for other in partners_of(table, climber)],
        "hangs_from": holder and holder.name,
        "carried_by": None if climber.carried_by is None else table[climber.carried_by].name,
        **_odds(table, climber),
        "hold_odds": hold_odds(table, climber) if shows_targets(table) else None,
        "next_roll": _next_roll(table, climber),
        "fall": _fall(table, climber),
    }


def _odds(table: Table, climber: Creature) -> dict[str, Any]:
    if table.done(climber) or not shows_targets(table):
        return dict.fromkeys(("odds", "slip_odds", "outcomes"))
    outcomes = defaultdict[str, float](float)
    for outcome, share in climb_outcomes(table, climber, table.direction):
        outcomes[outcome.name] += share
    return {
        "odds": 0.0 if table.cannot_travel(climber) else chance(climb_check(table, climber, table.direction)),
        "slip_odds": slip_odds(table, climber, table.direction),
        "outcomes": dict(outcomes),
    }


def _next_roll(table: Table, climber: Creature) -> dict[str, Any] | None:
    there = next_roll(table, climber, table.direction)
    if table.done(climber) or not climb_check(table, there, table.direction).dice.count:
        return None
    odds = _odds(table, there)
    return {"height": there.height, "odds": odds["odds"], "slip_odds": odds["slip_odds"]}


def _fall(table: Table, climber: Creature) -> dict[str, Any] | None:
    if not could_fall(table, climber):
        return None
    cost, has_odds = fall_cost(table, climber), shows_targets(table)
    return {
        "caught": cost.caught,
        "landing": cost.landing,
        "dice": str(cost.dice),
        "goes_down": cost.goes_down if has_odds else None,
        **({"kills": chance_fall_kills(table, climber, cost) if has_odds else None} if table.rules.dying else {}),
    }


def _foe(table: Table, foe: Creature) -> dict[str, Any]:
    public = {
        "name": foe.name,
        "height": foe.height,
        "position": table.position(foe.id),
        "down": foe.down,
        "way": foe.way,
        "health": foe.health,
        "hidden": foe.hidden,
        "chases": foe_part(foe).chases,
        **({"prone": table.is_prone(foe)} if table.rules.conditions else {}),
    }
    if table.state.for_players:
        return public
    own = table.rules.report(table, foe) | _values(fields_of(table.rules, "foe"), foe)
    return own | public | {"countered": foe.reacted, "seen_as": foe_part(foe).seen_as or None}

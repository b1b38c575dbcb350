"""Adding, editing, reordering and removing climbers and foes in mid-climb."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

import msgspec

from topout_rules.core import (
    Condition,
    Creature,
    Did,
    Kind,
    Refusal,
    Ruling,
    Said,
    Table,
    Values,
    closed,
    foe_part,
    fold,
    limits,
    marked_name,
    replace,
    unused,
    with_values,
)
from topout_rules.engine import (
    Appeared,
    as_a_phrase,
    changes,
    feel_new_conditions,
    follow_change,
    follow_harm,
    has_had_turn,
    let_go_of_passengers,
    name_for_players,
    recount_foes_if_preparing,
    require_room,
    tell_move,
    tell_moves,
    untie,
    used_here,
)
from topout_rules.fields import all_fields, new_creature, placed, with_sheet_skills_apart, with_way_found
from topout_rules.language import (
    CLIMBER,
    FOE,
    HEIGHT,
    NEW_NAME,
    Line,
    Typed,
    first_settings,
    moved_to,
    place,
    set_and_rename,
    settings,
    verb,
)

T = TypeVar("T")


class AddClimber(Ruling, frozen=True, tag="AddClimber"):
    """They join the end of the party's order."""

    values: Values

    def perform(self, table: Table) -> None:
        require_room(len(table.climber_ids), limits.CLIMBERS, "climbers", "The party already has")
        used_here(table, "climber", self.values)
        climber = new_creature(
            table.rules, "climber", self.values, table.wall, table.wall.end_away_from(table.state.goal)
        )
        climber = replace(climber, id=table.state.climbers_made, name=_free_name(climber.name, table.climbers))
        table.state = replace(table.state, climbers_made=table.state.climbers_made + 1)
        table.climber_ids.append(climber.id)
        table.creatures[climber.id] = climber
        table.record(Did(climber, f"joins at {table.length(climber.height)}"))
        follow_change(table, None, climber.id)
        _take_stock(table)


class AddFoe(Ruling, frozen=True, tag="AddFoe"):
    values: Values
    count: int = 1

    def perform(self, table: Table) -> None:
        for _ in range(self.count):
            require_room(len(table.foe_ids), limits.FOES, "foes")
            foe = new_creature(table.rules, "foe", used_here(table, "foe", self.values), table.wall, 0.0)
            table.state = replace(table.state, foes_made=table.state.foes_made + 1)
            foe = replace(foe, id=-table.state.foes_made, name=_foe_name(table, foe))
            table.foe_ids.append(foe.id)
            table.creatures[foe.id] = foe
            if foe.hidden:
                table.record(Did(foe, f"hides at {table.length(foe.height)}", "foe"))
            else:
                table.record(Appeared(name_for_players(table, foe.id)))
            follow_change(table, None, foe.id)
            _take_stock(table)


class Edit(Ruling, frozen=True, tag="Edit"):
    """Set any of a climber's or a foe's fields."""

    who: int
    values: Values

    def perform(self, table: Table) -> None:
        before = table[self.who]
        used = used_here(table, before.kind, self.values)
        fields, values = all_fields(table.rules, before.kind), used if before.foe else self.values
        edited = self._tidied(table, before, placed(with_values(before, fields, values), table.wall))
        news = changes(table, before.kind, before, {key: fields[key].value_in(edited) for key in values})
        if not news and edited == before:
            return
        news = news or "their turn"
        table.creatures[self.who] = replace(edited, height=before.height)
        passengers = table.passengers(before)
        table.move(self.who, edited.height)
        table.change(self.who, small_ledge=edited.small_ledge)
        if before.foe:
            ruling = f"{before.name} changes" if table.in_event else f"The GM rules on {before.name}"
            table.record(Said(f"{ruling}: {news}.", "foe", secret=True))
            _show_change(table, before)
        else:
            phrase = as_a_phrase(table, next(iter(values)), edited) if len(values) == 1 else ""
            as_named = replace(before, height=edited.height)
            if table.in_event and set(values) == {"height"}:
                phrase = _as_seen(table, before, edited)
            phrase, public = (phrase, "") if phrase else (f"{_changed(table)}: {news}", _as_seen(table, before, edited))
            table.record(Did(as_named, phrase, start=before.height, public_phrase=public))
        tell_moves(table, passengers)
        if follow_change(table, before, self.who).down:
            follow_harm(table, before)
        if "conditions" in values:
            feel_new_conditions(table, before)
        _take_stock(table)

    def _tidied(self, table: Table, before: Creature, edited: Creature) -> Creature:
        """With whatever follows from the new values."""
        if "name" in self.values:
            others = (climber for climber in table.climbers if climber.id != before.id)
            edited = replace(edited, name=_foe_name(table, edited) if edited.foe else _free_name(edited.name, others))
        if edited.height != before.height:
            edited = replace(edited, carried_by=None, small_ledge=bool(self.values.get("small_ledge")))
        if "way" in self.values:
            edited = with_way_found(edited, table.wall)
        if "spent" in self.values:
            edited = replace(edited, turn_over=False, foe=edited.foe and replace(edited.foe, attacks_made=0))
            table.turn_taken = True  # Time that is given back may bring the turn back with it.
        if "conditions" in self.values:
            edited = replace(edited, conditions=timed(table, before, edited.conditions))
        if edited.foe and "appears" in self.values and "hidden" not in self.values and edited.foe.appears:
            edited = replace(edited, foe=replace(edited.foe, hidden=True))
        return edited


def timed(table: Table, creature: Creature, conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """A round in which a creature's turn was already over is not one of a new condition's rounds."""
    turn_over, known = has_had_turn(table, creature), table.rules.conditions

    def plain(condition: Condition) -> Condition:
        return replace(condition, starts_next_round=False, has_faded=False)

    def started(new: Condition) -> Condition:
        rule = known and known.rule_of(new)
        # Actions that are owed in the middle of a turn are paid from the next.
        waits = bool(rule and rule.fades and (turn_over or (rule.slows and creature.spent)))
        return replace(new, starts_next_round=turn_over and new.rounds is not None, has_faded=waits)

    held = {plain(condition): condition for condition in creature.conditions}
    return tuple(held.get(plain(new)) or started(new) for new in conditions)


def _as_seen(table: Table, before: Creature, after: Creature) -> str:
    """An edit of a climber, in words for the players."""
    renamed = after.name != before.name and f"is now called {after.name}"
    shifted = after.height != before.height and f"is moved to {table.wall.spot(after.height)}"
    return " and ".join(part for part in (renamed, shifted) if part) or _changed(table)


def _changed(table: Table) -> str:
    return "is changed" if table.in_event else "is changed by the GM"


def _show_change(table: Table, before: Creature) -> None:
    """Tell the players only what they would see of an edit to a foe."""
    if table[before.id].hidden:
        if not before.hidden:
            table.record(Did(before, "slips out of sight", "foe"))
        tell_moves(table, [before])
        return
    foe = name_for_players(table, before.id)
    if before.hidden:
        tell_move(table, replace(before, height=foe.height), before.height)
        table.record(Appeared(table.change_foe(foe.id, appears=None)))
        return
    was, now = foe_part(before), foe_part(foe)
    if now.seen_as != was.seen_as:
        # Only an alias is safe to repeat. Any other name may be the one that is being hidden.
        lead = (
            f"{was.seen_as} turns out to be" if was.alias else f"The foe at {table.length(before.height)} is now called"
        )
        public = f"{lead} {marked_name(foe.id, now.seen_as)}."
        table.record(Said(closed(f"{lead} {now.seen_as}"), "foe", public_text=public))
    if foe.height != before.height:
        table.record(Did(foe, f"moves to {table.wall.spot(foe.height)}", "foe", start=before.height))


class SetInitiative(Ruling, frozen=True, tag="SetInitiative"):
    """Everybody's at once, as one step."""

    scores: tuple[tuple[int, float | None], ...]
    """Each is an id and its initiative."""

    def perform(self, table: Table) -> None:
        changed = [table.change(who, initiative=score) for who, score in self.scores if table[who].initiative != score]
        if changed:
            table.refresh()
            table.record(Said("Initiative is set.", secret=all(creature.hidden for creature in changed)))


class Remove(Ruling, frozen=True, tag="Remove"):
    who: int

    def perform(self, table: Table) -> None:
        creature = table[self.who]
        if table.climber_ids == [self.who]:
            raise Refusal(f"{creature.name} is the only climber. Add another first.")
        table.record(Did(creature, "is gone", "foe") if creature.foe else Did(creature, "leaves the scene"))
        if creature.foe and creature.foe.seen_as:
            table.state = replace(table.state, foes_gone=(*table.state.foes_gone, (self.who, creature.foe.seen_as)))
        untie(table, self.who)
        (table.foe_ids if creature.foe else table.climber_ids).remove(self.who)
        if table.state.last == self.who:
            table.state = replace(table.state, last=None)
        let_go_of_passengers(table, self.who)
        del table.creatures[self.who]
        _take_stock(table)


class MoveClimber(Ruling, frozen=True, tag="MoveClimber"):
    who: int
    to: int
    """A place in the party's order, from 0."""

    def perform(self, table: Table) -> None:
        if (index := table.climber_ids.index(self.who)) != self.to:
            table.climber_ids = moved(table.climber_ids, index, self.to)
            table.refresh()
            table.record(Did(table[self.who], f"moves to place {self.to + 1} in the order"))


def moved(items: Sequence[T], index: int, to: int) -> list[T]:
    order = list(items)
    order.insert(to, order.pop(index))
    return order


def _take_stock(table: Table) -> None:
    table.refresh()
    recount_foes_if_preparing(table)


def _free_name(name: str, others: Iterable[Creature]) -> str:
    return unused(name, (other.name for other in others))


def _foe_name(table: Table, foe: Creature) -> str:
    """A foe in sight takes its name from a hidden one, so that the GM and the players call it the same."""
    for other in table.foes:
        if other.hidden and not foe.hidden and other.id != foe.id and fold(other.name) == fold(foe.name):
            renamed = table.change(other.id, name=_free_name(other.name, table.foes))
            table.record(Said(f"The hidden {other.name} is now {renamed.name}.", "foe", secret=True))
    return _free_name(foe.name, (other for other in table.foes if other.id != foe.id))


def _set(line: Line, who: int, values: Typed) -> Edit:
    kind = line.table[who].kind
    return Edit(who, with_sheet_skills_apart(line.table.rules, kind, line.changes(kind, values, line.table[who])))


def _add(kind: Kind, line: Line, name: str, values: Typed = ()) -> AddClimber | AddFoe:
    if kind == "foe":
        line.table.rules.require_foes()
    return (AddFoe if kind == "foe" else AddClimber)({"name": name, **line.changes(kind, values)})


_FOE = replace(FOE, key="who")
_PLACE = place("to", lambda line: (len(line.table.climber_ids), line.table.climber_ids.index(line.values["who"])))
_FOES_HEIGHT = replace(
    HEIGHT, convert=lambda line, typed: line.change(HEIGHT.field(line.table), typed, line.table[line.values["who"]])
)

set_and_rename(
    [CLIMBER],
    settings("climber", "height", "hands_free", "climb_speed", "floats"),
    _set,
    "Move or change a climber",
    words="change {who}: {values}",
)
set_and_rename(
    [_FOE],
    settings("foe", "height", "chases", "attack", "damage"),
    _set,
    "Move or change a foe",
    words="change {who}: {values}",
)
verb("add climber", (NEW_NAME, first_settings("climber")), partial(_add, "climber"), "Add a climber", rank=83)
verb(
    "add foe",
    (NEW_NAME, first_settings("foe")),
    partial(_add, "foe"),
    "Add a foe",
    rank=83,
    applies=lambda rules: rules.foes,
)
verb("remove climber", (CLIMBER,), Remove, "Remove a climber", rank=84)
verb("remove foe", (_FOE,), Remove, "Remove a foe", rank=84, title="Send a foe away")
verb("move climber", (CLIMBER, moved_to(_PLACE)), MoveClimber, "Reorder the party", rank=85)
verb(
    "move foe",
    (_FOE, moved_to(_FOES_HEIGHT)),
    lambda line, who, height: Edit(who, {"height": height}),
    "Move a foe to a height",
    rank=85,
)


class Arrivals(Ruling, frozen=True, tag="Arrivals"):
    commands: tuple[AddClimber | AddFoe | Edit, ...] = msgspec.field(name="steps")

    def perform(self, table: Table) -> None:
        for command in self.commands:
            command.perform(table)

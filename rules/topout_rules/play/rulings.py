"""The GM's word on creatures and the scene: notes, healing, conditions, defences and settings."""

import re

from topout_rules import limits
from topout_rules.core import (
    Command,
    Condition,
    Cost,
    Creature,
    Did,
    Field,
    Refusal,
    RuleSet,
    Ruling,
    Said,
    Table,
    Values,
    fold,
    replace,
    with_values,
)
from topout_rules.engine import (
    announce,
    carry_out,
    changes,
    condition_effect,
    condition_name,
    counting,
    feel_new_conditions,
    follow_change,
    follow_harm,
    require,
    require_room,
    used_here,
    why_beyond_help,
)
from topout_rules.fields import (
    EDGES,
    all_fields,
    blank_creature,
    bonus,
    condition,
    fields_of,
    kinds,
    read_change,
    readers,
)
from topout_rules.language import (
    ANYBODY,
    CLIMBER,
    Line,
    Value,
    actor_before,
    as_taken,
    parse,
    settings,
    text_called,
    verb,
)
from topout_rules.play.roster import Edit, edit_of, timed


class Note(Command, frozen=True, tag="Note"):
    text: str

    def perform(self, table: Table) -> None:
        table.record(Said(f"Note: {self.text}", "note", secret=True))


class Recover(Ruling, frozen=True, tag="Recover"):
    """A full recovery for one climber, or for all."""

    who: int | None = None

    def perform(self, table: Table) -> None:
        if self.who is not None:
            require(why_beyond_help(table[self.who]))
        for before in table.climbers:
            if self.who in (None, before.id) and (after := recovered(table.rules, before)) != before:
                table.creatures[before.id] = after
                table.record(Did(after, "recovers fully", "rest"))


def recovered(rules: RuleSet, climber: Creature) -> Creature:
    """The dead stay as they are."""
    fields, fresh = all_fields(rules, "climber"), blank_creature(rules, "climber")
    worn = (field for field in fields.values() if field.wears_off and field.value_in(climber) and not climber.dead)
    return with_values(climber, fields, {field.key: field.value_in(fresh) for field in worn})


class PutCondition(Ruling, frozen=True, tag="PutCondition"):
    who: int
    condition: Condition

    def perform(self, table: Table) -> None:
        creature, name, known = table[self.who], self.condition.name, table.rules.conditions
        (new,) = timed(table, replace(creature, conditions=()), [self.condition])
        others = [
            old
            for old in creature.conditions
            if not (known.replaces(new, old) if known else fold(old.name) == fold(name))
        ]
        require_room(len(others), limits.CONDITIONS, "conditions", f"{creature.name} already has")
        after = table.change(self.who, conditions=(*others, new))
        counts = next((one for one in counting(table, after) if known and known.outweighs(one, new)), new)
        effect, in_full = condition_effect(table.rules, counts), condition_name(table.rules, counts)
        in_full = in_full if counts is new else f"still {in_full}"
        if effect and creature.foe:  # The players are told the name alone.
            table.record(Did(creature, f"is {name}"))
            table.record(Said(f"{in_full}, for {creature.name}: {effect}.", "foe", secret=True))
        else:
            table.record(Did(creature, f"is {in_full} ({effect})" if effect else f"is {name}"))
        if follow_change(table, creature, self.who).down:
            follow_harm(table, creature)
        feel_new_conditions(table, creature)
        table.refresh()


def condition_command(table: Table, who: int, typed: str) -> PutCondition | Edit:
    """What puts a typed condition on. One such as "Wounded 1" is a count on a climber's sheet, and alone adds 1."""
    known, (name, _, count) = table.rules.conditions, typed.strip().partition(" ")
    field = fields_of(table.rules, "climber").get(fold(name)) if known and not table[who].foe else None
    is_a_count = field and field in table.rules.sheet_fields and field.wears_off and field.is_quantity
    if field and is_a_count and re.fullmatch(r"([-+−–]? ?[0-9]+)?", count.strip()):
        return Edit(who, {field.key: read_change(field, count or "+1", table[who])})
    return PutCondition(who, condition(known, typed))


class SetDefence(Ruling, frozen=True, tag="SetDefence"):
    defence: str
    present: bool

    def perform(self, table: Table) -> None:
        if self.defence not in table.rules.defences:
            raise Refusal(f"A wall has no such defence under the {table.rules.name} rules.")
        if (self.defence in table.state.defences) == self.present:
            return
        defence = table.rules.defences[self.defence]
        present = {*table.state.defences, self.defence} if self.present else set(table.state.defences) - {self.defence}
        table.state = replace(table.state, defences=tuple(filter(present.__contains__, table.rules.defences)))
        words = f"The wall {'now has' if self.present else 'no longer has'} {defence.label}."
        table.record(Said(words, secret=defence.holds_no_anchor and not table.state.anchors_failed))
        table.refresh()
        table.state = replace(table.state, anchors_failed=table.state.anchors_failed and table.anchors_fail)


class EditScene(Ruling, frozen=True, tag="EditScene"):
    values: Values

    def perform(self, table: Table) -> None:
        values = used_here(table, "scene", self.values)
        hiding = {key: values.pop(key) for key in ["hide_targets"] if key in values}
        announce(table, "The GM changes the scene", "scene", table.state, values)
        if words := changes(table, "scene", table.state, hiding):
            table.record(Said(f"The GM changes the players' view: {words}.", secret=True))
        table.state = with_values(table.state, fields_of(table.rules, "scene"), values | hiding)
        table.refresh()


class EditHouse(Ruling, frozen=True, tag="EditHouse"):
    values: Values

    def perform(self, table: Table) -> None:
        values = used_here(table, "house", self.values)
        if announce(table, "The GM changes the house rules", "house", table.house, values):
            for creature in list(table.creatures.values()):
                if not table.can_afford(creature, Cost.CLIMB):  # A longer turn must not reopen one that has ended.
                    table.change(creature.id, turn_over=True)
            table.state = replace(table.state, house=with_values(table.house, fields_of(table.rules, "house"), values))
            table.refresh()


def _condition_field(table: Table) -> Field:
    known, hint = table.rules.conditions, f'such as "Chilled -2 3 rounds" or "Dazed {table.rules.words.edges[1]}"'
    return Field("condition", "Condition", str, hint, tuple(known.by_name) if known else (), is_open=True)


def _held_field(table: Table) -> Field:
    held = tuple(dict.fromkeys(one.name for creature in table.creatures.values() for one in creature.conditions))
    return Field("label", "Condition", str, "its name, or all", held, is_open=True)


def _all_but_one(line: Line, what: str) -> tuple[Condition, ...]:
    held = line.table[line.values["who"]].conditions
    names = {fold(one.name): one.name for one in held}
    place = line.named(list(names.values()), "condition")
    return tuple(one for one in held if fold(one.name) != list(names)[place])


def _bonus_field(table: Table) -> Field:
    edges = table.rules.words.edges
    return Field(
        "bonus", "Next roll", bonus, f'"+2", "-1d4", "{edges[0]}", "{edges[1]}" or "none".', edges, is_open=True
    )


def _defence_named(line: Line, what: str) -> str:
    if not line.table.rules.defences:
        raise Refusal(f"A wall has no defences under the {line.table.rules.name} rules.")
    return line.take(what)


verb("recover", (replace(CLIMBER, instead={"all": None}),), Recover, "Clear damage, exertion and penalties")
verb(
    "bonus",
    (
        actor_before(*EDGES, "none"),
        Value(key="bonus", usage="+N|+DICE|favour|slight", take=Line.phrase, field=_bonus_field, usual="-2"),
    ),
    edit_of,
    "Help or hinder the next roll",
    words="give {who} {bonus} on the next roll",
)
verb(
    "condition",
    (
        ANYBODY,
        Value(
            key="label", usage="LABEL [+N|+DICE] [favour|slight] [N rounds]", take=Line.phrase, field=_condition_field
        ),
    ),
    lambda line, who, label: condition_command(line.table, who, label),
    "Put a named condition on a climber or a foe",
    title="Give a condition",
    words="make {who} {label}",
)
verb(
    "clear",
    (
        ANYBODY,
        Value(key="kept", usage="LABEL", take=_all_but_one, convert=as_taken, field=_held_field, otherwise="all"),
    ),
    lambda line, who, kept=(): Edit(who, {"conditions": kept}),
    "Take off one condition, or all",
    title="Clear a condition",
    words="clear conditions from {who}: {kept}",
)
verb(
    "defence",
    (
        Value(
            key="defence",
            usage="DEFENCE",
            take=_defence_named,
            field=lambda table: kinds.choice("defence", "Defence", tuple(table.rules.defences)),
        ),
        Value(
            key="present",
            usage="on|off",
            take=Line.phrase,
            field=lambda table: Field("present", "Switched", readers.flag, options=("on", "off")),
            otherwise="on",
        ),
    ),
    lambda line, defence, present=True: SetDefence(defence, present),
    "Change a defence of the wall",
    applies=lambda rules: rules.defences,
)
verb(
    "set scene",
    (settings("scene", "title", "goal", "terrain", "weather"),),
    lambda line, values: EditScene(line.changes("scene", values, line.table.state)),
    "Change the title, the goal or what the players see",
    rank=81,
    words="change the scene: {values}",
)
verb(
    "set house",
    (settings("house", "rope_helps", "tie_length", "fall_damage"),),
    lambda line, values: EditHouse(line.changes("house", values, line.table.house)),
    "Change the house rules",
    rank=81,
    words="change the house rules: {values}",
)
verb(
    "note",
    (text_called("text", "Only the GM sees notes."),),
    Note,
    "Write a note that only the GM sees",
    rank=86,
    title="Leave yourself a note",
    words="note for you: “{text}”",
)


class Script(Ruling, frozen=True, tag="Script"):
    """Each line is read once those before it have been carried out. None may hold a roll."""

    lines: tuple[str, ...]

    def perform(self, table: Table) -> None:
        for line in self.lines:
            carry_out(table, parse(table, line)[0])

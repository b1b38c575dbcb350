"""The GM's word on creatures and the scene: notes, healing, conditions, defences and settings."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Self

from topout_rules.core import (
    Command,
    Condition,
    Cost,
    Creature,
    Dice,
    Did,
    Field,
    Refusal,
    Result,
    RuleSet,
    Ruling,
    Said,
    Table,
    Values,
    fold,
    limits,
    replace,
    with_values,
)
from topout_rules.engine import (
    Blank,
    SoloAction,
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
    shared,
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
    ANY_ACTOR,
    ANYBODY,
    CLIMBER,
    Line,
    Value,
    actor_before,
    amount_called,
    as_taken,
    parse,
    read_arguments,
    settings,
    text_called,
    verb,
)
from topout_rules.play.roster import Edit, timed


class Note(Command, frozen=True, tag="Note"):
    text: str

    def perform(self, table: Table) -> None:
        table.record(Said(f"Note: {self.text}", "note", secret=True, gist=self.text))


_PARTY = {"party": None}


@shared(
    "heal",
    "Heal some damage, or all of it",
    taken_by="anybody",
    is_edit=True,
    takes=(replace(ANY_ACTOR, instead=_PARTY), replace(amount_called("amount"), otherwise="all")),
    title="Be healed",
    search_words="cure wounds healing word second wind lay on hands",
    in_an_event=("Heal somebody", "heal {who}[ by {amount}]"),
    rank=51,
    letter="H",
    key="H",
)
class Heal(SoloAction, frozen=True, tag="Heal"):
    amount: Dice | None = None
    """None for all of their damage."""

    @classmethod
    def read(cls, line: Line) -> Command:
        values = read_arguments(line, cls.all_arguments())
        return _for_each(line.table, values.pop("who"), lambda who: cls(who, **values))

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        if not creature.damage:
            raise Refusal(f"{creature.name} is unhurt.")
        return [cls(creature.id)]

    def why_not(self, table: Table) -> Refusal | None:
        return why_beyond_help(table[self.who])

    def resolve(self, table: Table, result: Result) -> None:
        before = table[self.who]
        healed = before.damage
        if self.amount is not None:
            healed = max(0, min(healed, table.roller.throw(self.amount, before.name, "healing").total))
        if not healed:
            return
        table.change(self.who, damage=before.damage - healed)
        after = follow_change(table, before, self.who)
        phrase = f"is healed of {healed} damage{', and comes round' if before.down and not after.down else ''}"
        table.record(Did(after, phrase, "rest", secret=after.foe is not None))
        if after.foe and after.health != before.health:
            table.record(Did(after, f"now looks {after.health}", "foe"))

    def blank(self, table: Table) -> Blank:
        name, damage = table[self.who].name, table[self.who].damage
        return Blank(f"Heal {name} by:", f"{name} has taken {damage} damage. A number or dice.", True, str(damage))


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
            if (old.on and new.on and old.on != new.on)
            or not (known.replaces(new, old) if known else fold(old.name) == fold(name))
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
    return PutCondition(who, condition(known, typed, table.rules.skills))


class ForEach(Ruling, frozen=True, tag="ForEach"):
    commands: tuple[PutCondition | Edit | Heal, ...]

    def perform(self, table: Table) -> None:
        for command in self.commands:
            carry_out(table, command)


def _for_each(table: Table, who: int | None, make: Callable[[int], PutCondition | Edit | Heal]) -> Command:
    """With None, for every climber who is alive."""
    return make(who) if who is not None else ForEach(tuple(make(one.id) for one in table.climbers if not one.dead))


class SetDefence(Ruling, frozen=True, tag="SetDefence"):
    defence: str
    present: bool

    def perform(self, table: Table) -> None:
        if self.defence not in table.rules.defences:
            raise Refusal(f"A wall has no such defence under the {table.rules.name} rules.")
        if (self.defence in table.state.defences) == self.present:
            return
        defence = table.rules.defences[self.defence]
        present = set(table.state.defences) ^ {self.defence}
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
    known, hint = table.rules.conditions, 'such as "Chilled -2 3 rounds" or "Cover +2 on ac"'
    return Field("condition", "Condition", str, hint, tuple(known.by_name) if known else (), is_open=True)


def _held_field(table: Table) -> Field:
    held = tuple(dict.fromkeys(one.name for creature in table.creatures.values() for one in creature.conditions))
    return Field("label", "Condition", str, "its name, or all", held, is_open=True)


def _held_named(line: Line, what: str) -> list[str]:
    who = line.values["who"]
    holders = line.table.climbers if who is None else [line.table[who]]
    names = {fold(one.name): one.name for holder in holders for one in holder.conditions}
    return list(names)[line.named(list(names.values()), "condition") :][:1]


def _clear(line: Line, who: int | None, label: list[str] | None = None) -> Command:
    def cleared(who: int) -> Edit:
        kept = (one for one in line.table[who].conditions if label is not None and fold(one.name) not in label)
        return Edit(who, {"conditions": tuple(kept)})

    return _for_each(line.table, who, cleared)


def _bonus_field(table: Table) -> Field:
    edges = table.rules.words.edges
    hint = f'"+2", "-1d4", "{edges[0]}", "{edges[1]}", "+2 on stealth" or "none".'
    return Field("bonus", "Next roll", partial(bonus, skills=table.rules.skills), hint, edges, is_open=True)


def _defence_named(line: Line, what: str) -> str:
    if not line.table.rules.defences:
        raise Refusal(f"A wall has no defences under the {line.table.rules.name} rules.")
    return line.take(what)


verb("recover", (replace(CLIMBER, instead={"all": None}),), Recover, "Clear damage, exertion and penalties")
verb(
    "bonus",
    (
        replace(actor_before(*EDGES, "none"), instead=_PARTY),
        Value(key="bonus", usage="+N|+DICE|favour|slight [on ROLL]", take=Line.phrase, field=_bonus_field, usual="-2"),
    ),
    lambda line, who, bonus: _for_each(line.table, who, lambda one: Edit(one, {"bonus": bonus})),
    "Help or hinder the next roll",
    words="give {who} {bonus} on the next roll",
)
verb(
    "condition",
    (
        replace(ANYBODY, instead=_PARTY),
        Value(
            key="label",
            usage="LABEL [+N|+DICE] [favour|slight] [on ROLL] [N rounds]",
            take=Line.phrase,
            field=_condition_field,
        ),
    ),
    lambda line, who, label: _for_each(line.table, who, lambda one: condition_command(line.table, one, label)),
    "Put a named condition on a climber or a foe",
    title="Give a condition",
    words="make {who} {label}",
)
verb(
    "clear",
    (
        replace(ANYBODY, instead=_PARTY),
        Value(key="label", usage="LABEL", take=_held_named, convert=as_taken, field=_held_field, otherwise="all"),
    ),
    _clear,
    "Take off one condition, or all",
    title="Clear a condition",
    words="clear conditions from {who}: {label}",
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

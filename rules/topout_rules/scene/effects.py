"""A scene's hazards and events, which share their effects, and its clocks, read from their tables."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from topout_rules import limits
from topout_rules.core import (
    WHOEVER,
    Clock,
    Effect,
    Event,
    Field,
    Hazard,
    Kind,
    Refusal,
    RuleSet,
    Unit,
    Wall,
    find,
    fold,
    listed,
    refusing_at,
    replace,
    with_values,
)
from topout_rules.engine import height_of, read_when
from topout_rules.fields import (
    WHO,
    all_fields,
    as_typed,
    checked_clock,
    fields_of,
    is_bare_number,
    on_wall,
    read_toml_table,
    read_values,
    readers,
    spellings,
    standard_keys,
    whole,
)
from topout_rules.scene.toml import PartReader, each_table, require


def read_hazards(
    rules: RuleSet, wall: Wall, tables: object, skip_faults: bool, written_for: RuleSet | None = None
) -> tuple[tuple[Hazard, ...], int]:
    """A table with a built-in hazard's name changes that hazard. Any other name adds one.

    With `skip_faults`, for a scene written for another game, those that make no sense here are only counted.
    """
    reader = _HazardReader(rules, wall)
    each_table("hazard", list(rules.built_in_hazards), limits.HAZARDS, reader.merge)
    reader.named.clear()
    if written_for and written_for.hazards:
        reader.foreign_rolls = set(written_for.hazards.rolls) - set(rules.require_hazards().rolls)
    taken = each_table("hazard", tables, limits.HAZARDS, reader.merge_if_possible if skip_faults else reader.merge)
    return reader.in_order(), taken.count(False)


class EffectsReader(ABC):
    """For the tables of hazards and events, which hold their first effect's keys among their own."""

    def __init__(self, wall: Wall, fields: Mapping[str, Field], effect_fields: Mapping[str, Field]) -> None:
        self.wall, self.fields, self.effect_fields = wall, fields, effect_fields

    @abstractmethod
    def effect(self, table: Mapping[str, object]) -> Effect: ...

    def values_in(
        self, table: Mapping[str, object], kind: Kind, required: str
    ) -> tuple[dict[str, Any], tuple[Effect, ...]]:
        known = spellings([*self.fields.values(), *self.effect_fields.values()]) | {"effect": "effect"}
        keys = standard_keys(table.items(), known)
        require(keys, required)
        values: dict[str, Any] = read_values(self.fields, {key: keys.pop(key) for key in self.fields if key in keys})
        effects = each_table(f"{kind}.effect", keys.pop("effect", []), limits.EFFECTS, self.effect)
        if values.get("section") is not None:
            values["section"] = section_named(self.wall, values["section"])
        return values, (self.effect(keys), *effects) if keys else tuple(effects)


class _HazardReader(EffectsReader):
    def __init__(self, rules: RuleSet, wall: Wall) -> None:
        super().__init__(wall, fields_of(rules, "hazard"), fields_of(rules, "effect"))
        self.rules = rules
        self.hazards: dict[str, Hazard] = {}
        self.named: set[str] = set()
        self.foreign_rolls: set[str] = set()
        """Another game's own, whose hazards are pitched for that game."""

    def merge_if_possible(self, table: Mapping[str, object]) -> bool:
        before = dict(self.hazards)
        try:
            self.merge(table)
            self.in_order()
        except Refusal:
            self.hazards = before
            return False
        return True

    def in_order(self) -> tuple[Hazard, ...]:
        """Refuses ranges that overlap."""
        hazards = sorted(self.hazards.values(), key=lambda hazard: hazard.range or (101, 101))
        for first, second in pairwise(hazards):
            if first.range and second.range and second.range[0] <= first.range[1]:
                ranges = (f"{h.name} ({as_typed(self.fields['range'], h.range)})" for h in (first, second))
                raise Refusal(
                    f"[[hazard]]: the ranges of {listed(ranges)} overlap. Change one: a [[hazard]] with a "
                    'built-in name and a new range, or range = "none", moves or removes that hazard.'
                )
        return tuple(hazards)

    def merge(self, table: Mapping[str, object]) -> None:
        values, effects = self.values_in(table, "hazard", required="name")
        if effects:
            values["effects"] = effects
        name = fold(values["name"])
        if name in self.named:
            raise Refusal("there are two hazards of this name. Rename one.")
        self.named.add(name)
        if name in self.hazards:
            del values["name"]
            self.hazards[name] = replace(self.hazards[name], **values)
        elif effects or values.get("text"):
            require(values, "range")
            self.hazards[name] = Hazard(**values)
        else:
            built_in = ", ".join(str(hazard["name"]) for hazard in self.rules.built_in_hazards)
            advice = f"The built-in names are: {built_in}." if built_in else "These rules have none built in."
            raise Refusal(f"this new hazard has no effect and no text. {advice}")

    def effect(self, table: Mapping[str, object]) -> Effect:
        fields = self.effect_fields
        effect = with_values(Effect(), fields, read_toml_table(fields, table))
        if not effect.does_harm:
            own = [key for key, field in fields.items() if field.path == "exertion[]"]
            raise Refusal(f"this effect does nothing. Give it {listed([*own, 'damage', 'penalty', 'ledge'], 'or')}.")
        if effect.roll in self.foreign_rolls:
            raise Refusal(f"these rules have no {effect.roll}.")
        return checked_effect(self.rules, effect)


def checked_effect(rules: RuleSet, effect: Effect) -> Effect:
    usual = rules.hazards.rolls[0] if rules.hazards else "athletics"
    if effect.roll == "none" and (effect.target is not None or effect.half):
        given = "half" if effect.half else "a target"
        raise Refusal(f'this effect has {given}, but no roll. Add roll = "{usual}".')
    if effect.half and not effect.damage:
        raise Refusal('this effect has half, but no damage. Add some, such as damage = "2d6".')
    return effect


def section_named(wall: Wall, typed: str) -> int:
    with refusing_at("section"):
        if is_bare_number(typed) and typed not in wall.labels:
            return whole(1, len(wall.sections))(typed) - 1
        return find(typed, wall.labels, "section")


def read_clocks(parts: PartReader, tables: object, unit: Unit) -> tuple[Clock, ...]:
    clocks: list[Clock] = []

    def read(table: Mapping[str, object]) -> None:
        values = parts.read_own("clock", table, unit, "name")
        require(values, "size")
        clock = with_values(Clock("", 1, id=len(clocks)), fields_of(parts.rules, "clock"), values)
        clocks.append(checked_clock(clock, clocks))

    each_table("clock", tables, limits.CLOCKS, read)
    return tuple(clocks)


def read_events(parts: PartReader, tables: object, unit: Unit, wall: Wall) -> tuple[Event, ...]:
    """`unit` is that of their bare lengths."""
    return tuple(each_table("event", tables, limits.EVENTS, _EventReader(parts, unit, wall).event))


class _EventReader(EffectsReader):
    def __init__(self, parts: PartReader, unit: Unit, wall: Wall) -> None:
        super().__init__(wall, fields_of(parts.rules, "event"), {**all_fields(parts.rules, "effect"), "who": WHO})
        self.parts, self.unit = parts, unit

    def event(self, table: Mapping[str, object]) -> Event:
        values, effects = self.values_in(table, "event", required="when")
        with refusing_at("when"):
            values["when"] = read_when(values["when"], self.wall.unit, self.unit)
        event = with_values(Event("", effects=effects or (Effect(WHOEVER),), when=values["when"]), self.fields, values)
        has_own_keys = not spellings(self.effect_fields.values()).keys().isdisjoint(map(readers.key, table))
        has_an_effect = has_own_keys or any(effect.does_harm or effect.roll != "none" for effect in effects)
        if not (event.name or event.text or event.lines or has_an_effect):
            raise Refusal("this event does nothing. Give it a text, an effect such as damage, or lines to do.")
        return self._placed(event)

    def effect(self, table: Mapping[str, object]) -> Effect:
        values = read_toml_table(self.effect_fields, table)
        effect = with_values(Effect(WHOEVER), self.effect_fields, self.parts.own("effect", values))
        return checked_effect(self.parts.rules, effect)

    def _placed(self, event: Event) -> Event:
        """With its height and its way checked against the wall."""
        wall, when = self.wall, event.when
        if height_of(event) is not None:
            when = replace(when, height=on_wall(wall, when.height, "when"))
            if (
                event.section is not None
                and not wall.edges[event.section] <= when.height <= wall.edges[event.section + 1]
            ):
                place = wall.label(event.section)
                raise Refusal(f"when: {wall.unit.words(when.height)} is not in {place}. Take out the key section.")
        if event.way is None:
            return replace(event, when=when)
        sections = wall.sections if event.section is None else [wall.sections[event.section]]
        ways = list(dict.fromkeys(way.name for section in sections for way in section.ways))
        with refusing_at("way"):
            return replace(event, when=when, way=ways[find(event.way, ways, "way")])

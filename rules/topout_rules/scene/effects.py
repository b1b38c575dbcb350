"""A scene's hazards and events, which share their effects, and its clocks, read from their tables."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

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
    limits,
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
    reader.hazards |= _built_in_hazards(rules, wall)
    if written_for and written_for.hazards:
        reader.foreign_rolls = set(written_for.hazards.rolls) - set(rules.require_hazards().rolls)
    taken = each_table("hazard", tables, limits.HAZARDS, reader.merge_if_possible if skip_faults else reader.merge)
    return reader.in_order(), taken.count(False)


@lru_cache(maxsize=16)
def _built_in_hazards(rules: RuleSet, wall: Wall) -> Mapping[str, Hazard]:
    """They are most of a small scene, which an editor reads again after each change."""
    reader = _HazardReader(rules, wall)
    each_table("hazard", list(rules.built_in_hazards), limits.HAZARDS, reader.merge)
    return reader.hazards


def _values_and_effects(
    kind: Kind,
    table: Mapping[str, object],
    wall: Wall,
    fields: Mapping[str, Field],
    effect_fields: Mapping[str, Field],
    read_effect: Callable[[Mapping[str, object]], Effect],
) -> tuple[dict[str, Any], tuple[Effect, ...]]:
    """Of a hazard or an event, whose table holds its first effect's keys among its own."""
    known = spellings([*fields.values(), *effect_fields.values()]) | {"effect": "effect"}
    keys = standard_keys(table.items(), known)
    require(keys, "when" if kind == "event" else "name")
    values: dict[str, Any] = read_values(fields, {key: keys.pop(key) for key in fields if key in keys})
    effects = each_table(f"{kind}.effect", keys.pop("effect", []), limits.EFFECTS, read_effect)
    if values.get("section") is not None:
        values["section"] = section_named(wall, values["section"])
    return values, (read_effect(keys), *effects) if keys else tuple(effects)


class _HazardReader:
    def __init__(self, rules: RuleSet, wall: Wall) -> None:
        self.rules, self.wall = rules, wall
        self.fields, self.effect_fields = fields_of(rules, "hazard"), fields_of(rules, "effect")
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
        values, effects = _values_and_effects("hazard", table, self.wall, self.fields, self.effect_fields, self.effect)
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
    fields, effect_fields = fields_of(parts.rules, "event"), {**all_fields(parts.rules, "effect"), "who": WHO}

    def read_effect(table: Mapping[str, object]) -> Effect:
        values = parts.own("effect", read_toml_table(effect_fields, table))
        return checked_effect(parts.rules, with_values(Effect(WHOEVER), effect_fields, values))

    def read(table: Mapping[str, object]) -> Event:
        values, effects = _values_and_effects("event", table, wall, fields, effect_fields, read_effect)
        with refusing_at("when"):
            values["when"] = read_when(values["when"], wall.unit, unit)
        event = with_values(Event("", effects=effects or (Effect(WHOEVER),), when=values["when"]), fields, values)
        has_own_keys = not spellings(effect_fields.values()).keys().isdisjoint(map(readers.key, table))
        has_an_effect = has_own_keys or any(effect.does_harm or effect.roll != "none" for effect in effects)
        if not (event.name or event.text or event.lines or has_an_effect):
            raise Refusal("this event does nothing. Give it a text, an effect such as damage, or lines to do.")
        return _placed(event, wall)

    return tuple(each_table("event", tables, limits.EVENTS, read))


def _placed(event: Event, wall: Wall) -> Event:
    """With its height and its way checked against the wall."""
    if (height := height_of(event)) is not None:
        height = on_wall(wall, height, "when")
        event = replace(event, when=replace(event.when, height=height))
        if event.section is not None and not wall.edges[event.section] <= height <= wall.edges[event.section + 1]:
            place = wall.label(event.section)
            raise Refusal(f"when: {wall.unit.words(height)} is not in {place}. Take out the key section.")
    if event.way is None:
        return event
    sections = wall.sections if event.section is None else [wall.sections[event.section]]
    ways = list(dict.fromkeys(way.name for section in sections for way in section.ways))
    with refusing_at("way"):
        return replace(event, way=ways[find(event.way, ways, "way")])

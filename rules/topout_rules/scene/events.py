"""A scene's clocks and events, read from their tables. Their lines are read once the whole scene is known."""

from collections.abc import Mapping

from topout_rules import limits
from topout_rules.core import (
    WHOEVER,
    Clock,
    Effect,
    Event,
    Refusal,
    Unit,
    Wall,
    find,
    refusing_at,
    replace,
    with_values,
)
from topout_rules.engine import height_of, read_when
from topout_rules.fields import (
    WHO,
    all_fields,
    checked_clock,
    fields_of,
    on_wall,
    readers,
    spellings,
)
from topout_rules.fields.key_values import read_toml_table
from topout_rules.scene.hazards import EffectsReader, checked_effect
from topout_rules.scene.parts import PartReader, each_table, require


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

"""Changing a draft's events: one line or effect, or whatever they name as it is renamed, moved or removed."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from topout.prepare.parts import NewPlace, Values, Version, read_version
from topout.storage import Draft
from topout_rules import (
    DOWN,
    UNDER,
    Event,
    Mention,
    Named,
    NamedCause,
    Refusal,
    RuleSet,
    Scene,
    Wall,
    as_a_word,
    cause_of,
    figure,
    fold,
    has_faults,
    height_of,
    is_a_command,
    label_of,
    length,
    matches,
    names_in,
    party_of,
    read_scene,
    reviewed,
    snap,
    some_names,
)


def with_line(draft: Draft, place: int, index: int | None, line: str | None) -> Draft:
    """With no index it is added, and with no line the one that is there is taken out."""

    def change(written: list[Any]) -> None:
        commands = [at for at, one in enumerate(written) if is_a_command(one)]
        if index is None:
            written.append(line)
        elif line is None:
            del written[commands[index]]
        else:
            written[commands[index]] = line

    return draft.with_list_changed("event", place, "do", change)


def with_effect(draft: Draft, place: int, event: Event, index: int, values: Values) -> Draft:
    if (inner := _inner_place(draft, place, event, index)) is None:
        return draft.edited("event", place, values, keys_of="effect")
    return draft.with_list_changed("event", place, "effect", lambda tables: draft.put("effect", values, tables[inner]))


def without_effect(draft: Draft, place: int, event: Event, index: int, keys: list[str]) -> Draft:
    if (inner := _inner_place(draft, place, event, index)) is None:
        return with_effect(draft, place, event, index, dict.fromkeys(keys))
    return draft.with_list_changed("event", place, "effect", lambda tables: tables.__delitem__(inner))


def _inner_place(draft: Draft, place: int, event: Event, index: int) -> int | None:
    """Among its [[event.effect]] tables. None for the effect that the event's own keys make, which is the first."""
    tables = draft.toml_table("event", place).get("effect", [])
    inner = index - len(event.effects) + (len(tables) if isinstance(tables, list) else 1)
    return inner if inner >= 0 else None


Renamed = Mapping[tuple[Named, str], str]
"""New names, by kind and old name."""


def with_names_following(
    now: Version,
    draft: Draft,
    moves: Mapping[Named, NewPlace] | None = None,
    renamed: Renamed | None = None,
) -> Draft:
    """`draft` is a change to `now`. Things are followed by place if their kind `moves`, and otherwise by name."""
    if not now.scene.events:
        return draft
    follower = _Follower(now, read_version(draft.without("event"), now.folder).scene, moves or {}, renamed or {})
    for place in range(len(now.scene.events)):
        draft = follower.followed(draft, place)
    for name, labels in follower.in_the_way.items():
        events = list(dict.fromkeys(labels))
        which = "that event" if len(events) == 1 else "those events"
        raise Refusal(f"{name} is needed by {some_names(events, 3)}. Change or remove {which} first.")
    return draft


class _Follower:
    def __init__(self, now: Version, after: Scene, moves: Mapping[Named, NewPlace], renamed: Renamed) -> None:
        self.now, self.before, self.after = now, names_in(now.scene), names_in(after)
        self.moves: Mapping[Named, NewPlace] = {"section": lambda old: old, **moves}
        self.renamed, self.label = renamed, ""
        self.in_the_way: dict[str, list[str]] = {}
        """The events that need each thing that is gone."""

    def followed(self, draft: Draft, place: int) -> Draft:
        event = self.now.scene.events[place]
        self.label = label_of(event, place + 1)
        for index, line in enumerate(event.lines):
            reading = self.now.reading_of(line)
            if (reworded := reading.reworded(self._new_word)) != reading.source:
                draft = with_line(draft, place, index, reading.start + reworded)
        if event.section is not None:
            self._new_place("section", event.section)
        if event.way and (way := self._new_name("way", event.way)):
            draft = draft.edited("event", place, {"way": way})
        cause = cause_of(event)
        if isinstance(cause, NamedCause) and cause.named and (name := self._new_name(cause.named, event.when.name)):
            draft = draft.edited("event", place, {"when": f"{cause.word} {name}"})
        for index, effect in enumerate(event.effects):
            if effect.who.startswith(UNDER) and (name := self._new_name("clock", effect.who.removeprefix(UNDER))):
                draft = with_effect(draft, place, event, index, {"who": UNDER + name})
        return draft

    def _new_word(self, mention: Mention) -> str | None:
        if mention.kind != "section":
            name = self._new_name(mention.kind, mention.name, mention.typed)
            return name and as_a_word(name)
        if (place := self._new_place("section", int(mention.name) - 1)) is None:
            return None
        if mention.typed.isdecimal():
            return None if int(mention.typed) == place + 1 else str(place + 1)
        labels = self.after["section"]
        if matches(mention.typed, labels) == [place]:
            return None
        return as_a_word(labels[place]) if matches(labels[place], labels) == [place] else str(place + 1)

    def _new_name(self, kind: Named, name: str, typed: str = "") -> str | None:
        """None if what is written will still do, or if it is something that an event adds."""
        before, after = self.before[kind], self.after[kind]
        if name not in before or (place := self._new_place(kind, before.index(name))) is None:
            return None
        if len(matches(after[place], after)) > len(matches(name, before)):
            raise Refusal(f"{self.label} could not tell two called {after[place]} apart. Choose another name.")
        if after[place] != name:
            return after[place]
        is_cut_short = any(fold(other)[:1] == fold(name)[:1] for other in {*after} - {*before})
        return name if (matches(typed, after) != matches(name, after) if typed else is_cut_short) else None

    def _new_place(self, kind: Named, old: int) -> int | None:
        name = self.before[kind][old]
        wanted = fold(self.renamed.get((kind, name), name))
        by_name = (index for index, other in enumerate(self.after[kind]) if fold(other) == wanted)
        place = self.moves[kind](old) if kind in self.moves else next(by_name, None)
        if place is None:
            self.in_the_way.setdefault(name, []).append(self.label)
        return place


def with_events_following(now: Version, draft: Draft, new_place: NewPlace) -> Draft:
    """After a change to the sections of `now`, each event keeps to the rock that it had, in its lines too."""
    if not now.scene.events:
        return draft
    draft, wall = with_names_following(now, draft, {"section": new_place}), now.scene.wall
    lengths = [length(wall.unit)(section["length"]) for section in draft.toml_tables("section")]
    for place, event in enumerate(now.scene.events):
        height = None if height_of(event) is None else _with_its_rock(lengths, wall, event, new_place)
        if height is not None:
            draft = draft.edited("event", place, {"when": f"height {figure(height)}"})
        if event.section is not None and (index := new_place(event.section)) is not None:
            draft = in_section(draft, "event", place, index)
    return draft


def in_section(draft: Draft, kind: str, place: int, index: int) -> Draft:
    """An event or a hazard keeps its word for its section, if that still means the one at this index."""
    names = [fold(str(section.get("name", ""))) for section in draft.toml_tables("section")]
    written = fold(str(draft.toml_table(kind, place).get("section")))
    is_named = names[index] == written and names.count(written) == 1
    return draft if is_named or written == str(index + 1) else draft.edited(kind, place, {"section": index + 1})


def _with_its_rock(lengths: list[float], old: Wall, event: Event, new_place: NewPlace) -> float | None:
    """None if it stays as it is written."""
    height = event.when.height
    was = old.index_at(height, DOWN) if event.section is None else event.section
    if (height in (0, old.top) and event.section is None) or (now := new_place(was)) is None:
        return None
    moved = snap(sum(lengths[:now]) + min(lengths[now], height - old.edges[was]))
    return None if moved == height else moved


def with_event_lengths(draft: Draft, scene: Scene, convert: Callable[[float], float]) -> Draft:
    """With each length in the events of `scene` converted from its unit."""
    unit = scene.wall.unit
    lone_length = re.compile(rf"(?<![-+0-9.] )(?<![-+0-9.])([-+]?)([0-9]+(?:\.[0-9]+)?){unit.symbol}\b")
    for place, (event, with_units) in enumerate(zip(scene.events, reviewed(scene, False, unit).events, strict=True)):
        if height_of(event):
            height = "top" if event.when.height == scene.wall.top else figure(convert(event.when.height))
            draft = draft.edited("event", place, {"when": f"height {height}"})
        for index, (old, new) in enumerate(zip(event.lines, with_units.lines, strict=True)):
            if new != old:
                line = lone_length.sub(
                    lambda found: found[1] + figure(float(found[2]) and convert(float(found[2]))), new
                )
                draft = with_line(draft, place, index, line)
    return draft


def unplayable_events(draft: Draft, scene: Scene, rules: RuleSet) -> dict[int, str]:
    """The labels, by place, of those that other rules could not play in full. `scene` is what the draft means."""
    if not scene.events:
        return {}
    faulty = has_faults(read_scene(draft.values(), None, rules.name, party_of(draft.rules, scene.climbers)))
    return {place: label_of(event, place + 1) for place, event in enumerate(scene.events) if faulty[place]}

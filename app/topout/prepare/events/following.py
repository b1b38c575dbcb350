"""A draft's events, kept true as its wall and its rules change."""

import re
from collections.abc import Callable

from topout.prepare.events.names import with_names_following
from topout.prepare.events.writing import with_line
from topout.prepare.parts import NewPlace, Version
from topout.storage.draft import Draft
from topout_rules import RuleSet, Scene, read_scene
from topout_rules.core.state import Event
from topout_rules.core.units import snap
from topout_rules.core.wall import DOWN, Wall
from topout_rules.engine.causes import height_of
from topout_rules.engine.events import label_of
from topout_rules.fields.numbers import length
from topout_rules.names import fold
from topout_rules.scene.party import party_of
from topout_rules.scene.review import has_faults, reviewed
from topout_rules.words import figure


def with_events_following(now: Version, draft: Draft, new_place: NewPlace) -> Draft:
    """After a change to the sections of `now`, each event keeps to the rock that it had, in its lines too."""
    if not now.scene.events:
        return draft
    draft, wall = with_names_following(now, draft, {"section": new_place}), now.scene.wall
    sections = draft.toml_tables("section")
    names = [fold(str(section.get("name", ""))) for section in sections]
    lengths = [length(wall.unit)(section["length"]) for section in sections]
    for place, event in enumerate(now.scene.events):
        height = None if height_of(event) is None else _with_its_rock(lengths, wall, event, new_place)
        if height is not None:
            draft = draft.edited("event", place, {"when": f"height {figure(height)}"})
        if event.section is not None and (index := new_place(event.section)) is not None:
            written = fold(str(draft.toml_table("event", place)["section"]))
            if written != str(index + 1) and not (names[index] == written and names.count(written) == 1):
                draft = draft.edited("event", place, {"section": index + 1})
    return draft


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

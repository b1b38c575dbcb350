"""A draft's events, kept true as its wall and its rules change."""

import re
from collections.abc import Callable

from topout.prepare.parts import NewPlace
from topout.storage.draft import Draft
from topout_rules import Refusal, RuleSet, Scene, read_scene
from topout_rules.core.units import snap
from topout_rules.core.wall import DOWN, Wall
from topout_rules.engine.events import label_of
from topout_rules.fields.numbers import length
from topout_rules.names import fold
from topout_rules.scene.party import party_of
from topout_rules.scene.review import has_faults, renumbered_lines, reviewed
from topout_rules.words import figure


def with_events_following(draft: Draft, scene: Scene, new_place: NewPlace) -> Draft:
    """After a change to the sections of `scene`, each event keeps to the rock that it had, in its lines too."""

    def new_number(number: int) -> int:
        if (index := new_place(number - 1)) is None:
            raise Refusal("An event names this section. Change that event first.")
        return index + 1

    names = [fold(str(section.get("name", ""))) for section in draft.toml_tables("section")]
    for place, (event, lines) in enumerate(zip(scene.events, renumbered_lines(scene, new_number), strict=True)):
        if tuple(lines) != event.lines:
            draft = draft.edited("event", place, {"do": lines})
        if event.when.kind == "height" and (height := _with_its_rock(draft, scene.wall, event.when.height, new_place)):
            draft = draft.edited("event", place, {"when": f"height {figure(height)}"})
        if event.section is not None:
            number, written = new_number(event.section + 1), fold(str(draft.toml_table("event", place)["section"]))
            if written != str(number) and not (names[number - 1] == written and names.count(written) == 1):
                draft = draft.edited("event", place, {"section": number})
    return draft


def _with_its_rock(draft: Draft, old: Wall, height: float, new_place: NewPlace) -> float | None:
    """None if it stays as it is written."""
    was = old.index_at(height, DOWN)
    if height in (0, old.top) or (now := new_place(was)) is None:
        return None
    lengths = [length(old.unit)(section["length"]) for section in draft.toml_tables("section")[: now + 1]]
    moved = snap(sum(lengths[:-1]) + min(lengths[-1], height - old.edges[was]))
    return None if moved == height else moved


def with_event_lengths(draft: Draft, scene: Scene, convert: Callable[[float], float]) -> Draft:
    """With each length in the events of `scene` converted from its unit."""
    unit = scene.wall.unit
    lone_length = re.compile(rf"(?<![-+0-9.] )(?<![-+0-9.])([-+]?)([0-9]+(?:\.[0-9]+)?){unit.symbol}\b")
    for place, (event, with_units) in enumerate(zip(scene.events, reviewed(scene, False, unit).events, strict=True)):
        if event.when.kind == "height" and event.when.height:
            height = "top" if event.when.height == scene.wall.top else figure(convert(event.when.height))
            draft = draft.edited("event", place, {"when": f"height {height}"})
        if with_units.lines != event.lines:
            lines = [
                lone_length.sub(lambda found: found[1] + figure(float(found[2]) and convert(float(found[2]))), new)
                if new != old
                else old
                for old, new in zip(event.lines, with_units.lines, strict=True)
            ]
            draft = draft.edited("event", place, {"do": lines})
    return draft


def unplayable_events(draft: Draft, scene: Scene, rules: RuleSet) -> dict[int, str]:
    """The labels, by place, of those that other rules could not play in full. `scene` is what the draft means."""
    if not scene.events:
        return {}
    faulty = has_faults(read_scene(draft.values(), None, rules.name, party_of(draft.rules, scene.climbers)))
    return {place: label_of(event, place + 1) for place, event in enumerate(scene.events) if faulty[place]}

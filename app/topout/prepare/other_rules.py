"""Rewriting a scene's file for another game. Its lengths are converted, so the wall stays about as high."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any

from topout.prepare.events.writing import unplayable_events, with_event_lengths
from topout.prepare.parts import Revision
from topout.storage import Draft
from topout_rules import (
    Failures,
    Party,
    Refusal,
    RuleSet,
    Scene,
    Section,
    Unit,
    Wall,
    all_fields,
    defaults_used,
    failure_as_written,
    fold,
    length,
    listed,
    read_hazards,
    replace,
    snap,
    tidy,
    unless_refused,
)


def under_rules(draft: Draft, scene: Scene, rules: RuleSet) -> Revision:
    """`scene` is what the draft means now."""
    old, notices = draft.rules, []
    events_left_out = unplayable_events(draft, scene, rules)
    if old.unit != rules.unit:
        draft = _with_lengths_in(rules.unit, draft, scene)
        notices.append(f"Every length is converted from {old.unit.plural} to {rules.unit.plural}, and rounded.")
    if defaults := defaults_used(Party(old.name, tuple(draft.toml_tables("climber"))), rules):
        notices.append(f"Check the climbers, who now have {defaults} by default.")
    draft, unplayable = _without_unplayable_hazards(draft, scene.wall, rules)
    for place in reversed(events_left_out):
        draft = draft.commented_out("event", place)
    if unplayable := [*unplayable, *events_left_out.values()]:
        notices.append(f"These rules cannot play {listed(unplayable)}, which the file keeps as a comment.")
    if built_in_hazards(old) - built_in_hazards(rules):
        notices.append(f"The hazards that come with the {old.name} rules are left out.")
    if rules.defences and not old.defences and "defences" not in draft.toml_table("scene", 0):
        draft = draft.edited("scene", 0, {"defences": []})
    return Revision(draft.edited("scene", 0, {"rules": rules.name}), notices=notices)


def _with_lengths_in(unit: Unit, draft: Draft, scene: Scene) -> Draft:
    old, wall = draft.rules, scene.wall
    shortest = min(wall.lengths_in(unit), default=inf)

    def in_unit(size: float) -> float:
        """Heights are all rounded alike, so whatever was on a ledge stays on it."""
        return unit.rounded(unit.converted(size, old.unit), shortest)

    for kind in ("scene", "house", "climber", "foe", "clock"):
        lengths = {key for key, field in all_fields(old, kind).items() if field.is_length}
        for index, toml_table in enumerate(draft.toml_tables(kind)):
            # A word, such as "top" or "round 3", means the same in any unit.
            given = {key: unless_refused(length(old.unit), toml_table[key]) for key in toml_table if key in lengths}
            if values := {key: tidy(in_unit(size)) for key, size in given.items() if size}:
                draft = draft.edited(kind, index, values)
    edges = [in_unit(edge) for edge in wall.edges[: draft.count("section") + 1]]
    for index, (lower, upper) in enumerate(pairwise(edges)):
        draft = draft.edited("section", index, {"length": tidy(max(0.01, snap(upper - lower)))})
    return with_event_lengths(_with_slips_in(unit, in_unit, draft, scene), scene, in_unit)


def _with_slips_in(unit: Unit, in_unit: Callable[[float], float], draft: Draft, scene: Scene) -> Draft:
    def values(fail: Failures | None) -> dict[str, object]:
        entries = [replace(entry, length=entry.length and in_unit(entry.length)) for entry in fail or ()]
        return (
            {"fail": [failure_as_written(unit, one) for one in entries]} if any(one.length for one in entries) else {}
        )

    def convert_ways(section: Section, toml_tables: list[Any]) -> None:
        for way, toml_table in zip(section.ways, toml_tables, strict=True):
            draft.put("way", values(way.fail), toml_table)

    draft = draft.edited("house", 0, values(scene.house.fail)) if values(scene.house.fail) else draft
    for index, section in enumerate(scene.wall.sections[: draft.count("section")]):
        draft = draft.edited("section", index, values(section.fail))
        if any(values(way.fail) for way in section.ways):
            draft = draft.with_list_changed("section", index, "way", partial(convert_ways, section))
    return draft


def _without_unplayable_hazards(draft: Draft, wall: Wall, rules: RuleSet) -> tuple[Draft, list[str]]:
    """A game with no hazards at all passes over their TOML tables, so there they can stay."""
    playable: list[dict[str, object]] = []
    unplayable = []
    for toml_table in draft.toml_tables("hazard") if rules.hazards else []:
        try:
            read_hazards(rules, wall, [*playable, toml_table], skip_faults=False, written_for=draft.rules)
            playable.append(toml_table)
        except Refusal:
            draft = draft.commented_out("hazard", len(playable))
            unplayable.append(str(toml_table.get("name", "a hazard")))
    return draft, unplayable


def built_in_hazards(rules: RuleSet) -> set[str]:
    """Their names, folded."""
    return {fold(str(hazard["name"])) for hazard in rules.built_in_hazards}

"""The scene editor's list: one row for each part of the scene, and one for adding more."""

from msgspec import Struct

from topout.prepare import summaries
from topout_rules import Scene
from topout_rules.core.registry import rules_called


class Part(Struct, frozen=True):
    kind: str
    index: int | None
    """None for the row that adds one."""


class PartRow(Struct, frozen=True):
    heading: str
    label: str
    facts: str = ""


def rows_of(scene: Scene, sections: int, borrowed: int) -> dict[Part, PartRow]:
    """With no `sections`, the scene's wall is a stand-in. The first `borrowed` climbers are a party file's."""
    rules = rules_called(scene.rules)
    rows = {
        Part("scene", 0): PartRow("Scene", scene.title, summaries.settings_of(scene)),
        Part("house", 0): PartRow("Scene", "House rules", summaries.house_of(scene)),
    }
    rows |= {Part("notice", index): PartRow("Scene", "Note", notice) for index, notice in enumerate(scene.notices)}
    wall = "Wall, from the top down"
    rows[Part("section", None)] = PartRow(wall, "+ Add a section on top")
    for index in reversed(range(sections)):
        rows[Part("section", index)] = PartRow(wall, scene.wall.label(index), summaries.section_of(scene, index))
    for index, climber in enumerate(scene.climbers):
        source = ", from the party's file" if index < borrowed else ""
        rows[Part("climber", index)] = PartRow("Climbers", climber.name, summaries.climber_of(scene, climber) + source)
    rows[Part("climber", None)] = PartRow("Climbers", "+ Add a climber")
    if rules.foes:
        for index, foe in enumerate(scene.foes):
            rows[Part("foe", index)] = PartRow("Foes", foe.name, summaries.foe_of(scene, foe))
        rows[Part("foe", None)] = PartRow("Foes", "+ Add a foe")
    if rules.hazards:
        for index, hazard in enumerate(scene.hazards):
            rows[Part("hazard", index)] = PartRow("Hazards", hazard.name, summaries.hazard_of(scene, hazard))
        rows[Part("hazard", None)] = PartRow("Hazards", "+ Add a hazard")
    return rows

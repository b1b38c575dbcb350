"""A draft's hazards. The scene lists them by range, built-in ones too, so they are found in the file by name."""

from collections.abc import Callable

from topout.prepare.forms import Values
from topout.storage.draft import Draft
from topout_rules import Refusal, Scene
from topout_rules.core.registry import rules_called
from topout_rules.names import fold


def is_built_in(scene: Scene, name: str) -> bool:
    return any(hazard["name"] == name for hazard in rules_called(scene.rules).built_in_hazards)


def hazard_place(draft: Draft, name: str) -> int | None:
    """Its place among the file's own hazard tables."""
    names = [fold(str(table["name"])) for table in draft.tables_of("hazard")]
    return names.index(fold(name)) if fold(name) in names else None


def with_hazard(draft: Draft, name: str, values: Values) -> Draft:
    """A built-in hazard that the file does not mention gets a table of its own."""
    place = hazard_place(draft, name)
    return draft.added("hazard", {"name": name, **values}) if place is None else draft.edited("hazard", place, values)


def with_hazards_following(draft: Draft, scene: Scene, moved_to: Callable[[int], int | None]) -> Draft:
    """After a change to the sections of `scene`, each hazard keeps to the rock that it had."""
    for hazard in scene.hazards:
        if hazard.section is None:
            continue
        index = moved_to(hazard.section)
        if index is None:
            raise Refusal(f"{hazard.name} comes only in this section. Change that hazard first.")
        names = [fold(str(table.get("name", ""))) for table in draft.tables_of("section")]
        written = fold(str(draft.table("hazard", hazard_place(draft, hazard.name) or 0).get("section")))
        is_named = names[index] == written and names.count(written) == 1
        if not is_named and written != str(index + 1):
            draft = with_hazard(draft, hazard.name, {"section": index + 1})
    return draft

"""A draft's hazards. The scene lists them by range, built-in ones too, so they are found in the file by name."""

from topout.prepare.events.following import with_events_following, with_names_following
from topout.prepare.forms import FormStart, Values, form_fields
from topout.prepare.parts import NewPlace, PartKind, Revision, Version
from topout.prepare.summaries import hazard_of
from topout.render.text import ListRow
from topout.storage.draft import Draft
from topout_rules import Effect, Hazard, Refusal, fold
from topout_rules.fields import texts_of


class HazardRows(PartKind):
    name = "hazard"
    heading = "Hazards"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        rows = (ListRow(self.heading, hazard.name, hazard_of(now.scene, hazard)) for hazard in now.scene.hazards)
        return dict(enumerate(rows)) | self.row_to_add("a hazard") if now.rules.hazards else {}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        """A built-in hazard keeps its name and effects here. Several effects are for the file."""
        hazard = Hazard("") if index is None else now.scene.hazards[index]
        built_in, place = _is_built_in(now, hazard.name), _place_of(now.draft, hazard.name)
        own = tuple(field for field in form_fields(now.rules, "hazard") if not built_in or field.key != "name")
        if built_in or (place is not None and "effect" in now.draft.toml_table("hazard", place)):
            title = f"{hazard.name} (to change its effects, edit the scene's file)"
            return FormStart(title, own, texts_of(hazard, own))
        of_effect = form_fields(now.rules, "effect")
        texts = texts_of(hazard, own) | texts_of(hazard.effects[0] if hazard.effects else Effect(), of_effect)
        return FormStart(hazard.name or "New hazard", own + of_effect, texts)

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        name = now.scene.hazards[index].name
        new, draft = str(values.get("name", name)), _with_hazard(now.draft, name, values)
        return Revision(with_names_following(now, draft, renamed=("hazard", name, new)), new)

    def added(self, now: Version, values: Values) -> Revision:
        return Revision(
            now.draft.added("hazard", {**values, "range": values.get("range", "none")}), str(values["name"])
        )

    def removed(self, now: Version, index: int) -> Revision:
        """A built-in hazard stays, but loses its range."""
        name = now.scene.hazards[index].name
        if _is_built_in(now, name) or (place := _place_of(now.draft, name)) is None:
            notice = f"{name} has no range now, so it comes only when you call for it."
            return Revision(_with_hazard(now.draft, name, {"range": "none"}), name, [notice])
        return Revision(with_names_following(now, now.draft.removed("hazard", place)))


def _is_built_in(now: Version, name: str) -> bool:
    return any(hazard["name"] == name for hazard in now.rules.built_in_hazards)


def _place_of(draft: Draft, name: str) -> int | None:
    """Its place among the file's own hazards."""
    names = [fold(str(hazard["name"])) for hazard in draft.toml_tables("hazard")]
    return names.index(fold(name)) if fold(name) in names else None


def _with_hazard(draft: Draft, name: str, values: Values) -> Draft:
    """A built-in hazard that the file does not mention gets a TOML table of its own."""
    place = _place_of(draft, name)
    return draft.added("hazard", {"name": name, **values}) if place is None else draft.edited("hazard", place, values)


def with_hazards_following(now: Version, draft: Draft, new_place: NewPlace) -> Draft:
    """After a change to the sections of `now`, each hazard and event keeps to the rock that it had."""
    for hazard in now.scene.hazards:
        if hazard.section is None:
            continue
        index = new_place(hazard.section)
        if index is None:
            raise Refusal(f"{hazard.name} comes only in this section. Change that hazard first.")
        names = [fold(str(section.get("name", ""))) for section in draft.toml_tables("section")]
        written = fold(str(draft.toml_table("hazard", _place_of(draft, hazard.name) or 0).get("section")))
        is_named = names[index] == written and names.count(written) == 1
        if not is_named and written != str(index + 1):
            draft = _with_hazard(draft, hazard.name, {"section": index + 1})
    return with_events_following(now, draft, new_place)

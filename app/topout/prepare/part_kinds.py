"""Each kind of row in the scene editor: how it is listed, what its form asks, and how it changes the file."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from topout.prepare import summaries
from topout.prepare.events.rows import Clocks, Events, More
from topout.prepare.events.writing import in_section, with_events_following, with_names_following
from topout.prepare.other_rules import built_in_hazards, under_rules
from topout.prepare.parts import (
    STAGE_KEYS,
    FormStart,
    ListedKind,
    NewPlace,
    Part,
    PartKind,
    Revision,
    Values,
    Version,
    form_fields,
)
from topout.prepare.summaries import hazard_of, rock_of
from topout.render import ListRow, climber_ink
from topout.storage import Draft
from topout_rules import (
    Creature,
    Effect,
    Hazard,
    Refusal,
    Scene,
    Section,
    Way,
    blank_creature,
    fields_of,
    fold,
    load_every_game,
    placed,
    read_toml_table,
    replace,
    rules_called,
    texts_of,
    unused,
    with_values,
)


class TopKeys(PartKind):
    name = "scene"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {0: ListRow(self.heading, now.title, summaries.settings_of(now.scene))}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        load_every_game()  # The form lists the games.
        fields = form_fields(now.rules, "scene")
        return FormStart(now.title, fields, texts_of(now.scene, fields) | {"title": now.written_title})

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        """The form's lengths were typed in the old game's unit, so the rules change last."""
        values = {key: None if (key, value) == ("title", "") else value for key, value in values.items()}
        rules = rules_called(str(values.pop("rules", now.scene.rules)))
        draft = now.draft.edited("scene", 0, values)
        return Revision(draft) if rules is now.rules else under_rules(draft, now.scene, rules)


class HouseRules(PartKind):
    name = "house"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {0: ListRow(self.heading, "House rules", summaries.house_of(now.scene))}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        fields = form_fields(now.rules, "house")
        return FormStart("House rules", fields, texts_of(now.scene.house, fields))


class Notices(PartKind):
    name = "notice"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        notes = (note.text + (note.missing_skill and " Edit this row to give it.") for note in now.scene.notices)
        return {index: ListRow(self.heading, "Note", note, "warn") for index, note in enumerate(notes)}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        raise Refusal("This note goes when its cause does.")


class Sections(ListedKind):
    name = "section"
    heading = "Wall, from the top down"

    def things(self, now: Version) -> Sequence[Section]:
        return now.scene.wall.sections if now.has_wall else ()

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return self.row_to_add("a section on top") | {
            index: ListRow(self.heading, now.scene.wall.label(index), summaries.section_of(now.scene, index, False))
            for index in reversed(range(len(self.things(now))))
        }

    def parts(self, now: Version) -> dict[Part, ListRow]:
        """Each section's ways come under it."""
        parts, ways = {}, list(enumerate(places_of_ways(now.scene)))
        for part, row in super().parts(now).items():
            parts[part] = row
            for number, (index, place) in (way for way in ways if way[1][0] == part.index):
                section = now.scene.wall.sections[index]
                facts = rock_of(now.scene, section.along(section.ways[place]))
                parts[Part("way", number)] = ListRow(self.heading, f"  {section.ways[place].name}", facts)
        return parts

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        form = super().form(now, index, given)
        if given or any(one.checks or one.skills or one.together or one.traverse for one in self.things(now)):
            return form
        return replace(form, fields=tuple(field for field in form.fields if field.key not in STAGE_KEYS))

    def blank_texts(self, now: Version, given: Values) -> dict[str, str]:
        blank = Section(0, traverse=bool(given.get("traverse")))
        return texts_of(blank, form_fields(now.rules, "section")[1:])  # A length has no default.

    def followed(self, now: Version, draft: Draft, new_place: NewPlace) -> Draft:
        return with_hazards_following(now, draft, new_place)

    def moved(self, now: Version, index: int, rows_down: int) -> Revision:
        return super().moved(now, index, -rows_down)


class Creatures(ListedKind):
    name: Literal["climber", "foe"]
    has_unique_names = True

    def made_of(self, now: Version, given: Values) -> Creature:
        fields = fields_of(now.rules, self.name)
        blank = blank_creature(now.rules, self.name, now.scene.start if self.name == "climber" else 0.0)
        return with_values(blank, fields, read_toml_table(fields, given))

    def blank_texts(self, now: Version, given: Values) -> dict[str, str]:
        return texts_of(self.made_of(now, given), form_fields(now.rules, self.name))

    def added(self, now: Version, values: Values) -> Revision:
        return super().added(now, {**values, **self.unused_name(now, str(values["name"]))})

    def followed(self, now: Version, draft: Draft, new_place: NewPlace) -> Draft:
        """Events know climbers and foes as one list, the climbers first."""
        climbers = len(now.scene.climbers)

        def among_all(old: int) -> int | None:
            if self.name == "climber":
                return new_place(old) if old < climbers else old + draft.count("climber") - own_climbers
            place = old - climbers if old < climbers else new_place(old - climbers)
            return None if place is None else climbers + place

        own_climbers = now.draft.count("climber") if "party" in draft.toml_table("scene", 0) else climbers
        return with_names_following(now, draft, {"creature": among_all})


class Climbers(Creatures):
    name = "climber"
    heading = "Climbers"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        rows: dict[int | None, ListRow] = {}
        borrowed = len(now.scene.climbers) - now.draft.count("climber")
        for index, climber in enumerate(now.scene.climbers):
            facts = summaries.climber_of(now.scene, climber) + (", from the party's file" if index < borrowed else "")
            rows[index] = ListRow(self.heading, climber.name, facts, climber_ink(index))
        return rows | self.row_to_add("a climber")

    def draft_of(self, now: Version) -> Draft:
        """Changing a climber from a party file changes a copy in the scene, and never that file."""
        return now.draft.with_party_written_out(now.scene)


def usual_height(scene: Scene, chases: bool) -> int | str:
    """Chasers start with the party, and other foes at its goal."""
    return "top" if chases == (scene.goal == "bottom") else 0


class FoeRows(Creatures):
    name = "foe"
    heading = "Foes"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        rows = (ListRow(self.heading, foe.name, summaries.foe_of(now.scene, foe)) for foe in now.scene.foes)
        return dict(enumerate(rows)) | self.row_to_add("a foe") if now.rules.foes else {}

    def stock(self, now: Version) -> list[tuple[Values, Creature]]:
        """Each one's values, and the foe that they make."""
        foes = now.rules.require_foes().stock
        stock = [{**foe, "height": usual_height(now.scene, bool(foe.get("chases")))} for foe in foes]
        return [(values, placed(self.made_of(now, values), now.scene.wall)) for values in stock]


class HazardRows(PartKind):
    name = "hazard"
    heading = "Hazards"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        rows = (ListRow(self.heading, hazard.name, hazard_of(now.scene, hazard)) for hazard in now.scene.hazards)
        return dict(enumerate(rows)) | self.row_to_add("a hazard") if now.rules.hazards else {}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        """A built-in hazard keeps its name and effects here. Several effects are for the file."""
        hazard = Hazard("") if index is None else now.scene.hazards[index]
        built_in, place = fold(hazard.name) in built_in_hazards(now.rules), _hazard_place(now.draft, hazard.name)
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
        return Revision(with_names_following(now, draft, renamed={("hazard", name): new}), new)

    def added(self, now: Version, values: Values) -> Revision:
        return Revision(
            now.draft.added("hazard", {**values, "range": values.get("range", "none")}), str(values["name"])
        )

    def removed(self, now: Version, index: int) -> Revision:
        """A built-in hazard stays, but loses its range."""
        name = now.scene.hazards[index].name
        if fold(name) in built_in_hazards(now.rules) or (place := _hazard_place(now.draft, name)) is None:
            notice = f"{name} has no range now, so it comes only when you call for it."
            return Revision(_with_hazard(now.draft, name, {"range": "none"}), name, [notice])
        return Revision(with_names_following(now, now.draft.removed("hazard", place)))


def _hazard_place(draft: Draft, name: str) -> int | None:
    """Its place among the file's own hazards."""
    names = [fold(str(hazard["name"])) for hazard in draft.toml_tables("hazard")]
    return names.index(fold(name)) if fold(name) in names else None


def _with_hazard(draft: Draft, name: str, values: Values) -> Draft:
    """A built-in hazard that the file does not mention gets a TOML table of its own."""
    place = _hazard_place(draft, name)
    return draft.added("hazard", {"name": name, **values}) if place is None else draft.edited("hazard", place, values)


def with_hazards_following(now: Version, draft: Draft, new_place: NewPlace) -> Draft:
    """After a change to the sections of `now`, each hazard and event keeps to the rock that it had."""
    for hazard in now.scene.hazards:
        if hazard.section is not None:
            if (index := new_place(hazard.section)) is None:
                raise Refusal(f"{hazard.name} comes only in this section. Change that hazard first.")
            draft = in_section(draft, "hazard", _hazard_place(draft, hazard.name) or 0, index)
    return with_events_following(now, draft, new_place)


def places_of_ways(scene: Scene) -> list[tuple[int, int]]:
    """Each one's section, and its place in that."""
    return [(index, place) for index, one in enumerate(scene.wall.sections) for place in range(len(one.ways))]


class Ways(PartKind):
    """A new one is `given` its section's index."""

    name = "way"

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        fields, wall = form_fields(now.rules, "way"), now.scene.wall
        if index is not None:
            return FormStart(_way(now, index).name, fields, texts_of(_way(now, index), fields))
        section = int(str(given["section"]))
        which = "Another way" if wall.sections[section].ways else "The first way"
        return FormStart(f"{which} on {wall.label(section)}", fields, texts_of(Way(""), fields))

    def added(self, now: Version, values: Values) -> Revision:
        section = int(str(values["section"]))
        way = {key: value for key, value in _way_keys(values).items() if key != "section" and value is not None}
        draft = now.draft.with_list_changed("section", section, "way", lambda ways: ways.append(way))
        return Revision(
            with_names_following(now, draft), sum(index <= section for index, _ in places_of_ways(now.scene))
        )

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        """Ways of one name are one way, so they are all renamed together."""
        old, draft = _way(now, index).name, _with_way_keys(now, now.draft, index, _way_keys(values))
        if (new := str(values.get("name", old))) == old:
            return Revision(draft)
        for other in range(len(places_of_ways(now.scene))):
            if other != index and _way(now, other).name == old:
                draft = _with_way_keys(now, draft, other, {"name": new})
        own_climbers = now.scene.climbers[len(now.scene.climbers) - draft.count("climber") :]
        for kind, creatures in (("climber", own_climbers), ("foe", now.scene.foes)):
            for place, creature in enumerate(creatures):
                if fold(creature.way or "") == fold(old):
                    draft = draft.edited(kind, place, {"way": new})
        return Revision(with_names_following(now, draft, renamed={("way", old): new}))

    def copied(self, now: Version, index: int) -> Revision:
        section, place = places_of_ways(now.scene)[index]
        table = now.draft.toml_table("section", section)
        written = table.get("way", table.get("ways"))
        way = {
            key.lower(): value
            for key, value in (written[place] if isinstance(written, list) else written or {}).items()
        }
        return self.added(
            now, way | {"name": unused(_way(now, index).name, now.scene.wall.way_names), "section": section}
        )

    def moved(self, now: Version, index: int, rows_down: int) -> Revision:
        section, place = places_of_ways(now.scene)[index]
        if not 0 <= place + rows_down < len(now.scene.wall.sections[section].ways):
            return Revision(now.draft)
        draft = _with_ways_changed(now, now.draft, index, lambda ways, at: ways.insert(at + rows_down, ways.pop(at)))
        return Revision(draft, index + rows_down)

    def removed(self, now: Version, index: int) -> Revision:
        draft = _with_ways_changed(now, now.draft, index, lambda ways, at: ways.pop(at))
        return Revision(with_names_following(now, draft))


def _way(now: Version, index: int) -> Way:
    section, place = places_of_ways(now.scene)[index]
    return now.scene.wall.sections[section].ways[place]


def _way_keys(values: Values) -> Values:
    """What is the same as the section's is left out of the file."""
    return {key: None if value == "same" and key != "name" else value for key, value in values.items()}


def _with_way_keys(now: Version, draft: Draft, index: int, values: Values) -> Draft:
    return _with_ways_changed(now, draft, index, lambda ways, at: draft.put("way", values, ways[at]))


def _with_ways_changed(now: Version, draft: Draft, index: int, change: Callable[[list[Any], int], object]) -> Draft:
    section, place = places_of_ways(now.scene)[index]
    return draft.with_list_changed("section", section, "way", lambda ways: change(ways, place))


SCENE_KINDS = (
    TopKeys(),
    HouseRules(),
    Notices(),
    Sections(),
    Climbers(),
    FoeRows(),
    HazardRows(),
    Clocks(),
    Events(),
    Ways(),
    More(),
)
"""In the order in which they are listed."""

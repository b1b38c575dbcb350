"""A draft's ways. Each is listed under its section, and they are numbered across the whole wall."""

from collections.abc import Callable
from typing import Any

from topout.prepare.events.following import with_names_following
from topout.prepare.forms import FormStart, Values, form_fields
from topout.prepare.parts import Part, PartKind, Revision, Version
from topout.prepare.summaries import rock_of
from topout.render.text import ListRow
from topout.storage.draft import Draft
from topout_rules import Scene, Way, fold, unused
from topout_rules.fields import texts_of


def places_of_ways(scene: Scene) -> list[tuple[int, int]]:
    """Each one's section, and its place in that."""
    return [(index, place) for index, one in enumerate(scene.wall.sections) for place in range(len(one.ways))]


def way_rows(now: Version, heading: str) -> dict[int, dict[Part, ListRow]]:
    """By section."""
    rows: dict[int, dict[Part, ListRow]] = {}
    for number, (index, place) in enumerate(places_of_ways(now.scene)):
        section = now.scene.wall.sections[index]
        facts = rock_of(now.scene, section.along(way := section.ways[place]))
        rows.setdefault(index, {})[Part("way", number)] = ListRow(heading, f"  {way.name}", facts)
    return rows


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
        way = {key: value for key, value in _keys(values).items() if key != "section" and value is not None}
        draft = now.draft.with_inner_added("section", section, "way", way)
        return Revision(
            with_names_following(now, draft), sum(index <= section for index, _ in places_of_ways(now.scene))
        )

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        """Ways of one name are one way, so they are all renamed together."""
        old, draft = _way(now, index).name, _with_keys(now, now.draft, index, _keys(values))
        if (new := str(values.get("name", old))) == old:
            return Revision(draft)
        for other in range(len(places_of_ways(now.scene))):
            if other != index and _way(now, other).name == old:
                draft = _with_keys(now, draft, other, {"name": new})
        own_climbers = now.scene.climbers[len(now.scene.climbers) - draft.count("climber") :]
        for kind, creatures in (("climber", own_climbers), ("foe", now.scene.foes)):
            for place, creature in enumerate(creatures):
                if fold(creature.way or "") == fold(old):
                    draft = draft.edited(kind, place, {"way": new})
        return Revision(with_names_following(now, draft, renamed=("way", old, new)))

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

        def move(ways: list[Any]) -> None:
            way = ways[place]
            del ways[place]
            ways.insert(place + rows_down, way)

        return Revision(now.draft.with_list_changed("section", section, "way", move), index + rows_down)

    def removed(self, now: Version, index: int) -> Revision:
        return Revision(
            with_names_following(now, _changed(now, now.draft, index, lambda ways, at: ways.__delitem__(at)))
        )


def _way(now: Version, index: int) -> Way:
    section, place = places_of_ways(now.scene)[index]
    return now.scene.wall.sections[section].ways[place]


def _keys(values: Values) -> Values:
    """What is the same as the section's is left out of the file."""
    return {key: None if value == "same" and key != "name" else value for key, value in values.items()}


def _with_keys(now: Version, draft: Draft, index: int, values: Values) -> Draft:
    return _changed(now, draft, index, lambda ways, at: draft.put("way", values, ways[at]))


def _changed(now: Version, draft: Draft, index: int, change: Callable[[list[Any], int], object]) -> Draft:
    section, place = places_of_ways(now.scene)[index]
    return draft.with_list_changed("section", section, "way", lambda ways: change(ways, place))

"""Each kind of row in the scene editor: how it is listed, what its form asks, and how it changes the file."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from topout.prepare import summaries
from topout.prepare.events.following import with_names_following
from topout.prepare.events.rows import Clocks, Events, More
from topout.prepare.forms import STAGE_KEYS, FormStart, Values, form_fields
from topout.prepare.hazard_parts import HazardRows, with_hazards_following
from topout.prepare.other_rules import under_rules
from topout.prepare.parts import ListedKind, NewPlace, Part, PartKind, Revision, Version
from topout.prepare.way_parts import Ways, way_rows
from topout.render.inks import climber_ink
from topout.render.text import ListRow
from topout.storage.draft import Draft
from topout_rules import Creature, Refusal, Scene, Section, load_installed_games, rules_called, with_values
from topout_rules.fields import blank_creature, fields_of, placed, read_toml_table, texts_of


class TopKeys(PartKind):
    name = "scene"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {0: ListRow(self.heading, now.title, summaries.settings_of(now.scene))}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        load_installed_games()  # The form lists the games.
        fields = form_fields(now.rules, "scene")
        return FormStart(now.title, fields, texts_of(now.scene, fields) | {"title": now.written_title})

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        """The form's lengths were typed in the old game's unit, so the rules change last."""
        values = dict(values)
        rules = rules_called(str(values.pop("rules", now.scene.rules)))
        draft = now.draft.edited("scene", 0, values)
        if values.get("title") == "":
            draft = draft.titled("")
        return Revision(draft) if rules is now.rules else under_rules(draft, now.scene, rules)


class HouseRules(PartKind):
    name = "house"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {0: ListRow(self.heading, "House rules", summaries.house_of(now.scene))}

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        fields = form_fields(now.rules, "house")
        return FormStart("House rules", fields, texts_of(now.scene.house, fields))

    def edited(self, now: Version, index: int, values: Values) -> Revision:
        return Revision(now.draft.edited("house", 0, values))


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
        rows = self.row_to_add("a section on top")
        for index in reversed(range(len(self.things(now)))):
            rows[index] = ListRow(
                self.heading, now.scene.wall.label(index), summaries.section_of(now.scene, index, False)
            )
        return rows

    def parts(self, now: Version) -> dict[Part, ListRow]:
        parts: dict[Part, ListRow] = {}
        ways = way_rows(now, self.heading)
        for part, row in super().parts(now).items():
            parts |= {part: row} | ({} if part.index is None else ways.get(part.index, {}))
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

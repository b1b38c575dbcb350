"""A scene, or a party, from the tables of its TOML file."""

from collections.abc import Callable, Mapping
from typing import Any

from topout_rules.core import (
    METRES,
    Creature,
    Hazard,
    House,
    Notice,
    Refusal,
    RuleSet,
    Scene,
    Section,
    Wall,
    capitalised,
    counted,
    default_rules,
    distinct,
    limits,
    refusing_at,
    replace,
    require_at_most,
    rules_called,
    shown,
    with_values,
)
from topout_rules.fields import (
    all_fields,
    fields_of,
    new_creature,
    numbers,
    on_wall,
    read_values,
    readers,
    standard_keys,
)
from topout_rules.scene.effects import read_clocks, read_events, read_hazards
from topout_rules.scene.party import (
    Party,
    keep_skills_that_carry_over,
    numbered,
    party_notices,
    read_members,
    with_climbers_of,
)
from topout_rules.scene.review import reviewed
from topout_rules.scene.toml import PartReader, each_table, parse_toml, read_sections

PartyFinder = Callable[[str], Mapping[str, object]]
_TABLES = ("party", "section", "climber", "foe", "house", "hazard", "event", "clock")


def top_keys() -> list[str]:
    return [*all_fields(default_rules(), "scene"), *_TABLES]


def read_scene(
    source: str | Mapping[str, object],
    find_party: PartyFinder | None = None,
    rules: str | None = None,
    party: Party | None = None,
) -> Scene:
    """Read TOML text or its tables. `find_party` fetches the tables of the file that the key `party` names.

    With `rules`, it is played under those, and its lengths are converted. With a `party`, they climb it instead.
    """
    keys = standard_keys((parse_toml(source) if isinstance(source, str) else source).items(), top_keys())
    own = written_for(keys)
    scene = _SceneReader(keys, own, rules_called(rules) if rules else own).read(find_party, not party)
    scene = with_climbers_of(scene, party) if party else scene
    return reviewed(scene, not party and scene.rules == own.name, None if scene.wall.unit == own.unit else own.unit)


def written_for(tables: Mapping[str, object]) -> RuleSet:
    """The game that a scene names, or else the default."""
    return _rules_in(standard_keys(tables.items(), top_keys())) or default_rules()


def read_party(source: str | Mapping[str, object]) -> Party:
    """A party file, or a whole scene that lends its climbers."""
    keys = standard_keys((parse_toml(source) if isinstance(source, str) else source).items(), top_keys())
    if "party" in keys or not keys.get("climber"):
        raise Refusal("a party file must hold all of its [[climber]] tables itself.")
    rules = _rules_in(keys)
    if "section" in keys:
        rules = rules_called(read_scene(keys).rules)
    elif strays := [key for key in keys if key not in ("climber", "title", "rules")]:
        raise Refusal(f"a party file holds only climbers. Move {shown(strays[0])} to the scene.")
    party = Party(rules.name if rules else None, tuple(each_table("climber", keys["climber"], limits.CLIMBERS, dict)))
    read_members(PartReader(rules or default_rules()), party, None, 0.0)
    return party


def name_for(wall: Wall) -> str:
    """An untitled scene's name, such as "Wet wall, 25 m"."""
    longest = max(wall.sections, key=lambda section: section.length)
    shape = ("slope", "slope", "face", "wall", "overhang", "roof")[longest.row]
    return capitalised(f"{' '.join([*longest.conditions[:1], shape])}, {wall.unit.spoken(wall.top)}")


def _rules_in(keys: Mapping[str, object]) -> RuleSet | None:
    if "rules" not in keys:
        return None
    return rules_called(str(read_values(fields_of(default_rules(), "scene"), {"rules": keys["rules"]})["rules"]))


class _SceneReader:
    def __init__(self, keys: Mapping[str, object], written_for: RuleSet, rules: RuleSet) -> None:
        self.keys, self.written_for, self.unit, self.rules = keys, written_for, written_for.unit, rules
        self.parts = PartReader(rules)
        self.notices: list[Notice] = []

    def read(self, find_party: PartyFinder | None, needs_climbers: bool) -> Scene:
        top = {key: value for key, value in self.keys.items() if key not in _TABLES}
        values: dict[str, Any] = self.parts.read_own("scene", top, self.unit)
        wall = self._wall()
        if values.get("rope") is not None:
            values["rope"] = on_wall(wall, values["rope"], "rope")
        start = wall.end_away_from(values.get("goal", "top"))
        values = {
            "title": name_for(wall),
            "defences": None if self.rules.defences else (),
            **values,
            "rules": self.rules.name,
            "game": self.rules.source,
        }
        return Scene(
            wall=wall,
            climbers=self._climbers(wall, start, find_party) if needs_climbers else (),
            foes=self._foes(wall),
            house=self._house(),
            hazards=self._hazards(wall),
            clocks=read_clocks(self.parts, self.keys.get("clock", []), self.unit),
            events=read_events(self.parts, self.keys.get("event", []), self.unit, wall),
            notices=(*self.notices, *self.parts.notices()),
            **values,
        )

    def _wall(self) -> Wall:
        sections = read_sections(self.parts, self.keys.get("section", []), self.unit)
        if not sections:
            raise Refusal("there is no wall. Add a [[section]] with a length.")
        if as_written := self._wall_in_another_unit():
            lengths = as_written.lengths_in(self.rules.unit)
            sections = [replace(section, length=length) for section, length in zip(sections, lengths, strict=True)]
        return Wall.of(sections, self.rules.unit)

    def _wall_in_another_unit(self) -> Wall | None:
        """The wall as it was written, if not in the game's unit. Three sections of "4 m" must make 40 ft, not 39.99."""
        if self.unit != self.rules.unit:
            return _SceneReader(self.keys, self.written_for, self.written_for)._wall()

        def typed_length(table: Mapping[str, object]) -> object:
            return next(value for key, value in table.items() if readers.key(key) == "length")

        typed = each_table("section", self.keys["section"], limits.SECTIONS, typed_length)
        if self.unit == METRES or not all(numbers.is_written_in(METRES, length) for length in typed):
            return None
        return Wall.of((Section(numbers.length(METRES)(length)) for length in typed), METRES)

    def _climbers(self, wall: Wall, start: float, find_party: PartyFinder | None) -> tuple[Creature, ...]:
        tables = each_table("climber", self.keys.get("climber", []), limits.CLIMBERS, dict)
        climbers = self._members(Party(self.written_for.name, tuple(tables)), wall, start) if tables else []
        if "party" in self.keys:
            with refusing_at(f"party {shown(self.keys['party'])}"):
                if find_party is None:
                    raise Refusal("there is nowhere to look for party files.")
                party = read_party(find_party(readers.text(250, required=True)(self.keys["party"])))
                climbers[:0] = self._members(party, wall, start)
        if not climbers:
            raise Refusal("there is nobody to climb. Add a [[climber]] with a name.")
        require_at_most(limits.CLIMBERS, len(climbers), "climbers")
        return numbered(climbers)

    def _members(self, party: Party, wall: Wall, start: float) -> list[Creature]:
        self.notices += [notice for notice in party_notices(party, self.rules) if notice not in self.notices]
        return read_members(self.parts, party, wall, start)

    def _foes(self, wall: Wall) -> tuple[Creature, ...]:
        def read(table: Mapping[str, object]) -> Creature:
            values = self.parts.read_own("foe", table, self.unit, "name")
            keep_skills_that_carry_over(values, self.written_for, self.rules)
            return new_creature(self.rules, "foe", values, wall, 0.0)

        if not self.rules.foes:
            return self._left_out("foe", limits.FOES)
        foes = each_table("foe", self.keys.get("foe", []), limits.FOES, read)
        # Foes in sight are numbered first, so that the GM and the players call them the same.
        order = sorted(range(len(foes)), key=lambda index: foes[index].hidden)
        names = dict(zip(order, distinct([foes[index].name for index in order]), strict=True))
        return tuple(replace(foe, id=-1 - index, name=names[index]) for index, foe in enumerate(foes))

    def _house(self) -> House:
        table = self.keys.get("house", {})
        with refusing_at("[house]"):
            if not isinstance(table, Mapping):
                raise Refusal("this must be one table, starting with the line [house].")
            values = self.parts.read_own("house", table, self.unit)
        return with_values(self.rules.house(), fields_of(self.rules, "house"), values)

    def _hazards(self, wall: Wall) -> tuple[Hazard, ...]:
        if not self.rules.hazards:
            return self._left_out("hazard", limits.HAZARDS)
        tables = self.keys.get("hazard", [])
        hazards, skipped = read_hazards(self.rules, wall, tables, self.rules is not self.written_for, self.written_for)
        if skipped:
            self.notices.append(Notice(f"Left out: {counted(skipped, 'hazard')} written for {self.written_for.name}."))
        return hazards

    def _left_out(self, kind: str, limit: int) -> tuple[()]:
        """The game has no such thing, so the GM is told of any that the scene has."""
        if count := len(each_table(kind, self.keys.get(kind, []), limit, dict)):
            words = f"The {self.rules.name} rules have no {kind}s, and leave out {counted(count, kind)}."
            self.notices.append(Notice(words))
        return ()

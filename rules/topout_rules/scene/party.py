"""A party: climbers who go from scene to scene, and perhaps from game to game."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from topout_rules.core import (
    Creature,
    Field,
    Notice,
    Refusal,
    RuleSet,
    Scene,
    State,
    Unit,
    Wall,
    default_rules,
    distinct,
    limits,
    listed,
    replace,
    rules_called,
    rules_of,
    rules_or_default,
    with_values,
)
from topout_rules.engine import without_prone
from topout_rules.fields import (
    all_fields,
    as_toml,
    as_typed,
    blank_creature,
    fields_of,
    in_unit,
    is_bare_number,
    new_creature,
    readers,
    spellings,
)
from topout_rules.scene.review import reviewed
from topout_rules.scene.toml import PartReader, each_table

_ON_ONE_WALL = ("height", "way")


class Party(Struct, frozen=True):
    rules: str | None
    """The game that its numbers are for. None if its file does not say."""
    members: tuple[Mapping[str, object], ...]
    """Their tables, as a file holds them."""


def party_of(rules: RuleSet, climbers: Iterable[Creature]) -> Party:
    """With their damage, exertion and conditions, but not their places on this wall."""
    return Party(rules.name, tuple(sheet_of(rules, climber) for climber in climbers))


def sheet_of(rules: RuleSet, climber: Creature) -> dict[str, object]:
    """A climber's table: the main stats, and whatever else differs from the defaults."""
    blank, table = blank_creature(rules, "climber"), {}
    for key, field in all_fields(rules, "climber", dict(climber.other_games)).items():
        value = field.value_in(climber)
        worth_keeping = value != field.value_in(blank) or (field.main and value is not None)
        if worth_keeping and field.scope not in ("play", "command") and key not in _ON_ONE_WALL:
            table[key] = as_toml(field, value)
    return table


def with_party(scene: Scene, party: Party) -> Scene:
    """The scene with another party at its start."""
    return reviewed(with_climbers_of(scene, party), as_written=False)


def with_climbers_of(scene: Scene, party: Party) -> Scene:
    rules = rules_of(scene)
    climbers = tuple(replace(climber, height=scene.start) for climber in climbers_in(party, rules))
    others = (notice for notice in scene.notices if notice.about != "party")
    return replace(scene, climbers=climbers, notices=(*others, *party_notices(party, rules)))


def climbers_in(party: Party, rules: RuleSet) -> tuple[Creature, ...]:
    """Under these rules, and on no wall."""
    return numbered(read_members(PartReader(rules), party, None, 0.0))


def member_names(party: Party) -> list[str]:
    return [climber.name for climber in climbers_in(party, rules_or_default(party.rules))]


def converted(party: Party, rules: RuleSet) -> Party:
    """The same climbers, as a party of this game. Defaults stand in for the stats that they lack."""
    return party_of(rules, climbers_in(party, rules))


def with_unit_written(party: Party, unit: Unit) -> Party:
    """For a party that does not name its rules, but whose bare lengths are known to be in `unit`."""
    lengths = {key for key, field in all_fields(default_rules(), "climber").items() if field.is_length}
    members = (
        {key: in_unit(value, unit) if readers.key(key) in lengths else value for key, value in member.items()}
        for member in party.members
    )
    return replace(party, members=tuple(members))


def read_members(reader: PartReader, party: Party, wall: Wall | None, start: float) -> list[Creature]:
    """With no `wall`, their heights are left out."""
    rules, made_for = reader.rules, rules_called(party.rules) if party.rules else reader.rules
    if party.rules is None and rules.unit != default_rules().unit:
        _refuse_bare_lengths(party, rules)

    def read(table: Mapping[str, object]) -> Creature:
        values = reader.read("climber", table, made_for.unit, "name")
        keep_skills_that_carry_over(values, made_for, rules)
        if wall is None:
            values = {key: value for key, value in values.items() if key not in _ON_ONE_WALL}
        return new_creature(rules, "climber", values, wall or Wall(()), start)

    return each_table("climber", list(party.members), limits.CLIMBERS, read)


def keep_skills_that_carry_over(values: dict[str, Any], made_for: RuleSet, rules: RuleSet) -> None:
    """A bonus is no percentage, and a Strength save is no Strength score."""
    old, new = made_for.skills, rules.skills
    if old != new and "skills" in values:
        alike = (skill for skill in values["skills"] if old.takes_target(skill.name) == new.takes_target(skill.name))
        values["skills"] = tuple(skill for skill in alike if skill.name not in new.on_sheet)


def numbered(climbers: list[Creature]) -> tuple[Creature, ...]:
    names = distinct([climber.name for climber in climbers])
    return tuple(replace(climber, id=index, name=names[index]) for index, climber in enumerate(climbers))


def shares_stats(party: Party, rules: RuleSet) -> bool:
    """Whether its numbers mean the same in this game. Athletics 17 is usual in Pathfinder, and unheard of in 5e."""
    own = rules_or_default(party.rules)
    return own.name == rules.name or (bool(own.stat_family) and own.stat_family == rules.stat_family)


def stats_to_ask(party: Party, rules: RuleSet) -> list[Field]:
    """What the GM should supply or confirm before this party plays this game."""
    if party.rules and not shares_stats(party, rules):
        return [field for field in fields_of(rules, "climber").values() if field.main and field.key != "name"]
    return _missing(party, rules)


def party_notices(party: Party, rules: RuleSet) -> list[Notice]:
    notices = []
    made_for = f"was made for the {party.rules} rules" if party.rules else "does not say which rules it is for"
    if party.rules and (unit := rules_called(party.rules).unit) != rules.unit:
        notices.append(
            f"The party {made_for}. Its {unit.plural} are converted to {rules.unit.plural}, and its "
            f"other numbers are taken as they stand."
        )
    elif party.rules and not shares_stats(party, rules):
        notices.append(f"The party {made_for}. Its numbers are taken as they stand, and may not suit {rules.name}.")
    if defaults := defaults_used(party, rules):
        notices.append(f"The party {made_for}, so defaults stand in for what it lacks: {defaults}.")
    if not notices and party.rules not in (None, rules.name):
        notices.append(f"The party {made_for}, whose stats serve {rules.name} too.")
    return [Notice(text, "party") for text in notices]


def defaults_used(party: Party, rules: RuleSet) -> str:
    """Such as "Strength 40 and Agility 40". Empty if the party lacks nothing."""
    blank, missing = blank_creature(rules, "climber"), _missing(party, rules)
    return listed(f"{field.label} {as_typed(field, field.value_in(blank))}" for field in missing)


def _missing(party: Party, rules: RuleSet) -> list[Field]:
    if party.rules == rules.name:
        return []
    fields = fields_of(rules, "climber")
    known = spellings(fields.values())
    given = [{known.get(readers.key(key)) for key in member} for member in party.members]
    main = (field for key, field in fields.items() if field.main and key not in ("name", "hp"))
    return [field for field in main if any(field.key not in keys for keys in given)]


def _refuse_bare_lengths(party: Party, rules: RuleSet) -> None:
    fields = all_fields(rules, "climber")
    for member in party.members:
        for key, value in member.items():
            field = fields.get(readers.key(key))
            if field and field.is_length and is_bare_number(value):
                raise Refusal(
                    f"the party does not say which rules it is for, so {field.key} = {value} could be in "
                    f"{default_rules().unit.plural} or {rules.unit.plural}. At the top of its file, add "
                    f'rules = "{rules.name}", or the rules that it was made for.'
                )


_FOR_ONE_WALL = ("climb_speed", "fly_speed", "floats", "uses_rope")
"""A climber may have these for good. A change to one in play is a spell or a choice, and ends with the wall."""
_UNTIL_RESTED = ("conditions", "temp_hp", "hands_free", "initiative")
"""Nobody has these for good, any more than the fields that wear off."""


def party_leaving(state: State, as_they_joined: Iterable[Creature]) -> Party:
    """With their wounds, fatigue and conditions, and any change that the GM made to their stats."""
    rules = rules_of(state)
    fields, joined = all_fields(rules, "climber"), {climber.id: climber for climber in as_they_joined}

    def leaving(climber: Creature) -> Creature:
        own = {key: fields[key].value_in(joined[climber.id]) for key in _FOR_ONE_WALL}
        return replace(
            with_values(without_prone(climber) if rules.conditions else climber, fields, own), initiative=None
        )

    return party_of(rules, map(leaving, state.climbers))


def rested(party: Party) -> Party:
    """After a full recovery, which does nothing for the dead."""
    fields = all_fields(rules_or_default(party.rules), "climber")
    passing = {*_UNTIL_RESTED, *(key for key, field in fields.items() if field.wears_off)}

    def recovered(member: Mapping[str, object]) -> Mapping[str, object]:
        return member if member.get("dead") else {key: value for key, value in member.items() if key not in passing}

    return replace(party, members=tuple(map(recovered, party.members)))

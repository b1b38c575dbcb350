"""What a party takes from one wall to the next: what its climbers have, apart from what happened to them there."""

from collections.abc import Iterable, Mapping

from topout_rules.core import Creature, State, replace, rules_called, rules_or_default, with_values
from topout_rules.engine import without_prone
from topout_rules.fields import all_fields
from topout_rules.scene.party import Party, party_of

_FOR_ONE_WALL = ("climb_speed", "fly_speed", "floats", "uses_rope")
"""A climber may have these for good. A change to one in play is a spell or a choice, and ends with the wall."""
_UNTIL_RESTED = ("conditions", "temp_hp", "hands_free", "initiative")
"""Nobody has these for good, any more than the fields that wear off."""


def party_leaving(state: State, as_they_joined: Iterable[Creature]) -> Party:
    """With their wounds, fatigue and conditions, and any change that the GM made to their stats."""
    rules = rules_called(state.rules)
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

"""Scenes and parties, read from their files' TOML."""

from topout_rules.scene.effects import read_hazards as read_hazards
from topout_rules.scene.party import (
    Party as Party,
    climbers_in as climbers_in,
    converted as converted,
    defaults_used as defaults_used,
    member_names as member_names,
    party_leaving as party_leaving,
    party_notices as party_notices,
    party_of as party_of,
    rested as rested,
    shares_stats as shares_stats,
    sheet_of as sheet_of,
    stats_to_ask as stats_to_ask,
    with_party as with_party,
    with_unit_written as with_unit_written,
)
from topout_rules.scene.reading import (
    PartyFinder as PartyFinder,
    read_party as read_party,
    read_scene as read_scene,
    written_for as written_for,
)
from topout_rules.scene.review import (
    Mention as Mention,
    Reading as Reading,
    as_a_word as as_a_word,
    has_faults as has_faults,
    reviewed as reviewed,
    skills_rolled as skills_rolled,
    trial_table as trial_table,
)
from topout_rules.scene.toml import (
    comments_in as comments_in,
    each_table as each_table,
    parse_toml as parse_toml,
    standard_toml as standard_toml,
)

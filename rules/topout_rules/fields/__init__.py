"""The keys that a GM can set, and how their values are read and written."""

from topout_rules.fields.catalogue import (
    KINDS as KINDS,
    WHO as WHO,
    all_fields as all_fields,
    checked_clock as checked_clock,
    fields_for as fields_for,
    fields_of as fields_of,
    game_name as game_name,
    is_a_command as is_a_command,
    no_use_for as no_use_for,
)
from topout_rules.fields.creatures import (
    blank_creature as blank_creature,
    new_creature as new_creature,
    on_wall as on_wall,
    placed as placed,
    with_sheet_skills_apart as with_sheet_skills_apart,
    with_way_found as with_way_found,
)
from topout_rules.fields.failures import (
    failure_as_written as failure_as_written,
    failures_in_words as failures_in_words,
    read_failures as read_failures,
    why_meaningless as why_meaningless,
)
from topout_rules.fields.numbers import (
    in_unit as in_unit,
    is_bare_number as is_bare_number,
    length as length,
    whole as whole,
)
from topout_rules.fields.readers import choice as choice, optional as optional, printable as printable, word as word
from topout_rules.fields.traits import (
    EDGES as EDGES,
    SKILLS as SKILLS,
    bonus as bonus,
    changed_skills as changed_skills,
    condition as condition,
    skill_name as skill_name,
)
from topout_rules.fields.values import (
    as_toml as as_toml,
    as_typed as as_typed,
    read_change as read_change,
    read_toml_table as read_toml_table,
    read_values as read_values,
    spellings as spellings,
    standard_keys as standard_keys,
    texts_of as texts_of,
    tidy as tidy,
    toml_value as toml_value,
    written as written,
)

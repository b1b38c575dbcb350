"""The command language, as people type it."""

from topout_rules.language.arguments import (
    ACTOR as ACTOR,
    ANY_ACTOR as ANY_ACTOR,
    ANYBODY as ANYBODY,
    CLIMBER as CLIMBER,
    FOE as FOE,
    HEIGHT as HEIGHT,
    NEW_NAME as NEW_NAME,
    RENAMED as RENAMED,
    SECTION as SECTION,
    Argument as Argument,
    KeysAndValues as KeysAndValues,
    Name as Name,
    Named as Named,
    Value as Value,
    actor as actor,
    actor_before as actor_before,
    amount_called as amount_called,
    as_taken as as_taken,
    first_settings as first_settings,
    flag as flag,
    moved_to as moved_to,
    names_in as names_in,
    number_is_next as number_is_next,
    place as place,
    read_arguments as read_arguments,
    settings as settings,
    several as several,
    text_called as text_called,
    value as value,
)
from topout_rules.language.event_lines import (
    NOT_IN_EVENTS as NOT_IN_EVENTS,
    WHO as WHO,
    EventLine as EventLine,
    parse_event_line as parse_event_line,
)
from topout_rules.language.line import Line as Line, Typed as Typed, read_answers as read_answers
from topout_rules.language.verbs import (
    APP_VERBS as APP_VERBS,
    Verb as Verb,
    is_a_verb as is_a_verb,
    parse as parse,
    share as share,
    verb as verb,
    verb_called as verb_called,
    verbs_of as verbs_of,
    what_follows as what_follows,
)
from topout_rules.language.words import (
    Word as Word,
    free_text as free_text,
    quote as quote,
    split as split,
    verb_of as verb_of,
)

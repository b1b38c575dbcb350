"""What every game is played on: state, creatures, the wall, dice, questions, the log and the reducer."""

from topout_rules import limits as limits
from topout_rules.core.board import Board as Board
from topout_rules.core.checks import (
    FAILURE as FAILURE,
    FALL as FALL,
    NO_CHECK as NO_CHECK,
    SUCCESS as SUCCESS,
    UNROLLED as UNROLLED,
    Check as Check,
    NoCheck as NoCheck,
    Outcome as Outcome,
    Result as Result,
    chance as chance,
    fall_chance as fall_chance,
    is_foregone as is_foregone,
    outcome_odds as outcome_odds,
    rolls_of as rolls_of,
)
from topout_rules.core.conditions import (
    PRONE as PRONE,
    Ability as Ability,
    ConditionRule as ConditionRule,
    Conditions as Conditions,
    means_prone as means_prone,
    value_of as value_of,
)
from topout_rules.core.creatures import (
    Condition as Condition,
    Creature as Creature,
    Cue as Cue,
    Foe as Foe,
    Health as Health,
    Influence as Influence,
    Influences as Influences,
    Skill as Skill,
    foe_part as foe_part,
)
from topout_rules.core.dice import (
    D100 as D100,
    NO_DICE as NO_DICE,
    Dice as Dice,
    Roll as Roll,
    at_least as at_least,
    faces_by_group as faces_by_group,
    fixed as fixed,
    require_countable as require_countable,
)
from topout_rules.core.failures import Failure as Failure, Failures as Failures
from topout_rules.core.fields import (
    Field as Field,
    Kind as Kind,
    Scope as Scope,
    Values as Values,
    by_key as by_key,
    with_values as with_values,
)
from topout_rules.core.frozen import replace as replace
from topout_rules.core.game_parts import (
    Cell as Cell,
    Column as Column,
    Cost as Cost,
    Defence as Defence,
    Easing as Easing,
    OwnReaction as OwnReaction,
    Skills as Skills,
    Tone as Tone,
    Turn as Turn,
    Vocabulary as Vocabulary,
    missing_for as missing_for,
)
from topout_rules.core.happenings import (
    Affected as Affected,
    Aloud as Aloud,
    BecameExhausted as BecameExhausted,
    Did as Did,
    DidAside as DidAside,
    EndOfEntry as EndOfEntry,
    Happening as Happening,
    Personal as Personal,
    Rerolled as Rerolled,
    RoundOpened as RoundOpened,
    Said as Said,
    Voice as Voice,
    narrate as narrate,
    told as told,
)
from topout_rules.core.log import (
    DANGERS as DANGERS,
    MARKED_NAME as MARKED_NAME,
    NEW_PARAGRAPH as NEW_PARAGRAPH,
    Entry as Entry,
    EntryKind as EntryKind,
    Fact as Fact,
    FactKind as FactKind,
    Means as Means,
    Progress as Progress,
    condensed as condensed,
    marked_name as marked_name,
    merged as merged,
    paragraphs_of as paragraphs_of,
)
from topout_rules.core.optional_parts import (
    Dying as Dying,
    Exertion as Exertion,
    Foes as Foes,
    Hazards as Hazards,
    SheetT as SheetT,
    TomlTables as TomlTables,
)
from topout_rules.core.questions import (
    ADD_A_DIE as ADD_A_DIE,
    LET_FALL as LET_FALL,
    NEXT_ROLL as NEXT_ROLL,
    ROLL_AGAIN as ROLL_AGAIN,
    Answer as Answer,
    DamageNeeded as DamageNeeded,
    Decision as Decision,
    DecisionNeeded as DecisionNeeded,
    FallOption as FallOption,
    Half as Half,
    Question as Question,
    Reaction as Reaction,
    ResultNeeded as ResultNeeded,
    RollNeeded as RollNeeded,
    Sum as Sum,
    UnlikelyRoll as UnlikelyRoll,
    Wanted as Wanted,
)
from topout_rules.core.registry import (
    RULE_SETS as RULE_SETS,
    GameFiles as GameFiles,
    default_rules as default_rules,
    load_every_game as load_every_game,
    load_installed_games as load_installed_games,
    register as register,
    registering_for_now as registering_for_now,
    rules_called as rules_called,
    rules_of as rules_of,
    rules_or_default as rules_or_default,
    unregister as unregister,
)
from topout_rules.core.rollers import Roller as Roller, TableRoller as TableRoller
from topout_rules.core.rule_set import HouseT as HouseT, RuleSet as RuleSet
from topout_rules.core.state import (
    UNDER as UNDER,
    WHOEVER as WHOEVER,
    AsWritten as AsWritten,
    Clock as Clock,
    Effect as Effect,
    Event as Event,
    Goal as Goal,
    Group as Group,
    Hazard as Hazard,
    House as House,
    Notice as Notice,
    RollEach as RollEach,
    RopeHelp as RopeHelp,
    Scene as Scene,
    State as State,
    TerrainName as TerrainName,
    WeatherName as WeatherName,
    When as When,
)
from topout_rules.core.table import Command as Command, Position as Position, Ruling as Ruling, Table as Table
from topout_rules.core.units import (
    FEET as FEET,
    METRES as METRES,
    UNITS as UNITS,
    Unit as Unit,
    shown_length as shown_length,
    snap as snap,
)
from topout_rules.core.wall import (
    ANGLES as ANGLES,
    CONDITIONS as CONDITIONS,
    DEGREES as DEGREES,
    DOWN as DOWN,
    HOLDS as HOLDS,
    TOP as TOP,
    UP as UP,
    Holds as Holds,
    Section as Section,
    Together as Together,
    Wall as Wall,
    Way as Way,
    direction_to as direction_to,
)
from topout_rules.groups import grouped as grouped
from topout_rules.names import distinct as distinct, find as find, fold as fold, matches as matches, unused as unused
from topout_rules.refusal import (
    Refusal as Refusal,
    as_text as as_text,
    misspelt as misspelt,
    refusing_at as refusing_at,
    require_at_most as require_at_most,
    shown as shown,
    suggestion as suggestion,
    unless_refused as unless_refused,
)
from topout_rules.words import (
    as_markdown_text as as_markdown_text,
    capitalised as capitalised,
    closed as closed,
    counted as counted,
    figure as figure,
    in_sentences as in_sentences,
    listed as listed,
    percent as percent,
    signed as signed,
    some_names as some_names,
    times as times,
)

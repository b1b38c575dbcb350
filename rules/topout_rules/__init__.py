"""The climbing rules of Topout. Pure and typed: no screen, no files, no global dice."""

from functools import cache

from topout_rules import games as games
from topout_rules.autoplay import commands as _commands  # noqa: F401 (it declares next, auto and onward)
from topout_rules.core import (
    ADD_A_DIE as ADD_A_DIE,
    ANGLES as ANGLES,
    CONDITIONS as CONDITIONS,
    DANGERS as DANGERS,
    DOWN as DOWN,
    FEET as FEET,
    HOLDS as HOLDS,
    LET_FALL as LET_FALL,
    METRES as METRES,
    ROLL_AGAIN as ROLL_AGAIN,
    RULE_SETS as RULE_SETS,
    UNDER as UNDER,
    WHOEVER as WHOEVER,
    Answer as Answer,
    Cell as Cell,
    Check as Check,
    Clock as Clock,
    Command as Command,
    Condition as Condition,
    Cost as Cost,
    Creature as Creature,
    DamageNeeded as DamageNeeded,
    DecisionNeeded as DecisionNeeded,
    Dice as Dice,
    Effect as Effect,
    Entry as Entry,
    Event as Event,
    Fact as Fact,
    Failures as Failures,
    Field as Field,
    Foe as Foe,
    GameFiles as GameFiles,
    Half as Half,
    Hazard as Hazard,
    Kind as Kind,
    Means as Means,
    Outcome as Outcome,
    Question as Question,
    Reaction as Reaction,
    Refusal as Refusal,
    ResultNeeded as ResultNeeded,
    RollNeeded as RollNeeded,
    RuleSet as RuleSet,
    Scene as Scene,
    Section as Section,
    State as State,
    Table as Table,
    TableRoller as TableRoller,
    Unit as Unit,
    UnlikelyRoll as UnlikelyRoll,
    Values as Values,
    Wall as Wall,
    Way as Way,
    as_markdown_text as as_markdown_text,
    by_key as by_key,
    capitalised as capitalised,
    closed as closed,
    condensed as condensed,
    counted as counted,
    default_rules as default_rules,
    distinct as distinct,
    figure as figure,
    foe_part as foe_part,
    fold as fold,
    grouped as grouped,
    in_sentences as in_sentences,
    is_foregone as is_foregone,
    listed as listed,
    load_every_game as load_every_game,
    load_installed_games as load_installed_games,
    matches as matches,
    merged as merged,
    percent as percent,
    refusing_at as refusing_at,
    register as register,
    replace as replace,
    rules_called as rules_called,
    rules_of as rules_of,
    rules_or_default as rules_or_default,
    shown as shown,
    shown_length as shown_length,
    signed as signed,
    snap as snap,
    some_names as some_names,
    suggestion as suggestion,
    times as times,
    unless_refused as unless_refused,
    unregister as unregister,
    unused as unused,
    with_values as with_values,
)
from topout_rules.engine import (
    CAUSES as CAUSES,
    Action as Action,
    Cause as Cause,
    ClockFills as ClockFills,
    NamedCause as NamedCause,
    Odds as Odds,
    Step as Step,
    actions_of as actions_of,
    apply as apply,
    cause_of as cause_of,
    climb_check as climb_check,
    condition_effect as condition_effect,
    condition_name as condition_name,
    height_of as height_of,
    label_of as label_of,
    name_for_players as name_for_players,
    play as play,
    rock_ahead as rock_ahead,
    together_here as together_here,
    way_ahead as way_ahead,
)
from topout_rules.language import parse as parse
from topout_rules.play import Script as Script, start as start
from topout_rules.scene import read_scene as read_scene
from topout_rules.view import players_view as players_view, report as report


def read_game(text: str) -> RuleSet:
    """The game in a file's TOML. A scene can name it once it is registered."""
    from topout_rules.game_files import game_in

    return game_in(text)


def _game_held_as(source: str) -> RuleSet:
    from topout_rules.game_files import game_held_as

    return game_held_as(source)


GameFiles.held_as = cache(_game_held_as)

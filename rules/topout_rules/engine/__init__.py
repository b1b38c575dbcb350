"""The reducer, and all that an action can bring about: checks, blows, falls and sightings."""

from topout_rules.engine.acting import (
    hanging_from as hanging_from,
    has_partner_in_reach as has_partner_in_reach,
    holder_of as holder_of,
    partners_of as partners_of,
    require as require,
    untie as untie,
    why_down as why_down,
    why_forbidden as why_forbidden,
    why_not_act as why_not_act,
    why_out_of_reach as why_out_of_reach,
    why_unfit as why_unfit,
)
from topout_rules.engine.action import (
    Action as Action,
    Blank as Blank,
    FoeAction as FoeAction,
    HelpingAction as HelpingAction,
    Interruption as Interruption,
    Odds as Odds,
    SoloAction as SoloAction,
    actions_added_by as actions_added_by,
    actions_of as actions_of,
    interruptions_of as interruptions_of,
    provoked as provoked,
    shared as shared,
)
from topout_rules.engine.attacking import (
    attack_check as attack_check,
    land_attack as land_attack,
    roll_attack as roll_attack,
    stop_waiting as stop_waiting,
    strike as strike,
    why_not_attack as why_not_attack,
)
from topout_rules.engine.causes import (
    CAUSES as CAUSES,
    Cause as Cause,
    ClockFills as ClockFills,
    GoesDown as GoesDown,
    NamedCause as NamedCause,
    RoundCloses as RoundCloses,
    awaits as awaits,
    cause_of as cause_of,
    creature_called as creature_called,
    height_of as height_of,
    is_still_to_come as is_still_to_come,
    read_when as read_when,
    write_when as write_when,
)
from topout_rules.engine.checks import (
    as_climbed as as_climbed,
    as_it_comes as as_it_comes,
    can_slip_off as can_slip_off,
    climb_check as climb_check,
    climb_odds as climb_odds,
    climbs_rope as climbs_rope,
    hold_check as hold_check,
    hold_odds as hold_odds,
    must_hold_on as must_hold_on,
    on_next_roll as on_next_roll,
    on_the_rock as on_the_rock,
    rock_ahead as rock_ahead,
    skilled_climb_check as skilled_climb_check,
    slip_odds as slip_odds,
    way_ahead as way_ahead,
)
from topout_rules.engine.climbing import (
    CLIMBING as CLIMBING,
    Climbed as Climbed,
    at_risk_from_climb as at_risk_from_climb,
    climb as climb,
    climb_as_a_group as climb_as_a_group,
    climb_for_all as climb_for_all,
    conclude as conclude,
    destination as destination,
    goes_past as goes_past,
    group_can_succeed as group_can_succeed,
    group_odds as group_odds,
    party_beside as party_beside,
    pay_for as pay_for,
    roll_climb as roll_climb,
    slips_from as slips_from,
    successes_needed as successes_needed,
    take_way as take_way,
    together_here as together_here,
    why_not_climb as why_not_climb,
)
from topout_rules.engine.clocks import (
    Ticked as Ticked,
    put_clock as put_clock,
    running_clocks as running_clocks,
    tick as tick,
)
from topout_rules.engine.conditions import (
    age_conditions as age_conditions,
    counting as counting,
    fade_conditions as fade_conditions,
    feel_new_conditions as feel_new_conditions,
    has_had_turn as has_had_turn,
    stand_up as stand_up,
    without_prone as without_prone,
)
from topout_rules.engine.damage import (
    Caught as Caught,
    Died as Died,
    Fell as Fell,
    Hurt as Hurt,
    WentDown as WentDown,
    chance_fall_kills as chance_fall_kills,
    could_fall as could_fall,
    fall_cost as fall_cost,
    fall_dice as fall_dice,
    fall_risk as fall_risk,
    fall_words as fall_words,
    follow_change as follow_change,
    state_in_words as state_in_words,
    tell_fate as tell_fate,
    tell_move as tell_move,
    tell_moves as tell_moves,
    why_beyond_help as why_beyond_help,
)
from topout_rules.engine.edit_words import (
    announce as announce,
    as_a_phrase as as_a_phrase,
    changes as changes,
    condition_effect as condition_effect,
    condition_name as condition_name,
    used_here as used_here,
)
from topout_rules.engine.events import label_of as label_of
from topout_rules.engine.falls import (
    FLOAT as FLOAT,
    fall as fall,
    follow_harm as follow_harm,
    let_go_of_passengers as let_go_of_passengers,
    pick_up as pick_up,
    reaction_check as reaction_check,
    try_to_hold_on as try_to_hold_on,
)
from topout_rules.engine.hazards import (
    afflict as afflict,
    begin_roll as begin_roll,
    exposed_to as exposed_to,
    roll_skill as roll_skill,
    strike_after as strike_after,
    takes_damage as takes_damage,
    threatened_by as threatened_by,
)
from topout_rules.engine.reducer import (
    Step as Step,
    apply as apply,
    is_won as is_won,
    losses_of as losses_of,
    play as play,
)
from topout_rules.engine.settling import carry_out as carry_out, settle as settle
from topout_rules.engine.sightings import (
    Appeared as Appeared,
    lurking as lurking,
    name_foes_in_sight as name_foes_in_sight,
    name_for_players as name_for_players,
    recount_foes_if_preparing as recount_foes_if_preparing,
    reveal as reveal,
)
from topout_rules.engine.ways import leave_ended_ways as leave_ended_ways, ways_to_choose_from as ways_to_choose_from

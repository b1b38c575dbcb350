"""Playing on with nobody choosing: one driver, for Space, `auto`, `onward` and the forecast."""

from topout_rules.autoplay.commands import Onward as Onward, RollTheRest as RollTheRest
from topout_rules.autoplay.driver import (
    FORECAST as FORECAST,
    Driver as Driver,
    Policy as Policy,
    hidden_with_no_cue as hidden_with_no_cue,
    sensible_command as sensible_command,
)
from topout_rules.autoplay.sensible import (
    climb_or_wait as climb_or_wait,
    could_fix_rope as could_fix_rope,
    ending_past_foes as ending_past_foes,
    foe_to_hit as foe_to_hit,
    foes_all_wait as foes_all_wait,
    foes_in_sight as foes_in_sight,
    is_at_a_fork as is_at_a_fork,
    own_actions as own_actions,
    pace_of as pace_of,
    why_stuck as why_stuck,
)
from topout_rules.autoplay.space import PlayOn as PlayOn
from topout_rules.autoplay.waiting import planned_wait as planned_wait, rope_fixer as rope_fixer

"""Parts that more than one game is made of."""

from topout_rules.games.common.actions import Actions as Actions
from topout_rules.games.common.d20 import (
    ANGLE_DC as ANGLE_DC,
    ATHLETICS as ATHLETICS,
    DEAD as DEAD,
    LARGE_HOLDS as LARGE_HOLDS,
    SPEED as SPEED,
    D20Check as D20Check,
    D20Game as D20Game,
    D20Sheet as D20Sheet,
    besides_conditions as besides_conditions,
    d20_skills as d20_skills,
)
from topout_rules.games.common.metric import (
    FALL_FIELDS as FALL_FIELDS,
    TURN_SECONDS as TURN_SECONDS,
    MetricGame as MetricGame,
    MetricHouse as MetricHouse,
    MetricHouseT as MetricHouseT,
    Seconds as Seconds,
)
from topout_rules.games.common.total_check import (
    TotalCheck as TotalCheck,
    causes as causes,
    net as net,
    rock_target as rock_target,
    surface_slights as surface_slights,
    with_penalty as with_penalty,
)

"""The commands that every game shares. Each module here declares its own actions and verbs, and nothing lists them."""

from importlib import import_module
from pkgutil import iter_modules

from topout_rules.play.blows import Attack as Attack, Hide as Hide, Hit as Hit
from topout_rules.play.dying import FoughtForLife as FoughtForLife, RollForLife as RollForLife
from topout_rules.play.helping import (
    Haul as Haul,
    Hauled as Hauled,
    Heave as Heave,
    Rescue as Rescue,
    why_no_haul as why_no_haul,
    why_no_rescue as why_no_rescue,
)
from topout_rules.play.moving import TakeWay as TakeWay, is_free_to_choose as is_free_to_choose
from topout_rules.play.ropework import ROPE as ROPE, FixRope as FixRope
from topout_rules.play.roster import (
    AddClimber as AddClimber,
    AddFoe as AddFoe,
    Arrivals as Arrivals,
    Edit as Edit,
    MoveClimber as MoveClimber,
    Remove as Remove,
    SetInitiative as SetInitiative,
)
from topout_rules.play.rounds import (
    CloseRound as CloseRound,
    ForceHazard as ForceHazard,
    HazardCame as HazardCame,
    Open as Open,
    as_now_written as as_now_written,
    hazard_is_due as hazard_is_due,
    start as start,
    unopened as unopened,
)
from topout_rules.play.rulings import (
    EditHouse as EditHouse,
    EditScene as EditScene,
    Note as Note,
    PutCondition as PutCondition,
    Recover as Recover,
    Script as Script,
    SetDefence as SetDefence,
    condition_command as condition_command,
    recovered as recovered,
)
from topout_rules.play.stakes import (
    SKILL as SKILL,
    AddClock as AddClock,
    CallForChecks as CallForChecks,
    EditClock as EditClock,
    Finish as Finish,
    RemoveClock as RemoveClock,
    Say as Say,
    Tick as Tick,
    known_skills as known_skills,
)
from topout_rules.play.stunts import Act as Act, Try as Try, cost_of_failure as cost_of_failure, rehearsed as rehearsed
from topout_rules.play.turn import (
    Climb as Climb,
    EndTurn as EndTurn,
    FixLeadRope as FixLeadRope,
    Stand as Stand,
    Wait as Wait,
    WorkPast as WorkPast,
)
from topout_rules.play.wall_edits import (
    AddSection as AddSection,
    AddWay as AddWay,
    EditSection as EditSection,
    EditWay as EditWay,
    MoveSection as MoveSection,
    RemoveSection as RemoveSection,
    RemoveWay as RemoveWay,
)

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

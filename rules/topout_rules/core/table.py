"""The board with its game: what each creature can do, whose turn it is, and what they can still afford."""

from collections.abc import Collection
from functools import lru_cache
from math import inf
from typing import ClassVar, Literal

from msgspec import Struct

from topout_rules.core.board import Board
from topout_rules.core.checks import SUCCESS, Outcome
from topout_rules.core.conditions import Ability, means_prone
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.registry import rules_of
from topout_rules.core.rollers import Roller
from topout_rules.core.state import State
from topout_rules.core.units import snap
from topout_rules.core.wall import Section, direction_to
from topout_rules.refusal import Refusal

Position = Literal["ground", "ledge", "top", "climbing", "clinging", "flying", "perch"]


class Table(Board):
    """A board with its rules and its turn order. Commands change it, and questions are asked of it."""

    is_narrated = False
    """Its happenings will be put into words."""
    way_for_all: str | None = None
    """A forecast's what-if: every climber takes this way, wherever it starts."""
    in_event = False
    """An event is under way, so any that it sets off must wait for it."""
    event_work = 0
    """How much its events have done, in lines of a small scene."""
    out_of_turn: int | None = None
    """Somebody who is taking a free action on another's turn."""
    remembers = False
    """A forecast's, in a game whose `climbs_are_local`: see engine/local.py."""
    round_closed = False
    happenings_seen = 0
    heights_seen: object = None
    """With the two before, what has changed since the events' causes were last looked for."""

    def __init__(self, state: State, roller: Roller | None = None) -> None:
        self.rules = rules_of(state)
        self.turn_taken = False
        """A command has said whose turn it is."""
        super().__init__(state, roller)

    def refresh(self) -> None:
        super().refresh()
        self.bare: Table | None = None
        """For `bare_table` to keep."""
        self.party_influences = self.rules.party_influences(self)
        defences = [self.rules.defences[name] for name in self.state.defences]
        self.anchors_fail = any(defence.holds_no_anchor for defence in defences)
        self.needs_rope = any(defence.needs_rope for defence in defences)
        self.rope_helps = self.house.rope_helps and self.rules.surface_matters
        conditions = self.rules.conditions
        self.conditions_fade = conditions is not None and any(
            conditions.fading(one) for one in self.creatures.values() if one.conditions
        )
        self.anybody_carried = any(creature.carried_by is not None for creature in self.creatures.values())
        self.foes_have_cues = any(foe_part(foe).appears for foe in self.foes)
        self.order = [*self.climber_ids, *self.foe_ids]
        """Of turns: the highest initiative first, and then those with none, climbers before foes."""
        if scores := {who: -one.initiative for who, one in self.creatures.items() if one.initiative is not None}:
            foes_first = bool(self.rules.foes and self.rules.foes.win_ties)
            self.order.sort(key=lambda who: (0, scores[who], foes_first and who >= 0) if who in scores else (1, 0, 0))

    def passengers(self, carrier: Creature) -> list[Creature]:
        if not self.anybody_carried:
            return []
        return [climber for climber in self.climbers if climber.carried_by == carrier.id]

    def move(self, who: int, height: float) -> Creature:
        """Put a creature at a height, with whoever they carry."""
        creature = self.creatures[who]
        if height != creature.height:
            for moved in (*self.passengers(creature), creature):
                self.creatures[moved.id] = replace(moved, height=height, small_ledge=False)
        return self.creatures[who]

    def position(self, who: int) -> Position:
        creature = self[who]
        if self.on_wall(creature):
            return "climbing" if self.has_turn(creature) and who == self.active else "clinging"
        if not self.standing(creature):
            return "flying"
        if creature.height not in self.wall.footholds and not creature.small_ledge:
            return "flying" if self.can_fly(creature) else "perch"
        return "top" if creature.height == self.wall.top else "ledge" if creature.height else "ground"

    # What a creature's own state leaves it able to do

    def exhausted(self, creature: Creature) -> bool:
        return self.rules.exertion is not None and self.rules.exertion.is_exhausted(creature)

    def tire(self, who: int) -> None:
        if self.rules.exertion:
            self.rules.exertion.tire(self, who)

    def fit(self, creature: Creature) -> bool:
        return not (self.helpless(creature) or self.exhausted(creature))

    def forbidden_by(self, creature: Creature, ability: Ability) -> str:
        """The name of a condition that takes this away from them, if there is one."""
        conditions = self.rules.conditions
        return conditions.forbidding(creature, ability) if conditions and creature.conditions else ""

    def helpless(self, creature: Creature) -> bool:
        """Down, or as good as down: they hold neither the rock nor anybody else."""
        return creature.down or bool(creature.conditions and self.forbidden_by(creature, "hold on"))

    def can_fly(self, creature: Creature) -> bool:
        return super().can_fly(creature) and not self.forbidden_by(creature, "fly")

    def cannot_travel(self, creature: Creature) -> bool:
        """For a condition that holds them, or that keeps a flyer out of the air."""
        return bool(self.forbidden_by(creature, "move") or (creature.fly_speed and self.forbidden_by(creature, "fly")))

    def is_prone(self, creature: Creature) -> bool:
        return bool(creature.conditions and self.rules.conditions and any(map(means_prone, creature.conditions)))

    def must_stand_first(self, creature: Creature) -> bool:
        """They are Prone, in a game where standing up takes as long as a climb."""
        conditions = self.rules.conditions
        return self.is_prone(creature) and bool(conditions and conditions.climb_left_after_standing is None)

    def is_dying(self, creature: Creature) -> bool:
        dying = self.rules.dying
        return bool(dying and creature.down and not (creature.dead or creature.foe or dying.is_stable(creature)))

    def climb_distance(self, creature: Creature, outcome: Outcome = SUCCESS, direction: int | None = None) -> float:
        """Toward the goal, unless a direction is given."""
        if creature.climbs_freely:
            flight, direction = creature.fly_speed, direction or self.direction
            if flight and self.wall.section_at(creature.height, direction).rise:
                flight *= self.rules.flight_shares[direction]
            distance = self.rules.speed(creature, max(creature.climb_speed, flight))
        else:
            distance = (
                self.rules.distance(self, creature, outcome.grade or 1) if outcome.climbs is None else outcome.climbs
            )
        if creature.conditions and self.rules.conditions and self.is_prone(creature):
            return distance * (self.rules.conditions.climb_left_after_standing or 1)
        return distance

    def time_gone(self, creature: Creature) -> int:
        """What they have spent, and what their conditions take."""
        if self.forbidden_by(creature, "hold on"):
            return self.rules.turn.whole(self.house)
        conditions = self.rules.conditions
        lost = conditions.actions_lost(creature) if conditions else 0
        return conditions.less_actions(creature.spent, lost) if conditions and lost else creature.spent

    def can_attack_again(self, foe: Creature) -> bool:
        """As far as its conditions go. If they take actions, each attack needs one of those that are left."""
        conditions = self.rules.conditions
        if not (foe.conditions and conditions and (lost := conditions.actions_lost(foe))):
            return True
        spent = conditions.less_actions(foe.spent, lost + foe_part(foe).attacks_made)
        return self.rules.turn.after(self.house, spent, Cost.ACTION) is not None

    # Time

    def can_afford(self, creature: Creature, cost: Cost) -> bool:
        spent = self.time_gone(creature) if creature.conditions else creature.spent
        return not creature.turn_over and self.rules.turn.after(self.state.house, spent, cost) is not None

    def time_left(self, creature: Creature) -> str:
        has_time = self.can_afford(creature, Cost.CLIMB) if creature.conditions else not creature.turn_over
        return self.rules.turn.left(self.house, self.time_gone(creature)) if has_time else ""

    def spend(self, who: int, cost: Cost) -> Creature:
        """The creature acts, and holds the turn while they have time left."""
        creature, turn, house = self.creatures[who], self.rules.turn, self.state.house
        spent = turn.after(house, creature.spent, cost)
        if spent is None:
            raise Refusal(f"{creature.name} has no time left for that this round.")
        self.take_turn(creature)
        return self.change(who, spent=spent, turn_over=turn.after(house, spent, Cost.CLIMB) is None)

    def end_turn(self, who: int) -> Creature:
        return self.change(who, spent=self.rules.turn.whole(self.house), turn_over=True)

    def take_turn(self, creature: Creature) -> None:
        # The turn's moving would give a hidden foe away.
        if not (creature.foe and creature.foe.hidden) and creature.id != self.out_of_turn:
            if self.rules.reactions_return_with_turn and creature.id not in self.state.turns_begun:
                self.begin_turn(creature.id)
            self.turn_taken, run = True, self.state.attack_run
            if self.state.last != creature.id or run:
                self.state = replace(
                    self.state, last=creature.id, attack_run=run if run and run[0] == creature.id else None
                )

    def begin_turn(self, who: int | None) -> None:
        """Their turn starts, and those before them who have none are passed. With None, that is everybody."""
        if not self.rules.reactions_return_with_turn or who in self.state.turns_begun:
            return
        for other in self.order:
            if other == who:
                self.reach_turn(other)
                return
            if other not in self.state.turns_begun and (who is None or not self.has_turn(self.creatures[other])):
                self.reach_turn(other)

    def reach_turn(self, who: int) -> None:
        """One creature's turn starts or is passed, which happens once a round."""
        if self.rules.reactions_return_with_turn and who not in self.state.turns_begun:
            self.state = replace(self.state, turns_begun=(*self.state.turns_begun, who))
            if self.creatures[who].reacted:
                self.change(who, reacted=False)
            for ally in self.creatures.values():
                if ally.aid:
                    helpers = (None, *self.creatures.keys() - {who})
                    self.change(ally.id, aid=tuple(one for one in ally.aid if one.until_turn_of in helpers))

    def leave_turn_with(self, holder: int | None) -> None:
        if holder is not None and holder in self.creatures and self.active != holder and self.has_turn(self[holder]):
            self.state = replace(self.state, last=holder)

    # Whose turn

    def has_turn(self, creature: Creature) -> bool:
        if creature.foe is None:
            if creature.down:
                return not (creature.spent or creature.turn_over) and self.is_dying(creature)
            if creature.carried_by is not None:
                return creature.id in self.state.awake and self.fit(creature) and self.can_afford(creature, Cost.ACTION)
            if creature.height != self.goal_height:
                return self.can_afford(creature, Cost.CLIMB)
            return bool(self.foe_ids and self.foes_at_goal) and self.can_afford(creature, Cost.ACTION)
        foe = creature.foe
        if (
            foe.attacks_made >= foe.attacks
            or foe.hidden
            or foe.waits
            or creature.down
            or not self.can_afford(creature, Cost.CLIMB)
        ):
            return False
        if self.within_reach_of(creature):
            return self.can_attack_again(creature)
        if creature.conditions and self.cannot_travel(creature):
            return False
        return self.chase_direction(creature) is not None or self.way_to_quarry(creature) is not None

    @property
    def foes_at_goal(self) -> list[Creature]:
        """Those in sight, not down, and in arm's reach of it. They keep the climbers there in the turn order."""
        foes = []
        for who in self.foe_ids if self.state.ending is None else ():
            foe = self.creatures[who]
            if snap(abs(foe.height - self.goal_height)) <= self.rules.arms_reach and not (foe.hidden or foe.down):
                foes.append(foe)
        return foes

    def is_in_the_fight(self, creature: Creature) -> bool:
        return creature.height == self.goal_height and not (creature.foe or creature.down) and bool(self.foes_at_goal)

    @property
    def fighting(self) -> bool:
        return bool(self.foe_ids and self.foes_at_goal) and any(map(self.is_in_the_fight, self.climbers))

    @property
    def over(self) -> bool:
        """The climb is finished, and there is no fight at the goal, nor anybody dying. Or the GM has ended it."""
        if self.state.ending is not None:
            return True
        return self.finished and not self.fighting and not any(map(self.is_dying, self.climbers))

    @property
    def active(self) -> int | None:
        """The id of whoever's turn it is. It is worked out afresh, so that no edit of the party can skip anybody."""
        return self.next_up()

    def next_up(self, preferred: int | None = None, passed_over: Collection[int] = ()) -> int | None:
        """The preferred creature if it has a turn, else whoever acted last, else the first in the order."""
        creatures = self.creatures
        for who in (preferred, self.state.last, *self.order):
            creature = None if who is None else creatures.get(who)
            if creature and not creature.turn_over and who not in passed_over and self.has_turn(creature):
                return who
        return None

    @property
    def preparing(self) -> bool:
        """Nobody has acted yet, as far as the players know."""
        if self.in_event or self.round > 1 or self.state.last is not None or self.state.attack_run:
            return False
        return not any((one.spent or one.reacted) and not one.hidden for one in self.creatures.values())

    @property
    def still_to_attack(self) -> Creature | None:
        """Somebody at the goal with an action left, while a foe is in sight. Only one beside them gives them a turn."""
        if all(foe.hidden or foe.down for foe in self.foes):
            return None
        able = (self[who] for who in self.order if who >= 0 and self.can_afford(self[who], Cost.ACTION))
        return next((one for one in able if self.done(one) and not one.down and one.carried_by is None), None)

    @property
    def whoever_is_up(self) -> int:
        """The active creature's id. Between rounds, it is one who could still attack, or the first climber's."""
        active = self.active
        return (self.still_to_attack or self.climbers[0]).id if active is None else active

    # What a foe can do

    def within_reach_of(self, foe: Creature) -> list[Creature]:
        """The climbers whom it can attack."""
        part, climbers = foe_part(foe), []
        shoots = part.shoots
        for who in self.climber_ids:
            climber = self.creatures[who]
            if (shoots or self.reaches(foe, climber, part.reach)) and not climber.down:
                climbers.append(climber)
        return climbers

    def target_of(self, foe: Creature) -> Creature | None:
        """A climber whom it can attack: for choice in arm's reach, then short of the goal, then the nearest."""

        def rank(one: Creature) -> tuple[bool, bool, float]:
            is_far = not self.reaches(foe, one, self.rules.arms_reach)
            return is_far, one.height == self.goal_height, self.distance(foe, one)

        in_reach = self.within_reach_of(foe)
        return min(in_reach, key=rank) if len(in_reach) > 1 else next(iter(in_reach), None)

    def quarry_of(self, foe: Creature) -> Creature | None:
        """Whom a chaser goes after: the nearest who is not down."""
        quarry, nearest = None, inf
        for who in self.climber_ids:
            climber = self.creatures[who]
            if (distance := self.distance(foe, climber)) < nearest and not climber.down:
                quarry, nearest = climber, distance
        return quarry

    def way_to_quarry(self, foe: Creature) -> str | None:
        """The way that a chaser should change to, because its quarry is on it."""
        if not (self.state.wall.way_names and foe_part(foe).chases) or foe.fly_speed:
            return None
        quarry, section = self.quarry_of(foe), self.wall.section_at(foe.height, self.direction)
        if quarry is None or quarry.way == foe.way or not (way := section.way_called(quarry.way)):
            return None
        return way.name if self._can_climb(foe, section.along(way)) and not self.forbidden_by(foe, "move") else None

    def _can_climb(self, foe: Creature, rock: Section) -> bool:
        """On any of its ways. With targets withheld it always tries, or its lack of a turn would tell of them."""
        if foe.climbs_freely or self.state.hide_targets:
            return True
        if rock.ways:
            return any(self._can_climb(foe, one) for one in rock.rocks)
        on_rope = self.rope_helps and self.on_rope(foe) and foe.height != self.rope
        if self.remembers and self.bare:
            return self.bare._known_to_get_on(foe, rock, on_rope)
        return self._gets_on(foe, rock, on_rope)

    def _gets_on(self, foe: Creature, rock: Section, on_rope: bool) -> bool:
        check = self.rules.climb_check(self, foe, rock, on_rope, foe.conditions_on("climbs"))
        return replace(check, fail=fail).can_get_on if (fail := rock.fail or self.house.fail) else check.possible

    _known_to_get_on = lru_cache(maxsize=1024)(_gets_on)

    def chase_direction(self, foe: Creature) -> int | None:
        """The way that a chaser can climb toward its quarry, if there is one."""
        quarry = self.quarry_of(foe) if foe_part(foe).chases else None
        if quarry is None or quarry.height == foe.height:
            return None
        direction = direction_to(foe.height, quarry.height)
        if not self._can_climb(foe, self.rock_of(foe, direction)):
            return None
        return direction if self.climb_distance(foe) > 0 else None


class Command(Struct, frozen=True, tag="", forbid_unknown_fields=True):
    """Something done at the table. Creatures are named by id, and sections and hazards by their place, from 0.

    A save knows each kind by its `tag`, which must never change. A class with none is only a base for others.
    """

    is_edit: ClassVar[bool] = False
    """It is the GM's change to the scene. Before anybody has acted, the players get only its result."""

    def perform(self, table: Table) -> None:
        raise NotImplementedError


class Ruling(Command, frozen=True):
    """The GM's change to the scene, which no creature pays for."""

    is_edit = True

"""The working copy of a state, with its dice and the happenings so far. It is all of the scene that a game is shown."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic

from topout_rules.core.checks import Check, Judgement, Outcome, Result
from topout_rules.core.creatures import Creature, Influence, SheetT_co, foe_part
from topout_rules.core.dice import Dice
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Happening, Rerolled
from topout_rules.core.rollers import Roller
from topout_rules.core.state import HouseT_co, State
from topout_rules.core.units import snap
from topout_rules.core.wall import DOWN, UP, Section, Stretch

_NO_DICE = Roller("")


class Board(Generic[SheetT_co, HouseT_co]):
    """Nobody outside the engine sees one half-changed. Creatures are named by id."""

    def __init__(self, state: State[SheetT_co, HouseT_co], roller: Roller | None = None) -> None:
        self.state = replace(state, climbers=(), foes=())
        """All but the creatures, which change too often to be kept in tuples."""
        self.creatures = {creature.id: creature for creature in (*state.climbers, *state.foes)}
        self.climber_ids = [climber.id for climber in state.climbers]
        self.foe_ids = [foe.id for foe in state.foes]
        self.roller = roller or _NO_DICE
        self.happenings: list[Happening] = []
        self.refresh()

    def refresh(self) -> None:
        """Work out again what every check looks up. Only a GM's edit can change it."""
        self.wall, self.house = self.state.wall, self.state.house
        self.party_influences: tuple[Influence, ...] = ()
        """What helps every climber's climb checks."""
        self.direction = UP if self.state.goal == "top" else DOWN
        self.goal_height = self.wall.top if self.state.goal == "top" else 0.0

    def freeze(self, throws: int) -> State[SheetT_co, HouseT_co]:
        return replace(self.state, climbers=tuple(self.climbers), foes=tuple(self.foes), throws=throws)

    @property
    def rope(self) -> float | None:
        return self.state.rope

    @property
    def round(self) -> int:
        return self.state.round

    def __getitem__(self, who: int) -> Creature[SheetT_co]:
        return self.creatures[who]

    @property
    def climbers(self) -> list[Creature[SheetT_co]]:
        """In party order."""
        return [self.creatures[who] for who in self.climber_ids]

    @property
    def foes(self) -> list[Creature[SheetT_co]]:
        return [self.creatures[who] for who in self.foe_ids]

    @property
    def climbers_at_goal(self) -> list[Creature[SheetT_co]]:
        """Those who are not down."""
        goal, creatures = self.goal_height, self.creatures
        return [one for who in self.climber_ids if (one := creatures[who]).height == goal and not one.down]

    def record(self, happening: Happening) -> None:
        self.happenings.append(happening)

    def change(self, who: int, **values: Any) -> Creature[SheetT_co]:
        self.creatures[who] = creature = replace(self.creatures[who], **values)
        return creature

    def change_foe(self, who: int, **values: Any) -> Creature[SheetT_co]:
        return self.change(who, foe=replace(foe_part(self.creatures[who]), **values))

    def attempt(
        self,
        who: int,
        check: Check,
        purpose: str,
        by_degrees: bool = False,
        as_it_comes: Callable[[Outcome], Outcome] | None = None,
    ) -> Result:
        """Roll a creature's check, which spends whatever was waiting for their next roll.

        It goes `by_degrees` if a better success does more. `as_it_comes` is asked about each fall and slip.
        """
        creature = self.creatures[who]
        roll = self.roller.roll(check, creature, purpose, by_degrees)
        if roll.faces and check.dice.needs_sorting and not roll.stands_in:
            roll = check.dice.in_order(roll.groups)  # As the odds count them.
        named = check.as_named(roll.named) if isinstance(roll, Judgement) else None
        rolled = (
            self._with_added_dice(check, creature) if check.influences and check.added_dice and not named else check
        )
        if (creature.bonus or creature.aid) and check.dice.count and not check.is_flat:
            unspent = [one for one in (creature.bonus, *creature.aid) if one and one.on and one not in check.influences]
            bonus = creature.bonus if creature.bonus in unspent else None
            self.change(who, bonus=bonus, aid=tuple(one for one in creature.aid if one in unspent))
        more = None if named else check.second_roll
        second = more and self.roller.throw(more[1], creature.name, f"{more[0]} roll")

        def result_of(swayed: Check) -> Result:
            outcome = named or swayed.judged(roll, second.total if second else 0)
            if as_it_comes and (outcome.falls or outcome.slips):
                outcome = as_it_comes(outcome)
            return Result(swayed, roll, second, outcome, purpose)

        def is_saved_by(amount: int) -> bool:
            better = result_of(rolled.adding(amount)).outcome
            return not better.falls if result.outcome.falls else better.grade > 0

        if (result := result_of(rolled)).outcome.grade or not check.dice.count:
            return result
        if self.roller.rolls_again(creature, purpose, is_saved_by):
            self.record(Rerolled(creature, result))
            return self.attempt(who, check, purpose, by_degrees, as_it_comes)
        if die := self.roller.added_die(creature):
            influences = (*rolled.influences, Influence("an added die", die))
            return result_of(replace(rolled.adding(die), influences=influences))
        return result

    def _with_added_dice(self, check: Check, creature: Creature) -> Check:
        """Each influence's dice are rolled, and become a plain modifier."""
        influences = []
        for one in check.influences:
            if dice := one.dice:
                total = self.roller.throw(Dice(abs(dice.count), dice.sides), creature.name, one.name or "bonus").total
                amount = total if dice.count > 0 else -total
                check = check.adding(amount)
                influences.append(Influence(f"{one.name or 'the GM'} ({dice.signed})", amount))
            influences.append(replace(one, dice=None))
        return replace(check, influences=tuple(influences))

    def attacks_in_a_row(self, foe: Creature) -> int:
        """How many the foe has made since anybody else acted."""
        return self.state.attack_run[1] if self.state.attack_run and self.state.attack_run[0] == foe.id else 0

    def length(self, length: float) -> str:
        return self.wall.unit.spoken(length)

    def standing(self, creature: Creature) -> bool:
        """On the ground, the top, a ledge or, for a foe that does not chase, its perch."""
        if creature.height in self.state.wall.footholds or creature.small_ledge:
            return True
        if creature.carried_by is not None:
            return self.creatures[creature.carried_by].small_ledge
        return creature.foe is not None and not creature.foe.chases

    def on_wall(self, creature: Creature) -> bool:
        """Climbing or clinging: neither standing nor flying. A passenger is as their carrier is."""
        if creature.carried_by is not None:
            creature = self.creatures[creature.carried_by]
        return not (self.standing(creature) or (creature.fly_speed and self.can_fly(creature)))

    def can_fly(self, creature: Creature) -> bool:
        return creature.fly_speed > 0 and not creature.down

    def in_the_air(self, creature: Creature) -> bool:
        return self.can_fly(creature) and creature.height not in self.wall.footholds and not creature.small_ledge

    def on_rope(self, creature: Creature) -> bool:
        rope = self.state.rope
        return rope is not None and (creature.foe or creature).uses_rope and creature.height <= rope

    def tie_reaches(self, climber: Creature, other: Creature) -> bool:
        """Whether they are tied together, and near enough for that to matter."""
        tied = climber.tie is not None and climber.tie == other.tie and climber.id != other.id
        return tied and self.distance(climber, other) <= self.house.tie_length

    def distance(self, one: Creature, other: Creature) -> float:
        """Along the wall."""
        return snap(abs(one.height - other.height))

    def reaches(self, one: Creature, other: Creature, reach: float) -> bool:
        """With a hand or a weapon of that reach."""
        gap = abs(one.height - other.height)  # Most are too far for it to be worth snapping.
        return gap < reach + 1 and snap(gap) <= reach and not self.on_different_ways(one, other)

    def on_different_ways(self, one: Creature, other: Creature) -> bool:
        """Every way touches the ground, a ledge and the top."""
        if one.way == other.way or one.way is None or other.way is None:
            return False
        return self.wall.footholds.isdisjoint((one.height, other.height))

    def nearest_first(self, creature: Creature, among: Iterable[Creature]) -> list[Creature]:
        """The others among them. Those equally near keep their order."""
        return sorted((other for other in among if other.id != creature.id), key=partial(self.distance, creature))

    def section_of(self, creature: Creature) -> int:
        return self.state.wall.index_at(creature.height, self.direction)

    def rock_of(self, creature: Creature, direction: int | None = None) -> Section:
        """What they would climb next: toward the goal, unless a direction is given."""
        section = self.state.wall.section_at(creature.height, direction or self.direction)
        return section.along(section.way_called(creature.way)) if section.ways else section

    def stretch_of(self, creature: Creature, direction: int) -> Stretch | None:
        return self.state.wall.stretch_at(creature.height, direction, self.state.house.stages)

    def hard_move_of(self, creature: Creature, direction: int) -> float | None:
        """That of the section which they would climb, passed or not."""
        house, wall = self.state.house, self.state.wall
        return None if house.roll_each == "move" else house.hard_move(wall, wall.index_at(creature.height, direction))

    def done(self, climber: Creature) -> bool:
        return climber.height == self.goal_height or climber.down

    @property
    def finished(self) -> bool:
        if self.state.ending is not None:
            return True
        creatures = self.creatures
        for who in self.climber_ids:  # Not through `done`, since a forecast asks this most often.
            if creatures[who].height != self.goal_height and not creatures[who].down:
                return False
        return True

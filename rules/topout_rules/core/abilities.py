"""What a creature's own state leaves it able to do, under the rules of its game."""

from topout_rules.core.board import Board
from topout_rules.core.conditions import Ability, means_prone
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.game_parts import Cost
from topout_rules.core.rule_set import RuleSet


class Abilities(Board):
    """The part of a `Table` that knows of exhaustion, conditions and dying, and nothing of whose turn it is."""

    rules: RuleSet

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

    def climb_distance(self, creature: Creature, grade: int, direction: int | None = None) -> float:
        """Toward the goal, unless a direction is given."""
        if creature.climbs_freely:
            flight, direction = creature.fly_speed, direction or self.direction
            if flight and self.wall.section_at(creature.height, direction).rise:
                flight *= self.rules.flight_shares[direction]
            distance = self.rules.speed(creature, max(creature.climb_speed, flight))
        else:
            distance = self.rules.distance(self, creature, grade)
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

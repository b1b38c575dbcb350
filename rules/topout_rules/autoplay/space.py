"""What Space does: the obvious step, and then all that follows it with no roll, no choice and no news."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile

from topout_rules.autoplay.commands import Moment, has_gone_far_enough, matters, sum_up
from topout_rules.autoplay.driver import NEXT_ROLL_OR_CHOICE, Driver, Undecided, sensible_command
from topout_rules.autoplay.sensible import could_fix_rope, foe_to_hit, foes_in_sight, is_at_a_fork
from topout_rules.core import (
    Check,
    Command,
    Creature,
    Decision,
    Dice,
    Happening,
    Reaction,
    Roll,
    Roller,
    Table,
    is_foregone,
    replace,
)
from topout_rules.engine import Action, Climbed, EventCame, Fell, carry_out
from topout_rules.play import Climb, CloseRound, FixLeadRope, HazardCame, Stand, Wait

_MOST_ROUNDS_TOLD_IN_FULL = 3


class PlayOn(Command, frozen=True, tag="PlayOn"):
    """Only its first command has any rolls, so a typed total and a reroll are for that one alone."""

    preferred: int | None = None
    called: bool = False
    """A total has been typed."""
    climb: Climb | None = None
    """By the way that was chosen at a fork."""
    at_phones: tuple[int, ...] = ()
    """The climbers whose players take their own turns."""

    def first(self, table: Table) -> Command:
        """The one that the prompt shows."""
        return self._for_those_it_may(table, self.climb or sensible_command(table, self.preferred, self.called))

    def perform(self, table: Table) -> None:
        command, could_be_fixed = self.first(table), could_fix_rope(table)
        turn = command.actor(table) if isinstance(command, Action) else None
        seen, roller, driver = len(table.happenings), table.roller, Driver(table, NEXT_ROLL_OR_CHOICE)
        carry_out(table, command)
        start = round_began = Moment.of(table)
        table.roller, driver.tried = _NoRolls(f"{table.state.seed}/{table.round}/{turn}"), True
        with suppress(Undecided):
            while not (has_gone_far_enough(table, start) or any(map(_is_news, table.happenings[seen:]))):
                command, seen = self._for_those_it_may(table, driver.next_command()), len(table.happenings)
                has_a_rope_to_fix = not (table.state.lead or could_be_fixed) and could_fix_rope(table)
                if has_a_rope_to_fix or not self._goes_unasked(driver, command, turn):
                    break
                driver.take(command)
                round_began = Moment.of(table) if isinstance(command, CloseRound) else round_began
        table.roller = roller
        if table.round - start.round > _MOST_ROUNDS_TOLD_IN_FULL:
            sum_up(table, start, round_began, round_began)

    def _for_those_it_may(self, table: Table, command: Command) -> Command:
        """Several wait at once, but not where each turn is a press, and none whose player is at a phone."""
        if not isinstance(command, Wait):
            return command
        others = takewhile(lambda who: who not in self.at_phones, () if foes_in_sight(table) else command.others)
        return replace(command, others=tuple(others))

    def _goes_unasked(self, driver: Driver, command: Command, turn: int | None) -> bool:
        """It is tried on a copy, which raises `Undecided` if it comes to any roll, even an event's."""
        table, trial = driver.table, Table(driver.table.freeze(throws=0), _NoRolls(""))
        if isinstance(command, CloseRound):
            carry_out(trial, command)
            return driver.tried and not foes_in_sight(table)
        if not isinstance(command, Climb | Wait | FixLeadRope | Stand):
            return False
        actor = table[command.who]
        if foes_in_sight(table) and (actor.id != turn or foe_to_hit(table, actor)):
            return False
        carry_out(trial, command)
        plays_for = (who for who in self.at_phones if who == actor.id or trial[who].spent != table[who].spent)
        return not (isinstance(command, Climb) and is_at_a_fork(table, actor)) and next(plays_for, None) is None


class _NoRolls(Roller):
    """It makes only the checks that can go but one way."""

    def throw(self, dice: Dice, owner: str, purpose: str, is_damage: bool = False) -> Roll:
        if dice.count:
            raise Undecided(f"{owner}'s {purpose} is still to be rolled.")
        return super().throw(dice, owner, purpose)

    def roll(self, check: Check, creature: Creature, purpose: str, by_degrees: bool) -> Roll:
        if check.dice.count and not is_foregone(check, by_degrees):
            raise Undecided(f"{creature.name}'s {purpose} is still to be rolled.")
        return super().roll(check, creature, purpose, by_degrees)

    def choose(self, describe: Callable[[], Decision], free: Iterator[Reaction], worth_asking: bool) -> Reaction:
        raise Undecided("Somebody is falling.")


def _is_news(happening: Happening) -> bool:
    """An arrival is not, or each who follows up a rope would take a press. Nor is a fall into deep water."""
    if isinstance(happening, Fell) and happening.roll and not happening.damage:
        return False
    return isinstance(happening, EventCame | HazardCame) or (matters(happening) and not isinstance(happening, Climbed))

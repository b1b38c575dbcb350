"""The one driver that plays on: it says which command comes next, and takes it."""

from typing import Literal

from msgspec import Struct

from topout_rules.autoplay.sensible import (
    can_risk_it,
    climb_or_wait,
    ending_past_foes,
    foes_all_wait,
    foes_command,
    help_from_the_goal,
    own_action_first,
    trouble_of,
)
from topout_rules.autoplay.waiting import planned_wait, rope_fixer
from topout_rules.core import Command, Creature, Refusal, Table, foe_part, listed, replace
from topout_rules.engine import actions_added_by, interruptions_of, lurking, provoked, settle
from topout_rules.play import Attack, Climb, CloseRound, EndTurn, FixLeadRope, Hide, RollForLife, Wait

Handling = Literal["leave", "ask", "take"]
"""What the driver does about a choice that is the GM's. It leaves it and plays on, since the prompt has told the GM,
who had a key for it; or it stops to ask; or it takes the choice for them."""


class Policy(Struct, frozen=True):
    interruption: Handling
    """A foe could answer the next climb, as with a Counterattack. Taken, it does."""
    hidden_foe: Handling
    """One that has no cue could act. Taken, it comes out."""
    climber_in_trouble: Handling
    """They are stuck, or their climb may drop somebody from a tie. Left, the stuck end their turn. Taken, they wait,
    and risk a fall only if nobody else can do anything."""
    asks_only_of_news: bool = False
    """The GM has seen who is in trouble and who lies in wait, and has chosen to go on."""
    ends_the_scene: bool = True
    """Once the party is past foes that wait. A forecast has stopped by then."""


ONE_COMMAND = Policy("leave", "leave", "leave")
NEXT_ROLL_OR_CHOICE = Policy("ask", "ask", "ask")
REST_OF_THE_ROUND = Policy("ask", "leave", "ask")
ONWARD = Policy("take", "ask", "ask", asks_only_of_news=True)
FORECAST = Policy("take", "take", "take", ends_the_scene=False)


class Undecided(Refusal):
    """The policy leaves the next command to the GM."""


class Driver:
    def __init__(self, table: Table, policy: Policy) -> None:
        self.table, self.policy = table, policy
        self.tried = False
        """Somebody has done more than wait or attack in this round."""
        self.known: set[int] = set()
        """Those whom the GM is not asked about."""
        self._waiting: set[int] = set()
        self._foes_answer = policy.interruption != "leave" and bool(interruptions_of(table.rules))
        self._has_own_actions = any(kind.taken_by != "foes" for kind in actions_added_by(table.rules))
        self._risking = self._has_begun = False
        if policy.asks_only_of_news:
            in_trouble = (c for c in table.climbers if trouble_of(table, replace(c, spent=0, turn_over=False)))
            self.known = {creature.id for creature in (*in_trouble, *lurking(table))}

    def next_command(self, preferred: int | None = None) -> Command:
        """For the `preferred` creature, if it has a turn. Raises `Undecided`."""
        table = self.table
        if self.policy.ends_the_scene and table.finished and (ending := ending_past_foes(table)):
            return ending
        if table.state.lead and (fixer := rope_fixer(table)):
            return FixLeadRope(fixer.id)
        while True:
            who = table.next_up(preferred, self._waiting)
            if command := self._between_rounds() if who is None else self._command_for(table.creatures[who]):
                return command

    def take(self, command: Command) -> None:
        self.table.roller.begin_one_of_many()
        command.perform(self.table)
        self._has_begun = True
        settle(self.table)
        if type(command) is CloseRound:
            self.tried, self._risking, self._waiting = False, False, set()
        elif not self.tried and type(command) not in (EndTurn, Attack, Hide, Wait, FixLeadRope):
            self.tried = True

    def climb_or_wait(self, climber: Creature) -> Command:
        return climb_or_wait(self.table, climber)

    def _command_for(self, creature: Creature) -> Command | None:
        """None if they wait, with their turn still open."""
        table = self.table
        if creature.foe:
            return foes_command(table, creature)
        if creature.down:
            return self._roll_for_life(creature)
        if creature.height == table.goal_height:
            return self._in_the_fight(creature)
        if instead := (
            (self._has_own_actions and not creature.spent and own_action_first(table, creature))
            or ((table.state.lead or table.wall.keeps_together) and planned_wait(table, creature))
        ):
            return instead
        command = self.climb_or_wait(creature)
        asks = self.policy.climber_in_trouble == "ask" and creature.id not in self.known
        if asks and isinstance(command, Climb | EndTurn) and (trouble := trouble_of(table, creature)):
            raise Undecided(str(trouble), trouble.remedy)
        if type(command) is EndTurn and self.policy.climber_in_trouble == "take":
            if not (self._risking and can_risk_it(table, creature)):
                self._waiting.add(creature.id)
                return None
            command = Climb(creature.id, table.direction)
        return (self._interruption(creature) if self._foes_answer and type(command) is Climb else None) or command

    def _roll_for_life(self, climber: Creature) -> Command:
        """The prompt gives the chance that it kills, so a roll that may must be the first command that is taken."""
        roll = RollForLife(climber.id)
        if self.policy.climber_in_trouble == "ask" and self._has_begun and roll.chance_of_death(self.table):
            raise Undecided(f"{climber.name}'s next roll may kill, so it is yours to call for.")
        return roll

    def _in_the_fight(self, climber: Creature) -> Command | None:
        """A climber's attack is the player's to roll, so nobody makes it for them."""
        if foes_all_wait(self.table):
            return help_from_the_goal(self.table, [climber]) or EndTurn(climber.id)
        if self.policy.climber_in_trouble == "leave":
            return EndTurn(climber.id)
        if self.policy.asks_only_of_news and self.table.finished:
            raise Undecided(f"Only the fight is left, and it is {climber.name}'s turn.")
        self._waiting.add(climber.id)
        return None

    def _interruption(self, climber: Creature) -> Command | None:
        table, policy = self.table, self.policy
        if not (table.foe_ids and (answers := provoked(table, climber))):
            return None
        if policy.interruption == "ask":
            choice = f"{table[answers[0].foe].name} may {answers[0].title} {climber.name}"
            raise Undecided(f"{choice}, so this is yours to decide.", answers[0].name)
        for answer in answers:
            foe = foe_part(table[answer.foe])
            if not foe.hidden or (policy.hidden_foe == "take" and not foe.appears):
                return answer
        self._ask_of_hidden([table[answer.foe] for answer in answers])
        return None

    def _between_rounds(self) -> Command | None:
        """None if those who waited are to be asked again."""
        if not self.table.fighting and (help_ := help_from_the_goal(self.table)):
            return help_
        if self.table.foe_ids and self.policy.hidden_foe != "leave" and (hidden := hidden_with_no_cue(self.table)):
            if self.policy.hidden_foe == "take":
                return Hide(hidden[0].id)
            self._ask_of_hidden(hidden)
        if self._waiting and not (self.tried or self._risking):
            self._risking, self._waiting = True, set()
            return None
        return CloseRound()

    def _ask_of_hidden(self, foes: list[Creature]) -> None:
        if self.policy.hidden_foe == "ask" and (news := [foe for foe in foes if foe.id not in self.known]):
            raise Undecided(still_hidden(news))


def hidden_with_no_cue(table: Table) -> list[Creature]:
    """The foes that could act, and that only the GM can bring out."""
    cueless = [foe for foe in table.foes if foe.hidden and not foe_part(foe).appears]
    return cueless and [foe for foe in lurking(table) if foe in cueless]


def still_hidden(foes: list[Creature]) -> str:
    return f"Still hidden, {listed(foe.name for foe in foes)} could act now."


def sensible_command(table: Table, preferred: int | None = None, called: bool = False) -> Command:
    """The obvious step. A roll that a player has `called` out is a choice to climb, whatever the risk."""
    who = table.next_up(preferred)
    if called and who is not None and not (table[who].foe or table.done(table[who])):
        climb, fixer = Climb(who, table.direction), rope_fixer(table) if table.state.lead else None
        return FixLeadRope(fixer.id, climb) if fixer else climb
    return Driver(table, ONE_COMMAND).next_command(preferred)

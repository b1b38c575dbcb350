"""What a hazard or an event does: whom it threatens, the roll that avoids it, and the harm."""

from collections.abc import Sequence
from contextlib import nullcontext

from topout_rules.core import (
    UNDER,
    WHOEVER,
    Affected,
    Creature,
    Dice,
    Did,
    Effect,
    Entry,
    Event,
    Happening,
    Hazard,
    Result,
    Roll,
    Table,
    Voice,
    Wanted,
)
from topout_rules.engine.checks import skill_check
from topout_rules.engine.clocks import clock_called
from topout_rules.engine.foes import strike


class PenaltyRolled(Happening, frozen=True, gc=False):
    place = "follows"

    roll: Roll

    def tell(self, voice: Voice) -> Entry:
        return Entry("hazard", "", (f"Penalty {self.roll.total}: {self.roll.working()}",))


class RolledInSecret(Did, frozen=True, gc=False):
    place = "alone"


def is_in_section(table: Table, creature: Creature, section: int | None) -> bool:
    """A ledge at either end counts."""
    return section is None or table.section_of(creature) == section or table.wall.is_beside(creature.height, section)


def exposed_to(table: Table, hazard: Hazard) -> list[Creature]:
    party = [one for one in _within(table, hazard) if not _is_airborne(table, one)]
    return party if hazard.section is None else [climber for climber in party if not table.done(climber)]


def _is_airborne(table: Table, climber: Creature) -> bool:
    return bool(climber.fly_speed or (climber.carried_by is not None and table[climber.carried_by].fly_speed))


def _within(table: Table, hazard: Hazard) -> list[Creature]:
    way = hazard.way if isinstance(hazard, Event) else None
    return [
        climber
        for climber in table.climbers
        if way in (None, climber.way) and is_in_section(table, climber, hazard.section) and not climber.down
    ]


def threatened_by(table: Table, hazard: Hazard, set_off_by: Sequence[int] = ()) -> list[list[int]]:
    """For each effect. They are chosen before anybody falls, so that the leader stays the leader throughout."""

    def group(who: str) -> list[Creature]:
        if who == WHOEVER and set_off_by:
            return [table[one] for one in set_off_by if one in table.creatures]
        if who.startswith(UNDER):
            clock = clock_called(table, who.removeprefix(UNDER))
            return [climber for climber in _within(table, hazard) if clock and clock.covers(climber)]
        return _group(table, exposed_to(table, hazard), "wall" if who == WHOEVER else who)

    groups = {
        who: group(who) for who in dict.fromkeys(effect.who for effect in hazard.effects)
    }  # The dice choose once.
    return [[creature.id for creature in groups[effect.who]] for effect in hazard.effects]


def _group(table: Table, party: list[Creature], group: str) -> list[Creature]:
    if group == "everyone":
        return [climber for climber in party if not table.done(climber)]
    on_wall = [climber for climber in party if table.on_wall(climber)]
    if group == "wall" or not on_wall:
        return on_wall
    if group == "random":
        pick = table.roller.throw(Dice(1, len(on_wall)), "The GM", "choice of a climber").total if on_wall[1:] else 1
        return [on_wall[pick - 1]]
    leader = max(on_wall, key=lambda climber: (climber.height, climber.carried_by is None))
    if group == "leader":
        return [leader]
    return [climber for climber in party if climber is not leader and climber.height <= leader.height]


def afflict(table: Table, hazard: Hazard, threatened: Sequence[Sequence[int]]) -> set[int]:
    """Returns those whom it catches: everybody threatened who does not avoid it."""
    caught = set()
    for effect, targets in zip(hazard.effects, threatened, strict=True):
        penalty = 0
        if effect.penalty:
            penalty_roll = table.roller.throw(effect.penalty, hazard.name or "The event", "penalty")
            if targets and not _is_secret(hazard):
                table.record(PenaltyRolled(penalty_roll))
            penalty = max(0, penalty_roll.total)
        rolling = [who for who in targets if effect.roll != "none" and _rope(table, who, effect) != "immune"]
        for who in targets:
            if who in rolling:
                begin_roll(table, rolling[rolling.index(who) + 1 :], effect.roll, effect.target)
            if not table[who].down:
                caught |= {who} if _catches(table, hazard, effect, who, penalty) else set()
            elif effect.roll == "none":
                caught.add(who)
            else:
                table.roller.pass_over()
    return caught


def _is_secret(hazard: Hazard) -> bool:
    return isinstance(hazard, Event) and hazard.secret


def _rope(table: Table, who: int, effect: Effect) -> str:
    return effect.rope if table.on_rope(table.creatures[who]) else "no help"


def _catches(table: Table, hazard: Hazard, effect: Effect, who: int, penalty: int) -> bool:
    if (rope := _rope(table, who, effect)) == "immune":
        table.record(Affected(table[who], "is safe on the rope", "are safe on the rope"))
        return False
    result = None if effect.roll == "none" else _roll_to_avoid(table, hazard, effect, who)
    avoided, divisor = result is not None and result.outcome.grade > 0, 2 if rope == "half" else 1
    if not avoided:
        _hinder(table, who, effect, penalty, divisor)
    if effect.damage and takes_damage(table, result, effect.half):
        roll = table.roller.throw(effect.damage, table[who].name, "damage", is_damage=True)
        strike_after(table, who, roll.total // divisor, result, effect.half, roll)
    return not avoided


def _hinder(table: Table, who: int, effect: Effect, penalty: int, divisor: int) -> None:
    climber = table[who]
    if effect.ledge and table.on_wall(climber):
        table.change(who, small_ledge=True)
        table.record(Affected(climber, "finds a small ledge to stand on", "find small ledges to stand on"))
    if amounts := {key: amount // divisor for key, amount in effect.exertion if amount // divisor}:
        table.rules.require_hazards().tire(table, who, amounts)
    if share := penalty // divisor:
        table.change(who, penalty=climber.penalty + share)
        words = table.rules.penalty_words(share)
        hindrance = f"at {words} on the next climb" if words else "hampered a little"
        table.record(Affected(climber, f"is {hindrance}", f"are {hindrance}"))


def takes_damage(table: Table, result: Result | None, half: bool) -> bool:
    return not (result and result.outcome.grade) or (half and table.rules.damage_after_save(2, result.outcome) > 0)


def strike_after(table: Table, who: int, damage: int, result: Result | None, half: bool, roll: Roll) -> None:
    """For what is left of the damage after their roll to avoid it."""
    taken = table.rules.damage_after_save(damage, result.outcome) if result and half else damage
    strike(table, who, taken, roll, critical=result is not None and result.outcome.falls)


def begin_roll(table: Table, later: Sequence[int], skill: str, target: int | None) -> None:
    """Before one of several creatures rolls the same check, so that the table can be asked for all at once."""
    table.roller.begin_one_of_several(
        Wanted(table[who], skill_check(table, table[who], skill, target)) for who in later
    )


def roll_skill(table: Table, who: int, skill: str, target: int | None, by_degrees: bool) -> Result:
    creature, purpose = table[who], table.rules.skills.purpose(skill)
    result = table.attempt(who, skill_check(table, creature, skill, target), purpose, by_degrees)
    alone, together = ("passes", "pass") if result.outcome.grade else ("fails", "fail")
    table.record(Affected(creature, f"{alone} the {purpose}", f"{together} the {purpose}", result))
    return result


def _roll_to_avoid(table: Table, hazard: Hazard, effect: Effect, who: int) -> Result:
    skills, climber = table.rules.skills, table[who]
    is_event, secret = isinstance(hazard, Event), _is_secret(hazard)
    if not secret and (is_event or effect.half or not skills.is_save(effect.roll)):
        return roll_skill(table, who, effect.roll, effect.target, effect.half)
    # The players would see a bonus being spent, so a secret roll leaves it alone.
    roller = table.change(who, bonus=None, aid=()) if secret else climber
    check, purpose = skill_check(table, roller, effect.roll, effect.target), skills.purpose(effect.roll)
    with table.roller.in_secret() if secret else nullcontext():
        result = table.attempt(who, check, purpose)
    if secret:
        table.change(who, bonus=climber.bonus, aid=climber.aid)
        phrase = f"{'passes' if result.outcome.grade else 'fails'} a secret {purpose}"
        table.record(RolledInSecret(climber, phrase, "event", result=result, secret=True))
    else:
        alone, together = ("gets clear", "get clear") if result.outcome.grade else ("", "")
        table.record(Affected(climber, alone, together, result))
    return result

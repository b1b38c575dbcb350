"""A fall, and the things that can stop it: the rope, a piton, a tie, and a reaction, in that order."""

from collections import deque
from collections.abc import Collection, Iterator
from functools import partial

from topout_rules.core import (
    LET_FALL,
    NO_CHECK,
    PRONE,
    Check,
    Creature,
    Decision,
    Dice,
    Did,
    DidAside,
    FallOption,
    Influence,
    Outcome,
    OwnReaction,
    Question,
    Reaction,
    Refusal,
    Table,
    percent,
    replace,
)
from topout_rules.engine.acting import can_hold, holder_of, require, why_forbidden, why_out_of_reach, why_unfit
from topout_rules.engine.checks import hold_check, must_hold_on, on_a_save
from topout_rules.engine.damage import (
    AnchorFailed,
    Caught,
    FallCost,
    Fell,
    chance_fall_kills,
    fall_cost,
    fall_dice,
    fall_hurts,
    fall_words,
    falls_with,
    lay_prone,
    take_damage,
    tell_fate,
    tell_moves,
)

FLOAT = Reaction("float")
_IN_PASSING = Influence("catching", edge=-1)


def catch_check(table: Table, helper: Creature, faller: Creature) -> Check:
    return hold_check(table, helper, table.rock_of(faller), (_IN_PASSING,))


def caught_at(table: Table, helper: Creature, faller: Creature) -> float:
    """A helper who stands below brings the faller down to their footing, or to a ledge on the way."""
    if helper.height < faller.height and table.standing(helper):
        return max(helper.height, table.wall.landing_below(faller.height))
    return faller.height


def own_check(table: Table, faller: Creature, own: OwnReaction) -> Check:
    return own.check(table, faller, on_a_save(faller, *table.rules.skills.saves[:1]))


def why_not_react(table: Table, faller: Creature, reaction: Reaction, falling: Collection[int]) -> Refusal | None:
    if reaction == FLOAT:
        return None
    if reaction.helper is None:
        if faller.down:
            return Refusal(f"{faller.name} is down, and cannot {reaction.name}.")
        return _has_no_reaction(table, faller)
    helper = table[reaction.helper]
    if faller.foe:
        return Refusal(f"{faller.name} is a foe, and only an ally can be caught.")
    if helper.id in falling or helper.carried_by is not None:
        return Refusal(f"{helper.name} is {'falling' if helper.id in falling else 'being carried'}, and cannot catch.")
    if not helper.height:
        return Refusal(f"{helper.name} is on the ground, and cannot catch anybody from there.")
    return (
        why_unfit(table, helper, "catch") or why_out_of_reach(table, helper, faller) or _has_no_reaction(table, helper)
    )


def _has_no_reaction(table: Table, creature: Creature) -> Refusal | None:
    known = table.rules.conditions
    if known and (debt := known.unpaid(creature, creature.id in table.state.turns_begun)):
        return Refusal(f"{creature.name} is {debt}, and cannot act.", "condition")
    if not creature.reacted:
        return why_forbidden(table, creature, "act")
    until = "their next turn" if table.rules.reactions_return_with_turn else "the next round"
    return Refusal(f"{creature.name} has already used their reaction, which comes back with {until}.")


def fall_decision(
    table: Table, faller: Creature, damage: Dice | None, falling: Collection[int], critical: bool
) -> Decision:
    cost = fall_cost(table, faller, damage)
    stakes = drop = f"{table.length(table.wall.length_fallen(faller.height, cost.landing))}: {fall_words(table, cost)}"
    kills = chance_fall_kills(table, faller, cost, critical)
    if kills:
        stakes += f"; {percent(kills)} chance that it kills"
    if cost.goes_down and not faller.down and kills < 1:
        stakes += f"; {percent(cost.goes_down)} chance of dropping to 0 HP"
    for passenger in falls_with(table, faller)[1:]:
        if kills := chance_fall_kills(table, passenger, fall_cost(table, passenger, damage), False):
            stakes += f"; {percent(kills)} chance that it kills {passenger.name}"
    possible = (o for o in _options(table, faller, damage) if not why_not_react(table, faller, o.reaction, falling))
    options = sorted((option for option in possible if option.odds), key=lambda o: (o.reaction == FLOAT, -o.odds))
    return Decision(faller, f"{faller.name} is falling", stakes, tuple(options), drop)


def free_reactions(table: Table, faller: Creature, falling: Collection[int]) -> Iterator[Reaction]:
    """The faller's own that could work."""
    for own in table.rules.reactions:
        if not why_not_react(table, faller, Reaction(own.name), falling) and own_check(table, faller, own).possible:
            yield Reaction(own.name)


def _options(table: Table, faller: Creature, damage: Dice | None) -> Iterator[FallOption]:
    for own in table.rules.reactions:
        yield FallOption(Reaction(own.name), faller.id, own.label, own_check(table, faller, own))
    for helper in table.climbers:
        if helper.id != faller.id and not why_out_of_reach(table, helper, faller):
            caveat = "may fall too" if must_hold_on(table, helper) and fall_hurts(table, faller, damage) else ""
            below = caught_at(table, helper, faller) != faller.height
            label = f"{helper.name} catches{f' from {table.wall.spot(helper.height)}' if below else ''}"
            yield FallOption(Reaction("catch", helper.id), helper.id, label, catch_check(table, helper, faller), caveat)
    yield FallOption(FLOAT, faller.id, table.rules.words.float_, NO_CHECK, "lands unhurt")


_STANDING = Influence("standing", edge=1)


def fall(table: Table, who: int, critical: bool = False, damage: Dice | None = None) -> set[int]:
    """It is `critical` after their own critical failure, and `damage` takes the place of its own.

    Returns everybody who came off, caught or not.
    """
    return _Fall(table, who, critical, damage).run()


def try_to_hold_on(table: Table, who: int) -> Outcome:
    result = table.attempt(who, hold_check(table, table[who]), "hold check")
    if result.outcome.grade:
        table.record(DidAside(table[who], "holds on", "harm", result=result, facts=("held",)))
    else:
        table.record(DidAside(table[who], "comes off the wall", "harm", result=result))
    return result.outcome


def follow_harm(table: Table, before: Creature) -> None:
    """For a creature that is down after a blow or an edit. If it was not before, it loses its hold."""
    tell_fate(table, before)
    if before.down:
        return
    who, now = before.id, table[before.id]
    if now.carried_by is None and (table.on_wall(now) or table.in_the_air(replace(before, height=now.height))):
        fall(table, who)
    let_go_of_passengers(table, who)


def let_go_of_passengers(table: Table, who: int) -> None:
    if passengers := table.passengers(table[who]):
        for passenger in passengers:
            table.change(passenger.id, carried_by=None, small_ledge=table[who].small_ledge)
        drop_whoever_is_down(table)


def drop_whoever_is_down(table: Table) -> None:
    """Whoever is down or helpless stays on the wall only while the rope, their piton or a friend holds them.

    The unconscious are also Prone, and so they still are when they come round.
    """
    for creature in table.creatures.values():
        is_down = (creature.damage or creature.dead) and creature.down
        if not (is_down or creature.conditions or creature.hangs_from is not None):
            continue
        who, is_helpless = creature.id, table.helpless(creature)
        if is_helpless and (known := table.rules.conditions) and PRONE not in creature.conditions:
            felt = known.on(creature) if creature.foe else known.felt_by(creature)
            if any(rule.lays_prone for rule, _ in felt):
                creature = lay_prone(table, who)
        if is_helpless and table.on_wall(creature) and not _is_held_fast(table, creature):
            if holder_of(table, creature):
                continue
            if creature.hangs_from is not None:
                table.record(Did(creature, "is no longer held by the tie", "harm"))
            elif not creature.down:
                table.record(Did(creature, f"is {table.forbidden_by(creature, 'hold on')}, and cannot hold on", "harm"))
            fall(table, who)
            drop_whoever_is_down(table)  # That fall may have taken somebody's holder with it.
            return
        if is_helpless and table.anybody_carried and table.passengers(creature):
            let_go_of_passengers(table, who)
            return
        if creature.hangs_from is not None:
            table.change(who, hangs_from=None)


def _is_held_fast(table: Table, creature: Creature) -> bool:
    return table.on_rope(creature) or creature.carried_by is not None or (creature.piton or -1) >= creature.height


def pick_up(table: Table, who: int, carrier: Creature, phrase: str) -> None:
    """`phrase` goes between the carrier's name and theirs."""
    lifted = [table[who], *table.passengers(table[who])]
    for one in lifted:
        table.change(one.id, carried_by=carrier.id, height=carrier.height, small_ledge=carrier.small_ledge)
    table.anybody_carried = True
    table.record(Did(carrier, phrase, "help", other=table[who]))
    tell_moves(table, lifted)


class _Fall:
    """One creature's fall, and those of everybody whom it pulls off."""

    def __init__(self, table: Table, first: int, critical: bool, damage: Dice | None) -> None:
        self.table, self.waiting = table, deque([first])
        self.came_off, self.damage = {first}, {first: damage}
        self.critical = {first: critical}
        """For each who failed a check on the way, whether that was a critical failure."""

    def run(self) -> set[int]:
        table = self.table
        while self.waiting:
            who = self.waiting.popleft()
            table.change(who, carried_by=None, hangs_from=None)
            for faller in falls_with(table, table[who]):
                if not table.is_dying(faller):  # No fall spares them their roll.
                    table.end_turn(faller.id)
            try:
                self._fall(who)
            except Question as question:
                question.falling = question.falling or (who, *self.waiting)
                raise
        return self.came_off

    def _pull_off(self, who: int) -> None:
        if who not in self.came_off:
            self.came_off.add(who)
            self.waiting.append(who)

    def _fall(self, who: int) -> None:
        table = self.table
        if table.anchors_fail:
            self._tear_out_anchors(table[who])
        faller = table[who]
        cost = fall_cost(table, faller, self.damage.get(who))
        if cost.caught and table.on_rope(faller):
            table.record(Caught(faller, "The rope catches {}", "rope"))
        elif cost.caught:
            table.record(Caught(faller, "The piton holds {}", "piton"))
        elif not self._tie_holds(faller, partners := self._partners(faller)):
            self._react_or_land(who, cost, partners)

    def _tear_out_anchors(self, faller: Creature) -> None:
        table = self.table
        if table.on_rope(faller):
            for other in table.creatures.values() if fall_hurts(table, faller, self.damage.get(faller.id)) else ():
                if table.on_rope(other) and table.on_wall(other) and other.carried_by is None:
                    self._pull_off(other.id)
            table.state = replace(table.state, rope=None, anchors_failed=True)
            table.record(AnchorFailed(faller, "the rope"))
        if faller.piton is not None and faller.piton > table.wall.landing_below(faller.height):
            table.state = replace(table.state, anchors_failed=True)
            table.record(AnchorFailed(table.change(faller.id, piton=None), "the piton"))

    def _partners(self, faller: Creature) -> list[Creature]:
        """Those who can try to hold them, the nearest first."""
        if faller.tie is None:
            return []
        still_on = (climber for climber in self.table.climbers if climber.id not in self.came_off)
        partners = (climber for climber in still_on if can_hold(self.table, climber, faller))
        return self.table.nearest_first(faller, partners)

    def _tie_holds(self, faller: Creature, partners: list[Creature]) -> bool:
        table = self.table
        for partner in partners:
            standing = (_STANDING,) if table.standing(partner) else ()
            check = NO_CHECK if partner.climbs_freely else hold_check(table, partner, extra=standing)
            result = table.attempt(partner.id, check, "hold check")
            if result.outcome.grade:
                table.record(Caught(faller, "{helper} takes the weight and holds {}", result=result, other=partner))
                self._keep_hold(faller, partner)
                return True
            table.record(DidAside(partner, "cannot hold", "harm", other=faller, result=result))
            self.critical[partner.id] = result.outcome.falls
        return False

    def _react_or_land(self, who: int, cost: FallCost, partners: list[Creature]) -> None:
        """`partners` have failed to hold them, and go too unless the fall comes to no harm."""
        table = self.table
        hurts = cost.hurts or (table.anybody_carried and fall_hurts(table, table[who], self.damage.get(who)))
        hurts = hurts and not table[who].foe
        dragged = [partner.id for partner in partners] if hurts else []
        while True:
            faller, falling = table[who], self.came_off.union(dragged)
            decision = partial(
                fall_decision, table, faller, self.damage.get(who), falling, self.critical.get(who, False)
            )
            reaction = table.roller.choose(decision, free_reactions(table, faller, falling), hurts)
            if reaction != LET_FALL:
                require(why_not_react(table, faller, reaction, falling))
            if reaction in (LET_FALL, FLOAT):
                for partner in dragged if reaction == LET_FALL else ():
                    self._pull_off(partner)
                self._land(who, cost, floats=reaction == FLOAT or faller.floats)
                return
            if self._own(who, reaction.name) if reaction.helper is None else self._catch(who, reaction.helper):
                return

    def _own(self, who: int, name: str) -> bool:
        table = self.table
        own = next(reaction for reaction in table.rules.reactions if reaction.name == name)
        result = table.attempt(who, own_check(table, table[who], own), own.label)
        faller = table.change(who, reacted=True)
        if result.outcome.grade:
            table.record(Caught(faller, "{} finds a hold and stops", "reaction", result))
        else:
            table.record(DidAside(faller, "snatches at the rock, and misses", "harm", result=result))
        return result.outcome.grade > 0

    def _catch(self, who: int, helper_id: int) -> bool:
        table, faller = self.table, self.table[who]
        result = table.attempt(helper_id, catch_check(table, table[helper_id], faller), "catch")
        helper = table.change(helper_id, reacted=True)
        if result.outcome.grade:
            before = [faller, *table.passengers(faller)]
            if (height := caught_at(table, helper, faller)) != faller.height:
                table.move(who, height)
                table.change(who, small_ledge=helper.small_ledge and height == helper.height)
            table.record(Caught(table[who], "{helper} catches {}", result=result, other=helper))
            tell_moves(table, before)
            self._keep_hold(table[who], helper)
            return True
        table.record(DidAside(helper, "grabs for", "harm", other=faller, then=", and misses", result=result))
        if fall_hurts(table, faller, self.damage.get(who)) and must_hold_on(table, helper):
            hold = try_to_hold_on(table, helper_id)
            if not hold.grade:
                self.critical[helper_id] = hold.falls
                self._pull_off(helper_id)
        return False

    def _keep_hold(self, faller: Creature, holder: Creature) -> None:
        """Somebody who is down cannot take hold of the rock again."""
        table = self.table
        if not table.helpless(faller):
            return
        if why_out_of_reach(table, holder, faller):
            hanging = table.change(faller.id, hangs_from=holder.id)
            table.record(Did(hanging, "hangs from the tie, held by", "help", other=holder))
        else:
            pick_up(table, faller.id, holder, "now carries")

    def _land(self, who: int, cost: FallCost, floats: bool) -> None:
        table, start = self.table, self.table[who].height
        drop = table.wall.drop(start, cost.landing)
        for flyer in (passenger for passenger in table.passengers(table[who]) if table.can_fly(passenger)):
            table.record(
                DidAside(table.change(flyer.id, carried_by=None), f"stays in the air at {table.length(start)}", "help")
            )
        table.move(who, cost.landing)
        for before in (table[who], *table.passengers(table[who])):
            roll = None
            if not (floats or before.floats):
                dice = self.damage.get(who) or fall_dice(table, before, drop)
                roll = table.roller.throw(dice, before.name, "fall damage", is_damage=True)
            damage = max(0, roll.total - table.rules.fall_relief(before)) if roll else 0
            after = take_damage(table, before.id, damage, before.id == who and self.critical.get(who, False))
            if damage:
                after = lay_prone(table, before.id)
            table.record(
                Fell(after, start, drop, roll, damage, cost.onto_piton, bool(damage) and table.is_prone(after))
            )
            tell_fate(table, before)
        if table[who].down:
            let_go_of_passengers(table, who)

"""What a creature can do right now, each with its cost and odds: the answer to "what do they do?"."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from topout_rules import limits
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.game_parts import Cost
from topout_rules.core.odds import chance
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import DOWN, UP
from topout_rules.engine.acting import why_not_act
from topout_rules.engine.checks import climb_check, on_next_roll
from topout_rules.fields import numbers, readers
from topout_rules.play import helping, ropework
from topout_rules.play.attacks import Attack, attack_check, why_not_attack
from topout_rules.play.blows import Hit, LetGo, Struck, why_not_let_go
from topout_rules.play.roster import Edit
from topout_rules.play.rulings import Heal
from topout_rules.play.turn import Act, Climb, EndTurn, TakeAction, why_not_climb, why_not_take
from topout_rules.refusal import Refusal
from topout_rules.words import capitalised, figure, percent

_AMOUNT = "A number or dice."


class TypedOffer(Struct, frozen=True):
    """Something to type before there is a command."""

    question: str
    hint: str
    command: Callable[[str], Command]
    """Takes what was typed, or refuses it."""
    is_amount: bool = False
    """It is damage or healing, which rolls may follow."""
    usual: str = ""


class Offer(Struct, frozen=True):
    name: str
    """The same for every offer of one kind, such as "haul"."""
    title: str
    """For the kind, such as "Haul"."""
    command: Command | TypedOffer
    target: str = ""
    """Which of several offers of one kind this is: usually a name."""
    cost: str = ""
    odds: str = ""


_Candidates = Iterator[Offer | tuple[str, Refusal]]
"""Each is an offer, or the name of one with the reason that it cannot be made."""


def offers_for(table: Table, who: int) -> list[Offer]:
    """Only what the rules would accept. Offers of one kind stand together."""
    return [one for one in _Offers(table, table[who]).candidates() if isinstance(one, Offer)]


def offers_named(table: Table, who: int, name: str) -> list[Offer]:
    """Those of one kind. If there are none, it refuses with the reason."""
    creature = table[who]
    candidates = list(_Offers(table, creature).candidates())
    if offers := [one for one in candidates if isinstance(one, Offer) and one.name == name]:
        return offers
    reasons = (one[1] for one in candidates if isinstance(one, tuple) and one[0] == name)
    side = "a foe, and that is for a climber" if creature.foe else "a climber, and that is for a foe"
    raise next(reasons, Refusal(f"{creature.name} is {side}."))


class _Offers:
    def __init__(self, table: Table, creature: Creature) -> None:
        self.table, self.me, self.who = table, creature, creature.id
        others = (climber for climber in table.climbers if climber.id != creature.id)
        self.others = sorted(others, key=lambda other: abs(other.height - creature.height))

    def candidates(self) -> _Candidates:
        if self.me.foe:
            parts = [self.attacks(), self.moves(), self.as_a_foe()]
        else:
            parts = [self.moves(), self.hits(), self.help(), self.ropework(), self.powers()]
        for part in (*parts, self.the_rest()):
            yield from part

    def _offer(
        self,
        name: str,
        title: str,
        command: Command | TypedOffer,
        cost: Cost | None = None,
        check: Check | None = None,
        target: str = "",
    ) -> Offer:
        price = self.table.rules.turn.price(self.table.house, cost) if cost else ""
        odds = "" if check is None else percent(chance(check)) if check.dice.count else "no roll"
        return Offer(name, title, command, target, price or "free", odds)

    def _unless(self, reason: Refusal | str | None, offer: Offer) -> Offer | tuple[str, Refusal]:
        if not reason:
            return offer
        return offer.name, Refusal(reason) if isinstance(reason, str) else reason

    def moves(self) -> _Candidates:
        table, me = self.table, self.me
        for name, direction in (("climb", table.direction), ("retreat", -table.direction)):
            if not why_not_climb(table, me, direction):
                title = f"{'Fly' if me.fly_speed else 'Climb'} {'up' if direction == UP else 'down'}"
                yield self._offer(name, title, Climb(me.id, direction), Cost.CLIMB, climb_check(table, me, direction))
        for action in table.rules.actions:
            if not why_not_take(table, me, action) and action.is_useful(table, me):
                check, command = action.check(table, me, on_next_roll(me)), TakeAction(me.id, action.name)
                yield self._offer(action.name, capitalised(action.name), command, action.cost, check)

    def hits(self) -> _Candidates:
        table, me = self.table, self.me
        if refusal := why_not_act(table, me, Cost.ACTION, "attack"):
            yield "hit", refusal
            return
        foes = (foe for foe in table.foes if not (foe.down or foe.hidden))
        for foe in sorted(foes, key=lambda foe: abs(foe.height - me.height)):
            defence = f"{table.rules.words.defence} {foe.defence}"
            hint = f"{defence}. The damage, as a number or dice; 0 is a miss."
            hit = TypedOffer(f"{me.name} hits {foe.name} for:", hint, _hit(me.id, foe.id), is_amount=True)
            yield Offer("hit", "Attack", hit, foe.name, table.rules.turn.price(table.house, Cost.ACTION), defence)
        yield "hit", Refusal("There is no foe in sight to attack.")

    def attacks(self) -> _Candidates:
        table, me = self.table, self.me
        on_its_turn = table.active == me.id
        for climber in (climber for climber in self.others if not climber.down):
            if refusal := why_not_attack(table, me, climber):
                yield "attack", refusal
            else:
                attack, odds = Attack(me.id, climber.id, False, on_its_turn), chance(attack_check(table, me, climber))
                yield Offer("attack", "Attack", attack, climber.name, "an attack", percent(odds))
        yield "attack", Refusal("Every climber is down.")

    def help(self) -> _Candidates:
        table, me, who = self.table, self.me, self.who
        for other in self.others:
            if refusal := ropework.why_no_haul(table, other) or ropework.why_not_haul(table, me, other):
                yield "haul", refusal
            else:
                title, check = "Lower" if table.direction == DOWN else "Haul up", ropework.haul_check(table, me)
                yield self._offer("haul", title, ropework.Haul(other.id, who), Cost.TURN, check, other.name)
        for other in self.others:
            if not (helping.why_no_rescue(table, other) or helping.why_not_rescue(table, me, other)):
                check = helping.rescue_check(table, me, other)
                yield self._offer("rescue", "Rescue", helping.Rescue(other.id, who), Cost.TURN, check, other.name)
        aid_check = helping.aid_check(table, me)
        for other in self.others:
            aid = self._offer("aid", "Help", helping.Aid(other.id, who), Cost.ACTION, aid_check, other.name)
            yield self._unless(helping.why_not_aid(table, me, other), aid)
        for other in self.others:
            carry = self._offer("carry", "Pick up", helping.Carry(other.id, who), Cost.ACTION, None, other.name)
            yield self._unless(helping.why_not_carry(table, me, other), carry)
        for other in table.passengers(me):
            put = self._offer("setdown", "Set down", helping.SetDown(other.id), Cost.ACTION, None, other.name)
            yield self._unless(helping.why_not_set_down(table, other), put)
        yield "setdown", Refusal(f"{me.name} is carrying nobody.")
        yield from ((name, Refusal(f"{me.name} is the only climber.")) for name in ("haul", "aid", "carry"))

    def ropework(self) -> _Candidates:
        table, me = self.table, self.me
        if me.down:
            yield from ((name, self._is_down) for name in ("anchor", "tie", "untie"))
            return
        if me.height and (table.rope is None or table.rope < me.height):
            yield self._offer("rope", "Fix the rope here", ropework.FixRope(me.height))
        has_one = f"{me.name} already has a piton here." if me.piton == me.height else None
        piton = self._offer("anchor", "Set a piton", ropework.SetPiton(me.id), table.rules.piton_cost)
        yield self._unless(has_one or ropework.why_no_piton(table, me), piton)
        untied = [other for other in self.others if me.tie is None or other.tie != me.tie]
        if len(untied) > 1:
            yield self._offer("tie", "Tie on to", ropework.Tie(tuple(table.climber_ids)), target="everybody")
        for other in untied:
            yield self._offer("tie", "Tie on to", ropework.Tie((me.id, other.id)), target=other.name)
        yield "tie", Refusal(f"There is nobody left for {me.name} to tie on to.")
        is_loose = f"{me.name} is tied to nobody." if me.tie is None else None
        yield self._unless(is_loose, self._offer("untie", "Untie", ropework.Untie(me.id)))

    def powers(self) -> _Candidates:
        table, me, who = self.table, self.me, self.who
        is_down = self._is_down if me.down else None
        walking_speed = table.rules.walking_speed(me)
        usual = "" if walking_speed is None else figure(walking_speed)
        for key, kind in (("climb_speed", "climb"), ("fly_speed", "fly")):
            if getattr(me, key):
                yield self._offer(key, f"Lose the {kind} speed", Edit(who, {key: 0.0}))
            else:
                hint = f"In {table.wall.unit.plural}. A move then goes that far, with no roll."
                speed = TypedOffer(f"{me.name}'s {kind} speed:", hint, _speed(table, who, key), usual=usual)
                yield self._unless(is_down, self._offer(key, f"Gain a {kind} speed", speed))
        title = "Stop floating" if me.floats else f"Float: {table.rules.words.float_}"
        yield self._offer("float", title, Edit(who, {"floats": not me.floats}))

    def as_a_foe(self) -> _Candidates:
        me, who = self.me, self.who
        blow = TypedOffer(f"{me.name} is struck for:", _AMOUNT, lambda text: Struck(who, numbers.amount(text)), True)
        yield self._offer("struck", "Take damage", blow)
        yield self._offer("hide", "Appear" if me.hidden else "Hide", Edit(who, {"hidden": not me.hidden}))

    def the_rest(self) -> _Candidates:
        table, me, who = self.table, self.me, self.who
        deed = TypedOffer(f"{me.name}…", 'Such as "drinks a potion". Everybody reads it.', _act(who))
        other = self._offer("act", "Do something else", deed, Cost.ACTION)
        yield self._unless(why_not_act(table, me, Cost.ACTION, "act"), other)
        hint = f"{me.name} has taken {me.damage} damage. {_AMOUNT}"
        healing = TypedOffer(
            f"Heal {me.name} by:", hint, lambda text: Heal(who, numbers.amount(text)), True, str(me.damage)
        )
        yield self._unless(None if me.damage else f"{me.name} is unhurt.", self._offer("heal", "Be healed", healing))
        no_cut = "There is no rope to cut." if table.rope is None else self._is_down if me.down else None
        yield self._unless(no_cut, self._offer("cut", "Cut the rope", ropework.CutRope()))
        if not (me.down or why_not_let_go(table, me)):
            title = "Be knocked off" if me.foe else "Jump" if table.standing(me) else "Let go"
            yield self._offer("letgo", title, LetGo(who))
        if table.has_turn(me):
            yield self._offer("end", "End the turn", EndTurn(who))

    @property
    def _is_down(self) -> Refusal:
        return Refusal(f"{self.me.name} is down, and cannot act.")


def _hit(who: int, foe: int) -> Callable[[str], Command]:
    return lambda text: Hit(who, foe, numbers.amount(text))


def _act(who: int) -> Callable[[str], Command]:
    return lambda text: Act(who, readers.text(limits.TEXT, required=True)(text))


def _speed(table: Table, who: int, key: str) -> Callable[[str], Command]:
    return lambda text: Edit(who, {key: numbers.length(table.wall.unit)(text)})

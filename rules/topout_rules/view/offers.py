"""What a creature can do right now, each with its cost and odds: the answer to "what do they do?"."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from topout_rules.autoplay import sensible_command
from topout_rules.core import (
    NO_CHECK,
    Check,
    Command,
    Creature,
    Refusal,
    Table,
    capitalised,
    foe_part,
    replace,
    shown,
)
from topout_rules.engine import Action, Blank, Odds, actions_of
from topout_rules.play import EndTurn, Wait
from topout_rules.view.players import shows_targets


class Offer(Struct, frozen=True):
    """One use of an action, as plain data. `action_for` turns its id back into the action."""

    id: str
    who: int
    name: str
    """The action's, such as "haul"."""
    title: str
    target: str = ""
    """What tells it from the action's other uses: usually a name."""
    cost: str = ""
    chances: Odds | None = None
    """None where it has none, or the players may not know them."""
    on: int | None = None
    """Its target's id."""
    blank: Blank | None = None
    roll: str = ""
    """What its taker rolls, if anything."""
    risk: str = ""
    """Whom it may hurt, and how much."""
    working: tuple[str, ...] = ()
    """What helps or hinders the roll."""

    @property
    def odds(self) -> str:
        return str(self.chances or "")

    @property
    def requirement(self) -> str:
        return self.chances.requirement if self.chances else ""


_Reasons = list[tuple[int | None, Refusal]]
"""Each with the target of the use that it rules out."""


def offers_for(table: Table, who: int) -> list[Offer]:
    """Only what the rules would accept. The uses of one action stand together."""
    kinds = list(actions_of(table.rules).values())
    if table.is_in_the_fight(table[who]):
        kinds.sort(key=lambda kind: (kind.name != "hit", kind.name != "shove"))
    uses = (use for kind in kinds for use in _uses(table, table[who], kind, []))
    return [_offer(table, who, place, use) for place, use in uses if use.is_listed(table)]


def offers_named(table: Table, who: int, name: str) -> list[Offer]:
    """The uses of one action. If there are none, it refuses with the reason.

    Where its key asks who does it, they are the uses on this creature, or else by them, or else anybody's.
    """
    kind, reasons = actions_of(table.rules)[name], _Reasons()
    actors = [table[who], *(table.nearest_first(table[who], table.creatures.values()) if kind.key_asks_who else ())]
    offers = [_offer(table, actor.id, *use) for actor in actors for use in _uses(table, actor, kind, reasons)]
    if offers:
        return [one for one in offers if one.on == who] or [one for one in offers if one.who == who] or offers
    if reasons:
        raise min(reasons, key=lambda reason: (reason[0] != who, reason[0] is None))[1]
    side = "a foe, and that is for a climber" if table[who].foe else "a climber, and that is for a foe"
    raise Refusal("There are no foes.", "foes") if kind.key_asks_who else Refusal(f"{table[who].name} is {side}.")


def action_for(table: Table, offer_id: str, typed: str = "") -> Action:
    """The action that an offer at this table stood for. `typed` fills in its blank, if it has one."""
    for kind, creature in product(actions_of(table.rules).values(), table.creatures.values()):
        if offer_id.startswith(f"{kind.name} {creature.id} "):
            for place, use in _uses(table, creature, kind, []):
                if offer_id == f"{kind.name} {creature.id} {place}":
                    return use.filled_in(table, typed) if use.blank(table) else use
    raise Refusal(f"{shown(offer_id)} is not on offer now.")


def _uses(table: Table, creature: Creature, kind: type[Action], reasons: _Reasons) -> Iterator[tuple[int, Action]]:
    """Those that the rules would accept, each with its place among all. Why they refuse others goes in `reasons`."""
    if kind.taken_by not in ("anybody", "foes" if creature.foe else "climbers"):
        return
    try:
        for place, use in enumerate(kind.uses(table, creature)):
            if refusal := use.why_not(table):
                reasons.append((use.target, refusal))
            else:
                yield place, use
    except Refusal as refusal:
        reasons.append((None, refusal))


def _offer(table: Table, who: int, place: int, use: Action) -> Offer:
    return replace(offer_of(table, use, who), id=f"{use.name} {who} {place}")


def offer_of(table: Table, use: Action, who: int | None = None) -> Offer:
    """The players' copy has only stand-ins for a foe's stats and withheld targets, so no odds on those."""
    is_on_a_foe = table.state.for_players and use.target is not None and table[use.target].foe
    title, target = use.label(table)
    return replace(
        roll_offer(table, use.actor(table) if who is None else who, use.check(table) or NO_CHECK),
        name=use.name,
        title=title,
        target=target,
        cost=use.price(table),
        chances=use.odds(table) if shows_targets(table) and not is_on_a_foe else None,
        on=use.target,
        blank=use.blank(table),
        risk=use.risk(table),
    )


def roll_offer(table: Table, who: int, check: Check) -> Offer:
    """All that an offer says of its roll."""
    offer = Offer("", who, "", "", roll=check.with_its_skill())
    if not (shows_targets(table) and offer.roll) or check.is_secret:
        return offer
    causes = filter(None, map(table.rules.words.cause, check.influences))
    return replace(offer, chances=Odds.of(check), working=tuple(map(capitalised, causes)))


# What a player may do with their own climber. It is worked out on the players' copy, so it can tell them no secret.


def players_command(public: Table, who: int) -> Command | None:
    """The obvious command, if it is theirs. Anybody may go on to the next round, once this one is done."""
    if public.over:
        return None
    command = sensible_command(public)
    if not isinstance(command, Action):
        if not (fighter := public.still_to_attack):
            return command
        command = EndTurn(fighter.id)
    if command.actor(public) != who:
        return None
    return replace(command, others=()) if isinstance(command, Wait) else command


def players_offers(public: Table, who: int) -> list[Offer]:
    """On their turn, or between rounds, when those at the goal can help. None is a ruling."""
    if public.over or who not in public.climber_ids or public.active not in (who, None):
        return []
    kinds = actions_of(public.rules)
    return [offer for offer in offers_for(public, who) if not kinds[offer.name].is_edit]


def offered_action(table: Table, public: Table, offer: Offer, typed: str) -> Action:
    """What one of `players_offers` stands for at the real table, where a foe has another id."""
    action = action_for(public, offer.id, typed)
    if offer.on is None or not public[offer.on].foe:
        return action
    foe = next(foe for foe in table.foes if foe_part(foe).sighting == -offer.on)
    for real in offers_for(table, offer.who):
        if (real.name, real.on) == (offer.name, foe.id):
            return action_for(table, real.id, typed)
    raise Refusal(f"{public[offer.who].name} cannot do that now.")

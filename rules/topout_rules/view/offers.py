"""What a creature can do right now, each with its cost and odds: the answer to "what do they do?"."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.table import Table
from topout_rules.engine.action import Action, Blank, actions_of
from topout_rules.refusal import Refusal, shown


class Offer(Struct, frozen=True):
    """One use of an action, as plain data. `action_for` turns its id back into the action."""

    id: str
    who: int
    name: str
    """The action's, such as "haul"."""
    title: str
    target: str
    """What tells it from the action's other uses: usually a name."""
    cost: str
    odds: str
    on: int | None
    """Its target's id."""
    blank: Blank | None
    roll: str = ""
    """What its taker rolls, if anything."""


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
    words = (*use.label(table), use.price(table), use.odds(table))
    roll = check.with_its_skill() if (check := use.check(table)) else ""
    return Offer(f"{use.name} {who} {place}", who, use.name, *words, use.target, use.blank(table), roll)

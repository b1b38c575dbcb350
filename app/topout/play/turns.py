"""The actions of a turn, and of the foes who interrupt it."""

from msgspec.structs import replace

from topout.choices import Choice
from topout.play.deeds import deed
from topout.play.requests import Ask, Continue, Menu, Move, Request, Situation, menu_unless_single
from topout.play.rolls import ask_for
from topout.storage.records import Attempt
from topout_rules import Creature, Refusal, Table
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.autoplay.sensible import decision_needed, next_up, sensible_step, step_for
from topout_rules.core.odds import chance
from topout_rules.fields import numbers
from topout_rules.play.attacks import Attack, attack_check, provoked, why_not_attack
from topout_rules.play.blows import Struck
from topout_rules.play.helping import Rescue, rescue_check, why_no_rescue, why_not_rescue
from topout_rules.play.turn import Climb
from topout_rules.view.offers import TypedOffer
from topout_rules.words import percent


def next_step(now: Situation) -> Move:
    return Move(sensible_step(now.table, now.selected, called=bool(now.typed)))


def roll_next(now: Situation) -> Move:
    """The next step, with its first roll left to the app."""
    return next_step(now) if now.typed else replace(next_step(now), rolls=(None,))


def roll_the_rest(now: Situation) -> Continue:
    """The rest of the round, with no roll asked for."""
    return Continue(Attempt(RollTheRest()))


def onward(now: Situation) -> Move:
    if now.table.finished:
        raise Refusal("The climb is over, so there is nowhere to go on to.")
    return Move(Onward())


def undecided(table: Table) -> int | None:
    """The climber whose turn stops the rest of the round from being rolled."""
    who = table.active
    return who if who is not None and decision_needed(table, table[who], step_for(table, table[who])) else None


def climb(now: Situation, toward_goal: bool) -> Move:
    direction = now.table.direction
    return Move(Climb(now.selected, direction if toward_goal else -direction))


def struck(now: Situation) -> Ask:
    about = "A number or dice. Any further number is the roll that it calls for."
    question = f"{now.creature.name} is struck for:"
    return ask_for(now, TypedOffer(question, about, lambda text: Struck(now.selected, numbers.amount(text)), True))


def rescue(now: Situation) -> Request:
    table = now.table
    in_need = [climber for climber in table.climbers if not why_no_rescue(table, climber)]
    if not in_need:
        raise Refusal("Nobody needs a rescue: it is for a climber on the wall who is exhausted or down.")
    menus = (_helpers(table, climber) for climber in in_need if now.creature not in in_need or climber == now.creature)
    choices = [Choice[Request](name, menu) for name, menu in menus if menu.choices]
    if not choices:
        raise Refusal("A rescue takes a fit helper's whole turn, and nobody has one left this round.")
    return menu_unless_single("Rescue whom?", choices)


def _helpers(table: Table, climber: Creature) -> tuple[str, Menu]:
    choices: list[Choice[Request]] = []
    for helper in table.climbers:
        if not why_not_rescue(table, helper, climber):
            way = "hauls up" if helper.height == table.wall.top else "lowers"
            aside = f"at {table.length(helper.height)}, {way} · {percent(chance(rescue_check(table, helper, climber)))}"
            choices.append(Choice(helper.name, Move(Rescue(climber.id, helper.id)), aside))
    return climber.name, Menu(f"Who rescues {climber.name}?", choices)


def attack(now: Situation) -> Request:
    """With a foe selected, it asks whom. With a climber selected, it asks which foe."""
    table = now.table
    if now.creature.foe:
        return deed(now, "attack")
    if not table.foes:
        raise Refusal(f"There are no foes. {now.keys['foes']} adds one.")
    choices = [_attack_by(table, foe, now.climber) for foe in table.foes if not why_not_attack(table, foe, now.climber)]
    for foe in table.foes:
        # Between rounds the selection means little, so a foe in wait is offered whomever it can reach.
        target = table.target_of(foe) if table.active is None and not foe.down else None
        if target and why_not_attack(table, foe, now.climber):
            choices.append(replace(_attack_by(table, foe, target), label=f"{foe.name}, at {target.name} instead"))
    if not choices:
        nearest = min(table.foes, key=lambda foe: (foe.down, abs(foe.height - now.climber.height)))
        return Move(Attack(nearest.id, now.selected))  # The rules say why not.
    return menu_unless_single(f"Who attacks {now.climber.name}?", choices)


def counter(now: Situation) -> Request:
    table = now.table
    up = next_up(table, now.selected)
    climber = table[now.selected if up is None else up]
    if not (foes := provoked(table, climber)):
        raise Refusal(f"No melee foe with a Counterattack left is in reach of {climber.name}.")
    return menu_unless_single(f"Who attacks {climber.name}?", (_attack_by(table, foe, climber, True) for foe in foes))


def _attack_by(table: Table, foe: Creature, climber: Creature, counter: bool = False) -> Choice[Request]:
    aside = f"at {table.length(foe.height)} · {percent(chance(attack_check(table, foe, climber)))}"
    return Choice(foe.name, Move(Attack(foe.id, climber.id, counter)), aside)

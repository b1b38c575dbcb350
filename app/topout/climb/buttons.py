"""The buttons on a player's phone. Their words come from the players' copy of the climb."""

from collections.abc import Iterator

from msgspec.structs import replace

from topout.climb.intents import Intent, Next, Reply, Take
from topout.climb.phone_messages import Button, Controls
from topout.climb.questions import OpenQuestion
from topout_rules import DecisionNeeded, Question, RollNeeded, Table
from topout_rules.core.checks import Check
from topout_rules.core.log import condensed
from topout_rules.core.odds import chance
from topout_rules.core.questions import Option
from topout_rules.core.wall import UP
from topout_rules.engine.action import Action
from topout_rules.engine.reactions import FLOAT, reaction_check
from topout_rules.play.blows import Hit
from topout_rules.play.turn import Climb, EndTurn
from topout_rules.play.ways import TakeWay
from topout_rules.view.offers import Offer
from topout_rules.view.own_turn import players_offers, players_step
from topout_rules.view.players import public_log, shows_targets
from topout_rules.view.prompt import prompt_view
from topout_rules.view.surface import surface_view
from topout_rules.words import capitalised, listed, percent

_NEXT, _ROLL = "next", "roll"


def intent_for(button: Button, question: OpenQuestion | None, blank: str) -> Intent:
    if question is None:
        return Next() if button.id == _NEXT else Take(button.id, blank)
    return Reply(question.id, "" if button.id == _ROLL else button.id)


def on_their_turn(public: Table, who: int) -> Controls:
    step, offers = players_step(public, who), players_offers(public, who)
    ways = tuple(_offered(offer) for offer in offers if offer.name == TakeWay.name)
    more = tuple(_offered(offer) for offer in offers)
    if step is None:
        return Controls(more=more)
    if not isinstance(step, Action):
        onward = Button(_NEXT, f"Roll on to round {public.round + 1}")
        return Controls("round", f"Round {public.round} is done.", onward, more=more)
    prompt = prompt_view(public, None)
    main, working = _obvious(public, step, prompt.requirement), tuple(_working(public, step))
    if isinstance(step, EndTurn):
        attacks = tuple(_offered(offer) for offer in offers if offer.name == Hit.name and public.fighting)
        words = f"{public[who].name} {step.intention(public)}."
        return Controls("turn", words, Button(_NEXT, "Roll on: end the turn"), attacks, more)
    if not prompt.ways:
        return Controls("turn", prompt.time_left and f"Remaining: {prompt.time_left}", main, (), more, working)
    if likeliest := next((way.name for way in prompt.ways if way.is_likeliest), None):
        main = replace(main, label=f"{main.label} by {likeliest}")
    else:  # Which way it takes, and so which skill, would tell of the targets.
        main = replace(main, label=f"{main.label} the likeliest way", roll="")
    return Controls("turn", "Which way?", main, ways, tuple(one for one in more if one not in ways), working)


def for_a_roll(public: Table, wanted: list[RollNeeded], who: int) -> Controls:
    own = next((need for need in wanted if need.creature.id == who), None)
    if own is None:
        return Controls(words=f"Waiting for {listed(need.who for need in wanted)} to roll.")
    asked = own.for_players(not shows_targets(public))
    label = f"Roll your {own.purpose}"
    main = Button(_ROLL, label, odds=asked.requirement, roll=own.check.with_its_skill())
    return Controls("roll", _story(public, own), main, working=tuple(_causes(public, own.check)))


def in_a_fall(public: Table, need: DecisionNeeded, who: int) -> Controls:
    table, faller = Table(need.state), need.creature

    def button(way: Option) -> Button:
        check = reaction_check(table, faller, way.reaction)
        if way.reaction == FLOAT:
            return Button(f"{FLOAT.name} {who}", way.label, risk="Only if you have it: you land unhurt.")
        label = f"Roll: {way.label}" if way.reaction.helper is None else f"Roll to catch {faller.name}"
        odds = f"{check.requirement()} ({percent(chance(check))})".strip() if shows_targets(public) else ""
        risk = way.caveat and f"If you miss, you {way.caveat}."
        return Button(f"{way.reaction.name} {who}", label, "your reaction", odds, risk, check.with_its_skill())

    own = [
        way for way in need.choice.options if who == (faller.id if way.reaction.helper is None else way.reaction.helper)
    ]
    if not own and who != faller.id:
        return Controls()
    rolled = [button(way) for way in own if way.reaction != FLOAT]
    others = (*rolled[1:], *(button(way) for way in own if way.reaction == FLOAT))
    title = "You are falling" if who == faller.id else need.choice.title
    stakes = need.for_players(not shows_targets(public)).text
    return Controls("fall", f"{title}! {stakes}.", rolled[0] if rolled else None, others)


def _obvious(public: Table, step: Action, requirement: str) -> Button:
    check = step.check(public)
    roll = check.with_its_skill() if check else ""
    if isinstance(step, Climb):
        label = "Climb up" if step.direction == UP else "Climb down"
        certainty = "no roll" if not roll else "cannot fail" if shows_targets(public) else ""
        return Button(_NEXT, label, step.price(public), requirement or certainty, roll=roll)
    if roll:
        return Button(
            _NEXT, f"Roll: {' '.join(step.label(public))}".strip(), step.price(public), requirement, roll=roll
        )
    return Button(_NEXT, f"Roll on: {public[step.actor(public)].name} {step.intention(public)}")


def _offered(offer: Offer) -> Button:
    title = "Go by" if offer.title == TakeWay.title else offer.title
    button = Button(offer.id, f"{title} {offer.target}".strip(), offer.cost, offer.odds, roll=offer.roll)
    return replace(button, question=offer.blank.question, hint=offer.blank.hint) if offer.blank else button


def _working(public: Table, step: Action) -> Iterator[str]:
    check = step.check(public)
    if not (check and check.dice.count and shows_targets(public)):
        return
    if not isinstance(step, Climb):
        yield from _causes(public, check)
        return
    surface = surface_view(public, public[step.who])
    yield surface.target
    yield from _causes(public, check)
    yield from (f"{outcome.tip}: {outcome.text}" for outcome in surface.outcomes)


def _causes(public: Table, check: Check) -> Iterator[str]:
    causes = map(public.rules.words.cause, check.influences if shows_targets(public) else ())
    return map(capitalised, filter(None, causes))


def _story(public: Table, need: Question) -> str:
    told = [entry.sentence for entry in condensed(public_log(need.so_far, not shows_targets(public)))]
    return " ".join(list(filter(None, told))[-2:])

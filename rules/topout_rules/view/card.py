"""The card: whose turn it is, what they roll or choose, and what just happened.

It is made from the players' copy and the open question. Their terminal, their page and their phones only draw it.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.log import Entry
from topout_rules.core.questions import DecisionNeeded, Option, Question, RollNeeded
from topout_rules.core.table import Table
from topout_rules.core.wall import UP
from topout_rules.engine.action import Odds
from topout_rules.engine.checks import climb_check
from topout_rules.engine.climbing import why_not_climb
from topout_rules.engine.dying import state_in_words
from topout_rules.engine.reactions import FLOAT, reaction_check
from topout_rules.view.offers import Offer, roll_offer
from topout_rules.view.own_turn import players_offers
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import PromptView, way_choices
from topout_rules.words import capitalised, in_sentences, listed, some_names

NEXT, ROLL = "next", "roll"
"""The ids of two offers: the obvious step, and a roll that is asked for."""
Occasion = Literal["none", "turn", "roll", "fall", "round"]
Mood = Literal["", "yours", "later", "falling", "pause", "won", "lost"]
_CATCHERS_NAMED = 4


class Card(Struct, frozen=True):
    lead: str
    """Such as "Whose turn"."""
    name: str
    """Whom the table attends to, or else what."""
    task: str = ""
    requirement: str = ""
    """Such as "Needs 12 (72%)"."""
    needs: str = ""
    """That total alone."""
    who: int | None = None
    mood: Mood = ""
    brief: str = ""
    """The name in a word or two, where it is not one creature's."""
    aside: str = ""
    options: tuple[str, ...] = ()
    """The ways up, the ways to stop a fall, or each of several rolls."""
    footer: tuple[str, ...] = ()
    news: tuple[Entry, ...] = ()
    """What just happened, the weightiest first."""
    more_news: str = ""

    # The rest is only on a player's own card.

    call: str = ""
    """The words that bring them back to their phone, if they are wanted."""
    occasion: Occasion = "none"
    caption: str = ""
    """Why they are asked, or what they wait for."""
    main: Offer | None = None
    choices: tuple[Offer, ...] = ()


def card_of(public: Table, prompt: PromptView, questions: Sequence[Question] = (), me: int | None = None) -> Card:
    """For the whole table, or for the player of the climber `me`. `prompt` is that of the players' copy.

    `questions` is the open question, or each of several rolls that is still wanted.
    """
    if not questions and public.over:
        return _ending(public)
    if not questions:
        card = _turn(public, prompt, me)
    elif isinstance(questions[0], DecisionNeeded):
        card = _fall(public, questions[0], me)
    else:
        card = _rolls(public, [need for need in questions if isinstance(need, RollNeeded)], me)
    if questions and me in questions[0].falling:
        return replace(card, lead="You are falling", call="You are falling!")
    if me is None or card.mood in ("yours", "falling"):
        return card
    now = card.name if card.who is None else f"Now: {card.name}"
    ahead = _ahead(public, public[me])
    return replace(ahead, footer=(now, *card.footer), occasion=card.occasion, caption=card.caption, main=card.main)


def _ending(public: Table) -> Card:
    party, ending = public.climbers, public.state.ending
    dead, down = sum(one.dead for one in party), sum(one.down and not one.dead for one in party)
    losses = listed(f"{count} of {len(party)} {state}" for count, state in ((dead, "dead"), (down, "down")) if count)
    card = Card("The end", ending or "The climb is over", losses, mood="pause", brief="The end")
    if dead + down == len(party):
        return replace(card, mood="lost")
    if dead or any(one.height != public.goal_height for one in party):
        return card
    return replace(card, name=ending or f"Everyone is {public.wall.where(public.goal_height)}", mood="won")


def _turn(public: Table, prompt: PromptView, me: int | None) -> Card:
    following = _next_climber(public, prompt)
    words = following and ("You are the next climber" if following.id == me else f"Next climber: {following.name}")
    footer = (words,) if words else ()
    if prompt.who is None:
        card = Card("Between rounds", prompt.phrase, mood="pause", brief="GM", footer=footer)
        onward = Offer(NEXT, me or 0, "round", f"Roll on to round {public.round + 1}")
        return card if me is None else replace(card, occasion="round", caption=f"{prompt.phrase}.", main=onward)
    aside = prompt.time_left and f"{prompt.time_left} left"
    options = (
        *(f"{way.name}: {way.odds}" if way.odds else way.name for way in prompt.ways),
        *(in_sentences(f"{public[one.who].name}: {one.roll or 'no roll'}", one.requirement) for one in prompt.group),
    )
    card = Card("Whose turn", prompt.name, prompt.phrase, prompt.requirement, prompt.needs, prompt.who)
    card = replace(card, aside=aside, options=options, footer=footer)
    if me == prompt.who:
        return _with_choices(public, prompt, replace(card, lead="Your turn", mood="yours", call="Your turn"))
    if part := next((one for one in prompt.group if one.who == me), None):
        lead = f"Your part in {prompt.name}'s group check"
        return Card(lead, public[part.who].name, part.roll or "no roll", part.requirement, who=me, mood="yours")
    return card


def _with_choices(public: Table, prompt: PromptView, card: Card) -> Card:
    """The obvious step is the main one, unless the prompt opens a choice."""
    assert prompt.offer, "A climber's turn has its obvious step"
    main, opened = replace(prompt.offer, id=NEXT), "way" if prompt.ways else prompt.opens
    choices = [offer for offer in players_offers(public, main.who) if offer.name == opened] if opened else []
    if prompt.opens and choices:
        main, *choices = *choices, main
    elif prompt.ways:  # With targets withheld, the way that it takes, and so its skill, would tell of them.
        by = next((f"by {way.name}" for way in prompt.ways if way.is_likeliest), "")
        main = replace(main, target=by) if by else replace(main, target="the likeliest way", roll="")
    caption = (
        "Which way?" if prompt.ways else capitalised(card.aside) if main.roll else f"{prompt.name} {prompt.phrase}."
    )
    return replace(card, occasion="turn", caption=caption, main=main, choices=tuple(choices))


def _next_climber(public: Table, prompt: PromptView) -> Creature | None:
    """In this round or else the next. A foe's turn is not foretold."""
    now = {prompt.who, *(one.who for one in prompt.group)}
    party = [public[who] for who in public.order if not public[who].foe]
    waiting = (one for one in party if one.id not in now and public.has_turn(one))
    next_round = (one for one in party if public.has_turn(replace(one, spent=0, turn_over=False)))
    following = next(waiting, None) or next(next_round, None)
    return None if following is None or following.id in now else following


def _rolls(public: Table, wanted: Sequence[RollNeeded], me: int | None) -> Card:
    own = next((need for need in wanted if need.creature.id == me), None)
    card, names = _roll(public, own or wanted[0]), [need.who for need in wanted]
    if wanted[1:] and not own:
        rolls = (in_sentences(f"{one.lead}: {one.task}", one.requirement) for one in (_roll(public, n) for n in wanted))
        card = Card(f"Waiting for {len(wanted)} rolls", some_names(names, 4), who=card.who, options=tuple(rolls))
        card = replace(card, brief=f"{len(wanted)} rolls")
    if own:
        call = f"Roll now: {card.lead}"
        card = replace(card, mood="yours", call=call, occasion="roll", main=_offer_of(public, own))
    elif me is not None:
        card = replace(card, caption=f"Waiting for {listed(names)} to roll.")
    if fallers := [public[who].name for who in wanted[0].falling if who in public.climber_ids]:
        name, task = f"{listed(fallers)} {'are' if fallers[1:] else 'is'} falling", f"{card.lead}: {card.task}"
        return replace(card, lead="A roll in the fall", name=name, task=task, mood="falling", brief="Falling!")
    return replace(card, lead=card.call or card.lead)


def _roll(public: Table, need: RollNeeded) -> Card:
    requirement = _offer_of(public, need).requirement
    card = Card(f"{need.who}'s {need.purpose}", need.who, need.check.what_to_roll(), requirement, who=need.creature.id)
    return replace(card, needs=requirement and need.check.needs())


def _offer_of(public: Table, need: RollNeeded) -> Offer:
    return replace(roll_offer(public, need.creature.id, need.check), id=ROLL, title=f"Make your {need.purpose}")


def _fall(public: Table, need: DecisionNeeded, me: int | None) -> Card:
    choice, faller, with_odds = need.choice, need.creature.id, shows_targets(public)
    own = [way for way in choice.options if me == (faller if way.reaction.helper is None else way.reaction.helper)]
    crowd = [way for way in choice.options if way.reaction.helper is not None and way not in own][_CATCHERS_NAMED:]
    options = [way.in_words(with_odds) for way in dict.fromkeys([*own, *choice.options]) if way not in crowd]
    if crowd:
        options.append(f"{len(crowd)} more could catch")
    if need.miss:
        options.append(f"{need.miss.creature.name} may reroll that {need.miss.purpose}")
    stakes = choice.stakes if with_odds else choice.stakes_without_odds
    card = Card("Quick, before the fall", choice.title, stakes, who=faller, mood="falling", brief="Falling!")
    card = replace(card, options=tuple(options))
    if me is None or not own:
        return card
    offers = [_reaction(public, need, way, me) for way in own]
    main = offers.pop(0) if offers[0].roll else None
    caption = f"{'You are falling' if me == faller else choice.title}! {stakes}."
    call = f"{choice.title}: you could catch"
    return replace(card, call=call, occasion="fall", caption=caption, main=main, choices=tuple(offers))


def _reaction(public: Table, need: DecisionNeeded, way: Option, me: int) -> Offer:
    offer_id = f"{way.reaction.name} {me}"
    if way.reaction == FLOAT:
        return Offer(offer_id, me, FLOAT.name, way.label, risk="Only if you have it: you land unhurt.")
    roll = roll_offer(public, me, reaction_check(Table(need.state), need.creature, way.reaction))
    title = f"Roll: {way.label}" if way.reaction.helper is None else f"Roll to catch {need.who}"
    risk = way.caveat and f"If you miss, you {way.caveat}."
    return replace(roll, id=offer_id, title=title, cost="your reaction", risk=risk)


def _ahead(public: Table, climber: Creature) -> Card:
    """What lies ahead of a climber while somebody else is wanted."""

    def card(lead: str, task: str = "", odds: Odds | None = None) -> Card:
        return Card(lead, climber.name, task, odds.needs if odds else "", who=climber.id, mood="later")

    is_up = public.direction == UP
    lead = f"Your next {'climb' if is_up else 'descent'}"
    if public.is_dying(climber):
        return card("You are dying", f"{climber.name} {state_in_words(public, climber)}")
    if climber.carried_by is not None and not climber.dead:
        return card("You are carried", f"By {public[climber.carried_by].name}")
    if climber.down:
        return card("You are dead" if climber.dead else "You are down")
    if climber.height == public.goal_height:
        return card("You are at the top" if is_up else "You are on the ground")
    if refusal := why_not_climb(public, replace(climber, spent=0, turn_over=False), public.direction):
        return card(f"You cannot {'climb' if is_up else 'descend'} yet", str(refusal))
    if ways := way_choices(public, climber):
        return card(lead, f"Choose between {listed(way.name for way in ways)}")
    check = climb_check(public, climber, public.direction)
    return card(lead, check.what_to_roll(), Odds.of(check) if shows_targets(public) else None)

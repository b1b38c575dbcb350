"""The card: whose turn it is, what they roll or choose, and what just happened.

It is made from the players' copy and the open question. Their terminal, their page and their phones only draw it.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct

from topout_rules.core import (
    UP,
    Creature,
    DecisionNeeded,
    Entry,
    FallOption,
    Question,
    ResultNeeded,
    RollNeeded,
    Table,
    capitalised,
    in_sentences,
    listed,
    replace,
    some_names,
)
from topout_rules.engine import (
    FLOAT,
    Blank,
    climb_check,
    is_won,
    losses_of,
    state_in_words,
    way_ahead,
    why_not_climb,
)
from topout_rules.play import cost_of_failure
from topout_rules.view.offers import Offer, players_offers, roll_offer
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import PromptView, roll_to_come, way_choices

NEXT, ROLL = "next", "roll"
"""The ids of two offers: the obvious command, and a roll that is asked for."""
Occasion = Literal["none", "turn", "roll", "fall", "round"]
Mood = Literal["", "yours", "later", "falling", "pause", "won", "lost"]
_CATCHERS_NAMED, _MOST_ROLLS = 4, 6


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
    """The ways up, a fall's options, or each of several rolls."""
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
    match questions:
        case [DecisionNeeded() as need]:
            card = _fall(public, need, me)
        case [ResultNeeded() as need]:
            card = _which_result(need, me)
        case []:
            card = _turn(public, prompt, me)
        case _:
            card = _rolls(public, questions, me)
    if questions and me in questions[0].falling:
        return replace(card, lead="You are falling", call="You are falling!")
    if me is None or card.mood in ("yours", "falling"):
        return card
    lead, task, requirement = _ahead(public, public[me], () if questions else prompt.group)
    footer = (card.name if card.who is None else f"Now: {card.name}", *card.footer)
    ahead = Card(lead, public[me].name, task, requirement, who=me, mood="later", footer=footer)
    return replace(ahead, occasion=card.occasion, caption=card.caption, main=card.main)


def _ending(public: Table) -> Card:
    mood: Mood = "won" if is_won(public) else "lost" if all(one.down for one in public.climbers) else "pause"
    name = f"Everyone is {public.wall.where(public.goal_height)}" if is_won(public) else "The climb is over"
    return Card("The end", public.state.ending or name, losses_of(public), mood=mood, brief="The end")


def _turn(public: Table, prompt: PromptView, me: int | None) -> Card:
    footer = _who_is_next(public, prompt, me)
    if prompt.who is None:
        card = Card("Between rounds", prompt.phrase, mood="pause", brief="GM", footer=footer)
        onward = Offer(NEXT, me or 0, "round", f"Roll on to round {public.round + 1}")
        return card if me is None else replace(card, occasion="round", caption=f"{prompt.phrase}.", main=onward)
    ways = tuple(f"{way.target}: {way.odds}" if way.odds else way.target for way in prompt.ways)
    card = Card(
        "Your turn" if me == prompt.who else "Whose turn",
        prompt.name,
        prompt.phrase,
        prompt.requirement or prompt.outlook,
        prompt.needs,
        prompt.who,
        aside=prompt.time_left and f"{prompt.time_left} left",
        options=ways or _each_roll(public, prompt.group),
        footer=footer,
    )
    return _with_choices(public, prompt, card) if me == prompt.who else card


def _each_roll(public: Table, rolls: Sequence[Offer]) -> tuple[str, ...]:
    """A crowd is only named, and each of them has their roll on their own card."""
    if len(rolls) > _MOST_ROLLS:
        return (listed(public[one.who].name for one in rolls),)
    return tuple(in_sentences(f"{public[one.who].name} · {one.roll or 'no roll'}", one.requirement) for one in rolls)


def _with_choices(public: Table, prompt: PromptView, card: Card) -> Card:
    """The obvious command is the main one, unless the prompt opens a choice."""
    assert prompt.offer, "A climber's turn has its obvious command"
    main, opened = replace(prompt.offer, id=NEXT), "way" if prompt.ways else prompt.opens
    choices = [offer for offer in players_offers(public, main.who) if offer.name == opened] if opened else []
    if prompt.opens and choices:
        main, *choices = *choices, main
    elif prompt.ways:  # With targets withheld, the way that it takes, and so its skill, would tell of them.
        way = way_ahead(public, public[main.who], public.direction) if shows_targets(public) else None
        main = replace(main, target=f"by {way.name}") if way else replace(main, target="the likeliest way", roll="")
    caption = (
        "Which way?" if prompt.ways else capitalised(card.aside) if main.roll else f"{prompt.name} {prompt.phrase}."
    )
    return replace(
        card, mood="yours", call=card.lead, occasion="turn", caption=caption, main=main, choices=tuple(choices)
    )


def _who_is_next(public: Table, prompt: PromptView, me: int | None) -> tuple[str, ...]:
    """The climber who is, in this round or else the next. A foe's turn is not foretold."""
    now = {prompt.who, *(one.who for one in prompt.group)}
    party = [public[who] for who in public.order if not public[who].foe]
    waiting = (one for one in party if one.id not in now and public.has_turn(one))
    next_round = (one for one in party if public.has_turn(replace(one, spent=0, turn_over=False)))
    if (following := next(chain(waiting, next_round), None)) is None or following.id in now:
        return ()
    return ("You are the next climber" if following.id == me else f"Next climber: {following.name}",)


def _rolls(public: Table, wanted: Sequence[Question], me: int | None) -> Card:
    """Of several that are wanted at once, a player is shown their own."""
    need, names = next((one for one in wanted if one.creature.id == me), wanted[0]), [one.who for one in wanted]
    card = _roll(public, need)
    if need.creature.id == me:
        card = replace(card, mood="yours", call=f"Roll now: {card.lead}", occasion="roll")
    elif wanted[1:]:
        lead, rolls = f"Waiting for {len(wanted)} rolls", [roll for one in wanted if (roll := _roll(public, one).main)]
        card = Card(
            lead,
            some_names(names, 4),
            task=capitalised(need.purpose) if isinstance(need, RollNeeded) else "",
            who=card.who,
            brief=f"{len(wanted)} rolls",
            options=_each_roll(public, rolls),
        )
    if not card.call:
        card = replace(card, caption=f"Waiting for {listed(names)} to roll.", main=None)
    if fallers := [public[who].name for who in need.falling if who in public.climber_ids]:
        name, task = f"{listed(fallers)} {'are' if fallers[1:] else 'is'} falling", f"{card.lead}: {card.task}"
        return replace(card, lead="A roll in the fall", name=name, task=task, mood="falling", brief="Falling!")
    return replace(card, lead=card.call or card.lead)


def _roll(public: Table, need: Question) -> Card:
    who = need.creature.id
    if not isinstance(need, RollNeeded):
        main = Offer(ROLL, who, "hit", "Deal the damage", blank=Blank("Your damage:", "A number or dice."))
        return Card(f"{need.who}'s damage", need.who, "has hit, and rolls the damage", who=who, main=main)
    risk = cost_of_failure(public, who, need.if_failed)
    main = replace(roll_offer(public, who, need.check), id=ROLL, title=f"Make your {need.purpose}", risk=risk)
    lead, needs = f"{need.who}'s {need.purpose}", main.requirement and need.check.needs()
    return Card(
        lead,
        need.who,
        need.check.what_to_roll(),
        main.requirement,
        needs,
        who,
        options=(risk,) if risk else (),
        main=main,
    )


def _which_result(need: ResultNeeded, me: int | None) -> Card:
    who = need.creature.id
    offers = tuple(Offer(key, who, "result", capitalised(result.name)) for key, result in need.results.items())
    card = Card("Which result?", need.who, need.title, who=who, options=tuple(offer.title for offer in offers))
    if me != who:
        return replace(card, caption=f"Waiting for {need.who}'s result.")
    return replace(card, mood="yours", call=card.lead, occasion="roll", caption=need.title, choices=offers)


def _fall(public: Table, need: DecisionNeeded, me: int | None) -> Card:
    choice, faller, with_odds = need.choice, need.creature.id, shows_targets(public)
    own = [option for option in choice.options if option.who == me]
    crowd = [one for one in choice.options if one.reaction.helper is not None and one not in own][_CATCHERS_NAMED:]
    spells = [option for option in choice.options if option.reaction == FLOAT]
    named = (option for option in dict.fromkeys([*own, *choice.options]) if option not in (*crowd, *spells))
    miss, reroll = need.miss, public.rules.words.reroll
    options = (
        *(option.in_words(with_odds) for option in named),
        *([f"{len(crowd)} more could catch"] if crowd else []),
        *(f"If somebody has it: {option.in_words(False)}" for option in spells),
        *([f"If {miss.creature.name} has it: {reroll} (for that {miss.purpose})"] if miss else []),
    )
    stakes = choice.stakes if with_odds else choice.stakes_without_odds
    card = Card(
        "Quick, before the fall",
        choice.title,
        stakes,
        who=faller,
        mood="falling",
        brief="Falling!",
        options=options,
    )
    if not own:
        return card
    offers = [_reaction(public, need, option) for option in own]
    main = offers.pop(0) if offers[0].roll else None
    caption = f"{'You are falling' if me == faller else choice.title}! {stakes}."
    call = f"{choice.title}: you could catch"
    return replace(card, call=call, occasion="fall", caption=caption, main=main, choices=tuple(offers))


def _reaction(public: Table, need: DecisionNeeded, option: FallOption) -> Offer:
    if option.reaction == FLOAT:
        return Offer(option.id, option.who, FLOAT.name, option.label, risk="Only if you have it: you land unhurt.")
    roll = roll_offer(public, option.who, option.check)
    title = f"Roll: {option.label}" if option.reaction.helper is None else f"Roll to catch {need.who}"
    risk = option.caveat and f"If you miss, you {option.caveat}."
    return replace(roll, id=option.id, title=title, cost="your reaction", risk=risk)


def _ahead(public: Table, climber: Creature, group: Sequence[Offer]) -> tuple[str, str, str]:
    """The lead, the task and the requirement that lie ahead of a climber while somebody else is wanted."""
    is_up = public.direction == UP
    lead = f"Your next {'climb' if is_up else 'descent'}"
    if part := next((one for one in group if one.who == climber.id), None):
        return "Your part in the group check", part.roll or "no roll", part.requirement
    if public.is_dying(climber):
        return "You are dying", f"{climber.name} {state_in_words(public, climber)}", ""
    if climber.carried_by is not None and not climber.dead:
        return "You are carried", f"By {public[climber.carried_by].name}", ""
    if public.done(climber):
        return (
            f"You are {'dead' if climber.dead else 'down' if climber.down else public.wall.where(climber.height)}",
            "",
            "",
        )
    if refusal := why_not_climb(public, replace(climber, spent=0, turn_over=False), public.direction):
        return f"You cannot {'climb' if is_up else 'descend'} yet", str(refusal), ""
    if ways := way_choices(public, climber):
        return lead, f"Choose between {listed(way.target for way in ways)}", ""
    there, place = roll_to_come(public, climber)
    check = climb_check(public, there, public.direction)
    return (
        f"Your next roll,{place}" if place else lead,
        check.what_to_roll(),
        check.requirement() if shows_targets(public) else "",
    )

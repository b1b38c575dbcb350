"""The rock in front of a creature, what each part of it does to the roll, and what that roll may bring."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from topout_rules.autoplay import foes_in_sight, sensible_command
from topout_rules.core import (
    FAILURE,
    FALL,
    NO_CHECK,
    Cell,
    Check,
    Creature,
    House,
    Influence,
    Outcome,
    RuleSet,
    Section,
    Table,
    Tone,
    capitalised,
    grouped,
    in_sentences,
    outcome_odds,
    percent,
    replace,
    signed,
)
from topout_rules.engine import (
    Action,
    as_climbed,
    as_it_comes,
    attack_check,
    climb_check,
    climbs_rope,
    destination,
    falls_from,
    hold_odds,
    next_roll,
    rock_check,
    slips_to,
    together_here,
    way_ahead,
)
from topout_rules.play import Climb, Hit, RollForLife
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import PromptView
from topout_rules.view.shapes import Surface, Term, TermKind


def surface_view(table: Table, creature: Creature, prompt: PromptView | None = None) -> Surface:
    rules, index = table.rules, table.section_of(creature)
    if not shows_targets(table) or (creature.foe and table.state.for_players):
        return Surface(index, rules.surface_matters, creature.way)
    likeliest = None if creature.foe else way_ahead(table, creature, table.direction)
    way, section = likeliest.name if likeliest else creature.way, table.wall.sections[index]
    roll = (prompt and _roll_at_the_prompt(table, creature, prompt)) or _next_roll(table, creature)
    terms, target = _target(table, section.along(section.way_called(way)), roll)
    holds = hold_odds(table, creature)
    exposed = rules.words.exposed * bool(roll.climber and not creature.foe and foes_in_sight(table))
    if_struck = "" if holds is None else f"If struck, {percent(holds)} to hold on"
    notes = tuple(filter(None, (if_struck, exposed, roll.check.explained())))
    return Surface(index, rules.surface_matters, way, terms, target, roll.heading, roll.outcomes, notes)


# The target


def _target(table: Table, rock: Section, roll: "_Roll") -> tuple[tuple[Term, ...], Cell]:
    """If the roll is no climb, it is the bare rock's, unless the game's targets are the creatures' own scores."""
    rules, house, direction, climber = table.rules, table.house, table.direction, roll.climber
    check = rock_check(table, climber, direction) if climber else roll.check
    if check.rolls_under:
        score = Term("other", check.skill, check.target, str(check.target))
        return (score, *_influences(rules, rock, check)), Cell(f"{check.target + check.modifier} or under")
    check = check if climber else rules.plain_check(house, rock)
    influences = tuple(_influences(rules, rock, check)) if climber else ()
    if not rules.surface_matters:
        return influences, Cell(rules.target_working(house, rock, False))
    climbed = as_climbed(table, rock, bool(climber and climbs_rope(table, climber, direction)))
    terms = _rock_terms(rules, house, rock, *climbed, is_rolled=bool(check.dice.count))
    if not check.dice.count:
        return terms, Cell("No roll")
    in_full = "" if rules.words.target.lower() in rules.words.target_in_full.split() else rules.words.target_in_full
    target = Cell(rules.target_working(house, *climbed).replace(" -", " −"), tip=in_full)
    if climber and rules.source and check.needs() != str(rules.difficulty(house, *climbed)[0]):
        target = Cell(f"Needs {check.needs()}", tip=target.text and f"{target.text}:")  # A file may use it in any way.
    return (*terms, *influences), target


@lru_cache(maxsize=64)
def _rock_terms(
    rules: RuleSet, house: House, rock: Section, climbed: Section, as_a_rope: bool, is_rolled: bool
) -> tuple[Term, ...]:
    """The game is asked about the bare slope, and again as each thing is added, so in any game the parts add up."""
    bare, conditions = replace(rock, holds="small", conditions=()), rock.conditions
    steps: list[tuple[TermKind, str, Section, bool]] = [
        ("angle", rock.slope, bare, False) if rock.target is None else ("other", "set by the GM", bare, False),
        *(("grip", one, replace(bare, conditions=conditions[:n]), False) for n, one in enumerate(conditions, 1)),
        ("holds", f"{rock.holds} holds", rock, False),
    ]
    if as_a_rope or climbed != rock:
        steps.append(("other", "the rope", climbed, as_a_rope))
    most_slights = rules.difficulty(house, climbed, as_a_rope)[1]
    terms, target, slights = list[Term](), 0, 0
    for kind, name, section, on_rope in steps:
        new_target, new_slights = rules.difficulty(house, section, on_rope)
        amount, more = new_target - target, max(0, min(new_slights, most_slights) - slights)
        target, slights = new_target, slights + more
        effect = rules.words.influence(Influence("", amount, -more)) if terms else signed(amount).lstrip("+")
        tone: Tone = "" if not terms else "warn" if amount > 0 or more else "good" if amount else "muted"
        terms.append(Term(kind, name, amount, effect if is_rolled or target or not amount else "no roll", tone))
    return tuple(terms)


def _influences(rules: RuleSet, rock: Section, check: Check) -> Iterator[Term]:
    """All but the rock's own. Only where the roll must be under the target does a modifier go on that."""
    of_the_rock = [f"{name} holds" for name in rock.conditions]
    for one in check.influences:
        effect = rules.words.influence(Influence("", one.modifier, one.edge, dice=one.dice))
        if effect and one.name not in of_the_rock:
            helps = one.modifier + one.edge + (one.dice.count if one.dice else 0) > 0
            effect += " to the roll" * bool(one.modifier and not check.rolls_under)
            amount = one.modifier * check.rolls_under
            yield Term("other", one.name or "the GM", amount, effect, "good" if helps else "warn")
    if check.second_roll:
        yield Term("other", f"the {check.second_roll[0]}", 0, f"−{check.second_roll[1]}", "warn")


# The outcomes


class _Roll(NamedTuple):
    heading: str
    check: Check = NO_CHECK
    outcomes: tuple[Cell, ...] = ()
    climber: Creature | None = None
    """Where they roll, if it is a climb."""


def _roll_at_the_prompt(table: Table, creature: Creature, prompt: PromptView) -> _Roll | None:
    """One that is no climb, unless the GM has selected somebody else."""
    is_no_climb = prompt.needs and prompt.offer and prompt.offer.name != Climb.name
    if not is_no_climb or creature.id not in (prompt.who, table.whoever_is_up) or table.is_dying(creature):
        return None
    if creature.foe:
        return _attack(table, creature)
    action = sensible_command(table, creature.id)
    assert isinstance(action, Action)
    check = action.check(table) or NO_CHECK
    outcomes = _outcomes(check, lambda outcome: Cell("works", "good") if outcome.grade else Cell("fails", "warn"))
    return _Roll(f"{prompt.name} {action.intention(table)}", check, outcomes)


def _next_roll(table: Table, creature: Creature) -> _Roll:
    if creature.foe and not creature.foe.chases:
        return _attack(table, creature)
    if table.is_dying(creature):
        return _roll_for_life(table, creature)
    if why_not := _why_no_climb(table, creature):
        return _Roll(why_not)
    there = next_roll(table, creature, table.direction, in_this_section=True)
    check = climb_check(table, there, table.direction)
    heading = f"{creature.name}'s next {'roll' if check.dice.count else 'move'}"
    if creature.climbs_freely:
        heading += f", {'flying' if creature.fly_speed else 'at a climb speed'}"
    elif table.hard_move_of(there, table.direction) and rock_check(table, there, table.direction).dice.count:
        hard_move = f"{creature.name}'s hard move at {table.length(there.height)}"
        heading = hard_move if check.dice.count else f"{heading}, with no roll"
    return _Roll(heading, check, _outcomes(check, partial(_brings, table, creature, there, check)), there)


def _roll_for_life(table: Table, climber: Creature) -> _Roll:
    dying, check = table.rules.require_dying(), RollForLife(climber.id).check(table)

    def brings(outcome: Outcome) -> Cell:
        after = dying.after_roll(climber, outcome)
        if table.is_dying(after):
            return Cell(dying.progress(after)[0], "warn")
        return Cell("dies", "danger") if after.dead else Cell("stable" if after.down else "comes round", "good")

    return _Roll(_with_its_roll(table, f"{climber.name}'s {dying.roll_name}", check), check, _outcomes(check, brings))


def _why_no_climb(table: Table, creature: Creature) -> str:
    """For somebody to whom the rock means nothing just now."""
    if creature.down and table.rules.dying:
        return f"{creature.name} is {'dead' if creature.dead else 'down'}"
    if condition := table.forbidden_by(creature, "move"):
        return f"{creature.name} is {condition}, and cannot move"
    if table.is_in_the_fight(creature) and table.state.for_players:
        return f"{creature.name} is in the fight"
    if table.is_in_the_fight(creature):
        return "; ".join(f"{foe.name}: {Hit(creature.id, foe.id).odds(table)}" for foe in table.foes_at_goal)
    has_arrived = creature.height == table.goal_height and not creature.foe
    return f"{creature.name} is {table.wall.where(creature.height)}, with nothing left to climb" * has_arrived


def _attack(table: Table, foe: Creature) -> _Roll:
    target = None if foe.down else table.target_of(foe)
    if target is None:
        return _Roll(f"{foe.name} {'is down' if foe.down else 'has nobody in reach'}")
    check = attack_check(table, foe, target)
    outcomes = _outcomes(check, lambda outcome: Cell("hits", "danger") if outcome.grade else Cell("misses", "good"))
    return _Roll(_with_its_roll(table, f"Its attack on {target.name}", check), check, outcomes)


def _with_its_roll(table: Table, heading: str, check: Check) -> str:
    return in_sentences(f"{heading}: {check.instruction()}", *map(table.rules.words.cause, check.influences))


def _outcomes(check: Check, brings: Callable[[Outcome], Cell]) -> tuple[Cell, ...]:
    """Those that bring the same are one, under the name of the plainest."""
    odds = outcome_odds(check)
    alike = grouped(odds, brings)
    cells = []
    for result, outcomes in alike.items():
        plainest = min(outcomes, key=lambda outcome: (outcome.grade, outcome.falls, outcome.name != FAILURE.name))
        chance = sum(odds[outcome] for outcome in outcomes) if len(alike) > 1 else 1.0
        name = FAILURE.name if plainest.name == FALL.name else plainest.name  # "Fall" would only repeat "falls".
        text, brief = (f"{percent(chance)} {words}" for words in (result.text, result.brief or result.text))
        cells.append(Cell(text, result.tone, capitalised(name), chance, brief))
    return tuple(cells)


def _brings(table: Table, creature: Creature, there: Creature, check: Check, outcome: Outcome) -> Cell:
    """`there` is the creature where the check is rolled."""
    direction, together = table.direction, together_here(table, creature, table.direction)
    outcome = as_it_comes(table, there, direction, outcome)
    price = f" for {outcome.damage} damage" if outcome.damage else outcome.says and f", {outcome.says}"
    if outcome.falls:
        start = falls_from(table, there, direction) or there.height
        place = "" if start == creature.height else f" from {table.length(start)}"
        return Cell(
            f"falls{place}{price}{' if the group fails' if together == 'group' else ''}", "danger", brief="falls"
        )
    if together == "group":
        return Cell(
            f"counts {'for the group' if outcome.gets_on else 'against it'}{price}", "good" if outcome.grade else "warn"
        )
    if outcome.gets_on:
        spent = 0 if creature.turn_over else creature.spent
        climbs = table.rules.turn.climbs(table.house, spent) if table.house.one_roll and check.dice.count else 1
        distance = climbs * table.climb_distance(creature, outcome)
        if table.stretch_of(creature, direction):
            distance = abs(destination(table, creature, direction) - creature.height)
        moves = f"moves {'everybody ' if together else ''}{table.length(distance)}"
        return Cell(moves + price, "good" if outcome.grade else "warn", brief=table.length(distance) + price)
    if outcome.slips:
        spot = table.wall.spot(slips_to(table, there, outcome.slips))
        return Cell(f"slips to {spot}{price}", "warn", brief=f"slips{price}")
    return Cell(
        f"{'stays' if there.height == creature.height else 'stops there'}{price}", "warn", brief=f"stays{price}"
    )

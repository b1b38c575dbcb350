"""The one view of a climb, with the wall's sections, and the next climb worked out."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache, partial
from typing import Any

from topout_rules.core import (
    FAILURE,
    FALL,
    UP,
    Cell,
    Check,
    Clock,
    Creature,
    House,
    Influence,
    Outcome,
    RuleSet,
    Section,
    State,
    Table,
    Tone,
    Wall,
    capitalised,
    outcome_odds,
    percent,
    replace,
)
from topout_rules.engine import (
    as_climbed,
    as_it_comes,
    attack_check,
    climb_check,
    climbs_rope,
    destination,
    falls_from,
    next_roll,
    rock_ahead,
    rock_check,
    slips_to,
    together_here,
    way_ahead,
)
from topout_rules.fields import failures_in_words
from topout_rules.play import Hit, RollForLife
from topout_rules.view.creatures import PartyColumn, columns_of, creature_view
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import prompt_view
from topout_rules.view.shapes import ClockView, CreatureView, RockView, SectionView, Surface, View, WallView


def view_of(state: State, selected: int | None = None) -> View:
    """The GM's view or, given the state from `players_view`, the players'. `selected` is a creature's id."""
    table = Table(state)
    active, columns = table.active, columns_of(table)
    if selected is None or selected not in table.creatures:
        selected = table.whoever_is_up
    return View(
        title=state.title,
        game=state.rules,
        for_players=state.for_players,
        round=state.round,
        goal=state.goal,
        terrain=state.terrain,
        weather=state.weather,
        finished=table.over,
        rope=state.rope,
        wall=wall_view(state.wall, table.rules, state.house, shows_targets(table)),
        facts=tuple(_facts(table)),
        columns=tuple(column.heading for column in columns),
        creatures=tuple(_creatures(state, table, columns, {active, selected})),
        active=active,
        selected=selected,
        surface=surface_view(table, table[selected]),
        prompt=prompt_view(table, selected),
        glossary=_glossary(table.rules),
        clocks=tuple(_clock(table, clock) for clock in state.clocks),
        ending=state.ending,
    )


def _clock(table: Table, clock: Clock) -> ClockView:
    level = clock.level and min(clock.level, table.wall.top)
    text = f"{clock.ticks} of {clock.size}{f', at {table.length(level)}' if level else ''}"
    return ClockView(clock.id, clock.name, clock.ticks, clock.size, clock.each_round, clock.hidden, level, text)


def _creatures(
    state: State, table: Table, columns: list[PartyColumn], in_play: set[int | None]
) -> Iterator[CreatureView]:
    """A step changes few creatures, so the rest keep the views that they had."""
    links = tuple((climber.name, climber.tie, climber.carried_by) for climber in state.climbers)
    scene = replace(state, climbers=(), foes=(), events=(), last=None, turns_begun=(), attack_run=None, throws=0)
    known = _views_within(scene, links, table.party_influences, len(columns))
    for who in table.order:
        creature = table[who]
        if who in in_play or creature.carried_by is not None or creature.tie is not None:
            yield creature_view(table, creature, columns)
            continue
        before, view = known.get(who, (None, None))
        if view is None or before != creature or view.has_turn != table.has_turn(creature):
            view = creature_view(table, creature, columns)
            known[who] = creature, view
        yield view


@lru_cache(maxsize=4)
def _views_within(*_surroundings: Hashable) -> dict[int, tuple[Creature, CreatureView]]:
    """A store, by id, that lasts for as long as all else that a creature's view depends on stays the same."""
    return {}


@cache
def _glossary(rules: RuleSet) -> tuple[Cell, ...]:
    words = rules.words
    return (
        Cell(words.target, tip=f"{capitalised(words.target_in_full)}: what a roll is measured against."),
        Cell("Needs 12 (72%)", tip="The total that the player must call out, and the chance that they do."),
        Cell("climbing, clinging", tip="On the wall: in their own turn, and at any other time."),
        Cell("perch", tip="A foe's own place to stand, part of the way up."),
        Cell("done", tip="Nothing is left of their turn in this round."),
    )


def _facts(table: Table) -> Iterator[Cell]:
    if table.rope is not None:
        yield Cell(f"rope at {table.length(table.rope)}", "", "It catches everyone who uses it, at or below there")
    if table.state.lead and table.direction == UP and table.rope != table.wall.top:
        yield Cell("leader's rope", "", "The best climber goes first, and fixes the rope at each ledge and at the top")
    for name in table.state.defences:
        defence = table.rules.defences[name]
        yield Cell(defence.label, "warn", capitalised(defence.meaning))
    for influence in table.party_influences:
        yield Cell(influence.name, "", capitalised(table.rules.words.cause(influence)))
    if table.house.one_roll:
        yield Cell("one roll a turn", "", "One check stands for all of a turn's climbs")
    if table.state.hide_targets and not table.state.for_players:
        yield Cell("targets hidden", "info", f"The players see no {table.rules.words.target} and no odds")


_Working = tuple[Cell, tuple[Cell, ...], tuple[Cell, ...]]
"""A surface's target, influences and outcomes. The target's tip spells its abbreviation out."""


@lru_cache(maxsize=16)
def wall_view(wall: Wall, rules: RuleSet, house: House, with_targets: bool) -> WallView:
    def rock_view(index: int, rock: Section) -> dict[str, Any]:
        targets = dict.fromkeys(rules.section_label(house, one) for one in rock.rocks) if with_targets else ()
        return {
            "angle": rock.angle,
            "steepness": rock.row,
            "slope": rock.slope,
            "holds": rock.holds,
            "conditions": rock.conditions,
            "target": " or ".join(targets),
            "skills": tuple(map(rules.skills.label, rock.skills)),
            "hard_move": rules.hard_move(house, wall, index, rock),
            "failure": failures_in_words(wall.unit, fail) if (fail := rock.fail or house.fail) else "",
        }

    sections = (
        SectionView(
            name=section.name,
            label=wall.label(index),
            start=wall.edges[index],
            end=wall.edges[index + 1],
            ledge=section.ledge,
            traverse=section.traverse,
            stretches=wall.stretch_edges(index, house.stages)[1:],
            together=section.together,
            ways=tuple(RockView(way.name, **rock_view(index, section.along(way))) for way in section.ways),
            **rock_view(index, section),
        )
        for index, section in enumerate(wall.sections)
    )
    return WallView(wall.unit.symbol, wall.unit.metres, wall.top, tuple(sections))


def surface_view(table: Table, creature: Creature) -> Surface:
    rules = table.rules
    target, influences, outcomes = _worked_out(table, creature)
    likeliest = way_ahead(table, creature, table.direction) if shows_targets(table) and not creature.foe else None
    return Surface(
        section=table.section_of(creature),
        has_grip=rules.surface_matters,
        target=target.text,
        influences=influences,
        outcomes=outcomes,
        exposure=rules.words.exposed if any(not foe.down for foe in table.foes) else "",
        target_in_full=target.tip,
        way=likeliest.name if likeliest else creature.way,
    )


def _worked_out(table: Table, creature: Creature) -> _Working:
    rules = table.rules
    if not shows_targets(table) or (creature.foe and table.state.for_players):
        return Cell(""), (), ()
    if creature.foe and not creature.foe.chases:
        return _attack(table, creature)
    if table.is_dying(creature):
        return _roll_for_life(table, creature)
    if why_not := _why_no_climb(table, creature):
        return Cell(why_not), (), ()
    there = next_roll(table, creature, table.direction, in_this_section=True)
    check, on_rope = climb_check(table, there, table.direction), climbs_rope(table, there, table.direction)
    rock, as_a_rope = as_climbed(table, rock_ahead(table, there, table.direction), on_rope)
    target = rules.target_working(table.house, rock, as_a_rope)
    if on_rope and not as_a_rope:
        target = f"{rules.section_label(table.house, rock)} on the rope"
    if table.hard_move_of(there, table.direction) is not None and rock_check(table, there, table.direction).dice.count:
        place = f"{target or check.instruction()}; hard move at {table.length(there.height)}"
        target = place if check.dice.count else "No roll past the hard move"
    words = (
        Cell(target, tip=rules.words.target_in_full)
        if target and check.dice.count
        else Cell(target or check.instruction())
    )
    if creature.climbs_freely:
        words = Cell(f"No roll with a {'fly' if creature.fly_speed else 'climb'} speed")
    return words, _influences(table, check), _outcomes(check, partial(_brings, table, creature, there, check))


def _roll_for_life(table: Table, climber: Creature) -> _Working:
    dying, check = table.rules.require_dying(), RollForLife(climber.id).check(table)

    def brings(outcome: Outcome) -> Cell:
        after = dying.after_roll(climber, outcome)
        if table.is_dying(after):
            return Cell(dying.progress(after)[0], "warn")
        return Cell("dies", "danger") if after.dead else Cell("stable" if after.down else "comes round", "good")

    return (
        Cell(f"{capitalised(dying.roll_name)}: {check.instruction()}"),
        _influences(table, check),
        _outcomes(check, brings),
    )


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
    if creature.height == table.goal_height and table.stretch_of(creature, table.direction):
        return f"{creature.name} has no stage left to cross"
    return ""


def _attack(table: Table, foe: Creature) -> _Working:
    """In place of a climb, for a foe that never makes one."""
    target = None if foe.down else table.target_of(foe)
    if target is None:
        return Cell(f"{foe.name} {'is down' if foe.down else 'has nobody in reach'}"), (), ()
    check = attack_check(table, foe, target)
    outcomes = _outcomes(check, lambda outcome: Cell("hits", "danger") if outcome.grade else Cell("misses", "good"))
    return Cell(f"At {target.name}: {check.instruction()}"), _influences(table, check), outcomes


def _influences(table: Table, check: Check) -> tuple[Cell, ...]:
    def tone(one: Influence) -> Tone:
        return "good" if one.modifier + one.edge + (one.dice.count if one.dice else 0) > 0 else "warn"

    return tuple(Cell(cause, tone(one)) for one in check.influences if (cause := table.rules.words.cause(one)))


def _outcomes(check: Check, brings: Callable[[Outcome], Cell]) -> tuple[Cell, ...]:
    """Those that bring the same are one, under the name of the plainest."""
    odds = outcome_odds(check)
    alike: dict[Cell, list[Outcome]] = {}
    for outcome in odds:
        alike.setdefault(brings(outcome), []).append(outcome)
    cells = []
    for result, outcomes in alike.items():
        plainest = min(outcomes, key=lambda outcome: (outcome.grade, outcome.falls, outcome.name != FAILURE.name))
        chance = sum(odds[outcome] for outcome in outcomes)
        name = capitalised(
            FAILURE.name if plainest.name == FALL.name else plainest.name
        )  # "Fall" would only repeat "falls".
        cells.append(Cell(f"{percent(chance if len(alike) > 1 else 1)} {result.text}", result.tone, name))
    return tuple(cells)


def _brings(table: Table, creature: Creature, there: Creature, check: Check, outcome: Outcome) -> Cell:
    """`there` is the creature where the check is rolled."""
    direction, together = table.direction, together_here(table, creature, table.direction)
    outcome = as_it_comes(table, there, direction, outcome)
    price = f" for {outcome.damage} damage" if outcome.damage else outcome.says and f", {outcome.says}"
    if outcome.falls:
        start = falls_from(table, there, direction) or there.height
        place = "" if start == creature.height else f" from {table.length(start)}"
        return Cell(f"falls{place}{price}{' if the group fails' if together == 'group' else ''}", "danger")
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
        return Cell(moves + price, "good" if outcome.grade else "warn")
    if outcome.slips:
        return Cell(f"slips to {table.wall.spot(slips_to(table, there, outcome.slips))}{price}", "warn")
    return Cell(f"{'stays' if there.height == creature.height else 'stops there'}{price}", "warn")

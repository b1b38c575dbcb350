"""The wall's sections, and the next climb worked out."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from topout_rules.core import (
    FAILURE,
    FALL,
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
    Wall,
    capitalised,
    outcome_odds,
    percent,
)
from topout_rules.engine import (
    as_climbed,
    attack_check,
    climb_check,
    climbs_rope,
    destination,
    rock_ahead,
    slips_from,
    together_here,
    way_ahead,
)
from topout_rules.play import Hit, RollForLife
from topout_rules.view.players import shows_targets
from topout_rules.view.shapes import RockView, SectionView, Surface, WallView

_Working = tuple[Cell, tuple[Cell, ...], tuple[Cell, ...]]
"""A surface's target, influences and outcomes. The target's tip spells its abbreviation out."""


@lru_cache(maxsize=16)
def wall_view(wall: Wall, rules: RuleSet, house: House, with_targets: bool) -> WallView:
    def rock_view(rock: Section) -> dict[str, Any]:
        targets = dict.fromkeys(rules.section_label(house, one) for one in rock.rocks) if with_targets else ()
        return {
            "angle": rock.angle,
            "steepness": rock.row,
            "slope": rock.slope,
            "holds": rock.holds,
            "conditions": rock.conditions,
            "target": " or ".join(targets),
            "skills": tuple(map(rules.skills.label, rock.skills)),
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
            ways=tuple(RockView(way.name, **rock_view(section.along(way))) for way in section.ways),
            **rock_view(section),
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
    check = climb_check(table, creature, table.direction)
    on_rope = climbs_rope(table, creature, table.direction)
    rock, as_a_rope = as_climbed(table, rock_ahead(table, creature, table.direction), on_rope)
    target = rules.target_working(table.house, rock, as_a_rope)
    if on_rope and not as_a_rope:
        target = f"{rules.section_label(table.house, rock)} on the rope"
    words = (
        Cell(target, tip=rules.words.target_in_full)
        if target and check.dice.count
        else Cell(target or check.instruction())
    )
    if creature.climbs_freely:
        words = Cell(f"No roll with a {'fly' if creature.fly_speed else 'climb'} speed")
    return words, _influences(table, check), _outcomes(check, partial(_brings, table, creature, check))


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
        plainest = min(outcomes, key=lambda outcome: (outcome.grade, outcome.falls))
        chance = sum(odds[outcome] for outcome in outcomes)
        name = capitalised(FAILURE.name if plainest == FALL else plainest.name)  # "Fall" would only repeat "falls".
        cells.append(Cell(f"{percent(chance if len(alike) > 1 else 1)} {result.text}", result.tone, name))
    return tuple(cells)


def _brings(table: Table, creature: Creature, check: Check, outcome: Outcome) -> Cell:
    together = together_here(table, creature, table.direction)
    if together == "group":
        return Cell("counts for the group", "good") if outcome.grade else Cell("counts against it", "warn")
    if outcome.grade:
        spent = 0 if creature.turn_over else creature.spent
        climbs = table.rules.turn.climbs(table.house, spent) if table.house.one_roll and check.dice.count else 1
        distance = climbs * table.climb_distance(creature, outcome.grade)
        if table.stretch_of(creature, table.direction):
            distance = abs(destination(table, creature, table.direction) - creature.height)
        return Cell(f"moves {'everybody ' if together else ''}{table.length(distance)}", "good")
    start = slips_from(table, creature, table.direction) if outcome.falls else None
    if start is None:
        return Cell("stays", "warn")
    return Cell("falls" if start == creature.height else f"falls from {table.length(start)}", "danger")

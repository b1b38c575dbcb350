"""The one view of a climb, with the wall's sections."""

from collections.abc import Container, Hashable, Iterator
from functools import lru_cache
from typing import Any

from topout_rules.core import (
    UP,
    Cell,
    Clock,
    Creature,
    House,
    RuleSet,
    Section,
    State,
    Table,
    Wall,
    capitalised,
    replace,
)
from topout_rules.fields import failures_in_words
from topout_rules.view.creatures import PartyColumn, columns_of, creature_view
from topout_rules.view.players import shows_targets
from topout_rules.view.prompt import prompt_view
from topout_rules.view.shapes import ClockView, CreatureView, RockView, SectionView, View, WallView
from topout_rules.view.surface import surface_view


def view_of(state: State, selected: int | None = None, falling: Container[int] = ()) -> View:
    """The GM's view or, given the state from `players_view`, the players'.

    `selected` is a creature's id, and `falling` has the ids of those whose fall waits for an answer.
    """
    table = Table(state)
    active, columns = table.active, columns_of(table)
    if selected is None or selected not in table.creatures:
        selected = table.whoever_is_up
    creatures, prompt = _creatures(state, table, columns, {active, selected}), prompt_view(table, selected)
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
        creatures=tuple(_in_the_air(one) if one.id in falling else one for one in creatures),
        active=active,
        selected=selected,
        surface=surface_view(table, table[selected], prompt),
        prompt=prompt,
        clocks=tuple(_clock(table, clock) for clock in state.clocks),
        ending=state.ending,
    )


def _in_the_air(creature: CreatureView) -> CreatureView:
    height, _, *others = creature.cells
    return replace(creature, cells=(height, Cell("falling", "danger"), *others), notes=())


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
    known = _views_within(scene, links, table.party_influences, len(columns), table.over, bool(state.foes))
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


def _facts(table: Table) -> Iterator[Cell]:
    if table.rope is not None:
        yield Cell(f"rope at {table.length(table.rope)}", "", "It catches everyone who uses it, at or below there")
    if table.state.lead and table.direction == UP and table.rope != table.wall.top:
        yield Cell("leader's rope", "", "The best climber goes first, and fixes the rope at each ledge and at the top")
    for name in table.state.defences:
        defence = table.rules.defences[name]
        yield Cell(defence.label, "warn", capitalised(defence.meaning))
    if table.house.one_roll:
        yield Cell("one roll a turn", "", "One check stands for all of a turn's climbs")
    if table.state.hide_targets and not table.state.for_players:
        yield Cell("targets hidden", "info", f"The players see no {table.rules.words.target} and no odds")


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
            "target": " or ".join(targets) if all(targets) else "",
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

"""What the players may know. Every players' screen and export starts from `players_view`.

It lists what is public, so that anything new stays secret until it is added here.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from topout_rules.core import (
    DOWN,
    MARKED_NAME,
    UP,
    Condition,
    Creature,
    Entry,
    Foe,
    House,
    RuleSet,
    Section,
    State,
    Table,
    Wall,
    foe_part,
    replace,
    with_values,
)
from topout_rules.engine import destination, next_roll, rolled_at
from topout_rules.fields import fields_of

_NO_ROLL = -100
_HEALTHS = ("unhurt", "hurt", "badly hurt", "", "down")
"""The players' copy of a foe has 4 HP, and the damage that gives the same word as its real damage does."""


def players_view(state: State, log: Iterable[Entry] = ()) -> tuple[State, Iterator[Entry]]:
    """A copy of the game that holds only what is public, and the log as the players were told it."""
    return public_state(state), public_log(log, state)


def public_log(log: Iterable[Entry], now: State) -> Iterator[Entry]:
    """Each foe has the name that the players know `now`, or an alias would stand over its true name."""
    names, aliased = _known_names(now), [foe for foe in now.foes if foe_part(foe).alias]
    for entry in log:
        if not entry.secret:
            known = _renamed(entry, aliased, names) if entry.public or aliased else entry
            yield replace(known, details=(), rolls=()) if now.hide_targets else known


def _known_names(state: State) -> dict[int, str]:
    return dict(state.foes_gone) | {foe.id: name for foe in state.foes if (name := foe_part(foe).seen_as)}


def _under(names: Mapping[int, str], text: str) -> str:
    return MARKED_NAME.sub(lambda mark: names.get(int(mark[1]), mark[2]), text)


def _renamed(entry: Entry, aliased: Iterable[Creature], names: Mapping[int, str]) -> Entry:
    known, concerned = entry.public or entry, {*entry.who, *(fact.who for fact in entry.facts)}
    # Saves of formats 1 to 3 mark no names.
    unmarked = () if MARKED_NAME.search(known.sentence) else [foe for foe in aliased if foe.id in concerned]

    def renamed(text: str) -> str:
        for foe in unmarked:
            text = text.replace(foe.name, names.get(foe.id, foe.name))
        return _under(names, text)

    if not (entry.public or unmarked):
        return entry
    return replace(
        known,
        sentence=renamed(known.sentence),
        headline=renamed(known.headline),
        banner=renamed(known.banner),
        gist=renamed(known.gist),
        paragraphs=tuple(map(renamed, known.paragraphs)),
        details=tuple(map(renamed, known.details)),
        facts=tuple(replace(fact, name=renamed(fact.name), by=renamed(fact.by)) for fact in known.facts),
        progress=known.progress and replace(known.progress, name=renamed(known.progress.name)),
    )


def public_state(state: State, now: State | None = None) -> State:
    """For an earlier state of a climb, `now` is its present one, whose withheld targets and aliases hold too."""
    if state.for_players:
        return state
    names = _known_names(state) | (_known_names(now) if now else {})
    state = replace(state, hide_targets=True) if now and now.hide_targets else state
    table = Table(state)
    in_sight = sorted((foe for foe in table.foes if not foe.hidden), key=lambda foe: foe_part(foe).sighting)
    active, rules = table.active, table.rules
    foes = {foe.id: _public_foe(table, foe, names[foe.id], foe.id == active) for foe in in_sight}
    return State(
        title=state.title,
        rules=state.rules,
        game=state.game,
        goal=state.goal,
        terrain=state.terrain,
        weather=state.weather,
        wall=_without_targets(state.wall, rules, state.house, _stops(table)) if _hides_wall(table) else state.wall,
        climbers=tuple(replace(climber, other_games=()) for climber in state.climbers),
        foes=tuple(foes.values()),
        rope=state.rope,
        clocks=tuple(replace(one, id=place) for place, one in enumerate(one for one in state.clocks if not one.hidden)),
        ending=_under(names, state.public_ending) or state.ending,
        lead=state.lead,
        defences=tuple(d for d in state.defences if state.anchors_failed or not rules.defences[d].holds_no_anchor),
        house=_public_house(table),
        hide_targets=state.hide_targets,
        round=state.round,
        last=foes[active].id if active in foes and active is not None else active,
        awake=state.awake,
        anchors_failed=state.anchors_failed,
        for_players=True,
    )


def _public_foe(table: Table, foe: Creature, name: str, is_active: bool) -> Creature:
    part, is_on_the_rope = foe_part(foe), table.on_rope(foe) and table.on_wall(foe)
    return Creature(
        name=name,
        sheet=table.rules.sheet(),
        id=-part.sighting,
        # Its reach is a secret, so the copy reaches everybody, and has a turn only while the real one holds the turn.
        foe=Foe(ranged=True, chases=part.chases, uses_rope=is_on_the_rope, sighting=part.sighting, seen_as=name),
        turn_over=not is_active,
        hp=len(_HEALTHS) - 1,
        damage=_HEALTHS.index(foe.health),
        initiative=foe.initiative,
        fly_speed=1.0 if foe.fly_speed else 0.0,
        height=foe.height,
        way=foe.way,
        conditions=tuple(Condition(condition.name) for condition in foe.conditions),
    )


def _hides_wall(table: Table) -> bool:
    return table.state.hide_targets and not table.rules.dice_show_target


def _public_house(table: Table) -> House:
    if not _hides_wall(table):
        return table.house
    fields, usual = fields_of(table.rules, "house"), table.rules.house()
    house = with_values(table.house, fields, {key: f.value_in(usual) for key, f in fields.items() if f.is_secret})
    rope = table.house.rope_target
    return replace(house, rope_target=None if rope is None else 1 if rope > 0 else _NO_ROLL)


def _stops(table: Table) -> frozenset[tuple[float, int]]:
    """Where, and going which way, a climb will stop short of a hard move that is within its distance."""
    return frozenset(
        (end, direction)
        for climber in (table.climbers if table.house.roll_each == "section" else ())
        for direction in (UP, DOWN)
        if abs((end := destination(table, climber, direction)) - climber.height) < table.climb_distance(climber)
        and not rolled_at(table, climber, direction)
        and 0 < table.distance(climber, next_roll(table, climber, direction)) < table.climb_distance(climber)
    )


@lru_cache(maxsize=4)
def _without_targets(wall: Wall, rules: RuleSet, house: House, stops: frozenset[tuple[float, int]]) -> Wall:
    """Each target says only whether a roll is needed there, so that the players' prompt asks for the right dice.

    For the same reason, the rock beyond each of the `stops` is a little harder.
    """

    def public(section: Section, foot: float) -> Section:
        rolled = 1 + len(stops) + sum(direction for height, direction in stops if foot >= height)

        def stand_in(rock: Section) -> int:
            return rolled if rules.source or rules.difficulty(house, rock, False)[0] > 0 else _NO_ROLL

        ways = tuple(replace(way, target=stand_in(section.along(way))) for way in section.ways)
        return replace(section, target=rolled if ways else stand_in(section), ways=ways)

    return replace(wall, sections=tuple(map(public, wall.sections, wall.edges)))


def shows_targets(table: Table) -> bool:
    return not (table.state.for_players and table.state.hide_targets)

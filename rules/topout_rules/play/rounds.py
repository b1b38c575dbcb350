"""Opening a climb, and closing each of its rounds, with the hazard that may bring."""

from typing import Any

from msgspec.structs import asdict

from topout_rules.core import (
    D100,
    AsWritten,
    Command,
    Entry,
    Event,
    Happening,
    Hazard,
    Refusal,
    Roll,
    RoundOpened,
    Said,
    Scene,
    State,
    Table,
    Voice,
    counted,
    paragraphs_of,
    replace,
)
from topout_rules.engine import (
    Step,
    afflict,
    age_conditions,
    apply,
    exposed_to,
    fade_conditions,
    follow_change,
    height_of,
    name_foes_in_sight,
    running_clocks,
    settle,
    threatened_by,
    tick,
)
from topout_rules.language import ANYBODY, Line, Name, verb


class HazardCame(Happening, frozen=True, gc=False):
    hazard: Hazard
    roll: Roll | None
    """None when the GM chose."""

    def tell(self, voice: Voice) -> Entry:
        hazard, details = self.hazard, () if voice.for_players else _dice(self.roll)
        return Entry("hazard", " ".join([f"{hazard.name}!", *paragraphs_of(hazard.text)]), details, hazard.name)


class NoHazardCame(Happening, frozen=True, gc=False):
    """It is logged only for its d100. The players hear nothing, which also hides whether the scene has hazards."""

    place = "alone"
    roll: Roll | None

    def tell(self, voice: Voice) -> Entry:
        return Entry("calm", "The round closes.", _dice(self.roll), secret=True)


def _dice(roll: Roll | None) -> tuple[str, ...]:
    return (f"Hazard: {roll.working() if roll else 'the GM chose'}",)


class ForceHazard(Command, frozen=True, tag="ForceHazard"):
    hazard: int | None
    on: int | None = None
    """The one creature that all of it is aimed at, wherever they are."""

    def perform(self, table: Table) -> None:
        table.rules.require_hazards()
        if self.on is not None and table[self.on].down:
            raise Refusal(f"{table[self.on].name} is down, and hazards pass them by.")
        suffer(table, None if self.hazard is None else table.state.hazards[self.hazard], None, self.on)


def hazard_is_due(table: Table) -> bool:
    if not (table.rules.built_in_hazards or (table.state.hazards and any(one.range for one in table.state.hazards))):
        return False
    return not table.state.between_rounds and any(table.on_wall(one) and not one.down for one in table.climbers)


def suffer(table: Table, hazard: Hazard | None, roll: Roll | None, on: int | None = None) -> None:
    if roll and hazard and hazard.section is not None and not exposed_to(table, hazard):
        hazard = None  # Nobody is there, so the players do not learn of it.
    table.record(HazardCame(hazard, roll) if hazard else NoHazardCame(roll))
    if hazard:
        afflict(table, hazard, threatened_by(table, hazard) if on is None else [[on]] * len(hazard.effects))


def _hazard_named(line: Line) -> int | None:
    line.table.rules.require_hazards()
    return (
        None if line.keyword("none", "skip") else line.named([one.name for one in line.table.state.hazards], "hazard")
    )


def _force_hazard(line: Line, hazard: int | None, on: int | None = None) -> ForceHazard:
    if hazard is None:
        raise Refusal("To skip the hazard, close the round with: round none")
    return ForceHazard(hazard, on)


HAZARD = Name(key="hazard", usage="HAZARD", kind="hazard", label="Hazard", take=_hazard_named)
verb(
    "hazard",
    (HAZARD, replace(ANYBODY, key="on", label="On", after=("on",), otherwise="whoever it threatens")),
    _force_hazard,
    "Bring a hazard now, and leave the round open",
    rank=71,
    has_rolls=True,
    applies=lambda rules: rules.hazards,
    title="Bring a hazard",
    words="bring the hazard {hazard}[ on {on}]",
)


def start(scene: Scene, seed: int) -> Step:
    """Open round 1, rolling the wall's defences if the scene leaves them open."""
    return apply(unopened(scene, seed), Open(scene.defences is None, tuple(notice.text for notice in scene.notices)))


def unopened(scene: Scene, seed: int = 0) -> State:
    """The scene as a state, before any dice."""
    values: dict[str, Any] = asdict(scene) | {"defences": scene.defences or (), "notices": ()}
    if scene.lead and scene.goal == "bottom" and scene.rope is None:
        values["rope"] = scene.wall.top
    table = Table(State(**values, climbers_made=len(scene.climbers), foes_made=len(scene.foes), seed=seed))
    for creature in list(table.creatures.values()):
        follow_change(table, None, creature.id)
    name_foes_in_sight(table)
    if scene.events:
        _ready_events(table)
    return table.freeze(throws=0)


def as_now_written(table: Table) -> Table:
    """A copy at which a line calls things what they are called now."""
    return Table(replace(table.freeze(throws=0), as_written=replace(_names_now(table), clocks=())))


def _names_now(table: Table) -> AsWritten:
    return AsWritten(
        tuple((creature.id, creature.name) for creature in table.creatures.values()),
        tuple(clock.name for clock in table.state.clocks),
        tuple((label, index) for index, label in enumerate(table.wall.labels)),
        tuple((name, name) for name in table.wall.way_names),
    )


def _ready_events(table: Table) -> None:
    def ready(event: Event) -> Event:
        """Those who start beyond its height have not reached it."""
        beyond = (one.id for one in table.climbers if (one.height - event.when.height) * table.direction > 0)
        return event if height_of(event) is None else replace(event, past=tuple(beyond))

    table.state = replace(table.state, as_written=_names_now(table), events=tuple(map(ready, table.state.events)))


class Open(Command, frozen=True, tag="Open"):
    roll_defences: bool
    notices: tuple[str, ...] = ()

    def perform(self, table: Table) -> None:
        journey = "climb" if table.state.goal == "top" else "descent"
        rope = "" if table.rope is None else f" A rope is fixed at {table.wall.spot(table.rope)}."
        party, wall = counted(len(table.climber_ids), "climber"), table.length(table.wall.top)
        table.record(Said(f"{table.state.title}: a {journey} of {wall}, for {party}.{rope}", "scene"))
        table.happenings += [Said(notice, "notice", secret=True) for notice in self.notices]
        for name, defence in table.rules.defences.items():
            if self.roll_defences and table.roller.throw(D100, "The wall", "defence").total <= defence.chance:
                table.state = replace(table.state, defences=(*table.state.defences, name))
            if name in table.state.defences:
                sentence = f"The wall has {defence.label}: {defence.meaning}."
                table.record(Said(sentence, "scene", secret=defence.holds_no_anchor))
        table.refresh()
        table.record(RoundOpened(table.round))


class CloseRound(Command, frozen=True, tag="CloseRound"):
    roll_hazard: bool = True
    hazard: int | None = None
    """The GM's choice, when not rolling."""

    def perform(self, table: Table) -> None:
        was_over = table.over
        if not table.state.between_rounds or self.hazard is not None:
            self._close(table)
        if table.over and not was_over:
            table.state = replace(table.state, between_rounds=True)
        else:
            _open_the_next_round(table)

    def _close(self, table: Table) -> None:
        table.begin_turn(None)
        told = len(table.happenings)
        if table.conditions_fade:
            fade_conditions(table, round_closes=True)
        if not self.roll_hazard:
            ForceHazard(self.hazard).perform(table)
        elif hazard_is_due(table):
            roll = table.roller.throw(D100, "The round", "hazard roll")
            in_range = (one for one in table.state.hazards if one.range and one.range[0] <= roll.total <= one.range[1])
            suffer(table, next(in_range, None), roll)
        if table.conditions_fade or len(table.happenings) > told:
            settle(table)  # What the hazard brings belongs to the round that is closing.
        if clocks := table.state.clocks and running_clocks(table):
            for clock in clocks:
                tick(table, clock, 1)
            settle(table)
        if table.state.events:
            table.round_closed = True
            settle(table)


def _open_the_next_round(table: Table) -> None:
    table.state = replace(
        table.state, round=table.round + 1, last=None, attack_run=None, turns_begun=(), between_rounds=False
    )
    table.record(RoundOpened(table.round))
    for who, creature in table.creatures.items():
        if creature.spent or creature.turn_over or creature.reacted:
            reacted = creature.reacted and table.rules.reactions_return_with_turn
            table.creatures[who] = replace(creature, spent=0, turn_over=False, reacted=reacted)
        if creature.foe and creature.foe.attacks_made:
            table.change_foe(who, attacks_made=0)
        if creature.conditions and any(
            one.rounds is not None or one.has_faded or one.starts_next_round for one in creature.conditions
        ):
            age_conditions(table, creature)


verb(
    "round",
    (replace(HAZARD, instead={"none": None}, otherwise="rolled", is_next=lambda line: line.has_name),),
    lambda line, **chosen: CloseRound(not chosen, **chosen),
    "Close the round: roll, choose or skip its hazard",
    rank=70,
    has_rolls=True,
)

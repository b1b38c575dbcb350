"""Opening a climb, and closing each of its rounds."""

from typing import Any

from msgspec.structs import asdict

from topout_rules.core.dice import D100
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import RoundOpened, Said
from topout_rules.core.state import AsWritten, Event, Scene, State
from topout_rules.core.table import Command, Table
from topout_rules.engine.causes import height_of
from topout_rules.engine.clocks import running_clocks, tick
from topout_rules.engine.conditions import age_conditions, fade_conditions
from topout_rules.engine.dying import follow_change
from topout_rules.engine.reducer import Step, apply
from topout_rules.engine.settling import settle
from topout_rules.engine.sightings import name_foes_in_sight
from topout_rules.language.verbs import verb
from topout_rules.play.hazards import HAZARD, ForceHazard, hazard_is_due, roll_hazard
from topout_rules.words import counted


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


def _ready_events(table: Table) -> None:
    written = AsWritten(
        tuple((creature.id, creature.name) for creature in table.creatures.values()),
        tuple(clock.name for clock in table.state.clocks),
        tuple((table.wall.label(index), index) for index in range(len(table.wall.sections))),
        tuple((name, name) for name in table.wall.way_names),
    )

    def ready(event: Event) -> Event:
        """Those who start beyond its height have not reached it."""
        beyond = (one.id for one in table.climbers if (one.height - event.when.height) * table.direction > 0)
        return event if height_of(event) is None else replace(event, past=tuple(beyond))

    table.state = replace(table.state, as_written=written, events=tuple(map(ready, table.state.events)))


class Open(Command, frozen=True, tag="Open"):
    roll_defences: bool
    notices: tuple[str, ...] = ()

    def perform(self, table: Table) -> None:
        way = "climb" if table.state.goal == "top" else "descent"
        rope = "" if table.rope is None else f" A rope is fixed at {table.wall.spot(table.rope)}."
        party, wall = counted(len(table.climber_ids), "climber"), table.length(table.wall.top)
        table.record(Said(f"{table.state.title}: a {way} of {wall}, for {party}.{rope}", "scene"))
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
        if not table.state.between_rounds:
            self._close(table)
        if table.over and not was_over:
            table.state = replace(table.state, between_rounds=True)
        else:
            _open_the_next_round(table)

    def _close(self, table: Table) -> None:
        table.begin_turn(None)
        if table.conditions_fade:
            fade_conditions(table, round_closes=True)
        if not self.roll_hazard:
            ForceHazard(self.hazard).perform(table)
        elif hazard_is_due(table):
            roll_hazard(table)
        settle(table)  # What the hazard brings belongs to the round that is closing.
        if table.state.clocks or table.state.events:
            for clock in running_clocks(table):
                tick(table, clock, 1)
            settle(table)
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
        if creature.conditions:
            age_conditions(table, creature)


verb(
    "round",
    (replace(HAZARD, instead={"none": None}, otherwise="rolled", is_next=lambda line: line.has_name),),
    lambda line, **chosen: CloseRound(not chosen, **chosen),
    "Close the round: roll, choose or skip its hazard",
    rank=70,
    has_rolls=True,
)
